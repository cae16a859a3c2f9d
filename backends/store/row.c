#include "backends/store/row.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROW_PLACES                                                                                 \
	"?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, "   \
	"?20, ?21, ?22, ?23, ?24, ?25, ?26, ?27"

enum column {
	COLUMN_KEY,
	COLUMN_KIND,
	COLUMN_ASKED_AT,
	COLUMN_SETTLED_AT,
	COLUMN_HOST_OUTCOME,
	COLUMN_OUTCOME,
	COLUMN_INTENDED,
	COLUMN_DECIDER,
	COLUMN_HOLD,
	COLUMN_ACCESS,
	COLUMN_RISK,
	COLUMN_OPAQUE,
	COLUMN_VERDICT,
	COLUMN_MODEL,
	COLUMN_HOST,
	COLUMN_SESSION,
	COLUMN_TITLE,
	COLUMN_CWD,
	COLUMN_TOOL,
	COLUMN_SUMMARY,
	COLUMN_NOTE,
	COLUMN_MODEL_NAME,
	COLUMN_MODEL_REASON,
	COLUMN_REASONS,
	COLUMN_JUSTIFICATION,
	COLUMN_USER_MESSAGE,
	COLUMN_ARGUMENTS,
	COLUMN_COUNT,
};

static const char *const access_names[] = {
	[ACCESS_WORKSPACE] = "workspace",
	[ACCESS_FULL] = "full",
};

static const char *const model_names[] = {
	[MODEL_APPROVES] = "approves",
	[MODEL_ASKS] = "asks",
	[MODEL_FAILED] = "failed",
};

/* The entry's string that a column holds, or NULL. */
static char **text_slot(struct entry *entry, enum column column)
{
	char **const slots[COLUMN_COUNT] = {
		[COLUMN_HOST] = &entry->host,
		[COLUMN_SESSION] = &entry->session,
		[COLUMN_TITLE] = &entry->title,
		[COLUMN_CWD] = &entry->cwd,
		[COLUMN_TOOL] = &entry->tool,
		[COLUMN_SUMMARY] = &entry->summary,
		[COLUMN_NOTE] = &entry->note,
		[COLUMN_MODEL_NAME] = &entry->model_name,
		[COLUMN_MODEL_REASON] = &entry->model_reason,
		[COLUMN_JUSTIFICATION] = &entry->justification,
		[COLUMN_USER_MESSAGE] = &entry->user_message,
		[COLUMN_ARGUMENTS] = &entry->arguments,
	};

	return slots[column];
}

static void read_reasons(const char *text, struct strlist *reasons)
{
	cJSON *array = json_parse(text, strlen(text), NULL);
	const cJSON *item = NULL;

	cJSON_ArrayForEach(item, array)
	{
		if (cJSON_IsString(item)) {
			strlist_add(reasons, item->valuestring);
		}
	}
	cJSON_Delete(array);
}

struct entry *row_entry(sqlite3_stmt *statement)
{
	struct entry *entry = xcalloc(1, sizeof(*entry));
	int access = str_index(access_names, ARRAY_LEN(access_names),
			       database_word(statement, COLUMN_ACCESS));
	int model = str_index(model_names, ARRAY_LEN(model_names),
			      database_word(statement, COLUMN_MODEL));

	snprintf(entry->key, sizeof(entry->key), "%s", database_word(statement, COLUMN_KEY));
	entry->asked_at_ms = sqlite3_column_int64(statement, COLUMN_ASKED_AT);
	entry->settled_at_ms = sqlite3_column_int64(statement, COLUMN_SETTLED_AT);
	entry->opaque = sqlite3_column_int(statement, COLUMN_OPAQUE);
	entry->access = MAX(access, 0);
	entry->model = MAX(model, 0);
	entry->outcome = OUTCOME_UNKNOWN;
	kind_from_name(database_word(statement, COLUMN_KIND), &entry->kind);
	outcome_from_name(database_word(statement, COLUMN_OUTCOME), &entry->outcome);
	outcome_from_name(database_word(statement, COLUMN_INTENDED), &entry->intended);
	decider_from_name(database_word(statement, COLUMN_DECIDER), &entry->by);
	hold_from_name(database_word(statement, COLUMN_HOLD), &entry->hold);
	risk_from_name(database_word(statement, COLUMN_RISK), &entry->risk);
	verdict_from_name(database_word(statement, COLUMN_VERDICT), &entry->verdict);
	read_reasons(database_word(statement, COLUMN_REASONS), &entry->reasons);
	for (int column = COLUMN_HOST; column < sqlite3_column_count(statement); column++) {
		char **slot = text_slot(entry, column);

		if (slot) {
			*slot = xstrdup(database_text(statement, column));
		}
	}
	return entry;
}

