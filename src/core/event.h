/* All that can happen to the console. An event borrows its strings for the length of the call. */
#pragma once

#include "core/request.h"

enum event_kind {
	/* From a host: `host` is its index. */
	EVENT_LINK,            /* link */
	EVENT_SYNCED,          /* the replay is over, and what it lacked has had EVENT_CLOSED */
	EVENT_ALIVE,           /* a keep-alive was answered */
	EVENT_HOST_FACTS,      /* facts */
	EVENT_SESSION,         /* session */
	EVENT_SESSIONS_LISTED, /* every session has had its EVENT_SESSION */
	EVENT_USER_MESSAGE,    /* message: the newest that a person wrote */
	EVENT_TOOL_CALLED,     /* call: live, or found in the log before EVENT_CONTEXT */
	EVENT_OPENED,          /* opened: also on each replay */
	EVENT_EVIDENCE,        /* evidence: once for an approval that opened without arguments */
	EVENT_CONTEXT,         /* wire_id: the search of the log for this request has ended */
	EVENT_SEARCHED,        /* searched: once for each host_ops.search */
	EVENT_TIMED,           /* timed */
	EVENT_WITHDRAWN,       /* wire_id: no longer pending; EVENT_CLOSED will say how it ended */
	EVENT_CLOSED,          /* closed: the last event of every request */
	EVENT_REPLIED,         /* replied: once for each host_ops.reply */
	EVENT_HOST_DECIDED,    /* host_decided: settled without any client being asked */
	EVENT_TURN_ENDED,      /* turn */
	EVENT_COMMAND_DONE,    /* command_done: once for each host_ops.command */

	/* From other back ends. */
	EVENT_RECORDED,      /* recorded */
	EVENT_LEDGER,        /* failure: why the ledger cannot be written; NULL once it can */
	EVENT_VERDICT,       /* verdict */
	EVENT_LOOKED,        /* looked */
	EVENT_SYSTEM_PROMPT, /* system_prompt */
	EVENT_NOTICE,        /* notice */
	EVENT_DEADLINE,

	/* From the user. */
	EVENT_DECIDE,      /* decide */
	EVENT_COMMAND,     /* command, for `host` */
	EVENT_SNOOZE,      /* snooze */
	EVENT_ACKNOWLEDGE, /* key: an interrupted request; NULL: the alarm */
	EVENT_TYPING,      /* typing */
	EVENT_KEY_PRESSED, /* reminders hold off for a while */
	EVENT_BACKLOG,     /* accepted: the answer to `backlog_question` */
};

enum tristate {
	TRI_UNCHANGED,
	TRI_NO,
	TRI_YES,
};

struct link_event {
	enum link_state state;
	const char *cause;
	const char *cure;
	int64_t retry_in_ms;         /* NEVER when no retry is planned */
	const char *generation;      /* when up */
	int64_t login_expires_at_ms; /* wall; 0 without a login */
};

/* In this and in session_event, NULL and 0 leave what is known. */
struct facts_event {
	const char *home;
	const char *default_model;
	const char *plugin_mode;
	const struct presets *presets;
};

struct session_event {
	const char *id;
	const char *title;
	const char *cwd;
	const char *preset;
	const char *parent_id;
	const char *plugin_mode;
	enum tristate subagent;
	enum tristate running;
	enum tristate live;
	int64_t updated_at_ms;
};

struct call_event {
	const char *session;
	const char *tool;
	const char *arguments; /* JSON text */
	bool past;
};

struct opened_event {
	const char *wire_id;
	const char *session;
	bool is_question;
	const cJSON *questions; /* one that cannot be read is shown, and can only be dismissed */
	const char *tool;       /* NULL when the approval cannot be read */
	const char *reason;
	const char *display_reason;
	const char *display_reason_zh;
	const char *arguments; /* JSON text; NULL when EVENT_EVIDENCE follows */
	int64_t asked_at_ms;   /* wall; 0 when not known */
};

struct evidence_event {
	const char *wire_id;
	const char *arguments; /* NULL when they cannot be found; for a question, always */
	int64_t asked_at_ms;
};

