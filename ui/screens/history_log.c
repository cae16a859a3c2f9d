/* The ledger, newest first, under a line on what happened since the user last looked. */
#include <stdlib.h>

#include "base/i18n.h"
#include "ui/screens/feed.h"
#include "ui/screens/history.h"
#include "ui/screens/history_entry.h"
#include "ui/screens/history_filter.h"
#include "ui/screens/panes.h"

enum {
	PAGE_ENTRIES = 200,
	MAX_ENTRIES = 5000,
	MIN_DETAIL_ROWS = 8,
};

struct log_page {
	struct ui *ui;
	struct history_filter filter;
	unsigned filter_changes;
	struct feed list;
	unsigned list_answers;
	struct cursor cursor;
	char *selected; /* its key */
	struct feed away;
	struct feed detail;
	unsigned detail_answers;
	struct doc doc;
	struct scroll scroll;
	bool searching; /* the list is still that of the last filter */
	bool opened;    /* the detail fills the screen */
};

static void select_row(struct log_page *self)
{
	const struct entry_list *entries = &self->list.page.entries;

	self->cursor.index = MIN(self->cursor.index, MAX(entries->count, 1) - 1);
	const char *key = entries->count > 0 ? entries->items[self->cursor.index]->key : NULL;
	if (!str_equal(key, self->selected)) {
		str_set(&self->selected, key);
		feed_restart(&self->detail);
		self->scroll = (struct scroll){0};
	}
}

/* At the top the list follows what is newest. Anywhere else, the selected entry stays put. */
static void follow_selection(struct log_page *self)
{
	const struct entry_list *entries = &self->list.page.entries;
	struct cursor *cursor = &self->cursor;

	for (size_t i = 0; (cursor->index > 0 || self->opened) && i < entries->count; i++) {
		if (str_equal(entries->items[i]->key, self->selected)) {
			size_t row = cursor->index - MIN(cursor->scroll.top, cursor->index);

			cursor->index = i;
			cursor->scroll.top = i - MIN(row, i);
		}
	}
	select_row(self);
}

static void refresh(struct log_page *self)
{
	struct ledger_query query = {
		.filter = history_filter_query(&self->filter),
		.limit = PAGE_ENTRIES,
		.brief = true,
	};
	size_t count = self->list.page.entries.count;

	if (self->filter_changes != self->filter.changes) {
		self->filter_changes = self->filter.changes;
		self->searching = true;
		self->cursor.index = 0;
		self->opened = false;
		feed_restart(&self->list);
	}
	if (self->list_answers != self->list.answers) {
		self->list_answers = self->list.answers;
		self->searching = self->searching && !self->list.current;
		follow_selection(self);
	}
	if (self->cursor.index + PAGE_ENTRIES / 4 > count && count < MAX_ENTRIES) {
		feed_extend(&self->list, &query);
	}
	feed_keep(&self->list, &query);
	if (self->selected) {
		feed_keep(&self->detail,
			  &(struct ledger_query){.filter.id = self->selected, .limit = 1});
	}
	if (self->detail_answers != self->detail.answers) {
		self->detail_answers = self->detail.answers;
		doc_finish(&self->doc);
		if (self->detail.page.entries.count > 0) {
			history_entry_describe(&self->doc, self->detail.page.entries.items[0],
					       ui_console(self->ui));
		}
	}
}

static void put_count(struct area *line, enum style style, const char *format, int64_t count)
{
	if (count > 0) {
		put_format(line, STYLE_MUTED, " %s ", glyph(GLYPH_DOT));
		put_format(line, style, format, (long long)count);
	}
}

static void put_away(struct log_page *self, struct area line)
{
	const struct ledger_report *report = &self->away.page.report;
	const int64_t *tallies = report->tallies;
	int64_t rejected = tallies[TALLY_RULE_REJECTED] + tallies[TALLY_TIMEOUT_REJECTED];

	if (self->away.answers == 0 || self->away.failure) {
		return;
	}
	if (report->total == 0) {
		put(&line, STYLE_MUTED, tr("Nothing new since you last looked"));
		return;
	}
	put_format(&line, STYLE_HEADING,
		   report->since_ms ? tr("%lld since you last looked") : tr("%lld so far"),
		   (long long)report->total);
	put_count(&line, STYLE_GOOD, tr("%lld approved automatically"),
		  report->automatic - rejected);
	put_count(&line, STYLE_REMOVED, tr("%lld rejected automatically"), rejected);
	put_count(&line, STYLE_PLAIN, tr("%lld settled elsewhere"), tallies[TALLY_ELSEWHERE]);
	put_count(&line, STYLE_PLAIN, tr("%lld cancelled or unknown"),
		  tallies[TALLY_CANCELLED] + tallies[TALLY_UNKNOWN]);
	put_count(&line, STYLE_PLAIN, tr("%lld by you"),
		  tallies[TALLY_USER_APPROVED] + tallies[TALLY_USER_REJECTED] +
			  tallies[TALLY_USER_ANSWERED]);
}

