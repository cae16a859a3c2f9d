/* Every session of every host, with subagents under their parents. */
#include <stdlib.h>

#include "base/i18n.h"
#include "base/path.h"
#include "core/session_tree.h"
#include "ui/screen.h"
#include "ui/screens/panes.h"
#include "ui/screens/session_detail.h"

enum {
	DETAIL_ROWS = 8,
	MAX_INDENT = 4,
	MIN_TITLE_COLS = 18,
	MAX_CELL_COLS = 30,
};

/* After the state and the title, in the order in which they are left out for lack of room. */
enum column {
	COLUMN_AGE,
	COLUMN_PRESET,
	COLUMN_FOLDER,
	COLUMN_HOST,
	COLUMN_MODE,
	COLUMN_STATE,
	COLUMN_COUNT,
};

struct sessions {
	struct ui *ui;
	char *filter;
	struct session_rows rows;
	const struct session *selected; /* stays, wherever its row moves */
	struct cursor cursor;
	int cols[COLUMN_COUNT];
	int title_cols;
	bool opened; /* the detail fills the screen */
	struct scroll scroll;
};

struct cell_text {
	char *text;
	enum style style;
};

static const char *const headings[COLUMN_COUNT] = {
	[COLUMN_AGE] = N_("ACTIVE"), [COLUMN_PRESET] = N_("PRESET"), [COLUMN_FOLDER] = N_("FOLDER"),
	[COLUMN_HOST] = N_("HOST"),  [COLUMN_MODE] = N_("MODE"),     [COLUMN_STATE] = N_("STATE"),
};

static const enum column after_title[] = {COLUMN_HOST, COLUMN_FOLDER, COLUMN_PRESET, COLUMN_MODE,
					  COLUMN_AGE};

static struct cell_text state_text(const struct session_row *row)
{
	if (row->session->host->state != LINK_UP) {
		return (struct cell_text){xstrdup(tr("no link")), STYLE_DANGER};
	}
	if (row->waiting > 0) {
		return (struct cell_text){xasprintf(tr("%zu waiting"), row->waiting),
					  STYLE_WARNING | STYLE_BOLD};
	}
	if (row->session->running) {
		return (struct cell_text){xstrdup(tr("running")), STYLE_GOOD};
	}
	return (struct cell_text){xstrdup(row->session->live ? tr("idle") : tr("stored")),
				  STYLE_MUTED};
}

/* Free the text, which may be NULL. */
static struct cell_text cell_text(struct ui *ui, const struct session_row *row, enum column column)
{
	const struct session *session = row->session;
	int64_t now_ms = ui_now(ui).wall_ms;

	switch (column) {
	case COLUMN_STATE:
		return state_text(row);
	case COLUMN_MODE: {
		enum mode mode = policy_mode(ui_console(ui)->policy, session->id, now_ms);

		return (struct cell_text){xstrdup(mode_name(mode)), mode_style(mode)};
	}
	case COLUMN_HOST:
		return (struct cell_text){xstrdup(session->host->name), STYLE_PLAIN};
	case COLUMN_FOLDER:
		return (struct cell_text){
			path_abbreviate(str_or(session->cwd, ""), session->host->home),
			STYLE_PLAIN};
	case COLUMN_PRESET:
		return (struct cell_text){xstrdup(session->preset),
					  preset_lacks_sandbox(session->preset) ? STYLE_DANGER
										: STYLE_PLAIN};
	default: {
		int64_t age_ms = now_ms - session->updated_at_ms;
		const char *text = session->updated_at_ms == 0 ? NULL : tr("now");

		/* Whole minutes, so that an idle screen is not painted every second. */
		if (text && age_ms >= MINUTE_MS) {
			return (struct cell_text){xstrdup(ui_age(ui, age_ms).text), STYLE_MUTED};
		}
		ui_countdown(ui, text ? 2 * MINUTE_MS - age_ms : NEVER);
		return (struct cell_text){xstrdup(text), STYLE_MUTED};
	}
	}
}

