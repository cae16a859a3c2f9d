/* Inline code that edits files is as clear as `sed -i` when each file is named by a plain string.
 */
#include "risk/inline.h"

enum {
	ARGUMENT_BYTES = 16 * 1024,
};

static const char writers[] = "write|writelines|write_text|writeFileSync|appendFileSync";
static const char openers[] = "open|Path|writeFileSync|appendFileSync";
static const char deriving[] = "parent|parents|home|cwd|glob|rglob|iterdir|walk|resolve|expanduser";

bool is_listed(struct scan *scan, struct values names, const char *name)
{
	for (size_t i = 0; i < names.count && rater_spend(scan->rater, 2); i++) {
		if (strcmp(names.items[i].text, name) == 0) {
			return true;
		}
	}
	return false;
}

/* The length of the name or the string, quotes included, that is at `at`. 0 if there is none. */
static size_t term_length(const char *at)
{
	if (!is_among(*at, "'\"")) {
		return name_length(at);
	}
	size_t quotes = at[1] == *at && at[2] == *at ? 3 : 1;
	for (size_t len = quotes; at[len] && len < ARGUMENT_BYTES; len++) {
		if (strncmp(at + len, at, quotes) == 0) {
			return len + quotes;
		}
		len += at[len] == '\\' && at[len + 1];
	}
	return 0;
}

bool has_second_argument(const char *at)
{
	if (*at != '(') {
		return false;
	}
	at = skip_blanks(at + 1);
	at = skip_blanks(at + term_length(at));
	return *at == ',' && !is_among(*skip_blanks(at + 1), ")*#");
}

/* The string at `at`, if it reads as it is written and one of `enders` follows. Else NULL. */
static const char *plain_string(struct scan *scan, const char *at, const char *enders)
{
	size_t len = is_among(*at, "'\"") ? term_length(at) : 0;
	if (len <= 2 || at[1] == *at || memchr(at, '\\', len)) {
		return NULL;
	}
	const char *after = at + len + strspn(at + len, " \t");
	/* In JavaScript, an expression may go on in the next line. */
	bool ends = is_among(*after, enders) &&
		    (*after != '\n' || !is_among(*skip_blanks(after), "+.[?"));
	return ends ? arena_text(&scan->rater->arena, at + 1, len - 2) : NULL;
}

static void add(struct scan *scan, struct values *list, const char *text)
{
	ARENA_PUSH(&scan->rater->arena, list, value_of(text, scan->code->span));
}

static void track_opening(struct scan *scan, const char *name, const char *argument)
{
	struct opened *opened = &scan->opened;
	size_t len = term_length(argument);
	const char *after = skip_blanks(argument + len);
	const char *path = plain_string(scan, argument, ",)");
	if (strcmp(name, "open") == 0 && *after == ')') {
		return;
	}
	opened->computed |= *after == ',' && match("'')*|\"\")*", skip_blanks(after + 1));
	if (path) {
		add(scan, &opened->paths, path);
	} else if (name_length(argument) > 0 && is_among(*after, ",)")) {
		add(scan, &opened->names, arena_text(&scan->rater->arena, argument, len));
	} else {
		opened->computed = true;
	}
}

void opened_track(struct scan *scan, const char *name, const char *next, char last)
{
	struct opened *opened = &scan->opened;
	if (match(writers, name) && !match("stdout|stderr", scan->previous)) {
		opened->writes = true;
		opened->fills = true;
		/* Writing nothing empties the file. */
		opened->computed |= *next != '(' || match("('')*|(\"\")*", next);
	}
	opened->fills |= match("dump|file", name);
	opened->derived |= match(deriving, name);
	if (match(openers, name) && *next == '(') {
		track_opening(scan, name, skip_blanks(next + 1));
		opened->computed |= match("open|Path", name) && last == '.' &&
				    strcmp(scan->previous, "pathlib") != 0;
		opened->derived |= strcmp(name, "Path") == 0 && has_second_argument(next);
		return;
	}
	opened->derived |= strcmp(name, "Path") == 0 && !scan->importing;
	bool starts = is_among(last, ";\n") || match("const|let|var", scan->previous);
	const char *bound =
		starts && *next == '=' ? plain_string(scan, skip_blanks(next + 1), ";\n") : NULL;
	if (bound) {
		add(scan, &opened->bound, name);
		add(scan, &opened->bindings, bound);
	} else if (last != '(' || !is_among(*next, ",)") ||
		   !(match(openers, scan->previous) ||
		     match("print|log|readFileSync", scan->previous))) {
		add(scan, &opened->loose, name);
	}
}

void opened_rate(struct scan *scan)
{
	struct opened *opened = &scan->opened;
	if (!opened->writes) {
		return;
	}
	for (size_t i = 0; i < opened->names.count; i++) {
		const char *name = opened->names.items[i].text;
		opened->computed |= is_listed(scan, opened->loose, name) ||
				    !is_listed(scan, opened->bound, name);
	}
	for (size_t i = 0; i < opened->bound.count; i++) {
		if (is_listed(scan, opened->names, opened->bound.items[i].text)) {
			add(scan, &opened->paths, opened->bindings.items[i].text);
		}
	}
	scan->unclear |= opened->computed || (opened->derived && scan->uses_paths) ||
			 opened->paths.count == 0 || scan->uses_project;
	for (size_t i = 0; i < opened->paths.count && !scan->rater->exhausted; i++) {
		const struct value *path = &opened->paths.items[i];
		files_write(scan->rater, path);
		if (!opened->fills && !scan->unclear) {
			files_empty(scan->rater, path);
		}
		files_remember(scan->rater, path, (struct stream){.open = true}, true);
	}
}
