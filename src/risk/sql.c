/* SQL, by its keywords outside strings and comments. */
#include "risk/call.h"
#include "risk/files.h"

static const char reading_verbs[] =
	"select|show|describe|desc|explain|with|values|table|use|begin|commit|rollback|end|start|"
	"savepoint|pragma|analyze|from|summarize|set|copy|exit|quit|go|status|check|checksum";
static const char changing_verbs[] = "flush|shutdown|kill|reset|purge|rename|restore|load|stop|"
				     "change|reassign|refresh|source|lock";
/* After these, a word such as DELETE is only mentioned. */
static const char describing_verbs[] = "show|describe|desc|create|grant|revoke|explain";
static const char reading_commands[] =
	"\\d*|\\l|\\l+|\\list|\\c|\\connect|\\conninfo|\\x|\\q|\\timing|\\pset|\\echo|\\z|\\s?|\\a|"
	"\\t|\\set|\\encoding|\\h|\\?|.tables|.table|.schema|.fullschema|.databases|.indexes|"
	".indices|.header*|.mode|.width|.dump|.quit|.exit|.show|.dbinfo|.timer|.timeout|.print|"
	".help|.nullvalue|.separator|.eqp|.stats|.echo|.bail|.version";
/* Words that make even a SELECT do something. SQL Server needs no `;` before its own. */
static const char acting_words[] = "into|writable_schema|prepared|exec|execute|dbcc|deny|xp_*";
static const char unknown_functions[] =
	"pg_read_*|pg_ls_dir|pg_file_*|lo_*port|dblink*|set_config|load_file|load_extension|"
	"writefile|readfile|edit|sys_exec|query_to_xml|http*|nextval|getenv";
static const char changing_functions[] =
	"pg_terminate_backend|pg_cancel_backend|pg_reload_conf|pg_promote|pg_create_*|pg_switch_*|"
	"pg_*_reset*|pg_wal_replay_*|lo_unlink|setval|*drop_*|delete_*|*_delete|purge_*|truncate_*|"
	"reset_*|remove_*|create_*|update_*|insert_*|add_*_policy|*schedule|cleanup*|clear_*";

struct statement {
	const char *verb; /* NULL before its first word */
	const char *last; /* the word before this one */
	enum effect effect;
	int depth; /* of parentheses */
	bool describes;
	bool has_where;
	bool deletes;
	bool wants_password; /* it selects that column, or all of them */
	bool of_client;      /* psql's \copy, which ends with its line and uses files here */
};

struct reader {
	struct rater *rater;
	struct call *call;
	const struct value *sql;
	bool local;
	bool in_memory;
	bool unclear;
	bool quotes_deletion; /* which counts if something may run the string */
	struct statement statement;
};

static void raise_to(struct statement *statement, enum effect effect)
{
	if (effect != E_NONE &&
	    (statement->effect == E_NONE ||
	     effect_row(effect)->level > effect_row(statement->effect)->level)) {
		statement->effect = effect;
	}
}

static enum effect verb_does(const char *word, bool local)
{
	return match(reading_verbs, word)               ? E_SQL_READ
	       : match(changing_verbs, word)            ? E_DATA_CHANGE
	       : local && match("vacuum|reindex", word) ? E_LOCAL_DATA
							: E_UNKNOWN_SQL;
}

/* Words that begin a statement, or a part of one as in `WITH … DELETE`. */
static enum effect keyword_does(const struct reader *reader, const char *word, char next)
{
	static const struct rule keywords[] = {
		{"drop|truncate|delete", .effect = E_DATA_DELETE},
		{"grant|revoke", .effect = E_GRANTS},
		{"update|alter|replace|merge|shutdown", .effect = E_DATA_CHANGE},
		{"insert|create", .effect = E_LOCAL_DATA},
	};
	const struct statement *statement = &reader->statement;
	/* TRUNCATE(1.5, 0), FOR UPDATE, ON DELETE CASCADE */
	if (statement->describes || (next == '(' && match("truncate|replace|insert", word)) ||
	    (match("for", statement->last) && match("update", word)) ||
	    (match("on", statement->last) && match("alter", statement->verb))) {
		return E_NONE;
	}
	for (size_t i = 0; i < ARRAY_LEN(keywords); i++) {
		if (match(keywords[i].pattern, word)) {
			bool adds = keywords[i].effect == E_LOCAL_DATA;
			return adds && !reader->local ? E_DATA_CHANGE : keywords[i].effect;
		}
	}
	return E_NONE;
}

