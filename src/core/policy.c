/* The set of modes and rules, and changes to it. */
#include "core/policy.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "base/path.h"
#include "core/rule_index.h"

struct policy *policy_new(void)
{
	struct policy *policy = xcalloc(1, sizeof(*policy));
	policy->index = rule_index_new();
	return policy;
}

struct policy *policy_in_doubt(void)
{
	struct policy *policy = policy_new();
	policy->in_doubt = true;
	return policy;
}

void policy_free(struct policy *policy)
{
	if (!policy) {
		return;
	}
	for (size_t i = 0; i < policy->rules.count; i++) {
		rule_finish(&policy->rules.items[i]);
	}
	for (size_t i = 0; i < policy->modes.count; i++) {
		free(policy->modes.items[i].session);
	}
	free(policy->rules.items);
	free(policy->modes.items);
	rule_index_free(policy->index);
	free(policy);
}

void policy_restore_rule(struct policy *policy, const struct rule *rule)
{
	struct rule copy = *rule;
	copy.pattern = xstrdup(rule->pattern);
	copy.host = xstrdup(rule->host);
	copy.session = xstrdup(rule->session);
	copy.folder = rule->folder ? path_resolve(NULL, rule->folder) : NULL;
	LIST_PUSH(&policy->rules, copy);
	rule_index_add(policy->index, &copy);
	policy->last_rule_number = MAX(policy->last_rule_number, rule->number);
}

static bool same_but_for_dates(const struct rule *a, const struct rule *b)
{
	return a->effect == b->effect && str_equal(a->pattern, b->pattern) &&
	       str_equal(a->host, b->host) && str_equal(a->session, b->session) &&
	       str_equal(a->folder, b->folder) &&
	       (a->effect != RULE_ALLOW || a->max_access == b->max_access);
}

/* Drops the rule with this number, and those that have expired. */
static void drop_rules(struct policy *policy, unsigned number, int64_t now_ms)
{
	size_t kept = 0;
	for (size_t i = 0; i < policy->rules.count; i++) {
		struct rule *rule = &policy->rules.items[i];
		if (rule->number == number || rule->expires_at_ms <= now_ms) {
			rule_finish(rule);
		} else {
			policy->rules.items[kept++] = *rule;
		}
	}
	if (kept < policy->rules.count) {
		policy->rules.count = kept;
		rule_index_free(policy->index);
		policy->index = rule_index_new();
		for (size_t i = 0; i < kept; i++) {
			rule_index_add(policy->index, &policy->rules.items[i]);
		}
	}
}

static size_t count_wildcards(const char *text)
{
	struct pattern pattern;
	size_t count = pattern_parse(text, &pattern, NULL) ? pattern.wildcards : SIZE_MAX;
	pattern_finish(&pattern);
	return count;
}

static bool add_rule(struct policy *policy, struct rule rule, const struct masker *masker,
		     int64_t now_ms, struct error *error)
{
	if (!rule_check(&rule, error)) {
		return false;
	}
	if (policy->rules.count >= POLICY_MAX_RULES) {
		return error_set(error, ERROR_FAILED,
				 tr("There are already %d rules. Remove some first."),
				 POLICY_MAX_RULES);
	}
	char *masked = mask_text(masker, rule.pattern);
	if (count_wildcards(masked) != count_wildcards(rule.pattern)) {
		free(masked);
		return error_set(error, ERROR_USAGE, "%s",
				 tr("A secret is saved as a hash, so it must be written whole and "
				    "plainly, or as * alone."));
	}
	rule.pattern = masked;
	rule.number = policy->last_rule_number + 1;
	rule.created_at_ms = now_ms;
	rule.expires_at_ms = rule.expires_at_ms == 0 ? NEVER : rule.expires_at_ms;
	policy_restore_rule(policy, &rule);
	free(masked);

	const struct rule *added = &policy->rules.items[policy->rules.count - 1];
	unsigned replaced = 0;
	for (const struct rule *old = policy->rules.items; old < added; old++) {
		replaced = same_but_for_dates(old, added) ? old->number : replaced;
	}
	drop_rules(policy, replaced, MIN(now_ms, rule.expires_at_ms - 1));
	return true;
}

static bool remove_rule(struct policy *policy, unsigned number, int64_t now_ms, struct error *error)
{
	for (size_t i = 0; i < policy->rules.count; i++) {
		if (policy->rules.items[i].number == number) {
			drop_rules(policy, number, now_ms);
			return true;
		}
	}
	return error_set(error, ERROR_FAILED,
			 tr("There is no rule %u. `dsh-console rules list` shows the numbers."),
			 number);
}

