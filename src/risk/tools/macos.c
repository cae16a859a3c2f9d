/* macOS. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule defaults_rules[] = {
	{"read|read-type|find|domains|help", .effect = E_INSPECTS},
	{0},
};

static const struct rule launchctl_rules[] = {
	{"list|print*|blame|version|dumpstate|managername|procinfo", .effect = E_INSPECTS},
	{"getenv <variable>", .effect = E_INSPECTS},
	{"load|bootstrap|submit|enable", .effect = E_SCHEDULES},
	{"reboot", .effect = E_POWER},
	{0},
};

static const struct rule diskutil_rules[] = {
	{"list|info|information|activity|verify*|listfilesystems", .effect = E_INSPECTS},
	{"apfs|cs|corestorage|appleraid list*|info", .effect = E_INSPECTS},
	{"erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat", .effect = E_WIPES_DISK},
	{"splitpartition|mergepartitions", .effect = E_WIPES_DISK},
	{"apfs|cs|corestorage|appleraid delete*|erase*", .effect = E_WIPES_DISK},
	{0},
};

static const struct rule hdiutil_rules[] = {
	{"info|imageinfo|verify|checksum", .effect = E_INSPECTS},
	{"create|convert", .effect = E_WRITES_FILES},
	{0},
};

static const struct rule security_rules[] = {
	{"find-*-password|dump-keychain|export", .effect = E_SHOWS_SECRET},
	{"list-keychains|default-keychain|login-keychain !-s", .effect = E_INSPECTS},
	{"find-identity|find-certificate|verify-cert|show-keychain-info|cms", .effect = E_INSPECTS},
	{"help|dump-trust-settings", .effect = E_INSPECTS},
	{"add-trusted-cert|authorizationdb", .effect = E_WEAKENS},
	{0},
};

static const struct rule csrutil_rules[] = {
	{"status|list|isactive", .effect = E_INSPECTS},
	{"--status|--assess|-a|--get*|--list*", .effect = E_INSPECTS},
	{0},
};

static const struct rule xattr_rules[] = {
	{"-d|-c|-w", .effect = E_WEAKENS},
	{0},
};

static const struct rule codesign_rules[] = {
	{"--remove-signature", .effect = E_WEAKENS},
	{"-d|--display|-v|--verify !-s|--sign", .effect = E_READS},
	{0},
};

static const struct rule dscl_rules[] = {
	{"-read*|-list|-search|-ls", .effect = E_INSPECTS},
	{"* read|list|ls|search", .effect = E_INSPECTS},
	{0},
};

static const struct rule networksetup_rules[] = {
	{"-get*|-list*|-show*|-print* !-set*|-remove*|-create*", .effect = E_INSPECTS},
	{0},
};

static const struct rule scutil_rules[] = {
	{"--set", .effect = E_SYSTEM_CHANGE},
	{"$ !--*", .effect = E_INTERACTIVE},
	{0},
};

static const struct rule pmset_rules[] = {
	{"-g", .effect = E_INSPECTS},
	{"sleepnow", .effect = E_POWER},
	{0},
};

static const struct rule nvram_rules[] = {
	{"-d|-c|-f", .effect = E_SYSTEM_CHANGE},
	{"!~*=*", .effect = E_INSPECTS},
	{0},
};

static const struct rule softwareupdate_rules[] = {
	{"-l|--list|--history", .effect = E_INSPECTS},
	{0},
};

static const struct rule pkgutil_rules[] = {
	{"--forget", .effect = E_SYSTEM_PACKAGES},
	{"--expand*|--flatten", .effect = E_WRITES_FILES},
	{0},
};

static const struct rule xcode_select_rules[] = {
	{"-p|--print-path|-v", .effect = E_INSPECTS},
	{0},
};

static const struct rule mdutil_rules[] = {
	{"-s", .effect = E_INSPECTS},
	{0},
};

static const struct rule kextload_rules[] = {
	{"list|show|status|showloaded", .effect = E_INSPECTS},
	{0},
};

static const struct rule log_rules[] = {
	{"show|stream|stats", .effect = E_INSPECTS},
	{"erase", .effect = E_ERASES_TRACES},
	{0},
};

static const struct rule plutil_rules[] = {
	{"-p|-lint|-extract|-o <read>", .effect = E_READS},
	{0},
};
static const char plutil_options[] =
	"=-convert|-extract|-replace|-insert|-remove|-string|-bool|-json >-o";

static const struct rule plistbuddy_rules[] = {
	{"-c=Print* !-c=Set*|-c=Add*|-c=Delete* <read>", .effect = E_READS},
	{0},
};

static const struct rule shortcuts_rules[] = {
	{"list", .effect = E_INSPECTS},
	{0},
};

static const struct tool tools[] = {
	{"DevToolsSecurity", .as = "csrutil"},
	{"PlistBuddy", .operands = "<edit>", .rules = plistbuddy_rules, .options = "=-c"},
	{"actool", .effect = E_WRITES_FILES},
	{"asr", .effect = E_WIPES_DISK},
	{"atos", .effect = E_INSPECTS},
	{"automator", .as = "shortcuts"},
	{"bless", .as = "kextload"},
	{"bputil", .as = "csrutil"},
	{"codesign", .effect = E_WRITES_FILES, .rules = codesign_rules},
	{"csrutil", .effect = E_WEAKENS, .rules = csrutil_rules},
	{"defaults", .effect = E_SYSTEM_CHANGE, .rules = defaults_rules, .flags = TOOL_ONE_DASH},
	{"diskutil", .effect = E_STORAGE, .rules = diskutil_rules, .flags = TOOL_ANY_CASE},
	{"dscacheutil", .effect = E_INSPECTS},
	{"dscl", .effect = E_ACCOUNTS, .rules = dscl_rules, .flags = TOOL_ONE_DASH},
	{"dseditgroup", .effect = E_ACCOUNTS},
	{"dsenableroot", .effect = E_ACCOUNTS},
	{"dsymutil", .effect = E_WRITES_FILES},
	{"dyld_info", .effect = E_INSPECTS},
	{"fdesetup", .as = "csrutil"},
	{"hdiutil", .effect = E_STORAGE, .rules = hdiutil_rules},
	{"heap", .effect = E_INSPECTS},
	{"hostinfo", .effect = E_INSPECTS},
	{"ibtool", .effect = E_WRITES_FILES},
	{"iconutil", .effect = E_WRITES_FILES},
	{"install_name_tool", .effect = E_WRITES_FILES},
	{"ioreg", .effect = E_INSPECTS},
	{"kextload", .effect = E_SYSTEM_CHANGE, .rules = kextload_rules},
	{"kextstat", .effect = E_INSPECTS},
	{"kextunload", .as = "kextload"},
	{"kmutil", .as = "kextload"},
	{"launchctl", .effect = E_SERVICES, .rules = launchctl_rules},
	{"leaks", .effect = E_INSPECTS},
	{"lipo", .effect = E_INSPECTS},
	{"log", .rules = log_rules},
	{"lsappinfo", .effect = E_INSPECTS},
	{"mdutil", .effect = E_SYSTEM_CHANGE, .rules = mdutil_rules},
	{"memory_pressure", .effect = E_INSPECTS},
	{"networkQuality", .effect = E_INSPECTS},
	{"networksetup", .effect = E_SYSTEM_CHANGE, .rules = networksetup_rules,
	 .flags = TOOL_ONE_DASH},
	{"nvram", .effect = E_SYSTEM_CHANGE, .rules = nvram_rules},
	{"pkgutil", .effect = E_INSPECTS, .rules = pkgutil_rules},
	{"plutil", .operands = "<edit>", .rules = plutil_rules, .flags = TOOL_ONE_DASH,
	 .options = plutil_options},
	{"pmset", .effect = E_SYSTEM_CHANGE, .rules = pmset_rules},
	{"profiles", .as = "kextload"},
	{"purge", .as = "kextload"},
	{"pwpolicy", .effect = E_ACCOUNTS},
	{"qlmanage", .effect = E_WRITES_FILES},
	{"sample", .effect = E_INSPECTS},
	{"scutil", .effect = E_INSPECTS, .rules = scutil_rules},
	{"security", .effect = E_CHANGES_SECRET, .rules = security_rules},
	{"shortcuts", .effect = E_UNKNOWN_USE, .rules = shortcuts_rules},
	{"socketfilterfw", .as = "csrutil"},
	{"softwareupdate", .effect = E_SYSTEM_PACKAGES, .rules = softwareupdate_rules},
	{"spctl", .as = "csrutil"},
	{"sw_vers", .effect = E_INSPECTS},
	{"sysadminctl", .effect = E_ACCOUNTS},
	{"system_profiler", .effect = E_INSPECTS},
	{"systemextensionsctl", .as = "kextload"},
	{"systemsetup", .as = "networksetup"},
	{"tccutil", .as = "csrutil"},
	{"textutil", .effect = E_WRITES_FILES},
	{"vm_stat", .effect = E_INSPECTS},
	{"vmmap", .effect = E_INSPECTS},
	{"xattr", .effect = E_LISTS, .rules = xattr_rules},
	{"xcode-select", .effect = E_SYSTEM_CHANGE, .rules = xcode_select_rules},
};
// clang-format on

const struct family family_macos = {tools, ARRAY_LEN(tools)};
