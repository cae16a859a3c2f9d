#include "backends/dsh/order.h"

#include <stdlib.h>

#include "base/buf.h"
#include "base/i18n.h"

enum {
	MESSAGE_ID_BYTES = 16,
};

static struct order *order_new(struct link *link)
{
	struct order *order = xcalloc(1, sizeof(*order));
	order->link = link;
	LIST_PUSH(&link->now.orders, order);
	return order;
}

static void order_free(struct order *order)
{
	LIST_REMOVE(&order->link->now.orders, order);
	cJSON_Delete(order->answers);
	free(order->steer_failure);
	free(order->session);
	free(order->text);
	free(order);
}

/* The host drops a message whose id it has seen before, from any client. */
static void add_message_id(cJSON *fields)
{
	uint8_t bytes[MESSAGE_ID_BYTES] = {0};
	struct buf id = {0};
	uv_random(NULL, NULL, bytes, sizeof(bytes), 0, NULL);
	for (size_t i = 0; i < sizeof(bytes); i++) {
		buf_printf(&id, "%02x", bytes[i]);
	}
	json_add_string(fields, "requestId", id.data);
	buf_finish(&id);
}

static void steer(struct order *order, const char *session, const char *text, rpc_done *done)
{
	const struct protocol *protocol = order->link->now.protocol;
	cJSON *fields = rpc_object("sessionId", session);
	cJSON *block = rpc_object("type", "text");
	json_add_string(block, "text", text);
	json_add_string(fields, "mode", "steer");
	cJSON_AddItemToArray(cJSON_AddArrayToObject(fields, "content"), block);
	if (protocol->request_argument) {
		add_message_id(fields);
	}
	rpc_call(order->link, RPC_CHANGE, protocol->prompt_method,
		 rpc_wrap(protocol->request_argument, fields), done, order);
}

static void report_reply(struct order *order, enum reply_result result, const char *cause)
{
	struct pending *pending = order->pending;
	link_emit(order->link,
		  (struct event){EVENT_REPLIED, .replied = {pending->wire_id, result,
							    cause ? cause : order->steer_failure,
							    order->steer_failure != NULL}});
	pending->answers_under_way--;
	order_free(order);
}

void order_answered(struct order *order, enum reply_result result, const char *cause)
{
	struct pending *pending = order->pending;
	const enum reply_kind kind = order->kind;
	report_reply(order, result, cause);
	if (result == REPLY_DELIVERED && pending->is_question) {
		pending_withdraw(pending,
				 kind == REPLY_ANSWER ? OUTCOME_ANSWERED : OUTCOME_DISMISSED);
	} else if (result == REPLY_DELIVERED || result == REPLY_TOO_LATE) {
		pending_withdraw(pending, OUTCOME_PENDING);
	} else {
		/* Only a replay can tell whether a request whose answer was lost still waits. */
		if (result == REPLY_LOST && pending->state != PENDING_WITHDRAWN) {
			link_fail(pending->link, LINK_DOWN, cause,
				  tr("The request comes back if it is still waiting."));
		}
		pending_advance(pending);
	}
}

void order_failed(struct order *order, const struct rpc_result *result)
{
	order_answered(order, result->state == RPC_LOST ? REPLY_LOST : REPLY_REFUSED,
		       result->cause);
}

void order_confirm_later(struct order *order, void (*confirm)(struct order *order))
{
	order->confirm = confirm;
	order->awaited_pong = link_ping(order->link);
}

void orders_confirm(struct link *link)
{
	for (size_t i = link->now.orders.count; i-- > 0;) {
		struct order *order = link->now.orders.items[i];
		if (order->awaited_pong != 0 && order->awaited_pong <= link->now.pongs) {
			order->awaited_pong = 0;
			order->confirm(order);
		}
	}
}

cJSON *order_answer_batch(const cJSON *answers)
{
	return rpc_wrap("answers", cJSON_Duplicate(answers, true));
}

const char *order_outcome_word(const struct order *order)
{
	return order->kind == REPLY_APPROVE ? "allowed-once" : "rejected";
}

static void send_answer(struct order *order)
{
	order->sent = true;
	order->link->now.protocol->answer(order);
}

static void on_steered(void *context, const struct rpc_result *result)
{
	struct order *order = context;
	if (result->state == RPC_NOT_SENT) {
		order_failed(order, result);
		return;
	}
	order->steer_failure = xstrdup(result->cause);
	send_answer(order);
}

