/* The terminal. Nothing here blocks the loop but leaving it, which waits at most TERM_LEAVE_MS. */
#pragma once

#include <uv.h>

#include "base/error.h"
#include "ui/canvas.h"

enum {
	TERM_LEAVE_MS = 1000,
};

struct term;

struct term_listener {
	void (*input)(void *context, const char *bytes, size_t len);
	/* The frame that term_paint() took has been written to the terminal. */
	void (*painted)(void *context);
	/* The screen has to be drawn again: it has a new size, or the process was stopped. */
	void (*exposed)(void *context);
	/* The process is about to stop itself. term_write() still works. */
	void (*suspending)(void *context);
	void (*hung_up)(void *context);
	void *context;
};

/* Makes the C library use UTF-8 wherever it can, as under LANG=C. Call before any drawing. */
void term_choose_locale(void);

/* Takes over standard input and output. NULL on failure. */
struct term *term_open(uv_loop_t *loop, const struct term_listener *listener, struct error *error);
/* Restores the terminal. The loop must turn once more to free it. */
void term_close(struct term *term);

/* Whether the last frame has been painted, so that the next can be drawn. */
bool term_is_ready(const struct term *term);
/* A blank frame of the terminal's size, to draw on and then paint. Only while it is ready. */
struct area term_frame(struct term *term);
void term_paint(struct term *term);
/* Sends whole sequences between frames. They are dropped when a stalled terminal is far behind. */
void term_write(struct term *term, const char *bytes, size_t len);
/* Makes the next frame repaint every cell. */
void term_refresh(struct term *term);

/* Whether keys have arrived that the loop has not read yet. */
bool term_has_input(void);
/* Ctrl-Z. Returns when the process has been continued. */
void term_suspend(struct term *term);
