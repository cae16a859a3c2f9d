/* How the accounts that several consoles give of one request become one true row. No I/O. */
#pragma once

#include "core/entry.h"

/* Decisions this close together are a race. After longer, the earlier one never arrived. */
#define RACE_MS (2 * SECOND_MS)

/* The latest decision of one console. */
struct attempt {
	bool ours;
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
/* The attempt of this console, or NULL. */
struct attempt *account_ours(const struct account *account);
void account_finish(struct account *account);
