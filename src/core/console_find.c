/* Looking things up in the console. */
#include <string.h>
#include <strings.h>

#include "core/step.h"

static struct request *by_key(const struct request_list *list, const char *key)
{
	for (size_t i = 0; key != NULL && i < list->count; i++) {
		if (strcmp(list->items[i]->key, key) == 0) {
			return list->items[i];
		}
	}
	return NULL;
}

static struct request *by_wire_id(const struct request_list *list, const struct host *host,
				  const char *wire_id)
{
	/* From the end, since most events are about the newest. */
	for (size_t i = list->count; i-- > 0;) {
		if (list->items[i]->host == host && str_equal(list->items[i]->wire_id, wire_id)) {
			return list->items[i];
		}
	}
	return NULL;
}

struct request *console_request(const struct console *console, const char *key)
{
	return by_key(&console->queue, key);
}

struct request *queue_by_key(const struct console *console, const char *key)
{
	struct request *request = by_key(&console->queue, key);
	return request != NULL ? request : by_key(&console->closing, key);
}

struct request *queue_by_wire_id(const struct console *console, const struct host *host,
				 const char *wire_id)
{
	struct request *request = by_wire_id(&console->queue, host, wire_id);
	return request != NULL ? request : by_wire_id(&console->closing, host, wire_id);
}

static bool has_prefix(const char *id, const char *prefix)
{
	return prefix[0] != '\0' && strncasecmp(id, prefix, strlen(prefix)) == 0;
}

struct request *console_find_request(const struct console *console, const char *prefix,
				     struct error *error)
{
	struct request *found = NULL;
	for (size_t i = 0; i < console->queue.count; i++) {
		struct request *request = console->queue.items[i];
		if (!has_prefix(request->key, prefix)) {
			continue;
		}
		if (found != NULL) {
			error_set(error, ERROR_USAGE,
				  "'%s' fits both %s and %s; give more of the id", prefix,
				  found->key, request->key);
			return NULL;
		}
		found = request;
	}
	if (found == NULL) {
		error_set(error, ERROR_NOT_FOUND,
			  "no request '%s' is waiting; `dsh-console list` shows those that are",
			  prefix);
	}
	return found;
}

struct session *console_find_session(const struct console *console, const char *prefix,
				     struct error *error)
{
	static const char usual[] = "session-";
	struct session *found[2] = {NULL, NULL};
	for (size_t h = 0; h < console->hosts.count; h++) {
		const struct host *host = console->hosts.items[h];
		struct session *exact = host_session(host, prefix);
		if (exact != NULL) {
			return exact;
		}
		for (size_t i = 0; i < host->sessions.count; i++) {
			struct session *session = host->sessions.items[i];
			const char *bare =
				session->id + (str_starts(session->id, usual) ? strlen(usual) : 0);
			if (has_prefix(session->id, prefix) || has_prefix(bare, prefix)) {
				found[found[0] != NULL] = session;
			}
		}
	}
	if (found[1] != NULL) {
		error_set(error, ERROR_USAGE, "'%s' fits both %s and %s; give more of the id",
			  prefix, found[0]->id, found[1]->id);
		return NULL;
	}
	if (found[0] == NULL) {
		error_set(error, ERROR_NOT_FOUND,
			  "there is no session '%s'; `dsh-console sessions` lists them", prefix);
	}
	return found[0];
}

size_t console_waiting(const struct console *console)
{
	size_t waiting = 0;
	for (size_t i = 0; i < console->queue.count; i++) {
		waiting += request_waits(console->queue.items[i]);
	}
	return waiting;
}

struct risk_context console_risk_context(const struct console *console,
					 const struct request *request)
{
	return request_risk_context(request, &console->settings->risk, &console->own_folders);
}
