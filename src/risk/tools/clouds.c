/* Clouds, their storage, and services with a client in the same style. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule aws_rules[] = {
	{"* help $", .effect = E_HELP},
	{"* * help $ &--profile|--region|--no-cli-pager", .effect = E_HELP},
	{"--generate-cli-skeleton", .effect = E_HELP},
	{"--with-decr*|--include-value|--include-values", .effect = E_SHOWS_SECRET},
	{"* download-default-key-pair|describe-user-pool-client|generate-db-auth-token|"
	 "generate-data-key*|export-certificate|list-api-keys|get-instance-access*|"
	 "describe-chap-credentials|*initiate-auth", .effect = E_SHOWS_SECRET},
	{"lambda|ecs|elasticbeanstalk --query=*Environment*|--query=*environment*",
	 .effect = E_SHOWS_ENVIRONMENT},
	{"configure list|list-profiles", .effect = E_INSPECTS},
	{"configure get *secret*|*token*|*key*", .effect = E_SHOWS_SECRET},
	{"configure get", .effect = E_INSPECTS},
	{"configure export-credentials", .effect = E_SHOWS_SECRET},
	{"configure set region|output|default.region|cli_pager", .effect = E_CONFIGURES},
	{"configure", .effect = E_CHANGES_SECRET},
	{"sso login|logout", .effect = E_CONFIGURES},
	{"eks update-kubeconfig", .effect = E_CONFIGURES},
	{"apigateway get-*keys", .effect = E_QUERIES},
	{"kms|cloudfront-keyvaluestore list-keys", .effect = E_QUERIES},
	{"iam get-account-password-policy|get-login-profile|list-*|generate-*",
	 .effect = E_QUERIES},
	{"secretsmanager get-random-password", .effect = E_QUERIES},
	{"ssm|ecs start-session|send-command|execute-command", .effect = E_REMOTE_SHELL},
	{"s3 rb", .effect = E_DESTROYS},
	{"s3 rm --recursive", .effect = E_DATA_DELETE},
	{"s3 cp|sync", .rate = rate_bucket_copy},
	{"s3 mb|website", .effect = E_REMOTE_CHANGE},
	{"s3 presign", .effect = E_GRANTS},
	{"s3api get-object|get-object-torrent|select-object-content <write>",
	 .effect = E_DOWNLOADS},
	{"athena|dynamodb|rds-data|redshift-data start-query-execution|execute-statement "
	 "--query-string|--statement|--sql", .rate = rate_sql_client},
	{"logs start-query|stop-query|start-live-tail", .effect = E_QUERIES},
	{"cloudformation delete-stack*", .effect = E_DESTROYS},
	{"cloudformation package", .effect = E_UPLOADS},
	{"rds|dynamodb|redshift|docdb|neptune|eks delete-db-instance|delete-db-cluster|"
	 "delete-table|delete-cluster", .effect = E_DESTROYS},
	{"ec2 terminate-instances", .effect = E_DESTROYS},
	{"* bundle-instance|check-in-*|checkout-*|sign", .effect = E_REMOTE_CHANGE},
	{"* test-dns-answer|test-event-pattern|test-metric-filter|decode-*|download-*|discover-*|"
	 "transact-get-items|select-*", .effect = E_QUERIES},
	{"*", .rate = rate_first_verb},
	{0},
};
static const char aws_options[] =
	"=--profile|--region|--output|--query|--endpoint-url|--color|--ca-bundle|"
	"--cli-read-timeout|--cli-connect-timeout|--cli-binary-format|--exclude|--include|--acl|"
	"--storage-class|--content-type|--cache-control|--bucket|--key|--range|--version-id|"
	"--expression*|--*-serialization|--sse-*|--request-payer <--body %--query-string|"
	"--statement|--sql";

static const struct rule gcloud_rules[] = {
	{"alpha|beta|preview", .as = "gcloud"},
	{"config config-helper", .effect = E_SHOWS_SECRET},
	{"projects|organizations delete", .effect = E_DESTROYS},
	{"sql|container|spanner instances|clusters|databases delete", .effect = E_DESTROYS},
	{"secrets versions access", .effect = E_SHOWS_SECRET},
	{"auth list", .effect = E_INSPECTS},
	{"auth ~print-*|describe", .effect = E_SHOWS_SECRET},
	{"auth configure-docker", .effect = E_CONFIGURES},
	{"auth", .effect = E_CHANGES_SECRET},
	{"config set auth/*|api_endpoint_overrides/*|proxy/*", .effect = E_CHANGES_SECRET},
	{"config set|unset", .effect = E_CONFIGURES},
	{"config configurations activate|create", .effect = E_CONFIGURES},
	{"container clusters get-credentials", .effect = E_CONFIGURES},
	{"storage cp|rsync", .rate = rate_bucket_copy},
	{"storage cat <secret>", .effect = E_QUERIES},
	{"storage sign-url", .effect = E_GRANTS},
	{"spanner databases execute-sql --sql", .rate = rate_sql_client},
	{"sql|firestore|datastore export", .effect = E_UPLOADS},
	{"pubsub --auto-ack", .effect = E_REMOTE_DELETE},
	{"~keys ~create", .effect = E_GRANTS},
	{"components install|update", .effect = E_INSTALLS},
	{"emulators * start|env-init", .effect = E_SERVES},
	{"source repos clone", .effect = E_DOWNLOADS},
	{"policy-troubleshoot", .effect = E_QUERIES},
	{"topic|cheat-sheet", .effect = E_HELP},
	{"run|deploy|transfer <verb>", .effect = E_NONE},
	{0},
};
static const char gcloud_options[] =
	"=--project|--account|--configuration|--format|--filter|--zone|--region|--verbosity|"
	"--impersonate-service-account|--limit|--billing-project|--command %--sql";

/* Clients of buckets. */
static const struct rule gsutil_rules[] = {
	{"--dump-config", .effect = E_SHOWS_SECRET},
	{"alias|config list|ls|export|host", .effect = E_SHOWS_SECRET},
	{"find --exec", .effect = E_UNKNOWN_USE},
	{"rsync -n", .effect = E_DRY_RUN},
	{"rsync|sync|mirror -d|--remove", .effect = E_MIRRORS},
	{"cp|rsync|sync|copy|mirror|put|get", .rate = rate_bucket_copy},
	{"cat|head <secret>", .effect = E_QUERIES},
	{"acl|iam|defacl|anonymous|policy ch|set", .effect = E_GRANTS},
	{"setacl|setpolicy|signurl|share", .effect = E_GRANTS},
	{"mb|make|setmeta|rewrite|compose|pipe", .effect = E_REMOTE_CHANGE},
	{"la|hash", .effect = E_QUERIES},
	{0},
};

