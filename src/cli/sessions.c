#include <stdlib.h>

#include "base/path.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "core/session_tree.h"

static const struct column columns[] = {
	{.title = "ID"},
	{.title = "STATE"},
	{.title = "MODE", .min_cols = 8, .optional = true},
	{.title = "HOST", .min_cols = 10, .optional = true},
	{.title = "PRESET", .min_cols = 15, .optional = true},
	{.title = "FOLDER", .min_cols = 12, .optional = true},
	{.title = "TITLE", .min_cols = 18},
	{0},
};

static const char *state_name(const struct session_row *row)
{
	if (row->waiting > 0) {
		return "waiting";
	}
	if (row->session->running) {
		return "running";
	}
	return row->session->live ? "idle" : "stored";
}

static cJSON *row_json(const struct session_row *row, enum mode mode)
{
	const struct session *session = row->session;
	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "id", session->id);
	json_add_string(object, "host", session->host->name);
	json_add_string(object, "title", session->title);
	json_add_string(object, "cwd", session->cwd);
	json_add_string(object, "state", state_name(row));
	cJSON_AddNumberToObject(object, "waiting", (double)row->waiting);
	json_add_string(object, "preset", session->preset);
	json_add_string(object, "mode", mode_name(mode));
	json_add_string(object, "plugin_mode", session->plugin_mode);
	json_add_string(object, "parent", session->subagent ? session->parent_id : NULL);
	json_add_string(object, "updated_at",
			session->updated_at_ms > 0 ? timestamp_text(session->updated_at_ms).text
						   : NULL);
	return object;
}

static void add_row(struct table *table, const struct session_row *row, enum mode mode,
		    bool name_host)
{
	const struct session *session = row->session;
	char *folder = session->cwd ? path_abbreviate(session->cwd, session->host->home) : NULL;
	char *title = xasprintf("%*s%s%s", row->depth > 0 ? 2 * ((int)row->depth - 1) : 0, "",
				row->depth > 0 ? "- " : "", session_label(session));
	table_add(table, TINT_NONE, session_short_id(session).text);
	table_add(table, row->waiting > 0 ? TINT_YELLOW : TINT_NONE, state_name(row));
	table_add(table, mode_is_bypass(mode) ? TINT_RED : TINT_NONE, mode_name(mode));
	table_add(table, TINT_NONE, name_host ? session->host->name : NULL);
	table_add(table, preset_lacks_sandbox(session->preset) ? TINT_RED : TINT_NONE,
		  session->preset);
	table_add(table, TINT_NONE, folder);
	table_add(table, TINT_NONE, title);
	free(title);
	free(folder);
}

static bool run(const struct invocation *call, struct error *error)
{
	struct app *app = cli_connect(call, NEED_SESSIONS, error);
	if (!app) {
		return false;
	}
	const struct console *console = app_console(app);
	struct session_rows rows = session_tree(console);
	struct table *table = table_new(columns);
	int64_t now_ms = app_now().wall_ms;
	for (size_t i = 0; i < rows.count; i++) {
		enum mode mode = policy_mode(console->policy, rows.items[i].session->id, now_ms);
		if (call->json) {
			print_json(row_json(&rows.items[i], mode));
		} else {
			add_row(table, &rows.items[i], mode, console->hosts.count > 1);
		}
	}
	table_print(table);
	bool complete = cli_reached_all(console, error);
	if (complete && !call->json && rows.count == 0 && output_cols() > 0) {
		print_line("There are no sessions.");
	}
	free(rows.items);
	app_free(app);
	return complete;
}

const struct command command_sessions = {
	.name = "sessions",
	.summary = "show the sessions, with their presets and modes",
	.help = "Subagents follow their parent. Give an id, or a unique start of one, to `mode`, "
		"`preset` and `rules add`.",
	.run = run,
};
