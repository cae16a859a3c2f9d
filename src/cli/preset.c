#include <stdlib.h>
#include <strings.h>

#include "base/buf.h"
#include "cli/commands.h"
#include "cli/output.h"

enum {
	SWITCH_WAIT_MS = 30 * 1000,
};

static void print_preset_json(const struct session *session, const char *preset)
{
	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "host", session->host->name);
	json_add_string(object, "session", session->id);
	json_add_string(object, "preset", preset);
	cJSON *offered = cJSON_AddArrayToObject(object, "presets");
	for (size_t i = 0; i < session->host->presets.count; i++) {
		cJSON_AddItemToArray(offered,
				     cJSON_CreateString(session->host->presets.items[i].value));
	}
	print_json(object);
}

/* The host's own spelling. A host that lists no presets is left to judge the name itself. */
static const char *find_preset(const struct host *host, const char *typed, struct error *error)
{
	struct buf names = {0};
	const char *found = host->presets.count == 0 && *typed ? typed : NULL;
	for (size_t i = 0; i < host->presets.count; i++) {
		const char *value = host->presets.items[i].value;
		if (str_equal(value, typed) || (!found && strcasecmp(value, typed) == 0)) {
			found = value;
		}
		buf_printf(&names, "%s%s", i > 0 ? ", " : "", value);
	}
	if (!found) {
		error_set(error, ERROR_USAGE, "%s has no preset \"%.80s\"; it offers: %s",
			  host->name, typed, buf_str(&names));
	}
	buf_finish(&names);
	return found;
}

struct switch_wait {
	const struct host *host;
	unsigned commands_before;
};

static bool was_answered(const struct console *console, void *context)
{
	const struct switch_wait *wait = context;
	return console->commands.count != wait->commands_before || wait->host->state != LINK_UP;
}

static bool switch_preset(struct app *app, const struct session *session, const char *preset,
			  struct error *error)
{
	const struct console *console = app_console(app);
	struct switch_wait wait = {session->host, console->commands.count};
	app_send(app, &(struct event){.kind = EVENT_COMMAND,
				      .host = session->host->index,
				      .command = {COMMAND_PRESET, session->id, preset}});
	app_run_until(app, was_answered, &wait, SWITCH_WAIT_MS);
	if (console->commands.count == wait.commands_before) {
		return error_set(
			error, ERROR_UNREACHABLE,
			"%s did not confirm the switch; `dsh-console sessions` shows the preset",
			session->host->name);
	}
	return !console->commands.failure ||
	       error_set(error, ERROR_FAILED, "%s", console->commands.failure);
}

static void print_consequence(const struct session *session, const char *preset)
{
	print_line("\"%s\" now runs under %s.", session_label(session), preset);
	if (preset_lacks_sandbox(preset)) {
		print_line("There is NO SANDBOX: its commands can change anything that DSH's user "
			   "can.");
	}
	if (preset_never_asks(preset)) {
		print_line(
			"DSH will not ask for approval, so modes and rules have no effect on it.");
	}
}

static bool change(const struct invocation *call, struct app *app, const struct session *session,
		   struct error *error)
{
	/* A copy, since the host may send its list again while we wait. */
	char *preset = xstrdup(find_preset(session->host, cli_argument(call, 0), error));
	bool ok = preset && switch_preset(app, session, preset, error);
	if (ok && call->json) {
		print_preset_json(session, preset);
	} else if (ok) {
		print_consequence(session, preset);
	}
	free(preset);
	return ok;
}

static bool run(const struct invocation *call, struct error *error)
{
	const char *id = cli_value(call, "session");
	bool changing = cli_argument(call, 0) != NULL;
	if (changing && !cli_may_change(error)) {
		return false;
	}
	if (str_empty(id)) {
		return error_set(
			error, ERROR_USAGE,
			"say which session with --session ID; `dsh-console sessions` lists them");
	}
	struct app *app = cli_connect(call, NEED_SESSIONS, error);
	if (!app) {
		return false;
	}
	const struct session *session = console_find_session(app_console(app), id, error);
	bool ok = session != NULL;
	if (ok && changing) {
		ok = change(call, app, session, error);
	} else if (ok && call->json) {
		print_preset_json(session, session->preset);
	} else if (ok) {
		print_line("%s", str_or(session->preset, "unknown"));
	}
	app_free(app);
	return ok;
}

const struct command command_preset = {
	.name = "preset",
	.usage = "--session ID [PRESET]",
	.summary = "print or switch a session's DSH preset",
	.help = "The preset is DSH's own sandbox setting: read-only, workspace-write, "
		"danger-full-access, or another that the host lists. The switch acts at once, with "
		"no confirmation, even to a preset that has no sandbox.",
	.options = {{"session", "ID", "the session, by a unique start of its id"}},
	.max_arguments = 1,
	.run = run,
};
