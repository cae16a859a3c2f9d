/* Services, servers, logs and schedules. */
#include "risk/tools/family.h"

// clang-format off
/* Its --dry-run is ignored by every command but those that shut down. */
static const struct rule systemctl_rules[] = {
	{"show-environment", .effect = E_SHOWS_ENVIRONMENT},
	{"$", .effect = E_INSPECTS},
	{"status|show|cat|list-*|is-*|get-default|whoami", .effect = E_INSPECTS},
	{"reboot|poweroff|halt|suspend|hibernate|kexec --dry-run", .effect = E_DRY_RUN},
	{"reboot|poweroff|halt|suspend*|hibernate|hybrid-sleep|kexec|rescue|emergency|isolate|"
	 "soft-reboot", .effect = E_POWER},
	{"~dsh*|*deepseek*", .effect = E_TAMPERS},
	{"stop|disable|mask|kill ~firewalld*|ufw*|apparmor*|auditd*|fail2ban*|iptables*|nftables*",
	 .effect = E_WEAKENS},
	{"daemon-reload|reset-failed --user", .effect = E_CONFIGURES},
	{"*", .effect = E_SERVICES},
	{0},
};
static const char systemctl_options[] =
	"=-t|--type|--state|-p|--property|-P|-H|--host|-M|-n|--lines|-o|--output|-s|--signal";

