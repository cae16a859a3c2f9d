#include "ui/queue/detail.h"

#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/text.h"
#include "ui/content/call.h"
#include "ui/content/findings.h"
#include "ui/content/markdown.h"
#include "ui/content/question.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"
#include "ui/po/translations.h"
#include "ui/ui.h"

enum {
	NARROW_COLS = 56, /* below this a label takes only the room that it needs */
	SHORT_ROWS = 20,  /* a terminal with fewer gets no blank lines */
	EXCERPT_BYTES = 240,
};

struct writer {
	struct doc *doc;
	const struct request *request;
	struct detail_shape shape;
};

static void add_label(const struct writer *writer, const char *label)
{
	if (writer->shape.is_narrow) {
		doc_paragraph(writer->doc, STYLE_MUTED, label);
		doc_add(writer->doc, STYLE_MUTED, ": ");
	} else {
		doc_label(writer->doc, label);
	}
}

static void add_words(const struct writer *writer, const char *label, const char *text)
{
	if (text_is_blank(text)) {
		return;
	}
	char *excerpt = writer->shape.is_full ? NULL : text_excerpt(text, EXCERPT_BYTES);
	add_label(writer, label);
	doc_add(writer->doc, STYLE_PLAIN, str_or(excerpt, text));
	free(excerpt);
}

static void add_verdict(const struct writer *writer)
{
	const struct request *request = writer->request;
	const enum verdict verdict = request_verdict(request);
	const char *model = str_or(request->model_name, tr("the model"));
	struct doc *doc = writer->doc;
	add_label(writer, tr("Verdict"));
	doc_add(doc, verdict == VERDICT_APPROVE ? STYLE_GOOD : STYLE_BOLD, verdict_label(verdict));
	if (request->model != MODEL_UNASKED) {
		doc_format(doc, STYLE_MUTED, " %s ", glyph(GLYPH_DOT));
	}
	if (request->model == MODEL_THINKING) {
		doc_format(doc, STYLE_MUTED, tr("waiting for %s"), model);
	} else if (request->model == MODEL_FAILED) {
		doc_format(doc, STYLE_WARNING, tr("no verdict from %s: %s"), model,
			   str_or(request->model_reason, ""));
	} else if (request->model != MODEL_UNASKED) {
		doc_format(doc, STYLE_PLAIN, "%s: %s", model, str_or(request->model_reason, ""));
	}
	if (request->review_denial != NULL) {
		doc_format(doc, STYLE_WARNING, "\n%s", tr("DSH's own review denied this call."));
		doc_format(doc, STYLE_PLAIN, " %s", request->review_denial);
	}
	if (request->hold == HOLD_RULE) {
		doc_format(doc, STYLE_PLAIN, "\n%s", tr("One of your rules says to ask."));
	}
}

/* Returns how much of the document has to be read. */
static size_t add_judgement(const struct writer *writer)
{
	const struct request *request = writer->request;
	if (request->evidence == EVIDENCE_LOADING) {
		doc_paragraph(writer->doc, STYLE_MUTED, tr("Looking for its arguments."));
		return writer->doc->text.len;
	}
	if (request->evidence == EVIDENCE_MISSING) {
		doc_paragraph(
			writer->doc, STYLE_DANGER,
			tr("Its arguments could not be found, so what would run is not known."));
	}
	const size_t action_end = writer->doc->text.len;
	if (!writer->shape.is_short) {
		doc_gap(writer->doc);
	}
	if (request->rating.findings.count > 0) {
		add_label(writer, tr("Risk"));
	}
	const size_t grave_end = findings_render(writer->doc, request);
	for (size_t i = 0; i < request->disk.notes.count; i++) {
		add_words(writer, tr("On disk"), request->disk.notes.items[i]);
	}
	add_verdict(writer);
	return MAX(action_end, grave_end);
}

static void add_questions(const struct writer *writer)
{
	const struct questions *questions = &writer->request->questions;
	if (questions->count == 0) {
		doc_paragraph(
			writer->doc, STYLE_DANGER,
			tr("This question could not be read. Answer it in DSH, or dismiss it."));
	}
	for (size_t i = 0; i < questions->count; i++) {
		const struct question *question = &questions->items[i];
		doc_gap(writer->doc);
		question_render(writer->doc, question);
		for (size_t j = 0; j < question->option_count; j++) {
			option_render(writer->doc, &question->options[j], j, NULL, STYLE_PLAIN);
		}
	}
}

