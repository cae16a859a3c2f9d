#include "core/settings.h"

#include <assert.h>
#include <stdlib.h>

#include "core/settings_table.h"

struct settings *settings_new(void)
{
	struct settings *settings = xcalloc(1, sizeof(*settings));
	for (size_t i = 0; i < setting_count; i++) {
		const struct setting *row = &setting_table[i];
		cJSON *value = setting_read_text(row, NULL, row->fallback);
		bool stored = setting_store(settings, row, NULL, value, NULL);
		assert(stored);
		(void)stored;
		cJSON_Delete(value);
	}
	return settings;
}

static void map_finish(struct setting_map *map)
{
	for (size_t i = 0; i < map->count; i++) {
		free(map->items[i].name);
		free(map->items[i].value);
	}
	free(map->items);
}

void settings_free(struct settings *settings)
{
	if (!settings) {
		return;
	}
	for (size_t i = 0; i < setting_count; i++) {
		void *place = (char *)settings + setting_table[i].offset;
		switch (setting_table[i].type) {
		case SETTING_TEXT:
			free(*(char **)place);
			break;
		case SETTING_LIST:
			strlist_finish(place);
			break;
		case SETTING_SECONDS_LIST:
			free(((struct setting_durations *)place)->items);
			break;
		case SETTING_MAP:
			map_finish(place);
			break;
		default:
			break;
		}
	}
	free(settings);
}

static bool has_item_beyond(const struct strlist *list, const struct strlist *other)
{
	for (size_t i = 0; i < list->count; i++) {
		if (!strlist_has(other, list->items[i])) {
			return true;
		}
	}
	return false;
}

static bool is_raised(const struct setting *row, const struct settings *from,
		      const struct settings *to)
{
	const void *before = (const char *)from + row->offset;
	const void *after = (const char *)to + row->offset;
	switch (row->type) {
	case SETTING_BOOL:
		return *(const bool *)after && !*(const bool *)before;
	case SETTING_NUMBER:
	case SETTING_SECONDS:
		return *(const int64_t *)after > *(const int64_t *)before;
	case SETTING_CHOICE:
		return *(const unsigned *)after > *(const unsigned *)before;
	case SETTING_LIST:
		return has_item_beyond(after, before);
	default:
		return true;
	}
}

static bool differs(const struct setting *row, const struct settings *a, const struct settings *b)
{
	cJSON *first = setting_json(a, row, NULL);
	cJSON *second = setting_json(b, row, NULL);
	bool same = cJSON_Compare(first, second, true);
	cJSON_Delete(first);
	cJSON_Delete(second);
	return !same;
}

void settings_sensitive_changes(const struct settings *current, const struct settings *next,
				struct strlist *keys)
{
	for (size_t i = 0; i < setting_count; i++) {
		const struct setting *row = &setting_table[i];
		if (row->guard == GUARD_NONE || !differs(row, current, next)) {
			continue;
		}
		if (row->guard == GUARD_ANY ||
		    (row->guard == GUARD_RAISED && is_raised(row, current, next)) ||
		    (row->guard == GUARD_LOWERED && is_raised(row, next, current))) {
			strlist_add(keys, row->key);
		}
	}
}
