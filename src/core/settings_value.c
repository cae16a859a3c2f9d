/* One setting's value, between JSON and its place in the struct. */
#include "core/settings_table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buf.h"
#include "base/duration.h"
#include "base/i18n.h"

static size_t choice_count(const struct setting *row)
{
	size_t count = 0;
	while (row->choices[count]) {
		count++;
	}
	return count;
}

static struct setting_pair *find_pair(const struct setting_map *map, const char *name)
{
	for (size_t i = 0; i < map->count; i++) {
		if (strcasecmp(map->items[i].name, name) == 0) {
			return &map->items[i];
		}
	}
	return NULL;
}

const char *setting_map_get(const struct setting_map *map, const char *name)
{
	const struct setting_pair *pair = find_pair(map, name);
	return pair ? pair->value : NULL;
}

static cJSON *seconds_json(int64_t ms)
{
	return cJSON_CreateNumber((double)ms / SECOND_MS);
}

static cJSON *durations_json(const struct setting_durations *durations)
{
	cJSON *array = cJSON_CreateArray();
	for (size_t i = 0; i < durations->count; i++) {
		cJSON_AddItemToArray(array, seconds_json(durations->items[i]));
	}
	return array;
}

static cJSON *map_json(const struct setting_map *map, const char *member)
{
	if (member) {
		return cJSON_CreateString(str_or(setting_map_get(map, member), ""));
	}
	cJSON *object = cJSON_CreateObject();
	for (size_t i = 0; i < map->count; i++) {
		json_add_string(object, map->items[i].name, map->items[i].value);
	}
	return object;
}

cJSON *setting_json(const struct settings *settings, const struct setting *row, const char *member)
{
	const void *place = (const char *)settings + row->offset;
	switch (row->type) {
	case SETTING_BOOL:
		return cJSON_CreateBool(*(const bool *)place);
	case SETTING_NUMBER:
		return cJSON_CreateNumber((double)*(const int64_t *)place);
	case SETTING_SECONDS:
		return seconds_json(*(const int64_t *)place);
	case SETTING_CHOICE:
		return cJSON_CreateString(row->choices[*(const unsigned *)place]);
	case SETTING_LIST:
		return json_from_strlist(place);
	case SETTING_SECONDS_LIST:
		return durations_json(place);
	case SETTING_MAP:
		return map_json(place, member);
	case SETTING_TEXT:
		break;
	}
	return cJSON_CreateString(*(char *const *)place);
}

static bool in_range(const struct setting *row, const cJSON *value)
{
	return cJSON_IsNumber(value) && value->valuedouble >= (double)row->min &&
	       value->valuedouble <= (double)row->max;
}

static int64_t milliseconds(const cJSON *seconds)
{
	return (int64_t)(seconds->valuedouble * SECOND_MS * 2 + 1) / 2;
}

static bool holds_only_strings(const cJSON *container)
{
	const cJSON *item;
	cJSON_ArrayForEach(item, container)
	{
		if (!cJSON_IsString(item)) {
			return false;
		}
	}
	return true;
}

static bool rises(const struct setting *row, const cJSON *array)
{
	int64_t previous_ms = -1;
	const cJSON *item;
	cJSON_ArrayForEach(item, array)
	{
		if (!in_range(row, item) || milliseconds(item) <= previous_ms) {
			return false;
		}
		previous_ms = milliseconds(item);
	}
	return previous_ms >= 0;
}

static int choice_index(const struct setting *row, const cJSON *value)
{
	return cJSON_IsString(value)
		       ? str_index(row->choices, choice_count(row), value->valuestring)
		       : -1;
}

