#include <stdlib.h>

#include "base/i18n.h"
#include "ui/dialogs/box.h"
#include "ui/modal.h"

enum {
	MARK_COLS = 2,
	GAP_COLS = 2,
};

struct open_picker {
	struct box box;
	struct choice *choices; /* their strings are in `strings` */
	size_t count;
	struct strlist strings;
	struct cursor cursor;
	int label_cols;
	void (*choose)(struct ui *ui, void *context, size_t index);
};

static int note_cols(const struct open_picker *picker, int cols)
{
	return cols - MARK_COLS - picker->label_cols - GAP_COLS;
}

static void draw_choice(const struct open_picker *picker, struct area row, size_t index,
			bool with_note)
{
	const struct choice *choice = &picker->choices[index];
	struct area line = area_inset(row, 1);
	if (choice->heading) {
		put(&line, STYLE_HEADING, choice->label);
		return;
	}
	put_column(&line, MARK_COLS, STYLE_ACCENT, choice->current ? glyph(GLYPH_ON) : "");
	if (with_note && choice->note != NULL) {
		put_column(&line, picker->label_cols + GAP_COLS, choice->style, choice->label);
		put(&line, STYLE_MUTED, choice->note);
	} else {
		put(&line, choice->style, choice->label);
	}
	if (index == picker->cursor.index) {
		area_select(row);
	}
}

/* The rows to keep for the note of whichever choice is selected, when they do not fit beside. */
static size_t note_rows(const struct open_picker *picker, int cols)
{
	size_t rows = 0;
	bool all_fit = true;
	for (size_t i = 0; i < picker->count; i++) {
		if (picker->choices[i].note != NULL) {
			struct doc note = {0};
			doc_paragraph(&note, STYLE_PLAIN, picker->choices[i].note);
			rows = MAX(rows, doc_rows(&note, cols));
			all_fit = all_fit &&
				  put_cols(picker->choices[i].note) <= note_cols(picker, cols);
			doc_finish(&note);
		}
	}
	return all_fit ? 0 : rows;
}

static void draw(void *self, struct area area)
{
	struct open_picker *picker = self;
	const int cols = box_cols(area);
	const size_t body_rows = doc_rows(&picker->box.head.body, cols);
	const size_t below = note_rows(picker, cols);
	const size_t wanted = body_rows + (body_rows > 0) + picker->count + below + (below > 0);
	struct area inside = box_draw(&picker->box, area, wanted);
	const bool is_tight = (size_t)inside.rows < wanted;
	const size_t share = is_tight ? (size_t)inside.rows / 4 : wanted;
	if (below > 0) {
		struct doc note = {0};
		doc_paragraph(&note, share > 1 ? STYLE_PLAIN : STYLE_ITALIC,
			      picker->choices[picker->cursor.index].note);
		doc_draw(&note, area_take_bottom(&inside, (int)MIN(below, MAX(share, 1))), NULL);
		area_fill(area_take_bottom(&inside, share > 1 ? 1 : 0), STYLE_MUTED,
			  glyph(GLYPH_ACROSS));
		doc_finish(&note);
	}
	doc_draw(&picker->box.head.body, area_take_top(&inside, (int)MIN(body_rows, share)), NULL);
	area_take_top(&inside, body_rows > 0 && !is_tight ? 1 : 0);
	inside = box_widen(inside);
	struct cursor *cursor = &picker->cursor;
	if (cursor->index > 0 && picker->choices[cursor->index - 1].heading) {
		cursor->scroll.top = MIN(cursor->scroll.top, cursor->index - 1);
	}
	cursor_fit(cursor, picker->count, inside.rows);
	for (size_t row = 0; row < cursor->scroll.page && cursor->scroll.top + row < picker->count;
	     row++) {
		draw_choice(picker, area_row(inside, (int)row), cursor->scroll.top + row,
			    below == 0);
	}
	area_scrollbar(inside, cursor->scroll.top, picker->count);
}

static void offers(void *self, struct offers *offers)
{
	(void)self;
	offer(offers, ACTION_OPEN, tr("choose"));
	offer(offers, ACTION_BACK, tr("cancel"));
}

static void step_off_headings(struct open_picker *picker, bool upwards)
{
	size_t *index = &picker->cursor.index;
	while (upwards && *index > 0 && picker->choices[*index].heading) {
		--*index;
	}
	while (*index + 1 < picker->count && picker->choices[*index].heading) {
		++*index;
	}
}

static void act(void *self, enum action action)
{
	struct open_picker *picker = self;
	const size_t index = picker->cursor.index;
	if (cursor_act(&picker->cursor, action)) {
		step_off_headings(picker, picker->cursor.index < index);
	} else if (action == ACTION_BACK) {
		ui_close(picker->box.ui);
	} else if (action == ACTION_OPEN && index < picker->count &&
		   !picker->choices[index].heading && ui_may_submit(picker->box.ui)) {
		ui_close(picker->box.ui);
		picker->choose(picker->box.ui, picker->box.head.context, index);
	}
}

static bool is_stale(void *self)
{
	struct open_picker *picker = self;
	return box_is_stale(&picker->box);
}

static void destroy(void *self)
{
	struct open_picker *picker = self;
	box_finish(&picker->box);
	strlist_finish(&picker->strings);
	free(picker->choices);
	free(picker);
}

static const char *keep(struct open_picker *picker, const char *text)
{
	if (text == NULL) {
		return NULL;
	}
	strlist_add(&picker->strings, text);
	return picker->strings.items[picker->strings.count - 1];
}

void dialog_pick(struct ui *ui, const struct picker *picker)
{
	static const struct modal_ops ops = {draw, offers, act, NULL, is_stale, destroy, true};
	struct open_picker *open = xmalloc(sizeof(*open));
	*open = (struct open_picker){.choices = xcalloc(picker->count + 1, sizeof(struct choice)),
				     .count = picker->count,
				     .cursor.scroll.total = picker->count,
				     .choose = picker->choose};
	box_init(&open->box, ui, &picker->head);
	bool has_current = false;
	for (size_t i = 0; i < picker->count; i++) {
		struct choice *choice = &open->choices[i];
		*choice = picker->choices[i];
		choice->label = keep(open, choice->label);
		choice->note = keep(open, choice->note);
		if (choice->note != NULL) {
			open->label_cols = MAX(open->label_cols, put_cols(choice->label));
		}
		if (choice->current && !has_current) {
			has_current = true;
			open->cursor.index = i;
		}
	}
	step_off_headings(open, false);
	ui_open(ui, &ops, open);
}
