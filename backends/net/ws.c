/*
 * Uses wslay's frame layer. Its message layer would close the socket on an oversized message,
 * which the host then replays for ever, and would copy and decode every streamed token.
 */
#include "backends/net/ws.h"

#include <nettle/base64.h>
#include <nettle/sha1.h>
#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

#include "backends/timer.h"
#include "base/buf.h"

enum {
	INPUT_BYTES = 64 * 1024, /* also what is kept of a message that is too long */
	READS_PER_TURN = 16,     /* so that a flood delays no key */
	/* Waking costs far more than skipping a token, so a torrent is read in batches. */
	TORRENT_WAKES = 16,
	TORRENT_WINDOW_MS = 20,
	BATCH_MS = 3,
	KEY_BYTES = 16,
	STATUS_SWITCHING = 101,
};

enum ws_state {
	WS_CONNECTING,
	WS_UPGRADING,
	WS_OPEN,
	WS_CLOSED,
};

struct ws {
	uv_poll_t poll;
	int poll_events; /* 0 until `poll` is in use */
	uv_loop_t *loop;
	struct http_call *connection;
	struct timer *resume;
	const struct ws_handler *handler;
	void *context;
	enum ws_state state;
	char accept[BASE64_ENCODE_RAW_LENGTH(SHA1_DIGEST_SIZE) + 1];
	wslay_frame_context_ptr frames;
	struct buf output;
	struct buf message;
	struct buf control;
	uint64_t frame_bytes; /* of the current frame, so far */
	size_t max_bytes;
	bool cut;
	uint64_t received_bytes;
	uint64_t window_ms; /* when `wakes` began to count */
	int wakes;
	bool batching; /* `resume` reads, and `poll` is stopped */
	size_t input_at;
	size_t input_len;
	char *input; /* of INPUT_BYTES + 1, whose pages cost nothing until a read reaches them */
};

static void end(struct ws *ws, const struct http_response *why)
{
	if (ws->state == WS_CLOSED) {
		return;
	}
	ws->state = WS_CLOSED;
	if (ws->poll_events) {
		uv_poll_stop(&ws->poll);
	}
	ws->handler->closed(ws->context, why);
}

static void end_broken(struct ws *ws, const char *cause)
{
	end(ws, &(struct http_response){.failure = HTTP_BROKEN, .cause = cause, .body = ""});
}

static void on_ready(uv_poll_t *poll, int status, int events);

static void flush(struct ws *ws)
{
	while (ws->output.len > 0) {
		const ssize_t written = http_write(ws->connection, ws->output.data, ws->output.len);
		if (written == 0) {
			break;
		}
		/* The next read reports a failure, after what the peer still had to say. */
		buf_consume(&ws->output, written < 0 ? ws->output.len : (size_t)written);
	}
	const int events = UV_READABLE | (ws->output.len > 0 ? UV_WRITABLE : 0);
	if (events != ws->poll_events && !ws->batching) {
		ws->poll_events = events;
		uv_poll_start(&ws->poll, events, on_ready);
	}
}

static void send_frame(struct ws *ws, uint8_t opcode, const void *payload, size_t len)
{
	if (ws->state != WS_OPEN) {
		return;
	}
	struct wslay_frame_iocb frame = {.fin = 1,
					 .opcode = opcode,
					 .payload_length = len,
					 .mask = 1,
					 .data = payload,
					 .data_length = len};
	wslay_frame_send(ws->frames, &frame);
	flush(ws);
}

void ws_send(struct ws *ws, const char *text)
{
	send_frame(ws, WSLAY_TEXT_FRAME, text, strlen(text));
}

void ws_ping(struct ws *ws, uint64_t serial)
{
	send_frame(ws, WSLAY_PING, &serial, sizeof(serial));
}

uint64_t ws_received_bytes(const struct ws *ws)
{
	return ws->received_bytes;
}

static void take_control(struct ws *ws, const struct wslay_frame_iocb *piece, bool last)
{
	buf_add(&ws->control, piece->data, piece->data_length);
	if (!last) {
		return;
	}
	uint64_t serial = 0;
	if (piece->opcode == WSLAY_PING) {
		send_frame(ws, WSLAY_PONG, buf_str(&ws->control), ws->control.len);
	} else if (piece->opcode == WSLAY_PONG && ws->control.len == sizeof(serial)) {
		memcpy(&serial, ws->control.data, sizeof(serial));
		ws->handler->pong(ws->context, serial);
	} else if (piece->opcode == WSLAY_CONNECTION_CLOSE) {
		end_broken(ws, "closed by the other end");
	}
	buf_truncate(&ws->control, 0);
}

