/* What becomes of a request without a person: evidence first, then rules, the mode and timeouts. */
#include <fnmatch.h>
#include <stdlib.h>

#include "core/step.h"

/* A person is called after this long even if evidence is still on its way. */
#define EVIDENCE_WAIT_MS SECOND_MS

static void review_again_at(struct request *request, int64_t steady_ms)
{
	request->review_at_ms = MIN(request->review_at_ms, steady_ms);
}

static void leave_to_person(struct step *step, struct request *request, enum hold hold)
{
	request->unsaved |= request->hold != hold;
	request->hold = hold;
	request->needs_person = true;
	if (request->unsaved) {
		step_ledger_effect(step, EFFECT_STORE, request);
	}
}

/* Asks for the evidence that the request needs, as soon as that can be known. */
static void gather(struct step *step, struct request *request)
{
	struct session *session = request->session;
	if (request->kind != KIND_APPROVAL || request->evidence == EVIDENCE_LOADING ||
	    session->cwd == NULL) {
		return;
	}
	if (request->look == LOOK_NOT_STARTED) {
		const bool useful = request->arguments != NULL && request->host->may_be_local &&
				    step->console->settings->look_at_disk;
		request->look = useful ? LOOK_RUNNING : LOOK_DONE;
		if (useful) {
			step_effect(step, EFFECT_LOOK, request);
		}
	}
	if (request->has_context && request->rating.depends_on_written &&
	    session->log_search == LOG_RECENT) {
		session->log_search = LOG_SEARCHING;
		step_effect(step, EFFECT_SEARCH, request);
	}
}

static void forget_verdict(struct step *step, struct request *request)
{
	if (request->model == MODEL_THINKING) {
		step_effect(step, EFFECT_FORGET, request);
	}
	request->model = MODEL_UNASKED;
	str_set(&request->model_reason, NULL);
	step_touch(step, request);
}

/* Asks the model unless a rule or a bypass settles the request whatever the model says. */
static struct ruling judge(struct step *step, struct request *request, enum mode mode)
{
	const struct console *console = step->console;
	const bool has_model = console->settings->classifier.enabled;
	/* A model that is switched off clears nothing more, but its objection stands. */
	if (!has_model && request->model != MODEL_UNASKED && request->model != MODEL_ASKS) {
		forget_verdict(step, request);
	}
	const struct ruling ruling =
		policy_judge(console->policy, mode, request, &console->masker, step->now.wall_ms);
	const bool verdict_matters = ruling.action == RULING_ASK || ruling.by == BY_AUTO;
	if (!has_model || !verdict_matters || request->model != MODEL_UNASKED ||
	    request->arguments == NULL) {
		return ruling;
	}
	request->model = MODEL_THINKING;
	step_touch(step, request);
	step_effect(step, EFFECT_CLASSIFY, request);
	return policy_judge(console->policy, mode, request, &console->masker, step->now.wall_ms);
}

/* Whether the verdict that is on its way could spare a person the call. */
static bool model_may_settle(struct step *step, const struct request *request, enum mode mode)
{
	if (request->model != MODEL_THINKING) {
		return false;
	}
	struct request cleared = *request;
	cleared.model = MODEL_APPROVES;
	return policy_judge(step->console->policy, mode, &cleared, &step->console->masker,
			    step->now.wall_ms)
		       .action == RULING_APPROVE;
}

static bool backlog_holds(struct request *request)
{
	if (request->backlog == BACKLOG_UNASKED) {
		request->backlog = BACKLOG_ASKING;
	}
	return request->backlog != BACKLOG_NO;
}

/* False when a person has to do it for now. */
static bool settle(struct step *step, struct request *request, enum outcome outcome,
		   enum decider by, const char *note, const char *steer)
{
	const struct console *console = step->console;
	if (request->manual_only) {
		return false;
	}
	if (console->ledger_failure != NULL && step->now.steady_ms < console->ledger_retry_at_ms) {
		review_again_at(request, console->ledger_retry_at_ms);
		return false;
	}
	if (step->now.steady_ms < request->yield_until_ms) {
		review_again_at(request, request->yield_until_ms);
	} else {
		decide_begin(step, request, outcome, by, note, steer);
	}
	return true;
}

