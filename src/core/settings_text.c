/* One setting's value as a person reads and types it. */
#include "core/settings_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buf.h"
#include "base/duration.h"
#include "base/i18n.h"

static char *choices_phrase(const struct setting *row)
{
	struct buf names = {0};
	for (size_t i = 0; row->choices[i]; i++) {
		buf_printf(&names, "%s%s", i > 0 ? ", " : "", row->choices[i]);
	}
	char *phrase = xasprintf(tr("one of %s"), buf_str(&names));
	buf_finish(&names);
	return phrase;
}

char *setting_accepts(const struct setting *row)
{
	long min = (long)row->min;
	long max = (long)row->max;
	switch (row->type) {
	case SETTING_BOOL:
		return xstrdup(tr("true or false"));
	case SETTING_NUMBER:
		return xasprintf(tr("a whole number from %ld to %ld"), min, max);
	case SETTING_SECONDS:
		return xasprintf(tr("a number of seconds from %ld to %ld"), min, max);
	case SETTING_CHOICE:
		return choices_phrase(row);
	case SETTING_LIST:
		return xstrdup(tr("a list of texts"));
	case SETTING_SECONDS_LIST:
		return xasprintf(tr("a rising list of seconds from %ld to %ld"), min, max);
	case SETTING_MAP:
		return xasprintf(tr("a text for each name, as %s.NAME"), row->key);
	case SETTING_TEXT:
		break;
	}
	return xstrdup(tr("a text"));
}

static char *scalar_text(const cJSON *value)
{
	return cJSON_IsString(value) ? xstrdup(value->valuestring) : json_print(value);
}

/* Between commas where that reads back as the same list, and as JSON otherwise. */
static char *list_text(const struct setting *row, const cJSON *array)
{
	struct buf text = {0};
	const cJSON *item;
	cJSON_ArrayForEach(item, array)
	{
		char *piece = scalar_text(item);
		buf_printf(&text, "%s%s", item == array->child ? "" : ", ", piece);
		free(piece);
	}
	cJSON *again = setting_read_text(row, NULL, buf_str(&text));
	bool faithful = cJSON_Compare(array, again, true);
	cJSON_Delete(again);
	if (faithful) {
		return buf_take(&text);
	}
	buf_finish(&text);
	return json_print(array);
}

char *setting_text(const struct settings *settings, const struct setting *row, const char *member)
{
	cJSON *value = setting_json(settings, row, member);
	char *text;
	if (cJSON_IsArray(value)) {
		text = list_text(row, value);
	} else if (cJSON_IsObject(value) && !value->child) {
		text = xstrdup("");
	} else {
		text = scalar_text(value);
	}
	cJSON_Delete(value);
	return text;
}

static char *trimmed(const char *text, size_t len)
{
	while (len > 0 && isspace((unsigned char)text[0])) {
		text++;
		len--;
	}
	while (len > 0 && isspace((unsigned char)text[len - 1])) {
		len--;
	}
	return xstrndup(text, len);
}

/* Text that cannot be read stays a string, which setting_store() then refuses by name. */
static cJSON *read_json(const char *text)
{
	cJSON *value = json_parse(text, strlen(text), NULL);
	if (value && !cJSON_IsNull(value)) {
		return value;
	}
	cJSON_Delete(value);
	return cJSON_CreateString(text);
}

static cJSON *read_seconds(const char *text)
{
	cJSON *value = read_json(text);
	int64_t ms;
	if (cJSON_IsString(value) && duration_parse(text, &ms, NULL)) {
		cJSON_Delete(value);
		return cJSON_CreateNumber((double)ms / SECOND_MS);
	}
	return value;
}

static cJSON *read_bool(const char *text)
{
	static const char *const words[] = {"false", "true", "off", "on", "no", "yes", "0", "1"};
	int index = str_index(words, ARRAY_LEN(words), text);
	return index < 0 ? cJSON_CreateString(text) : cJSON_CreateBool(index % 2 == 1);
}

static cJSON *read_list(const char *text, cJSON *(*read_item)(const char *text))
{
	cJSON *array = text[0] == '[' ? json_parse(text, strlen(text), NULL) : NULL;
	if (array) {
		return array;
	}
	/* Broken JSON must not pass for items; "[::1]:3080" and "[ab]*" are items, though. */
	if (text[0] == '[' && (strpbrk(text, "\"'") || str_ends(text, "]"))) {
		return cJSON_CreateNull();
	}
	array = cJSON_CreateArray();
	while (*text) {
		size_t len = strcspn(text, ",");
		char *item = trimmed(text, len);
		if (*item) {
			cJSON_AddItemToArray(array, read_item(item));
		}
		free(item);
		text += len + (text[len] == ',');
	}
	return array;
}

static cJSON *read_word(const struct setting *row, const char *word)
{
	switch (row->type) {
	case SETTING_BOOL:
		return read_bool(word);
	case SETTING_SECONDS:
		return read_seconds(word);
	case SETTING_LIST:
		return read_list(word, cJSON_CreateString);
	case SETTING_SECONDS_LIST:
		return read_list(word, read_seconds);
	case SETTING_MAP:
		return *word ? read_json(word) : cJSON_CreateObject();
	case SETTING_NUMBER:
		return read_json(word);
	case SETTING_CHOICE:
	case SETTING_TEXT:
		break;
	}
	return cJSON_CreateString(word);
}

cJSON *setting_read_text(const struct setting *row, const char *member, const char *text)
{
	if (row->type == SETTING_TEXT || member) {
		return cJSON_CreateString(text);
	}
	char *word = trimmed(text, strlen(text));
	cJSON *value = read_word(row, word);
	free(word);
	return value;
}
