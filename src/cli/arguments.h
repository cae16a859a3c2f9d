/* The command line, read against the command table. */
#pragma once

#include "cli/cli.h"

enum global_option {
	OPTION_HOST,
	OPTION_JSON,
	OPTION_HELP,
	OPTION_VERSION,
	OPTION_COUNT,
};

/* Every command takes these, before or after its name. */
extern const struct cli_option global_options[OPTION_COUNT];

/*
 * `words` must outlive `call`, which must be finished even after a failure. With `help` or
 * `version` set, the command may be NULL.
 */
bool arguments_parse(int count, const char *const *words, struct invocation *call,
		     struct error *error);
void arguments_finish(struct invocation *call);
/* Whether the first word of the command's name is `word`. */
bool command_is_in_group(const struct command *command, const char *word);
/* The second word of its name, or NULL. */
const char *command_verb(const struct command *command);
/* A new string such as "dsh-console approve ID [--force]". */
char *command_usage(const struct command *command);
