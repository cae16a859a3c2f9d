/* The protocol of DSH up to 0.1.1: two sockets that only speak, and calls by POST. */
#include <stdlib.h>

#include "backends/dsh/facts.h"
#include "backends/dsh/order.h"
#include "base/i18n.h"

static void take_request(struct link *link, struct raw frame, bool is_question, bool cut)
{
	const struct raw payload = raw_get(frame, "payload");
	char *id = raw_text(raw_get(frame, "rpcId"));
	char *session = raw_text(raw_get(payload, "sessionId"));
	if (id && session) {
		pending_open(link, &(struct arrival){.wire_id = id,
						     .reply_id = id,
						     .session = session,
						     .is_question = is_question,
						     .fields = payload,
						     .cut = cut});
	} else {
		link_fail_unsupported(link, "events.mux");
	}
	free(id);
	free(session);
}

static void take_approval_end(const struct link *link, struct raw payload)
{
	char *id = raw_text(raw_get(payload, "approvalId"));
	for (size_t i = 0; id && i < link->pendings.count; i++) {
		if (str_equal(link->pendings.items[i]->approval_id, id)) {
			pending_withdraw(link->pendings.items[i],
					 log_item_outcome(raw_get(payload, "outcome")));
			break;
		}
	}
	free(id);
}

static void take_question_end(const struct link *link, struct raw payload)
{
	char *id = raw_text(raw_get(payload, "questionRpcId"));
	struct pending *pending = pending_find(link, id);
	free(id);
	if (pending) {
		/* A dismissal is `cancelled` too, and only the log tells them apart. */
		pending->fallback = log_item_outcome(raw_get(payload, "outcome"));
		pending_withdraw(pending, raw_is(raw_get(payload, "outcome"), "answered")
						  ? OUTCOME_ANSWERED
						  : OUTCOME_PENDING);
	}
}

static void take_session_frame(struct link *link, struct raw type, struct raw payload)
{
	const bool is_event = raw_is(type, "session/event");
	const bool is_projection = raw_is(type, "session/projection");
	if (!is_event && !is_projection && !raw_is(type, "session/subscribed")) {
		return;
	}
	struct journal *journal = journal_named(link, raw_get(payload, "sessionId"));
	if (!journal) {
		return;
	}
	if (is_event) {
		journal_take_event(journal, raw_get(payload, "event"));
	} else if (is_projection) {
		facts_take_projection(journal, raw_get(payload, "key"), raw_get(payload, "value"),
				      raw_int(raw_get(payload, "seq"), 0));
	} else {
		const int64_t last_seq = raw_int(raw_get(payload, "lastSeq"), SEQ_UNKNOWN);
		facts_mark_live(journal);
		if (last_seq >= -1) {
			journal_stream_after(journal, last_seq);
		}
	}
}

static void on_mux_message(void *context, const char *text, size_t len, bool cut)
{
	struct link *link = context;
	const struct raw frame = raw_start(text, len);
	const struct raw payload = raw_get(frame, "payload");
	const struct raw type = raw_get(payload, "type");
	if (raw_is(type, "session/event") && log_item_is_token(raw_get(payload, "event"))) {
		return;
	}
	if (cut) {
		link_report_cut(link);
	}
	if (raw_is(type, "approval/requested")) {
		take_request(link, frame, false, cut);
	} else if (raw_is(type, "question/requested")) {
		take_request(link, frame, true, cut);
	} else if (raw_is(type, "approval/resolved")) {
		take_approval_end(link, payload);
	} else if (raw_is(type, "question/resolved")) {
		take_question_end(link, payload);
	} else {
		take_session_frame(link, type, payload);
	}
}

static void on_host_message(void *context, const char *text, size_t len, bool cut)
{
	(void)cut;
	struct link *link = context;
	const struct raw payload = raw_get(raw_start(text, len), "payload");
	const struct raw type = raw_get(payload, "type");
	if (raw_is(type, "host/session-added")) {
		facts_take_added(link, payload);
	} else if (raw_is(type, "host/session-status")) {
		facts_take_running(link, raw_get(payload, "sessionId"),
				   raw_get(payload, "running"));
	} else if (raw_is(type, "host/session-removed")) {
		facts_take_removed(link, raw_get(payload, "sessionId"));
	} else if (raw_is(type, "host/remote-event")) {
		facts_take_remote_event(link, raw_get(payload, "event"), raw_get(payload, "args"));
	}
}

static void on_mux_opened(void *context)
{
	link_up(context);
}

