/* The freedesktop.org notification service. */
#include "backends/alert/desktop.h"

#include <stdlib.h>

#include "backends/alert/bus.h"
#include "backends/timer.h"
#include "base/buf.h"
#include "base/i18n.h"

#define SERVICE "org.freedesktop.Notifications"
#define SERVICE_PATH "/org/freedesktop/Notifications"

enum {
	REPLY_LIMIT_MS = 10000,
	URGENCY_NORMAL = 1,
	URGENCY_CRITICAL = 2,
};

enum stage {
	STAGE_PROBING, /* the server is asked what it can show, as it may have been replaced */
	STAGE_SENT,
	STAGE_SHOWN,
};

struct notification {
	enum stage stage;
	struct message message;
	char *key; /* NULL unless it stands for a waiting request */
	unsigned action_revision;
	bool withdrawn;
	uint32_t serial; /* of the call that awaits its reply */
	uint32_t id;
	char *server; /* the unique name of the one that shows it */
	int64_t arm_ms;
	uint64_t shown_at_ms;
};

struct desktop {
	uv_loop_t *loop;
	struct event_sink sink;
	struct channel_listener listener;
	struct bus *bus;
	const struct libdbus *dbus;
	struct timer *patience;
	struct {
		struct notification *items;
		size_t count;
		size_t capacity;
	} open;
};

const char *desktop_absence(void)
{
	char *address = bus_address();
	bool has_bus = address != NULL;
	free(address);
	if (!has_bus) {
		return "there is no session bus (DBUS_SESSION_BUS_ADDRESS), so no desktop";
	}
	/* A login gets a bus even on a machine with no screen. */
	return channel_over_ssh() ? "an SSH session has no desktop" : NULL;
}

static void forget(struct desktop *desktop, size_t index)
{
	struct notification *notification = &desktop->open.items[index];
	message_finish(&notification->message);
	free(notification->key);
	free(notification->server);
	LIST_DROP(&desktop->open, index);
}

static void disconnect(struct desktop *desktop)
{
	while (desktop->open.count > 0) {
		forget(desktop, 0);
	}
	bus_close(desktop->bus);
	desktop->bus = NULL;
}

static void report_failure(struct desktop *desktop, const char *cause)
{
	channel_failed(desktop->listener,
		       tr("The desktop notification was not shown (%s). Start a notification "
			  "server, or turn desktop.enabled off."),
		       cause);
}

static DBusMessage *new_call(struct desktop *desktop, const char *server, const char *method)
{
	return desktop->dbus->message_new_method_call(server, SERVICE_PATH, SERVICE, method);
}

static void take_down(struct desktop *desktop, size_t index)
{
	const struct notification *notification = &desktop->open.items[index];
	DBusMessage *call = new_call(desktop, notification->server, "CloseNotification");
	desktop->dbus->message_append_args(call, DBUS_TYPE_UINT32, &notification->id,
					   DBUS_TYPE_INVALID);
	bus_send(desktop->bus, call);
	forget(desktop, index);
}

static char *escape_markup(const char *text)
{
	struct buf escaped = {0};
	for (const char *at = text; *at; at++) {
		const char *entity = *at == '&' ? "&amp;" : *at == '<' ? "&lt;" : "&gt;";
		if (*at == '&' || *at == '<' || *at == '>') {
			buf_add_str(&escaped, entity);
		} else {
			buf_add_char(&escaped, *at);
		}
	}
	return buf_take(&escaped);
}

static void add_hints_and_expiry(const struct libdbus *dbus, DBusMessage *call,
				 const struct notification *notification)
{
	const char *name = "urgency";
	uint8_t urgency = notification->message.urgent ? URGENCY_CRITICAL : URGENCY_NORMAL;
	int32_t expiry_ms = notification->key ? 0 : -1; /* never, or as the server sees fit */
	DBusMessageIter arguments, hints, hint, value;
	dbus->message_iter_init_append(call, &arguments);
	dbus->message_iter_open_container(&arguments, DBUS_TYPE_ARRAY, "{sv}", &hints);
	dbus->message_iter_open_container(&hints, DBUS_TYPE_DICT_ENTRY, NULL, &hint);
	dbus->message_iter_append_basic(&hint, DBUS_TYPE_STRING, &name);
	dbus->message_iter_open_container(&hint, DBUS_TYPE_VARIANT, "y", &value);
	dbus->message_iter_append_basic(&value, DBUS_TYPE_BYTE, &urgency);
	dbus->message_iter_close_container(&hint, &value);
	dbus->message_iter_close_container(&hints, &hint);
	dbus->message_iter_close_container(&arguments, &hints);
	dbus->message_iter_append_basic(&arguments, DBUS_TYPE_INT32, &expiry_ms);
}

