#include <stdlib.h>

#include "backends/status.h"
#include "backends/targets.h"
#include "base/buf.h"
#include "cli/commands.h"
#include "cli/connect.h"
#include "cli/output.h"
#include "cli/profile.h"

static const char *const link_names[] = {
	[LINK_CONNECTING] = "connecting",
	[LINK_UP] = "up",
	[LINK_DOWN] = "down",
	[LINK_LOGIN_NEEDED] = "login_needed",
	[LINK_UNSUPPORTED] = "unsupported",
};

/* Over the hosts that are up: the counts of the others are not current. */
struct totals {
	size_t hosts;
	size_t up;
	size_t waiting;
	size_t dangerous;
	size_t connecting;
	bool login_needed;
};

static void count_host(struct totals *totals, const struct status_host *host)
{
	totals->hosts++;
	totals->connecting += host->state == LINK_CONNECTING;
	totals->login_needed |= host->state == LINK_LOGIN_NEEDED;
	if (host->state == LINK_UP) {
		totals->up++;
		totals->waiting += host->waiting;
		totals->dangerous += host->dangerous;
	}
}

static struct totals count_all(const struct status *status)
{
	struct totals totals = {0};
	for (size_t i = 0; i < status->count; i++) {
		count_host(&totals, &status->items[i]);
	}
	return totals;
}

static const char *trouble_name(const struct totals *totals)
{
	if (totals->hosts == 0) {
		return "no console";
	}
	if (totals->login_needed) {
		return "login needed";
	}
	return totals->up + totals->connecting == totals->hosts ? "no answer" : "offline";
}

/* tmux expands and even runs what it finds in this line, so no outside text may enter it. */
static void print_tmux(const struct totals *totals, bool watched)
{
	struct buf line = {0};
	if (totals->up == 0) {
		buf_printf(&line, "#[fg=red]DSH %s", trouble_name(totals));
	} else if (totals->waiting == 0) {
		buf_add_str(&line, "#[fg=green]DSH ok");
	} else {
		buf_printf(&line, "#[fg=%s,bold]DSH %zu waiting%s",
			   totals->dangerous > 0 ? "red" : "yellow", totals->waiting,
			   totals->dangerous > 0 ? "!" : "");
	}
	if (totals->up > 0 && totals->up < totals->hosts) {
		buf_printf(&line, "#[fg=red], %zu %s", totals->hosts - totals->up,
			   trouble_name(totals));
	}
	print_line("%s#[default]%s", buf_str(&line),
		   watched || totals->up == 0 ? "" : " (no console)");
	buf_finish(&line);
}

/* Without a word from the user, every host of every running console counts. */
static bool count_watched(const struct invocation *call, const struct status *watched,
			  const struct targets *targets, struct totals *totals)
{
	if (call->targets.count == 0 && str_empty(getenv(TARGET_VARIABLE))) {
		*totals = count_all(watched);
		return totals->hosts > 0;
	}
	for (size_t i = 0; i < targets->count; i++) {
		const struct status_host *host = status_find(watched, targets->items[i].key);
		if (!host) {
			return false;
		}
		count_host(totals, host);
	}
	return true;
}

static struct totals ask_for_totals(const struct invocation *call)
{
	struct app *app = cli_glance(call, NEED_QUEUE);
	if (!app) {
		return (struct totals){0};
	}
	struct status status = status_of(app_console(app));
	struct totals totals = count_all(&status);
	status_finish(&status);
	app_free(app);
	return totals;
}

static bool run_for_tmux(const struct invocation *call, struct error *error)
{
	struct profile profile;
	if (!profile_load(&profile, error)) {
		print_line("#[fg=red]DSH bad settings#[default]");
		return false;
	}
	struct targets targets = {0};
	struct totals totals = {0};
	struct status watched = status_read(&profile.folders, app_now().wall_ms);
	bool ok = targets_choose(&call->targets, profile.settings, &targets, error);
	bool covered = ok && count_watched(call, &watched, &targets, &totals);
	if (ok && !covered) {
		totals = ask_for_totals(call);
	}
	print_tmux(&totals, covered);
	targets_finish(&targets);
	status_finish(&watched);
	profile_finish(&profile);
	return ok;
}

static cJSON *host_json(const struct status_host *row, const struct host *host, bool watched)
{
	bool up = row->state == LINK_UP;
	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "host", row->name);
	json_add_string(object, "link", link_names[row->state]);
	cJSON_AddItemToObject(object, "waiting",
			      up ? cJSON_CreateNumber((double)row->waiting) : cJSON_CreateNull());
	cJSON_AddItemToObject(object, "high_risk",
			      up ? cJSON_CreateNumber((double)row->dangerous) : cJSON_CreateNull());
	json_add_string(object, "oldest_asked_at",
			up && row->waiting > 0 ? timestamp_text(row->oldest_at_ms).text : NULL);
	cJSON_AddBoolToObject(object, "console", watched);
	json_add_string(object, "cause", up ? NULL : host->cause);
	return object;
}

static void print_host(const struct status_host *row, bool watched)
{
	struct buf line = {0};
	buf_printf(&line, "%s: %zu waiting", row->name, row->waiting);
	if (row->dangerous > 0) {
		buf_printf(&line, ", %zu of high or critical risk", row->dangerous);
	}
	if (row->waiting > 0) {
		buf_printf(&line, ", the oldest for %s",
			   duration_text(app_now().wall_ms - row->oldest_at_ms).text);
	}
	print_line("%s. %s", buf_str(&line),
		   watched ? "A console is running."
			   : "No console is running, so nothing alerts and no mode or rule acts.");
	buf_finish(&line);
}

static bool run(const struct invocation *call, struct error *error)
{
	if (cli_flag(call, "tmux")) {
		return call->json ? error_set(error, ERROR_USAGE, "give --tmux or --json, not both")
				  : run_for_tmux(call, error);
	}
	struct app *app = cli_open(call, ROLE_COMMAND, error);
	if (!app) {
		return false;
	}
	cli_wait(app, NEED_QUEUE, CONNECT_WAIT_MS);
	const struct console *console = app_console(app);
	struct status status = status_of(console);
	struct status watched = status_read(app_folders(app), app_now().wall_ms);
	for (size_t i = 0; i < status.count; i++) {
		const struct status_host *row = &status.items[i];
		bool has_console = status_find(&watched, row->key) != NULL;
		if (call->json) {
			print_json(host_json(row, console->hosts.items[i], has_console));
		} else if (row->state == LINK_UP) {
			print_host(row, has_console);
		} else {
			cli_warn_of_host(console->hosts.items[i]);
		}
	}
	bool complete = cli_reached_all(console, error);
	status_finish(&watched);
	status_finish(&status);
	app_free(app);
	return complete;
}

const struct command command_status = {
	.name = "status",
	.usage = "[--tmux]",
	.summary = "say how much is waiting on each host",
	.help = "For tmux: set -g status-right '#(dsh-console status --tmux)'. That takes the "
		"count from a running console, or else asks the host, and never shows an old "
		"count.",
	.options = {{"tmux", NULL, "one short, coloured line for tmux's status line"}},
	.run = run,
};