/* The call behind a question or a plan reads as raw JSON, so its summary stands in for it. */
static const char *activity_text(const struct ui *ui, const struct session *session)
{
	const struct request_list *queue = &ui_console(ui)->queue;

	for (size_t i = 0; i < queue->count; i++) {
		if (queue->items[i]->session == session && queue->items[i]->kind != KIND_APPROVAL) {
			return queue->items[i]->summary;
		}
	}
	return session->activity;
}

static void list_sessions(struct sessions *self)
{
	size_t kept = 0;

	free(self->rows.items);
	self->rows = session_tree(ui_console(self->ui));
	for (size_t i = 0; i < self->rows.count; i++) {
		const struct session *session = self->rows.items[i].session;
		const char *texts[] = {session_label(session), session->cwd, session->id,
				       session->preset, session->host->name};

		if (filter_matches(self->filter, texts, ARRAY_LEN(texts))) {
			self->cursor.index = session == self->selected ? kept : self->cursor.index;
			self->rows.items[kept++] = self->rows.items[i];
		}
	}
	self->rows.count = kept;
	self->cursor.index = MIN(self->cursor.index, MAX(kept, 1) - 1);
	self->selected = kept > 0 ? self->rows.items[self->cursor.index].session : NULL;
}

static void fit_columns(struct sessions *self, struct area list)
{
	int room = list.cols - 2 - MIN_TITLE_COLS;

	cursor_fit(&self->cursor, self->rows.count, list.rows);
	size_t end = MIN(self->cursor.scroll.top + (size_t)list.rows, self->rows.count);
	for (int column = COLUMN_COUNT; column-- > 0;) {
		int cols = put_cols(tr(headings[column]));

		for (size_t i = self->cursor.scroll.top; i < end; i++) {
			char *text = cell_text(self->ui, &self->rows.items[i], column).text;
			int needed = MIN(put_cols(text), MAX_CELL_COLS);

			cols = MAX(cols, needed);
			free(text);
		}
		bool wanted = column != COLUMN_HOST || ui_console(self->ui)->hosts.count > 1;
		self->cols[column] =
			wanted && (cols + 2 <= room || column == COLUMN_STATE) ? cols : 0;
		room -= self->cols[column] > 0 ? cols + 2 : 0;
	}
	self->title_cols = MIN_TITLE_COLS;
	for (size_t i = self->cursor.scroll.top; i < end; i++) {
		const struct session_row *row = &self->rows.items[i];
		int needed = put_cols(session_label(row->session)) +
			     2 * (int)MIN(row->depth, MAX_INDENT);

		self->title_cols = MAX(self->title_cols, needed);
	}
	self->title_cols = MIN(self->title_cols, MIN_TITLE_COLS + room);
}

static void put_column_of(struct sessions *self, struct area *line, const struct session_row *row,
			  enum column column)
{
	struct cell_text cell =
		row ? cell_text(self->ui, row, column)
		    : (struct cell_text){xstrdup(tr(headings[column])), STYLE_MUTED};

	put_cell(line, self->cols[column], cell.style, cell.text);
	free(cell.text);
}

/* Without a row, the headings. */
static void put_columns(struct sessions *self, struct area line, const struct session_row *row)
{
	put_column_of(self, &line, row, COLUMN_STATE);
	struct area title = area_take_left(&line, self->title_cols);
	if (row && row->depth > 0) {
		put_format(&title, STYLE_MUTED, "%*s%s ",
			   2 * (int)(MIN(row->depth, MAX_INDENT) - 1), "", glyph(GLYPH_BRANCH));
	}
	put(&title, row && row->session->live ? STYLE_PLAIN : STYLE_MUTED,
	    row ? session_label(row->session) : tr("SESSION"));
	area_take_left(&line, 2);
	for (size_t i = 0; i < ARRAY_LEN(after_title); i++) {
		put_column_of(self, &line, row, after_title[i]);
	}
	if (row && row->session->running && line.cols >= MIN_TITLE_COLS) {
		put(&line, STYLE_CODE, activity_text(self->ui, row->session));
	}
}

