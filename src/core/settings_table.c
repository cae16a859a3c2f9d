#include "core/settings_table.h"

#include <string.h>
#include <strings.h>

#include "base/i18n.h"
#include "core/spelling.h"

#ifdef __APPLE__
#define ON_A_MAC "true"
#else
#define ON_A_MAC "false"
#endif

#define DAY_S 86400
#define ROW(name, kind, member, text)                                                              \
	.key = (name), .type = SETTING_##kind, .offset = offsetof(struct settings, member),        \
	.fallback = (text)

/* The checks never quote the text, which could be a secret in the wrong place. */

static bool check_target(const char *text, struct error *error)
{
	if (text[0] == '\0') {
		return error_set(error, ERROR_USAGE, "%s", tr("a host cannot be empty"));
	}
	if (strstr(text, "token=")) {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("a token is never saved; give that URL to `dsh-console login`, "
				    "and leave the token out here"));
	}
	return true;
}

static bool check_url(const char *text, struct error *error)
{
	if (strncasecmp(text, "https://", 8) != 0 && strncasecmp(text, "http://", 7) != 0) {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("the URL must start with https:// or http://"));
	}
	return true;
}

static bool check_variable(const char *text, struct error *error)
{
	const char *allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
	if (text[strspn(text, allowed)] != '\0') {
		return error_set(
			error, ERROR_USAGE, "%s",
			tr("give the name of an environment variable, not the key itself"));
	}
	return true;
}

/* A relative path would be looked up wherever the console starts, which may be a workspace. */
static bool check_file(const char *text, struct error *error)
{
	if (text[0] != '\0' && text[0] != '/' && !str_starts(text, "~/")) {
		return error_set(error, ERROR_USAGE, "%s", tr("the path must start with / or ~/"));
	}
	return true;
}

static const char *const languages[] = {"auto", "en", "zh", NULL};
static const char *const sequences[] = {"auto", "none", "osc9", "osc777", "osc99", NULL};
static const char *const timeout_actions[] = {"reject", "approve", NULL};

