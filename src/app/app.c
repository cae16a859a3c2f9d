/* Joining the core to its back ends. */
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "app/state.h"
#include "backends/alert/notifier.h"
#include "backends/classifier/classifier.h"
#include "backends/disk/look.h"
#include "backends/dsh/link.h"
#include "backends/status.h"
#include "backends/store/store.h"
#include "backends/targets.h"
#include "base/i18n.h"
#include "ui/po/translations.h"

bool app_is_engine(const struct app *app)
{
	return app->console->role != ROLE_COMMAND;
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
	app->unswept = xcalloc(targets->count, sizeof(*app->unswept));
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
			.one_shot = !app_is_engine(app),
			.wants_sessions = wants_sessions,
		});
	}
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
	loop_init(app);
	app->awaited_timer = timer_new(&app->loop, verdicts_collect, app);
	ledger_init(app);
	app->console = console_new(options->role, app->config.settings, app->config.policy, &key);
	add_own_folder(app, app->folders.config);
	add_own_folder(app, app->folders.state);
	app->look = look_new(&app->loop, sink);
	add_hosts(app, targets, options->wants_sessions);
	if (app_is_engine(app)) {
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
	if (app_is_engine(app)) {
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
	loop_finish(app);
	effects_finish(&app->effects);
	console_free(app->console);
	config_finish(app);
	status_finish(&app->published);
	folders_finish(&app->folders);
	free(app->unswept);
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

void app_suspend(struct app *app)
{
	if (!app_is_engine(app)) {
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
