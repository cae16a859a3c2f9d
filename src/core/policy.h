/*
 * The user's modes and rules, and what they say about a request. A rule's pattern is one of:
 *
 *   git push *      a command's words, quoted as in the shell, with any NAME=value and redirections
 *   tool:edit       a tool's name
 *   path:~/notes    a file, or a folder and all that is in it
 *
 * An unquoted `*` stands for any text; by itself, for any number of words.
 */
#pragma once

#include "core/request.h"
#include "core/settings.h"
#include "risk/mask.h"

#define BYPASS_DEFAULT_MS (8 * HOUR_MS)

enum {
	POLICY_MAX_RULES = 10000,
};

/* From the loosest to the strictest. */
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
	int64_t expires_at_ms; /* wall, or NEVER, which 0 in a change also means */
};

struct mode_setting {
	char *session; /* NULL for the default */
	enum mode mode;
	int64_t expires_at_ms; /* wall, or NEVER; 0 in a change: mode_default_ms() from now */
};

/* Changed only by the functions below. The lists may hold what has expired since the last change.
 */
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
	struct rule_index *index;
	bool in_doubt;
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
	enum decider by; /* unless it asks */
	enum hold hold;  /* when it asks */
	const struct rule
		*rule; /* the (first) one that applied, or NULL; borrowed from the policy */
};

struct policy *policy_new(void);
/* Stands in for a policy that cannot be read or trusted: any request may be under a deny rule. */
struct policy *policy_in_doubt(void);
void policy_free(struct policy *policy);
/* An added rule is the last in `rules`; it replaces one that differs only in its dates. */
bool policy_apply(struct policy *policy, const struct policy_change *change,
		  const struct masker *masker, int64_t now_ms, struct error *error);
/* Appends a copy of a rule that was checked, masked and numbered before. */
void policy_restore_rule(struct policy *policy, const struct rule *rule);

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
/*
 * What the rules alone say about a command rated in `context`; its `rule` is NULL when none
 * applies. Rules bound to a session are left out, and those bound to a host unless it is `host`.
 */
struct ruling policy_judge_command(const struct policy *policy, const struct rating *rating,
				   const struct risk_context *context, const char *host,
				   const struct masker *masker, int64_t now_ms);

/* Version 1 of the policy file. */
cJSON *policy_to_json(const struct policy *policy);
/* NULL, with the cause, when any of it is not understood or a newer version wrote it. */
struct policy *policy_from_json(const cJSON *json, struct error *error);
/* One rule, as in the file and in `rules list --json`. */
cJSON *rule_to_json(const struct rule *rule);

/* Both kinds of bypass. */
bool mode_is_bypass(enum mode mode);
/* How long the mode lasts when no time is given: BYPASS_DEFAULT_MS or NEVER. */
int64_t mode_default_ms(enum mode mode);
/* What the mode settles, as a sentence in English; tr() translates it. */
const char *mode_consequence(enum mode mode);
/* The sentence to show wherever modes and rules are set, in English; tr() translates it. */
const char *policy_reach(void);

/* "allow", "ask" or "deny". */
const char *rule_effect_name(enum rule_effect effect);
bool rule_effect_from_name(const char *name, enum rule_effect *effect);
/* "unchanged", "workspace" or "full". */
const char *rule_access_name(enum access access);
bool rule_access_from_name(const char *name, enum access *access);
/* New, translated and not sanitised: "in ~/src/api, on build-box, for 29m". `home` may be NULL. */
char *rule_bounds_text(const struct rule *rule, const char *home, int64_t now_ms);
/* The same after the effect and pattern: "allow git * (everywhere)". */
char *rule_describe(const struct rule *rule, const char *home, int64_t now_ms);
/* Whether policy_apply() would take it. The message is translated, and says how to mend it. */
bool rule_check(const struct rule *rule, struct error *error);
/* Frees the strings of a rule that owns them. */
void rule_finish(struct rule *rule);
