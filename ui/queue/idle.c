#include "ui/queue/idle.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "base/path.h"
#include "core/session_tree.h"
#include "ui/frame/link_text.h"

enum {
	LATEST_ENTRIES = 12,
	WORD_COLS = 11,
	TITLE_COLS = 36,
	WIDE_COLS = 72,
	ROOMY_ROWS = 14,
};

static void draw_state(struct ui *ui, struct area *area)
{
	const struct console *console = ui_console(ui);
	struct doc doc = {0};
	for (size_t i = 0; i < console->hosts.count; i++) {
		const struct host *host = console->hosts.items[i];
		if (host->state != LINK_UP) {
			doc_gap(&doc);
			doc_line(&doc, WRAP_WORDS);
			link_explain(&doc, ui, host);
		}
	}
	if (links_are_synced(console)) {
		doc_paragraph(&doc, STYLE_GOOD, glyph(GLYPH_TICK));
		doc_format(&doc, STYLE_HEADING, " %s", tr("Nothing is waiting."));
	} else if (doc.lines.count == 0) {
		doc_paragraph(&doc, STYLE_MUTED, tr("Asking what is waiting."));
	} else {
		doc_paragraph(&doc, STYLE_MUTED, tr("Requests may be waiting there unseen."));
	}
	doc_draw(&doc, area_take_top(area, (int)doc_rows(&doc, area->cols)), NULL);
	doc_finish(&doc);
}

/* False when there is no room for a row under it. */
static bool draw_heading(struct area *area, const char *title, bool is_roomy)
{
	if (area->rows < (is_roomy ? 3 : 2)) {
		return false;
	}
	area_take_top(area, is_roomy ? 1 : 0);
	struct area line = area_take_top(area, 1);
	put_format(&line, STYLE_MUTED, "%s ", title);
	area_fill(line, STYLE_MUTED, glyph(GLYPH_ACROSS));
	return true;
}

static void draw_session(struct area line, const struct session *session)
{
	const bool is_wide = line.cols >= WIDE_COLS;
	const enum style style = session->running ? STYLE_GOOD : STYLE_MUTED;
	put_column(&line, 2, style, glyph(session->running ? GLYPH_ON : GLYPH_OFF));
	if (is_wide) {
		put_column(&line, WORD_COLS - 2, style,
			   session->running ? tr("running") : tr("idle"));
		put_right(&line, STYLE_MUTED,
			  session->cwd != NULL ? path_name(session->cwd) : NULL);
		area_take_right(&line, 2);
	}
	const bool is_active = session->running && session->activity != NULL;
	put_column(&line, is_active ? MIN(TITLE_COLS, line.cols / 2) : line.cols, STYLE_PLAIN,
		   session_label(session));
	if (is_active) {
		area_take_left(&line, 2);
		put(&line, STYLE_MUTED, session->activity);
	}
}

static void draw_sessions(struct ui *ui, struct area *area, int most_rows, bool is_roomy)
{
	struct session_rows rows = session_tree(ui_console(ui));
	struct session_rows live = {0};
	for (int pass = 0; pass < 2; pass++) {
		for (size_t i = 0; i < rows.count; i++) {
			const struct session *session = rows.items[i].session;
			if ((session->live || session->running) &&
			    session->host->state == LINK_UP && session->running == (pass == 0)) {
				LIST_PUSH(&live, rows.items[i]);
			}
		}
	}
	if (live.count > 0 && draw_heading(area, tr("Live sessions"), is_roomy)) {
		const size_t room = (size_t)MAX(1, MIN(most_rows, area->rows));
		const size_t shown =
			live.count > room && room > 1 ? room - 1 : MIN(live.count, room);
		for (size_t i = 0; i < shown; i++) {
			draw_session(area_take_top(area, 1), live.items[i].session);
		}
		if (shown < live.count && shown < room) {
			struct area line = area_take_top(area, 1);
			put_format(&line, STYLE_MUTED, tr("%zu more"), live.count - shown);
		}
	}
	free(live.items);
	free(rows.items);
}

static void draw_entry(struct area line, const struct entry *entry, int64_t now_ms)
{
	const int64_t at_ms = entry->settled_at_ms != 0 ? entry->settled_at_ms : entry->asked_at_ms;
	const bool is_wide = line.cols >= WIDE_COLS;
	put_column(&line, 7, STYLE_MUTED,
		   local_time_text(at_ms, now_ms - at_ms < DAY_MS ? "%R" : "%m-%d").text);
	put_column(&line, WORD_COLS - (is_wide ? 0 : 1), outcome_style(entry->outcome),
		   outcome_label(entry->outcome));
	if (is_wide) {
		put_column(&line, WORD_COLS, STYLE_MUTED, decider_label(entry->by));
		struct area title = area_take_right(&line, line.cols / 3);
		area_take_left(&title, 2);
		put_right(&title, STYLE_MUTED, entry->title);
	}
	put(&line, STYLE_PLAIN, entry->summary);
}

void idle_draw(struct feed *latest, struct area area)
{
	const bool is_roomy = area.rows >= ROOMY_ROWS;
	const struct entry_list *entries = &latest->page.entries;
	const unsigned settled = 1U << OUTCOME_APPROVED | 1U << OUTCOME_REJECTED |
				 1U << OUTCOME_ANSWERED | 1U << OUTCOME_DISMISSED |
				 1U << OUTCOME_CANCELLED | 1U << OUTCOME_UNKNOWN;
	feed_keep(latest, &(struct ledger_query){.filter.outcomes = settled,
						 .limit = LATEST_ENTRIES,
						 .brief = true});
	area = area_inset(area, 1);
	area_take_top(&area, is_roomy ? 1 : 0);
	draw_state(latest->ui, &area);
	draw_sessions(latest->ui, &area, entries->count > 0 ? area.rows / 2 - 1 : area.rows,
		      is_roomy);
	if (entries->count > 0 && draw_heading(&area, tr("Latest decisions"), is_roomy)) {
		for (size_t i = 0; i < entries->count && area.rows > 0; i++) {
			draw_entry(area_take_top(&area, 1), entries->items[i],
				   ui_now(latest->ui).wall_ms);
		}
	}
}
