/* The way of a decision: checked, recorded, sent, and then confirmed by the host. */
#include <stdlib.h>

#include "base/i18n.h"
#include "base/text.h"
#include "core/step.h"

/* How long another console gets to carry out a decision that it has recorded. */
#define YIELD_MS (2 * SECOND_MS + 100)
#define MAX_YIELDS 3
#define LEDGER_RETRY_MS (5 * SECOND_MS)

/* The one question of a plan or of an approval-shaped request; else NULL. */
static const struct question *yes_or_no(const struct request *request)
{
	const struct questions *questions = &request->questions;
	return questions->count == 1 && questions->items[0].intent != INTENT_NONE
		       ? &questions->items[0]
		       : NULL;
}

static bool check_approval(const struct request *request, const struct decide_event *decide,
			   struct error *error)
{
	if (request->kind != KIND_APPROVAL) {
		return yes_or_no(request) != NULL ||
		       error_set(error, ERROR_FAILED, "%s",
				 tr("This is a question: answer it, or reject it to dismiss it."));
	}
	if (request->evidence == EVIDENCE_LOADING) {
		return error_set(error, ERROR_FAILED, "%s",
				 tr("Its arguments have not arrived yet. Try again in a moment."));
	}
	if (decide->action_revision != request->action_revision) {
		return error_set(error, ERROR_FAILED, "%s",
				 tr("Its arguments or risk have just changed. Read it again."));
	}
	if (request_needs_second_step(request) && !decide->second_step) {
		return error_set(error, ERROR_FAILED, "%s",
				 tr("This needs the second step: Y in the dashboard, or --force."));
	}
	return true;
}

bool console_check_decision(const struct console *console, const struct decide_event *decide,
			    struct error *error)
{
	const struct request *request = console_request(console, decide->key);
	if (request == NULL || !request_waits(request)) {
		return error_set(error, ERROR_NOT_FOUND, "%s",
				 tr("That request is already settled."));
	}
	if (request->kind == KIND_SYSTEM) {
		return error_set(error, ERROR_FAILED, "%s", tr("Answer this on the Mac."));
	}
	if (request->stale || request->host->state != LINK_UP) {
		return error_set(
			error, ERROR_UNREACHABLE, "%s",
			tr("The host is not connected, so nothing was sent. The request comes "
			   "back with the link."));
	}
	if (decide->decision == DECISION_APPROVE) {
		return check_approval(request, decide, error);
	}
	if (decide->decision == DECISION_REJECT) {
		return true;
	}
	if (request->questions.count == 0 || decide->answers == NULL) {
		return error_set(error, ERROR_FAILED, "%s",
				 request->kind == KIND_APPROVAL
					 ? tr("This is an approval: approve it or reject it.")
					 : tr("This question cannot be read. Answer it in DSH, or "
					      "dismiss it."));
	}
	return answers_check(decide->answers, &request->questions, error);
}

void decide_begin(struct step *step, struct request *request, enum outcome intended,
		  enum decider by, const char *note, const char *steer)
{
	request->state = REQUEST_RECORDING;
	request->intended = intended;
	request->by = by;
	request->lost_race = false;
	request->tells_mode = false;
	request->outdated = false;
	request->review_at_ms = NEVER;
	str_set(&request->note, note);
	str_set(&request->failure, NULL);
	free(request->steer);
	request->steer = steer == NULL ? NULL : xasprintf(CONSOLE_MESSAGE_PREFIX "%s", steer);
	step_touch(step, request);
	step_ledger_effect(step, EFFECT_RECORD, request);
}

static void begin_answer(struct step *step, struct request *request, const struct answers *answers,
			 const char *steer)
{
	const struct question *question = yes_or_no(request);
	const struct answer *first = &answers->items[0];
	enum outcome intended = OUTCOME_ANSWERED;
	if (question != NULL && question->intent == INTENT_PLAN) {
		const bool approves = first->selected.count == 1 && text_is_blank(first->custom) &&
				      str_equal(first->selected.items[0], question->approve_label);
		intended = approves ? OUTCOME_APPROVED : OUTCOME_REJECTED;
	}
	cJSON_Delete(request->answers);
	request->answers = answers_to_json(answers, &request->questions);
	char *note = answers_text(answers);
	decide_begin(step, request, intended, BY_USER, note, steer);
	free(note);
}

