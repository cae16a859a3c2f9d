/* Between an entry and its row. Enums are stored by name, so their order is free to change. */
#pragma once

#include "backends/store/account.h"
#include "backends/store/database.h"

#define ROW_BRIEF_COLUMNS                                                                          \
	"key, kind, asked_at, settled_at, host_outcome, outcome, intended, decider, hold, "        \
	"access, risk, opaque, verdict, model, host, session, title, cwd, tool, summary, note, "   \
	"model_name, model_reason, reasons"
#define ROW_COLUMNS ROW_BRIEF_COLUMNS ", justification, user_message, arguments"

/* A new entry from the current row of a statement that selects either list of columns. */
struct entry *row_entry(sqlite3_stmt *statement);
/* Fills an account, which must be finished. A key without a row gives a blank entry. */
void row_load(struct store *store, const char *key, struct account *account);
/* Settles the account and writes its entry. */
void row_save(struct store *store, struct account *account);