static void notify(struct desktop *desktop, struct notification *notification, DBusMessage *reply)
{
	const struct libdbus *dbus = desktop->dbus;
	char **names = NULL;
	int name_count = 0;
	dbus->message_get_args(reply, NULL, DBUS_TYPE_ARRAY, DBUS_TYPE_STRING, &names, &name_count,
			       DBUS_TYPE_INVALID);
	const struct strlist abilities = {.items = names, .count = (size_t)name_count};
	struct message *message = &notification->message;
	message->offers_reject &= strlist_has(&abilities, "actions");
	message->offers_approve &= message->offers_reject && strlist_has(&abilities, "body");
	char *body = strlist_has(&abilities, "body-markup") ? escape_markup(message->body)
							    : xstrdup(message->body);
	dbus->free_string_array(names);

	/* Neither is named "default", which a click anywhere on the notification would press. */
	const char *buttons[] = {"reject", tr("Reject"), "approve", tr("Approve")};
	const char **actions = buttons;
	int action_count = message->offers_approve ? 4 : message->offers_reject ? 2 : 0;
	const char *application = "dsh-console";
	const char *icon = message->urgent ? "dialog-warning" : "dialog-information";
	uint32_t replaces = 0;
	DBusMessage *call = new_call(desktop, SERVICE, "Notify");
	dbus->message_append_args(call, DBUS_TYPE_STRING, &application, DBUS_TYPE_UINT32, &replaces,
				  DBUS_TYPE_STRING, &icon, DBUS_TYPE_STRING, &message->title,
				  DBUS_TYPE_STRING, &body, DBUS_TYPE_ARRAY, DBUS_TYPE_STRING,
				  &actions, action_count, DBUS_TYPE_INVALID);
	add_hints_and_expiry(dbus, call, notification);
	notification->serial = bus_send(desktop->bus, call);
	notification->stage = STAGE_SENT;
	free(body);
}

static void on_reply(struct desktop *desktop, size_t index, DBusMessage *reply)
{
	const struct libdbus *dbus = desktop->dbus;
	struct notification *notification = &desktop->open.items[index];
	if (dbus->message_get_error_name(reply)) {
		report_failure(desktop, dbus->message_get_error_name(reply));
		forget(desktop, index);
		return;
	}
	if (notification->stage == STAGE_PROBING) {
		notify(desktop, notification, reply);
		return;
	}
	dbus->message_get_args(reply, NULL, DBUS_TYPE_UINT32, &notification->id, DBUS_TYPE_INVALID);
	notification->stage = STAGE_SHOWN;
	notification->server = xstrdup(str_or(dbus->message_get_sender(reply), SERVICE));
	notification->shown_at_ms = uv_now(desktop->loop);
	if (notification->withdrawn) {
		take_down(desktop, index);
	} else if (!notification->key) {
		forget(desktop, index);
	}
	channel_worked(desktop->listener);
}

static void on_button(struct desktop *desktop, const struct notification *notification,
		      const char *button)
{
	bool approves = str_equal(button, "approve") && notification->message.offers_approve;
	bool rejects = str_equal(button, "reject") && notification->message.offers_reject;
	/* It may have appeared under a click that was meant for something else. */
	bool armed = (int64_t)(uv_now(desktop->loop) - notification->shown_at_ms) >=
		     notification->arm_ms;
	if (armed && (approves || rejects)) {
		struct event event = {
			.kind = EVENT_DECIDE,
			.decide = {.key = notification->key,
				   .action_revision = notification->action_revision,
				   .decision = approves ? DECISION_APPROVE : DECISION_REJECT},
		};
		desktop->sink.emit(desktop->sink.context, &event);
	}
}

