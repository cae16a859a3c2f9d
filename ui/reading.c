#include "ui/reading.h"

#include "base/i18n.h"
#include "ui/modal.h"

bool reading_is_done(const struct reading *reading)
{
	return reading->seen_bytes >= reading->required_bytes;
}

void reading_page_on(struct reading *reading)
{
	reading->scroll.top = reading->first_unseen_row;
}

bool reading_act(struct reading *reading, enum action action)
{
	reading->has_jumped |= action == ACTION_END;
	return scroll_act(&reading->scroll, action);
}

/* The row that holds the first byte not seen. */
static size_t find_unseen_row(const struct reading *reading, struct doc *doc, int cols)
{
	const size_t row = doc_rows_up_to(doc, cols, reading->seen_bytes);
	return row > 0 && doc->rows.items[row - 1].end > reading->seen_bytes ? row - 1 : row;
}

static void note_seen(struct reading *reading, struct ui *ui, const struct doc *doc)
{
	const struct scroll *scroll = &reading->scroll;
	const size_t end = scroll->top + scroll->page;
	const bool follows_on = reading->has_jumped || scroll->top <= reading->first_unseen_row;
	if (reading_is_done(reading) || !follows_on || scroll->page == 0) {
		return;
	}
	const size_t seen = end >= scroll->total ? doc->text.len : doc->rows.items[end].start;
	if (seen > reading->seen_bytes) {
		reading->seen_bytes = seen;
		ui_scene_changed(ui, true);
	}
	/* Blank rows hold no bytes, and paging has to get past them too. */
	size_t next = end;
	/* A row that was cut off from its carets is shown again with them. */
	if (end < scroll->total && doc->rows.items[end].carets && scroll->page > 1) {
		next--;
	}
	reading->first_unseen_row = MAX(next, reading->first_unseen_row);
}

static void draw_count(const struct reading *reading, struct doc *doc, struct area line)
{
	const struct scroll *scroll = &reading->scroll;
	const size_t below = scroll->total - MIN(scroll->total, scroll->top + scroll->page);
	if (!reading_is_done(reading)) {
		const size_t required = doc_rows_up_to(doc, line.cols, reading->required_bytes);
		const size_t unseen =
			MAX(required, reading->first_unseen_row + 1) - reading->first_unseen_row;
		put_format(&line, STYLE_WARNING | STYLE_BOLD, "%s ", glyph(GLYPH_DOWN));
		put_format(&line, STYLE_BOLD,
			   unseen == 1 ? tr("%zu unseen line") : tr("%zu unseen lines"), unseen);
	} else if (below > 0) {
		put_format(&line, STYLE_MUTED, "%s ", glyph(GLYPH_DOWN));
		put_format(&line, STYLE_MUTED, tr("%zu below"), below);
	} else {
		put_format(&line, STYLE_MUTED, "%s ", glyph(GLYPH_UP));
		put_format(&line, STYLE_MUTED, tr("%zu above"), scroll->top);
	}
}

void reading_draw(struct reading *reading, struct ui *ui, struct doc *doc, struct area area,
		  bool is_covered)
{
	const int cols = area.cols - 2;
	if (cols != reading->cols) {
		reading->cols = cols;
		reading->first_unseen_row = find_unseen_row(reading, doc, cols);
	}
	const bool overflows = doc_rows(doc, cols) > (size_t)area.rows && area.rows > 1;
	const struct area last = area_inset(area_take_bottom(&area, overflows ? 1 : 0), 1);
	doc_view(doc, area, &reading->scroll);
	if (!is_covered && cols >= DOC_MIN_COLS) {
		note_seen(reading, ui, doc);
	}
	draw_count(reading, doc, last);
}
