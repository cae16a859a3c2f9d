/* Every session in the order in which people see them. */
#pragma once

#include "core/console.h"

struct session_row {
	const struct session *session;
	size_t depth;   /* 0 unless it is a subagent, which follows its parent */
	size_t waiting; /* its own requests */
};

struct session_rows {
	struct session_row *items;
	size_t count;
	size_t capacity;
};

/* Host by host; live sessions first, then the most recent. Free `items`. */
struct session_rows session_tree(const struct console *console);
/* The start of the id, without its "session-". */
struct short_id session_short_id(const struct session *session);
