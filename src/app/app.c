/* Wiring and the loop. */
#include <signal.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "app/state.h"
#include "backends/alert/notifier.h"
#include "backends/classifier/classifier.h"
#include "backends/disk/look.h"
#include "backends/dsh/link.h"
#include "backends/process.h"
#include "backends/status.h"
#include "backends/store/store.h"
#include "backends/targets.h"
#include "base/i18n.h"
#include "ui/po/translations.h"

enum {
	/* Long enough for a frame or an answer to have left. */
	CHORES_DELAY_MS = 10,
};

static bool is_engine(const struct app *app)
{
	return app->console->role != ROLE_COMMAND;
}

struct instant app_now(void)
{
	uv_timeval64_t wall;
	uv_gettimeofday(&wall);
	return (struct instant){
		.steady_ms = (int64_t)(uv_hrtime() / 1000000),
		.wall_ms = wall.tv_sec * SECOND_MS + wall.tv_usec / 1000,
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
	if (event->kind == EVENT_ALIVE && is_engine(app)) {
		status_publish(&app->folders, app->console, app_now());
	}
	app->sweep_due |= event->kind == EVENT_SYNCED && is_engine(app);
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
		app->status_due = true;
	} else {
		app_quit(app);
	}
}

static void publish_status(struct app *app)
{
	struct status status = status_of(app->console);
	if (app->status_due || !status_equal(&status, &app->published)) {
		status_publish(&app->folders, app->console, app_now());
	}
	status_finish(&app->published);
	app->published = status;
	app->status_due = false;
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

/* After the effects, or an outcome that is about to be stored would read as unknown first. */
static void sweep(struct app *app)
{
	for (size_t i = 0; app->sweep_due && i < app->console->hosts.count; i++) {
		if (app->console->hosts.items[i]->synced) {
			ledger_sweep(app, app->console->hosts.items[i]);
		}
	}
	app->sweep_due = false;
}

static void do_chores(void *context)
{
	struct app *app = context;
	app->chores_due = false;
	publish_status(app);
	release_memory(app);
}

/* Runs once in each turn, just before the loop sleeps. */
static void before_wait(uv_prepare_t *handle)
{
	struct app *app = handle->data;
	/* An arrival is shown before it is stored and rung; an answer leaves before it is shown. */
	bool changed = !answer_is_due(app) && show_changes(app);
	do {
		effects_run(app);
		sweep(app);
		changed |= show_changes(app);
	} while (app->effects.count > 0);
	if (is_engine(app) && (changed || app->status_due) && !app->chores_due) {
		app->chores_due = true;
		timer_set(app->chores, CHORES_DELAY_MS);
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

void app_spread_settings(struct app *app)
{
	const struct settings *settings = app->config.settings;
	for (size_t i = 0; i < app->console->hosts.count; i++) {
		link_configure(app->hosts[i].self, settings);
	}
	if (app->console->role == ROLE_DASHBOARD) {
		i18n_use(translations_for(settings->language));
	}
	if (app->notifier.ops != NULL) {
		app->notifier.ops->configure(app->notifier.self, settings);
	}
	if (app->observer.configured != NULL) {
		app->observer.configured(app->observer.context);
	}
}

static void add_own_folder(struct app *app, const char *folder)
{
	strlist_add(&app->console->own_folders, folder);
	char *real = realpath(folder, NULL);
	if (real != NULL && !strlist_has(&app->console->own_folders, real)) {
		strlist_add(&app->console->own_folders, real);
	}
	free(real);
}

static void add_hosts(struct app *app, const struct targets *targets, bool wants_sessions)
{
	app->hosts = xcalloc(targets->count, sizeof(*app->hosts));
	for (size_t i = 0; i < targets->count; i++) {
		const struct target *target = &targets->items[i];
		struct host *host = console_add_host(app->console, target->key, target->name);
		host->port = target->port;
		host->may_be_local = target->may_be_local;
		app->hosts[i] = link_new(&(struct link_options){
			.loop = &app->loop,
			.http = app->http,
			.target = target,
			.host = i,
			.sink = {app_report, app},
			.state_folder = app->folders.state,
			.settings = app->config.settings,
			.one_shot = !is_engine(app),
			.wants_sessions = wants_sessions,
		});
	}
}

static void start_loop(struct app *app)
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
	app->chores = timer_new(&app->loop, do_chores, app);
	app->time_limit = timer_new(&app->loop, on_time_limit, app);
	app->awaited_timer = timer_new(&app->loop, verdicts_collect, app);
	ledger_init(app);
}

static void start(struct app *app, const struct app_options *options, const struct targets *targets)
{
#ifdef __GLIBC__
	/* Fixed, or one large message would move all later ones onto the heap, which keeps them. */
	mallopt(M_MMAP_THRESHOLD, 256 * 1024);
	mallopt(M_ARENA_MAX, 1);
#endif
	const struct event_sink sink = {app_report, app};
	/* Without the stored key a secret is still masked, and only fails to match its rule. */
	struct hash_key key;
	struct error key_failure = {0};
	const bool has_key = folders_mask_key(&app->folders, &key, &key_failure);
	start_loop(app);
	app->console = console_new(options->role, app->config.settings, app->config.policy, &key);
	add_own_folder(app, app->folders.config);
	add_own_folder(app, app->folders.state);
	app->look = look_new(&app->loop, sink);
	add_hosts(app, targets, options->wants_sessions);
	if (is_engine(app)) {
		app->classifier = classifier_new(&app->loop, app->http, sink);
		app->notifier = notifier_new(&app->loop, sink, (struct arbiter){ledger_claim, app},
					     &app->folders);
		app_spread_settings(app);
		config_watch(app);
	}
	if (!has_key) {
		app_notice(app, NOTICE_WARNING, key_failure.message);
	}
}

struct app *app_new(const struct app_options *options, struct error *error)
{
	struct app *app = xcalloc(1, sizeof(*app));
	struct targets targets = {0};
	app->config.check = options->check_settings;
	uv_loop_init(&app->loop);
	if (folders_init(&app->folders, error) && config_init(app, error) &&
	    targets_choose(options->targets, app->config.settings, &targets, error)) {
		app->http = http_new(&app->loop, error);
	}
	const bool ok = app->http != NULL;
	if (ok) {
		start(app, options, &targets);
	} else {
		uv_loop_close(&app->loop);
		config_finish(app);
		folders_finish(&app->folders);
		free(app);
	}
	targets_finish(&targets);
	return ok ? app : NULL;
}

static void close_back_ends(struct app *app)
{
	for (size_t i = 0; i < app->console->hosts.count; i++) {
		app->hosts[i].ops->close(app->hosts[i].self);
	}
	if (is_engine(app)) {
		app->classifier.ops->close(app->classifier.self);
		app->notifier.ops->close(app->notifier.self);
	}
	look_close(app->look);
	http_close(app->http);
}

void app_free(struct app *app)
{
	if (app == NULL) {
		return;
	}
	app_suspend(app);
	close_back_ends(app);
	verdicts_finish(app);
	ledger_finish(app);
	config_unwatch(app);
	timer_free(app->deadline);
	timer_free(app->chores);
	timer_free(app->time_limit);
	uv_close((uv_handle_t *)&app->before_wait, NULL);
	for (size_t i = 0; i < ARRAY_LEN(app->signals); i++) {
		uv_close((uv_handle_t *)&app->signals[i], NULL);
	}
	uv_run(&app->loop, UV_RUN_DEFAULT);
	process_abandon_stopped(&app->loop);
	uv_run(&app->loop, UV_RUN_DEFAULT);
	uv_loop_close(&app->loop);
	effects_finish(&app->effects);
	console_free(app->console);
	config_finish(app);
	status_finish(&app->published);
	folders_finish(&app->folders);
	free(app->hosts);
	free(app);
}

void app_observe(struct app *app, const struct app_observer *observer)
{
	app->observer = observer == NULL ? (struct app_observer){0} : *observer;
}

void app_connect(struct app *app)
{
	for (size_t i = 0; i < app->console->hosts.count; i++) {
		app->hosts[i].ops->start(app->hosts[i].self);
	}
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

void app_suspend(struct app *app)
{
	if (!is_engine(app)) {
		return;
	}
	status_withdraw(&app->folders);
	if (app->ledger.store != NULL) {
		store_release_claims(app->ledger.store);
	}
}

uv_loop_t *app_loop(struct app *app)
{
	return &app->loop;
}

const struct console *app_console(const struct app *app)
{
	return app->console;
}

const struct folders *app_folders(const struct app *app)
{
	return &app->folders;
}

bool app_login(struct app *app, size_t host, const char *url, struct error *error)
{
	return link_login(app->hosts[host].self, url, error);
}

void app_retry(struct app *app)
{
	for (size_t i = 0; i < app->console->hosts.count; i++) {
		app->hosts[i].ops->retry(app->hosts[i].self);
	}
}

void app_play(struct app *app, enum chime_sound sound)
{
	app->notifier.ops->chime(app->notifier.self, sound, true);
}
