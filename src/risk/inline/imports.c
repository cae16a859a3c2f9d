/* Which module each name of Python or JavaScript comes from, whatever it has been renamed to. */
#include "risk/inline/code.h"

static const char hidden_globals[] =
	"open|eval|exec|getattr|__import__|require|process|fs|fetch|Function|child_process|http|"
	"https|vm|globalThis";

static const char *dotted(struct code *code, const char *head, const char *member)
{
	rater_spend(code->rater, strlen(head));
	/* These lead to the same functions. */
	return match("promises|default", member)
		       ? head
		       : arena_join(&code->rater->arena, head, ".", member);
}

static const char *with_members(struct code *code, const char *name, struct token **at)
{
	while (is_member(*at + 2) && !code->rater->exhausted) {
		*at += 2;
		name = dotted(code, name, (*at)->text);
	}
	return name;
}

/* Importing runs the module, which is no worse than running the project. */
static void check_module(struct code *code, const char *module)
{
	char *file = arena_join(&code->rater->arena, module,
				code->language == LANGUAGE_PYTHON ? ".py" : "", "");
	for (size_t i = 0; code->language == LANGUAGE_PYTHON && module[i]; i++) {
		file[i] = (char)(module[i] == '.' ? '/' : module[i]);
	}
	struct value path = value_of(file, code->source->span);
	if (!str_ends(file, ".json")) {
		files_check_origin(code->rater, &path);
	} else if (files_is_secret(code->rater, &path)) {
		files_read(code->rater, &path);
	}
	if (power_of_name(code, module) == POWER_FOREIGN) {
		code->uses[POWER_FOREIGN] = true;
		code->uses[POWER_UNCLEAR] |= sounds_like_script(module);
	}
	code->uses[POWER_LIBRARY] |= power_of_module(code, module) == POWER_LIBRARY;
	code->uses[POWER_UNCLEAR] |=
		match("antigravity|*:*|../../*|*.json.*js|*.json.*ts", module) ||
		(*module == '/' && !str_ends(module, ".json") &&
		 !place_in_workspace(files_place(code->rater, &path)));
}

static void bind_module(struct code *code, struct token *name, const char *module)
{
	binding_add(code, name, (struct binding){.kind = BOUND_MODULE, .module = module});
}

/* `import a.b as c, d` or, with `package`, what follows `from package import`. */
static struct token *import_python(struct code *code, struct token *at, const char *package)
{
	if (package && is_mark(at, "*")) {
		code->uses[POWER_UNCLEAR] |= !match("math|itertools|collections|typing", package);
		code->uses[power_of_module(code, package)] = true;
	}
	for (at += is_mark(at, "("); at->kind == TOKEN_NAME; at += 2) {
		struct token *first = at;
		const char *name = with_members(code, at->text, &at);
		name = package ? dotted(code, package, name) : name;
		check_module(code, name);
		if (is_word(at + 1, "as")) {
			at += 2;
			bind_module(code, at, name);
		} else {
			bind_module(code, first, package ? name : first->text);
		}
		if (!is_mark(at + 1, ",")) {
			break;
		}
	}
	return at;
}

static void collect_python(struct code *code, struct token *start)
{
	struct token *at = start;
	const char *package = NULL;
	if (is_word(at, "from") && at[1].kind == TOKEN_NAME) {
		at++;
		package = with_members(code, at->text, &at);
		at++;
	}
	if (!is_word(at, "import") || at->declares) {
		return;
	}
	if (package) {
		check_module(code, package);
	}
	for (struct token *last = import_python(code, at + 1, package); start <= last; start++) {
		start->declares = true;
	}
}

static const char *plain_module(const char *name)
{
	name += str_starts(name, "node:") ? strlen("node:") : 0;
	return match("fs/promises|fs-extra|graceful-fs", name) ? "fs" : name;
}

/* The module of `require("a")` or `import("a")` at `at`, or NULL. */
static const char *required_module(const struct token *at)
{
	bool requires = is_word(at, "require|import|__import__") && !is_member(at) &&
			is_mark(at + 1, "(") && at[2].kind == TOKEN_STRING && !at[2].inexact &&
			is_mark(at + 3, ")");
	return requires ? plain_module(at[2].text) : NULL;
}

/* The names in `a, {b as c}`, `* as a` or `{b: c}`. */
static void bind_script_names(struct code *code, struct range names, const char *module)
{
	for (struct token *at = names.start; at < names.end; at++) {
		bool inside = at->parent && at->parent >= names.start;
		code->uses[POWER_UNCLEAR] |=
			is_mark(at, "...") || is_mark(at, "[") || (inside && is_mark(at, "{"));
		at->declares = true;
		if (at->kind != TOKEN_NAME || is_word(at, "as|type")) {
			continue;
		}
		const char *name = inside ? dotted(code, module, at->text) : module;
		if (is_word(at + 1, "as") || is_mark(at + 1, ":")) {
			at += 2;
		}
		bind_module(code, at, name);
	}
}

static void collect_required(struct code *code, struct token *start, const char *module)
{
	struct token *last = start + 3;
	struct token *sign = start - 1 - is_word(start - 1, "await");
	check_module(code, module);
	module = with_members(code, module, &last);
	if (!is_mark(sign, "=") || (last[1].kind != TOKEN_BREAK && !is_mark(last + 1, ","))) {
		return;
	}
	struct token *first = is_mark(sign - 1, "}") ? sign[-1].partner : sign - 1;
	if (first && (first->kind == TOKEN_NAME || is_mark(first, "{")) && !is_member(first)) {
		bind_script_names(code, (struct range){first, sign}, module);
		for (; start <= last; start++) {
			start->declares = true;
		}
	}
}

static void collect_script(struct code *code, struct token *start)
{
	if (!is_word(start, "import") || is_mark(start + 1, "(") || is_mark(start + 1, ".")) {
		return;
	}
	struct token *name = start + 1;
	while (name->kind != TOKEN_STRING && name->kind != TOKEN_BREAK &&
	       !is_word(name, "import")) {
		name = token_after(name);
	}
	if (name->kind == TOKEN_STRING && !name->inexact) {
		start->declares = name[-1].declares = true;
		check_module(code, plain_module(name->text));
		bind_script_names(code, (struct range){start + 1, name - 1},
				  plain_module(name->text));
	}
}

void imports_collect(struct code *code)
{
	for (struct token *at = code->tokens.start;
	     at < code->tokens.end && !code->rater->exhausted; at++) {
		const char *module = required_module(at);
		if (module) {
			collect_required(code, at, module);
		} else if (code->language == LANGUAGE_PYTHON) {
			collect_python(code, at);
		} else {
			collect_script(code, at);
		}
	}
}

const char *qualified_name(struct code *code, struct token **at)
{
	const char *name = (*at)->text;
	const char *module = required_module(*at);
	if (module) {
		*at += 3;
		return with_members(code, module, at);
	}
	bool own = false;
	for (struct binding *binding = NULL; (binding = binding_next(code, name, binding));) {
		if (binding->kind == BOUND_MODULE) {
			code->uses[POWER_UNCLEAR] |= module && !str_equal(module, binding->module);
			module = binding->module;
		}
		own = true;
	}
	/* A parameter of that name hides the real one only inside its function. */
	if (own && !module && !match(hidden_globals, name)) {
		return NULL;
	}
	return with_members(code, module ? module : name, at);
}
