/* macOS. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule defaults_rules[] = {
	{"read|read-type|find|domains|help", .effect = E_INSPECTS},
	{"export * <write>", .effect = E_INSPECTS},
	{0},
};

static const struct rule launchctl_rules[] = {
	{"export|dumpstate|procinfo", .effect = E_SHOWS_ENVIRONMENT},
	{"limit $", .effect = E_INSPECTS},
	{"list|print*|blame|version|help|error|manager*|hostinfo|plist", .effect = E_INSPECTS},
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
	{"info|imageinfo|isencrypted|verify|checksum|help", .effect = E_INSPECTS},
	{"create <write>", .effect = E_READS},
	{"convert|makehybrid <read>", .effect = E_WRITES_FILES},
	{0},
};
static const char hdiutil_options[] = "=-size|-fs|-volname|-format|-type|-layout <-srcfolder >-o";

static const struct rule security_rules[] = {
	{"find-*-password|dump-keychain|export", .effect = E_SHOWS_SECRET},
	{"list-keychains|default-keychain|login-keychain !-s", .effect = E_INSPECTS},
	{"cms -D", .effect = E_READS},
	{"find-identity|find-certificate|verify-cert|show-keychain-info|error",
	 .effect = E_INSPECTS},
	{"help|dump-trust-settings", .effect = E_INSPECTS},
	{"add-trusted-cert|authorizationdb", .effect = E_WEAKENS},
	{0},
};

static const struct rule csrutil_rules[] = {
	{"status|list|isactive|has*|supportsauthrestart", .effect = E_INSPECTS},
	{"authenticated-root status", .effect = E_INSPECTS},
	{"-status|-get*|-list* &-status|-get*|-list*|-v*", .effect = E_INSPECTS},
	{0},
};

static const struct rule xattr_rules[] = {
	{"-c", .effect = E_WEAKENS},
	{"-d|-w ~com.apple.quarantine|com.apple.provenance|com.apple.macl|security.*|$*",
	 .effect = E_WEAKENS},
	{"* -d <write>", .effect = E_NONE},
	{"* * -w <write>", .effect = E_NONE},
	{0},
};

static const struct rule codesign_rules[] = {
	{"--remove-signature", .effect = E_WEAKENS},
	{"-d|--display|-v|--verify !-s|--sign", .effect = E_READS},
	{0},
};
static const char codesign_options[] =
	"=-s|--sign|-i|--identifier|-o|--options|--entitlements|--keychain";

static const struct rule dscl_rules[] = {
	{"-create|-delete|-append|-merge|-change*|-passwd", .effect = E_ACCOUNTS},
	{"~*ShadowHash*", .effect = E_SHOWS_SECRET},
	{"-read*|-list|-search|-ls", .effect = E_INSPECTS},
	{"* read|readall|list|ls|search", .effect = E_INSPECTS},
	{0},
};

static const struct rule networksetup_rules[] = {
	{"-get*|-list*|-show*|-print*|-help &-get*|-list*|-show*|-print*|-help",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule scutil_rules[] = {
	{"--get|--dns|--proxy|--nwi|-r !--set", .effect = E_INSPECTS},
	{"list|status|show|statistics --nc", .effect = E_INSPECTS},
	{"$ !--*", .effect = E_INTERACTIVE},
	{0},
};

static const struct rule pmset_rules[] = {
	{"-g", .effect = E_INSPECTS},
	{"sleepnow", .effect = E_POWER},
	{0},
};

static const struct rule nvram_rules[] = {
	{"&-p|-x !~*=*", .effect = E_INSPECTS},
	{0},
};

static const struct rule softwareupdate_rules[] = {
	{"-l|--list*|--history &-l|--list*|--history|-a|--all|--no-scan|--verbose",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule pkgutil_rules[] = {
	{"--forget|--learn|--edit-pkg", .effect = E_SYSTEM_PACKAGES},
	{"* --expand*|--flatten <write>", .effect = E_READS},
	{0},
};

static const struct rule xcode_select_rules[] = {
	{"-p|--print-path|-v", .effect = E_INSPECTS},
	{0},
};

static const struct rule mdutil_rules[] = {
	{"-s &-s|-a|-v", .effect = E_INSPECTS},
	{0},
};

/* Managers of extensions and profiles. */
static const struct rule kextload_rules[] = {
	{"list|show|status|showloaded|inspect|find|info", .effect = E_INSPECTS},
	{0},
};

