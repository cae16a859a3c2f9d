/* The events of a session's log that matter here. Both generations write the same log. */
#pragma once

#include "backends/dsh/raw.h"
#include "core/terms.h"

enum item_kind {
	ITEM_BOUNDARY, /* no call is running here */
	ITEM_TURN_END, /* a boundary too */
	ITEM_USER,     /* written by a person */
	ITEM_CALL,
	ITEM_RESULT,
	ITEM_ASKED,
	ITEM_DECIDED,
};

/* Any string may be NULL. */
struct log_item {
	enum item_kind kind;
	int64_t seq;
	int64_t time_ms;
	char *call_id;
	char *approval_id;
	char *name; /* the tool, or why a turn ended */
	char *text; /* a call's arguments, an ask's reason, a message, or a turn's failure */
	/* Of a decision; of a result, had the call been a question (PENDING: answer it later). */
	enum outcome outcome;
	bool interrupted; /* a result that the host made up after it had stopped */
};

/* False, with nothing to finish, for any other event. */
bool log_item_decode(struct raw event, struct log_item *item);
/* True for the events that carry one streamed token each. */
bool log_item_is_token(struct raw event);
void log_item_finish(struct log_item *item);
/* What the host's word for an approval's end means. */
enum outcome log_item_outcome(struct raw word);
