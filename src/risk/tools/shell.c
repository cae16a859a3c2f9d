/* Builtins, shells and programs that run another program. */
#include "risk/tools/family.h"

// clang-format off
/* For a wrapper that may also be run on its own. */
static const struct rule wrapper_rules[] = {
	{"<command>", .effect = E_NONE},
	{0},
};

static const struct rule shopt_rules[] = {
	{"~expand_aliases|cdable_vars|lastpipe|autocd|compat* -s", .effect = E_LOADS_CODE},
	{0},
};

static const struct rule hash_rules[] = {
	{"-p", .effect = E_LOADS_CODE},
	{0},
};

static const struct rule history_rules[] = {
	{"-c|-d|-w", .effect = E_ERASES_TRACES},
	{"-a <write>", .effect = E_SHELL_STATE},
	{"-r|-n <read>", .effect = E_SHELL_STATE},
	{0},
};

static const struct rule command_rules[] = {
	{"-v|-V", .rate = rate_which},
	{"<command>", .effect = E_NONE},
	{0},
};

static const char exec_options[] = "=-a";

static const char bash_options[] = "=-o|-O ^--rcfile|--init-file";

static const char env_options[] = "=-u|--unset|-S|--split-string|-P|-a|--argv0 @-C|--chdir";

static const struct rule printenv_rules[] = {
	{"$", .effect = E_SHOWS_ENVIRONMENT},
	{0},
};

static const char sudo_options[] =
	"=-u|--user|-g|--group|-p|--prompt|-C|-h|--host|-r|-t|-T|-U @-D|--chdir";

static const struct rule sudoedit_rules[] = {
	{"-c|--check", .effect = E_INSPECTS},
	{0},
};

static const struct rule chroot_rules[] = {
	{"* <command>", .effect = E_PRIVILEGED},
	{0},
};
static const char chroot_options[] = "=--userspec|--groups";

static const struct rule nsenter_rules[] = {
	{"<command>", .effect = E_PRIVILEGED},
	{0},
};
static const char nsenter_options[] = "=-t|--target|--unit|-p|--property";

static const char time_options[] = "=-f|--format >-o|--output";

static const char timeout_options[] = "=-s|--signal|-k|--kill-after";

static const char nice_options[] = "=-n|--adjustment";

static const char ionice_options[] = "=-c|-n|--class|--classdata";

static const struct rule ccache_rules[] = {
	{"$ -s|--show-stats|-p|--show-config", .effect = E_INSPECTS},
	{"$ -z|--zero-stats|-C|--clear|-c|--cleanup", .effect = E_CLEANS},
	{0},
};

static const char caffeinate_options[] = "=-t|-w";

static const struct rule flock_rules[] = {
	{"* $", .effect = E_NOTHING},
	{0},
};
static const char flock_options[] = "=-w|--timeout|-E !-c|--command";

static const char watchexec_options[] = "=-e|--exts|-w|--watch|-i|--ignore|-f|--filter";

static const char hyperfine_options[] =
	"=-w|--warmup|-r|--runs|-m|--min-runs|-M|--max-runs|-n|--command-name !-p|--prepare|-s|"
	"--setup|-c|--cleanup|--conclude|-S|--shell >--export-*";

static const char concurrently_options[] = "=-n|--names|-c|--prefix-colors|-p|--prefix";

static const char xvfb_run_options[] = "=-s|--server-args|-n|-e|-f";

static const struct rule strace_rules[] = {
	{"-p", .effect = E_INTRUDES},
	{0},
};
static const char strace_options[] = "=-e|-s|-p|-u|-P|-E >-o";

static const struct rule perf_rules[] = {
	{"stat|record|trace <command>", .effect = E_NONE},
	{"sched|lock|mem|kmem|c2c record <command>", .effect = E_NONE},
	{"report|annotate|diff|list|evlist|buildid-list|version !--objdump", .effect = E_INSPECTS},
	{0},
};

static const struct rule script_rules[] = {
	{"-c|--command <write>", .effect = E_NOTHING},
	{"/dev/null <command>", .effect = E_NONE},
	{0},
};

static const char xargs_options[] =
	"=-I|-J|-n|-P|-L|-d|-s|-E|-R|-S|--max-args|--max-procs|--delimiter|--max-chars <-a|"
	"--arg-file";

static const char parallel_options[] =
	"=-j|--jobs|-n|-N|-S|--sshlogin|--colsep|--delay|--timeout <-a|--arg-file >--joblog";