static void add_context(const struct writer *writer, const struct settings *settings)
{
	const struct request *request = writer->request;
	const char *description = json_string(request->arguments, "description");
	const bool is_chinese = translations_language(settings->language) == LANGUAGE_ZH;
	add_words(writer, tr("Agent says"), str_or(request->justification, description));
	add_words(writer, tr("DSH says"), request_host_words(request, is_chinese));
	add_words(writer, tr("You asked"), request->user_message);
	if (!writer->shape.is_full || request->session == NULL) {
		return;
	}
	doc_gap(writer->doc);
	add_words(writer, tr("Described"), request->justification != NULL ? description : NULL);
	add_words(writer, tr("Session"), session_label(request->session));
	add_words(writer, tr("Folder"), request->session->cwd);
	add_words(writer, tr("Host"), request->host->name);
	add_words(writer, tr("Id"), request->id);
}

/* The lines around an edit would have to be paged through in a small pane. */
static bool is_bare_edit(const struct request *request, struct detail_shape shape)
{
	return shape.is_short && !shape.is_full && str_equal(request->tool, "edit");
}

static void add_action(const struct writer *writer)
{
	const struct request *request = writer->request;
	if (request->kind == KIND_APPROVAL) {
		struct call_view call = call_of_request(request);
		call.old_content = is_bare_edit(request, writer->shape) ? NULL : call.old_content;
		call_render(writer->doc, &call);
	} else if (request->kind == KIND_PLAN) {
		const struct question *plan = &request->questions.items[0];
		markdown_render(writer->doc, str_or(plan->detail, plan->text));
	} else if (request->kind == KIND_QUESTION) {
		add_questions(writer);
	} else {
		doc_paragraph(writer->doc, STYLE_HEADING, request->summary);
		doc_paragraph(writer->doc, STYLE_PLAIN,
			      tr("Answer this on the Mac. It clears here by itself."));
	}
}

static bool is_current(const struct detail *detail, struct ui *ui, const struct request *request)
{
	return detail->is_made && detail->revision == request->revision &&
	       detail->action_revision == request->action_revision &&
	       detail->configuration == ui_configuration(ui);
}

static void make(struct detail *detail, struct ui *ui, const struct request *request,
		 struct detail_shape shape)
{
	const struct writer writer = {&detail->doc, request, shape};
	if (is_current(detail, ui, request) &&
	    is_bare_edit(request, shape) == is_bare_edit(request, detail->shape)) {
		doc_truncate(&detail->doc, detail->action_lines);
	} else {
		doc_finish(&detail->doc);
		add_action(&writer);
		detail->action_lines = detail->doc.lines.count;
	}
	size_t required_bytes = request_is_yes_or_no(request) ? detail->doc.text.len : 0;
	if (request->kind == KIND_APPROVAL) {
		required_bytes = add_judgement(&writer);
	} else {
		doc_gap(&detail->doc);
	}
	add_context(&writer, ui_console(ui)->settings);
	if (request->action_revision != detail->action_revision ||
	    required_bytes != detail->reading.required_bytes) {
		detail->reading = (struct reading){.required_bytes = required_bytes};
	}
	detail->reading.cols = 0;
	detail->is_made = true;
	detail->shape = shape;
	detail->revision = request->revision;
	detail->action_revision = request->action_revision;
	detail->configuration = ui_configuration(ui);
}

void detail_draw(struct detail *detail, struct ui *ui, const struct request *request,
		 struct area area, bool is_full)
{
	const struct detail_shape shape = {is_full, area.cols < NARROW_COLS,
					   area.canvas->rows < SHORT_ROWS};
	if (!is_current(detail, ui, request) ||
	    memcmp(&detail->shape, &shape, sizeof(shape)) != 0) {
		make(detail, ui, request, shape);
	}
	detail_draw_head(ui, request, &area);
	area_take_top(&area, shape.is_short ? 0 : 1);
	reading_draw(&detail->reading, ui, &detail->doc, area, ui_is_busy(ui));
}

bool detail_is_read(const struct detail *detail, const struct request *request)
{
	return detail->is_made && detail->action_revision == request->action_revision &&
	       reading_is_done(&detail->reading);
}

void detail_finish(struct detail *detail)
{
	doc_finish(&detail->doc);
	*detail = (struct detail){0};
}

void detail_draw_gone(const struct request *request, struct area area)
{
	struct doc doc = {0};
	doc_paragraph(&doc, STYLE_HEADING, tr("This request no longer waits."));
	doc_paragraph(&doc, STYLE_MUTED, request->summary);
	if (request->outcome != OUTCOME_PENDING) {
		doc_gap(&doc);
		doc_fact(&doc, tr("Outcome"), outcome_style(request->outcome),
			 outcome_label(request->outcome));
	}
	doc_fact(&doc, tr("Decided by"), STYLE_PLAIN, decider_label(request->by));
	doc_draw(&doc, area_inset(area, 1), NULL);
	doc_finish(&doc);
}
