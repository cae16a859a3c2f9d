#include "base/alloc.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block)
{
	if (block == NULL) {
		abort();
	}
	return block;
}

void *xmalloc(size_t bytes)
{
	return checked(malloc(MAX(bytes, 1)));
}

void *xcalloc(size_t count, size_t item_bytes)
{
	return checked(calloc(MAX(count, 1), MAX(item_bytes, 1)));
}

void *xrealloc(void *block, size_t bytes)
{
	return checked(realloc(block, MAX(bytes, 1)));
}

void *xgrow(void *items, size_t *capacity, size_t needed, size_t item_bytes)
{
	if (needed <= *capacity && items != NULL) {
		return items;
	}
	if (needed > SIZE_MAX / 4 / item_bytes) {
		abort();
	}
	*capacity = MAX(MAX(needed, 4), *capacity * 2);
	return xrealloc(items, *capacity * item_bytes);
}

void array_open(void *items, size_t *count, size_t index, size_t item_bytes)
{
	char *item = (char *)items + index * item_bytes;
	memmove(item + item_bytes, item, (*count - index) * item_bytes);
	(*count)++;
}

void array_drop(void *items, size_t *count, size_t index, size_t item_bytes)
{
	char *item = (char *)items + index * item_bytes;
	(*count)--;
	memmove(item, item + item_bytes, (*count - index) * item_bytes);
}

char *xstrdup(const char *text)
{
	return text == NULL ? NULL : checked(strdup(text));
}

char *xstrndup(const char *text, size_t bytes)
{
	return checked(strndup(text, bytes));
}

char *xvasprintf(const char *format, va_list arguments)
{
	char *text = NULL;
	if (vasprintf(&text, format, arguments) < 0) {
		abort();
	}
	return text;
}

char *xasprintf(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	return text;
}
