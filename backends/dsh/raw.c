#include "backends/dsh/raw.h"

#include <stdlib.h>
#include <string.h>

enum {
	MAX_INT_DIGITS = 16, /* JavaScript's integers have no more */
};

static bool is_blank(char byte)
{
	return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static struct raw from(const char *at, const char *end)
{
	while (at && at < end && is_blank(*at)) {
		at++;
	}
	return (struct raw){at == end ? NULL : at, end};
}

static bool opens_with(struct raw value, char byte)
{
	return value.at && *value.at == byte;
}

static struct raw after(struct raw place, char punctuation)
{
	return from(opens_with(place, punctuation) ? place.at + 1 : NULL, place.end);
}

static const char *string_end(const char *at, const char *end)
{
	for (at++; (at = memchr(at, '"', (size_t)(end - at))); at++) {
		const char *escapes = at;
		while (escapes[-1] == '\\') {
			escapes--;
		}
		if ((at - escapes) % 2 == 0) {
			return at + 1;
		}
	}
	return NULL;
}

static const char *container_end(const char *at, const char *end)
{
	size_t depth = 0;
	while (at && at < end) {
		if (*at == '"') {
			at = string_end(at, end);
			continue;
		}
		const char byte = *at++;
		if (byte == '{' || byte == '[') {
			depth++;
		} else if ((byte == '}' || byte == ']') && --depth == 0) {
			return at;
		}
	}
	return NULL;
}

/* NULL when the value is absent or cut short. */
static const char *value_end(struct raw value)
{
	const char *at = value.at;
	if (!at) {
		return NULL;
	}
	if (*at == '"') {
		return string_end(at, value.end);
	}
	if (*at == '{' || *at == '[') {
		return container_end(at, value.end);
	}
	while (at < value.end && *at != ',' && *at != '}' && *at != ']' && !is_blank(*at)) {
		at++;
	}
	return at == value.at || at == value.end ? NULL : at;
}

struct raw raw_start(const char *text, size_t len)
{
	return from(text, text + len);
}

struct raw raw_first(struct raw container)
{
	const struct raw first = after(container, raw_is_array(container) ? '[' : '{');
	return opens_with(first, ']') || opens_with(first, '}') ? (struct raw){0} : first;
}

struct raw raw_next(struct raw value)
{
	return after(from(value_end(value), value.end), ',');
}

struct raw raw_value_of(struct raw key)
{
	return after(from(opens_with(key, '"') ? string_end(key.at, key.end) : NULL, key.end), ':');
}

static bool has_prefix(struct raw value, const char *text, size_t len)
{
	return opens_with(value, '"') && (size_t)(value.end - value.at) > len + 1 &&
	       memcmp(value.at + 1, text, len) == 0;
}

static bool equals(struct raw value, const char *text, size_t len)
{
	return has_prefix(value, text, len) && value.at[len + 1] == '"';
}

static struct raw member(struct raw object, const char *name, size_t len)
{
	struct raw key = after(object, '{');
	while (key.at && !equals(key, name, len)) {
		key = raw_next(raw_value_of(key));
	}
	return raw_value_of(key);
}

struct raw raw_get(struct raw object, const char *path)
{
	for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
		object = member(object, path, (size_t)(dot - path));
	}
	return member(object, path, strlen(path));
}

bool raw_is_array(struct raw value)
{
	return opens_with(value, '[');
}

bool raw_is_object(struct raw value)
{
	return opens_with(value, '{');
}

static bool is_word(struct raw value, const char *word)
{
	const char *end = opens_with(value, word[0]) ? value_end(value) : NULL;
	return end && (size_t)(end - value.at) == strlen(word) &&
	       memcmp(value.at, word, strlen(word)) == 0;
}

bool raw_is_true(struct raw value)
{
	return is_word(value, "true");
}

bool raw_is_false(struct raw value)
{
	return is_word(value, "false");
}

bool raw_is(struct raw value, const char *text)
{
	return equals(value, text, strlen(text));
}

bool raw_starts(struct raw value, const char *text)
{
	return has_prefix(value, text, strlen(text));
}

int64_t raw_int(struct raw value, int64_t fallback)
{
	const char *end = value_end(value);
	if (!end) {
		return fallback;
	}
	const bool negative = *value.at == '-';
	const char *digits = value.at + negative;
	const char *at = digits;
	int64_t number = 0;
	while (at < end && at - digits < MAX_INT_DIGITS && *at >= '0' && *at <= '9') {
		number = number * 10 + (*at++ - '0');
	}
	if (at == digits || (at < end && *at != '.')) {
		return fallback;
	}
	return negative ? -number : number;
}

cJSON *raw_tree(struct raw value)
{
	struct json_report report;
	const char *end = value_end(value);
	return end ? json_parse(value.at, (size_t)(end - value.at), &report) : NULL;
}

char *raw_text(struct raw value)
{
	cJSON *tree = opens_with(value, '"') ? raw_tree(value) : NULL;
	char *text = xstrdup(cJSON_GetStringValue(tree));
	cJSON_Delete(tree);
	return text;
}

char *raw_copy(struct raw value)
{
	const char *end = value_end(value);
	const size_t len = end ? (size_t)(end - value.at) : 0;
	return end && !memchr(value.at, '\0', len) ? xstrndup(value.at, len) : NULL;
}
