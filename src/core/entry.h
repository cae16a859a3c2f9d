/* A request as it may leave the process: for the ledger, hooks and notifications. */
#pragma once

#include "core/request.h"
#include "risk/mask.h"

enum {
	ENTRY_FIELD_BYTES = 64 * 1024,           /* longer text is cut, with a mark */
	ENTRY_MASKABLE_BYTES = MASK_LEARN_BYTES, /* longer text is left out, with a mark */
};

/* Owns its strings, all of them masked. Those that do not apply are NULL. */
struct entry {
	char key[HASH_HEX_BYTES];
	enum request_kind kind;
	char *host;
	char *session;
	char *title;
	char *cwd;
	char *tool;
	char *summary;
	char *arguments; /* JSON; for a question, its text */
	char *justification;
	char *user_message;
	enum access access;
	enum risk_level risk; /* approvals only, as is the verdict */
	bool opaque;
	enum verdict verdict;
	struct strlist reasons;
	enum model_state model;
	char *model_name;
	char *model_reason;
	enum hold hold;
	int64_t asked_at_ms;
	int64_t settled_at_ms; /* 0 while pending */
	enum outcome intended; /* what a console decided, or OUTCOME_PENDING */
	enum outcome outcome;
	enum decider by;
	char *note;
};

struct entry *entry_from_request(const struct request *request, const struct masker *masker);
struct short_id entry_id(const struct entry *entry);
/* The fields of `list --json`, and with `history` those that `log --json` adds. */
cJSON *entry_to_json(const struct entry *entry, bool history);
/* The secrets that one field of the request gives away, to be masked in all the others. */
struct strlist entry_secrets(const struct request *request, const struct masker *masker);
void entry_free(struct entry *entry);