/* Sessions are listed after the replay, and one added before this would be in neither. */
static void on_host_opened(void *context)
{
	link_release_replay(context);
}

static void open_sockets(struct link *link)
{
	static const struct ws_handler mux = {on_mux_opened, on_mux_message, link_on_pong,
					      link_on_closed};
	static const struct ws_handler host = {on_host_opened, on_host_message, link_on_pong,
					       link_on_closed};
	link->now.socket = rpc_open_socket(link, "api/events.mux", &mux);
	if (!link->one_shot) {
		link->now.replay_held = true;
		link->now.host_socket = rpc_open_socket(link, "api/events.host", &host);
	}
}

static void close_sockets(struct link *link)
{
	ws_free(link->now.host_socket);
}

static void take_history(struct journal *journal, const struct rpc_result *result, bool is_tail)
{
	facts_take_projections(journal,
			       is_tail ? raw_get(result->value, "projections") : (struct raw){0});
	journal_take_page(journal,
			  &(struct log_page){.records = raw_get(result->value, "events"),
					     .has_more = raw_get(result->value, "hasMore"),
					     .through_seq = is_tail ? SEQ_UNKNOWN
								    : journal->log.first_seq - 1,
					     .is_tail = is_tail,
					     .bytes = result->http->len});
}

static void on_tail(void *context, const struct rpc_result *result)
{
	take_history(context, result, true);
}

static void on_page(void *context, const struct rpc_result *result)
{
	take_history(context, result, false);
}

static cJSON *history_fields(const struct journal *journal, int messages)
{
	cJSON *fields = rpc_object("sessionId", journal->session);
	cJSON_AddNumberToObject(fields, "maxMessages", messages);
	return fields;
}

static void read_tail(struct journal *journal, bool follow)
{
	(void)follow;
	journal->call = rpc_call(journal->link, RPC_BULK_READ, "session.history",
				 history_fields(journal, 1), on_tail, journal);
}

static void read_before(struct journal *journal, int64_t seq, int messages)
{
	cJSON *fields = history_fields(journal, messages);
	cJSON_AddNumberToObject(fields, "beforeSeq", (double)seq);
	journal->call =
		rpc_call(journal->link, RPC_BULK_READ, "session.history", fields, on_page, journal);
}

static void on_receipt(void *context, const struct rpc_result *result)
{
	const struct raw accepted = raw_get(result->body, "accepted");
	if (result->http->status != STATUS_OK ||
	    (!raw_is_true(accepted) && !raw_is_false(accepted))) {
		order_failed(context, result);
	} else if (raw_is_true(accepted)) {
		order_answered(context, REPLY_DELIVERED, NULL);
	} else if (raw_is(raw_get(result->body, "reason"), "not-pending")) {
		order_answered(context, REPLY_TOO_LATE, NULL);
	} else {
		order_answered(context, REPLY_REFUSED, tr("The host did not accept this answer."));
	}
}

static cJSON *answer_result(const struct order *order)
{
	const struct pending *pending = order->pending;
	cJSON *result = rpc_wrap("ok", cJSON_CreateBool(order->kind != REPLY_DISMISS));
	if (order->kind == REPLY_DISMISS) {
		cJSON *error = cJSON_AddObjectToObject(result, "error");
		json_add_string(error, "code", "cancelled");
		json_add_string(error, "message", "dismissed by the user");
		cJSON_AddObjectToObject(error, "details");
		return result;
	}
	cJSON *value = cJSON_AddObjectToObject(result, "value");
	json_add_string(value, "sessionId", pending->session);
	if (order->kind == REPLY_ANSWER) {
		cJSON_AddItemToObject(value, "answer", order_answer_batch(order->answers));
	} else {
		json_add_string(value, "approvalId", pending->approval_id);
		json_add_string(value, "outcome", order_outcome_word(order));
	}
	return result;
}

static void answer(struct order *order)
{
	cJSON *body = rpc_object("type", "client-response");
	json_add_string(body, "rpcId", order->pending->reply_id);
	cJSON_AddItemToObject(body, "result", answer_result(order));
	rpc_send(order->link, RPC_CHANGE, "api/respond", body, on_receipt, order);
}

const struct protocol apiproxy_protocol = {
	.generation = "apiproxy",
	.keeps_order = true,
	.list_method = "session.list",
	.prompt_method = "session.prompt",
	.cancel_method = "session.cancel",
	.attachment_arguments = {"images", NULL},
	.wrong_arguments_code = "internal",
	.open = open_sockets,
	.close = close_sockets,
	.read_tail = read_tail,
	.read_before = read_before,
	.answer = answer,
};
