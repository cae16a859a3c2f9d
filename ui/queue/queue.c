/* The Queue screen: its layout, and what its keys do. */
#include <stdlib.h>

#include "base/i18n.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"
#include "ui/queue/state.h"

enum {
	BESIDE_FROM_COLS = 160,
	SHORT_ROWS = 12, /* a pane this short goes side by side sooner */
	SHORT_BESIDE_FROM_COLS = 100,
};

static void *create(struct ui *ui)
{
	struct queue *queue = xcalloc(1, sizeof(*queue));
	queue->ui = ui;
	queue->latest.ui = ui;
	return queue;
}

static void destroy(void *self)
{
	struct queue *queue = self;
	queue_clear_marks(queue);
	request_unref(queue->selection.request);
	detail_finish(&queue->detail);
	feed_finish(&queue->latest);
	free(queue->marked.items);
	free(queue->rows.items);
	free(queue->filter);
	free(queue);
}

/* A rule that says where the selection is, when the list does not show that. */
static void draw_divider(const struct queue *queue, struct area line, bool hides_rows)
{
	area_fill(line, STYLE_MUTED, glyph(GLYPH_ACROSS));
	line = area_inset(line, 1);
	if (hides_rows) {
		char *place = xasprintf(" %zu/%zu ", queue->cursor.index + 1, queue->rows.count);
		put_right(&line, STYLE_PLAIN, place);
		free(place);
	}
	const struct request *request = queue_selected(queue);
	if (queue->is_full && request != NULL) {
		put_format(&line, badge_style(request->kind, request->rating.level), " %s ",
			   badge_label(request->kind, request->rating.level));
	}
	if (queue->marked.count > 0) {
		put(&line, STYLE_PLAIN, " ");
		put_format(&line, STYLE_KEY, tr("%zu marked"), queue->marked.count);
		put(&line, STYLE_PLAIN, " ");
	}
}

/* Draws the list, and leaves in `*area` the room for the request. */
static void draw_list(struct queue *queue, struct area *area)
{
	const bool is_short = area->rows < SHORT_ROWS;
	struct list_view view = {&queue->rows, &queue->marked, queue_selected(queue) == NULL,
				 false};
	if (area->cols >= (is_short ? SHORT_BESIDE_FROM_COLS : BESIDE_FROM_COLS)) {
		view.is_tall = !is_short || queue->rows.count * 2 <= (size_t)area->rows;
		if (!is_short) {
			draw_divider(queue, area_take_top(area, 1),
				     queue->rows.count * 2 >= (size_t)area->rows);
		}
		list_draw(queue->ui, &view, &queue->cursor,
			  area_take_left(area, area->cols * 2 / 5));
		area_fill(area_take_left(area, 1), STYLE_MUTED, glyph(GLYPH_UPRIGHT));
		return;
	}
	const size_t most = (size_t)MAX(1, area->rows / (area->rows <= SHORT_ROWS ? 4 : 3));
	list_draw(queue->ui, &view, &queue->cursor,
		  area_take_top(area, (int)MIN(queue->rows.count, most)));
	draw_divider(queue, area_take_top(area, 1), queue->rows.count > most);
}

static void draw(void *self, struct area area)
{
	struct queue *queue = self;
	if (queue_is_idle(queue)) {
		idle_draw(&queue->latest, area);
		return;
	}
	if (queue->rows.count == 0) {
		struct area line = area_inset(area_row(area, 1), 1);
		put(&line, STYLE_BOLD, tr("No request matches the filter."));
		return;
	}
	if (queue->is_full) {
		draw_divider(queue, area_take_top(&area, 1), true);
	} else {
		draw_list(queue, &area);
	}
	if (queue_selected(queue) == NULL) {
		detail_draw_gone(queue->selection.request, area);
	} else {
		detail_draw(&queue->detail, queue->ui, queue->selection.request, area,
			    queue->is_full);
	}
}

/* The form of a question in the shape of an approval can approve, so that has to be read first. */
static bool has_form(const struct queue *queue, const struct request *request)
{
	return request->kind == KIND_QUESTION && request->questions.count > 0 &&
	       request_is_answerable(request) &&
	       (!request_is_yes_or_no(request) || detail_is_read(&queue->detail, request));
}

static void offer_decisions(const struct queue *queue, const struct request *request,
			    struct offers *offers)
{
	if (!request_is_yes_or_no(request)) {
		if (has_form(queue, request)) {
			offer(offers, ACTION_OPEN, tr("answer"));
		}
		offer(offers, ACTION_REJECT, tr("dismiss"));
		return;
	}
	const bool is_read = detail_is_read(&queue->detail, request);
	const bool is_plan = request->kind == KIND_PLAN;
	offer(offers, ACTION_APPROVE, is_read ? tr("approve") : tr("read on"));
	offer(offers, ACTION_REJECT, tr("reject"));
	if (!is_read) {
		offer(offers, ACTION_END, tr("end"));
	}
	offer(offers, ACTION_REJECT_WITH_REASON,
	      is_plan ? tr("keep planning") : tr("reject with reason"));
	if (request->kind == KIND_APPROVAL) {
		const bool may_have_rule = request->arguments != NULL && !request->rating.opaque &&
					   !request_needs_second_step(request);
		offer(offers, ACTION_ALWAYS, may_have_rule ? tr("always") : NULL);
	}
}

