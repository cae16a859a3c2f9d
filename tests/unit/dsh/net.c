/* HTTP and WebSocket against a server on the same loop, which sends whatever a test gives it. */
#include <nettle/base64.h>
#include <nettle/sha1.h>
#include <signal.h>

#include "../unit.h"
#include "backends/net/ws.h"
#include "base/buf.h"

struct bench {
	uv_loop_t loop;
	uv_tcp_t listener;
	uv_tcp_t peer;
	uv_write_t write;
	uv_shutdown_t shutdown;
	struct http *http;
	char *url;
	char input[4096];
	struct buf received;
	struct buf output;
	struct buf reply; /* follows the 101, if there is one */
	bool upgrades;
	bool done;
	struct buf seen;
};

static void add_upgrade(struct bench *bench)
{
	const char *key = strstr(bench->received.data, "Key: ") + strlen("Key: ");
	char *text = xasprintf("%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
	struct sha1_ctx sha1;
	uint8_t digest[SHA1_DIGEST_SIZE];
	char accept[BASE64_ENCODE_RAW_LENGTH(SHA1_DIGEST_SIZE) + 1] = {0};
	sha1_init(&sha1);
	sha1_update(&sha1, strlen(text), (const uint8_t *)text);
	sha1_digest(&sha1, sizeof(digest), digest);
	base64_encode_raw(accept, sizeof(digest), digest);
	buf_printf(&bench->output, "HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: %s\r\n\r\n", accept);
	free(text);
}

static void give_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
	(void)suggested;
	struct bench *bench = handle->loop->data;
	*buffer = uv_buf_init(bench->input, sizeof(bench->input));
}

static void on_read(uv_stream_t *peer, ssize_t len, const uv_buf_t *buffer)
{
	struct bench *bench = peer->loop->data;
	buf_add(&bench->received, buffer->base, (size_t)MAX(len, 0));
	if (bench->output.len > 0 || !strstr(buf_str(&bench->received), "\r\n\r\n")) {
		return;
	}
	if (bench->upgrades) {
		add_upgrade(bench);
	}
	buf_add(&bench->output, bench->reply.data, bench->reply.len);
	const uv_buf_t output = uv_buf_init(bench->output.data, (unsigned)bench->output.len);
	uv_write(&bench->write, peer, &output, 1, NULL);
	uv_shutdown(&bench->shutdown, peer, NULL);
}

static void on_connection(uv_stream_t *listener, int status)
{
	struct bench *bench = listener->loop->data;
	assert_int_equal(status, 0);
	assert_int_equal(uv_accept(listener, (uv_stream_t *)&bench->peer), 0);
	uv_read_start((uv_stream_t *)&bench->peer, give_buffer, on_read);
}

static void bench_init(struct bench *bench)
{
	*bench = (struct bench){.loop.data = bench};
	struct sockaddr_in address;
	int len = sizeof(address);
	uv_loop_init(&bench->loop);
	uv_ip4_addr("127.0.0.1", 0, &address);
	uv_tcp_init(&bench->loop, &bench->listener);
	uv_tcp_init(&bench->loop, &bench->peer);
	uv_tcp_bind(&bench->listener, (struct sockaddr *)&address, 0);
	assert_int_equal(uv_listen((uv_stream_t *)&bench->listener, 1, on_connection), 0);
	uv_tcp_getsockname(&bench->listener, (struct sockaddr *)&address, &len);
	bench->url = xasprintf("http://127.0.0.1:%d/path", ntohs(address.sin_port));
	bench->http = http_new(&bench->loop, NULL);
}

/* Runs until the client has ended, and returns what it saw. */
static char *bench_finish(struct bench *bench, struct ws *ws)
{
	while (!bench->done) {
		uv_run(&bench->loop, UV_RUN_ONCE);
	}
	ws_free(ws);
	http_close(bench->http);
	uv_close((uv_handle_t *)&bench->listener, NULL);
	uv_close((uv_handle_t *)&bench->peer, NULL);
	uv_run(&bench->loop, UV_RUN_DEFAULT);
	assert_int_equal(uv_loop_close(&bench->loop), 0);
	free(bench->url);
	buf_finish(&bench->received);
	buf_finish(&bench->output);
	buf_finish(&bench->reply);
	return buf_take(&bench->seen);
}

