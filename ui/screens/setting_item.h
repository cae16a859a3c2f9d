/* One line of the Settings form: a setting, or one name in a map such as `keys`. */
#pragma once

#include "core/settings_table.h"
#include "ui/doc.h"

/* Owns its strings. */
struct setting_item {
	const struct setting *row;
	char *key;
	char *value;
	const char *fallback; /* "" when there is no default */
	const char *help;     /* English, for tr() */
	bool adds;            /* stands for a name that the map does not have yet */
};

struct setting_items {
	struct setting_item *items;
	size_t count;
	size_t capacity;
};

/* Those whose key, value or help matches the filter, in the table's order. */
struct setting_items setting_items_list(const struct settings *settings, const char *filter);
void setting_items_finish(struct setting_items *items);
/* A value of the item as the form shows it: `on` for true, and a word for an empty one. */
const char *setting_item_shown(const struct setting_item *item, const char *value);
/* Its help, what it accepts, and its default. */
void setting_item_explain(struct doc *doc, const struct setting_item *item);