static void begin_choice(struct step *step, struct request *request, const char *label,
			 const char *text, const char *steer)
{
	struct answers answers = {0};
	struct answer answer = {.custom = xstrdup(text)};
	if (label != NULL) {
		strlist_add(&answer.selected, label);
	}
	LIST_PUSH(&answers, answer);
	begin_answer(step, request, &answers, steer);
	answers_finish(&answers);
}

static void begin_rejection(struct step *step, struct request *request, const char *reason)
{
	const struct question *question = yes_or_no(request);
	const bool is_approval = request->kind == KIND_APPROVAL;
	char *steer = reason == NULL ? NULL
				     : xasprintf("The user %s, and says: %s",
						 is_approval ? "rejected your request for approval"
							     : "declined your question",
						 reason);
	if (request->kind == KIND_PLAN && reason != NULL) {
		begin_choice(step, request, NULL, reason, NULL);
	} else if (question != NULL && question->intent == INTENT_APPROVAL) {
		begin_choice(step, request, question->reject_label, NULL, steer);
	} else {
		decide_begin(step, request, is_approval ? OUTCOME_REJECTED : OUTCOME_DISMISSED,
			     BY_USER, reason, steer);
	}
	free(steer);
}

void decide_by_user(struct step *step, const struct decide_event *decide)
{
	struct error error = {0};
	if (!console_check_decision(step->console, decide, &error)) {
		alerts_notice(step, NOTICE_WARNING, "%s", error.message);
		return;
	}
	struct request *request = console_request(step->console, decide->key);
	if (decide->decision == DECISION_ANSWER) {
		begin_answer(step, request, decide->answers, NULL);
	} else if (decide->decision == DECISION_REJECT) {
		begin_rejection(step, request,
				text_is_blank(decide->reason) ? NULL : decide->reason);
	} else if (request->kind == KIND_APPROVAL) {
		decide_begin(step, request, OUTCOME_APPROVED, BY_USER, NULL, NULL);
	} else {
		begin_choice(step, request, yes_or_no(request)->approve_label, NULL, NULL);
	}
}

/* The decision came to nothing, so the request waits again. `failure` may be NULL. */
static void reopen(struct step *step, struct request *request, const char *failure)
{
	request->state = REQUEST_WAITING;
	if (!request->unconfirmed) {
		request->intended = OUTCOME_PENDING;
		request->by = BY_NOBODY;
		str_set(&request->note, NULL);
	}
	str_set(&request->failure, failure);
	if (failure != NULL) {
		alerts_notice(step, NOTICE_WARNING, "%s", failure);
	}
	review_rating(step, request);
}

/* A message would start a turn in an idle session, so the notice travels with an answer. */
static void add_mode_notice(struct step *step, struct request *request, enum mode told)
{
	const struct console *console = step->console;
	const enum mode mode =
		policy_mode(console->policy, request->session->id, step->now.wall_ms);
	if (mode == told || !console->settings->tell_agent || request->session->subagent) {
		return;
	}
	char *steer = xasprintf(CONSOLE_MESSAGE_PREFIX
				"The approval mode of this session is now \"%s\". %s%s%s",
				mode_name(mode), mode_consequence(mode),
				request->steer == NULL ? "" : "\n\n", str_or(request->steer, ""));
	free(request->steer);
	request->steer = steer;
	request->tells_mode = true;
	request->told_mode = mode;
}

