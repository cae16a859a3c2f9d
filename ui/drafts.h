/* What the user had entered in a request's dialog when it closed. `{0}` holds none. */
#pragma once

#include "core/request.h"

enum draft_kind {
	DRAFT_REASON,
	DRAFT_ANSWERS,
};

struct draft {
	struct request *request;
	enum draft_kind kind;
	void *content;
	void (*release)(void *content);
};

struct drafts {
	struct draft *items;
	size_t count;
	size_t capacity;
};

/* Takes over the content, and a reference of its own to the request. */
void drafts_keep(struct drafts *drafts, struct draft draft);
/* Hands the content back to the caller. NULL when there is none. */
void *drafts_take(struct drafts *drafts, const struct request *request, enum draft_kind kind);
/* Drops those whose request can never be answered again. */
void drafts_prune(struct drafts *drafts);
void drafts_finish(struct drafts *drafts);
