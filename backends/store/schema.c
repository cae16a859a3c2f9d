#include "backends/store/schema.h"

#include <stdlib.h>
#include <unistd.h>

#include "backends/file.h"
#include "backends/store/database.h"

enum {
	APPLICATION_ID = 0x44534843, /* "DSHC" */
};

#define COUNT_IN(row, sign)                                                                        \
	" INSERT INTO hours VALUES (" row ".asked_at / 3600000, " row ".outcome,"                  \
	"  " row ".decider, " row ".hold, " sign "1,"                                              \
	"  " sign "max(coalesce(" row ".settled_at - " row ".asked_at, 0), 0))"                    \
	" ON CONFLICT DO UPDATE SET"                                                               \
	"  count = count + excluded.count, waited = waited + excluded.waited;"

/*
 * Step N takes a ledger from version N to N + 1. A released step never changes: add another, and
 * keep a ledger of the new version in tests/unit/store. Times are in milliseconds since 1970.
 * Columns that entries are grouped by hold "" for none, which an index can look up in a list.
 */
static const char *const steps[] = {
	/* Long text comes last, so that a search of the summaries never has to read it. */
	"CREATE TABLE entries ("
	" id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,"
	" asked_at INTEGER NOT NULL, settled_at INTEGER, host_outcome TEXT NOT NULL,"
	" outcome TEXT NOT NULL, intended TEXT, decider TEXT NOT NULL, hold TEXT NOT NULL,"
	" access TEXT, risk TEXT NOT NULL,"
	" opaque INTEGER, verdict TEXT, model TEXT, host TEXT, session TEXT, title TEXT, cwd TEXT,"
	" tool TEXT, summary TEXT, note TEXT, model_name TEXT, model_reason TEXT, reasons TEXT,"
	" justification TEXT, user_message TEXT, arguments TEXT);"
	"CREATE INDEX entries_by_time ON entries (asked_at);"
	"CREATE INDEX entries_by_session ON entries (session, asked_at);"
	/* Every mix of risk, outcome and decider is a few runs of this, each in order of time. */
	"CREATE INDEX entries_by_result ON entries (outcome, decider, risk, asked_at);"

	"CREATE TABLE attempts ("
	" id INTEGER PRIMARY KEY, key TEXT NOT NULL, writer INTEGER NOT NULL, at INTEGER NOT NULL,"
	" retracted INTEGER NOT NULL, intended TEXT, decider TEXT, note TEXT, UNIQUE (key, "
	"writer));"

	"CREATE TABLE claims ("
	" name TEXT PRIMARY KEY, writer INTEGER NOT NULL, pid INTEGER NOT NULL,"
	" taken_at INTEGER NOT NULL, expires_at INTEGER NOT NULL) WITHOUT ROWID;"
	"CREATE INDEX claims_by_expiry ON claims (expires_at);"

	"CREATE TABLE marks (name TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;"
	"CREATE TABLE told_modes (session TEXT PRIMARY KEY, mode TEXT NOT NULL) WITHOUT ROWID;"

	/* Running totals, so that a report reads hours and not entries. */
	"CREATE TABLE hours ("
	" hour INTEGER, outcome TEXT, decider TEXT, hold TEXT, count INTEGER, waited INTEGER,"
	" PRIMARY KEY (hour, outcome, decider, hold)) WITHOUT ROWID;"
	// clang-format off
	"CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN"
	COUNT_IN("new", "+") " END;"
	"CREATE TRIGGER entry_changed AFTER UPDATE ON entries BEGIN"
	COUNT_IN("old", "-") COUNT_IN("new", "+") " END;"
	"CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN"
	COUNT_IN("old", "-") " DELETE FROM attempts WHERE key = old.key; END;",
	// clang-format on
};

int schema_version(void)
{
	return ARRAY_LEN(steps);
}

static int64_t stored_version(struct store *store)
{
	return database_number(store, "PRAGMA user_version", NO_VALUES);
}

void schema_check(struct store *store)
{
	if (stored_version(store) > schema_version()) {
		error_set(
			&store->failure, ERROR_FAILED,
			"The ledger %s was written by a newer dsh-console, and was left as it is. "
			"Upgrade dsh-console, or move the file away to start a new one.",
			store->path);
	}
}

/* Whether the file is ours and older, or empty. */
static bool needs_upgrade(struct store *store)
{
	database_begin(store, TRANSACTION_READ);
	int64_t version = stored_version(store);
	bool ours = database_number(store, "PRAGMA application_id", NO_VALUES) == APPLICATION_ID;
	bool foreign = ours ? version < 1
			    : version != 0 || database_number(store, "SELECT 1 FROM sqlite_master",
							      NO_VALUES);

	if (foreign && !database_failed(store)) {
		error_set(&store->failure, ERROR_FAILED,
			  "%s is not a dsh-console ledger, and was left as it is. "
			  "Move it away to start a new one.",
			  store->path);
	}
	database_run(store, "COMMIT", NO_VALUES);
	return !database_failed(store) && version < schema_version();
}

static void run_steps(struct store *store)
{
	char *stamp = xasprintf("PRAGMA application_id = %d; PRAGMA user_version = %d",
				APPLICATION_ID, schema_version());

	database_script(store, "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
	database_begin(store, TRANSACTION_DURABLE);
	for (int64_t step = stored_version(store); step < schema_version(); step++) {
		database_script(store, steps[step]);
	}
	database_script(store, stamp);
	database_run(store, "COMMIT", NO_VALUES);
	free(stamp);
}

void schema_upgrade(struct store *store, const char *folder)
{
	int lock = -1;

	/* SQLite does not wait for its own locks while it changes the journal mode. */
	if (needs_upgrade(store) && file_lock_folder(folder, &lock, &store->failure)) {
		if (needs_upgrade(store)) {
			run_steps(store);
		}
		close(lock);
	}
}
