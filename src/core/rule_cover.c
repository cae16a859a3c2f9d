/* Finds the allow rules that together cover a call. */
#include <string.h>

#include "base/path.h"
#include "core/rule_index.h"
#include "core/rule_query.h"

struct search {
	const struct rule_query *query;
	const char *path;
	const struct command_part *part;   /* the one to cover */
	const struct command_part *runner; /* the same, or a wrapper that runs it */
	const struct rule *found;
};

static bool must_be_exact(const struct rule_query *query)
{
	return query->rating->level >= RISK_HIGH;
}

static const struct rule *rule_at(const struct search *search, size_t position,
				  const struct pattern *pattern, enum pattern_kind kind)
{
	const struct rule_query *query = search->query;
	const struct rule *rule = &query->policy->rules.items[position];
	bool usable = !search->found && rule->effect == RULE_ALLOW && pattern->kind == kind &&
		      rule_query_concerns(query, rule) && query->access <= rule->max_access &&
		      (!rule->folder || path_contains(rule->folder, query->reach)) &&
		      (pattern->wildcards == 0 || !must_be_exact(query));
	return usable ? rule : NULL;
}

static bool try_tool(void *context, size_t position, const struct pattern *pattern)
{
	struct search *search = context;
	const struct rule *rule = rule_at(search, position, pattern, PATTERN_TOOL);
	if (rule && match_tool(pattern, search->query->tool, &search->query->place)) {
		search->found = rule;
	}
	return search->found != NULL;
}

static bool try_path(void *context, size_t position, const struct pattern *pattern)
{
	struct search *search = context;
	const struct rule *rule = rule_at(search, position, pattern, PATTERN_PATH);
	enum coverage needed = must_be_exact(search->query) ? COVERS_EXACTLY : COVERS_BY_WILDCARD;
	if (rule && match_covers_path(pattern, search->path, &search->query->place) >= needed) {
		search->found = rule;
	}
	return search->found != NULL;
}

static const struct rule *cover_path(const struct rule_query *query, const char *path)
{
	struct search search = {.query = query, .path = path};
	rule_index_by_path(query->policy->index, SIDE_ALLOW, path, &query->place,
			   &(struct rule_visitor){try_path, &search});
	return search.found;
}

static bool covers_redirects(const struct rule_query *query, const struct pattern *pattern,
			     const struct command_part *part)
{
	for (size_t i = 0; i < part->redirects.count; i++) {
		const char *redirect = part->redirects.items[i];
		const char *target;
		/* Under a danger finding, only the very command that the user wrote down will do.
		 */
		bool by_path =
			redirect_read(redirect, &target) != REDIRECT_TEXT && !must_be_exact(query);
		if (!match_covers_redirect(pattern, redirect, &query->place) &&
		    !(by_path && cover_path(query, target))) {
			return false;
		}
	}
	return true;
}

static bool is_quoted_in(const struct strlist *words, const struct strlist *outer)
{
	bool quoted = true;
	for (size_t i = 0; quoted && i < words->count; i++) {
		quoted = false;
		for (size_t j = 0; !quoted && j < outer->count; j++) {
			quoted = strstr(outer->items[j], words->items[i]) != NULL;
		}
	}
	return quoted;
}

/* Whether a pattern that covers the wrapper has itself named the program that the wrapper runs. */
static bool spells_out(const struct pattern *pattern, const struct command_part *runner,
		       const struct command_part *part)
{
	/* A function's body, or a script that is piped in, is not part of the wrapper's own text.
	 */
	if (part->span.start < runner->span.start || part->span.end > runner->span.end) {
		return false;
	}
	for (size_t i = 0; i < part->assignments.count; i++) {
		const char *assignment = part->assignments.items[i];
		if (pattern->wildcards > 0 && !strlist_has(&runner->assignments, assignment) &&
		    !strlist_has(&pattern->words, assignment)) {
			return false;
		}
	}
	if (pattern->wildcards == 0) {
		return is_quoted_in(&part->words, &runner->words);
	}
	if (part->words.count == 0 || part->words.count >= runner->words.count) {
		return false;
	}
	size_t start = runner->words.count - part->words.count;
	for (size_t i = 0; i <= start; i++) {
		if (i >= pattern->words.count || pattern_word_is_any(pattern->words.items[i])) {
			return false;
		}
	}
	for (size_t i = 0; i < part->words.count; i++) {
		if (!str_equal(part->words.items[i], runner->words.items[start + i])) {
			return false;
		}
	}
	return str_equal(pattern->words.items[start], part->words.items[0]);
}

