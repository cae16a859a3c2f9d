/* Build systems, compilers and linters. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule make_rules[] = {
	{"--eval|-E", .effect = E_LOADS_CODE},
	{"-n|--dry-run|--just-print|-q", .effect = E_CHECKS},
	{"~install !~DESTDIR=*|PREFIX=.*|PREFIX=/tmp*|PREFIX=/home/*|PREFIX=/Users/*", .effect = E_SYSTEM_PACKAGES},
	{0},
};
static const char make_options[] = "=-l|-I|-o|-W @-C|--directory ^-f|--file|--makefile";

static const struct rule just_rules[] = {
	{"-l|--list|--list-all|--summary|-n|--dry-run|--dry|--show|--dump", .effect = E_CHECKS},
	{0},
};
static const char just_options[] =
	"@-d|--working-directory|--dir ^-f|--justfile|-t|--taskfile !-c|--command|--shell";

static const struct rule ninja_rules[] = {
	{"~install", .effect = E_SYSTEM_PACKAGES},
	{0},
};
static const char ninja_options[] = "=-j|-k|-t|-l|-C|-d ^-f";

static const struct rule cmake_rules[] = {
	{"-E", .rate = rate_cmake_command},
	{"--install !--prefix", .effect = E_SYSTEM_PACKAGES},
	{"--target=install", .effect = E_SYSTEM_PACKAGES},
	{0},
};
static const char cmake_options[] =
	"=-S|-G|-D|--build|--target|--config|--preset|--prefix >-B ^-P|-C";

static const struct rule meson_rules[] = {
	{"install !--destdir|--dry-run", .effect = E_SYSTEM_PACKAGES},
	{"test", .effect = E_TESTS},
	{"devenv <command>", .effect = E_NONE},
	{0},
};
static const char meson_options[] = "=-C|-D !--wrapper|--wrap";

static const struct rule gcc_rules[] = {
	{"-fplugin*|-wrapper|-B*|-specs|-load|-Xclang", .effect = E_LOADS_CODE},
	{0},
};
static const char gcc_options[] = "=-I|-L|-D|-x|-cp|-classpath|--edition|-edition|-include >-o|-d";

static const struct rule bison_rules[] = {
	{"push", .effect = E_PUBLISHES},
	{0},
};
static const char bison_options[] = "!--plugin";

static const struct rule clang_tidy_rules[] = {
	{"publish|monitor", .effect = E_PUBLISHES},
	{"--fix|-fix|-w", .effect = E_FORMATS},
	{"fix|fmt|format", .effect = E_FORMATS},
	{0},
};

static const struct rule clang_format_rules[] = {
	{"-i|-w|-replace <write>", .effect = E_FORMATS},
	{0},
};

static const struct rule rustfmt_rules[] = {
	{"--check|--lint|--test", .effect = E_CHECKS},
	{"lint|check", .effect = E_CHECKS},
	{0},
};

static const struct rule gdb_rules[] = {
	{"-p|-pid", .effect = E_INTRUDES},
	{"attach", .effect = E_INTRUDES},
	{0},
};

static const struct rule bazel_rules[] = {
	{"build|fetch|mod|sync|package", .effect = E_BUILDS},
	{"test|coverage", .effect = E_TESTS},
	{"query|cquery|aquery|info|targets|lint|check", .effect = E_CHECKS},
	{"run <arguments>", .effect = E_RUNS_PROJECT},
	{"clean|shutdown", .effect = E_CLEANS},
	{0},
};
static const char bazel_options[] = "!--run_under";

static const struct rule conan_rules[] = {
	{"install|create|build", .effect = E_INSTALLS},
	{"list|search|info|inspect|graph|profile", .effect = E_INSPECTS},
	{"upload", .effect = E_PUBLISHES},
	{"remove", .effect = E_UNINSTALLS},
	{0},
};

static const struct rule pio_rules[] = {
	{"~upload|flash|erase*|burn-bootloader", .effect = E_DEPLOYS},
	{"-t|-u|--target|--upload", .effect = E_UNKNOWN_USE},
	{"run|compile|build|check|size", .effect = E_BUILDS},
	{0},
};

static const struct rule gitleaks_rules[] = {
	{"dir|directory|file|filesystem <read>", .effect = E_CHECKS},
	{0},
};

static const struct tool tools[] = {
	{"aclocal", .as = "autoreconf"},
	{"actionlint", .as = "clang-tidy"},
	{"ajv", .as = "clang-tidy"},
	{"alejandra", .as = "rustfmt"},
	{"arduino-cli", .as = "pio"},
	{"as", .as = "gcc"},
	{"astyle", .as = "clang-format"},
	{"autoconf", .as = "autoreconf"},
	{"autoheader", .as = "autoreconf"},
	{"automake", .as = "autoreconf"},
	{"autoreconf", .effect = E_BUILDS, .runs = RUNS_C_BUILD},
	{"bats", .as = "ctest"},
	{"bazel", .rules = bazel_rules, .flags = TOOL_HELP, .runs = "BUILD|BUILD.bazel|*.bzl",
	 .options = bazel_options},
	{"bazelisk", .as = "bazel"},
	{"bear", .as = "autoreconf"},
	{"bindgen", .as = "bison"},
	{"bison", .effect = E_GENERATES, .rules = bison_rules, .flags = TOOL_HELP,
	 .options = bison_options},
	{"bmake", .as = "make"},
	{"buck2", .as = "bazel"},
	{"buf", .as = "bison"},
	{"buildifier", .as = "rustfmt"},
	{"busted", .as = "ctest"},
	{"c++", .as = "gcc"},
	{"cbindgen", .as = "bison"},
	{"cc", .as = "gcc"},
	{"checkmake", .as = "clang-tidy"},
	{"checkstyle", .as = "clang-tidy"},
	{"clang", .as = "gcc"},
	{"clang++", .as = "gcc"},
	{"clang-format", .effect = E_CHECKS, .rules = clang_format_rules, .flags = TOOL_ONE_DASH},
	{"clang-tidy", .effect = E_CHECKS, .rules = clang_tidy_rules, .flags = TOOL_HELP},
	{"cmake", .effect = E_BUILDS, .rules = cmake_rules, .flags = TOOL_HELP,
	 .runs = RUNS_C_BUILD, .options = cmake_options},
	{"cmake-format", .as = "rustfmt"},
	{"conan", .rules = conan_rules, .flags = TOOL_HELP},
	{"cpack", .as = "autoreconf"},
	{"cppcheck", .as = "clang-tidy"},
	{"cpplint", .as = "clang-tidy"},
	{"cscope", .as = "bison"},
	{"csharpier", .as = "rustfmt"},
	{"ctags", .as = "bison"},
	{"ctest", .effect = E_TESTS, .operands = "<source>", .flags = TOOL_HELP},
	{"deadcode", .as = "clang-tidy"},
	{"detekt", .as = "clang-tidy"},
	{"dlv", .as = "gdb"},
	{"dmd", .as = "gcc"},
	{"earthly", .as = "just"},
	{"editorconfig-checker", .as = "clang-tidy"},
	{"em++", .as = "gcc"},
	{"emcc", .as = "gcc"},
	{"errcheck", .as = "clang-tidy"},
	{"flatc", .as = "bison"},
	{"flex", .as = "bison"},
	{"fourmolu", .as = "rustfmt"},
	{"fpc", .as = "gcc"},
	{"g++", .as = "gcc"},
	{"gcc", .effect = E_BUILDS, .operands = "<source>", .rules = gcc_rules,
	 .flags = TOOL_ONE_DASH, .options = gcc_options},
	{"gcov", .as = "bison"},
	{"gcovr", .as = "bison"},
	{"gdb", .effect = E_INTERACTIVE, .rules = gdb_rules, .flags = TOOL_ONE_DASH},
	{"gdc", .as = "gcc"},
	{"genhtml", .as = "bison"},
	{"getconf", .effect = E_INSPECTS},
	{"gfortran", .as = "gcc"},
	{"ghc", .as = "gcc"},
	{"ginkgo", .as = "ctest"},
	{"gitleaks", .effect = E_CHECKS, .rules = gitleaks_rules},
	{"glslc", .as = "gcc"},
	{"gmake", .as = "make"},
	{"gn", .as = "autoreconf"},
	{"gofmt", .as = "clang-format"},
	{"gofumpt", .as = "clang-format"},
	{"goimports", .as = "clang-format"},
	{"golangci-lint", .as = "clang-tidy"},
	{"golines", .as = "clang-format"},
	{"golint", .as = "clang-tidy"},
	{"google-java-format", .as = "rustfmt"},
	{"gosec", .as = "clang-tidy"},
	{"gotestsum", .as = "ctest"},
	{"govulncheck", .as = "clang-tidy"},
	{"grype", .as = "clang-tidy"},
	{"hadolint", .as = "clang-tidy"},
	{"hlint", .as = "clang-tidy"},
	{"idf.py", .as = "pio"},
	{"include-what-you-use", .as = "clang-tidy"},
	{"javac", .as = "gcc"},
	{"jsonlint", .as = "clang-tidy"},
	{"just", .effect = E_TASK, .operands = "<task>", .rules = just_rules, .flags = TOOL_HELP,
	 .runs = "justfile|Justfile|.justfile|Taskfile.y*ml|magefile.go|Earthfile",
	 .options = just_options},
	{"kotlinc", .as = "gcc"},
	{"ktlint", .as = "rustfmt"},
	{"lcov", .as = "bison"},
	{"ld", .as = "gcc"},
	{"ldc2", .as = "gcc"},
	{"libtoolize", .as = "autoreconf"},
	{"lldb", .as = "gdb"},
	{"llvm-config", .effect = E_INSPECTS},
	{"llvm-cov", .as = "bison"},
	{"llvm-profdata", .as = "bison"},
	{"luacheck", .as = "clang-tidy"},
	{"lychee", .as = "clang-tidy"},
	{"m4", .as = "bison"},
	{"mage", .as = "just"},
	{"make", .effect = E_TASK, .operands = "<task>", .rules = make_rules, .flags = TOOL_HELP,
	 .runs = "Makefile|makefile|GNUmakefile|*.mk", .options = make_options},
	{"mdformat", .as = "rustfmt"},
	{"meson", .effect = E_BUILDS, .rules = meson_rules, .flags = TOOL_HELP,
	 .runs = RUNS_C_BUILD, .options = meson_options},
	{"mockery", .as = "bison"},
	{"mockgen", .as = "bison"},
	{"msgfmt", .as = "bison"},
	{"nasm", .as = "gcc"},
	{"ninja", .effect = E_BUILDS, .operands = "<task>", .rules = ninja_rules,
	 .flags = TOOL_HELP, .runs = "build.ninja|SConstruct|" RUNS_C_BUILD,
	 .options = ninja_options},
	{"nixfmt", .as = "rustfmt"},
	{"nvcc", .as = "gcc"},
	{"objcopy", .as = "bison"},
	{"ocamlc", .as = "gcc"},
	{"ocamlformat", .as = "rustfmt"},
	{"ocamlopt", .as = "gcc"},
	{"openapi-generator", .as = "bison"},
	{"openapi-generator-cli", .as = "bison"},
	{"ormolu", .as = "rustfmt"},
	{"osv-scanner", .as = "clang-tidy"},
	{"pants", .as = "bazel"},
	{"pio", .rules = pio_rules, .flags = TOOL_HELP},
	{"pkg-config", .effect = E_INSPECTS},
	{"pkgconf", .effect = E_INSPECTS},
	{"platformio", .as = "pio"},
	{"pmd", .as = "clang-tidy"},
	{"premake5", .as = "autoreconf"},
	{"protoc", .as = "bison"},
	{"prove", .as = "ctest"},
	{"python3-config", .effect = E_INSPECTS},
	{"qmake", .as = "autoreconf"},
	{"reuse", .as = "clang-tidy"},
	{"revive", .as = "clang-tidy"},
	{"rr", .as = "gdb"},
	{"run-clang-tidy", .as = "clang-tidy"},
	{"rustc", .as = "gcc"},
	{"rustfmt", .effect = E_FORMATS, .rules = rustfmt_rules, .flags = TOOL_HELP},
	{"samu", .as = "ninja"},
	{"scalac", .as = "gcc"},
	{"scalafmt", .as = "rustfmt"},
	{"scan-build", .as = "clang-tidy"},
	{"scons", .as = "ninja"},
	{"semgrep", .as = "clang-tidy"},
	{"shellcheck", .as = "clang-tidy"},
	{"shellspec", .as = "ctest"},
	{"shfmt", .as = "clang-format"},
	{"snyk", .as = "clang-tidy"},
	{"sqlc", .as = "bison"},
	{"sqlfluff", .as = "clang-tidy"},
	{"staticcheck", .as = "clang-tidy"},
	{"stringer", .as = "bison"},
	{"stylua", .as = "rustfmt"},
	{"swag", .as = "bison"},
	{"swift-format", .as = "rustfmt"},
	{"swiftc", .as = "gcc"},
	{"swiftformat", .as = "rustfmt"},
	{"swiftlint", .as = "rustfmt"},
	{"swig", .as = "bison"},
	{"syft", .as = "clang-tidy"},
	{"taplo", .as = "rustfmt"},
	{"task", .as = "just"},
	{"tcc", .as = "gcc"},
	{"templ", .as = "bison"},
	{"thrift", .as = "bison"},
	{"trivy", .as = "clang-tidy"},
	{"typos", .as = "clang-tidy"},
	{"uncrustify", .as = "clang-format"},
	{"vale", .as = "clang-tidy"},
	{"vcpkg", .as = "conan"},
	{"wasm-opt", .as = "gcc"},
	{"wat2wasm", .as = "gcc"},
	{"wire", .as = "bison"},
	{"xgettext", .as = "bison"},
	{"xmake", .as = "autoreconf"},
	{"yacc", .as = "bison"},
	{"yamlfmt", .as = "rustfmt"},
	{"yasm", .as = "gcc"},
};
// clang-format on

const struct family family_builds = {tools, ARRAY_LEN(tools)};