struct closed_event {
	const char *wire_id;
	enum outcome outcome; /* the host's word, or OUTCOME_UNKNOWN */
	bool interrupted;     /* gone after a lost link, and never decided */
};

enum reply_result {
	REPLY_DELIVERED, /* the host took it; only EVENT_CLOSED tells the outcome */
	REPLY_TOO_LATE,  /* another answer, or a cancellation, came first */
	REPLY_REFUSED,   /* it had no effect, and the request is still pending */
	REPLY_LOST,      /* it may or may not have arrived */
};

struct replied_event {
	const char *wire_id;
	enum reply_result result;
	const char *cause;
	bool steer_failed; /* the answer went out without the message for the agent */
};

struct host_decided_event {
	const char *session;
	const char *approval_id;
	const char *tool;
	const char *reason;
	const char *arguments;
	enum outcome outcome;
	int64_t asked_at_ms;
	int64_t settled_at_ms;
};

struct turn_event {
	const char *session;
	int64_t seq;         /* of the log's event, so that every console names it alike */
	const char *reason;  /* the host's word: "completed", "aborted", "error", ... */
	const char *message; /* of a failure */
};

enum command_kind {
	COMMAND_STOP,
	COMMAND_MESSAGE,
	COMMAND_PRESET,
};

struct host_command {
	enum command_kind kind;
	const char *session;
	const char *text; /* the message or the preset */
};

struct command_done_event {
	enum command_kind kind;
	const char *session;
	const char *failure; /* NULL when it worked */
};

enum record_result {
	RECORD_DONE,
	RECORD_TAKEN, /* another console is answering it, or it is settled */
	RECORD_FAILED,
};

struct verdict_event {
	const char *key;
	enum model_state state;
	const char *model;
	const char *reason;
};

enum notice_level {
	NOTICE_INFO,
	NOTICE_WARNING,
	NOTICE_ALARM, /* rings, and stays until acknowledged */
};

enum decision {
	DECISION_APPROVE, /* a plan too */
	DECISION_REJECT,  /* a question: dismiss; a plan with a reason: keep planning */
	DECISION_ANSWER,
};

struct decide_event {
	const char *key;
	unsigned action_revision; /* of what the user saw; an approval of another is refused */
	enum decision decision;
	bool second_step;
	const char *reason;
	const struct answers *answers;
};

struct event {
	enum event_kind kind;
	size_t host;
	union {
		const char *wire_id;
		const char *key;
		const char *failure;
		bool accepted;
		struct link_event link;
		struct facts_event facts;
		struct session_event session;
		struct {
			const char *session;
			const char *text;
		} message;
		struct call_event call;
		struct opened_event opened;
		struct evidence_event evidence;
		struct {
			const char *wire_id;
			int64_t remaining_ms; /* 0: expired, and still answerable */
		} timed;
		struct {
			const char *session;
			bool whole; /* false: the log is past the limit, or could not be read */
		} searched;
		struct closed_event closed;
		struct replied_event replied;
		struct host_decided_event host_decided;
		struct turn_event turn;
		struct command_done_event command_done;
		struct {
			const char *key;
			enum record_result result;
			const char *cause;
			enum mode told_mode; /* what the session's agent last heard from any console
					      */
		} recorded;
		struct verdict_event verdict;
		struct {
			const char *key;
			unsigned action_revision;
			struct disk_view *view; /* the console takes what it holds */
		} looked;
		struct {
			const char *id;
			const char *label; /* NULL: it is over */
		} system_prompt;
		struct {
			enum notice_level level;
			const char *text;
		} notice;
		struct decide_event decide;
		struct host_command command;
		struct {
			const char *key;     /* NULL: all, later arrivals included */
			int64_t duration_ms; /* 0 ends the snooze */
		} snooze;
		struct {
			const char *key;
			bool active; /* countdowns stop while the user writes an answer */
		} typing;
	};
};

/* `emit` never calls back into the sender: effects run later in the same turn of the loop. */
struct event_sink {
	void (*emit)(void *context, const struct event *event);
	void *context;
};
