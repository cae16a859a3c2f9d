/*
 * A grid of styled cells. All text goes in raw: whatever a terminal must not get is spelled out
 * here, nothing is drawn outside an area, and a cut always ends in an ellipsis.
 */
#pragma once

#include <stdint.h>

#include "base/buf.h"
#include "ui/theme.h"

enum {
	CELL_CODES = 4, /* a character and its combining marks */
};

struct cell {
	uint32_t codes[CELL_CODES]; /* all 0 in the right half of a wide character */
	enum style style;
};

struct canvas {
	int cols;
	int rows;
	struct cell *cells;
	int cursor_col; /* -1 hides the cursor */
	int cursor_row;
};

/* A rectangle of a canvas. Rows and columns given to its functions count from its corner. */
struct area {
	struct canvas *canvas;
	int left;
	int top;
	int cols;
	int rows;
	bool used; /* put() has just written to its left */
};

/* Blanks `canvas`, which may be `{0}`, at this size, and returns the whole of it. */
struct area canvas_reset(struct canvas *canvas, int cols, int rows);
void canvas_finish(struct canvas *canvas);

/* Clipped to `area`. */
struct area area_part(struct area area, int row, int col, int rows, int cols);
struct area area_row(struct area area, int row);
/* Without `cols` columns on each side. */
struct area area_inset(struct area area, int cols);
/* These cut a strip off `*area` and return it. */
struct area area_take_top(struct area *area, int rows);
struct area area_take_bottom(struct area *area, int rows);
struct area area_take_left(struct area *area, int cols);
struct area area_take_right(struct area *area, int cols);

/*
 * These write one line on the first row of `*line`, and take the columns that they used off it, so
 * that calls follow one another. NULL writes nothing.
 */
void put(struct area *line, enum style style, const char *text);
void put_bytes(struct area *line, enum style style, const char *text, size_t len);
void put_format(struct area *line, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* Takes exactly `cols` columns. */
void put_column(struct area *line, int cols, enum style style, const char *text);
/* At the right end. */
void put_right(struct area *line, enum style style, const char *text);

/* The columns that put() needs for `text`. */
int put_cols(const char *text);

void area_fill(struct area area, enum style style, const char *character);
/* Adds style flags to all that is drawn there. */
void area_emphasise(struct area area, enum style flags);
/* Shows a list's row, once drawn, as the selected one. Its first column is for the marker. */
void area_select(struct area row);
/* Draws a thumb in the last column when not all of `total` rows fit. */
void area_scrollbar(struct area area, size_t top, size_t total);
void area_place_cursor(struct area area, int row, int col);
