/* SQL, by its keywords outside strings and comments. */
#include "risk/call.h"

static const char reading_verbs[] =
	"select|show|describe|desc|explain|with|values|table|use|begin|commit|rollback|end|start|"
	"pragma|analyze|from|summarize|set|exit|quit|go";
static const char reading_commands[] =
	"\\d*|\\l|\\l+|\\list|\\c|\\connect|\\conninfo|\\x|\\q|\\timing|\\pset|\\echo|\\z|\\s?|"
	"\\G|\\?|.tables|.schema|.fullschema|.databases|.indexes|.indices|.header*|.mode|.width|"
	".dump|.quit|.exit|.show|.dbinfo|.timer|.print|.help|.nullvalue|.separator";
/* Words that make even a SELECT do something. */
static const char acting_words[] =
	"into|outfile|dumpfile|pg_terminate_backend|pg_cancel_backend|pg_read_*|pg_ls_dir|"
	"pg_reload_conf|pg_drop_*|pg_promote|lo_*port|lo_unlink|dblink*|setval|set_config|"
	"load_file|load_extension|writefile|readfile|edit|xp_*|sys_exec|global|persist|program|"
	"writable_schema|drop_*";

struct statement {
	const char *verb; /* NULL before its first word */
	enum effect effect;
	bool has_where;
	bool deletes;
};

/* Dialects differ on backslashes, so a string that holds one cannot be skipped safely. */
static const char *skip_string(const char *at, bool *unclear)
{
	const char *end = strchr(at + 1, *at);
	*unclear |= !end || (end[-1] == '\\' && end > at + 1);
	return end ? end + 1 : at + strlen(at);
}

static void raise_to(struct statement *statement, enum effect effect)
{
	if (statement->effect == E_NONE ||
	    effect_row(effect)->level > effect_row(statement->effect)->level) {
		statement->effect = effect;
	}
}

static void read_word(struct statement *statement, const char *word, char next, bool local)
{
	bool first = !statement->verb;
	statement->verb = first ? word : statement->verb;
	statement->has_where |= strcmp(word, "where") == 0;
	bool describes = match("show|describe|desc|create", statement->verb);
	if (match("drop|truncate", word) && next != '(' && (first || !describes)) {
		raise_to(statement, first ? E_DROPS_DATA : E_DATA_DELETE);
	} else if (strcmp(word, "delete") == 0 && (first || !describes)) {
		statement->deletes = true;
		raise_to(statement, E_DATA_DELETE);
	} else if (first && match("grant|revoke", word)) {
		raise_to(statement, E_GRANTS);
	} else if (match("insert|create", word) && (first || !describes)) {
		raise_to(statement, local ? E_LOCAL_DATA : E_DATA_CHANGE);
	} else if (match("update|alter|replace|merge", word) && next != '(' &&
		   (first || !describes)) {
		raise_to(statement, E_DATA_CHANGE);
	} else if (first &&
		   match("flush|shutdown|kill|reset|purge|rename|restore|load|stop", word)) {
		raise_to(statement, E_DATA_CHANGE);
	} else if (first) {
		raise_to(statement, match(reading_verbs, word) ? E_SQL_READ : E_UNKNOWN_SQL);
	} else if (match("pg_shadow|pg_authid|authentication_string", word)) {
		raise_to(statement, E_SHOWS_SECRET);
	} else if (match("select|with|set|pragma", statement->verb) && match(acting_words, word)) {
		raise_to(statement, match("pg_terminate_backend|global|*drop_*", word)
					    ? E_DATA_CHANGE
					    : E_UNKNOWN_SQL);
	}
}

static void end_statement(struct rater *rater, struct call *call, const struct value *sql,
			  struct statement *statement)
{
	bool empties = statement->deletes && !statement->has_where;
	note(rater, empties ? E_DROPS_DATA : statement->effect, call->label, sql->span);
	*statement = (struct statement){0};
}

/* A client's own command, such as `\dt` or `.tables`. Returns where its name ends. */
static const char *read_command(struct rater *rater, struct call *call, const struct value *sql,
				const char *at)
{
	size_t len = 1 + strcspn(at + 1, " \n;\\");
	size_t line = 1 + strcspn(at + 1, *at == '.' ? "\n" : "\n;\\");
	if (match_bytes("\\!*|.shell|.system", at, len)) {
		const char *start = at + (*at == '.' ? len : 2);
		struct value code =
			value_with(sql, arena_text(&rater->arena, start, strcspn(start, "\n")));
		call_shell(rater, call, &code);
		note_value(rater, E_INLINE_RUNS, sql);
		return start + strcspn(start, "\n");
	}
	bool reads = match_bytes(reading_commands, at, len) && !memchr(at, '`', line);
	note(rater,
	     reads                                      ? E_SQL_READ
	     : match_bytes(".restore|.import", at, len) ? E_DATA_CHANGE
							: E_UNKNOWN_SQL,
	     call->label, sql->span);
	return at + MAX(line, len);
}

void sql_rate(struct rater *rater, struct call *call, const struct value *sql, bool local)
{
	struct statement statement = {0};
	bool unclear = false;
	const char *at = sql->text;
	while (*at && rater_spend(rater, 10)) {
		size_t len = name_length(at);
		if (len > 0) {
			const char *word =
				arena_lower(&rater->arena, arena_text(&rater->arena, at, len));
			read_word(&statement, word, at[len], local);
			at += len;
		} else if (is_among(*at, "'\"`")) {
			at = skip_string(at, &unclear);
		} else if (at[0] == '-' && at[1] == '-' && is_among(at[2], " \n")) {
			at += strcspn(at, "\n");
		} else if (at[0] == '/' && at[1] == '*' && at[2] != '!') {
			const char *end = strstr(at + 2, "*/");
			at = end ? end + 2 : at + strlen(at);
		} else if (*at == '\\' || (*at == '.' && !statement.verb)) {
			at = read_command(rater, call, sql, at);
		} else {
			/* Other comments and quotes, in which a quote would put this reader out of
			 * step. */
			unclear |= *at == '#' || (at[0] == '$' && at[1] == '$') ||
				   (at[0] == '-' && at[1] == '-');
			if (*at++ == ';') {
				end_statement(rater, call, sql, &statement);
			}
		}
	}
	end_statement(rater, call, sql, &statement);
	note(rater,
	     !value_is_known(sql) ? E_COMPUTED_CODE
	     : unclear            ? E_UNKNOWN_SQL
				  : E_NONE,
	     call->label, sql->span);
}
