/* The `/` filter. Each screen keeps its own, which applies as it is typed. */
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "ui/frame/frame.h"
#include "ui/queue/queue.h"
#include "ui/state.h"

bool filter_matches(const char *filter, const char *const *texts, size_t count)
{
	char *words = xstrdup(str_or(filter, ""));
	char *rest = NULL;
	bool matches = true;
	for (char *word = strtok_r(words, " ", &rest); matches && word != NULL;
	     word = strtok_r(NULL, " ", &rest)) {
		matches = false;
		for (size_t i = 0; i < count && !matches; i++) {
			matches = texts[i] != NULL && strcasestr(texts[i], word) != NULL;
		}
	}
	free(words);
	return matches;
}

static void apply(struct ui *ui)
{
	const struct screen *screen = &ui->screens[ui->current];
	screen->ops->filter(screen->self, field_text(&screen->filter));
}

void filter_clear(struct ui *ui)
{
	struct field *filter = &ui->screens[ui->current].filter;
	if (filter->text.len > 0) {
		field_set(filter, "");
		apply(ui);
	}
}

static void offers(void *self, struct offers *offers)
{
	(void)self;
	offer(offers, ACTION_OPEN, tr("keep the filter"));
	offer(offers, ACTION_BACK, tr("clear"));
}

static void act(void *self, enum action action)
{
	struct ui *ui = self;
	if (action_moves(action)) {
		ui->screens[ui->current].ops->act(ui->screens[ui->current].self, action);
	} else if (action == ACTION_OPEN || action == ACTION_BACK) {
		ui_close(ui);
	}
	if (action == ACTION_BACK) {
		filter_clear(ui);
	}
}

static bool take_key(void *self, const struct key *key)
{
	struct ui *ui = self;
	if (!field_key(&ui->screens[ui->current].filter, key)) {
		return false;
	}
	apply(ui);
	return true;
}

static void destroy(void *self)
{
	(void)self;
}

static const struct modal_ops filter_ops = {
	.offers = offers, .act = act, .key = take_key, .destroy = destroy};

void filter_edit(struct ui *ui)
{
	ui_open(ui, &filter_ops, ui);
}

void filter_draw(struct ui *ui, struct area *area)
{
	const struct field *filter = &ui->screens[ui->current].filter;
	const bool has_focus = ui->modal.ops == &filter_ops;
	if (!has_focus && filter->text.len == 0) {
		return;
	}
	struct area line = area_inset(area_take_bottom(area, 1), 1);
	put_format(&line, STYLE_ACCENT | STYLE_REVERSE, " %s ", tr("Filter"));
	area_take_left(&line, 1);
	if (!has_focus) {
		char *hint = xasprintf(tr("%s clears"), ui_key(ui, ACTION_BACK).text);
		put_right(&line, STYLE_MUTED, hint);
		area_take_right(&line, 1);
		free(hint);
	}
	const size_t hidden = queue_filtered_out(ui->screens[SCREEN_QUEUE].self);
	if (ui->current == SCREEN_QUEUE && hidden > 0) {
		char *count = xasprintf(tr("%zu hidden"), hidden);
		area_take_right(&line, 1);
		put_right(&line, STYLE_WARNING | STYLE_BOLD, count);
		area_take_right(&line, 1);
		free(count);
	}
	field_draw(filter, line, has_focus);
}
