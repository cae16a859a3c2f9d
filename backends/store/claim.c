#include <unistd.h>

#include "backends/process.h"
#include "backends/store/database.h"

/* A claim taken further ahead than this was taken before the clock was set back. */
#define CLOCK_SLACK_MS (5 * SECOND_MS)

static bool is_vacant(struct store *store, const char *name, int64_t now_ms)
{
	if (database_number(store, "SELECT 1 FROM claims WHERE name = ? AND expires_at = ?",
			    VALUES(TEXT(name), NUMBER(NEVER)))) {
		return false;
	}
	return !process_exists(
		database_number(store,
				"SELECT pid FROM claims WHERE name = ? AND writer != ? "
				"AND expires_at > ? AND taken_at <= ?",
				VALUES(TEXT(name), NUMBER(store->writer), NUMBER(now_ms),
				       NUMBER(now_ms + CLOCK_SLACK_MS))));
}

bool store_claim(struct store *store, const char *name, int64_t now_ms, int64_t duration_ms,
		 bool *won, struct error *error)
{
	int64_t expires_at_ms = duration_ms > NEVER - now_ms ? NEVER : now_ms + duration_ms;

	database_begin(store, TRANSACTION_WRITE);
	bool vacant = is_vacant(store, name, now_ms);
	if (vacant) {
		database_run(store, "DELETE FROM claims WHERE expires_at <= ?",
			     VALUES(NUMBER(now_ms)));
		database_run(store, "REPLACE INTO claims VALUES (?, ?, ?, ?, ?)",
			     VALUES(TEXT(name), NUMBER(store->writer), NUMBER(getpid()),
				    NUMBER(now_ms), NUMBER(expires_at_ms)));
	}
	bool worked = database_end(store, error);
	*won = worked && vacant;
	return worked;
}

void store_release_claims(struct store *store)
{
	database_begin(store, TRANSACTION_WRITE);
	database_run(store, "DELETE FROM claims WHERE writer = ? AND expires_at != ?",
		     VALUES(NUMBER(store->writer), NUMBER(NEVER)));
	/* Claims that could not be released run out by themselves. */
	database_end(store, NULL);
}
