/*
 * The connection, for the files of this folder. The first failure in a transaction sticks: later
 * calls do nothing, and database_end() rolls back and reports it.
 */
#pragma once

#include <sqlite3.h>
#include <stdatomic.h>

#include "backends/store/store.h"

/* The low bits of a writer are the id of its process. */
#define WRITER_PID_MASK INT64_C(0x7fffffff)

struct prepared {
	char *sql;
	sqlite3_stmt *statement;
};

struct store {
	sqlite3 *db;
	char *path;
	int64_t writer; /* tells this connection's decisions and claims from those of others */
	struct error failure;
	struct {
		struct prepared *items;
		size_t count;
		size_t capacity;
	} prepared;
};

enum transaction {
	TRANSACTION_READ,
	TRANSACTION_WRITE,
	TRANSACTION_DURABLE,
};

/* A parameter: text unless `is_number`, so `{0}` is NULL. Text is borrowed until the last step. */
struct value {
	bool is_number;
	int64_t number;
	const char *text;
};

struct values {
	const struct value *items;
	size_t count;
};

#define NUMBER(n) ((struct value){.is_number = true, .number = (n)})
#define TEXT(t) ((struct value){.text = (t)})
#define VALUES(...)                                                                                \
	((struct values){(const struct value[]){__VA_ARGS__},                                      \
			 ARRAY_LEN(((const struct value[]){__VA_ARGS__}))})
#define NO_VALUES ((struct values){0})

void database_begin(struct store *store, enum transaction kind);
bool database_end(struct store *store, struct error *error);
bool database_failed(const struct store *store);

/* The statement is kept, by its text, until the store closes. NULL after a failure. */
sqlite3_stmt *database_query(struct store *store, const char *sql, struct values values);
/* Whether there is another row. */
bool database_next(struct store *store, sqlite3_stmt *statement);
void database_run(struct store *store, const char *sql, struct values values);
/* The first column of the first row, or 0. */
int64_t database_number(struct store *store, const char *sql, struct values values);
/* Any number of statements. */
void database_script(struct store *store, const char *sql);
/* Valid until the next step. */
const char *database_text(sqlite3_stmt *statement, int column);
/* The same, with "" for NULL. */
const char *database_word(sqlite3_stmt *statement, int column);
/* Makes long statements fail soon after another thread sets the flag. */
void database_stop_on(struct store *store, atomic_bool *flag);
