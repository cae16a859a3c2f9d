#include "ui/screens/setting_edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "ui/dialog.h"
#include "ui/keys.h"

enum {
	MAX_CHOICES = 16,
};

struct edit {
	struct setting_item item;
	char *next; /* NULL returns it to its default */
};

static struct edit *edit_new(const struct setting_item *item, const char *next)
{
	struct edit *edit = xcalloc(1, sizeof(*edit));

	*edit = (struct edit){*item, xstrdup(next)};
	edit->item.key = xstrdup(item->key);
	edit->item.value = xstrdup(item->value);
	return edit;
}

static void edit_free(void *context)
{
	struct edit *edit = context;

	free(edit->item.key);
	free(edit->item.value);
	free(edit->next);
	free(edit);
}

static const char *next_shown(const struct edit *edit)
{
	return setting_item_shown(&edit->item, edit->next ? edit->next : edit->item.fallback);
}

static void save(struct ui *ui, void *context)
{
	const struct edit *edit = context;
	const struct ui_ports *ports = ui_ports(ui);
	struct error error = {0};

	if (ports->change_setting(ports->context, edit->item.key, edit->next, &error)) {
		ui_say(ui, NOTICE_INFO, tr("%s is now %s"), edit->item.key, next_shown(edit));
	} else {
		ui_say(ui, NOTICE_WARNING, "%s", error.message);
	}
}

static void confirm(struct ui *ui, const struct setting_item *item, const char *next)
{
	struct edit *edit = edit_new(item, next);
	struct doc body = {0};

	doc_paragraph(&body, STYLE_HEADING, item->key);
	doc_fact(&body, tr("Now"), STYLE_PLAIN, setting_item_shown(item, item->value));
	doc_fact(&body, next ? tr("New") : tr("Default"), STYLE_KEY, next_shown(edit));
	doc_paragraph(&body, STYLE_MUTED, tr(item->help));
	dialog_confirm(ui, &(struct confirmation){
				   .head = {.title = tr("Save this setting?"),
					    .body = body,
					    .context = edit,
					    .release = edit_free},
				   .verb = tr("save"),
				   .accept = save,
			   });
}

/* Tries the value on a copy of the map, or alone, so that a bad one can be mended in the field. */
static bool check(const struct console *console, const struct setting_item *item, const char *text,
		  struct error *error)
{
	const char *member = NULL;
	const struct setting *row = setting_find(item->key, &member, error);

	if (!row) {
		return false;
	}
	struct settings *trial = settings_new();
	const struct setting *keys = setting_find("keys", &(const char *){NULL}, NULL);
	cJSON *bindings = setting_json(console->settings, keys, NULL);
	cJSON *value = setting_read_text(row, member, text);
	bool good = setting_store(trial, keys, NULL, bindings, error) &&
		    setting_store(trial, row, member, value, error) &&
		    keys_check_settings(trial, error);

	cJSON_Delete(value);
	cJSON_Delete(bindings);
	settings_free(trial);
	return good;
}

static bool submit(struct ui *ui, void *context, const char *text, struct error *error)
{
	struct setting_item item = ((const struct edit *)context)->item;
	char *key = NULL;

	if (item.adds) {
		size_t len = strcspn(text, " ");

		if (len == 0 || !text[len]) {
			return error_set(error, ERROR_USAGE, "%s",
					 tr("Type a name, a space and its value."));
		}
		item.key = key = xasprintf("%s.%.*s", item.row->key, (int)len, text);
		text += len + strspn(text + len, " ");
	}
	bool good = check(ui_console(ui), &item, text, error);
	if (good && !str_equal(text, item.value)) {
		confirm(ui, &item, text);
	}
	free(key);
	return good;
}

static void choose(struct ui *ui, void *context, size_t index)
{
	const struct setting_item *item = &((const struct edit *)context)->item;

	if (!str_equal(item->row->choices[index], item->value)) {
		confirm(ui, item, item->row->choices[index]);
	}
}

static const char *opposite(const struct setting_item *item)
{
	return str_equal(item->value, "true") ? "false" : "true";
}

void setting_edit(struct ui *ui, const struct setting_item *item)
{
	if (item->row->type == SETTING_BOOL) {
		confirm(ui, item, opposite(item));
		return;
	}
	struct dialog_head head = {
		.title = item->key, .context = edit_new(item, NULL), .release = edit_free};
	struct choice choices[MAX_CHOICES];
	size_t count = 0;

	if (item->row->type != SETTING_CHOICE) {
		setting_item_explain(&head.body, item);
		dialog_prompt(ui, &(struct prompt){.head = head,
						   .text = item->value,
						   .verb = tr("go on"),
						   .submit = submit});
		return;
	}
	for (const char *const *name = item->row->choices; *name && count < MAX_CHOICES; name++) {
		choices[count++] = (struct choice){
			.label = *name,
			.note = str_equal(*name, item->fallback) ? tr("the default") : NULL,
			.current = str_equal(*name, item->value),
		};
	}
	doc_paragraph(&head.body, STYLE_PLAIN, tr(item->help));
	dialog_pick(ui,
		    &(struct picker){
			    .head = head, .choices = choices, .count = count, .choose = choose});
}

void setting_reset(struct ui *ui, const struct setting_item *item)
{
	confirm(ui, item, NULL);
}

void setting_toggle(struct ui *ui, const struct setting_item *item)
{
	if (item->row->guard != GUARD_NONE) {
		confirm(ui, item, opposite(item));
		return;
	}
	struct edit *edit = edit_new(item, opposite(item));

	save(ui, edit);
	edit_free(edit);
}
