/* Tells a deliberate key from typing that was meant for another pane. Times are steady. */
#pragma once

#include "base/duration.h"
#include "core/settings.h"

enum {
	/* A key that is kept down starts to repeat within the first, and then beats the second. */
	GUARD_REPEAT_DELAY_MS = 1000,
	GUARD_REPEAT_GAP_MS = 120,
};

/* What a key would do where it lands. */
enum key_role {
	KEY_MOVES,
	KEY_NAVIGATES, /* Enter, Esc and Tab, which act at once */
	KEY_COMMANDS,  /* acts only when it stands alone */
	KEY_STRAYS,    /* means nothing there; a paste too */
};

/* `{0}` is the start. */
struct guard {
	uint32_t held; /* 0 when no key is */
	int64_t commit_ms;
	int64_t locked_until_ms;
	int64_t crowded_until_ms; /* a command before this would not stand alone */
	uint32_t last_command;
	int64_t repeat_until_ms;
};

/* To be carried out in this order. */
struct guard_ruling {
	bool commits;       /* the key that was held */
	uint32_t cancelled; /* the key that was held, or that did not stand alone; else 0 */
	bool is_typing;
	bool holds;
	bool acts;
};

struct guard_ruling guard_key(struct guard *guard, const struct settings *settings, uint32_t code,
			      enum key_role role, int64_t now_ms);
/* Tells of a key that a text field or form took, since more may follow once that has closed. */
void guard_note_text(struct guard *guard, const struct settings *settings, int64_t now_ms);
/* Whether the held key has now stood alone for long enough. It is then no longer held. */
bool guard_expire(struct guard *guard, int64_t now_ms);
int64_t guard_deadline_ms(const struct guard *guard);
