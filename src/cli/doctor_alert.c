#include "cli/doctor_alert.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/alert/desktop.h"
#include "backends/alert/hook.h"
#include "backends/alert/notifier.h"
#include "backends/alert/osc.h"
#include "backends/alert/sound.h"
#include "backends/alert/terminal.h"
#include "backends/process.h"

enum {
	TMUX_LIMIT_MS = 5000,
};

/* What is asked of tmux, a line each. */
enum tmux_fact {
	TMUX_CLUES,
	TMUX_PASSTHROUGH,
	TMUX_MONITOR_BELL,
	TMUX_VISUAL_BELL,
	TMUX_BELL_ACTION,
	TMUX_SET_TITLES,
	TMUX_FACT_COUNT,
};

struct trial {
	uv_loop_t loop;
	const struct settings *settings;
	const struct folders *folders;
	struct alert_check_sink sink;
	struct happening happening;
	struct strlist tmux; /* by enum tmux_fact; empty outside tmux */
	bool done;
	char *failure;
};

PRINTF_LIKE(4, 5)
static void report(struct trial *trial, const char *name, enum alert_check result,
		   const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	trial->sink.report(trial->sink.context, name, result, text);
	free(text);
}

static bool is_on(struct trial *trial, const char *name, bool on, const char *key)
{
	if (!on) {
		report(trial, name, ALERT_CHECK_OFF, "%s is off", key);
	}
	return on;
}

static void on_done(void *context, const char *failure)
{
	struct trial *trial = context;
	trial->done = true;
	if (!trial->failure) {
		trial->failure = xstrdup(failure);
	}
}

/* Every channel has a time limit of its own. Reports a failure, and returns whether it worked. */
static bool await_channel(struct trial *trial, const char *name)
{
	while (!trial->done && uv_run(&trial->loop, UV_RUN_ONCE) != 0) {
	}
	bool worked = trial->done && !trial->failure;
	if (!worked) {
		report(trial, name, ALERT_CHECK_FAILED, "%s", str_or(trial->failure, "no answer"));
	}
	trial->done = false;
	str_set(&trial->failure, NULL);
	return worked;
}

static void try_sound(struct trial *trial)
{
	const struct settings *settings = trial->settings;
	if (!is_on(trial, "sound", settings->sound.enabled, "sound.enabled") ||
	    !is_on(trial, "sound", settings->sound.volume > 0, "sound.volume")) {
		return;
	}
	if (!notifier_is_audible(settings)) {
		report(trial, "sound", ALERT_CHECK_OFF,
		       "no player is used over SSH, where nobody would hear it");
		return;
	}
	struct sound *sound =
		sound_new(&trial->loop, trial->folders, (struct channel_listener){on_done, trial});
	bool worked = true;
	for (enum chime_sound which = SOUND_APPROVAL; worked && which <= SOUND_FINISHED; which++) {
		sound_play(sound, which, true, settings);
		worked = await_channel(trial, "sound");
	}
	if (worked) {
		report(trial, "sound", ALERT_CHECK_OK,
		       "%s played the chimes: approval, high risk, question, finished",
		       sound_player_name(sound));
	}
	sound_free(sound);
}

static void try_desktop(struct trial *trial)
{
	if (!is_on(trial, "desktop", trial->settings->desktop.enabled, "desktop.enabled")) {
		return;
	}
	if (desktop_absence()) {
		report(trial, "desktop", channel_over_ssh() ? ALERT_CHECK_OFF : ALERT_CHECK_WARNING,
		       "%s", desktop_absence());
		return;
	}
	/* The sink is for buttons, and this notification has none. */
	struct desktop *desktop = desktop_new(&trial->loop, (struct event_sink){0},
					      (struct channel_listener){on_done, trial});
	desktop_show(desktop, &trial->happening, trial->settings);
	if (await_channel(trial, "desktop")) {
		report(trial, "desktop", ALERT_CHECK_OK, "the desktop accepted a notification");
	}
	desktop_free(desktop);
}

