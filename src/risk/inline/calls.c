/*
 * Python and JavaScript. Strings, lists and the like can do no harm, so what matters is each name
 * through which the code can reach a file, a program, the network or the environment.
 */
#include "risk/inline/code.h"
#include "risk/programs/programs.h"

/* The paths in `expression`. If some cannot be told, the code is unclear. */
static struct values paths_of(struct code *code, struct range expression)
{
	struct values paths = {0};
	code->uses[POWER_UNCLEAR] |= !strings_of(code, expression, &paths);
	for (size_t i = 0; i < paths.count; i++) {
		/* Another user's home folder. */
		code->uses[POWER_UNCLEAR] |= paths.items[i].text[0] == '~';
	}
	return paths;
}

static void read_files(struct code *code, struct range expression)
{
	struct values paths = {0};
	code->reads_unseen |= !strings_of(code, expression, &paths);
	for (size_t i = 0; i < paths.count; i++) {
		/* The code picks among what a pattern finds, and may look in the folders below. */
		if (paths.items[i].glob) {
			enum place place = files_place(code->rater, &paths.items[i]);
			code->reads_unseen = true;
			code->uses[POWER_UNCLEAR] |= place == PLACE_HOME || place == PLACE_ROOT;
		}
		code->uses[POWER_REVEALS] |=
			(files_read(code->rater, &paths.items[i]).taint & TAINT_SECRET) != 0;
	}
	code->uses[POWER_READS] = true;
}

static struct values write_files(struct code *code, struct range expression, bool authored)
{
	struct values paths = paths_of(code, expression);
	for (size_t i = 0; i < paths.count; i++) {
		files_write(code->rater, &paths.items[i]);
		code->writes_many |= authored && paths.items[i].glob &&
				     files_place(code->rater, &paths.items[i]) != PLACE_TEMP;
		/* Unlike the shell's, this pattern takes in `.git`. */
		code->uses[POWER_UNCLEAR] |= str_equal(paths.items[i].text, "./*") ||
					     str_equal(paths.items[i].text, "./**/*");
		if (authored) {
			files_remember(code->rater, &paths.items[i], (struct stream){.open = true},
				       true);
		}
	}
	code->uses[POWER_WRITES] = true;
	return paths;
}

static bool is_string(struct range range, const char *text)
{
	return range.start && range.end == range.start + 1 && range.start->kind == TOKEN_STRING &&
	       str_equal(range.start->text, text);
}

static void open_files(struct code *code, struct range path, struct range mode)
{
	struct values modes = mode.start ? paths_of(code, mode) : (struct values){0};
	bool reads = modes.count == 0;
	for (size_t i = 0; i < modes.count; i++) {
		/* What follows is a compression, as in tarfile's "r:xz". */
		size_t len = strcspn(modes.items[i].text, ":|");
		reads |= match_bytes("*r*|*+*", modes.items[i].text, len);
		if (!match_bytes("*w*|*a*|*x*|*+*", modes.items[i].text, len)) {
			continue;
		}
		struct values paths = write_files(code, path, true);
		for (size_t j = 0; j < paths.count && strchr(modes.items[i].text, 'w'); j++) {
			ARENA_PUSH(&code->rater->arena, &code->truncated, paths.items[j]);
		}
	}
	if (reads) {
		read_files(code, path);
	}
}

static void replace_files(struct code *code, const struct token *function, struct range path,
			  struct range content)
{
	struct values paths = write_files(code, path, true);
	for (size_t i = 0; i < paths.count; i++) {
		if (is_string(content, is_word(function, "copy*|cp*") ? "/dev/null" : "")) {
			files_empty(code->rater, &paths.items[i]);
		} else if (is_word(function, "createWriteStream")) {
			ARENA_PUSH(&code->rater->arena, &code->truncated, paths.items[i]);
		}
	}
}

