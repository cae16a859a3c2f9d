#include "backends/store/database.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "backends/file.h"
#include "backends/store/schema.h"

enum {
	BUSY_MS = 250,
	STILL_BUSY_MS = 5, /* so that a ledger that stays locked does not slow every key */
	STOP_CHECK_STEPS = 10000,
};

bool database_failed(const struct store *store)
{
	return store->failure.kind != ERROR_NONE;
}

static const char *cure(int code)
{
	switch (code) {
	case SQLITE_BUSY:
	case SQLITE_LOCKED:
		return "Close the other program that is writing to it.";
	case SQLITE_FULL:
		return "Free some space on its disk.";
	case SQLITE_CORRUPT:
	case SQLITE_NOTADB:
	case SQLITE_ERROR:
		return "It was left as it is. Move it away to start a new one.";
	default:
		return "Check its permissions and the free space on its disk.";
	}
}

static void check(struct store *store, int code)
{
	if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE ||
	    database_failed(store)) {
		return;
	}
	error_set(&store->failure, ERROR_FAILED, "Cannot use the ledger %s: %s. %s", store->path,
		  sqlite3_errmsg(store->db), cure(code));
	if (code == SQLITE_BUSY) {
		sqlite3_busy_timeout(store->db, STILL_BUSY_MS);
	}
}

static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
	sqlite3_stmt *statement = NULL;

	for (size_t i = 0; i < store->prepared.count; i++) {
		if (strcmp(store->prepared.items[i].sql, sql) == 0) {
			sqlite3_reset(store->prepared.items[i].statement);
			return store->prepared.items[i].statement;
		}
	}
	check(store, sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL));
	if (statement) {
		LIST_PUSH(&store->prepared, ((struct prepared){xstrdup(sql), statement}));
	}
	return statement;
}

sqlite3_stmt *database_query(struct store *store, const char *sql, struct values values)
{
	sqlite3_stmt *statement = database_failed(store) ? NULL : prepare(store, sql);

	for (size_t i = 0; statement && i < values.count; i++) {
		const struct value *value = &values.items[i];
		int at = (int)i + 1;

		check(store, value->is_number
				     ? sqlite3_bind_int64(statement, at, value->number)
				     : sqlite3_bind_text(statement, at, value->text, -1, NULL));
	}
	return statement;
}

bool database_next(struct store *store, sqlite3_stmt *statement)
{
	if (database_failed(store)) {
		return false;
	}
	int code = sqlite3_step(statement);
	check(store, code);
	return code == SQLITE_ROW;
}

void database_run(struct store *store, const char *sql, struct values values)
{
	database_next(store, database_query(store, sql, values));
}

int64_t database_number(struct store *store, const char *sql, struct values values)
{
	sqlite3_stmt *statement = database_query(store, sql, values);
	int64_t number = database_next(store, statement) ? sqlite3_column_int64(statement, 0) : 0;

	sqlite3_reset(statement);
	return number;
}

void database_script(struct store *store, const char *sql)
{
	if (!database_failed(store)) {
		check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
	}
}

const char *database_text(sqlite3_stmt *statement, int column)
{
	return (const char *)sqlite3_column_text(statement, column);
}

const char *database_word(sqlite3_stmt *statement, int column)
{
	return str_or(database_text(statement, column), "");
}

/* Writes to a file that has lost its name would succeed, and nobody would ever read them. */
static void check_in_place(struct store *store)
{
	int moved = 0;

	sqlite3_file_control(store->db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
	if (moved && !database_failed(store)) {
		error_set(&store->failure, ERROR_FAILED,
			  "The ledger %s was moved or removed while in use. Restart dsh-console.",
			  store->path);
	}
}

void database_begin(struct store *store, enum transaction kind)
{
	check_in_place(store);
	if (kind == TRANSACTION_READ) {
		database_run(store, "BEGIN", NO_VALUES);
	} else {
		database_script(store, kind == TRANSACTION_DURABLE ? "PRAGMA synchronous = FULL"
								   : "PRAGMA synchronous = NORMAL");
		database_run(store, "BEGIN IMMEDIATE", NO_VALUES);
		if (!database_failed(store)) {
			sqlite3_busy_timeout(store->db, BUSY_MS);
		}
	}
	/* A newer release may have upgraded the file since it was opened. */
	schema_check(store);
}

bool database_end(struct store *store, struct error *error)
{
	for (size_t i = 0; i < store->prepared.count; i++) {
		sqlite3_reset(store->prepared.items[i].statement);
	}
	if (!sqlite3_get_autocommit(store->db)) {
		database_run(store, "COMMIT", NO_VALUES);
	}
	if (!database_failed(store)) {
		return true;
	}
	sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
	error_set(error, store->failure.kind, "%s", store->failure.message);
	store->failure.kind = ERROR_NONE;
	return false;
}

static int is_set(void *flag)
{
	return atomic_load((atomic_bool *)flag);
}

void database_stop_on(struct store *store, atomic_bool *flag)
{
	sqlite3_progress_handler(store->db, STOP_CHECK_STEPS, is_set, flag);
}

/* SQLite would create the file readable by all. Its side files take this file's mode. */
static bool create_private(const char *path, struct error *error)
{
	/* Never opens an existing file: closing it would drop this process's locks on it. */
	int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	struct stat status;

	if (descriptor >= 0) {
		close(descriptor);
	} else if (errno != EEXIST || stat(path, &status) != 0 ||
		   ((status.st_mode & 077) && chmod(path, status.st_mode & 0700) != 0)) {
		return error_set(error, ERROR_FAILED,
				 "Cannot open the ledger %s: %s. Check its folder's permissions.",
				 path, strerror(errno));
	}
	return true;
}

struct store *store_open(const char *state_folder, struct error *error)
{
	struct store *store = xcalloc(1, sizeof(*store));

	store->path = xasprintf("%s/" STORE_FILE_NAME, state_folder);
	if (!file_make_folder(state_folder, error) || !create_private(store->path, error)) {
		store_close(store);
		return NULL;
	}
	check(store, sqlite3_open_v2(store->path, &store->db,
				     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL));
	sqlite3_busy_timeout(store->db, BUSY_MS);
	/* The system caches the file too, so a large cache would only cost memory. */
	database_script(store, "PRAGMA fullfsync = ON; PRAGMA cache_size = -512;"
			       "PRAGMA journal_size_limit = 8388608");
	schema_upgrade(store, state_folder);
	if (!database_end(store, error)) {
		sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
		store_close(store);
		return NULL;
	}
	sqlite3_randomness(sizeof(store->writer), &store->writer);
	store->writer = (store->writer & ~WRITER_PID_MASK) | getpid();
	return store;
}

void store_close(struct store *store)
{
	if (!store) {
		return;
	}
	for (size_t i = 0; i < store->prepared.count; i++) {
		sqlite3_finalize(store->prepared.items[i].statement);
		free(store->prepared.items[i].sql);
	}
	sqlite3_close(store->db);
	free(store->prepared.items);
	free(store->path);
	free(store);
}
