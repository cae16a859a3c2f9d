#include "cli/connect.h"

#include <stdlib.h>
#include <string.h>

#include "backends/store/store.h"
#include "backends/targets.h"
#include "cli/output.h"
#include "cli/profile.h"
#include "cli/wording.h"
#include "ui/keys.h"

struct goal {
	unsigned needs;
	const char *id; /* NULL, or the only request that matters */
};

static struct app *open_app(const struct invocation *call, enum console_role role, unsigned needs,
			    struct error *error)
{
	struct app_options options = {
		.role = role,
		.targets = &call->targets,
		.wants_sessions = (needs & NEED_SESSIONS) != 0,
		.check_settings = keys_check_settings,
	};
	return app_new(&options, error);
}

struct app *cli_open(const struct invocation *call, enum console_role role, struct error *error)
{
	return open_app(call, role, 0, error);
}

bool cli_host_answered(const struct host *host)
{
	return host->state == LINK_UP && host->synced;
}

static bool request_is_ready(const struct request *request)
{
	if (!request->host || request->host->state != LINK_UP) {
		return true;
	}
	if (request->session->cwd) {
		return request->kind != KIND_APPROVAL || request_has_all_evidence(request);
	}
	/* A session may have no folder at all, and then there is no more to learn. */
	return request->host->listed && request->evidence != EVIDENCE_LOADING;
}

static bool host_is_ready(const struct host *host, unsigned needs)
{
	if (host->state != LINK_UP) {
		return host->state != LINK_CONNECTING;
	}
	return host->synced && (host->listed || !(needs & NEED_SESSIONS));
}

static bool goal_is_met(const struct console *console, void *context)
{
	const struct goal *goal = context;
	const struct request *named =
		goal->id ? console_find_request(console, goal->id, NULL) : NULL;
	if (named && !request_is_ready(named)) {
		return false;
	}
	/* A whole id names one request anywhere, so a slow host need not hold it up. */
	if (named && strlen(goal->id) >= REQUEST_ID_CHARS && cli_host_answered(named->host)) {
		return true;
	}
	for (size_t i = 0; i < console->hosts.count; i++) {
		if (!host_is_ready(console->hosts.items[i], goal->needs)) {
			return false;
		}
	}
	for (size_t i = 0; (goal->needs & NEED_QUEUE) && i < console->queue.count; i++) {
		if (!request_is_ready(console->queue.items[i])) {
			return false;
		}
	}
	return true;
}

void cli_wait(struct app *app, unsigned needs, int64_t timeout_ms)
{
	app_connect(app);
	app_run_until(app, goal_is_met, &(struct goal){.needs = needs}, timeout_ms);
}

static bool is_quick_to_reach(const struct invocation *call)
{
	struct profile profile;
	if (!profile_load(&profile, NULL)) {
		return false;
	}
	struct targets targets = {0};
	bool quick = targets_choose(&call->targets, profile.settings, &targets, NULL);
	for (size_t i = 0; i < targets.count; i++) {
		quick = quick && !targets.items[i].ssh_destination;
	}
	targets_finish(&targets);
	profile_finish(&profile);
	return quick;
}

struct app *cli_glance(const struct invocation *call, unsigned needs)
{
	struct app *app =
		is_quick_to_reach(call) ? open_app(call, ROLE_COMMAND, needs, NULL) : NULL;
	if (app) {
		cli_wait(app, needs, SECOND_MS);
	}
	return app;
}

void cli_warn_of_host(const struct host *host)
{
	const char *cause = host->state == LINK_UP || host->state == LINK_CONNECTING
				    ? "It did not answer in time."
				    : str_or(host->cause, "It cannot be reached.");
	const char *cure = str_or(host->cure, "`dsh-console doctor` may tell more.");
	print_warning("%s: %s%s %s", host->name, cause, str_ends(cause, ".") ? "" : ".", cure);
}