static void load_attempts(struct store *store, const char *key, struct attempts *attempts)
{
	sqlite3_stmt *rows = database_query(store,
					    "SELECT writer, retracted, at, intended, decider, note "
					    "FROM attempts WHERE key = ? ORDER BY id",
					    VALUES(TEXT(key)));

	while (database_next(store, rows)) {
		struct attempt attempt = {
			.writer = sqlite3_column_int64(rows, 0),
			.retracted = sqlite3_column_int(rows, 1),
			.at_ms = sqlite3_column_int64(rows, 2),
			.note = xstrdup(database_text(rows, 5)),
		};

		outcome_from_name(database_word(rows, 3), &attempt.intended);
		decider_from_name(database_word(rows, 4), &attempt.by);
		LIST_PUSH(attempts, attempt);
	}
}

void row_load(struct store *store, const char *key, struct account *account)
{
	sqlite3_stmt *row = database_query(
		store, "SELECT " ROW_COLUMNS " FROM entries WHERE key = ?", VALUES(TEXT(key)));

	*account = (struct account){.stored = database_next(store, row)};
	if (account->stored) {
		account->entry = row_entry(row);
		outcome_from_name(database_word(row, COLUMN_HOST_OUTCOME), &account->said);
	} else {
		account->entry = xcalloc(1, sizeof(*account->entry));
		snprintf(account->entry->key, sizeof(account->entry->key), "%s", key);
	}
	sqlite3_reset(row);
	load_attempts(store, key, &account->attempts);
}

static void write_entry(struct store *store, const struct account *account, const char *reasons)
{
	struct entry *entry = account->entry;
	bool rated = entry->kind == KIND_APPROVAL;
	struct value values[COLUMN_COUNT] = {
		[COLUMN_KEY] = TEXT(entry->key),
		[COLUMN_KIND] = TEXT(kind_name(entry->kind)),
		[COLUMN_ASKED_AT] = NUMBER(entry->asked_at_ms),
		[COLUMN_SETTLED_AT] =
			entry->settled_at_ms ? NUMBER(entry->settled_at_ms) : TEXT(NULL),
		[COLUMN_HOST_OUTCOME] = TEXT(outcome_name(account->said)),
		[COLUMN_OUTCOME] = TEXT(outcome_name(entry->outcome)),
		[COLUMN_INTENDED] = TEXT(entry->intended ? outcome_name(entry->intended) : NULL),
		[COLUMN_DECIDER] = TEXT(entry->by ? decider_name(entry->by) : ""),
		[COLUMN_HOLD] = TEXT(entry->hold ? hold_name(entry->hold) : ""),
		[COLUMN_ACCESS] = TEXT(access_names[entry->access]),
		[COLUMN_RISK] = TEXT(rated ? risk_name(entry->risk) : ""),
		[COLUMN_OPAQUE] = NUMBER(entry->opaque),
		[COLUMN_VERDICT] = TEXT(rated ? verdict_name(entry->verdict) : NULL),
		[COLUMN_MODEL] = TEXT(model_names[entry->model]),
		[COLUMN_REASONS] = TEXT(reasons),
	};

	for (enum column column = COLUMN_HOST; column < COLUMN_COUNT; column++) {
		char **slot = text_slot(entry, column);

		if (slot) {
			values[column] = TEXT(*slot);
		}
	}
	database_run(store,
		     "INSERT INTO entries (" ROW_COLUMNS ") VALUES (" ROW_PLACES ") "
		     "ON CONFLICT (key) DO UPDATE SET (" ROW_COLUMNS ") = (" ROW_PLACES ")",
		     (struct values){values, COLUMN_COUNT});
}

void row_save(struct store *store, struct account *account)
{
	cJSON *array = json_from_strlist(&account->entry->reasons);
	char *reasons = json_print(array);

	account_settle(account);
	write_entry(store, account, reasons);
	free(reasons);
	cJSON_Delete(array);
}
