#include "ui/drafts.h"

#include <stdlib.h>

void drafts_keep(struct drafts *drafts, struct draft draft)
{
	request_ref(draft.request);
	LIST_PUSH(drafts, draft);
}

static void *take_at(struct drafts *drafts, size_t index)
{
	const struct draft draft = drafts->items[index];
	LIST_DROP(drafts, index);
	request_unref(draft.request);
	return draft.content;
}

static void drop_at(struct drafts *drafts, size_t index)
{
	void (*release)(void *content) = drafts->items[index].release;
	release(take_at(drafts, index));
}

void *drafts_take(struct drafts *drafts, const struct request *request, enum draft_kind kind)
{
	for (size_t i = 0; i < drafts->count; i++) {
		if (drafts->items[i].request == request && drafts->items[i].kind == kind) {
			return take_at(drafts, i);
		}
	}
	return NULL;
}

void drafts_prune(struct drafts *drafts)
{
	for (size_t i = drafts->count; i-- > 0;) {
		const enum request_state state = drafts->items[i].request->state;
		if (state == REQUEST_SETTLED || state == REQUEST_INTERRUPTED) {
			drop_at(drafts, i);
		}
	}
}

void drafts_finish(struct drafts *drafts)
{
	while (drafts->count > 0) {
		drop_at(drafts, drafts->count - 1);
	}
	free(drafts->items);
	*drafts = (struct drafts){0};
}
