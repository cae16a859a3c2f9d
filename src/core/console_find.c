/* Looking things up in the console. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "core/step.h"

/* As opposed to closing. */
static bool queue_holds(const struct request *request)
{
	return !request->withdrawn || request->state == REQUEST_INTERRUPTED;
}

struct request *console_request(const struct console *console, const char *key)
{
	struct request *request = queue_by_key(console, key);
	return request != NULL && queue_holds(request) ? request : NULL;
}

struct request *queue_by_key(const struct console *console, const char *key)
{
	return name_index_get(&console->index.by_key, key);
}

struct request *queue_by_wire_id(const struct console *console, const struct host *host,
				 const char *wire_id)
{
	const struct name_run run = name_index_find(&console->index.by_wire_id, wire_id);
	for (size_t i = run.count; i-- > 0;) {
		struct request *request = run.items[i].thing;
		if (request->host == host) {
			return request;
		}
	}
	return NULL;
}

void queue_visit(struct step *step, const struct host *host, const struct session *session,
		 void (*visit)(struct step *step, struct request *request))
{
	const struct console *console = step->console;
	const struct name_run run =
		name_index_find(&console->index.by_session, session == NULL ? NULL : session->id);
	const size_t count = session == NULL ? console->queue.count : run.count;
	for (size_t i = 0; i < count; i++) {
		struct request *request =
			session == NULL ? console->queue.items[i] : run.items[i].thing;
		if (request->host != NULL && (host == NULL || request->host == host) &&
		    queue_holds(request)) {
			visit(step, request);
		}
	}
}

static bool has_prefix(const char *id, const char *prefix)
{
	return prefix[0] != '\0' && strncasecmp(id, prefix, strlen(prefix)) == 0;
}

struct request *console_find_request(const struct console *console, const char *prefix,
				     struct error *error)
{
	struct request *found = NULL;
	char lower[HASH_HEX_BYTES + 1] = {0};
	for (size_t i = 0; i < HASH_HEX_BYTES && prefix[i] != '\0'; i++) {
		lower[i] = (char)tolower((unsigned char)prefix[i]);
	}
	const struct name_run run = name_index_find_prefix(&console->index.by_key, lower);
	for (size_t i = 0; lower[0] != '\0' && i < run.count; i++) {
		struct request *request = run.items[i].thing;
		if (!queue_holds(request)) {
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
	struct session *found[2] = {NULL, NULL};
	for (size_t h = 0; h < console->hosts.count; h++) {
		const struct host *host = console->hosts.items[h];
		struct session *exact = host_session(host, prefix);
		if (exact != NULL) {
			return exact;
		}
		for (size_t i = 0; i < host->sessions.count; i++) {
			struct session *session = host->sessions.items[i];

			if (has_prefix(session->id, prefix) ||
			    has_prefix(session_bare_id(session->id), prefix)) {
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
