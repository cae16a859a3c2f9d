/* Standing conditions that the user must know about, the most urgent first. */
#include <stdlib.h>

#include "base/i18n.h"
#include "base/path.h"
#include "core/ledger.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/frame/frame.h"
#include "ui/frame/link_text.h"
#include "ui/state.h"

enum {
	ROWS_PER_BANNER_ROW = 4,
};

struct banners {
	struct banner {
		enum style style;
		char *text;
		const struct host *link; /* set when there is more to say about this host's link */
	} * items;
	size_t count;
	size_t capacity;
};

static void add(struct banners *banners, enum style style, char *text)
{
	struct banner banner = {.style = style};
	banner.text = text;
	LIST_PUSH(banners, banner);
}

static void add_link(struct banners *banners, struct ui *ui, const struct host *host,
		     bool with_links)
{
	if (host->state == LINK_UP && login_expires_soon(ui, host)) {
		add(banners, STYLE_WARNING,
		    xasprintf(tr("The login to %s expires on %s. Press %s to renew it."),
			      host->name, local_time_text(host->login_expires_at_ms, "%F %R").text,
			      ui_key(ui, ACTION_LOGIN).text));
	}
	if (host->state == LINK_UP || link_is_first_try(host) || !with_links) {
		return;
	}
	LIST_PUSH(banners, ((struct banner){STYLE_DANGER, link_brief_text(ui, host), host}));
}

static void add_bypass(struct banners *banners, struct ui *ui, const struct mode_setting *setting)
{
	if (!mode_is_bypass(setting->mode) || setting->expires_at_ms <= ui->now.wall_ms) {
		return;
	}
	const char *whom = str_or(setting->session, tr("every session without a mode of its own"));
	for (size_t i = 0; setting->session != NULL && i < ui->console->hosts.count; i++) {
		const struct session *session =
			host_session(ui->console->hosts.items[i], setting->session);
		whom = session != NULL ? session_label(session) : whom;
	}
	const char *mode = mode_name(setting->mode);
	const bool is_today = setting->expires_at_ms - ui->now.wall_ms < DAY_MS;
	add(banners, STYLE_DANGER,
	    setting->expires_at_ms == NEVER
		    ? xasprintf(tr("%s is on, with no end, for: %s"), mode, whom)
		    : xasprintf(tr("%s is on until %s for: %s"), mode,
				local_time_text(setting->expires_at_ms, is_today ? "%R" : "%F %R")
					.text,
				whom));
}

static struct banners collect(struct ui *ui, bool with_links)
{
	const struct console *console = ui->console;
	const struct key_text key = ui_key(ui, ACTION_REVIEW);
	const char *config_failure = ui->ports.config_failure(ui->ports.context);
	struct banners banners = {0};
	if (console->alarm.text != NULL) {
		add(&banners, STYLE_DANGER | STYLE_REVERSE,
		    xasprintf(tr("%s Press %s to acknowledge."), console->alarm.text, key.text));
	}
	for (size_t i = 0; i < console->hosts.count; i++) {
		add_link(&banners, ui, console->hosts.items[i], with_links);
	}
	if (ui->ports.held_change(ui->ports.context) != NULL) {
		add(&banners, STYLE_DANGER,
		    xasprintf(tr("A change to the settings or rules waits for you. Press %s to "
				 "review it."),
			      key.text));
	}
	if (console->backlog_question > 0) {
		add(&banners, STYLE_WARNING,
		    xasprintf(tr("Requests from before this console started are held back. Press "
				 "%s to decide."),
			      key.text));
	}
	if (console->ledger_failure != NULL) {
		add(&banners, STYLE_DANGER,
		    xasprintf(tr("The ledger cannot be written, so nothing is approved "
				 "automatically: %s"),
			      console->ledger_failure));
	}
	if (config_failure != NULL) {
		add(&banners, STYLE_WARNING,
		    xasprintf(tr("The last good settings stay in force: %s"), config_failure));
	}
	for (size_t i = 0; i < console->policy->modes.count; i++) {
		add_bypass(&banners, ui, &console->policy->modes.items[i]);
	}
	if (console->exposing_session != NULL) {
		const struct session *session = console->exposing_session;
		char *folder = path_abbreviate(str_or(session->cwd, ""), session->host->home);
		add(&banners, STYLE_WARNING,
		    xasprintf(tr("The workspace %s contains this console's own folders, so its "
				 "agent can edit them."),
			      folder));
		free(folder);
	}
	return banners;
}

