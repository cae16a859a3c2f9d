/* All use of curses. These block while the terminal is stalled, and serve one thread at a time. */
#pragma once

#include "base/error.h"
#include "ui/canvas.h"

/* Sets the tty's modes. The first frame switches to the full screen. */
bool paint_start(struct error *error);
void paint_stop(void);
/* New bytes that undo whatever painting has done to the terminal, for use without curses. */
char *paint_undo_bytes(void);

/* `shown` is the frame before it, or NULL when nothing on the screen can be relied on. */
void paint_frame(const struct canvas *frame, const struct canvas *shown);
void paint_bytes(const char *bytes, size_t len);
/* Hands the terminal back until the next frame. */
void paint_leave(void);
