/* sed, awk and rename, whose little programs can write files and run commands. */
#include "base/path.h"
#include "risk/programs/programs.h"
#include "risk/walk.h"

enum {
	GETLINE_BYTES = 80,
};

/* Past the next `delimiter` that is not escaped or, in a regex, inside brackets. NULL if none. */
static const char *skip_to(const char *at, char delimiter, bool regex)
{
	for (; *at && *at != delimiter; at++) {
		if (*at == '\\' && at[1]) {
			at++;
		} else if (regex && *at == '[') {
			at += 1 + (at[1] == '^');
			for (at += *at == ']'; *at && *at != ']'; at++) {
				at += at[0] == '[' && at[1] == ':' ? strcspn(at, "]") : 0;
				if (!*at) {
					return NULL;
				}
			}
			if (!*at) {
				return NULL;
			}
		}
	}
	return *at ? at + 1 : NULL;
}

static void run_program_file(struct rater *rater, const struct call *call, const struct value *file)
{
	if (names_input(file->text)) {
		stream_run(rater, file, call->input, LANGUAGE_OTHER);
	} else {
		files_run(rater, file, LANGUAGE_OTHER, (struct values){0});
	}
}

static struct value rest_of_line(struct rater *rater, const struct value *script, const char **at)
{
	*at += strspn(*at, " \t");
	size_t len = strcspn(*at, "\n");
	struct value line = value_with(script, arena_text(&rater->arena, *at, len));
	*at += len;
	return line;
}

/* Past the text of `a`, `i` or `c`. */
static const char *skip_text(const char *at)
{
	for (; *at && *at != '\n'; at++) {
		at += *at == '\\' && at[1];
	}
	return at;
}

/* Rates one command, or part of an address, and moves past it. NULL if it is not understood. */
static const char *sed_step(struct rater *rater, struct call *call, const struct value *script,
			    const char *at)
{
	char command = *at++;
	if (is_among(command, " \t\n;{}!,$+~0123456789IMdDgGhHlnNpPqQxzF=")) {
		return at;
	}
	if (command == '/' || (command == '\\' && *at)) {
		return command == '/' ? skip_to(at, '/', true) : skip_to(at + 1, *at, true);
	}
	if ((command == 's' || command == 'y') && *at) {
		char delimiter = *at;
		at = skip_to(at + 1, delimiter, command == 's');
		at = at ? skip_to(at, delimiter, false) : NULL;
		return at ? at + strspn(at, "gpiImM0123456789") : NULL;
	}
	if (is_among(command, "aic")) {
		return skip_text(at);
	}
	if (is_among(command, ":btT#")) {
		return at + strcspn(at, command == '#' ? "\n" : ";\n");
	}
	struct value line = rest_of_line(rater, script, &at);
	if (is_among(command, "rR")) {
		call_read(rater, call, &line);
	} else if (is_among(command, "wW")) {
		files_write(rater, &line);
	} else if (command == 'e') {
		call_shell(rater, call, &line);
		note_value(rater, E_INLINE_RUNS, script);
	} else {
		return NULL;
	}
	return at;
}

static void rate_sed_script(struct rater *rater, struct call *call, const struct value *script)
{
	/* Unknown parts are taken for line numbers or text, which is what they are in practice. */
	const char *at = script->text;
	if (!value_is_known(script)) {
		char *text = arena_text(&rater->arena, script->text, strlen(script->text));
		for (char *sign = strchr(text + script->known, '$'); sign;
		     sign = strchr(sign + 1, '$')) {
			size_t len = sign[1] == '{'   ? strcspn(sign, "}")
				     : sign[1] == '(' ? strcspn(sign, ")")
						      : name_length(sign + 1);
			memset(sign, '0', len + (sign[len] != '\0'));
		}
		at = is_number(text) ? NULL : text;
	}
	while (at && *at) {
		at = sed_step(rater, call, script, at);
	}
	note_value(rater, at ? E_NONE : E_INLINE_CODE, script);
}

