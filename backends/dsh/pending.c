#include "backends/dsh/pending.h"

#include <stdlib.h>

#include "backends/dsh/match.h"
#include "backends/dsh/search.h"
#include "backends/dsh/stream.h"

enum {
	LOOKUP_TIMEOUT_MS = 30000,
	OUTCOME_TIMEOUT_MS = 5000,
};

struct pending *pending_find(const struct link *link, const char *wire_id)
{
	return name_index_get(&link->pendings_by_wire_id, wire_id);
}

struct name_run pendings_of(const struct journal *journal)
{
	return name_index_find(&journal->link->pendings_by_session, journal->session);
}

static void pending_free(struct pending *pending)
{
	struct link *link = pending->link;
	LIST_REMOVE(&link->pendings, pending);
	name_index_remove(&link->pendings_by_wire_id, pending->wire_id, pending);
	name_index_remove(&link->pendings_by_session, pending->session, pending);
	stream_cancel(pending->wait);
	timer_free(pending->deadline);
	cJSON_Delete(pending->skips);
	free(pending->wire_id);
	free(pending->reply_id);
	free(pending->session);
	free(pending->tool);
	free(pending->reason);
	free(pending->call_id);
	free(pending->approval_id);
	free(pending);
}

void pendings_free(struct link *link)
{
	for (size_t i = link->pendings.count; i-- > 0;) {
		pending_free(link->pendings.items[i]);
	}
	free(link->pendings.items);
	name_index_finish(&link->pendings_by_wire_id);
	name_index_finish(&link->pendings_by_session);
}

static void tell(const struct pending *pending, enum event_kind kind)
{
	link_emit(pending->link, (struct event){kind, .wire_id = pending->wire_id});
}

static void give_evidence(struct pending *pending, const char *arguments)
{
	if (!pending->has_evidence) {
		pending->has_evidence = true;
		link_emit(pending->link,
			  (struct event){EVENT_EVIDENCE, .evidence = {pending->wire_id, arguments,
								      pending->asked_at_ms}});
	}
}

static void give_context(struct pending *pending)
{
	if (!pending->has_context) {
		pending->has_context = true;
		tell(pending, EVENT_CONTEXT);
	}
}

static void close_pending(struct pending *pending)
{
	give_evidence(pending, NULL);
	give_context(pending);
	link_emit(pending->link,
		  (struct event){EVENT_CLOSED, .closed = {pending->wire_id, pending->outcome,
							  pending->interrupted}});
	pending_free(pending);
}

void pending_advance(struct pending *pending)
{
	journal_advance(journal_ensure(pending->link, pending->session));
}

static void on_overdue(void *context)
{
	struct pending *pending = context;
	pending->overdue = true;
	pending_advance(pending);
}

static void enter(struct pending *pending, enum pending_state state, int64_t timeout_ms)
{
	pending->state = state;
	pending->overdue = false;
	timer_set(pending->deadline, timeout_ms);
}

void pending_expire(struct pending *pending)
{
	enter(pending, PENDING_EXPIRED, NEVER);
	pending->awaits_tail = pending->taken_by_other = false;
	link_emit(pending->link, (struct event){EVENT_TIMED, .timed = {pending->wire_id, 0}});
	give_evidence(pending, NULL);
	give_context(pending);
}

static struct pending *enlist(struct link *link, const struct arrival *arrival)
{
	struct pending *pending = pending_find(link, arrival->wire_id);
	if (!pending) {
		pending = xmalloc(sizeof(*pending));
		*pending = (struct pending){.link = link,
					    .wire_id = xstrdup(arrival->wire_id),
					    .session = xstrdup(arrival->session),
					    .is_question = arrival->is_question,
					    .seq = SEQ_UNKNOWN,
					    .deadline = timer_new(link->loop, on_overdue, pending)};
		LIST_PUSH(&link->pendings, pending);
		name_index_add(&link->pendings_by_wire_id, pending->wire_id, pending);
		name_index_add(&link->pendings_by_session, pending->session, pending);
	}
	str_set(&pending->reply_id, arrival->reply_id);
	pending->has_evidence = pending->has_context = pending->taken_by_other = false;
	pending->outcome = OUTCOME_PENDING;
	pending->fallback = OUTCOME_UNKNOWN;
	enter(pending, PENDING_OPEN, LOOKUP_TIMEOUT_MS);
	return pending;
}

/* Keeps what an earlier connection found, if the host does not say. */
static void learn(char **slot, struct raw value)
{
	char *text = raw_text(value);
	if (text) {
		free(*slot);
		*slot = text;
	}
}

