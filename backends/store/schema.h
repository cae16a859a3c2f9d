/* The tables, and the steps from each version of them to the next. Failures stay in the store. */
#pragma once

#include "backends/store/store.h"

int schema_version(void);
/* Fails when a newer release has written the file. */
void schema_check(struct store *store);
/* Brings an empty or older file up to date, all or nothing. Any other file is not written. */
void schema_upgrade(struct store *store, const char *folder);
