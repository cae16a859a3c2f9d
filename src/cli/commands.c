#include "cli/commands.h"

/* clang-format off */
const struct command *const command_table[] = {
	&command_dashboard,
	&command_login,
	&command_list,
	&command_show,
	&command_approve,
	&command_reject,
	&command_answer,
	&command_sessions,
	&command_mode,
	&command_preset,
	&command_rules_list,
	&command_rules_add,
	&command_rules_remove,
	&command_rules_suggest,
	&command_check,
	&command_watch,
	&command_status,
	&command_log,
	&command_log_prune,
	&command_report,
	&command_config_list,
	&command_config_get,
	&command_config_set,
	&command_config_unset,
	&command_doctor,
	&command_complete,
	NULL,
};
/* clang-format on */
