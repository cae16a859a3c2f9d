/* A WebSocket client for text messages. It answers pings by itself. */
#pragma once

#include "backends/net/http.h"

struct ws;

/* No callback may free the socket. */
struct ws_handler {
	void (*opened)(void *context);
	/* Of a message over the request's `max_bytes`, only the start comes, with `cut` set. */
	void (*message)(void *context, const char *text, size_t len, bool cut);
	void (*pong)(void *context, uint64_t serial);
	/* The last callback. A refused upgrade is HTTP_ANSWERED with its status. */
	void (*closed)(void *context, const struct http_response *why);
};

/* Takes an http(s) URL, and headers that include Host. Callbacks get the request's `context`. */
struct ws *ws_open(uv_loop_t *loop, struct http *http, const struct http_request *request,
		   const struct ws_handler *handler) NEVER_NULL;
/* NULL is ignored. */
void ws_free(struct ws *ws);

/* These do nothing unless the socket is open. */
void ws_send(struct ws *ws, const char *text);
/* The pong repeats `serial`, and follows all that the peer had sent before it read the ping. */
void ws_ping(struct ws *ws, uint64_t serial);
/* Grows while anything arrives, even in the middle of a long message. */
uint64_t ws_received_bytes(const struct ws *ws);
