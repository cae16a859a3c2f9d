/* Finds the deny or ask rule that catches a call. */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "core/rule_catch.h"
#include "core/rule_depth.h"
#include "core/rule_index.h"
#include "core/rule_query.h"

enum {
	/* How far into an unrecognised program's arguments a guarded command is looked for. */
	WRAPPED_WORDS = 256,
};

struct hunt {
	const struct rule_query *query;
	const struct command_part *part;
	size_t first_word;
	const struct touched_path *path;
	const struct command_part *guessed_from; /* when `path` is only one of its arguments */
	const struct rule *caught;
	const struct rule *suspected;
};

static bool touches_folder(const struct rule_query *query, const char *folder)
{
	if (path_contains(folder, query->workspace) || path_contains(folder, query->folder)) {
		return true;
	}
	for (size_t i = 0; i < query->rating->paths.count; i++) {
		if (path_contains(folder, query->rating->paths.items[i].path)) {
			return true;
		}
	}
	return false;
}

static bool works_above(const struct rule_query *query, const char *folder)
{
	for (size_t i = 0; i < query->rating->paths.count; i++) {
		const struct touched_path *path = &query->rating->paths.items[i];
		if (path_contains(path->path, folder) &&
		    depth_of_path(query->rating, path) != DEPTH_SURFACE) {
			return true;
		}
	}
	return false;
}

static void note(struct hunt *hunt, const struct rule *rule, bool certain)
{
	const struct rule_query *query = hunt->query;
	if (rule->folder && !touches_folder(query, rule->folder)) {
		bool may_enter = !query->folder || works_above(query, rule->folder) ||
				 (!str_equal(query->reach, query->folder) &&
				  path_contains(query->reach, rule->folder));
		if (!may_enter) {
			return;
		}
		certain = false;
	}
	const struct rule **best = certain ? &hunt->caught : &hunt->suspected;
	if (!*best || rule->effect > (*best)->effect ||
	    (rule->effect == (*best)->effect && rule->number < (*best)->number)) {
		*best = rule;
	}
}

static const struct rule *rule_at(const struct hunt *hunt, size_t position)
{
	const struct rule *rule = &hunt->query->policy->rules.items[position];
	return rule->effect != RULE_ALLOW && rule_query_concerns(hunt->query, rule) ? rule : NULL;
}

static void try_path(struct hunt *hunt, const struct rule *rule, const struct pattern *pattern)
{
	const struct rule_query *query = hunt->query;
	const enum path_relation relation = catch_path(pattern, hunt->path->path, &query->place);
	if (relation == RELATION_NONE) {
		return;
	}
	if (relation == RELATION_WITHIN) {
		note(hunt, rule, !hunt->guessed_from);
		return;
	}
	const enum depth depth = hunt->guessed_from ? depth_of_argument(hunt->guessed_from)
						    : depth_of_path(query->rating, hunt->path);
	/* What may not even be a folder counts only when it is taken whole. */
	if (depth == DEPTH_WHOLE || (depth == DEPTH_UNKNOWN && relation == RELATION_ABOVE)) {
		note(hunt, rule, depth == DEPTH_WHOLE && relation == RELATION_ABOVE);
	}
}

static bool try_pattern(void *context, size_t position, const struct pattern *pattern)
{
	struct hunt *hunt = context;
	const struct match_place *place = &hunt->query->place;
	const struct rule *rule = rule_at(hunt, position);
	if (!rule) {
		return false;
	}
	if (pattern->kind == PATTERN_TOOL && match_tool(pattern, hunt->query->tool, place)) {
		note(hunt, rule, true);
	} else if (pattern->kind == PATTERN_PATH && hunt->path) {
		try_path(hunt, rule, pattern);
	} else if (pattern->kind == PATTERN_COMMAND && hunt->part &&
		   catch_part(pattern, hunt->part, hunt->first_word, place)) {
		note(hunt, rule, hunt->first_word == 0);
	}
	return false;
}

static bool suspect_program(void *context, size_t position, const struct pattern *pattern)
{
	struct hunt *hunt = context;
	const struct rule *rule = rule_at(hunt, position);
	if (rule && pattern->kind == PATTERN_COMMAND &&
	    catch_program(pattern, hunt->part->words.items[0], &hunt->query->place)) {
		note(hunt, rule, false);
	}
	return hunt->suspected != NULL;
}

static bool suspect_any(void *context, size_t position, const struct pattern *pattern)
{
	struct hunt *hunt = context;
	(void)pattern;
	hunt->suspected = hunt->suspected ? hunt->suspected : rule_at(hunt, position);
	return hunt->suspected != NULL;
}

