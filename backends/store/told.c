/* The mode that each session's agent was last told of, whichever console told it. */
#include "backends/store/database.h"

bool store_told_mode(struct store *store, const char *session, enum mode *mode, struct error *error)
{
	*mode = MODE_ASK;
	database_begin(store, TRANSACTION_READ);
	sqlite3_stmt *row = database_query(store, "SELECT mode FROM told_modes WHERE session = ?",
					   VALUES(TEXT(session)));
	while (database_next(store, row)) {
		mode_from_name(database_text(row, 0), mode);
	}
	return database_end(store, error);
}

bool store_set_told_mode(struct store *store, const char *session, enum mode mode,
			 struct error *error)
{
	database_begin(store, TRANSACTION_WRITE);
	database_run(store, "REPLACE INTO told_modes VALUES (?, ?)",
		     VALUES(TEXT(session), TEXT(mode_name(mode))));
	return database_end(store, error);
}
