#include "backends/net/http.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "backends/net/libcurl.h"
#include "backends/timer.h"
#include "base/buf.h"
#include "base/duration.h"
#include "base/str.h"

struct http_call {
	struct http *http;
	CURL *easy;
	struct curl_slist *headers;
	struct timer *refusal; /* reports a request that could not be started */
	struct buf body;
	size_t max_bytes;
	char *cookie;
	bool keeps_connection;
	void (*done)(void *context, const struct http_response *response);
	void *context;
	char cause[CURL_ERROR_SIZE];
};

struct http {
	struct libcurl curl;
	uv_loop_t *loop;
	CURLM *multi;
	struct timer *timer;
	struct {
		struct http_call **items;
		size_t count;
		size_t capacity;
	} calls;
};

struct watch {
	uv_poll_t poll;
	struct http *http;
	curl_socket_t socket;
};

static enum http_failure failure_of(CURLcode code)
{
	switch (code) {
	case CURLE_OK:
		return HTTP_ANSWERED;
	case CURLE_UNSUPPORTED_PROTOCOL:
	case CURLE_URL_MALFORMAT:
	case CURLE_COULDNT_RESOLVE_PROXY:
	case CURLE_COULDNT_RESOLVE_HOST:
	case CURLE_COULDNT_CONNECT:
		return HTTP_UNREACHABLE;
	case CURLE_SSL_CONNECT_ERROR:
	case CURLE_PEER_FAILED_VERIFICATION:
	case CURLE_SSL_CACERT_BADFILE:
		return HTTP_UNTRUSTED;
	case CURLE_OPERATION_TIMEDOUT:
		return HTTP_TIMED_OUT;
	case CURLE_WRITE_ERROR:
		return HTTP_TOO_LARGE;
	default:
		return HTTP_BROKEN;
	}
}

static void detach(struct http_call *call)
{
	struct http *http = call->http;
	for (size_t i = 0; i < http->calls.count; i++) {
		if (http->calls.items[i] == call) {
			LIST_DROP(&http->calls, i);
			http->curl.multi_remove_handle(http->multi, call->easy);
			return;
		}
	}
}

void http_cancel(struct http_call *call)
{
	if (!call) {
		return;
	}
	detach(call);
	call->http->curl.easy_cleanup(call->easy);
	call->http->curl.slist_free_all(call->headers);
	timer_free(call->refusal);
	buf_finish(&call->body);
	free(call->cookie);
	free(call);
}

static void finish(struct http_call *call, CURLcode code)
{
	long status = 0;
	call->http->curl.easy_getinfo(call->easy, CURLINFO_RESPONSE_CODE, &status);
	const struct http_response response = {
		.failure = failure_of(code),
		.cause = code == CURLE_OK
				 ? NULL
				 : str_or(call->cause, call->http->curl.easy_strerror(code)),
		.status = (int)status,
		.body = buf_str(&call->body),
		.len = call->body.len,
		.cookie = call->cookie,
	};
	const bool lives_on = call->keeps_connection && code == CURLE_OK;
	call->done(call->context, &response);
	if (!lives_on) {
		http_cancel(call);
	}
}