static void on_message(void *context, DBusMessage *message)
{
	struct desktop *desktop = context;
	const struct libdbus *dbus = desktop->dbus;
	uint32_t answered = dbus->message_get_reply_serial(message);
	uint32_t id = 0;
	const char *button = NULL;
	bool pressed = dbus->message_is_signal(message, SERVICE, "ActionInvoked") &&
		       dbus->message_get_args(message, NULL, DBUS_TYPE_UINT32, &id,
					      DBUS_TYPE_STRING, &button, DBUS_TYPE_INVALID);
	bool closed =
		dbus->message_is_signal(message, SERVICE, "NotificationClosed") &&
		dbus->message_get_args(message, NULL, DBUS_TYPE_UINT32, &id, DBUS_TYPE_INVALID);

	for (size_t i = 0; i < desktop->open.count; i++) {
		const struct notification *notification = &desktop->open.items[i];
		bool is_shown = notification->stage == STAGE_SHOWN;
		/* Any program on the bus can send a signal, and a new server reuses ids. */
		bool is_named = is_shown && notification->id == id &&
				str_equal(notification->server, dbus->message_get_sender(message));
		if (!is_shown && answered != 0 && notification->serial == answered) {
			on_reply(desktop, i, message);
		} else if (is_named && pressed) {
			on_button(desktop, notification, button);
		} else if (is_named && closed) {
			forget(desktop, i);
		}
	}
}

static void check_patience(void *context)
{
	struct desktop *desktop = context;
	for (size_t i = 0; i < desktop->open.count; i++) {
		if (desktop->open.items[i].stage != STAGE_SHOWN) {
			report_failure(desktop, tr("the server does not answer"));
			return;
		}
	}
}

static bool connect_once(struct desktop *desktop)
{
	if (desktop->bus && bus_is_connected(desktop->bus)) {
		return true;
	}
	disconnect(desktop);
	struct error error = {0};
	desktop->bus = bus_open(desktop->loop,
				"type='signal',sender='" SERVICE "',interface='" SERVICE "'",
				on_message, desktop, &error);
	if (!desktop->bus) {
		report_failure(desktop, error.message);
		return false;
	}
	desktop->dbus = bus_library(desktop->bus);
	return true;
}

void desktop_show(struct desktop *desktop, const struct happening *happening,
		  const struct settings *settings)
{
	if (!connect_once(desktop) || desktop->open.count >= DESKTOP_MAX_SHOWN) {
		return;
	}
	bool waits = happening->kind == HAPPENING_REQUEST && happening->entry;
	struct notification notification = {
		.message = message_compose(happening, settings->desktop.details),
		.key = waits ? xstrdup(happening->entry->key) : NULL,
		.action_revision = happening->action_revision,
		.arm_ms = settings->input.arm_ms,
		.serial = bus_send(desktop->bus, new_call(desktop, SERVICE, "GetCapabilities")),
	};
	LIST_PUSH(&desktop->open, notification);
	timer_set(desktop->patience, REPLY_LIMIT_MS);
}

void desktop_withdraw(struct desktop *desktop, const char *key)
{
	for (size_t i = desktop->open.count; i-- > 0;) {
		struct notification *notification = &desktop->open.items[i];
		if (!notification->key || (key && !str_equal(notification->key, key))) {
			continue;
		}
		if (notification->stage == STAGE_SHOWN) {
			take_down(desktop, i);
		} else if (notification->stage == STAGE_SENT) {
			notification->withdrawn = true;
		} else {
			forget(desktop, i);
		}
	}
}

struct desktop *desktop_new(uv_loop_t *loop, struct event_sink sink,
			    struct channel_listener listener)
{
	struct desktop *desktop = xmalloc(sizeof(*desktop));
	*desktop = (struct desktop){.loop = loop, .sink = sink, .listener = listener};
	desktop->patience = timer_new(loop, check_patience, desktop);
	return desktop;
}

void desktop_free(struct desktop *desktop)
{
	desktop_withdraw(desktop, NULL);
	disconnect(desktop);
	timer_free(desktop->patience);
	free(desktop->open.items);
	free(desktop);
}
