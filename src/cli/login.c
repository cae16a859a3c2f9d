#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/dsh/login.h"
#include "backends/targets.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/connect.h"
#include "cli/output.h"
#include "cli/profile.h"

enum {
	LINE_BYTES = 4096,
	MAX_LINES = 100,
};

/* The line with the token, so that all of DSH's output can be piped in; else the first line. */
static char *read_url(void)
{
	const bool typed = isatty(STDIN_FILENO);
	if (typed) {
		print_warning("paste the URL that `dsh web` printed, and press Enter");
	}
	char line[LINE_BYTES];
	char *url = NULL;
	for (int i = 0; i < MAX_LINES && fgets(line, sizeof(line), stdin); i++) {
		const bool has_token = strstr(line, "token=");
		if (has_token || (!url && !text_is_blank(line))) {
			str_set(&url, line);
		}
		if (has_token || typed) {
			break;
		}
	}
	return url;
}

/* --host wins, as a URL names the host only as it sees itself, on the far side of any tunnel. */
static bool choose_host(const struct invocation *call, const char *url, struct strlist *given,
			struct target *target, struct error *error)
{
	struct profile profile;
	if (!profile_load(&profile, error)) {
		return false;
	}
	*given = strlist_copy(&call->targets);
	if (given->count == 0 && strchr(url, ':')) {
		strlist_add(given, url);
	}
	struct targets targets = {0};
	bool chosen = targets_choose(given, profile.settings, &targets, error);
	if (chosen && targets.count > 1) {
		chosen = error_set(error, ERROR_USAGE,
				   "a login is for one host: name it with --host");
	} else if (chosen) {
		*target = target_copy(&targets.items[0]);
	}
	targets_finish(&targets);
	profile_finish(&profile);
	return chosen;
}

static void print_result(const struct invocation *call, const struct host *host)
{
	const int64_t expires_at_ms = host->login_expires_at_ms;
	const bool needed = str_equal(host->generation, "gateway");
	if (call->json) {
		cJSON *object = cJSON_CreateObject();
		json_add_string(object, "host", host->name);
		json_add_string(object, "login", needed ? "ok" : "not_needed");
		json_add_string(object, "expires_at",
				expires_at_ms ? timestamp_text(expires_at_ms).text : NULL);
		print_json(object);
	} else if (!needed) {
		print_line("%s needs no login.", host->name);
	} else if (expires_at_ms) {
		print_line("Logged in to %s until %.10s.", host->name,
			   timestamp_text(expires_at_ms).text);
	} else {
		print_line("Logged in to %s.", host->name);
	}
}

static bool was_saved(const struct app *app, const struct host *host, const struct target *target)
{
	struct login stored = login_load(app_folders(app)->state, target);
	const bool saved = stored.cookie && stored.expires_at_ms >= host->login_expires_at_ms;
	login_finish(&stored);
	return saved;
}

static bool log_in(const struct invocation *call, const char *url, const struct target *target,
		   struct error *error)
{
	struct app *app = cli_open(call, ROLE_COMMAND, error);
	if (!app) {
		return false;
	}
	/* An old host prints a URL with no token, which is no mistake. */
	const bool has_token = app_login(app, 0, url, error);
	bool done = has_token || strchr(url, ':');
	if (done) {
		cli_wait(app, 0, CONNECT_WAIT_MS);
	}
	const struct host *host = app_console(app)->hosts.items[0];
	const bool is_gateway = str_equal(host->generation, "gateway");
	if (!done || (!has_token && (is_gateway || host->state == LINK_LOGIN_NEEDED))) {
		done = false;
	} else if (host->state != LINK_UP) {
		cli_warn_of_host(host);
		done = error_set(error, ERROR_UNREACHABLE, "%s", "");
	} else if (is_gateway && !was_saved(app, host, target)) {
		done = error_set(error, ERROR_FAILED,
				 "the login could not be saved: make %s/" LOGINS_FILE " writable",
				 app_folders(app)->state);
	} else {
		print_result(call, host);
	}
	app_free(app);
	return done;
}

static bool run(const struct invocation *call, struct error *error)
{
	const char *argument = cli_argument(call, 0);
	if (!argument && call->targets.count == 1 && strstr(call->targets.items[0], "token=")) {
		argument = call->targets.items[0];
	}
	char *url = argument && !str_equal(argument, "-") ? xstrdup(argument) : read_url();
	if (!url) {
		return error_set(
			error, ERROR_USAGE,
			"give the URL that `dsh web` printed, as an argument or on standard "
			"input");
	}
	struct invocation for_host = *call;
	struct target target = {0};
	for_host.targets = (struct strlist){0};
	const bool done = choose_host(call, url, &for_host.targets, &target, error) &&
			  log_in(&for_host, url, &target, error);
	strlist_finish(&for_host.targets);
	target_finish(&target);
	free(url);
	return done;
}

const struct command command_login = {
	.name = "login",
	.usage = "[URL]",
	.summary = "log in with the URL that `dsh web` prints",
	.help = "The URL is read from standard input when it is left out, which keeps its token "
		"out of the shell's history. With --host, only the token is taken from it: use "
		"that for ssh:// and for tunnels. The host's cookie is kept, and the token is not.",
	.max_arguments = 1,
	.changes = true,
	.run = run,
};
