/* Hosting services. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule heroku_rules[] = {
	{"apps:destroy|destroy|apps:delete|addons:destroy", .effect = E_DESTROYS},
	{"pg:reset", .effect = E_DROPS_DATA},
	{"config|config:get|auth:token|pg:credentials*|redis:credentials|authorizations:*|"
	 "pg:backups:url|releases:info|ci:config|ci:config:get", .effect = E_SHOWS_SECRET},
	{"pg:psql|psql -c|--command", .rate = rate_sql_client},
	{"run|run:*|ps:exec|pg:psql|psql|redis:cli", .effect = E_REMOTE_SHELL},
	{"maintenance:on|maintenance:off|container:release|pg:copy|pg:kill*|pg:push|ps:type|"
	 "dyno:type", .effect = E_DEPLOYS},
	{"apps|addons|builds|releases|domains|pg|pipelines|access|regions|buildpacks|features|"
	 "certs|pg:backups|maintenance|drains|teams|spaces|stack|redis|pg:diagnose|pg:locks|"
	 "pg:outliers|releases:output $", .effect = E_QUERIES},
	{"maintenance on|off", .effect = E_DEPLOYS},
	{"local|local:start", .effect = E_SERVES},
	{"local:run <command>", .effect = E_NONE},
	{"open|apps:open", .effect = E_OPENS},
	{"git:remote", .effect = E_REDIRECTS_GIT},
	{0},
};
static const char heroku_options[] = "=-a|--app|-r|--remote|-t|--team|-n|--num %-c|--command";

static const struct rule vercel_rules[] = {
	{"$", .effect = E_DEPLOYS},
	{"promote|rollback status", .effect = E_QUERIES},
	{"deploy|redeploy|promote|rollback|.|./*", .effect = E_DEPLOYS},
	{"env pull", .effect = E_SHOWS_SECRET},
	{"dev", .effect = E_SERVES},
	{"build", .effect = E_BUILDS},
	{"link|pull|switch", .effect = E_CONFIGURES},
	{0},
};
static const char vercel_options[] = "=-S|--scope|-t|--token|--cwd|--target|-e|--env";

static const struct rule netlify_rules[] = {
	{"sites:delete", .effect = E_DESTROYS},
	{"env:list|env:get", .effect = E_SHOWS_SECRET},
	{"dev:exec <command>", .effect = E_LENDS_SECRETS},
	{"dev --live", .effect = E_EXPOSES},
	{"dev|serve|functions:serve", .effect = E_SERVES},
	{"build|functions:build", .effect = E_BUILDS},
	{"functions:create", .effect = E_GENERATES},
	{"link|unlink|switch", .effect = E_CONFIGURES},
	{"open|open:*", .effect = E_OPENS},
	{0},
};

static const struct rule fly_rules[] = {
	{"apps|postgres|pg destroy|delete", .effect = E_DESTROYS},
	{"destroy", .effect = E_DESTROYS},
	{"launch", .effect = E_DEPLOYS},
	{"secrets set|unset|import|deploy", .effect = E_CHANGES_SECRET},
	{"tokens list", .effect = E_QUERIES},
	{"tokens", .effect = E_GRANTS},
	{"redis status", .effect = E_MAY_SHOW_SECRET},
	{"proxy", .effect = E_CONNECTS},
	{"releases $", .effect = E_QUERIES},
	{"platform", .effect = E_QUERIES},
	{"open|dashboard", .effect = E_OPENS},
	{0},
};
static const char fly_options[] = "=-a|--app|-c|--config|-r|--region|-o|--org";

static const struct rule wrangler_rules[] = {
	{"delete", .effect = E_DESTROYS},
	{"d1 migrations apply --local !--remote", .effect = E_LOCAL_DATA},
	{"d1 migrations create", .effect = E_GENERATES},
	{"d1 execute", .as = "d1-execute"},
	{"secret put|delete|bulk", .effect = E_CHANGES_SECRET},
	{"dev !-r|--remote", .effect = E_SERVES},
	{"pages dev", .effect = E_SERVES},
	{"build|types|init", .effect = E_GENERATES},
	{0},
};
static const char wrangler_options[] = "=-e|--env|-c|--config|--name >--outdir";

static const struct rule supabase_rules[] = {
	{"projects delete", .effect = E_DESTROYS},
	{"projects api-keys", .effect = E_SHOWS_SECRET},
	{"db reset", .effect = E_DROPS_DATA},
	{"stop --no-backup", .effect = E_DATA_DELETE},
	{"db push", .effect = E_DATA_CHANGE},
	{"migration up !--linked|--db-url", .effect = E_MIGRATES},
	{"migration up|down|repair|squash", .effect = E_DATA_CHANGE},
	{"db dump|lint|diff", .effect = E_SQL_READ},
	{"secrets set|unset", .effect = E_CHANGES_SECRET},
	{"start|stop", .effect = E_CONTAINER},
	{"functions serve", .effect = E_SERVES},
	{"test db !--linked|--db-url", .effect = E_TESTS},
	{"migration|functions|test new", .effect = E_GENERATES},
	{"init|gen", .effect = E_GENERATES},
	{"link|unlink", .effect = E_CONFIGURES},
	{0},
};
static const char supabase_options[] = "=--project-ref|--db-url|--workdir|-s|--schema >-f|--file";

static const struct rule firebase_rules[] = {
	{"database:remove|firestore:delete|firestore:databases:delete|firestore:bulkdelete",
	 .effect = E_DROPS_DATA},
	{"hosting:disable|hosting:clone", .effect = E_DEPLOYS},
	{"*:secrets:access|functions:config:get|auth:export|login:ci", .effect = E_SHOWS_SECRET},
	{"emulators:exec <shell>", .effect = E_SERVES},
	{"serve|emulators:start", .effect = E_SERVES},
	{"init", .effect = E_GENERATES},
	{"use|target|target:apply", .effect = E_CONFIGURES},
	{"firestore:indexes|apps:sdkconfig", .effect = E_QUERIES},
	{0},
};
static const char firebase_options[] = "=-P|--project|-c|--config|--only|--import|--token >-o";

/* The smaller services, whose commands agree where they overlap. */
static const struct rule railway_rules[] = {
	{"delete|down", .effect = E_DESTROYS},
	{"up|submit", .effect = E_DEPLOYS},
	{"build --auto-submit*", .effect = E_PUBLISHES},
	{"variables|vars|env:list|env:get|env:pull|credentials", .effect = E_SHOWS_SECRET},
	{"env list|get|show|pull", .effect = E_SHOWS_SECRET},
	{"run <command>", .effect = E_LENDS_SECRETS},
	{"dev", .effect = E_SERVES},
	{"build|init|codegen", .effect = E_GENERATES},
	{"link|unlink|open", .effect = E_CONFIGURES},
	{0},
};
static const char railway_options[] =
	"=-s|--service|-e|--environment|-p|--project|--platform|--profile";

