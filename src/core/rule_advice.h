/* Rules that the console offers: for one request, and from what the user keeps approving. */
#pragma once

#include "core/entry.h"
#include "core/policy.h"

enum {
	PROPOSAL_MAX_RULES = 8,
	SUGGESTION_MIN_SAVED = 3,
	SUGGESTIONS_MAX = 20,
};

struct proposed_rule {
	struct rule rule; /* exact, masked, and bound to the request's host, folder and access */
	char *wider;      /* a pattern to offer second, such as "cargo test *"; may be NULL */
};

/* One rule for each part that no rule allows yet. Owns all that it points to. */
struct proposal {
	struct {
		struct proposed_rule *items;
		size_t count;
		size_t capacity;
	} rules;
	char *withheld; /* translated: why some part, or all, got no rule; else NULL */
};

void rule_propose(const struct policy *policy, const struct request *request,
		  const struct masker *masker, int64_t now_ms, struct proposal *proposal);
void proposal_finish(struct proposal *proposal);
/* Whether the rules in force and these drafts together would approve the request. */
bool rule_drafts_cover(const struct policy *policy, const struct rule *drafts, size_t count,
		       const struct request *request, const struct masker *masker, int64_t now_ms);

struct suggestion {
	struct rule rule;
	size_t saved; /* interruptions that this rule alone would have saved */
};

/* The most useful first. Owns all that it points to. */
struct suggestions {
	struct suggestion *items;
	size_t count;
	size_t capacity;
};

/* Takes ledger entries one at a time, in any order, and picks the user's own decisions. */
struct rule_advisor;

/* Borrows its arguments until it is finished. `home` may be NULL. */
struct rule_advisor *rule_advisor_new(const struct policy *policy, const struct masker *masker,
				      const char *home, int64_t now_ms);
void rule_advisor_add(struct rule_advisor *advisor, const struct entry *entry);
/* Frees the advisor. A rule that would have approved something the user rejected is left out. */
struct suggestions rule_advisor_finish(struct rule_advisor *advisor);
void suggestions_finish(struct suggestions *suggestions);
