#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "backends/config.h"
#include "backends/targets.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/profile.h"
#include "core/settings_table.h"
#include "ui/keys.h"

static const struct column columns[] = {
	{.title = "KEY"},
	{.title = "VALUE", .min_cols = 24},
	{.title = "DEFAULT", .min_cols = 12, .optional = true},
	{0},
};

static char *full_key(const struct setting *row, const char *member)
{
	return member ? xasprintf("%s.%s", row->key, member) : xstrdup(row->key);
}

static void print_setting_json(const struct settings *settings, const struct setting *row,
			       const char *member)
{
	struct settings *defaults = settings_new();
	char *key = full_key(row, member);
	char *accepts = setting_accepts(row);
	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "key", key);
	cJSON_AddItemToObject(object, "value", setting_json(settings, row, member));
	cJSON_AddItemToObject(object, "default", setting_json(defaults, row, member));
	json_add_string(object, "accepts", accepts);
	json_add_string(object, "help", row->help);
	print_json(object);
	free(accepts);
	free(key);
	settings_free(defaults);
}

/* The default shows only beside a value that differs from it. */
static void add_row(struct table *table, const struct settings *settings, const struct setting *row,
		    const char *member)
{
	char *key = full_key(row, member);
	char *text = setting_text(settings, row, member);
	bool changed = !str_equal(text, row->fallback);
	table_add(table, TINT_NONE, key);
	table_add(table, changed ? TINT_BOLD : TINT_NONE, text);
	table_add(table, TINT_DIM, changed ? str_or(row->fallback, "(empty)") : NULL);
	free(text);
	free(key);
}

static void add_rows(struct table *table, const struct settings *settings,
		     const struct setting *row)
{
	cJSON *value = setting_json(settings, row, NULL);
	if (row->type == SETTING_MAP && value->child) {
		for (const cJSON *pair = value->child; pair; pair = pair->next) {
			add_row(table, settings, row, pair->string);
		}
	} else {
		add_row(table, settings, row, NULL);
	}
	cJSON_Delete(value);
}

static bool run_list(const struct invocation *call, struct error *error)
{
	struct profile profile;
	if (!profile_load(&profile, error)) {
		return false;
	}
	struct table *table = table_new(columns);
	for (size_t i = 0; i < setting_count; i++) {
		if (call->json) {
			print_setting_json(profile.settings, &setting_table[i], NULL);
		} else {
			add_rows(table, profile.settings, &setting_table[i]);
		}
	}
	table_print(table);
	profile_finish(&profile);
	return true;
}

static bool run_get(const struct invocation *call, struct error *error)
{
	const char *member;
	const struct setting *row = setting_find(cli_argument(call, 0), &member, error);
	struct profile profile;
	if (!row || !profile_load(&profile, error)) {
		return false;
	}
	if (call->json) {
		print_setting_json(profile.settings, row, member);
	} else {
		char *text = setting_text(profile.settings, row, member);
		print_block("", TINT_NONE, text);
		free(text);
	}
	profile_finish(&profile);
	return true;
}

static void print_saved(const struct invocation *call, const struct settings *settings)
{
	const char *member;
	const struct setting *row = setting_find(cli_argument(call, 0), &member, NULL);
	if (!row) {
		return;
	}
	if (call->json) {
		print_setting_json(settings, row, member);
		return;
	}
	char *key = full_key(row, member);
	cJSON *value = setting_json(settings, row, member);
	char *text = json_print(value);
	print_line("%s = %s", key, text);
	free(text);
	cJSON_Delete(value);
	free(key);
}

/* Not refused, since a name may be listed before it is defined. */
static void warn_of_bad_hosts(const char *key, const struct settings *settings)
{
	struct targets targets = {0};
	struct error error;
	if (strncasecmp(key, "hosts.", strlen("hosts.")) == 0 &&
	    settings->hosts.targets.count > 0 &&
	    !targets_choose(&settings->hosts.targets, settings, &targets, &error)) {
		print_warning("saved, but hosts.default cannot be used: %s", error.message);
	}
	targets_finish(&targets);
}

static bool run_change(const struct invocation *call, struct error *error)
{
	struct profile profile = {0};
	bool saved = folders_init(&profile.folders, error) &&
		     config_set(&profile.folders, cli_argument(call, 0), cli_argument(call, 1),
				keys_check_settings, error);
	if (saved) {
		profile.settings = config_load(&profile.folders, keys_check_settings, error);
		if (profile.settings) {
			print_saved(call, profile.settings);
			warn_of_bad_hosts(cli_argument(call, 0), profile.settings);
		} else {
			print_warning("saved, but another fault remains in %s", error->message);
		}
	}
	profile_finish(&profile);
	return saved;
}

const struct command command_config_list = {
	.name = "config list",
	.summary = "show every setting",
	.help = "With --json, each comes with its default, what it accepts and what it does. "
		"`man 5 dsh-console` describes them all.",
	.run = run_list,
};

const struct command command_config_get = {
	.name = "config get",
	.usage = "KEY",
	.summary = "print one setting",
	.min_arguments = 1,
	.max_arguments = 1,
	.run = run_get,
};

const struct command command_config_set = {
	.name = "config set",
	.usage = "KEY VALUE",
	.summary = "change a setting, in every running console too",
	.help = "A list is written with commas or as a JSON array. A key that ends in _s takes "
		"seconds, or a duration such as 10m.",
	.min_arguments = 2,
	.max_arguments = 2,
	.changes = true,
	.run = run_change,
};

const struct command command_config_unset = {
	.name = "config unset",
	.usage = "KEY",
	.summary = "return a setting to its default",
	.help = "It also removes a misspelt key from the file.",
	.min_arguments = 1,
	.max_arguments = 1,
	.changes = true,
	.run = run_change,
};
