/* The state machine. It does no I/O and reads no clock. Views and commands read it directly. */
#pragma once

#include "base/name_index.h"
#include "core/cadence.h"
#include "core/effect.h"
#include "core/policy.h"

enum {
	CONSOLE_MAX_PENDING = 10000,
};

enum console_role {
	ROLE_COMMAND,   /* sends the user's decisions; no automatic ones and no alerts */
	ROLE_WATCH,     /* the whole engine */
	ROLE_DASHBOARD, /* the same, but asks before a bypass or timeout settles the backlog */
};

struct notice {
	enum notice_level level;
	char *text;       /* translated; may quote outside text; NULL when there is none */
	int64_t until_ms; /* steady */
	unsigned serial;  /* grows with each notice */
};

struct request_list {
	struct request **items;
	size_t count;
	size_t capacity;
};

struct console {
	enum console_role role;
	const struct settings *settings; /* borrowed, as is the policy */
	const struct policy *policy;
	struct masker masker;
	struct strlist own_folders;
	struct {
		struct host **items;
		size_t count;
		size_t capacity;
	} hosts;
	struct request_list queue;   /* oldest first; hold a request_ref() to outlive its removal */
	struct request_list closing; /* off the queue, but the host has not told the outcome */
	struct {
		struct name_index by_key;
		struct name_index by_wire_id;
		struct name_index by_session; /* its id */
	} index;                              /* of both lists */
	unsigned revision;                    /* grows with every change that a screen could show */
	bool overflowed;                      /* a request was left out, since the queue was full */
	struct notice notice;
	struct notice alarm;
	struct cadence cadence;
	int64_t snoozed_until_ms;   /* steady */
	size_t backlog_question;    /* waiting requests that a bypass or timeout would settle */
	char *ledger_failure;       /* while set, nothing is approved automatically */
	int64_t ledger_retry_at_ms; /* steady */
	int64_t policy_expiry_ms;   /* wall; when a mode or rule next runs out */
	const struct session *exposing_session; /* its workspace contains our own folders */
	struct {
		unsigned count; /* grows when a stop, message or preset switch has been answered */
		char *failure;  /* of the latest */
	} commands;
	int64_t deadline_ms;
};

struct console *console_new(enum console_role role, const struct settings *settings,
			    const struct policy *policy, const struct hash_key *mask_key);
void console_free(struct console *console);
struct host *console_add_host(struct console *console, const char *key, const char *name);

void console_step(struct console *console, const struct event *event, struct instant now,
		  struct effects *out);
/*
 * The same, without the pass over the whole queue for alerts and deadlines. It serves for all but
 * the last of a burst of events, which then costs one such pass.
 */
void console_take(struct console *console, const struct event *event, struct instant now,
		  struct effects *out);
/* The steady time at which EVENT_DEADLINE is due, or NEVER. */
int64_t console_deadline_ms(const struct console *console);
/* Puts new settings and policy in force. The old ones must live until this returns. */
void console_configure(struct console *console, const struct settings *settings,
		       const struct policy *policy, struct instant now, struct effects *out);

/* Why EVENT_DECIDE would be refused, if it would. */
bool console_check_decision(const struct console *console, const struct decide_event *decide,
			    struct error *error);

/* In the queue, by its whole key; else NULL. */
struct request *console_request(const struct console *console, const char *key);
/* By a unique prefix of the id. */
struct request *console_find_request(const struct console *console, const char *prefix,
				     struct error *error);
/* By a unique prefix of the id, with or without its "session-". */
struct session *console_find_session(const struct console *console, const char *prefix,
				     struct error *error);
size_t console_waiting(const struct console *console);
/* Borrows from the console and the request. */
struct risk_context console_risk_context(const struct console *console,
					 const struct request *request);
