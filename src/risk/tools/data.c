/* Databases and message queues. */
#include "risk/tools/family.h"

// clang-format off
static const char psql_options[] =
	"=-h|--host|-p|--port|-U|--username|-d|--dbname|-v|--set|-F|-R|-P %-c|--command <-f|"
	"--file >-o|--output|-L|--log-file";

static const char mysql_options[] =
	"=-h|--host|-P|--port|-u|--user|-D|--database|-S|--socket %-e|--execute|--init-command "
	"!--pager >--tee";

static const char sqlcmd_options[] =
	"=-S|-U|-P|-d|-h|-u|-p|--host %-Q|-q|--query|-e|--execute|-c <-i|-f|--file";

static const struct rule cockroach_rules[] = {
	{"sql|client|local", .as = "sqlcmd"},
	{0},
};

static const char sqlite3_options[] = "=-separator|-nullvalue|-newline %-cmd|-c|-s <-init|-f";

static const char mongo_options[] =
	"=--host|--port|-u|-p|--username|--password|--authenticationDatabase|-f|--file %--eval";

static const struct rule redis_cli_rules[] = {
	{"--cluster=check|--cluster=info", .effect = E_SQL_READ},
	{"--eval|--pipe|--cluster|--lru-test", .effect = E_DATA_CHANGE},
	{"flushall|flushdb", .effect = E_DROPS_DATA},
	{"del|unlink|?del|*.del|srem|zrem*|lrem|ltrim|xtrim|*expire|*expireat|*getdel|*pop*|"
	 "ft.drop*", .effect = E_DATA_DELETE},
	{"config get ~*pass*|*auth*", .effect = E_SHOWS_SECRET},
	{"acl list|getuser", .effect = E_SHOWS_SECRET},
	{"*store|*getex", .effect = E_DATA_CHANGE},
	{"config|client|cluster|slowlog|acl|module|function|sentinel get*|list|info|id|nodes|"
	 "slots|shards|keyslot|len|whoami|users|cat|master|masters|replicas", .effect = E_SQL_READ},
	{"memory|latency|object usage|*stats|doctor|latest|history|encoding|freq|idletime|refcount",
	 .effect = E_SQL_READ},
	{"ping|info|get|mget|keys|scan|?scan|type|ttl|pttl|*expiretime|exists|dbsize|dump|"
	 "randomkey|strlen|getrange|getbit|bitcount|bitpos|pfcount", .effect = E_SQL_READ},
	{"hget|hgetall|hmget|hkeys|hvals|hlen|hstrlen|hexists|lrange|llen|lindex|lpos|smembers|"
	 "scard|s*ismember|sinter|sunion|sdiff|?randmember", .effect = E_SQL_READ},
	{"zrange*|zrevrange*|zcard|z*score|z*rank|z*count|xrange|xrevrange|xlen|xinfo|xread|"
	 "xpending|geopos|geodist|geosearch", .effect = E_SQL_READ},
	{"json.get|json.mget|json.type|ft.search|ft.info|ft._list|ts.get|ts.range|ts.info",
	 .effect = E_SQL_READ},
	{"command|pubsub|monitor|time|role|lastsave|echo|select|subscribe|psubscribe|multi|exec|"
	 "quit", .effect = E_SQL_READ},
	{"$ --scan|--stat|--*keys|--latency*|--rdb|-v|--help", .effect = E_SQL_READ},
	{"$", .rate = rate_redis_input},
	{"*", .effect = E_DATA_CHANGE},
	{0},
};
static const char redis_cli_options[] =
	"=-h|-p|-a|-n|-u|-s|-r|-i|-t|-d|--user|--pass|--pattern|--count|--eval|--cluster|--cacert|"
	"--cert|--key|--sni >--rdb";

static const struct rule createdb_rules[] = {
	{"-h|--host !-h=localhost|-h=127.0.0.1|--host=localhost|--host=127.0.0.1",
	 .effect = E_DATA_CHANGE},
	{0},
};

static const struct rule pg_dumpall_rules[] = {
	{"-g|--globals-only|-r|--roles-only !--no-role-passwords", .effect = E_SHOWS_SECRET},
	{0},
};
static const char pg_dump_options[] = "=-h|-p|-U|-d|-t|-T|-n|-N|-F|-j|-Z >-f|--file";

static const struct rule mysqldump_rules[] = {
	{"--delete-master-logs|--delete-source-logs", .effect = E_DATA_DELETE},
	{0},
};
static const char mysqldump_options[] = "=-h|-P|-u >-r|--result-file|-T|--tab";

static const struct rule pg_restore_rules[] = {
	{"-l|--list|-f|--file !-d|--dbname", .effect = E_READS},
	{"-c|--clean", .effect = E_DROPS_DATA},
	{0},
};

