/* What the alert channels have in common. */
#pragma once

#include "backends/folders.h"
#include "core/effect.h"
#include "core/settings.h"

/* Told how each attempt ended: `failure` is a translated sentence, or NULL when it worked. */
struct channel_listener {
	void (*done)(void *context, const char *failure);
	void *context;
};

struct process_result;

void channel_worked(struct channel_listener listener);
void channel_failed(struct channel_listener listener, const char *format, ...) PRINTF_LIKE(2, 3);
/* Why a program failed, as a new string that names it. */
char *channel_exit_text(const char *program, const struct process_result *result) NEVER_NULL;

/* The key of the request that this happening takes off the queue, or NULL. */
const char *channel_ended_key(const struct happening *happening);
/* A name for the arbiter, and how long the claim on it must last. */
char *channel_claim_name(const char *channel, const struct happening *happening) NEVER_NULL;
int64_t channel_claim_ms(const struct happening *happening);
bool channel_over_ssh(void);
/* A file named in the settings, as a new path. The working folder may be an agent's: not used. */
char *channel_resolve_file(const char *name, const struct folders *folders) NEVER_NULL;
