#include "core/session.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"

enum {
	MAX_WRITTEN_PATHS = 20000,
};

/* Where `name` is, or belongs, among `count` items that `name_at` gives in order. */
static size_t lower_bound(const void *items, size_t count, const char *name,
			  const char *(*name_at)(const void *items, size_t index))
{
	size_t low = 0;
	while (low < count) {
		const size_t middle = low + (count - low) / 2;
		if (strcmp(name_at(items, middle), name) < 0) {
			low = middle + 1;
		} else {
			count = middle;
		}
	}
	return low;
}

static const char *session_id_at(const void *items, size_t index)
{
	return ((struct session *const *)items)[index]->id;
}

static const char *string_at(const void *items, size_t index)
{
	return ((char *const *)items)[index];
}

struct session *host_session(const struct host *host, const char *id)
{
	if (id == NULL) {
		return NULL;
	}
	struct session **items = host->sessions.items;
	const size_t at = lower_bound(items, host->sessions.count, id, session_id_at);
	return at < host->sessions.count && strcmp(items[at]->id, id) == 0 ? items[at] : NULL;
}

struct session *host_ensure_session(struct host *host, const char *id)
{
	id = str_or(id, "");
	struct session *session = host_session(host, id);
	if (session == NULL) {
		session = xcalloc(1, sizeof(*session));
		session->host = host;
		session->id = xstrdup(id);
		const size_t at =
			lower_bound(host->sessions.items, host->sessions.count, id, session_id_at);
		LIST_INSERT(&host->sessions, at, session);
	}
	return session;
}

bool session_note_written(struct session *session, const char *path)
{
	const bool placed = path[0] == '/' || session->cwd != NULL;
	struct strlist *list = placed ? &session->written : &session->unplaced;
	char *resolved = path_resolve(session->cwd, path);
	const size_t at = lower_bound(list->items, list->count, resolved, string_at);
	if (at < list->count && strcmp(list->items[at], resolved) == 0) {
		free(resolved);
		return false;
	}
	if (list->count == MAX_WRITTEN_PATHS) {
		session->wrote_too_much = true;
		free(resolved);
	} else {
		LIST_INSERT(list, at, resolved);
	}
	return placed;
}

bool session_set_cwd(struct session *session, const char *cwd)
{
	if (str_empty(cwd) || str_equal(session->cwd, cwd)) {
		return false;
	}
	str_set(&session->cwd, cwd);
	for (size_t i = 0; i < session->unplaced.count; i++) {
		session_note_written(session, session->unplaced.items[i]);
	}
	strlist_finish(&session->unplaced);
	return true;
}

static void session_free(struct session *session)
{
	free(session->id);
	free(session->title);
	free(session->cwd);
	free(session->preset);
	free(session->parent_id);
	free(session->activity);
	free(session->user_message);
	free(session->plugin_mode);
	strlist_finish(&session->written);
	strlist_finish(&session->unplaced);
	free(session);
}

void host_free(struct host *host)
{
	for (size_t i = 0; i < host->sessions.count; i++) {
		session_free(host->sessions.items[i]);
	}
	free(host->sessions.items);
	presets_finish(&host->presets);
	free(host->key);
	free(host->name);
	free(host->cause);
	free(host->cure);
	free(host->generation);
	free(host->home);
	free(host->default_model);
	free(host->plugin_mode);
	free(host);
}

bool preset_lacks_sandbox(const char *preset)
{
	return preset_never_asks(preset) || str_equal(preset, "auto");
}

bool preset_never_asks(const char *preset)
{
	return str_equal(preset, "danger-full-access");
}

void presets_finish(struct presets *presets)
{
	for (size_t i = 0; i < presets->count; i++) {
		free(presets->items[i].value);
		free(presets->items[i].name);
		free(presets->items[i].description);
	}
	free(presets->items);
	*presets = (struct presets){0};
}

const char *session_bare_id(const char *id)
{
	return id + (str_starts(id, "session-") ? strlen("session-") : 0);
}

const char *session_label(const struct session *session)
{
	return str_or(session->title, str_or(session->user_message, session->id));
}
