#include "ui/screens/panes.h"

#include "core/console.h"

enum {
	WIDE_COLS = 160,
	FLAT_COLS = 100,
	FLAT_ROWS = 14,
	MIN_LIST_ROWS = 5,
	MIN_DETAIL_ROWS = 4,
	CELL_GAP_COLS = 2,
};

struct panes panes_split(struct area area, size_t list_rows, int detail_rows)
{
	struct panes panes = {.list = area, .detail = {.canvas = area.canvas}};

	/* A short list leaves room that is better used than blank. */
	if ((int)MIN(list_rows, INT16_MAX) + MIN_DETAIL_ROWS < area.rows) {
		detail_rows = MIN(detail_rows, area.rows - (int)list_rows - 1);
	}
	if (area.cols >= WIDE_COLS || (area.cols >= FLAT_COLS && area.rows < FLAT_ROWS)) {
		panes.detail = area_take_right(&panes.list, area.cols * 2 / 5);
		area_fill(area_take_right(&panes.list, 1), STYLE_MUTED, glyph(GLYPH_UPRIGHT));
	} else if (area.rows - detail_rows > (int)MIN(list_rows, MIN_LIST_ROWS)) {
		panes.detail = area;
		panes.list = area_take_top(
			&panes.detail, (int)MIN(list_rows, (size_t)(area.rows - detail_rows - 1)));
		area_fill(area_take_top(&panes.detail, 1), STYLE_MUTED, glyph(GLYPH_ACROSS));
	}
	return panes;
}

void panes_list(struct area area, struct cursor *cursor, size_t count,
		void (*draw_row)(void *context, size_t index, struct area line), void *context)
{
	cursor_fit(cursor, count, area.rows);
	for (int row = 0; row < area.rows && cursor->scroll.top + (size_t)row < count; row++) {
		size_t index = cursor->scroll.top + (size_t)row;

		draw_row(context, index, area_inset(area_row(area, row), 1));
		if (index == cursor->index) {
			area_select(area_row(area, row));
		}
	}
	area_scrollbar(area, cursor->scroll.top, count);
}

void panes_message(struct area area, enum style style, const char *text, const char *hint)
{
	struct doc doc = {0};

	doc_line(&doc, WRAP_WORDS);
	doc_paragraph(&doc, style, text);
	if (hint) {
		doc_paragraph(&doc, STYLE_MUTED, hint);
	}
	doc_view(&doc, area, NULL);
	doc_finish(&doc);
}

void put_cell(struct area *line, int cols, enum style style, const char *text)
{
	if (cols > 0) {
		put_column(line, cols, style, text);
		area_take_left(line, CELL_GAP_COLS);
	}
}

const char *home_of_host(const struct console *console, const char *key)
{
	for (size_t i = 0; i < console->hosts.count; i++) {
		if (!key || str_equal(console->hosts.items[i]->key, key)) {
			return console->hosts.items[i]->home;
		}
	}
	return NULL;
}
