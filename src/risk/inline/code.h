/* One piece of inline code, and what is learnt about it. All memory is the rater's arena. */
#pragma once

#include "risk/files.h"

enum token_kind {
	TOKEN_BREAK, /* ends a statement; the code also starts and ends with some */
	TOKEN_NAME,
	TOKEN_STRING,
	TOKEN_LITERAL, /* a number, a pattern, or a variable with a sigil */
	TOKEN_MARK,
};

/* A template such as f"a{b}" becomes the tokens of ("a" + (b) + ""). */
struct token {
	const char *text;            /* of a string: its value */
	struct token *partner;       /* of a bracket */
	struct token *parent;        /* the bracket that it stands in, or NULL */
	struct token *operand_start; /* the `a` of `a.b(c).d`, for each name and bracket of it */
	struct token *expression_end;
	enum token_kind kind;
	bool inexact;  /* a string with an escape that was not decoded */
	bool declares; /* names something without using it */
};

/* The tokens from `start` up to, but without, `end`. `{0}` is no expression. */
struct range {
	struct token *start;
	struct token *end;
};

enum binding_kind {
	BOUND_UNKNOWN,
	BOUND_MODULE,
	BOUND_VALUE,
	BOUND_ELEMENT,   /* each element of the value in turn */
	BOUND_PARAMETER, /* of the function whose name `value` starts with */
};

/* One way in which a name gets a meaning. Scopes and the order of statements are not followed. */
struct binding {
	const char *name;
	enum binding_kind kind;
	struct range value;
	size_t position;    /* from 1: among parameters, or among names that unpack the value */
	const char *module; /* the full name of what was imported */
	bool visiting;
};

/* What a module, function or method can do. */
enum power {
	POWER_NONE,
	POWER_LIBRARY, /* computes, but some of its methods read or write files */
	POWER_FOREIGN, /* the project's own code, or a package that is not listed */
	POWER_UNCLEAR,
	POWER_OPENS, /* the file in its first argument, in the mode of its second */
	POWER_READS,
	POWER_WRITES,
	POWER_MAKES_FOLDER,
	POWER_COPIES,
	POWER_CHANGES, /* moves or links a file, or changes who may use it */
	POWER_DELETES,
	POWER_SPAWNS,
	POWER_KILLS,
	POWER_EVALUATES,
	POWER_DECODES,
	POWER_ENVIRONMENT,
	POWER_REVEALS,
	POWER_FETCHES, /* the address in its first argument */
	POWER_SENDS,
	POWER_CONNECTS,
	POWER_SQLITE,
	POWER_COUNT,
};

struct code {
	struct rater *rater;
	const struct value *source;
	enum language language;
	struct range tokens;
	struct {
		struct binding *items;
		size_t count;
		size_t capacity;
	} bindings;
	struct values truncated; /* files that are opened with "w" */
	bool uses[POWER_COUNT];
	bool names_local; /* an address on this machine */
	bool names_remote;
	bool fills;        /* something is written to an open file */
	bool writes_many;  /* a pattern says which files are written */
	bool has_database; /* one that is not just in memory */
	bool reads_unseen; /* any of its strings may be the path of a file that is read */
};

/* tokens.c */
/* False if the code cannot be split with certainty. The tokens are safe to walk either way. */
bool tokens_split(struct code *code);

/* syntax.c */
/* False if the brackets do not pair. */
bool tokens_link(struct range tokens);
bool is_mark(const struct token *token, const char *mark);
bool is_word(const struct token *token, const char *choices);
bool is_member(const struct token *token);
bool is_opener(const struct token *token);
bool is_closer(const struct token *token);
/* The token after this one or, if it opens a bracket, after the bracket's end. */
struct token *token_after(struct token *token);
/* The expression that starts here. */
struct range expression_at(struct token *start);
/* An argument in the bracket `open`, by its position from 1 or by a keyword. */
struct range argument_of(struct token *open, size_t position, const char *keywords);
/* What stands before the dot of a member. */
struct range receiver_of(struct token *member);

/* imports.c */
void imports_collect(struct code *code);
/*
 * The full name, such as `os.path.join`, that starts at `*at`, which moves to its last token.
 * NULL for a variable of the code's own.
 */
const char *qualified_name(struct code *code, struct token **at);

/* bindings.c */
void bindings_collect(struct code *code);
void binding_add(struct code *code, struct token *name, struct binding binding);
/* The next binding of the name after `previous`, which is NULL at first. */
struct binding *binding_next(struct code *code, const char *name, struct binding *previous);

/* strings.c */
/* Adds the strings that the expression may be. False if it may also be something else. */
bool strings_of(struct code *code, struct range expression, struct values *strings);
/* The string as a path, with `~` as the home folder. */
struct value string_as_path(struct code *code, const char *text);

/* library.c */
bool is_keyword(const struct code *code, const struct token *token);
/* Of the module or built-in that the name starts with. */
enum power power_of_module(const struct code *code, const char *qualified);
enum power power_of_name(struct code *code, const char *qualified);
enum power power_of_method(const struct code *code, const char *name);
/* Whether a name in a data library says that it writes, unpickles or connects. */
bool sounds_like_storing(const char *name);
/* Whether a module's name says that importing it acts. */
bool sounds_like_script(const char *module);
/* What a function that is not listed appears to do, from the words in its name. */
enum effect effect_of_wording(const char *name);

/* calls.c: Python and JavaScript */
void calls_rate(struct code *code);
/* Whether the method is plainly that of an open file or a standard stream. */
bool is_open_file(struct code *code, struct token *method);

/* conditions.c */
/* Whether a listed name, from `first` to `last`, is used in a way for which its listing holds. */
bool is_plain_use(struct code *code, const char *name, struct token *first, struct token *last);

/* foreign.c */
/* Rates a name in code that uses the project's modules or a client's. */
void foreign_rate(struct code *code, struct token *at);

/* words.c: other languages */
void words_rate(struct code *code);

/* inline.c */
/* Rates a use of the environment. `name` is the variable, or NULL for all of them. */
void environment_rate(struct code *code, const char *name);
