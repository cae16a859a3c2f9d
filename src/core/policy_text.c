/* Modes and rules in words. */
#include <stdlib.h>

#include "base/buf.h"
#include "base/i18n.h"
#include "base/path.h"
#include "core/policy.h"
#include "core/rule_pattern.h"

static const char *const effect_names[] = {
	[RULE_ALLOW] = "allow",
	[RULE_ASK] = "ask",
	[RULE_DENY] = "deny",
};

static const char *const access_names[] = {
	[ACCESS_UNCHANGED] = "unchanged",
	[ACCESS_WORKSPACE] = "workspace",
	[ACCESS_FULL] = "full",
};

static const char *const consequences[] = {
	[MODE_ASK] = N_("Only what your rules cover is settled without you."),
	[MODE_AUTO] = N_("What your rules cover is settled without you, and so is every approval "
			 "whose verdict is approve."),
	[MODE_BYPASS_EXCEPT_ESCALATION] =
		N_("Every approval that does not widen the sandbox is granted, whatever its risk, "
		   "unless a deny or ask rule catches it."),
	[MODE_BYPASS] =
		N_("Every approval is granted, whatever its risk and even with full access, "
		   "unless a deny or ask rule catches it."),
};

bool mode_is_bypass(enum mode mode)
{
	return mode == MODE_BYPASS || mode == MODE_BYPASS_EXCEPT_ESCALATION;
}

int64_t mode_default_ms(enum mode mode)
{
	return mode_is_bypass(mode) ? BYPASS_DEFAULT_MS : NEVER;
}

const char *mode_consequence(enum mode mode)
{
	return consequences[mode];
}

const char *policy_reach(void)
{
	return N_("Rules and modes belong to this machine, act only while a dashboard or watch "
		  "runs, and see only what DSH asks about.");
}

const char *rule_effect_name(enum rule_effect effect)
{
	return effect_names[effect];
}

bool rule_effect_from_name(const char *name, enum rule_effect *effect)
{
	int index = str_index(effect_names, ARRAY_LEN(effect_names), name);
	if (index >= 0) {
		*effect = (enum rule_effect)index;
	}
	return index >= 0;
}

const char *rule_access_name(enum access access)
{
	return access_names[access];
}

bool rule_access_from_name(const char *name, enum access *access)
{
	int index = str_index(access_names, ARRAY_LEN(access_names), name);
	if (index >= 0) {
		*access = (enum access)index;
	}
	return index >= 0;
}

static void add_bound(struct buf *out, const char *format, const char *value)
{
	buf_add_str(out, out->len > 0 ? ", " : "");
	buf_printf(out, format, value);
}

char *rule_bounds_text(const struct rule *rule, const char *home, int64_t now_ms)
{
	struct buf out = {0};
	if (rule->session) {

		char *id = xasprintf("%.*s", REQUEST_ID_CHARS, session_bare_id(rule->session));
		add_bound(&out, tr("in session %s"), id);
		free(id);
	}
	if (rule->folder) {
		char *folder = path_abbreviate(rule->folder, home);
		add_bound(&out, tr("in %s"), folder);
		free(folder);
	}
	if (rule->host) {
		add_bound(&out, tr("on %s"), rule->host);
	}
	if (out.len == 0) {
		buf_add_str(&out, tr("everywhere"));
	}
	if (rule->effect == RULE_ALLOW && rule->max_access != ACCESS_FULL) {
		add_bound(&out, "%s",
			  rule->max_access == ACCESS_WORKSPACE ? tr("up to workspace access")
							       : tr("without wider access"));
	}
	if (rule->expires_at_ms != NEVER && rule->expires_at_ms != 0) {
		int64_t left_ms = MAX(rule->expires_at_ms - now_ms, 0);
		/* Rounded up a little, so that a rule given for 7d is not at once listed as 6d. */
		add_bound(&out, tr("for %s"),
			  duration_text(left_ms + MIN(left_ms / 100, HOUR_MS)).text);
	}
	return buf_take(&out);
}

char *rule_describe(const struct rule *rule, const char *home, int64_t now_ms)
{
	char *bounds = rule_bounds_text(rule, home, now_ms);
	char *line = xasprintf("%s %s (%s)", rule_effect_name(rule->effect), rule->pattern, bounds);
	free(bounds);
	return line;
}

bool rule_check(const struct rule *rule, struct error *error)
{
	struct pattern pattern;
	bool ok = pattern_parse(rule->pattern, &pattern, error);
	pattern_finish(&pattern);
	if (ok && rule->folder && rule->folder[0] != '/') {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("A rule's folder must be a whole path, starting with /."));
	}
	return ok;
}

void rule_finish(struct rule *rule)
{
	free(rule->pattern);
	free(rule->host);
	free(rule->session);
	free(rule->folder);
	*rule = (struct rule){0};
}
