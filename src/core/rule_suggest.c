/* Rules that would have spared the user the approvals that they keep giving. */
#include <stdlib.h>
#include <string.h>

#include "core/rule_draft.h"

/* A call that the user decided alike one or more times, rated again as it would be today. */
struct decided_call {
	char *host;
	char *cwd;
	char *tool;
	char *action; /* its arguments as JSON, without the agent's wording */
	cJSON *arguments;
	size_t times;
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

static void add_candidate(struct rule_advisor *advisor, size_t call, const struct rule *bounds,
			  const char *pattern, bool exact)
{
	struct candidate candidate = {*bounds, exact, call};
	candidate.rule.pattern = xstrdup(pattern);
	candidate.rule.host = xstrdup(bounds->host);
	candidate.rule.folder = xstrdup(bounds->folder);
	LIST_PUSH(&advisor->candidates, candidate);
}

/* A rule saves an interruption only if it is all that the call lacks. */
static void add_candidates(struct rule_advisor *advisor, size_t call)
{
	struct rule_query query;
	struct proposal proposal;
	query_for(&query, advisor, advisor->policy, &advisor->calls.items[call]);
	rule_draft(&query, &proposal);
	const struct proposed_rule *first = proposal.rules.items;
	if (!proposal.withheld && !rule_find_cover(&query)) {
		bool one_wider = first->wider != NULL;
		for (size_t i = 1; i < proposal.rules.count; i++) {
			one_wider &= str_equal(proposal.rules.items[i].wider, first->wider);
		}
		if (proposal.rules.count == 1) {
			add_candidate(advisor, call, &first->rule, first->rule.pattern, true);
		}
		if (one_wider) {
			add_candidate(advisor, call, &first->rule, first->wider, false);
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
	cJSON *arguments = json_parse(entry->arguments, strlen(entry->arguments), NULL);
	cJSON_DeleteItemFromObjectCaseSensitive(arguments, "description");
	cJSON_DeleteItemFromObjectCaseSensitive(arguments, "justification");
	const struct decided_call call = {
		.host = xstrdup(entry->host),
		.cwd = xstrdup(entry->cwd),
		.tool = xstrdup(entry->tool),
		.action = json_print(arguments),
		.arguments = arguments,
		.times = 1,
		.access = entry->access,
		.approved = approved,
	};
	LIST_PUSH(&advisor->calls, call);
}

static void call_finish(struct decided_call *call)
{
	free(call->host);
	free(call->cwd);
	free(call->tool);
	free(call->action);
	cJSON_Delete(call->arguments);
	rating_finish(&call->rating);
}

static int compare_calls(const void *left, const void *right)
{
	const struct decided_call *a = left;
	const struct decided_call *b = right;
	int order = strcmp(a->action, b->action);
	order = order ? order : strcmp(a->tool, b->tool);
	order = order ? order : strcmp(str_or(a->cwd, ""), str_or(b->cwd, ""));
	order = order ? order : strcmp(str_or(a->host, ""), str_or(b->host, ""));
	order = order ? order : (int)a->access - (int)b->access;
	return order ? order : (int)a->approved - (int)b->approved;
}

/* Most calls are repeats, and rating and drafting cost far more than finding that out. */
static void merge_repeats(struct rule_advisor *advisor)
{
	struct decided_call *calls = advisor->calls.items;
	size_t kept = 0;
	if (advisor->calls.count > 0) {
		qsort(calls, advisor->calls.count, sizeof(*calls), compare_calls);
	}
	for (size_t i = 0; i < advisor->calls.count; i++) {
		if (kept > 0 && compare_calls(&calls[kept - 1], &calls[i]) == 0) {
			calls[kept - 1].times++;
			call_finish(&calls[i]);
		} else {
			calls[kept++] = calls[i];
		}
	}
	advisor->calls.count = kept;
}

static void study_calls(struct rule_advisor *advisor)
{
	merge_repeats(advisor);
	for (size_t i = 0; i < advisor->calls.count; i++) {
		struct decided_call *call = &advisor->calls.items[i];
		const struct risk_context context = context_of(advisor, call);
		risk_rate_call(call->tool, call->arguments, &context, &call->rating);
		if (call->approved) {
			add_candidates(advisor, i);
		}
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

/* Equal candidates. */
struct candidate_run {
	struct candidate *first;
	size_t count;
	size_t times; /* that their calls were approved */
};

/* The most useful first, and of equals the narrower. */
static int compare_runs(const void *left, const void *right)
{
	const struct candidate_run *a = left;
	const struct candidate_run *b = right;
	if (a->times != b->times) {
		return a->times < b->times ? 1 : -1;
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

static void pick(struct rule_advisor *advisor, const struct candidate_run *run, bool *spared,
		 struct suggestions *suggestions)
{
	size_t saved = 0;
	for (size_t i = 0; i < run->count; i++) {
		size_t call = run->first[i].call;
		saved += spared[call] ? 0 : advisor->calls.items[call].times;
	}
	if (saved < SUGGESTION_MIN_SAVED || covers_a_rejection(advisor, &run->first->rule)) {
		return;
	}
	for (size_t i = 0; i < run->count; i++) {
		spared[run->first[i].call] = true;
	}
	LIST_PUSH(suggestions, ((struct suggestion){run->first->rule, run->times}));
	run->first->rule = (struct rule){0};
}

static void advisor_free(struct rule_advisor *advisor)
{
	for (size_t i = 0; i < advisor->calls.count; i++) {
		call_finish(&advisor->calls.items[i]);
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
	study_calls(advisor);
	struct suggestions suggestions = {0};
	struct candidate *candidates = advisor->candidates.items;
	size_t count = advisor->candidates.count;
	if (count > 0) {
		struct candidate_run *runs = xcalloc(count, sizeof(*runs));
		bool *spared = xcalloc(advisor->calls.count, sizeof(*spared));
		size_t run_count = 0;
		qsort(candidates, count, sizeof(*candidates), compare_candidates);
		for (size_t i = 0; i < count; i++) {
			if (i == 0 || compare_candidates(&candidates[i - 1], &candidates[i]) != 0) {
				runs[run_count++].first = &candidates[i];
			}
			runs[run_count - 1].count++;
			runs[run_count - 1].times += advisor->calls.items[candidates[i].call].times;
		}
		qsort(runs, run_count, sizeof(*runs), compare_runs);
		for (size_t i = 0; i < run_count && suggestions.count < SUGGESTIONS_MAX; i++) {
			pick(advisor, &runs[i], spared, &suggestions);
		}
		free(spared);
		free(runs);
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
