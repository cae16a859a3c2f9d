/* Log events as literals, and the checks that the tests of both protocols use. */
#pragma once

#include "../unit.h"
#include "fake_net.h"

#define EVENT(seq, type, data) "{'type':'" type "','seq':" #seq ",'time':5,'data':{" data "}}"
#define USER(seq, text)                                                                            \
	EVENT(seq, "user/message",                                                                 \
	      "'content':[{'type':'text','text':'" text "'}],'source':{'kind':'user'}")
#define STEP(seq) EVENT(seq, "assistant/message", "")
#define NAMED_CALL(seq, id, name, arguments)                                                       \
	EVENT(seq, "tool/call", "'callId':'" id "','name':'" name "','arguments':'" arguments "'")
#define CALL(seq, id, arguments) NAMED_CALL(seq, id, "bash", arguments)
#define RESULT(seq, id) EVENT(seq, "tool/result", "'message':{'source':{'callId':'" id "'}}")
#define ASKED(seq, id, call)                                                                       \
	EVENT(seq, "approval/asked", "'id':'" id "','toolName':'bash','callId':'" call "'")
#define DECIDED(seq, id, outcome)                                                                  \
	EVENT(seq, "approval/decided", "'id':'" id "','outcome':'" outcome "'")
#define TURN_END(seq) EVENT(seq, "turn/end", "'reason':{'kind':'completed'}")
#define EVENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Compares what has been reported since the last check. */
#define assert_events(net, expected) assert_owned_equal(buf_take(&(net)->events), expected)
#define assert_sent(net, text) assert_non_null(strstr(buf_str(&(net)->sent), text))
#define assert_not_sent(net, text) assert_null(strstr(buf_str(&(net)->sent), text))

/* The records of a page, as a new string. */
static inline char *records_of(const char *const *events)
{
	struct buf records = {0};
	for (size_t i = 0; events[i]; i++) {
		buf_printf(&records, "%s{'type':'event','event':%s}", i > 0 ? "," : "", events[i]);
	}
	return buf_take(&records);
}

static inline void send_reply(struct http *net, const char *wire_id, enum reply_kind kind,
			      const char *steer)
{
	net->port.ops->reply(net->port.self,
			     &(struct reply){.wire_id = wire_id, .kind = kind, .steer = steer});
}
