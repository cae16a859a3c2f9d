/* One decision on all marked requests. An approval shows each action whole first. */
#include <stdlib.h>

#include "base/i18n.h"
#include "base/path.h"
#include "ui/content/call.h"
#include "ui/content/findings.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

struct batch {
	enum decision decision;
	struct subject *items;
	size_t count;
	size_t capacity;
};

static void batch_free(void *context)
{
	struct batch *batch = context;
	for (size_t i = 0; i < batch->count; i++) {
		request_unref(batch->items[i].request);
	}
	free(batch->items);
	free(batch);
}

/* Why it is left out, or NULL. */
static const char *exclusion(const struct request *request, enum decision decision)
{
	if (decision == DECISION_REJECT && request->state == REQUEST_INTERRUPTED) {
		return NULL;
	}
	if (!request_is_answerable(request)) {
		return tr("It cannot be answered now.");
	}
	if (decision == DECISION_APPROVE && request->kind != KIND_APPROVAL) {
		return tr("It needs an answer of its own.");
	}
	if (decision == DECISION_APPROVE && request_needs_second_step(request)) {
		return tr("It needs the second step, so approve it by itself.");
	}
	return NULL;
}

static void decide_all(struct ui *ui, void *context)
{
	const struct batch *batch = context;
	size_t failed = 0;
	struct error error = {0};
	for (size_t i = 0; i < batch->count; i++) {
		const struct subject subject = batch->items[i];
		if (batch->decision == DECISION_REJECT &&
		    subject.request->state == REQUEST_INTERRUPTED) {
			ui_send(ui, &(struct event){.kind = EVENT_ACKNOWLEDGE,
						    .key = subject.request->key});
		} else {
			failed += !subject_decide(
				ui, subject, (struct decide_event){.decision = batch->decision},
				&error);
		}
	}
	if (failed > 0) {
		ui_say(ui, NOTICE_WARNING, tr("%zu of %zu were left alone: %s"), failed,
		       batch->count, error.message);
	}
}

static void add_action(struct doc *body, const struct request *request)
{
	doc_gap(body);
	doc_line(body, WRAP_WORDS);
	doc_add(body, risk_style(request->rating.level), risk_badge(request->rating.level));
	doc_format(body, STYLE_HEADING, "  %s", session_label(request->session));
	char *folder = path_abbreviate(str_or(request->session->cwd, ""), request->host->home);
	doc_format(body, STYLE_PLAIN, "  %s", folder);
	free(folder);
	if (request->access != ACCESS_UNCHANGED) {
		doc_format(body, STYLE_WARNING, "  %s", access_wanted_text(request->access));
	}
	const struct call_view call = call_of_request(request);
	call_render(body, &call);
	if (request->rating.level >= RISK_UNKNOWN) {
		doc_label(body, tr("Risk"));
		findings_render(body, request);
	}
}

static void add_exclusions(struct doc *body, const struct request_list *marked,
			   enum decision decision)
{
	bool is_first = true;
	for (size_t i = 0; i < marked->count; i++) {
		const char *why = exclusion(marked->items[i], decision);
		if (why != NULL && is_first) {
			doc_gap(body);
			doc_line(body, WRAP_RULE);
			doc_add(body, STYLE_HEADING, tr("Left out"));
			is_first = false;
		}
		if (why != NULL) {
			request_add_line(body, marked->items[i]);
			doc_format(body, STYLE_MUTED, "\n%s", why);
		}
	}
}

void dialog_batch(struct ui *ui, const struct request_list *marked, enum decision decision)
{
	const bool approves = decision == DECISION_APPROVE;
	struct batch *batch = xcalloc(1, sizeof(*batch));
	struct doc body = {0};
	batch->decision = decision;
	for (size_t i = 0; i < marked->count; i++) {
		struct request *request = marked->items[i];
		if (exclusion(request, decision) == NULL) {
			LIST_PUSH(batch, ((struct subject){request_ref(request),
							   request->action_revision}));
			(approves ? add_action : request_add_line)(&body, request);
		}
	}
	add_exclusions(&body, marked, decision);
	char *title = batch->count == 0 ? xstrdup(tr("None of these can go in a batch"))
					: xasprintf(approves ? tr("Approve %zu of %zu marked?")
							     : tr("Reject %zu of %zu marked?"),
						    batch->count, marked->count);
	dialog_confirm(ui, &(struct confirmation){
				   .head = {title, body, .context = batch, .release = batch_free},
				   .verb = approves ? tr("approve all") : tr("reject all"),
				   .rejects = !approves,
				   .accept = batch->count > 0 ? decide_all : NULL,
			   });
	free(title);
}
