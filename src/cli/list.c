
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/wording.h"

static const struct column columns[] = {
	{.title = "ID"},
	{.title = "RISK"},
	{.title = "HOST", .min_cols = 10, .optional = true},
	{.title = "AGE", .right = true, .optional = true},
	{.title = "SESSION", .min_cols = 12, .optional = true},
	{.title = "TOOL", .min_cols = 8, .optional = true},
	{.title = "VERDICT", .optional = true},
	{.title = "REQUEST", .min_cols = 20},
	{0},
};

static void add_row(struct table *table, const struct console *console,
		    const struct request *request, int64_t now_ms)
{
	bool approval = request->kind == KIND_APPROVAL;
	table_add(table, TINT_NONE, request->id);
	table_add(table, approval ? risk_tint(request->rating.level) : TINT_BOLD,
		  badge_name(request->kind, request->rating.level));
	table_add(table, TINT_NONE, console->hosts.count > 1 ? request->host->name : NULL);
	table_add(table, TINT_DIM, duration_text(now_ms - request->asked_at_ms).text);
	table_add(table, TINT_NONE, session_label(request->session));
	table_add(table, TINT_NONE, approval ? request->tool : NULL);
	table_add(table, TINT_NONE, approval ? verdict_name(request_verdict(request)) : NULL);
	table_add(table, TINT_NONE, request->summary);
}

static bool run(const struct invocation *call, struct error *error)
{
	struct app *app = cli_connect(call, NEED_QUEUE, error);
	if (!app) {
		return false;
	}
	const struct console *console = app_console(app);
	struct table *table = table_new(columns);
	int64_t now_ms = app_now().wall_ms;
	for (size_t i = 0; i < console->queue.count; i++) {
		const struct request *request = console->queue.items[i];
		if (!request_waits(request) || request->stale) {
			continue;
		}
		if (call->json) {
			struct entry *entry = entry_from_request(request, &console->masker);
			print_json(entry_to_json(entry, false));
			entry_free(entry);
		} else {
			add_row(table, console, request, now_ms);
		}
	}
	table_print(table);
	bool complete = cli_reached_all(console, error);
	if (complete && !call->json && console_waiting(console) == 0 && output_cols() > 0) {
		print_line("Nothing is waiting.");
	}
	app_free(app);
	return complete;
}

const struct command command_list = {
	.name = "list",
	.summary = "show what is waiting, oldest first",
	.help = "A row may be cut short, with a mark; `show` gives the whole request. With --json, "
		"secrets are masked. If one of several hosts is out of reach, the others are "
		"listed and the exit status is 3.",
	.run = run,
};
