/* Searches, whose results stand in for the operands of what they run. */
#include "risk/programs/programs.h"

static const char valued_tests[] =
	"-name|-iname|-path|-ipath|-wholename|-regex|-iregex|-type|-newer*|-?time|-?min|-size|"
	"-perm|-user|-group|-maxdepth|-mindepth|-printf|-lname|-samefile|-inum|-links|-regextype";

struct search {
	struct values starts;
	struct values names; /* patterns, one of which every result matches */
	bool unnamed;        /* some branch has no such pattern */
	bool named;          /* the current branch has one */
	bool narrowed;       /* by some other test */
};

static void list_results(struct rater *rater, struct call *call, const struct search *search)
{
	call->output.names = (struct values){0};
	for (size_t i = 0; i < search->starts.count; i++) {
		const struct value *start = &search->starts.items[i];
		for (size_t j = 0;
		     j < search->names.count && rater_spend(rater, 100 + start->known); j++) {
			call_lists(rater, call, start, search->names.items[j].text);
		}
		if (search->unnamed || !search->named) {
			call_lists(rater, call, start, search->narrowed ? SOME_FILES : "*");
		}
	}
}

static void run_on_results(struct rater *rater, struct call *call, struct values command)
{
	struct values results = call->output.names;
	for (size_t i = 0; i < results.count && !rater->exhausted; i++) {
		call_wrapped(rater, call, substitute(rater, command, "{}", &results.items[i]));
	}
	call->output.content.text = NULL;
}

/* Returns the last word that the action at `at` took. */
static size_t rate_action(struct rater *rater, struct call *call, const struct search *search,
			  size_t at)
{
	struct values words = call->words;
	list_results(rater, call, search);
	if (strcmp(words.items[at].text, "-delete") == 0) {
		for (size_t i = 0; i < call->output.names.count; i++) {
			files_delete(rater, &call->output.names.items[i], true);
		}
		return at;
	}
	size_t end = at + 1;
	while (end < words.count && strcmp(words.items[end].text, ";") != 0 &&
	       !(strcmp(words.items[end].text, "+") == 0 &&
		 strcmp(words.items[end - 1].text, "{}") == 0)) {
		end++;
	}
	words.count = end;
	run_on_results(rater, call, values_from(words, at + 1));
	return end;
}

static size_t read_starts(struct rater *rater, const struct call *call, struct search *search)
{
	size_t at = 1;
	while (at < call->words.count &&
	       match("-H|-L|-P|-E|-x|-s|-d|-O?|--", call->words.items[at].text)) {
		at++;
	}
	for (; at < call->words.count && !is_among(call->words.items[at].text[0], "-(!"); at++) {
		/* After a folder, an unknown word is as likely an action. */
		const struct value *start = &call->words.items[at];
		if (start->known == 0 && search->starts.count > 0 &&
		    value_is_known(&search->starts.items[0])) {
			break;
		}
		ARENA_PUSH(&rater->arena, &search->starts, *start);
	}
	if (search->starts.count == 0) {
		ARENA_PUSH(&rater->arena, &search->starts, value_of(".", call->span));
	}
	return at;
}

/* The name that a regex spells, if it is as plain as `^\.env$`. */
static struct value spelt_name(struct rater *rater, const struct value *regex)
{
	char *dotted = arena_join(&rater->arena, ".", regex->text, "");
	char *name = dotted + 1;
	size_t len = 0;
	for (const char *at = regex->text + (str_starts(regex->text, ".*") ? 2 : 0); *at; at++) {
		if (!is_among(*at, "^$\\")) {
			name[len++] = *at;
		}
	}
	name[len] = '\0';
	return value_of(match("env|pem|npmrc|netrc", name) ? dotted : name, regex->span);
}

/* Narrows the search to a secret file, or to build output if the pattern can find nothing else. */
static void add_pattern(struct rater *rater, struct search *search, const struct value *pattern,
			bool exact)
{
	struct value file = spelt_name(rater, pattern);
	if (files_is_secret(rater, &file) ||
	    (exact && value_is_known(pattern) && !strpbrk(file.text, "|([") &&
	     files_place(rater, &file) == PLACE_BUILD)) {
		ARENA_PUSH(&rater->arena, &search->names, file);
		search->named = true;
	}
}

static bool seeks_secrets(struct rater *rater, const struct value *pattern)
{
	return match("*passw*|*secret*|*api?key*|*apikey*|*private?key*|*akia*|*credential*|sk-*|"
		     "ghp_*|github_pat*|glpat*|xox?-*|*_token*|*access?key*|*bearer*|*begin?rsa*|"
		     "*begin?openssh*",
		     arena_lower(&rater->arena, pattern->text));
}