static void read_identity(struct pending *pending, const struct arrival *arrival)
{
	const struct raw fields = arrival->fields;
	learn(&pending->call_id, raw_get(fields, "callId"));
	if (pending->is_question) {
		const struct raw first = raw_first(raw_get(fields, "questions"));
		learn(&pending->call_id, raw_get(first, "intent.callId"));
		learn(&pending->call_id, raw_get(fields, "wait.callId"));
		return;
	}
	learn(&pending->approval_id, raw_get(fields, "approvalId"));
	/* Without the whole reason, the access that it wants is not known. */
	if (!arrival->cut) {
		learn(&pending->tool, raw_get(fields, "toolName"));
		learn(&pending->reason, raw_get(fields, "reason"));
	}
}

static void announce(struct pending *pending, struct raw fields, const char *arguments)
{
	cJSON *questions = raw_tree(raw_get(fields, "questions"));
	char *english = raw_text(raw_get(fields, "displayReason.en"));
	char *chinese = raw_text(raw_get(fields, "displayReason.zh"));
	link_emit(pending->link,
		  (struct event){EVENT_OPENED, .opened = {.wire_id = pending->wire_id,
							  .session = pending->session,
							  .is_question = pending->is_question,
							  .questions = questions,
							  .tool = pending->tool,
							  .reason = pending->reason,
							  .display_reason = english,
							  .display_reason_zh = chinese,
							  .arguments = arguments,
							  .asked_at_ms = pending->asked_at_ms}});
	pending->has_evidence = arguments;
	cJSON_Delete(questions);
	free(english);
	free(chinese);
}

struct pending *pending_open(struct link *link, const struct arrival *arrival)
{
	struct pending *pending = enlist(link, arrival);
	struct journal *journal = journal_ensure(link, pending->session);
	const bool keeps_order = link->now.protocol->keeps_order;
	read_identity(pending, arrival);
	link->now.replay_moved = true;
	if (pending->approval_id && !strlist_has(&journal->claimed, pending->approval_id)) {
		strlist_add(&journal->claimed, pending->approval_id);
	}
	if (!keeps_order && !pending->is_question) {
		unasked_rule_out(&journal->unasked, pending->call_id);
	}
	pending->after_seq = journal->log.begun ? journal->log.last_seq : SEQ_UNKNOWN;
	announce(pending, arrival->fields,
		 keeps_order ? match_request(pending, journal).arguments : NULL);
	if (arrival->expired) {
		pending_expire(pending);
	} else if (keeps_order) {
		journal_renew_allowance(journal);
	} else {
		pending->awaits_tail = true;
		journal_read_tail(journal, true);
	}
	journal_advance(journal);
	return pending_find(link, arrival->wire_id);
}

void pending_withdraw(struct pending *pending, enum outcome outcome)
{
	if (pending->state == PENDING_OPEN || pending->state == PENDING_EXPIRED) {
		enter(pending, PENDING_WITHDRAWN, OUTCOME_TIMEOUT_MS);
		/* A timed question may have merely expired. */
		if (pending->answers_under_way == 0 && !pending->can_expire) {
			tell(pending, EVENT_WITHDRAWN);
		}
	}
	if (outcome != OUTCOME_PENDING) {
		pending->outcome = outcome;
	}
	struct journal *journal = journal_ensure(pending->link, pending->session);
	if (pending->outcome == OUTCOME_PENDING && !journal->log.streaming && !journal->reading) {
		journal_read_tail(journal, false);
	}
	journal_advance(journal);
}

static void take_ending(struct pending *pending, const struct log_item *ending)
{
	if (ending->outcome == OUTCOME_PENDING && pending->can_expire) {
		if (pending->state == PENDING_LOST) {
			pending->outcome = OUTCOME_UNKNOWN;
		} else {
			pending_expire(pending);
		}
	} else {
		pending->interrupted = ending->interrupted;
		pending->outcome =
			ending->outcome == OUTCOME_PENDING || ending->outcome == OUTCOME_UNKNOWN
				? pending->fallback
				: ending->outcome;
	}
}

