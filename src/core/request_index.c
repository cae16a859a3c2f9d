#include "core/request_index.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct probe {
	enum request_name name;
	const char *text;
	size_t prefix_bytes; /* 0 for the whole name */
};

static const char *name_of(const struct request *request, enum request_name name)
{
	if (name == INDEX_SESSION) {
		return request->session == NULL ? "" : request->session->id;
	}
	return name == INDEX_KEY ? request->key : str_or(request->wire_id, "");
}

/* The first place whose request compares as `least` or more with the probe. */
static size_t bound(const struct request_list *list, struct probe probe, int least)
{
	size_t low = 0;
	for (size_t high = list->count; low < high;) {
		const size_t middle = low + (high - low) / 2;
		const char *name = name_of(list->items[middle], probe.name);
		const int order = probe.prefix_bytes > 0
					  ? strncasecmp(name, probe.text, probe.prefix_bytes)
					  : strcmp(name, probe.text);
		if (order < least) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	return low;
}

static struct request_run find(const struct request_index *index, struct probe probe)
{
	const struct request_list *list = &index->by[probe.name];
	if (probe.text == NULL || list->count == 0) {
		return (struct request_run){0};
	}
	const size_t first = bound(list, probe, 0);
	return (struct request_run){list->items + first, bound(list, probe, 1) - first};
}

void request_index_add(struct request_index *index, struct request *request)
{
	for (enum request_name name = 0; name < REQUEST_NAME_COUNT; name++) {
		struct request_list *list = &index->by[name];
		const size_t at = bound(list, (struct probe){name, name_of(request, name), 0}, 1);
		LIST_INSERT(list, at, request);
	}
}

void request_index_remove(struct request_index *index, const struct request *request)
{
	for (enum request_name name = 0; name < REQUEST_NAME_COUNT; name++) {
		struct request_list *list = &index->by[name];
		request_list_take(list, request,
				  bound(list, (struct probe){name, name_of(request, name), 0}, 0));
	}
}

struct request_run request_index_find(const struct request_index *index, enum request_name name,
				      const char *text)
{
	return find(index, (struct probe){name, text, 0});
}

struct request_run request_index_find_prefix(const struct request_index *index, const char *prefix)
{
	return find(index, (struct probe){INDEX_KEY, prefix, strlen(prefix)});
}

void request_index_finish(struct request_index *index)
{
	for (enum request_name name = 0; name < REQUEST_NAME_COUNT; name++) {
		free(index->by[name].items);
	}
	*index = (struct request_index){0};
}
