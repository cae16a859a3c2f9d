/* The programs that need code of their own. The tables in ../tools name these handlers. */
#pragma once

#include "risk/call.h"
#include "risk/files.h"

/* builtins.c */
handler rate_alias, rate_cd, rate_declare, rate_eval, rate_let, rate_popd, rate_read, rate_set,
	rate_shift, rate_source, rate_trap, rate_unset;

/* printers.c */
handler rate_basename, rate_cat, rate_date, rate_decoder, rate_dirname, rate_echo, rate_history,
	rate_ls, rate_mktemp, rate_printf, rate_pwd, rate_realpath, rate_which;
/* Says that the program prints something like `text`. */
void call_prints(struct call *call, struct value text);
/* Says that it lists files like `folder`/`name`. */
void call_lists(struct rater *rater, struct call *call, const struct value *folder,
		const char *name);

/* wrappers.c */
handler rate_detached, rate_env, rate_parallel, rate_sudo, rate_xargs, run_package;
/* `words` with each `marker` replaced by `item`. */
struct values substitute(struct rater *rater, struct values words, const char *marker,
			 const struct value *item);

/* interpreters.c */
handler rate_node, rate_perl, rate_python, rate_shell, rate_interpreter, rate_console,
	rate_evaluated, rate_windows;
/* Never cleared, but the plainest dangers are named. */
void powershell_rate(struct rater *rater, const struct value *code);
/* The first operand is a script, and the rest are its arguments. */
void run_script(struct rater *rater, struct call *call, enum language language);

/* copying.c */
handler rate_cp, rate_dd, rate_ln, rate_mv, rate_remote_copy, rate_tar, rate_tee, rate_unzip,
	rate_zip;

/* changing.c */
handler rate_chmod, rate_chown, rate_fuser, rate_kill, rate_kill_named, rate_mkdir,
	rate_process_list, rate_rm, rate_shred, rate_truncate;

/* find.c */
handler rate_fd, rate_find, rate_grep, rate_locate;

/* filters.c */
handler rate_awk, rate_rename, rate_sed;
/* Whether it is an `s` command of sed or Perl that replaces everything with nothing. */
bool substitution_blanks(const char *script);

/* converters.c */
handler rate_converter, rate_decoder_only, rate_envsubst, rate_head, rate_in_out, rate_jq,
	rate_name_archiver, rate_plain_converter, rate_tree_compression;

/* git.c */
handler rate_git, rate_git_archive, rate_git_checkout, rate_git_clone, rate_git_config,
	rate_git_names, rate_git_push, rate_git_remote_add, rate_git_rev_parse, rate_git_show;

/* network.c */
handler rate_curl, rate_downloader, rate_forge_download, rate_httpie, rate_netcat, rate_ssh,
	rate_wget;
/* Notes a URL that reaches DSH itself or a cloud's credentials. Returns whether it is local. */
bool check_address(struct rater *rater, const struct value *url);
/* Whether the digits at `port` are a port of DSH. */
bool is_host_port(const struct rater *rater, const char *port);

/* containers.c */
handler rate_container_client, rate_container_copy, rate_container_prune, rate_container_run,
	rate_image_build;

/* databases.c */
handler rate_mongo, rate_redis_input, rate_sql_client, rate_sql_file, rate_sql_operands;

/* processes.c */
handler rate_open_files, rate_process_search, rate_process_stop;

/* ../tools/verbs.c: the verb is among the first operands, the very first, or the last before an
 * option. */
handler rate_verb, rate_first_verb, rate_last_verb;

/* projects.c */
handler rate_after_command_option, rate_as_npm, rate_basetemp, rate_cmake_command,
	rate_each_command, rate_go_run, rate_last_as_line, rate_last_as_script, rate_plain_build,
	rate_python_run, rate_script_or_program, rate_cargo_watch, rate_debugger, rate_file_server,
	rate_named_targets, rate_new_registry, rate_virtualenv;

/* services.c */
handler rate_bucket_copy, rate_detached_only, rate_forge_api, rate_forge_post, rate_keystrokes,
	rate_ping, rate_probe, rate_secret_listing, rate_settings_listing, rate_terraform_validate,
	rate_tls_probe, rate_tmux_format;