static void draw_row(void *context, size_t index, struct area line)
{
	const struct log_page *self = context;
	const struct entry *entry = self->list.page.entries.items[index];
	int64_t last_look_ms = self->away.page.report.since_ms;

	history_entry_put(line, entry, ui_now(self->ui).wall_ms,
			  last_look_ms > 0 && entry->asked_at_ms >= last_look_ms);
}

static void draw_empty(const struct log_page *self, struct area area)
{
	if (history_filter_narrows(&self->filter) || !str_empty(self->filter.text)) {
		panes_message(area, STYLE_PLAIN, tr("No entry matches the filter."), NULL);
	} else {
		panes_message(area, STYLE_PLAIN, tr("Nothing has been asked yet."),
			      tr("Each request is recorded here, with who settled it."));
	}
}

static void draw(void *context, struct area area)
{
	struct log_page *self = context;
	const struct ledger_page *page = &self->list.page;

	refresh(self);
	if (!feed_ready(&self->list, area)) {
		return;
	}
	if (self->opened && self->selected) {
		doc_view(&self->doc, area, &self->scroll);
		return;
	}
	struct area banner = area_inset(area_take_top(&area, 1), 1);
	if (self->searching) {
		put(&banner, STYLE_MUTED, tr("Searching the ledger."));
	} else if (page->more && self->cursor.index + 1 >= MAX_ENTRIES) {
		put(&banner, STYLE_WARNING, tr("Older entries are left out. A filter finds them."));
	} else if (history_filter_narrows(&self->filter)) {
		history_filter_put(&self->filter, &banner);
	} else if (page->entries.count > 0) {
		put_away(self, banner);
	}
	if (page->entries.count == 0) {
		draw_empty(self, area);
		return;
	}
	struct panes panes =
		panes_split(area, page->entries.count, MAX(area.rows / 2 - 1, MIN_DETAIL_ROWS));
	panes_list(panes.list, &self->cursor, page->entries.count, draw_row, self);
	doc_view(&self->doc, panes.detail, NULL);
}

static void offers(void *context, struct offers *offers)
{
	const struct log_page *self = context;

	if (self->opened) {
		offer(offers, ACTION_BACK, tr("back"));
		return;
	}
	if (self->selected) {
		offer(offers, ACTION_OPEN, tr("open"));
	}
	if (history_filter_narrows(&self->filter)) {
		offer(offers, ACTION_BACK, tr("show all"));
	}
	history_filter_offers(offers);
}

static bool act(void *context, enum action action)
{
	struct log_page *self = context;

	if (self->opened) {
		self->opened = action != ACTION_BACK;
		return !self->opened || scroll_act(&self->scroll, action);
	}
	if (action == ACTION_OPEN && self->selected) {
		self->opened = true;
	} else if (action == ACTION_BACK && history_filter_narrows(&self->filter)) {
		history_filter_clear(&self->filter);
	} else if (cursor_act(&self->cursor, action)) {
		select_row(self);
	} else {
		return history_filter_act(&self->filter, self->ui, action,
					  &self->list.page.entries);
	}
	return true;
}

static void enter(void *context)
{
	struct log_page *self = context;

	self->cursor.index = 0;
	self->opened = false;
	feed_restart(&self->list);
	/* Asked once for each visit, since asking is what ends the time away. */
	feed_finish(&self->away);
	feed_keep(&self->away, &(struct ledger_query){.visit_at_ms = ui_now(self->ui).wall_ms});
}

static void filter(void *context, const char *text)
{
	struct log_page *self = context;

	str_set(&self->filter.text, text);
	self->filter.changes++;
}

static void *create(struct ui *ui)
{
	struct log_page *self = xcalloc(1, sizeof(*self));

	self->ui = self->list.ui = self->away.ui = self->detail.ui = ui;
	return self;
}

static void destroy(void *context)
{
	struct log_page *self = context;

	feed_finish(&self->list);
	feed_finish(&self->away);
	feed_finish(&self->detail);
	history_filter_clear(&self->filter);
	doc_finish(&self->doc);
	free(self->filter.text);
	free(self->selected);
	free(self);
}

const struct screen_ops history_log_page = {
	.create = create,
	.destroy = destroy,
	.enter = enter,
	.draw = draw,
	.offers = offers,
	.act = act,
	.filter = filter,
};
