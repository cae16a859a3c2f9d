/* The system's package managers. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule brew_rules[] = {
	{"services list|info|ls", .effect = E_INSPECTS},
	{"services|tap|analytics $", .effect = E_INSPECTS},
	{"services", .effect = E_SERVICES},
	{"list|ls|info|abv|search|outdated|deps|uses|leaves|doctor|dr|config|desc|home|cat|log|"
	 "missing|shellenv|audit|style|formulae|casks|tap-info|livecheck|commands|options|linkage|"
	 "which-formula|formula", .effect = E_INSPECTS},
	{"--prefix|--cellar|--repository|--repo|--cache|--env|--caskroom|--config !~install|"
	 "uninstall|remove|rm|services", .effect = E_INSPECTS},
	{"tap", .effect = E_FOREIGN_PACKAGE},
	{"install|reinstall ~*/*/* !~homebrew/*", .effect = E_FOREIGN_PACKAGE},
	{"bundle check|list", .effect = E_INSPECTS},
	{"bundle exec <command>", .effect = E_NONE},
	{"bundle dump", .effect = E_WRITES_FILES},
	{"bundle cleanup", .effect = E_SYSTEM_PACKAGES},
	{"bundle --cleanup|--zap", .effect = E_SYSTEM_PACKAGES},
	{"install|reinstall|update|upgrade|fetch|link|pin|unpin <package>", .effect = E_INSTALLS},
	{"bundle !~sh|env", .effect = E_INSTALLS},
	{"cleanup", .effect = E_CLEANS},
	{"analytics", .effect = E_CONFIGURES},
	{"uninstall|remove|rm|untap|autoremove|unlink|update-reset", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule apt_rules[] = {
	{"-o=*Invoke*|-o=*Pre-*|-o=*Post-*", .effect = E_LOADS_CODE},
	{"-s|--simulate|--just-print|--no-act|--recon|--print-uris|--assume-no",
	 .effect = E_DRY_RUN},
	{"list|show|search|policy|depends|rdepends|showsrc|changelog|check", .effect = E_INSPECTS},
	{"why|why-not|info|versions|indextargets", .effect = E_INSPECTS},
	{"download|source|update", .effect = E_DOWNLOADS},
	{"*", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule apt_mark_rules[] = {
	{"show*", .effect = E_INSPECTS},
	{0},
};

static const struct rule dpkg_rules[] = {
	{"-i|-r|-P|--install|--remove|--purge|--unpack|--configure|--*-architecture|"
	 "--set-selections|--clear-* !--print-*", .effect = E_SYSTEM_PACKAGES},
	{"-l|-L|-s|-S|-p|-c|-I|-f|-V|-C|--list*|--status|--search|--print-*|--get-selections|"
	 "--contents|--info|--field|--verify|--audit|--compare-versions", .effect = E_INSPECTS},
	{"--simulate|--no-act", .effect = E_DRY_RUN},
	{"* -x|-X|-e|-R|-b|--extract|--vextract|--control|--raw-extract|--build <write>",
	 .effect = E_READS},
	{0},
};

static const struct rule rpm_rules[] = {
	{"--pipe|--eval=*%(*|--eval=*lua*|-E=*%(*|-E=*lua*", .effect = E_LOADS_CODE},
	{"$ --eval|-E &--eval|-E", .effect = E_INSPECTS},
	{"--set*|--restore|--import|--rebuilddb", .effect = E_SYSTEM_PACKAGES},
	{"-q|--query|-V|--verify|-K|--checksig|--test", .effect = E_INSPECTS},
	{0},
};

/* Every other manager that takes a command. */
static const struct rule yum_rules[] = {
	{"--assumeno|--simulate", .effect = E_DRY_RUN},
	{"list*|ls|info|search|se|if|show|provides|what*|repolist|repoinfo|repoquery|check|"
	 "check-update|check-upgrade|deplist|repos|lr|lu|lp|patches|packages|find|policy|outdated|"
	 "installed|remotes|remote-ls|remote-info|changes|connections|services|logs|stats|"
	 "contents|deps|dependents|variants|updateinfo|version|audit|ps|leaves|status|"
	 "security-status", .effect = E_INSPECTS},
	{"history $", .effect = E_INSPECTS},
	{"history|group|module|repo list|info|userinstalled", .effect = E_INSPECTS},
	{"makecache|download", .effect = E_DOWNLOADS},
	{"run", .effect = E_UNKNOWN_USE},
	{"*", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule pacman_rules[] = {
	{"-Q|--query|-T|-V|-h", .effect = E_INSPECTS},
	{"-F|--files !-y|--refresh", .effect = E_INSPECTS},
	{"-S|--sync -s|-i|-l|-g|--search|--info|--list|--groups !-y|-u|-c|--refresh|--sysupgrade|"
	 "--clean", .effect = E_INSPECTS},
	{"-S|-R|-U -p|--print !-y|-c|--refresh|--clean", .effect = E_DRY_RUN},
	{0},
};

static const struct rule nix_rules[] = {
	{"-c|--command", .rate = rate_after_command_option},
	{"run|shell|profile ~github:*|http*|git+*", .effect = E_FOREIGN_PACKAGE},
	{"build|eval|log|path-info|why-depends|search|fmt", .effect = E_BUILDS},
	{"flake check|show|metadata|info", .effect = E_CHECKS},
	{"flake update|lock|init", .effect = E_INSTALLS},
	{"profile|registry|config|derivation list|history|show|diff-closures",
	 .effect = E_INSPECTS},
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
	{"-q|--query|--list|--list-generations|--print-dead|--print-live|--print-roots",
	 .effect = E_INSPECTS},
	{0},
};

static const struct rule apt_key_rules[] = {
	{"list|finger|export|exportall|status", .effect = E_INSPECTS},
	{"$ -L|--list|-l|--list-keys &-L|--list|-l|--list-keys", .effect = E_INSPECTS},
	{0},
};

static const struct rule emerge_rules[] = {
	{"-p|--pretend|-s|--search|-S|--searchdesc|--info", .effect = E_INSPECTS},
	{0},
};

static const struct rule nixos_rebuild_rules[] = {
	{"build|dry-build|dry-run|build-vm|check", .effect = E_BUILDS},
	{"list-generations|generations|news|packages", .effect = E_INSPECTS},
	{0},
};

static const struct rule dpkg_architecture_rules[] = {
	{"!-c|--command", .effect = E_INSPECTS},
	{0},
};

static const struct tool tools[] = {
	{"add-apt-repository", .as = "apt-key"},
	{"apk", .as = "yum"},
	{"apt", .rules = apt_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .options = "=-t|-o"},
	{"apt-add-repository", .as = "apt-key"},
	{"apt-cache", .effect = E_INSPECTS},
	{"apt-config", .effect = E_INSPECTS},
	{"apt-fast", .as = "apt"},
	{"apt-file", .effect = E_INSPECTS},
	{"apt-get", .as = "apt"},
	{"apt-key", .effect = E_SYSTEM_PACKAGES, .rules = apt_key_rules},
	{"apt-mark", .effect = E_SYSTEM_PACKAGES, .rules = apt_mark_rules},
	{"apt-rdepends", .effect = E_INSPECTS},
	{"apt-show-versions", .effect = E_INSPECTS},
	{"aptitude", .as = "apt"},
	{"bootc", .as = "yum"},
	{"brew", .rules = brew_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"checkupdates", .effect = E_INSPECTS},
	{"choco", .as = "yum"},
	{"darwin-rebuild", .as = "nixos-rebuild"},
	{"debconf-set-selections", .effect = E_SYSTEM_PACKAGES},
	{"debconf-show", .effect = E_INSPECTS},
	{"debootstrap", .effect = E_SYSTEM_PACKAGES},
	{"deborphan", .effect = E_INSPECTS},
	{"debsums", .effect = E_INSPECTS},
	{"dnf", .as = "yum"},
	{"dnf5", .as = "yum"},
	{"do-release-upgrade", .effect = E_SYSTEM_PACKAGES},
	{"dpkg", .effect = E_SYSTEM_PACKAGES, .rules = dpkg_rules, .flags = TOOL_DRY_RUN},
	{"dpkg-architecture", .rules = dpkg_architecture_rules},
	{"dpkg-deb", .as = "dpkg"},
	{"dpkg-divert", .effect = E_SYSTEM_PACKAGES},
	{"dpkg-parsechangelog", .effect = E_INSPECTS},
	{"dpkg-query", .effect = E_INSPECTS},
	{"dpkg-reconfigure", .effect = E_SYSTEM_PACKAGES},
	{"eix", .effect = E_INSPECTS},
	{"emerge", .effect = E_SYSTEM_PACKAGES, .rules = emerge_rules},
	{"eopkg", .as = "yum"},
	{"equery", .effect = E_INSPECTS},
	{"expac", .effect = E_INSPECTS},
	{"flatpak", .as = "yum"},
	{"freebsd-update", .effect = E_SYSTEM_PACKAGES},
	{"gdebi", .effect = E_SYSTEM_PACKAGES},
	{"guix", .as = "yum"},
	{"home-manager", .as = "nixos-rebuild"},
	{"installer", .effect = E_SYSTEM_PACKAGES},
	{"installpkg", .effect = E_SYSTEM_PACKAGES},
	{"lintian", .effect = E_INSPECTS},
	{"makepkg", .effect = E_SYSTEM_PACKAGES},
	{"mas", .as = "yum"},
	{"microdnf", .as = "yum"},
	{"nala", .as = "apt"},
	{"namcap", .effect = E_INSPECTS},
	{"nix", .rules = nix_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"nix-build", .effect = E_BUILDS},
	{"nix-channel", .as = "nix-env"},
	{"nix-collect-garbage", .as = "nix-env"},
	{"nix-env", .effect = E_SYSTEM_PACKAGES, .rules = nix_env_rules, .flags = TOOL_DRY_RUN},
	{"nix-instantiate", .effect = E_BUILDS},
	{"nix-shell", .effect = E_INTERACTIVE, .rules = nix_shell_rules,
	 .options = nix_shell_options},
	{"nix-store", .as = "nix-env"},
	{"nixos-rebuild", .effect = E_SYSTEM_PACKAGES, .rules = nixos_rebuild_rules},
	{"opkg", .as = "yum"},
	{"paccache", .effect = E_SYSTEM_PACKAGES},
	{"pacman", .effect = E_SYSTEM_PACKAGES, .rules = pacman_rules},
	{"pacman-key", .as = "apt-key"},
	{"pacstrap", .effect = E_SYSTEM_PACKAGES},
	{"pactree", .effect = E_INSPECTS},
	{"pamac", .as = "yum"},
	{"paru", .as = "pacman"},
	{"pkcon", .as = "yum"},
	{"pkg", .as = "yum"},
	{"pkg_add", .effect = E_SYSTEM_PACKAGES},
	{"pkg_delete", .effect = E_SYSTEM_PACKAGES},
	{"pkg_info", .effect = E_INSPECTS},
	{"pkgfile", .effect = E_INSPECTS},
	{"pkgin", .as = "yum"},
	{"port", .as = "yum"},
	{"ppa-purge", .effect = E_SYSTEM_PACKAGES},
	{"pro", .as = "yum"},
	{"qlist", .effect = E_INSPECTS},
	{"removepkg", .effect = E_SYSTEM_PACKAGES},
	{"repoquery", .effect = E_INSPECTS},
	{"rmadison", .effect = E_INSPECTS},
	{"rpm", .effect = E_SYSTEM_PACKAGES, .rules = rpm_rules, .options = "=--eval|-E"},
	{"rpm-ostree", .as = "apt-key"},
	{"rpm2cpio", .effect = E_READS, .operands = "<read>"},
	{"rpmlint", .effect = E_INSPECTS},
	{"rpmquery", .effect = E_INSPECTS},
	{"scoop", .as = "yum"},
	{"slackpkg", .as = "yum"},
	{"snap", .as = "yum"},
	{"subscription-manager", .as = "yum"},
	{"swupd", .as = "yum"},
	{"syspatch", .effect = E_SYSTEM_PACKAGES},
	{"sysupgrade", .effect = E_SYSTEM_PACKAGES},
	{"tasksel", .effect = E_SYSTEM_PACKAGES},
	{"tdnf", .as = "yum"},
	{"transactional-update", .as = "yum"},
	{"ua", .as = "yum"},
	{"unattended-upgrade", .effect = E_SYSTEM_PACKAGES, .flags = TOOL_DRY_RUN},
	{"upgradepkg", .effect = E_SYSTEM_PACKAGES},
	{"urpme", .effect = E_SYSTEM_PACKAGES},
	{"urpmf", .effect = E_INSPECTS},
	{"urpmi", .effect = E_SYSTEM_PACKAGES},
	{"urpmq", .effect = E_INSPECTS},
	{"winget", .as = "yum"},
	{"xbps-install", .effect = E_SYSTEM_PACKAGES},
	{"xbps-query", .effect = E_INSPECTS},
	{"xbps-remove", .effect = E_SYSTEM_PACKAGES},
	{"yay", .as = "pacman"},
	{"yum", .rules = yum_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = "=--enablerepo|--disablerepo|--repo|-x|--exclude"},
	{"yum-config-manager", .effect = E_SYSTEM_PACKAGES},
	{"zypper", .as = "yum"},
};
// clang-format on

const struct family family_packages = {tools, ARRAY_LEN(tools)};