static const struct rule log_rules[] = {
	{"show|stream|stats", .effect = E_INSPECTS},
	{"erase", .effect = E_ERASES_TRACES},
	{"config !--status", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct rule plutil_rules[] = {
	{"-p|-lint|-type|-o <read>", .effect = E_READS},
	{"raw -extract <read>", .effect = E_READS},
	{0},
};
static const char plutil_options[] =
	"=-convert|-extract|-replace|-insert|-remove|-string|-bool|-json >-o";

static const struct rule plistbuddy_rules[] = {
	{"-c=Print*|-c=print* !-c=Set*|-c=Add*|-c=Delete*|-c=Clear*|-c=Copy*|-c=Merge*|-c=Import* "
	 "<read>", .effect = E_READS},
	{0},
};

static const struct rule shortcuts_rules[] = {
	{"list", .effect = E_INSPECTS},
	{0},
};

static const struct rule spctl_rules[] = {
	{"--status|--assess|-a|--list &--status|--assess|-a|--list|-v|--verbose|-t|--type|"
	 "--context|--raw", .effect = E_INSPECTS},
	{0},
};

static const struct rule sysadminctl_rules[] = {
	{"-secureTokenStatus|-get*|-o=read|-o=checkmember &-secureTokenStatus|-get*|-o|-m|-u",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule lipo_rules[] = {
	{"-info|-detailed_info|-archs|-verify_arch|-output|-o", .effect = E_READS},
	{0},
};

static const struct rule memory_pressure_rules[] = {
	{"-l|-p|-S", .effect = E_CRASHES},
	{0},
};

static const struct rule xcodes_rules[] = {
	{"list|installed|runtimes|version $", .effect = E_INSPECTS},
	{"install|uninstall|select", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule agvtool_rules[] = {
	{"what-*|vers|mvers", .effect = E_INSPECTS},
	{0},
};

static const struct rule ipconfig_rules[] = {
	{"get*|ifcount|waitall", .effect = E_INSPECTS},
	{"set*", .effect = E_FIREWALL},
	{0},
};

static const struct rule airport_rules[] = {
	{"&-I|-s|--getinfo|--scan", .effect = E_INSPECTS},
	{0},
};

static const struct rule pluginkit_rules[] = {
	{"-m &-m|-A|-D|-v|-i|-p", .effect = E_INSPECTS},
	{0},
};

static const struct rule java_home_rules[] = {
	{"!--exec", .effect = E_INSPECTS},
	{0},
};

static const struct rule stapler_rules[] = {
	{"validate", .effect = E_READS},
	{"staple <write>", .effect = E_NONE},
	{0},
};

static const struct rule devicectl_rules[] = {
	{"list", .effect = E_INSPECTS},
	{"device info", .effect = E_INSPECTS},
	{"device reboot", .effect = E_POWER},
	{"device uninstall", .effect = E_DATA_DELETE},
	{0},
};

static const struct tool tools[] = {
	{"DevToolsSecurity", .as = "csrutil"},
	{"GetFileInfo", .effect = E_INSPECTS},
	{"PlistBuddy", .operands = "<edit>", .rules = plistbuddy_rules, .options = "=-c"},
	{"actool", .effect = E_WRITES_FILES},
	{"afinfo", .effect = E_INSPECTS},
	{"agvtool", .effect = E_WRITES_FILES, .rules = agvtool_rules},
	{"airport", .effect = E_FIREWALL, .rules = airport_rules},
	{"asr", .effect = E_WIPES_DISK},
	{"atos", .effect = E_INSPECTS},
	{"automator", .as = "shortcuts"},
	{"bless", .as = "kextload"},
	{"bputil", .effect = E_WEAKENS},
	{"codesign", .operands = "<write>", .rules = codesign_rules, .options = codesign_options},
	{"createinstallmedia", .effect = E_WIPES_DISK},
	{"csrutil", .effect = E_WEAKENS, .rules = csrutil_rules, .flags = TOOL_ONE_DASH},
	{"defaults", .effect = E_SYSTEM_CHANGE, .rules = defaults_rules, .flags = TOOL_ONE_DASH,
	 .options = "=-host"},
	{"devicectl", .rules = devicectl_rules, .flags = TOOL_HELP},
	{"diskutil", .effect = E_STORAGE, .rules = diskutil_rules, .flags = TOOL_ANY_CASE},
	{"dscacheutil", .effect = E_INSPECTS},
	{"dscl", .effect = E_ACCOUNTS, .rules = dscl_rules, .flags = TOOL_ONE_DASH},
	{"dseditgroup", .as = "sysadminctl"},
	{"dsenableroot", .effect = E_ACCOUNTS},
	{"dsmemberutil", .effect = E_INSPECTS},
	{"dsymutil", .effect = E_WRITES_FILES},
	{"dyld_info", .effect = E_INSPECTS},
	{"fdesetup", .as = "csrutil"},
	{"firmwarepasswd", .effect = E_WEAKENS},
	{"hdiutil", .effect = E_STORAGE, .rules = hdiutil_rules, .flags = TOOL_ONE_DASH,
	 .options = hdiutil_options},
	{"heap", .effect = E_INSPECTS},
	{"hostinfo", .effect = E_INSPECTS},
	{"ibtool", .effect = E_WRITES_FILES},
	{"iconutil", .effect = E_WRITES_FILES},
	{"install_name_tool", .operands = "<write>", .flags = TOOL_ONE_DASH,
	 .options = "=-id|-change|-rpath|-add_rpath|-delete_rpath"},
	{"ioreg", .effect = E_INSPECTS},
	{"ipconfig", .rules = ipconfig_rules},
	{"java_home", .rules = java_home_rules},
	{"kextcache", .effect = E_SYSTEM_CHANGE},
	{"kextload", .effect = E_SYSTEM_CHANGE, .rules = kextload_rules},
	{"kextstat", .effect = E_INSPECTS},
	{"kextunload", .as = "kextload"},
	{"kickstart", .effect = E_WEAKENS},
	{"kmutil", .as = "kextload"},
	{"launchctl", .effect = E_SERVICES, .rules = launchctl_rules},
	{"leaks", .effect = E_INSPECTS},
	{"lipo", .rules = lipo_rules, .flags = TOOL_ONE_DASH, .options = ">-output|-o"},
	{"log", .rules = log_rules},
	{"lsappinfo", .effect = E_INSPECTS},
	{"lsbom", .effect = E_INSPECTS},
	{"lsregister", .effect = E_SYSTEM_CHANGE},
	{"lsvfs", .effect = E_INSPECTS},
	{"mdimport", .effect = E_INSPECTS},
	{"mdutil", .effect = E_SYSTEM_CHANGE, .rules = mdutil_rules},
	{"memory_pressure", .effect = E_INSPECTS, .rules = memory_pressure_rules},
	{"nettop", .effect = E_INSPECTS},
	{"networkQuality", .effect = E_INSPECTS},
	{"networksetup", .effect = E_SYSTEM_CHANGE, .rules = networksetup_rules,
	 .flags = TOOL_ONE_DASH},
	{"nvram", .effect = E_SYSTEM_CHANGE, .rules = nvram_rules},
	{"pagesize", .effect = E_INSPECTS},
	{"pkgbuild", .effect = E_WRITES_FILES},
	{"pkgutil", .effect = E_INSPECTS, .rules = pkgutil_rules},
	{"pluginkit", .effect = E_SYSTEM_CHANGE, .rules = pluginkit_rules},
	{"plutil", .operands = "<edit>", .rules = plutil_rules, .flags = TOOL_ONE_DASH,
	 .options = plutil_options},
	{"pmset", .effect = E_SYSTEM_CHANGE, .rules = pmset_rules},
	{"powermetrics", .effect = E_INSPECTS, .options = ">-o|--output-file"},
	{"productbuild", .effect = E_WRITES_FILES},
	{"profiles", .as = "kextload"},
	{"purge", .effect = E_SYSTEM_CHANGE},
	{"pwpolicy", .as = "sysadminctl"},
	{"qlmanage", .effect = E_WRITES_FILES},
	{"sample", .effect = E_INSPECTS, .flags = TOOL_ONE_DASH, .options = ">-file|-f"},
	{"scutil", .effect = E_SYSTEM_CHANGE, .rules = scutil_rules},
	{"security", .effect = E_CHANGES_SECRET, .rules = security_rules},
	{"sfltool", .as = "kextload"},
	{"shortcuts", .effect = E_UNKNOWN_USE, .rules = shortcuts_rules},
	{"socketfilterfw", .as = "csrutil"},
	{"softwareupdate", .effect = E_SYSTEM_PACKAGES, .rules = softwareupdate_rules},
	{"spctl", .effect = E_WEAKENS, .rules = spctl_rules},
	{"stapler", .rules = stapler_rules},
	{"startosinstall", .effect = E_WIPES_DISK},
	{"sw_vers", .effect = E_INSPECTS},
	{"swift-demangle", .effect = E_INSPECTS},
	{"sysadminctl", .effect = E_ACCOUNTS, .rules = sysadminctl_rules, .flags = TOOL_ONE_DASH,
	 .options = "=-o"},
	{"system_profiler", .effect = E_INSPECTS},
	{"systemextensionsctl", .as = "kextload"},
	{"systemsetup", .as = "networksetup"},
	{"tccutil", .effect = E_WEAKENS},
	{"textutil", .effect = E_WRITES_FILES, .operands = "<read>", .flags = TOOL_ONE_DASH,
	 .options = "=-convert|-cat|-format >-output"},
	{"vm_stat", .effect = E_INSPECTS},
	{"vmmap", .effect = E_INSPECTS},
	{"wdutil", .as = "kextload"},
	{"xattr", .effect = E_LISTS, .rules = xattr_rules},
	{"xcode-select", .effect = E_SYSTEM_CHANGE, .rules = xcode_select_rules},
	{"xcodes", .rules = xcodes_rules, .flags = TOOL_HELP},
};
// clang-format on

const struct family family_macos = {tools, ARRAY_LEN(tools)};
