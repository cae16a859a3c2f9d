/* Finds the name that someone probably meant. */
#pragma once

#include <stddef.h>

/* Start with `{.typed = word}`, offer each name, then read `best`, which is NULL if none is near.
 */
struct spelling {
	const char *typed;
	const char *best;
	size_t distance;
};

/* Judges `form`, which may be a part of `name` or another word for it. `name` is borrowed. */
void spelling_offer(struct spelling *guess, const char *form, const char *name);
