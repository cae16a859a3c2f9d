/* Tools that change a database's schema. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule prisma_rules[] = {
	{"generate|format|init", .effect = E_GENERATES},
	{"validate|debug", .effect = E_CHECKS},
	{"studio", .effect = E_SERVES},
	{"migrate diff --shadow-database-url", .effect = E_DROPS_DATA},
	{"migrate status|diff", .effect = E_SQL_READ},
	{"migrate reset", .effect = E_DROPS_DATA},
	{"db push --force-reset|--accept-data-loss", .effect = E_DROPS_DATA},
	{"db pull", .effect = E_GENERATES},
	{"migrate dev --create-only", .effect = E_GENERATES},
	{"migrate|db deploy|execute", .effect = E_DATA_CHANGE},
	{"migrate|db", .effect = E_MIGRATES},
	{0},
};

static const struct rule dbt_rules[] = {
	{"compile|parse|ls|list", .effect = E_CHECKS},
	{"--full-refresh|-f", .effect = E_DATA_CHANGE},
	{"run-operation <task>", .effect = E_MIGRATES},
	{"debug|show|test|docs|source", .effect = E_CHECKS},
	{"deps|init", .effect = E_INSTALLS},
	{"clean", .effect = E_CLEANS},
	{"*", .effect = E_MIGRATES},
	{0},
};

/* It takes any number of commands. */
static const struct rule flyway_rules[] = {
	{"~clean", .effect = E_DROPS_DATA},
	{"~undo|repair", .effect = E_DATA_CHANGE},
	{"~migrate|baseline|deploy", .effect = E_MIGRATES},
	{"info|validate", .effect = E_SQL_READ},
	{0},
};

/* One table for the rest. Some take a driver or an address before the command. */
static const struct rule migrate_rules[] = {
	{"upgrade|downgrade --sql", .effect = E_DRY_RUN},
	{"execute*|query", .effect = E_UNKNOWN_SQL},
	{"*-sql|*SQL", .effect = E_DRY_RUN},
	{"revision|new|generate|*:generate|*:make|migration:create|add", .effect = E_GENERATES},
	{"~drop|drop-all|dropAll|*:drop|clean|reset|*:fresh|*:reset|wipe", .effect = E_DROPS_DATA},
	{"~down|down-to|downgrade|*rollback*|*undo*|*revert|redo|*:down", .effect = E_DATA_DELETE},
	{"~push|push:*|apply|deploy|force|stamp|repair|schema:sync", .effect = E_DATA_CHANGE},
	{"--run", .effect = E_DATA_CHANGE},
	{"migrate|migration|schema status|info|list|pending|validate|lint|inspect",
	 .effect = E_SQL_READ},
	{"migrate|schema diff|new|add|hash|fmt", .effect = E_GENERATES},
	{"~up|up-*|upgrade|update*|run|baseline", .effect = E_MIGRATES},
	{"migrate", .effect = E_MIGRATES},
	{"~status|*:status|*:show|*:list|*:pending|*:currentVersion|schema:log|current|history|"
	 "heads|branches|info|version|validate|verify|check|show|log|list|diff|dump|print-schema",
	 .effect = E_SQL_READ},
	{"~generate|*:create|new|create|init|prepare|introspect|pull|merge", .effect = E_GENERATES},
	{"studio", .effect = E_SERVES},
	{"*", .effect = E_MIGRATES},
	{0},
};
static const char migrate_options[] =
	"=-m|--message|-c|--config|-n|--name|-d|-path|-database|-dir|-ext|-x|-e|--env|-u|--url|"
	"--to|--from|--dir|--dev-url";

static const struct tool tools[] = {
	{"alembic", .as = "migrate"},
	{"atlas", .as = "migrate"},
	{"dbmate", .as = "migrate"},
	{"dbt", .rules = dbt_rules, .flags = TOOL_HELP},
	{"diesel", .as = "migrate"},
	{"drizzle-kit", .as = "migrate"},
	{"flyway", .rules = flyway_rules, .flags = TOOL_HELP | TOOL_ONE_DASH},
	{"goose", .as = "migrate"},
	{"knex", .as = "migrate"},
	{"liquibase", .as = "migrate"},
	{"migrate", .rules = migrate_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = migrate_options},
	{"mikro-orm", .as = "migrate"},
	{"node-pg-migrate", .as = "migrate"},
	{"prisma", .rules = prisma_rules, .flags = TOOL_HELP, .options = "=--schema|--name"},
	{"sequelize", .as = "migrate"},
	{"sequelize-cli", .as = "migrate"},
	{"sqitch", .as = "migrate"},
	{"sqlx", .as = "migrate"},
	{"typeorm", .as = "migrate"},
};
// clang-format on

const struct family family_migrations = {tools, ARRAY_LEN(tools)};
