#include "tests/unit/store/fixture.h"

#include <sqlite3.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int fixture_setup(void **state)
{
	struct fixture *fixture = xcalloc(1, sizeof(*fixture));

	setenv("TZ", "UTC", 1);
	tzset();
	fixture->folder = xasprintf("%s/ledger-XXXXXX", str_or(getenv("TMPDIR"), "/tmp"));
	assert_non_null(mkdtemp(fixture->folder));
	fixture->path = xasprintf("%s/" STORE_FILE_NAME, fixture->folder);
	fixture->one = store_open(fixture->folder, NULL);
	fixture->two = store_open(fixture->folder, NULL);
	assert_true(fixture->one && fixture->two);
	*state = fixture;
	return 0;
}

void fixture_clear(struct fixture *fixture)
{
	static const char *const suffixes[] = {"", "-wal", "-shm"};

	store_close(fixture->one);
	store_close(fixture->two);
	fixture->one = fixture->two = NULL;
	for (size_t i = 0; i < ARRAY_LEN(suffixes); i++) {
		char *path = xasprintf("%s%s", fixture->path, suffixes[i]);

		unlink(path);
		free(path);
	}
}

int fixture_teardown(void **state)
{
	struct fixture *fixture = *state;

	fixture_clear(fixture);
	rmdir(fixture->folder);
	free(fixture->folder);
	free(fixture->path);
	free(fixture);
	return 0;
}

void fixture_sql(const struct fixture *fixture, const char *sql)
{
	sqlite3 *db = NULL;

	assert_int_equal(sqlite3_open(fixture->path, &db), SQLITE_OK);
	assert_int_equal(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
	sqlite3_close(db);
}

struct entry *sample(unsigned number)
{
	struct entry *entry = xcalloc(1, sizeof(*entry));

	snprintf(entry->key, sizeof(entry->key), "%08x%024x", number, 0);
	entry->host = xstrdup("127.0.0.1:3080");
	entry->session = xstrdup("session-abc");
	entry->cwd = xstrdup("/src/api");
	entry->tool = xstrdup("bash");
	entry->summary = xstrdup("make test");
	entry->arguments = xstrdup("{\"command\":\"make test\"}");
	entry->risk = RISK_MEDIUM;
	entry->verdict = VERDICT_APPROVE;
	entry->asked_at_ms = NOON + number * SECOND_MS;
	return entry;
}

void put(struct store *store, struct entry *entry)
{
	struct error error = {0};

	if (!store_put(store, entry, &error)) {
		fail_msg("%s", error.message);
	}
	entry_free(entry);
}

enum record_result decide(struct store *store, struct entry *entry, enum outcome intended,
			  enum decider by, int64_t at_ms)
{
	entry->intended = intended;
	entry->by = by;
	enum record_result result = store_decide(store, entry, at_ms, NULL);
	entry_free(entry);
	return result;
}

void confirm(struct store *store, struct entry *entry, enum outcome outcome, enum decider by)
{
	entry->outcome = outcome;
	entry->by = by;
	entry->settled_at_ms = entry->asked_at_ms + 10 * SECOND_MS;
	put(store, entry);
}

void settle(struct store *store, struct entry *entry, enum outcome outcome)
{
	confirm(store, entry, outcome, BY_ELSEWHERE);
}
