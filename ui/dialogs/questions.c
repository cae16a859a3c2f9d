/* The form for an agent's questions, one at a time. Nothing is chosen until the user chooses it. */
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/text.h"
#include "ui/content/question.h"
#include "ui/dialogs/box.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

#define NO_ROW SIZE_MAX

/* A question's rows are its options, then the user's own words, then skipping it. */
struct page {
	const struct question *question;
	bool *chosen;
	struct field words;
	size_t focus;
	struct scroll scroll;
};

struct form {
	struct ui *ui;
	struct subject subject;
	struct page *pages;
	size_t count;
	size_t current;
	bool follows_focus;
	bool is_only_reopened; /* two stray Enters, however slow, must not send a draft */
};

static size_t words_row(const struct page *page)
{
	return page->question->option_count;
}

static size_t skip_row(const struct page *page)
{
	return page->question->option_count + 1;
}

static size_t row_count(const struct page *page)
{
	return page->question->option_count + (page->question->intent == INTENT_NONE ? 2 : 0);
}

static bool is_chosen(const struct page *page, size_t row)
{
	if (!page->question->multiple || page->focus == skip_row(page)) {
		return page->focus == row;
	}
	return row == words_row(page) ? !text_is_blank(field_text(&page->words))
				      : row < words_row(page) && page->chosen[row];
}

static bool is_answered(const struct page *page)
{
	for (size_t row = 0; row < row_count(page); row++) {
		if (is_chosen(page, row) &&
		    (row != words_row(page) || !text_is_blank(field_text(&page->words)))) {
			return true;
		}
	}
	return false;
}

static struct doc page_doc(const struct page *page, size_t *focus_line)
{
	const struct question *question = page->question;
	struct doc doc = {0};
	question_render(&doc, question);
	doc_gap(&doc);
	*focus_line = page->focus == NO_ROW ? 0 : doc.lines.count;
	for (size_t row = 0; row < row_count(page); row++) {
		const bool is_on = is_chosen(page, row);
		const bool is_box = question->multiple && row != skip_row(page);
		const char *mark =
			is_box ? (is_on ? "[x]" : "[ ]") : glyph(is_on ? GLYPH_ON : GLYPH_OFF);
		const char *own =
			row == skip_row(page) ? tr("Skip this question") : tr("Write an answer");
		char *label = xstrdup(own);
		*focus_line = row == page->focus ? doc.lines.count : *focus_line;
		option_render(&doc,
			      row < question->option_count ? &question->options[row]
							   : &(struct option_text){.label = label},
			      row, mark, is_on ? STYLE_ACCENT : STYLE_PLAIN);
		free(label);
	}
	if (page->focus == NO_ROW) {
		doc_gap(&doc);
		doc_paragraph(&doc, STYLE_MUTED, tr("Choose with the arrows or a number."));
	}
	return doc;
}

static void draw_title(struct form *form, struct area line)
{
	const struct request *request = form->subject.request;
	area_fill(line, STYLE_ACCENT, glyph(GLYPH_ACROSS));
	line = area_inset(line, 1);
	put(&line, STYLE_PLAIN, " ");
	if (!request_waits(request)) {
		put_format(&line, STYLE_DANGER, "%s ", tr("This question no longer waits."));
		return;
	}
	if (form->count > 1) {
		put_format(&line, STYLE_HEADING, tr("Question %zu of %zu"), form->current + 1,
			   form->count);
		put_format(&line, STYLE_MUTED, " %s ", glyph(GLYPH_DOT));
	}
	put_format(&line, form->count > 1 ? STYLE_PLAIN : STYLE_HEADING, "%s ",
		   session_label(request->session));
}

static void draw_page(struct form *form, struct page *page, struct area area)
{
	const int cols = area.cols - 2;
	const bool is_writing = page->focus == words_row(page);
	const bool has_field = is_writing || (page->question->multiple && page->words.text.len > 0);
	const int field_rows =
		has_field ? MIN(box_field_rows(&page->words, cols), (area.rows + 1) / 2) : 0;
	size_t focus_line = 0;
	struct doc doc = page_doc(page, &focus_line);
	const size_t room = (size_t)MAX(area.rows - field_rows, 0);
	const struct area text = area_take_top(&area, (int)MIN(doc_rows(&doc, cols), room));
	const size_t focus_row = doc_row_of_line(&doc, cols, focus_line);
	if (form->follows_focus) {
		const size_t end = doc_row_of_line(&doc, cols, focus_line + 1);
		page->scroll.top =
			MIN(focus_row, MAX(page->scroll.top, end - MIN(end, (size_t)text.rows)));
		form->follows_focus = false;
	}
	doc_view(&doc, text, &page->scroll);
	if (page->focus != NO_ROW && focus_row >= page->scroll.top) {
		area_select(area_row(text, (int)(focus_row - page->scroll.top)));
	}
	area_take_top(&area, area.rows > field_rows ? 1 : 0);
	if (has_field) {
		box_draw_field(&page->words, area_inset(area_take_top(&area, field_rows), 1),
			       is_writing);
	}
	doc_finish(&doc);
}

static void draw(void *self, struct area area)
{
	struct form *form = self;
	area_fill(area, STYLE_PLAIN, " ");
	draw_title(form, area_take_top(&area, 1));
	area_take_top(&area, area.rows > 16 ? 1 : 0);
	draw_page(form, &form->pages[form->current], area);
}

/* The first that is open after the current one, or `count`. */
static size_t next_open_page(const struct form *form)
{
	for (size_t step = 1; step < form->count; step++) {
		const size_t index = (form->current + step) % form->count;
		if (!is_answered(&form->pages[index])) {
			return index;
		}
	}
	return form->count;
}

