#include "backends/dsh/timed.h"

#include <stdlib.h>
#include <string.h>

#include "backends/dsh/stream.h"

struct wire_id {
	char text[HASH_HEX_BYTES];
};

/* Call ids may repeat, so the questions themselves are part of it. */
static struct wire_id wire_id_of(const char *session, struct raw call_id, struct raw questions)
{
	struct strlist parts = {0};
	strlist_add(&parts, session);
	LIST_PUSH(&parts, raw_text(call_id));
	for (struct raw question = raw_first(questions); question.at;
	     question = raw_next(question)) {
		LIST_PUSH(&parts, raw_text(raw_get(question, "id")));
		LIST_PUSH(&parts, raw_text(raw_get(question, "question")));
	}
	struct wire_id id;
	hash_strings((const char *const *)parts.items, parts.count, id.text);
	strlist_finish(&parts);
	return id;
}

static void prepare_for_expiry(struct pending *pending, struct raw questions)
{
	pending->can_expire = true;
	cJSON_Delete(pending->skips);
	pending->skips = cJSON_CreateArray();
	for (struct raw question = raw_first(questions); question.at;
	     question = raw_next(question)) {
		char *id = raw_text(raw_get(question, "id"));
		cJSON *skip = rpc_object("id", str_or(id, ""));
		cJSON_AddArrayToObject(skip, "selected");
		cJSON_AddItemToArray(pending->skips, skip);
		free(id);
	}
}

static cJSON *call_arguments(const struct pending *pending)
{
	cJSON *arguments = rpc_object("agentId", pending->session);
	json_add_string(arguments, "callId", pending->call_id);
	return arguments;
}

/* Letting go restores the first deadline, which may have passed. Only the host says "expired". */
static void release(struct pending *pending)
{
	stream_cancel(pending->wait);
	pending->wait = NULL;
	const int64_t left_ms = pending->expires_at_ms - (int64_t)uv_now(pending->link->loop);
	if (pending->state == PENDING_OPEN && pending->expires_at_ms != 0) {
		link_emit(pending->link, (struct event){EVENT_TIMED, .timed = {pending->wire_id,
									       MAX(left_ms, 1)}});
	}
}

static void on_remaining(void *context, struct raw value, bool cut)
{
	(void)cut;
	struct pending *pending = context;
	const int64_t left_ms = raw_int(raw_get(value, "remainingMs"), -1);
	if (left_ms >= 0) {
		pending->expires_at_ms = (int64_t)uv_now(pending->link->loop) + left_ms;
	}
	if (!pending->held) {
		release(pending);
	}
}

static void on_wait_ended(void *context, struct raw error)
{
	(void)error;
	struct pending *pending = context;
	pending->wait = NULL;
}

static void attach(struct pending *pending)
{
	static const struct stream_handler handler = {on_remaining, on_wait_ended};
	if (pending->is_timed && pending->state == PENDING_OPEN && !pending->wait) {
		pending->wait = stream_open(pending->link, "userQuestions/attachWait",
					    call_arguments(pending), &handler, pending);
	}
}

void timed_open(struct link *link, const struct arrival *arrival)
{
	const struct raw questions = raw_get(arrival->fields, "questions");
	const struct wire_id id =
		wire_id_of(arrival->session, raw_get(arrival->fields, "wait.callId"), questions);
	struct arrival renamed = *arrival;
	renamed.wire_id = id.text;
	struct pending *pending = pending_open(link, &renamed);
	if (pending) {
		prepare_for_expiry(pending, questions);
		pending->is_timed = raw_is_true(raw_get(arrival->fields, "wait.timed"));
		attach(pending);
	}
}

void timed_hold(struct pending *pending, bool held)
{
	pending->held = held;
	if (held) {
		attach(pending);
	} else if (pending->wait && pending->expires_at_ms != 0) {
		release(pending);
	}
}

static void take_continued(struct journal *journal, struct raw entry, const char *wire_id)
{
	struct pending *pending = pending_find(journal->link, wire_id);
	if (strlist_has(&journal->answered_late, wire_id)) {
		return;
	}
	if (!pending || pending->state == PENDING_SUSPENDED || pending->state == PENDING_LOST) {
		pending = pending_open(journal->link, &(struct arrival){.wire_id = wire_id,
									.session = journal->session,
									.is_question = true,
									.fields = entry,
									.expired = true});
		prepare_for_expiry(pending, raw_get(entry, "questions"));
	} else if (pending->state != PENDING_EXPIRED && pending->outcome == OUTCOME_PENDING) {
		pending_expire(pending);
	}
}

static bool lists_call(struct raw entries, const char *call_id)
{
	bool listed = false;
	for (struct raw entry = raw_first(entries); entry.at && !listed; entry = raw_next(entry)) {
		char *id = raw_text(raw_get(entry, "callId"));
		listed = str_equal(id, call_id);
		free(id);
	}
	return listed;
}

void timed_take_projection(struct journal *journal, struct raw value)
{
	const struct raw active = raw_get(value, "active");
	if (!raw_is_array(active)) {
		return;
	}
	for (struct raw entry = raw_first(active); entry.at; entry = raw_next(entry)) {
		if (raw_is(raw_get(entry, "state"), "continued")) {
			const struct wire_id id =
				wire_id_of(journal->session, raw_get(entry, "callId"),
					   raw_get(entry, "questions"));
			take_continued(journal, entry, id.text);
		}
	}
	const struct name_run run = pendings_of(journal);
	for (size_t i = 0; i < run.count; i++) {
		struct pending *pending = run.items[i].thing;
		if (!pending->can_expire) {
			continue;
		}
		const bool is_active = lists_call(active, pending->call_id);
		const bool answered =
			!is_active && lists_call(raw_get(value, "settled"), pending->call_id);
		/* A projection can be older than the log, so absence counts only after presence. */
		if ((pending->state == PENDING_EXPIRED && pending->was_listed && !is_active) ||
		    (pending->state != PENDING_OPEN && answered)) {
			pending->outcome = answered ? OUTCOME_ANSWERED : OUTCOME_CANCELLED;
			timer_set(pending->deadline, 0);
		}
		pending->was_listed |= is_active;
	}
}

static void on_late_answer(void *context, const struct rpc_result *result)
{
	struct order *order = context;
	struct pending *pending = order->pending;
	const bool queued_before =
		result->state == RPC_REFUSED && strstr(result->cause, "already queued");
	if (raw_is_true(result->value) || queued_before) {
		/* The host lists it as open until the agent has read the answer. */
		strlist_add(&journal_ensure(order->link, pending->session)->answered_late,
			    pending->wire_id);
		pending->outcome = OUTCOME_ANSWERED;
		order_answered(order, queued_before ? REPLY_TOO_LATE : REPLY_DELIVERED, NULL);
	} else if (result->state == RPC_OK) {
		order_answered(order, REPLY_TOO_LATE, NULL);
	} else {
		order_failed(order, result);
	}
}

/* An expired question cannot be dismissed. Skipping all of it is what takes it off the host. */
void timed_answer_late(struct order *order)
{
	const struct pending *pending = order->pending;
	cJSON *arguments = call_arguments(pending);
	cJSON_AddItemToObject(
		arguments, "answer",
		order_answer_batch(order->kind == REPLY_ANSWER ? order->answers : pending->skips));
	rpc_call(order->link, RPC_CHANGE, "userQuestions/answer", arguments, on_late_answer, order);
}
