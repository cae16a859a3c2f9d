/*
 * The user's session bus on our loop. libdbus is loaded on first use: with the libraries that it
 * brings, it would otherwise slow every start and be required on machines with no desktop.
 */
#pragma once

#include <dbus/dbus.h>
#include <uv.h>

#include "base/error.h"

#define BUS_FUNCTIONS(X)                                                                           \
	X(connection_close)                                                                        \
	X(connection_get_is_connected)                                                             \
	X(connection_open_private)                                                                 \
	X(connection_pop_message)                                                                  \
	X(connection_send)                                                                         \
	X(connection_set_watch_functions)                                                          \
	X(connection_unref)                                                                        \
	X(error_free)                                                                              \
	X(error_init)                                                                              \
	X(free_string_array)                                                                       \
	X(message_append_args)                                                                     \
	X(message_get_args)                                                                        \
	X(message_get_error_name)                                                                  \
	X(message_get_reply_serial)                                                                \
	X(message_get_sender)                                                                      \
	X(message_is_signal)                                                                       \
	X(message_iter_append_basic)                                                               \
	X(message_iter_close_container)                                                            \
	X(message_iter_init_append)                                                                \
	X(message_iter_open_container)                                                             \
	X(message_new_method_call)                                                                 \
	X(message_unref)                                                                           \
	X(watch_get_enabled)                                                                       \
	X(watch_get_flags)                                                                         \
	X(watch_get_unix_fd)                                                                       \
	X(watch_handle)

/* Each member is the function of libdbus whose name it has after `dbus_`. */
struct libdbus {
#define X(name) __typeof__(dbus_##name) *(name);
	BUS_FUNCTIONS(X)
#undef X
};

struct bus;

/* As a new string, or NULL when there is no local bus. */
char *bus_address(void);
/* Every reply, and each signal that fits the match rule, goes to `receive`. NULL on failure. */
struct bus *bus_open(uv_loop_t *loop, const char *match_rule,
		     void (*receive)(void *context, DBusMessage *message), void *context,
		     struct error *error);
/* Not from inside `receive`. NULL is ignored. */
void bus_close(struct bus *bus);
bool bus_is_connected(const struct bus *bus);
const struct libdbus *bus_library(const struct bus *bus);
/* Takes the message. Returns the serial that its reply will quote. */
uint32_t bus_send(struct bus *bus, DBusMessage *message);