static void drive(struct http *http, curl_socket_t socket, int ready)
{
	const struct libcurl *curl = &http->curl;
	int left = 0;
	curl->multi_socket_action(http->multi, socket, ready, &left);
	for (const CURLMsg *news; (news = curl->multi_info_read(http->multi, &left));) {
		void *call = NULL;
		curl->easy_getinfo(news->easy_handle, CURLINFO_PRIVATE, &call);
		finish(call, news->data.result);
	}
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
	const struct watch *watch = poll->data;
	/* libcurl finds the cause of an error by trying the socket. */
	if (status < 0) {
		events = UV_READABLE | UV_WRITABLE;
	}
	drive(watch->http, watch->socket,
	      (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
		      (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static void free_watch(uv_handle_t *handle)
{
	free(handle->data);
}

static int on_socket(CURL *easy, curl_socket_t socket, int what, void *context, void *assigned)
{
	(void)easy;
	struct http *http = context;
	struct watch *watch = assigned;
	if (what == CURL_POLL_REMOVE) {
		if (watch) {
			uv_close((uv_handle_t *)&watch->poll, free_watch);
		}
		return 0;
	}
	if (!watch) {
		watch = xmalloc(sizeof(*watch));
		*watch = (struct watch){.poll.data = watch, .http = http, .socket = socket};
		if (uv_poll_init_socket(http->loop, &watch->poll, socket) != 0) {
			free(watch);
			return 0; /* the call times out; an error here would end all the others */
		}
		http->curl.multi_assign(http->multi, socket, watch);
	}
	uv_poll_start(&watch->poll,
		      (what & CURL_POLL_IN ? UV_READABLE : 0) |
			      (what & CURL_POLL_OUT ? UV_WRITABLE : 0),
		      on_ready);
	return 0;
}

static void on_due(void *context)
{
	drive(context, CURL_SOCKET_TIMEOUT, 0);
}

static int on_timer_change(CURLM *multi, long delay_ms, void *context)
{
	(void)multi;
	const struct http *http = context;
	timer_set(http->timer, delay_ms < 0 ? NEVER : delay_ms);
	return 0;
}

struct http *http_new(uv_loop_t *loop, struct error *error)
{
	struct http *http = xcalloc(1, sizeof(*http));
	if (!libcurl_load(&http->curl, error)) {
		free(http);
		return NULL;
	}
	http->curl.global_init(CURL_GLOBAL_DEFAULT);
	http->loop = loop;
	http->multi = http->curl.multi_init();
	http->timer = timer_new(loop, on_due, http);
	http->curl.multi_setopt(http->multi, CURLMOPT_SOCKETFUNCTION, on_socket);
	http->curl.multi_setopt(http->multi, CURLMOPT_SOCKETDATA, http);
	http->curl.multi_setopt(http->multi, CURLMOPT_TIMERFUNCTION, on_timer_change);
	http->curl.multi_setopt(http->multi, CURLMOPT_TIMERDATA, http);
	return http;
}

void http_close(struct http *http)
{
	for (size_t i = http->calls.count; i-- > 0;) {
		http_cancel(http->calls.items[i]);
	}
	http->curl.multi_cleanup(http->multi);
	timer_free(http->timer);
	free(http->calls.items);
	http->curl.global_cleanup();
	free(http);
}

static size_t on_body(const char *bytes, size_t size, size_t count, void *context)
{
	struct http_call *call = context;
	const size_t len = size * count;
	if (len > call->max_bytes - call->body.len) {
		return 0;
	}
	buf_add(&call->body, bytes, len);
	return len;
}

static size_t on_header(const char *line, size_t size, size_t count, void *context)
{
	static const char name[] = "set-cookie:";
	struct http_call *call = context;
	const size_t len = size * count;
	if (len >= sizeof(name) && strncasecmp(line, name, strlen(name)) == 0) {
		char *header = xstrndup(line, len);
		char *value = header + strlen(name);
		value[strcspn(value, "\r\n")] = '\0';
		str_set(&call->cookie, value + strspn(value, " \t"));
		free(header);
	}
	return len;
}

bool http_is_loopback(const char *host)
{
	uint8_t address[4];
	return strcasecmp(host, "localhost") == 0 || str_equal(host, "[::1]") ||
	       (uv_inet_pton(AF_INET, host, address) == 0 && address[0] == 127);
}

bool http_url_is_loopback(const struct http *http, const char *url)
{
	const struct libcurl *curl = &http->curl;
	CURLU *parts = curl->url();
	char *host = NULL;
	const bool loopback = curl->url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
			      curl->url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
			      http_is_loopback(host);
	curl->free(host);
	curl->url_cleanup(parts);
	return loopback;
}

static void set_route(const struct http *http, CURL *easy, const struct http_request *request)
{
	const struct libcurl *curl = &http->curl;
	curl->easy_setopt(easy, CURLOPT_URL, request->url);
	curl->easy_setopt(easy, CURLOPT_UNIX_SOCKET_PATH, request->unix_socket);
	curl->easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
	curl->easy_setopt(easy, CURLOPT_FRESH_CONNECT, (long)request->at_most_once);
	curl->easy_setopt(easy, CURLOPT_FORBID_REUSE, (long)request->at_most_once);
	curl->easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
	/* Otherwise TLS may settle on HTTP/2, in which a WebSocket upgrade fails. */
	curl->easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
	/* Otherwise cancelling a call waits for its name lookup. */
	curl->easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
#endif
	if (request->unix_socket || http_url_is_loopback(http, request->url)) {
		curl->easy_setopt(easy, CURLOPT_PROXY, "");
	}
	if (!str_empty(request->ca_file)) {
		curl->easy_setopt(easy, CURLOPT_CAINFO, request->ca_file);
	}
}

static bool is_well_formed(const struct http_request *request)
{
	for (const char *const *header = request->headers; header && *header; header++) {
		if (strpbrk(*header, "\r\n")) {
			return false;
		}
	}
	return strncasecmp(request->url, "http://", strlen("http://")) == 0 ||
	       strncasecmp(request->url, "https://", strlen("https://")) == 0;
}

static void on_refusal(void *context)
{
	finish(context, CURLE_URL_MALFORMAT);
}

static struct http_call *begin(struct http *http, const struct http_request *request)
{
	const struct libcurl *curl = &http->curl;
	struct http_call *call = xcalloc(1, sizeof(*call));
	call->http = http;
	call->easy = curl->easy_init();
	call->max_bytes = request->max_bytes;
	call->done = request->done;
	call->context = request->context;
	LIST_PUSH(&http->calls, call);
	curl->easy_setopt(call->easy, CURLOPT_PRIVATE, call);
	curl->easy_setopt(call->easy, CURLOPT_ERRORBUFFER, call->cause);
	curl->easy_setopt(call->easy, CURLOPT_WRITEFUNCTION, on_body);
	curl->easy_setopt(call->easy, CURLOPT_WRITEDATA, call);
	set_route(http, call->easy, request);
	if (!is_well_formed(request) ||
	    curl->multi_add_handle(http->multi, call->easy) != CURLM_OK) {
		call->refusal = timer_new(http->loop, on_refusal, call);
		timer_set(call->refusal, 0);
	}
	return call;
}

struct http_call *http_start(struct http *http, const struct http_request *request)
{
	const struct libcurl *curl = &http->curl;
	struct http_call *call = begin(http, request);
	for (const char *const *header = request->headers; header && *header; header++) {
		call->headers = curl->slist_append(call->headers, *header);
	}
	if (request->json) {
		call->headers = curl->slist_append(call->headers, "Content-Type: application/json");
		call->headers = curl->slist_append(call->headers, "Expect:");
		curl->easy_setopt(call->easy, CURLOPT_COPYPOSTFIELDS, request->json);
	}
	curl->easy_setopt(call->easy, CURLOPT_HTTPHEADER, call->headers);
	curl->easy_setopt(call->easy, CURLOPT_HEADERFUNCTION, on_header);
	curl->easy_setopt(call->easy, CURLOPT_HEADERDATA, call);
	return call;
}

struct http_call *http_connect(struct http *http, const struct http_request *request)
{
	const struct libcurl *curl = &http->curl;
	struct http_call *call = begin(http, request);
	call->keeps_connection = true;
	curl->easy_setopt(call->easy, CURLOPT_CONNECT_ONLY, 1L);
	curl->easy_setopt(call->easy, CURLOPT_FRESH_CONNECT, 1L);
	curl->easy_setopt(call->easy, CURLOPT_HTTPPROXYTUNNEL, 1L);
	return call;
}

uv_os_sock_t http_socket(const struct http_call *call)
{
	curl_socket_t socket = CURL_SOCKET_BAD;
	call->http->curl.easy_getinfo(call->easy, CURLINFO_ACTIVESOCKET, &socket);
	return socket;
}

static ssize_t transferred(CURLcode code, size_t bytes)
{
	if (code == CURLE_AGAIN) {
		return 0;
	}
	return code == CURLE_OK && bytes > 0 ? (ssize_t)bytes : -1;
}

ssize_t http_read(struct http_call *call, void *bytes, size_t len)
{
	size_t moved = 0;
	const CURLcode code = call->http->curl.easy_recv(call->easy, bytes, len, &moved);
	return transferred(code, moved);
}

ssize_t http_write(struct http_call *call, const void *bytes, size_t len)
{
	size_t moved = 0;
	const CURLcode code = call->http->curl.easy_send(call->easy, bytes, len, &moved);
	return transferred(code, moved);
}
