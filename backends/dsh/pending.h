/* A request from its arrival to its outcome, across connections. */
#pragma once

#include "backends/dsh/journal.h"

enum pending_state {
	PENDING_OPEN,
	PENDING_EXPIRED,   /* a timed question that takes a late answer */
	PENDING_WITHDRAWN, /* over; the log will say how */
	PENDING_SUSPENDED, /* the link dropped, and it has not been replayed yet */
	PENDING_LOST,      /* the replay lacked it */
};

/* What a protocol knows of a request when it arrives. */
struct arrival {
	const char *wire_id;
	const char *reply_id; /* what an answer must name */
	const char *session;
	bool is_question;
	struct raw fields; /* toolName, callId, reason, ... or questions */
	bool cut;
	bool expired;
};

struct pending {
	struct link *link;
	enum pending_state state;
	char *wire_id;
	char *reply_id;
	char *session;
	bool is_question;
	char *tool;
	char *reason;
	char *call_id;
	char *approval_id; /* its name in the log, once that is known */
	int64_t seq;       /* of its ask, or of a question's call */
	int64_t after_seq; /* it was decided no earlier than this */
	int64_t asked_at_ms;

	bool awaits_tail; /* only a read that began after its arrival can be trusted */
	bool has_evidence;
	bool has_context;
	struct timer *deadline;
	bool overdue;

	int answers_under_way;
	bool taken_by_other;
	enum outcome outcome;  /* OUTCOME_PENDING until the host has said */
	enum outcome fallback; /* if the log never says */
	bool interrupted;

	bool can_expire;
	bool is_timed;
	bool was_listed;     /* by the projection of open questions */
	cJSON *skips;        /* the answers that skip every question */
	struct stream *wait; /* while open, the host's countdown stands still */
	bool held;
	int64_t expires_at_ms; /* steady; 0 when it has no countdown */
};

/* What a session's requests still want from its log. */
struct needs {
	bool earlier_events;
	bool later_events;
	bool old_events; /* nothing may be forgotten yet */
};

struct pending *pending_find(const struct link *link, const char *wire_id);
/* The session's requests, oldest first. */
struct name_run pendings_of(const struct journal *journal);
/* Reports it, with all that is known. Returns NULL if that already settled it. */
struct pending *pending_open(struct link *link, const struct arrival *arrival);
/* These may free it. `outcome` is the host's word, or OUTCOME_PENDING to look in the log. */
void pending_withdraw(struct pending *pending, enum outcome outcome);
void pending_advance(struct pending *pending);
/* A timed question's wait is over, and it can still be answered. */
void pending_expire(struct pending *pending);

struct needs pendings_advance(struct journal *journal, bool has_context);
/* A read of the tail has ended. Returns whether any request was waiting for one. */
bool pendings_take_tail(const struct journal *journal);
void pendings_suspend(struct link *link);
void pendings_look_for_lost(struct link *link);
bool pendings_any_lost(const struct link *link);
bool pendings_await_evidence(const struct link *link);
void pendings_free(struct link *link);
