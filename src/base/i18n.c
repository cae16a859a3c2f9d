#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>

static const struct catalogue *in_use;

void i18n_use(const struct catalogue *catalogue)
{
	in_use = catalogue;
}

static int compare(const void *english, const void *translation)
{
	return strcmp(english, ((const struct translation *)translation)->english);
}

const char *tr(const char *english)
{
	if (in_use == NULL || in_use->count == 0) {
		return english;
	}
	const struct translation *found =
		bsearch(english, in_use->items, in_use->count, sizeof(*found), compare);
	return found == NULL ? english : found->translated;
}
