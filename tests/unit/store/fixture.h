/* A ledger in a temporary folder, opened by two consoles. */
#pragma once

#include "tests/unit/unit.h"

#include "backends/store/store.h"

#define NOON INT64_C(1800014400000) /* 2027-01-15T12:00:00Z */
#define LEDGER_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_setup, fixture_teardown)

struct fixture {
	char *folder;
	char *path;
	struct store *one;
	struct store *two;
};

int fixture_setup(void **state);
int fixture_teardown(void **state);
/* Closes both stores and removes the ledger. */
void fixture_clear(struct fixture *fixture);
/* Runs SQL on a connection of its own. */
void fixture_sql(const struct fixture *fixture, const char *sql);

/* A pending approval, asked `number` seconds after NOON. */
struct entry *sample(unsigned number);
/* These free the entry. */
void put(struct store *store, struct entry *entry);
enum record_result decide(struct store *store, struct entry *entry, enum outcome intended,
			  enum decider by, int64_t at_ms);
/* Reports the host's word, as a console that only watched would. */
void settle(struct store *store, struct entry *entry, enum outcome outcome);
/* The same from the console whose answer the host took. */
void confirm(struct store *store, struct entry *entry, enum outcome outcome, enum decider by);