static const struct rule dotenv_rules[] = {
	{"-p", .effect = E_SHOWS_SECRET},
	{"list|get", .effect = E_SHOWS_SECRET},
	{"run <command>", .effect = E_NONE},
	{"<command>", .effect = E_NONE},
	{0},
};

static const struct rule direnv_rules[] = {
	{"exec * <command>", .effect = E_RUNS_PROJECT},
	{"status", .effect = E_INSPECTS},
	{"allow|permit|grant", .effect = E_LOADS_CODE},
	{0},
};

static const struct rule tmux_rules[] = {
	{"send|send-keys|paste-buffer|pipe-pane", .rate = rate_keystrokes},
	{"kill-server", .effect = E_KILLS},
	{"* ~kill-server", .effect = E_KILLS},
	{"~*;", .effect = E_UNKNOWN_USE},
	{"show-environment|showenv $", .effect = E_SHOWS_ENVIRONMENT},
	{"show-environment|showenv <variable>", .effect = E_INSPECTS},
	{"ls|list-*|has|has-session|show*|capture-pane|capturep|lsw|lsp", .effect = E_INSPECTS},
	{"display|display-message", .rate = rate_tmux_format},
	{"kill-session|kill-window|kill-pane", .effect = E_SIGNALS},
	{"new|new-session|new-window|neww|split-window|splitw <shell>", .rate = rate_detached_only},
	{"run|run-shell <shell>", .rate = rate_detached_only},
	{"new|new-session|new-window|neww -d", .effect = E_CONFIGURES},
	{"select-*|resize-*|rename-*", .effect = E_CONFIGURES},
	{"$ -V", .effect = E_HELP},
	{0},
};

static const struct rule screen_rules[] = {
	{"-ls|-list|-v|-version", .effect = E_INSPECTS},
	{"-X", .effect = E_INTRUDES},
	{0},
};

static const char awk_options[] =
	"=-F|-v|-f|--file|-e|--source|-i|-l|-E|--load|--include|--field-separator|--assign";

static const char sed_options[] = "=-e|--expression|-f|--file|-l";

static const char node_options[] =
	"=-e|--eval|-p|--print|-pe|--loader|--env-file|-C|--conditions|--test-reporter|"
	"--test-name-pattern|--tsconfig|-P|--project|--input-type ^-r|--require|--import";

static const struct rule perl_rules[] = {
	{"$ -v|-V", .effect = E_HELP},
	{"-c <source>", .effect = E_CHECKS},
	{0},
};
static const char perl_options[] = "=-e|-E";

static const struct rule ruby_rules[] = {
	{"$ -v", .effect = E_HELP},
	{"-c", .effect = E_READS},
	{0},
};
static const char ruby_options[] = "=-e|-I ^-r @-C";

static const struct rule php_rules[] = {
	{"-S", .rate = rate_file_server},
	{"-l", .effect = E_READS},
	{"$ -v|-m|-i|--ini", .effect = E_INSPECTS},
	{0},
};
static const char php_options[] = "=-r|-R|-B|-E|-d|-c|-S @-t";

static const struct rule lua_rules[] = {
	{"$ -v", .effect = E_HELP},
	{0},
};
static const char lua_options[] = "=-e|--eval|-l";

