/* The protocol of DSH from 0.1.2: one socket of logical streams, and calls by POST. */
#include <stdlib.h>

#include "backends/dsh/facts.h"
#include "backends/dsh/gateway_log.h"
#include "backends/dsh/stream.h"
#include "backends/dsh/timed.h"
#include "base/i18n.h"

/* Takes `outcome`. */
static void send_outcome(struct link *link, const char *event_id, cJSON *outcome, rpc_done *done,
			 void *context)
{
	cJSON *arguments = rpc_object("clientId", link->now.client_id);
	json_add_string(arguments, "eventId", event_id);
	cJSON_AddItemToObject(arguments, "outcome", outcome);
	rpc_call(link, RPC_CHANGE, "$events/result", arguments, done, context);
}

static void take_waterfall(struct link *link, struct raw value, bool cut)
{
	const struct raw name = raw_get(value, "event");
	char *id = raw_text(raw_get(value, "eventId"));
	char *session = raw_text(raw_get(value, "agentId"));
	const struct arrival arrival = {.wire_id = id,
					.reply_id = id,
					.session = session,
					.is_question = raw_is(name, "user-questions/request"),
					.fields = raw_get(value, "request"),
					.cut = cut};
	const bool is_ours = arrival.is_question || raw_is(name, "approval/request");
	if (!id || !raw_starts(name, "") || (is_ours && !session)) {
		link_fail_unsupported(link, "$events");
	} else if (!is_ours) {
		/* Never for one of ours: from the last client, `next` denies the call. */
		send_outcome(link, id, rpc_object("kind", "next"), NULL, NULL);
	} else if (arrival.is_question && raw_starts(raw_get(arrival.fields, "wait.callId"), "")) {
		timed_open(link, &arrival);
	} else {
		pending_open(link, &arrival);
	}
	free(id);
	free(session);
}

static void take_cancel(const struct link *link, struct raw value)
{
	char *id = raw_text(raw_get(value, "eventId"));
	for (size_t i = 0; id && i < link->pendings.count; i++) {
		struct pending *pending = link->pendings.items[i];
		if (str_equal(pending->reply_id, id) && pending->state != PENDING_EXPIRED) {
			pending->taken_by_other = true;
			pending_withdraw(pending, OUTCOME_PENDING);
			break;
		}
	}
	free(id);
}

static void take_emit(struct link *link, struct raw name, struct raw arguments)
{
	const struct raw first = raw_first(arguments);
	if (raw_is(name, "api-session/added")) {
		facts_take_added(link, first);
	} else if (raw_is(name, "api-session/status")) {
		facts_take_running(link, first, raw_next(first));
	} else if (raw_is(name, "api-session/removed")) {
		facts_take_removed(link, first);
	} else if (raw_is(name, "permission-presets/catalog-changed")) {
		facts_read_presets(link);
	} else {
		facts_take_remote_event(link, name, arguments);
	}
}

static void take_baseline(struct link *link, struct raw sessions)
{
	for (struct raw key = raw_first(sessions); key.at; key = raw_next(raw_value_of(key))) {
		struct journal *journal = journal_named(link, key);
		if (journal) {
			facts_mark_live(journal);
			facts_take_baseline(journal, raw_value_of(key));
		}
	}
}

static void on_control(void *context, struct raw value, bool cut)
{
	(void)cut;
	struct link *link = context;
	const struct raw type = raw_get(value, "type");
	struct journal *journal = raw_is(type, "projection")
					  ? journal_named(link, raw_get(value, "sessionId"))
					  : NULL;
	if (raw_is(type, "baseline")) {
		take_baseline(link, raw_get(value, "value.projections"));
	} else if (journal) {
		const int64_t seq = raw_int(raw_get(value, "seq"), 0);
		facts_take_projection(journal, raw_get(value, "key"), raw_get(value, "value"), seq);
		for (struct raw change = raw_first(raw_get(value, "changes")); change.at;
		     change = raw_next(change)) {
			facts_take_projection(journal, raw_get(change, "key"),
					      raw_get(change, "val"), seq);
		}
	}
	link_release_replay(link);
}

/* Requests work without it; titles and presets then come only with lists and logs. */
static void on_control_ended(void *context, struct raw error)
{
	(void)error;
	link_release_replay(context);
}

static void on_models(void *context, const struct rpc_result *result)
{
	facts_take_host(context, (struct raw){0}, raw_get(result->value, "default.model"));
}

