/* The order of rules and modes. */
#include "core/policy.h"
#include "core/rule_query.h"

static struct ruling approve(enum decider by, const struct rule *rule)
{
	return (struct ruling){.action = RULING_APPROVE, .by = by, .rule = rule};
}

static struct ruling hold(enum hold why, const struct rule *rule)
{
	return (struct ruling){.action = RULING_ASK, .hold = why, .rule = rule};
}

static struct ruling judge_by_rules(const struct rule_query *query, bool readable)
{
	struct guard_result guard = rule_find_guard(query);
	if (guard.certain && guard.rule->effect == RULE_DENY) {
		return (struct ruling){.action = RULING_REJECT, .by = BY_RULE, .rule = guard.rule};
	}
	if (guard.rule) {
		return hold(HOLD_RULE, guard.rule);
	}
	const struct rule *cover = readable ? rule_find_cover(query) : NULL;
	return cover ? approve(BY_RULE, cover) : hold(HOLD_MODE, NULL);
}

static struct ruling judge_by_verdict(const struct request *request)
{
	if (request_verdict(request) == VERDICT_APPROVE) {
		return approve(BY_AUTO, NULL);
	}
	const struct rating *rating = &request->rating;
	bool model_could_clear = rating->level <= RISK_UNKNOWN && !rating->opaque &&
				 !rating->background && !request->review_denial;
	return hold(model_could_clear && request->model != MODEL_UNASKED ? HOLD_CLASSIFIER
									 : HOLD_DANGER,
		    NULL);
}

struct ruling policy_judge(const struct policy *policy, enum mode mode,
			   const struct request *request, const struct masker *masker,
			   int64_t now_ms)
{
	if (request->kind != KIND_APPROVAL) {
		return hold(HOLD_MODE, NULL);
	}
	if (policy->in_doubt) {
		return hold(HOLD_RULE, NULL);
	}
	bool readable = request_is_readable(request);
	struct rule_query query;
	rule_query_for_request(&query, policy, request, masker, now_ms);
	struct ruling ruling = judge_by_rules(&query, readable);
	rule_query_finish(&query);
	if (ruling.rule || mode == MODE_ASK) {
		return ruling;
	}
	if (!readable) {
		return hold(HOLD_DANGER, NULL);
	}
	if (mode == MODE_AUTO) {
		return judge_by_verdict(request);
	}
	return mode == MODE_BYPASS || !request_widens_sandbox(request) ? approve(BY_BYPASS, NULL)
								       : ruling;
}

struct ruling policy_judge_command(const struct policy *policy, const struct rating *rating,
				   const struct risk_context *context, const char *host,
				   const struct masker *masker, int64_t now_ms)
{
	if (policy->rules.count == 0) {
		return hold(HOLD_MODE, NULL);
	}
	struct rule_query query;
	rule_query_for_call(&query, policy, "bash", NULL, rating, context, masker, now_ms);
	query.host = host;
	struct ruling ruling = judge_by_rules(&query, true);
	rule_query_finish(&query);
	return ruling;
}
