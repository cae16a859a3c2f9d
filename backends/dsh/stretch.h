/* A part of one session's log that has no gap, and what it proves. Items last until it changes. */
#pragma once

#include "backends/dsh/log_item.h"

struct log_items {
	struct log_item *items;
	size_t count;
	size_t capacity;
};

/* `struct stretch s = {0}` covers nothing. */
struct stretch {
	struct log_items known; /* by seq */
	bool begun;
	bool streaming; /* every later event will be appended */
	int64_t first_seq;
	int64_t last_seq;
};

bool stretch_covers(const struct stretch *stretch, int64_t seq);
/*
 * Adds the range, and takes `items`: those in it that were not covered. A range beyond a gap
 * replaces the stretch, and one before a gap is dropped.
 */
void stretch_merge(struct stretch *stretch, int64_t first_seq, int64_t last_seq,
		   struct log_items *items);
/* Takes the next item of a streaming stretch. */
void stretch_append(struct stretch *stretch, struct log_item *item);
/*
 * Forgets all but the running calls and the undecided asks of the current step. If those are many,
 * it forgets them too, and no longer covers them.
 */
void stretch_compact(struct stretch *stretch);
void stretch_finish(struct stretch *stretch);

/* Whether it reaches back to the start of the step that `seq` lies in. */
bool stretch_reaches_step(const struct stretch *stretch, int64_t seq);
/* Whether `seq` lies in the latest step. */
bool stretch_is_current(const struct stretch *stretch, int64_t seq);
/* An ITEM_ASKED or ITEM_DECIDED, or NULL. */
const struct log_item *stretch_approval(const struct stretch *stretch, enum item_kind kind,
					const char *approval_id);
/*
 * The call with that id which was running at `seq`. NULL unless it can be no other: ids come from
 * the model, and may repeat.
 */
const struct log_item *stretch_running_call(const struct stretch *stretch, const char *call_id,
					    int64_t seq);
/* The call that an ask is about, on the same terms. */
const struct log_item *stretch_asked_call(const struct stretch *stretch,
					  const struct log_item *ask);
/* The result of the call at `call_seq`, or NULL. */
const struct log_item *stretch_result(const struct stretch *stretch, const char *call_id,
				      int64_t call_seq);
