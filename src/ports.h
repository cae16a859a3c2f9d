/*
 * The back ends as the application sees them. Each reports through an event sink, never blocks,
 * and frees itself after `close` once the loop has let go of its handles.
 */
#pragma once

#include "core/effect.h"
#include "core/settings.h"

enum reply_kind {
	REPLY_APPROVE,
	REPLY_REJECT,
	REPLY_ANSWER,
	REPLY_DISMISS,
};

/* Borrowed for the call. */
struct reply {
	const char *wire_id;
	enum reply_kind kind;
	const cJSON *answers; /* the checked `answers` array */
	const char *steer;    /* reaches the agent first; NULL for none */
};

struct host_ops {
	void (*start)(void *self);
	void (*reply)(void *self, const struct reply *reply);
	void (*command)(void *self, const struct host_command *command);
	/*
	 * Reads a session's log back to its start, reporting the calls that were not reported on
	 * this connection, and then EVENT_SEARCHED, unless the link drops first.
	 */
	void (*search)(void *self, const char *session);
	/* Stops or restarts the host's countdown on a timed question. */
	void (*hold)(void *self, const char *wire_id, bool held);
	/* Connects now, if the link is not up, with whatever login is stored by then. */
	void (*retry)(void *self);
	void (*close)(void *self);
};

struct host_port {
	const struct host_ops *ops;
	void *self;
};

struct classifier_ops {
	/* Reports one EVENT_VERDICT unless cancelled. Reads its arguments only during the call. */
	void (*rate)(void *self, const struct request *request, const struct masker *masker,
		     const struct risk_context *context, const struct settings *settings);
	void (*cancel)(void *self, const char *key);
	void (*close)(void *self);
};

struct classifier_port {
	const struct classifier_ops *ops;
	void *self;
};

/* Sound, desktop notifications and the hook. A failing channel reports one EVENT_NOTICE. */
struct notifier_ops {
	/* Called before anything else. The settings live until the next such call. */
	void (*configure)(void *self, const struct settings *settings);
	void (*chime)(void *self, enum chime_sound sound, bool single);
	void (*silence)(void *self);
	/* Gets every happening, and acts on those that alert or that end an earlier one. */
	void (*announce)(void *self, const struct happening *happening);
	void (*close)(void *self);
};

struct notifier_port {
	const struct notifier_ops *ops;
	void *self;
};

/*
 * Settles which of several consoles does a thing: true for the one that asks first. A claim lapses
 * when its holder ends, unless it is for NEVER.
 */
struct arbiter {
	bool (*claim)(void *context, const char *name, int64_t duration_ms);
	void *context;
};
