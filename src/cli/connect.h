/* Reaching one request, for the commands that take its id. */
#pragma once

#include "cli/cli.h"

/*
 * Connects, and gives a reference to the request that the first argument names, with all that can
 * be known about it. When it no longer waits, the error says how it ended, if the ledger knows.
 */
struct request *cli_connect_request(const struct invocation *call, struct app **app,
				    struct error *error);
/* Whether the host is up, and has replayed all that waits on it. */
bool cli_host_answered(const struct host *host);
/* Connects and waits for `needs`. Prints nothing, and leaves the hosts' states to the caller. */
void cli_wait(struct app *app, unsigned needs, int64_t timeout_ms);
/*
 * For what must be quick and quiet: the app after at most a second's wait. NULL when the settings
 * are bad, or a host would need ssh to be started.
 */
struct app *cli_glance(const struct invocation *call, unsigned needs);
/* Says on standard error why a host did not answer, and what to do. */
void cli_warn_of_host(const struct host *host);

enum {
	CONNECT_WAIT_MS = 30 * 1000, /* a backstop: the link gives up sooner, and knows why */
};
