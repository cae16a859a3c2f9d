#include "base/str.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"

bool str_equal(const char *a, const char *b)
{
	return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

bool str_starts(const char *text, const char *prefix)
{
	return text != NULL && strncmp(text, prefix, strlen(prefix)) == 0;
}

bool str_ends(const char *text, const char *suffix)
{
	if (text == NULL) {
		return false;
	}
	const size_t len = strlen(text);
	const size_t suffix_len = strlen(suffix);
	return len >= suffix_len && strcmp(text + len - suffix_len, suffix) == 0;
}

bool str_empty(const char *text)
{
	return text == NULL || text[0] == '\0';
}

const char *str_or(const char *text, const char *fallback)
{
	return str_empty(text) ? fallback : text;
}

void str_set(char **slot, const char *text)
{
	char *copy = xstrdup(text);
	free(*slot);
	*slot = copy;
}

int str_index(const char *const *names, size_t count, const char *name)
{
	for (size_t i = 0; name != NULL && i < count; i++) {
		if (names[i] != NULL && strcasecmp(names[i], name) == 0) {
			return (int)i;
		}
	}
	return -1;
}

void strlist_add(struct strlist *list, const char *text)
{
	LIST_PUSH(list, xstrdup(text));
}

bool strlist_has(const struct strlist *list, const char *text)
{
	for (size_t i = 0; list != NULL && i < list->count; i++) {
		if (str_equal(list->items[i], text)) {
			return true;
		}
	}
	return false;
}

bool strlist_equal(const struct strlist *a, const struct strlist *b)
{
	bool equal = a->count == b->count;
	for (size_t i = 0; equal && i < a->count; i++) {
		equal = str_equal(a->items[i], b->items[i]);
	}
	return equal;
}

struct strlist strlist_copy(const struct strlist *list)
{
	struct strlist copy = {0};
	for (size_t i = 0; list != NULL && i < list->count; i++) {
		strlist_add(&copy, list->items[i]);
	}
	return copy;
}

void strlist_finish(struct strlist *list)
{
	for (size_t i = 0; i < list->count; i++) {
		free(list->items[i]);
	}
	free(list->items);
	*list = (struct strlist){0};
}
