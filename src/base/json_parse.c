/* The guard in front of cJSON's parser. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

/* Input passes through untouched, and uncopied, until the first place that must be rewritten. */
struct guard {
	const char *text;
	size_t len;
	size_t at;
	size_t copied;
	struct buf out;
	bool too_deep;
};

static void replace(struct guard *guard, size_t from, size_t to)
{
	buf_add(&guard->out, guard->text + guard->copied, from - guard->copied);
	guard->copied = to;
}

/* The value of a `\uXXXX` at `at`, or -1. */
static int32_t escape_value(const struct guard *guard, size_t at)
{
	if (at + 6 > guard->len || guard->text[at] != '\\' || guard->text[at + 1] != 'u') {
		return -1;
	}
	char digits[5] = {0};
	memcpy(digits, guard->text + at + 2, 4);
	return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (int32_t)strtol(digits, NULL, 16)
							     : -1;
}

static bool pass_escape(struct guard *guard, bool kept)
{
	if (guard->at + 1 >= guard->len || guard->text[guard->at + 1] != 'u') {
		guard->at += 2;
		return guard->at <= guard->len;
	}
	const int32_t code = escape_value(guard, guard->at);
	if (code < 0) {
		return false;
	}
	if ((code & 0xfc00) == 0xd800 && (escape_value(guard, guard->at + 6) & 0xfc00) == 0xdc00) {
		guard->at += 12;
		return true;
	}
	if (kept && (code == 0 || (code & 0xf800) == 0xd800)) {
		replace(guard, guard->at, guard->at + 6);
		text_encode(&guard->out, (uint32_t)code);
	}
	guard->at += 6;
	return true;
}

/* Starts after the opening quote and ends after the closing one. */
static bool pass_string(struct guard *guard, bool kept)
{
	while (guard->at < guard->len) {
		const uint8_t byte = (uint8_t)guard->text[guard->at];
		if (byte == '\\') {
			if (!pass_escape(guard, kept)) {
				return false;
			}
		} else if (byte < 0x20) {
			return false;
		} else {
			guard->at++;
			if (byte == '"') {
				return true;
			}
		}
	}
	return false;
}

static bool pass_document(struct guard *guard)
{
	size_t depth = 0;
	size_t deep_start = 0;
	while (guard->at < guard->len) {
		const char byte = guard->text[guard->at++];
		if (byte == '"') {
			if (!pass_string(guard, depth <= JSON_MAX_DEPTH)) {
				return false;
			}
		} else if (byte == '[' || byte == '{') {
			if (depth++ == JSON_MAX_DEPTH) {
				deep_start = guard->at - 1;
			}
		} else if ((byte == ']' || byte == '}') && depth > 0) {
			if (--depth == JSON_MAX_DEPTH) {
				replace(guard, deep_start, guard->at);
				buf_add_str(&guard->out, "null");
				guard->too_deep = true;
			}
		} else if ((uint8_t)byte < 0x20 && byte != '\n' && byte != '\r' && byte != '\t') {
			return false;
		}
	}
	return depth <= JSON_MAX_DEPTH;
}

struct member {
	cJSON *item;
	size_t position;
};

static int compare_members(const void *left, const void *right)
{
	const struct member *a = left;
	const struct member *b = right;
	const int order = strcmp(a->item->string, b->item->string);
	return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

static bool keep_last_members(cJSON *object)
{
	struct member few[16];
	const size_t count = (size_t)cJSON_GetArraySize(object);
	struct member *members = count <= ARRAY_LEN(few) ? few : xcalloc(count, sizeof(*members));
	size_t filled = 0;
	for (cJSON *item = object->child; item != NULL && filled < count; item = item->next) {
		members[filled] = (struct member){item, filled};
		filled++;
	}
	qsort(members, filled, sizeof(*members), compare_members);
	bool found = false;
	for (size_t i = 0; i + 1 < filled; i++) {
		if (strcmp(members[i].item->string, members[i + 1].item->string) == 0) {
			cJSON_Delete(cJSON_DetachItemViaPointer(object, members[i].item));
			found = true;
		}
	}
	if (members != few) {
		free(members);
	}
	return found;
}

static bool drop_duplicates(cJSON *value)
{
	bool found = cJSON_IsObject(value) && keep_last_members(value);
	for (cJSON *item = value->child; item != NULL; item = item->next) {
		found = (item->child != NULL && drop_duplicates(item)) || found;
	}
	return found;
}

static size_t line_at(const char *text, size_t offset)
{
	size_t line = 1;
	for (size_t i = 0; i < offset; i++) {
		line += text[i] == '\n';
	}
	return line;
}

/* cJSON by itself accepts anything after the value. */
static cJSON *parse_whole(const char *text, size_t len, size_t *error_line)
{
	const char *end = text;
	cJSON *value = cJSON_ParseWithLengthOpts(text, len, &end, false);
	while (value != NULL && end < text + len && strchr(" \t\r\n", *end) != NULL) {
		end++;
	}
	if (value != NULL && end == text + len) {
		return value;
	}
	cJSON_Delete(value);
	*error_line = line_at(text, (size_t)(end - text));
	return NULL;
}

cJSON *json_parse(const char *text, size_t len, struct json_report *report)
{
	struct guard guard = {.text = text == NULL ? "" : text, .len = len};
	if (len >= 3 && memcmp(guard.text, "\xef\xbb\xbf", 3) == 0) {
		guard.text += 3;
		guard.len -= 3;
	}
	struct json_report found = {0};
	cJSON *value = NULL;
	if (!pass_document(&guard) || (guard.too_deep && report == NULL)) {
		found.error_line = line_at(guard.text, MIN(guard.at, guard.len));
	} else if (guard.copied == 0) {
		value = parse_whole(guard.text, guard.len, &found.error_line);
	} else {
		replace(&guard, guard.len, guard.len);
		value = parse_whole(guard.out.data, guard.out.len, &found.error_line);
	}
	buf_finish(&guard.out);
	found.too_deep = guard.too_deep;
	found.duplicate_keys = value != NULL && drop_duplicates(value);
	if (report != NULL) {
		*report = found;
	}
	return value;
}
