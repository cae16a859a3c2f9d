/* The top line. As it narrows, the link's state, the count and a bypass are the last to go. */
#include <stdlib.h>

#include "base/i18n.h"
#include "ui/doc.h"
#include "ui/frame/frame.h"
#include "ui/state.h"

/* Each leaves out one thing more than the one before. */
enum thrift {
	THRIFT_NONE,
	THRIFT_PROGRAM,
	THRIFT_TAB_GAPS,
	THRIFT_OTHER_TAB_NAMES,
	THRIFT_HOST_NAMES,
	THRIFT_OTHER_TABS,
	THRIFT_ALERT,
	THRIFT_TAB_NAME,
};

static const struct link_look {
	enum glyph glyph;
	enum style style;
	const char *word;
} link_looks[] = {
	[LINK_CONNECTING] = {GLYPH_OFF, STYLE_WARNING, N_("connecting")},
	[LINK_UP] = {GLYPH_ON, STYLE_GOOD, N_("online")},
	[LINK_DOWN] = {GLYPH_CROSS, STYLE_DANGER, N_("offline")},
	[LINK_LOGIN_NEEDED] = {GLYPH_CROSS, STYLE_DANGER, N_("login needed")},
	[LINK_UNSUPPORTED] = {GLYPH_CROSS, STYLE_DANGER, N_("unsupported")},
};

static void add_links(struct doc *doc, const struct console *console, enum thrift thrift)
{
	size_t up = 0;
	for (size_t i = 0; i < console->hosts.count; i++) {
		up += console->hosts.items[i]->state == LINK_UP;
	}
	if (thrift >= THRIFT_HOST_NAMES && console->hosts.count > 1) {
		const struct link_look *look =
			&link_looks[up == console->hosts.count ? LINK_UP : LINK_DOWN];
		doc_format(doc, look->style, "%s %zu/%zu  ", glyph(look->glyph), up,
			   console->hosts.count);
		return;
	}
	for (size_t i = 0; i < console->hosts.count; i++) {
		const struct host *host = console->hosts.items[i];
		const struct link_look *look = &link_looks[host->state];
		doc_add(doc, look->style, glyph(look->glyph));
		if (thrift < THRIFT_HOST_NAMES) {
			doc_format(doc, STYLE_PLAIN, " %s", host->name);
		}
		if (host->state != LINK_UP) {
			doc_format(doc, look->style, " %s", tr(look->word));
		}
		doc_add(doc, STYLE_PLAIN,
			thrift < THRIFT_HOST_NAMES || host->state != LINK_UP ? "  " : " ");
	}
}

bool links_are_synced(const struct console *console)
{
	for (size_t i = 0; i < console->hosts.count; i++) {
		if (!console->hosts.items[i]->synced) {
			return false;
		}
	}
	return true;
}

static void add_count(struct doc *doc, const struct console *console)
{
	const size_t waiting = console_waiting(console);
	if (waiting == 0 && !links_are_synced(console)) {
		doc_add(doc, STYLE_MUTED, tr("? waiting"));
	} else {
		doc_format(doc, waiting > 0 ? STYLE_BOLD : STYLE_MUTED, tr("%zu waiting"), waiting);
	}
}

static void add_mode(struct doc *doc, struct ui *ui)
{
	const struct policy *policy = ui->console->policy;
	bool bypasses = false;
	for (size_t i = 0; i < policy->modes.count; i++) {
		const struct mode_setting *setting = &policy->modes.items[i];
		bypasses |=
			mode_is_bypass(setting->mode) && setting->expires_at_ms > ui->now.wall_ms;
	}
	if (bypasses) {
		doc_add(doc, STYLE_PLAIN, "  ");
		doc_format(doc, STYLE_DANGER | STYLE_REVERSE, " %s ", tr("BYPASS"));
	} else if (policy_mode(policy, NULL, ui->now.wall_ms) == MODE_AUTO) {
		doc_format(doc, mode_style(MODE_AUTO), "  %s", mode_name(MODE_AUTO));
	}
}

static void add_alert(struct doc *doc, struct ui *ui)
{
	const struct console *console = ui->console;
	if (console->snoozed_until_ms > ui->now.steady_ms) {
		doc_format(doc, STYLE_WARNING, "  %s ", glyph(GLYPH_NOTE));
		if (console_waiting(console) == 0) {
			doc_add(doc, STYLE_WARNING, tr("snoozed"));
			ui_redraw_at(ui, console->snoozed_until_ms);
		} else {
			doc_format(doc, STYLE_WARNING, tr("snoozed %s"),
				   ui_countdown(ui, console->snoozed_until_ms - ui->now.steady_ms)
					   .text);
		}
	} else if (!console->settings->alerts.enabled) {
		doc_format(doc, STYLE_MUTED, "  %s %s", glyph(GLYPH_NOTE), tr("off"));
	} else if (console->cadence.running) {
		const int64_t next_ms =
			MAX(console->cadence.next_ms, console->cadence.quiet_until_ms);
		doc_format(doc, STYLE_MUTED, "  %s %s", glyph(GLYPH_NOTE),
			   ui_countdown(ui, next_ms - ui->now.steady_ms).text);
	}
}

static void add_tabs(struct doc *doc, const struct ui *ui, enum thrift thrift)
{
	for (enum screen_index screen = 0; screen < SCREEN_COUNT; screen++) {
		const enum action action = ACTION_QUEUE + screen;
		const char *name = tr(action_table[action].help);
		const struct key_text key = ui_key(ui, action);
		if (screen == ui->current && thrift < THRIFT_TAB_NAME) {
			doc_format(doc, STYLE_REVERSE | STYLE_BOLD, " %s %s ", key.text, name);
		} else if (thrift < THRIFT_OTHER_TAB_NAMES) {
			const bool is_tight = thrift == THRIFT_TAB_GAPS;
			doc_format(doc, STYLE_KEY,
				   is_tight && screen < ui->current ? "%s " : " %s ", key.text);
			doc_format(doc, STYLE_PLAIN,
				   is_tight && screen > ui->current ? "%s" : "%s ", name);
		} else if (thrift < THRIFT_OTHER_TABS) {
			doc_format(doc, STYLE_KEY, screen < ui->current ? "%s " : " %s", key.text);
		}
	}
}

void header_draw(struct ui *ui, struct area line)
{
	bool is_drawn = false;
	for (enum thrift thrift = THRIFT_NONE; !is_drawn; thrift++) {
		struct doc status = {0};
		struct doc tabs = {0};
		doc_paragraph(&status, STYLE_HEADING,
			      thrift < THRIFT_PROGRAM ? "dsh-console  " : "");
		add_links(&status, ui->console, thrift);
		add_count(&status, ui->console);
		add_mode(&status, ui);
		if (thrift < THRIFT_ALERT) {
			add_alert(&status, ui);
		}
		add_tabs(&tabs, ui, thrift);
		const int tab_cols = put_cols(buf_str(&tabs.text));
		is_drawn = put_cols(buf_str(&status.text)) + 1 + tab_cols <= line.cols ||
			   thrift == THRIFT_TAB_NAME;
		if (is_drawn) {
			doc_draw(&tabs, area_take_right(&line, tab_cols), NULL);
			doc_draw(&status, line, NULL);
		}
		doc_finish(&status);
		doc_finish(&tabs);
	}
}
