/* Bytes from the terminal, as keys and pastes. Mouse reports are read and dropped. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

enum {
	INPUT_ESCAPE_MS = 50, /* how long a bare ESC waits for the rest of a sequence */
	INPUT_PASTE_BYTES = 64 * 1024,
};

/* A key is a code point, a control character or one of these, with or without KEY_ALT. */
enum {
	KEY_TAB = '\t',
	KEY_RETURN = '\r',
	KEY_ESCAPE = 0x1b,
	KEY_RUBOUT = 0x7f,
	KEY_ARROW_UP = 0x200000,
	KEY_ARROW_DOWN,
	KEY_ARROW_RIGHT,
	KEY_ARROW_LEFT,
	KEY_PAGE_UP,
	KEY_PAGE_DOWN,
	KEY_FIRST, /* Home */
	KEY_LAST,  /* End */
	KEY_DELETE,
	KEY_BACK_TAB,
	KEY_OTHER,
	KEY_PASTE,
	KEY_FOCUS_LOST, /* the terminal's report; that of focus gained is dropped */
	KEY_FUNCTION,   /* plus 1 to 12 */
	KEY_ALT = 0x400000,
};

#define KEY_CTRL(letter) ((uint32_t)(letter)&0x1fU)

struct key {
	uint32_t code;
	const char *paste; /* with KEY_PASTE; NULL when it was longer than INPUT_PASTE_BYTES */
};

struct key_sink {
	void (*take)(void *context, const struct key *key);
	void *context;
};

/* `{0}` is the start. */
struct input {
	char pending[32];
	size_t pending_len;
	bool escape_sent; /* a bare ESC went out as a key, and may yet start a sequence */
	bool pasting;
	size_t paste_end_matched;
	struct buf paste;
};

void input_feed(struct input *input, const char *bytes, size_t len, struct key_sink sink);
/* While this holds, call input_time_out() after INPUT_ESCAPE_MS without bytes. */
bool input_awaits_escape(const struct input *input);
void input_time_out(struct input *input, struct key_sink sink);
void input_finish(struct input *input);

bool key_is_printable(uint32_t code);
bool key_is_arrow(uint32_t code);