static void take_data(struct ws *ws, const struct wslay_frame_iocb *piece, bool last)
{
	if (last && ws->message.len == 0) {
		ws->handler->message(ws->context, (const char *)piece->data, piece->data_length,
				     false);
		return;
	}
	const uint64_t coming_bytes = piece->payload_length - ws->frame_bytes;
	ws->cut = ws->cut || ws->message.len + coming_bytes > ws->max_bytes;
	if (!ws->cut || ws->message.len < INPUT_BYTES) {
		buf_add(&ws->message, piece->data, piece->data_length);
	}
	if (last) {
		ws->handler->message(ws->context, buf_str(&ws->message), ws->message.len, ws->cut);
		ws->cut = false;
		buf_truncate(&ws->message, 0);
		if (ws->message.capacity > INPUT_BYTES) {
			buf_finish(&ws->message);
		}
	}
}

static void take_frames(struct ws *ws)
{
	while (ws->state == WS_OPEN) {
		struct wslay_frame_iocb piece;
		const ssize_t result = wslay_frame_recv(ws->frames, &piece);
		if (result == WSLAY_ERR_WANT_READ) {
			/* wslay also says so when it stopped in the middle of a header. */
			if (ws->input_at == ws->input_len) {
				return;
			}
			continue;
		}
		if (result < 0 || piece.rsv != 0) {
			end_broken(ws, "not a WebSocket frame");
			return;
		}
		const bool ends_frame = ws->frame_bytes + piece.data_length == piece.payload_length;
		if (wslay_is_ctrl_frame(piece.opcode)) {
			take_control(ws, &piece, ends_frame);
		} else {
			take_data(ws, &piece, ends_frame && piece.fin);
		}
		ws->frame_bytes = ends_frame ? 0 : ws->frame_bytes + piece.data_length;
	}
}

/* Frames can share a packet with the reply, so what follows the blank line stays in the input. */
static void take_upgrade(struct ws *ws)
{
	ws->input[ws->input_len] = '\0';
	char *blank_line = strstr(ws->input, "\r\n\r\n");
	if (!blank_line) {
		if (ws->input_len == INPUT_BYTES) {
			end_broken(ws, "not an HTTP reply");
		}
		return;
	}
	*blank_line = '\0';
	ws->input_at = (size_t)(blank_line - ws->input) + strlen("\r\n\r\n");
	const int status = (int)strtol(ws->input + strcspn(ws->input, " "), NULL, 10);
	if (status != STATUS_SWITCHING) {
		end(ws, &(struct http_response){.status = status, .body = ""});
	} else if (!strstr(ws->input, ws->accept)) {
		end_broken(ws, "not a WebSocket server");
	} else {
		ws->state = WS_OPEN;
		ws->handler->opened(ws->context);
	}
}

static void receive(struct ws *ws)
{
	for (int reads = 0; ws->state != WS_CLOSED; reads++) {
		if (reads == READS_PER_TURN) {
			/* TLS may hold bytes that would never make the socket readable. */
			timer_set(ws->resume, 1);
			return;
		}
		if (ws->state == WS_OPEN) {
			ws->input_at = ws->input_len = 0;
		}
		const ssize_t got = http_read(ws->connection, ws->input + ws->input_len,
					      INPUT_BYTES - ws->input_len);
		if (got <= 0) {
			if (got < 0) {
				end_broken(ws, "closed by the other end");
			}
			return;
		}
		ws->input_len += (size_t)got;
		ws->received_bytes += (uint64_t)got;
		if (ws->state == WS_UPGRADING) {
			take_upgrade(ws);
		}
		take_frames(ws);
	}
}

static void on_resume(void *context)
{
	struct ws *ws = context;
	const uint64_t before_bytes = ws->received_bytes;
	receive(ws);
	if (!ws->batching || ws->state != WS_OPEN) {
		return;
	}
	ws->batching = ws->received_bytes > before_bytes && ws->message.len == 0;
	if (ws->batching) {
		timer_set(ws->resume, BATCH_MS);
	} else {
		uv_poll_start(&ws->poll, ws->poll_events, on_ready);
	}
	flush(ws);
}

