/* What this machine's disk says about a request, when the host is verifiably on it. */
#pragma once

#include <uv.h>

#include "core/event.h"

struct look;

struct look *look_new(uv_loop_t *loop, struct event_sink sink);
/*
 * Reads its arguments only during the call, works off the loop, and reports one EVENT_LOOKED. The
 * view is empty when the host is elsewhere.
 */
void look_start(struct look *look, const struct request *request,
		const struct risk_context *context);
/* Nothing is reported after this. It frees itself once its work has stopped. NULL is ignored. */
void look_close(struct look *look);
