/* How requests enter the queue and leave it. */
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "core/step.h"

/* Looks from place `from` on, and hands the list's reference to the caller. */
static bool take(struct request_list *list, const struct request *request, size_t from)
{
	for (size_t i = from; i < list->count; i++) {
		if (list->items[i] == request) {
			LIST_DROP(list, i);
			return true;
		}
	}
	return false;
}

/* The first place in the queue that was asked at this time or later. */
static size_t place_of_time(const struct request_list *queue, int64_t asked_at_ms)
{
	size_t low = 0;
	for (size_t high = queue->count; low < high;) {
		const size_t middle = low + (high - low) / 2;
		if (queue->items[middle]->asked_at_ms < asked_at_ms) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	return low;
}

/* Hands the queue's reference to the caller. False when it was not there. */
static bool dequeue(struct console *console, const struct request *request)
{
	return take(&console->queue, request, place_of_time(&console->queue, request->asked_at_ms));
}

static void enqueue(struct step *step, struct request *request)
{
	struct request_list *queue = &step->console->queue;
	const size_t at = place_of_time(queue, request->asked_at_ms + 1);
	LIST_INSERT(queue, at, request);
	step_touch(step, request);
}

static void admit(struct step *step, struct request *request)
{
	struct console *console = step->console;
	name_index_add(&console->index.by_key, request->key, request);
	name_index_add(&console->index.by_wire_id, str_or(request->wire_id, ""), request);
	if (request->session != NULL) {
		name_index_add(&console->index.by_session, request->session->id, request);
	}
	enqueue(step, request);
}

/* For a request that has left both the queue and the closing list. */
static void retire(struct step *step, struct request *request)
{
	struct console *console = step->console;
	name_index_remove(&console->index.by_key, request->key, request);
	name_index_remove(&console->index.by_wire_id, str_or(request->wire_id, ""), request);
	if (request->session != NULL) {
		name_index_remove(&console->index.by_session, request->session->id, request);
	}
	request->state = REQUEST_SETTLED;
	step_touch(step, request);
	request_unref(request);
}

static void raise_overflow_alarm(struct step *step)
{
	char *text = xasprintf(tr("More than %d requests are waiting, and the rest are not "
				  "shown. Settle some, then start the console again."),
			       CONSOLE_MAX_PENDING);
	step->console->overflowed = true;
	if (!str_equal(step->console->alarm.text, text)) {
		alerts_notice(step, NOTICE_ALARM, "%s", text);
	}
	free(text);
}

static void replayed(struct step *step, struct request *request, struct host *host)
{
	/* One host reached by two routes: the request stays with a route that works. */
	if (request->withdrawn || (request->host != host && !request->stale)) {
		return;
	}
	request->session = host_ensure_session(host, request->session->id);
	request->host = host;
	if (request->stale && request->state == REQUEST_SENT) {
		request->state = REQUEST_WAITING;
		request->unconfirmed = true;
	}
	if (request->stale && request->unconfirmed) {
		request->manual_only = false;
		str_set(&request->failure, tr("The last answer did not reach the host."));
	}
	request->stale = false;
	review_rating(step, request);
}

static struct request *new_request(struct step *step, struct host *host,
				   const struct opened_event *opened)
{
	struct request *request = request_new(opened->session, opened->wire_id, step->now);
	request->host = host;
	request->session = host_ensure_session(host, opened->session);
	request->asked_at_ms = opened->asked_at_ms > 0 ? opened->asked_at_ms : step->now.wall_ms;
	request->unsaved = true;
	if (opened->is_question) {
		request_set_questions(request, opened->questions);
		return request;
	}
	request->tool = xstrdup(opened->tool);
	request_set_reason(request, opened->reason);
	request_set_display_reason(request, opened->display_reason, opened->display_reason_zh);
	if (opened->arguments != NULL || opened->tool == NULL) {
		request_set_arguments(request, opened->tool == NULL ? NULL : opened->arguments);
	}
	return request;
}

void queue_opened(struct step *step, struct host *host, const struct opened_event *opened)
{
	struct console *console = step->console;
	char key[HASH_HEX_BYTES];
	request_key(opened->session, opened->wire_id, key);
	struct request *request = queue_by_key(console, key);
	if (request != NULL && request->state == REQUEST_INTERRUPTED) {
		/* The replay was only slow: the host still has it. */
		queue_acknowledge(step, key);
	} else if (request != NULL) {
		replayed(step, request, host);
		return;
	}
	if (console->queue.count >= CONSOLE_MAX_PENDING) {
		raise_overflow_alarm(step);
		return;
	}
	request = new_request(step, host, opened);
	request->user_message = xstrdup(request->session->user_message);
	if (console->role == ROLE_DASHBOARD && !host->was_synced) {
		request->backlog = BACKLOG_UNASKED;
	}
	admit(step, request);
	review_rating(step, request);
}

void queue_evidence(struct step *step, struct request *request,
		    const struct evidence_event *evidence)
{
	if (evidence->asked_at_ms > 0 && evidence->asked_at_ms != request->asked_at_ms) {
		const bool queued = dequeue(step->console, request);
		request->asked_at_ms = evidence->asked_at_ms;
		if (queued) {
			enqueue(step, request);
		}
	}
	/* Arguments never change once known, and never arrive under a decision already made. */
	const bool open = request->state == REQUEST_WAITING && request->evidence != EVIDENCE_KNOWN;
	if (request->kind == KIND_APPROVAL && request->tool != NULL && open) {
		request_set_arguments(request, evidence->arguments);
		request->look = LOOK_NOT_STARTED;
		request->unsaved = true;
		review_rating(step, request);
	}
}

void queue_context(struct step *step, struct request *request)
{
	request->has_context = true;
	request->unsaved = true;
	str_set(&request->user_message, request->session->user_message);
	review_rating(step, request);
}

void queue_timed(struct step *step, struct request *request, int64_t remaining_ms)
{
	request->expired = remaining_ms <= 0;
	request->expires_at_ms = request->expired ? NEVER : step->now.steady_ms + remaining_ms;
	step_touch(step, request);
}

void queue_withdraw(struct step *step, struct request *request)
{
	if (request->withdrawn) {
		return;
	}
	request->withdrawn = true;
	request->review_at_ms = NEVER;
	request->timeout_at_ms = NEVER;
	dequeue(step->console, request);
	LIST_PUSH(&step->console->closing, request);
	step_effect(step, EFFECT_FORGET, request);
	step_touch(step, request);
}

void queue_closed(struct step *step, struct request *request, const struct closed_event *closed)
{
	if (request->closed) {
		return;
	}
	queue_withdraw(step, request);
	request->closed = true;
	request->interrupted = closed->interrupted;
	request->host_outcome =
		closed->outcome == OUTCOME_PENDING ? OUTCOME_UNKNOWN : closed->outcome;
	queue_try_settle(step, request);
}

/* Whether the host's word is what our answer would have led to. It has few words for questions. */
static bool agrees(const struct request *request)
{
	const enum outcome host = request->host_outcome;
	if (request->intended == host || request->kind == KIND_APPROVAL) {
		return request->intended == host;
	}
	if (request->state != REQUEST_SENT) {
		return false;
	}
	if (request->intended == OUTCOME_DISMISSED) {
		return host == OUTCOME_CANCELLED;
	}
	return host == OUTCOME_ANSWERED ||
	       (request->intended == OUTCOME_REJECTED && host == OUTCOME_DISMISSED);
}

static void report_overruled(struct step *step, struct request *request, enum decider decider)
{
	/* Masked, since `watch` prints notices. */
	struct entry *entry = entry_from_request(request, &step->console->masker);
	if (request->intended == OUTCOME_REJECTED && request->outcome == OUTCOME_APPROVED) {
		alerts_notice(
			step, NOTICE_ALARM,
			tr("Too late: this was APPROVED elsewhere before the rejection arrived, "
			   "and it runs: %s"),
			entry->summary);
		alerts_about_request(step, HAPPENING_RACE_LOST, request);
	} else if (request->outcome == OUTCOME_UNKNOWN) {
		alerts_notice(step, NOTICE_WARNING, tr("The host did not say what came of: %s"),
			      entry->summary);
	} else if (decider == BY_USER) {
		alerts_notice(step, NOTICE_WARNING, tr("Already settled elsewhere: %s"),
			      entry->summary);
	}
	entry_free(entry);
}

void queue_try_settle(struct step *step, struct request *request)
{
	struct console *console = step->console;
	const bool in_flight =
		request->state == REQUEST_RECORDING || request->state == REQUEST_SENDING;
	if (!request->closed || in_flight || !take(&console->closing, request, 0)) {
		return;
	}
	const bool decided = request->intended != OUTCOME_PENDING;
	const bool ours = decided && !request->lost_race && agrees(request);
	request->outcome = ours ? request->intended : request->host_outcome;
	request->settled_at_ms = step->now.wall_ms;
	const enum decider decider = request->by;
	if (!ours) {
		const bool undecided = request->interrupted || request->outcome == OUTCOME_UNKNOWN;
		request->by = undecided ? BY_NOBODY : BY_ELSEWHERE;
		request->lost_race = decided && !undecided;
	} else if (request->state != REQUEST_SENT) {
		/* With no receipt, the same answer may have come from anyone. */
		request->by = BY_NOBODY;
	}
	if (request->kind != KIND_SYSTEM && (console->role != ROLE_COMMAND || decided)) {
		step_ledger_effect(step, EFFECT_STORE, request);
	}
	if (decided && !ours && !request->interrupted) {
		report_overruled(step, request, decider);
	}
	alerts_about_request(step, request->interrupted ? HAPPENING_INTERRUPTED : HAPPENING_SETTLED,
			     request);
	if (request->interrupted && console->role == ROLE_DASHBOARD &&
	    console->queue.count < CONSOLE_MAX_PENDING / 2) {
		request->state = REQUEST_INTERRUPTED;
		request->stale = false;
		enqueue(step, request);
	} else {
		retire(step, request);
	}
}

void queue_host_decided(struct step *step, struct host *host,
			const struct host_decided_event *decided)
{
	const struct opened_event opened = {
		.wire_id = decided->approval_id,
		.session = decided->session,
		.tool = decided->tool,
		.reason = decided->reason,
		.arguments = decided->arguments,
		.asked_at_ms = decided->asked_at_ms,
	};
	struct request *request = new_request(step, host, &opened);
	const struct risk_context context = console_risk_context(step->console, request);
	request_rate(request, &context);
	request->outcome = decided->outcome;
	request->by = BY_ELSEWHERE;
	request->note = xstrdup(request->session->subagent
					? N_("DSH settled a subagent's request without asking")
					: N_("DSH or a plugin settled it without asking"));
	request->settled_at_ms =
		decided->settled_at_ms > 0 ? decided->settled_at_ms : step->now.wall_ms;
	step_ledger_effect(step, EFFECT_STORE, request);
	alerts_about_request(step, HAPPENING_SETTLED, request);
	request_unref(request);
}

void queue_system_prompt(struct step *step, const char *id, const char *label)
{
	struct request *request = queue_by_wire_id(step->console, NULL, id);
	if (request == NULL && label != NULL) {
		request = request_new("macos", id, step->now);
		request->kind = KIND_SYSTEM;
		request->evidence = EVIDENCE_KNOWN;
		request->has_context = true;
		request->needs_person = true;
		str_set(&request->summary, label);
		admit(step, request);
	} else if (request != NULL && label == NULL) {
		const struct closed_event closed = {.outcome = OUTCOME_ANSWERED};
		queue_closed(step, request, &closed);
	}
}

void queue_acknowledge(struct step *step, const char *key)
{
	struct request *request = console_request(step->console, key);
	if (key == NULL) {
		str_set(&step->console->alarm.text, NULL);
		step->console->revision++;
	} else if (request != NULL && request->kind == KIND_SYSTEM) {
		queue_system_prompt(step, request->wire_id, NULL);
	} else if (request != NULL && request->state == REQUEST_INTERRUPTED) {
		dequeue(step->console, request);
		retire(step, request);
	}
}
