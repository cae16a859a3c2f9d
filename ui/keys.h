/* The table of actions. Bindings, the settings' names, help and the footer all come from it. */
#pragma once

#include "core/settings.h"
#include "ui/action.h"

enum {
	KEYS_PER_ACTION = 4,
};

enum action_group {
	GROUP_DECIDE,
	GROUP_SESSION,
	GROUP_MOVE,
	GROUP_HISTORY,
	GROUP_SETTINGS,
	GROUP_GENERAL,
	GROUP_COUNT,
};

struct action_row {
	const char *name; /* keys.NAME in the settings */
	const char *keys; /* the default */
	enum action_group group;
	const char *help; /* English, for tr() */
};

/* By action. The row of ACTION_NONE is empty. */
extern const struct action_row action_table[ACTION_COUNT];

struct keymap {
	uint32_t keys[ACTION_COUNT][KEYS_PER_ACTION]; /* 0 after the last */
};

/* Returned by value, as struct time_text is. */
struct key_text {
	char text[16];
};

/* The defaults under `settings->keys`. After a failure, the defaults alone. */
bool keymap_load(struct keymap *keymap, const struct settings *settings, struct error *error);
bool keys_check_settings(const struct settings *settings, struct error *error);
/* The action on offer that has this key, else the movement or navigation that has it. */
enum action keymap_find(const struct keymap *keymap, uint32_t code, const struct offers *offers);
/* The first key of an action as people read it, or "" when it has none. */
struct key_text keymap_text(const struct keymap *keymap, enum action action);
struct key_text key_text(uint32_t code);

bool action_moves(enum action action);
/* Open, back, next and previous. */
bool action_navigates(enum action action);
/* Whether it names the request on screen, which must then have been there long enough. */
bool action_decides(enum action action);
