/* Allocation that cannot fail: running out of memory aborts. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/param.h> /* MIN and MAX */

#define ARRAY_LEN(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Appends `value` to any struct with the members `items`, `count` and `capacity`. */
#define LIST_PUSH(list, value)                                                                     \
	do {                                                                                       \
		(list)->items = xgrow((list)->items, &(list)->capacity, (list)->count + 1,         \
				      sizeof(*(list)->items));                                     \
		(list)->items[(list)->count] = (value);                                            \
		(list)->count++;                                                                   \
	} while (0)

/* The same, before the item at `index`. */
#define LIST_INSERT(list, index, value)                                                            \
	do {                                                                                       \
		(list)->items = xgrow((list)->items, &(list)->capacity, (list)->count + 1,         \
				      sizeof(*(list)->items));                                     \
		array_open((list)->items, &(list)->count, (index), sizeof(*(list)->items));        \
		(list)->items[(index)] = (value);                                                  \
	} while (0)

/* Removes one item of such a list and keeps the order. The item itself is not freed. */
#define LIST_DROP(list, index)                                                                     \
	array_drop((list)->items, &(list)->count, (index), sizeof(*(list)->items))

/* Removes a pointer from a list that holds it. */
#define LIST_REMOVE(list, item)                                                                    \
	do {                                                                                       \
		size_t index_ = (list)->count - 1;                                                 \
		while ((list)->items[index_] != (item)) {                                          \
			index_--;                                                                  \
		}                                                                                  \
		LIST_DROP(list, index_);                                                           \
	} while (0)

void *xmalloc(size_t bytes) NEVER_NULL;
void *xcalloc(size_t count, size_t item_bytes) NEVER_NULL;
void *xrealloc(void *block, size_t bytes) NEVER_NULL;

/* Returns `items` with room for at least `needed` items, doubling `*capacity` as it must. */
void *xgrow(void *items, size_t *capacity, size_t needed, size_t item_bytes) NEVER_NULL;
void array_open(void *items, size_t *count, size_t index, size_t item_bytes);
void array_drop(void *items, size_t *count, size_t index, size_t item_bytes);

/* NULL stays NULL. */
char *xstrdup(const char *text);
char *xstrndup(const char *text, size_t bytes) NEVER_NULL;
char *xasprintf(const char *format, ...) PRINTF_LIKE(1, 2) NEVER_NULL;
char *xvasprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0) NEVER_NULL;
