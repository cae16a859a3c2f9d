#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static void add_escape(struct buf *out, uint32_t code)
{
	if (code >= TEXT_BAD_BYTE) {
		buf_add_str(out, "\\ufffd");
	} else if (code > 0xffff) {
		buf_printf(out, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
	} else {
		buf_printf(out, "\\u%04x", code);
	}
}

/* cJSON has escaped the C0 controls, so the ones that remain are its own layout. */
static char *escape_hidden(char *printed)
{
	if (printed == NULL) {
		return xstrdup("null");
	}
	const size_t len = strlen(printed);
	if (!text_has_hidden(printed, len)) {
		return printed;
	}
	struct buf out = {0};
	for (size_t at = 0; at < len;) {
		const size_t visible = text_visible_bytes(printed + at, len - at);
		buf_add(&out, printed + at, visible);
		at += visible;
		if (at < len) {
			uint32_t code = 0;
			at += text_decode(printed + at, len - at, &code);
			add_escape(&out, code);
		}
	}
	free(printed);
	return buf_take(&out);
}

char *json_print(const cJSON *value)
{
	return escape_hidden(cJSON_PrintUnformatted(value));
}

char *json_print_pretty(const cJSON *value)
{
	return escape_hidden(cJSON_Print(value));
}

const cJSON *json_get(const cJSON *object, const char *key)
{
	return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_string(const cJSON *object, const char *key)
{
	return cJSON_GetStringValue(json_get(object, key));
}

const cJSON *json_array(const cJSON *object, const char *key)
{
	const cJSON *item = json_get(object, key);
	return cJSON_IsArray(item) ? item : NULL;
}

int64_t json_int(const cJSON *object, const char *key, int64_t fallback)
{
	static const double exact_limit = 9007199254740992.0;
	const double value = cJSON_GetNumberValue(json_get(object, key));
	return value >= -exact_limit && value <= exact_limit ? (int64_t)value : fallback;
}

bool json_true(const cJSON *object, const char *key)
{
	return cJSON_IsTrue(json_get(object, key));
}

void json_add_string(cJSON *object, const char *key, const char *text)
{
	cJSON_AddItemToObject(object, key,
			      text == NULL ? cJSON_CreateNull() : cJSON_CreateString(text));
}

cJSON *json_from_strlist(const struct strlist *list)
{
	cJSON *array = cJSON_CreateArray();
	for (size_t i = 0; i < list->count; i++) {
		cJSON_AddItemToArray(array, cJSON_CreateString(list->items[i]));
	}
	return array;
}