static void on_done(void *context, const struct http_response *response)
{
	static const char *const names[] = {"answered",  "unreachable", "untrusted",
					    "timed-out", "too-large",   "broken"};
	struct bench *bench = context;
	buf_printf(&bench->seen, "%s %d %s%s", names[response->failure], response->status,
		   response->body, response->cookie ? response->cookie : "");
	bench->done = true;
}

static void on_opened(void *context)
{
	buf_add_str(&((struct bench *)context)->seen, "open|");
}

static void on_message(void *context, const char *text, size_t len, bool cut)
{
	struct bench *bench = context;
	buf_printf(&bench->seen, "%.*s%s|", (int)MIN(len, 8), text, cut ? " cut" : "");
	assert_in_range(len, 0, 200000);
}

static void on_pong(void *context, uint64_t serial)
{
	buf_printf(&((struct bench *)context)->seen, "pong %d|", (int)serial);
}

static char *run_socket(struct bench *bench)
{
	static const struct ws_handler handler = {on_opened, on_message, on_pong, on_done};
	const struct http_request request = {.url = bench->url,
					     .headers = (const char *const[]){"Host: x", NULL},
					     .max_bytes = 200000,
					     .context = bench};
	return bench_finish(bench, ws_open(&bench->loop, bench->http, &request, &handler));
}

static void add_long_frame(struct buf *out, char filler, uint32_t len)
{
	const uint8_t header[10] = {0x81, 127, [7] = len >> 16 & 255, len >> 8 & 255, len & 255};
	buf_add(out, header, sizeof(header));
	for (uint32_t i = 0; i < len; i++) {
		buf_add_char(out, filler);
	}
}

TEST(frames_are_joined_and_an_oversized_message_ends_nothing)
{
	static const char frames[] = "\x81\x02hi\x01\x02on\x89\x01p\x80\x02ly\x81\x00";
	struct bench bench;
	bench_init(&bench);
	bench.upgrades = true;
	buf_add(&bench.reply, frames, sizeof(frames) - 1);
	add_long_frame(&bench.reply, 'a', 200000);
	add_long_frame(&bench.reply, 'b', 3000000);
	buf_add_str(&bench.reply, "\x81\x04next");
	assert_owned_equal(run_socket(&bench),
			   "open|hi|only||aaaaaaaa|bbbbbbbb cut|next|broken 0 ");
}

TEST(a_refused_or_false_upgrade_opens_nothing)
{
	static const char *const cases[][2] = {
		{"HTTP/1.1 401 Unauthorized\r\n\r\nunauthorized", "answered 401 "},
		{"HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: x\r\n\r\n\x81\x02hi", "broken 0 "},
		{"SSH-2.0\r\n", "broken 0 "},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct bench bench;
		bench_init(&bench);
		buf_add_str(&bench.reply, cases[i][0]);
		assert_owned_equal(run_socket(&bench), cases[i][1]);
	}
}

TEST(a_call_follows_no_redirect_and_keeps_its_limits)
{
	static const char *const cases[][3] = {
		{"A: b", "HTTP/1.1 303 See\r\nLocation: ./\r\nSET-COOKIE: a=b; Path=/\r\n\r\n",
		 "answered 303 a=b; Path=/"},
		{"A: b", "HTTP/1.1 200 OK\r\n\r\n1234", "answered 200 1234"},
		{"A: b", "HTTP/1.1 200 OK\r\n\r\n12345", "too-large 200 "},
		{"A: b", "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\n12", "broken 200 12"},
		{"A: b\r\nC: d", "HTTP/1.1 200 OK\r\n\r\n", "unreachable 0 "},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct bench bench;
		bench_init(&bench);
		buf_add_str(&bench.reply, cases[i][1]);
		http_start(bench.http, &(struct http_request){
					       .url = bench.url,
					       .headers = (const char *const[]){cases[i][0], NULL},
					       .max_bytes = 4,
					       .done = on_done,
					       .context = &bench});
		assert_owned_equal(bench_finish(&bench, NULL), cases[i][2]);
	}
}

int main(void)
{
	signal(SIGPIPE, SIG_IGN);
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(frames_are_joined_and_an_oversized_message_ends_nothing),
		cmocka_unit_test(a_refused_or_false_upgrade_opens_nothing),
		cmocka_unit_test(a_call_follows_no_redirect_and_keeps_its_limits),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
