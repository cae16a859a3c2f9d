#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/spool.h"
#include "cli/wording.h"
#include "core/ledger.h"

struct watcher {
	struct app *app;
	struct spool *spool;
	uv_signal_t stop_key;
	bool json;
	size_t dropped; /* lines that the reader was too slow for, and has not been told of */
};

static void describe_entry(struct buf *line, const struct happening *happening)
{
	const struct entry *entry = happening->entry;
	buf_printf(line, "  %.*s", REQUEST_ID_CHARS, entry->key);
	if (entry->outcome != OUTCOME_PENDING) {
		buf_printf(line, "  %s%s", outcome_phrase(entry->outcome),
			   decider_phrase(entry->by));
	}
	buf_printf(line, "  %s", badge_name(entry->kind, entry->risk));
	if (entry->kind == KIND_APPROVAL && entry->tool) {
		buf_printf(line, "  %s", entry->tool);
	}
	buf_printf(line, "  %s", str_or(entry->summary, ""));
}

static char *plain_line(const struct happening *happening, int64_t now_ms)
{
	struct buf line = {0};
	buf_printf(&line, "%s  %-9s", local_time_text(now_ms, "%F %T").text,
		   happening_name(happening->kind));
	if (happening->host) {
		buf_printf(&line, "  %s", happening->host);
	}
	if (happening->entry) {
		describe_entry(&line, happening);
	}
	if (!str_empty(happening->text) &&
	    (!happening->entry || happening->kind == HAPPENING_RACE_LOST)) {
		buf_printf(&line, "  %s", happening->text);
	}
	if (!str_empty(happening->title)) {
		buf_printf(&line, "  [%s]", happening->title);
	}
	char *clean = text_clean(buf_str(&line), TEXT_ONE_LINE);
	buf_finish(&line);
	return clean;
}

static bool send_line(const struct watcher *watcher, const struct happening *happening)
{
	int64_t now_ms = app_now().wall_ms;
	cJSON *object = watcher->json ? happening_to_json(happening, now_ms) : NULL;
	char *line = object ? json_print(object) : plain_line(happening, now_ms);
	bool sent = spool_line(watcher->spool, line);
	free(line);
	cJSON_Delete(object);
	return sent;
}

static void own_up_to_dropped_lines(struct watcher *watcher)
{
	if (watcher->dropped == 0) {
		return;
	}
	struct happening notice = {
		.kind = HAPPENING_NOTICE,
		.text = xasprintf("%zu lines were dropped because the output was not read; "
				  "`dsh-console log` has every request",
				  watcher->dropped),
	};
	if (send_line(watcher, &notice)) {
		watcher->dropped = 0;
	}
	free(notice.text);
}

static void announce(void *context, const struct happening *happening)
{
	struct watcher *watcher = context;
	own_up_to_dropped_lines(watcher);
	watcher->dropped += !send_line(watcher, happening);
}

static void quit(void *context)
{
	app_quit(context);
}

static void suspend(uv_signal_t *handle, int number)
{
	(void)number;
	app_suspend(handle->data);
	raise(SIGSTOP);
}

static bool run(const struct invocation *call, struct error *error)
{
	struct watcher watcher = {.app = cli_open(call, ROLE_WATCH, error), .json = call->json};
	if (!watcher.app) {
		return false;
	}
	watcher.spool = spool_new(app_loop(watcher.app), quit, watcher.app, error);
	if (!watcher.spool) {
		app_free(watcher.app);
		return false;
	}
	uv_signal_init(app_loop(watcher.app), &watcher.stop_key);
	watcher.stop_key.data = watcher.app;
	uv_signal_start(&watcher.stop_key, suspend, SIGTSTP);
	app_observe(watcher.app, &(struct app_observer){.announce = announce, .context = &watcher});
	app_connect(watcher.app);
	app_run(watcher.app);

	app_observe(watcher.app, &(struct app_observer){0});
	uv_close((uv_handle_t *)&watcher.stop_key, NULL);
	own_up_to_dropped_lines(&watcher);
	int failure = spool_close(watcher.spool);
	app_free(watcher.app);
	return failure == 0 || failure == EPIPE ||
	       error_set(error, ERROR_FAILED, "cannot write the output: %s", strerror(failure));
}

const struct command command_watch = {
	.name = "watch",
	.summary = "run modes, rules and alerts with no screen",
	.help = "It prints a line for each event, with secrets masked, and reconnects by itself "
		"until it is stopped. Unlike the dashboard, it applies a bypass or timeout to what "
		"was already waiting without asking first.",
	.changes = true,
	.run = run,
};
