/* The application's use of the ledger, and what it does when the ledger fails. */
#include <stdlib.h>

#include "app/state.h"
#include "backends/store/store.h"

enum {
	/* A locked ledger makes each write wait, so after a failure none is tried for this long. */
	FAIL_FAST_MS = 1000,
	/* The file changes just before a commit can be read, and many times in a burst. */
	CHANGE_DELAY_MS = 30,
	RETRY_MS = 5000,
	MAX_DEFERRED = 2000,
};

static bool note_result(struct app *app, bool ok)
{
	if (!ok) {
		app->ledger.retry_at_ms = app_now().steady_ms + FAIL_FAST_MS;
	}
	if (!ok || app->console->ledger_failure != NULL) {
		const char *failure = ok ? NULL : app->ledger.failure.message;
		app_send(app, &(struct event){.kind = EVENT_LEDGER, .failure = failure});
	}
	return ok;
}

struct store *app_store(struct app *app)
{
	struct app_ledger *ledger = &app->ledger;
	if (ledger->store == NULL && app_now().steady_ms >= ledger->retry_at_ms) {
		ledger->store = store_open(app->folders.state, &ledger->failure);
		if (ledger->store == NULL) {
			note_result(app, false);
		}
	}
	return ledger->store;
}

static struct store *writable_store(struct app *app)
{
	return app_now().steady_ms < app->ledger.retry_at_ms ? NULL : app_store(app);
}

/* Keeps the entry for later, so that a passing fault loses no outcome. */
static void defer(struct app *app, struct entry *entry)
{
	struct app_ledger *ledger = &app->ledger;
	if (ledger->deferred.count == MAX_DEFERRED) {
		entry_free(ledger->deferred.items[0]);
		LIST_DROP(&ledger->deferred, 0);
	}
	LIST_PUSH(&ledger->deferred, entry);
}

static bool store_deferred(struct app *app)
{
	struct app_ledger *ledger = &app->ledger;
	struct store *store = writable_store(app);
	while (store != NULL && ledger->deferred.count > 0 &&
	       note_result(app, store_put(store, ledger->deferred.items[0], &ledger->failure))) {
		entry_free(ledger->deferred.items[0]);
		LIST_DROP(&ledger->deferred, 0);
		ledger->written = true;
		ledger_touched(app);
	}
	return ledger->deferred.count == 0;
}

static void on_retry(void *context)
{
	struct app *app = context;
	if (!store_deferred(app)) {
		timer_set(app->ledger.retry_timer, RETRY_MS);
	}
}

void ledger_store(struct app *app, struct entry *entry)
{
	defer(app, entry);
	on_retry(app);
}

void ledger_record(struct app *app, const struct request *request, const struct entry *entry)
{
	struct app_ledger *ledger = &app->ledger;
	struct event event = {
		.kind = EVENT_RECORDED,
		.recorded = {request->key, RECORD_FAILED, ledger->failure.message, MODE_ASK},
	};
	/* A watch on a folder can lag or fail, and a mode that was ended must not approve. */
	if (entry->by != BY_USER) {
		config_refresh(app);
	}
	struct store *store = writable_store(app);
	if (store != NULL) {
		event.recorded.result =
			store_decide(store, entry, app_now().wall_ms, &ledger->failure);
		note_result(app, event.recorded.result != RECORD_FAILED);
		store_told_mode(store, entry->session, &event.recorded.told_mode, NULL);
	}
	app_report(app, &event);
}

void ledger_retract(struct app *app, const struct request *request)
{
	/* An earlier answer, whose receipt was lost, may be the one that came first. */
	if (app->ledger.store != NULL && !request->unconfirmed) {
		note_result(app,
			    store_retract(app->ledger.store, request->key, &app->ledger.failure));
	}
}

void ledger_credit(struct app *app, struct entry *entry)
{
	struct store *store = entry->by == BY_ELSEWHERE ? writable_store(app) : NULL;
	if (store != NULL) {
		note_result(app, store_credit(store, entry, &app->ledger.failure));
	}
}

void ledger_told(struct app *app, const struct request *request)
{
	struct store *store = writable_store(app);
	if (store != NULL) {
		store_set_told_mode(store, request->session->id, request->told_mode, NULL);
	}
}

static void add_keys(struct strlist *keys, const struct request_list *list)
{
	for (size_t i = 0; i < list->count; i++) {
		strlist_add(keys, list->items[i]->key);
	}
}

static bool sweep_host(struct app *app, const struct host *host)
{
	struct store *store = store_deferred(app) ? writable_store(app) : NULL;
	if (store == NULL) {
		return false;
	}
	struct strlist keys = {0};
	add_keys(&keys, &app->console->queue);
	add_keys(&keys, &app->console->closing);
	const bool ok =
		note_result(app, store_sweep(store, host->key, &keys, &app->ledger.failure));
	strlist_finish(&keys);
	if (ok) {
		app->ledger.written = true;
		ledger_touched(app);
	}
	return ok;
}

void ledger_sweep(struct app *app)
{
	for (size_t i = 0; i < app->console->hosts.count; i++) {
		const struct host *host = app->console->hosts.items[i];
		if (app->unswept[i] && host->synced && sweep_host(app, host)) {
			app->unswept[i] = false;
		}
	}
}

bool ledger_claim(void *app, const char *name, int64_t duration_ms)
{
	struct store *store = writable_store(app);
	bool won = false;
	return store == NULL ||
	       !note_result(app, store_claim(store, name, app_now().wall_ms, duration_ms, &won,
					     &((struct app *)app)->ledger.failure)) ||
	       won;
}

static void on_changed(void *context)
{
	struct app *app = context;
	struct app_ledger *ledger = &app->ledger;
	ledger->change_pending = false;
	/* Merely opening the file touches it too. */
	const int64_t version = ledger->store == NULL ? 0 : store_version(ledger->store);
	if (ledger->written || version != ledger->version) {
		ledger->written = false;
		ledger->version = version;
		ledger->revision++;
		app->own_revision++;
		verdicts_collect(app);
	}
}

void ledger_touched(struct app *app)
{
	if (!app->ledger.change_pending) {
		app->ledger.change_pending = true;
		timer_set(app->ledger.changed_timer, CHANGE_DELAY_MS);
	}
}

unsigned app_ledger_revision(const struct app *app)
{
	return app->ledger.revision;
}

void ledger_init(struct app *app)
{
	app->ledger.changed_timer = timer_new(&app->loop, on_changed, app);
	app->ledger.retry_timer = timer_new(&app->loop, on_retry, app);
}

void ledger_finish(struct app *app)
{
	struct app_ledger *ledger = &app->ledger;
	ledger->retry_at_ms = 0;
	if (ledger->deferred.count > 0) {
		store_deferred(app);
	}
	for (size_t i = 0; i < ledger->deferred.count; i++) {
		entry_free(ledger->deferred.items[i]);
	}
	free(ledger->deferred.items);
	timer_free(ledger->changed_timer);
	timer_free(ledger->retry_timer);
	store_close(ledger->store);
	*ledger = (struct app_ledger){.retry_at_ms = NEVER, .change_pending = true};
}
