/* The counts that each running console leaves for `status`, which must not wait for a host. */
#pragma once

#include "backends/folders.h"
#include "core/console.h"

struct status_host {
	char *key;
	char *name;
	enum link_state state; /* LINK_UP only once its queue is complete */
	size_t waiting;
	size_t dangerous;     /* of those, the high and critical */
	int64_t oldest_at_ms; /* wall; 0 when nothing waits */
};

struct status {
	struct status_host *items;
	size_t count;
	size_t capacity;
};

/* What the console knows now, a host at a time. */
struct status status_of(const struct console *console);
bool status_equal(const struct status *a, const struct status *b);
/* By a host's key; else NULL. */
const struct status_host *status_find(const struct status *status, const char *key);
void status_finish(struct status *status);

/*
 * Call when status_of() changes and on each keep-alive. A failure is ignored, since a missing or
 * old file is never taken for a current one.
 */
void status_publish(const struct folders *folders, const struct console *console,
		    struct instant now);
/* Call on exit and before suspending. */
void status_withdraw(const struct folders *folders);
/* Each host, as seen by consoles that are alive and not overdue. */
struct status status_read(const struct folders *folders, int64_t now_wall_ms);
