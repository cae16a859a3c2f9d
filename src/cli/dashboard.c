/* Joins the running console, the dashboard and the terminal. */
#include "backends/alert/terminal.h"
#include "backends/store/reader.h"
#include "backends/timer.h"
#include "cli/commands.h"
#include "ui/po/translations.h"
#include "ui/term/term.h"
#include "ui/ui.h"

enum {
	/* An answer takes a few turns of the loop to leave, and a frame would delay each. */
	ANSWER_LEAD_MS = 3,
};

struct dashboard {
	struct app *app;
	struct term *term;
	struct ui *ui;
	struct timer *timer;
	struct terminal_alerts *alerts;
	struct store_reader reader;
	struct ledger_port ledger;
	int64_t next_frame_ms; /* steady; none is drawn sooner */
	bool until_empty;
	bool has_had_requests;
};

static struct app *app_of(void *context)
{
	return ((struct dashboard *)context)->app;
}

static void wake(void *context)
{
	timer_set(((struct dashboard *)context)->timer, 0);
}

static bool has_emptied(struct dashboard *dashboard)
{
	const struct console *console = app_console(dashboard->app);
	dashboard->has_had_requests |= console->queue.count > 0;
	bool is_any_synced = false;
	for (size_t i = 0; i < console->hosts.count; i++) {
		is_any_synced |= console->hosts.items[i]->synced;
	}
	return dashboard->has_had_requests && is_any_synced && console->queue.count == 0 &&
	       console->closing.count == 0 && console->alarm.text == NULL &&
	       !ui_is_busy(dashboard->ui);
}

/* The one place that draws, so that there is at most one frame in a turn of the loop. */
static void turn(void *context)
{
	struct dashboard *dashboard = context;
	const struct console *console = app_console(dashboard->app);
	/* After a busy spell, the keys that would cancel a held one may still be unread. */
	if (!term_has_input()) {
		ui_tick(dashboard->ui, app_now());
	}
	const int64_t lead_ms = dashboard->next_frame_ms - app_now().steady_ms;
	if (lead_ms > 0) {
		timer_set(dashboard->timer, lead_ms);
		return;
	}
	if (ui_needs_frame(dashboard->ui) && term_is_ready(dashboard->term)) {
		ui_draw(dashboard->ui, term_frame(dashboard->term), app_now());
		term_paint(dashboard->term);
	}
	terminal_alerts_show_count(dashboard->alerts, console_waiting(console),
				   links_are_synced(console));
	if (dashboard->until_empty && has_emptied(dashboard)) {
		app_quit(dashboard->app);
	}
	const int64_t deadline_ms = ui_deadline_ms(dashboard->ui);
	timer_set(dashboard->timer,
		  deadline_ms == NEVER ? NEVER : deadline_ms - app_now().steady_ms);
}

static void take_input(void *context, const char *bytes, size_t len)
{
	ui_input(((struct dashboard *)context)->ui, bytes, len, app_now());
	wake(context);
}

static void painted(void *context)
{
	ui_painted(((struct dashboard *)context)->ui, app_now());
	wake(context);
}

static void exposed(void *context)
{
	ui_exposed(((struct dashboard *)context)->ui);
}

static void suspending(void *context)
{
	terminal_alerts_restore_title(((struct dashboard *)context)->alerts);
	app_suspend(app_of(context));
}

static void quit(void *context)
{
	app_quit(app_of(context));
}

static void changed(void *context)
{
	ui_invalidate(((struct dashboard *)context)->ui);
}

static void ring(void *context)
{
	terminal_alerts_ring(((struct dashboard *)context)->alerts);
}

static void announce(void *context, const struct happening *happening)
{
	terminal_alerts_announce(((struct dashboard *)context)->alerts, happening);
}

static void choose_language(const struct settings *settings)
{
	i18n_use(theme_has_unicode() ? translations_for(settings->language) : NULL);
}

static void configured(void *context)
{
	struct dashboard *dashboard = context;
	const struct settings *settings = app_console(dashboard->app)->settings;
	choose_language(settings);
	terminal_alerts_configure(dashboard->alerts, settings);
	ui_configure(dashboard->ui);
	wake(context);
}