static bool carry_out(struct step *step, struct request *request, const struct ruling *ruling)
{
	if (ruling->action == RULING_ASK || (ruling->by == BY_BYPASS && backlog_holds(request))) {
		return false;
	}
	const struct rule *rule = ruling->rule;
	char *note = rule == NULL ? NULL
				  : xasprintf("rule %u: %s %s", rule->number,
					      rule_effect_name(rule->effect), rule->pattern);
	char *steer =
		ruling->action != RULING_REJECT
			? NULL
			: xasprintf("Your request for approval was rejected by the user's %s. "
				    "Do not try to work around it.",
				    str_or(note, "rules"));
	const bool settled =
		settle(step, request, steer == NULL ? OUTCOME_APPROVED : OUTCOME_REJECTED,
		       ruling->by, note, steer);
	free(steer);
	free(note);
	return settled;
}

static bool has_timeout(const struct settings *settings, const struct request *request)
{
	const struct strlist *patterns = &settings->timeout.tools;
	if (settings->timeout.after_ms <= 0 || request->manual_only) {
		return false;
	}
	/* Questions and plans are for a person, so no wildcard covers them. */
	if (request->kind != KIND_APPROVAL) {
		return strlist_has(patterns, request->kind == KIND_PLAN ? "exit_plan_mode"
									: "ask_user_question");
	}
	for (size_t i = 0; i < patterns->count; i++) {
		if (fnmatch(patterns->items[i], str_or(request->tool, ""), 0) == 0) {
			return true;
		}
	}
	return false;
}

static void count_down(struct step *step, struct request *request, bool may_approve)
{
	const struct settings *settings = step->console->settings;
	const int64_t before_ms = request->timeout_at_ms;
	const bool approved_before = request->timeout_approves;
	request->timeout_approves = may_approve && settings->timeout.action == TIMEOUT_APPROVE &&
				    request->rating.level <= RISK_MEDIUM &&
				    request_verdict(request) == VERDICT_APPROVE;
	if (!has_timeout(settings, request) || backlog_holds(request) || request->typing) {
		request->timeout_at_ms = NEVER;
	} else if (before_ms == NEVER) {
		const int64_t left_ms = request->timeout_left_ms;
		request->timeout_at_ms =
			step->now.steady_ms + (left_ms > 0 ? left_ms : settings->timeout.after_ms);
		request->timeout_left_ms = 0;
	}
	if (request->timeout_at_ms != before_ms || request->timeout_approves != approved_before) {
		step_touch(step, request);
	}
	if (step->now.steady_ms < request->timeout_at_ms) {
		review_again_at(request, request->timeout_at_ms);
		return;
	}
	char *note =
		xasprintf("nobody answered in %s", duration_text(settings->timeout.after_ms).text);
	if (request->timeout_approves) {
		settle(step, request, OUTCOME_APPROVED, BY_TIMEOUT, note, NULL);
	} else {
		settle(step, request,
		       request->kind == KIND_APPROVAL ? OUTCOME_REJECTED : OUTCOME_DISMISSED,
		       BY_TIMEOUT, note,
		       "Nobody answered your request in time, so it was turned down automatically. "
		       "This is not the user's judgement. Do not try to work around it: go on with "
		       "what needs no approval, or stop and say what you are waiting for.");
	}
	free(note);
}

