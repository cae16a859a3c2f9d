/* Rust, Go, Swift, Dart and other compiled languages. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule cargo_rules[] = {
	{"--config=*runner*|--config=*wrapper*|--config=*linker*", .effect = E_LOADS_CODE},
	{"--config=*rustc*|--config=alias*", .effect = E_LOADS_CODE},
	{"+*", .as = "cargo"},
	{"install|add --git", .effect = E_FOREIGN_PACKAGE},
	{"hack|workspaces|ws ~publish", .effect = E_PUBLISHES},
	{"config get", .effect = E_MAY_SHOW_SECRET},
	{"build|b|rustc|doc|d|rustdoc|package|zigbuild", .effect = E_BUILDS},
	{"test|t|bench|nextest|tarpaulin|llvm-cov|miri|insta|mutants|fuzz|hack", .effect = E_TESTS},
	{"check|c|clippy|audit|deny|udeps|machete|expand|bloat|semver-checks", .effect = E_CHECKS},
	{"outdated|geiger|verify-project|msrv|shear|public-api|modules|asm", .effect = E_CHECKS},
	{"fmt --check", .effect = E_CHECKS},
	{"fmt|fix|sort", .effect = E_FORMATS},
	{"run|r|flamegraph", .rate = rate_named_targets, .effect = E_RUNS_PROJECT},
	{"tauri", .as = "tauri"},
	{"leptos|component|chef|ndk|contract build|watch|serve|prepare|cook|test",
	 .effect = E_BUILDS},
	{"xtask|make <task>", .effect = E_TASK},
	{"watch !-x|--exec $", .effect = E_CHECKS},
	{"watch -x|--exec $", .rate = rate_cargo_watch},
	{"tree|metadata|locate-project|pkgid|read-manifest|search|info|report",
	 .effect = E_INSPECTS},
	{"$ --list", .effect = E_INSPECTS},
	{"add|update|fetch|vendor|generate-lockfile|install|binstall|upgrade|set-version",
	 .effect = E_INSTALLS},
	{"remove|rm|uninstall", .effect = E_UNINSTALLS},
	{"new|init", .effect = E_GENERATES},
	{"clean --target-dir <delete-tree>", .effect = E_CLEANS},
	{"clean|sweep", .effect = E_CLEANS},
	{"publish -n", .effect = E_DRY_RUN},
	{"publish|release|smart-release", .effect = E_PUBLISHES},
	{"owner --list", .effect = E_QUERIES},
	{"yank|owner", .effect = E_UNPUBLISHES},
	{"login|logout", .effect = E_CHANGES_SECRET},
	{"sqlx|diesel", .as = "sqlx"},
	{0},
};
static const char cargo_options[] =
	"=-p|--package|--features|-F|--target|--bin|--example|--test|--manifest-path|-j|"
	"--profile|-Z|--config|--git|--version|-x|--exec|-w|--color "
	"@-C #--index >--root !-s|--shell";

static const struct rule rustup_rules[] = {
	{"run * <command>", .effect = E_NONE},
	{"show|which|check|doc", .effect = E_INSPECTS},
	{"toolchain|target|component|override list", .effect = E_INSPECTS},
	{"self uninstall", .effect = E_SYSTEM_PACKAGES},
	{"update|install|default|toolchain|target|component|override", .effect = E_INSTALLS},
	{0},
};

static const struct rule wasm_pack_rules[] = {
	{"publish", .effect = E_PUBLISHES},
	{0},
};

static const struct rule go_rules[] = {
	{"build|vet", .rate = rate_plain_build},
	{"test", .effect = E_TESTS},
	{"run golang.org/x/*|honnef.co/go/tools/*", .effect = E_INSTALLS},
	{"run *@*|*.com/*|*.org/*|*.io/*|*.dev/*|*.in/*", .effect = E_FOREIGN_PACKAGE},
	{"run <source>", .rate = rate_go_run},
	{"generate", .effect = E_GENERATES},
	{"fmt|fix", .effect = E_FORMATS},
	{"env -w ~*INSECURE=*|*=*-insecure*|GOSUMDB=off", .effect = E_WEAKENS},
	{"env -w|-u", .effect = E_LOADS_CODE},
	{"version|env|list|doc", .effect = E_INSPECTS},
	{"mod graph|why|verify", .effect = E_INSPECTS},
	{"get|install|mod|work", .effect = E_INSTALLS},
	{"clean", .effect = E_CLEANS},
	{"tool cover|pprof|trace|nm|objdump|dist|vet|compile", .effect = E_CHECKS},
	{"tool <arguments>", .effect = E_RUNS_PROJECT},
	{0},
};
static const char go_options[] =
	"=-run|-tags|-ldflags|-gcflags|-count|-timeout|-bench|-p|-mod >-o|-coverprofile @-C "
	"!-exec|-toolexec|-vettool";

static const struct rule goreleaser_rules[] = {
	{"check|build|init|healthcheck", .effect = E_BUILDS},
	{"--snapshot|--skip-publish|--skip=*publish*", .effect = E_BUILDS},
	{0},
};

static const struct rule zig_rules[] = {
	{"create ~*.sol:*", .effect = E_PUBLISHES},
	{"create|script --broadcast", .effect = E_PUBLISHES},
	{"publish|hex", .effect = E_PUBLISHES},
	{"exec <command>", .effect = E_NONE},
	{"build <task>", .effect = E_BUILDS},
	{"build-*|c|compile|make|cc|c++|translate-c|ast-check|doc|docs", .effect = E_BUILDS},
	{"test|spec|runtest|eunit|ct|check|dialyzer|coverage", .effect = E_TESTS},
	{"run|r <source>", .rate = rate_named_targets, .effect = E_RUNS_PROJECT},
	{"fmt|format|promote", .effect = E_FORMATS},
	{"install|add|deps|update|fetch|init|new|get-deps <package>", .effect = E_INSTALLS},
	{"clean", .effect = E_CLEANS},
	{"env|list|show|targets|search|info", .effect = E_INSPECTS},
	{0},
};

static const struct rule cabal_rules[] = {
	{"upload", .effect = E_PUBLISHES},
	{"exec <command>", .effect = E_NONE},
	{"build|v2-build|haddock|configure|sdist|check", .effect = E_BUILDS},
	{"test|v2-test|bench", .effect = E_TESTS},
	{"run|v2-run <arguments>", .effect = E_RUNS_PROJECT},
	{"install|update|setup|init|new|freeze", .effect = E_INSTALLS},
	{"clean|purge", .effect = E_CLEANS},
	{"list|info|path|ls|outdated", .effect = E_INSPECTS},
	{0},
};

static const struct rule swift_rules[] = {
	{"-e", .effect = E_INLINE_CODE},
	{"build", .effect = E_BUILDS},
	{"test", .effect = E_TESTS},
	{"run <arguments>", .effect = E_RUNS_PROJECT},
	{"format", .as = "swift-format"},
	{"$ -print-target-info|--version", .effect = E_HELP},
	{"demangle", .effect = E_INSPECTS},
	{"sdk list", .effect = E_INSPECTS},
	{"package --allow-writing-to-directory|--allow-network-connections",
	 .effect = E_UNKNOWN_USE},
	{"package describe|show-dependencies|dump-package|tools-version", .effect = E_CHECKS},
	{"package clean|reset|purge-cache", .effect = E_CLEANS},
	{"package <task>", .effect = E_INSTALLS},
	{"package-registry login|logout", .effect = E_CHANGES_SECRET},
	{"package-registry publish", .effect = E_PUBLISHES},
	{"*.swift", .rate = rate_last_as_script},
	{0},
};
static const char swift_options[] =
	"=--filter|-c|--configuration|--product|--target|-e @--package-path";

static const struct rule xcodebuild_rules[] = {
	{"-list|-version|-showsdks|-showBuildSettings|-showdestinations", .effect = E_INSPECTS},
	{"-license check", .effect = E_INSPECTS},
	{"-license|-runFirstLaunch", .effect = E_SYSTEM_CHANGE},
	{"~test|test-without-building", .effect = E_TESTS},
	{0},
};
static const char xcodebuild_options[] =
	"=-scheme|-project|-workspace|-destination|-configuration|-sdk|-target";

static const struct rule xcrun_rules[] = {
	{"-f|-find", .effect = E_INSPECTS},
	{"<command>", .effect = E_NONE},
	{0},
};
static const char xcrun_options[] = "=-sdk|-toolchain";

static const struct rule simctl_rules[] = {
	{"list|get_app_container|listapps|appinfo|getenv", .effect = E_INSPECTS},
	{"keychain ~reset", .effect = E_CHANGES_SECRET},
	{"runtime list", .effect = E_INSPECTS},
	{"delete unavailable $", .effect = E_CLEANS},
	{"erase|delete", .effect = E_CONTAINER_DELETE},
	{"runtime delete", .effect = E_CONTAINER_DELETE},
	{"spawn * <contained>", .effect = E_NONE},
	{"boot|shutdown|install|launch|terminate|io|openurl|create", .effect = E_CONTAINER},
	{"uninstall|ui|bootstatus|status_bar|privacy|push|addmedia|location|clone|rename|pbcopy",
	 .effect = E_CONTAINER},
	{0},
};

static const struct rule notarytool_rules[] = {
	{"history|info|log|wait", .effect = E_QUERIES},
	{"--list-*|--validate-app|--notarization-*", .effect = E_QUERIES},
	{"store-credentials", .effect = E_CHANGES_SECRET},
	{0},
};

static const struct rule pod_rules[] = {
	{"trunk push", .effect = E_PUBLISHES},
	{"trunk delete|deprecate|add-owner|remove-owner", .effect = E_UNPUBLISHES},
	{"repo push", .effect = E_PUBLISHES},
	{"install|update|init|bootstrap|build|repo|deintegrate", .effect = E_INSTALLS},
	{"cache clean", .effect = E_CLEANS},
	{"outdated|list|search|env|lib|spec", .effect = E_CHECKS},
	{0},
};

static const struct rule fastlane_rules[] = {
	{"~beta|pilot|deliver|supply|appstore|testflight", .effect = E_PUBLISHES},
	{"~match|sigh|cert|pem|spaceauth|fastlane-credentials", .effect = E_CHANGES_SECRET},
	{"~produce|submit*|distribute*|*_testflight|*app_store*", .effect = E_PUBLISHES},
	{"env", .effect = E_MAY_SHOW_SECRET},
	{0},
};

static const struct rule dart_rules[] = {
	{"flutter|dart", .as = "dart"},
	{"pub publish -n", .effect = E_DRY_RUN},
	{"pub|packages ~publish|lish", .effect = E_PUBLISHES},
	{"pub login|logout|token|uploader", .effect = E_CHANGES_SECRET},
	{"pub run <arguments>", .effect = E_RUNS_PROJECT},
	{"pub|packages <package>", .effect = E_INSTALLS},
	{"precache|use|install", .effect = E_INSTALLS},
	{"*.dart", .rate = rate_last_as_script},
	{"analyze|doctor|devices|emulators|info", .effect = E_CHECKS},
	{"test|drive", .effect = E_TESTS},
	{"build|compile|gen-l10n|doc", .effect = E_BUILDS},
	{"format|fix", .effect = E_FORMATS},
	{"run|create <source>", .rate = rate_named_targets, .effect = E_RUNS_PROJECT},
	{"clean", .effect = E_CLEANS},
	{0},
};

static const struct rule adb_rules[] = {
	{"devices|version|logcat|get-state|start-server|kill-server", .effect = E_INSPECTS},
	{"shell <remote>", .effect = E_NONE},
	{"install|forward|reverse|pull", .effect = E_CONTAINER},
	{"uninstall|reboot|root|remount|push|sideload", .effect = E_REMOTE_CHANGE},
	{0},
};

static const struct rule fastboot_rules[] = {
	{"devices|getvar|chip_id", .effect = E_INSPECTS},
	{0},
};

static const struct rule cast_rules[] = {
	{"send|publish", .effect = E_REMOTE_CHANGE},
	{"wallet", .effect = E_CHANGES_SECRET},
	{"call|balance|block*|tx|receipt|code|chain-id|gas-price", .effect = E_QUERIES},
	{0},
};

static const struct rule tuist_rules[] = {
	RULE_LOGIN,
	{"share|registry", .effect = E_UNKNOWN_USE},
	{"project|organization|account <verb>", .effect = E_NONE},
	{"test", .effect = E_TESTS},
	{0},
};

static const struct rule xctrace_rules[] = {
	{"list|export|symbolicate", .effect = E_INSPECTS},
	{"record --launch <command>", .effect = E_NONE},
	{0},
};

static const struct rule emulator_rules[] = {
	{"-list-avds", .effect = E_INSPECTS},
	{"-wipe-data", .effect = E_CONTAINER_DELETE},
	{0},
};

static const struct tool tools[] = {
	{"adb", .rules = adb_rules, .options = "=-s"},
	{"air", .effect = E_SERVES},
	{"alr", .as = "zig"},
	{"altool", .as = "notarytool"},
	{"bacon", .effect = E_CHECKS},
	{"cabal", .rules = cabal_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"cargo", .rules = cargo_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .runs = "build.rs|*/.cargo/config*", .options = cargo_options},
	{"carthage", .as = "pod"},
	{"cast", .rules = cast_rules, .flags = TOOL_HELP},
	{"cross", .as = "cargo"},
	{"crystal", .as = "zig"},
	{"dart", .rules = dart_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"dub", .as = "zig"},
	{"dune", .as = "zig"},
	{"elm", .as = "zig"},
	{"emulator", .effect = E_CONTAINER, .rules = emulator_rules, .flags = TOOL_ONE_DASH},
	{"esptool", .as = "fastboot"},
	{"esptool.py", .as = "fastboot"},
	{"fastboot", .effect = E_WIPES_DISK, .rules = fastboot_rules},
	{"fastlane", .effect = E_TASK, .operands = "<task>", .rules = fastlane_rules,
	 .flags = TOOL_HELP, .runs = "Fastfile"},
	{"flashrom", .as = "fastboot"},
	{"flutter", .as = "dart"},
	{"forge", .as = "zig"},
	{"fpm", .as = "zig"},
	{"fvm", .as = "dart"},
	{"gleam", .as = "zig"},
	{"go", .rules = go_rules, .flags = TOOL_HELP | TOOL_ONE_DASH, .runs = "*_test.go",
	 .options = go_options},
	{"goreleaser", .effect = E_PUBLISHES, .rules = goreleaser_rules, .flags = TOOL_HELP},
	{"lake", .as = "zig"},
	{"nim", .as = "zig"},
	{"nimble", .as = "zig"},
	{"notarytool", .effect = E_PUBLISHES, .rules = notarytool_rules},
	{"odin", .as = "zig"},
	{"opam", .as = "zig"},
	{"pod", .rules = pod_rules, .flags = TOOL_HELP, .runs = "Podfile"},
	{"rebar3", .as = "zig"},
	{"rustup", .rules = rustup_rules, .flags = TOOL_HELP},
	{"scarb", .as = "zig"},
	{"shards", .as = "zig"},
	{"simctl", .rules = simctl_rules, .flags = TOOL_HELP},
	{"spago", .as = "zig"},
	{"stack", .as = "cabal"},
	{"swift", .rules = swift_rules, .flags = TOOL_HELP, .runs = "Package.swift",
	 .options = swift_options},
	{"tinygo", .as = "go"},
	{"trunk", .as = "wasm-pack"},
	{"tuist", .effect = E_GENERATES, .rules = tuist_rules, .flags = TOOL_HELP},
	{"v", .as = "zig"},
	{"wasm-pack", .effect = E_BUILDS, .rules = wasm_pack_rules, .flags = TOOL_HELP},
	{"xcbeautify", .effect = E_READS},
	{"xccov", .effect = E_READS},
	{"xcodebuild", .effect = E_BUILDS, .rules = xcodebuild_rules, .flags = TOOL_ONE_DASH,
	 .options = xcodebuild_options},
	{"xcodegen", .effect = E_GENERATES},
	{"xcparse", .as = "xcbeautify"},
	{"xcpretty", .effect = E_READS},
	{"xcresulttool", .effect = E_READS},
	{"xcrun", .effect = E_INSPECTS, .rules = xcrun_rules, .flags = TOOL_STOPS | TOOL_ONE_DASH,
	 .options = xcrun_options},
	{"xcsift", .as = "xcbeautify"},
	{"xctrace", .rules = xctrace_rules, .flags = TOOL_HELP,
	 .options = "=--template|--time-limit|--device >--output"},
	{"zig", .rules = zig_rules, .flags = TOOL_HELP, .runs = "build.zig"},
};
// clang-format on

const struct family family_compiled = {tools, ARRAY_LEN(tools)};
