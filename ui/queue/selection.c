/* Which request a key would name. It changes by itself only with a pause to notice that. */
#include <string.h>

#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"
#include "ui/queue/state.h"

struct request *queue_selected(const struct queue *queue)
{
	return queue->selection.gone_until_ms == 0 ? queue->selection.request : NULL;
}

bool queue_is_idle(const struct queue *queue)
{
	return queue->rows.count == 0 && str_empty(queue->filter);
}

size_t queue_filtered_out(const struct queue *queue)
{
	return queue->filtered_out;
}

/* What a rule or mode has decided is not worth a row for the moment that it takes to send. */
static bool is_listed(const struct request *request)
{
	if (request->state == REQUEST_WAITING) {
		return request_waits(request);
	}
	return request->state == REQUEST_INTERRUPTED ||
	       (request->state != REQUEST_SETTLED && request->by == BY_USER);
}

static bool passes_filter(const struct queue *queue, const struct request *request)
{
	if (str_empty(queue->filter)) {
		return true;
	}
	const struct session *session = request->session;
	const bool is_approval = request->kind == KIND_APPROVAL;
	const char *const texts[] = {
		request->summary,
		request->tool,
		is_approval ? risk_name(request->rating.level) : kind_name(request->kind),
		badge_label(request->kind, request->rating.level),
		session != NULL ? session_label(session) : NULL,
		session != NULL ? session->cwd : NULL,
		session != NULL ? session->host->name : NULL,
	};
	return filter_matches(queue->filter, texts, ARRAY_LEN(texts));
}

static void collect_rows(struct queue *queue, const struct request *kept)
{
	const struct request_list *all = &ui_console(queue->ui)->queue;
	queue->rows.count = 0;
	queue->filtered_out = 0;
	for (size_t i = 0; i < all->count; i++) {
		struct request *request = all->items[i];
		if (is_listed(request) && (request == kept || passes_filter(queue, request))) {
			LIST_PUSH(&queue->rows, request);
		} else if (is_listed(request)) {
			queue->filtered_out++;
		}
	}
	queue->cursor.scroll.total = queue->rows.count;
}

static void select_row(struct queue *queue, size_t index, bool by_user)
{
	const size_t count = queue->rows.count;
	queue->cursor.index = MIN(index, MAX(count, 1) - 1);
	struct request *request = count > 0 ? queue->rows.items[queue->cursor.index] : NULL;
	struct request *previous = queue->selection.request;
	if (request == previous) {
		return;
	}
	queue->selection = (struct selection){.since_ms = ui_now(queue->ui).steady_ms};
	if (request != NULL) {
		queue->selection.request = request_ref(request);
		queue->selection.action_revision = request->action_revision;
		queue->selection.was_answerable = request_is_answerable(request);
		queue->selection.needed_person = request->needs_person;
	}
	request_unref(previous);
	detail_finish(&queue->detail);
	queue->is_full = queue->is_full && by_user && request != NULL;
	ui_scene_changed(queue->ui, by_user);
}

/* No key can be on its way for what the user settled here, or what a mode settled on arrival. */
static bool needs_placeholder(const struct queue *queue)
{
	const struct selection *selection = &queue->selection;
	const int64_t shown_ms = ui_now(queue->ui).steady_ms - selection->since_ms;
	const struct request *request = selection->request;
	if (selection->is_acknowledged) {
		return false;
	}
	const bool was_ours = request->intended != OUTCOME_PENDING &&
			      (request->by == BY_USER || ui_policy_is_fresh(queue->ui));
	return !was_ours && (selection->needed_person ||
			     shown_ms >= ui_console(queue->ui)->settings->input.arm_ms);
}

static void follow_gone(struct queue *queue)
{
	struct selection *selection = &queue->selection;
	const int64_t now_ms = ui_now(queue->ui).steady_ms;
	if (selection->gone_until_ms == 0 && needs_placeholder(queue)) {
		selection->gone_until_ms = now_ms + PLACEHOLDER_MS;
		detail_finish(&queue->detail);
		ui_scene_changed(queue->ui, false);
	}
	if (now_ms >= selection->gone_until_ms) {
		select_row(queue, queue->cursor.index, false);
		return;
	}
	struct request_list *rows = &queue->rows;
	const size_t index = MIN(queue->cursor.index, rows->count);
	LIST_PUSH(rows, NULL);
	memmove(&rows->items[index + 1], &rows->items[index],
		(rows->count - 1 - index) * sizeof(*rows->items));
	rows->items[index] = selection->request;
	queue->cursor.index = index;
	queue->cursor.scroll.total = rows->count;
	ui_redraw_at(queue->ui, selection->gone_until_ms);
}

