/* Infrastructure as code, and tools that configure many machines. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule terraform_rules[] = {
	{"run-all|run|stack|stacks", .as = "terraform"},
	{"exec <command>", .effect = E_NONE},
	{"destroy|destroy-all", .effect = E_DESTROYS},
	{"apply -destroy", .effect = E_DESTROYS},
	{"apply|apply-all|deploy|watch|import|taint|untaint|refresh|force-unlock|test",
	 .effect = E_DEPLOYS},
	{"-show-sensitive|-outputs-file-include-sensitive-outputs", .effect = E_SHOWS_SECRET},
	{"state list|ls|show|identities", .effect = E_QUERIES},
	{"state pull", .effect = E_SHOWS_SECRET},
	{"state rm|mv -dry-run", .effect = E_DRY_RUN},
	{"state rm|remove|push|mv|move|replace-provider", .effect = E_DEPLOYS},
	{"workspace|env|backend delete", .effect = E_REMOTE_DELETE},
	{"backend bootstrap|migrate", .effect = E_DEPLOYS},
	{"workspace|env list|show", .effect = E_QUERIES},
	{"workspace|env select|new", .effect = E_CONFIGURES},
	{"init -migrate-state|-force-copy", .effect = E_DEPLOYS},
	{"init|get", .effect = E_INSTALLS},
	{"providers mirror <write>", .effect = E_DOWNLOADS},
	{"plan|plan-all|diff", .effect = E_PLANS},
	{"output $ -json", .effect = E_SHOWS_SECRET},
	{"output ~*kubeconfig*|*kube_config*|*connection_string*|*private_key*|*ssh_key*|"
	 "*access_key*|*_pem", .effect = E_SHOWS_SECRET},
	{"output <variable>", .effect = E_QUERIES},
	{"show $ -json", .effect = E_MAY_SHOW_SECRET},
	{"show|graph|providers|list|find|info|dag|metadata|modules|graph-dependencies|render*|"
	 "terragrunt-info|version", .effect = E_QUERIES},
	{"hcl", .as = "terraform"},
	{"validate", .rate = rate_terraform_validate},
	{"validate-*|synth|hclvalidate", .effect = E_CHECKS},
	{"fmt|format|hclfmt -check|-terragrunt-check", .effect = E_READS},
	{"fmt|format|hclfmt|generate|scaffold", .effect = E_WRITES_FILES},
	{"login|logout", .effect = E_CHANGES_SECRET},
	{"console", .effect = E_INTERACTIVE},
	{0},
};
static const char terraform_options[] =
	"=-var|-var-file|-target|-state|-backend-config|-*parallelism|-*log-level|-*-dir|-*config "
	"!-tf-path|-terragrunt-tfpath @-chdir >-out";

static const struct rule pulumi_rules[] = {
	{"--show-secrets", .effect = E_SHOWS_SECRET},
	{"env open|run", .effect = E_SHOWS_SECRET},
	{"destroy|down|refresh|import --preview-only", .effect = E_PLANS},
	{"destroy|down|dn", .effect = E_DESTROYS},
	{"up|update|refresh|import|cancel|watch|state", .effect = E_DEPLOYS},
	{"preview|pre", .effect = E_PLANS},
	{"stack select|init|unselect", .effect = E_CONFIGURES},
	{"stack|config $", .effect = E_QUERIES},
	{"stack output|export", .effect = E_QUERIES},
	{"stack graph <write>", .effect = E_QUERIES},
	{"config get <variable>", .effect = E_QUERIES},
	{"config set|set-all", .effect = E_CONFIGURES},
	{"plugin install", .effect = E_INSTALLS},
	{"install", .effect = E_INSTALLS},
	{"new", .effect = E_GENERATES},
	{"about", .effect = E_INSPECTS},
	{0},
};
static const char pulumi_options[] = "=-s|--stack @-C|--cwd";

/* Frameworks that deploy an application together with its infrastructure. */
static const struct rule cdk_rules[] = {
	{"~destroy|remove|delete|terminate|undeploy|down|gc", .effect = E_DESTROYS},
	{"deploy|bootstrap|sync|push|publish|up|provision|rollback|update|watch|import|dev|sandbox",
	 .effect = E_DEPLOYS},
	{"--deploy", .effect = E_DEPLOYS},
	{"package --s3-bucket|--resolve-s3|--image-repositor*", .effect = E_UPLOADS},
	{"printenv", .effect = E_SHOWS_SECRET},
	{"env get-values", .effect = E_SHOWS_SECRET},
	{"secret|secrets list", .effect = E_SHOWS_SECRET},
	{"print", .effect = E_MAY_SHOW_SECRET},
	{"synth|synthesize|diff|ls|list|build|validate|package|doctor|context|metadata|notices|"
	 "drift", .effect = E_BUILDS},
	{"init|codegen", .effect = E_GENERATES},
	{"local|offline", .effect = E_RUNS_PROJECT},
	{"invoke local", .effect = E_RUNS_PROJECT},
	{"setenv|remote", .effect = E_REMOTE_CHANGE},
	{"metrics|traces|docs", .effect = E_QUERIES},
	{0},
};
static const char cdk_options[] = "=--profile|--stage|-s|--region|-c|--context|--stack-name !--app";

