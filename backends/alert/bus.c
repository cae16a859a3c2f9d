#include "backends/alert/bus.h"

#include <stdlib.h>
#include <unistd.h>

#include "backends/library.h"
#include "base/str.h"

struct bus {
	struct libdbus dbus;
	DBusConnection *connection;
	uv_loop_t *loop;
	uv_poll_t poll;
	bool polls;
	DBusWatch *watches[2]; /* for reading and for writing, on one socket */
	void (*receive)(void *context, DBusMessage *message);
	void *context;
};

char *bus_address(void)
{
	const char *address = getenv("DBUS_SESSION_BUS_ADDRESS");
	if (!str_empty(address)) {
		/* To connect by any other transport would block the loop. */
		return str_starts(address, "unix:") ? xstrdup(address) : NULL;
	}
	const char *runtime = getenv("XDG_RUNTIME_DIR");
	char *socket = str_empty(runtime) ? NULL : xasprintf("%s/bus", runtime);
	char *found =
		socket && access(socket, F_OK) == 0 ? xasprintf("unix:path=%s", socket) : NULL;
	free(socket);
	return found;
}

static bool load(struct libdbus *dbus, struct error *error)
{
#define X(name) {"dbus_" #name, (void *)&dbus->name},
	const struct symbol symbols[] = {BUS_FUNCTIONS(X)};
#undef X
	return library_load("libdbus-1.so.3", symbols, ARRAY_LEN(symbols), error);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
	struct bus *bus = poll->data;
	unsigned ready = (events & UV_READABLE ? DBUS_WATCH_READABLE : 0) |
			 (events & UV_WRITABLE ? DBUS_WATCH_WRITABLE : 0);
	for (size_t i = 0; i < ARRAY_LEN(bus->watches); i++) {
		DBusWatch *watch = bus->watches[i];
		unsigned flags = watch ? ready & bus->dbus.watch_get_flags(watch) : 0;
		if (watch && bus->dbus.watch_get_enabled(watch) && (flags != 0 || status < 0)) {
			bus->dbus.watch_handle(watch, status < 0 ? DBUS_WATCH_ERROR : flags);
		}
	}
	DBusMessage *message;
	while ((message = bus->dbus.connection_pop_message(bus->connection))) {
		bus->receive(bus->context, message);
		bus->dbus.message_unref(message);
	}
}

static void on_watch_toggled(DBusWatch *toggled, void *context)
{
	(void)toggled;
	struct bus *bus = context;
	int events = 0;
	for (size_t i = 0; i < ARRAY_LEN(bus->watches); i++) {
		if (bus->watches[i] && bus->dbus.watch_get_enabled(bus->watches[i])) {
			events |= i == 0 ? UV_READABLE : UV_WRITABLE;
		}
	}
	if (events != 0) {
		uv_poll_start(&bus->poll, events, on_ready);
	} else if (bus->polls) {
		uv_poll_stop(&bus->poll);
	}
}

static DBusWatch **slot_of(struct bus *bus, DBusWatch *watch)
{
	return &bus->watches[bus->dbus.watch_get_flags(watch) & DBUS_WATCH_READABLE ? 0 : 1];
}

static dbus_bool_t on_watch_added(DBusWatch *watch, void *context)
{
	struct bus *bus = context;
	if (!bus->polls) {
		if (uv_poll_init(bus->loop, &bus->poll, bus->dbus.watch_get_unix_fd(watch)) != 0) {
			return FALSE;
		}
		bus->poll.data = bus;
		bus->polls = true;
	}
	*slot_of(bus, watch) = watch;
	on_watch_toggled(watch, bus);
	return TRUE;
}

static void on_watch_removed(DBusWatch *watch, void *context)
{
	*slot_of(context, watch) = NULL;
	on_watch_toggled(watch, context);
}

static bool connect_to(struct bus *bus, const char *address, struct error *error)
{
	DBusError failure;
	bus->dbus.error_init(&failure);
	bus->connection = bus->dbus.connection_open_private(address, &failure);
	if (!bus->connection) {
		error_set(error, ERROR_FAILED, "%s", failure.message);
		bus->dbus.error_free(&failure);
		return false;
	}
	return bus->dbus.connection_set_watch_functions(bus->connection, on_watch_added,
							on_watch_removed, on_watch_toggled, bus,
							NULL) ||
	       error_set(error, ERROR_FAILED, "the session bus cannot be watched");
}

static DBusMessage *call_to_bus(struct bus *bus, const char *method)
{
	return bus->dbus.message_new_method_call(DBUS_SERVICE_DBUS, DBUS_PATH_DBUS,
						 DBUS_INTERFACE_DBUS, method);
}

struct bus *bus_open(uv_loop_t *loop, const char *match_rule,
		     void (*receive)(void *context, DBusMessage *message), void *context,
		     struct error *error)
{
	struct bus *bus = xmalloc(sizeof(*bus));
	*bus = (struct bus){.loop = loop, .receive = receive, .context = context};
	char *address = bus_address();
	bool connected = load(&bus->dbus, error) && connect_to(bus, str_or(address, ""), error);
	free(address);
	if (!connected) {
		bus_close(bus);
		return NULL;
	}
	/* What dbus_bus_register() and dbus_bus_add_match() do, without their wait for a reply. */
	bus_send(bus, call_to_bus(bus, "Hello"));
	DBusMessage *match = call_to_bus(bus, "AddMatch");
	bus->dbus.message_append_args(match, DBUS_TYPE_STRING, &match_rule, DBUS_TYPE_INVALID);
	bus_send(bus, match);
	return bus;
}

static void on_closed(uv_handle_t *poll)
{
	free(poll->data);
}

void bus_close(struct bus *bus)
{
	if (bus && bus->connection) {
		bus->dbus.connection_close(bus->connection);
		bus->dbus.connection_unref(bus->connection);
	}
	if (bus && bus->polls) {
		uv_close((uv_handle_t *)&bus->poll, on_closed);
	} else {
		free(bus);
	}
}

bool bus_is_connected(const struct bus *bus)
{
	return bus->dbus.connection_get_is_connected(bus->connection);
}

const struct libdbus *bus_library(const struct bus *bus)
{
	return &bus->dbus;
}

uint32_t bus_send(struct bus *bus, DBusMessage *message)
{
	dbus_uint32_t serial = 0;
	bus->dbus.connection_send(bus->connection, message, &serial);
	bus->dbus.message_unref(message);
	return serial;
}
