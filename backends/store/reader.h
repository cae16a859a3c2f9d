/* Reads the ledger on the loop's thread pool, each job on a connection of its own. */
#pragma once

#include <uv.h>

#include "core/ledger.h"

/* Borrows both. It needs no closing, but jobs must be cancelled before their context goes. */
struct store_reader {
	uv_loop_t *loop;
	const char *state_folder;
};

/* The reader must outlive the port. */
struct ledger_port store_reader_port(struct store_reader *reader);