static void offers(void *self, struct offers *offers)
{
	const struct form *form = self;
	const struct page *page = &form->pages[form->current];

	offer(offers, ACTION_OPEN, next_open_page(form) < form->count ? tr("next") : tr("send"));
	if (page->question->multiple && page->focus < words_row(page)) {
		offer(offers, ACTION_MARK, tr("tick"));
	}
	offer(offers, ACTION_BACK, tr("back"));
	if (form->count > 1) {
		offer(offers, ACTION_NEXT, tr("other question"));
	}
}

static struct answer answer_of(const struct page *page)
{
	struct answer answer = {0};
	for (size_t row = 0; row < page->question->option_count; row++) {
		const char *label = page->question->options[row].label;
		if (is_chosen(page, row) && !strlist_has(&answer.selected, label)) {
			strlist_add(&answer.selected, label);
		}
	}
	if (is_chosen(page, words_row(page))) {
		answer.custom = xstrdup(field_text(&page->words));
	}
	return answer;
}

static void submit(struct form *form)
{
	struct answers answers = {0};
	for (size_t i = 0; i < form->count; i++) {
		LIST_PUSH(&answers, answer_of(&form->pages[i]));
	}
	const struct decide_event decide = {.decision = DECISION_ANSWER, .answers = &answers};
	if (subject_decide(form->ui, form->subject, decide, NULL)) {
		ui_close(form->ui);
	}
	answers_finish(&answers);
}

static void go_on(struct form *form, struct page *page)
{
	if (page->question->multiple && page->focus < words_row(page) && !is_answered(page)) {
		page->chosen[page->focus] = true;
	}
	if (!is_answered(page)) {
		ui_say(form->ui, NOTICE_INFO, "%s", tr("Choose or write an answer first."));
	} else if (next_open_page(form) < form->count) {
		form->current = next_open_page(form);
	} else if (form->is_only_reopened) {
		ui_say(form->ui, NOTICE_INFO, "%s",
		       tr("This is your draft. To send it, press Right and then Enter."));
	} else if (ui_may_submit(form->ui)) {
		submit(form);
	}
}

static void move_focus(struct form *form, struct page *page, size_t row)
{
	if (row < row_count(page)) {
		page->focus = row;
		form->follows_focus = true;
	}
}

static void act(void *self, enum action action)
{
	struct form *form = self;
	struct page *page = &form->pages[form->current];
	if (action == ACTION_OPEN) {
		go_on(form, page);
	} else if (action == ACTION_BACK) {
		ui_close(form->ui);
	} else if (action == ACTION_NEXT || action == ACTION_RIGHT) {
		form->current = (form->current + 1) % form->count;
	} else if (action == ACTION_PREVIOUS || action == ACTION_LEFT) {
		form->current = (form->current + form->count - 1) % form->count;
	} else if (action == ACTION_DOWN || action == ACTION_UP) {
		move_focus(form, page,
			   page->focus == NO_ROW   ? 0
			   : action == ACTION_DOWN ? page->focus + 1
						   : page->focus - 1);
	} else {
		scroll_act(&page->scroll, action);
	}
}

static bool take_key(void *self, const struct key *key)
{
	struct form *form = self;
	struct page *page = &form->pages[form->current];
	form->is_only_reopened &= key->code == KEY_RETURN;
	if (page->focus == words_row(page)) {
		return box_field_key(form->ui, &page->words, key);
	}
	if (key->code >= '1' && key->code <= '9' && key->code - '1' < row_count(page)) {
		move_focus(form, page, key->code - '1');
	} else if (key->code != ' ' && key->code != ui_keymap(form->ui)->keys[ACTION_MARK][0]) {
		return false;
	}
	if (page->focus < words_row(page)) {
		page->chosen[page->focus] = !page->chosen[page->focus];
	}
	return true;
}

static void form_free(void *self)
{
	struct form *form = self;
	for (size_t i = 0; i < form->count; i++) {
		free(form->pages[i].chosen);
		field_finish(&form->pages[i].words);
	}
	free(form->pages);
	request_unref(form->subject.request);
	free(form);
}

static void leave(void *self)
{
	struct form *form = self;
	struct request *request = form->subject.request;
	request_set_typing(form->ui, request, false);
	drafts_keep(ui_drafts(form->ui), (struct draft){request, DRAFT_ANSWERS, form, form_free});
}

static struct form *form_new(struct ui *ui, struct request *request)
{
	struct form *form = xmalloc(sizeof(*form));
	*form = (struct form){ui,
			      {request_ref(request), request->action_revision},
			      xcalloc(request->questions.count, sizeof(struct page)),
			      .count = request->questions.count};
	for (size_t i = 0; i < form->count; i++) {
		const struct question *question = &request->questions.items[i];
		const bool has_only_words =
			question->option_count == 0 && question->intent == INTENT_NONE;
		form->pages[i] =
			(struct page){question, xcalloc(question->option_count + 1, sizeof(bool)),
				      .focus = has_only_words ? 0 : NO_ROW};
	}
	return form;
}

void dialog_questions(struct ui *ui, struct request *request)
{
	static const struct modal_ops ops = {draw, offers, act, take_key, NULL, leave, false};
	struct form *form = drafts_take(ui_drafts(ui), request, DRAFT_ANSWERS);
	if (form == NULL) {
		form = form_new(ui, request);
	}
	form->is_only_reopened = true;
	form->subject.action_revision = request->action_revision;
	request_set_typing(ui, request, true);
	ui_open(ui, &ops, form);
}