void review_request(struct step *step, struct request *request)
{
	const struct console *console = step->console;
	request->review_at_ms = NEVER;
	if (!request_waits(request) || request->stale || request->kind == KIND_SYSTEM) {
		return;
	}
	gather(step, request);
	if (console->role == ROLE_COMMAND || request->host->state != LINK_UP) {
		return;
	}
	if (request->backlog == BACKLOG_ASKING) {
		request->backlog = BACKLOG_UNASKED;
	}
	if (!request_has_all_evidence(request)) {
		if (step->now.steady_ms < request->seen_at_ms + EVIDENCE_WAIT_MS) {
			review_again_at(request, request->seen_at_ms + EVIDENCE_WAIT_MS);
			return;
		}
		leave_to_person(step, request, HOLD_MODE);
		count_down(step, request, false);
		return;
	}
	const enum mode mode =
		policy_mode(console->policy, request->session->id, step->now.wall_ms);
	const struct ruling ruling = judge(step, request, mode);
	if (carry_out(step, request, &ruling)) {
		return;
	}
	if (model_may_settle(step, request, mode)) {
		/* The row must exist for the verdict to reach other consoles through it. */
		if (request->unsaved) {
			step_ledger_effect(step, EFFECT_STORE, request);
		}
		return;
	}
	const bool asks = ruling.action == RULING_ASK;
	leave_to_person(step, request, asks ? ruling.hold : HOLD_MODE);
	count_down(step, request,
		   asks ? ruling.hold != HOLD_RULE : ruling.action == RULING_APPROVE);
}

void review_rating(struct step *step, struct request *request)
{
	request->unsaved = true;
	request->outdated = request->state == REQUEST_RECORDING && request->by != BY_USER;
	step_touch(step, request);
	if (request->kind == KIND_APPROVAL && request->state == REQUEST_WAITING) {
		if (preset_lacks_sandbox(request->session->preset)) {
			request->access = ACCESS_FULL;
		}
		const struct risk_context context = console_risk_context(step->console, request);
		if (request_rate(request, &context)) {
			request->action_revision++;
			forget_verdict(step, request);
		}
	}
	review_request(step, request);
}

void review_all(struct step *step, const struct host *host, const struct session *session)
{
	queue_visit(step, host, session, review_rating);
}

void review_verdict(struct step *step, const struct verdict_event *verdict)
{
	struct request *request = console_request(step->console, verdict->key);
	if (request == NULL || verdict->state == MODEL_UNASKED ||
	    verdict->state == MODEL_THINKING) {
		return;
	}
	/* A command asks no model, and shows what a running console has learnt. */
	if (request->model != MODEL_THINKING && step->console->role != ROLE_COMMAND) {
		return;
	}
	request->model = verdict->state;
	str_set(&request->model_name, verdict->model);
	str_set(&request->model_reason, verdict->reason);
	request->unsaved = true;
	step_touch(step, request);
	review_request(step, request);
}

void review_looked(struct step *step, struct request *request, const struct event *event)
{
	if (request->look != LOOK_RUNNING) {
		return;
	}
	const bool current = event->looked.action_revision == request->action_revision;
	request->look = current ? LOOK_DONE : LOOK_NOT_STARTED;
	const struct disk_view *view = event->looked.view;
	if (!current || view == NULL) {
		review_request(step, request);
		return;
	}
	disk_view_finish(&request->disk);
	request->disk = *view;
	*event->looked.view = (struct disk_view){0};
	review_rating(step, request);
}

void review_typing(struct step *step, struct request *request, bool active)
{
	if (request->typing == active || request->host == NULL) {
		return;
	}
	request->typing = active;
	if (active && request->timeout_at_ms != NEVER) {
		request->timeout_left_ms =
			MAX(request->timeout_at_ms - step->now.steady_ms, SECOND_MS);
	}
	if (request->kind != KIND_APPROVAL && !request->withdrawn) {
		step_effect(step, EFFECT_HOLD, request);
	}
	step_touch(step, request);
	review_request(step, request);
}

void review_backlog(struct step *step, bool accepted)
{
	const struct request_list *queue = &step->console->queue;
	for (size_t i = 0; i < queue->count; i++) {
		struct request *request = queue->items[i];
		if (request->backlog == BACKLOG_ASKING && request->host->synced) {
			request->backlog = accepted ? BACKLOG_NO : BACKLOG_DECLINED;
			review_request(step, request);
		}
	}
}
