#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/ledger.h"
#include "cli/output.h"
#include "cli/wording.h"
#include "core/csv.h"

enum {
	TERMINAL_ENTRIES = 50,
	MAX_LIMIT = 100000,
	TABLE_BATCH = 2000, /* a table is held whole until it is printed */
};

struct printer {
	bool json;
	bool csv;
	size_t count;
	struct table *table;
};

static const struct column columns[] = {
	{.title = "ASKED"},
	{.title = "ID"},
	{.title = "OUTCOME"},
	{.title = "BY"},
	{.title = "RISK"},
	{.title = "TOOL", .min_cols = 5, .optional = true},
	{.title = "SUMMARY", .min_cols = 24},
	{.title = "SESSION", .min_cols = 12, .optional = true},
	{0},
};

/* Reads an option such as `--risk high,critical` into a set. */
static bool read_set(const struct invocation *call, const char *option, enum ledger_facet facet,
		     unsigned *set, struct error *error)
{
	struct facet_names all = facet_names(facet);

	for (const char *text = cli_value(call, option); text;) {
		size_t len = strcspn(text, ",");
		char *name = xstrndup(text, len);
		int value = str_index(all.names, all.count, name);

		free(name);
		if (value < 0) {
			struct buf known = {0};

			for (size_t i = 0; i < all.count; i++) {
				buf_add_str(&known, known.len > 0 ? ", " : "");
				buf_add_str(&known, all.names[i]);
			}
			error_set(error, ERROR_USAGE, "--%s has no value '%.*s'. Choose from %s.",
				  option, (int)len, text, known.data);
			buf_finish(&known);
			return false;
		}
		*set |= 1U << value;
		text = text[len] ? text + len + 1 + strspn(text + len + 1, " ") : NULL;
	}
	return true;
}

static bool read_limit(const struct invocation *call, size_t *limit, struct error *error)
{
	const char *text = cli_value(call, "limit");
	char *end = NULL;

	if (!text) {
		return true;
	}
	long number = strtol(text, &end, 10);
	if (end == text || *end || number < 0 || number > MAX_LIMIT) {
		return error_set(error, ERROR_USAGE,
				 "--limit takes a number from 1 to %d, or 0 for all, and not '%s'.",
				 MAX_LIMIT, text);
	}
	*limit = (size_t)number;
	return true;
}

static bool read_query(const struct invocation *call, struct ledger_query *query,
		       struct error *error)
{
	struct ledger_filter *filter = &query->filter;

	filter->session = cli_value(call, "session");
	filter->text = cli_value(call, "search");
	return read_set(call, "risk", FACET_RISK, &filter->risks, error) &&
	       read_set(call, "outcome", FACET_OUTCOME, &filter->outcomes, error) &&
	       read_set(call, "by", FACET_DECIDER, &filter->deciders, error) &&
	       cli_past_time(call, "since", &filter->since_ms, error) &&
	       read_limit(call, &query->limit, error);
}

static void add_row(struct table *table, const struct entry *entry)
{
	bool rated = entry->kind == KIND_APPROVAL;

	enum tint tint = entry->outcome == OUTCOME_APPROVED   ? TINT_GREEN
			 : entry->outcome == OUTCOME_REJECTED ? TINT_RED
							      : TINT_NONE;

	table_add(table, TINT_DIM, local_time_text(entry->asked_at_ms, "%Y-%m-%d %H:%M").text);
	table_add(table, TINT_NONE, entry_id(entry).text);
	table_add(table, tint, outcome_name(entry->outcome));
	table_add(table, TINT_NONE, str_or(decider_name(entry->by), "-"));
	table_add(table, rated ? risk_tint(entry->risk) : TINT_NONE,
		  badge_name(entry->kind, entry->risk));
	table_add(table, TINT_NONE, entry->tool);
	table_add(table, TINT_NONE, entry->summary);
	table_add(table, TINT_DIM, str_or(entry->title, entry->session));
}

static bool print_entry(void *context, const struct entry *entry)
{
	struct printer *printer = context;

	if (printer->json) {
		print_json(entry_to_json(entry, true));
	} else if (printer->csv) {
		struct buf line = {0};

		csv_add_entry(&line, entry);
		puts(line.data);
		buf_finish(&line);
	} else {
		if (printer->count % TABLE_BATCH == TABLE_BATCH - 1) {
			table_print(printer->table);
			printer->table = table_new(columns);
		}
		add_row(printer->table, entry);
	}
	printer->count++;
	return !ferror(stdout);
}

