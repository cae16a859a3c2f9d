#include "ui/queue/list.h"

#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/path.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

enum {
	AGE_COLS = 5,
	GAP_COLS = 2,
	MAX_TOOL_COLS = 12,
	VERDICT_FROM_COLS = 56,
	TOOL_FROM_COLS = 68,
	ORIGIN_FROM_COLS = 96,
	HOST_FROM_COLS = 78, /* with several hosts, the origin matters sooner */
	MIN_REASON_COLS = 16,
};

/* Widths with their gaps. 0 leaves a column out. */
struct columns {
	int mark;
	int badge;
	int verdict;
	int tool;
	int origin;
};

struct row {
	struct ui *ui;
	const struct request *request;
	struct columns columns;
	bool is_marked;
	bool is_gone;
};

size_t request_list_find(const struct request_list *list, const struct request *request)
{
	size_t index = 0;
	while (index < list->count && list->items[index] != request) {
		index++;
	}
	return index;
}

static char *origin_text(const struct ui *ui, const struct request *request)
{
	const struct session *session = request->session;
	struct buf text = {0};
	if (session != NULL && ui_console(ui)->hosts.count > 1) {
		buf_printf(&text, "%s %s ", session->host->name, glyph(GLYPH_DOT));
	} else if (session != NULL && session->cwd != NULL) {
		buf_printf(&text, "%s %s ", path_name(session->cwd), glyph(GLYPH_DOT));
	}
	buf_add_str(&text, session != NULL ? session_label(session) : NULL);
	return buf_take(&text);
}

/* What has become of a request that is not simply waiting; else NULL. */
static const char *state_word(const struct row *row)
{
	const struct request *request = row->request;
	if (row->is_gone) {
		return request->outcome == OUTCOME_PENDING ? tr("settled")
							   : outcome_label(request->outcome);
	}
	if (request->state == REQUEST_INTERRUPTED) {
		return tr("interrupted");
	}
	if (request->state != REQUEST_WAITING) {
		return tr("sending");
	}
	return request->stale ? tr("offline") : request->expired ? tr("late") : NULL;
}

static void put_time(const struct row *row, struct area *line)
{
	const struct request *request = row->request;
	const struct instant now = ui_now(row->ui);
	const int64_t due_ms = request->expired
				       ? request->timeout_at_ms
				       : MIN(request->timeout_at_ms, request->expires_at_ms);
	struct area column = area_take_right(line, AGE_COLS);
	if (due_ms != NEVER && !request->typing && request_waits(request)) {
		put_right(&column, STYLE_WARNING | STYLE_BOLD,
			  ui_countdown(row->ui, due_ms - now.steady_ms).text);
		put_right(&column, STYLE_WARNING | STYLE_BOLD, glyph(GLYPH_MINUS));
	} else if (request_waits(request) && !row->is_gone) {
		put_right(&column, STYLE_MUTED,
			  ui_age(row->ui, now.wall_ms - request->asked_at_ms).text);
	}
	if (request->snoozed_until_ms > now.steady_ms) {
		put_right(line, STYLE_WARNING, " z");
		ui_redraw_at(row->ui, request->snoozed_until_ms);
	}
}

static void put_badge(const struct row *row, struct area *line)
{
	const struct request *request = row->request;
	put_column(line, row->columns.mark, STYLE_KEY, row->is_marked ? glyph(GLYPH_TICK) : "");
	if (request->kind == KIND_APPROVAL && request->evidence == EVIDENCE_LOADING) {
		put_column(line, row->columns.badge, STYLE_MUTED, glyph(GLYPH_ELLIPSIS));
	} else {
		put_column(line, row->columns.badge,
			   badge_style(request->kind, request->rating.level),
			   badge_label(request->kind, request->rating.level));
	}
}

static void put_verdict_and_tool(const struct row *row, struct area *line)
{
	const struct request *request = row->request;
	const bool is_approval = request->kind == KIND_APPROVAL;
	const char *verdict = request->model == MODEL_THINKING
				      ? glyph(GLYPH_ELLIPSIS)
				      : verdict_label(request_verdict(request));
	if (row->columns.verdict > 0) {
		put_column(line, row->columns.verdict,
			   request_verdict(request) == VERDICT_APPROVE ? STYLE_GOOD : STYLE_PLAIN,
			   is_approval ? verdict : "");
	}
	if (row->columns.tool > 0) {
		put_column(line, row->columns.tool - GAP_COLS, STYLE_MUTED,
			   is_approval ? request->tool : "");
		area_take_left(line, GAP_COLS);
	}
}