/* Names each host that failed, and returns how many did not. */
static size_t warn_of_hosts(const struct console *console, unsigned needs)
{
	size_t answered = 0;
	for (size_t i = 0; i < console->hosts.count; i++) {
		const struct host *host = console->hosts.items[i];
		if (cli_host_answered(host) && host_is_ready(host, needs)) {
			answered++;
		} else {
			cli_warn_of_host(host);
		}
	}
	return answered;
}

struct app *cli_connect(const struct invocation *call, unsigned needs, struct error *error)
{
	struct app *app = open_app(call, ROLE_COMMAND, needs, error);
	if (!app) {
		return NULL;
	}
	cli_wait(app, needs, CONNECT_WAIT_MS);
	if (warn_of_hosts(app_console(app), needs) == 0) {
		error_set(error, ERROR_UNREACHABLE, "%s", "");
		app_free(app);
		return NULL;
	}
	return app;
}

bool cli_reached_all(const struct console *console, struct error *error)
{
	for (size_t i = 0; i < console->hosts.count; i++) {
		if (!cli_host_answered(console->hosts.items[i])) {
			return error_set(error, ERROR_UNREACHABLE, "%s", "");
		}
	}
	return !console->overflowed || error_set(error, ERROR_FAILED,
						 "more than %d requests are waiting, and the rest "
						 "are left out; settle some first",
						 CONSOLE_MAX_PENDING);
}

/* Leaves the error alone when the ledger has never seen the request. */
static void explain_from_ledger(struct app *app, const char *id, struct error *error)
{
	struct entry *entry = app_store(app) ? store_get(app_store(app), id, NULL) : NULL;
	if (!entry) {
		return;
	}
	if (entry->outcome == OUTCOME_PENDING) {
		error_set(error, ERROR_NOT_FOUND,
			  "%.*s is not waiting here: it was already settled, or needs --host %s",
			  REQUEST_ID_CHARS, entry->key, entry->host);
	} else {
		error_set(error, ERROR_NOT_FOUND, "%.*s was already settled %s ago: %s%s (%s)",
			  REQUEST_ID_CHARS, entry->key,
			  duration_text(app_now().wall_ms - entry->settled_at_ms).text,
			  outcome_phrase(entry->outcome), decider_phrase(entry->by),
			  str_or(entry->summary, kind_name(entry->kind)));
	}
	entry_free(entry);
}

static struct request *find_request(struct app *app, const char *id, struct error *error)
{
	const struct console *console = app_console(app);
	struct request *request = console_find_request(console, id, error);
	if (request && strlen(id) >= REQUEST_ID_CHARS && cli_host_answered(request->host)) {
		return request;
	}
	/* With a host missing, the request may be there, and a prefix may not be unique. */
	size_t answered = warn_of_hosts(console, 0);
	if (answered < console->hosts.count) {
		error_set(error, ERROR_UNREACHABLE, "%s",
			  request && answered > 0 ? "with a host out of reach, give the whole id"
						  : "");
		return NULL;
	}
	if (!request && error->kind == ERROR_NOT_FOUND) {
		if (strlen(id) >= REQUEST_ID_CHARS && console_find_session(console, id, NULL)) {
			error_set(error, ERROR_NOT_FOUND,
				  "%s is a session; `dsh-console list` shows the ids of requests",
				  id);
		}
		explain_from_ledger(app, id, error);
	}
	return request;
}

struct request *cli_connect_request(const struct invocation *call, struct app **app,
				    struct error *error)
{
	const char *id = cli_argument(call, 0);
	if (str_empty(id)) {
		error_set(error, ERROR_USAGE, "the id is empty; `dsh-console list` shows the ids");
		return NULL;
	}
	*app = cli_open(call, ROLE_COMMAND, error);
	if (!*app) {
		return NULL;
	}
	app_connect(*app);
	app_run_until(*app, goal_is_met, &(struct goal){.id = id}, CONNECT_WAIT_MS);
	struct request *request = find_request(*app, id, error);
	if (request && !request_is_ready(request)) {
		error_set(error, ERROR_UNREACHABLE, "%s did not send the details of %s; try again",
			  request->host->name, request->id);
		request = NULL;
	}
	if (!request) {
		app_free(*app);
		return NULL;
	}
	return request_ref(request);
}
