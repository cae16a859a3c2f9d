/* Decisions on one request. */
#include <stdlib.h>

#include "base/i18n.h"
#include "base/text.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

enum {
	FINDINGS_SHOWN = 3,
};

bool request_is_answerable(const struct request *request)
{
	return request_waits(request) && !request->stale && request->kind != KIND_SYSTEM;
}

bool request_is_yes_or_no(const struct request *request)
{
	const struct questions *questions = &request->questions;
	return request->kind == KIND_APPROVAL ||
	       (questions->count == 1 && questions->items[0].intent != INTENT_NONE);
}

bool subject_decide(struct ui *ui, struct subject subject, struct decide_event decide,
		    struct error *error)
{
	struct error own = {0};
	decide.key = subject.request->key;
	decide.action_revision = subject.action_revision;
	if (!console_check_decision(ui_console(ui), &decide, error != NULL ? error : &own)) {
		if (error == NULL) {
			ui_say(ui, NOTICE_WARNING, "%s", own.message);
		}
		return false;
	}
	ui_send(ui, &(struct event){.kind = EVENT_DECIDE, .decide = decide});
	return true;
}

void request_set_typing(struct ui *ui, const struct request *request, bool active)
{
	ui_send(ui, &(struct event){.kind = EVENT_TYPING, .typing = {request->key, active}});
}

void request_add_line(struct doc *doc, const struct request *request)
{
	doc_paragraph(doc, badge_style(request->kind, request->rating.level),
		      badge_label(request->kind, request->rating.level));
	doc_add(doc, STYLE_PLAIN, "  ");
	doc_hang(doc);
	doc_add(doc, STYLE_PLAIN, str_or(request->summary, request->tool));
}

static struct subject *subject_new(struct request *request)
{
	struct subject *subject = xmalloc(sizeof(*subject));
	*subject = (struct subject){request_ref(request), request->action_revision};
	return subject;
}

static void subject_free(void *context)
{
	struct subject *subject = context;
	request_unref(subject->request);
	free(subject);
}

static bool has_changed(struct ui *ui, void *context)
{
	const struct subject *subject = context;
	(void)ui;
	return !request_is_answerable(subject->request) ||
	       subject->request->action_revision != subject->action_revision;
}

static void approve(struct ui *ui, void *context)
{
	const struct decide_event decide = {.decision = DECISION_APPROVE, .second_step = true};
	subject_decide(ui, *(struct subject *)context, decide, NULL);
}

/* The gravest reasons again. All of them had to be read before this step. */
static void add_reasons(struct doc *body, const struct request *request)
{
	size_t count = 0;
	for (size_t i = 0; i < request->rating.findings.count; i++) {
		const struct finding *finding = &request->rating.findings.items[i];
		if ((i == 0 || finding->level >= RISK_HIGH) && count++ < FINDINGS_SHOWN) {
			char *text = finding_text(finding, true);
			doc_paragraph(body, STYLE_BOLD, text);
			free(text);
		}
	}
	if (count > FINDINGS_SHOWN) {
		doc_line(body, WRAP_WORDS);
		doc_format(body, STYLE_BOLD, tr("%zu more"), count - FINDINGS_SHOWN);
	}
	for (size_t i = 0; i < MIN(request->disk.notes.count, FINDINGS_SHOWN); i++) {
		doc_paragraph(body, STYLE_PLAIN, request->disk.notes.items[i]);
	}
}

void dialog_second_step(struct ui *ui, struct request *request)
{
	struct doc body = {0};
	request_add_line(&body, request);
	doc_gap(&body);
	add_reasons(&body, request);
	const char *title = request->arguments == NULL ? tr("Approve without seeing the arguments?")
						       : tr("Approve this risky action?");
	dialog_confirm(ui, &(struct confirmation){
				   .head = {title, body, true, subject_new(request), subject_free,
					    has_changed},
				   .verb = tr("approve once"),
				   .second_step = true,
				   .accept = approve,
			   });
}

static bool reject(struct ui *ui, void *context, const char *text, struct error *error)
{
	if (text_is_blank(text)) {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("Write something first, or press Esc to go back."));
	}
	const struct decide_event decide = {.decision = DECISION_REJECT, .reason = text};
	return subject_decide(ui, *(struct subject *)context, decide, error);
}

static void leave_reason(struct ui *ui, void *context, const char *text)
{
	struct request *request = ((struct subject *)context)->request;
	request_set_typing(ui, request, false);
	drafts_keep(ui_drafts(ui), (struct draft){request, DRAFT_REASON, xstrdup(text), free});
}

/* It stays open when the request goes, or the rest of the sentence would land on the queue. */
void dialog_reason(struct ui *ui, struct request *request)
{
	const bool is_plan = request->kind == KIND_PLAN;
	struct doc body = {0};
	request_add_line(&body, request);
	doc_paragraph(&body, STYLE_MUTED,
		      is_plan ? tr("What should change? The agent keeps planning.")
			      : tr("The agent reads this before its next step."));
	char *draft = drafts_take(ui_drafts(ui), request, DRAFT_REASON);
	request_set_typing(ui, request, true);
	dialog_prompt(
		ui,
		&(struct prompt){
			.head = {is_plan ? tr("Feedback on the plan") : tr("Reject with a reason"),
				 body, .context = subject_new(request), .release = subject_free},
			.text = draft,
			.verb = is_plan ? tr("send") : tr("reject"),
			.submit = reject,
			.leave = leave_reason,
		});
	free(draft);
}
