#include "backends/alert/terminal.h"

#include <stdlib.h>
#include <string.h>

#include "backends/alert/channel.h"
#include "backends/alert/osc.h"
#include "backends/process.h"

#define TITLE_SAVE "\x1b[22;2t"
#define TITLE_FORMAT "\x1b]2;%s\x1b\\"
/* A terminal with no stack of titles must not be left showing an old count. */
#define TITLE_RESTORE "\x1b]2;\x1b\\\x1b[23;2t"

enum {
	BURST_LIMIT = 8, /* a long queue found at start must not bury the screen in pop-ups */
	BURST_MS = 3000,
	TMUX_LIMIT_MS = 2000,
	MAX_WITHDRAWABLE = 64,
};

struct unsent {
	char id[HASH_HEX_BYTES];
	bool is_request;
	struct message message;
};

struct terminal_alerts {
	uv_loop_t *loop;
	struct terminal_output output;
	const struct settings *settings;
	char *title; /* NULL while the terminal has its own */
	struct process *tmux;
	struct {
		struct unsent *items;
		size_t count;
		size_t capacity;
	} unsent;
	struct strlist withdrawable;
	uint64_t burst_started_ms;
	unsigned burst_count;
};

bool terminal_in_tmux(void)
{
	return !str_empty(getenv("TMUX"));
}

static enum osc_kind kind_from_environment(void)
{
	static const char *const naming[] = {"TERM_PROGRAM", "TERM", "LC_TERMINAL"};
	static const char *const marking[] = {"KITTY_WINDOW_ID", "WEZTERM_PANE", "WT_SESSION",
					      "ALACRITTY_WINDOW_ID", "VTE_VERSION"};
	struct buf clues = {0};
	for (size_t i = 0; i < ARRAY_LEN(naming); i++) {
		buf_printf(&clues, "%s ", str_or(getenv(naming[i]), ""));
	}
	for (size_t i = 0; i < ARRAY_LEN(marking); i++) {
		buf_printf(&clues, "%s ", getenv(marking[i]) ? marking[i] : "");
	}
	enum osc_kind kind = osc_for_terminal(buf_str(&clues));
	buf_finish(&clues);
	return kind;
}

enum osc_kind terminal_notification_kind(enum osc_kind setting, const char *tmux_clues)
{
	/* Inside tmux, the environment tells of the terminal that started the server, long ago. */
	enum osc_kind kind =
		setting != OSC_AUTO ? setting : osc_for_terminal(str_or(tmux_clues, ""));
	kind = kind != OSC_AUTO ? kind : kind_from_environment();
	return kind != OSC_AUTO ? kind : OSC_9;
}

static void send_bytes(struct terminal_alerts *alerts, struct buf *bytes)
{
	if (bytes->len > 0) {
		alerts->output.write(alerts->output.context, bytes->data, bytes->len);
	}
	buf_finish(bytes);
}

static void drop_withdrawable(struct terminal_alerts *alerts, size_t index)
{
	free(alerts->withdrawable.items[index]);
	LIST_DROP(&alerts->withdrawable, index);
}

static void send_unsent(struct terminal_alerts *alerts, const char *tmux_clues)
{
	enum osc_kind kind =
		terminal_notification_kind(alerts->settings->terminal.notification, tmux_clues);
	struct buf bytes = {0};
	for (size_t i = 0; i < alerts->unsent.count; i++) {
		struct unsent *unsent = &alerts->unsent.items[i];
		osc_add_notification(&bytes, kind, unsent->id, &unsent->message,
				     terminal_in_tmux());
		if (kind == OSC_99 && unsent->is_request) {
			strlist_add(&alerts->withdrawable, unsent->id);
		}
		message_finish(&unsent->message);
	}
	alerts->unsent.count = 0;
	while (alerts->withdrawable.count > MAX_WITHDRAWABLE) {
		drop_withdrawable(alerts, 0);
	}
	send_bytes(alerts, &bytes);
}

static void on_tmux_answer(void *context, const struct process_result *result)
{
	struct terminal_alerts *alerts = context;
	alerts->tmux = NULL;
	send_unsent(alerts, result->output);
}

/* Asked each time, since the user may have attached from another terminal meanwhile. */
static bool ask_tmux(struct terminal_alerts *alerts)
{
	if (!alerts->tmux) {
		const char *argv[] = {"tmux", "display-message", "-p", TERMINAL_TMUX_CLUES, NULL};
		struct process_options options = {.argv = argv,
						  .timeout_ms = TMUX_LIMIT_MS,
						  .on_exit = on_tmux_answer,
						  .context = alerts};
		alerts->tmux = process_start(alerts->loop, &options, NULL);
	}
	return alerts->tmux != NULL;
}

