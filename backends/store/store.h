/*
 * The ledger: one row for each request, however many consoles write it. A store belongs to one
 * thread. A write waits at most a quarter of a second for another process, and then fails.
 */
#pragma once

#include "core/event.h"
#include "core/ledger.h"

#define STORE_FILE_NAME "ledger.db"

struct store;

/* Creates the folder and the file as needed. A damaged or newer ledger fails, and is left alone. */
struct store *store_open(const char *state_folder, struct error *error);
/* NULL is ignored. */
void store_close(struct store *store);

/*
 * Adds what the entry knows to its row. The host's outcome stands once it is known. A console
 * is named in `by` of a settled row only when it puts the outcome itself. Not synced to disk.
 */
bool store_put(struct store *store, const struct entry *entry, struct error *error);
/*
 * The same, and records `intended`, `by` and `note` on disk before it returns. RECORD_TAKEN when
 * the request is settled, or when `by` is automatic and another console decided in the last 2 s.
 */
enum record_result store_decide(struct store *store, const struct entry *entry, int64_t now_ms,
				struct error *error);
/* The decision that this store recorded had no effect. The row may be settled by now. */
bool store_retract(struct store *store, const char *key, struct error *error);
/*
 * Fills in who settled an entry that this console only watched: as its row says, or else a living
 * console whose decision fits the outcome and whose own report is still to come.
 */
bool store_credit(struct store *store, struct entry *entry, struct error *error);
/* Rows of this host that no longer wait become unknown. */
bool store_sweep(struct store *store, const char *host, const struct strlist *pending_keys,
		 struct error *error);
/* Removes, for good, the entries asked before `before_ms` that are not pending. It may be slow. */
bool store_prune(struct store *store, int64_t before_ms, int64_t *removed, struct error *error);

/*
 * `won` is true for the first to ask, for the holder again (which renews the claim), and for
 * anyone once it has run out or its holder is dead. Times are wall times. A claim for NEVER
 * marks a thing as done: it has no holder, so nobody wins it again until it is pruned.
 */
bool store_claim(struct store *store, const char *name, int64_t now_ms, int64_t duration_ms,
		 bool *won, struct error *error);
void store_release_claims(struct store *store);

/* The mode that a session's agent was last told of: MODE_ASK when it never was. */
bool store_told_mode(struct store *store, const char *session, enum mode *mode,
		     struct error *error);
bool store_set_told_mode(struct store *store, const char *session, enum mode mode,
			 struct error *error);

/* Changes whenever another connection commits, and only then. */
int64_t store_version(struct store *store);
/* By a whole key or a unique prefix. A new entry, or NULL: ERROR_NOT_FOUND when there is none. */
struct entry *store_get(struct store *store, const char *key, struct error *error);
/* Fills an empty page, which must be finished whatever the result. */
bool store_read(struct store *store, const struct ledger_query *query, struct ledger_page *page,
		struct error *error);
/* Visits every match, oldest first, in bounded memory, until `visit` returns false. Of the query,
 * only `filter` and `brief` count. */
bool store_each(struct store *store, const struct ledger_query *query,
		bool (*visit)(void *context, const struct entry *entry), void *context,
		struct error *error);