static const struct rule bq_rules[] = {
	{"query --dry_run", .effect = E_DRY_RUN},
	{"query !--replace|--destination_table|--schedule", .rate = rate_sql_operands},
	{"head", .effect = E_QUERIES},
	{"rm|truncate", .effect = E_DROPS_DATA},
	{"query|mk|load|cp|extract", .effect = E_DATA_CHANGE},
	{0},
};
static const char bq_options[] =
	"=--project_id|--dataset_id|--format|--location|-n|--max_rows|--parameter";

static const struct rule az_rules[] = {
	{"ad * credential list", .effect = E_QUERIES},
	{"group export", .effect = E_QUERIES},
	{"group delete", .effect = E_DESTROYS},
	{"keyvault key show", .effect = E_QUERIES},
	{"keyvault secret|key|certificate backup", .effect = E_SHOWS_SECRET},
	{"keyvault secret download", .effect = E_SHOWS_SECRET},
	{"staticwebapp secrets list", .effect = E_SHOWS_SECRET},
	{"~keys|credential|credentials|appsettings|connection-string|query-key ~list|show",
	 .effect = E_SHOWS_SECRET},
	{"~configure -l|--list*", .effect = E_INSPECTS},
	{"configure -d|--defaults", .effect = E_CONFIGURES},
	{"account|config set", .effect = E_CONFIGURES},
	{"config get", .effect = E_INSPECTS},
	{"find", .effect = E_HELP},
	{"aks get-credentials !-a|--admin|-f|--file", .effect = E_CONFIGURES},
	{"acr login !-t|--expose-token", .effect = E_CONFIGURES},
	{"extension add|update -s|--source", .effect = E_FOREIGN_PACKAGE},
	{"extension|bicep add|install|update|upgrade", .effect = E_INSTALLS},
	{"bicep build*|decompile*|format|lint", .effect = E_BUILDS},
	{"acr build|run", .effect = E_PUBLISHES},
	{"role assignment create|delete", .effect = E_GRANTS},
	{"rest !-m|--method", .effect = E_QUERIES},
	{"rest -m=get|-m=GET|--method=get|--method=GET", .effect = E_QUERIES},
	{"rest", .effect = E_REMOTE_CHANGE},
	{"~run-command ~invoke|create", .effect = E_REMOTE_SHELL},
	{"ssh", .effect = E_REMOTE_SHELL},
	{"deployment * create -w|--what-if", .effect = E_DRY_RUN},
	{"storage blob|file download|download-batch", .as = "az-download"},
	{"", .rate = rate_last_verb},
	{0},
};
static const char az_options[] =
	"=-g|--resource-group|-n|--name|-o|--output|--query|--subscription|-l|--location|-m|"
	"--method|--url|--uri|--vault-name";

static const struct rule oci_rules[] = {
	{"", .rate = rate_last_verb},
	{0},
};

