/* Finds a request in its session's log. Where two places would fit, it finds none. */
#pragma once

#include "backends/dsh/pending.h"

struct match {
	const char *arguments; /* borrowed from the log; NULL unless certain */
	bool complete;         /* earlier events would add nothing */
};

/* Fills in the request's `seq`, `asked_at_ms`, and `approval_id` or `call_id`. */
struct match match_request(struct pending *pending, struct journal *journal);
/* The ITEM_DECIDED or ITEM_RESULT that ended a matched request, or NULL. */
const struct log_item *match_ending(const struct pending *pending, const struct stretch *log);