/* A pattern's redirections are permissions, but `cat .env > copy` must not allow `cat .env`. */
static bool keeps_redirects(const struct pattern *pattern, const struct command_part *part)
{
	size_t count = 0;
	for (size_t i = 0; i < part->redirects.count; i++) {
		const char *target;
		count += redirect_read(part->redirects.items[i], &target) != REDIRECT_HARMLESS;
	}
	return count == pattern->redirects.count;
}

static bool try_command(void *context, size_t position, const struct pattern *pattern)
{
	struct search *search = context;
	const struct rule *rule = rule_at(search, position, pattern, PATTERN_COMMAND);
	if (rule && match_covers_words(pattern, search->runner, &search->query->place) &&
	    (search->runner == search->part || spells_out(pattern, search->runner, search->part)) &&
	    covers_redirects(search->query, pattern, search->part) &&
	    (!must_be_exact(search->query) || keeps_redirects(pattern, search->runner))) {
		search->found = rule;
	}
	return search->found != NULL;
}

static const struct rule *cover_part(const struct rule_query *query, size_t number)
{
	const struct command_part *parts = query->rating->parts.items;
	struct search search = {.query = query, .part = &parts[number]};
	for (int at = (int)number; at >= 0 && !search.found && !parts[at].computed;
	     at = parts[at].wrapper < at ? parts[at].wrapper : -1) {
		search.runner = &parts[at];
		rule_index_allowing(query->policy->index, &search.runner->words,
				    &(struct rule_visitor){try_command, &search});
	}
	return search.found;
}

static const struct rule *cover_piece(const struct rule_query *query, size_t piece)
{
	return query->is_command ? cover_part(query, piece)
				 : cover_path(query, query->rating->paths.items[piece].path);
}

bool rule_covers_piece(const struct rule_query *query, size_t piece)
{
	return cover_piece(query, piece) != NULL;
}

/* A group's redirection has no command of its own, so path rules alone can cover it. */
static bool is_covered_redirection(const struct rule_query *query, size_t piece)
{
	const struct command_part *part =
		query->is_command ? &query->rating->parts.items[piece] : NULL;
	return part && part->words.count + part->assignments.count == 0 && !part->computed &&
	       covers_redirects(query, &(struct pattern){0}, part);
}

/* An allowed folder may itself be a link, but a link inside it must not lead out of the rules. */
static bool is_led_out(const struct rule_query *query)
{
	const struct strlist *pairs = query->diversions;
	for (size_t i = 0; pairs && i < pairs->count; i += 2) {
		if (cover_path(query, pairs->items[i]) && !cover_path(query, pairs->items[i + 1])) {
			return true;
		}
	}
	return false;
}

const struct rule *rule_find_cover(const struct rule_query *query)
{
	const struct rating *rating = query->rating;
	if (!rule_index_has(query->policy->index, SIDE_ALLOW)) {
		return NULL;
	}
	/* A rule speaks of the text, so it knows nothing of a danger that only the disk shows. */
	if (rating->opaque || rating->findings.count == 0 || rule_query_is_too_large(query) ||
	    (query->on_disk && query->on_disk->level >= RISK_HIGH)) {
		return NULL;
	}
	struct search search = {.query = query};
	if (!must_be_exact(query)) {
		rule_index_by_tool(query->policy->index, SIDE_ALLOW, query->tool,
				   &(struct rule_visitor){try_tool, &search});
	}
	/* What an unrecognised tool does to its paths is not known. */
	if (search.found || (!query->is_command && rating->level == RISK_UNKNOWN)) {
		return search.found;
	}
	size_t pieces = query->is_command ? rating->parts.count : rating->paths.count;
	for (size_t i = 0; i < pieces; i++) {
		const struct rule *rule = cover_piece(query, i);
		if (!rule && !is_covered_redirection(query, i)) {
			return NULL;
		}
		search.found = search.found ? search.found : rule;
	}
	return is_led_out(query) ? NULL : search.found;
}
