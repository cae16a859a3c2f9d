/* Standard output, written by a thread of its own, so that a slow reader cannot stall the loop. */
#pragma once

#include <uv.h>

#include "base/error.h"

enum {
	SPOOL_MAX_BYTES = 1024 * 1024,
};

struct spool;

/* `on_broken` runs on the loop if the output can no longer be written. NULL on failure. */
struct spool *spool_new(uv_loop_t *loop, void (*on_broken)(void *context), void *context,
			struct error *error);
/* Queues a line, which is safe to print. False when SPOOL_MAX_BYTES wait already. */
bool spool_line(struct spool *spool, const char *line);
/* Gives what is queued a second to go out. Returns the errno that broke the output, or 0. */
int spool_close(struct spool *spool);
