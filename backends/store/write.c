#include <stdlib.h>

#include "backends/process.h"
#include "backends/store/row.h"

/* Decisions this close together are a race. After longer, the earlier one never arrived. */
#define RACE_MS (2 * SECOND_MS)
/* An answer that has no receipt after this long is stuck, and not on its way. */
#define UNDER_WAY_MS (10 * SECOND_MS)

enum {
	PRUNE_BATCH = 500,
	PRUNE_PAUSE_MS = 10,
};

/* Puts the entry's decision last, in place of any earlier one of this console. */
static void record_attempt(struct store *store, struct account *account, const struct entry *entry,
			   int64_t at_ms)
{
	struct attempt attempt = {
		.writer = store->writer,
		.at_ms = at_ms,
		.intended = entry->intended,
		.by = entry->by,
		.note = xstrdup(entry->note),
	};

	for (size_t i = account->attempts.count; i-- > 0;) {
		if (account->attempts.items[i].writer == store->writer) {
			free(account->attempts.items[i].note);
			LIST_DROP(&account->attempts, i);
		}
	}
	LIST_PUSH(&account->attempts, attempt);
	database_run(store,
		     "REPLACE INTO attempts (key, writer, at, retracted, intended, decider, note) "
		     "VALUES (?, ?, ?, 0, ?, ?, ?)",
		     VALUES(TEXT(entry->key), NUMBER(store->writer), NUMBER(at_ms),
			    TEXT(outcome_name(entry->intended)), TEXT(decider_name(entry->by)),
			    TEXT(entry->note)));
}

bool store_put(struct store *store, const struct entry *entry, struct error *error)
{
	struct account account;

	database_begin(store, TRANSACTION_WRITE);
	row_load(store, entry->key, &account);
	account_merge(&account, entry);
	row_save(store, &account);
	account_finish(&account);
	return database_end(store, error);
}

/* A console that lives is about to report its receipt, or to retract. */
static const struct attempt *find_under_way(const struct account *account)
{
	for (size_t i = 0; !account_is_credited(account) && i < account->attempts.count; i++) {
		const struct attempt *attempt = &account->attempts.items[i];

		if (account_may_be_due_to(account, attempt) &&
		    llabs(account->entry->settled_at_ms - attempt->at_ms) < UNDER_WAY_MS &&
		    process_exists(attempt->writer & WRITER_PID_MASK)) {
			return attempt;
		}
	}
	return NULL;
}

bool store_credit(struct store *store, struct entry *entry, struct error *error)
{
	struct account account;

	/* The lock keeps the decider from reporting and ending between the two looks. */
	database_begin(store, TRANSACTION_WRITE);
	row_load(store, entry->key, &account);
	const struct attempt *under_way = find_under_way(&account);
	if (under_way && under_way->writer != store->writer) {
		entry->outcome = under_way->intended;
		entry->by = under_way->by;
		str_set(&entry->note, under_way->note);
	} else if (account_is_final(&account)) {
		entry->outcome = account.entry->outcome;
		entry->by = account.entry->by;
		str_set(&entry->note, account.entry->note);
	}
	account_finish(&account);
	return database_end(store, error);
}

static bool another_is_deciding(const struct store *store, const struct account *account,
				int64_t now_ms)
{
	for (size_t i = 0; i < account->attempts.count; i++) {
		const struct attempt *attempt = &account->attempts.items[i];

		if (attempt->writer != store->writer && !attempt->retracted &&
		    llabs(now_ms - attempt->at_ms) < RACE_MS) {
			return true;
		}
	}
	return false;
}

enum record_result store_decide(struct store *store, const struct entry *entry, int64_t now_ms,
				struct error *error)
{
	struct account account;

	database_begin(store, TRANSACTION_DURABLE);
	row_load(store, entry->key, &account);
	bool taken = account_is_final(&account) ||
		     (entry->by != BY_USER && another_is_deciding(store, &account, now_ms));
	if (!taken) {
		account_merge(&account, entry);
		record_attempt(store, &account, entry, now_ms);
		row_save(store, &account);
	}
	account_finish(&account);
	if (!database_end(store, error)) {
		return RECORD_FAILED;
	}
	return taken ? RECORD_TAKEN : RECORD_DONE;
}

bool store_retract(struct store *store, const char *key, struct error *error)
{
	struct account account;

	database_begin(store, TRANSACTION_WRITE);
	database_run(store, "UPDATE attempts SET retracted = 1 WHERE key = ? AND writer = ?",
		     VALUES(TEXT(key), NUMBER(store->writer)));
	row_load(store, key, &account);
	if (account.stored) {
		row_save(store, &account);
	}
	account_finish(&account);
	return database_end(store, error);
}

bool store_sweep(struct store *store, const char *host, const struct strlist *pending_keys,
		 struct error *error)
{
	cJSON *array = json_from_strlist(pending_keys);
	char *keys = json_print(array);

	database_begin(store, TRANSACTION_WRITE);
	database_run(store,
		     "UPDATE entries INDEXED BY entries_by_result "
		     "SET host_outcome = 'unknown', outcome = 'unknown', decider = '' "
		     "WHERE outcome = 'pending' AND host = ? "
		     "AND key NOT IN (SELECT value FROM json_each(?))",
		     VALUES(TEXT(host), TEXT(keys)));
	free(keys);
	cJSON_Delete(array);
	return database_end(store, error);
}

bool store_prune(struct store *store, int64_t before_ms, int64_t *removed, struct error *error)
{
	*removed = 0;
	database_script(store, "PRAGMA secure_delete = ON");
	/* In batches with pauses, so that running consoles can still record their decisions. */
	for (int batch = PRUNE_BATCH; batch == PRUNE_BATCH; *removed += batch) {
		database_begin(store, TRANSACTION_WRITE);
		database_run(store,
			     "DELETE FROM entries WHERE id IN (SELECT id FROM entries "
			     "WHERE asked_at < ? AND outcome != 'pending' LIMIT ?)",
			     VALUES(NUMBER(before_ms), NUMBER(PRUNE_BATCH)));
		batch = sqlite3_changes(store->db);
		database_script(store, "PRAGMA incremental_vacuum");
		if (!database_end(store, error)) {
			return false;
		}
		sqlite3_sleep(PRUNE_PAUSE_MS);
	}
	database_run(store, "DELETE FROM claims WHERE expires_at = ? AND taken_at < ?",
		     VALUES(NUMBER(NEVER), NUMBER(before_ms)));
	database_script(store,
			"DELETE FROM hours WHERE count = 0; PRAGMA wal_checkpoint(TRUNCATE)");
	return database_end(store, error);
}
