#include "backends/dsh/stretch.h"

#include <stdlib.h>

enum {
	MAX_KEPT_ITEMS = 32,
};

static void items_finish(struct log_items *items)
{
	for (size_t i = 0; i < items->count; i++) {
		log_item_finish(&items->items[i]);
	}
	free(items->items);
	*items = (struct log_items){0};
}

void stretch_finish(struct stretch *stretch)
{
	items_finish(&stretch->known);
	*stretch = (struct stretch){0};
}

bool stretch_covers(const struct stretch *stretch, int64_t seq)
{
	return stretch->begun && seq >= stretch->first_seq &&
	       (stretch->streaming || seq <= stretch->last_seq);
}

static int by_seq(const void *a, const void *b)
{
	const struct log_item *left = a;
	const struct log_item *right = b;
	return (left->seq > right->seq) - (left->seq < right->seq);
}

void stretch_merge(struct stretch *stretch, int64_t first_seq, int64_t last_seq,
		   struct log_items *items)
{
	if (!stretch->begun || (!stretch->streaming && first_seq > stretch->last_seq + 1)) {
		stretch_finish(stretch);
		*stretch = (struct stretch){
			.begun = true, .first_seq = first_seq, .last_seq = last_seq};
	}
	if (last_seq + 1 >= stretch->first_seq) {
		stretch->first_seq = MIN(stretch->first_seq, first_seq);
		if (!stretch->streaming) {
			stretch->last_seq = MAX(stretch->last_seq, last_seq);
		}
		for (; items->count > 0; items->count--) {
			LIST_PUSH(&stretch->known, items->items[items->count - 1]);
		}
	}
	if (stretch->known.count > 1) {
		qsort(stretch->known.items, stretch->known.count, sizeof(struct log_item), by_seq);
	}
	items_finish(items);
}

void stretch_append(struct stretch *stretch, struct log_item *item)
{
	stretch->last_seq = item->seq;
	LIST_PUSH(&stretch->known, *item);
}

static bool is_boundary(const struct log_item *item)
{
	return item->kind == ITEM_BOUNDARY || item->kind == ITEM_TURN_END;
}

/* The index of the last boundary before `seq`, or 0. */
static size_t step_start(const struct stretch *stretch, int64_t seq)
{
	for (size_t i = stretch->known.count; i-- > 0;) {
		if (stretch->known.items[i].seq < seq && is_boundary(&stretch->known.items[i])) {
			return i;
		}
	}
	return 0;
}

bool stretch_reaches_step(const struct stretch *stretch, int64_t seq)
{
	if (stretch->begun && stretch->first_seq == 0) {
		return true;
	}
	const size_t start = step_start(stretch, seq);
	return start < stretch->known.count && stretch->known.items[start].seq < seq &&
	       is_boundary(&stretch->known.items[start]);
}

bool stretch_is_current(const struct stretch *stretch, int64_t seq)
{
	return step_start(stretch, seq) == step_start(stretch, INT64_MAX) &&
	       stretch_reaches_step(stretch, seq) == stretch_reaches_step(stretch, INT64_MAX);
}

const struct log_item *stretch_approval(const struct stretch *stretch, enum item_kind kind,
					const char *approval_id)
{
	for (size_t i = stretch->known.count; i-- > 0;) {
		const struct log_item *item = &stretch->known.items[i];
		if (item->kind == kind && str_equal(item->approval_id, approval_id)) {
			return item;
		}
	}
	return NULL;
}

struct usage {
	size_t running;
	const struct log_item *only; /* NULL once two have overlapped */
};

static struct usage usage_of(const struct stretch *stretch, const char *call_id, int64_t seq)
{
	struct usage usage = {0};
	for (size_t i = step_start(stretch, seq);
	     i < stretch->known.count && stretch->known.items[i].seq < seq; i++) {
		const struct log_item *item = &stretch->known.items[i];
		/* A call whose id could not be read might have any. */
		if (item->kind == ITEM_CALL &&
		    (!item->call_id || str_equal(item->call_id, call_id))) {
			usage.only = usage.running++ == 0 && item->call_id ? item : NULL;
		} else if (item->kind == ITEM_RESULT && usage.running > 0 &&
			   str_equal(item->call_id, call_id)) {
			usage.running--;
			usage.only = NULL;
		}
	}
	return usage;
}

const struct log_item *stretch_running_call(const struct stretch *stretch, const char *call_id,
					    int64_t seq)
{
	return call_id && stretch_reaches_step(stretch, seq) ? usage_of(stretch, call_id, seq).only
							     : NULL;
}

const struct log_item *stretch_asked_call(const struct stretch *stretch, const struct log_item *ask)
{
	const struct log_item *call = stretch_running_call(stretch, ask->call_id, ask->seq);
	return call && str_equal(call->name, ask->name) ? call : NULL;
}

const struct log_item *stretch_result(const struct stretch *stretch, const char *call_id,
				      int64_t call_seq)
{
	for (size_t i = 0; stretch_covers(stretch, call_seq) && i < stretch->known.count; i++) {
		const struct log_item *item = &stretch->known.items[i];
		if (item->kind == ITEM_RESULT && item->seq > call_seq &&
		    str_equal(item->call_id, call_id)) {
			return item;
		}
	}
	return NULL;
}

static bool still_matters(const struct stretch *stretch, const struct log_item *item)
{
	switch (item->kind) {
	case ITEM_CALL:
	case ITEM_RESULT:
		/* Without the step's start, an earlier page may yet hold the other half. */
		return !stretch_reaches_step(stretch, item->seq) ||
		       usage_of(stretch, item->call_id, INT64_MAX).running > 0;
	case ITEM_ASKED:
		return !stretch_approval(stretch, ITEM_DECIDED, item->approval_id);
	case ITEM_DECIDED:
		return !stretch_reaches_step(stretch, item->seq) &&
		       !stretch_approval(stretch, ITEM_ASKED, item->approval_id);
	default:
		return is_boundary(item);
	}
}

void stretch_compact(struct stretch *stretch)
{
	struct log_items *known = &stretch->known;
	const size_t start = step_start(stretch, INT64_MAX);
	bool *matters = xcalloc(known->count + 1, sizeof(*matters));
	for (size_t i = start; i < known->count; i++) {
		matters[i] = still_matters(stretch, &known->items[i]);
	}
	struct log_items kept = {0};
	for (size_t i = 0; i < known->count; i++) {
		if (matters[i]) {
			LIST_PUSH(&kept, known->items[i]);
		} else {
			log_item_finish(&known->items[i]);
		}
	}
	free(matters);
	free(known->items);
	*known = kept;
	/* Forgetting only some of them could hide a repeated id. */
	if (known->count > MAX_KEPT_ITEMS) {
		items_finish(known);
		stretch->first_seq = stretch->last_seq + 1;
	}
}
