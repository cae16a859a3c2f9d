#include "backends/dsh/match.h"

static bool is_over(const struct pending *pending)
{
	return pending->state == PENDING_WITHDRAWN || pending->state == PENDING_LOST;
}

/* A new host's request does not name its ask, which leaves what the two have in common. */
static const struct log_item *only_fitting_ask(const struct pending *pending,
					       const struct journal *journal)
{
	const struct stretch *log = &journal->log;
	const struct log_item *found = NULL;
	for (size_t i = 0; i < log->known.count; i++) {
		const struct log_item *ask = &log->known.items[i];
		if (ask->kind != ITEM_ASKED || !str_equal(ask->call_id, pending->call_id) ||
		    !str_equal(ask->name, pending->tool) ||
		    !str_equal(ask->text, pending->reason) ||
		    strlist_has(&journal->claimed, ask->approval_id)) {
			continue;
		}
		const struct log_item *decided =
			stretch_approval(log, ITEM_DECIDED, ask->approval_id);
		/* An ask that a restart left undecided lies in an earlier step. */
		const bool current = !decided && stretch_is_current(log, ask->seq);
		if (is_over(pending) ? decided && decided->seq > pending->after_seq : current) {
			if (found) {
				return NULL;
			}
			found = ask;
		}
	}
	return found;
}

static struct match match_approval(struct pending *pending, struct journal *journal)
{
	const struct stretch *log = &journal->log;
	const struct log_item *ask =
		pending->approval_id ? stretch_approval(log, ITEM_ASKED, pending->approval_id)
				     : only_fitting_ask(pending, journal);
	if (!ask) {
		/* While it waits, its step cannot have ended. */
		const bool can_be_named = pending->approval_id && is_over(pending);
		return (struct match){.complete = !can_be_named &&
						  stretch_reaches_step(log, INT64_MAX)};
	}
	if (!pending->approval_id) {
		pending->approval_id = xstrdup(ask->approval_id);
		strlist_add(&journal->claimed, ask->approval_id);
	}
	pending->seq = ask->seq;
	pending->asked_at_ms = ask->time_ms;
	const bool agrees = str_equal(ask->call_id, pending->call_id) && pending->tool &&
			    str_equal(ask->name, pending->tool);
	const struct log_item *call = agrees ? stretch_asked_call(log, ask) : NULL;
	return (struct match){call ? call->text : NULL, stretch_reaches_step(log, ask->seq)};
}

static bool could_have_asked(const struct pending *pending, const struct log_item *call)
{
	if (pending->call_id) {
		return str_equal(call->call_id, pending->call_id);
	}
	return str_equal(call->name, "ask_user_question") ||
	       str_equal(call->name, "exit_plan_mode");
}

static struct match match_question(struct pending *pending, const struct stretch *log)
{
	const struct match match = {.complete = pending->seq != SEQ_UNKNOWN ||
						stretch_reaches_step(log, INT64_MAX)};
	if (pending->seq != SEQ_UNKNOWN || pending->state != PENDING_OPEN) {
		return match;
	}
	const struct log_item *found = NULL;
	for (size_t i = 0; i < log->known.count; i++) {
		const struct log_item *call = &log->known.items[i];
		if (call->kind == ITEM_CALL && could_have_asked(pending, call) &&
		    stretch_running_call(log, call->call_id, INT64_MAX) == call) {
			if (found) {
				return match;
			}
			found = call;
		}
	}
	if (found) {
		str_set(&pending->call_id, found->call_id);
		pending->seq = found->seq;
		pending->asked_at_ms = found->time_ms;
	}
	return match;
}

struct match match_request(struct pending *pending, struct journal *journal)
{
	return pending->is_question ? match_question(pending, &journal->log)
				    : match_approval(pending, journal);
}

const struct log_item *match_ending(const struct pending *pending, const struct stretch *log)
{
	if (pending->is_question) {
		return pending->seq == SEQ_UNKNOWN
			       ? NULL
			       : stretch_result(log, pending->call_id, pending->seq);
	}
	return pending->approval_id ? stretch_approval(log, ITEM_DECIDED, pending->approval_id)
				    : NULL;
}