static void remove_files(struct code *code, struct range path, enum power power, bool recursive)
{
	struct values paths = paths_of(code, path);
	for (size_t i = 0; i < paths.count; i++) {
		if (power == POWER_DELETES) {
			files_delete(code->rater, &paths.items[i], recursive);
		} else {
			files_move_away(code->rater, &paths.items[i]);
		}
	}
}

/* `subject` is the file; `open` is the call's bracket, in which `next` is the next position. */
static void rate_file_use(struct code *code, enum power power, struct range subject,
			  struct token *open, size_t next)
{
	struct range second = argument_of(open, next, "mode|dst|data");
	if (power == POWER_OPENS) {
		open_files(code, subject, second);
	} else if (power == POWER_READS) {
		read_files(code, subject);
	} else if (power == POWER_WRITES) {
		replace_files(code, open - 1, subject, second);
	} else if (power == POWER_MAKES_FOLDER) {
		write_files(code, subject, false);
	} else if (power == POWER_COPIES) {
		read_files(code, subject);
		replace_files(code, open - 1, second, subject);
	} else if (power == POWER_DELETES || power == POWER_CHANGES) {
		remove_files(code, subject, power, !is_word(open - 1, "remove|unlink*"));
	}
}

/* Whether the code only asks if there is such a variable. */
static bool is_only_tested(const struct token *first, const struct token *after)
{
	const struct token *before = first - 1;
	return (is_word(before, "in") &&
		(before - 1 - is_word(before - 1, "not"))->kind == TOKEN_STRING) ||
	       is_word(before, "not") || is_mark(before, "!") || is_mark(after, "?") ||
	       (is_word(before, "if|elif") && (is_word(after, "else") || is_mark(after, ":"))) ||
	       (is_mark(before, "(") && is_word(before - 1, "bool|len|Boolean|if") &&
		is_mark(after, ")"));
}

/* `last` ends `name`, which is `os.environ`, `process.env.HOME`, `os.getenv` or the like. */
static void rate_environment(struct code *code, const char *name, struct token *first,
			     struct token *last)
{
	bool keyed = is_mark(last + 1, "[") ||
		     (is_mark(last + 1, "(") && is_word(last, "get|getenv*|setdefault|pop"));
	const struct token *after = keyed ? token_after(last + 1) : last + 1;
	if (is_mark(after, "=") || (is_word(last, "setdefault") && after->kind == TOKEN_BREAK &&
				    first[-1].kind == TOKEN_BREAK)) {
		/* These change where a path or a request leads. */
		code->uses[POWER_UNCLEAR] |= match("HOME|TMPDIR|*_PROXY|*_proxy|*_URL|*_URI|*_HOST",
						   (keyed ? last + 2 : last)->text);
		return;
	}
	if (is_only_tested(first, after)) {
		return;
	}
	if (keyed) {
		struct values keys = paths_of(code, expression_at(last + 2));
		for (size_t i = 0; i < keys.count; i++) {
			environment_rate(code, keys.items[i].text);
		}
	} else if (match("*.env.*", name) && !is_word(last, "toObject")) {
		const char *key = strstr(name, ".env.") + strlen(".env.");
		environment_rate(code, arena_text(&code->rater->arena, key, name_length(key)));
	} else if (is_mark(first - 1, "=") && is_mark(first - 2, "}") && first[-2].partner) {
		for (const struct token *key = first[-2].partner + 1;
		     key < first - 2 && rater_spend(code->rater, 100); key++) {
			if (key->kind == TOKEN_NAME || is_mark(key, "...")) {
				environment_rate(code, key->kind == TOKEN_NAME ? key->text : NULL);
			}
		}
	} else {
		environment_rate(code, NULL);
	}
}

