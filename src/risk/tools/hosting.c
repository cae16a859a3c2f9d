/* Hosting services, secret stores and coding agents. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule heroku_rules[] = {
	{"apps:destroy|destroy|apps:delete|addons:destroy", .effect = E_DESTROYS},
	{"pg:reset", .effect = E_DROPS_DATA},
	{"config|config:get|auth:token|pg:credentials*", .effect = E_SHOWS_SECRET},
	{"redis:credentials", .effect = E_SHOWS_SECRET},
	{"run|run:*|ps:exec|pg:psql|psql|redis:cli", .effect = E_REMOTE_SHELL},
	{"maintenance:on|maintenance:off|container:release|pg:copy|pg:kill*", .effect = E_DEPLOYS},
	{"pg:push", .effect = E_DEPLOYS},
	{"apps|addons|releases|domains|pg|pipelines|access|regions", .effect = E_QUERIES},
	{"buildpacks|features|certs|pg:backups|maintenance", .effect = E_QUERIES},
	{"local", .effect = E_SERVES},
	{0},
};
static const char heroku_options[] = "=-a|--app|-r|--remote";

static const struct rule vercel_rules[] = {
	{"$", .effect = E_DEPLOYS},
	{"deploy|redeploy|promote|rollback|.", .effect = E_DEPLOYS},
	{"env pull", .effect = E_SHOWS_SECRET},
	{"dev", .effect = E_SERVES},
	{"build", .effect = E_BUILDS},
	{"link|pull", .effect = E_CONFIGURES},
	{0},
};
static const char vercel_options[] = "=--scope|-t|--token|--cwd";

static const struct rule netlify_rules[] = {
	{"apps|projects|project|sites|postgres|pg destroy|delete", .effect = E_DESTROYS},
	{"destroy|sites:delete|down|delete", .effect = E_DESTROYS},
	{"db reset", .effect = E_DROPS_DATA},
	{"database:remove|firestore:delete|firestore:databases:delete", .effect = E_DROPS_DATA},
	{"deploy|publish|launch|up|submit|hosting:disable", .effect = E_DEPLOYS},
	{"hosting:channel:deploy", .effect = E_DEPLOYS},
	{"db push", .effect = E_DATA_CHANGE},
	{"d1 execute", .as = "d1-execute"},
	{"stop --no-backup", .effect = E_DATA_DELETE},
	{"secrets|secret set|unset|put|delete|import|bulk", .effect = E_CHANGES_SECRET},
	{"auth token", .effect = E_SHOWS_SECRET},
	{"variables|env:list|env:get|functions:secrets:access", .effect = E_SHOWS_SECRET},
	{"functions:config:get|auth:export", .effect = E_SHOWS_SECRET},
	{"ssh|console|connect|shell", .effect = E_REMOTE_SHELL},
	{"run|dev:exec <command>", .effect = E_USES_SECRET},
	{"dev|serve|emulators:start|start|stop", .effect = E_SERVES},
	{"functions|pages serve|dev", .effect = E_SERVES},
	{"build|types|init|gen|codegen", .effect = E_GENERATES},
	{"migration new", .effect = E_GENERATES},
	{"link|use|open", .effect = E_CONFIGURES},
	{"releases|regions|platform $", .effect = E_QUERIES},
	{0},
};
static const char netlify_options[] = "=-a|--app|--project|-P|-e|--env|-c|--config|--only";

static const struct rule vault_rules[] = {
	{"read|unwrap", .effect = E_SHOWS_SECRET},
	{"kv get", .effect = E_SHOWS_SECRET},
	{"token capabilities", .effect = E_QUERIES},
	{"token create|lookup", .effect = E_SHOWS_SECRET},
	{"print token", .effect = E_SHOWS_SECRET},
	{"operator seal|step-down|init|rekey|rotate|unseal", .effect = E_DEPLOYS},
	{"login", .effect = E_CHANGES_SECRET},
	{0},
};

static const struct rule op_rules[] = {
	{"~delete|rm|remove|clear|purge|edit|set|insert|create|store", .effect = E_CHANGES_SECRET},
	{"~generate|add|signin|login", .effect = E_CHANGES_SECRET},
	{"whoami|status|me|ls|list|find", .effect = E_QUERIES},
	{"vault|account|item|projects|configs list", .effect = E_QUERIES},
	{"*", .effect = E_SHOWS_SECRET},
	{0},
};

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
	{"aws-vault", .as = "op"},
	{"bao", .as = "vault"},
	{"bw", .as = "op"},
	{"chamber", .as = "op"},
	{"claude", .rules = claude_rules, .flags = TOOL_HELP},
	{"codex", .as = "claude"},
	{"convex", .as = "netlify"},
	{"crush", .as = "claude"},
	{"cursor-agent", .as = "claude"},
	{"d1-execute", .rate = rate_sql_client, .options = "%--command <--file"},
	{"deployctl", .as = "netlify"},
	{"doppler", .as = "op"},
	{"droid", .as = "claude"},
	{"dsh", .effect = E_TAMPERS, .flags = TOOL_HELP},
	{"dsh-console", .effect = E_TAMPERS, .rules = dsh_console_rules, .flags = TOOL_HELP,
	 .options = dsh_console_options},
	{"eas", .as = "netlify"},
	{"firebase", .as = "netlify"},
	{"fly", .as = "netlify"},
	{"flyctl", .as = "netlify"},
	{"gemini", .as = "claude"},
	{"goose-cli", .as = "claude"},
	{"gopass", .as = "op"},
	{"heroku", .operands = "<verb>", .rules = heroku_rules, .flags = TOOL_HELP,
	 .options = heroku_options},
	{"infisical", .as = "op"},
	{"keyctl", .as = "op"},
	{"keyring", .as = "op"},
	{"kwallet-query", .as = "op"},
	{"lpass", .as = "op"},
	{"netlify", .operands = "<verb>", .rules = netlify_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .options = netlify_options},
	{"now", .as = "vercel"},
	{"ntl", .as = "netlify"},
	{"op", .rules = op_rules, .flags = TOOL_HELP},
	{"opencode", .as = "claude"},
	{"pass", .as = "op"},
	{"qwen", .as = "claude"},
	{"railway", .as = "netlify"},
	{"secret-tool", .as = "op"},
	{"shopify", .as = "netlify"},
	{"supabase", .as = "netlify"},
	{"surge", .effect = E_DEPLOYS, .flags = TOOL_HELP},
	{"vault", .operands = "<verb>", .rules = vault_rules, .flags = TOOL_HELP | TOOL_ONE_DASH},
	{"vc", .as = "vercel"},
	{"vercel", .operands = "<verb>", .rules = vercel_rules, .flags = TOOL_HELP,
	 .options = vercel_options},
	{"wrangler", .as = "netlify"},
};
// clang-format on

const struct family family_hosting = {tools, ARRAY_LEN(tools)};