static bool fits(const struct setting *row, const char *member, const cJSON *value)
{
	switch (row->type) {
	case SETTING_BOOL:
		return cJSON_IsBool(value);
	case SETTING_NUMBER:
		return in_range(row, value) &&
		       value->valuedouble == (double)(int64_t)value->valuedouble;
	case SETTING_SECONDS:
		return in_range(row, value);
	case SETTING_CHOICE:
		return choice_index(row, value) >= 0;
	case SETTING_LIST:
		return cJSON_IsString(value) || (cJSON_IsArray(value) && holds_only_strings(value));
	case SETTING_SECONDS_LIST:
		return cJSON_IsArray(value) && rises(row, value);
	case SETTING_MAP:
		return member ? cJSON_IsString(value)
			      : cJSON_IsObject(value) && holds_only_strings(value);
	case SETTING_TEXT:
		break;
	}
	return cJSON_IsString(value);
}

static bool passes_check(const struct setting *row, const cJSON *value, struct error *error)
{
	if (!row->check) {
		return true;
	}
	if (cJSON_IsString(value)) {
		return row->check(value->valuestring, error);
	}
	const cJSON *item;
	cJSON_ArrayForEach(item, value)
	{
		if (!row->check(item->valuestring, error)) {
			return false;
		}
	}
	return true;
}

static void store_list(struct strlist *list, const cJSON *value)
{
	strlist_finish(list);
	if (cJSON_IsString(value) && *value->valuestring) {
		strlist_add(list, value->valuestring);
	}
	const cJSON *item;
	cJSON_ArrayForEach(item, value)
	{
		strlist_add(list, item->valuestring);
	}
}

static void store_durations(struct setting_durations *durations, const cJSON *array)
{
	durations->count = 0;
	const cJSON *item;
	cJSON_ArrayForEach(item, array)
	{
		LIST_PUSH(durations, milliseconds(item));
	}
}

static void store_pair(struct setting_map *map, const char *name, const char *text)
{
	struct setting_pair *pair = find_pair(map, name);
	if (pair) {
		str_set(&pair->value, text);
	} else {
		LIST_PUSH(map, ((struct setting_pair){xstrdup(name), xstrdup(text)}));
	}
}

static void store_pairs(struct setting_map *map, const char *member, const cJSON *value)
{
	if (member) {
		store_pair(map, member, value->valuestring);
	}
	const cJSON *item;
	cJSON_ArrayForEach(item, value)
	{
		store_pair(map, item->string, item->valuestring);
	}
}

bool setting_check_size(const char *key, const cJSON *value, struct error *error)
{
	return cJSON_GetArraySize(value) <= SETTING_MAX_ITEMS ||
	       error_set(error, ERROR_USAGE, tr("%.80s has over %d entries; remove some"), key,
			 SETTING_MAX_ITEMS);
}

bool setting_store(struct settings *settings, const struct setting *row, const char *member,
		   const cJSON *value, struct error *error)
{
	if (!setting_check_size(row->key, value, error)) {
		return false;
	}
	if (!fits(row, member, value)) {
		char *accepts = member ? xstrdup(tr("a text")) : setting_accepts(row);
		char *key = xasprintf("%s%s%s", row->key, member ? "." : "", str_or(member, ""));
		error_set(error, ERROR_USAGE, tr("%s must be %s"), key, accepts);
		free(key);
		free(accepts);
		return false;
	}
	struct error cause;
	if (!passes_check(row, value, &cause)) {
		return error_set(error, ERROR_USAGE, "%s%s%s: %s", row->key, member ? "." : "",
				 str_or(member, ""), cause.message);
	}
	void *place = (char *)settings + row->offset;
	switch (row->type) {
	case SETTING_BOOL:
		*(bool *)place = cJSON_IsTrue(value);
		break;
	case SETTING_NUMBER:
		*(int64_t *)place = (int64_t)value->valuedouble;
		break;
	case SETTING_SECONDS:
		*(int64_t *)place = milliseconds(value);
		break;
	case SETTING_CHOICE:
		*(unsigned *)place = (unsigned)choice_index(row, value);
		break;
	case SETTING_TEXT:
		str_set(place, value->valuestring);
		break;
	case SETTING_LIST:
		store_list(place, value);
		break;
	case SETTING_SECONDS_LIST:
		store_durations(place, value);
		break;
	case SETTING_MAP:
		store_pairs(place, member, value);
		break;
	}
	return true;
}
