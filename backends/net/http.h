/* HTTP on the event loop. Redirects are never followed, and loopback never goes through a proxy. */
#pragma once

#include <uv.h>

#include "base/error.h"

struct http;
struct http_call;

enum http_failure {
	HTTP_ANSWERED,    /* with any status */
	HTTP_UNREACHABLE, /* nothing was sent */
	HTTP_UNTRUSTED,   /* TLS failed, so nothing was sent */
	HTTP_TIMED_OUT,
	HTTP_TOO_LARGE,
	HTTP_BROKEN,
};

/* Borrowed for the callback. */
struct http_response {
	enum http_failure failure;
	const char *cause; /* of a failure, in libcurl's words; never holds a query or a header */
	int status;
	const char *body; /* never NULL, and ends in a NUL */
	size_t len;
	const char *cookie; /* the last Set-Cookie header's value, or NULL */
};

/* Read only during http_start(). */
struct http_request {
	const char *url;
	const char *const *headers; /* "Name: value", ending in NULL; may be NULL */
	const char *json;           /* the body of a POST; NULL makes a GET */
	int64_t timeout_ms;         /* for the whole call; 0 for none */
	size_t max_bytes;           /* of the reply's body */
	const char *ca_file;        /* NULL or empty: the system's authorities */
	const char *unix_socket;    /* dialled instead of the URL's address; may be NULL */
	/* A connection of its own: libcurl repeats a call that finds a reused one dead. */
	bool at_most_once;
	/* Once, never from inside http_start(), after which the call is freed. */
	void (*done)(void *context, const struct http_response *response);
	void *context;
};

/* NULL when libcurl cannot be loaded. */
struct http *http_new(uv_loop_t *loop, struct error *error);
/* Cancels what is left. The loop must run once more to let go of the handles. */
void http_close(struct http *http);

/* A bad URL, or a header with a line break in it, is reported through `done`. */
struct http_call *http_start(struct http *http, const struct http_request *request) NEVER_NULL;
/* No callback follows. NULL is ignored. */
void http_cancel(struct http_call *call);

/* Whether a URL's host name, such as "localhost", "127.0.0.1" or "[::1]", means this machine. */
bool http_is_loopback(const char *host);
bool http_url_is_loopback(const struct http *http, const char *url);

/*
 * Only connects, through TLS and any proxy, for another protocol to use. Unless `done` reports a
 * failure, the call then lives until http_cancel().
 */
struct http_call *http_connect(struct http *http, const struct http_request *request) NEVER_NULL;
uv_os_sock_t http_socket(const struct http_call *call);
/* These move as many bytes as they can: 0 means try later, and -1 that the connection is over. */
ssize_t http_read(struct http_call *call, void *bytes, size_t len);
ssize_t http_write(struct http_call *call, const void *bytes, size_t len);
