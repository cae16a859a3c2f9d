/* Hosts and their sessions, as the console knows them. */
#pragma once

#include <stdint.h>

#include "base/duration.h"
#include "base/str.h"

/* A login that has less than this left is due for renewal. */
#define LOGIN_WARNING_MS (3 * DAY_MS)

enum link_state {
	LINK_CONNECTING,
	LINK_UP,
	LINK_DOWN,
	LINK_LOGIN_NEEDED,
	LINK_UNSUPPORTED,
};

/* How much of a session's log `written` rests on. */
enum log_search {
	LOG_RECENT,
	LOG_SEARCHING,
	LOG_WHOLE,
	LOG_INCOMPLETE,
};

struct preset {
	char *value;
	char *name;
	char *description;
};

struct presets {
	struct preset *items;
	size_t count;
	size_t capacity;
};

/* Any string but `id` may be NULL. */
struct session {
	struct host *host;
	char *id;
	char *title;
	char *cwd;
	char *preset;
	char *parent_id; /* forks have one too; only `subagent` marks a child */
	bool subagent;
	bool running;
	bool live; /* loaded by the host, not merely stored */
	int64_t updated_at_ms;
	char *activity;          /* its latest tool call, in a line */
	char *user_message;      /* the latest that a person wrote */
	char *plugin_mode;       /* of dsh-approval-mode, which acts before we are asked */
	struct strlist written;  /* sorted absolute paths that its agent wrote */
	struct strlist unplaced; /* relative ones, kept until `cwd` is known */
	bool wrote_too_much;     /* `written` is full */
	enum log_search log_search;
	bool announced_running; /* a subagent whose start has been announced */
};

struct host {
	size_t index;
	char *key;  /* the same in every process, such as "127.0.0.1:3080" */
	char *name; /* for people */
	int port;   /* where DSH listens on its own machine */
	enum link_state state;
	bool synced; /* up, and all that was pending has been replayed */
	bool listed; /* the full list of sessions has arrived */
	char *cause; /* why it is not up */
	char *cure;
	int64_t retry_at_ms;   /* steady; NEVER when no retry is planned */
	int64_t down_since_ms; /* steady; NEVER while up */
	bool loss_announced;
	bool was_up;
	bool was_synced;
	bool login_warned;
	int64_t login_expires_at_ms; /* wall; 0 without a login */
	char *generation;            /* "apiproxy" or "gateway" */
	char *home;
	char *default_model;
	char *plugin_mode; /* dsh-approval-mode's default, where it is installed */
	bool may_be_local; /* reached on loopback without ssh */
	struct presets presets;
	struct {
		struct session **items; /* sorted by id; a session's address never changes */
		size_t count;
		size_t capacity;
	} sessions;
};

/* NULL when the host has not mentioned it. */
struct session *host_session(const struct host *host, const char *id);
struct session *host_ensure_session(struct host *host, const char *id);
/* Notes a path, absolute or not, that the agent wrote. True when `written` has grown. */
bool session_note_written(struct session *session, const char *path);
/* False when nothing changed. */
bool session_set_cwd(struct session *session, const char *cwd);
void host_free(struct host *host);

/* Whether calls run unconfined under this preset. NULL, which is not known, gives false. */
bool preset_lacks_sandbox(const char *preset);
/* Whether the host never asks under this preset, so that modes have no effect. */
bool preset_never_asks(const char *preset);
void presets_finish(struct presets *presets);

/* The id without its usual "session-". */
const char *session_bare_id(const char *id);
/* The title, else the start of the user's message, else the id. */
const char *session_label(const struct session *session);
/* The console's own messages start with this, and never count as the user's words. */
#define CONSOLE_MESSAGE_PREFIX "[dsh-console] "