const struct setting setting_table[] = {
	{ROW("language", CHOICE, language, "auto"), .choices = languages,
	 .help = N_(
		 "The language of the dashboard and of notifications; auto follows the locale.")},
	{ROW("trace_file", TEXT, trace_file, ""), .guard = GUARD_ANY,
	 .help = N_("A file that records events, without secrets, for finding faults.")},

	{ROW("hosts.default", LIST, hosts.targets, ""), .guard = GUARD_ANY, .check = check_target,
	 .help = N_("The hosts to attach to when none is given; empty means 127.0.0.1:3080.")},
	{ROW("hosts.named", MAP, hosts.named, ""), .guard = GUARD_ANY, .check = check_target,
	 .help = N_("Short names for hosts, for use with --host and in hosts.default.")},
	{ROW("hosts.ca_file", TEXT, hosts.ca_file, ""), .guard = GUARD_ANY, .check = check_file,
	 .help = N_("A PEM file of the authorities to trust for https hosts.")},
	{ROW("hosts.plain_http", LIST, hosts.plain_http, ""), .guard = GUARD_RAISED,
	 .check = check_target,
	 .help = N_("Other machines, as host:port, that may be sent a login over plain HTTP.")},
	{ROW("hosts.keepalive_s", SECONDS, hosts.keepalive_ms, "20"), .min = 1, .max = 3600,
	 .help = N_("How often a quiet link is tested.")},

	{ROW("input.hold_ms", NUMBER, input.hold_ms, "300"), .max = 5000, .guard = GUARD_LOWERED,
	 .help = N_("How long a key must stand alone before it acts; 0 lets stray typing decide.")},
	{ROW("input.arm_ms", NUMBER, input.arm_ms, "400"), .max = 5000, .guard = GUARD_LOWERED,
	 .help = N_("How long deciding is off after the request on screen changes by itself.")},
	{ROW("input.quiet_ms", NUMBER, input.quiet_ms, "600"), .max = 5000, .guard = GUARD_LOWERED,
	 .help = N_("How long keys stay locked after typing.")},
	{ROW("keys", MAP, keys, ""), .guard = GUARD_ANY,
	 .help = N_("Other keys for an action, separated by spaces.")},

	{ROW("alerts.enabled", BOOL, alerts.enabled, "true"),
	 .help = N_("The master switch for every kind of alert.")},
	{ROW("alerts.cadence_s", SECONDS_LIST, alerts.cadence, "0, 25, 45, 60, 70"), .max = DAY_S,
	 .help = N_("When to alert, counted from the arrival of the first waiting request.")},
	{ROW("alerts.repeat_s", SECONDS, alerts.repeat_ms, "5"), .min = 1, .max = DAY_S,
	 .help = N_("The time between alerts once the cadence has run out.")},
	{ROW("alerts.slow_after_s", SECONDS, alerts.slow_after_ms, "600"), .max = DAY_S,
	 .help = N_("Alerts slow down after this long without an answer; 0 for never.")},
	{ROW("alerts.slow_repeat_s", SECONDS, alerts.slow_repeat_ms, "300"), .min = 1, .max = DAY_S,
	 .help = N_("The time between alerts once they have slowed down.")},
	{ROW("alerts.snooze_s", SECONDS, alerts.snooze_ms, "600"), .min = 1, .max = DAY_S,
	 .help = N_("How long a snooze lasts.")},
	{ROW("alerts.on.approval", BOOL, alerts.on.approval, "true"),
	 .help = N_("Alert when an approval waits.")},
	{ROW("alerts.on.question", BOOL, alerts.on.question, "true"),
	 .help = N_("Alert when a question or a plan waits.")},
	{ROW("alerts.on.turn_failed", BOOL, alerts.on.turn_failed, "true"),
	 .help = N_("Alert when a turn fails.")},
	{ROW("alerts.on.link_lost", BOOL, alerts.on.link_lost, "true"),
	 .help = N_("Alert when a host has been out of reach for over 30 seconds.")},
	{ROW("alerts.on.login_expired", BOOL, alerts.on.login_expired, "true"),
	 .help = N_("Alert when a login has expired.")},
	{ROW("alerts.on.turn_finished", BOOL, alerts.on.turn_finished, "false"),
	 .help = N_("Alert when a turn finishes.")},
	{ROW("alerts.on.subagent", BOOL, alerts.on.subagent, "false"),
	 .help = N_("Alert when a subagent starts or ends.")},
	{ROW("alerts.on.result", BOOL, alerts.on.result, "false"),
	 .help = N_("Alert with the result of a decision.")},

	{ROW("sound.enabled", BOOL, sound.enabled, "true"),
	 .help = N_("Play chimes on this machine's speakers.")},
	{ROW("sound.approval", TEXT, sound.approval, "approval"),
	 .help = N_("The sound for an approval: one of ours, a system sound's name or a file.")},
	{ROW("sound.high_risk", TEXT, sound.high_risk, "high-risk"),
	 .help = N_("The sound for an approval of high or critical risk.")},
	{ROW("sound.question", TEXT, sound.question, "question"),
	 .help = N_("The sound for a question or a plan.")},
	{ROW("sound.finished", TEXT, sound.finished, "finished"),
	 .help = N_("The sound for a finished turn.")},
	{ROW("sound.volume", NUMBER, sound.volume, "100"), .max = 100,
	 .help = N_("The volume of chimes, in per cent.")},
	{ROW("sound.chimes", NUMBER, sound.chimes, "2"), .min = 1, .max = 4,
	 .help = N_("How many chimes make one alert.")},

	{ROW("terminal.bell", BOOL, terminal.bell, "true"),
	 .help = N_("Ring the terminal's bell, which also flags a hidden tmux window.")},
	{ROW("terminal.notification", CHOICE, terminal.notification, "auto"), .choices = sequences,
	 .help = N_("The sequence that asks the terminal for a notification.")},
	{ROW("terminal.title", BOOL, terminal.title, "true"),
	 .help = N_("Show the waiting count in the window's title.")},

	{ROW("desktop.enabled", BOOL, desktop.enabled, "true"),
	 .help = N_("Show a desktop notification for each request.")},
	{ROW("desktop.details", BOOL, desktop.details, "false"), .guard = GUARD_RAISED,
	 .help = N_("Put the command, and buttons to approve and reject, in notifications.")},

	{ROW("hook.enabled", BOOL, hook.enabled, "true"), .guard = GUARD_RAISED,
	 .help = N_("Run the hook command, if one is set.")},
	{ROW("hook.command", TEXT, hook.command, ""), .guard = GUARD_ANY,
	 .help = N_("A shell command that gets each event as JSON on standard input.")},
	{ROW("hook.delay_s", SECONDS, hook.delay_ms, "0"), .max = DAY_S,
	 .help = N_("Tell the hook of a request only once it has waited this long.")},

	{ROW("macos.privacy", BOOL, macos.privacy, ON_A_MAC),
	 .help = N_("Watch for the privacy prompts that macOS shows for DSH.")},
	{ROW("macos.privacy_cap_s", SECONDS, macos.privacy_cap_ms, "600"), .max = DAY_S,
	 .help = N_("Stop alerting for a privacy prompt after this long; 0 for never.")},
	{ROW("macos.admin", BOOL, macos.admin, ON_A_MAC),
	 .help = N_("Watch for the sheets in which macOS asks for an admin password.")},
	{ROW("macos.admin_cap_s", SECONDS, macos.admin_cap_ms, "180"), .max = DAY_S,
	 .help = N_("Stop alerting for a password sheet after this long; 0 for never.")},
	{ROW("macos.apps", LIST, macos.apps, "com.deepseek.dsh, DeepSeek Harness"),
	 .help = N_("The bundle identifiers and names under which macOS knows DSH.")},

	{ROW("risk.danger_patterns", LIST, risk.danger_patterns, ""), .guard = GUARD_LOWERED,
	 .help = N_("More commands to rate as high risk, as patterns such as: make deploy*")},
	{ROW("risk.protected_branches", LIST, risk.protected_branches,
	     "main, master, release, production, prod"),
	 .guard = GUARD_LOWERED, .help = N_("Branches to which a push is high risk.")},
	{ROW("risk.secret_paths", LIST, risk.secret_paths, ""), .guard = GUARD_LOWERED,
	 .help = N_("More files and folders that hold secrets.")},
	{ROW("risk.routine_programs", LIST, risk.routine_programs, ""), .guard = GUARD_RAISED,
	 .help = N_("Programs of your own to rate as routine rather than unknown.")},
	{ROW("risk.look_at_disk", BOOL, look_at_disk, "true"), .guard = GUARD_LOWERED,
	 .help = N_("When DSH runs on this machine, look at the files that a request touches.")},

	{ROW("modes.tell_agent", BOOL, tell_agent, "true"),
	 .help = N_("Tell a session's agent when its mode changes.")},

	{ROW("classifier.enabled", BOOL, classifier.enabled, "false"), .guard = GUARD_ANY,
	 .help = N_("Send each approval, with secrets masked, to a model for its verdict.")},
	{ROW("classifier.url", TEXT, classifier.url, "https://api.deepseek.com/chat/completions"),
	 .guard = GUARD_ANY, .check = check_url,
	 .help = N_("An OpenAI-style chat completions endpoint.")},
	{ROW("classifier.model", TEXT, classifier.model, ""), .guard = GUARD_ANY,
	 .help = N_("The model to ask; empty means the host's default model.")},
	{ROW("classifier.key_variable", TEXT, classifier.key_variable, "DEEPSEEK_API_KEY"),
	 .guard = GUARD_ANY, .check = check_variable,
	 .help = N_("The environment variable that holds the API key.")},
	{ROW("classifier.key_command", TEXT, classifier.key_command, ""), .guard = GUARD_ANY,
	 .help = N_("A shell command that prints the API key, used instead of the variable.")},
	{ROW("classifier.timeout_s", SECONDS, classifier.timeout_ms, "15"), .min = 1, .max = 600,
	 .help = N_("How long to wait for a verdict before asking you.")},
	{ROW("classifier.prompt", TEXT, classifier.prompt, ""), .guard = GUARD_ANY,
	 .help = N_("Your own instructions for the model; empty means the built-in ones.")},

	{ROW("timeout.after_s", SECONDS, timeout.after_ms, "0"), .max = 7 * DAY_S,
	 .guard = GUARD_ANY,
	 .help = N_("Settle an approval that nobody has answered after this long; 0 for never.")},
	{ROW("timeout.action", CHOICE, timeout.action, "reject"), .choices = timeout_actions,
	 .guard = GUARD_RAISED,
	 .help = N_("What the timeout does. It never approves high, critical or unknown risk.")},
	{ROW("timeout.tools", LIST, timeout.tools, "*"), .guard = GUARD_RAISED,
	 .help = N_("Patterns for the tools whose approvals can time out.")},
};

