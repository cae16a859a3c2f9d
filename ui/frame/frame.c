#include "ui/frame/frame.h"

#include "base/i18n.h"
#include "ui/doc.h"
#include "ui/queue/queue.h"
#include "ui/state.h"

enum {
	ROOMY_ROWS = 20, /* from here on, the message's row stays free */
	ROOMY_COLS = 72,
	MESSAGE_ROWS = 3, /* one fewer on a short screen */
};

static struct key_text footer_key(const struct ui *ui, enum action action)
{
	const uint32_t fixed = ui_fixed_key(ui, action);
	return fixed != 0 ? key_text(fixed) : ui_key(ui, action);
}

static int hint_cols(const struct ui *ui, const struct offer *hint)
{
	const int key_cols = put_cols(footer_key(ui, hint->action).text);
	return hint->label == NULL || key_cols == 0 ? 0 : key_cols + 1 + put_cols(hint->label);
}

static void put_hint(const struct ui *ui, struct area *line, const struct offer *hint)
{
	put(line, STYLE_KEY, footer_key(ui, hint->action).text);
	put(line, STYLE_PLAIN, " ");
	put(line, STYLE_PLAIN, hint->label);
}

static void draw_held_key(struct ui *ui, struct area line, const struct offers *offers)
{
	const char *label = tr(action_table[ui->held.action].help);
	for (size_t i = 0; i < offers->count; i++) {
		if (offers->items[i].action == ui->held.action && offers->items[i].label != NULL) {
			label = offers->items[i].label;
		}
	}
	put_format(&line, STYLE_KEY | STYLE_REVERSE, " %s %s ", key_text(ui->guard.held).text,
		   label);
	area_take_left(&line, 2);
	put(&line, STYLE_MUTED, tr("another key cancels"));
}

/* Hints are left out whole, from the last; help always stays, since it lists the rest. */
static void draw_footer(struct ui *ui, struct area line)
{
	struct offers offers = ui_offers(ui);
	if (ui->guard.held != 0) {
		draw_held_key(ui, line, &offers);
		return;
	}
	const int gap = line.cols >= ROOMY_COLS ? 3 : 2;
	const struct offer *help = NULL;
	if (offers.count > 0 && offers.items[offers.count - 1].action == ACTION_HELP) {
		help = &offers.items[--offers.count];
	}
	const int reserved =
		help != NULL && hint_cols(ui, help) > 0 ? hint_cols(ui, help) + gap : 0;
	for (size_t i = 0; i < offers.count; i++) {
		const int cols = hint_cols(ui, &offers.items[i]);
		if (i > 0 && cols + reserved > line.cols) {
			break;
		}
		if (cols > 0) {
			put_hint(ui, &line, &offers.items[i]);
			area_take_left(&line, gap);
		}
	}
	if (reserved > 0) {
		put_hint(ui, &line, help);
	}
}

void ui_repeat_keys_on(struct ui *ui, struct area line)
{
	ui->second_footer = line;
}

static void draw_second_footer(struct ui *ui)
{
	const struct offers offers = ui_offers(ui);
	struct area line = ui->second_footer;
	for (size_t i = 0; i < offers.count; i++) {
		const int cols = hint_cols(ui, &offers.items[i]);
		if (cols > 0 && cols + 2 <= line.cols) {
			put(&line, STYLE_PLAIN, " ");
			put_hint(ui, &line, &offers.items[i]);
			put(&line, STYLE_PLAIN, " ");
			area_take_left(&line, 1);
		}
	}
}

static void draw_message(struct ui *ui, struct area *area, bool keeps_row)
{
	if (ui->message.text == NULL && !ui->modal.is_paused) {
		area_take_bottom(area, keeps_row ? 1 : 0);
		return;
	}
	const bool is_info = ui->message.text == NULL || ui->message.level == NOTICE_INFO;
	struct doc doc = {0};
	doc_paragraph(&doc, is_info ? STYLE_ACCENT : STYLE_WARNING | STYLE_BOLD,
		      glyph(is_info ? GLYPH_POINTER : GLYPH_CROSS));
	doc_add(&doc, STYLE_PLAIN, " ");
	doc_hang(&doc);
	doc_add(&doc, is_info ? STYLE_PLAIN : STYLE_BOLD,
		str_or(ui->message.text, tr("Paused while you were away.")));
	const int rows = (int)MIN(doc_rows(&doc, area->cols - 2),
				  keeps_row ? MESSAGE_ROWS : MESSAGE_ROWS - 1);
	doc_draw(&doc, area_inset(area_take_bottom(area, rows), 1), NULL);
	doc_finish(&doc);
	ui_redraw_at(ui, ui->message.text != NULL ? ui->message.until_ms : NEVER);
}

void frame_draw(struct ui *ui, struct area area)
{
	const struct screen *screen = &ui->screens[ui->current];
	const bool is_roomy = area.rows >= ROOMY_ROWS;
	const struct area footer = area_inset(area_take_bottom(&area, 1), 1);
	header_draw(ui, area_inset(area_take_top(&area, 1), 1));
	/* An empty queue has room to explain the links itself. */
	banners_draw(ui, &area, ui->current != SCREEN_QUEUE || !queue_is_idle(screen->self));
	draw_message(ui, &area, is_roomy);
	filter_draw(ui, &area);
	screen->ops->draw(screen->self, area);
	ui->second_footer = (struct area){0};
	if (ui->modal.ops != NULL && ui->modal.ops->draw != NULL) {
		ui->modal.ops->draw(ui->modal.self, area);
	}
	if (ui->modal.is_paused) {
		area_emphasise(area, STYLE_FADED);
		area.canvas->cursor_col = -1;
	}
	draw_second_footer(ui);
	draw_footer(ui, footer);
}