/* Only a plain request to this machine is cleared, as it is for curl. */
static void rate_fetch(struct code *code, struct token *open)
{
	struct values addresses = {0};
	bool local = strings_of(code, argument_of(open, 1, "url"), &addresses);
	for (size_t i = 0; i < addresses.count; i++) {
		local &= match("http://*|https://*", addresses.items[i].text) &&
			 check_address(code->rater, &addresses.items[i]);
	}
	bool plain = !argument_of(open, 2, "data|json|files|proxies").start;
	code->uses[POWER_CONNECTS] |= !local || !plain;
	for (struct token *at = open;
	     !local && at < token_after(open) && rater_spend(code->rater, 2); at++) {
		code->uses[POWER_SENDS] |= is_word(at, "body|data");
	}
}

static bool takes_plain_member(struct code *code, struct token *open)
{
	struct range member = argument_of(open, 2, NULL);
	return member.start && member.end == member.start + 1 &&
	       member.start->kind == TOKEN_STRING && !member.start->inexact &&
	       power_of_method(code, member.start->text) == POWER_NONE &&
	       effect_of_wording(member.start->text) == E_NONE &&
	       !match("replace|os|sys", member.start->text);
}

static bool is_unbound(struct code *code, const struct token *name)
{
	return !is_word(name, "require|import|__import__") && !binding_next(code, name->text, NULL);
}

/* A name that is bound to nothing may be a field, a type or a word such as `interface`. */
static bool is_idle(const struct code *code, const struct token *name)
{
	const struct token *next = name + 1;
	if (is_mark(next, "(") || is_mark(next, ".")) {
		return false;
	}
	return code->language == LANGUAGE_PYTHON || is_upper(name->text[0]) || is_mark(next, ":") ||
	       (is_mark(next, "?") && is_mark(next + 1, ":")) ||
	       (next->kind == TOKEN_NAME && !is_keyword(code, next));
}

/* As in `rmSync('dist')`, which is then rated as `rm -r dist` is. */
static bool removes_output(struct code *code, const char *name, struct token *open)
{
	if (!match("fs.rm|fs.rmSync|shutil.rmtree", name) || !is_mark(open, "(") ||
	    open[1].kind != TOKEN_STRING || open[1].inexact ||
	    !(is_mark(open + 2, ",") || is_mark(open + 2, ")"))) {
		return false;
	}
	struct value path = string_as_path(code, open[1].text);
	return files_place(code->rater, &path) == PLACE_BUILD;
}

/* Returns the last token that needs no look as a method. */
static struct token *rate_name(struct code *code, struct token *first)
{
	struct token *last = first;
	const char *name = qualified_name(code, &last);
	if (!name) {
		return first;
	}
	enum power power = power_of_name(code, name);
	if (power == POWER_FOREIGN && is_unbound(code, first)) {
		code->uses[POWER_UNCLEAR] |= !is_idle(code, first);
		power = is_idle(code, first) ? POWER_NONE
					     : MAX(power, power_of_method(code, last->text));
	} else if (power == POWER_FOREIGN && (is_mark(last + 1, ",") || is_mark(last + 1, ")"))) {
		/* Whoever is given a function may call it. */
		code->uses[POWER_UNCLEAR] |= effect_of_wording(last->text) != E_NONE;
	} else if (str_equal(name, "getattr")) {
		power = takes_plain_member(code, last + 1) ? POWER_NONE : power;
	}
	if (power == POWER_ENVIRONMENT) {
		rate_environment(code, name, first, last);
		return last;
	}
	code->uses[removes_output(code, name, last + 1) ? POWER_WRITES : power] = true;
	code->uses[POWER_UNCLEAR] |=
		power != POWER_FOREIGN && !is_plain_use(code, name, first, last);
	if (power == POWER_REVEALS) {
		note(code->rater, E_SHOWS_SECRET, name, code->source->span);
	} else if (power == POWER_FETCHES) {
		rate_fetch(code, last + 1);
	} else if (power == POWER_SQLITE) {
		struct range database = argument_of(last + 1, 1, "database");
		code->has_database |= !is_string(database, ":memory:");
		read_files(code, database);
	} else if (power >= POWER_OPENS && power <= POWER_DELETES) {
		/* Under another name, it could be given anything. */
		code->uses[POWER_UNCLEAR] |=
			!is_mark(last + 1, "(") ||
			(str_equal(name, "Bun.file") &&
			 !is_word(token_after(last + 1) + 1, "text|json|exists|size"));
		rate_file_use(code, power, argument_of(last + 1, 1, "file|path|name|src"), last + 1,
			      2);
	} else {
		return first;
	}
	return last;
}

