#include "core/session_tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	MAX_DEPTH = 32,
};

static const struct session *parent_of(const struct session *session)
{
	return session->subagent && session->parent_id
		       ? host_session(session->host, session->parent_id)
		       : NULL;
}

/* One whose ancestors go round in a circle stands by itself. */
static size_t depth_of(const struct session *session)
{
	size_t depth = 0;
	while (depth <= MAX_DEPTH && (session = parent_of(session))) {
		depth++;
	}
	return depth <= MAX_DEPTH ? depth : 0;
}

static int compare_siblings(const struct session *a, const struct session *b)
{
	if (a->live != b->live) {
		return a->live ? -1 : 1;
	}
	if (a->updated_at_ms != b->updated_at_ms) {
		return a->updated_at_ms > b->updated_at_ms ? -1 : 1;
	}
	return strcmp(a->id, b->id);
}

static int compare_rows(const void *first, const void *second)
{
	struct session_row a = *(const struct session_row *)first;
	struct session_row b = *(const struct session_row *)second;
	int ancestor_first = (a.depth > b.depth) - (a.depth < b.depth);
	for (; a.depth > b.depth; a.depth--) {
		a.session = parent_of(a.session);
	}
	for (; b.depth > a.depth; b.depth--) {
		b.session = parent_of(b.session);
	}
	if (a.session == b.session) {
		return ancestor_first;
	}
	for (; a.depth > 0 && parent_of(a.session) != parent_of(b.session); a.depth--) {
		a.session = parent_of(a.session);
		b.session = parent_of(b.session);
	}
	return compare_siblings(a.session, b.session);
}

static int compare_id(const void *id, const void *row)
{
	return strcmp(id, ((const struct session_row *)row)->session->id);
}

static void add_host(struct session_rows *rows, const struct console *console,
		     const struct host *host)
{
	size_t count = host->sessions.count;
	if (count == 0) {
		return;
	}
	for (size_t i = 0; i < count; i++) {
		const struct session *session = host->sessions.items[i];
		LIST_PUSH(rows,
			  ((struct session_row){.session = session, .depth = depth_of(session)}));
	}
	struct session_row *added = rows->items + rows->count - count;
	for (size_t i = 0; i < console->queue.count; i++) {
		const struct request *request = console->queue.items[i];
		struct session_row *row = request->host == host && request_waits(request)
						  ? bsearch(request->session->id, added, count,
							    sizeof(*added), compare_id)
						  : NULL;
		if (row) {
			row->waiting++;
		}
	}
	qsort(added, count, sizeof(*added), compare_rows);
}

struct session_rows session_tree(const struct console *console)
{
	struct session_rows rows = {0};
	for (size_t i = 0; i < console->hosts.count; i++) {
		add_host(&rows, console, console->hosts.items[i]);
	}
	return rows;
}

struct short_id session_short_id(const struct session *session)
{
	struct short_id id;

	snprintf(id.text, sizeof(id.text), "%.*s", REQUEST_ID_CHARS, session_bare_id(session->id));
	return id;
}
