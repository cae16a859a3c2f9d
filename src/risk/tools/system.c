/* Processes, accounts, the clock and security modules. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule ps_rules[] = {
	{"~e|*eww*|*wwe|auxe*|axe*|aue*|eax*|eaux*|*uxwe", .effect = E_SHOWS_ENVIRONMENT},
	{"-E", .effect = E_SHOWS_ENVIRONMENT},
	{"", .effect = E_INSPECTS},
	{0},
};

static const struct rule getent_rules[] = {
	{"shadow|gshadow", .effect = E_SHOWS_SECRET},
	{0},
};

static const struct rule date_rules[] = {
	{"-s|--set", .effect = E_SYSTEM_CHANGE},
	{"0*|1*|2* !-j", .effect = E_SYSTEM_CHANGE},
	{"", .effect = E_INSPECTS},
	{0},
};

static const struct rule hostname_rules[] = {
	{"$ !-F|--file|-b|--boot", .effect = E_INSPECTS},
	{0},
};

static const struct rule pkill_rules[] = {
	{"-0|-signal=0", .effect = E_INSPECTS},
	{"$ -l|-list|-V|-h", .effect = E_INSPECTS},
	{"", .rate = rate_process_stop},
	{0},
};
static const char pkill_options[] = "=-signal|-s|-u|-U|-g|-G|-P|-t";

static const struct rule shutdown_rules[] = {
	{"$ -c|--show &-c|--show", .effect = E_INSPECTS},
	{0},
};

/* systemd's other clients and their like, which report when given no command. */
static const struct rule loginctl_rules[] = {
	{"$", .effect = E_INSPECTS},
	{"status|show*|list*|*-status|is-*|tracking|sources|sourcestats|activity|tree|introspect|"
	 "get-property|inspect|devices|info", .effect = E_INSPECTS},
	{"hostname|chassis|icon-name $", .effect = E_INSPECTS},
	{0},
};

static const struct rule passwd_rules[] = {
	{"-S|--status &-S|--status|-a|--all", .effect = E_INSPECTS},
	{0},
};

static const struct rule chage_rules[] = {
	{"-l|--list", .effect = E_INSPECTS},
	{0},
};

static const struct rule htpasswd_rules[] = {
	{"-n", .effect = E_PRINTS},
	{0},
};

static const struct rule ldconfig_rules[] = {
	{"-p|--print-cache", .effect = E_INSPECTS},
	{0},
};

static const struct rule semanage_rules[] = {
	{"-l|--list &-l|--list|-C|-n|-k", .effect = E_INSPECTS},
	{"$ -s &-s", .effect = E_INSPECTS},
	{0},
};

static const struct rule pgrep_rules[] = {
	{"", .rate = rate_process_search},
	{0},
};
static const char pgrep_options[] = "=-u|-U|-g|-G|-P|-s|-t|-d";

static const struct rule lsof_rules[] = {
	{"", .rate = rate_open_files},
	{0},
};

static const struct rule kill_port_rules[] = {
	{"", .effect = E_SIGNALS},
	{0},
};

static const struct rule useradd_rules[] = {
	{"$ &-D|-h", .effect = E_INSPECTS},
	{0},
};

static const struct rule faillock_rules[] = {
	{"&--user|--dir", .effect = E_INSPECTS},
	{0},
};