static bool holds_open_file(struct code *code, const struct token *start)
{
	if (is_word(start, "open")) {
		return true;
	}
	bool holds = false;
	for (struct binding *binding = NULL;
	     (binding = binding_next(code, start->text, binding));) {
		holds = binding->kind == BOUND_VALUE && is_word(binding->value.start, "open");
		if (!holds) {
			break;
		}
	}
	return holds;
}

bool is_open_file(struct code *code, struct token *method)
{
	const struct token *owner = receiver_of(method).start;
	return is_word(owner, "sys") || holds_open_file(code, owner);
}

static void rate_sql(struct code *code, struct token *method)
{
	static const struct tool no_tool = {0};
	struct call call = {code->rater, &no_tool, method->text, .span = code->source->span};
	struct range argument = argument_of(method + 1, 1, NULL);
	/* SQLAlchemy wants text("..."). */
	if (argument.start && is_word(argument.start, "text")) {
		argument = argument_of(argument.start + 1, 1, NULL);
	}
	struct values statements = paths_of(code, argument);
	bool in_memory = code->uses[POWER_SQLITE] && !code->has_database &&
			 !code->uses[POWER_CONNECTS] && !code->uses[POWER_FOREIGN];
	for (size_t i = 0; i < statements.count; i++) {
		if (in_memory &&
		    !match_word_in("attach|vacuum|extension", statements.items[i].text)) {
			continue;
		}
		/* Other statements may now reach a file too. */
		code->uses[POWER_UNCLEAR] |= in_memory;
		statements.items[i].glob = false;
		sql_rate(code->rater, &call, &statements.items[i],
			 code->uses[POWER_SQLITE] ? DATABASE_FILE : DATABASE_SERVER);
	}
}

/* A path's replace() has one argument where a string's has two, and a list's copy() has none. */
static bool moves_path(const struct code *code, struct token *method)
{
	if (code->language != LANGUAGE_PYTHON || !is_word(method, "rename|replace|copy")) {
		return false;
	}
	if (is_word(method - 2, "Path") ||
	    (is_word(method, "rename") && !is_mark(method + 1, "("))) {
		return true;
	}
	const struct token *first = argument_of(method + 1, 1, "target").start;
	return first && !argument_of(method + 1, 2, NULL).start && !is_mark(first, "*") &&
	       !is_mark(first, "{") && !is_word(method - 2, "copy");
}

/* Without a path, most of these methods return text. */
static void rate_saving(struct code *code, struct token *method)
{
	size_t position = is_word(method - 2, "torch") ? 2 : 1;
	struct range path =
		argument_of(method + 1, position, "f|fp|fname|file*|path*|buf|*_writer");
	if (path.start && !(path.end == path.start + 1 && path.start->kind == TOKEN_NAME &&
			    holds_open_file(code, path.start))) {
		write_files(code, path, false);
	}
}

static bool is_harmless_use(const struct code *code, const struct token *method)
{
	/* Cutting off what is left after a write ends an edit in place. */
	return (is_word(method, "truncate") && is_mark(method + 2, ")") && code->fills) ||
	       (is_word(method, "constructor") && is_word(method + 2, "name"));
}

