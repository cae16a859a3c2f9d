#include "base/name_index.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

/* The first place whose name, in its first `bytes`, compares as `least` or more with `name`. */
static size_t bound(const struct name_index *index, const char *name, size_t bytes, int least)
{
	size_t low = 0;
	for (size_t high = index->count; low < high;) {
		const size_t middle = low + (high - low) / 2;
		if (strncmp(index->items[middle].name, name, bytes) < least) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	return low;
}

static struct name_run find(const struct name_index *index, const char *name, size_t bytes)
{
	const size_t first = bound(index, name, bytes, 0);
	const size_t count = bound(index, name, bytes, 1) - first;
	return (struct name_run){count > 0 ? index->items + first : NULL, count};
}

void name_index_add(struct name_index *index, const char *name, void *thing)
{
	const size_t at = bound(index, name, strlen(name) + 1, 1);
	LIST_INSERT(index, at, ((struct named){name, thing}));
}

void name_index_remove(struct name_index *index, const char *name, const void *thing)
{
	size_t at = bound(index, name, strlen(name) + 1, 0);
	while (index->items[at].thing != thing) {
		at++;
	}
	LIST_DROP(index, at);
}

struct name_run name_index_find(const struct name_index *index, const char *name)
{
	return name == NULL ? (struct name_run){0} : find(index, name, strlen(name) + 1);
}

struct name_run name_index_find_prefix(const struct name_index *index, const char *prefix)
{
	return find(index, prefix, strlen(prefix));
}

void *name_index_get(const struct name_index *index, const char *name)
{
	const struct name_run run = name_index_find(index, name);
	return run.count > 0 ? run.items[run.count - 1].thing : NULL;
}

void name_index_finish(struct name_index *index)
{
	free(index->items);
	*index = (struct name_index){0};
}
