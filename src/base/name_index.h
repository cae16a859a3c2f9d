/* Finds things by name among thousands. `{0}` is empty. It owns neither names nor things. */
#pragma once

#include <stddef.h>

struct named {
	const char *name;
	void *thing;
};

struct name_index {
	struct named *items; /* by name, and those of one name in the order of adding */
	size_t count;
	size_t capacity;
};

/* Valid until the index changes. */
struct name_run {
	const struct named *items;
	size_t count;
};

void name_index_add(struct name_index *index, const char *name, void *thing);
/* `thing` must have been added under that name. */
void name_index_remove(struct name_index *index, const char *name, const void *thing);
/* Nothing has the name NULL. */
struct name_run name_index_find(const struct name_index *index, const char *name);
struct name_run name_index_find_prefix(const struct name_index *index, const char *prefix);
/* The last thing added under `name`, or NULL. */
void *name_index_get(const struct name_index *index, const char *name);
void name_index_finish(struct name_index *index);
