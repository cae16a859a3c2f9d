/* What every table needs. */
#pragma once

#include "risk/programs/programs.h"
#include "risk/tools/tool.h"

/* Files that tools run without being told, for `tool.runs`. */
#define RUNS_GIT_HOOKS                                                                             \
	"*/.git/hooks/*|*/.husky/*|*/.githooks/*|.pre-commit-config.yaml|lefthook.y*ml"
#define RUNS_JS_TESTS "*.test.*|*.spec.*|*.config.*s"
#define RUNS_NODE "package.json|.npmrc|.pnpmfile.cjs|.yarnrc.yml|*.config.*s"
#define RUNS_PYTHON_BUILD "setup.py|pyproject.toml"
#define RUNS_C_BUILD "CMakeLists.txt|*.cmake|meson.build|configure.ac"

/* For the rules of a tool that is otherwise taken to build or check, but has an account too. */
#define RULE_LOGIN                                                                                 \
	{                                                                                          \
		"login|logout|auth|signin|signout|token", .effect = E_CHANGES_SECRET               \
	}

/* Rows that many unrelated tools share. */
/* It prints what it makes of its files, and none of its options writes or runs anything. */
#define READER .effect = E_READS, .operands = "<read>"
#define READER_WITH_OUTPUT READER, .options = ">-o|--output|--output-file"
/* A reader that has other options, which make the use unknown. */
#define PLAIN_READER                                                                               \
	.effect = E_READS, .operands = "&-o|-output <read>", .flags = TOOL_ONE_DASH,               \
	.options = ">-o|-output"
/* Its operands are text. */
#define PRINTER .effect = E_PRINTS, .operands = "<secret>"
/* It changes its files in place, or writes beside them. */
#define REWRITER .effect = E_WRITES_FILES, .operands = "<write>"
/* It writes its last operand, or what -o names. Few other options are known. */
#define CONVERTER                                                                                  \
	.rate = rate_plain_converter, .flags = TOOL_ONE_DASH,                                      \
	.options = "<-i|-input >-o|-output|-outfile"

extern const struct family family_administration;
extern const struct family family_agents;
extern const struct family family_backups;
extern const struct family family_builds;
extern const struct family family_clouds;
extern const struct family family_compiled;
extern const struct family family_containers;
extern const struct family family_daemons;
extern const struct family family_data;
extern const struct family family_disks;
extern const struct family family_documents;
extern const struct family family_files;
extern const struct family family_forges;
extern const struct family family_formats;
extern const struct family family_git;
extern const struct family family_hardware;
extern const struct family family_hosting;
extern const struct family family_infrastructure;
extern const struct family family_inspection;
extern const struct family family_javascript;
extern const struct family family_kubernetes;
extern const struct family family_languages;
extern const struct family family_macos;
extern const struct family family_media;
extern const struct family family_migrations;
extern const struct family family_network;
extern const struct family family_packages;
extern const struct family family_python;
extern const struct family family_shell;
extern const struct family family_system;
extern const struct family family_text;
extern const struct family family_utilities;
extern const struct family family_vaults;
extern const struct family family_web;
