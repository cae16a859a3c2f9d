#include "ui/screens/history.h"

#include <stdlib.h>

#include "base/i18n.h"

static const struct {
	const char *title;
	const char *as_next; /* in the footer */
	const struct screen_ops *ops;
} pages[] = {
	{N_("Log"), N_("log"), &history_log_page},
	{N_("Report"), N_("report"), &history_report_page},
	{N_("Rules"), N_("rules"), &history_rules_page},
};

struct history {
	size_t current;
	void *pages[ARRAY_LEN(pages)];
};

static void *create(struct ui *ui)
{
	struct history *self = xcalloc(1, sizeof(*self));

	for (size_t i = 0; i < ARRAY_LEN(pages); i++) {
		self->pages[i] = pages[i].ops->create(ui);
	}
	return self;
}

static void destroy(void *context)
{
	struct history *self = context;

	for (size_t i = 0; i < ARRAY_LEN(pages); i++) {
		pages[i].ops->destroy(self->pages[i]);
	}
	free(self);
}

static void enter(void *context)
{
	struct history *self = context;

	self->current = 0;
	for (size_t i = 0; i < ARRAY_LEN(pages); i++) {
		pages[i].ops->enter(self->pages[i]);
	}
}

static void draw(void *context, struct area area)
{
	struct history *self = context;
	struct area line = area_take_top(&area, 1);

	for (size_t i = 0; i < ARRAY_LEN(pages); i++) {
		put_format(&line, i == self->current ? STYLE_KEY : STYLE_MUTED,
			   i == self->current ? " [%s]" : "  %s ", tr(pages[i].title));
	}
	pages[self->current].ops->draw(self->pages[self->current], area);
}

static void offers(void *context, struct offers *offers)
{
	struct history *self = context;

	offer(offers, ACTION_NEXT, tr(pages[(self->current + 1) % ARRAY_LEN(pages)].as_next));
	pages[self->current].ops->offers(self->pages[self->current], offers);
}

static bool act(void *context, enum action action)
{
	struct history *self = context;

	if (action == ACTION_NEXT || action == ACTION_PREVIOUS) {
		self->current += action == ACTION_NEXT ? 1 : ARRAY_LEN(pages) - 1;
		self->current %= ARRAY_LEN(pages);
		return true;
	}
	return pages[self->current].ops->act(self->pages[self->current], action);
}

static void filter(void *context, const char *text)
{
	struct history *self = context;

	for (size_t i = 0; i < ARRAY_LEN(pages); i++) {
		if (pages[i].ops->filter) {
			pages[i].ops->filter(self->pages[i], text);
		}
	}
	/* A report cannot be searched, so show what the filter finds. */
	if (!pages[self->current].ops->filter) {
		self->current = 0;
	}
}

const struct screen_ops history_screen = {
	.create = create,
	.destroy = destroy,
	.enter = enter,
	.draw = draw,
	.offers = offers,
	.act = act,
	.filter = filter,
};
