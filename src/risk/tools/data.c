/* Databases, queues and backups. */
#include "risk/tools/family.h"

// clang-format off
static const char psql_options[] =
	"=-h|--host|-p|--port|-U|--username|-d|--dbname|-v|--set|-F|-P %-c|--command <-f|--file "
	">-o|--output|-L";

static const char mysql_options[] =
	"=-h|--host|-P|--port|-u|--user|-D|--database|-S|--socket %-e|--execute|--init-command "
	"!--pager";

static const char sqlcmd_options[] =
	"=-S|-U|-P|-d|-h|-u|-p|--host %-Q|-q|--query|-e|--execute|-c <-i|-f|--file";

static const struct rule cockroach_rules[] = {
	{"sql|client|local", .as = "sqlcmd"},
	{0},
};

static const char sqlite3_options[] = "=-separator|-nullvalue|-newline %-cmd|-c|-s <-init|-f";

static const char mongo_options[] = "=--host|--port|-u|-p|--username|--password|-f|--file %--eval";

static const struct rule redis_cli_rules[] = {
	{"--eval|--pipe|--cluster", .effect = E_DATA_CHANGE},
	{"flushall|flushdb", .effect = E_DROPS_DATA},
	{"del|unlink|hdel|srem|zrem*|lrem|ltrim|xdel|xtrim|expire*", .effect = E_DATA_DELETE},
	{"pexpire*|getdel|*pop*", .effect = E_DATA_DELETE},
	{"config|client|cluster get|list|info|nodes|slots|len|whoami", .effect = E_SQL_READ},
	{"slowlog|acl|module get|list|info|nodes|slots|len|whoami", .effect = E_SQL_READ},
	{"memory|latency|object usage|stats|doctor|latest|encoding", .effect = E_SQL_READ},
	{"command|xinfo|pubsub", .effect = E_SQL_READ},
	{"ping|info|get|mget|keys|scan|?scan|type|ttl|pttl|exists|dbsize", .effect = E_SQL_READ},
	{"strlen|hget*|hmget|hkeys|hvals|hlen|hexists|lrange|llen|lindex", .effect = E_SQL_READ},
	{"smembers|scard|sismember|zrange*|zrevrange*|zcard|zscore|zrank", .effect = E_SQL_READ},
	{"zcount|xrange|xrevrange|xlen|monitor|time|role|lastsave|echo", .effect = E_SQL_READ},
	{"randomkey|getrange|subscribe|psubscribe", .effect = E_SQL_READ},
	{"$ --scan|--stat|--bigkeys|--memkeys|--latency*|-v", .effect = E_SQL_READ},
	{"*", .effect = E_DATA_CHANGE},
	{0},
};
static const char redis_cli_options[] =
	"=-h|-p|-a|-n|-u|-s|-r|-i|--user|--pass|--pattern|--eval|--cluster";

static const struct rule createdb_rules[] = {
	{"-h|--host", .effect = E_DATA_CHANGE},
	{0},
};

static const struct rule pg_dump_rules[] = {
	{"-f=/etc/*|-f=/dev/*", .effect = E_WRITES_OUTSIDE},
	{0},
};
static const char pg_dump_options[] = ">--file|--result-file|--out";

static const struct rule pg_restore_rules[] = {
	{"-c|--clean|--drop|--delete", .effect = E_DROPS_DATA},
	{"-l|--list", .effect = E_READS},
	{0},
};

static const struct rule pg_ctl_rules[] = {
	{"~status", .effect = E_INSPECTS},
	{0},
};

static const struct rule mysqladmin_rules[] = {
	{"~drop", .effect = E_DROPS_DATA},
	{"ping|status|version|processlist|variables|extended-status $", .effect = E_SQL_READ},
	{0},
};

static const struct rule kafka_topics_rules[] = {
	{"--delete*|--remove|--offset-json-file", .effect = E_DATA_DELETE},
	{"--list|--describe !--alter|--create|--reset-offsets", .effect = E_QUERIES},
	{0},
};

static const struct rule rabbitmqctl_rules[] = {
	{"~force_reset|reset", .effect = E_DROPS_DATA},
	{"~cluster_status|ring|report|consume", .effect = E_QUERIES},
	{0},
};

static const struct rule restic_rules[] = {
	{"~forget|prune|delete|remove*|compact|expire|cleanup|rewrite", .effect = E_BACKUP_DELETE},
	{"~recreate|purge|destroy", .effect = E_BACKUP_DELETE},
	{"-d|--delete|--nuke", .effect = E_BACKUP_DELETE},
	{"~restore|extract", .effect = E_BACKUP_DELETE},
	{"key", .effect = E_CHANGES_SECRET},
	{"~snapshots|list|ls|info|check|stats|diff|find|status", .effect = E_QUERIES},
	{"~collection-status|verify|backup-list", .effect = E_QUERIES},
	{"backup|create <read>", .effect = E_UPLOADS},
	{0},
};
static const char restic_options[] =
	"=-r|--repo|--password-file|--target !--password-command|--rsh";

static const struct rule tmutil_rules[] = {
	{"list*|latestbackup|status|destinationinfo|machinedirectory", .effect = E_INSPECTS},
	{"compare|isexcluded|version|diff", .effect = E_INSPECTS},
	{"--list*", .effect = E_INSPECTS},
	{"localsnapshot|snapshot|startbackup|create", .effect = E_CONFIGURES},
	{0},
};

static const struct rule mongod_rules[] = {
	{"--repair", .effect = E_DATA_CHANGE},
	{"--skip-grant-tables|--protected-mode", .effect = E_WEAKENS},
	{0},
};

