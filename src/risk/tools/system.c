/* Processes, accounts, hardware and the kernel. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule ps_rules[] = {
	{"~e|*eww*|*wwe|auxe*|axe*|aue*|eax*|eaux*|*uxwe", .effect = E_SHOWS_ENVIRONMENT},
	{"-E", .effect = E_SHOWS_ENVIRONMENT},
	{"", .effect = E_INSPECTS},
	{0},
};

static const struct rule nvidia_smi_rules[] = {
	{"-r|-pl|-pm|-c|-e|-p|-ac|-rac|-lgc|-rgc|-lmc|-rmc|-mig|-am|-*reset*|-set*|-lock-*|"
	 "-power-limit|-persistence-mode|-compute-mode|-ecc-config|-cgi|-dgi|-dci",
	 .effect = E_SYSTEM_CHANGE},
	{"drain", .effect = E_SYSTEM_CHANGE},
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

static const struct rule sysctl_rules[] = {
	{"-w|--write|-p|-f|--load|--system", .effect = E_SYSTEM_CHANGE},
	{"~*=*|$*", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct rule modprobe_rules[] = {
	{"-n|--dry-run|--show|--show-depends|-c|--showconfig|-D|-R", .effect = E_DRY_RUN},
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

static const struct rule gsettings_rules[] = {
	{"get*|sget|list*|range|read|dump|query|info|describe|scontrols|stat",
	 .effect = E_INSPECTS},
	{"$ &-q|--query|--current|--verbose|--prop*|--list*", .effect = E_INSPECTS},
	{0},
};

static const struct rule pgrep_rules[] = {
	{"", .rate = rate_process_search},
	{0},
};
static const char pgrep_options[] = "=-u|-U|-g|-G|-P|-s|-t|-d";

static const struct rule lsof_rules[] = {
	{"", .effect = E_INSPECTS},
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

static const struct rule udevadm_rules[] = {
	{"status|info|monitor|get-*|active|list|recommend|*-info", .effect = E_INSPECTS},
	{"sensor|sdr|fru $", .effect = E_INSPECTS},
	{"sensor|sdr|fru|sel|chassis|power|lan|mc list|elist|status|info|print",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule alternatives_rules[] = {
	{"--list|--display|--query|--get-selections &--list|--display|--query|--get-selections",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule hwclock_rules[] = {
	{"$ &-r|--show|--get|-v|--verbose|--utc|--localtime|--sb-state|--list-*",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule glances_rules[] = {
	{"-w|--webserver|-s|--server", .effect = E_EXPOSES},
	{"--export", .effect = E_UNKNOWN_USE},
	{0},
};

static const struct tool tools[] = {
	{"aa-complain", .effect = E_WEAKENS},
	{"aa-disable", .effect = E_WEAKENS},
	{"aa-status", .effect = E_INSPECTS},
	{"aa-teardown", .effect = E_WEAKENS},
	{"ac", .effect = E_INSPECTS},
	{"acpi", .effect = E_INSPECTS},
	{"addgroup", .effect = E_ACCOUNTS},
	{"adduser", .effect = E_ACCOUNTS},
	{"alternatives", .effect = E_SYSTEM_CHANGE, .rules = alternatives_rules},
	{"amixer", .as = "gsettings"},
	{"apparmor_parser", .effect = E_WEAKENS},
	{"atop", .effect = E_INSPECTS, .options = ">-w"},
	{"auditctl", .as = "semanage"},
	{"bluetoothctl", .as = "loginctl"},
	{"bootctl", .as = "loginctl"},
	{"bpftrace", .effect = E_INTRUDES},
	{"btop", .effect = E_INSPECTS},
	{"busctl", .as = "loginctl"},
	{"chage", .effect = E_ACCOUNTS, .rules = chage_rules},
	{"chcpu", .effect = E_SYSTEM_CHANGE},
	{"chfn", .effect = E_ACCOUNTS},
	{"chgpasswd", .effect = E_ACCOUNTS},
	{"chmem", .effect = E_SYSTEM_CHANGE},
	{"chpasswd", .effect = E_ACCOUNTS},
	{"chronyc", .as = "loginctl"},
	{"chsh", .effect = E_ACCOUNTS},
	{"cliclick", .effect = E_INTRUDES},
	{"clinfo", .effect = E_INSPECTS},
	{"cpupower", .as = "udevadm"},
	{"date", .rate = rate_date, .rules = date_rules, .options = "=-d|--date|-r|-v <-f|--file"},
	{"dconf", .as = "gsettings"},
	{"delgroup", .effect = E_ACCOUNTS},
	{"deluser", .effect = E_ACCOUNTS},
	{"depmod", .as = "modprobe"},
	{"dkms", .as = "udevadm"},
	{"dmidecode", .effect = E_INSPECTS},
	{"domainname", .as = "hostname"},
	{"dracut", .effect = E_SYSTEM_CHANGE},
	{"dstat", .effect = E_INSPECTS},
	{"dtrace", .effect = E_INTRUDES},
	{"edquota", .effect = E_ACCOUNTS},
	{"efibootmgr", .as = "hwclock"},
	{"faillock", .effect = E_ACCOUNTS, .rules = faillock_rules},
	{"fastfetch", .effect = E_INSPECTS},
	{"fc-list", .effect = E_INSPECTS},
	{"fc-match", .effect = E_INSPECTS},
	{"fincore", .effect = E_INSPECTS},
	{"finger", .effect = E_INSPECTS},
	{"fkill", .as = "pkill"},
	{"free", .effect = E_INSPECTS},
	{"fuser", .rate = rate_fuser},
	{"fwupdmgr", .as = "udevadm"},
	{"gcore", .effect = E_INTRUDES},
	{"gdate", .as = "date"},
	{"getcap", .effect = E_INSPECTS},
	{"getenforce", .effect = E_INSPECTS},
	{"getent", .effect = E_INSPECTS, .rules = getent_rules},
	{"getpcaps", .effect = E_INSPECTS},
	{"getsebool", .effect = E_INSPECTS},
	{"glances", .effect = E_INSPECTS, .rules = glances_rules},
	{"glxinfo", .effect = E_INSPECTS},
	{"gpasswd", .effect = E_ACCOUNTS},
	{"gpustat", .effect = E_INSPECTS},
	{"groupadd", .effect = E_ACCOUNTS},
	{"groupdel", .effect = E_ACCOUNTS},
	{"groupmems", .effect = E_ACCOUNTS},
	{"groupmod", .effect = E_ACCOUNTS},
	{"groups", .effect = E_INSPECTS},
	{"grub-install", .effect = E_SYSTEM_CHANGE},
	{"grub-mkconfig", .effect = E_SYSTEM_CHANGE},
	{"grub-reboot", .effect = E_SYSTEM_CHANGE},
	{"grub-set-default", .effect = E_SYSTEM_CHANGE},
	{"grub2-install", .effect = E_SYSTEM_CHANGE},
	{"grub2-mkconfig", .effect = E_SYSTEM_CHANGE},
	{"grubby", .effect = E_SYSTEM_CHANGE},
	{"gsettings", .effect = E_SYSTEM_CHANGE, .rules = gsettings_rules},
	{"halt", .effect = E_POWER},
	{"homectl", .as = "loginctl"},
	{"hostid", .effect = E_INSPECTS},
	{"hostname", .effect = E_SYSTEM_CHANGE, .rules = hostname_rules},
	{"hostnamectl", .as = "loginctl"},
	{"htop", .effect = E_INSPECTS},
	{"htpasswd", .effect = E_CHANGES_SECRET, .rules = htpasswd_rules},
	{"hwclock", .effect = E_SYSTEM_CHANGE, .rules = hwclock_rules},
	{"hwinfo", .effect = E_INSPECTS},
	{"id", .effect = E_INSPECTS},
	{"infocmp", .effect = E_INSPECTS},
	{"init", .effect = E_POWER},
	{"insmod", .effect = E_SYSTEM_CHANGE},
	{"inxi", .effect = E_INSPECTS},
	{"iostat", .effect = E_INSPECTS},
	{"iotop", .effect = E_INSPECTS},
	{"ipcrm", .effect = E_KILLS},
	{"ipcs", .effect = E_INSPECTS},
	{"ipmitool", .as = "udevadm"},
	{"kernel-install", .effect = E_SYSTEM_CHANGE},
	{"kexec", .effect = E_POWER},
	{"kill", .rate = rate_kill},
	{"kill-port", .rate = rate_kill_named, .rules = kill_port_rules},
	{"killall", .as = "pkill"},
	{"killall5", .effect = E_CRASHES},
	{"klist", .effect = E_INSPECTS},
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
	{"lpq", .effect = E_INSPECTS},
	{"lpstat", .effect = E_INSPECTS},
	{"lsb_release", .effect = E_INSPECTS},
	{"lscpu", .effect = E_INSPECTS},
	{"lsfd", .effect = E_INSPECTS},
	{"lshw", .effect = E_INSPECTS},
	{"lsinitramfs", .effect = E_INSPECTS},
	{"lsipc", .effect = E_INSPECTS},
	{"lsirq", .effect = E_INSPECTS},
	{"lslocks", .effect = E_INSPECTS},
	{"lslogins", .effect = E_INSPECTS},
	{"lsmem", .effect = E_INSPECTS},
	{"lsmod", .effect = E_INSPECTS},
	{"lsns", .effect = E_INSPECTS},
	{"lsof", .rate = rate_process_list, .rules = lsof_rules},
	{"lspci", .effect = E_INSPECTS},
	{"lsscsi", .effect = E_INSPECTS},
	{"lstopo", .effect = E_INSPECTS},
	{"lsusb", .effect = E_INSPECTS},
	{"mkinitcpio", .effect = E_SYSTEM_CHANGE},
	{"mknod", .effect = E_SYSTEM_CHANGE},
	{"modinfo", .effect = E_INSPECTS},
	{"modprobe", .effect = E_SYSTEM_CHANGE, .rules = modprobe_rules},
	{"mokutil", .as = "hwclock"},
	{"mpstat", .effect = E_INSPECTS},
	{"neofetch", .effect = E_INSPECTS},
	{"newusers", .effect = E_ACCOUNTS},
	{"nfsstat", .effect = E_INSPECTS},
	{"nproc", .effect = E_INSPECTS},
	{"ntpdate", .effect = E_SYSTEM_CHANGE},
	{"numastat", .effect = E_INSPECTS},
	{"nvidia-smi", .effect = E_INSPECTS, .rules = nvidia_smi_rules, .flags = TOOL_ONE_DASH,
	 .options = ">-f|-filename"},
	{"nvtop", .effect = E_INSPECTS},
	{"pactl", .as = "gsettings"},
	{"pam-auth-update", .effect = E_ACCOUNTS},
	{"passwd", .effect = E_ACCOUNTS, .rules = passwd_rules},
	{"pgrep", .rate = rate_process_list, .rules = pgrep_rules, .options = pgrep_options},
	{"pidof", .as = "pgrep"},
	{"pidstat", .effect = E_INSPECTS},
	{"pinky", .effect = E_INSPECTS},
	{"pivot_root", .effect = E_SYSTEM_CHANGE},
	{"pkill", .rate = rate_kill_named, .rules = pkill_rules, .flags = TOOL_ONE_DASH,
	 .options = pkill_options},
	{"pm-hibernate", .effect = E_POWER},
	{"pm-suspend", .effect = E_POWER},
	{"pmap", .effect = E_INSPECTS},
	{"poweroff", .effect = E_POWER},
	{"powerprofilesctl", .as = "udevadm"},
	{"procs", .effect = E_INSPECTS},
	{"ps", .rate = rate_process_list, .rules = ps_rules, .options = "=-o|-p|-u|-U|-C"},
	{"pstree", .as = "lsof"},
	{"pwconv", .effect = E_ACCOUNTS},
	{"pwdx", .effect = E_INSPECTS},
	{"pwunconv", .effect = E_ACCOUNTS},
	{"quota", .effect = E_INSPECTS},
	{"reboot", .effect = E_POWER},
	{"renice", .effect = E_SIGNALS},
	{"repquota", .effect = E_INSPECTS},
	{"reptyr", .effect = E_INTRUDES},
	{"rmmod", .effect = E_SYSTEM_CHANGE},
	{"rocm-smi", .as = "nvidia-smi"},
	{"rtcwake", .effect = E_POWER},
	{"sar", .effect = E_INSPECTS, .options = ">-o"},
	{"screencapture", .effect = E_INTRUDES},
	{"scrot", .effect = E_INTRUDES},
	{"semanage", .effect = E_WEAKENS, .rules = semanage_rules},
	{"semodule", .as = "semanage"},
	{"sensors", .effect = E_INSPECTS},
	{"sestatus", .effect = E_INSPECTS},
	{"setenforce", .effect = E_WEAKENS},
	{"setquota", .effect = E_ACCOUNTS},
	{"setsebool", .effect = E_WEAKENS},
	{"setxkbmap", .effect = E_SYSTEM_CHANGE},
	{"shutdown", .effect = E_POWER, .rules = shutdown_rules},
	{"skill", .as = "pkill"},
	{"slabtop", .effect = E_INSPECTS},
	{"smbpasswd", .effect = E_ACCOUNTS},
	{"smem", .effect = E_INSPECTS},
	{"stty", .effect = E_INSPECTS},
	{"switch_root", .effect = E_SYSTEM_CHANGE},
	{"sysctl", .effect = E_INSPECTS, .rules = sysctl_rules},
	{"systemd-firstboot", .effect = E_SYSTEM_CHANGE},
	{"systemd-tmpfiles", .effect = E_SYSTEM_CHANGE},
	{"telinit", .effect = E_POWER},
	{"timedatectl", .as = "loginctl"},
	{"tload", .effect = E_INSPECTS},
	{"top", .effect = E_INSPECTS},
	{"tty", .effect = E_INSPECTS},
	{"tuned-adm", .as = "udevadm"},
	{"udevadm", .effect = E_SYSTEM_CHANGE, .rules = udevadm_rules, .flags = TOOL_HELP},
	{"uname", .effect = E_INSPECTS},
	{"update-alternatives", .as = "alternatives"},
	{"update-ca-certificates", .effect = E_SYSTEM_CHANGE},
	{"update-ca-trust", .effect = E_SYSTEM_CHANGE},
	{"update-grub", .effect = E_SYSTEM_CHANGE},
	{"update-initramfs", .effect = E_SYSTEM_CHANGE},
	{"update-locale", .effect = E_SYSTEM_CHANGE},
	{"upower", .effect = E_INSPECTS},
	{"uptime", .effect = E_INSPECTS},
	{"useradd", .effect = E_ACCOUNTS, .rules = useradd_rules},
	{"userdel", .effect = E_ACCOUNTS},
	{"usermod", .effect = E_ACCOUNTS},
	{"users", .effect = E_INSPECTS},
	{"uuidparse", .effect = E_INSPECTS},
	{"vainfo", .effect = E_INSPECTS},
	{"vmstat", .effect = E_INSPECTS},
	{"vulkaninfo", .effect = E_INSPECTS},
	{"w", .effect = E_INSPECTS},
	{"wall", .effect = E_SYSTEM_CHANGE},
	{"who", .effect = E_INSPECTS},
	{"whoami", .effect = E_INSPECTS},
	{"wtype", .effect = E_INTRUDES},
	{"xdg-mime", .as = "gsettings"},
	{"xdg-settings", .as = "gsettings"},
	{"xdotool", .effect = E_INTRUDES},
	{"xdpyinfo", .effect = E_INSPECTS},
	{"xhost", .effect = E_WEAKENS},
	{"xkill", .as = "pkill"},
	{"xlsclients", .effect = E_INSPECTS},
	{"xprop", .effect = E_INSPECTS},
	{"xrandr", .as = "gsettings"},
	{"xwininfo", .effect = E_INSPECTS},
	{"ydotool", .effect = E_INTRUDES},
	{"zdump", .effect = E_INSPECTS},
	{"zzz", .effect = E_POWER},
};
// clang-format on

const struct family family_system = {tools, ARRAY_LEN(tools)};
