/*
 * Decisions in a log that came to us as no request. On a new host the request may still be on its
 * way, or may have found no match, so they are held until the session stops running.
 */
#pragma once

#include "backends/dsh/link_state.h"
#include "backends/dsh/stretch.h"

/* `struct unasked u = {0}` is empty. Both lists are bounded. */
struct unasked {
	struct {
		struct unasked_decision *items;
		size_t count;
		size_t capacity;
	} held;
	struct strlist requested_calls;
};

struct journal;

void unasked_hold(struct journal *journal, const struct log_item *ask,
		  const struct log_item *decision);
/* A request has come for that call (which may be NULL), so no decision about it was unasked. */
void unasked_rule_out(struct unasked *unasked, const char *call_id);
void unasked_report(struct journal *journal);
void unasked_finish(struct unasked *unasked);