static void look_up(struct pending *pending, struct journal *journal, struct needs *needs)
{
	const struct match match = match_request(pending, journal);
	const bool searched = match.complete || !journal_can_read_more(journal);
	if (searched) {
		give_evidence(pending, match.arguments);
	}
	const struct log_item *ending = match_ending(pending, &journal->log);
	if (ending && pending->outcome == OUTCOME_PENDING) {
		take_ending(pending, ending);
	}
	const bool matched = pending->seq != SEQ_UNKNOWN;
	const bool undecided = pending->outcome == OUTCOME_PENDING;
	if (pending->state == PENDING_OPEN || pending->state == PENDING_EXPIRED || !undecided) {
		return;
	}
	const bool seen_all = matched ? stretch_covers(&journal->log, pending->seq) : searched;
	if (!seen_all && journal_can_read_more(journal)) {
		needs->earlier_events = true;
	} else if (pending->state == PENDING_LOST || (pending->is_question && !matched)) {
		pending->overdue = true;
	}
}

/* Frees the request if it is over. */
static void serve(struct pending *pending, struct journal *journal, bool has_context,
		  struct needs *needs)
{
	const bool is_quiet =
		pending->state == PENDING_SUSPENDED || pending->state == PENDING_EXPIRED;
	if (!pending->awaits_tail && !is_quiet) {
		look_up(pending, journal, needs);
	}
	if (pending->overdue) {
		give_evidence(pending, NULL);
		if (pending->state != PENDING_OPEN && pending->outcome == OUTCOME_PENDING) {
			pending->outcome = pending->fallback;
			pending->interrupted = pending->state == PENDING_LOST;
		}
	}
	if (pending->has_evidence &&
	    (has_context || pending->overdue || !journal_can_read_more(journal))) {
		if (!pending->has_context && !has_context && pending->overdue &&
		    pending->state == PENDING_OPEN) {
			search_report_gap(journal);
		}
		give_context(pending);
	}
	pending->link->now.wants_list |= pending->has_evidence && !journal->has_folder;
	if (pending->state == PENDING_OPEN && pending->has_context) {
		timer_set(pending->deadline, NEVER);
	}
	/* Whatever the log says, only the host's own withdrawal takes a request off the screen. */
	if (pending->state != PENDING_OPEN && pending->outcome != OUTCOME_PENDING &&
	    pending->has_evidence && pending->answers_under_way == 0) {
		close_pending(pending);
		return;
	}
	if (pending->state != PENDING_EXPIRED) {
		needs->earlier_events |= !pending->has_context;
		needs->later_events = true;
		needs->old_events |= pending->state == PENDING_SUSPENDED ||
				     (!pending->is_question && !pending->approval_id);
	}
}

struct needs pendings_advance(struct journal *journal, bool has_context)
{
	struct needs needs = {0};
	/* Counted from the end, which stays in place when a request is freed. */
	for (size_t left = pendings_of(journal).count; left > 0; left--) {
		const struct name_run run = pendings_of(journal);
		serve(run.items[run.count - left].thing, journal, has_context, &needs);
	}
	return needs;
}

bool pendings_take_tail(const struct journal *journal)
{
	const struct name_run run = pendings_of(journal);
	bool awaited = false;
	for (size_t i = 0; i < run.count; i++) {
		struct pending *pending = run.items[i].thing;
		awaited |= pending->awaits_tail;
		pending->awaits_tail = false;
	}
	return awaited;
}

void pendings_suspend(struct link *link)
{
	for (size_t i = link->pendings.count; i-- > 0;) {
		struct pending *pending = link->pendings.items[i];
		pending->wait = NULL;
		pending->awaits_tail = false;
		if (pending->state != PENDING_OPEN && pending->outcome != OUTCOME_PENDING) {
			close_pending(pending);
		} else {
			pending->outcome = OUTCOME_PENDING;
			enter(pending, PENDING_SUSPENDED, NEVER);
		}
	}
}

void pendings_look_for_lost(struct link *link)
{
	for (size_t i = 0; i < link->pendings.count; i++) {
		struct pending *pending = link->pendings.items[i];
		if (pending->state == PENDING_SUSPENDED) {
			struct journal *journal = journal_ensure(link, pending->session);
			enter(pending, PENDING_LOST, LOOKUP_TIMEOUT_MS);
			pending->awaits_tail = true;
			/* Only a session that is being followed is known not to be asleep. */
			journal_read_tail(journal, journal->follow);
		}
	}
}

/* These two start with the newest, which is looked up last. */
bool pendings_any_lost(const struct link *link)
{
	for (size_t i = link->pendings.count; i-- > 0;) {
		if (link->pendings.items[i]->state == PENDING_LOST) {
			return true;
		}
	}
	return false;
}

bool pendings_await_evidence(const struct link *link)
{
	for (size_t i = link->pendings.count; i-- > 0;) {
		if (!link->pendings.items[i]->has_evidence) {
			return true;
		}
	}
	return false;
}
