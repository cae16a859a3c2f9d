#include "base/i18n.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

enum {
	KEY_COLS = 13,
};

static const char *const group_titles[GROUP_COUNT] = {
	[GROUP_DECIDE] = N_("Deciding"),   [GROUP_SESSION] = N_("The session"),
	[GROUP_MOVE] = N_("Moving"),       [GROUP_HISTORY] = N_("History"),
	[GROUP_SETTINGS] = N_("Settings"), [GROUP_GENERAL] = N_("Everywhere"),
};

static void add_heading(struct doc *doc, const char *title)
{
	doc_gap(doc);
	doc_line(doc, WRAP_RULE);
	doc_add(doc, STYLE_HEADING, title);
}

static void add_row(struct doc *doc, const char *keys, const char *help)
{
	doc_paragraph(doc, STYLE_KEY, keys);
	doc_pad(doc, KEY_COLS);
	doc_hang(doc);
	doc_add(doc, STYLE_PLAIN, help);
}

static void add_action(struct doc *doc, const struct keymap *keymap, enum action action)
{
	struct buf keys = {0};
	for (size_t i = 0; i < KEYS_PER_ACTION && keymap->keys[action][i] != 0; i++) {
		buf_printf(&keys, "%s ", key_text(keymap->keys[action][i]).text);
	}
	if (keys.len > 0) {
		add_row(doc, keys.data, tr(action_table[action].help));
	}
	buf_finish(&keys);
}

void dialog_help(struct ui *ui)
{
	struct doc body = {0};
	for (enum action_group group = 0; group < GROUP_COUNT; group++) {
		add_heading(&body, tr(group_titles[group]));
		for (enum action action = ACTION_UP; action < ACTION_COUNT; action++) {
			if (action_table[action].group == group) {
				add_action(&body, ui_keymap(ui), action);
			}
		}
	}
	add_row(&body, "Ctrl-c", tr("Close a dialog, or quit"));
	add_row(&body, "Ctrl-z", tr("Suspend"));
	add_row(&body, "Ctrl-l", tr("Redraw"));
	add_heading(&body, tr("Why a key waits"));
	doc_paragraph(&body, STYLE_PLAIN,
		      tr("A key acts only when it stands alone, so that typing meant for another "
			 "pane changes nothing. An arrow key makes it act at once; any other key "
			 "cancels it."));
	dialog_confirm(ui, &(struct confirmation){.head = {.title = tr("Keys"), .body = body}});
}
