#include "cli/help.h"

#include <stdlib.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/output.h"

enum {
	NAME_COLS = 19,
};

static void print_row(const char *name, const char *text)
{
	char *label = xasprintf("  %s", name);
	print_field(label, NAME_COLS, TINT_NONE, text);
	free(label);
}

static void print_options(const struct cli_option *options, size_t count)
{
	for (size_t i = 0; i < count && options[i].name; i++) {
		char *name = xasprintf("--%s %s", options[i].name, str_or(options[i].value, ""));
		print_row(name, options[i].help);
		free(name);
	}
}

static void print_section(const char *title)
{
	print_line("%s", "");
	print_heading(title);
}

static void print_overview(const struct command *dashboard)
{
	print_field(
		"", 0, TINT_NONE,
		"Shows what DeepSeek Harness (DSH) is waiting for and how risky it is, and takes "
		"your answer. With no command it opens the dashboard, where ? lists the keys.");
	print_section("Usage:");
	print_line("  dsh-console [--host TARGET]... [COMMAND]");
	print_section("Commands:");
	for (const struct command *const *each = command_table; *each; each++) {
		if (*each != dashboard && (*each)->summary) {
			print_row((*each)->name, (*each)->summary);
		}
	}
	print_section("Options:");
	print_options(global_options, OPTION_COUNT);
	if (dashboard) {
		print_options(dashboard->options, CLI_MAX_OPTIONS);
	}
	print_section("Exit status:");
	print_field("", 2, TINT_NONE,
		    "0 done, 1 failed or refused, 2 usage or bad settings, 3 host unreachable or "
		    "login needed, 4 no such request or already settled");
	print_line("%s", "");
	print_field(
		"", 0, TINT_NONE,
		"Without --host, the host is $DSH_CONSOLE_HOST, then the setting hosts.default, "
		"then 127.0.0.1:3080. For more, see `dsh-console COMMAND --help` and "
		"`man dsh-console`.");
}

static void print_command(const struct command *command)
{
	char *usage = command_usage(command);
	print_field("Usage:", sizeof("Usage:"), TINT_BOLD, usage);
	free(usage);
	print_field("", 2, TINT_NONE, command->summary);
	if (command->help) {
		print_line("%s", "");
		print_field("", 2, TINT_NONE, command->help);
	}
	if (command->options[0].name) {
		print_line("%s", "");
		print_options(command->options, CLI_MAX_OPTIONS);
	}
}

static cJSON *command_json(const struct command *command)
{
	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "name", command->name);
	json_add_string(object, "usage", command->usage);
	json_add_string(object, "summary", command->summary);
	cJSON_AddBoolToObject(object, "changes", command->changes);
	cJSON *options = cJSON_AddArrayToObject(object, "options");
	for (size_t i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++) {
		cJSON *option = cJSON_CreateObject();
		json_add_string(option, "name", command->options[i].name);
		json_add_string(option, "value", command->options[i].value);
		json_add_string(option, "help", command->options[i].help);
		cJSON_AddItemToArray(options, option);
	}
	return object;
}

void help_print(const struct invocation *call)
{
	bool everything = !call->command || str_empty(call->command->name);
	if (everything && !call->json) {
		print_overview(call->command);
		return;
	}
	size_t printed = 0;
	for (const struct command *const *each = command_table; *each; each++) {
		if (!everything && *each != call->command &&
		    !(call->group && command_is_in_group(*each, call->group))) {
			continue;
		}
		if (call->json) {
			print_json(command_json(*each));
			continue;
		}
		if (printed++ > 0) {
			print_line("%s", "");
		}
		print_command(*each);
	}
}
