#include "backends/classifier/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_fresh(const struct remembered_verdict *verdict, int64_t now_ms)
{
	return now_ms >= verdict->at_ms && now_ms - verdict->at_ms < VERDICT_MEMORY_MS;
}

void verdict_remember(struct verdict_memory *memory, const char *identity,
		      const struct verdict_reply *reply, int64_t now_ms)
{
	if (reply->state == MODEL_FAILED) {
		return;
	}
	while (memory->count > 0 &&
	       (memory->count >= VERDICT_MEMORY_SIZE || !is_fresh(&memory->items[0], now_ms))) {
		free(memory->items[0].reply.reason);
		LIST_DROP(memory, 0);
	}
	struct remembered_verdict verdict = {.reply = {reply->state, xstrdup(reply->reason)},
					     .at_ms = now_ms};
	memcpy(verdict.identity, identity, sizeof(verdict.identity));
	LIST_PUSH(memory, verdict);
}

const struct verdict_reply *verdict_recall(const struct verdict_memory *memory,
					   const char *identity, int64_t now_ms)
{
	for (size_t i = memory->count; i-- > 0;) {
		const struct remembered_verdict *verdict = &memory->items[i];
		if (str_equal(verdict->identity, identity) && is_fresh(verdict, now_ms)) {
			return &verdict->reply;
		}
	}
	return NULL;
}

void verdict_memory_finish(struct verdict_memory *memory)
{
	for (size_t i = 0; i < memory->count; i++) {
		free(memory->items[i].reply.reason);
	}
	free(memory->items);
	*memory = (struct verdict_memory){0};
}
