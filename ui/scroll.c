#include "ui/scroll.h"

#include "base/alloc.h"

static bool move(size_t *place, size_t last, size_t page, enum action action)
{
	const size_t step = action == ACTION_UP || action == ACTION_DOWN ? 1 : MAX(page, 1);
	switch (action) {
	case ACTION_UP:
	case ACTION_PAGE_UP:
		*place -= MIN(*place, step);
		return true;
	case ACTION_DOWN:
	case ACTION_PAGE_DOWN:
		*place = MIN(*place + step, last);
		return true;
	case ACTION_TOP:
		*place = 0;
		return true;
	case ACTION_END:
		*place = last;
		return true;
	default:
		return false;
	}
}

static size_t last_top(const struct scroll *scroll)
{
	return scroll->total - MIN(scroll->total, scroll->page);
}

bool scroll_act(struct scroll *scroll, enum action action)
{
	/* A row of the old page stays, to read on from. */
	const size_t step = scroll->page > 4 ? scroll->page - 1 : scroll->page;
	return move(&scroll->top, last_top(scroll), step, action);
}

bool cursor_act(struct cursor *cursor, enum action action)
{
	return move(&cursor->index, MAX(cursor->scroll.total, 1) - 1, cursor->scroll.page, action);
}

void scroll_fit(struct scroll *scroll, size_t total, int rows)
{
	scroll->total = total;
	scroll->page = (size_t)MAX(rows, 0);
	scroll->top = MIN(scroll->top, last_top(scroll));
}

void cursor_fit(struct cursor *cursor, size_t total, int rows)
{
	struct scroll *scroll = &cursor->scroll;
	cursor->index = MIN(cursor->index, MAX(total, 1) - 1);
	scroll->top = MIN(scroll->top, cursor->index);
	if (rows > 0 && cursor->index >= scroll->top + (size_t)rows) {
		scroll->top = cursor->index + 1 - (size_t)rows;
	}
	scroll_fit(scroll, total, rows);
}