static bool grant(void *context, const char *name, int64_t duration_ms)
{
	(void)context;
	(void)name;
	(void)duration_ms;
	return true;
}

static void try_hook(struct trial *trial)
{
	if (!is_on(trial, "hook", trial->settings->hook.enabled, "hook.enabled")) {
		return;
	}
	if (!hook_is_on(trial->settings)) {
		report(trial, "hook", ALERT_CHECK_OFF, "hook.command is not set");
		return;
	}
	struct hook *hook = hook_new(&trial->loop, trial->folders, (struct arbiter){.claim = grant},
				     (struct channel_listener){on_done, trial});
	hook_configure(hook, trial->settings);
	hook_announce(hook, &trial->happening);
	if (await_channel(trial, "hook")) {
		report(trial, "hook", ALERT_CHECK_OK, "hook.command took a test event");
	}
	hook_free(hook);
}

static void on_tmux_line(void *context, const char *line)
{
	struct trial *trial = context;
	strlist_add(&trial->tmux, line);
}

static void on_tmux_exit(void *context, const struct process_result *result)
{
	char *failure = result->status != 0 ? channel_exit_text("tmux", result) : NULL;
	on_done(context, failure);
	free(failure);
}

static void ask_tmux(struct trial *trial)
{
	const char *format = TERMINAL_TMUX_CLUES "\n#{allow-passthrough}\n#{monitor-bell}\n"
						 "#{visual-bell}\n#{bell-action}\n#{set-titles}";
	const char *argv[] = {"tmux", "display-message", "-p", format, NULL};
	struct process_options options = {.argv = argv,
					  .timeout_ms = TMUX_LIMIT_MS,
					  .on_line = on_tmux_line,
					  .on_exit = on_tmux_exit,
					  .context = trial};
	struct error error = {0};
	if (!process_start(&trial->loop, &options, &error)) {
		on_done(trial, error.message);
	}
	await_channel(trial, "tmux");
}

static const char *tmux_fact(const struct trial *trial, enum tmux_fact fact)
{
	return trial->tmux.count == TMUX_FACT_COUNT ? trial->tmux.items[fact] : NULL;
}

/* tmux prints a flag as 0 or 1, and a choice by its name. */
static bool tmux_has(const struct trial *trial, enum tmux_fact fact, const char *value)
{
	const char *found = tmux_fact(trial, fact);
	found = str_equal(found, "0") ? "off" : str_equal(found, "1") ? "on" : found;
	return str_equal(found, value);
}

static void check_tmux(struct trial *trial)
{
	static const struct {
		enum tmux_fact fact;
		const char *value;
		const char *advice;
	} problems[] = {
		{TMUX_PASSTHROUGH, "off",
		 "passthrough is off, so tmux drops notifications; put `set -g allow-passthrough "
		 "all` in tmux.conf (`on` before tmux 3.4)"},
		{TMUX_PASSTHROUGH, "on",
		 "with allow-passthrough on, only the bell gets out of a hidden window; tmux 3.4 "
		 "and later take `set -g allow-passthrough all`"},
		{TMUX_MONITOR_BELL, "off", "the bell is disabled; use `set -gw monitor-bell on`"},
		{TMUX_VISUAL_BELL, "on",
		 "the bell is replaced by a message; use `set -g visual-bell off` or `both`"},
		{TMUX_BELL_ACTION, "none", "the bell is disabled; use `set -g bell-action any`"},
		{TMUX_BELL_ACTION, "current",
		 "the bell is disabled in hidden windows; use `set -g bell-action any`"},
		{TMUX_BELL_ACTION, "other",
		 "the bell is disabled in the current window; use `set -g bell-action any`"},
	};
	for (size_t i = 0; i < ARRAY_LEN(problems); i++) {
		if (tmux_has(trial, problems[i].fact, problems[i].value)) {
			report(trial, "tmux", ALERT_CHECK_WARNING, "%s", problems[i].advice);
		}
	}
	if (trial->settings->terminal.title && tmux_has(trial, TMUX_SET_TITLES, "off")) {
		report(trial, "title", ALERT_CHECK_OFF,
		       "the waiting count is only the pane's title; `set -g set-titles on` shows "
		       "it in the window's");
	}
}

