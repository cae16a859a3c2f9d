/* The user's command, which gets each alert as one line of JSON on its standard input. */
#pragma once

#include <uv.h>

#include "backends/alert/channel.h"
#include "ports.h"

enum {
	HOOK_LIMIT_MS = 30000,
	HOOK_MAX_RUNNING = 4,
	HOOK_MAX_QUEUED = 1000,
};

struct hook;

struct hook *hook_new(uv_loop_t *loop, const struct folders *folders, struct arbiter arbiter,
		      struct channel_listener listener);
void hook_free(struct hook *hook);
bool hook_is_on(const struct settings *settings);
/* Called before anything else. The settings live until the next such call. */
void hook_configure(struct hook *hook, const struct settings *settings);
/* Takes every happening, since the end of a request calls off its delayed run. */
void hook_announce(struct hook *hook, const struct happening *happening);
