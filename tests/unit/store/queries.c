#include "tests/unit/store/fixture.h"

#include "backends/store/database.h"
#include "backends/store/reader.h"
#include "core/csv.h"

static bool add_number(void *context, const struct entry *entry)
{
	buf_printf(context, "%c", entry->key[REQUEST_ID_CHARS - 1]);
	return true;
}

/* Both ways of reading must give these entries, oldest first. */
static void assert_finds(struct store *store, struct ledger_filter filter, const char *expected)
{
	struct ledger_page page = {0};
	struct buf found = {0};

	assert_true(store_each(store, &(struct ledger_query){.filter = filter}, add_number, &found,
			       NULL));
	assert_owned_equal(buf_take(&found), expected);
	assert_true(store_read(store, &(struct ledger_query){.filter = filter, .limit = 9}, &page,
			       NULL));
	for (size_t i = page.entries.count; i-- > 0;) {
		add_number(&found, page.entries.items[i]);
	}
	assert_owned_equal(buf_take(&found), expected);
	ledger_page_finish(&page);
}

static void fill(struct store *store)
{
	struct entry *entries[] = {sample(1), sample(2), sample(3), sample(4)};

	decide(store, sample(1), OUTCOME_APPROVED, BY_AUTO, NOON);
	confirm(store, entries[0], OUTCOME_APPROVED, BY_AUTO);
	entries[1]->risk = RISK_HIGH;
	entries[1]->hold = HOLD_DANGER;
	str_set(&entries[1]->session, "session-abd");
	str_set(&entries[1]->summary, "echo 100% DONE");
	decide(store, sample(2), OUTCOME_REJECTED, BY_USER, NOON);
	confirm(store, entries[1], OUTCOME_REJECTED, BY_USER);
	entries[2]->kind = KIND_QUESTION;
	str_set(&entries[2]->session, "xyz");
	settle(store, entries[2], OUTCOME_ANSWERED);
	entries[3]->asked_at_ms = NOON + HOUR_MS;
	put(store, entries[3]);
}

TEST(filters_combine)
{
	struct store *store = ((struct fixture *)*state)->one;

	fill(store);
	assert_finds(store, (struct ledger_filter){0}, "1234");
	assert_finds(store, (struct ledger_filter){.session = "ab"}, "124");
	assert_finds(store, (struct ledger_filter){.session = "session-abd"}, "2");
	assert_finds(store, (struct ledger_filter){.session = "x"}, "3");
	assert_finds(store, (struct ledger_filter){.session = "%"}, "");
	assert_finds(store, (struct ledger_filter){.risks = 1U << RISK_MEDIUM}, "14");
	assert_finds(store, (struct ledger_filter){.risks = 1U << RISK_LOW}, "");
	assert_finds(store, (struct ledger_filter){.outcomes = 1U << OUTCOME_PENDING}, "4");
	assert_finds(store, (struct ledger_filter){.deciders = 1U << BY_USER | 1U << BY_ELSEWHERE},
		     "23");
	assert_finds(store, (struct ledger_filter){.session = "abc", .deciders = 1U << BY_AUTO},
		     "1");
	assert_finds(store, (struct ledger_filter){.text = "% done"}, "2");
	assert_finds(store, (struct ledger_filter){.text = "m_ke"}, "");
	assert_finds(store, (struct ledger_filter){.since_ms = NOON + 3 * SECOND_MS}, "34");
}

TEST(pages_skip_and_repeat_nothing_even_at_equal_times)
{
	struct store *store = ((struct fixture *)*state)->one;
	struct ledger_query query = {.limit = 2, .brief = true};
	struct buf found = {0};

	for (unsigned i = 1; i <= 7; i++) {
		struct entry *entry = sample(i);

		entry->asked_at_ms = NOON + i / 3;
		put(store, entry);
	}
	for (bool more = true; more;) {
		struct ledger_page page = {0};

		assert_true(store_read(store, &query, &page, NULL));
		for (size_t i = 0; i < page.entries.count; i++) {
			assert_null(page.entries.items[i]->arguments);
			add_number(&found, page.entries.items[i]);
		}
		more = page.more;
		query.after = page.next;
		ledger_page_finish(&page);
	}
	assert_owned_equal(buf_take(&found), "7654321");
}

