/* One thing that waits for a decision. Its strings are outside text, neither masked nor safe. */
#pragma once

#include "base/duration.h"
#include "base/hash.h"
#include "core/question.h"
#include "core/session.h"
#include "core/summary.h"
#include "core/terms.h"
#include "risk/risk.h"

enum {
	REQUEST_ID_CHARS = 8,
};

/* Returned by value, so that its `text` can be an argument. */
struct short_id {
	char text[REQUEST_ID_CHARS + 1];
};

enum request_state {
	REQUEST_WAITING,
	REQUEST_RECORDING,   /* decided; the ledger has not confirmed it */
	REQUEST_SENDING,     /* recorded and on its way */
	REQUEST_SENT,        /* the host has it, and has yet to say what came of it */
	REQUEST_INTERRUPTED, /* swept away by the host; shown until acknowledged */
	REQUEST_SETTLED,
};

enum evidence_state {
	EVIDENCE_LOADING,
	EVIDENCE_KNOWN,
	EVIDENCE_MISSING,
};

enum model_state {
	MODEL_UNASKED,
	MODEL_THINKING,
	MODEL_APPROVES,
	MODEL_ASKS,
	MODEL_FAILED, /* `model_reason` is the cause, and not a verdict */
};

/* A dashboard asks before a bypass or timeout settles what was waiting when it started. */
enum backlog {
	BACKLOG_NO,
	BACKLOG_UNASKED,
	BACKLOG_ASKING,
	BACKLOG_DECLINED,
};

enum look_state {
	LOOK_NOT_STARTED,
	LOOK_RUNNING,
	LOOK_DONE,
};

/* What the disk adds when the host is on this machine. */
struct disk_view {
	char *old_content;    /* the file that a write replaces or an edit changes; else NULL */
	struct strlist notes; /* such as "build: 214 files, 3 not in git" */
	/* For each change that a link diverts: the link's folder, then the path that is changed. */
	struct strlist diversions;
	struct rating rating; /* findings that the text alone does not show */
};

struct request {
	char key[HASH_HEX_BYTES];      /* the same in every process */
	char id[REQUEST_ID_CHARS + 1]; /* the start of the key */
	enum request_kind kind;
	enum request_state state;
	unsigned references;
	unsigned revision;        /* grows with every change to what is shown about it */
	unsigned action_revision; /* grows when the action or its risk changes */
	struct host *host;        /* NULL for KIND_SYSTEM, as is the session */
	struct session *session;
	char *wire_id;
	bool stale;     /* the link dropped; it cannot be answered until it is replayed */
	bool withdrawn; /* the host no longer takes an answer */
	bool closed;    /* and has said all that it will about the outcome */
	enum backlog backlog;
	int64_t asked_at_ms; /* wall */
	int64_t seen_at_ms;  /* steady */
	char *summary;       /* one short line; never NULL */

	char *tool;
	char *reason;         /* as the host sent it */
	char *justification;  /* the agent's own words, without the host's prefix */
	char *display_reason; /* the host's wording, in English */
	char *display_reason_zh;
	char *review_denial; /* set when DSH's own review denied the call; may be empty */
	enum access access;
	enum evidence_state evidence;
	char *arguments_text;
	cJSON *arguments; /* NULL until known, and when they are not a JSON object */
	bool ambiguous;   /* repeated keys, or nested too deeply to read */
	bool has_context; /* the user's message and earlier calls have been looked for */
	char *user_message;
	struct rating rating;
	enum look_state look;
	struct disk_view disk;
	enum model_state model;
	char *model_name;
	char *model_reason;

	struct questions questions;
	int64_t expires_at_ms; /* steady; when the host stops waiting for a timed question */
	bool expired;          /* the agent went on, but an answer still reaches it */

	enum hold hold;
	int64_t timeout_at_ms;   /* steady; the console's own timeout, or NEVER */
	int64_t timeout_left_ms; /* while `typing`, which stops the countdown */
	bool timeout_approves;
	bool typing;
	int64_t snoozed_until_ms; /* steady */
	bool needs_person;        /* nothing automatic is about to settle it */
	bool announced;           /* a person has been called for it */
	bool unsaved;             /* the ledger lacks something that we know */
	int64_t review_at_ms;     /* steady; when to look at it again, or NEVER */
	int64_t yield_until_ms;   /* steady; another console is deciding it */
	unsigned yields;
	bool outdated;    /* what an automatic decision rested on changed while it was recorded */
	bool manual_only; /* an automatic answer failed, so a person must decide */

	enum outcome intended;     /* what we decided */
	enum outcome host_outcome; /* what the host says */
	enum outcome
		outcome;  /* pending until settled; for a question, finer than the host's word */
	bool interrupted; /* the host lost it */
	bool unconfirmed; /* an answer of ours may have arrived, or may yet */
	int64_t settled_at_ms; /* wall */
	enum decider by;
	char *note;  /* the reason, answer or rule behind the decision */
	char *steer; /* for the agent, before the answer */
	cJSON *answers;
	bool steer_failed; /* the answer went out without it */
	bool tells_mode;   /* `steer` tells the agent of `told_mode` */
	enum mode told_mode;
	bool lost_race; /* our answer had no effect, because another came first */
	char *failure;  /* why the last answer did not reach the host */
};

/* The key that every process gives to this request. */
void request_key(const char *session_id, const char *wire_id, char key[HASH_HEX_BYTES]);
/* Starts with one reference. */
struct request *request_new(const char *session_id, const char *wire_id, struct instant now);
struct request *request_ref(struct request *request);
void request_unref(struct request *request);

/* Reads the access wanted, the justification and DSH's own review out of the host's reason. */
void request_set_reason(struct request *request, const char *reason);
/* After the reason. Either may be NULL. Leaves out the agent's words, which the host quotes. */
void request_set_display_reason(struct request *request, const char *english, const char *chinese);
/* What the host says that no other field shows, or NULL. */
const char *request_host_words(const struct request *request, bool chinese);
/* `text` is JSON, or NULL when the arguments cannot be found. */
void request_set_arguments(struct request *request, const char *text);
/* Reads the host's `questions`, which tell a plan from a question. */
void request_set_questions(struct request *request, const cJSON *questions);
/* Rates an approval afresh. True when that changed its level or its offline verdict. */
bool request_rate(struct request *request, const struct risk_context *context);

/* Whether it counts as waiting: undecided, on a link that is up or not. */
bool request_waits(const struct request *request);
/* Whether its arguments, its folder, the log and the disk have said all that they will. */
bool request_has_all_evidence(const struct request *request);
/* Whether it is a call whose tool and arguments can be read in only one way. */
bool request_is_readable(const struct request *request);
/* The `command` of a shell call, or NULL. */
const char *request_command(const struct request *request);
/* The offline verdict, the model's and DSH's own review, combined. */
enum verdict request_verdict(const struct request *request);
/* High or critical risk, or missing arguments. */
bool request_needs_second_step(const struct request *request);
bool request_widens_sandbox(const struct request *request);
/* Findings and other reasons as English lines. */
struct strlist request_reasons(const struct request *request);
/* Borrows from the request. `options` and `own_folders` may be NULL. */
struct risk_context request_risk_context(const struct request *request,
					 const struct risk_options *options,
					 const struct strlist *own_folders);

void disk_view_finish(struct disk_view *view);
