/* Hardware, the kernel, booting and the desktop. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule nvidia_smi_rules[] = {
	{"dmon|pmon|topo", .effect = E_INSPECTS},
	{"-r|-pl|-pm|-c|-e|-p|-ac|-rac|-lgc|-rgc|-lmc|-rmc|-mig|-am|-*reset*|-set*|-lock-*|"
	 "-power-limit|-persistence-mode|-compute-mode|-ecc-config|-cgi|-dgi|-dci",
	 .effect = E_SYSTEM_CHANGE},
	{"drain", .effect = E_SYSTEM_CHANGE},
	{"$ &-L|-q|-x|-a|-u|-i|-id|-d|-display|-l|-lms|-loop*|-f|-filename|-format|-query*|-list-*|"
	 "-h|-help*", .effect = E_INSPECTS},
	{"nvlink $ &-s|-status|-i", .effect = E_INSPECTS},
	{0},
};

static const struct rule rocm_smi_rules[] = {
	{"$ &--show*|-a|-d|-t|-u|--json|--csv", .effect = E_INSPECTS},
	{"-r|--set*|--*reset*|--load", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct rule sysctl_rules[] = {
	{"-w|--write|-p|-f|--load|--system", .effect = E_SYSTEM_CHANGE},
	{"~*=*|$*", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct rule module_rules[] = {
	{"-n|--dry-run|--show|--show-depends|-c|--showconfig|-D|-R", .effect = E_DRY_RUN},
	{0},
};

/* Managers of devices that take a command. */
static const struct rule manager_rules[] = {
	{"status|info|get-*|active|list|recommend|*-info", .effect = E_INSPECTS},
	{"monitor $", .effect = E_INSPECTS},
	{0},
};

static const struct rule udevadm_rules[] = {
	{"info|monitor !-c|--cleanup-db", .effect = E_INSPECTS},
	{0},
};

