/* Alerts through the dashboard's own terminal: the bell, a notification and the window title. */
#pragma once

#include <uv.h>

#include "core/effect.h"
#include "core/settings.h"

#define TERMINAL_TMUX_CLUES "#{client_termtype} #{client_termname}"

struct terminal_alerts;

/* Gets whole sequences, which must not be written into the middle of another. */
struct terminal_output {
	void (*write)(void *context, const char *bytes, size_t len);
	void *context;
};

/* Writes nothing yet. The settings live until the next terminal_alerts_configure(). */
struct terminal_alerts *terminal_alerts_new(uv_loop_t *loop, struct terminal_output output,
					    const struct settings *settings);
/* Restores the title, so the output must still work. NULL is ignored. */
void terminal_alerts_free(struct terminal_alerts *alerts);
void terminal_alerts_configure(struct terminal_alerts *alerts, const struct settings *settings);

void terminal_alerts_ring(struct terminal_alerts *alerts);
/* Takes every happening. Inside tmux the bytes follow later, once tmux has named the terminal. */
void terminal_alerts_announce(struct terminal_alerts *alerts, const struct happening *happening);
/* Writes only when the title changes. While a link is down, the count is shown as doubtful. */
void terminal_alerts_show_count(struct terminal_alerts *alerts, size_t waiting, bool connected);
/* Before a suspension. The next terminal_alerts_show_count() takes the title again. */
void terminal_alerts_restore_title(struct terminal_alerts *alerts);

bool terminal_in_tmux(void);
/* What `setting` comes to. `tmux_clues` is what tmux prints for TERMINAL_TMUX_CLUES, or NULL. */
enum osc_kind terminal_notification_kind(enum osc_kind setting, const char *tmux_clues);