static void banners_finish(struct banners *banners)
{
	for (size_t i = 0; i < banners->count; i++) {
		free(banners->items[i].text);
	}
	free(banners->items);
}

static struct doc banners_doc(const struct banners *banners, struct ui *ui, bool in_full)
{
	struct doc doc = {0};
	for (size_t i = 0; i < banners->count; i++) {
		const struct banner *banner = &banners->items[i];
		if (in_full) {
			doc_gap(&doc);
		}
		doc_paragraph(&doc, banner->style | STYLE_REVERSE, " ! ");
		doc_add(&doc, STYLE_PLAIN, " ");
		doc_hang(&doc);
		if (in_full && banner->link != NULL) {
			link_explain(&doc, ui, banner->link);
		} else {
			doc_add(&doc, banner->style, banner->text);
		}
	}
	return doc;
}

static void draw_one_line_each(const struct banners *banners, struct area area)
{
	for (size_t i = 0; i < banners->count && area.rows > 0; i++) {
		struct area line = area_take_top(&area, 1);
		if (area.rows == 0 && i + 1 < banners->count) {
			char *more = xasprintf(" +%zu", banners->count - i - 1);
			put_right(&line, STYLE_BOLD, more);
			free(more);
		}
		put(&line, banners->items[i].style | STYLE_REVERSE, " ! ");
		put(&line, STYLE_PLAIN, " ");
		put(&line, banners->items[i].style, banners->items[i].text);
	}
}

void banners_draw(struct ui *ui, struct area *area, bool with_links)
{
	struct banners banners = collect(ui, with_links);
	struct doc doc = banners_doc(&banners, ui, false);
	const size_t most = (size_t)MAX(1, area->rows / ROWS_PER_BANNER_ROW);
	const size_t rows = doc_rows(&doc, area->cols - 2);
	if (rows <= most || banners.count == 1) {
		doc_draw(&doc, area_inset(area_take_top(area, (int)MIN(rows, most)), 1), NULL);
	} else {
		draw_one_line_each(
			&banners,
			area_inset(area_take_top(area, (int)MIN(banners.count, most)), 1));
	}
	doc_finish(&doc);
	banners_finish(&banners);
}

void banners_offer(struct ui *ui, struct offers *offers)
{
	for (size_t i = 0; i < ui->console->hosts.count; i++) {
		const struct host *host = ui->console->hosts.items[i];
		if (host->state == LINK_LOGIN_NEEDED || login_expires_soon(ui, host)) {
			offer(offers, ACTION_LOGIN, tr("log in"));
		}
		if (host->state != LINK_UP &&
		    (host->state != LINK_CONNECTING || host->cause != NULL)) {
			offer(offers, ACTION_RETRY, tr("retry now"));
		}
	}
	struct banners banners = collect(ui, true);
	if (banners.count > 0) {
		offer(offers, ACTION_REVIEW,
		      ui->console->alarm.text != NULL ? tr("acknowledge") : tr("warnings"));
	}
	banners_finish(&banners);
}

static void acknowledge(struct ui *ui, void *context)
{
	/* One that came while the dialog was open has not been read. */
	if (*(unsigned *)context == ui->console->alarm.serial) {
		ui_send(ui, &(struct event){.kind = EVENT_ACKNOWLEDGE});
	}
}

void banners_review(struct ui *ui)
{
	const bool has_alarm = ui->console->alarm.text != NULL;
	if (!has_alarm && ui->ports.held_change(ui->ports.context) != NULL) {
		dialog_held_change(ui);
		return;
	}
	if (!has_alarm && ui->console->backlog_question > 0) {
		dialog_backlog(ui);
		return;
	}
	struct banners banners = collect(ui, true);
	unsigned *serial = xmalloc(sizeof(*serial));
	*serial = ui->console->alarm.serial;
	dialog_confirm(ui, &(struct confirmation){
				   .head = {tr("Warnings"), banners_doc(&banners, ui, true),
					    has_alarm, serial, .release = free},
				   .verb = tr("acknowledge"),
				   .accept = has_alarm ? acknowledge : NULL,
			   });
	banners_finish(&banners);
}
