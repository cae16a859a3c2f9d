/* One run of one program. */
#pragma once

#include "risk/rater.h"
#include "risk/tools/tool.h"

/* What an option's value is. These bytes start the groups of `tool.options`. */
enum role {
	ROLE_NONE = '\0',
	ROLE_PLAIN = '=',
	ROLE_READ = '<',
	ROLE_WRITE = '>',
	ROLE_COMMAND = '!',
	ROLE_FOLDER = '@',
	ROLE_SCRIPT = '^',
	ROLE_SQL = '%',
	ROLE_REGISTRY = '#',
};

struct option {
	const char *name;   /* "-f" or "--force" */
	struct value value; /* `text` is NULL if it has none */
	enum role role;
	size_t place; /* in `words` */
};

struct call {
	struct rater *rater; /* pays for searches through the options */
	const struct tool *tool;
	const char *label; /* the program and its subcommand, for reasons */
	struct values words;
	struct span span;
	bool guarded; /* && or || follows */
	struct {
		struct option *items;
		size_t count;
		size_t capacity;
	} options;
	struct values operands; /* those that no rule has used up */
	size_t *places;         /* where each of them is in `words` */
	size_t dashes;          /* where `--` is in `words`, or 0 */
	enum effect effect;     /* the worst that call_note() has been told */
	size_t first_part; /* the rating's parts and paths from these on are this call's doing */
	size_t first_path;
	bool delegated; /* call_as() has rated its words */
	struct stream input;
	struct stream output; /* its taint gathers all that the program has been given */
};

/* call.c */
/* Rates the words of the current part. */
struct stream call_program(struct rater *rater, struct values words, struct stream input,
			   bool guarded);
/* Rates a command that this one runs, as a part of its own. Returns its level. */
enum risk_level call_wrapped(struct rater *rater, struct call *call, struct values words);
/* The same for a line that it hands to a shell. */
enum risk_level call_shell(struct rater *rater, struct call *call, const struct value *code);
/* Rates a command that an option or variable names, and that will be given more arguments. */
void call_configured(struct rater *rater, const struct value *command);
/* Rates `words`, but for the first, as arguments of the tool `name`. False if there is none. */
bool call_as(struct rater *rater, struct call *call, const char *name, struct values words);
/* Notes the effect about the whole call, with all that its flags imply. */
void call_note(struct rater *rater, struct call *call, enum effect effect);
void call_unrecognised(struct rater *rater, struct call *call);
void note_project_code(struct rater *rater, struct span span);

/* options.c */
void options_split(struct rater *rater, struct call *call);
/* `names` is a match() list, whose choices may be `--name=value`. NULL if there is none. */
const struct option *option_find(const struct call *call, const char *names);
bool option_is(const struct call *call, const struct option *option, const char *names);
/* The value of the last such option, or NULL. */
const struct value *option_value(const struct call *call, const char *names);
/* Rates the values of the options that stand before `limit` in the words. */
void options_apply(struct rater *rater, struct call *call, size_t limit);
void call_read(struct rater *rater, struct call *call, const struct value *path);
/* The same, only if it holds secrets: for a word that may not be a path at all. */
void call_read_secret(struct rater *rater, struct call *call, const struct value *path);
/* The words from an operand on, options included. */
struct values call_words_from(const struct call *call, size_t operand);
bool is_usual_registry(const char *url);

/* handed.c */
/* Follows the rating of a call, and keeps it from being cleared if it is given a guarded path. */
void check_handed_paths(struct rater *rater, const struct call *call);

/* rules.c */
void rules_apply(struct rater *rater, struct call *call);

/* operands.c */
/* Rates the operands, from the first, by a placeholder such as `<read>`. */
void operands_apply(struct rater *rater, struct call *call, const char *placeholder);
/* Notes a script, task or argument whose name says that it deletes or deploys. */
bool check_task_name(struct rater *rater, const struct value *name);
void check_package(struct rater *rater, const struct value *package);
/* Rates what runs on another machine, given as words or, if there are none, as `code`. */
void call_elsewhere(struct rater *rater, struct call *call, struct values words,
		    const struct value *code);

/* sql.c */
enum database {
	DATABASE_SERVER,
	DATABASE_FILE,   /* adding to it is an ordinary change */
	DATABASE_MEMORY, /* so is any change to its tables */
};

void sql_rate(struct rater *rater, struct call *call, const struct value *sql,
	      enum database database);
