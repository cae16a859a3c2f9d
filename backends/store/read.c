#include <stdlib.h>
#include <time.h>

#include "backends/store/row.h"

/* Above every character that an id holds, so that a prefix becomes a range of an index. */
#define AFTER_PREFIX " || char(1114111)"

/* An empty set lists every value, and "" for none. The names are never outside text. */
static void add_set(struct buf *sql, const char *column, enum ledger_facet facet, unsigned set)
{
	struct facet_names all = facet_names(facet);

	buf_printf(sql, " AND %s IN (%s", column, set ? "" : "'',");
	for (size_t value = 0; value < all.count; value++) {
		if (!set || (set & (1U << value))) {
			buf_printf(sql, "'%s',", str_or(all.names[value], ""));
		}
	}
	sql->data[sql->len - 1] = ')';
}

/* The part of a statement from FROM to the end of WHERE. It takes the values that find() binds. */
static void add_filter(struct buf *sql, const struct ledger_filter *filter)
{
	bool by_result = filter->risks || filter->outcomes || filter->deciders;

	/* Left to choose, SQLite would walk the whole ledger in order of time to save a sort. */
	buf_add_str(sql, " FROM entries");
	if (filter->id) {
		buf_add_str(sql, " INDEXED BY sqlite_autoindex_entries_1"
				 " WHERE key BETWEEN lower(?1) AND lower(?1)" AFTER_PREFIX);
	} else if (filter->session) {
		buf_add_str(sql, " INDEXED BY entries_by_session WHERE 1");
	} else {
		buf_printf(sql, " INDEXED BY entries_by_%s WHERE 1", by_result ? "result" : "time");
	}
	if (filter->session) {
		/* Hops from one session to the next, so their entries cost nothing. */
		buf_add_str(sql, " AND session IN (WITH RECURSIVE found (name, prefix) AS ("
				 " SELECT NULL, column1 FROM (VALUES (?2), ('session-' || ?2))"
				 " UNION ALL SELECT coalesce((SELECT min(session) FROM entries"
				 "  WHERE session >= coalesce(name || char(1), prefix)"
				 "  AND session < prefix" AFTER_PREFIX "), ''), prefix"
				 " FROM found WHERE name IS NOT '') SELECT name FROM found WHERE "
				 "name != '')");
	}
	if (by_result) {
		/* With all three listed, each mix is a run of the index, in order of time. */
		add_set(sql, "outcome", FACET_OUTCOME, filter->outcomes);
		add_set(sql, "decider", FACET_DECIDER, filter->deciders);
		add_set(sql, "risk", FACET_RISK, filter->risks);
	}
	if (filter->text) {
		buf_add_str(sql, " AND (summary LIKE ?3 ESCAPE '\\' OR tool LIKE ?3 ESCAPE '\\'"
				 " OR title LIKE ?3 ESCAPE '\\' OR cwd LIKE ?3 ESCAPE '\\'"
				 " OR note LIKE ?3 ESCAPE '\\')");
	}
	buf_add_str(sql, " AND asked_at BETWEEN ?4 AND ?5 AND (asked_at < ?5 OR id < ?6)");
}

static char *like_pattern(const char *text)
{
	struct buf pattern = {0};

	buf_add_char(&pattern, '%');
	for (; text && *text; text++) {
		if (*text == '%' || *text == '_' || *text == '\\') {
			buf_add_char(&pattern, '\\');
		}
		buf_add_char(&pattern, *text);
	}
	buf_add_char(&pattern, '%');
	return buf_take(&pattern);
}

/*
 * The matches: the newest first, or without a limit all of them, oldest first. `pattern` must
 * outlive the last step.
 */
static sqlite3_stmt *find(struct store *store, const char *columns,
			  const struct ledger_query *query, const char *pattern)
{
	const struct ledger_filter *filter = &query->filter;
	struct ledger_cursor after =
		query->after.row ? query->after : (struct ledger_cursor){NEVER, NEVER};
	int64_t limit = query->limit > 0 ? (int64_t)MIN(query->limit, INT32_MAX) + 1 : -1;
	struct buf sql = {0};

	buf_printf(&sql, "SELECT %s", columns);
	add_filter(&sql, filter);
	buf_add_str(&sql,
		    limit > 0 ? " ORDER BY asked_at DESC, id DESC" : " ORDER BY asked_at, id");
	buf_add_str(&sql, " LIMIT ?7");
	sqlite3_stmt *places =
		database_query(store, sql.data,
			       VALUES(TEXT(filter->id), TEXT(filter->session), TEXT(pattern),
				      NUMBER(filter->since_ms), NUMBER(after.asked_at_ms),
				      NUMBER(after.row), NUMBER(limit)));
	buf_finish(&sql);
	return places;
}

/* NULL after a failure. */
static struct entry *fetch(struct store *store, int64_t id, bool brief)
{
	sqlite3_stmt *row =
		database_query(store,
			       brief ? "SELECT " ROW_BRIEF_COLUMNS " FROM entries WHERE id = ?"
				     : "SELECT " ROW_COLUMNS " FROM entries WHERE id = ?",
			       VALUES(NUMBER(id)));