static const struct rule mongorestore_rules[] = {
	{"--dryRun", .effect = E_DRY_RUN},
	{"--drop|--delete", .effect = E_DROPS_DATA},
	{0},
};

static const struct rule pg_ctl_rules[] = {
	{"~status !~start|stop|restart|reload|promote|kill", .effect = E_INSPECTS},
	{0},
};

/* It takes any number of commands. */
static const struct rule mysqladmin_rules[] = {
	{"~drop", .effect = E_DROPS_DATA},
	{"~shutdown|kill|*password|create|flush*|refresh|reload|start*|stop*",
	 .effect = E_DATA_CHANGE},
	{"ping|stat*|ver*|proc*|var*|ext*", .effect = E_SQL_READ},
	{0},
};

static const struct rule kafka_topics_rules[] = {
	{"--delete*|--remove|--offset-json-file", .effect = E_DATA_DELETE},
	{"--list|--describe|--verify|--reset-offsets !--alter|--create|--add|--execute",
	 .effect = E_QUERIES},
	{0},
};

/* Reading as a member of a group moves the group's offsets. */
static const struct rule kcat_rules[] = {
	{"-P|-G|--group", .effect = E_DATA_CHANGE},
	{"-C|-L|-Q|--topic|--include", .effect = E_QUERIES},
	{0},
};

/* Clients of brokers and clustered stores. */
static const struct rule rabbitmqctl_rules[] = {
	{"force_reset|reset", .effect = E_DROPS_DATA},
	{"export_definitions|export", .effect = E_MAY_SHOW_SECRET},
	{"eval|set_*|add_*|change_*|close_*|join_*|forget_*|declare|pub|produce",
	 .effect = E_REMOTE_CHANGE},
	{"cluster_status|report|environment|check_*|node_health_check|sub|subscribe|rtt",
	 .effect = E_QUERIES},
	{"ring|netstats|tpstats|*stats|*histograms|*info", .effect = E_QUERIES},
	{"get ~ackmode=ack_requeue_false|ackmode=reject_requeue_false|requeue=false",
	 .effect = E_DATA_DELETE},
	{"topics|groups|nodes|topology $", .effect = E_QUERIES},
	{"switchover|reinit", .effect = E_REMOTE_CHANGE},
	{"* consume|report", .effect = E_QUERIES},
	{"auth list|ls|find", .effect = E_SHOWS_SECRET},
	{0},
};

static const struct rule airflow_rules[] = {
	{"connections get|list|export", .effect = E_SHOWS_SECRET},
	{"variables get <variable>", .effect = E_QUERIES},
	{"config list|get-value", .effect = E_MAY_SHOW_SECRET},
	{"db reset", .effect = E_DROPS_DATA},
	{"db clean", .effect = E_DATA_DELETE},
	{"* backfill|unpause", .effect = E_REMOTE_CHANGE},
	{0},
};

static const struct rule mongod_rules[] = {
	{"--repair|--single|--init-file|--replicaof|--slaveof", .effect = E_DATA_CHANGE},
	{"--shutdown", .effect = E_SERVICES},
	{"--skip-grant-tables|--protected-mode", .effect = E_WEAKENS},
	{"--bind_ip_all|--bind*=0.0.0.0", .effect = E_EXPOSES},
	{0},
};

static const struct rule mysqlcheck_rules[] = {
	{"!-r|--repair|--auto-repair|-o|--optimize|--safe-recover|-f|--force",
	 .effect = E_SQL_READ},
	{0},
};

static const struct rule sqlite_utils_rules[] = {
	{"tables|views|schema|rows|indexes|triggers|dump|search <secret>", .effect = E_SQL_READ},
	{"drop-*", .effect = E_DROPS_DATA},
	{0},
};

static const struct rule mosquitto_sub_rules[] = {
	{"--remove-retained", .effect = E_DATA_DELETE},
	{0},
};

