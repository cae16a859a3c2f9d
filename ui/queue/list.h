/* The rows of the queue. */
#pragma once

#include "ui/screen.h"
#include "ui/scroll.h"

struct list_view {
	const struct request_list *rows;
	const struct request_list *marked;
	bool selection_is_gone;
	bool is_tall; /* two lines to a request */
};

void list_draw(struct ui *ui, const struct list_view *view, struct cursor *cursor,
	       struct area area);
/* The index of `request`, or `list->count`. */
size_t request_list_find(const struct request_list *list, const struct request *request);
