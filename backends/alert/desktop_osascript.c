/* macOS's Notification Center. Reached this way, it has no buttons and nothing is withdrawn. */
#include "backends/alert/desktop.h"

#include <stdlib.h>

#include "backends/process.h"
#include "base/buf.h"
#include "base/i18n.h"

enum {
	SCRIPT_LIMIT_MS = 10000,
};

struct desktop {
	uv_loop_t *loop;
	struct channel_listener listener;
	struct process *process;
	struct buf script; /* for the next run */
	size_t queued;
};

const char *desktop_absence(void)
{
#ifdef __APPLE__
	return channel_over_ssh() ? "an SSH session has no desktop" : NULL;
#else
	return "this build has no D-Bus support; install libdbus's headers and build again";
#endif
}

static void run_script(struct desktop *desktop);

static void report_failure(struct desktop *desktop, const char *cause)
{
	channel_failed(desktop->listener, tr("The desktop notification was not shown: %s"), cause);
}

static void on_script_exit(void *context, const struct process_result *result)
{
	struct desktop *desktop = context;
	desktop->process = NULL;
	if (result->status == 0 && !result->timed_out) {
		channel_worked(desktop->listener);
	} else {
		char *cause = channel_exit_text("osascript", result);
		report_failure(desktop, cause);
		free(cause);
	}
	run_script(desktop);
}

static void run_script(struct desktop *desktop)
{
	if (desktop->process || desktop->queued == 0) {
		return;
	}
	/* On standard input, since any user can read a command line. */
	const char *argv[] = {"osascript", "-", NULL};
	struct process_options options = {
		.argv = argv,
		.input = buf_str(&desktop->script),
		.timeout_ms = SCRIPT_LIMIT_MS,
		.on_exit = on_script_exit,
		.context = desktop,
	};
	struct error error = {0};
	desktop->process = process_start(desktop->loop, &options, &error);
	if (!desktop->process) {
		report_failure(desktop, error.message);
	}
	buf_finish(&desktop->script);
	desktop->queued = 0;
}

static void add_quoted(struct buf *script, const char *text)
{
	buf_add_char(script, '"');
	for (const char *at = text; *at; at++) {
		buf_add_str(script, *at == '"' || *at == '\\' || *at == '\n' ? "\\" : "");
		buf_add(script, *at == '\n' ? "n" : at, 1);
	}
	buf_add_char(script, '"');
}

void desktop_show(struct desktop *desktop, const struct happening *happening,
		  const struct settings *settings)
{
	if (desktop->queued >= DESKTOP_MAX_SHOWN) {
		return;
	}
	struct message message = message_compose(happening, settings->desktop.details);
	buf_add_str(&desktop->script, "display notification ");
	add_quoted(&desktop->script, message.body);
	buf_add_str(&desktop->script, " with title ");
	add_quoted(&desktop->script, message.title);
	buf_add_char(&desktop->script, '\n');
	message_finish(&message);
	desktop->queued++;
	run_script(desktop);
}

void desktop_withdraw(struct desktop *desktop, const char *key)
{
	(void)desktop;
	(void)key;
}

struct desktop *desktop_new(uv_loop_t *loop, struct event_sink sink,
			    struct channel_listener listener)
{
	(void)sink;
	struct desktop *desktop = xmalloc(sizeof(*desktop));
	*desktop = (struct desktop){.loop = loop, .listener = listener};
	return desktop;
}

void desktop_free(struct desktop *desktop)
{
	process_stop(desktop->process);
	buf_finish(&desktop->script);
	free(desktop);
}
