/* Tools that change a database's schema. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule prisma_rules[] = {
	{"generate|format|init", .effect = E_GENERATES},
	{"validate|studio", .effect = E_CHECKS},
	{"migrate status|diff", .effect = E_SQL_READ},
	{"migrate reset", .effect = E_DROPS_DATA},
	{"db push --force-reset|--accept-data-loss", .effect = E_DROPS_DATA},
	{"db pull", .effect = E_GENERATES},
	{"migrate dev --create-only", .effect = E_GENERATES},
	{"migrate deploy", .effect = E_DATA_CHANGE},
	{"db execute", .effect = E_DATA_CHANGE},
	{"migrate|db", .effect = E_MIGRATES},
	{0},
};

static const struct rule drizzle_kit_rules[] = {
	{"* --full-refresh", .effect = E_DATA_CHANGE},
	{"~drop|drop-all|dropAll|*:drop|clean|reset|*:fresh|*:reset|wipe", .effect = E_DROPS_DATA},
	{"~down|downgrade|*rollback*|*undo*|*revert|redo|*:down", .effect = E_DATA_DELETE},
	{"~status|*:status|*:show|*:list|current|history|heads|info", .effect = E_SQL_READ},
	{"~validate|check|show|debug|ls|list|parse|compile|diff|lint", .effect = E_SQL_READ},
	{"~inspect", .effect = E_SQL_READ},
	{"~generate|*:generate|*:make|*:create|revision|new|create|init", .effect = E_GENERATES},
	{"~add|prepare|deps|docs|introspect|pull", .effect = E_GENERATES},
	{"~push|apply|deploy|--full-refresh", .effect = E_DATA_CHANGE},
	{"*", .effect = E_MIGRATES},
	{0},
};
static const char drizzle_kit_options[] = "=-m|-c|--config|-d|-path|-database|--env|--url";

static const struct tool tools[] = {
	{"alembic", .as = "drizzle-kit"},
	{"atlas", .as = "drizzle-kit"},
	{"dbmate", .as = "drizzle-kit"},
	{"dbt", .as = "drizzle-kit"},
	{"diesel", .as = "drizzle-kit"},
	{"drizzle-kit", .rules = drizzle_kit_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = drizzle_kit_options},
	{"flyway", .as = "drizzle-kit"},
	{"goose", .as = "drizzle-kit"},
	{"knex", .as = "drizzle-kit"},
	{"liquibase", .as = "drizzle-kit"},
	{"migrate", .as = "drizzle-kit"},
	{"mikro-orm", .as = "drizzle-kit"},
	{"prisma", .rules = prisma_rules, .flags = TOOL_HELP, .options = "=--schema|--name"},
	{"sequelize", .as = "drizzle-kit"},
	{"sequelize-cli", .as = "drizzle-kit"},
	{"sqitch", .as = "drizzle-kit"},
	{"sqlx", .as = "drizzle-kit"},
	{"typeorm", .as = "drizzle-kit"},
};
// clang-format on

const struct family family_migrations = {tools, ARRAY_LEN(tools)};