static void withdraw(struct terminal_alerts *alerts, const char *key)
{
	for (size_t i = alerts->unsent.count; i-- > 0;) {
		if (str_equal(alerts->unsent.items[i].id, key)) {
			message_finish(&alerts->unsent.items[i].message);
			LIST_DROP(&alerts->unsent, i);
		}
	}
	struct buf bytes = {0};
	for (size_t i = alerts->withdrawable.count; i-- > 0;) {
		if (str_equal(alerts->withdrawable.items[i], key)) {
			osc_add_withdrawal(&bytes, key, terminal_in_tmux());
			drop_withdrawable(alerts, i);
		}
	}
	send_bytes(alerts, &bytes);
}

static bool burst_has_room(struct terminal_alerts *alerts)
{
	uint64_t now_ms = uv_now(alerts->loop);
	if (now_ms - alerts->burst_started_ms > BURST_MS) {
		alerts->burst_started_ms = now_ms;
		alerts->burst_count = 0;
	}
	return alerts->burst_count++ < BURST_LIMIT;
}

void terminal_alerts_announce(struct terminal_alerts *alerts, const struct happening *happening)
{
	if (channel_ended_key(happening)) {
		withdraw(alerts, channel_ended_key(happening));
	}
	enum osc_kind setting = alerts->settings->terminal.notification;
	if (!happening->alerts || !alerts->settings->alerts.enabled || setting == OSC_NONE ||
	    !burst_has_room(alerts)) {
		return;
	}
	struct unsent unsent = {
		.is_request = happening->kind == HAPPENING_REQUEST && happening->entry,
		.message = message_compose(happening, false),
	};
	memcpy(unsent.id, unsent.is_request ? happening->entry->key : happening->identity,
	       sizeof(unsent.id));
	LIST_PUSH(&alerts->unsent, unsent);
	if (setting != OSC_AUTO || !terminal_in_tmux() || !ask_tmux(alerts)) {
		send_unsent(alerts, NULL);
	}
}

void terminal_alerts_ring(struct terminal_alerts *alerts)
{
	if (alerts->settings->alerts.enabled && alerts->settings->terminal.bell) {
		alerts->output.write(alerts->output.context, "\a", 1);
	}
}

static bool wants_title(const struct terminal_alerts *alerts)
{
	/* These have no title, and some would print the sequence. */
	const char *term = getenv("TERM");
	bool has_title =
		!str_starts(term, "linux") && !str_starts(term, "vt") && !str_equal(term, "dumb");
	return has_title && alerts->settings->alerts.enabled && alerts->settings->terminal.title;
}

void terminal_alerts_show_count(struct terminal_alerts *alerts, size_t waiting, bool connected)
{
	if (!wants_title(alerts)) {
		return;
	}
	char *title = waiting > 0 ? xasprintf("(%zu%s) dsh-console", waiting, connected ? "" : "?")
				  : xstrdup(connected ? "dsh-console" : "(?) dsh-console");
	struct buf bytes = {0};
	if (!str_equal(title, alerts->title)) {
		buf_printf(&bytes, "%s" TITLE_FORMAT, alerts->title ? "" : TITLE_SAVE, title);
	}
	free(alerts->title);
	alerts->title = title;
	send_bytes(alerts, &bytes);
}

void terminal_alerts_restore_title(struct terminal_alerts *alerts)
{
	if (alerts->title) {
		alerts->output.write(alerts->output.context, TITLE_RESTORE, strlen(TITLE_RESTORE));
		str_set(&alerts->title, NULL);
	}
}

void terminal_alerts_configure(struct terminal_alerts *alerts, const struct settings *settings)
{
	alerts->settings = settings;
	if (!wants_title(alerts)) {
		terminal_alerts_restore_title(alerts);
	}
}

struct terminal_alerts *terminal_alerts_new(uv_loop_t *loop, struct terminal_output output,
					    const struct settings *settings)
{
	struct terminal_alerts *alerts = xmalloc(sizeof(*alerts));
	*alerts = (struct terminal_alerts){.loop = loop, .output = output, .settings = settings};
	return alerts;
}

void terminal_alerts_free(struct terminal_alerts *alerts)
{
	if (!alerts) {
		return;
	}
	terminal_alerts_restore_title(alerts);
	process_stop(alerts->tmux);
	for (size_t i = 0; i < alerts->unsent.count; i++) {
		message_finish(&alerts->unsent.items[i].message);
	}
	free(alerts->unsent.items);
	strlist_finish(&alerts->withdrawable);
	free(alerts);
}