static void write_alert(void *context, const char *bytes, size_t len)
{
	term_write(((struct dashboard *)context)->term, bytes, len);
}

static void send_event(void *context, const struct event *event)
{
	struct dashboard *dashboard = context;
	if (event->kind == EVENT_DECIDE) {
		dashboard->next_frame_ms = app_now().steady_ms + ANSWER_LEAD_MS;
	}
	app_send(dashboard->app, event);
}

static bool change_policy(void *context, const struct policy_change *change, struct error *error)
{
	return app_change_policy(app_of(context), change, error);
}

static bool change_setting(void *context, const char *key, const char *value, struct error *error)
{
	return app_change_setting(app_of(context), key, value, error);
}

static const char *config_failure(void *context)
{
	return app_config_failure(app_of(context));
}

static const char *held_change(void *context)
{
	return app_held_change(app_of(context));
}

static void resolve_held_change(void *context, bool accept)
{
	app_resolve_held_change(app_of(context), accept);
}

static bool login(void *context, size_t host, const char *url, struct error *error)
{
	return app_login(app_of(context), host, url, error);
}

static void retry(void *context)
{
	app_retry(app_of(context));
}

static void play(void *context, enum chime_sound sound)
{
	app_play(app_of(context), sound);
}

static unsigned ledger_revision(void *context)
{
	return app_ledger_revision(app_of(context));
}

static void suspend(void *context)
{
	term_suspend(((struct dashboard *)context)->term);
}

static void refresh(void *context)
{
	term_refresh(((struct dashboard *)context)->term);
}

static struct ui *open_ui(struct dashboard *dashboard)
{
	struct app *app = dashboard->app;
	dashboard->reader = (struct store_reader){app_loop(app), app_folders(app)->state};
	dashboard->ledger = store_reader_port(&dashboard->reader);
	const struct ui_ports ports = {
		.send = send_event,
		.change_policy = change_policy,
		.change_setting = change_setting,
		.config_failure = config_failure,
		.held_change = held_change,
		.resolve_held_change = resolve_held_change,
		.login = login,
		.retry = retry,
		.play = play,
		.ledger_revision = ledger_revision,
		.quit = quit,
		.suspend = suspend,
		.refresh = refresh,
		.wake = wake,
		.context = dashboard,
		.ledger = app_store(app) != NULL ? &dashboard->ledger : NULL,
	};
	return ui_new(app_console(app), &ports, app_now());
}

static void show(struct dashboard *dashboard)
{
	struct app *app = dashboard->app;
	const struct settings *settings = app_console(app)->settings;
	choose_language(settings);
	dashboard->timer = timer_new(app_loop(app), turn, dashboard);
	dashboard->alerts = terminal_alerts_new(
		app_loop(app), (struct terminal_output){write_alert, dashboard}, settings);
	dashboard->ui = open_ui(dashboard);
	app_observe(app, &(struct app_observer){changed, ring, announce, configured, dashboard});
	turn(dashboard);
	app_connect(app);
	app_run(app);

	app_observe(app, &(struct app_observer){0});
	ui_free(dashboard->ui);
	terminal_alerts_free(dashboard->alerts);
	timer_free(dashboard->timer);
}

static bool run(const struct invocation *call, struct error *error)
{
	if (call->json) {
		return error_set(error, ERROR_USAGE,
				 "the dashboard has no JSON form. Use `dsh-console list --json` or "
				 "`dsh-console watch --json`.");
	}

	struct dashboard dashboard = {.app = cli_open(call, ROLE_DASHBOARD, error),
				      .until_empty = cli_flag(call, "until-empty")};
	if (dashboard.app == NULL) {
		return false;
	}
	const struct term_listener listener = {take_input, painted, exposed,
					       suspending, quit,    &dashboard};
	dashboard.term = term_open(app_loop(dashboard.app), &listener, error);
	if (dashboard.term != NULL) {
		show(&dashboard);
		term_close(dashboard.term);
	}
	app_free(dashboard.app);
	return dashboard.term != NULL;
}

const struct command command_dashboard = {
	.name = "",
	.summary = "open the dashboard",
	.options = {{"until-empty", NULL, "exit once the queue has emptied, as for a tmux popup"}},
	.changes = true,
	.run = run,
};