static void count_wake(struct ws *ws)
{
	if (uv_now(ws->loop) - ws->window_ms >= TORRENT_WINDOW_MS) {
		ws->window_ms = uv_now(ws->loop);
		ws->wakes = 0;
	}
	if (++ws->wakes >= TORRENT_WAKES && ws->state == WS_OPEN) {
		ws->batching = true;
		uv_poll_stop(&ws->poll);
		timer_set(ws->resume, BATCH_MS);
	}
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
	struct ws *ws = poll->data;
	if (events & UV_WRITABLE) {
		flush(ws);
	}
	receive(ws);
	if (status < 0) {
		end_broken(ws, "connection reset");
	}
	/* A long message has many wakes too, and must not wait between them. */
	if (ws->message.len == 0) {
		count_wake(ws);
	}
}

static void on_connected(void *context, const struct http_response *response)
{
	struct ws *ws = context;
	if (response->failure != HTTP_ANSWERED) {
		ws->connection = NULL;
		end(ws, response);
		return;
	}
	const int result = uv_poll_init_socket(ws->loop, &ws->poll, http_socket(ws->connection));
	if (result != 0) {
		end_broken(ws, uv_strerror(result));
		return;
	}
	ws->poll.data = ws;
	ws->state = WS_UPGRADING;
	flush(ws);
}

static ssize_t queue_output(const uint8_t *bytes, size_t len, int flags, void *context)
{
	(void)flags;
	struct ws *ws = context;
	buf_add(&ws->output, bytes, len);
	return (ssize_t)len;
}

static ssize_t give_input(uint8_t *bytes, size_t len, int flags, void *context)
{
	(void)flags;
	struct ws *ws = context;
	len = MIN(len, ws->input_len - ws->input_at);
	memcpy(bytes, ws->input + ws->input_at, len);
	ws->input_at += len;
	return len > 0 ? (ssize_t)len : -1;
}

static int fill_random(uint8_t *bytes, size_t len, void *context)
{
	(void)context;
	return uv_random(NULL, NULL, bytes, len, 0, NULL);
}

static void queue_upgrade(struct ws *ws, const struct http_request *request)
{
	static const char accept_suffix[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"; /* RFC 6455 */
	uint8_t nonce[KEY_BYTES] = {0};
	char key[BASE64_ENCODE_RAW_LENGTH(KEY_BYTES) + 1] = {0};
	fill_random(nonce, sizeof(nonce), NULL);
	base64_encode_raw(key, sizeof(nonce), nonce);

	struct sha1_ctx sha1;
	uint8_t digest[SHA1_DIGEST_SIZE];
	sha1_init(&sha1);
	sha1_update(&sha1, strlen(key), (const uint8_t *)key);
	sha1_update(&sha1, strlen(accept_suffix), (const uint8_t *)accept_suffix);
	sha1_digest(&sha1, sizeof(digest), digest);
	base64_encode_raw(ws->accept, sizeof(digest), digest);

	const char *path = strchr(strstr(request->url, "//") + strlen("//"), '/');
	buf_printf(&ws->output, "GET %s HTTP/1.1\r\n", path);
	for (const char *const *header = request->headers; *header; header++) {
		buf_printf(&ws->output, "%s\r\n", *header);
	}
	buf_printf(&ws->output,
		   "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
		   "Sec-WebSocket-Key: %s\r\n\r\n",
		   key);
}

struct ws *ws_open(uv_loop_t *loop, struct http *http, const struct http_request *request,
		   const struct ws_handler *handler)
{
	static const struct wslay_frame_callbacks callbacks = {queue_output, give_input,
							       fill_random};
	struct ws *ws = xcalloc(1, sizeof(*ws));
	ws->loop = loop;
	ws->handler = handler;
	ws->context = request->context;
	ws->max_bytes = request->max_bytes;
	ws->input = xmalloc(INPUT_BYTES + 1);
	ws->resume = timer_new(loop, on_resume, ws);
	if (wslay_frame_context_init(&ws->frames, &callbacks, ws) != 0) {
		abort(); /* out of memory */
	}
	queue_upgrade(ws, request);
	struct http_request connect = *request;
	connect.done = on_connected;
	connect.context = ws;
	ws->connection = http_connect(http, &connect);
	return ws;
}

static void free_handle_owner(uv_handle_t *handle)
{
	free(handle->data);
}

void ws_free(struct ws *ws)
{
	if (!ws) {
		return;
	}
	struct http_call *connection = ws->connection;
	timer_free(ws->resume);
	wslay_frame_context_free(ws->frames);
	buf_finish(&ws->output);
	buf_finish(&ws->message);
	buf_finish(&ws->control);
	free(ws->input);
	if (ws->poll_events) {
		uv_close((uv_handle_t *)&ws->poll, free_handle_owner);
	} else {
		free(ws);
	}
	/* Last, as libuv must let go of the socket before it is closed. */
	http_cancel(connection);
}