static bool hunts_secrets(struct rater *rater, const struct search *search)
{
	bool secret = false;
	for (size_t i = 0; i < search->names.count; i++) {
		secret |= files_is_secret(rater, &search->names.items[i]) ||
			  seeks_secrets(rater, &search->names.items[i]);
	}
	return secret && files_place(rater, &search->starts.items[0]) == PLACE_ROOT;
}

void rate_find(struct rater *rater, struct call *call)
{
	struct search search = {0};
	struct values words = call->words;
	size_t branch = 0;
	bool negated = false;
	for (size_t at = read_starts(rater, call, &search); at < words.count && !rater->exhausted;
	     at++) {
		const char *word = words.items[at].text;
		const struct value *value = at + 1 < words.count ? &words.items[at + 1] : NULL;
		if (match("!|-not", word)) {
			/* The negation of a group is not followed, so its names count for nothing.
			 */
			negated = true;
			search.unnamed |= value && value->text[0] == '(' && !search.named;
			continue;
		}
		if (match("-o|-or|,", word)) {
			search.unnamed |= !search.named;
			search.named = false;
			branch = search.names.count;
		} else if (strcmp(word, "-prune") == 0 && value && match("-o|-or", value->text)) {
			search.names.count = branch;
			search.named = true;
		} else if (match("-delete|-exec|-execdir|-ok|-okdir", word)) {
			at = rate_action(rater, call, &search, at);
		} else if (value && match("-fprint*|-fls", word)) {
			files_write(rater, &words.items[++at]);
		} else if (value && match(valued_tests, word)) {
			if (!negated && !search.named && match("-name|-iname", word) &&
			    value_is_known(value)) {
				ARENA_PUSH(&rater->arena, &search.names, *value);
				search.named = true;
			} else if (!negated && !search.named &&
				   match("-*path|-*regex|-wholename", word)) {
				add_pattern(rater, &search, value, true);
			}
			/* What is printed is the folder of each result, whatever its name. */
			search.unnamed |= match("-printf", word) && strstr(value->text, "%h");
			search.narrowed |= !match("-type|-m??depth|-printf", word);
			at++;
		} else if (words.items[at].known == 0 || strcmp(word, "-files0-from") == 0) {
			note_value(rater, E_COMPUTED_CODE, &words.items[at]);
		}
		search.narrowed |= strcmp(word, "-empty") == 0;
		negated = false;
	}
	list_results(rater, call, &search);
	call_note(rater, call, hunts_secrets(rater, &search) ? E_HUNTS_SECRETS : E_LISTS);
}

void rate_locate(struct rater *rater, struct call *call)
{
	struct search search = {0};
	for (size_t i = 0; i < call->operands.count; i++) {
		add_pattern(rater, &search, &call->operands.items[i], false);
	}
	call_note(rater, call, search.named ? E_HUNTS_SECRETS : E_LISTS);
}

static void run_fd_command(struct rater *rater, struct call *call, const struct search *search,
			   struct values command)
{
	for (size_t i = 0; i + 1 < command.count; i++) {
		/* More options, and another command, may follow. */
		call_note(rater, call, match(";", command.items[i].text) ? E_UNKNOWN_USE : E_NONE);
	}
	/* These stand for a part of each name, which the patterns say nothing about. */
	static const char *const parts[] = {"{.}", "{/}", "{//}", "{/.}"};
	struct value some = value_with(
		&search->starts.items[0],
		arena_join(&rater->arena, search->starts.items[0].text, "/", SOME_FILES));
	some.glob = true;
	for (size_t i = 0; i < ARRAY_LEN(parts); i++) {
		command = substitute(rater, command, parts[i], &some);
	}
	ARENA_PUSH(&rater->arena, &command, value_of("{}", call->span));
	run_on_results(rater, call, command);
}

