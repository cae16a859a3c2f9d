/* What a screen is to the dashboard, and what the dashboard offers a screen. */
#pragma once

#include "core/console.h"
#include "ui/action.h"
#include "ui/canvas.h"

struct ui;
struct ledger_port;

/* The world outside ui/. Each does what its namesake in app.h does, if it has one. */
struct ui_ports {
	void (*send)(void *context, const struct event *event);
	bool (*change_policy)(void *context, const struct policy_change *change,
			      struct error *error);
	bool (*change_setting)(void *context, const char *key, const char *value,
			       struct error *error);
	const char *(*config_failure)(void *context);
	const char *(*held_change)(void *context);
	void (*resolve_held_change)(void *context, bool accept);
	bool (*login)(void *context, size_t host, const char *url, struct error *error);
	void (*retry)(void *context);
	void (*play)(void *context, enum chime_sound sound);
	unsigned (*ledger_revision)(void *context);
	void (*quit)(void *context);
	void (*suspend)(void *context);
	void (*refresh)(void *context); /* repaint every cell */
	void (*wake)(void *context);    /* call ui_tick() and draw, in a later turn of the loop */
	void *context;
	const struct ledger_port *ledger; /* NULL when there is no ledger */
};

/* `enter` and `filter` may be NULL. */
struct screen_ops {
	void *(*create)(struct ui *ui);
	void (*destroy)(void *self);
	/* The user has switched to it. */
	void (*enter)(void *self);
	/* Between the header and the footer. Column 0 is for the selection's marker. */
	void (*draw)(void *self, struct area area);
	/* Movement, ACTION_OPEN and ACTION_BACK arrive without an offer: offer them for a label. */
	void (*offers)(void *self, struct offers *offers);
	/* Whether it did anything. An ACTION_BACK that did nothing clears the filter. */
	bool (*act)(void *self, enum action action);
	/* The text of the `/` filter has changed; "" is none. The dashboard edits and shows it. */
	void (*filter)(void *self, const char *text);
};

extern const struct screen_ops queue_screen;
extern const struct screen_ops sessions_screen;
extern const struct screen_ops history_screen;
extern const struct screen_ops settings_screen;

const struct console *ui_console(const struct ui *ui);
const struct ui_ports *ui_ports(const struct ui *ui);
/* The time of the key or the frame that is being handled. */
struct instant ui_now(const struct ui *ui);

/* Asks for a new frame, as when a query has been answered. After an action one comes anyway. */
void ui_invalidate(struct ui *ui);
/* While drawing: a time left or gone by, as text. A new frame comes when that text changes. */
struct time_text ui_age(struct ui *ui, int64_t elapsed_ms);
struct time_text ui_countdown(struct ui *ui, int64_t left_ms);
/* A line above the footer, for a few seconds. */
void ui_say(struct ui *ui, enum notice_level level, const char *format, ...) PRINTF_LIKE(3, 4);

/* Offers and carries out mode, stop and message. With no session, only the default mode. */
void ui_offer_session(struct offers *offers, const struct session *session);
bool ui_act_on_session(struct ui *ui, enum action action, const struct session *session);
/* Switches to the Queue and selects the oldest request of that session, if it has one. */
bool ui_show_request_of(struct ui *ui, const struct session *session);

/* Whether every host has told all that waits there. */
bool links_are_synced(const struct console *console);
/* Whether every word of `filter` is in one of the texts, in any letter case. NULLs are skipped. */
bool filter_matches(const char *filter, const char *const *texts, size_t count);