static const struct rule packer_rules[] = {
	{"validate|inspect|fmt", .effect = E_CHECKS},
	{"init", .effect = E_INSTALLS},
	{"plugins installed|required", .effect = E_INSPECTS},
	{"build", .effect = E_DEPLOYS},
	{0},
};

static const struct rule ansible_playbook_rules[] = {
	{"--syntax-check|--list-*|-C|--check", .effect = E_PLANS},
	{0},
};
static const char ansible_playbook_options[] =
	"=-i|--inventory|-e|--extra-vars|-l|--limit|-t|--tags|-u|--user|-c|--connection";

static const struct rule ansible_rules[] = {
	{"--list-hosts", .effect = E_QUERIES},
	{"-m=ping|-m=setup|-m=*.ping|-m=*.setup|-m=gather_facts|--module-name=ping|"
	 "--module-name=setup", .effect = E_QUERIES},
	{"-m=debug|-m=*.debug|-m=slurp", .effect = E_MAY_SHOW_SECRET},
	{"-C|--check", .effect = E_DRY_RUN},
	{0},
};
static const char ansible_options[] = "=-m|--module-name|-a|--args|-i|-u|-e|-l";

static const struct rule ansible_galaxy_rules[] = {
	{"collection|role", .as = "ansible-galaxy"},
	{"install|download <package>", .effect = E_INSTALLS},
	{"remove", .effect = E_UNINSTALLS},
	{"init|build", .effect = E_WRITES_FILES},
	{"list|search|info|verify", .effect = E_QUERIES},
	{"publish|import", .effect = E_PUBLISHES},
	{"delete", .effect = E_UNPUBLISHES},
	{0},
};

static const struct rule salt_rules[] = {
	{"~pillar.*", .effect = E_SHOWS_SECRET},
	{"test.ping|test.version|grains.items|grains.get|state.show_*", .effect = E_QUERIES},
	{"* test.ping|test.version|grains.items|grains.get|state.show_*", .effect = E_QUERIES},
	{"~state.apply|state.highstate|state.sls ~test=True|test=true", .effect = E_DRY_RUN},
	{0},
};

static const struct rule puppet_rules[] = {
	{"--noop|--why-run|-W", .effect = E_PLANS},
	{"parser|epp validate", .effect = E_CHECKS},
	{"config|module print|list", .effect = E_INSPECTS},
	{"facts|describe", .effect = E_INSPECTS},
	{0},
};

static const struct rule kamal_rules[] = {
	{"secrets|vault", .effect = E_SHOWS_SECRET},
	{"data bag show", .effect = E_SHOWS_SECRET},
	{"status|details|audit|search", .effect = E_QUERIES},
	{"ssh|exec", .effect = E_REMOTE_SHELL},
	{"* list|show|status|details|logs|version|containers|images", .effect = E_QUERIES},
	{0},
};

/* Checkers, some of which can also run or send things. */
static const struct rule cue_rules[] = {
	{"~publish|push|upload|comment", .effect = E_PUBLISHES},
	{"cmd|run|exec|auth|login|configure|deploy|local-deploy", .effect = E_UNKNOWN_USE},
	{0},
};

static const struct rule molecule_rules[] = {
	{"destroy|reset", .effect = E_CONTAINER_DELETE},
	{"login", .effect = E_INTERACTIVE},
	{0},
};

