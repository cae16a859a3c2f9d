/* A turn of the loop: events in, effects out, one timer, and then the chores. */
#include <signal.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "app/state.h"
#include "backends/process.h"

enum {
	/* Long enough for a frame or an answer to have left. */
	CHORES_DELAY_MS = 10,
};

struct instant app_now(void)
{
	return (struct instant){
		.steady_ms = (int64_t)(uv_hrtime() / 1000000),
		.wall_ms = timer_wall_ms(),
	};
}

void app_send(struct app *app, const struct event *event)
{
	console_step(app->console, event, app_now(), &app->effects);
	app->behind = false;
}

void app_report(void *context, const struct event *event)
{
	struct app *app = context;
	console_take(app->console, event, app_now(), &app->effects);
	app->behind = true;
	app->status_overdue |= event->kind == EVENT_ALIVE;
	if (event->kind == EVENT_SYNCED) {
		app->unswept[event->host] = app_is_engine(app);
	}
}

void app_notice(struct app *app, enum notice_level level, const char *text)
{
	app_send(app, &(struct event){.kind = EVENT_NOTICE, .notice = {level, text}});
}

static void on_deadline(void *context)
{
	struct app *app = context;
	app->armed_deadline_ms = NEVER;
	app_send(app, &(struct event){.kind = EVENT_DEADLINE});
}

static void on_time_limit(void *app)
{
	((struct app *)app)->out_of_time = true;
}

static void on_signal(uv_signal_t *handle, int number)
{
	struct app *app = handle->data;
	if (number == SIGCONT) {
		app->status_overdue = true;
	} else {
		app_quit(app);
	}
}

static void publish_status(struct app *app)
{
	struct status status = status_of(app->console);
	if (app->status_overdue || !status_equal(&status, &app->published)) {
		status_publish(&app->folders, app->console, app_now());
	}
	status_finish(&app->published);
	app->published = status;
	app->status_overdue = false;
}

static bool show_changes(struct app *app)
{
	if (app->behind) {
		app_send(app, &(struct event){.kind = EVENT_DEADLINE});
	}
	const unsigned revision = app->console->revision + app->own_revision;
	const bool changed = revision != app->shown_revision;
	app->shown_revision = revision;
	if (changed && app->observer.changed != NULL) {
		app->observer.changed(app->observer.context);
	}
	return changed;
}

static bool answer_is_due(const struct app *app)
{
	for (size_t i = 0; i < app->effects.count; i++) {
		if (app->effects.items[i].kind == EFFECT_RECORD) {
			return true;
		}
	}
	return false;
}

/* glibc keeps the memory of a large request for good unless it is asked to give it back. */
static void release_memory(const struct app *app)
{
	if (app->console->queue.count + app->console->closing.count == 0) {
#ifdef __GLIBC__
		malloc_trim(0);
#endif
	}
}

static void on_chores_due(void *app)
{
	((struct app *)app)->chores = CHORES_DUE;
}

/* Those of a keep-alive are done in its own turn, so that an idle console wakes only once. */
static void keep_up_chores(struct app *app, bool changed)
{
	if (app->chores == CHORES_DUE || app->status_overdue) {
		publish_status(app);
	}
	if (app->chores == CHORES_DUE) {
		release_memory(app);
		app->chores = CHORES_DONE;
	}
	if (changed && app->chores == CHORES_DONE) {
		app->chores = CHORES_PUT_OFF;
		timer_set(app->chores_timer, CHORES_DELAY_MS);
	}
}

/* Runs once in each turn, just before the loop sleeps. */
static void before_wait(uv_prepare_t *handle)
{
	struct app *app = handle->data;
	/* An arrival is shown before it is stored and rung; an answer leaves before it is shown. */
	bool changed = !answer_is_due(app) && show_changes(app);
	do {
		effects_run(app);
		/* Only now, or an outcome that is about to be stored would read as unknown first.
		 */
		ledger_sweep(app);
		changed |= show_changes(app);
	} while (app->effects.count > 0);
	if (app_is_engine(app)) {
		keep_up_chores(app, changed);
	}
	const int64_t deadline_ms = console_deadline_ms(app->console);
	if (deadline_ms != app->armed_deadline_ms) {
		app->armed_deadline_ms = deadline_ms;
		timer_set(app->deadline,
			  deadline_ms == NEVER ? NEVER : MAX(deadline_ms - app_now().steady_ms, 1));
	}
	if (app->quit || app->out_of_time ||
	    (app->done != NULL && app->done(app->console, app->done_context))) {
		uv_stop(&app->loop);
	}
}

void loop_init(struct app *app)
{
	static const int numbers[ARRAY_LEN(app->signals)] = {SIGINT, SIGTERM, SIGHUP, SIGCONT};
	signal(SIGPIPE, SIG_IGN);
	uv_prepare_init(&app->loop, &app->before_wait);
	app->before_wait.data = app;
	uv_prepare_start(&app->before_wait, before_wait);
	for (size_t i = 0; i < ARRAY_LEN(numbers); i++) {
		uv_signal_init(&app->loop, &app->signals[i]);
		app->signals[i].data = app;
		uv_signal_start(&app->signals[i], on_signal, numbers[i]);
	}
	app->armed_deadline_ms = NEVER;
	app->deadline = timer_new(&app->loop, on_deadline, app);
	app->chores_timer = timer_new(&app->loop, on_chores_due, app);
	app->time_limit = timer_new(&app->loop, on_time_limit, app);
}

void loop_finish(struct app *app)
{
	timer_free(app->deadline);
	timer_free(app->chores_timer);
	timer_free(app->time_limit);
	uv_close((uv_handle_t *)&app->before_wait, NULL);
	for (size_t i = 0; i < ARRAY_LEN(app->signals); i++) {
		uv_close((uv_handle_t *)&app->signals[i], NULL);
	}
	uv_run(&app->loop, UV_RUN_DEFAULT);
	process_abandon_stopped(&app->loop);
	uv_run(&app->loop, UV_RUN_DEFAULT);
	uv_loop_close(&app->loop);
}

void app_run(struct app *app)
{
	uv_run(&app->loop, UV_RUN_DEFAULT);
}

bool app_run_until(struct app *app, bool (*done)(const struct console *console, void *context),
		   void *context, int64_t timeout_ms)
{
	app->done = done;
	app->done_context = context;
	timer_set(app->time_limit, timeout_ms);
	uv_run(&app->loop, UV_RUN_DEFAULT);
	timer_set(app->time_limit, NEVER);
	app->done = NULL;
	app->out_of_time = false;
	verdicts_recall(app);
	return done(app->console, context);
}

void app_quit(struct app *app)
{
	app->quit = true;
	uv_stop(&app->loop);
}
