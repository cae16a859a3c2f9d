/* Database clients: where their statements come from. */
#include "risk/programs/programs.h"

static void rate_input(struct rater *rater, struct call *call, struct stream input,
		       enum database database)
{
	if (input.content.text) {
		sql_rate(rater, call, &input.content, database);
	} else {
		/* A dump or a script that cannot be seen is there to change something. */
		call_note(rater, call, input.open ? E_DATA_CHANGE : E_INTERACTIVE);
	}
}

static bool rate_statements(struct rater *rater, struct call *call, enum database database)
{
	bool found = false;
	options_apply(rater, call, call->words.count);
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (option->value.text && option->role == ROLE_SQL) {
			sql_rate(rater, call, &option->value, database);
			found = true;
		} else if (option->value.text && option->role == ROLE_READ) {
			bool piped = strcmp(option->value.text, "-") == 0;
			rate_input(rater, call,
				   piped ? call->input : files_read(rater, &option->value),
				   database);
			found = true;
		}
	}
	return found;
}

/* Options with the role of SQL hold statements, and those that are read hold scripts. */
void rate_sql_client(struct rater *rater, struct call *call)
{
	bool found = rate_statements(rater, call, DATABASE_SERVER);
	if (call->operands.count > 1 && strcmp(call->operands.items[0].text, "query") == 0) {
		sql_rate(rater, call, &call->operands.items[1], DATABASE_SERVER);
		found = true;
	}
	if (!found && option_find(call, "-l|--list|-V|--version|--help")) {
		call_note(rater, call, E_SQL_READ);
	} else if (!found || call->input.open) {
		rate_input(rater, call, call->input, DATABASE_SERVER);
	}
}

/* Whether statements may reach past the database that they start in. */
static bool may_leave(struct rater *rater, const char *sql)
{
	return sql &&
	       (!rater_spend(rater, 10 * strlen(sql)) ||
		match("*attach*|*.op*|*.conn*|*.read*|*secret*", arena_lower(&rater->arena, sql)));
}

static bool stays_in_memory(struct rater *rater, const struct call *call)
{
	bool stays =
		(call->operands.count == 0 || match(":memory:", call->operands.items[0].text)) &&
		!option_find(call, "-init|-f") && !may_leave(rater, call->input.content.text);
	for (size_t i = 1; stays && i < call->words.count; i++) {
		stays = !may_leave(rater, call->words.items[i].text);
	}
	return stays;
}

/* sqlite3 and duckdb: a file, then statements. */
void rate_sql_file(struct rater *rater, struct call *call)
{
	enum database database = stays_in_memory(rater, call) ? DATABASE_MEMORY : DATABASE_FILE;
	bool found = rate_statements(rater, call, database) || option_find(call, "-version|-help");
	enum risk_level before = rater->peak;
	for (size_t i = 1; i < call->operands.count; i++) {
		sql_rate(rater, call, &call->operands.items[i], database);
		found = true;
	}
	if (!found || call->input.open) {
		rate_input(rater, call, call->input, database);
	}
	if (call->operands.count > 0 && database == DATABASE_FILE) {
		call_read(rater, call, &call->operands.items[0]);
		if (rater->peak > before) {
			files_write(rater, &call->operands.items[0]);
		}
	}
}

void rate_sql_operands(struct rater *rater, struct call *call)
{
	if (call->operands.count == 0) {
		rate_input(rater, call, call->input, DATABASE_SERVER);
	} else {
		struct value sql = values_join(rater, call->operands);
		sql_rate(rater, call, &sql, DATABASE_SERVER);
	}
}

/* Each line is a command, as it would be given in operands. */
void rate_redis_input(struct rater *rater, struct call *call)
{
	const struct value *script = &call->input.content;
	if (!script->text || !value_is_known(script)) {
		call_note(rater, call, call->input.open ? E_DATA_CHANGE : E_INTERACTIVE);
		return;
	}
	call_note(rater, call, E_SQL_READ);
	for (const char *at = script->text; *at && rater_spend(rater, 100);) {
		struct values words = {0};
		ARENA_PUSH(&rater->arena, &words, call->words.items[0]);
		ARENA_PUSH(&rater->arena, &words, value_with(script, "--"));
		for (at += strspn(at, " \t\r\n"); *at && *at != '\n'; at += strspn(at, " \t\r")) {
			size_t len = strcspn(at, " \t\r\n");
			ARENA_PUSH(&rater->arena, &words,
				   value_with(script, arena_text(&rater->arena, at, len)));
			at += len;
		}
		if (words.count > 2) {
			call_as(rater, call, "redis-cli", words);
		}
	}
}

static enum effect method_effect(const char *name, size_t len)
{
	static const struct rule methods[] = {
		{"drop|dropDatabase", .effect = E_DROPS_DATA},
		{"drop*|delete*|remove*|findOneAndDelete", .effect = E_DATA_DELETE},
		{"insert*|update*|replace*|save|create*|rename*|bulkWrite|find*And*|shutdown*|"
		 "grant*|revoke*|changeUser*|killOp|stepDown|reconfig|initiate|fsyncLock",
		 .effect = E_DATA_CHANGE},
		{"find|findOne|count*|estimated*|distinct|stats|limit|sort|skip|pretty|toArray|"
		 "explain|get*|list*|print*|version|serverStatus|status|hello|aggregate|ObjectId|"
		 "ISODate|stringify|Date|forEach|map|filter|join|keys|log|function|if|for|"
		 "project|projection|hint|next|hasNext|itcount|*Size|currentOp|hostInfo|isMaster|"
		 "ping|conf|tojson",
		 .effect = E_SQL_READ},
	};
	for (size_t i = 0; i < ARRAY_LEN(methods); i++) {
		if (match_bytes(methods[i].pattern, name, len)) {
			return methods[i].effect;
		}
	}
	return E_UNKNOWN_SQL;
}

void rate_mongo(struct rater *rater, struct call *call)
{
	struct values scripts = {0};
	for (size_t i = 0; i < call->options.count; i++) {
		if (call->options.items[i].role == ROLE_SQL && call->options.items[i].value.text) {
			ARENA_PUSH(&rater->arena, &scripts, call->options.items[i].value);
		}
	}
	if (call->input.content.text) {
		ARENA_PUSH(&rater->arena, &scripts, call->input.content);
	}
	struct value code = values_join(rater, scripts);
	bool unclear = scripts.count == 0 || code.computed || strstr(code.text, "$out") ||
		       strstr(code.text, "$merge") || strstr(code.text, "showCredentials") ||
		       strstr(code.text, "](") || strchr(code.text, '`') ||
		       option_find(call, "-f|--file") || call->operands.count > 1 ||
		       (call->operands.count == 1 && match("*.js", call->operands.items[0].text));
	for (const char *at = code.text; *at; at += MAX(name_length(at), 1)) {
		size_t len = name_length(at);
		const char *open = at + len + (len > 0 ? strspn(at + len, " ") : 0);
		if (len == 0 || *open != '(') {
			continue;
		}
		/* A command's name is the first key of its document. */
		const char *key = open + strspn(open, "({ \"'");
		bool command = match_bytes("runCommand|adminCommand", at, len);
		call_note(rater, call,
			  command ? method_effect(key, name_length(key)) : method_effect(at, len));
	}
	call_note(rater, call, unclear ? E_UNKNOWN_SQL : E_SQL_READ);
}
