#include "backends/alert/macos.h"

#include <stdlib.h>

#include "backends/alert/macos_log.h"
#include "backends/process.h"
#include "backends/timer.h"
#include "base/i18n.h"

enum {
	MERGE_MS = 2000, /* one dialog writes several lines, in either log */
	RESTART_MS = 5000,
	MAX_SIGHTINGS = 100,
};

/* A line that opened a prompt. Those of one dialog share a row in the queue. */
struct sighting {
	enum macos_prompt prompt;
	struct macos_line line;
	char *row;
	int64_t seen_at_ms;
};

struct watcher {
	struct macos *macos;
	enum macos_prompt prompt;
	bool wanted;
	int64_t cap_ms;
	struct process *process;
	struct timer *restart;
};

struct macos {
	uv_loop_t *loop;
	const struct settings *settings;
	struct event_sink sink;
	struct channel_listener listener;
	struct watcher watchers[2];
	struct timer *cap;
	struct {
		struct sighting *items;
		size_t count;
		size_t capacity;
	} sightings;
};

static void report_row(struct macos *macos, const char *row, const char *label)
{
	struct event event = {.kind = EVENT_SYSTEM_PROMPT, .system_prompt = {row, label}};
	macos->sink.emit(macos->sink.context, &event);
}

static void close_row(struct macos *macos, size_t index)
{
	char *row = xstrdup(macos->sightings.items[index].row);
	for (size_t i = macos->sightings.count; i-- > 0;) {
		if (str_equal(macos->sightings.items[i].row, row)) {
			free(macos->sightings.items[i].row);
			LIST_DROP(&macos->sightings, i);
		}
	}
	report_row(macos, row, NULL);
	free(row);
}

/* Closes what has passed its cap or is no longer watched, and waits for the next cap. */
static void close_expired(void *context)
{
	struct macos *macos = context;
	int64_t next_ms = NEVER;
	for (size_t i = 0; i < macos->sightings.count;) {
		const struct sighting *sighting = &macos->sightings.items[i];
		const struct watcher *watcher = &macos->watchers[sighting->prompt];
		int64_t age_ms = (int64_t)uv_now(macos->loop) - sighting->seen_at_ms;
		int64_t left_ms = watcher->cap_ms > 0 ? watcher->cap_ms - age_ms : NEVER;
		if (watcher->wanted && left_ms > 0 && macos->sightings.count <= MAX_SIGHTINGS) {
			next_ms = MIN(next_ms, left_ms);
			i++;
		} else {
			close_row(macos, i);
			i = 0;
		}
	}
	timer_set(macos->cap, next_ms);
}

static const char *row_of_same_dialog(const struct macos *macos, const struct sighting *next)
{
	for (size_t i = 0; i < macos->sightings.count; i++) {
		const struct sighting *known = &macos->sightings.items[i];
		bool same_log = known->prompt == next->prompt;
		bool is_recent = next->seen_at_ms - known->seen_at_ms <= MERGE_MS;
		if ((same_log && str_equal(known->line.id, next->line.id)) ||
		    (is_recent &&
		     (!same_log || str_equal(known->line.service, next->line.service)))) {
			return known->row;
		}
	}
	return NULL;
}

static void open_prompt(struct macos *macos, enum macos_prompt prompt,
			const struct macos_line *line)
{
	struct sighting sighting = {
		.prompt = prompt, .line = *line, .seen_at_ms = (int64_t)uv_now(macos->loop)};
	sighting.row = xstrdup(row_of_same_dialog(macos, &sighting));
	if (!sighting.row) {
		sighting.row =
			xasprintf("%s %s", prompt == MACOS_PRIVACY ? "privacy" : "admin", line->id);
		char *label = macos_log_label(prompt, line->service);
		report_row(macos, sighting.row, label);
		free(label);
	}
	LIST_PUSH(&macos->sightings, sighting);
}

