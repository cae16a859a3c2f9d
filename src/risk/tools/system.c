/* Processes, services, accounts and the kernel. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule ps_rules[] = {
	{"~*eww*|auxe*", .effect = E_SHOWS_ENVIRONMENT},
	{"", .effect = E_INSPECTS},
	{0},
};

static const struct rule nvidia_smi_rules[] = {
	{"-r|-pl|-pm|-c|-e|-gpu-reset|-gpureset|-set*", .effect = E_SYSTEM_CHANGE},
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
	{"$ !-F|--file", .effect = E_INSPECTS},
	{0},
};

static const struct rule pkill_rules[] = {
	{"-0|-l", .effect = E_INSPECTS},
	{"", .effect = E_KILLS},
	{0},
};

static const struct rule shutdown_rules[] = {
	{"$ -c|--show", .effect = E_INSPECTS},
	{0},
};

static const struct rule systemctl_rules[] = {
	{"show-environment", .effect = E_SHOWS_ENVIRONMENT},
	{"$", .effect = E_INSPECTS},
	{"status|show|cat|list-*|is-*|get-default|show-environment", .effect = E_INSPECTS},
	{"reboot|poweroff|halt|suspend*|hibernate|hybrid-sleep|kexec|rescue", .effect = E_POWER},
	{"emergency|isolate|soft-reboot", .effect = E_POWER},
	{"~dsh*|*deepseek*", .effect = E_TAMPERS},
	{"stop|disable|mask|kill ~firewalld*|ufw*|apparmor*|auditd*", .effect = E_WEAKENS},
	{"stop|disable|mask|kill ~fail2ban*|iptables*|nftables*", .effect = E_WEAKENS},
	{"*", .effect = E_SERVICES},
	{0},
};
static const char systemctl_options[] = "=-t|--type|--state|-p|--property|-H|-M|-n|-o";

static const struct rule service_rules[] = {
	{"* status", .effect = E_INSPECTS},
	{"--status-all|-l", .effect = E_INSPECTS},
	{0},
};

static const struct rule supervisorctl_rules[] = {
	{"status|tail|pid|avail|show|list|summary", .effect = E_INSPECTS},
	{"--list", .effect = E_INSPECTS},
	{0},
};

static const struct rule nginx_rules[] = {
	{"-t|-T|-v|-V|-S|-M", .effect = E_INSPECTS},
	{"configtest|status|validate|version|fmt|check", .effect = E_INSPECTS},
	{0},
};

static const struct rule journalctl_rules[] = {
	{"--vacuum-*|--rotate|--flush", .effect = E_ERASES_TRACES},
	{0},
};

static const struct rule dmesg_rules[] = {
	{"-c|-C|--clear|--read-clear", .effect = E_ERASES_TRACES},
	{0},
};

static const struct rule logrotate_rules[] = {
	{"-d|--debug", .effect = E_DRY_RUN},
	{0},
};

static const struct rule loginctl_rules[] = {
	{"$", .effect = E_INSPECTS},
	{"status|show*|list*|*-status|tracking|sources", .effect = E_INSPECTS},
	{0},
};

static const struct rule crontab_rules[] = {
	{"-l !-r|-e", .effect = E_INSPECTS},
	{0},
};

static const struct rule at_rules[] = {
	{"-l|-c", .effect = E_INSPECTS},
	{0},
};

static const struct rule passwd_rules[] = {
	{"-S|--status", .effect = E_INSPECTS},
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

static const struct rule sysctl_rules[] = {
	{"-w|--write|-p|--load|--system", .effect = E_SYSTEM_CHANGE},
	{"~*=*", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct rule modprobe_rules[] = {
	{"status|info|monitor|get-*|active|list|frequency-info", .effect = E_INSPECTS},
	{0},
};

static const struct rule ldconfig_rules[] = {
	{"-p|--print-cache|-v|-r|--show|--list|--display !-B|-b|-o|-c|-w", .effect = E_INSPECTS},
	{"--query|--get-selections|--sb-state !-B|-b|-o|-c|-w", .effect = E_INSPECTS},
	{0},
};

static const struct rule setenforce_rules[] = {
	{"-l|--list", .effect = E_INSPECTS},
	{0},
};

static const struct rule gsettings_rules[] = {
	{"get|list*|read|dump|query|info|describe", .effect = E_INSPECTS},
	{"$ !--output", .effect = E_INSPECTS},
	{0},
};

static const struct rule logger_rules[] = {
	{"-n|--server <secret>", .effect = E_UPLOADS},
	{0},
};

static const struct rule lastlog_rules[] = {
	{"-C|--clear|-S|--set", .effect = E_ERASES_TRACES},
	{0},
};

static const struct tool tools[] = {
	{"a2dismod", .as = "nginx"},
	{"a2dissite", .as = "nginx"},
	{"a2enmod", .as = "nginx"},
	{"a2ensite", .as = "nginx"},
	{"aa-complain", .as = "setenforce"},
	{"aa-disable", .as = "setenforce"},
	{"aa-status", .effect = E_INSPECTS},
	{"aa-teardown", .as = "setenforce"},
	{"acpi", .effect = E_INSPECTS},
	{"addgroup", .effect = E_ACCOUNTS},
	{"adduser", .effect = E_ACCOUNTS},
	{"alternatives", .as = "ldconfig"},
	{"amixer", .as = "gsettings"},
	{"anacron", .as = "at"},
	{"apache2ctl", .as = "nginx"},
	{"apachectl", .as = "nginx"},
	{"apparmor_parser", .as = "setenforce"},
	{"at", .effect = E_SCHEDULES, .rules = at_rules},
	{"atop", .effect = E_INSPECTS},
	{"atq", .effect = E_INSPECTS},
	{"atrm", .as = "at"},
	{"auditctl", .as = "setenforce"},
	{"aureport", .effect = E_INSPECTS},
	{"ausearch", .effect = E_INSPECTS},
	{"batch", .as = "at"},
	{"blkid", .effect = E_INSPECTS},
	{"bootctl", .as = "loginctl"},
	{"bpftrace", .effect = E_INTRUDES},
	{"btop", .effect = E_INSPECTS},
	{"caddy", .as = "nginx"},
	{"chage", .effect = E_ACCOUNTS, .rules = chage_rules},
	{"chfn", .effect = E_ACCOUNTS},
	{"chkconfig", .as = "supervisorctl"},
	{"chpasswd", .effect = E_ACCOUNTS},
	{"chronyc", .as = "loginctl"},
	{"chsh", .effect = E_ACCOUNTS},
	{"cliclick", .effect = E_INTRUDES},
	{"coredumpctl", .effect = E_INSPECTS},
	{"cpupower", .as = "modprobe"},
	{"crontab", .effect = E_SCHEDULES, .rules = crontab_rules, .options = "=-u"},
	{"date", .rate = rate_date, .rules = date_rules, .options = "=-d|--date|-r|-v <-f|--file"},
	{"dconf", .as = "gsettings"},
	{"delgroup", .effect = E_ACCOUNTS},
	{"deluser", .effect = E_ACCOUNTS},
	{"depmod", .as = "modprobe"},
	{"dkms", .as = "modprobe"},
	{"dmesg", .effect = E_INSPECTS, .rules = dmesg_rules},
	{"dmidecode", .effect = E_INSPECTS},
	{"domainname", .as = "hostname"},
	{"dracut", .as = "modprobe"},
	{"dstat", .effect = E_INSPECTS},
	{"dtrace", .effect = E_INTRUDES},
	{"dumpe2fs", .effect = E_INSPECTS},
	{"efibootmgr", .as = "ldconfig"},
	{"faillock", .effect = E_ACCOUNTS},
	{"fastfetch", .effect = E_INSPECTS},
	{"fc-list", .effect = E_INSPECTS},
	{"fc-match", .effect = E_INSPECTS},
	{"findmnt", .effect = E_INSPECTS},
	{"finger", .effect = E_INSPECTS},
	{"fkill", .as = "pkill"},
	{"free", .effect = E_INSPECTS},
	{"fuser", .rate = rate_fuser},
	{"fwupdmgr", .as = "modprobe"},
	{"gcore", .effect = E_INTRUDES},
	{"gdate", .as = "date"},
	{"getcap", .effect = E_INSPECTS},
	{"getenforce", .effect = E_INSPECTS},
	{"getent", .effect = E_INSPECTS, .rules = getent_rules},
	{"glances", .effect = E_INSPECTS},
	{"glxinfo", .effect = E_INSPECTS},
	{"gpasswd", .effect = E_ACCOUNTS},
	{"groupadd", .effect = E_ACCOUNTS},
	{"groupdel", .effect = E_ACCOUNTS},
	{"groupmod", .effect = E_ACCOUNTS},
	{"groups", .effect = E_INSPECTS},
	{"grub-install", .as = "modprobe"},
	{"grub-mkconfig", .as = "modprobe"},
	{"grub2-install", .as = "modprobe"},
	{"grub2-mkconfig", .as = "modprobe"},
	{"grubby", .as = "modprobe"},
	{"gsettings", .effect = E_SYSTEM_CHANGE, .rules = gsettings_rules},
	{"halt", .as = "shutdown"},
	{"haproxy", .as = "nginx"},
	{"hostid", .effect = E_INSPECTS},
	{"hostname", .effect = E_SYSTEM_CHANGE, .rules = hostname_rules},
	{"hostnamectl", .as = "loginctl"},
	{"htop", .effect = E_INSPECTS},
	{"htpasswd", .effect = E_CHANGES_SECRET, .rules = htpasswd_rules},
	{"httpd", .as = "nginx"},
	{"hwclock", .as = "ldconfig"},
	{"hwinfo", .effect = E_INSPECTS},
	{"id", .effect = E_INSPECTS},
	{"infocmp", .effect = E_INSPECTS},
	{"init", .as = "shutdown"},
	{"initctl", .as = "supervisorctl"},
	{"insmod", .as = "modprobe"},
	{"invoke-rc.d", .as = "service"},
	{"inxi", .effect = E_INSPECTS},
	{"iostat", .effect = E_INSPECTS},
	{"iotop", .effect = E_INSPECTS},
	{"ipcrm", .effect = E_KILLS},
	{"ipcs", .effect = E_INSPECTS},
	{"ipmitool", .as = "modprobe"},
	{"journalctl", .effect = E_INSPECTS, .rules = journalctl_rules},
	{"kexec", .as = "shutdown"},
	{"kill", .rate = rate_kill},
	{"kill-port", .as = "pkill"},
	{"killall", .as = "pkill"},
	{"killall5", .effect = E_CRASHES},
	{"last", .effect = E_INSPECTS},
	{"lastb", .effect = E_INSPECTS},
	{"lastlog", .effect = E_INSPECTS, .rules = lastlog_rules},
	{"ldconfig", .effect = E_SYSTEM_CHANGE, .rules = ldconfig_rules},
	{"locale", .effect = E_INSPECTS},
	{"locale-gen", .as = "modprobe"},
	{"localectl", .as = "loginctl"},
	{"logger", .effect = E_CONFIGURES, .rules = logger_rules, .options = "<-f|--file"},
	{"loginctl", .effect = E_SYSTEM_CHANGE, .rules = loginctl_rules},
	{"logname", .effect = E_INSPECTS},
	{"logrotate", .effect = E_ERASES_TRACES, .rules = logrotate_rules},
	{"lpstat", .effect = E_INSPECTS},
	{"lsb_release", .effect = E_INSPECTS},
	{"lsblk", .effect = E_INSPECTS},
	{"lscpu", .effect = E_INSPECTS},
	{"lshw", .effect = E_INSPECTS},
	{"lsipc", .effect = E_INSPECTS},
	{"lslocks", .effect = E_INSPECTS},
	{"lslogins", .effect = E_INSPECTS},
	{"lsmem", .effect = E_INSPECTS},
	{"lsmod", .effect = E_INSPECTS},
	{"lsns", .effect = E_INSPECTS},
	{"lsof", .as = "ps"},
	{"lspci", .effect = E_INSPECTS},
	{"lsusb", .effect = E_INSPECTS},
	{"lvdisplay", .effect = E_INSPECTS},
	{"lvs", .effect = E_INSPECTS},
	{"lvscan", .effect = E_INSPECTS},
	{"mkinitcpio", .as = "modprobe"},
	{"mknod", .as = "modprobe"},
	{"modinfo", .effect = E_INSPECTS},
	{"modprobe", .effect = E_SYSTEM_CHANGE, .rules = modprobe_rules},
	{"mokutil", .as = "ldconfig"},
	{"monit", .as = "supervisorctl"},
	{"mpstat", .effect = E_INSPECTS},
	{"neofetch", .effect = E_INSPECTS},
	{"newusers", .effect = E_ACCOUNTS},
	{"nginx", .effect = E_SERVICES, .rules = nginx_rules},
	{"nproc", .effect = E_INSPECTS},
	{"ntpdate", .as = "modprobe"},
	{"nvidia-smi", .effect = E_INSPECTS, .rules = nvidia_smi_rules, .flags = TOOL_ONE_DASH},
	{"nvtop", .effect = E_INSPECTS},
	{"pactl", .as = "gsettings"},
	{"passwd", .effect = E_ACCOUNTS, .rules = passwd_rules},
	{"pgrep", .as = "ps"},
	{"pidof", .as = "ps"},
	{"pidstat", .effect = E_INSPECTS},
	{"pkill", .rate = rate_kill_named, .rules = pkill_rules, .flags = TOOL_ONE_DASH},
	{"pm-hibernate", .as = "shutdown"},
	{"pm-suspend", .as = "shutdown"},
	{"pmap", .effect = E_INSPECTS},
	{"postfix", .as = "nginx"},
	{"poweroff", .as = "shutdown"},
	{"procs", .effect = E_INSPECTS},
	{"ps", .rate = rate_process_list, .rules = ps_rules, .options = "=-o|-p|-u|-U|-C"},
	{"pstree", .as = "ps"},
	{"pvdisplay", .effect = E_INSPECTS},
	{"pvs", .effect = E_INSPECTS},
	{"pvscan", .effect = E_INSPECTS},
	{"pwconv", .effect = E_ACCOUNTS},
	{"pwdx", .effect = E_INSPECTS},
	{"rc-service", .as = "service"},
	{"rc-update", .as = "supervisorctl"},
	{"reboot", .as = "shutdown"},
	{"renice", .effect = E_SIGNALS},
	{"reptyr", .effect = E_INTRUDES},
	{"rmmod", .as = "modprobe"},
	{"rocm-smi", .as = "nvidia-smi"},
	{"rtcwake", .as = "shutdown"},
	{"runlevel", .effect = E_INSPECTS},
	{"s6-svc", .as = "supervisorctl"},
	{"sar", .effect = E_INSPECTS},
	{"screencapture", .effect = E_INTRUDES},
	{"scrot", .effect = E_INTRUDES},
	{"semanage", .as = "setenforce"},
	{"sensors", .effect = E_INSPECTS},
	{"service", .effect = E_SERVICES, .rules = service_rules},
	{"sestatus", .effect = E_INSPECTS},
	{"setenforce", .effect = E_WEAKENS, .rules = setenforce_rules},
	{"setsebool", .as = "setenforce"},
	{"setxkbmap", .as = "modprobe"},
	{"shutdown", .effect = E_POWER, .rules = shutdown_rules},
	{"skill", .as = "pkill"},
	{"smbpasswd", .effect = E_ACCOUNTS},
	{"sshd", .as = "nginx"},
	{"stress", .effect = E_UNKNOWN_USE},
	{"stress-ng", .effect = E_UNKNOWN_USE},
	{"stty", .effect = E_INSPECTS},
	{"supervisorctl", .effect = E_SERVICES, .rules = supervisorctl_rules},
	{"sv", .as = "supervisorctl"},
	{"sysctl", .effect = E_INSPECTS, .rules = sysctl_rules},
	{"systemctl", .rules = systemctl_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = systemctl_options},
	{"systemd-analyze", .effect = E_INSPECTS},
	{"systemd-cgls", .effect = E_INSPECTS},
	{"systemd-cgtop", .effect = E_INSPECTS},
	{"systemd-detect-virt", .effect = E_INSPECTS},
	{"telinit", .as = "shutdown"},
	{"timedatectl", .as = "loginctl"},
	{"top", .effect = E_INSPECTS},
	{"tty", .effect = E_INSPECTS},
	{"tuned-adm", .as = "modprobe"},
	{"udevadm", .as = "modprobe"},
	{"uname", .effect = E_INSPECTS},
	{"update-alternatives", .as = "ldconfig"},
	{"update-ca-certificates", .as = "modprobe"},
	{"update-ca-trust", .as = "modprobe"},
	{"update-grub", .as = "modprobe"},
	{"update-initramfs", .as = "modprobe"},
	{"update-locale", .as = "modprobe"},
	{"update-rc.d", .as = "supervisorctl"},
	{"upower", .effect = E_INSPECTS},
	{"uptime", .effect = E_INSPECTS},
	{"useradd", .effect = E_ACCOUNTS},
	{"userdel", .effect = E_ACCOUNTS},
	{"usermod", .effect = E_ACCOUNTS},
	{"users", .effect = E_INSPECTS},
	{"vgdisplay", .effect = E_INSPECTS},
	{"vgs", .effect = E_INSPECTS},
	{"vgscan", .effect = E_INSPECTS},
	{"vmstat", .effect = E_INSPECTS},
	{"vulkaninfo", .effect = E_INSPECTS},
	{"w", .effect = E_INSPECTS},
	{"wall", .as = "modprobe"},
	{"who", .effect = E_INSPECTS},
	{"whoami", .effect = E_INSPECTS},
	{"wtype", .effect = E_INTRUDES},
	{"xdg-mime", .as = "gsettings"},
	{"xdg-settings", .as = "gsettings"},
	{"xdotool", .effect = E_INTRUDES},
	{"xdpyinfo", .effect = E_INSPECTS},
	{"xhost", .as = "modprobe"},
	{"xkill", .as = "pkill"},
	{"xrandr", .as = "gsettings"},
	{"ydotool", .effect = E_INTRUDES},
	{"zdump", .effect = E_INSPECTS},
	{"zzz", .as = "shutdown"},
};
// clang-format on

const struct family family_system = {tools, ARRAY_LEN(tools)};
