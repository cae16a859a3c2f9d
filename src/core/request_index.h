/* Requests in the order of one of their names, so that finding some costs a binary search. */
#pragma once

#include "core/request.h"

enum request_name {
	INDEX_KEY,
	INDEX_WIRE_ID,
	INDEX_SESSION, /* its id; "" without a session */
	REQUEST_NAME_COUNT,
};

/* Borrows its requests. `{0}` is an empty one. */
struct request_index {
	struct request_list by[REQUEST_NAME_COUNT];
};

/* Valid until the index changes. Requests of the same name stand in the order of arrival. */
struct request_run {
	struct request *const *items;
	size_t count;
};

void request_index_add(struct request_index *index, struct request *request);
void request_index_remove(struct request_index *index, const struct request *request);
/* NULL finds none. */
struct request_run request_index_find(const struct request_index *index, enum request_name name,
				      const char *text);
/* Those whose key starts with `prefix`, in any letter case. */
struct request_run request_index_find_prefix(const struct request_index *index, const char *prefix);
void request_index_finish(struct request_index *index);
