/* The narrowest rules that would have allowed a call. */
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/path.h"
#include "base/text.h"
#include "core/rule_draft.h"

enum {
	PART_EXCERPT_BYTES = 60,
	WIDER_WORDS = 3,
};

/* After these a subcommand still says nothing of what runs: `npm run`, `docker compose`. */
static const char *const open_ended_words[] = {"run", "exec", "x", "dlx", "compose", "tool"};

static void withhold(struct proposal *proposal, const char *reason)
{
	if (!proposal->withheld) {
		proposal->withheld = xstrdup(reason);
	}
}

static void withhold_for(struct proposal *proposal, const struct rule_query *query,
			 const char *format, const char *subject)
{
	char *masked = mask_text(query->place.masker, subject);
	char *excerpt = text_excerpt(masked, PART_EXCERPT_BYTES);
	char *reason = xasprintf(format, excerpt);
	withhold(proposal, reason);
	free(reason);
	free(excerpt);
	free(masked);
}

static struct rule bounds_of(const struct rule_query *query)
{
	bool in_workspace = path_contains(query->workspace, query->folder);
	return (struct rule){
		.effect = RULE_ALLOW,
		.host = xstrdup(query->host),
		.folder = xstrdup(in_workspace ? query->workspace : query->folder),
		.max_access = query->access,
		.expires_at_ms = NEVER,
	};
}

struct policy *rule_draft_policy(const struct rule *drafts, size_t count,
				 const struct masker *masker, int64_t now_ms)
{
	struct policy *policy = policy_new();
	for (size_t i = 0; i < count; i++) {
		const struct policy_change change = {.kind = POLICY_ADD_RULE, .rule = drafts[i]};
		policy_apply(policy, &change, masker, now_ms, NULL);
	}
	return policy;
}

struct drafting {
	const struct rule_query *query;
	struct rule_query trial; /* the same call, put to the drafts alone */
	struct policy *drafts;
	struct proposal *proposal;
	struct strlist secrets; /* of the whole command, since a part alone may not show them */
};

/* Takes both patterns. False when `pattern` cannot be saved. */
static bool offer(struct drafting *drafting, char *pattern, char *wider)
{
	const struct rule_query *query = drafting->query;
	struct proposed_rule offered = {
		bounds_of(query),
		mask_text_knowing(query->place.masker, wider, &drafting->secrets)};
	offered.rule.pattern = mask_text_knowing(query->place.masker, pattern, &drafting->secrets);
	free(pattern);
	free(wider);
	const struct policy_change change = {.kind = POLICY_ADD_RULE, .rule = offered.rule};
	bool valid =
		policy_apply(drafting->drafts, &change, query->place.masker, query->now_ms, NULL);
	if (valid) {
		LIST_PUSH(&drafting->proposal->rules, offered);
	} else {
		rule_finish(&offered.rule);
		free(offered.wider);
	}
	return valid;
}

static bool deletes(const struct rating *rating, struct span span)
{
	for (size_t i = 0; i < rating->paths.count; i++) {
		const struct touched_path *path = &rating->paths.items[i];
		if (path->effect == PATH_DELETE && path->span.start <= span.end &&
		    path->span.end >= span.start) {
			return true;
		}
	}
	return false;
}

/* `cargo test *` for `cargo test --lib`; nothing for a program without subcommands. */
static char *wider_pattern(const struct rating *rating, const struct command_part *part)
{
	size_t words = 1;
	bool open_ended = true;
	while (open_ended && words < MIN(part->words.count, WIDER_WORDS) &&
	       pattern_is_subcommand(part->words.items[words]) &&
	       !match_names_a_file(rating, part->words.items[words])) {
		open_ended = str_index(open_ended_words, ARRAY_LEN(open_ended_words),
				       part->words.items[words++]) >= 0;
	}
	return open_ended ? NULL : pattern_for_part(part, words, true);
}

static void draft_for_part(struct drafting *drafting, size_t number)
{
	const struct rule_query *query = drafting->query;
	const struct command_part *part = &query->rating->parts.items[number];
	const char *program = part->words.count > 0 ? part->words.items[0] : query->tool;
	if (deletes(query->rating, part->span)) {
		withhold_for(drafting->proposal, query,
			     tr("No rule is offered for %s, which deletes files."), program);
		return;
	}
	if (part->computed) {
		withhold_for(
			drafting->proposal, query,
			tr("No rule is offered for %s: part of it is known only when it runs."),
			program);
		return;
	}
	char *exact = pattern_for_part(part, part->words.count, false);
	char *wider = wider_pattern(query->rating, part);
	/* Words that no pattern can hold, such as a commit message of several lines. */
	bool offered = exact ? offer(drafting, exact, wider) : offer(drafting, wider, NULL);
	if (!offered || !rule_covers_piece(&drafting->trial, number)) {
		withhold_for(drafting->proposal, query,
			     tr("No rule can spell out all that %s is given here."), program);
	}
}

