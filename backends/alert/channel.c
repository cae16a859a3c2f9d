#include "backends/alert/channel.h"

#include <stdlib.h>

#include "backends/process.h"
#include "base/i18n.h"
#include "base/path.h"
#include "base/text.h"

enum {
	COMPLAINT_BYTES = 200,
	PASSING_CLAIM_MS = 20000,
};

void channel_worked(struct channel_listener listener)
{
	listener.done(listener.context, NULL);
}

void channel_failed(struct channel_listener listener, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *failure = xvasprintf(format, arguments);
	va_end(arguments);
	listener.done(listener.context, failure);
	free(failure);
}

char *channel_exit_text(const char *program, const struct process_result *result)
{
	if (result->timed_out) {
		return xasprintf(tr("%s took too long and was stopped"), program);
	}
	if (text_is_blank(str_or(result->errors, ""))) {
		return xasprintf(tr("%s ended with status %d"), program, result->status);
	}
	char *complaint = text_excerpt(result->errors, COMPLAINT_BYTES);
	char *text =
		xasprintf(tr("%s ended with status %d: %s"), program, result->status, complaint);
	free(complaint);
	return text;
}

const char *channel_ended_key(const struct happening *happening)
{
	bool ends =
		happening->kind == HAPPENING_SETTLED || happening->kind == HAPPENING_INTERRUPTED;
	return ends && happening->entry ? happening->entry->key : NULL;
}

char *channel_claim_name(const char *channel, const struct happening *happening)
{
	return xasprintf("%s:%s:%s", channel, happening_name(happening->kind), happening->identity);
}

/* A request is announced again by each console that starts while it waits. Other news is not. */
int64_t channel_claim_ms(const struct happening *happening)
{
	return happening->entry ? DAY_MS : PASSING_CLAIM_MS;
}

bool channel_over_ssh(void)
{
	return !str_empty(getenv("SSH_CONNECTION")) || !str_empty(getenv("SSH_CLIENT")) ||
	       !str_empty(getenv("SSH_TTY"));
}

char *channel_resolve_file(const char *name, const struct folders *folders)
{
	return str_starts(name, "~/") ? path_resolve(folders->home, name + 2)
				      : path_resolve(folders->config, name);
}
