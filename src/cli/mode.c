#include <stdlib.h>
#include <strings.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/policy_edit.h"
#include "core/ledger.h"
#include "core/spelling.h"

#define FOLLOW_DEFAULT "default"

static bool refuse_mode(const char *typed, struct error *error)
{
	struct spelling guess = {.typed = typed};
	for (enum mode mode = MODE_ASK; mode <= MODE_BYPASS; mode++) {
		spelling_offer(&guess, mode_name(mode), mode_name(mode));
	}
	if (guess.best) {
		return error_set(error, ERROR_USAGE, "\"%.80s\" is not a mode; did you mean %s?",
				 typed, guess.best);
	}
	return error_set(
		error, ERROR_USAGE,
		"\"%.80s\" is not a mode; the modes are ask, auto, bypass-except-escalation "
		"and bypass (DSH's sandbox is set with `dsh-console preset`)",
		typed);
}

static bool read_change(const struct invocation *call, struct policy_change *change,
			int64_t *duration_ms, struct error *error)
{
	const char *typed = cli_argument(call, 0);
	if (strcasecmp(typed, FOLLOW_DEFAULT) == 0 && cli_value(call, "session")) {
		change->kind = POLICY_CLEAR_MODE;
		return !cli_value(call, "for") ||
		       error_set(error, ERROR_USAGE,
				 "a session follows the default until it is given "
				 "a mode, so leave out --for");
	}
	change->kind = POLICY_SET_MODE;
	if (!mode_from_name(typed, &change->mode.mode)) {
		return refuse_mode(typed, error);
	}
	*duration_ms = mode_default_ms(change->mode.mode);
	return policy_edit_duration(call, duration_ms, error);
}

static void print_mode_json(const struct policy_edit *edit)
{
	const struct mode_setting *setting =
		policy_mode_setting(edit->policy, edit->session_id, edit->now_ms);
	bool ends = setting && setting->expires_at_ms != NEVER;
	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "session", edit->session_id);
	json_add_string(object, "mode", mode_name(setting ? setting->mode : MODE_ASK));
	cJSON_AddBoolToObject(object, "is_default", !setting || !setting->session);
	struct time_text end = timestamp_text(ends ? setting->expires_at_ms : 0);
	json_add_string(object, "expires_at", ends ? end.text : NULL);
	print_json(object);
}

static void print_term(const struct policy_edit *edit, const struct mode_setting *setting)
{
	if (setting->expires_at_ms == NEVER) {
		if (mode_is_bypass(setting->mode)) {
			print_line("It never ends by itself.");
		}
		return;
	}
	int64_t left_ms = setting->expires_at_ms - edit->now_ms;
	bool one_unit = left_ms < HOUR_MS || left_ms % HOUR_MS == 0;
	print_line("It ends in %s, at %s; then the mode is %s.",
		   (one_unit ? duration_text : wait_text)(left_ms).text,
		   local_time_text(setting->expires_at_ms, left_ms < DAY_MS ? "%H:%M" : "%F %H:%M")
			   .text,
		   mode_name(policy_mode(edit->policy, edit->session_id, setting->expires_at_ms)));
}

/* What would make the mode do less, or more, than the user may think. */
static void print_caveats(const struct policy_edit *edit, enum mode mode)
{
	const struct session *session = edit->session;
	if (session && preset_never_asks(session->preset)) {
		print_line("Under its preset, %s, DSH never asks, so modes have no effect.",
			   session->preset);
	}
	if (session && session->plugin_mode && !str_equal(session->plugin_mode, "ask")) {
		print_line(
			"The plugin dsh-approval-mode is set to %s, and acts before this console.",
			session->plugin_mode);
	}
	for (size_t i = 0; !edit->session_id && i < edit->policy->modes.count; i++) {
		const struct mode_setting *own = &edit->policy->modes.items[i];
		if (own->session && own->mode != mode) {
			print_line("%s keeps its own mode, %s.", own->session,
				   mode_name(own->mode));
		}
	}
}

static void print_consequence(const struct policy_edit *edit)
{
	const struct mode_setting *setting =
		policy_mode_setting(edit->policy, edit->session_id, edit->now_ms);
	enum mode mode = setting ? setting->mode : MODE_ASK;
	const char *label = edit->session ? session_label(edit->session) : edit->session_id;
	if (!label) {
		print_line("The default mode is now %s.", mode_name(mode));
	} else if (setting && setting->session) {
		print_line("The mode of \"%s\" is now %s.", label, mode_name(mode));
	} else {
		print_line("\"%s\" now follows the default mode, %s.", label, mode_name(mode));
	}
	print_line("%s", mode_consequence(mode));
	if (mode != MODE_ASK) {
		print_line("That includes approvals that already wait, but no question or plan.");
	}
	if (setting) {
		print_term(edit, setting);
	}
	print_caveats(edit, mode);
	print_line("%s", policy_reach());
}

static bool check_usage(const struct invocation *call, struct error *error)
{
	if (cli_flag(call, "default") == (cli_value(call, "session") != NULL)) {
		return error_set(
			error, ERROR_USAGE,
			"give either --session ID, for one session, or --default, for those "
			"without a mode of their own");
	}
	if (!cli_argument(call, 0)) {
		return !cli_value(call, "for") ||
		       error_set(error, ERROR_USAGE, "--for needs a mode to give for that time");
	}
	return cli_may_change(error);
}

static bool run(const struct invocation *call, struct error *error)
{
	bool changing = cli_argument(call, 0) != NULL;
	struct policy_change change = {0};
	int64_t duration_ms = NEVER;
	if (!check_usage(call, error) ||
	    (changing && !read_change(call, &change, &duration_ms, error))) {
		return false;
	}
	struct policy_edit edit;
	bool ok = policy_edit_init(&edit, error) && policy_edit_find_session(&edit, call, error);
	if (ok && changing) {
		change.mode.session = edit.session_id;
		change.mode.expires_at_ms = policy_edit_expiry_ms(&edit, duration_ms);
		ok = policy_edit_apply(&edit, &change, error);
	}
	if (ok && call->json) {
		print_mode_json(&edit);
	} else if (ok && changing) {
		print_consequence(&edit);
	} else if (ok) {
		print_line("%s", mode_name(policy_mode(edit.policy, edit.session_id, edit.now_ms)));
	}
	policy_edit_finish(&edit);
	return ok;
}

const struct command command_mode = {
	.name = "mode",
	.usage = "(--session ID | --default) [MODE] [--for TIME]",
	.summary = "print or set what is settled without you",
	.help = "In ask, only what your rules cover is settled. auto adds every approval whose "
		"verdict is approve, bypass-except-escalation every approval that does not widen "
		"the sandbox, and bypass every approval. Deny and ask rules hold in all four. The "
		"word default in place of MODE makes a session follow the default again. The "
		"change acts at once, with no confirmation, in every running dashboard and watch.",
	.options = {{"session", "ID", "one session, by a unique start of its id"},
		    {"default", NULL, "every session without a mode of its own"},
		    {"for", "TIME",
		     "how long, such as 30m or forever; a bypass lasts 8h otherwise"}},
	.max_arguments = 1,
	.run = run,
};