static bool print_entries(struct store *store, const struct ledger_query *query,
			  struct printer *printer, struct error *error)
{
	struct ledger_page page = {0};
	bool worked = query->limit > 0 ? store_read(store, query, &page, error)
				       : store_each(store, query, print_entry, printer, error);

	for (size_t i = page.entries.count; i-- > 0;) {
		print_entry(printer, page.entries.items[i]);
	}
	table_print(printer->table);
	if (worked && output_cols() > 0 && !printer->json && !printer->csv) {
		if (printer->count == 0) {
			print_line("No entries.");
		} else if (page.more) {
			print_line("These are the latest %zu. --limit 0 shows all.",
				   printer->count);
		}
	}
	ledger_page_finish(&page);
	return worked;
}

static bool run_log(const struct invocation *call, struct error *error)
{
	struct printer printer = {.json = call->json, .csv = cli_flag(call, "csv")};
	bool for_eyes = !printer.json && !printer.csv && output_cols() > 0;
	struct ledger_query query = {.limit = for_eyes ? TERMINAL_ENTRIES : 0, .brief = true};

	if (printer.json && printer.csv) {
		return error_set(error, ERROR_USAGE, "Give --json or --csv, and not both.");
	}
	struct store *store = read_query(call, &query, error) ? cli_open_ledger(error) : NULL;
	if (!store) {
		return false;
	}
	if (printer.csv) {
		struct buf heading = {0};

		csv_add_heading(&heading);
		puts(heading.data);
		buf_finish(&heading);
	}
	printer.table = table_new(columns);
	bool worked = print_entries(store, &query, &printer, error);
	store_close(store);
	return worked;
}

static bool run_prune(const struct invocation *call, struct error *error)
{
	int64_t before_ms = 0;
	int64_t removed = 0;

	if (!cli_flag(call, "before")) {
		return error_set(error, ERROR_USAGE,
				 "Say which entries to remove, as in `log prune --before 90d`.");
	}
	struct store *store =
		cli_past_time(call, "before", &before_ms, error) ? cli_open_ledger(error) : NULL;
	bool worked = store && store_prune(store, before_ms, &removed, error);

	store_close(store);
	if (worked && call->json) {
		cJSON *json = cJSON_CreateObject();

		cJSON_AddNumberToObject(json, "removed", (double)removed);
		json_add_string(json, "before", timestamp_text(before_ms).text);
		print_json(json);
	} else if (worked) {
		print_line("Removed %" PRId64 " %s from before %s.", removed,
			   removed == 1 ? "entry" : "entries",
			   local_time_text(before_ms, "%Y-%m-%d %H:%M").text);
	}
	return worked;
}

const struct command command_log = {
	.name = "log",
	.summary = "show the ledger, oldest first",
	.help = "A terminal gets the latest 50 entries; a pipe, --json and --csv get all. --risk, "
		"--outcome and --by take several values between commas. It needs no host.",
	.options =
		{
			{"session", "ID", "only sessions whose id starts with this"},
			{"risk", "RISK", "only low, medium, high, critical or unknown"},
			{"outcome", "OUTCOME", "only approved, rejected, pending and so on"},
			{"by", "DECIDER", "only user, rule, auto, bypass, timeout or elsewhere"},
			{"search", "TEXT",
			 "only with this in the summary, tool, title, folder or note"},
			{"since", "WHEN",
			 "only from this long ago (7d) or this date (2027-01-31) on"},
			{"limit", "N", "only the latest N; 0 for all"},
			{"csv", NULL, "print CSV that is safe to open in a spreadsheet"},
		},
	.run = run_log,
};

const struct command command_log_prune = {
	.name = "log prune",
	.usage = "--before WHEN",
	.summary = "remove old entries from the ledger, for good",
	.help = "Requests that still wait are kept. Nothing is ever removed unasked.",
	.options = {{"before", "WHEN", "this long ago (90d), or this date (2027-01-31)"}},
	.changes = true,
	.run = run_prune,
};