static enum effect later_word_does(const struct reader *reader, const char *word, char next)
{
	const struct statement *statement = &reader->statement;
	if (match("pg_shadow|pg_authid|pg_user_mapping*|authentication_string", word) ||
	    (statement->wants_password && match("mysql", statement->last) && match("user", word))) {
		return E_SHOWS_SECRET;
	}
	if (match("create", statement->verb) && reader->local) {
		bool acts =
			match("trigger", word) || (next == '(' && match(unknown_functions, word));
		return acts                                                        ? E_UNKNOWN_SQL
		       : match("table", word) && match("replace", statement->last) ? E_DATA_DELETE
										   : E_NONE;
	}
	if ((match("backup|restore", statement->last) && match("database|log", word)) ||
	    (match("into", statement->last) && match("select", statement->verb)) ||
	    (match("vacuum", statement->last) && match("full", word))) {
		return E_DATA_CHANGE;
	}
	if (match("copy", statement->verb) && statement->depth == 0) {
		bool bare_file = match("to", statement->last) && !match("stdout", word);
		return match("program", word) ? E_INLINE_RUNS
		       : match("from", word)  ? E_DATA_CHANGE
		       : bare_file            ? E_UNKNOWN_SQL
					      : E_NONE;
	}
	if (match("set|start", statement->last) && match("set|start", statement->verb) &&
	    match("global|persist*|password|replica|slave", word)) {
		return E_DATA_CHANGE;
	}
	if (next == '(' && !match("show|describe|desc|create", statement->verb) &&
	    !match("into", statement->last)) {
		return match(changing_functions, word)  ? E_DATA_CHANGE
		       : match(unknown_functions, word) ? E_UNKNOWN_SQL
							: E_NONE;
	}
	bool reads = !statement->describes && statement->effect == E_SQL_READ;
	bool acts = match(acting_words, word) ||
		    (match("set", statement->verb) && match("global", word));
	return (reads || match("vacuum", statement->verb)) && acts ? E_UNKNOWN_SQL : E_NONE;
}

/* `qualified` is for the `b` of `a.b`, which is never a keyword. */
static void read_word(struct reader *reader, const char *word, char next, bool qualified)
{
	struct statement *statement = &reader->statement;
	enum effect effect = qualified ? E_NONE : keyword_does(reader, word, next);
	statement->wants_password |= strcmp(word, "password") == 0;
	statement->deletes |= effect != E_NONE && strcmp(word, "delete") == 0;
	statement->has_where |= strcmp(word, "where") == 0;
	if (!statement->verb) {
		statement->verb = word;
		statement->describes = match(describing_verbs, word);
		effect = match("drop|truncate", word) ? E_DROPS_DATA
			 : effect == E_NONE           ? verb_does(word, reader->local)
						      : effect;
	} else if (effect == E_NONE) {
		/* EXPLAIN ANALYZE runs the statement. */
		statement->describes &= !match("analyze|analyse", word);
		effect = later_word_does(reader, word, next);
	}
	if (reader->in_memory &&
	    (effect == E_DROPS_DATA || effect == E_DATA_DELETE || effect == E_DATA_CHANGE) &&
	    !match(changing_verbs, statement->verb)) {
		effect = E_LOCAL_DATA;
	}
	/* These forms of SQL Server's RESTORE only describe a backup. */
	if (statement->last == statement->verb && match("restore", statement->verb) &&
	    match("headeronly|filelistonly|labelonly|verifyonly", word)) {
		statement->effect = E_SQL_READ;
	}
	raise_to(statement, effect);
	statement->last = word;
}