static void change_mode(struct policy *policy, const struct policy_change *change, int64_t now_ms)
{
	struct mode_setting setting = change->mode;
	setting.session = xstrdup(setting.session);
	for (size_t i = policy->modes.count; i-- > 0;) {
		struct mode_setting *old = &policy->modes.items[i];
		if (str_equal(old->session, setting.session) || old->expires_at_ms <= now_ms) {
			free(old->session);
			LIST_DROP(&policy->modes, i);
		}
	}
	if (change->kind == POLICY_CLEAR_MODE) {
		free(setting.session);
		return;
	}
	if (setting.expires_at_ms == 0) {
		int64_t duration_ms = mode_default_ms(setting.mode);
		setting.expires_at_ms = duration_ms == NEVER ? NEVER : now_ms + duration_ms;
	}
	LIST_PUSH(&policy->modes, setting);
}

bool policy_apply(struct policy *policy, const struct policy_change *change,
		  const struct masker *masker, int64_t now_ms, struct error *error)
{
	if (change->kind == POLICY_ADD_RULE) {
		return add_rule(policy, change->rule, masker, now_ms, error);
	}
	if (change->kind == POLICY_REMOVE_RULE) {
		return remove_rule(policy, change->rule.number, now_ms, error);
	}
	change_mode(policy, change, now_ms);
	return true;
}

const struct mode_setting *policy_mode_setting(const struct policy *policy, const char *session,
					       int64_t now_ms)
{
	const struct mode_setting *fallback = NULL;
	for (size_t i = 0; i < policy->modes.count; i++) {
		const struct mode_setting *setting = &policy->modes.items[i];
		if (setting->expires_at_ms > now_ms && str_equal(setting->session, session)) {
			return setting;
		}
		if (setting->expires_at_ms > now_ms && !setting->session) {
			fallback = setting;
		}
	}
	return fallback;
}

enum mode policy_mode(const struct policy *policy, const char *session, int64_t now_ms)
{
	const struct mode_setting *setting = policy_mode_setting(policy, session, now_ms);
	return setting ? setting->mode : MODE_ASK;
}

int64_t policy_next_expiry_ms(const struct policy *policy, int64_t now_ms)
{
	int64_t next_ms = NEVER;
	for (size_t i = 0; i < policy->rules.count; i++) {
		int64_t at_ms = policy->rules.items[i].expires_at_ms;
		next_ms = at_ms > now_ms ? MIN(next_ms, at_ms) : next_ms;
	}
	for (size_t i = 0; i < policy->modes.count; i++) {
		int64_t at_ms = policy->modes.items[i].expires_at_ms;
		next_ms = at_ms > now_ms ? MIN(next_ms, at_ms) : next_ms;
	}
	return next_ms;
}

/* Whether `policy` has an allow rule (or a guard) that `other` lacks or drops sooner. */
static bool has_more(const struct policy *policy, const struct policy *other, bool allowing,
		     int64_t now_ms)
{
	for (size_t i = 0; i < policy->rules.count; i++) {
		const struct rule *rule = &policy->rules.items[i];
		bool matched =
			(rule->effect == RULE_ALLOW) != allowing || rule->expires_at_ms <= now_ms;
		/* Lists that differ by one change hold the same rule in nearly the same place. */
		for (size_t j = 0; !matched && j < other->rules.count; j++) {
			const struct rule *twin =
				&other->rules.items[(i + j + other->rules.count - 1) %
						    other->rules.count];
			matched = twin->expires_at_ms >= rule->expires_at_ms &&
				  same_but_for_dates(rule, twin);
		}
		if (!matched) {
			return true;
		}
	}
	return false;
}

static bool mode_loosens(const struct policy *current, const struct policy *next,
			 const char *session, int64_t at_ms)
{
	while (at_ms != NEVER) {
		const struct mode_setting *old = policy_mode_setting(current, session, at_ms);
		const struct mode_setting *fresh = policy_mode_setting(next, session, at_ms);
		enum mode before = old ? old->mode : MODE_ASK;
		/* `auto` and `bypass-except-escalation` each approve something that the other does
		 * not. */
		if (fresh && fresh->mode != MODE_ASK && fresh->mode != before &&
		    before != MODE_BYPASS) {
			return true;
		}
		at_ms = MIN(old ? old->expires_at_ms : NEVER, fresh ? fresh->expires_at_ms : NEVER);
	}
	return false;
}

bool policy_loosens(const struct policy *current, const struct policy *next, int64_t now_ms)
{
	bool loosens =
		has_more(next, current, true, now_ms) || has_more(current, next, false, now_ms);
	for (size_t i = 0; !loosens && i < current->modes.count; i++) {
		loosens = mode_loosens(current, next, current->modes.items[i].session, now_ms);
	}
	for (size_t i = 0; !loosens && i < next->modes.count; i++) {
		loosens = mode_loosens(current, next, next->modes.items[i].session, now_ms);
	}
	return loosens;
}
