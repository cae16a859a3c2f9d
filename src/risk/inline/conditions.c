/* Modules and functions that are harmless only as long as they are used in the usual way. */
#include "risk/inline/code.h"

/* Each is harmless without this argument. */
static const struct {
	const char *names;
	size_t position;
	const char *keywords;
} risky_arguments[] = {
	{"tempfile.mk*|tempfile.*Temporary*", 3, "dir"},
	{"numpy.load", 3, "allow_pickle"},
	{"py_compile.compile", 2, "cfile"},
	{"unittest.main", 1, "module|argv"},
};

static bool ends_with_word(struct range range, const char *choices)
{
	return range.start && is_word(range.end - 1, choices);
}

static bool has_word(struct code *code, struct token *open, const char *choices)
{
	for (struct token *at = open; at < token_after(open) && rater_spend(code->rater, 2); at++) {
		if (match(choices, at->text)) {
			return true;
		}
	}
	return false;
}

static bool stays_in_workspace(struct code *code, struct range expression)
{
	struct values paths = {0};
	bool stays = strings_of(code, expression, &paths);
	for (size_t i = 0; i < paths.count; i++) {
		stays &= place_in_workspace(files_place(code->rater, &paths.items[i]));
	}
	return stays;
}

/* Once a module is a value, what is taken from it can no longer be followed. */
static bool hands_on_module(struct code *code, const char *name, struct token *first,
			    struct token *last)
{
	const struct binding *binding = binding_next(code, first->text, NULL);
	bool imported =
		is_word(first, "require|__import__") || (binding && binding->kind == BOUND_MODULE);
	return imported && (!strchr(name, '.') || str_equal(name, "os.path")) &&
	       !is_mark(last + 1, "(") && last[1].kind != TOKEN_STRING && !is_mark(last + 1, "=") &&
	       !(is_mark(first->parent, "(") &&
		 is_word(first->parent - 1, "print|dir|help|hasattr|getsource*|getdoc|log|keys"));
}

bool is_plain_use(struct code *code, const char *name, struct token *first, struct token *last)
{
	struct token *open = last + 1;
	for (size_t i = 0; i < ARRAY_LEN(risky_arguments); i++) {
		if (match(risky_arguments[i].names, name)) {
			return is_mark(open, "(") &&
			       !(str_starts(name, "tempfile") && has_word(code, open, "*/*")) &&
			       !argument_of(open, risky_arguments[i].position,
					    risky_arguments[i].keywords)
					.start;
		}
	}
	if (match("yaml.load|yaml.load_all", name)) {
		return ends_with_word(argument_of(open, 2, "Loader"),
				      "*SafeLoader|*BaseLoader|*FullLoader");
	}
	if (str_equal(name, "torch.load")) {
		return ends_with_word(argument_of(open, 0, "weights_only"), "True");
	}
	if (match("sys.path.insert|sys.path.append", name)) {
		return stays_in_workspace(code,
					  argument_of(open, is_word(last, "insert") ? 2 : 1, NULL));
	}
	if (match("fs.readFile*|fs.createReadStream", name)) {
		return !has_word(code, open, "flag|flags");
	}
	/* As a method it is followed to its path, but not under a name of its own. */
	if (first == last && power_of_module(code, name) == POWER_LIBRARY) {
		const char *own = strrchr(name, '.');
		if (own && (sounds_like_storing(own + 1) ||
			    power_of_method(code, own + 1) == POWER_LIBRARY)) {
			return false;
		}
	}
	return !hands_on_module(code, name, first, last);
}