/* Any other client whose commands are nouns and a verb. */
static const struct rule doctl_rules[] = {
	{"auth token", .effect = E_SHOWS_SECRET},
	{"oauth-token|ssh-code|env|config $", .effect = E_SHOWS_SECRET},
	{"env|service-key|config:show|config:get|config:export *", .effect = E_SHOWS_SECRET},
	{"databases|db connection|conn|user", .effect = E_SHOWS_SECRET},
	{"registry docker-config|kubernetes-manifest", .effect = E_SHOWS_SECRET},
	{"org display", .effect = E_SHOWS_SECRET},
	{"~kubeconfig ~save", .effect = E_CONFIGURES},
	{"~*-action !~get|list|wait", .effect = E_REMOTE_CHANGE},
	{"apps|services|orgs|spaces|routes|target|marketplace|buildpacks|me|vms|deployments|"
	 "models|controllers $", .effect = E_QUERIES},
	{0},
};
static const char doctl_options[] = "=--profile|--context|--region|-o|--output|--format";

static const struct rule rclone_rules[] = {
	{"config show|dump|string", .effect = E_SHOWS_SECRET},
	{"config file|paths|providers|redacted", .effect = E_INSPECTS},
	{"config", .effect = E_CHANGES_SECRET},
	{"serve|link|rcd", .effect = E_EXPOSES},
	{"-n", .effect = E_DRY_RUN},
	{"sync|bisync", .effect = E_MIRRORS},
	{"move|moveto|cleanup|dedupe|rmdirs", .effect = E_DATA_DELETE},
	{"copy|copyto", .rate = rate_bucket_copy},
	{"rcat|copyurl|mkdir|touch", .effect = E_UPLOADS},
	{"cat <secret>", .effect = E_QUERIES},
	{"lsd|lsl|lsf|lsjson|size|about|ncdu|md5sum|sha1sum|hashsum|cryptcheck",
	 .effect = E_QUERIES},
	{0},
};
static const char rclone_options[] =
	"=--config|--include|--exclude|--filter*|--transfers|--checkers|--bwlimit|--m*-age "
	">--log-file !--password-command";

static const struct tool tools[] = {
	{"aiven", .as = "doctl"},
	{"aliyun", .as = "doctl"},
	{"amtool", .as = "doctl"},
	{"auth0", .as = "doctl"},
	{"avn", .as = "doctl"},
	{"aws", .rules = aws_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .options = aws_options},
	{"awslocal", .as = "aws"},
	{"az", .rules = az_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .options = az_options},
	{"az-download", .effect = E_DOWNLOADS, .flags = TOOL_HELP,
	 .options = ">-f|--file|-d|--dest|--destination"},
	{"azcopy", .as = "gsutil"},
	{"b2", .as = "gsutil"},
	{"bosh", .as = "doctl"},
	{"bq", .operands = "<verb>", .rules = bq_rules, .flags = TOOL_HELP, .options = bq_options},
	{"buildkite-agent", .as = "doctl"},
	{"cf", .as = "doctl"},
	{"circleci", .as = "doctl"},
	{"civo", .as = "doctl"},
	{"confluent", .as = "doctl"},
	{"databricks", .as = "doctl"},
	{"doctl", .operands = "<verb>", .rules = doctl_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = doctl_options},
	{"dokku", .as = "doctl"},
	{"exo", .as = "doctl"},
	{"fleetctl", .as = "doctl"},
	{"gcloud", .operands = "<verb>", .rules = gcloud_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = gcloud_options},
	{"govc", .as = "doctl"},
	{"gsutil", .operands = "<verb>", .rules = gsutil_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = "=-o|-h|-x"},
	{"hcloud", .as = "doctl"},
	{"ibmcloud", .as = "doctl"},
	{"jf", .as = "doctl"},
	{"jfrog", .as = "doctl"},
	{"jira", .as = "doctl"},
	{"juju", .as = "doctl"},
	{"koyeb", .as = "doctl"},
	{"linode-cli", .as = "doctl"},
	{"logcli", .as = "doctl"},
	{"mc", .as = "gsutil"},
	{"neon", .as = "doctl"},
	{"neonctl", .as = "doctl"},
	{"northflank", .as = "doctl"},
	{"oci", .rules = oci_rules, .flags = TOOL_HELP, .options = doctl_options},
	{"openstack", .as = "doctl"},
	{"ovhai", .as = "doctl"},
	{"pscale", .as = "doctl"},
	{"pvesh", .as = "doctl"},
	{"rclone", .operands = "<verb>", .rules = rclone_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = rclone_options},
	{"render", .as = "doctl"},
	{"s3cmd", .as = "gsutil"},
	{"s5cmd", .as = "gsutil"},
	{"scw", .as = "doctl"},
	{"sentry-cli", .as = "doctl"},
	{"sf", .as = "doctl"},
	{"sfdx", .as = "doctl"},
	{"snow", .as = "doctl"},
	{"stripe", .as = "doctl"},
	{"tccli", .as = "doctl"},
	{"tctl", .as = "doctl"},
	{"temporal", .as = "doctl"},
	{"tsh", .as = "doctl"},
	{"turso", .as = "doctl"},
	{"twilio", .as = "doctl"},
	{"upstash", .as = "doctl"},
	{"vultr-cli", .as = "doctl"},
	{"yc", .as = "doctl"},
};
// clang-format on

const struct family family_clouds = {tools, ARRAY_LEN(tools)};
