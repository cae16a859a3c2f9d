/* Every command. Adding one takes its record, a line here and a line in commands.c. */
#pragma once

#include "cli/cli.h"

/* In the order of --help; ends in NULL. The dashboard's name is "". */
extern const struct command *const command_table[];

extern const struct command command_dashboard;
extern const struct command command_login;
extern const struct command command_list;
extern const struct command command_show;
extern const struct command command_approve;
extern const struct command command_reject;
extern const struct command command_answer;
extern const struct command command_sessions;
extern const struct command command_mode;
extern const struct command command_preset;
extern const struct command command_rules_list;
extern const struct command command_rules_add;
extern const struct command command_rules_remove;
extern const struct command command_rules_suggest;
extern const struct command command_check;
extern const struct command command_watch;
extern const struct command command_status;
extern const struct command command_log;
extern const struct command command_log_prune;
extern const struct command command_report;
extern const struct command command_config_list;
extern const struct command command_config_get;
extern const struct command command_config_set;
extern const struct command command_config_unset;
extern const struct command command_doctor;
extern const struct command command_complete;
