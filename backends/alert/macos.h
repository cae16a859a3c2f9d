/* Watches the system log for privacy prompts and admin password sheets. */
#pragma once

#include <uv.h>

#include "backends/alert/channel.h"

struct macos;

/* Each prompt is reported as an EVENT_SYSTEM_PROMPT, and again when it is over. */
struct macos *macos_new(uv_loop_t *loop, struct event_sink sink, struct channel_listener listener);
void macos_free(struct macos *macos);
/* Starts and stops the watchers. The settings live until the next such call. */
void macos_configure(struct macos *macos, const struct settings *settings);
