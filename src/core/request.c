#include "core/request.h"

#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/text.h"

void request_key(const char *session_id, const char *wire_id, char key[HASH_HEX_BYTES])
{
	/* Not the host's address, which differs between a tunnel and a direct link. */
	const char *const parts[] = {session_id, wire_id};
	hash_strings(parts, ARRAY_LEN(parts), key);
}

struct request *request_new(const char *session_id, const char *wire_id, struct instant now)
{
	struct request *request = xcalloc(1, sizeof(*request));
	request_key(session_id, wire_id, request->key);
	memcpy(request->id, request->key, REQUEST_ID_CHARS);
	request->references = 1;
	request->wire_id = xstrdup(wire_id);
	request->summary = xstrdup("");
	request->asked_at_ms = now.wall_ms;
	request->seen_at_ms = now.steady_ms;
	request->expires_at_ms = NEVER;
	request->timeout_at_ms = NEVER;
	request->review_at_ms = NEVER;
	return request;
}

struct request *request_ref(struct request *request)
{
	request->references++;
	return request;
}

void request_unref(struct request *request)
{
	if (request == NULL || --request->references > 0) {
		return;
	}
	char *const strings[] = {
		request->wire_id,        request->summary,
		request->tool,           request->reason,
		request->justification,  request->display_reason,
		request->review_denial,  request->display_reason_zh,
		request->arguments_text, request->user_message,
		request->model_name,     request->model_reason,
		request->note,           request->steer,
		request->failure,
	};
	for (size_t i = 0; i < ARRAY_LEN(strings); i++) {
		free(strings[i]);
	}
	cJSON_Delete(request->arguments);
	cJSON_Delete(request->answers);
	rating_finish(&request->rating);
	disk_view_finish(&request->disk);
	questions_finish(&request->questions);
	free(request);
}

void request_set_reason(struct request *request, const char *reason)
{
	static const char escalation[] = "escalate sandbox to ";
	static const char denial[] = "Auto review denied tool \"";
	str_set(&request->reason, reason);
	if (str_starts(reason, escalation)) {
		const char *mode = reason + strlen(escalation);
		const char *colon = strchr(mode, ':');
		/* A mode that we do not know counts as the widest. */
		request->access =
			str_starts(mode, "workspace-write:") ? ACCESS_WORKSPACE : ACCESS_FULL;
		str_set(&request->justification,
			colon == NULL ? NULL : colon + 1 + (colon[1] == ' '));
	} else if (str_starts(reason, denial)) {
		const char *why = strstr(reason + strlen(denial), "\": ");
		str_set(&request->review_denial, why == NULL ? "" : why + strlen("\": "));
		request->access = ACCESS_FULL;
	}
}

static char *without_quote(const char *text, const char *quote)
{
	static const char *const links[] = {" ", ":", "："};
	if (text == NULL || str_empty(quote) || strstr(text, quote) == NULL) {
		return xstrdup(text);
	}
	if (!str_ends(text, quote)) {
		return NULL;
	}
	char *own = xstrndup(text, strlen(text) - strlen(quote));
	for (size_t i = 0; i < ARRAY_LEN(links); i++) {
		own[strlen(own) - (str_ends(own, links[i]) ? strlen(links[i]) : 0)] = '\0';
	}
	return own;
}

void request_set_display_reason(struct request *request, const char *english, const char *chinese)
{
	request->display_reason = without_quote(english, request->justification);
	request->display_reason_zh = without_quote(chinese, request->justification);
}

const char *request_host_words(const struct request *request, bool chinese)
{
	const bool reason_is_shown =
		request->justification != NULL || request->review_denial != NULL;
	return str_or(chinese ? request->display_reason_zh : NULL,
		      str_or(request->display_reason, reason_is_shown ? NULL : request->reason));
}

void request_set_arguments(struct request *request, const char *text)
{
	struct json_report report = {0};
	cJSON_Delete(request->arguments);
	request->arguments = text == NULL ? NULL : json_parse(text, strlen(text), &report);
	if (!cJSON_IsObject(request->arguments)) {
		cJSON_Delete(request->arguments);
		request->arguments = NULL;
	}
	str_set(&request->arguments_text, text);
	request->evidence = text == NULL ? EVIDENCE_MISSING : EVIDENCE_KNOWN;
	request->ambiguous = report.duplicate_keys || report.too_deep;
	request->action_revision++;
}

void request_set_questions(struct request *request, const cJSON *questions)
{
	const bool readable = questions_parse(questions, &request->questions);
	const bool is_plan =
		request->questions.count == 1 && request->questions.items[0].intent == INTENT_PLAN;
	request->kind = is_plan ? KIND_PLAN : KIND_QUESTION;
	request->evidence = readable ? EVIDENCE_KNOWN : EVIDENCE_MISSING;
	free(request->summary);
	request->summary = questions_summary(&request->questions, NULL, NULL);
}

