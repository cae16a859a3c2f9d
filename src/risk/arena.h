/* Memory that lives for one rating and is released at once. */
#pragma once

#include <stdalign.h>

#include "base/alloc.h"

/* Like LIST_PUSH, for a list whose items are in the arena. */
#define ARENA_PUSH(arena, list, value)                                                             \
	do {                                                                                       \
		(list)->items = arena_grow((arena), (list)->items, &(list)->capacity,              \
					   (list)->count, sizeof(*(list)->items));                 \
		(list)->items[(list)->count] = (value);                                            \
		(list)->count++;                                                                   \
	} while (0)

/* `{0}` is an empty one. */
struct arena {
	struct arena_block *blocks;
	char *next;
	size_t left;
	size_t total_bytes;
};

/* Zeroed. */
void *arena_alloc(struct arena *arena, size_t bytes) NEVER_NULL;
/* Returns `items`, or a larger copy, with room for one more than `count`. */
void *arena_grow(struct arena *arena, void *items, size_t *capacity, size_t count,
		 size_t item_bytes) NEVER_NULL;
char *arena_text(struct arena *arena, const char *text, size_t len) NEVER_NULL;
char *arena_join(struct arena *arena, const char *first, const char *second,
		 const char *third) NEVER_NULL;
char *arena_lower(struct arena *arena, const char *text) NEVER_NULL;
void arena_finish(struct arena *arena);
