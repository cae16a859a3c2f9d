/* Coding agents, and this console. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule dsh_console_rules[] = {
	{"list|show|sessions|status|log|report|check|doctor", .effect = E_INSPECTS},
	{"rules list|suggest", .effect = E_INSPECTS},
	{"config list|get", .effect = E_INSPECTS},
	{0},
};
static const char dsh_console_options[] = "=--host|--cwd|--home|--session";

static const struct rule claude_rules[] = {
	{"-y", .effect = E_STARTS_AGENT},
	{"--dangerously-*|--allow-dangerously-*|--yolo|--full-auto", .effect = E_STARTS_AGENT},
	{"--yes-always|--permission-mode=bypass*|--sandbox=danger*", .effect = E_STARTS_AGENT},
	{"--approval-mode=yolo", .effect = E_STARTS_AGENT},
	{"mcp|config|plugin list|get|ls|validate", .effect = E_INSPECTS},
	{"plugin marketplace list", .effect = E_INSPECTS},
	{"mcp|config|plugin|hooks", .effect = E_STARTS_AGENT},
	{0},
};

static const struct tool tools[] = {
	{"@deepseek-ai/dsh", .as = "dsh"},
	{"aider", .as = "claude"},
	{"amp", .as = "claude"},
	{"claude", .rules = claude_rules, .flags = TOOL_HELP},
	{"codex", .as = "claude"},
	{"crush", .as = "claude"},
	{"cursor-agent", .as = "claude"},
	{"droid", .as = "claude"},
	{"dsh", .effect = E_TAMPERS, .flags = TOOL_HELP},
	{"dsh-console", .effect = E_TAMPERS, .rules = dsh_console_rules, .flags = TOOL_HELP,
	 .options = dsh_console_options},
	{"gemini", .as = "claude"},
	{"goose-cli", .as = "claude"},
	{"opencode", .as = "claude"},
	{"qwen", .as = "claude"},
};
// clang-format on

const struct family family_agents = {tools, ARRAY_LEN(tools)};