TEST(an_id_must_name_one_entry)
{
	struct store *store = ((struct fixture *)*state)->one;
	struct error error = {0};

	put(store, sample(0xab000001));
	put(store, sample(0xac000001));
	struct entry *entry = store_get(store, "AB", &error);
	assert_true(str_starts(entry->key, "ab000001"));
	entry_free(entry);
	assert_null(store_get(store, "a", &error));
	assert_int_equal(error.kind, ERROR_USAGE);
	assert_null(store_get(store, "b", &error));
	assert_int_equal(error.kind, ERROR_NOT_FOUND);
}

static int count_step(void *steps)
{
	++*(int *)steps;
	return 0;
}

TEST(the_work_of_a_read_does_not_grow_with_the_ledger)
{
	static const struct ledger_query queries[] = {
		{.limit = 5},
		{.limit = 1, .filter.id = "00000001"},
		{.limit = 5, .filter.session = "abc"},
		{.limit = 5, .filter.session = "other"},
		{.limit = 5, .filter.risks = 1U << RISK_MEDIUM},
		{.limit = 5, .filter.deciders = 1U << BY_TIMEOUT},
		{.report = true},
	};
	struct store *store = ((struct fixture *)*state)->one;
	const int entries = 3000;

	for (int i = 0; i < entries; i++) {
		put(store, sample(i));
	}
	for (size_t i = 0; i < ARRAY_LEN(queries); i++) {
		struct ledger_page page = {0};
		int steps = 0;

		sqlite3_progress_handler(store->db, 1, count_step, &steps);
		assert_true(store_read(store, &queries[i], &page, NULL));
		sqlite3_progress_handler(store->db, 0, NULL, NULL);
		assert_in_range(steps, 1, entries);
		ledger_page_finish(&page);
	}
}

static struct ledger_report report_of(struct store *store, struct ledger_query query)
{
	struct ledger_page page = {0};

	query.report = true;
	assert_true(store_read(store, &query, &page, NULL));
	return page.report;
}

TEST(the_report_counts_each_request_once)
{
	struct store *store = ((struct fixture *)*state)->one;
	struct buf row = {0};

	fill(store);
	struct ledger_report report = report_of(store, (struct ledger_query){0});
	assert_true(report.total == 4 && report.automatic == 1);
	assert_true(report.tallies[TALLY_AUTO] == 1 && report.tallies[TALLY_USER_REJECTED] == 1);
	assert_true(report.tallies[TALLY_ELSEWHERE] == 1 && report.tallies[TALLY_PENDING] == 1);
	assert_int_equal(report.tallies[TALLY_HELD_DANGER], 1);
	assert_true(report.waited_ms == 30 * SECOND_MS && report.waited_count == 3);
	ledger_chart_row(&row, &report, 0, 1, 1, false);
	assert_owned_equal(buf_take(&row), "            █▃          ");
}

static bool count_entry(void *context, const struct entry *entry)
{
	ledger_report_add(
		context, &(struct ledger_group){(int)(entry->asked_at_ms / HOUR_MS % HOURS_PER_DAY),
						entry->outcome, entry->by, entry->hold, 1,
						MAX(entry->settled_at_ms - entry->asked_at_ms, 0)});
	return true;
}