static const struct tool tools[] = {
	{"convex", .as = "railway"},
	{"d1-execute", .rate = rate_sql_client, .options = "%--command <--file"},
	{"deployctl", .as = "railway"},
	{"eas", .as = "railway"},
	{"firebase", .operands = "<verb>", .rules = firebase_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .options = firebase_options},
	{"firebase-tools", .as = "firebase"},
	{"fly", .operands = "<verb>", .rules = fly_rules, .flags = TOOL_HELP,
	 .options = fly_options},
	{"flyctl", .as = "fly"},
	{"heroku", .operands = "<verb>", .rules = heroku_rules, .flags = TOOL_HELP,
	 .options = heroku_options},
	{"netlify", .operands = "<verb>", .rules = netlify_rules, .flags = TOOL_HELP},
	{"netlify-cli", .as = "netlify"},
	{"now", .as = "vercel"},
	{"ntl", .as = "netlify"},
	{"railway", .operands = "<verb>", .rules = railway_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = railway_options},
	{"shopify", .as = "railway"},
	{"supabase", .operands = "<verb>", .rules = supabase_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .options = supabase_options},
	{"surge", .effect = E_DEPLOYS, .flags = TOOL_HELP},
	{"vc", .as = "vercel"},
	{"vercel", .operands = "<verb>", .rules = vercel_rules, .flags = TOOL_HELP,
	 .options = vercel_options},
	{"wrangler", .operands = "<verb>", .rules = wrangler_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .options = wrangler_options},
};
// clang-format on

const struct family family_hosting = {tools, ARRAY_LEN(tools)};
