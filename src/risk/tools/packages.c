/* The system's package managers. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule brew_rules[] = {
	{"services list|info", .effect = E_INSPECTS},
	{"services $", .effect = E_INSPECTS},
	{"services", .effect = E_SERVICES},
	{"list|ls|info|search|outdated|deps|uses|leaves|doctor|config|desc", .effect = E_INSPECTS},
	{"home|cat|log|missing|shellenv|audit|style|formulae|casks|tap-info", .effect = E_INSPECTS},
	{"livecheck", .effect = E_INSPECTS},
	{"--prefix|--cellar|--repository !~install|uninstall|remove|rm", .effect = E_INSPECTS},
	{"--repo|--cache|--env|--caskroom !~install|uninstall|remove|rm", .effect = E_INSPECTS},
	{"tap $", .effect = E_INSPECTS},
	{"tap", .effect = E_FOREIGN_PACKAGE},
	{"bundle check|list", .effect = E_INSPECTS},
	{"bundle cleanup", .effect = E_SYSTEM_PACKAGES},
	{"install|reinstall|update|upgrade|fetch|link|pin|unpin <package>", .effect = E_INSTALLS},
	{"bundle <package>", .effect = E_INSTALLS},
	{"cleanup", .effect = E_CLEANS},
	{"uninstall|remove|rm|untap|autoremove|unlink", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule apt_rules[] = {
	{"-o=*Invoke*|-o=*Pre-*|-o=*Post-*", .effect = E_LOADS_CODE},
	{"-s|--simulate|--just-print|--no-act|--print-uris", .effect = E_DRY_RUN},
	{"list|show|search|policy|depends|rdepends|showsrc|changelog|check", .effect = E_INSPECTS},
	{"why|why-not|info", .effect = E_INSPECTS},
	{"download|source|update", .effect = E_DOWNLOADS},
	{"*", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule add_apt_repository_rules[] = {
	{"list|finger", .effect = E_INSPECTS},
	{"-p|--pretend|--search", .effect = E_INSPECTS},
	{0},
};

static const struct rule apt_mark_rules[] = {
	{"show*", .effect = E_INSPECTS},
	{0},
};

static const struct rule dpkg_rules[] = {
	{"-l|-L|-s|-S|-p|-c|-I|-V|-C !-i|-r|-P|--install|--remove|--purge", .effect = E_INSPECTS},
	{"--list*|--status|--search !-i|-r|-P|--install|--remove|--purge", .effect = E_INSPECTS},
	{"--print-*|--get-selections !-i|-r|-P|--install|--remove|--purge", .effect = E_INSPECTS},
	{"--contents|--info|--verify !-i|-r|-P|--install|--remove|--purge", .effect = E_INSPECTS},
	{"--audit|--compare-versions !-i|-r|-P|--install|--remove|--purge", .effect = E_INSPECTS},
	{0},
};

static const struct rule rpm_rules[] = {
	{"--pipe|--eval|-E", .effect = E_LOADS_CODE},
	{"-q|--query|-V|--verify|-K|--checksig|--test", .effect = E_INSPECTS},
	{0},
};

static const struct rule yum_rules[] = {
	{"list|ls|info|search|se|if|show|provides|whatprovides|repolist", .effect = E_INSPECTS},
	{"repoinfo|repoquery|check-update|deplist|repos|lr|find|policy", .effect = E_INSPECTS},
	{"outdated|installed|remotes|changes|connections|services|stats", .effect = E_INSPECTS},
	{"contents|updateinfo|list-updates|version|audit", .effect = E_INSPECTS},
	{"history $", .effect = E_INSPECTS},
	{"history|group|module list|info", .effect = E_INSPECTS},
	{"run", .effect = E_UNKNOWN_USE},
	{"*", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule pacman_rules[] = {
	{"-Q|--query|-T", .effect = E_INSPECTS},
	{"-F !-y", .effect = E_INSPECTS},
	{"-S|--sync -s|-i|-l|-g|-p|--search|--info !-y|-u|-c", .effect = E_INSPECTS},
	{0},
};

static const struct rule nix_rules[] = {
	{"-c|--command", .rate = rate_after_command_option},
	{"run|shell|profile ~github:*|http*|git+*", .effect = E_FOREIGN_PACKAGE},
	{"build|eval|log|path-info|why-depends|search|fmt", .effect = E_BUILDS},
	{"flake check|show|metadata|info", .effect = E_CHECKS},
	{"flake update|lock|init", .effect = E_INSTALLS},
	{"profile list|history", .effect = E_INSPECTS},
	{"profile install|add|upgrade", .effect = E_INSTALLS},
	{"store gc|delete", .effect = E_SYSTEM_PACKAGES},
	{"profile", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule nix_shell_rules[] = {
	{"--run", .effect = E_INSTALLS},
	{0},
};
static const char nix_shell_options[] = "!--run|--command";

static const struct rule nix_env_rules[] = {
	{"-q|--query|--list|--list-generations", .effect = E_INSPECTS},
	{0},
};

static const struct tool tools[] = {
	{"add-apt-repository", .effect = E_SYSTEM_PACKAGES, .rules = add_apt_repository_rules},
	{"apk", .as = "yum"},
	{"apt", .rules = apt_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .options = "=-t|-o"},
	{"apt-add-repository", .as = "add-apt-repository"},
	{"apt-cache", .effect = E_INSPECTS},
	{"apt-config", .effect = E_INSPECTS},
	{"apt-file", .effect = E_INSPECTS},
	{"apt-get", .as = "apt"},
	{"apt-key", .as = "add-apt-repository"},
	{"apt-mark", .effect = E_SYSTEM_PACKAGES, .rules = apt_mark_rules},
	{"aptitude", .as = "apt"},
	{"brew", .rules = brew_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"checkupdates", .effect = E_INSPECTS},
	{"choco", .as = "yum"},
	{"darwin-rebuild", .as = "add-apt-repository"},
	{"debsums", .effect = E_INSPECTS},
	{"dnf", .as = "yum"},
	{"dnf5", .as = "yum"},
	{"do-release-upgrade", .as = "add-apt-repository"},
	{"dpkg", .effect = E_SYSTEM_PACKAGES, .rules = dpkg_rules, .flags = TOOL_DRY_RUN},
	{"dpkg-deb", .as = "dpkg"},
	{"dpkg-query", .effect = E_INSPECTS},
	{"dpkg-reconfigure", .as = "add-apt-repository"},
	{"emerge", .as = "add-apt-repository"},
	{"flatpak", .as = "yum"},
	{"installer", .as = "add-apt-repository"},
	{"makepkg", .as = "add-apt-repository"},
	{"mas", .as = "yum"},
	{"microdnf", .as = "yum"},
	{"nala", .as = "apt"},
	{"nix", .rules = nix_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"nix-build", .effect = E_BUILDS},
	{"nix-channel", .as = "nix-env"},
	{"nix-collect-garbage", .as = "nix-env"},
	{"nix-env", .effect = E_SYSTEM_PACKAGES, .rules = nix_env_rules, .flags = TOOL_DRY_RUN},
	{"nix-instantiate", .effect = E_BUILDS},
	{"nix-shell", .effect = E_INTERACTIVE, .rules = nix_shell_rules,
	 .options = nix_shell_options},
	{"nix-store", .as = "nix-env"},
	{"nixos-rebuild", .as = "add-apt-repository"},
	{"opkg", .as = "yum"},
	{"pacman", .effect = E_SYSTEM_PACKAGES, .rules = pacman_rules},
	{"pacman-key", .as = "add-apt-repository"},
	{"pactree", .effect = E_INSPECTS},
	{"pamac", .as = "pacman"},
	{"paru", .as = "pacman"},
	{"pkg", .as = "yum"},
	{"port", .as = "yum"},
	{"repoquery", .effect = E_INSPECTS},
	{"rpm", .effect = E_SYSTEM_PACKAGES, .rules = rpm_rules},
	{"rpm-ostree", .as = "add-apt-repository"},
	{"rpmquery", .effect = E_INSPECTS},
	{"scoop", .as = "yum"},
	{"snap", .as = "yum"},
	{"unattended-upgrade", .as = "add-apt-repository"},
	{"winget", .as = "yum"},
	{"xbps-install", .as = "add-apt-repository"},
	{"xbps-remove", .as = "add-apt-repository"},
	{"yay", .as = "pacman"},
	{"yum", .rules = yum_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"yum-config-manager", .as = "add-apt-repository"},
	{"zypper", .as = "yum"},
};
// clang-format on

const struct family family_packages = {tools, ARRAY_LEN(tools)};