static const struct tool tools[] = {
	{"amplify", .as = "cdk"},
	{"ampx", .as = "cdk"},
	{"ansible", .effect = E_REMOTE_SHELL, .rules = ansible_rules, .flags = TOOL_HELP,
	 .options = ansible_options},
	{"ansible-config", .effect = E_CHECKS},
	{"ansible-console", .effect = E_REMOTE_SHELL},
	{"ansible-doc", .effect = E_CHECKS},
	{"ansible-galaxy", .rules = ansible_galaxy_rules, .flags = TOOL_HELP},
	{"ansible-inventory", .effect = E_CHECKS},
	{"ansible-lint", .effect = E_CHECKS},
	{"ansible-playbook", .effect = E_DEPLOYS, .rules = ansible_playbook_rules,
	 .flags = TOOL_HELP, .options = ansible_playbook_options},
	{"ansible-pull", .effect = E_DEPLOYS, .flags = TOOL_HELP},
	{"ansible-test", .effect = E_CHECKS},
	{"aws-cdk", .as = "cdk"},
	{"aws-nuke", .effect = E_DESTROYS, .flags = TOOL_HELP},
	{"azd", .as = "cdk"},
	{"bicep", .as = "cue"},
	{"cdk", .operands = "<verb>", .rules = cdk_rules, .flags = TOOL_HELP,
	 .options = cdk_options},
	{"cdktf", .as = "terraform"},
	{"cfn-guard", .effect = E_CHECKS},
	{"cfn-lint", .effect = E_CHECKS},
	{"cfn_nag", .effect = E_CHECKS},
	{"cfn_nag_scan", .effect = E_CHECKS},
	{"chalice", .as = "cdk"},
	{"checkov", .effect = E_CHECKS},
	{"chef-client", .as = "puppet"},
	{"chef-solo", .as = "puppet"},
	{"cloud-nuke", .effect = E_DESTROYS, .flags = TOOL_HELP},
	{"clush", .effect = E_REMOTE_SHELL},
	{"cookstyle", .effect = E_CHECKS},
	{"copilot", .as = "cdk"},
	{"cue", .effect = E_CHECKS, .rules = cue_rules, .flags = TOOL_HELP},
	{"eb", .as = "cdk"},
	{"infracost", .as = "cue"},
	{"jsonnet", .effect = E_CHECKS},
	{"kamal", .effect = E_DEPLOYS, .rules = kamal_rules, .flags = TOOL_HELP},
	{"knife", .as = "kamal"},
	{"mina", .effect = E_DEPLOYS, .flags = TOOL_HELP},
	{"molecule", .effect = E_CHECKS, .rules = molecule_rules},
	{"opa", .as = "cue"},
	{"packer", .rules = packer_rules, .flags = TOOL_HELP | TOOL_ONE_DASH},
	{"parallel-ssh", .effect = E_REMOTE_SHELL},
	{"pdsh", .effect = E_REMOTE_SHELL},
	{"pssh", .effect = E_REMOTE_SHELL},
	{"pulumi", .operands = "<verb>", .rules = pulumi_rules, .flags = TOOL_HELP,
	 .options = pulumi_options},
	{"puppet", .effect = E_SYSTEM_CHANGE, .rules = puppet_rules, .flags = TOOL_HELP},
	{"puppet-lint", .effect = E_CHECKS},
	{"salt", .effect = E_REMOTE_SHELL, .rules = salt_rules, .flags = TOOL_HELP},
	{"salt-call", .as = "salt"},
	{"salt-key", .effect = E_DEPLOYS, .flags = TOOL_HELP},
	{"salt-run", .effect = E_DEPLOYS, .flags = TOOL_HELP},
	{"salt-ssh", .as = "salt"},
	{"sam", .as = "cdk"},
	{"serverless", .as = "cdk"},
	{"sls", .as = "cdk"},
	{"sst", .as = "cdk"},
	{"terraform", .rules = terraform_rules, .flags = TOOL_HELP | TOOL_ONE_DASH,
	 .runs = "*.tf|terragrunt.hcl", .options = terraform_options},
	{"terraform-docs", .effect = E_CHECKS},
	{"terragrunt", .as = "terraform"},
	{"terrascan", .effect = E_CHECKS},
	{"tf", .as = "terraform"},
	{"tflint", .effect = E_CHECKS},
	{"tfsec", .effect = E_CHECKS},
	{"tofu", .as = "terraform"},
	{"zappa", .as = "cdk"},
};
// clang-format on

const struct family family_infrastructure = {tools, ARRAY_LEN(tools)};
