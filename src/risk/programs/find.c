/* find and fd, whose results stand in for the operands of what they run. */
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

static bool hunts_secrets(struct rater *rater, const struct search *search)
{
	bool secret = false;
	for (size_t i = 0; i < search->names.count; i++) {
		secret |= files_is_secret(rater, &search->names.items[i]);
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
			}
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

/* A regex that spells the name of a secret file finds that file. */
static void add_secret_name(struct rater *rater, struct search *search, const struct value *regex)
{
	char *name = arena_alloc(&rater->arena, strlen(regex->text) + 1);
	size_t len = 0;
	for (const char *at = regex->text; *at; at++) {
		if (!is_among(*at, "^$\\")) {
			name[len++] = *at;
		}
	}
	struct value file = value_of(name, regex->span);
	if (files_is_secret(rater, &file)) {
		ARENA_PUSH(&rater->arena, &search->names, file);
		search->named = true;
	}
}

void rate_locate(struct rater *rater, struct call *call)
{
	struct search search = {0};
	for (size_t i = 0; i < call->operands.count; i++) {
		add_secret_name(rater, &search, &call->operands.items[i]);
	}
	call_note(rater, call, search.named ? E_HUNTS_SECRETS : E_LISTS);
}

void rate_fd(struct rater *rater, struct call *call)
{
	const struct option *action = option_find(call, "-x|--exec|-X|--exec-batch");
	const struct value *extension = option_value(call, "-e|--extension");
	size_t end = action ? action->place : call->words.count;
	struct search search = {.narrowed = call->operands.count > 0 && call->places[0] < end};
	for (size_t i = 1; i < call->operands.count && call->places[i] < end; i++) {
		ARENA_PUSH(&rater->arena, &search.starts, call->operands.items[i]);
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
		add_secret_name(rater, &search, &call->operands.items[0]);
	}
	list_results(rater, call, &search);
	if (action) {
		struct values command = values_from(call->words, end + 1);
		ARENA_PUSH(&rater->arena, &command, value_of("{}", call->span));
		run_on_results(rater, call, command);
	}
	call_note(rater, call, hunts_secrets(rater, &search) ? E_HUNTS_SECRETS : E_LISTS);
}