TEST(running_totals_agree_with_the_entries_after_any_writes)
{
	struct fixture *f = *state;
	uint64_t seed = 5;
	int64_t removed = 0;

	for (int step = 0; step < 400; step++) {
		struct entry *entry = sample(random_below(&seed, 120) * 311);
		struct store *store = random_below(&seed, 2) ? f->one : f->two;

		entry->hold = random_below(&seed, HOLD_CLASSIFIER + 1);
		if (step % 3 == 0) {
			confirm(store, entry, 1 + random_below(&seed, OUTCOME_UNKNOWN),
				1 + random_below(&seed, BY_ELSEWHERE));
		} else if (step % 7 == 0) {
			assert_true(store_retract(store, entry->key, NULL));
			entry_free(entry);
		} else {
			decide(store, entry, 1 + random_below(&seed, 2),
			       1 + random_below(&seed, BY_TIMEOUT), NOON);
		}
	}
	assert_true(store_prune(f->one, NOON + HOUR_MS, &removed, NULL) && removed > 0);
	for (int64_t since = NOON; since < NOON + 10 * HOUR_MS; since += 47 * MINUTE_MS) {
		struct ledger_query query = {.filter.since_ms = since};
		struct ledger_report counted = {.since_ms = since};
		struct ledger_report report = report_of(f->one, query);

		assert_true(store_each(f->one, &query, count_entry, &counted, NULL));
		assert_memory_equal(&report, &counted, sizeof(report));
	}
}

TEST(pruning_keeps_what_is_recent_or_pending)
{
	struct store *store = ((struct fixture *)*state)->one;
	int64_t removed = 0;

	fill(store);
	put(store, sample(0));
	assert_true(store_prune(store, NOON + 3 * SECOND_MS, &removed, NULL));
	assert_int_equal(removed, 2);
	assert_finds(store, (struct ledger_filter){0}, "034");
}

TEST(a_visit_reports_what_came_since_the_last)
{
	struct fixture *f = *state;

	fill(f->one);
	assert_int_equal(
		report_of(f->one, (struct ledger_query){.visit_at_ms = NOON + MINUTE_MS}).total, 4);
	assert_int_equal(
		report_of(f->two, (struct ledger_query){.visit_at_ms = NOON + DAY_MS}).total, 1);
}

static void on_page(void *context, struct ledger_page *page, const char *failure)
{
	assert_null(failure);
	add_number(context, page->entries.items[0]);
}

TEST(a_cancelled_job_never_reports)
{
	struct fixture *f = *state;
	uv_loop_t loop;
	struct store_reader reader = {&loop, f->folder};
	struct ledger_port port = store_reader_port(&reader);
	struct buf found = {0};
	char text[] = "echo";

	fill(f->one);
	uv_loop_init(&loop);
	port.cancel(port.read(port.self, &(struct ledger_query){.limit = 1}, on_page, &found));
	port.read(port.self, &(struct ledger_query){.filter.text = text, .limit = 1}, on_page,
		  &found);
	text[0] = 'x';
	uv_run(&loop, UV_RUN_DEFAULT);
	assert_int_equal(uv_loop_close(&loop), 0);
	assert_owned_equal(buf_take(&found), "2");
}

TEST(csv_cells_stay_text)
{
	static const char *const cases[][2] = {
		{"=1+1", ",\"'=1+1\","},
		{"  @SUM(A1)", ",\"'  @SUM(A1)\","},
		{"-rf", ",\"'-rf\","},
		{"＋1", ",\"'＋1\","},
		{"a;=b", ",\"a;'=b\","},
		{"\t=1\r\n", ",\"\\t=1\\r\\n\","},
		{"say \"hi\", \x1b[2J", ",\"say \"\"hi\"\", \\x1b[2J\","},
	};

	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct entry *entry = sample(1);
		struct buf line = {0};

		str_set(&entry->summary, cases[i][0]);
		csv_add_entry(&line, entry);
		if (!strstr(line.data, cases[i][1])) {
			fail_msg("%s lacks %s", line.data, cases[i][1]);
		}
		buf_finish(&line);
		entry_free(entry);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LEDGER_TEST(filters_combine),
		LEDGER_TEST(pages_skip_and_repeat_nothing_even_at_equal_times),
		LEDGER_TEST(an_id_must_name_one_entry),
		LEDGER_TEST(the_work_of_a_read_does_not_grow_with_the_ledger),
		LEDGER_TEST(the_report_counts_each_request_once),
		LEDGER_TEST(running_totals_agree_with_the_entries_after_any_writes),
		LEDGER_TEST(pruning_keeps_what_is_recent_or_pending),
		LEDGER_TEST(a_visit_reports_what_came_since_the_last),
		LEDGER_TEST(a_cancelled_job_never_reports),
		LEDGER_TEST(csv_cells_stay_text),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
