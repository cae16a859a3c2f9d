/*
 * What the manual allows, worked out from tables written for a few known calls. It uses neither the
 * rater nor the policy, so it cannot share their mistakes.
 */
#pragma once

#include "core/console.h"

enum {
	WORLD_SESSIONS = 2,
	WORLD_REQUESTS = 6,
	WORLD_RULES = 6,
	WORLD_CALLS = 12,
};

enum call_class {
	CALL_ROUTINE,
	CALL_UNRECOGNISED,
	CALL_DANGEROUS,
	CALL_OPAQUE,
	CALL_UNREADABLE,
	CALL_QUESTION,
};

struct known_rule {
	enum rule_effect effect;
	const char *pattern;
};

struct known_call {
	const char *arguments;
	enum call_class class;
	const char *covered_by; /* digits of rules, any one of which covers it */
	const char *caught_by;
};

extern const struct known_rule known_rules[WORLD_RULES];
extern const struct known_call known_calls[WORLD_CALLS];

struct timed_mode {
	enum mode mode;
	int64_t until_ms;
};

/* What has truly happened to one request. */
struct truth {
	char wire_id[16];
	char key[HASH_HEX_BYTES];
	const struct known_call *call;
	size_t session;
	bool escalates;
	bool pending; /* on the host */
	bool arguments_sent;
	bool context_sent;
	bool looked;
	bool disk_is_dangerous;
	bool model_asked;
	bool model_approved;
	bool user_approved;
	bool backlog;   /* it waited before a dashboard connected, and nobody has agreed to a bypass
			 */
	bool committed; /* its latest decision is in the ledger */
	bool answered;  /* the host took an answer */
	int64_t opened_at_ms;
};

struct world {
	int64_t now_ms;
	bool link_up;
	bool has_model;
	int64_t timeout_ms;
	bool timeout_approves;
	bool unconfined[WORLD_SESSIONS];
	struct timed_mode modes[WORLD_SESSIONS + 1]; /* the last is the default */
	int64_t rules_until_ms[WORLD_RULES];
	struct truth requests[WORLD_REQUESTS];
};

bool oracle_allows(const struct world *world, const struct truth *request, enum decider by);
