#include "risk/arena.h"

#include <stdlib.h>
#include <string.h>

enum {
	BLOCK_BYTES = 16 * 1024,
	FIRST_CAPACITY = 4,
};

struct arena_block {
	struct arena_block *next;
	alignas(void *) char bytes[];
};

static char *add_block(struct arena *arena, struct arena_block *block)
{
	block->next = arena->blocks;
	arena->blocks = block;
	return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t bytes)
{
	bytes = (MAX(bytes, 1) + alignof(void *) - 1) & ~(alignof(void *) - 1);
	arena->total_bytes += bytes;
	if (bytes > arena->left && bytes > BLOCK_BYTES / 2) {
		/* The half of a list that is not used yet takes no memory until it is touched. */
		return add_block(arena, xcalloc(1, sizeof(struct arena_block) + bytes));
	}
	if (bytes > arena->left) {
		arena->next = add_block(arena, xmalloc(sizeof(struct arena_block) + BLOCK_BYTES));
		arena->left = BLOCK_BYTES;
	}
	void *memory = arena->next;
	arena->next += bytes;
	arena->left -= bytes;
	return memset(memory, 0, bytes);
}

void *arena_grow(struct arena *arena, void *items, size_t *capacity, size_t count,
		 size_t item_bytes)
{
	if (count < *capacity) {
		return items;
	}
	*capacity = MAX(count * 2, FIRST_CAPACITY);
	void *larger = arena_alloc(arena, *capacity * item_bytes);
	return count > 0 ? memcpy(larger, items, count * item_bytes) : larger;
}

char *arena_text(struct arena *arena, const char *text, size_t len)
{
	return memcpy(arena_alloc(arena, len + 1), text, len);
}

char *arena_join(struct arena *arena, const char *first, const char *second, const char *third)
{
	char *text = arena_alloc(arena, strlen(first) + strlen(second) + strlen(third) + 1);
	stpcpy(stpcpy(stpcpy(text, first), second), third);
	return text;
}

char *arena_lower(struct arena *arena, const char *text)
{
	char *lower = arena_text(arena, text, strlen(text));
	for (char *at = lower; *at; at++) {
		if (*at >= 'A' && *at <= 'Z') {
			*at += 'a' - 'A';
		}
	}
	return lower;
}

void arena_finish(struct arena *arena)
{
	while (arena->blocks) {
		struct arena_block *next = arena->blocks->next;
		free(arena->blocks);
		arena->blocks = next;
	}
	*arena = (struct arena){0};
}
