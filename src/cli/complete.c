/* The words that may come next, for the shells' completion scripts, which hold none themselves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/connect.h"
#include "cli/output.h"
#include "cli/profile.h"
#include "core/session_tree.h"
#include "core/settings_table.h"

struct completion {
	const char *partial;
	struct invocation before; /* the words to its left, as far as they can be read */
};

/* A shell may put the word on the command line unquoted, so an odd one is not offered. */
static void offer_word(const struct completion *at, const char *word, const char *about)
{
	const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
	if (*word && str_starts(word, at->partial) && word[strspn(word, plain)] == '\0') {
		printf("%s\t", word);
		print_line("%s", str_or(about, ""));
	}
}

static void offer_options(const struct completion *at, const struct cli_option *options,
			  size_t count)
{
	for (size_t i = 0; i < count && options[i].name; i++) {
		char *word = xasprintf("--%s", options[i].name);
		offer_word(at, word, options[i].help);
		free(word);
	}
}

/* First words, or the second words of a `group`. */
static void offer_commands(const struct completion *at, const char *group)
{
	char *previous = NULL;
	for (const struct command *const *each = command_table; *each; each++) {
		const char *name = (*each)->name;
		char *first = xstrndup(name, strcspn(name, " "));
		if (str_equal(first, group) && command_verb(*each)) {
			offer_word(at, command_verb(*each), (*each)->summary);
		} else if (!group && (*each)->summary && !str_equal(first, previous)) {
			offer_word(at, first, (*each)->summary);
		}
		free(previous);
		previous = first;
	}
	free(previous);
}

static void offer_from_hosts(const struct completion *at, enum cli_need need)
{
	struct app *app = cli_glance(&at->before, need);
	if (!app) {
		return;
	}
	const struct console *console = app_console(app);
	for (size_t i = 0; need == NEED_QUEUE && i < console->queue.count; i++) {
		offer_word(at, console->queue.items[i]->id, console->queue.items[i]->summary);
	}
	struct session_rows rows = session_tree(console);
	for (size_t i = 0; need == NEED_SESSIONS && i < rows.count; i++) {
		const struct session *session = rows.items[i].session;
		offer_word(at, session_short_id(session).text, session_label(session));
	}
	free(rows.items);
	app_free(app);
}

static void offer_host_names(const struct completion *at)
{
	struct profile profile;
	if (profile_load(&profile, NULL)) {
		const struct setting_map *named = &profile.settings->hosts.named;
		for (size_t i = 0; i < named->count; i++) {
			offer_word(at, named->items[i].name, named->items[i].value);
		}
		profile_finish(&profile);
	}
}

static void offer_setting_values(const struct completion *at, const char *key)
{
	const char *member;
	const struct setting *row = setting_find(key, &member, NULL);
	if (row && row->type == SETTING_BOOL) {
		offer_word(at, "true", NULL);
		offer_word(at, "false", NULL);
	}
	for (size_t i = 0; row && row->choices && row->choices[i]; i++) {
		offer_word(at, row->choices[i], NULL);
	}
}

static void offer_first_argument(const struct completion *at, const struct command *command)
{
	if (str_starts(command->usage, "ID")) {
		offer_from_hosts(at, NEED_QUEUE);
	} else if (str_starts(command->usage, "KEY")) {
		for (size_t i = 0; i < setting_count; i++) {
			offer_word(at, setting_table[i].key, setting_table[i].help);
		}
	} else if (str_equal(command->name, "mode")) {
		for (enum mode mode = MODE_ASK; mode <= MODE_BYPASS; mode++) {
			offer_word(at, mode_name(mode), mode_consequence(mode));
		}
	} else if (str_equal(command->name, "rules add")) {
		for (enum rule_effect effect = RULE_ALLOW; effect <= RULE_DENY; effect++) {
			offer_word(at, rule_effect_name(effect), NULL);
		}
	} else if (command == &command_preset) {
		offer_word(at, "read-only", NULL);
		offer_word(at, "workspace-write", NULL);
		offer_word(at, "danger-full-access", NULL);
	}
}

static bool run(const struct invocation *call, struct error *error)
{
	(void)error;
	int count = (int)call->arguments.count - 1;
	const char *const *words = (const char *const *)call->arguments.items;
	const char *last = count > 0 ? words[count - 1] : "";
	struct completion at = {.partial = words[count]};
	arguments_parse(count, words, &at.before, NULL);
	const struct command *command = at.before.command;
	if (str_equal(last, "--host")) {
		offer_host_names(&at);
	} else if (str_equal(last, "--session")) {
		offer_from_hosts(&at, NEED_SESSIONS);
	} else if (!command || at.before.lacks_value) {
		/* The shell falls back on file names. */
	} else if (at.partial[0] == '-') {
		offer_options(&at, command->options, CLI_MAX_OPTIONS);
		offer_options(&at, global_options, OPTION_COUNT);
	} else if (str_empty(command->name)) {
		offer_commands(&at, NULL);
	} else if (at.before.group && command->max_arguments == 0) {
		offer_commands(&at, at.before.group);
	} else if (at.before.arguments.count == 0) {
		offer_first_argument(&at, command);
	} else if (at.before.arguments.count == 1 && command == &command_config_set) {
		offer_setting_values(&at, cli_argument(&at.before, 0));
	}
	arguments_finish(&at.before);
	return true;
}

const struct command command_complete = {
	.name = "complete",
	.usage = "-- WORD...",
	.min_arguments = 1,
	.max_arguments = CLI_ANY_NUMBER,
	.run = run,
};
