#include "cli/commands.h"

/* clang-format off */
const struct command *const command_table[] = {
	&command_check,
	&command_config_list,
	&command_config_get,
	&command_config_set,
	&command_config_unset,
	NULL,
};
/* clang-format on */
