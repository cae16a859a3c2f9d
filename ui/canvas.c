#include "ui/canvas.h"

#include <stdlib.h>
#include <string.h>

#include "ui/piece.h"

/* No terminal is this wide, so that measuring a huge text can stop here. */
enum {
	MEASURED_BYTES = 8192,
};

static const struct cell blank = {.codes = {' '}};

static struct cell *cell_at(struct area area, int row, int col)
{
	return &area.canvas->cells[(area.top + row) * area.canvas->cols + area.left + col];
}

struct area canvas_reset(struct canvas *canvas, int cols, int rows)
{
	const size_t count = (size_t)cols * (size_t)rows;
	if (canvas->cells == NULL || cols != canvas->cols || rows != canvas->rows) {
		canvas->cells = xrealloc(canvas->cells, MAX(count, 1) * sizeof(struct cell));
	}
	for (size_t i = 0; i < count; i++) {
		canvas->cells[i] = blank;
	}
	*canvas = (struct canvas){cols, rows, canvas->cells, .cursor_col = -1};
	return (struct area){.canvas = canvas, .cols = cols, .rows = rows};
}

void canvas_finish(struct canvas *canvas)
{
	free(canvas->cells);
	*canvas = (struct canvas){0};
}

static int clamp(int value, int most)
{
	return MAX(0, MIN(value, most));
}

struct area area_part(struct area area, int row, int col, int rows, int cols)
{
	row = clamp(row, area.rows);
	col = clamp(col, area.cols);
	return (struct area){area.canvas,
			     area.left + col,
			     area.top + row,
			     clamp(cols, area.cols - col),
			     clamp(rows, area.rows - row),
			     false};
}

struct area area_row(struct area area, int row)
{
	return area_part(area, row, 0, 1, area.cols);
}

struct area area_inset(struct area area, int cols)
{
	return area_part(area, 0, cols, area.rows, area.cols - 2 * cols);
}

struct area area_take_top(struct area *area, int rows)
{
	const struct area strip = area_part(*area, 0, 0, rows, area->cols);
	area->top += strip.rows;
	area->rows -= strip.rows;
	return strip;
}

struct area area_take_bottom(struct area *area, int rows)
{
	const struct area strip = area_part(*area, area->rows - rows, 0, rows, area->cols);
	area->rows -= strip.rows;
	return strip;
}

struct area area_take_left(struct area *area, int cols)
{
	const struct area strip = area_part(*area, 0, 0, area->rows, cols);
	area->left += strip.cols;
	area->cols -= strip.cols;
	area->used = area->used || strip.cols > 0;
	return strip;
}

struct area area_take_right(struct area *area, int cols)
{
	const struct area strip = area_part(*area, 0, area->cols - cols, area->rows, cols);
	area->cols -= strip.cols;
	return strip;
}

/* Half of a wide character cannot be shown, so writing over one half blanks the other. */
static void set_cell(struct area line, int col, const struct cell *value)
{
	struct cell *cell = cell_at(line, 0, col);
	if (cell->codes[0] == 0 && value->codes[0] != 0) {
		cell[-1] = blank;
	}
	if (line.left + col + 1 < line.canvas->cols && cell[1].codes[0] == 0) {
		cell[1] = blank;
	}
	*cell = *value;
}

static void put_piece(struct area *line, enum style style, const struct piece *piece)
{
	if (piece->escape[0] != '\0') {
		for (int i = 0; i < piece->cols; i++) {
			set_cell(*line, i,
				 &(struct cell){{(uint8_t)piece->escape[i]}, STYLE_ESCAPE});
		}
	} else {
		struct cell cell = {.style = style};
		memcpy(cell.codes, piece->codes, sizeof(cell.codes));
		set_cell(*line, 0, &cell);
		if (piece->cols == 2) {
			set_cell(*line, 1, &(struct cell){.style = style});
		}
	}
	line->left += piece->cols;
	line->cols -= piece->cols;
}

static struct piece glyph_piece(const char *character)
{
	return piece_at(character, strlen(character));
}

/* When the line filled up exactly, the mark takes the place of what was written last. */
static void mark_cut(struct area *line, enum style style)
{
	const struct piece mark = glyph_piece(glyph(GLYPH_ELLIPSIS));
	if (line->cols > 0) {
		put_piece(line, style, &mark);
		line->cols = 0;
		line->used = false;
	} else if (line->used) {
		set_cell(*line, -1, &(struct cell){{mark.codes[0]}, cell_at(*line, 0, -1)->style});
	}
}

void put_bytes(struct area *line, enum style style, const char *text, size_t len)
{
	for (size_t at = 0; at < len && line->rows > 0;) {
		const struct piece piece = piece_at(text + at, len - at);
		if (piece.cols > line->cols) {
			mark_cut(line, style);
			return;
		}
		put_piece(line, style, &piece);
		line->used = true;
		at += piece.bytes;
	}
}

void put(struct area *line, enum style style, const char *text)
{
	if (text != NULL) {
		put_bytes(line, style, text, strnlen(text, MEASURED_BYTES));
	}
}

void put_format(struct area *line, enum style style, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	put(line, style, text);
	free(text);
}

void put_column(struct area *line, int cols, enum style style, const char *text)
{
	struct area column = area_take_left(line, cols);
	put(&column, style, text);
}

void put_right(struct area *line, enum style style, const char *text)
{
	struct area column = area_take_right(line, put_cols(text));
	put(&column, style, text);
}

int put_cols(const char *text)
{
	return text == NULL ? 0 : pieces_cols(text, strnlen(text, MEASURED_BYTES));
}

void area_fill(struct area area, enum style style, const char *character)
{
	const struct piece piece = glyph_piece(character);
	for (int row = 0; row < area.rows; row++) {
		struct area line = area_row(area, row);
		while (line.cols >= piece.cols) {
			put_piece(&line, style, &piece);
		}
	}
}

void area_emphasise(struct area area, enum style flags)
{
	for (int row = 0; row < area.rows; row++) {
		for (int col = 0; col < area.cols; col++) {
			cell_at(area, row, col)->style |= flags;
		}
	}
}

void area_select(struct area row)
{
	area_emphasise(row, STYLE_BOLD);
	area_fill(area_take_left(&row, 1), STYLE_KEY, glyph(GLYPH_SELECTED));
}

void area_scrollbar(struct area area, size_t top, size_t total)
{
	const size_t rows = (size_t)area.rows;
	if (total <= rows || rows == 0) {
		return;
	}
	const size_t length = MAX(1, rows * rows / total);
	const size_t start = MIN(top, total - rows) * (rows - length) / (total - rows);
	area_fill(area_part(area, (int)start, area.cols - 1, (int)length, 1), STYLE_MUTED,
		  glyph(GLYPH_THUMB));
}

void area_place_cursor(struct area area, int row, int col)
{
	if (row >= 0 && row < area.rows && col >= 0 && col < area.cols) {
		area.canvas->cursor_row = area.top + row;
		area.canvas->cursor_col = area.left + col;
	}
}
