/* Rules that would have spared the user the approvals that they keep giving. */
#include <stdlib.h>
#include <string.h>

#include "core/rule_draft.h"

/* One decision of the user's, rated again as it would be today. */
struct decided_call {
	char *host;
	char *cwd;
	char *tool;
	cJSON *arguments;
	enum access access;
	struct rating rating;
	bool approved;
};

struct candidate {
	struct rule rule;
	bool exact;
	size_t call;
};

struct rule_advisor {
	const struct policy *policy;
	const struct masker *masker;
	const char *home;
	int64_t now_ms;
	struct {
		struct decided_call *items;
		size_t count;
		size_t capacity;
	} calls;
	struct {
		struct candidate *items;
		size_t count;
		size_t capacity;
	} candidates;
};

struct rule_advisor *rule_advisor_new(const struct policy *policy, const struct masker *masker,
				      const char *home, int64_t now_ms)
{
	struct rule_advisor *advisor = xmalloc(sizeof(*advisor));
	*advisor = (struct rule_advisor){
		.policy = policy, .masker = masker, .home = home, .now_ms = now_ms};
	return advisor;
}

static struct risk_context context_of(const struct rule_advisor *advisor,
				      const struct decided_call *call)
{
	return (struct risk_context){.workspace = call->cwd,
				     .home = advisor->home,
				     .access = call->access,
				     .options = advisor->masker->options};
}

static void query_for(struct rule_query *query, const struct rule_advisor *advisor,
		      const struct policy *policy, const struct decided_call *call)
{
	const struct risk_context context = context_of(advisor, call);
	rule_query_for_call(query, policy, call->tool, call->arguments, &call->rating, &context,
			    advisor->masker, advisor->now_ms);
	query->host = call->host;
}

static void add_candidate(struct rule_advisor *advisor, const struct rule *bounds,
			  const char *pattern, bool exact)
{
	struct candidate candidate = {*bounds, exact, advisor->calls.count - 1};
	candidate.rule.pattern = xstrdup(pattern);
	candidate.rule.host = xstrdup(bounds->host);
	candidate.rule.folder = xstrdup(bounds->folder);
	LIST_PUSH(&advisor->candidates, candidate);
}

/* A rule saves an interruption only if it is all that the call lacks. */
static void add_candidates(struct rule_advisor *advisor, const struct decided_call *call)
{
	struct rule_query query;
	struct proposal proposal;
	query_for(&query, advisor, advisor->policy, call);
	rule_draft(&query, &proposal);
	const struct proposed_rule *first = proposal.rules.items;
	if (!proposal.withheld && !rule_find_cover(&query)) {
		bool one_wider = first->wider != NULL;
		for (size_t i = 1; i < proposal.rules.count; i++) {
			one_wider &= str_equal(proposal.rules.items[i].wider, first->wider);
		}
		if (proposal.rules.count == 1) {
			add_candidate(advisor, &first->rule, first->rule.pattern, true);
		}
		if (one_wider) {
			add_candidate(advisor, &first->rule, first->wider, false);
		}
	}
	proposal_finish(&proposal);
	rule_query_finish(&query);
}

void rule_advisor_add(struct rule_advisor *advisor, const struct entry *entry)
{
	bool approved = entry->outcome == OUTCOME_APPROVED;
	if (entry->kind != KIND_APPROVAL || entry->by != BY_USER || !entry->arguments ||
	    !entry->tool || (!approved && entry->outcome != OUTCOME_REJECTED) || entry->opaque ||
	    entry->risk >= RISK_HIGH) {
		return;
	}
	struct decided_call call = {
		.host = xstrdup(entry->host),
		.cwd = xstrdup(entry->cwd),
		.tool = xstrdup(entry->tool),
		.arguments = json_parse(entry->arguments, strlen(entry->arguments), NULL),
		.access = entry->access,
		.approved = approved,
	};
	const struct risk_context context = context_of(advisor, &call);
	risk_rate_call(call.tool, call.arguments, &context, &call.rating);
	LIST_PUSH(&advisor->calls, call);
	if (approved) {
		add_candidates(advisor, &call);
	}
}

static int compare_rules(const struct rule *a, const struct rule *b)
{
	int order = strcmp(a->pattern, b->pattern);
	order = order ? order : strcmp(str_or(a->folder, ""), str_or(b->folder, ""));
	order = order ? order : strcmp(str_or(a->host, ""), str_or(b->host, ""));
	return order ? order : (int)a->max_access - (int)b->max_access;
}