static const struct rule systemd_analyze_rules[] = {
	{"set-*", .effect = E_SYSTEM_CHANGE},
	{"log-level|log-target|service-watchdogs *", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct rule service_rules[] = {
	{"* status|configtest", .effect = E_INSPECTS},
	{"$ --status-all|-l|--list", .effect = E_INSPECTS},
	{0},
};

/* Supervisors of services. */
static const struct rule supervisorctl_rules[] = {
	{"status|tail|maintail|pid|avail|show|list|ls|get|check|summary|version",
	 .effect = E_INSPECTS},
	{"--list", .effect = E_INSPECTS},
	{0},
};

/* Servers, which start unless they are told to check or report. */
static const struct rule nginx_rules[] = {
	{"-t|-T|-v|-V|-S|-M|-h !-s|-k", .effect = E_INSPECTS},
	{"configtest|status|fullstatus|validate|version|adapt|list-modules|check",
	 .effect = E_INSPECTS},
	{"fmt <edit>", .effect = E_READS},
	{0},
};

static const struct rule haproxy_rules[] = {
	{"-c|-v", .effect = E_INSPECTS},
	{0},
};

static const struct rule postconf_rules[] = {
	{"&-n|-d|-h|-m|-p|-j !~*=*", .effect = E_INSPECTS},
	{0},
};

static const struct rule journalctl_rules[] = {
	{"--vacuum-*|--rotate", .effect = E_ERASES_TRACES},
	{"--flush|--setup-keys|--*relinquish-var|--update-catalog", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct rule coredumpctl_rules[] = {
	{"dump|debug|gdb", .effect = E_INTRUDES},
	{0},
};

static const struct rule dmesg_rules[] = {
	{"-c|-C|--clear|--read-clear", .effect = E_ERASES_TRACES},
	{"-D|-E|-n|--console-*", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct rule lastlog_rules[] = {
	{"-C|--clear|-S|--set", .effect = E_ERASES_TRACES},
	{0},
};

static const struct rule logger_rules[] = {
	{"-n|--server <secret>", .effect = E_UPLOADS},
	{0},
};

static const struct rule logrotate_rules[] = {
	{"-d|--debug", .effect = E_DRY_RUN},
	{0},
};

static const struct rule crontab_rules[] = {
	{"-l|-T|-V &-l|-T|-V|-u", .effect = E_INSPECTS},
	{0},
};

static const struct rule at_rules[] = {
	{"-l|-c &-l|-c|-q", .effect = E_INSPECTS},
	{0},
};

static const struct rule scontrol_rules[] = {
	{"show|ping|list", .effect = E_QUERIES},
	{0},
};

static const struct rule promtool_rules[] = {
	{"check|test", .effect = E_READS},
	{"query", .effect = E_QUERIES},
	{0},
};

static const struct tool tools[] = {
	{"a2disconf", .effect = E_SERVICES},
	{"a2dismod", .effect = E_SERVICES},
	{"a2dissite", .effect = E_SERVICES},
	{"a2enconf", .effect = E_SERVICES},
	{"a2enmod", .effect = E_SERVICES},
	{"a2ensite", .effect = E_SERVICES},
	{"a2query", .effect = E_INSPECTS},
	{"anacron", .effect = E_SCHEDULES},
	{"apache2ctl", .as = "nginx"},
	{"apachectl", .as = "nginx"},
	{"at", .effect = E_SCHEDULES, .rules = at_rules},
	{"atq", .effect = E_INSPECTS},
	{"atrm", .effect = E_SCHEDULES},
	{"aureport", .effect = E_INSPECTS},
	{"ausearch", .effect = E_INSPECTS},
	{"batch", .effect = E_SCHEDULES},
	{"caddy", .as = "nginx"},
	{"chkconfig", .as = "supervisorctl"},
	{"coredumpctl", .effect = E_INSPECTS, .rules = coredumpctl_rules},
	{"crontab", .effect = E_SCHEDULES, .rules = crontab_rules, .options = "=-u"},
	{"dinitctl", .as = "supervisorctl"},
	{"dmesg", .effect = E_INSPECTS, .rules = dmesg_rules, .flags = TOOL_ABBREVIATES},
	{"haproxy", .effect = E_SERVICES, .rules = haproxy_rules},
	{"httpd", .as = "nginx"},
	{"immortalctl", .as = "supervisorctl"},
	{"initctl", .as = "supervisorctl"},
	{"invoke-rc.d", .as = "service"},
	{"journalctl", .effect = E_INSPECTS, .rules = journalctl_rules, .flags = TOOL_ABBREVIATES},
	{"lastlog", .effect = E_INSPECTS, .rules = lastlog_rules, .flags = TOOL_ABBREVIATES},
	{"logger", .effect = E_CONFIGURES, .rules = logger_rules, .flags = TOOL_ABBREVIATES,
	 .options = "<-f|--file"},
	{"logrotate", .effect = E_ERASES_TRACES, .rules = logrotate_rules},
	{"mailq", .effect = E_INSPECTS},
	{"monit", .as = "supervisorctl"},
	{"nginx", .effect = E_SERVICES, .rules = nginx_rules, .options = "=-c|-p|-g|-f|--config"},
	{"postconf", .effect = E_SERVICES, .rules = postconf_rules},
	{"postfix", .as = "nginx"},
	{"postsuper", .effect = E_DATA_DELETE},
	{"promtool", .rules = promtool_rules, .flags = TOOL_HELP},
	{"qdel", .effect = E_REMOTE_DELETE},
	{"qstat", .effect = E_QUERIES},
	{"rc-service", .as = "service"},
	{"rc-status", .effect = E_INSPECTS},
	{"rc-update", .as = "supervisorctl"},
	{"rcctl", .as = "supervisorctl"},
	{"runlevel", .effect = E_INSPECTS},
	{"runsvdir", .effect = E_SERVICES},
	{"s6-rc", .as = "supervisorctl"},
	{"s6-svc", .effect = E_SERVICES},
	{"s6-svstat", .effect = E_INSPECTS},
	{"sacct", .effect = E_QUERIES},
	{"scancel", .effect = E_REMOTE_DELETE},
	{"scontrol", .effect = E_REMOTE_CHANGE, .rules = scontrol_rules},
	{"service", .effect = E_SERVICES, .rules = service_rules},
	{"sinfo", .effect = E_QUERIES},
	{"squeue", .effect = E_QUERIES},
	{"sshd", .as = "nginx"},
	{"sstat", .effect = E_QUERIES},
	{"start-stop-daemon", .effect = E_SERVICES},
	{"supervisorctl", .effect = E_SERVICES, .rules = supervisorctl_rules, .flags = TOOL_HELP,
	 .options = "=-c|-s|-u|-p"},
	{"sv", .as = "supervisorctl"},
	{"svcadm", .effect = E_SERVICES},
	{"svcs", .effect = E_INSPECTS},
	{"svstat", .effect = E_INSPECTS},
	{"sysrc", .effect = E_SERVICES},
	{"systemctl", .rules = systemctl_rules, .flags = TOOL_HELP, .options = systemctl_options},
	{"systemd-ac-power", .effect = E_INSPECTS},
	{"systemd-analyze", .effect = E_INSPECTS, .rules = systemd_analyze_rules},
	{"systemd-cgls", .effect = E_INSPECTS},
	{"systemd-cgtop", .effect = E_INSPECTS},
	{"systemd-delta", .effect = E_INSPECTS},
	{"systemd-detect-virt", .effect = E_INSPECTS},
	{"systemd-escape", .effect = E_INSPECTS},
	{"systemd-id128", .effect = E_INSPECTS},
	{"systemd-path", .effect = E_INSPECTS},
	{"update-rc.d", .effect = E_SERVICES},
};
// clang-format on

const struct family family_daemons = {tools, ARRAY_LEN(tools)};