static const struct tool tools[] = {
	{"airflow", .operands = "<verb>", .rules = airflow_rules, .flags = TOOL_HELP},
	{"arangorestore", .effect = E_DATA_CHANGE},
	{"beeline", .as = "sqlcmd"},
	{"bsondump", .effect = E_READS},
	{"clickhouse", .as = "cockroach"},
	{"clickhouse-client", .as = "sqlcmd"},
	{"cockroach", .operands = "<verb>", .rules = cockroach_rules, .flags = TOOL_HELP},
	{"couchbase-cli", .as = "rabbitmqctl"},
	{"cqlsh", .as = "sqlcmd"},
	{"createdb", .effect = E_LOCAL_DATA, .rules = createdb_rules, .options = "=-h|--host"},
	{"createuser", .effect = E_GRANTS},
	{"cypher-shell", .as = "sqlcmd"},
	{"dropdb", .effect = E_DROPS_DATA},
	{"dropuser", .effect = E_GRANTS},
	{"duckdb", .as = "sqlite3"},
	{"gh-ost", .effect = E_DATA_CHANGE},
	{"influx", .as = "rabbitmqctl"},
	{"initdb", .effect = E_LOCAL_DATA, .operands = "<write>",
	 .options = "=-U|-A|-E|--locale >-D|--pgdata"},
	{"kaf", .as = "rabbitmqctl"},
	{"kafka-acls", .as = "kafka-topics"},
	{"kafka-acls.sh", .as = "kafka-topics"},
	{"kafka-broker-api-versions", .effect = E_QUERIES},
	{"kafka-broker-api-versions.sh", .effect = E_QUERIES},
	{"kafka-configs", .as = "kafka-topics"},
	{"kafka-configs.sh", .as = "kafka-topics"},
	{"kafka-console-consumer", .as = "kcat"},
	{"kafka-console-consumer.sh", .as = "kcat"},
	{"kafka-console-producer", .as = "kafka-topics"},
	{"kafka-console-producer.sh", .as = "kafka-topics"},
	{"kafka-consumer-groups", .as = "kafka-topics"},
	{"kafka-consumer-groups.sh", .as = "kafka-topics"},
	{"kafka-delete-records", .as = "kafka-topics"},
	{"kafka-delete-records.sh", .as = "kafka-topics"},
	{"kafka-get-offsets", .effect = E_QUERIES},
	{"kafka-get-offsets.sh", .effect = E_QUERIES},
	{"kafka-log-dirs", .effect = E_QUERIES},
	{"kafka-log-dirs.sh", .effect = E_QUERIES},
	{"kafka-reassign-partitions", .as = "kafka-topics"},
	{"kafka-reassign-partitions.sh", .as = "kafka-topics"},
	{"kafka-storage", .as = "kafka-topics"},
	{"kafka-storage.sh", .as = "kafka-topics"},
	{"kafka-topics", .effect = E_DATA_CHANGE, .rules = kafka_topics_rules, .flags = TOOL_HELP},
	{"kafka-topics.sh", .as = "kafka-topics"},
	{"kafkacat", .as = "kcat"},
	{"kafkactl", .as = "rabbitmqctl"},
	{"kcat", .rules = kcat_rules, .flags = TOOL_HELP, .options = "=-b|-t|-X|-o|-f"},
	{"kcl", .as = "rabbitmqctl"},
	{"keydb-cli", .as = "redis-cli"},
	{"litecli", .as = "sqlite3"},
	{"mariadb", .as = "mysql"},
	{"mariadb-admin", .as = "mysqladmin"},
	{"mariadb-check", .as = "mysqlcheck"},
	{"mariadb-dump", .as = "mysqldump"},
	{"memcached", .effect = E_SERVES},
	{"memcflush", .effect = E_DROPS_DATA},
	{"mongo", .rate = rate_mongo, .options = mongo_options},
	{"mongod", .effect = E_SERVES, .rules = mongod_rules,
	 .options = "=--bind|--bind_ip|--bind-address >--dbpath|--logpath|--dir"},
	{"mongodump", .effect = E_SQL_READ, .options = "=-h|-u|-d|-c|-f|-q >-o|--out"},
	{"mongoexport", .as = "mongodump"},
	{"mongoimport", .as = "mongorestore"},
	{"mongorestore", .effect = E_DATA_CHANGE, .rules = mongorestore_rules},
	{"mongosh", .as = "mongo"},
	{"mongostat", .effect = E_INSPECTS},
	{"mongotop", .effect = E_INSPECTS},
	{"mosquitto_pub", .effect = E_REMOTE_CHANGE},
	{"mosquitto_sub", .effect = E_QUERIES, .rules = mosquitto_sub_rules},
	{"mycli", .as = "mysql"},
	{"myisamchk", .effect = E_DATA_CHANGE},
	{"myloader", .effect = E_DATA_CHANGE},
	{"mysql", .rate = rate_sql_client, .flags = TOOL_ABBREVIATES, .options = mysql_options},
	{"mysql.server", .as = "pg_ctl"},
	{"mysql_config", .effect = E_INSPECTS},
	{"mysql_secure_installation", .effect = E_DATA_CHANGE},
	{"mysql_upgrade", .effect = E_DATA_CHANGE},
	{"mysqladmin", .effect = E_DATA_CHANGE, .rules = mysqladmin_rules,
	 .options = "=-u|--user|-h|--host|-P|--port|-S|-i"},
	{"mysqlbinlog", .effect = E_READS},
	{"mysqlcheck", .effect = E_DATA_CHANGE, .rules = mysqlcheck_rules,
	 .flags = TOOL_ABBREVIATES},
	{"mysqld", .as = "mongod"},
	{"mysqldump", .effect = E_SQL_READ, .rules = mysqldump_rules, .flags = TOOL_ABBREVIATES,
	 .options = mysqldump_options},
	{"mysqldumpslow", .effect = E_READS},
	{"mysqlimport", .as = "mongorestore"},
	{"mysqlshow", .effect = E_INSPECTS},
	{"nats", .as = "rabbitmqctl"},
	{"neo4j-admin", .as = "rabbitmqctl"},
	{"nodetool", .as = "rabbitmqctl"},
	{"patronictl", .as = "rabbitmqctl"},
	{"pg_archivecleanup", .effect = E_BACKUP_DELETE},
	{"pg_config", .effect = E_INSPECTS},
	{"pg_controldata", .effect = E_INSPECTS},
	{"pg_ctl", .effect = E_SERVICES, .rules = pg_ctl_rules},
	{"pg_ctlcluster", .as = "pg_ctl"},
	{"pg_dropcluster", .effect = E_DROPS_DATA},
	{"pg_dump", .effect = E_SQL_READ, .flags = TOOL_ABBREVIATES, .options = pg_dump_options},
	{"pg_dumpall", .effect = E_SQL_READ, .rules = pg_dumpall_rules, .flags = TOOL_ABBREVIATES,
	 .options = "=-h|-p|-U|-d|-l >-f|--file"},
	{"pg_format", .effect = E_READS},
	{"pg_isready", .effect = E_INSPECTS},
	{"pg_lsclusters", .effect = E_INSPECTS},
	{"pg_repack", .effect = E_DATA_CHANGE},
	{"pg_resetwal", .effect = E_DROPS_DATA},
	{"pg_restore", .effect = E_DATA_CHANGE, .rules = pg_restore_rules,
	 .flags = TOOL_ABBREVIATES, .options = pg_dump_options},
	{"pg_rewind", .effect = E_DATA_CHANGE},
	{"pg_upgrade", .effect = E_DATA_CHANGE},
	{"pg_upgradecluster", .effect = E_DATA_CHANGE},
	{"pg_waldump", .effect = E_READS},
	{"pgbadger", .effect = E_WRITES_FILES},
	{"pgbench", .as = "mongorestore"},
	{"pgcli", .as = "psql"},
	{"pgloader", .as = "mongorestore"},
	{"postgres", .as = "mongod"},
	{"presto", .as = "sqlcmd"},
	{"psql", .rate = rate_sql_client, .flags = TOOL_ABBREVIATES, .options = psql_options},
	{"pt-archiver", .effect = E_DATA_CHANGE},
	{"pt-kill", .effect = E_DATA_CHANGE},
	{"pt-online-schema-change", .effect = E_DATA_CHANGE},
	{"pt-query-digest", .effect = E_READS},
	{"pt-table-sync", .effect = E_DATA_CHANGE},
	{"pulsar-admin", .as = "rabbitmqctl"},
	{"rabbitmq-diagnostics", .as = "rabbitmqctl"},
	{"rabbitmq-plugins", .as = "rabbitmqctl"},
	{"rabbitmqadmin", .as = "rabbitmqctl"},
	{"rabbitmqctl", .operands = "<verb>", .rules = rabbitmqctl_rules, .flags = TOOL_HELP,
	 .options = "=-n|--node|-p|--vhost|-s|--server|-h|-H|-u"},
	{"redis-benchmark", .effect = E_DATA_CHANGE},
	{"redis-cli", .rules = redis_cli_rules, .flags = TOOL_ANY_CASE | TOOL_STOPS,
	 .options = redis_cli_options},
	{"redis-server", .as = "mongod"},
	{"reindexdb", .effect = E_DATA_CHANGE},
	{"repmgr", .as = "rabbitmqctl"},
	{"rpk", .as = "rabbitmqctl"},
	{"snowsql", .as = "sqlcmd"},
	{"spark-sql", .as = "sqlcmd"},
	{"sqlcmd", .rate = rate_sql_client, .options = sqlcmd_options},
	{"sqldiff", .effect = E_INSPECTS},
	{"sqlite", .as = "sqlite3"},
	{"sqlite-utils", .rules = sqlite_utils_rules, .flags = TOOL_HELP},
	{"sqlite3", .rate = rate_sql_file, .flags = TOOL_ONE_DASH, .options = sqlite3_options},
	{"sqlite3_analyzer", .effect = E_INSPECTS},
	{"sqlplus", .as = "sqlcmd"},
	{"trino", .as = "sqlcmd"},
	{"usql", .as = "sqlcmd"},
	{"vacuumdb", .effect = E_DATA_CHANGE},
	{"valkey-cli", .as = "redis-cli"},
	{"valkey-server", .as = "mongod"},
};
// clang-format on

const struct family family_data = {tools, ARRAY_LEN(tools)};