	return database_next(store, row) ? row_entry(row) : NULL;
}

static void read_entries(struct store *store, const struct ledger_query *query,
			 struct ledger_page *page)
{
	char *pattern = like_pattern(query->filter.text);
	/* Only times and numbers are sorted, since most matches are not on the page. */
	sqlite3_stmt *places = find(store, "asked_at, id", query, pattern);

	while (database_next(store, places)) {
		if (page->entries.count == query->limit) {
			page->more = true;
			break;
		}
		page->next.asked_at_ms = sqlite3_column_int64(places, 0);
		page->next.row = sqlite3_column_int64(places, 1);
		struct entry *entry = fetch(store, page->next.row, query->brief);
		if (entry) {
			LIST_PUSH(&page->entries, entry);
		}
	}
	free(pattern);
}

static int local_hour(int64_t hours_since_1970)
{
	time_t seconds = (time_t)(hours_since_1970 * (HOUR_MS / SECOND_MS));
	struct tm parts;

	return localtime_r(&seconds, &parts) ? parts.tm_hour : 0;
}

/* Whole hours come from the running totals, and the rest of the first from its entries. */
static void read_report(struct store *store, int64_t since_ms, struct ledger_report *report)
{
	sqlite3_stmt *rows = database_query(
		store,
		"SELECT asked_at / 3600000, outcome, decider, hold, 1,"
		" max(coalesce(settled_at - asked_at, 0), 0)"
		" FROM entries WHERE asked_at >= ?1 AND asked_at < ?2 * 3600000 "
		"UNION ALL SELECT * FROM hours WHERE hour >= ?2 AND count > 0",
		VALUES(NUMBER(since_ms), NUMBER((since_ms + HOUR_MS - 1) / HOUR_MS)));
	int64_t last_hour = NEVER;
	int hour_of_day = 0;

	report->since_ms = since_ms;
	while (database_next(store, rows)) {
		int64_t hour = sqlite3_column_int64(rows, 0);

		if (hour != last_hour) {
			last_hour = hour;
			hour_of_day = local_hour(hour);
		}
		struct ledger_group group = {
			.hour = hour_of_day,
			.outcome = OUTCOME_UNKNOWN,
			.count = sqlite3_column_int64(rows, 4),
			.waited_ms = sqlite3_column_int64(rows, 5),
		};
		outcome_from_name(database_word(rows, 1), &group.outcome);
		decider_from_name(database_word(rows, 2), &group.by);
		hold_from_name(database_word(rows, 3), &group.hold);
		ledger_report_add(report, &group);
	}
}

bool store_read(struct store *store, const struct ledger_query *query, struct ledger_page *page,
		struct error *error)
{
	database_begin(store, TRANSACTION_READ);
	if (query->limit > 0) {
		read_entries(store, query, page);
	}
	if (query->report && !query->visit_at_ms) {
		read_report(store, MAX(query->filter.since_ms, 0), &page->report);
	}
	if (query->visit_at_ms) {
		int64_t last_visit_ms = database_number(
			store, "SELECT at FROM marks WHERE name = 'visit'", NO_VALUES);

		read_report(store, last_visit_ms, &page->report);
	}
	if (!database_end(store, error)) {
		return false;
	}
	if (query->visit_at_ms) {
		/* A ledger that cannot be written can still be read, so this may fail quietly. */
		database_begin(store, TRANSACTION_WRITE);
		database_run(store, "REPLACE INTO marks VALUES ('visit', ?)",
			     VALUES(NUMBER(query->visit_at_ms)));
		database_end(store, NULL);
	}
	return true;
}

int64_t store_version(struct store *store)
{
	int64_t version = database_number(store, "PRAGMA data_version", NO_VALUES);

	database_end(store, NULL);
	return version;
}

struct entry *store_get(struct store *store, const char *key, struct error *error)
{
	struct ledger_query query = {.filter.id = key, .limit = 1};
	struct ledger_page page = {0};
	struct entry *entry = NULL;

	if (str_empty(key) || store_read(store, &query, &page, error)) {
		if (page.entries.count == 0) {
			error_set(error, ERROR_NOT_FOUND,
				  "No request has the id '%s'. `dsh-console log` lists the ids.",
				  key);
		} else if (page.more) {
			error_set(error, ERROR_USAGE,
				  "Several requests have an id that starts with '%s'. Give more of "
				  "it.",
				  key);
		} else {
			entry = page.entries.items[--page.entries.count];
		}
	}
	ledger_page_finish(&page);
	return entry;
}

bool store_each(struct store *store, const struct ledger_query *query,
		bool (*visit)(void *context, const struct entry *entry), void *context,
		struct error *error)
{
	char *pattern = like_pattern(query->filter.text);

	database_begin(store, TRANSACTION_READ);
	sqlite3_stmt *rows = find(store, query->brief ? ROW_BRIEF_COLUMNS : ROW_COLUMNS,
				  &(struct ledger_query){.filter = query->filter}, pattern);
	for (bool wanted = true; wanted && database_next(store, rows);) {
		struct entry *entry = row_entry(rows);

		wanted = visit(context, entry);
		entry_free(entry);
	}
	free(pattern);
	return database_end(store, error);
}