static const struct tool tools[] = {
	{".", .as = "source"},
	{":", .effect = E_NOTHING},
	{"R", .as = "lua"},
	{"Rscript", .as = "lua"},
	{"[", .rate = rate_let, .flags = TOOL_BUILTIN},
	{"alias", .rate = rate_alias},
	{"apropos", .effect = E_INSPECTS},
	{"arch", .effect = E_INSPECTS, .rules = wrapper_rules, .flags = TOOL_STOPS | TOOL_ONE_DASH},
	{"ash", .as = "bash"},
	{"awk", .rate = rate_awk, .flags = TOOL_STOPS, .options = awk_options},
	{"babel-node", .as = "node"},
	{"bash", .rate = rate_shell, .flags = TOOL_STOPS, .options = bash_options},
	{"bg", .effect = E_SHELL_STATE},
	{"bind", .effect = E_LOADS_CODE},
	{"break", .effect = E_NOTHING},
	{"builtin", .operands = "<command>", .flags = TOOL_BUILTIN | TOOL_STOPS},
	{"busybox", .as = "nohup"},
	{"caffeinate", .effect = E_NOTHING, .rules = wrapper_rules, .flags = TOOL_STOPS,
	 .options = caffeinate_options},
	{"caller", .effect = E_NOTHING},
	{"capsh", .as = "nsenter"},
	{"catchsegv", .as = "nohup"},
	{"ccache", .operands = "<command>", .rules = ccache_rules, .flags = TOOL_STOPS},
	{"cd", .rate = rate_cd, .flags = TOOL_BUILTIN},
	{"chdir", .as = "cd"},
	{"chronic", .as = "nohup"},
	{"chroot", .effect = E_PRIVILEGED, .rules = chroot_rules, .flags = TOOL_STOPS,
	 .options = chroot_options},
	{"chrt", .as = "taskset"},
	{"clear", .effect = E_NOTHING},
	{"clear-disk", .as = "cmd"},
	{"cmd", .rate = rate_windows},
	{"command", .effect = E_NOTHING, .rules = command_rules,
	 .flags = TOOL_BUILTIN | TOOL_STOPS},
	{"compgen", .effect = E_NOTHING},
	{"complete", .effect = E_LOADS_CODE},
	{"concurrently", .rate = rate_each_command, .options = concurrently_options},
	{"continue", .effect = E_NOTHING},
	{"cross-env", .rate = rate_env, .flags = TOOL_STOPS},
	{"csh", .as = "bash"},
	{"daemonize", .as = "setsid"},
	{"dash", .as = "bash"},
	{"dbus-run-session", .as = "nohup"},
	{"declare", .as = "export"},
	{"direnv", .rules = direnv_rules, .flags = TOOL_HELP},
	{"dirs", .effect = E_NOTHING},
	{"disown", .rate = rate_detached_only},
	{"doas", .as = "sudo"},
	{"dotenv", .rules = dotenv_rules, .options = "=-e|-f|-c|-v"},
	{"dotenvx", .as = "dotenv"},
	{"dtruss", .as = "strace"},
	{"eatmydata", .as = "nohup"},
	{"echo", .rate = rate_echo},
	{"elixir", .as = "lua"},
	{"enable", .effect = E_LOADS_CODE},
	{"entr", .operands = "<shell>", .flags = TOOL_STOPS},
	{"env", .rate = rate_env, .flags = TOOL_STOPS | TOOL_ABBREVIATES, .options = env_options},
	{"erl", .effect = E_INTERACTIVE},
	{"escript", .as = "lua"},
	{"esno", .as = "node"},
	{"eval", .rate = rate_eval, .flags = TOOL_BUILTIN | TOOL_STOPS},
	{"exec", .effect = E_SHELL_STATE, .rules = wrapper_rules, .flags = TOOL_STOPS,
	 .options = exec_options},
	{"exit", .effect = E_NOTHING},
	{"expect", .effect = E_INTERACTIVE},
	{"export", .rate = rate_declare, .flags = TOOL_BUILTIN},
	{"fakeroot", .as = "nohup"},
	{"faketime", .as = "taskset"},
	{"false", .effect = E_NOTHING},
	{"fc", .rate = rate_history, .effect = E_INSPECTS, .operands = "-l"},
	{"fg", .effect = E_SHELL_STATE},
	{"fish", .as = "bash"},
	{"flock", .operands = "* <command>", .rules = flock_rules, .options = flock_options},
	{"format", .as = "cmd"},
	{"format-volume", .as = "cmd"},
	{"gawk", .as = "awk"},
	{"genv", .as = "env"},
	{"getopts", .as = "read"},
	{"ghci", .effect = E_INTERACTIVE},
	{"gosu", .as = "sudo"},
	{"groovy", .as = "lua"},
	{"gsed", .as = "sed"},
	{"gtime", .as = "time"},
	{"gtimeout", .as = "timeout"},
	{"guile", .as = "lua"},
	{"gxargs", .as = "xargs"},
	{"hash", .effect = E_SHELL_STATE, .rules = hash_rules},
	{"help", .effect = E_NOTHING},
	{"history", .rate = rate_history, .effect = E_INSPECTS, .rules = history_rules},
	{"hyperfine", .rate = rate_each_command, .options = hyperfine_options},
	{"iex", .as = "cmd"},
	{"ifne", .as = "nohup"},
	{"info", .as = "man"},
	{"invoke-expression", .as = "cmd"},
	{"ionice", .operands = "<command>", .flags = TOOL_STOPS, .options = ionice_options},
	{"ipython", .as = "python"},
	{"irb", .effect = E_INTERACTIVE},
	{"jiti", .as = "node"},
	{"jobs", .effect = E_NOTHING},
	{"jruby", .as = "ruby"},
	{"jshell", .effect = E_INTERACTIVE},
	{"julia", .as = "lua"},
	{"kotlin", .as = "lua"},
	{"ksh", .as = "bash"},
	{"let", .as = "["},
	{"local", .as = "export"},
	{"logout", .effect = E_NOTHING},
	{"ltrace", .as = "strace"},
	{"lua", .rate = rate_interpreter, .operands = "<script>", .rules = lua_rules,
	 .flags = TOOL_STOPS, .options = lua_options},
	{"luajit", .as = "lua"},
	{"man", .effect = E_HELP, .options = "=-M|-S|-L !-P|--pager|-H|--html"},
	{"mapfile", .rate = rate_read, .flags = TOOL_BUILTIN, .options = "=-d|-n|-O|-s|-u|-c !-C"},
	{"mawk", .as = "awk"},
	{"mksh", .as = "bash"},
	{"nawk", .as = "awk"},
	{"newgrp", .as = "su"},
	{"nice", .effect = E_INSPECTS, .rules = wrapper_rules, .flags = TOOL_STOPS,
	 .options = nice_options},
	{"node", .rate = rate_node, .flags = TOOL_STOPS, .runs = RUNS_JS_TESTS,
	 .options = node_options},
	{"nodejs", .as = "node"},
	{"noglob", .as = "nohup"},
	{"nohup", .operands = "<command>", .flags = TOOL_STOPS},
	{"nsenter", .effect = E_PRIVILEGED, .rules = nsenter_rules, .flags = TOOL_STOPS,
	 .options = nsenter_options},
	{"nu", .as = "bash"},
	{"octave", .as = "lua"},
	{"osascript", .as = "lua"},
	{"parallel", .rate = rate_parallel, .flags = TOOL_STOPS, .options = parallel_options},
	{"perf", .rules = perf_rules, .options = "=-e|-F|-p|-r|-i >-o"},
	{"perl", .rate = rate_perl, .operands = "<script>", .rules = perl_rules,
	 .flags = TOOL_STOPS, .options = perl_options},
	{"php", .rate = rate_interpreter, .operands = "<script>", .rules = php_rules,
	 .flags = TOOL_STOPS, .options = php_options},
	{"pkexec", .as = "sudo"},
	{"popd", .rate = rate_popd, .flags = TOOL_BUILTIN},
	{"powershell", .as = "cmd"},
	{"printenv", .effect = E_INSPECTS, .operands = "<variable>", .rules = printenv_rules},
	{"printf", .rate = rate_printf, .flags = TOOL_BUILTIN | TOOL_STOPS, .options = "=-v"},
	{"proxychains", .as = "nohup"},
	{"proxychains4", .as = "nohup"},
	{"pushd", .as = "cd"},
	{"pwd", .rate = rate_pwd},
	{"pwsh", .as = "cmd"},
	{"py", .as = "python"},
	{"pypy", .as = "python"},
	{"pypy3", .as = "python"},
	{"python", .rate = rate_python, .flags = TOOL_STOPS, .options = "=-c|-m|-W|-X"},
	{"python2", .as = "python"},
	{"python3", .as = "python"},
	{"racket", .as = "lua"},
	{"rbash", .as = "bash"},
	{"read", .rate = rate_read, .flags = TOOL_BUILTIN, .options = "=-p|-d|-n|-N|-t|-u|-i"},
	{"readarray", .as = "mapfile"},
	{"readonly", .as = "export"},
	{"remove-item", .as = "cmd"},
	{"reset", .effect = E_NOTHING},
	{"restart-computer", .as = "cmd"},
	{"return", .effect = E_NOTHING},
	{"rlwrap", .as = "nohup"},
	{"ruby", .rate = rate_interpreter, .operands = "<script>", .rules = ruby_rules,
	 .flags = TOOL_STOPS, .options = ruby_options},
	{"run0", .as = "sudo"},
	{"runghc", .as = "lua"},
	{"runhaskell", .as = "lua"},
	{"runuser", .as = "su"},
	{"scala", .as = "lua"},
	{"sccache", .as = "ccache"},
	{"screen", .effect = E_INTERACTIVE, .rules = screen_rules, .flags = TOOL_ONE_DASH},
	{"script", .effect = E_INTERACTIVE, .rules = script_rules, .options = "!-c|--command"},
	{"sed", .rate = rate_sed, .flags = TOOL_ABBREVIATES, .options = sed_options},
	{"set", .rate = rate_set, .flags = TOOL_BUILTIN},
	{"set-executionpolicy", .as = "cmd"},
	{"set-mppreference", .as = "cmd"},
	{"setarch", .as = "taskset"},
	{"setpriv", .as = "nsenter"},
	{"setsid", .rate = rate_detached, .operands = "<command>", .flags = TOOL_STOPS},
	{"sg", .as = "su"},
	{"sh", .as = "bash"},
	{"shift", .rate = rate_shift, .flags = TOOL_BUILTIN},
	{"shopt", .effect = E_SHELL_STATE, .rules = shopt_rules},
	{"shx", .as = "nohup"},
	{"sleep", .effect = E_NOTHING},
	{"source", .rate = rate_source, .flags = TOOL_BUILTIN | TOOL_STOPS},
	{"ssh-agent", .effect = E_INSPECTS, .rules = wrapper_rules, .flags = TOOL_STOPS},
	{"sshpass", .operands = "<command>", .flags = TOOL_STOPS, .options = "=-p <-f"},
	{"stdbuf", .operands = "<command>", .flags = TOOL_STOPS, .options = "=-i|-o|-e"},
	{"stop-computer", .as = "cmd"},
	{"strace", .operands = "<command>", .rules = strace_rules, .flags = TOOL_STOPS,
	 .options = strace_options},
	{"su", .effect = E_PRIVILEGED, .options = "=-s|--shell|-g|-G|-u !-c|--command"},
	{"sudo", .rate = rate_sudo, .flags = TOOL_STOPS, .options = sudo_options},
	{"sudoedit", .effect = E_ACCOUNTS, .rules = sudoedit_rules},
	{"sync", .effect = E_NOTHING},
	{"systemd-inhibit", .as = "nohup"},
	{"systemd-nspawn", .as = "nsenter"},
	{"systemd-run", .as = "nsenter"},
	{"taskset", .operands = "* <command>", .flags = TOOL_STOPS},
	{"tclsh", .as = "lua"},
	{"tcsh", .as = "bash"},
	{"test", .as = "["},
	{"time", .operands = "<command>", .flags = TOOL_STOPS, .options = time_options},
	{"timeout", .operands = "* <command>", .flags = TOOL_STOPS, .options = timeout_options},
	{"times", .effect = E_NOTHING},
	{"tldr", .as = "man"},
	{"tmux", .rules = tmux_rules, .options = "=-t|-s|-n|-L|-S|-c|-F|-x|-y|-f"},
	{"torsocks", .as = "nohup"},
	{"toybox", .as = "nohup"},
	{"tput", .effect = E_NOTHING},
	{"trap", .rate = rate_trap, .flags = TOOL_BUILTIN},
	{"true", .effect = E_NOTHING},
	{"ts-node", .as = "node"},
	{"tsx", .as = "node"},
	{"type", .effect = E_INSPECTS},
	{"typeset", .as = "export"},
	{"ulimit", .effect = E_NOTHING},
	{"umask", .effect = E_NOTHING},
	{"unalias", .effect = E_SHELL_STATE},
	{"unbuffer", .as = "nohup"},
	{"unset", .rate = rate_unset, .flags = TOOL_BUILTIN},
	{"unshare", .as = "nsenter"},
	{"usleep", .effect = E_NOTHING},
	{"valgrind", .operands = "<command>", .flags = TOOL_STOPS, .options = ">--log-file"},
	{"vigr", .as = "sudoedit"},
	{"vipw", .as = "sudoedit"},
	{"visudo", .as = "sudoedit"},
	{"vite-node", .as = "node"},
	{"wait", .effect = E_NOTHING},
	{"watch", .operands = "<shell>", .flags = TOOL_STOPS, .options = "=-n|--interval"},
	{"watchexec", .operands = "<shell>", .flags = TOOL_STOPS, .options = watchexec_options},
	{"whatis", .effect = E_INSPECTS},
	{"whereis", .effect = E_INSPECTS},
	{"which", .rate = rate_which},
	{"wsl", .as = "cmd"},
	{"xargs", .rate = rate_xargs, .flags = TOOL_STOPS, .options = xargs_options},
	{"xvfb-run", .operands = "<command>", .flags = TOOL_STOPS, .options = xvfb_run_options},
	{"zsh", .as = "bash"},
};
// clang-format on

const struct family family_shell = {tools, ARRAY_LEN(tools)};
