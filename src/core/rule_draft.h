/* What the proposal for one request and the suggestions from the ledger have in common. */
#pragma once

#include "core/rule_advice.h"
#include "core/rule_query.h"

/* The proposal for a call whose arguments are known. */
void rule_draft(const struct rule_query *query, struct proposal *proposal);
/* A new policy with only these rules, leaving out any that is not valid. */
struct policy *rule_draft_policy(const struct rule *drafts, size_t count,
				 const struct masker *masker, int64_t now_ms);