static void hunt_in_part(struct hunt *hunt, const struct command_part *part)
{
	const struct rule_index *index = hunt->query->policy->index;
	/* A program that the rater does not know may be a wrapper. */
	size_t starts = part->level >= RISK_UNKNOWN ? MIN(part->words.count, WRAPPED_WORDS) : 1;
	hunt->part = part;
	for (hunt->first_word = 0; hunt->first_word < MAX(starts, 1); hunt->first_word++) {
		rule_index_guarding(index, &part->words, hunt->first_word,
				    &(struct rule_visitor){try_pattern, hunt});
	}
	if (part->level >= RISK_UNKNOWN && part->words.count > WRAPPED_WORDS) {
		rule_index_guarding_session(index, hunt->query->session,
					    &(struct rule_visitor){suspect_any, hunt});
	}
	if (part->computed && part->words.count > 0) {
		rule_index_guarding_program(index, part->words.items[0],
					    &(struct rule_visitor){suspect_program, hunt});
	}
	hunt->part = NULL;
}

/* An unrecognised program may also take the command that it runs as one word. */
static void hunt_in_quotes(struct hunt *hunt, const struct command_part *part)
{
	static const char breaks[] = " \t\n;&|()`'\"";
	for (size_t i = 1; part->level == RISK_UNKNOWN && i < part->words.count; i++) {
		const char *at = part->words.items[i];
		if (hunt->suspected || !strpbrk(at, breaks)) {
			continue;
		}
		/* The first word stands for the program, so that no catch is certain. */
		struct command_part quoted = {.level = RISK_UNKNOWN};
		strlist_add(&quoted.words, "");
		while (*(at += strspn(at, breaks)) && quoted.words.count <= WRAPPED_WORDS) {
			size_t len = strcspn(at, breaks);
			LIST_PUSH(&quoted.words, xstrndup(at, len));
			at += len;
		}
		hunt_in_part(hunt, &quoted);
		strlist_finish(&quoted.words);
	}
}

static void hunt_in_path(struct hunt *hunt, const struct touched_path *path,
			 const struct command_part *guessed_from)
{
	const struct rule_query *query = hunt->query;
	const struct rule_visitor visitor = {try_pattern, hunt};
	hunt->path = path;
	hunt->guessed_from = guessed_from;
	rule_index_by_path(query->policy->index, SIDE_GUARD, path->path, &query->place, &visitor);
	rule_index_below_path(query->policy->index, path->path, &query->place, &visitor);
	hunt->path = NULL;
}

static void hunt_in_paths(struct hunt *hunt, const struct rating *rating)
{
	for (size_t i = 0; rating && i < rating->paths.count; i++) {
		hunt_in_path(hunt, &rating->paths.items[i], NULL);
	}
}

/* The rater lists the paths that it knows a program to touch, but any argument may be one. */
static void hunt_in_arguments(struct hunt *hunt, const struct command_part *part)
{
	const struct rule_query *query = hunt->query;
	const char *program = part->words.count > 0 ? part->words.items[0] : "echo";
	if (part->redirects.count == 0 &&
	    (str_equal(program, "echo") || str_equal(program, "printf"))) {
		return;
	}
	if (part->computed) {
		rule_index_below_path(query->policy->index, "/", &query->place,
				      &(struct rule_visitor){suspect_any, hunt});
	}
	for (size_t i = 1; i < part->words.count && !hunt->suspected; i++) {
		const char *word = part->words.items[i];
		word = word[0] == '-' ? strchr(word, '=') : word;
		if (!str_empty(word) && (strchr(word, '/') || part->level >= RISK_UNKNOWN)) {
			struct touched_path guess = {
				.path = path_resolve(query->folder, word + (word[0] == '='))};
			hunt_in_path(hunt, &guess, part);
			free(guess.path);
		}
	}
}

struct guard_result rule_find_guard(const struct rule_query *query)
{
	if (!rule_index_has(query->policy->index, SIDE_GUARD)) {
		return (struct guard_result){0};
	}
	const struct rating *rating = query->rating;
	struct hunt hunt = {.query = query};
	bool searchable = !rule_query_is_too_large(query);
	if (!searchable || rating->opaque || (query->is_command && rating->parts.count == 0)) {
		rule_index_guarding_session(query->policy->index, query->session,
					    &(struct rule_visitor){suspect_any, &hunt});
	}
	rule_index_by_tool(query->policy->index, SIDE_GUARD, query->tool,
			   &(struct rule_visitor){try_pattern, &hunt});
	for (size_t i = 0; searchable && i < rating->parts.count; i++) {
		hunt_in_part(&hunt, &rating->parts.items[i]);
		hunt_in_quotes(&hunt, &rating->parts.items[i]);
		hunt_in_arguments(&hunt, &rating->parts.items[i]);
	}
	hunt_in_paths(&hunt, searchable ? rating : NULL);
	hunt_in_paths(&hunt, query->on_disk);
	return (struct guard_result){hunt.caught ? hunt.caught : hunt.suspected,
				     hunt.caught != NULL};
}