static void draft_for_path(struct drafting *drafting, size_t number)
{
	const struct rule_query *query = drafting->query;
	const struct touched_path *touched = &query->rating->paths.items[number];
	if (touched->effect == PATH_DELETE) {
		withhold_for(drafting->proposal, query,
			     tr("No rule is offered for %s, which deletes files."), query->tool);
		return;
	}
	char *path = path_abbreviate(touched->path, query->place.home);
	char *folder = path_resolve(touched->path, "..");
	char *short_folder = path_abbreviate(folder, query->place.home);
	bool too_wide = path_contains(folder, query->place.home) || !strchr(folder + 1, '/');
	if (!offer(drafting, pattern_quote(PATTERN_PATH_PREFIX, path, false),
		   too_wide ? NULL : pattern_quote(PATTERN_PATH_PREFIX, short_folder, false))) {
		withhold_for(drafting->proposal, query,
			     tr("No rule can spell out all that %s is given here."), query->tool);
	}
	free(short_folder);
	free(folder);
	free(path);
}

static const char *reason_for_none(const struct rule_query *query)
{
	const struct rating *rating = query->rating;
	if (rating->opaque || (query->is_command && rating->parts.count == 0)) {
		return tr("No rule is offered, because what this would run cannot be read from its "
			  "text.");
	}
	if (rating->level >= RISK_HIGH) {
		return tr("No rule is offered for a high or critical risk.");
	}
	if (rule_query_is_too_large(query)) {
		return tr("There are too many parts to offer a rule for each.");
	}
	if (!query->folder) {
		return tr("No rule is offered, because the session's folder is not known.");
	}
	if (!str_equal(query->reach, query->folder) &&
	    !path_contains(query->workspace, query->reach)) {
		return tr("No rule is offered, because the command changes to another folder.");
	}
	return rule_find_guard(query).rule
		       ? tr("No rule is offered, because a deny or ask rule would come before it.")
		       : NULL;
}

void rule_draft(const struct rule_query *query, struct proposal *proposal)
{
	*proposal = (struct proposal){.withheld = xstrdup(reason_for_none(query))};
	if (proposal->withheld) {
		return;
	}
	struct drafting drafting = {query, *query, policy_new(), proposal, {0}};
	mask_learn(query->place.masker, query->command,
		   query->rating->parts.count > 1 ? ECHO_ANY : ECHO_DISTINCT, &drafting.secrets);
	drafting.trial.policy = drafting.drafts;
	const struct rating *rating = query->rating;
	size_t pieces = query->is_command ? rating->parts.count : rating->paths.count;
	if (!query->is_command && (pieces == 0 || rating->level == RISK_UNKNOWN)) {
		offer(&drafting, pattern_quote(PATTERN_TOOL_PREFIX, query->tool, false), NULL);
		pieces = 0;
	}
	for (size_t i = 0; i < pieces; i++) {
		if (rule_covers_piece(query, i) || rule_covers_piece(&drafting.trial, i)) {
			continue;
		}
		if (proposal->rules.count == PROPOSAL_MAX_RULES) {
			withhold(proposal,
				 tr("There are too many parts to offer a rule for each."));
			break;
		}
		(query->is_command ? draft_for_part : draft_for_path)(&drafting, i);
	}
	if (proposal->rules.count == 0) {
		withhold(proposal, tr("Your rules already allow this."));
	}
	strlist_finish(&drafting.secrets);
	policy_free(drafting.drafts);
}

void rule_propose(const struct policy *policy, const struct request *request,
		  const struct masker *masker, int64_t now_ms, struct proposal *proposal)
{
	if (!request_is_readable(request)) {
		*proposal = (struct proposal){0};
		withhold(proposal,
			 request->kind == KIND_APPROVAL
				 ? tr("No rule is offered, because the arguments are not known.")
				 : tr("Questions and plans always go to a person."));
		return;
	}
	struct rule_query query;
	rule_query_for_request(&query, policy, request, masker, now_ms);
	rule_draft(&query, proposal);
	rule_query_finish(&query);
}

void proposal_finish(struct proposal *proposal)
{
	for (size_t i = 0; i < proposal->rules.count; i++) {
		rule_finish(&proposal->rules.items[i].rule);
		free(proposal->rules.items[i].wider);
	}
	free(proposal->rules.items);
	free(proposal->withheld);
	*proposal = (struct proposal){0};
}

bool rule_drafts_cover(const struct policy *policy, const struct rule *drafts, size_t count,
		       const struct request *request, const struct masker *masker, int64_t now_ms)
{
	struct policy *trial = rule_draft_policy(drafts, count, masker, now_ms);
	for (size_t i = 0; i < policy->rules.count; i++) {
		policy_restore_rule(trial, &policy->rules.items[i]);
	}
	bool covered =
		policy_judge(trial, MODE_ASK, request, masker, now_ms).action == RULING_APPROVE;
	policy_free(trial);
	return covered;
}