static void take_ready(struct link *link, struct raw value)
{
	static const struct stream_handler control = {on_control, on_control_ended};
	link->now.client_id = raw_text(raw_get(value, "clientId"));
	if (!raw_is(raw_get(value, "type"), "ready") || str_empty(link->now.client_id)) {
		link_fail_unsupported(link, "$events");
		return;
	}
	facts_take_host(link, raw_get(value, "host.home"), (struct raw){0});
	/* Its baseline replays the questions that have expired. */
	link->now.replay_held = true;
	stream_open(link, "session/control", NULL, &control, link);
	link_up(link);
	if (!link->one_shot) {
		rpc_call(link, RPC_READ, "session/modelCatalog", NULL, on_models, link);
	}
}

static void on_event(void *context, struct raw value, bool cut)
{
	struct link *link = context;
	const struct raw type = raw_get(value, "type");
	if (link->phase == PHASE_FAILING) {
		return;
	}
	if (link->phase == PHASE_CONNECTING) {
		take_ready(link, value);
	} else if (raw_is(type, "waterfall")) {
		take_waterfall(link, value, cut);
	} else if (raw_is(type, "cancel")) {
		take_cancel(link, value);
	} else if (raw_is(type, "emit")) {
		take_emit(link, raw_get(value, "event"), raw_get(value, "args"));
	}
}

static void on_events_ended(void *context, struct raw error)
{
	const struct raw code = raw_get(error, "code");
	char *message = raw_text(raw_get(error, "message"));
	if (raw_is(code, "gateway/interactions-forbidden")) {
		link_fail_login(context, tr("This login may watch, but not answer."));
	} else if (raw_is(code, "gateway/arguments-invalid") ||
		   raw_is(code, "gateway/invocation-unavailable")) {
		link_fail_unsupported(context, "$events");
	} else {
		link_fail(context, LINK_DOWN, str_or(message, tr("The connection was lost.")),
			  tr("Look at what DSH itself has printed."));
	}
	free(message);
}

static void on_opened(void *context)
{
	static const struct stream_handler events = {on_event, on_events_ended};
	stream_open(context, "$events", NULL, &events, context);
}

static void open_socket(struct link *link)
{
	static const struct ws_handler handler = {on_opened, streams_on_message, link_on_pong,
						  link_on_closed};
	link->now.socket = rpc_open_socket(link, "api/remote.mux", &handler);
}

static void close_streams(struct link *link)
{
	streams_free(link);
	free(link->now.client_id);
}

static void judge_race(struct order *order)
{
	const struct pending *pending = order->pending;
	const bool lost = pending->taken_by_other || pending->state == PENDING_EXPIRED;
	if (lost && pending->can_expire) {
		timed_answer_late(order);
	} else {
		order_answered(order, lost ? REPLY_TOO_LATE : REPLY_DELIVERED, NULL);
	}
}

/* A loser is told `ok` too. Only the `cancel` that it was sent before gives it away. */
static void on_outcome_sent(void *context, const struct rpc_result *result)
{
	if (result->state == RPC_OK) {
		order_confirm_later(context, judge_race);
	} else {
		order_failed(context, result);
	}
}

static cJSON *outcome_of(const struct order *order)
{
	/* `rejected` fails the waterfall, which dismisses a question but does not reject a call. */
	if (order->kind == REPLY_DISMISS) {
		cJSON *outcome = rpc_object("kind", "rejected");
		cJSON *error = cJSON_AddObjectToObject(outcome, "error");
		json_add_string(error, "name", "UserQuestionError");
		json_add_string(error, "message", "dismissed by the user");
		json_add_string(error, "code", "ASK_CANCELLED");
		return outcome;
	}
	cJSON *outcome = rpc_object("kind", "result");
	cJSON_AddItemToObject(outcome, "value",
			      order->kind == REPLY_ANSWER
				      ? order_answer_batch(order->answers)
				      : cJSON_CreateString(order_outcome_word(order)));
	return outcome;
}

static void answer(struct order *order)
{
	const struct pending *pending = order->pending;
	if (pending->can_expire && pending->state != PENDING_OPEN) {
		timed_answer_late(order);
	} else {
		send_outcome(order->link, pending->reply_id, outcome_of(order), on_outcome_sent,
			     order);
	}
}

const struct protocol gateway_protocol = {
	.generation = "gateway",
	.list_method = "session/list",
	.list_argument = "_request",
	.prompt_method = "session/prompt",
	.cancel_method = "session/cancel",
	.request_argument = "request",
	.attachment_arguments = {"submittedAttachments", "images"},
	.wrong_arguments_code = "gateway/arguments-invalid",
	.open = open_socket,
	.close = close_streams,
	.read_tail = gateway_read_tail,
	.read_before = gateway_read_before,
	.answer = answer,
};
