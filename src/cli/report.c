#include <inttypes.h>
#include <langinfo.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/ledger.h"
#include "cli/output.h"

enum {
	LABEL_COLS = 26,
	CHART_ROWS = 4,
	WIDE_CHART_COLS = 2 + 2 * HOURS_PER_DAY,
};

static void print_tallies(const struct ledger_report *report, const char *heading, enum tally first,
			  enum tally end)
{
	bool started = false;

	for (enum tally tally = first; tally < end; tally++) {
		if (report->tallies[tally] == 0) {
			continue;
		}
		if (!started) {
			print_line("%s", "");
			print_heading(heading);
			started = true;
		}
		print_line("  %-*s %7" PRId64 " %3d%%", LABEL_COLS, tally_label(tally),
			   report->tallies[tally], ledger_percent(report, report->tallies[tally]));
	}
}

static void print_chart(const struct ledger_report *report)
{
	int bar_cols = output_cols() > 0 && output_cols() < WIDE_CHART_COLS ? 1 : 2;
	bool ascii = !str_equal(nl_langinfo(CODESET), "UTF-8");
	struct buf line = {0};

	buf_printf(&line, "By hour of the day (at most %" PRId64 ")", ledger_chart_peak(report));
	print_line("%s", "");
	print_heading(line.data);
	for (int row = 0; row <= CHART_ROWS; row++) {
		buf_truncate(&line, 0);
		if (row < CHART_ROWS) {
			ledger_chart_row(&line, report, row, CHART_ROWS, bar_cols, ascii);
		} else {
			ledger_chart_axis(&line, bar_cols);
		}
		print_line("  %s", line.data);
	}
	buf_finish(&line);
}

static void print_report(const struct ledger_report *report)
{
	print_line(
		"%" PRId64 " %s %s%s", report->total, report->total == 1 ? "request" : "requests",
		report->since_ms ? "since " : "in the ledger",
		report->since_ms ? local_time_text(report->since_ms, "%Y-%m-%d %H:%M").text : "");
	if (report->total == 0) {
		return;
	}
	for (size_t i = 0; i < ARRAY_LEN(tally_sections); i++) {
		print_tallies(report, tally_sections[i].label, tally_sections[i].first,
			      tally_sections[i].end);
	}
	if (report->waited_count > 0) {
		print_line("%s", "");
		print_line("Agents waited %s in all, and %s on average.",
			   wait_text(report->waited_ms).text,
			   wait_text(report->waited_ms / report->waited_count).text);
	}
	print_chart(report);
}

static bool run_report(const struct invocation *call, struct error *error)
{
	struct ledger_query query = {.report = true};
	struct ledger_page page = {0};
	struct store *store = cli_past_time(call, "since", &query.filter.since_ms, error)
				      ? cli_open_ledger(error)
				      : NULL;
	bool worked = store && store_read(store, &query, &page, error);

	if (worked && call->json) {
		print_json(ledger_report_to_json(&page.report));
	} else if (worked) {
		print_report(&page.report);
	}
	ledger_page_finish(&page);
	store_close(store);
	return worked;
}

const struct command command_report = {
	.name = "report",
	.summary = "count who settled what, and how long agents waited",
	.help = "It covers the whole ledger unless --since is given, and needs no host.",
	.options = {{"since", "WHEN", "from this long ago (7d) or this date (2027-01-31) on"}},
	.run = run_report,
};
