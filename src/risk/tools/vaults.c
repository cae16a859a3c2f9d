/* Secret managers. Whatever is not known to list names is taken to reveal. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule vault_rules[] = {
	{"read sys/health|sys/seal-status|sys/leader|sys/mounts*|sys/polic*", .effect = E_QUERIES},
	{"read|unwrap", .effect = E_SHOWS_SECRET},
	{"kv get", .effect = E_SHOWS_SECRET},
	{"token capabilities", .effect = E_QUERIES},
	{"token create|lookup", .effect = E_SHOWS_SECRET},
	{"print token", .effect = E_SHOWS_SECRET},
	{"operator seal|step-down|init|rekey|rotate|unseal|generate-root", .effect = E_DEPLOYS},
	{"operator members|key-status", .effect = E_QUERIES},
	{"path-help", .effect = E_HELP},
	{0},
};

static const struct rule op_rules[] = {
	{"run <command>", .effect = E_LENDS_SECRETS},
	{"exec * <command>", .effect = E_LENDS_SECRETS},
	{"~delete|rm|remove|clear|purge|edit|set|insert|create|store|mv|write|rotate|generate|add|"
	 "signin|login|logout|revoke|unlink|upload|import", .effect = E_CHANGES_SECRET},
	{"list items", .effect = E_SHOWS_SECRET},
	{"whoami|status|me|ls|list|list-services|find|scan !-e|--expand", .effect = E_QUERIES},
	{"vault|account|user|group|item|document|projects|configs|environments list|ls",
	 .effect = E_QUERIES},
	{"vault|account|user|group|projects|environments get", .effect = E_QUERIES},
	{"projects|configs|environments $", .effect = E_QUERIES},
	{"secrets $ --only-names", .effect = E_QUERIES},
	{"lock|signout|sync", .effect = E_CONFIGURES},
	{"*", .effect = E_SHOWS_SECRET},
	{0},
};
static const char op_options[] = "=--account|--vault|--env-file|--env|-p|--project|-c|--config";

static const struct tool tools[] = {
	{"aws-vault", .as = "op"},
	{"bao", .as = "vault"},
	{"bw", .as = "op"},
	{"bws", .as = "op"},
	{"chamber", .as = "op"},
	{"doppler", .as = "op"},
	{"gopass", .as = "op"},
	{"infisical", .as = "op"},
	{"keepassxc-cli", .as = "op"},
	{"keyctl", .as = "op"},
	{"keyring", .as = "op"},
	{"kwallet-query", .as = "op"},
	{"lpass", .as = "op"},
	{"op", .rules = op_rules, .flags = TOOL_HELP, .options = op_options},
	{"pass", .as = "op"},
	{"rbw", .as = "op"},
	{"secret-tool", .as = "op"},
	{"vault", .operands = "<verb>", .rules = vault_rules, .flags = TOOL_HELP | TOOL_ONE_DASH},
};
// clang-format on

const struct family family_vaults = {tools, ARRAY_LEN(tools)};