void decide_recorded(struct step *step, struct request *request, const struct event *event)
{
	const enum record_result result = event->recorded.result;
	if (request->state != REQUEST_RECORDING) {
		return;
	}
	/* A broken ledger must not stop a person who is looking at the request, and is told so. */
	const bool in_person = request->by == BY_USER && step->console->role != ROLE_COMMAND;
	const bool may_send = result == RECORD_DONE || (result == RECORD_FAILED && in_person);
	if (result != RECORD_TAKEN) {
		decide_ledger(step,
			      result == RECORD_DONE ? NULL : str_or(event->recorded.cause, "?"));
	}
	if (may_send && !request->withdrawn && !request->stale && !request->outdated) {
		request->state = REQUEST_SENDING;
		if (result == RECORD_DONE) {
			add_mode_notice(step, request, event->recorded.told_mode);
		}
		step_effect(step, EFFECT_REPLY, request);
		return;
	}
	if (result == RECORD_DONE) {
		step_ledger_effect(step, EFFECT_RETRACT, request);
	}
	if (result == RECORD_TAKEN) {
		request->yield_until_ms = step->now.steady_ms + YIELD_MS;
		request->manual_only |= ++request->yields >= MAX_YIELDS;
	}
	if (request->by != BY_USER) {
		reopen(step, request, NULL);
	} else if (request->withdrawn) {
		request->state = REQUEST_WAITING;
		request->lost_race = true;
	} else if (result == RECORD_FAILED) {
		char *failure =
			xasprintf(tr("Nothing was sent, because the ledger cannot be written "
				     "(%s). The dashboard can still answer."),
				  step->console->ledger_failure);
		reopen(step, request, failure);
		free(failure);
	} else {
		reopen(step, request,
		       request->stale ? tr("The link dropped, so nothing was sent.")
				      : tr("That request is already settled."));
	}
	queue_try_settle(step, request);
}

static void reply_failed(struct step *step, struct request *request,
			 const struct replied_event *replied)
{
	request->unconfirmed |= replied->result == REPLY_LOST;
	request->manual_only = true;
	if (request->withdrawn) {
		request->state = REQUEST_WAITING;
		request->lost_race = !request->unconfirmed;
		return;
	}
	char *failure = xasprintf(replied->result == REPLY_LOST
					  ? tr("The answer may not have reached the host: %s")
					  : tr("The host did not take the answer: %s"),
				  str_or(replied->cause, "?"));
	reopen(step, request, failure);
	free(failure);
}

void decide_replied(struct step *step, struct request *request, const struct replied_event *replied)
{
	if (request->state != REQUEST_SENDING) {
		return;
	}
	if (replied->result == REPLY_TOO_LATE || replied->result == REPLY_REFUSED) {
		step_ledger_effect(step, EFFECT_RETRACT, request);
	}
	if (replied->result == REPLY_REFUSED || replied->result == REPLY_LOST) {
		reply_failed(step, request, replied);
	} else {
		request->state = REQUEST_SENT;
		request->lost_race = replied->result == REPLY_TOO_LATE;
		step_touch(step, request);
		if (request->tells_mode && !replied->steer_failed) {
			step_effect(step, EFFECT_TOLD, request);
		}
		if (replied->steer_failed && request->steer != NULL) {
			request->steer_failed = true;
			alerts_notice(step, NOTICE_WARNING,
				      tr("The answer went out, but the message for the agent did "
					 "not: %s"),
				      str_or(replied->cause, "?"));
		}
	}
	queue_try_settle(step, request);
}

void decide_ledger(struct step *step, const char *failure)
{
	struct console *console = step->console;
	const bool was_failing = console->ledger_failure != NULL;
	console->revision += !str_equal(console->ledger_failure, failure);
	str_set(&console->ledger_failure, failure);
	console->ledger_retry_at_ms = failure == NULL ? 0 : step->now.steady_ms + LEDGER_RETRY_MS;
	if (failure != NULL && !was_failing && console->role != ROLE_COMMAND) {
		alerts_notice(
			step, NOTICE_WARNING,
			tr("The ledger cannot be written, so nothing is settled automatically: %s"),
			failure);
	} else if (failure == NULL && was_failing) {
		review_all(step, NULL, NULL);
	}
}
