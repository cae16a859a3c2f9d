/* The shortest way from one text to another, by whole lines, at a bounded cost. */
#pragma once

#include <stddef.h>

enum change_kind {
	CHANGE_KEPT,
	CHANGE_REMOVED,
	CHANGE_ADDED,
};

/* One line, with its newline if it has one. It points into the text that it came from. */
struct change {
	enum change_kind kind;
	const char *text;
	size_t len;
};

/* Every line of both texts, in order. Between kept lines, removed ones come first. */
struct changes {
	struct change *items;
	size_t count;
	size_t capacity;
};

/*
 * Past 1,000 changed lines, all between the common start and end counts as replaced, which is
 * longer but as true. Free `items`.
 */
struct changes myers_compare(const char *old_text, const char *new_text);
