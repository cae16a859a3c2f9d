/* The dashboard's own state, for ui.c, dispatch.c, pause.c and frame/. */
#pragma once

#include "ui/field.h"
#include "ui/guard.h"
#include "ui/modal.h"

/* In the order of ACTION_QUEUE to ACTION_SETTINGS. */
enum screen_index {
	SCREEN_QUEUE,
	SCREEN_SESSIONS,
	SCREEN_HISTORY,
	SCREEN_SETTINGS,
	SCREEN_COUNT,
};

struct screen {
	const struct screen_ops *ops;
	void *self;
	struct field filter;
};

struct modal {
	const struct modal_ops *ops; /* NULL when none is open */
	void *self;
	bool is_paused;
	bool never_pauses;
};

/* A number for what a deciding key would mean, and how far towards the user's eyes it has come. */
struct scene {
	unsigned current;
	unsigned drawn;
	unsigned painted;
	unsigned surprise; /* the latest that the user did not bring about, until it is painted */
	int64_t armed_at_ms;
	bool changed_under_modal;
};

struct ui {
	const struct console *console;
	struct ui_ports ports;
	struct instant now;
	struct keymap keymap;
	unsigned configuration;

	struct screen screens[SCREEN_COUNT];
	enum screen_index current;
	struct modal modal;
	struct {
		struct modal *items;
		size_t count;
		size_t capacity;
	} closed;
	struct drafts drafts;
	bool asked_backlog;
	int64_t policy_fresh_until_ms;

	struct input input;
	int64_t last_input_ms;
	struct guard guard;
	struct {
		enum action action;
		unsigned scene;
	} held;
	struct {
		bool is_suspect;  /* no pause since the dialog was opened */
		bool was_refused; /* so that only an Enter of its own submits */
		int64_t last_key_ms;
	} burst;
	struct scene scene;
	struct instant left_at; /* from then on, the user counts as away */

	struct notice message;
	struct area second_footer;
	bool needs_frame;
	int64_t next_frame_ms;
};

/* Catches up with the console and the clock. Call before a key is judged or a frame drawn. */
void ui_catch_up(struct ui *ui, struct instant now);
void ui_switch(struct ui *ui, enum screen_index screen);
/* The key that the open dialog has for this action whatever the bindings say, or 0. */
uint32_t ui_fixed_key(const struct ui *ui, enum action action);
struct offers ui_offers(struct ui *ui);
