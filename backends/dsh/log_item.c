#include "backends/dsh/log_item.h"

#include <stdlib.h>

#include "base/buf.h"
#include "base/text.h"
#include "core/session.h"

#define TOKEN_TYPE "assistant/chunk"

enum outcome log_item_outcome(struct raw word)
{
	if (raw_is(word, "allowed-once")) {
		return OUTCOME_APPROVED;
	}
	/* `unavailable` denies the call too. */
	if (raw_is(word, "rejected") || raw_is(word, "unavailable")) {
		return OUTCOME_REJECTED;
	}
	return raw_is(word, "cancelled") ? OUTCOME_CANCELLED : OUTCOME_UNKNOWN;
}

static bool read_call(struct raw data, struct log_item *item)
{
	item->call_id = raw_text(raw_get(data, "callId"));
	item->name = raw_text(raw_get(data, "name"));
	const struct raw arguments = raw_get(data, "arguments");
	item->text = raw_is_object(arguments) ? raw_copy(arguments) : raw_text(arguments);
	return true;
}

/* The arguments are copied as they came, so that the core sees any repeated key. */
static bool read_nested_call(struct raw data, struct log_item *item)
{
	item->call_id = raw_text(raw_get(data, "subCallId"));
	item->name = raw_text(raw_get(data, "name"));
	item->text = raw_copy(raw_get(data, "arguments"));
	return true;
}

/* Nested calls and plan reviews log no error code, which leaves the host's wording. */
static enum outcome question_outcome(struct raw result, struct raw code)
{
	const struct raw text = raw_get(raw_first(raw_get(result, "content")), "text");
	if (!raw_is_true(raw_get(result, "isError"))) {
		return raw_starts(text, "{\\\"pending\\\":true") ? OUTCOME_PENDING
								 : OUTCOME_ANSWERED;
	}
	if (raw_starts(text, "Error: The user chose to keep planning")) {
		return OUTCOME_ANSWERED;
	}
	if (raw_is(code, "ASK_CANCELLED") || raw_starts(text, "Error: the user cancelled") ||
	    raw_starts(text, "Error: The user dismissed")) {
		return OUTCOME_DISMISSED;
	}
	return raw_is(code, "ASK_ABORTED") || raw_starts(code, "ABORTED") ? OUTCOME_CANCELLED
									  : OUTCOME_UNKNOWN;
}

static bool read_result(struct raw data, struct log_item *item)
{
	const struct raw message = raw_get(data, "message");
	const struct raw block = raw_first(raw_get(message, "content"));
	const struct raw code = raw_get(data, "error.code");
	/* Before version 4 of the log, the result was nested in the message's first block. */
	const bool nested = raw_is(raw_get(block, "type"), "tool-result");
	item->call_id = raw_text(raw_get(message, "source.callId"));
	item->outcome = question_outcome(nested ? block : message, code);
	item->interrupted = raw_is(code, "TOOL_OUTCOME_UNKNOWN");
	return true;
}

static bool read_nested_result(struct raw data, struct log_item *item)
{
	item->call_id = raw_text(raw_get(data, "subCallId"));
	item->outcome = question_outcome(data, raw_get(data, "error.code"));
	return true;
}

static bool read_asked(struct raw data, struct log_item *item)
{
	item->approval_id = raw_text(raw_get(data, "id"));
	item->call_id = raw_text(raw_get(data, "callId"));
	item->name = raw_text(raw_get(data, "toolName"));
	item->text = raw_text(raw_get(data, "reason"));
	return item->approval_id;
}

static bool read_decided(struct raw data, struct log_item *item)
{
	item->approval_id = raw_text(raw_get(data, "id"));
	item->outcome = log_item_outcome(raw_get(data, "outcome"));
	return item->approval_id;
}

static bool read_user(struct raw data, struct log_item *item)
{
	if (!raw_is(raw_get(data, "source.kind"), "user")) {
		return false;
	}
	struct buf message = {0};
	for (struct raw block = raw_first(raw_get(data, "content")); block.at;
	     block = raw_next(block)) {
		char *text = raw_is(raw_get(block, "type"), "text")
				     ? raw_text(raw_get(block, "text"))
				     : NULL;
		buf_add_str(&message, text && message.len > 0 ? "\n" : NULL);
		buf_add_str(&message, text);
		free(text);
	}
	item->text = buf_take(&message);
	return !text_is_blank(item->text) && !str_starts(item->text, CONSOLE_MESSAGE_PREFIX);
}

static bool read_turn_end(struct raw data, struct log_item *item)
{
	item->name = raw_text(raw_get(data, "reason.kind"));
	item->text = raw_text(raw_get(data, "reason.error.message"));
	return true;
}

static const struct reader {
	const char *type;
	enum item_kind kind;
	bool (*read)(struct raw data, struct log_item *item);
} readers[] = {
	{"step/start", ITEM_BOUNDARY, NULL},
	{"assistant/message", ITEM_BOUNDARY, NULL},
	{"step/end", ITEM_BOUNDARY, NULL},
	{"turn/start", ITEM_BOUNDARY, NULL},
	{"turn/end", ITEM_TURN_END, read_turn_end},
	{"user/message", ITEM_USER, read_user},
	{"tool/call", ITEM_CALL, read_call},
	{"tool/code-dispatch-start", ITEM_CALL, read_nested_call},
	{"tool/ptc-dispatch-start", ITEM_CALL, read_nested_call},
	{"tool/result", ITEM_RESULT, read_result},
	{"tool/code-dispatch", ITEM_RESULT, read_nested_result},
	{"tool/ptc-dispatch", ITEM_RESULT, read_nested_result},
	{"approval/asked", ITEM_ASKED, read_asked},
	{"approval/decided", ITEM_DECIDED, read_decided},
};

bool log_item_is_token(struct raw event)
{
	return raw_is(raw_get(event, "type"), TOKEN_TYPE);
}

bool log_item_decode(struct raw event, struct log_item *item)
{
	const struct raw type = raw_get(event, "type");
	if (raw_is(type, TOKEN_TYPE)) {
		return false;
	}
	const struct reader *reader = readers;
	while (!raw_is(type, reader->type)) {
		if (++reader == readers + ARRAY_LEN(readers)) {
			return false;
		}
	}
	*item = (struct log_item){.kind = reader->kind,
				  .seq = raw_int(raw_get(event, "seq"), -1),
				  .time_ms = raw_int(raw_get(event, "time"), 0)};
	/* Compaction logs rewritten copies of old messages and results, which are no news. */
	if (item->seq < 0 || raw_is_object(raw_get(event, "surfaceOp")) ||
	    (reader->read && !reader->read(raw_get(event, "data"), item))) {
		log_item_finish(item);
		return false;
	}
	return true;
}

void log_item_finish(struct log_item *item)
{
	free(item->call_id);
	free(item->approval_id);
	free(item->name);
	free(item->text);
}
