#include "ui/screens/setting_item.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "ui/keys.h"
#include "ui/screen.h"

static void add(struct setting_items *items, const char *filter, struct setting_item item)
{
	const char *texts[] = {item.key, item.value, tr(item.help)};

	if (filter_matches(filter, texts, ARRAY_LEN(texts))) {
		LIST_PUSH(items, item);
	} else {
		free(item.key);
		free(item.value);
	}
}

static void add_keys(struct setting_items *items, const char *filter, const struct setting *row,
		     const struct settings *settings)
{
	for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
		const struct action_row *known = &action_table[action];
		const char *keys = setting_map_get(&settings->keys, known->name);

		add(items, filter,
		    (struct setting_item){
			    .row = row,
			    .key = xasprintf("%s.%s", row->key, known->name),
			    .value = xstrdup(keys ? keys : known->keys),
			    .fallback = known->keys,
			    .help = known->help,
		    });
	}
}

static void add_row(struct setting_items *items, const char *filter, const struct setting *row,
		    const struct settings *settings)
{
	struct setting_item item = {.row = row, .fallback = row->fallback, .help = row->help};

	if (row->type == SETTING_MAP) {
		cJSON *map = setting_json(settings, row, NULL);
		const cJSON *member = NULL;

		cJSON_ArrayForEach(member, map)
		{
			item.key = xasprintf("%s.%s", row->key, member->string);
			item.value = xstrdup(member->valuestring);
			add(items, filter, item);
		}
		cJSON_Delete(map);
		item.adds = true;
	}
	item.key = xstrdup(row->key);
	item.value = item.adds ? xstrdup("") : setting_text(settings, row, NULL);
	add(items, filter, item);
}

struct setting_items setting_items_list(const struct settings *settings, const char *filter)
{
	struct setting_items items = {0};
	const struct setting *keys = setting_find("keys", &(const char *){NULL}, NULL);

	for (size_t i = 0; i < setting_count; i++) {
		if (&setting_table[i] != keys) {
			add_row(&items, filter, &setting_table[i], settings);
		}
	}
	/* There are as many of these as of all the rest, so they come last. */
	add_keys(&items, filter, keys, settings);
	return items;
}

void setting_items_finish(struct setting_items *items)
{
	for (size_t i = 0; i < items->count; i++) {
		free(items->items[i].key);
		free(items->items[i].value);
	}
	free(items->items);
	*items = (struct setting_items){0};
}

const char *setting_item_shown(const struct setting_item *item, const char *value)
{
	if (item->row->type == SETTING_BOOL) {
		return str_equal(value, "true") ? tr("on") : tr("off");
	}
	return str_or(value, tr("(not set)"));
}

void setting_item_explain(struct doc *doc, const struct setting_item *item)
{
	char *accepts = setting_accepts(item->row);

	doc_paragraph(doc, STYLE_PLAIN, tr(item->help));
	if (!item->adds) {
		doc_fact(doc, tr("Default"), STYLE_PLAIN, setting_item_shown(item, item->fallback));
	}
	if (item->adds) {
		doc_fact(doc, tr("Accepts"), STYLE_PLAIN, tr("a name, a space and its value"));
	} else if (item->help != item->row->help) {
		doc_fact(doc, tr("Accepts"), STYLE_PLAIN,
			 tr("key names between spaces, such as a Ctrl-a F5"));
	} else if (item->row->type != SETTING_BOOL && item->row->type != SETTING_MAP) {
		doc_fact(doc, tr("Accepts"), STYLE_PLAIN, accepts);
	}
	free(accepts);
}
