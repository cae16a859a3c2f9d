/* What the commands that read the ledger share. */
#pragma once

#include "backends/store/store.h"
#include "cli/cli.h"

/* This user's ledger, or NULL. It needs neither settings nor a host. */
struct store *cli_open_ledger(struct error *error);
/* The wall time that an option such as `--since 7d` or `--since 2027-01-31` names; 0 without it. */
bool cli_past_time(const struct invocation *call, const char *option, int64_t *wall_ms,
		   struct error *error);