static void draw_row(void *context, size_t index, struct area line)
{
	struct sessions *self = context;

	put_columns(self, line, &self->rows.items[index]);
}

static void draw_detail(struct sessions *self, struct area area, struct scroll *scroll)
{
	struct doc doc = {0};

	session_describe(&doc, self->ui, self->selected);
	doc_view(&doc, area, scroll);
	doc_finish(&doc);
}

static void draw_empty(const struct sessions *self, struct area area)
{
	const struct console *console = ui_console(self->ui);
	bool listed = true;

	for (size_t i = 0; i < console->hosts.count; i++) {
		const struct host *host = console->hosts.items[i];

		if (host->state != LINK_UP && host->cause) {
			panes_message(area, STYLE_DANGER, host->cause, host->cure);
			return;
		}
		listed = listed && host->listed;
	}
	if (!listed) {
		panes_message(area, STYLE_MUTED, tr("Asking DSH for its sessions."), NULL);
	} else if (!str_empty(self->filter)) {
		panes_message(area, STYLE_PLAIN, tr("No session matches the filter."), NULL);
	} else {
		panes_message(area, STYLE_PLAIN, tr("There are no sessions yet."),
			      tr("Start one in DSH, and it appears here."));
	}
}

static void draw(void *context, struct area area)
{
	struct sessions *self = context;

	list_sessions(self);
	if (!self->selected) {
		self->opened = false;
		draw_empty(self, area);
	} else if (self->opened) {
		draw_detail(self, area, &self->scroll);
	} else {
		struct panes panes = panes_split(area, self->rows.count + 1, DETAIL_ROWS);
		struct area heading = area_take_top(&panes.list, 1);

		fit_columns(self, panes.list);
		put_columns(self, area_inset(heading, 1), NULL);
		panes_list(panes.list, &self->cursor, self->rows.count, draw_row, self);
		draw_detail(self, panes.detail, NULL);
	}
}

static void offers(void *context, struct offers *offers)
{
	const struct sessions *self = context;

	if (self->opened) {
		offer(offers, ACTION_BACK, tr("back"));
	} else if (self->selected) {
		bool waits = self->rows.items[self->cursor.index].waiting > 0;

		offer(offers, ACTION_OPEN, waits ? tr("go to request") : tr("open"));
	}
	ui_offer_session(offers, self->selected);
}

static bool act(void *context, enum action action)
{
	struct sessions *self = context;

	if (self->opened && action == ACTION_BACK) {
		self->opened = false;
	} else if (self->selected && !self->opened && action == ACTION_OPEN) {
		self->opened = !ui_show_request_of(self->ui, self->selected);
		self->scroll = (struct scroll){0};
	} else if (self->selected && !self->opened && cursor_act(&self->cursor, action)) {
		self->cursor.index = MIN(self->cursor.index, self->rows.count - 1);
		self->selected = self->rows.items[self->cursor.index].session;
	} else {
		return (self->opened && scroll_act(&self->scroll, action)) ||
		       ui_act_on_session(self->ui, action, self->selected);
	}
	return true;
}

static void filter(void *context, const char *text)
{
	struct sessions *self = context;

	str_set(&self->filter, text);
	/* A search starts at its first match. Clearing it stays on what was found. */
	if (*text) {
		self->selected = NULL;
		self->cursor.index = 0;
	}
	self->opened = false;
}

static void *create(struct ui *ui)
{
	struct sessions *self = xcalloc(1, sizeof(*self));

	self->ui = ui;
	return self;
}

static void destroy(void *context)
{
	struct sessions *self = context;

	free(self->rows.items);
	free(self->filter);
	free(self);
}

const struct screen_ops sessions_screen = {
	.create = create,
	.destroy = destroy,
	.draw = draw,
	.offers = offers,
	.act = act,
	.filter = filter,
};
