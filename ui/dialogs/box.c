#include "ui/dialogs/box.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "ui/modal.h"

enum {
	BOXED_FROM_COLS = 60,
	BOXED_FROM_ROWS = 12,
	INSIDE_COLS = 84,
	BORDER_COLS = 2,
	POINTER_COLS = 2,
	FIELD_ROWS = 4,
};

void box_init(struct box *box, struct ui *ui, const struct dialog_head *head)
{
	*box = (struct box){ui, xstrdup(head->title), *head};
	box->head.title = box->title;
}

void box_finish(struct box *box)
{
	if (box->head.release != NULL) {
		box->head.release(box->head.context);
	}
	doc_finish(&box->head.body);
	free(box->title);
}

bool box_is_stale(const struct box *box)
{
	return box->head.is_stale != NULL && box->head.is_stale(box->ui, box->head.context);
}

static bool is_boxed(struct area area)
{
	return area.cols >= BOXED_FROM_COLS && area.rows >= BOXED_FROM_ROWS;
}

int box_cols(struct area area)
{
	return is_boxed(area) ? MIN(area.cols - 2 * BORDER_COLS - 2, INSIDE_COLS) : area.cols - 2;
}

struct area box_widen(struct area inside)
{
	if (inside.cols > 0) {
		inside.left--;
		inside.cols += 2;
	}
	return inside;
}

static void draw_edge(struct area line, enum style style, enum glyph left, enum glyph right)
{
	area_fill(line, style, glyph(GLYPH_ACROSS));
	put_right(&line, style, glyph(right));
	put(&line, style, glyph(left));
}

struct area box_draw(const struct box *box, struct area area, size_t rows)
{
	const enum style style = box->head.dangerous ? STYLE_REMOVED : STYLE_ACCENT;
	const bool boxed = is_boxed(area);
	if (boxed) {
		area_emphasise(area, STYLE_FADED);
		const int cols = box_cols(area) + 2 * BORDER_COLS;
		const int height = (int)MIN(rows + 2, (size_t)area.rows);
		area = area_part(area, (area.rows - height) / 2, (area.cols - cols) / 2 - 1, height,
				 cols + 2);
	}
	area_fill(area, STYLE_PLAIN, " ");
	area = area_inset(area, boxed ? 1 : 0);
	const struct area top = area_take_top(&area, 1);
	if (boxed) {
		draw_edge(top, style, GLYPH_TOP_LEFT, GLYPH_TOP_RIGHT);
		const struct area bottom = area_take_bottom(&area, 1);
		draw_edge(bottom, style, GLYPH_BOTTOM_LEFT, GLYPH_BOTTOM_RIGHT);
		ui_repeat_keys_on(box->ui, area_inset(bottom, 1));
		area_fill(area_take_left(&area, 1), style, glyph(GLYPH_UPRIGHT));
		area_fill(area_take_right(&area, 1), style, glyph(GLYPH_UPRIGHT));
	} else {
		area_fill(top, style, glyph(GLYPH_ACROSS));
	}
	struct area title = area_inset(top, 1);
	put_format(&title, box->head.dangerous ? STYLE_DANGER : STYLE_HEADING, " %s ", box->title);
	return area_inset(area_take_top(&area, (int)MIN(rows, (size_t)area.rows)), 1);
}

int box_field_rows(const struct field *field, int cols)
{
	const int rows = field_rows(field, cols - POINTER_COLS);
	return MIN(rows, FIELD_ROWS);
}

void box_draw_field(const struct field *field, struct area area, bool has_focus)
{
	struct area pointer = area_take_left(&area, POINTER_COLS);
	put(&pointer, has_focus ? STYLE_KEY : STYLE_MUTED, ">");
	field_draw(field, area, has_focus);
}

bool box_field_key(struct ui *ui, struct field *field, const struct key *key)
{
	const bool is_taken = field_key(field, key);
	if (field->overflows) {
		ui_say(ui, NOTICE_WARNING, tr("That was left out: the text can be at most %d KiB."),
		       FIELD_MAX_BYTES / 1024);
	}
	return is_taken;
}