static void end_statement(struct reader *reader)
{
	const struct statement *statement = &reader->statement;
	bool empties = statement->deletes && !statement->has_where && !reader->in_memory;
	note(reader->rater, empties ? E_DROPS_DATA : statement->effect, reader->call->label,
	     reader->sql->span);
	reader->unclear |= statement->effect == E_UNKNOWN_SQL;
	reader->statement = (struct statement){0};
}

static struct value part_of(struct reader *reader, const char *start, size_t len)
{
	return value_with(reader->sql, arena_text(&reader->rater->arena, start, len));
}

/* Whether all that is unknown in a string is shell variables, which a query compares with. */
static bool is_compared_value(const struct statement *statement, const char *at, const char *end)
{
	if (*at != '\'' || !match("select|with", statement->verb) ||
	    match("from|join|read_*", statement->last) || memchr(at, '`', (size_t)(end - at))) {
		return false;
	}
	for (; at < end; at++) {
		size_t len = *at == '$' ? name_length(at + 1 + (at[1] == '{')) : 0;
		if (*at == '$' && (len == 0 || (at[1] == '{' && at[2 + len] != '}'))) {
			return false;
		}
	}
	return true;
}

/* Dialects differ on backslashes, so a string that ends in one cannot be skipped safely. */
static const char *read_string(struct reader *reader, const char *at)
{
	struct statement *statement = &reader->statement;
	const char *end = strchr(at + 1, *at);
	reader->unclear |= !end || (end[-1] == '\\' && end > at + 1);
	if (!end) {
		return at + strlen(at);
	}
	reader->quotes_deletion |=
		match_bytes("drop?*|DROP?*|truncate?*|TRUNCATE?*|delete?from*|DELETE?FROM*", at + 1,
			    (size_t)(end - at - 1));
	bool here = reader->local || statement->of_client;
	if ((match("copy", statement->verb) && match("to", statement->last)) ||
	    (match("attach|vacuum", statement->verb) && here)) {
		struct value path = part_of(reader, at + 1, (size_t)(end - at - 1));
		if (here) {
			files_write(reader->rater, &path);
		}
		reader->unclear |= !here || strchr(path.text, ':');
	} else if (here && match("from|read_*", statement->last)) {
		struct value path = part_of(reader, at + 1, (size_t)(end - at - 1));
		call_read(reader->rater, reader->call, &path);
	}
	statement->last = NULL;
	return end + 1;
}

/* The argument of sqlite's `.output` and its like. False unless it is one plain file. */
static bool read_saved_file(struct reader *reader, const char *start, const char *end)
{
	start += strspn(start, " '\"");
	struct value path = part_of(reader, start, strcspn(start, " '\"\r\n"));
	if (is_among(*start, "|-") || start + strlen(path.text) + 1 < end) {
		return false;
	}
	if (!match("|stdout", path.text)) {
		files_write(reader->rater, &path);
	}
	return true;
}

/* The arguments of sqlite's `.import`. False if one of them is a command to read from. */
static bool read_imported_file(struct reader *reader, const char *at, const char *end)
{
	if (memchr(at, '|', (size_t)(end - at))) {
		return false;
	}
	while ((at += strspn(at, " \t\r'\"")) < end) {
		struct value word = part_of(reader, at, strcspn(at, " \t\r\n'\""));
		call_read_secret(reader->rater, reader->call, &word);
		at += strlen(word.text);
	}
	return true;
}

