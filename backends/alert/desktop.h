/* Desktop notifications. The build links desktop_dbus.c or desktop_osascript.c. */
#pragma once

#include <uv.h>

#include "backends/alert/channel.h"
#include "backends/alert/message.h"

enum {
	DESKTOP_MAX_SHOWN = 50,
};

struct desktop;

/* Why no notification can be shown from this process, as static text; NULL when one may be. */
const char *desktop_absence(void);

/* Buttons send EVENT_DECIDE to the sink. Nothing is loaded or opened before the first use. */
struct desktop *desktop_new(uv_loop_t *loop, struct event_sink sink,
			    struct channel_listener listener);
/* Withdraws the notifications of requests, since their buttons would lead nowhere. */
void desktop_free(struct desktop *desktop);
void desktop_show(struct desktop *desktop, const struct happening *happening,
		  const struct settings *settings);
/* That of one request, or with NULL those of all. */
void desktop_withdraw(struct desktop *desktop, const char *key);
