#include "ui/screens/session_detail.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "base/path.h"

enum {
	REQUESTS_SHOWN = 4,
};

/* Returns how many there are. */
static size_t describe_requests(struct doc *doc, const struct request_list *queue,
				const struct session *session)
{
	size_t count = 0;

	for (size_t i = 0; i < queue->count; i++) {
		const struct request *request = queue->items[i];

		if (request->session == session && request_waits(request) &&
		    count++ < REQUESTS_SHOWN) {
			doc_fact(doc, count == 1 ? tr("Waits for") : "", STYLE_WARNING,
				 request->summary);
		}
	}
	if (count > REQUESTS_SHOWN) {
		doc_label(doc, "");
		doc_format(doc, STYLE_WARNING, tr("%zu more"), count - REQUESTS_SHOWN);
	}
	return count;
}

static void describe_mode(struct doc *doc, struct ui *ui, const struct session *session)
{
	int64_t now_ms = ui_now(ui).wall_ms;
	const struct mode_setting *setting =
		policy_mode_setting(ui_console(ui)->policy, session->id, now_ms);
	enum mode mode = setting ? setting->mode : MODE_ASK;

	doc_fact(doc, tr("Mode"), mode_style(mode), mode_name(mode));
	if (!setting || !setting->session) {
		doc_format(doc, STYLE_MUTED, " %s %s", glyph(GLYPH_DOT), tr("the default"));
	}
	if (setting && setting->expires_at_ms != NEVER) {
		doc_format(doc, STYLE_MUTED, " %s ", glyph(GLYPH_DOT));
		doc_format(doc, STYLE_MUTED, tr("ends in %s"),
			   ui_countdown(ui, setting->expires_at_ms - now_ms).text);
	}
	doc_add(doc, STYLE_PLAIN, "\n");
	doc_add(doc, STYLE_MUTED,
		preset_never_asks(session->preset)
			? tr("DSH never asks under this preset, so modes have no effect.")
			: tr(mode_consequence(mode)));
	const char *plugin_mode = str_or(session->plugin_mode, session->host->plugin_mode);
	if (plugin_mode) {
		doc_label(doc, tr("Plugin"));
		doc_format(doc, STYLE_WARNING,
			   tr("dsh-approval-mode is set to %s, and acts before this console is "
			      "asked."),
			   plugin_mode);
	}
}

void session_describe(struct doc *doc, struct ui *ui, const struct session *session)
{
	const struct session *parent =
		session->parent_id ? host_session(session->host, session->parent_id) : NULL;
	char *folder = path_abbreviate(str_or(session->cwd, ""), session->host->home);
	bool unconfined = preset_lacks_sandbox(session->preset);

	doc_paragraph(doc, STYLE_HEADING, session_label(session));
	if (describe_requests(doc, &ui_console(ui)->queue, session) == 0) {
		doc_fact(doc, tr("Last call"), STYLE_CODE, session->activity);
	}
	doc_fact(doc, tr("Folder"), STYLE_PLAIN, folder);
	doc_fact(doc, tr("Preset"), unconfined ? STYLE_DANGER : STYLE_PLAIN, session->preset);
	if (unconfined) {
		doc_format(doc, STYLE_DANGER, " %s %s", glyph(GLYPH_DOT), tr("no sandbox"));
	}
	describe_mode(doc, ui, session);
	doc_fact(doc, session->subagent ? tr("Started by") : tr("Forked from"), STYLE_PLAIN,
		 parent ? session_label(parent) : session->parent_id);
	doc_fact(doc, tr("Host"), STYLE_PLAIN, session->host->name);
	doc_fact(doc, tr("Id"), STYLE_PLAIN, session->id);
	doc_fact(doc, session->subagent ? tr("Its task") : tr("You asked"), STYLE_PLAIN,
		 session->user_message);
	free(folder);
}