static void offers(void *self, struct offers *offers)
{
	const struct queue *queue = self;
	const struct request *request = queue_selected(queue);
	if (queue->marked.count > 0) {
		offer(offers, ACTION_APPROVE, tr("approve marked"));
		offer(offers, ACTION_REJECT, tr("reject marked"));
		offer(offers, ACTION_BACK, queue->is_full ? tr("back") : tr("unmark all"));
	} else if (request != NULL && request->state == REQUEST_INTERRUPTED) {
		offer(offers, ACTION_REJECT, tr("acknowledge"));
	} else if (request != NULL && request_is_answerable(request)) {
		offer_decisions(queue, request, offers);
	} else if (queue->rows.count > 0) {
		/* Pressed in vain, these say why instead of counting as typing. */
		offer(offers, ACTION_APPROVE, NULL);
		offer(offers, ACTION_REJECT, NULL);
	}
	if (queue->is_full) {
		offer(offers, ACTION_BACK, tr("back"));
		offer(offers, ACTION_RIGHT,
		      queue->cursor.index + 1 < queue->rows.count ? tr("next") : NULL);
	}
	const struct session *session = request != NULL ? request->session : NULL;
	if (request != NULL || queue->rows.count == 0) {
		offer(offers, ACTION_MODE, session != NULL ? tr("mode") : tr("default mode"));
		offer(offers, ACTION_SNOOZE,
		      request == NULL || request_waits(request) ? tr("snooze") : NULL);
	}
	if (request == NULL) {
		return;
	}
	offer(offers, ACTION_OPEN,
	      has_form(queue, request) ? tr("answer")
	      : queue->is_full         ? NULL
				       : tr("open"));
	if (request_is_answerable(request) || request->state == REQUEST_INTERRUPTED) {
		offer(offers, ACTION_MARK, queue->rows.count > 1 ? tr("mark") : NULL);
	}
	ui_offer_session(offers, session);
}

static void decide(struct queue *queue, struct request *request, enum action action)
{
	struct ui *ui = queue->ui;
	if (request == NULL) {
		ui_say(ui, NOTICE_WARNING, "%s",
		       tr("That request was already settled, so nothing was sent."));
		return;
	}
	const struct subject subject = {request, queue->selection.action_revision};
	const bool agrees = action == ACTION_APPROVE || action == ACTION_ALWAYS;
	if (action == ACTION_REJECT && request->state == REQUEST_INTERRUPTED) {
		queue->selection.is_acknowledged = true;
		ui_send(ui, &(struct event){.kind = EVENT_ACKNOWLEDGE, .key = request->key});
	} else if (!request_is_answerable(request)) {
		ui_say(ui, NOTICE_WARNING, "%s", tr("It cannot be answered now."));
	} else if (agrees && request->evidence == EVIDENCE_LOADING) {
		ui_say(ui, NOTICE_WARNING, "%s",
		       tr("Its arguments have not arrived yet. Try again in a moment."));
	} else if (agrees && !detail_is_read(&queue->detail, request)) {
		reading_page_on(&queue->detail.reading);
	} else if (action == ACTION_ALWAYS) {
		dialog_rule(ui, request);
	} else if (action == ACTION_REJECT_WITH_REASON) {
		dialog_reason(ui, request);
	} else if (agrees && request_needs_second_step(request)) {
		dialog_second_step(ui, request);
	} else {
		subject_decide(ui, subject,
			       (struct decide_event){.decision = agrees ? DECISION_APPROVE
									: DECISION_REJECT},
			       NULL);
	}
}

/* Only up, down, left and right ever change the request, so `G` then `y` names the same one. */
static bool move(struct queue *queue, enum action action)
{
	const bool is_step = action == ACTION_UP || action == ACTION_DOWN;
	if (action == ACTION_LEFT || action == ACTION_RIGHT) {
		const enum action back = queue->is_full ? ACTION_UP : ACTION_PAGE_UP;
		const enum action on = queue->is_full ? ACTION_DOWN : ACTION_PAGE_DOWN;
		return queue_move(queue, action == ACTION_LEFT ? back : on);
	}
	if (is_step && (!queue->is_full || queue_selected(queue) == NULL) &&
	    (queue->rows.count > 1 || queue_selected(queue) == NULL)) {
		return queue_move(queue, action);
	}
	return reading_act(&queue->detail.reading, action);
}

static bool go_back(struct queue *queue)
{
	const bool had_marks = queue->marked.count > 0;
	if (queue->is_full) {
		queue->is_full = false;
		return true;
	}
	queue_clear_marks(queue);
	return had_marks;
}

static bool act(void *self, enum action action)
{
	struct queue *queue = self;
	struct request *request = queue_selected(queue);
	if (action_moves(action)) {
		return move(queue, action);
	}
	if (action == ACTION_BACK) {
		return go_back(queue);
	}
	if (action == ACTION_SNOOZE) {
		dialog_snooze(queue->ui, request);
	} else if (queue->marked.count > 0 &&
		   (action == ACTION_APPROVE || action == ACTION_REJECT)) {
		dialog_batch(queue->ui, &queue->marked,
			     action == ACTION_APPROVE ? DECISION_APPROVE : DECISION_REJECT);
	} else if (action == ACTION_MARK && request != NULL) {
		queue_toggle_mark(queue);
	} else if (action_decides(action)) {
		decide(queue, request, action);
	} else if (action == ACTION_OPEN && request != NULL && has_form(queue, request)) {
		if (ui_scene_is_painted(queue->ui)) {
			dialog_questions(queue->ui, request);
		}
	} else if (action == ACTION_OPEN) {
		queue->is_full = request != NULL;
	} else {
		return ui_act_on_session(queue->ui, action,
					 request != NULL ? request->session : NULL);
	}
	return true;
}

static void enter(void *self)
{
	queue_forget_gone(self);
}

static void filter(void *self, const char *text)
{
	queue_set_filter(self, text);
}

const struct screen_ops queue_screen = {create, destroy, enter, draw, offers, act, filter};