static void follow_present(struct queue *queue)
{
	struct selection *selection = &queue->selection;
	const struct request *request = selection->request;
	selection->needed_person |= request->needs_person;
	if (selection->gone_until_ms != 0 ||
	    selection->action_revision != request->action_revision ||
	    selection->was_answerable != request_is_answerable(request)) {
		selection->gone_until_ms = 0;
		selection->action_revision = request->action_revision;
		selection->was_answerable = request_is_answerable(request);
		ui_scene_changed(queue->ui, false);
	}
}

static void drop_settled_marks(struct queue *queue)
{
	for (size_t i = queue->marked.count; i-- > 0;) {
		struct request *request = queue->marked.items[i];
		const bool stands =
			request->state == REQUEST_INTERRUPTED
				? console_request(ui_console(queue->ui), request->key) == request
				: request_waits(request);
		if (!stands) {
			LIST_DROP(&queue->marked, i);
			request_unref(request);
			/* With no mark left, the same key would name the selected request. */
			ui_scene_changed(queue->ui, false);
		}
	}
}

/* A host replays what waits in any order, and tells the ages afterwards. */
static bool is_placed(const struct queue *queue)
{
	const struct console *console = ui_console(queue->ui);
	for (size_t i = 0; i < console->hosts.count; i++) {
		const struct host *host = console->hosts.items[i];
		if (!host->synced && (host->state == LINK_CONNECTING || host->state == LINK_UP)) {
			return false;
		}
	}
	for (size_t i = 0; i < queue->rows.count; i++) {
		const struct request *request = queue->rows.items[i];
		if (request->backlog != BACKLOG_NO && !request->has_context) {
			return false;
		}
	}
	return true;
}

void queue_anchor(struct queue *queue)
{
	queue->is_anchored |= queue->selection.request != NULL;
}

void queue_catch_up(struct queue *queue)
{
	drop_settled_marks(queue);
	collect_rows(queue, queue->selection.request);
	const size_t index = request_list_find(&queue->rows, queue->selection.request);
	if (index < queue->rows.count) {
		select_row(queue, queue->is_anchored ? index : 0, false);
		follow_present(queue);
	} else if (queue->selection.request != NULL) {
		follow_gone(queue);
	} else {
		select_row(queue, 0, false);
	}
	if (!queue->is_anchored && is_placed(queue)) {
		queue_anchor(queue);
	}
}

bool queue_move(struct queue *queue, enum action action)
{
	queue_catch_up(queue);
	struct cursor moved = queue->cursor;
	if (!cursor_act(&moved, action)) {
		return false;
	}
	const bool leaves_placeholder = queue->selection.gone_until_ms != 0;
	if (leaves_placeholder) {
		LIST_DROP(&queue->rows, queue->cursor.index);
		moved.index -= moved.index > queue->cursor.index ? 1 : 0;
	}
	select_row(queue, moved.index, true);
	return true;
}

void queue_forget_gone(struct queue *queue)
{
	collect_rows(queue, queue->selection.request);
	if (request_list_find(&queue->rows, queue->selection.request) == queue->rows.count) {
		select_row(queue, 0, false);
	}
}

void queue_set_filter(struct queue *queue, const char *text)
{
	str_set(&queue->filter, text);
	collect_rows(queue, NULL);
	const size_t index = request_list_find(&queue->rows, queue->selection.request);
	select_row(queue, index < queue->rows.count ? index : 0, true);
}

bool queue_select_session(struct queue *queue, const struct session *session)
{
	const struct request_list *all = &ui_console(queue->ui)->queue;
	for (size_t i = 0; i < all->count; i++) {
		if (all->items[i]->session == session && is_listed(all->items[i])) {
			queue_set_filter(queue, "");
			queue->is_anchored = true;
			select_row(queue, request_list_find(&queue->rows, all->items[i]), true);
			return true;
		}
	}
	return false;
}

void queue_toggle_mark(struct queue *queue)
{
	struct request *request = queue_selected(queue);
	const size_t index = request_list_find(&queue->marked, request);
	if (index < queue->marked.count) {
		LIST_DROP(&queue->marked, index);
		request_unref(request);
	} else {
		LIST_PUSH(&queue->marked, request_ref(request));
	}
}

void queue_clear_marks(struct queue *queue)
{
	while (queue->marked.count > 0) {
		request_unref(queue->marked.items[--queue->marked.count]);
	}
}