void rate_fd(struct rater *rater, struct call *call)
{
	const struct option *action = option_find(call, "-x|--exec|-X|--exec-batch");
	const struct value *extension = option_value(call, "-e|--extension");
	size_t end = action ? action->place : call->words.count;
	options_apply(rater, call, end);
	struct search search = {.narrowed = call->operands.count > 0 && call->places[0] < end};
	for (size_t i = 1; i < call->operands.count && call->places[i] < end; i++) {
		ARENA_PUSH(&rater->arena, &search.starts, call->operands.items[i]);
	}
	for (size_t i = 0; i < call->options.count && call->options.items[i].place < end; i++) {
		const struct option *option = &call->options.items[i];
		if (option->value.text && option_is(call, option, "--search-path")) {
			ARENA_PUSH(&rater->arena, &search.starts, option->value);
		}
	}
	if (search.starts.count == 0) {
		ARENA_PUSH(&rater->arena, &search.starts, value_of(".", call->span));
	}
	const struct option *first = option_find(call, "-e|--extension");
	if (first && extension == &first->value) {
		ARENA_PUSH(
			&rater->arena, &search.names,
			value_of(arena_join(&rater->arena, "*.", extension->text, ""), call->span));
		search.named = true;
	}
	if (search.narrowed) {
		const struct value *pattern = &call->operands.items[0];
		add_pattern(rater, &search, pattern,
			    match("^*$|\\.*$|__pycache__|node_modules|.DS_Store", pattern->text));
	}
	list_results(rater, call, &search);
	if (action) {
		run_fd_command(rater, call, &search, values_from(call->words, end + 1));
	}
	call_note(rater, call, hunts_secrets(rater, &search) ? E_HUNTS_SECRETS : E_LISTS);
}

static void check_searched(struct rater *rater, struct call *call, const struct value *file)
{
	enum place place = files_place(rater, file);
	/* The sources of installed packages are full of such words. */
	bool sources = match("*/site-packages*|*/dist-packages*|*/node_modules*|/usr/include*|"
			     "/usr/share/*|/usr/src/*",
			     file->text);
	if (!sources && (place == PLACE_HOME || place == PLACE_SYSTEM || place == PLACE_ROOT ||
			 (place == PLACE_AGENT && !str_starts(file->text, ".")))) {
		call_note(rater, call, E_HUNTS_SECRETS);
	}
}

/* `ls -a | grep env` leaves the names of secret files. */
static void filter_names(struct rater *rater, struct call *call, const struct value *pattern)
{
	struct search search = {0};
	if (call->input.names.count == 0 || option_find(call, "-v|--invert-match")) {
		return;
	}
	add_pattern(rater, &search, pattern, false);
	for (size_t i = 0; i < call->input.names.count; i++) {
		struct value name = call->input.names.items[i];
		if (search.named) {
			struct value folder =
				value_with(&name, arena_join(&rater->arena, name.text, "/..", ""));
			call_lists(rater, call, &folder, search.names.items[0].text);
		}
		/* Hidden files are kept only for a pattern that is after them. */
		if (!str_ends(name.text, "/.*")) {
			ARENA_PUSH(&rater->arena, &call->output.names, name);
		}
	}
}

/* grep, rg and their like. */
void rate_grep(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	bool lists = option_find(call, "--files");
	bool names = lists || option_find(call, "-l|--files-with-matches");
	bool recursive =
		option_find(call, "-r|-R|--recursive|--dereference-recursive|-d=recurse") ||
		!str_ends(call->label, "grep");
	const struct value *given = option_value(call, "-e|--regexp|-f|--file");
	struct value pattern = given ? *given : value_of("", call->span);
	struct values files = call->operands;
	if (!given && !lists && files.count > 0) {
		pattern = files.items[0];
		files = values_from(files, 1);
	}
	if (files.count == 0 && recursive && !call->input.open) {
		files = (struct values){0};
		ARENA_PUSH(&rater->arena, &files, value_of(".", call->span));
	}
	bool hunts = seeks_secrets(rater, &pattern);
	for (size_t i = 0; given && i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		hunts |= option->value.text && option_is(call, option, "-e|--regexp") &&
			 seeks_secrets(rater, &option->value);
	}
	for (size_t i = 0; i < files.count; i++) {
		const struct value *file = &files.items[i];
		if (!lists) {
			call_read(rater, call, file);
		}
		if (hunts && (recursive || file->glob)) {
			check_searched(rater, call, file);
		}
		if (names) {
			call_lists(rater, call, file, recursive && !file->glob ? SOME_FILES : "");
		}
	}
	if ((call->output.taint & TAINT_TYPED) &&
	    (hunts || match_word_in("token|key|pass", pattern.text))) {
		call_note(rater, call, E_HUNTS_SECRETS);
	}
	if ((call->input.taint & TAINT_TYPED) && strstr(pattern.text, "Env")) {
		call_note(rater, call, E_SHOWS_ENVIRONMENT);
	}
	const struct value *only = option_value(call, "--include|-g|--glob");
	if (only && only->text[0] != '!') {
		struct value matches = *only;
		matches.glob = true;
		if (!names) {
			call_read_secret(rater, call, &matches);
		} else if (files_is_secret(rater, &matches)) {
			call_lists(rater, call, &matches, "");
		}
	}
	if (files.count == 0) {
		filter_names(rater, call, &pattern);
	}
	call_note(rater, call, E_READS);
}
