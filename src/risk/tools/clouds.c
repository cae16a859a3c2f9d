/* Infrastructure and clouds. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule terraform_rules[] = {
	{"run-all|run|stack", .as = "terraform"},
	{"destroy|destroy-all", .effect = E_DESTROYS},
	{"apply -destroy", .effect = E_DESTROYS},
	{"apply|apply-all|deploy|import|taint|untaint|refresh|force-unlock", .effect = E_DEPLOYS},
	{"test", .effect = E_DEPLOYS},
	{"state list|show", .effect = E_QUERIES},
	{"state pull", .effect = E_SHOWS_SECRET},
	{"state rm|push|mv|replace-provider", .effect = E_DEPLOYS},
	{"workspace|env delete", .effect = E_REMOTE_DELETE},
	{"workspace|env list|show", .effect = E_QUERIES},
	{"workspace|env select|new", .effect = E_CONFIGURES},
	{"init -migrate-state|-force-copy", .effect = E_DEPLOYS},
	{"init|get", .effect = E_INSTALLS},
	{"plan|plan-all|diff", .effect = E_PLANS},
	{"output $ -json", .effect = E_SHOWS_SECRET},
	{"output <variable>", .effect = E_QUERIES},
	{"show|graph|providers|list|metadata|modules|graph-dependencies", .effect = E_QUERIES},
	{"render*", .effect = E_QUERIES},
	{"validate|validate-*|synth|hclvalidate", .effect = E_CHECKS},
	{"fmt -check", .effect = E_READS},
	{"fmt|hclfmt", .effect = E_WRITES_FILES},
	{"login|logout", .effect = E_CHANGES_SECRET},
	{"console", .effect = E_INTERACTIVE},
	{0},
};
static const char terraform_options[] =
	"=-var|-var-file|-target|-state|-backend-config @-chdir >-out";

static const struct rule pulumi_rules[] = {
	{"--show-secrets", .effect = E_SHOWS_SECRET},
	{"destroy|down", .effect = E_DESTROYS},
	{"up|update|refresh|import|cancel|watch", .effect = E_DEPLOYS},
	{"preview|pre", .effect = E_PLANS},
	{"stack select|init", .effect = E_CONFIGURES},
	{"stack $", .effect = E_QUERIES},
	{"stack output|export|graph", .effect = E_QUERIES},
	{"config $", .effect = E_QUERIES},
	{"about", .effect = E_INSPECTS},
	{0},
};
static const char pulumi_options[] = "=-s|--stack @-C|--cwd";

static const struct rule cdk_rules[] = {
	{"~destroy|remove|delete|terminate|undeploy|down", .effect = E_DESTROYS},
	{"~deploy|bootstrap|sync|push|publish|up|provision|rollback|update", .effect = E_DEPLOYS},
	{"~watch|import|dev", .effect = E_DEPLOYS},
	{"synth|synthesize|diff|ls|list|build|validate|package|print|doctor", .effect = E_BUILDS},
	{"context|local|offline|init", .effect = E_BUILDS},
	{"invoke local", .effect = E_RUNS_PROJECT},
	{"invoke|remote", .effect = E_REMOTE_CHANGE},
	{"info|logs|status|health|events|metrics|traces|show", .effect = E_QUERIES},
	{0},
};
static const char cdk_options[] = "=--profile|--stage|-s|--region|-c|--context|--stack-name !--app";

static const struct rule packer_rules[] = {
	{"validate|inspect|fmt|init", .effect = E_CHECKS},
	{"build", .effect = E_DEPLOYS},
	{0},
};

static const struct rule ansible_playbook_rules[] = {
	{"--syntax-check|--list-*|-C|--check", .effect = E_PLANS},
	{0},
};

static const struct rule ansible_rules[] = {
	{"--list-hosts|-m=ping|-m=setup", .effect = E_QUERIES},
	{0},
};
static const char ansible_options[] = "=-m|--module-name|-a|--args|-i|-u";

static const struct rule ansible_galaxy_rules[] = {
	{"~install|init", .effect = E_INSTALLS},
	{"~list|search|info", .effect = E_QUERIES},
	{"~publish|import", .effect = E_PUBLISHES},
	{0},
};

static const struct rule salt_rules[] = {
	{"~test.ping|list|show|status|validate|details|logs", .effect = E_QUERIES},
	{"--noop|--why-run", .effect = E_DRY_RUN},
	{0},
};

static const struct rule aws_rules[] = {
	{"s3 mb|website", .effect = E_REMOTE_CHANGE},
	{"* download-default-key-pair|describe-user-pool-client|generate-db-auth-token", .effect = E_SHOWS_SECRET},
	{"apigateway --include-value|--include-values", .effect = E_SHOWS_SECRET},
	{"configure list|list-profiles", .effect = E_INSPECTS},
	{"configure get *secret*|*token*|*key*", .effect = E_SHOWS_SECRET},
	{"configure get", .effect = E_INSPECTS},
	{"configure export-credentials", .effect = E_SHOWS_SECRET},
	{"configure set region|output|default.region", .effect = E_CONFIGURES},
	{"configure|sso $", .effect = E_CHANGES_SECRET},
	{"configure set|import|sso", .effect = E_CHANGES_SECRET},
	{"sso login|logout", .effect = E_CONFIGURES},
	{"eks update-kubeconfig", .effect = E_CONFIGURES},
	{"ssm get-parameter* --with-decryption", .effect = E_SHOWS_SECRET},
	{"kms list-keys", .effect = E_QUERIES},
	{"iam get-account-password-policy|get-credential-report", .effect = E_QUERIES},
	{"iam get-login-profile", .effect = E_QUERIES},
	{"secretsmanager get-random-password", .effect = E_QUERIES},
	{"ssm start-session|send-command", .effect = E_REMOTE_SHELL},
	{"ecs execute-command", .effect = E_REMOTE_SHELL},
	{"s3 rb", .effect = E_DESTROYS},
	{"s3 rm --recursive", .effect = E_DATA_DELETE},
	{"s3 sync --delete", .effect = E_MIRRORS},
	{"s3 cp|sync", .rate = rate_bucket_copy},
	{"s3 presign", .effect = E_GRANTS},
	{"s3api select-object-content", .effect = E_QUERIES},
	{"logs start-query|stop-query|start-live-tail", .effect = E_QUERIES},
	{"cloudformation delete-stack*", .effect = E_DESTROYS},
	{"cloudformation package", .effect = E_UPLOADS},
	{"rds|dynamodb|redshift|docdb|neptune delete-db-instance", .effect = E_DESTROYS},
	{"rds|dynamodb|redshift|docdb|neptune delete-db-cluster", .effect = E_DESTROYS},
	{"rds|dynamodb|redshift|docdb|neptune delete-table|delete-cluster", .effect = E_DESTROYS},
	{"ec2 terminate-instances", .effect = E_DESTROYS},
	{"* test-dns-answer|test-event-pattern|test-metric-filter|decode-*", .effect = E_QUERIES},
	{"* generate-credential-report|download-*|discover-*", .effect = E_QUERIES},
	{"* transact-get-items|select-*", .effect = E_QUERIES},
	{"~help", .effect = E_HELP},
	{0},
};
static const char aws_options[] =
	"=--profile|--region|--output|--query|--endpoint-url|--color|--ca-bundle|"
	"--cli-read-timeout|--cli-connect-timeout|--cli-binary-format|--exclude|--include|--acl|"
	"--storage-class|--content-type|--cache-control <--body";

static const struct rule gcloud_rules[] = {
	{"config config-helper", .effect = E_SHOWS_SECRET},
	{"alpha|beta", .as = "gcloud"},
	{"projects|organizations delete", .effect = E_DESTROYS},
	{"sql|container|spanner instances|clusters|databases delete", .effect = E_DESTROYS},
	{"secrets versions access", .effect = E_SHOWS_SECRET},
	{"auth list", .effect = E_INSPECTS},
	{"auth ~print-*", .effect = E_SHOWS_SECRET},
	{"auth configure-docker", .effect = E_CONFIGURES},
	{"auth", .effect = E_CHANGES_SECRET},
	{"config set|unset", .effect = E_CONFIGURES},
	{"config configurations activate|create", .effect = E_CONFIGURES},
	{"container clusters get-credentials", .effect = E_CONFIGURES},
	{"storage cp|rsync", .rate = rate_bucket_copy},
	{"compute ssh|scp", .effect = E_REMOTE_SHELL},
	{"~keys ~create", .effect = E_GRANTS},
	{"components install|update", .effect = E_INSTALLS},
	{"topic", .effect = E_HELP},
	{"run|app|functions deploy", .effect = E_DEPLOYS},
	{0},
};
static const char gcloud_options[] =
	"=--project|--account|--configuration|--format|--filter|--zone|--region|--verbosity|"
	"--impersonate-service-account|--limit|--billing-project|--command";

static const struct rule gsutil_rules[] = {
	{"rsync|sync|mirror -d|--delete*|--remove", .effect = E_MIRRORS},
	{"cp|rsync|sync|copy|mirror|put|get", .rate = rate_bucket_copy},
	{"acl|iam|defacl|anonymous|policy ch|set", .effect = E_GRANTS},
	{"setacl|setpolicy", .effect = E_GRANTS},
	{"mb", .effect = E_REMOTE_CHANGE},
	{"la|hash", .effect = E_QUERIES},
	{0},
};
static const char gsutil_options[] = "=-o|-h";

static const struct rule bq_rules[] = {
	{"--dry_run", .effect = E_DRY_RUN},
	{"query !--replace|--destination_table", .rate = rate_sql_operands},
	{"head", .effect = E_QUERIES},
	{"rm", .effect = E_DROPS_DATA},
	{"query|mk|load|cp|extract", .effect = E_DATA_CHANGE},
	{0},
};
static const char bq_options[] = "=--project_id|--format|--location";

static const struct rule az_rules[] = {
	{"ad * credential list", .effect = E_QUERIES},
	{"group delete", .effect = E_DESTROYS},
	{"keyvault key show", .effect = E_QUERIES},
	{"keyvault secret|key show|download|backup", .effect = E_SHOWS_SECRET},
	{"~keys|credential|credentials|appsettings ~list|show", .effect = E_SHOWS_SECRET},
	{"~connection-string ~list|show", .effect = E_SHOWS_SECRET},
	{"login|logout", .effect = E_CHANGES_SECRET},
	{"~configure -l|--list", .effect = E_INSPECTS},
	{"account set", .effect = E_CONFIGURES},
	{"aks get-credentials", .effect = E_CONFIGURES},
	{"extension|bicep add|install|build|upgrade", .effect = E_INSTALLS},
	{"role assignment create|delete", .effect = E_GRANTS},
	{"rest !-m|--method", .effect = E_QUERIES},
	{"rest -m=get|-m=GET|--method=get|--method=GET", .effect = E_QUERIES},
	{"rest", .effect = E_REMOTE_CHANGE},
	{"~run-command|ssh|exec", .effect = E_REMOTE_SHELL},
	{"--what-if", .effect = E_DRY_RUN},
	{"~download|download-batch", .effect = E_DOWNLOADS},
	{0},
};
static const char az_options[] =
	"=-g|--resource-group|-n|--name|-o|--output|--query|--subscription|-l|--location|-m|"
	"--method|--url|--uri|--vault-name";

static const struct rule doctl_rules[] = {
	{"login|logout", .effect = E_CHANGES_SECRET},
	{"auth token", .effect = E_SHOWS_SECRET},
	{"apps|services|orgs|spaces|routes|target $", .effect = E_QUERIES},
	{"~ssh|shell", .effect = E_REMOTE_SHELL},
	{0},
};
static const char doctl_options[] = "=--profile|--context|--region|-o|--output|--format";

static const struct rule rclone_rules[] = {
	{"-n", .effect = E_DRY_RUN},
	{"sync|bisync", .effect = E_MIRRORS},
	{"move|moveto|cleanup|dedupe|rmdirs", .effect = E_DATA_DELETE},
	{"copy|copyto|rcat", .rate = rate_bucket_copy},
	{"config show|dump", .effect = E_SHOWS_SECRET},
	{"serve|link|rcd", .effect = E_EXPOSES},
	{"lsd|lsl|lsf|lsjson|size|about|ncdu|md5sum|sha1sum", .effect = E_QUERIES},
	{0},
};

static const struct rule molecule_rules[] = {
	{"destroy|reset", .effect = E_CONTAINER_DELETE},
	{0},
};

static const struct tool tools[] = {
	{"aliyun", .as = "doctl"},
	{"amplify", .as = "cdk"},
	{"ansible", .effect = E_REMOTE_SHELL, .rules = ansible_rules, .flags = TOOL_HELP,
	 .options = ansible_options},
	{"ansible-config", .effect = E_CHECKS},
	{"ansible-doc", .effect = E_CHECKS},
	{"ansible-galaxy", .rules = ansible_galaxy_rules, .flags = TOOL_HELP},
	{"ansible-inventory", .effect = E_CHECKS},
	{"ansible-lint", .effect = E_CHECKS},
	{"ansible-playbook", .effect = E_DEPLOYS, .rules = ansible_playbook_rules,
	 .flags = TOOL_HELP},
	{"ansible-pull", .as = "ansible-playbook"},
	{"ansible-test", .effect = E_CHECKS},
	{"auth0", .as = "doctl"},
	{"aws", .operands = "* <verb>", .rules = aws_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = aws_options},
	{"aws-cdk", .as = "cdk"},
	{"awslocal", .as = "aws"},
	{"az", .operands = "<verb>", .rules = az_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = az_options},
	{"azcopy", .as = "gsutil"},
	{"azd", .as = "cdk"},
	{"b2", .as = "gsutil"},
	{"bicep", .effect = E_CHECKS},
	{"bq", .operands = "<verb>", .rules = bq_rules, .flags = TOOL_HELP, .options = bq_options},
	{"buildkite-agent", .as = "doctl"},
	{"cdk", .rules = cdk_rules, .flags = TOOL_HELP, .options = cdk_options},
	{"cdktf", .as = "terraform"},
	{"cf", .as = "doctl"},
	{"cfn-lint", .effect = E_CHECKS},
	{"cfn_nag", .effect = E_CHECKS},
	{"chalice", .as = "cdk"},
	{"checkov", .effect = E_CHECKS},
	{"chef-client", .as = "salt"},
	{"circleci", .as = "doctl"},
	{"civo", .as = "doctl"},
	{"clush", .as = "salt"},
	{"confluent", .as = "doctl"},
	{"copilot", .as = "cdk"},
	{"cue", .effect = E_CHECKS},
	{"databricks", .as = "doctl"},
	{"doctl", .operands = "<verb>", .rules = doctl_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = doctl_options},
	{"dokku", .as = "doctl"},
	{"eb", .as = "cdk"},
	{"exo", .as = "doctl"},
	{"gcloud", .operands = "<verb>", .rules = gcloud_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = gcloud_options},
	{"gsutil", .operands = "<verb>", .rules = gsutil_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = gsutil_options},
	{"hcloud", .as = "doctl"},
	{"ibmcloud", .as = "doctl"},
	{"infracost", .effect = E_CHECKS},
	{"jf", .as = "doctl"},
	{"jfrog", .as = "doctl"},
	{"jira", .as = "doctl"},
	{"jsonnet", .effect = E_CHECKS},
	{"kamal", .as = "salt"},
	{"knife", .as = "salt"},
	{"koyeb", .as = "doctl"},
	{"linode-cli", .as = "doctl"},
	{"mc", .as = "gsutil"},
	{"mina", .as = "salt"},
	{"molecule", .effect = E_CHECKS, .rules = molecule_rules},
	{"neon", .as = "doctl"},
	{"neonctl", .as = "doctl"},
	{"northflank", .as = "doctl"},
	{"oci", .as = "doctl"},
	{"opa", .effect = E_CHECKS},
	{"openstack", .as = "doctl"},
	{"ovhai", .as = "doctl"},
	{"packer", .rules = packer_rules, .flags = TOOL_HELP | TOOL_ONE_DASH},
	{"pdsh", .as = "salt"},
	{"pscale", .as = "doctl"},
	{"pssh", .as = "salt"},
	{"pulumi", .operands = "<verb>", .rules = pulumi_rules, .flags = TOOL_HELP,
	 .options = pulumi_options},
	{"puppet", .as = "salt"},
	{"rclone", .operands = "<verb>", .rules = rclone_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"render", .as = "doctl"},
	{"s3cmd", .as = "gsutil"},
	{"s5cmd", .as = "gsutil"},
	{"salt", .effect = E_REMOTE_SHELL, .rules = salt_rules, .flags = TOOL_HELP},
	{"salt-call", .as = "salt"},
	{"salt-ssh", .as = "salt"},
	{"sam", .as = "cdk"},
	{"scw", .as = "doctl"},
	{"sentry-cli", .as = "doctl"},
	{"serverless", .as = "cdk"},
	{"sf", .as = "doctl"},
	{"sfdx", .as = "doctl"},
	{"sls", .as = "cdk"},
	{"snow", .as = "doctl"},
	{"sst", .as = "cdk"},
	{"stripe", .as = "doctl"},
	{"tccli", .as = "doctl"},
	{"temporal", .as = "doctl"},
	{"terraform", .rules = terraform_rules, .flags = TOOL_HELP | TOOL_ONE_DASH, .runs = "*.tf",
	 .options = terraform_options},
	{"terraform-docs", .effect = E_CHECKS},
	{"terragrunt", .as = "terraform"},
	{"terrascan", .effect = E_CHECKS},
	{"tflint", .effect = E_CHECKS},
	{"tfsec", .effect = E_CHECKS},
	{"tofu", .as = "terraform"},
	{"turso", .as = "doctl"},
	{"twilio", .as = "doctl"},
	{"upstash", .as = "doctl"},
	{"vultr-cli", .as = "doctl"},
	{"yc", .as = "doctl"},
	{"zappa", .as = "cdk"},
};
// clang-format on

const struct family family_clouds = {tools, ARRAY_LEN(tools)};
