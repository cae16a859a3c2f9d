/* The layout that Sessions, History and Settings share: a list, and the detail of one row. */
#pragma once

#include "ui/doc.h"

struct console;

struct panes {
	struct area list;
	struct area detail; /* has no rows when there is no room */
};

/*
 * The detail goes beside the list on a wide or flat screen, and otherwise below it, where it gets
 * at least `detail_rows` and whatever a list of `list_rows` leaves. Draws the line between them.
 */
struct panes panes_split(struct area area, size_t list_rows, int detail_rows);
/* Calls `draw_row` for each row in view, with the line that is left between the margins. */
void panes_list(struct area area, struct cursor *cursor, size_t count,
		void (*draw_row)(void *context, size_t index, struct area line), void *context);
/* What to say in place of a list. `hint` may be NULL. */
void panes_message(struct area area, enum style style, const char *text, const char *hint);
/* A column of `cols`, and the gap after it. A column of no width takes nothing. */
void put_cell(struct area *line, int cols, enum style style, const char *text);
/* The home folder of the host with this key (NULL: the first), or NULL when it is not known. */
const char *home_of_host(const struct console *console, const char *key);
