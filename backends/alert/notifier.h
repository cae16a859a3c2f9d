/* Sound, desktop notifications, the hook, the trace file and the macOS watchers, as one port. */
#pragma once

#include <uv.h>

#include "backends/folders.h"
#include "ports.h"

/* Starts nothing until it is configured. `folders` must outlive it. */
struct notifier_port notifier_new(uv_loop_t *loop, struct event_sink sink, struct arbiter arbiter,
				  const struct folders *folders);

/* A console that would stay silent, as over SSH, must leave the claim on a chime to another. */
bool notifier_is_audible(const struct settings *settings);
