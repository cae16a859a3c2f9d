/* Recent verdicts, by the hash of all that the model was asked. Times are wall times. */
#pragma once

#include "backends/classifier/verdict.h"

#define VERDICT_MEMORY_MS (30 * MINUTE_MS)

enum {
	VERDICT_MEMORY_SIZE = 1000,
};

struct remembered_verdict {
	char identity[HASH_HEX_BYTES];
	struct verdict_reply reply;
	int64_t at_ms;
};

/* `{0}` is an empty one. Oldest first. */
struct verdict_memory {
	struct remembered_verdict *items;
	size_t count;
	size_t capacity;
};

/* Keeps a copy, unless it is a failure. */
void verdict_remember(struct verdict_memory *memory, const char *identity,
		      const struct verdict_reply *reply, int64_t now_ms);
/* Borrowed until the memory changes; NULL when there is none. */
const struct verdict_reply *verdict_recall(const struct verdict_memory *memory,
					   const char *identity, int64_t now_ms);
void verdict_memory_finish(struct verdict_memory *memory);