/* A client's own command, such as `\dt` or `.tables`. Returns where reading goes on. */
static const char *read_command(struct reader *reader, const char *at)
{
	struct rater *rater = reader->rater;
	size_t len = 1 + strcspn(at + 1, " \r\n;\\");
	size_t line = 1 + strcspn(at + 1, *at == '.' ? "\n" : "\n;\\");
	if (match_bytes("\\!*|.shell|.system", at, len)) {
		const char *start = at + (*at == '.' ? len : 2);
		struct value code = part_of(reader, start, strcspn(start, "\n"));
		call_shell(rater, reader->call, &code);
		note_value(rater, E_INLINE_RUNS, reader->sql);
		return start + strlen(code.text);
	}
	if (at[1] == '\\') {
		return at + 2; /* psql goes back to SQL */
	}
	if (match_bytes("\\G*|\\g|\\gx|\\copy", at, len)) {
		/* These end a statement. What follows \g on its line may be a file or a pipe. */
		reader->unclear |= at[1] == 'g' && line > len;
		end_statement(reader);
		reader->statement.of_client = at[1] == 'c';
		return at + (at[1] == 'c' ? 1 : at[1] == 'G' ? 2 : len);
	}
	bool saves = match_bytes(".backup|.output|.once|.save", at, len) &&
		     read_saved_file(reader, at + len, at + line);
	bool imports = reader->in_memory && match_bytes(".import", at, len) &&
		       read_imported_file(reader, at + len, at + line);
	bool reads = saves || imports ||
		     (match_bytes(reading_commands, at, len) && !memchr(at, '`', line));
	reader->unclear |= !reads;
	note(rater,
	     reads                                                                ? E_SQL_READ
	     : match_bytes(".restore|.import|.read|\\i|\\ir|\\password", at, len) ? E_DATA_CHANGE
										  : E_UNKNOWN_SQL,
	     reader->call->label, reader->sql->span);
	return at + MAX(line, len);
}

static void read_sign(struct reader *reader, const char *at)
{
	struct statement *statement = &reader->statement;
	/* Other comments and quotes, in which a quote would put this reader out of step. */
	reader->unclear |= (at[0] == '#' && at[1] != '>') || (at[0] == '$' && at[1] == '$') ||
			   (at[0] == '-' && at[1] == '-');
	statement->wants_password |= *at == '*' && statement->depth == 0;
	statement->depth += (*at == '(') - (*at == ')');
	if (*at == ';' || (*at == '\n' && statement->of_client)) {
		end_statement(reader);
	}
}

static size_t count_expansions(const char *at, const char *end)
{
	size_t count = 0;
	for (; at < end; at++) {
		count += is_among(*at, "$`");
	}
	return count;
}

void sql_rate(struct rater *rater, struct call *call, const struct value *sql,
	      enum database database)
{
	struct reader reader = {rater, call, sql, .local = database != DATABASE_SERVER,
				.in_memory = database == DATABASE_MEMORY};
	const char *at = sql->text;
	size_t in_values = 0;
	while (*at && rater_spend(rater, 10)) {
		size_t len = name_length(at);
		if (len > 0) {
			read_word(&reader,
				  arena_lower(&rater->arena, arena_text(&rater->arena, at, len)),
				  at[len],
				  at - sql->text > 1 && at[-1] == '.' && is_letter(at[-2]));
			at += len;
		} else if (is_among(*at, "'\"`")) {
			const char *end = strchr(at + 1, *at);
			if (end && is_compared_value(&reader.statement, at, end)) {
				in_values += count_expansions(at, end);
			}
			at = read_string(&reader, at);
		} else if (at[0] == '-' && at[1] == '-' && is_among(at[2], " \n")) {
			at += strcspn(at, "\n");
		} else if (at[0] == '/' && at[1] == '*' && at[2] != '!') {
			const char *end = strstr(at + 2, "*/");
			at = end ? end + 2 : at + strlen(at);
		} else if (*at == '\\' || (*at == '.' && !reader.statement.verb)) {
			at = read_command(&reader, at);
		} else {
			read_sign(&reader, at++);
		}
	}
	end_statement(&reader);
	note(rater, reader.unclear && reader.quotes_deletion ? E_DATA_DELETE : E_NONE, call->label,
	     sql->span);
	bool computed = !value_is_known(sql) && (sql->taint || in_values == 0 ||
						 in_values < count_expansions(sql->text, at));
	note(rater,
	     computed         ? E_COMPUTED_CODE
	     : reader.unclear ? E_UNKNOWN_SQL
			      : E_NONE,
	     call->label, sql->span);
}
