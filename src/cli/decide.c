/* approve, reject and answer. What they report is the host's word, not what was sent. */

#include "cli/commands.h"
#include "cli/connect.h"
#include "cli/output.h"
#include "cli/wording.h"

enum {
	OUTCOME_WAIT_MS = 30 * 1000,
};

static bool has_ended(const struct console *console, void *context)
{
	(void)console;
	const struct request *request = context;
	return request->state == REQUEST_SETTLED || request->state == REQUEST_INTERRUPTED ||
	       request_waits(request) || request->host->state != LINK_UP;
}

static bool went_as_decided(const struct request *request, struct error *error)
{
	const char *id = request->id;
	/* The ledger took no decision, because another console had recorded the end. */
	if (request_waits(request) && request->yield_until_ms != 0) {
		return error_set(error, ERROR_NOT_FOUND,
				 "TOO LATE: %s was already settled. Your answer had no effect", id);
	}
	if (request_waits(request)) {
		return error_set(error, request->stale ? ERROR_UNREACHABLE : ERROR_FAILED,
				 "%s is not settled: %s", id,
				 str_or(request->failure, "the decision was not sent"));
	}
	if (request->outcome == OUTCOME_PENDING || request->outcome == OUTCOME_UNKNOWN) {
		return error_set(error,
				 request->host->state == LINK_UP ? ERROR_FAILED : ERROR_UNREACHABLE,
				 "the host did not say what came of %s; `dsh-console list` shows "
				 "whether it still waits",
				 id);
	}
	if (request->outcome == OUTCOME_APPROVED && request->intended != OUTCOME_APPROVED) {
		return error_set(
			error, ERROR_NOT_FOUND,
			"TOO LATE: %s was already APPROVED elsewhere, and goes ahead: %s. To "
			"stop the turn, press x in the dashboard",
			id, request->summary);
	}
	if (request->outcome != request->intended || request->by == BY_ELSEWHERE) {
		return error_set(
			error, ERROR_NOT_FOUND,
			"TOO LATE: %s was already settled: %s%s. Your answer had no effect", id,
			outcome_phrase(request->outcome), decider_phrase(request->by));
	}
	return true;
}

static bool report(const struct invocation *call, const struct console *console,
		   const struct request *request, struct error *error)
{
	bool ok = went_as_decided(request, error);
	if (call->json) {
		struct entry *entry = entry_from_request(request, &console->masker);
		print_json(entry_to_json(entry, true));
		entry_free(entry);
	} else if (ok) {
		print_line("%s %s: %s", outcome_name(request->outcome), request->id,
			   request->summary);
	}
	if (console->notice.text && console->notice.level == NOTICE_WARNING && ok) {
		print_warning("%s", console->notice.text);
	}
	return ok;
}

static bool check_approval(const struct request *request, bool forced, struct error *error)
{
	if (request->kind == KIND_QUESTION) {
		return error_set(error, ERROR_FAILED,
				 "%s is a question: use `answer`, or `reject` to dismiss it",
				 request->id);
	}
	if (forced || !request_needs_second_step(request)) {
		return true;
	}
	struct strlist reasons = request_reasons(request);
	error_set(
		error, ERROR_FAILED,
		"%s was not approved: its risk is %s (%.300s). Read it with `dsh-console show %s`, "
		"then add --force",
		request->id, risk_name(request->rating.level),
		reasons.count > 0 ? reasons.items[0] : "its arguments are not known", request->id);
	strlist_finish(&reasons);
	return false;
}