static const struct rule alternatives_rules[] = {
	{"--list|--display|--query|--get-selections &--list|--display|--query|--get-selections",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule glances_rules[] = {
	{"-w|--webserver|-s|--server", .effect = E_EXPOSES},
	{"--export", .effect = E_UNKNOWN_USE},
	{0},
};

static const struct rule prlimit_rules[] = {
	{"<command>", .effect = E_NONE},
	{"$ &-p|--pid|-o|--raw|--noheadings", .effect = E_INSPECTS},
	{0},
};

static const struct rule ntpq_rules[] = {
	{"&-p|-n|-w", .effect = E_INSPECTS},
	{0},
};

static const struct tool tools[] = {
	{"aa-complain", .effect = E_WEAKENS},
	{"aa-disable", .effect = E_WEAKENS},
	{"aa-status", .effect = E_INSPECTS},
	{"aa-teardown", .effect = E_WEAKENS},
	{"ac", .effect = E_INSPECTS},
	{"addgroup", .effect = E_ACCOUNTS},
	{"adduser", .effect = E_ACCOUNTS},
	{"alternatives", .effect = E_SYSTEM_CHANGE, .rules = alternatives_rules},
	{"apparmor_parser", .effect = E_WEAKENS},
	{"atop", .effect = E_INSPECTS, .options = ">-w"},
	{"auditctl", .as = "semanage"},
	{"authselect", .as = "loginctl"},
	{"bashtop", .effect = E_INSPECTS},
	{"bluetoothctl", .as = "loginctl"},
	{"bootctl", .as = "loginctl"},
	{"bpftrace", .effect = E_INTRUDES},
	{"bpytop", .effect = E_INSPECTS},
	{"btm", .effect = E_INSPECTS},
	{"btop", .effect = E_INSPECTS},
	{"busctl", .as = "loginctl"},
	{"chage", .effect = E_ACCOUNTS, .rules = chage_rules},
	{"chfn", .effect = E_ACCOUNTS},
	{"chgpasswd", .effect = E_ACCOUNTS},
	{"chpasswd", .effect = E_ACCOUNTS},
	{"chronyc", .as = "loginctl"},
	{"chsh", .effect = E_ACCOUNTS},
	{"cifsiostat", .effect = E_INSPECTS},
	{"date", .rate = rate_date, .rules = date_rules, .flags = TOOL_ABBREVIATES,
	 .options = "=-d|--date|-r|-v <-f|--file"},
	{"delgroup", .effect = E_ACCOUNTS},
	{"deluser", .effect = E_ACCOUNTS},
	{"domainname", .as = "hostname"},
	{"dstat", .effect = E_INSPECTS},
	{"dtrace", .effect = E_INTRUDES},
	{"edquota", .effect = E_ACCOUNTS},
	{"faillock", .effect = E_ACCOUNTS, .rules = faillock_rules},
	{"fincore", .effect = E_INSPECTS},
	{"finger", .effect = E_INSPECTS},
	{"fkill", .as = "pkill"},
	{"free", .effect = E_INSPECTS},
	{"fuser", .rate = rate_fuser},
	{"gcore", .effect = E_INTRUDES},
	{"gdate", .as = "date"},
	{"getcap", .effect = E_INSPECTS},
	{"getenforce", .effect = E_INSPECTS},
	{"getent", .effect = E_INSPECTS, .rules = getent_rules},
	{"getpcaps", .effect = E_INSPECTS},
	{"getsebool", .effect = E_INSPECTS},
	{"glances", .effect = E_INSPECTS, .rules = glances_rules},
	{"gpasswd", .effect = E_ACCOUNTS},
	{"groupadd", .effect = E_ACCOUNTS},
	{"groupdel", .effect = E_ACCOUNTS},
	{"groupmems", .effect = E_ACCOUNTS},
	{"groupmod", .effect = E_ACCOUNTS},
	{"groups", .effect = E_INSPECTS},
	{"gtop", .effect = E_INSPECTS},
	{"halt", .effect = E_POWER},
	{"homectl", .as = "loginctl"},
	{"hostid", .effect = E_INSPECTS},
	{"hostname", .effect = E_SYSTEM_CHANGE, .rules = hostname_rules, .flags = TOOL_ABBREVIATES},
	{"hostnamectl", .as = "loginctl"},
	{"htop", .effect = E_INSPECTS},
	{"htpasswd", .effect = E_CHANGES_SECRET, .rules = htpasswd_rules},
	{"id", .effect = E_INSPECTS},
	{"infocmp", .effect = E_INSPECTS},
	{"init", .effect = E_POWER},
	{"iostat", .effect = E_INSPECTS},
	{"iotop", .effect = E_INSPECTS},
	{"ipa", .as = "doctl"},
	{"ipcrm", .effect = E_KILLS},
	{"ipcs", .effect = E_INSPECTS},
	{"kadmin", .effect = E_ACCOUNTS},
	{"kadmin.local", .effect = E_ACCOUNTS},
	{"kexec", .effect = E_POWER},
	{"kill", .rate = rate_kill},
	{"kill-port", .rate = rate_kill_named, .rules = kill_port_rules},
	{"killall", .as = "pkill"},
	{"killall5", .effect = E_CRASHES},
	{"klist", .effect = E_INSPECTS},
	{"kpasswd", .effect = E_ACCOUNTS},
	{"last", .effect = E_INSPECTS},
	{"lastb", .effect = E_INSPECTS},
	{"lastcomm", .effect = E_INSPECTS},
	{"ldapadd", .effect = E_REMOTE_CHANGE},
	{"ldapdelete", .effect = E_REMOTE_DELETE},
	{"ldapmodify", .effect = E_REMOTE_CHANGE},
	{"ldapmodrdn", .effect = E_REMOTE_CHANGE},
	{"ldappasswd", .effect = E_REMOTE_CHANGE},
	{"ldconfig", .effect = E_SYSTEM_CHANGE, .rules = ldconfig_rules},
	{"locale", .effect = E_INSPECTS},
	{"locale-gen", .effect = E_SYSTEM_CHANGE},
	{"localectl", .as = "loginctl"},
	{"loginctl", .effect = E_SYSTEM_CHANGE, .rules = loginctl_rules},
	{"logname", .effect = E_INSPECTS},
	{"lsb_release", .effect = E_INSPECTS},
	{"lsfd", .effect = E_INSPECTS},
	{"lsipc", .effect = E_INSPECTS},
	{"lslocks", .effect = E_INSPECTS},
	{"lslogins", .effect = E_INSPECTS},
	{"lsns", .effect = E_INSPECTS},
	{"lsof", .rate = rate_process_list, .rules = lsof_rules},
	{"luseradd", .effect = E_ACCOUNTS},
	{"luserdel", .effect = E_ACCOUNTS},
	{"lusermod", .effect = E_ACCOUNTS},
	{"matchpathcon", .effect = E_INSPECTS},
	{"mpstat", .effect = E_INSPECTS},
	{"newusers", .effect = E_ACCOUNTS},
	{"nfsstat", .effect = E_INSPECTS},
	{"nmon", .effect = E_INSPECTS},
	{"nproc", .effect = E_INSPECTS},
	{"ntpdate", .effect = E_SYSTEM_CHANGE},
	{"ntpq", .rules = ntpq_rules},
	{"ntpstat", .effect = E_INSPECTS},
	{"openrc-shutdown", .effect = E_POWER},
	{"pam-auth-update", .effect = E_ACCOUNTS},
	{"passwd", .effect = E_ACCOUNTS, .rules = passwd_rules},
	{"pdbedit", .effect = E_ACCOUNTS},
	{"pgrep", .rate = rate_process_list, .rules = pgrep_rules, .options = pgrep_options},
	{"pidof", .as = "pgrep"},
	{"pidstat", .effect = E_INSPECTS},
	{"pidwait", .effect = E_INSPECTS},
	{"pinky", .effect = E_INSPECTS},
	{"pivot_root", .effect = E_SYSTEM_CHANGE},
	{"pkill", .rate = rate_kill_named, .rules = pkill_rules, .flags = TOOL_ONE_DASH,
	 .options = pkill_options},
	{"pm-hibernate", .effect = E_POWER},
	{"pm-suspend", .effect = E_POWER},
	{"pmap", .effect = E_INSPECTS},
	{"poweroff", .effect = E_POWER},
	{"prlimit", .rules = prlimit_rules, .flags = TOOL_STOPS, .options = "=-p|--pid|-o"},
	{"procs", .effect = E_INSPECTS},
	{"prtstat", .effect = E_INSPECTS},
	{"ps", .rate = rate_process_list, .rules = ps_rules, .options = "=-o|-p|-u|-U|-C"},
	{"ps_mem", .effect = E_INSPECTS},
	{"pslog", .effect = E_INSPECTS},
	{"pstree", .as = "lsof"},
	{"pw", .effect = E_ACCOUNTS},
	{"pwconv", .effect = E_ACCOUNTS},
	{"pwdx", .effect = E_INSPECTS},
	{"pwunconv", .effect = E_ACCOUNTS},
	{"quota", .effect = E_INSPECTS},
	{"realm", .as = "loginctl"},
	{"reboot", .effect = E_POWER},
	{"renice", .effect = E_SIGNALS},
	{"repquota", .effect = E_INSPECTS},
	{"reptyr", .effect = E_INTRUDES},
	{"rtcwake", .effect = E_POWER},
	{"runit-init", .effect = E_POWER},
	{"rwho", .effect = E_INSPECTS},
	{"sadf", .effect = E_INSPECTS},
	{"samba-tool", .as = "doctl"},
	{"sar", .effect = E_INSPECTS, .options = ">-o"},
	{"seinfo", .effect = E_INSPECTS},
	{"semanage", .effect = E_WEAKENS, .rules = semanage_rules},
	{"semodule", .as = "semanage"},
	{"sesearch", .effect = E_INSPECTS},
	{"sestatus", .effect = E_INSPECTS},
	{"setenforce", .effect = E_WEAKENS},
	{"setquota", .effect = E_ACCOUNTS},
	{"setsebool", .effect = E_WEAKENS},
	{"shutdown", .effect = E_POWER, .rules = shutdown_rules},
	{"skill", .as = "pkill"},
	{"slabtop", .effect = E_INSPECTS},
	{"slay", .effect = E_KILLS},
	{"smbpasswd", .effect = E_ACCOUNTS},
	{"smem", .effect = E_INSPECTS},
	{"stty", .effect = E_INSPECTS},
	{"switch_root", .effect = E_SYSTEM_CHANGE},
	{"systemd-firstboot", .effect = E_SYSTEM_CHANGE},
	{"systemd-tmpfiles", .effect = E_SYSTEM_CHANGE},
	{"telinit", .effect = E_POWER},
	{"timedatectl", .as = "loginctl"},
	{"tload", .effect = E_INSPECTS},
	{"top", .effect = E_INSPECTS},
	{"tty", .effect = E_INSPECTS},
	{"tuptime", .effect = E_INSPECTS},
	{"uname", .effect = E_INSPECTS},
	{"update-alternatives", .as = "alternatives"},
	{"update-ca-certificates", .effect = E_SYSTEM_CHANGE},
	{"update-ca-trust", .effect = E_SYSTEM_CHANGE},
	{"update-locale", .effect = E_SYSTEM_CHANGE},
	{"uprecords", .effect = E_INSPECTS},
	{"uptime", .effect = E_INSPECTS},
	{"useradd", .effect = E_ACCOUNTS, .rules = useradd_rules},
	{"userdbctl", .effect = E_INSPECTS},
	{"userdel", .effect = E_ACCOUNTS},
	{"usermod", .effect = E_ACCOUNTS},
	{"users", .effect = E_INSPECTS},
	{"uuidparse", .effect = E_INSPECTS},
	{"vmstat", .effect = E_INSPECTS},
	{"vtop", .effect = E_INSPECTS},
	{"w", .effect = E_INSPECTS},
	{"wall", .effect = E_SYSTEM_CHANGE},
	{"who", .effect = E_INSPECTS},
	{"whoami", .effect = E_INSPECTS},
	{"xkill", .as = "pkill"},
	{"ytop", .effect = E_INSPECTS},
	{"zdump", .effect = E_INSPECTS},
	{"zenith", .effect = E_INSPECTS},
	{"zzz", .effect = E_POWER},
};
// clang-format on

const struct family family_system = {tools, ARRAY_LEN(tools)};
