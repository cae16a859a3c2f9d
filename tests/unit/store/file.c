/* Versions, damage, locks and permissions. */
#include "tests/unit/store/fixture.h"

#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include "backends/file.h"
#include "backends/store/schema.h"

static struct buf read_whole(const char *path)
{
	struct buf bytes = {0};

	assert_true(file_read(path, 1024 * 1024, &bytes, NULL));
	return bytes;
}

static void assert_refused_and_untouched(const struct fixture *fixture, const char *cause)
{
	struct buf before = read_whole(fixture->path);
	struct error error = {0};

	assert_null(store_open(fixture->folder, &error));
	assert_non_null(strstr(error.message, cause));
	assert_non_null(strstr(error.message, fixture->path));
	struct buf after = read_whole(fixture->path);
	assert_int_equal(before.len, after.len);
	assert_memory_equal(before.data, after.data, before.len);
	buf_finish(&before);
	buf_finish(&after);
}

TEST(a_ledger_of_every_version_opens)
{
	struct fixture *f = *state;

	for (int version = 1; version <= schema_version(); version++) {
		char *path = xasprintf("tests/unit/store/ledger-v%d.sql", version);
		struct buf sql = read_whole(path);
		struct ledger_page page = {0};

		fixture_clear(f);
		fixture_sql(f, sql.data);
		f->one = store_open(f->folder, NULL);
		assert_non_null(f->one);
		confirm(f->one, sample(4), OUTCOME_APPROVED, BY_AUTO);
		assert_true(store_read(f->one, &(struct ledger_query){.limit = 9, .report = true},
				       &page, NULL));
		assert_true(page.entries.count == 2 && page.report.total == 2);
		assert_int_equal(page.entries.items[0]->by, BY_AUTO);
		assert_int_equal(page.entries.items[1]->outcome, OUTCOME_REJECTED);
		assert_string_equal(page.entries.items[1]->note, "Use a branch");
		ledger_page_finish(&page);
		buf_finish(&sql);
		free(path);
	}
}

TEST(a_newer_ledger_is_never_written)
{
	struct fixture *f = *state;
	struct entry *entry = sample(1);

	fixture_sql(f, "PRAGMA user_version = 999");
	assert_false(store_put(f->one, entry, NULL));
	assert_int_equal(decide(f->one, entry, OUTCOME_APPROVED, BY_AUTO, NOON), RECORD_FAILED);
	assert_refused_and_untouched(f, "newer");
}

TEST(a_damaged_or_foreign_file_is_left_alone)
{
	struct fixture *f = *state;

	store_close(f->one);
	store_close(f->two);
	f->one = f->two = NULL;
	struct buf whole = read_whole(f->path);
	assert_true(file_replace(f->path, whole.data, whole.len / 2, NULL));
	assert_refused_and_untouched(f, "Move it away");
	memset(whole.data, 'x', 200);
	assert_true(file_replace(f->path, whole.data, whole.len, NULL));
	assert_refused_and_untouched(f, "Move it away");
	buf_finish(&whole);

	fixture_clear(f);
	fixture_sql(f, "CREATE TABLE recipes (name)");
	assert_refused_and_untouched(f, "not a dsh-console ledger");
}

TEST(a_lock_fails_a_decision_and_leaves_no_trace)
{
	struct fixture *f = *state;
	struct ledger_page page = {0};
	sqlite3 *other = NULL;

	sqlite3_open(f->path, &other);
	assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
	assert_int_equal(decide(f->one, sample(1), OUTCOME_APPROVED, BY_AUTO, NOON), RECORD_FAILED);
	assert_true(store_read(f->one, &(struct ledger_query){.limit = 1, .visit_at_ms = NOON},
			       &page, NULL));
	assert_int_equal(page.entries.count, 0);
	sqlite3_close(other);
	assert_int_equal(decide(f->one, sample(1), OUTCOME_APPROVED, BY_AUTO, NOON), RECORD_DONE);
}

TEST(nothing_is_recorded_in_a_ledger_that_was_removed)
{
	struct fixture *f = *state;

	assert_int_equal(unlink(f->path), 0);
	assert_int_equal(decide(f->one, sample(1), OUTCOME_APPROVED, BY_AUTO, NOON), RECORD_FAILED);
}

TEST(only_the_user_can_read_it)
{
	struct fixture *f = *state;
	char *log = xasprintf("%s-wal", f->path);
	struct stat status;

	put(f->one, sample(1));
	assert_true(stat(log, &status) == 0 && (status.st_mode & 0777) == 0600);
	chmod(f->path, 0644);
	store_close(store_open(f->folder, NULL));
	assert_true(stat(f->path, &status) == 0 && (status.st_mode & 0777) == 0600);
	free(log);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LEDGER_TEST(a_ledger_of_every_version_opens),
		LEDGER_TEST(a_newer_ledger_is_never_written),
		LEDGER_TEST(a_damaged_or_foreign_file_is_left_alone),
		LEDGER_TEST(a_lock_fails_a_decision_and_leaves_no_trace),
		LEDGER_TEST(nothing_is_recorded_in_a_ledger_that_was_removed),
		LEDGER_TEST(only_the_user_can_read_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