static void rate_method(struct code *code, struct token *method)
{
	bool *uses = code->uses;
	bool called = is_mark(method + 1, "(");
	enum power power = moves_path(code, method)        ? POWER_CHANGES
			   : is_harmless_use(code, method) ? POWER_NONE
							   : power_of_method(code, method->text);
	if (power == POWER_LIBRARY ||
	    (uses[POWER_LIBRARY] && is_word(method, "write") && !is_open_file(code, method))) {
		uses[POWER_UNCLEAR] |= !called;
		rate_saving(code, method);
	} else if (power == POWER_REVEALS) {
		uses[power] = true;
		note(code->rater, E_SHOWS_SECRET, method->text, code->source->span);
	} else if (power == POWER_UNCLEAR ||
		   (power != POWER_NONE && (called || code->language == LANGUAGE_PYTHON))) {
		uses[power] = true;
		uses[POWER_UNCLEAR] |= !called;
		rate_file_use(code, power, receiver_of(method), method + 1, 1);
	} else if (is_word(method, "execute*|query|exec_driver_sql") &&
		   (uses[POWER_SQLITE] || uses[POWER_CONNECTS] || uses[POWER_FOREIGN])) {
		rate_sql(code, method);
	} else if (uses[POWER_LIBRARY] && called && sounds_like_storing(method->text)) {
		uses[POWER_UNCLEAR] |=
			!is_word(method, "write|writer|writerow*|writelines|writeheader|"
					 "writeframes|DictWriter|model_dump*") &&
			!is_word(method - 2, "json|yaml|platform");
	}
	uses[POWER_UNCLEAR] |= (code->language == LANGUAGE_PYTHON && is_word(method, "os") &&
				is_mark(method + 1, ".")) ||
			       (uses[POWER_FETCHES] && is_word(method, "send|connection")) ||
			       (uses[POWER_SQLITE] && is_word(method, "backup"));
}

static bool is_key(const struct code *code, const struct token *name)
{
	return code->language == LANGUAGE_JAVASCRIPT && is_mark(name + 1, ":") &&
	       is_mark(name->parent, "{") && (name - 1 == name->parent || is_mark(name - 1, ","));
}

static void rate_token(struct code *code, struct token *at)
{
	if (is_member(at)) {
		rate_method(code, at);
	}
	code->fills |= is_word(at, "write*|dump|safe_dump*|DictWriter|add|pipe*|end") &&
		       !is_word(at - 2, "stdout|stderr") &&
		       !is_string(argument_of(at + 1, 1, NULL), "");
	if (code->uses[POWER_FOREIGN] || code->uses[POWER_CONNECTS]) {
		foreign_rate(code, at);
	}
}

static bool is_use(const struct code *code, const struct token *token)
{
	return token->kind == TOKEN_NAME && !token->declares && !is_keyword(code, token) &&
	       !is_key(code, token);
}

void calls_rate(struct code *code)
{
	imports_collect(code);
	bindings_collect(code);
	/* What a method means depends on the modules in use, so all of those come first. */
	for (struct token *at = code->tokens.start;
	     at < code->tokens.end && !code->rater->exhausted; at++) {
		if (is_use(code, at) && !is_member(at)) {
			for (struct token *last = rate_name(code, at); at < last;) {
				(++at)->declares = true;
			}
		}
	}
	for (struct token *at = code->tokens.start;
	     at < code->tokens.end && rater_spend(code->rater, 20); at++) {
		if (is_use(code, at)) {
			rate_token(code, at);
		}
		code->fills |=
			is_word(at, "file") && is_mark(at + 1, "=") && !is_word(at + 2, "sys");
		/* As a key, it leads from any function to `Function`. */
		code->uses[POWER_UNCLEAR] |= str_equal(at->text, "constructor") && !is_member(at) &&
					     !is_mark(at + 1, "(");
	}
	for (size_t i = 0; i < code->truncated.count && !code->fills; i++) {
		files_empty(code->rater, &code->truncated.items[i]);
	}
	/* An edit reads what it changes. */
	code->uses[POWER_UNCLEAR] |= code->writes_many && !code->uses[POWER_READS];
	code->reads_unseen |= code->uses[POWER_LIBRARY] || code->uses[POWER_FOREIGN];
}