static const struct rule ipmitool_rules[] = {
	{"sensor|sdr|fru $", .effect = E_INSPECTS},
	{"sensor|sdr|fru|sel|chassis|power|lan|mc list|elist|status|info|print",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule firmware_rules[] = {
	{"$ &-r|--show|--get|-v|--verbose|--utc|--localtime|--sb-state|--list-*",
	 .effect = E_INSPECTS},
	{0},
};

/* Settings of the desktop. */
static const struct rule desktop_rules[] = {
	{"get*|sget|list*|range|read|dump|query|info|describe|scontrols|stat",
	 .effect = E_INSPECTS},
	{"$ &-q|--query|--current|--verbose|--prop*|--list*", .effect = E_INSPECTS},
	{0},
};

static const struct rule grubby_rules[] = {
	{"--default-*|--info &--default-*|--info", .effect = E_INSPECTS},
	{0},
};

static const struct rule numactl_rules[] = {
	{"<command>", .effect = E_NONE},
	{"$ -H|--hardware|-s|--show", .effect = E_INSPECTS},
	{0},
};
static const char numactl_options[] = "=-N|-m|-C|-i|-p";

static const struct rule control_rules[] = {
	{"$ &--list*|-q|-l", .effect = E_INSPECTS},
	{"list*|get*|query*|status|info|inspect|metadata|max", .effect = E_INSPECTS},
	{"test*", .effect = E_INTRUDES},
	{0},
};

/* It takes any number of settings in a row. */
static const struct rule xset_rules[] = {
	{"q $ !-*", .effect = E_INSPECTS},
	{"$ &-q", .effect = E_INSPECTS},
	{0},
};

static const struct rule wmctrl_rules[] = {
	{"&-l|-d|-m|-p|-G|-x", .effect = E_INSPECTS},
	{0},
};

static const struct tool tools[] = {
	{"acpi", .effect = E_INSPECTS},
	{"amdgpu_top", .effect = E_INSPECTS},
	{"amixer", .effect = E_SYSTEM_CHANGE, .rules = desktop_rules},
	{"biosdecode", .effect = E_INSPECTS},
	{"brightnessctl", .rules = control_rules},
	{"chcpu", .effect = E_SYSTEM_CHANGE},
	{"chmem", .effect = E_SYSTEM_CHANGE},
	{"cliclick", .effect = E_INTRUDES},
	{"clinfo", .effect = E_INSPECTS},
	{"cpufetch", .effect = E_INSPECTS},
	{"cpufreq-info", .effect = E_INSPECTS},
	{"cpufreq-set", .effect = E_SYSTEM_CHANGE},
	{"cpuid", .effect = E_INSPECTS},
	{"cpupower", .effect = E_SYSTEM_CHANGE, .rules = manager_rules, .flags = TOOL_HELP},
	{"cupsdisable", .effect = E_SYSTEM_CHANGE},
	{"cupsreject", .effect = E_SYSTEM_CHANGE},
	{"dconf", .effect = E_SYSTEM_CHANGE, .rules = desktop_rules},
	{"depmod", .effect = E_SYSTEM_CHANGE, .rules = module_rules},
	{"devmem", .effect = E_SYSTEM_CHANGE},
	{"devmem2", .effect = E_SYSTEM_CHANGE},
	{"dkms", .effect = E_SYSTEM_CHANGE, .rules = manager_rules, .flags = TOOL_HELP},
	{"dmidecode", .effect = E_INSPECTS, .flags = TOOL_ABBREVIATES, .options = ">--dump-bin"},
	{"dracut", .effect = E_SYSTEM_CHANGE},
	{"efibootmgr", .effect = E_SYSTEM_CHANGE, .rules = firmware_rules},
	{"eglinfo", .effect = E_INSPECTS},
	{"evtest", .effect = E_INTRUDES},
	{"extlinux", .effect = E_SYSTEM_CHANGE},
	{"fastfetch", .effect = E_INSPECTS, .operands = "$ &--stdout|--off|--pipe"},
	{"fc-cache", .effect = E_CONFIGURES},
	{"fc-list", .effect = E_INSPECTS},
	{"fc-match", .effect = E_INSPECTS},
	{"fc-query", .effect = E_INSPECTS},
	{"fc-scan", .effect = E_INSPECTS},
	{"fwupdmgr", .effect = E_SYSTEM_CHANGE, .rules = manager_rules, .flags = TOOL_HELP},
	{"glxinfo", .effect = E_INSPECTS},
	{"gnome-screenshot", .effect = E_INTRUDES},
	{"gpustat", .effect = E_INSPECTS},
	{"grim", .effect = E_INTRUDES},
	{"grub-editenv", .effect = E_SYSTEM_CHANGE},
	{"grub-install", .effect = E_SYSTEM_CHANGE},
	{"grub-mkconfig", .effect = E_SYSTEM_CHANGE},
	{"grub-reboot", .effect = E_SYSTEM_CHANGE},
	{"grub-set-default", .effect = E_SYSTEM_CHANGE},
	{"grub2-install", .effect = E_SYSTEM_CHANGE},
	{"grub2-mkconfig", .effect = E_SYSTEM_CHANGE},
	{"grubby", .effect = E_SYSTEM_CHANGE, .rules = grubby_rules},
	{"gsettings", .effect = E_SYSTEM_CHANGE, .rules = desktop_rules},
	{"hddtemp", .effect = E_INSPECTS, .operands = "!-*"},
	{"hwclock", .effect = E_SYSTEM_CHANGE, .rules = firmware_rules},
	{"hwinfo", .effect = E_INSPECTS},
	{"hwloc-info", .effect = E_INSPECTS},
	{"hwloc-ls", .effect = E_INSPECTS, .operands = "<write>"},
	{"i2cset", .effect = E_SYSTEM_CHANGE},
	{"insmod", .effect = E_SYSTEM_CHANGE},
	{"intel_gpu_top", .effect = E_INSPECTS, .options = ">-o"},
	{"inxi", .effect = E_INSPECTS, .operands = "!-U|--*"},
	{"ipmitool", .effect = E_SYSTEM_CHANGE, .rules = ipmitool_rules, .flags = TOOL_HELP},
	{"kernel-install", .effect = E_SYSTEM_CHANGE},
	{"kldload", .effect = E_SYSTEM_CHANGE},
	{"kldunload", .effect = E_SYSTEM_CHANGE},
	{"lilo", .effect = E_SYSTEM_CHANGE},
	{"loadkeys", .effect = E_SYSTEM_CHANGE},
	{"logkeys", .effect = E_INTRUDES},
	{"lpadmin", .effect = E_SYSTEM_CHANGE},
	{"lpinfo", .effect = E_INSPECTS},
	{"lpq", .effect = E_INSPECTS},
	{"lpstat", .effect = E_INSPECTS},
	{"lscpu", .effect = E_INSPECTS},
	{"lsdev", .effect = E_INSPECTS},
	{"lsgpu", .effect = E_INSPECTS},
	{"lshw", .effect = E_INSPECTS, .flags = TOOL_ONE_DASH, .options = ">-dump"},
	{"lsinitramfs", .effect = E_INSPECTS},
	{"lsirq", .effect = E_INSPECTS},
	{"lsmem", .effect = E_INSPECTS},
	{"lsmod", .effect = E_INSPECTS},
	{"lspci", .effect = E_INSPECTS},
	{"lsscsi", .effect = E_INSPECTS},
	{"lstopo", .effect = E_INSPECTS, .operands = "<write>"},
	{"lstopo-no-graphics", .effect = E_INSPECTS, .operands = "<write>"},
	{"lsusb", .effect = E_INSPECTS},
	{"macchina", .effect = E_INSPECTS, .operands = "$ !-*"},
	{"maim", .effect = E_INTRUDES},
	{"mkinitcpio", .effect = E_SYSTEM_CHANGE},
	{"mknod", .effect = E_SYSTEM_CHANGE},
	{"modinfo", .effect = E_INSPECTS},
	{"modprobe", .effect = E_SYSTEM_CHANGE, .rules = module_rules},
	{"mokutil", .effect = E_SYSTEM_CHANGE, .rules = firmware_rules},
	{"neofetch", .effect = E_INSPECTS, .operands = "$ &--stdout|--off|--pipe"},
	{"numactl", .rules = numactl_rules, .flags = TOOL_STOPS, .options = numactl_options},
	{"numastat", .effect = E_INSPECTS},
	{"numatop", .effect = E_INSPECTS, .operands = "$ !-*"},
	{"nvidia-smi", .rules = nvidia_smi_rules, .flags = TOOL_ONE_DASH,
	 .options = "=-i|-id|-d|-display|-l|-lms|-loop|-format >-f|-filename"},
	{"nvidia-xconfig", .effect = E_SYSTEM_CHANGE},
	{"nvitop", .effect = E_INSPECTS},
	{"nvtop", .effect = E_INSPECTS},
	{"pactl", .effect = E_SYSTEM_CHANGE, .rules = desktop_rules},
	{"pfetch", .effect = E_INSPECTS},
	{"playerctl", .rules = control_rules},
	{"powerprofilesctl", .effect = E_SYSTEM_CHANGE, .rules = manager_rules, .flags = TOOL_HELP},
	{"prime-select", .effect = E_SYSTEM_CHANGE},
	{"radeontop", .effect = E_INSPECTS, .options = ">-d|--dump"},
	{"refind-install", .effect = E_SYSTEM_CHANGE},
	{"rmmod", .effect = E_SYSTEM_CHANGE},
	{"rocm-smi", .rules = rocm_smi_rules, .options = "=-d|--showmeminfo"},
	{"rocminfo", .effect = E_INSPECTS},
	{"sbctl", .effect = E_SYSTEM_CHANGE, .rules = manager_rules, .flags = TOOL_HELP},
	{"screencapture", .effect = E_INTRUDES},
	{"screenfetch", .effect = E_INSPECTS, .operands = "$ !-*"},
	{"scrot", .effect = E_INTRUDES},
	{"sensors", .effect = E_INSPECTS, .operands = "!-s|--set", .flags = TOOL_ABBREVIATES},
	{"setpci", .effect = E_SYSTEM_CHANGE},
	{"setxkbmap", .effect = E_SYSTEM_CHANGE},
	{"showkey", .effect = E_INTRUDES},
	{"sysctl", .effect = E_INSPECTS, .rules = sysctl_rules, .flags = TOOL_ABBREVIATES},
	{"syslinux", .effect = E_SYSTEM_CHANGE},
	{"systool", .effect = E_INSPECTS},
	{"tlp", .effect = E_SYSTEM_CHANGE, .rules = manager_rules, .flags = TOOL_HELP},
	{"tlp-stat", .effect = E_INSPECTS},
	{"tpm2_clear", .effect = E_CHANGES_SECRET},
	{"tuned-adm", .effect = E_SYSTEM_CHANGE, .rules = manager_rules, .flags = TOOL_HELP},
	{"udevadm", .effect = E_SYSTEM_CHANGE, .rules = udevadm_rules,
	 .flags = TOOL_HELP | TOOL_ABBREVIATES},
	{"update-desktop-database", .effect = E_CONFIGURES},
	{"update-grub", .effect = E_SYSTEM_CHANGE},
	{"update-initramfs", .effect = E_SYSTEM_CHANGE},
	{"upower", .effect = E_INSPECTS},
	{"usb-devices", .effect = E_INSPECTS},
	{"vainfo", .effect = E_INSPECTS},
	{"vulkaninfo", .effect = E_INSPECTS, .options = ">-o"},
	{"wayland-info", .effect = E_INSPECTS},
	{"wmctrl", .rules = wmctrl_rules},
	{"wpctl", .rules = control_rules},
	{"wrmsr", .effect = E_SYSTEM_CHANGE},
	{"wtype", .effect = E_INTRUDES},
	{"xdg-mime", .effect = E_SYSTEM_CHANGE, .rules = desktop_rules},
	{"xdg-settings", .effect = E_SYSTEM_CHANGE, .rules = desktop_rules},
	{"xdg-user-dir", .effect = E_INSPECTS,
	 .operands = "DESKTOP|DOWNLOAD|DOCUMENTS|MUSIC|PICTURES|VIDEOS|TEMPLATES|PUBLICSHARE $"},
	{"xdotool", .effect = E_INTRUDES},
	{"xdpyinfo", .effect = E_INSPECTS},
	{"xhost", .effect = E_WEAKENS},
	{"xinput", .rules = control_rules},
	{"xlsclients", .effect = E_INSPECTS},
	{"xprop", .effect = E_INSPECTS, .operands = "!-set|-remove", .flags = TOOL_ONE_DASH},
	{"xrandr", .effect = E_SYSTEM_CHANGE, .rules = desktop_rules},
	{"xset", .rules = xset_rules},
	{"xwininfo", .effect = E_INSPECTS},
	{"ydotool", .effect = E_INTRUDES},
};
// clang-format on

const struct family family_hardware = {tools, ARRAY_LEN(tools)};