static bool read_answers(const struct invocation *call, const struct request *request,
			 struct answers *answers, struct error *error)
{
	const struct questions *questions = &request->questions;
	size_t given = call->arguments.count - 1;
	if (request->kind == KIND_APPROVAL) {
		return error_set(error, ERROR_FAILED,
				 "%s is an approval: use `approve` or `reject`", request->id);
	}
	if (given != questions->count) {
		return error_set(
			error, ERROR_USAGE,
			"%s needs %zu answer%s, and got %zu; quote one that has spaces, and "
			"give '' to skip a question",
			request->id, questions->count, questions->count == 1 ? "" : "s", given);
	}
	for (size_t i = 0; i < given; i++) {
		if (!answers_add_text(answers, &questions->items[i], cli_argument(call, i + 1),
				      error)) {
			return false;
		}
	}
	/* Any text sends a plan back, which is the opposite of what these words mean. */
	static const char *const assents[] = {"y", "yes", "ok", "approve", "approved", "accept"};
	if (request->kind == KIND_PLAN && answers->count > 0 &&
	    str_index(assents, ARRAY_LEN(assents), answers->items[0].custom) >= 0) {
		return error_set(error, ERROR_USAGE,
				 "text would send the plan back as feedback; to accept it, use "
				 "`dsh-console approve %s`",
				 request->id);
	}
	return true;
}

/* A misspelt label goes out as free text, so say how each answer was read. */
static void print_answers(const struct answers *answers)
{
	for (size_t i = 0; i < answers->count; i++) {
		const struct answer *answer = &answers->items[i];
		for (size_t j = 0; j < answer->selected.count; j++) {
			print_line("  %zu. chose: %s", i + 1, answer->selected.items[j]);
		}
		if (!str_empty(answer->custom)) {
			print_line("  %zu. in your own words: %s", i + 1, answer->custom);
		} else if (answer->selected.count == 0) {
			print_line("  %zu. skipped", i + 1);
		}
	}
}

static bool decide(const struct invocation *call, enum decision decision, struct error *error)
{
	struct app *app;
	struct request *request = cli_connect_request(call, &app, error);
	if (!request) {
		return false;
	}
	struct answers answers = {0};
	struct decide_event event = {
		.key = request->key,
		.action_revision = request->action_revision,
		.decision = decision,
		.second_step = cli_flag(call, "force"),
		.reason = cli_value(call, "reason"),
		.answers = decision == DECISION_ANSWER ? &answers : NULL,
	};
	bool ok = (decision != DECISION_APPROVE ||
		   check_approval(request, event.second_step, error)) &&
		  (decision != DECISION_ANSWER || read_answers(call, request, &answers, error)) &&
		  console_check_decision(app_console(app), &event, error);
	if (ok) {
		app_send(app, &(struct event){.kind = EVENT_DECIDE, .decide = event});
		app_run_until(app, has_ended, request, OUTCOME_WAIT_MS);
		ok = report(call, app_console(app), request, error);
	}
	if (ok && !call->json) {
		print_answers(&answers);
	}
	answers_finish(&answers);
	request_unref(request);
	app_free(app);
	return ok;
}

static bool run_approve(const struct invocation *call, struct error *error)
{
	return decide(call, DECISION_APPROVE, error);
}

static bool run_reject(const struct invocation *call, struct error *error)
{
	return decide(call, DECISION_REJECT, error);
}

static bool run_answer(const struct invocation *call, struct error *error)
{
	return decide(call, DECISION_ANSWER, error);
}

const struct command command_approve = {
	.name = "approve",
	.usage = "ID [--force]",
	.summary = "approve a request once, or accept a plan",
	.help = "It waits for the host's outcome, and exits with 4 if another answer came first.",
	.options = {{"force", NULL,
		     "the second step, for high or critical risk or missing arguments"}},
	.min_arguments = 1,
	.max_arguments = 1,
	.changes = true,
	.run = run_approve,
};

const struct command command_reject = {
	.name = "reject",
	.usage = "ID [--reason TEXT]",
	.summary = "reject a request, or dismiss a question",
	.help = "It waits for the host's outcome, and exits with 4 if another answer came first.",
	.options = {{"reason", "TEXT",
		     "tell the agent why; on a plan, keep planning with this feedback"}},
	.min_arguments = 1,
	.max_arguments = 1,
	.changes = true,
	.run = run_reject,
};

const struct command command_answer = {
	.name = "answer",
	.usage = "ID ANSWER...",
	.summary = "answer a request's questions",
	.help = "Give one ANSWER for each question, in order: an exact label, a JSON array of "
		"labels such as '[\"Linux\",\"macOS\"]', free text, or '' to skip it.",
	.min_arguments = 2,
	.max_arguments = CLI_ANY_NUMBER,
	.changes = true,
	.run = run_answer,
};
