/* Places in things that are longer than the screen. `{0}` is the start. */
#pragma once

#include <stdbool.h>

#include "ui/action.h"

/* `total` and `page` are as last drawn. */
struct scroll {
	size_t top;
	size_t total;
	size_t page;
};

/* A list's selected row, and the part of the list that shows it. */
struct cursor {
	size_t index;
	struct scroll scroll;
};

/* Both take up, down, the page keys, top and end, and return false for any other action. */
bool scroll_act(struct scroll *scroll, enum action action);
bool cursor_act(struct cursor *cursor, enum action action);

/* Call before drawing `total` rows in `rows`. The cursor's row is brought into view. */
void scroll_fit(struct scroll *scroll, size_t total, int rows);
void cursor_fit(struct cursor *cursor, size_t total, int rows);
