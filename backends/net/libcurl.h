/*
 * libcurl, loaded by the commands that connect. With the thirty libraries that it brings, it would
 * otherwise be most of the time that `check` and `status` take.
 */
#pragma once

#include <curl/curl.h>

#include "base/error.h"

#define CURL_FUNCTIONS(X)                                                                          \
	X(easy_cleanup)                                                                            \
	X(easy_getinfo)                                                                            \
	X(easy_init)                                                                               \
	X(easy_recv)                                                                               \
	X(easy_send)                                                                               \
	X(easy_setopt)                                                                             \
	X(easy_strerror)                                                                           \
	X(free)                                                                                    \
	X(global_cleanup)                                                                          \
	X(global_init)                                                                             \
	X(multi_add_handle)                                                                        \
	X(multi_assign)                                                                            \
	X(multi_cleanup)                                                                           \
	X(multi_info_read)                                                                         \
	X(multi_init)                                                                              \
	X(multi_remove_handle)                                                                     \
	X(multi_setopt)                                                                            \
	X(multi_socket_action)                                                                     \
	X(slist_append)                                                                            \
	X(slist_free_all)                                                                          \
	X(url)                                                                                     \
	X(url_cleanup)                                                                             \
	X(url_get)                                                                                 \
	X(url_set)

/* Each member is the function of libcurl whose name it has after `curl_`. */
struct libcurl {
#define X(name) __typeof__(curl_##name) *(name);
	CURL_FUNCTIONS(X)
#undef X
};

bool libcurl_load(struct libcurl *curl, struct error *error);