/* Admin sheets have no id, so the end of one is taken for the end of all. */
static void close_prompt(struct macos *macos, enum macos_prompt prompt, const char *id)
{
	for (size_t i = 0; i < macos->sightings.count;) {
		const struct sighting *known = &macos->sightings.items[i];
		if (known->prompt == prompt &&
		    (prompt == MACOS_ADMIN || str_equal(known->line.id, id))) {
			close_row(macos, i);
			i = 0;
		} else {
			i++;
		}
	}
}

static void on_line(void *context, const char *text)
{
	struct watcher *watcher = context;
	struct macos *macos = watcher->macos;
	struct macos_line line =
		macos_log_parse(watcher->prompt, text, &macos->settings->macos.apps);
	if (line.change == MACOS_OPENED) {
		open_prompt(macos, watcher->prompt, &line);
	} else if (line.change == MACOS_CLOSED) {
		close_prompt(macos, watcher->prompt, line.id);
	}
	close_expired(macos);
}

static void report_failure(struct macos *macos, const char *cause)
{
	channel_failed(macos->listener,
		       tr("macOS prompts cannot be watched (%s). That needs a Mac and an "
			  "administrator's account; otherwise turn macos.privacy and macos.admin "
			  "off."),
		       cause);
}

static void on_watcher_exit(void *context, const struct process_result *result)
{
	struct watcher *watcher = context;
	watcher->process = NULL;
	timer_set(watcher->restart, RESTART_MS);
	if (result->status != 0) {
		char *cause = channel_exit_text("log stream", result);
		report_failure(watcher->macos, cause);
		free(cause);
	}
}

static void start_watcher(void *context)
{
	struct watcher *watcher = context;
	const char *predicate =
		watcher->prompt == MACOS_PRIVACY ? MACOS_PRIVACY_PREDICATE : MACOS_ADMIN_PREDICATE;
	const char *argv[] = {"log",     "stream",  "--predicate", predicate,
			      "--style", "compact", NULL};
	struct process_options options = {
		.argv = argv, .on_line = on_line, .on_exit = on_watcher_exit, .context = watcher};
	struct error error = {0};
	watcher->process = process_start(watcher->macos->loop, &options, &error);
	if (!watcher->process) {
		report_failure(watcher->macos, error.message);
	}
}

static void configure_watcher(struct watcher *watcher, bool wanted, int64_t cap_ms)
{
	watcher->cap_ms = cap_ms;
	if (wanted != watcher->wanted) {
		watcher->wanted = wanted;
		process_stop(watcher->process);
		watcher->process = NULL;
		timer_set(watcher->restart, wanted ? 0 : NEVER);
	}
}

void macos_configure(struct macos *macos, const struct settings *settings)
{
	macos->settings = settings;
	configure_watcher(&macos->watchers[MACOS_PRIVACY], settings->macos.privacy,
			  settings->macos.privacy_cap_ms);
	configure_watcher(&macos->watchers[MACOS_ADMIN], settings->macos.admin,
			  settings->macos.admin_cap_ms);
	close_expired(macos);
}

struct macos *macos_new(uv_loop_t *loop, struct event_sink sink, struct channel_listener listener)
{
	struct macos *macos = xmalloc(sizeof(*macos));
	*macos = (struct macos){.loop = loop, .sink = sink, .listener = listener};
	macos->cap = timer_new(loop, close_expired, macos);
	for (enum macos_prompt prompt = MACOS_PRIVACY; prompt <= MACOS_ADMIN; prompt++) {
		struct watcher *watcher = &macos->watchers[prompt];
		*watcher = (struct watcher){.macos = macos, .prompt = prompt};
		watcher->restart = timer_new(loop, start_watcher, watcher);
	}
	return macos;
}

void macos_free(struct macos *macos)
{
	for (size_t i = 0; i < ARRAY_LEN(macos->watchers); i++) {
		process_stop(macos->watchers[i].process);
		timer_free(macos->watchers[i].restart);
	}
	for (size_t i = 0; i < macos->sightings.count; i++) {
		free(macos->sightings.items[i].row);
	}
	free(macos->sightings.items);
	timer_free(macos->cap);
	free(macos);
}