/* Standard output may be a pipe, or hold JSON. */
static bool send_to_terminal(struct trial *trial, const char *name, const char *bytes)
{
	int terminal = open("/dev/tty", O_WRONLY | O_NOCTTY | O_CLOEXEC);
	bool sent = terminal >= 0 && write(terminal, bytes, strlen(bytes)) >= 0;
	if (terminal >= 0) {
		close(terminal);
	}
	if (!sent) {
		report(trial, name, ALERT_CHECK_WARNING,
		       "there is no terminal; run this where the dashboard runs");
	}
	return sent;
}

static void try_notification(struct trial *trial)
{
	static const int numbers[] = {[OSC_9] = 9, [OSC_777] = 777, [OSC_99] = 99};
	enum osc_kind setting = trial->settings->terminal.notification;
	enum osc_kind kind = terminal_notification_kind(setting, tmux_fact(trial, TMUX_CLUES));
	if (kind == OSC_NONE) {
		report(trial, "notification", ALERT_CHECK_OFF, "%s",
		       setting == OSC_NONE ? "terminal.notification is none"
					   : "this terminal takes no notification sequence");
		return;
	}
	struct message message = message_compose(&trial->happening, true);
	struct buf bytes = {0};
	osc_add_notification(&bytes, kind, "doctor", &message, terminal_in_tmux());
	if (send_to_terminal(trial, "notification", buf_str(&bytes))) {
		report(trial, "notification", ALERT_CHECK_OK,
		       "sent OSC %d; if nothing appeared, try another terminal.notification",
		       numbers[kind]);
	}
	buf_finish(&bytes);
	message_finish(&message);
}

static void try_terminal(struct trial *trial)
{
	if (terminal_in_tmux()) {
		ask_tmux(trial);
	}
	if (is_on(trial, "bell", trial->settings->terminal.bell, "terminal.bell") &&
	    send_to_terminal(trial, "bell", "\a")) {
		report(trial, "bell", ALERT_CHECK_OK,
		       "rang; if nothing happened, the bell is disabled in the terminal's "
		       "settings");
	}
	try_notification(trial);
	check_tmux(trial);

	const char *locale = str_or(getenv("LC_ALL"), str_or(getenv("LC_CTYPE"), getenv("LANG")));
	const char *encoding = strchr(str_or(locale, ""), '.');
	static const char *const spellings[] = {"UTF-8", "utf8"};
	if (str_index(spellings, ARRAY_LEN(spellings),
		      encoding ? encoding + 1 : str_or(locale, "")) < 0) {
		report(trial, "locale", ALERT_CHECK_WARNING,
		       "no UTF-8 in the locale %s, so Chinese may not show; set LANG=C.UTF-8",
		       str_or(locale, "C"));
	}
}

void doctor_alert(const struct settings *settings, const struct folders *folders,
		  struct alert_check_sink sink)
{
	char text[] = "This is a test of the alerts.";
	struct trial trial = {
		.settings = settings,
		.folders = folders,
		.sink = sink,
		.happening = {.kind = HAPPENING_NOTICE, .alerts = true, .text = text},
	};
	if (!settings->alerts.enabled) {
		report(&trial, "alerts", ALERT_CHECK_WARNING,
		       "alerts.enabled is off, so every channel is silent");
		return;
	}
	int status = uv_loop_init(&trial.loop);
	if (status != 0) {
		report(&trial, "alerts", ALERT_CHECK_FAILED, "%s", uv_strerror(status));
		return;
	}
	try_terminal(&trial);
	try_sound(&trial);
	try_desktop(&trial);
	try_hook(&trial);
	uv_run(&trial.loop, UV_RUN_DEFAULT);
	uv_loop_close(&trial.loop);
	strlist_finish(&trial.tmux);
}
