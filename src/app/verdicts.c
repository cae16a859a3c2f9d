/* Of several consoles one asks the model, and the others read its verdict from the ledger. */
#include <stdlib.h>

#include "app/state.h"
#include "backends/store/store.h"

static bool take_stored(struct app *app, const struct request *request)
{
	struct store *store = app_store(app);
	struct entry *entry = store == NULL ? NULL : store_get(store, request->key, NULL);
	const bool found = entry != NULL && entry->model != MODEL_UNASKED &&
			   entry->model != MODEL_THINKING && entry->risk == request->rating.level;
	if (found) {
		const struct verdict_event verdict = {request->key, entry->model, entry->model_name,
						      entry->model_reason};
		app_send(app, &(struct event){.kind = EVENT_VERDICT, .verdict = verdict});
	}
	entry_free(entry);
	return found;
}

void verdicts_request(struct app *app, struct request *request)
{
	const struct settings *settings = app->config.settings;
	const int64_t claim_ms = settings->classifier.timeout_ms + SECOND_MS;
	char *name = xasprintf("classify:%s", request->key);
	/* An agent that can write the ledger could put a verdict there. */
	if (app->console->exposing_session != NULL || ledger_claim(app, name, claim_ms)) {
		const struct risk_context context = console_risk_context(app->console, request);
		app->classifier.ops->rate(app->classifier.self, request, &app->console->masker,
					  &context, settings);
	} else {
		const struct awaited_verdict awaited = {request_ref(request),
							app_now().steady_ms + claim_ms};
		LIST_PUSH(&app->awaited, awaited);
		timer_set(app->awaited_timer, 0);
	}
	free(name);
}

void verdicts_forget(struct app *app, const struct request *request)
{
	if (app->classifier.ops != NULL) {
		app->classifier.ops->cancel(app->classifier.self, request->key);
	}
	for (size_t i = app->awaited.count; i-- > 0;) {
		if (app->awaited.items[i].request == request) {
			request_unref(app->awaited.items[i].request);
			LIST_DROP(&app->awaited, i);
		}
	}
}

void verdicts_collect(void *context)
{
	struct app *app = context;
	const int64_t now_ms = app_now().steady_ms;
	for (size_t i = app->awaited.count; i-- > 0;) {
		const struct awaited_verdict awaited = app->awaited.items[i];
		const bool taken = take_stored(app, awaited.request);
		if (taken || now_ms >= awaited.until_ms) {
			LIST_DROP(&app->awaited, i);
			if (!taken) {
				verdicts_request(app, awaited.request);
			}
			request_unref(awaited.request);
		}
	}
	int64_t delay_ms = NEVER;
	for (size_t i = 0; i < app->awaited.count; i++) {
		delay_ms = MIN(delay_ms, app->awaited.items[i].until_ms - now_ms);
	}
	timer_set(app->awaited_timer, delay_ms);
}

void verdicts_recall(struct app *app)
{
	const struct console *console = app->console;
	if (console->role != ROLE_COMMAND || !console->settings->classifier.enabled) {
		return;
	}
	for (size_t i = 0; i < console->queue.count; i++) {
		if (console->queue.items[i]->model == MODEL_UNASKED) {
			take_stored(app, console->queue.items[i]);
		}
	}
}

void verdicts_finish(struct app *app)
{
	for (size_t i = 0; i < app->awaited.count; i++) {
		request_unref(app->awaited.items[i].request);
	}
	free(app->awaited.items);
	timer_free(app->awaited_timer);
}