static bool fits(const struct pending *pending, const struct reply *reply)
{
	if (reply->kind == REPLY_ANSWER) {
		return pending->is_question && cJSON_IsArray(reply->answers);
	}
	return pending->is_question == (reply->kind == REPLY_DISMISS);
}

void order_reply(struct link *link, const struct reply *reply, bool link_is_up)
{
	struct pending *pending = pending_find(link, reply->wire_id);
	struct replied_event refusal = {.wire_id = reply->wire_id, .result = REPLY_REFUSED};
	if (!pending || pending->state == PENDING_LOST ||
	    (pending->state == PENDING_WITHDRAWN && !pending->can_expire)) {
		refusal.result = REPLY_TOO_LATE;
	} else if (!link_is_up || pending->state == PENDING_SUSPENDED) {
		refusal.cause = tr("The host is not connected.");
	} else if (!fits(pending, reply)) {
		refusal.cause = tr("That answer does not fit this request.");
	} else {
		struct order *order = order_new(link);
		order->pending = pending;
		order->kind = reply->kind;
		order->answers = cJSON_Duplicate(reply->answers, true);
		pending->answers_under_way++;
		/* The agent's next step starts as soon as the answer is in. */
		if (reply->steer) {
			steer(order, pending->session, reply->steer, on_steered);
		} else {
			send_answer(order);
		}
		return;
	}
	link_emit(link, (struct event){EVENT_REPLIED, .replied = refusal});
}

static void report_command(struct order *order, const char *failure)
{
	link_emit(order->link,
		  (struct event){EVENT_COMMAND_DONE,
				 .command_done = {order->command, order->session, failure}});
	order_free(order);
}

static void on_command_done(void *context, const struct rpc_result *result)
{
	const struct order *order = context;
	const struct journal *journal = journal_find(order->link, order->session);
	const bool to_subagent = result->state == RPC_REFUSED && journal && journal->parent;
	report_command(context,
		       to_subagent ? tr("A subagent takes orders only from its parent session.")
				   : result->cause);
}

static void set_preset(struct order *order);

static void on_preset_done(void *context, const struct rpc_result *result)
{
	struct order *order = context;
	const struct protocol *protocol = order->link->now.protocol;
	if (raw_is(result->code, protocol->wrong_arguments_code) && order->attempt == 0) {
		order->attempt++;
		set_preset(order);
	} else if (result->state != RPC_OK ||
		   raw_is(raw_get(result->value, "result.kind"), "success")) {
		on_command_done(order, result);
	} else {
		char *text = raw_text(raw_get(result->value, "result.text"));
		report_command(order, str_or(text, tr("This host cannot switch presets.")));
		free(text);
	}
}

static void set_preset(struct order *order)
{
	const char *attachments = order->link->now.protocol->attachment_arguments[order->attempt];
	cJSON *arguments = rpc_object("agentId", order->session);
	char *line = xasprintf("/permission %s", order->text);
	json_add_string(arguments, "line", line);
	free(line);
	if (attachments) {
		cJSON_AddArrayToObject(arguments, attachments);
	}
	rpc_call(order->link, RPC_CHANGE, "commands/execute", arguments, on_preset_done, order);
}

void order_command(struct link *link, const struct host_command *command, bool link_is_up)
{
	const struct protocol *protocol = link->now.protocol;
	struct order *order = order_new(link);
	order->command = command->kind;
	order->session = xstrdup(command->session);
	order->text = xstrdup(str_or(command->text, ""));
	if (!link_is_up) {
		report_command(order, tr("The host is not connected."));
	} else if (command->kind == COMMAND_STOP) {
		rpc_call(link, RPC_CHANGE, protocol->cancel_method,
			 rpc_wrap(protocol->request_argument,
				  rpc_object("sessionId", order->session)),
			 on_command_done, order);
	} else if (command->kind == COMMAND_MESSAGE) {
		steer(order, order->session, order->text, on_command_done);
	} else {
		set_preset(order);
	}
}

void orders_abandon(struct link *link)
{
	const char *cause = tr("The connection was lost.");
	for (size_t i = link->now.orders.count; i-- > 0;) {
		struct order *order = link->now.orders.items[i];
		if (!order->pending) {
			report_command(order, cause);
		} else if (order->pending->taken_by_other) {
			report_reply(order, REPLY_TOO_LATE, NULL);
		} else {
			report_reply(order, order->sent ? REPLY_LOST : REPLY_REFUSED, cause);
		}
	}
	free(link->now.orders.items);
}