static void add_doubt(struct rating *rating, const char *id, const char *reason)
{
	const struct finding finding = {
		.id = id, .level = RISK_UNKNOWN, .opaque = true, .reason = reason};
	rating_add(rating, &finding);
}

bool request_rate(struct request *request, const struct risk_context *context)
{
	struct rating *rating = &request->rating;
	const enum risk_level level = rating->level;
	const bool opaque = rating->opaque;
	const bool background = rating->background;
	rating_finish(rating);
	risk_rate_call(str_or(request->tool, ""), request->arguments, context, rating);
	if (request->ambiguous) {
		add_doubt(rating, "call.ambiguous",
			  N_("Its arguments repeat a key or nest too deeply; the last value runs"));
	}
	if (rating->depends_on_written &&
	    (request->session->wrote_too_much || request->session->log_search == LOG_INCOMPLETE)) {
		add_doubt(rating, "call.untracked",
			  N_("Runs code that the agent may have written: its log cannot be read in "
			     "full"));
	}
	for (size_t i = 0; i < request->disk.rating.findings.count; i++) {
		rating_add(rating, &request->disk.rating.findings.items[i]);
	}
	free(request->summary);
	request->summary = call_summary(request->tool, request->arguments, context->home);
	return rating->level != level || rating->opaque != opaque ||
	       rating->background != background;
}

struct risk_context request_risk_context(const struct request *request,
					 const struct risk_options *options,
					 const struct strlist *own_folders)
{
	struct risk_context context = {
		.access = request->access, .options = options, .own_folders = own_folders};
	if (request->session != NULL) {
		context.workspace = request->session->cwd;
		context.written = &request->session->written;
	}
	if (request->host != NULL) {
		context.home = request->host->home;
		context.host_port = request->host->port;
	}
	return context;
}

bool request_waits(const struct request *request)
{
	return request->state == REQUEST_WAITING && !request->withdrawn;
}

bool request_has_all_evidence(const struct request *request)
{
	if (request->kind != KIND_APPROVAL) {
		return request->has_context;
	}
	return request->has_context && request->evidence != EVIDENCE_LOADING &&
	       request->look == LOOK_DONE &&
	       (!request->rating.depends_on_written || request->session->log_search >= LOG_WHOLE);
}

bool request_is_readable(const struct request *request)
{
	return request->kind == KIND_APPROVAL && request->tool != NULL &&
	       request->arguments != NULL && !request->ambiguous;
}

const char *request_command(const struct request *request)
{
	return call_command(request->tool, request->arguments);
}

enum verdict request_verdict(const struct request *request)
{
	const struct rating *rating = &request->rating;
	if (request->kind != KIND_APPROVAL || request->arguments == NULL ||
	    request->review_denial != NULL) {
		return VERDICT_ASK;
	}
	const bool unrecognised_program = rating->level == RISK_UNKNOWN && !rating->opaque &&
					  !rating->background && request_command(request) != NULL;
	const bool approves = (request->model == MODEL_UNASKED && rating_approves(rating)) ||
			      (request->model == MODEL_APPROVES &&
			       (rating_approves(rating) || unrecognised_program));
	return approves ? VERDICT_APPROVE : VERDICT_ASK;
}

bool request_needs_second_step(const struct request *request)
{
	return request->kind == KIND_APPROVAL &&
	       (request->rating.level >= RISK_HIGH || request->arguments == NULL);
}

bool request_widens_sandbox(const struct request *request)
{
	const char *preset = request->session == NULL ? NULL : request->session->preset;
	/* A preset that we have not learnt could be one without a sandbox. */
	return request->access != ACCESS_UNCHANGED || preset == NULL ||
	       preset_lacks_sandbox(preset);
}

struct strlist request_reasons(const struct request *request)
{
	struct strlist reasons = {0};
	for (size_t i = 0; i < request->rating.findings.count; i++) {
		LIST_PUSH(&reasons, finding_text(&request->rating.findings.items[i], false));
	}
	if (request->review_denial != NULL) {
		LIST_PUSH(&reasons, xasprintf("DSH's own review denied it%s%s",
					      str_empty(request->review_denial) ? "" : ": ",
					      request->review_denial));
	}
	return reasons;
}

void disk_view_finish(struct disk_view *view)
{
	free(view->old_content);
	strlist_finish(&view->notes);
	strlist_finish(&view->diversions);
	rating_finish(&view->rating);
	*view = (struct disk_view){0};
}