static int compare_candidates(const void *left, const void *right)
{
	return compare_rules(&((const struct candidate *)left)->rule,
			     &((const struct candidate *)right)->rule);
}

/* A run of equal candidates. */
struct tally {
	struct candidate *first;
	size_t count;
};

/* The most useful first, and of equals the narrower. */
static int compare_tallies(const void *left, const void *right)
{
	const struct tally *a = left;
	const struct tally *b = right;
	if (a->count != b->count) {
		return a->count < b->count ? 1 : -1;
	}
	return a->first->exact != b->first->exact ? (int)b->first->exact - (int)a->first->exact
						  : compare_rules(&a->first->rule, &b->first->rule);
}

static bool covers_a_rejection(const struct rule_advisor *advisor, const struct rule *rule)
{
	struct policy *trial = rule_draft_policy(rule, 1, advisor->masker, advisor->now_ms);
	for (size_t i = 0; i < advisor->policy->rules.count; i++) {
		policy_restore_rule(trial, &advisor->policy->rules.items[i]);
	}
	bool covers = false;
	for (size_t i = 0; !covers && i < advisor->calls.count; i++) {
		if (!advisor->calls.items[i].approved) {
			struct rule_query query;
			query_for(&query, advisor, trial, &advisor->calls.items[i]);
			covers = rule_find_cover(&query) != NULL;
			query.policy = advisor->policy;
			covers = covers && !rule_find_cover(&query);
			rule_query_finish(&query);
		}
	}
	policy_free(trial);
	return covers;
}

static void pick(struct rule_advisor *advisor, const struct tally *tally, bool *spared,
		 struct suggestions *suggestions)
{
	size_t saved = 0;
	for (size_t i = 0; i < tally->count; i++) {
		saved += !spared[tally->first[i].call];
	}
	if (saved < SUGGESTION_MIN_SAVED || covers_a_rejection(advisor, &tally->first->rule)) {
		return;
	}
	for (size_t i = 0; i < tally->count; i++) {
		spared[tally->first[i].call] = true;
	}
	LIST_PUSH(suggestions, ((struct suggestion){tally->first->rule, tally->count}));
	tally->first->rule = (struct rule){0};
}

static void advisor_free(struct rule_advisor *advisor)
{
	for (size_t i = 0; i < advisor->calls.count; i++) {
		struct decided_call *call = &advisor->calls.items[i];
		free(call->host);
		free(call->cwd);
		free(call->tool);
		cJSON_Delete(call->arguments);
		rating_finish(&call->rating);
	}
	for (size_t i = 0; i < advisor->candidates.count; i++) {
		rule_finish(&advisor->candidates.items[i].rule);
	}
	free(advisor->calls.items);
	free(advisor->candidates.items);
	free(advisor);
}

struct suggestions rule_advisor_finish(struct rule_advisor *advisor)
{
	struct suggestions suggestions = {0};
	struct candidate *candidates = advisor->candidates.items;
	size_t count = advisor->candidates.count;
	if (count > 0) {
		struct tally *tallies = xcalloc(count, sizeof(*tallies));
		bool *spared = xcalloc(advisor->calls.count, sizeof(*spared));
		size_t tally_count = 0;
		qsort(candidates, count, sizeof(*candidates), compare_candidates);
		for (size_t i = 0; i < count; i++) {
			if (i == 0 || compare_candidates(&candidates[i - 1], &candidates[i]) != 0) {
				tallies[tally_count++].first = &candidates[i];
			}
			tallies[tally_count - 1].count++;
		}
		qsort(tallies, tally_count, sizeof(*tallies), compare_tallies);
		for (size_t i = 0; i < tally_count && suggestions.count < SUGGESTIONS_MAX; i++) {
			pick(advisor, &tallies[i], spared, &suggestions);
		}
		free(spared);
		free(tallies);
	}
	advisor_free(advisor);
	return suggestions;
}

void suggestions_finish(struct suggestions *suggestions)
{
	for (size_t i = 0; i < suggestions->count; i++) {
		rule_finish(&suggestions->items[i].rule);
	}
	free(suggestions->items);
	*suggestions = (struct suggestions){0};
}
