/* The lines above a request, which stay in view while it scrolls. */
#include <stdlib.h>

#include "base/i18n.h"
#include "base/path.h"
#include "ui/content/call.h"
#include "ui/modal.h"
#include "ui/queue/detail.h"

enum {
	GAP_COLS = 3,
	STATUS_ROWS = 2,
};

/* The end of a path says the most, so a long one loses its start. */
static void put_folder(struct area *line, int cols, const char *folder)
{
	struct area column = area_take_left(line, cols);
	if (put_cols(folder) > column.cols) {
		put(&column, STYLE_MUTED, glyph(GLYPH_ELLIPSIS));
		while (*folder != '\0' &&
		       (put_cols(folder) > column.cols || (*folder & 0xc0) == 0x80)) {
			folder++;
		}
	}
	put(&column, STYLE_PLAIN, folder);
}

static void put_place(struct area *line, int cols, const char *title, const char *folder)
{
	const int spare = cols - GAP_COLS - put_cols(title);
	const int folder_cols = MIN(put_cols(folder), MAX(spare, cols / 2));
	put_column(line, MIN(put_cols(title), cols - folder_cols - GAP_COLS), STYLE_HEADING, title);
	area_take_left(line, GAP_COLS);
	put_folder(line, folder_cols, folder);
}

static void draw_session(struct ui *ui, const struct request *request, struct area *area)
{
	const struct session *session = request->session;
	const enum mode mode = policy_mode(ui_console(ui)->policy, session->id, ui_now(ui).wall_ms);
	const char *access = access_wanted_text(request->access);
	char *title = ui_console(ui)->hosts.count > 1
			      ? xasprintf("%s %s %s", session->host->name, glyph(GLYPH_DOT),
					  session_label(session))
			      : xstrdup(session_label(session));
	char *folder = path_abbreviate(str_or(session->cwd, ""), session->host->home);
	char *preset = session->preset == NULL
			       ? xstrdup("")
			       : xasprintf("%s %s ", session->preset, glyph(GLYPH_DOT));
	const int terms_cols = put_cols(preset) + put_cols(mode_name(mode)) +
			       (access != NULL ? put_cols(access) + GAP_COLS : 0);
	const int place_cols = put_cols(title) + put_cols(folder) + 2 * GAP_COLS;

	struct area line = area_inset(area_take_top(area, 1), 1);
	const bool is_one_line = MIN(place_cols, line.cols / 2) + terms_cols <= line.cols;
	put_place(&line, is_one_line ? line.cols - terms_cols - GAP_COLS : line.cols, title,
		  folder);
	area_take_left(&line, GAP_COLS);
	if (!is_one_line) {
		line = area_inset(area_take_top(area, 1), 1);
	}
	if (terms_cols <= line.cols || access == NULL) {
		put(&line, preset_lacks_sandbox(session->preset) ? STYLE_DANGER : STYLE_MUTED,
		    preset);
	} else if (terms_cols - put_cols(preset) + put_cols(tr("mode")) < line.cols) {
		/* By itself, "ask" would read as the verdict. */
		put_format(&line, STYLE_MUTED, "%s ", tr("mode"));
	}
	put_right(&line, request->access == ACCESS_FULL ? STYLE_WARNING | STYLE_BOLD : STYLE_PLAIN,
		  access);
	area_take_right(&line, access != NULL ? 1 : 0);
	put(&line, mode == MODE_ASK ? STYLE_MUTED : mode_style(mode), mode_name(mode));
	free(preset);
	free(folder);
	free(title);
}

/* A new sentence, or NULL when the request simply waits. */
static char *status_text(struct ui *ui, const struct request *request)
{
	const int64_t now_ms = ui_now(ui).steady_ms;
	if (request->state == REQUEST_INTERRUPTED) {
		return xstrdup(tr("Interrupted: the host dropped this before anyone answered. It "
				  "did not run."));
	}
	if (request->state != REQUEST_WAITING) {
		return xstrdup(tr("The answer is on its way."));
	}
	if (request->stale) {
		return xstrdup(tr("The link is down. This can be answered once it is back."));
	}
	if (request->failure != NULL) {
		return xasprintf(tr("The last answer did not arrive: %s"), request->failure);
	}
	if (request->typing) {
		return NULL;
	}
	if (request->timeout_at_ms != NEVER) {
		return xasprintf(request->timeout_approves ? tr("The timeout approves this in %s.")
							   : tr("The timeout rejects this in %s."),
				 ui_countdown(ui, request->timeout_at_ms - now_ms).text);
	}
	if (request->expired) {
		return xstrdup(tr("The agent has gone on, but an answer still reaches it."));
	}
	if (request->expires_at_ms != NEVER) {
		return xasprintf(tr("The agent goes on without an answer in %s."),
				 ui_countdown(ui, request->expires_at_ms - now_ms).text);
	}
	return NULL;
}

void detail_draw_head(struct ui *ui, const struct request *request, struct area *area)
{
	if (request->session == NULL) {
		return;
	}
	draw_session(ui, request, area);
	char *status = status_text(ui, request);
	if (status != NULL) {
		struct doc doc = {0};
		doc_paragraph(&doc, STYLE_WARNING | STYLE_BOLD, status);
		const int rows = (int)MIN(doc_rows(&doc, area->cols - 2), STATUS_ROWS);
		doc_draw(&doc, area_inset(area_take_top(area, rows), 1), NULL);
		doc_finish(&doc);
		free(status);
	}
}
