/* Takes the place of backends/net/http.c and ws.c at link time, so that a test is the host. */
#pragma once

#include "backends/dsh/link.h"
#include "backends/net/ws.h"
#include "base/buf.h"

struct http_call {
	struct http *http;
	char *url;
	char *json;
	struct http_request request;
};

struct ws {
	struct http *http;
	const struct ws_handler *handler;
	void *context;
	uint64_t pinged;
	uint64_t ponged;
};

struct http {
	uv_loop_t loop;
	struct host_port port;
	struct {
		struct http_call **items;
		size_t count;
		size_t capacity;
	} calls;
	struct ws *sockets[2]; /* the one for requests, and apiproxy's second */
	struct buf sent;       /* frames and calls, a line each */
	struct buf events;     /* those about requests, a line each */
};

/* A link to a host of that generation, up and synced. Texts for it use ' in place of ". */
struct http *fake_start(bool gateway);
void fake_stop(struct http *net);
/* Connects again after fake_drop(), up to the point where the replay begins. */
void fake_reconnect(struct http *net, bool gateway);
void fake_drop(struct http *net);

void fake_frame(struct http *net, const char *format, ...) PRINTF_LIKE(2, 3);
/* The oldest call whose URL ends in `route`, or NULL. */
struct http_call *fake_call(const struct http *net, const char *route);
void fake_finish(struct http_call *call, const struct http_response *response);
void fake_reply(struct http_call *call, int status, const char *body);
/* Replies with `ok` and that value. */
void fake_value(struct http_call *call, const char *format, ...) PRINTF_LIKE(2, 3);
/* Answers pings until none is left, and runs the timers that are due. */
void fake_settle(struct http *net);