bool substitution_blanks(const char *script)
{
	static const char *const everything[] = {".*", ".+", ".\\+", ".", "[\\s\\S]*", "[\\s\\S]+"};
	if (script[0] != 's' || script[1] == '\0') {
		return false;
	}
	const char *pattern = script + 2 + (script[2] == '^');
	for (size_t i = 0; i < ARRAY_LEN(everything); i++) {
		const char *end =
			str_starts(pattern, everything[i]) ? pattern + strlen(everything[i]) : "";
		end += *end == '$';
		if (end[0] == script[1] && end[1] == script[1]) {
			return everything[i][1] != '\0' || strchr(end + 2, 'g');
		}
	}
	return false;
}

/* Whether editing a file with this one script leaves nothing of it. */
static bool empties(const struct value *value, bool quiet)
{
	const char *script = value->text;
	if (quiet) {
		return (!strpbrk(script, "pP") && value_is_known(value)) ||
		       (script[0] == 's' && !match("*p|*p?|*p;*", script));
	}
	return substitution_blanks(script) || strcmp(script, "/.*/d") == 0 ||
	       match("d|1,$d|/^/d|/./d|Q", script);
}

/* Whether it keeps only the lines that it picks, as `-n /a/p`, `/a/!d`, `9q` and `9,$d` do. */
static bool keeps_some(const char *script, bool quiet)
{
	if (quiet) {
		return !match("p|1,$p|*!p|*;p|*;?p|*;p;*|*;p}", script);
	}
	const char *command = script + strspn(script, "0123456789");
	return match("*!d", script) || (command > script && match("q|Q|,$d", command));
}

static void check_sed_loss(struct rater *rater, const struct call *call, const struct value *script,
			   bool quiet)
{
	/* One line, or only those that were changed, is next to nothing of any source file. */
	bool little = match(quiet ? "?p|s/*/p|s/*/gp|s/*/pg" : "1q|2,$d|1!d", script->text) &&
		      !strchr(script->text, ';');
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *file = &call->operands.items[i];
		if (empties(script, quiet) || (little && is_source_name(path_name(file->text)))) {
			files_empty(rater, file);
		} else if (keeps_some(script->text, quiet)) {
			files_cut_down(rater, file);
		}
	}
}

void rate_sed(struct rater *rater, struct call *call)
{
	bool in_place = false;
	bool quiet = false;
	struct values words = {0};
	for (size_t i = 0; i < call->words.count; i++) {
		struct value word = call->words.items[i];
		size_t flags = word.text[0] == '-' ? 1 + strspn(word.text + 1, "nErsuz") : 0;
		if (flags > 0 &&
		    (is_among(word.text[flags], "iI") || str_starts(word.text, "--i"))) {
			in_place = true;
			quiet |= memchr(word.text, 'n', flags) != NULL;
			/* On macOS the suffix is a word of its own. */
			i += !word.text[flags + 1] && i + 2 < call->words.count &&
			     match("|.bak|.orig", call->words.items[i + 1].text);
		} else {
			ARENA_PUSH(&rater->arena, &words, word);
		}
	}
	call->words = words;
	options_split(rater, call);
	quiet |= option_find(call, "-n|--quiet|--silent") != NULL;
	const struct value *script = NULL;
	size_t given = 0;
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (option->value.text && option_is(call, option, "-e|--expression")) {
			script = &option->value;
			rate_sed_script(rater, call, script);
			given++;
		} else if (option->value.text && option_is(call, option, "-f|--file")) {
			run_program_file(rater, call, &option->value);
			given++;
		}
	}
	if (given == 0 && call->operands.count > 0) {
		script = &call->operands.items[0];
		rate_sed_script(rater, call, script);
		call->operands = values_from(call->operands, 1);
	}
	if (in_place && script && given <= 1) {
		check_sed_loss(rater, call, script, quiet);
	}
	if (!in_place && script && given <= 1 && empties(script, false)) {
		call_prints(call, value_of("", call->span));
	}
	operands_apply(rater, call, in_place ? "<edit>" : "<read>");
	call_note(rater, call, E_READS);
}