const size_t setting_count = ARRAY_LEN(setting_table);

static const char *nearest_key(const char *key)
{
	struct spelling guess = {.typed = key};
	for (size_t i = 0; i < setting_count; i++) {
		const char *name = setting_table[i].key;
		const char *dot = strrchr(name, '.');
		spelling_offer(&guess, name, name);
		if (dot) {
			spelling_offer(&guess, dot + 1, name);
		}
	}
	return guess.best;
}

const struct setting *setting_find(const char *key, const char **member, struct error *error)
{
	*member = NULL;
	for (size_t i = 0; i < setting_count; i++) {
		const struct setting *row = &setting_table[i];
		size_t len = strlen(row->key);
		if (strncasecmp(key, row->key, len) != 0) {
			continue;
		}
		if (key[len] == '\0') {
			return row;
		}
		if (row->type == SETTING_MAP && key[len] == '.' && key[len + 1] != '\0') {
			*member = key + len + 1;
			return row;
		}
	}
	const char *nearest = nearest_key(key);
	if (nearest) {
		error_set(error, ERROR_USAGE, tr("%.80s is not a setting; did you mean %s?"), key,
			  nearest);
	} else {
		error_set(error, ERROR_USAGE,
			  tr("%.80s is not a setting; the manual, dsh-console(5), lists them"),
			  key);
	}
	return NULL;
}
