/* Who settled what over a period, and at which hours. */
#include <stdlib.h>

#include "base/i18n.h"
#include "ui/screens/feed.h"
#include "ui/screens/history.h"
#include "ui/screens/panes.h"

enum {
	LABEL_COLS = 26,
	TALLY_COLS = LABEL_COLS + 12,
	MAX_BAR_COLS = 20,
	SIDE_BY_SIDE_COLS = 76,
	CHART_ROWS = 4,
	MAX_CHART_ROWS = 12,
};

static const struct {
	const char *label;
	int64_t ms;
} periods[] = {
	{N_("24 hours"), DAY_MS},
	{N_("7 days"), 7 * DAY_MS},
	{N_("30 days"), 30 * DAY_MS},
	{N_("all"), NEVER},
};

struct report_page {
	struct feed feed;
	size_t period;
	struct scroll scroll;
};

static void add_tally(struct doc *doc, const struct ledger_report *report, enum tally tally,
		      int bar_cols)
{
	int64_t count = report->tallies[tally];

	doc_line(doc, WRAP_WORDS);
	doc_format(doc, STYLE_PLAIN, " %s", tr(tally_label(tally)));
	doc_pad(doc, LABEL_COLS);
	doc_format(doc, STYLE_BOLD, "%7lld", (long long)count);
	doc_format(doc, STYLE_MUTED, " %3d%%", ledger_percent(report, count));
	for (int64_t col = 0; col * report->total < count * bar_cols; col++) {
		doc_format(doc, STYLE_ACCENT, "%s%s", col == 0 ? " " : "", glyph(GLYPH_BLOCK));
	}
}

/* The labels explain themselves, so a flat screen does without the headings. */
static void add_tallies(struct doc *doc, const struct ledger_report *report, struct area area)
{
	doc_line(doc, WRAP_WORDS);
	doc_format(doc, STYLE_HEADING, tr("Total: %lld"), (long long)report->total);
	for (size_t i = 0; i < ARRAY_LEN(tally_sections); i++) {
		const struct tally_section *section = &tally_sections[i];
		bool needs_heading = area.rows >= MAX_CHART_ROWS;

		for (enum tally tally = section->first; tally < section->end; tally++) {
			if (report->tallies[tally] == 0) {
				continue;
			}
			if (needs_heading) {
				doc_gap(doc);
				doc_paragraph(doc, STYLE_HEADING, tr(section->label));
				needs_heading = false;
			}
			add_tally(doc, report, tally,
				  MIN(area.cols - TALLY_COLS - 3, MAX_BAR_COLS));
		}
	}
}

static void add_waiting(struct doc *doc, const struct ledger_report *report)
{
	if (report->waited_count > 0) {
		doc_gap(doc);
		doc_line(doc, WRAP_WORDS);
		doc_format(doc, STYLE_PLAIN, tr("Agents waited %s in all, and %s on average."),
			   wait_text(report->waited_ms).text,
			   wait_text(report->waited_ms / report->waited_count).text);
	}
}

static void add_chart(struct doc *doc, const struct ledger_report *report, int cols, int rows)
{
	int bar_cols = MIN(MAX(cols / HOURS_PER_DAY, 1), 4);
	struct buf line = {0};

	doc_line(doc, WRAP_WORDS);
	doc_format(doc, STYLE_HEADING, tr("By hour of the day (at most %lld)"),
		   (long long)ledger_chart_peak(report));
	for (int row = 0; row < rows; row++) {
		ledger_chart_row(&line, report, row, rows, bar_cols, !theme_has_unicode());
		doc_paragraph(doc, STYLE_ACCENT, line.data);
		buf_truncate(&line, 0);
	}
	ledger_chart_axis(&line, bar_cols);
	doc_paragraph(doc, STYLE_MUTED, line.data);
	buf_finish(&line);
}

static void draw_report(struct report_page *self, struct area area)
{
	const struct ledger_report *report = &self->feed.page.report;
	bool beside = area.cols >= SIDE_BY_SIDE_COLS;
	struct doc doc = {0};

	if (area.rows > MAX_CHART_ROWS) {
		area_take_top(&area, 1);
	}
	if (beside) {
		int left_cols =
			MIN(MAX(area.cols / 2 - 2, TALLY_COLS + 6), TALLY_COLS + MAX_BAR_COLS + 8);
		struct area left = area_take_left(&area, left_cols);

		add_chart(&doc, report, area.cols - 2,
			  MIN(MAX(area.rows - (area.rows < MAX_CHART_ROWS ? 4 : 6), 1),
			      MAX_CHART_ROWS));
		add_waiting(&doc, report);
		doc_view(&doc, area, NULL);
		doc_finish(&doc);
		area = left;
	}
	add_tallies(&doc, report, area);
	if (!beside) {
		add_waiting(&doc, report);
		doc_gap(&doc);
		add_chart(&doc, report, area.cols - 2, CHART_ROWS);
	}
	doc_view(&doc, area, &self->scroll);
	doc_finish(&doc);
}

static void draw(void *context, struct area area)
{
	struct report_page *self = context;
	int64_t since_ms = MAX(ui_now(self->feed.ui).wall_ms - periods[self->period].ms, 0);
	struct area line = area_inset(area_take_top(&area, 1), 1);

	for (size_t i = 0; i < ARRAY_LEN(periods); i++) {
		put(&line, i == self->period ? STYLE_ACCENT | STYLE_REVERSE : STYLE_MUTED,
		    tr(periods[i].label));
		put(&line, STYLE_PLAIN, "  ");
	}
	feed_keep(&self->feed, &(struct ledger_query){.filter.since_ms = since_ms, .report = true});
	if (!feed_ready(&self->feed, area)) {
		return;
	}
	if (self->feed.page.report.total == 0) {
		panes_message(area, STYLE_PLAIN, tr("Nothing was asked in this period."), NULL);
		return;
	}
	draw_report(self, area);
}

static void offers(void *context, struct offers *offers)
{
	const struct report_page *self = context;

	offer(offers, ACTION_LEFT, self->period > 0 ? tr("shorter") : NULL);
	offer(offers, ACTION_RIGHT, self->period + 1 < ARRAY_LEN(periods) ? tr("longer") : NULL);
}

static bool act(void *context, enum action action)
{
	struct report_page *self = context;

	if (action == ACTION_LEFT && self->period > 0) {
		self->period--;
	} else if (action == ACTION_RIGHT && self->period + 1 < ARRAY_LEN(periods)) {
		self->period++;
	} else {
		return scroll_act(&self->scroll, action);
	}
	feed_restart(&self->feed);
	return true;
}

static void enter(void *context)
{
	struct report_page *self = context;

	feed_restart(&self->feed);
}

static void *create(struct ui *ui)
{
	struct report_page *self = xcalloc(1, sizeof(*self));

	self->feed.ui = ui;
	return self;
}

static void destroy(void *context)
{
	struct report_page *self = context;

	feed_finish(&self->feed);
	free(self);
}

const struct screen_ops history_report_page = {
	.create = create,
	.destroy = destroy,
	.enter = enter,
	.draw = draw,
	.offers = offers,
	.act = act,
};
