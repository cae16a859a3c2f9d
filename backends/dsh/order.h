/* What the console tells a host to do: answers, messages, stops and presets. */
#pragma once

#include "backends/dsh/pending.h"
#include "backends/dsh/rpc.h"

struct order {
	struct link *link;

	struct pending *pending; /* NULL for a command; it stays until the order ends */
	enum reply_kind kind;
	cJSON *answers;
	char *steer_failure;
	bool sent;
	uint64_t awaited_pong; /* the host took it; 0 until then */
	void (*confirm)(struct order *order);

	enum command_kind command;
	char *session;
	char *text;
	size_t attempt;
};

void order_reply(struct link *link, const struct reply *reply, bool link_is_up);
void order_command(struct link *link, const struct host_command *command, bool link_is_up);

/* Reports the answer's fate and frees the order. */
void order_answered(struct order *order, enum reply_result result, const char *cause);
/* The same, for a call that did not succeed. */
void order_failed(struct order *order, const struct rpc_result *result);
/* Calls `confirm` once all that the host had sent by now has arrived. */
void order_confirm_later(struct order *order, void (*confirm)(struct order *order));
/* A new `{answers}` object. */
cJSON *order_answer_batch(const cJSON *answers);
const char *order_outcome_word(const struct order *order);

void orders_confirm(struct link *link);
/* The connection has ended, and their calls have been cancelled. */
void orders_abandon(struct link *link);