static void put_summary(const struct row *row, struct area *line)
{
	const char *word = state_word(row);
	if (word != NULL) {
		put_format(line, STYLE_WARNING, "[%s] ", word);
	}
	put(line, row->is_gone ? STYLE_MUTED : STYLE_PLAIN, row->request->summary);
}

static void put_model_reason(const struct row *row, struct area *line)
{
	const struct request *request = row->request;
	if (!str_empty(request->model_reason) && line->cols >= MIN_REASON_COLS) {
		put_format(line, STYLE_MUTED | STYLE_ITALIC,
			   request->model == MODEL_FAILED ? tr("  no verdict: %s") : "  %s",
			   request->model_reason);
	}
}

static void draw_row(const struct row *row, struct area area)
{
	char *origin = origin_text(row->ui, row->request);
	struct area line = area_inset(area_row(area, 0), 1);
	put_time(row, &line);
	put_badge(row, &line);
	if (area.rows == 1) {
		struct area column = area_take_right(&line, row->columns.origin);
		area_take_left(&column, GAP_COLS);
		put(&column, STYLE_MUTED, origin);
		put_verdict_and_tool(row, &line);
		put_summary(row, &line);
	} else {
		put_summary(row, &line);
		line = area_inset(area_row(area, 1), 1);
		area_take_left(&line, row->columns.mark);
		put_verdict_and_tool(row, &line);
		put(&line, STYLE_MUTED, origin);
	}
	put_model_reason(row, &line);
	free(origin);
}

static struct columns plan_columns(const struct list_view *view, int cols)
{
	const int verdict_cols =
		MAX(put_cols(verdict_label(VERDICT_ASK)), put_cols(verdict_label(VERDICT_APPROVE)));
	struct columns columns = {.mark = view->marked->count > 0 ? 2 : 0,
				  .badge = badge_cols() +
					   (cols >= VERDICT_FROM_COLS ? GAP_COLS : 1)};
	if (view->is_tall) {
		columns.verdict = columns.badge = MAX(columns.badge, verdict_cols + GAP_COLS);
		return columns;
	}
	columns.verdict = cols >= VERDICT_FROM_COLS ? verdict_cols + GAP_COLS : 0;
	for (size_t i = 0; i < view->rows->count && cols >= TOOL_FROM_COLS; i++) {
		const char *tool = view->rows->items[i]->tool;
		const int tool_cols =
			tool == NULL ? 0 : (int)strnlen(tool, MAX_TOOL_COLS) + GAP_COLS;
		columns.tool = MAX(columns.tool, tool_cols);
	}
	return columns;
}

/* What the origins on screen need: up to a quarter, or all that the summaries leave. */
static int origin_cols(const struct ui *ui, const struct list_view *view, struct scroll scroll,
		       int cols, int shared_cols)
{
	if (view->is_tall ||
	    cols < (ui_console(ui)->hosts.count > 1 ? HOST_FROM_COLS : ORIGIN_FROM_COLS)) {
		return 0;
	}
	int wanted = 0;
	int spare = shared_cols;
	for (size_t i = scroll.top; i < MIN(scroll.top + scroll.page, view->rows->count); i++) {
		const struct request *request = view->rows->items[i];
		char *origin = origin_text(ui, request);
		const int origin_needs = put_cols(origin) + GAP_COLS;
		const int leaves = request->model == MODEL_UNASKED && request_is_answerable(request)
					   ? shared_cols - put_cols(request->summary)
					   : 0;
		wanted = MAX(wanted, origin_needs);
		spare = MIN(spare, leaves);
		free(origin);
	}
	return MIN(wanted, MAX(spare, cols / 4 + GAP_COLS));
}

void list_draw(struct ui *ui, const struct list_view *view, struct cursor *cursor, struct area area)
{
	const int height = view->is_tall ? 2 : 1;
	struct columns columns = plan_columns(view, area.cols);
	const int fixed_cols =
		2 + columns.mark + columns.badge + columns.verdict + columns.tool + AGE_COLS;
	cursor_fit(cursor, view->rows->count, area.rows / height);
	columns.origin = origin_cols(ui, view, cursor->scroll, area.cols, area.cols - fixed_cols);
	area_scrollbar(area, cursor->scroll.top * (size_t)height,
		       view->rows->count * (size_t)height);
	for (size_t i = cursor->scroll.top; i < view->rows->count && area.rows >= height; i++) {
		const struct request *request = view->rows->items[i];
		const struct area place = area_take_top(&area, height);
		const struct row row = {
			ui,
			request,
			columns,
			.is_marked = request_list_find(view->marked, request) < view->marked->count,
			.is_gone = i == cursor->index && view->selection_is_gone,
		};
		draw_row(&row, place);
		if (i == cursor->index) {
			area_select(area_part(place, 0, 0, height, place.cols - 1));
		}
	}
}
