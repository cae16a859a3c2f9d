/* Every command. Adding one takes its record, a line here and a line in commands.c. */
#pragma once

#include "cli/cli.h"

/* In the order of --help; ends in NULL. The dashboard's name is "". */
extern const struct command *const command_table[];

extern const struct command command_check;
extern const struct command command_config_list;
extern const struct command command_config_get;
extern const struct command command_config_set;
extern const struct command command_config_unset;