static const struct tool tools[] = {
	{"airflow", .operands = "<verb>", .flags = TOOL_HELP},
	{"barman", .as = "restic"},
	{"beeline", .as = "sqlcmd"},
	{"borg", .as = "restic"},
	{"borgmatic", .as = "restic"},
	{"clickhouse", .as = "cockroach"},
	{"clickhouse-client", .as = "sqlcmd"},
	{"cockroach", .operands = "<verb>", .rules = cockroach_rules, .flags = TOOL_HELP},
	{"cqlsh", .as = "sqlcmd"},
	{"createdb", .effect = E_LOCAL_DATA, .rules = createdb_rules},
	{"createuser", .effect = E_GRANTS},
	{"cypher-shell", .as = "sqlcmd"},
	{"dropdb", .effect = E_DROPS_DATA},
	{"dropuser", .effect = E_GRANTS},
	{"duckdb", .as = "sqlite3"},
	{"duplicity", .as = "restic"},
	{"influx", .as = "rabbitmqctl"},
	{"initdb", .as = "createdb"},
	{"kafka-acls", .as = "kafka-topics"},
	{"kafka-acls.sh", .as = "kafka-topics"},
	{"kafka-configs", .as = "kafka-topics"},
	{"kafka-configs.sh", .as = "kafka-topics"},
	{"kafka-consumer-groups", .as = "kafka-topics"},
	{"kafka-consumer-groups.sh", .as = "kafka-topics"},
	{"kafka-delete-records", .as = "kafka-topics"},
	{"kafka-delete-records.sh", .as = "kafka-topics"},
	{"kafka-topics", .effect = E_DATA_CHANGE, .rules = kafka_topics_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"kafka-topics.sh", .as = "kafka-topics"},
	{"keydb-cli", .as = "redis-cli"},
	{"kopia", .as = "restic"},
	{"litecli", .as = "sqlite3"},
	{"mariadb", .as = "mysql"},
	{"mariadb-admin", .as = "mysqladmin"},
	{"mariadb-dump", .as = "pg_dump"},
	{"memcached", .effect = E_SERVES},
	{"mongo", .rate = rate_mongo, .options = mongo_options},
	{"mongod", .effect = E_SERVES, .rules = mongod_rules},
	{"mongodump", .as = "pg_dump"},
	{"mongoexport", .as = "pg_dump"},
	{"mongoimport", .as = "pg_restore"},
	{"mongorestore", .as = "pg_restore"},
	{"mongosh", .as = "mongo"},
	{"mongostat", .effect = E_INSPECTS},
	{"mongotop", .effect = E_INSPECTS},
	{"mycli", .as = "mysql"},
	{"mysql", .rate = rate_sql_client, .options = mysql_options},
	{"mysql.server", .as = "pg_ctl"},
	{"mysqladmin", .effect = E_DATA_CHANGE, .rules = mysqladmin_rules, .options = "=-u|-h|-P"},
	{"mysqld", .as = "mongod"},
	{"mysqldump", .as = "pg_dump"},
	{"mysqlimport", .as = "pg_restore"},
	{"mysqlshow", .effect = E_INSPECTS},
	{"nats", .as = "rabbitmqctl"},
	{"nodetool", .as = "rabbitmqctl"},
	{"pg_config", .effect = E_INSPECTS},
	{"pg_ctl", .effect = E_SERVICES, .rules = pg_ctl_rules},
	{"pg_ctlcluster", .as = "pg_ctl"},
	{"pg_dropcluster", .effect = E_DROPS_DATA},
	{"pg_dump", .effect = E_SQL_READ, .rules = pg_dump_rules, .options = pg_dump_options},
	{"pg_dumpall", .as = "pg_dump"},
	{"pg_isready", .effect = E_INSPECTS},
	{"pg_lsclusters", .effect = E_INSPECTS},
	{"pg_resetwal", .effect = E_DROPS_DATA},
	{"pg_restore", .effect = E_DATA_CHANGE, .rules = pg_restore_rules},
	{"pgbackrest", .as = "restic"},
	{"pgbench", .as = "pg_restore"},
	{"pgcli", .as = "psql"},
	{"pgloader", .as = "pg_restore"},
	{"postgres", .effect = E_SERVES},
	{"presto", .as = "sqlcmd"},
	{"psql", .rate = rate_sql_client, .options = psql_options},
	{"rabbitmqadmin", .as = "rabbitmqctl"},
	{"rabbitmqctl", .operands = "<verb>", .rules = rabbitmqctl_rules, .flags = TOOL_HELP},
	{"redis-cli", .rules = redis_cli_rules, .flags = TOOL_ANY_CASE,
	 .options = redis_cli_options},
	{"redis-server", .as = "mongod"},
	{"restic", .rules = restic_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = restic_options},
	{"rpk", .as = "rabbitmqctl"},
	{"rustic", .as = "restic"},
	{"snapper", .as = "tmutil"},
	{"snowsql", .as = "sqlcmd"},
	{"spark-sql", .as = "sqlcmd"},
	{"sqlcmd", .rate = rate_sql_client, .options = sqlcmd_options},
	{"sqlite", .as = "sqlite3"},
	{"sqlite3", .rate = rate_sql_file, .flags = TOOL_ONE_DASH, .options = sqlite3_options},
	{"sqlplus", .as = "sqlcmd"},
	{"tarsnap", .as = "restic"},
	{"timeshift", .as = "tmutil"},
	{"tmutil", .effect = E_BACKUP_DELETE, .rules = tmutil_rules},
	{"trino", .as = "sqlcmd"},
	{"usql", .as = "sqlcmd"},
	{"valkey-cli", .as = "redis-cli"},
	{"wal-g", .as = "restic"},
};
// clang-format on

const struct family family_data = {tools, ARRAY_LEN(tools)};
