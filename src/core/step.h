/* What the parts of the state machine share. Only src/core/console*.c include this. */
#pragma once

#include "core/console.h"

struct step {
	struct console *console;
	struct instant now;
	struct effects *out;
};

/* console.c */

/* Appends an effect, valid until the next is appended. `request` may be NULL. */
struct effect *step_effect(struct step *step, enum effect_kind kind, struct request *request);
/* The same, with the request as it is now for the ledger. */
void step_ledger_effect(struct step *step, enum effect_kind kind, struct request *request);
/* Marks the request as changed on screen. */
void step_touch(struct step *step, struct request *request);

/* console_hosts.c */

void hosts_link(struct step *step, struct host *host, const struct link_event *link);
void hosts_synced(struct step *step, struct host *host);
void hosts_facts(struct step *step, struct host *host, const struct facts_event *facts);
void hosts_session(struct step *step, struct host *host, const struct session_event *change);
void hosts_user_message(struct step *step, struct host *host, const char *session,
			const char *text);
void hosts_tool_called(struct step *step, struct host *host, const struct call_event *call);
void hosts_searched(struct step *step, struct host *host, const char *session, bool whole);
void hosts_turn_ended(struct step *step, struct host *host, const struct turn_event *turn);
void hosts_command(struct step *step, struct host *host, const struct host_command *command);
void hosts_command_done(struct step *step, const struct command_done_event *done);
/* Announces links and logins whose time has come, and returns the next such steady time. */
int64_t hosts_check(struct step *step);

/* console_find.c */

/* Visits the queue's requests of one session, else of one host, else of every host. */
void queue_visit(struct step *step, const struct host *host, const struct session *session,
		 void (*visit)(struct step *step, struct request *request));

/* In the queue or closing; else NULL. */
struct request *queue_by_wire_id(const struct console *console, const struct host *host,
				 const char *wire_id);
struct request *queue_by_key(const struct console *console, const char *key);

/* console_queue.c */

void queue_opened(struct step *step, struct host *host, const struct opened_event *opened);
void queue_evidence(struct step *step, struct request *request,
		    const struct evidence_event *evidence);
void queue_context(struct step *step, struct request *request);
void queue_timed(struct step *step, struct request *request, int64_t remaining_ms);
void queue_withdraw(struct step *step, struct request *request);
void queue_closed(struct step *step, struct request *request, const struct closed_event *closed);
/* Settles it if the host has closed it and no answer of ours is unaccounted for. */
void queue_try_settle(struct step *step, struct request *request);
void queue_host_decided(struct step *step, struct host *host,
			const struct host_decided_event *decided);
void queue_system_prompt(struct step *step, const char *id, const char *label);
void queue_acknowledge(struct step *step, const char *key);

/* console_decide.c */

void decide_by_user(struct step *step, const struct decide_event *decide);
/* Starts a waiting request on its way to the ledger and the host. `steer` may be NULL. */
void decide_begin(struct step *step, struct request *request, enum outcome intended,
		  enum decider by, const char *note, const char *steer);
void decide_recorded(struct step *step, struct request *request, const struct event *event);
void decide_replied(struct step *step, struct request *request,
		    const struct replied_event *replied);
void decide_ledger(struct step *step, const char *failure);

/* console_review.c */

/* Takes the next step for a request: look, classify, decide automatically, or leave to a person. */
void review_request(struct step *step, struct request *request);
/* Rates it afresh, then reviews it. */
void review_rating(struct step *step, struct request *request);
/* The same for all of one session, else of one host, else of every host. */
void review_all(struct step *step, const struct host *host, const struct session *session);
void review_verdict(struct step *step, const struct verdict_event *verdict);
void review_looked(struct step *step, struct request *request, const struct event *event);
void review_typing(struct step *step, struct request *request, bool active);
void review_backlog(struct step *step, bool accepted);

/* console_alerts.c */

void alerts_notice(struct step *step, enum notice_level level, const char *format, ...)
	PRINTF_LIKE(3, 4);
void alerts_about_request(struct step *step, enum happening_kind kind, struct request *request);
/* `session` may be NULL. `occasion` tells this happening from others of its kind. */
void alerts_about_host(struct step *step, enum happening_kind kind, const struct host *host,
		       const struct session *session, int64_t occasion, const char *text);
void alerts_snooze(struct step *step, const char *key, int64_t duration_ms);
/* Calls for a person as the cadence says, and returns the steady time at which to look again. */
int64_t alerts_check(struct step *step);
