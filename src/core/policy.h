/* The user's modes and rules, and what they say about a request. */
#pragma once

#include "core/request.h"
#include "core/settings.h"
#include "risk/mask.h"

#define BYPASS_DEFAULT_MS (8 * HOUR_MS)

enum rule_effect {
	RULE_ALLOW,
	RULE_ASK,
	RULE_DENY,
};

/* A bound that is NULL does not apply. */
struct rule {
	unsigned number; /* as `rules list` shows it; never used again */
	enum rule_effect effect;
	char *pattern; /* secrets are masked */
	char *host;    /* a host's key */
	char *session;
	char *folder;
	enum access max_access; /* an allow rule covers no wider sandbox than this */
	int64_t created_at_ms;
	int64_t expires_at_ms; /* wall, or NEVER */
};

struct mode_setting {
	char *session; /* NULL for the default */
	enum mode mode;
	int64_t expires_at_ms; /* wall, or NEVER */
};

struct policy {
	struct {
		struct rule *items;
		size_t count;
		size_t capacity;
	} rules;
	struct {
		struct mode_setting *items;
		size_t count;
		size_t capacity;
	} modes;
	unsigned last_rule_number;
};

enum policy_change_kind {
	POLICY_SET_MODE,
	POLICY_CLEAR_MODE, /* the session follows the default again */
	POLICY_ADD_RULE,
	POLICY_REMOVE_RULE, /* by `rule.number` */
};

/* Borrows its strings. A rule's pattern is checked and masked as it is added. */
struct policy_change {
	enum policy_change_kind kind;
	struct mode_setting mode;
	struct rule rule;
};

enum ruling_action {
	RULING_ASK,
	RULING_APPROVE,
	RULING_REJECT,
};

struct ruling {
	enum ruling_action action;
	enum decider by;         /* unless it asks */
	enum hold hold;          /* when it asks */
	const struct rule *rule; /* the one that applied, or NULL; lives as long as the policy */
};

struct policy *policy_new(void);
void policy_free(struct policy *policy);
bool policy_apply(struct policy *policy, const struct policy_change *change,
		  const struct masker *masker, int64_t now_ms, struct error *error);

/* The setting in force for a session (NULL: the default), or NULL when that is plain `ask`. */
const struct mode_setting *policy_mode_setting(const struct policy *policy, const char *session,
					       int64_t now_ms);
enum mode policy_mode(const struct policy *policy, const char *session, int64_t now_ms);
/* The next wall time at which a mode or rule runs out, or NEVER. */
int64_t policy_next_expiry_ms(const struct policy *policy, int64_t now_ms);
/* Whether `next` could approve something that `current` would not. */
bool policy_loosens(const struct policy *current, const struct policy *next, int64_t now_ms);

/* Deny rules, ask rules, allow rules, then `mode`. Questions and plans always ask. */
struct ruling policy_judge(const struct policy *policy, enum mode mode,
			   const struct request *request, const struct masker *masker,
			   int64_t now_ms);
