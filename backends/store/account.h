/*
 * How the accounts that several consoles give of one request become one true row. No I/O.
 *
 * A recorded decision may never have left, so only its own console can say that it counted. Until
 * then, an outcome that it could explain has no decider.
 */
#pragma once

#include "core/entry.h"

/* The latest decision of one console. */
struct attempt {
	int64_t writer;
	bool retracted;
	int64_t at_ms;
	enum outcome intended;
	enum decider by;
	char *note;
};

/* In the order in which they were recorded. */
struct attempts {
	struct attempt *items;
	size_t count;
	size_t capacity;
};

struct account {
	struct entry *entry;
	enum outcome said; /* by the host; the entry's outcome may be more exact */
	struct attempts attempts;
	bool stored;
};

/* Takes from `news` what is better known than what the account holds, the outcome included. */
void account_merge(struct account *account, const struct entry *news);
/* Works out the entry's `outcome`, `intended`, `by` and `note`. */
void account_settle(struct account *account);
/* Whether the host has told how it ended. */
bool account_is_final(const struct account *account);
/* Whether a console has the host's receipt for the answer that settled it. */
bool account_is_credited(const struct account *account);
/* Whether the attempt, if it reached the host in time, would have led to the outcome. */
bool account_may_be_due_to(const struct account *account, const struct attempt *attempt);
void account_finish(struct account *account);