/* Perl's rename takes code, and util-linux's two plain strings. */
void rate_rename(struct rater *rater, struct call *call)
{
	const struct value *first = &call->words.items[call->places[-1]];
	const char *at = first->text;
	bool plain = !match("unlink|system|exec", at) &&
		     !at[strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789._-")];
	if (is_among(*at, "sy") && is_among(at[1], "/|#") && !strpbrk(at, "{@`")) {
		char delimiter = at[1];
		const char *middle = skip_to(at + 2, delimiter, false);
		at = middle ? skip_to(middle, delimiter, false) : NULL;
		plain = at && !at[strspn(at, "gi")] && !strstr(middle, "..") &&
			strchr(middle, '/') == (delimiter == '/' ? at - 1 : NULL);
	}
	note_value(rater, plain && value_is_known(first) ? E_NONE : E_INLINE_CODE, first);
	call_note(rater, call, E_WRITES_FILES);
}

/* A string in an awk program; `*at` is on its opening quote, and is left on the closing one. */
static struct value awk_string(struct rater *rater, const struct value *program, const char **at)
{
	const char *start = *at + 1;
	const char *end = skip_to(start, '"', false);
	*at = end ? end - 1 : start + strlen(start) - 1;
	return value_with(program,
			  arena_text(&rater->arena, start, end ? (size_t)(end - 1 - start) : 0));
}

/* The `<` of a `getline` that reads a file, or NULL. In a long statement, anything else. */
static const char *getline_source(const char *at)
{
	size_t i = 0;
	for (; i < GETLINE_BYTES && at[i] != '<'; i++) {
		if (!at[i] || is_among(at[i], ";})\n")) {
			return NULL;
		}
	}
	return at + i;
}

/* The string after `<`, `>` or `[` if it is the whole operand; else its text is NULL. */
static struct value awk_literal(struct rater *rater, const struct value *program, const char *at)
{
	for (const char *start = at; at - start < 4 && is_among(*at, "<>[ ");) {
		at++;
	}
	if (*at != '"') {
		return (struct value){0};
	}
	struct value string = awk_string(rater, program, &at);
	char next = at[1 + strspn(at + 1, " ")];
	bool whole = (!next || is_among(next, ";})]\n")) && !strpbrk(string.text, "\\$");
	return whole ? string : (struct value){0};
}

/* Rates a name that reaches outside the program. False if it cannot be followed. */
static bool follow_awk_name(struct rater *rater, struct call *call, const struct value *program,
			    const char *at, size_t len)
{
	if (match_bytes("ENVIRON", at, len)) {
		struct value name = awk_literal(rater, program, at + len);
		if (at[len] != '[') {
			call_note(rater, call, E_SHOWS_ENVIRONMENT);
		} else if (name.text && is_secret_variable(name.text, strlen(name.text))) {
			call_note(rater, call, E_SHOWS_SECRET);
		}
		return name.text != NULL;
	}
	const char *source = match_bytes("getline", at, len) ? getline_source(at + len) : NULL;
	if (source) {
		struct value file = awk_literal(rater, program, source);
		if (file.text) {
			call_read(rater, call, &file);
		}
		return file.text && *source == '<' && !str_starts(file.text, "/inet");
	}
	return !match_bytes("ARGV", at, len);
}

/* Whether the statement that ends at `sign` is `print ""` or `printf ""`. */
static bool prints_nothing(const char *program, const char *sign)
{
	size_t len = MIN((size_t)(sign - program), strlen("printf \"\" "));
	return match_bytes("*print?\"\"|*print?\"\"?|*printf?\"\"|*printf?\"\"?", sign - len, len);
}

static bool follow_awk_output(struct rater *rater, struct call *call, const struct value *program,
			      const char *at)
{
	struct value file = awk_literal(rater, program, at);
	if (file.text) {
		files_write(rater, &file);
		files_remember(rater, &file, call->output, true);
		const struct value *last = &call->words.items[call->words.count - 1];
		bool blank = prints_nothing(program->text, at);
		if (at[1] != '>' && at[-1] != '>' &&
		    (blank || strcmp(file.text, last->text) == 0)) {
			files_empty(rater, &file);
		}
	}
	return file.text != NULL;
}

static bool pipes_to_sort(const char *at)
{
	at += strspn(at, " ");
	if (!str_starts(at, "\"sort")) {
		return false;
	}
	at += strlen("\"sort");
	at += strspn(at, " -nrukh0123456789,");
	return *at == '"' && is_among(at[1 + strspn(at + 1, " ")], ";}");
}

static void rate_awk_program(struct rater *rater, struct call *call, const struct value *program)
{
	bool runs = false;
	bool unclear = program->known == 0 && !value_is_known(program);
	bool printing = false;
	int open = 0;
	char last = '{';
	struct values strings = {0};
	for (const char *at = program->text; *at && rater_spend(rater, 1); at++) {
		size_t len = name_length(at);
		if (*at == '"') {
			struct value string = awk_string(rater, program, &at);
			ARENA_PUSH(&rater->arena, &strings, string);
		} else if (*at == '/' && is_among(last, "{}(,~!&|;\n=")) {
			const char *end = skip_to(at + 1, '/', true);
			unclear |= !end;
			at = end ? end - 1 : at + strlen(at) - 1;
		} else if (*at == '#') {
			at += strcspn(at, "\n") - 1;
			continue;
		} else if (len > 0) {
			printing |= match_bytes("print|printf", at, len);
			runs |= match_bytes("system", at, len);
			unclear = !follow_awk_name(rater, call, program, at, len) || unclear;
			at += len - 1;
		} else if (*at == '|') {
			runs |= at[1] != '|' && !pipes_to_sort(at + 1);
			at += at[1] == '|';
		} else {
			open += (*at == '(') - (*at == ')');
			unclear = unclear || *at == '@' ||
				  (*at == '>' && printing && open <= 0 &&
				   !follow_awk_output(rater, call, program, at));
			printing &=
				!is_among(*at, ";}") && (*at != '\n' || is_among(last, ",\\&|"));
		}
		last = (char)(is_among(*at, " \t") ? last : *at);
	}
	for (size_t i = 0; (runs || unclear) && i < strings.count; i++) {
		if (runs && strchr(strings.items[i].text, ' ')) {
			call_shell(rater, call, &strings.items[i]);
		} else if (files_is_secret(rater, &strings.items[i])) {
			call_read(rater, call, &strings.items[i]);
		} else if (strings.items[i].text[0] == '/') {
			files_write(rater, &strings.items[i]);
		}
	}
	note_value(rater, runs ? E_INLINE_RUNS : unclear ? E_INLINE_CODE : E_NONE, program);
}

/* A program with no pattern and no statement but `exit` or `next` prints nothing. */
static bool awk_is_silent(const char *program)
{
	for (const char *at = program; *(at += strspn(at, " \t\n{};0"));) {
		size_t len = name_length(at);
		if (!match_bytes("BEGIN|END|exit|next", at, len)) {
			return false;
		}
		at += len;
	}
	return true;
}

void rate_awk(struct rater *rater, struct call *call)
{
	bool given = false;
	bool silent = false;
	bool picks = false;
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (!option->value.text || option_is(call, option, "-i=inplace")) {
			continue;
		}
		if (option_is(call, option, "-e|--source")) {
			rate_awk_program(rater, call, &option->value);
			given = true;
		} else if (option_is(call, option, "-f|--file|-E|-i|-l|--load|--include")) {
			run_program_file(rater, call, &option->value);
			given |= option_is(call, option, "-f|--file|-E");
		}
	}
	if (!given && call->operands.count > 0) {
		rate_awk_program(rater, call, &call->operands.items[0]);
		silent = awk_is_silent(call->operands.items[0].text);
		picks = match("NR==*|FNR==*|NR<*|FNR<*|/*/", call->operands.items[0].text) &&
			!strchr(call->operands.items[0].text, '{');
		call->operands = values_from(call->operands, 1);
	}
	/* These write gawk's own reports, to a file whose name is attached. */
	call_note(rater, call,
		  option_find(call, "-o|-d|-p|--dump-variables|--pr*") ? E_UNKNOWN_USE : E_NONE);
	bool in_place = option_find(call, "-i=inplace");
	for (size_t i = 0; in_place && i < call->operands.count; i++) {
		if (silent) {
			files_empty(rater, &call->operands.items[i]);
		} else if (picks) {
			files_cut_down(rater, &call->operands.items[i]);
		}
	}
	operands_apply(rater, call, in_place ? "<edit>" : "<read>");
	if (silent) {
		call_prints(call, value_of("", call->span));
	}
	call_note(rater, call, E_READS);
}
