/* Bash as a tree. The parser refuses whatever it cannot be sure of reading as bash does. */
#pragma once

#include "risk/arena.h"
#include "risk/risk.h"

enum {
	SHELL_MAX_DEPTH = 64, /* of compound commands, substitutions and quoted scripts together */
	SHELL_MAX_TREE_BYTES = 32 * 1024 * 1024, /* of the arena; past it, the parser refuses */
};

enum piece_kind {
	PIECE_TEXT,
	PIECE_PARAMETER,  /* `text` is the name */
	PIECE_COMMAND,    /* $(body) */
	PIECE_INPUT,      /* <(body) */
	PIECE_OUTPUT,     /* >(body) */
	PIECE_ARITHMETIC, /* `operand` holds the expansions in it */
	PIECE_ARRAY,      /* `operand` is the first element */
};

enum parameter_form {
	FORM_PLAIN,
	FORM_LENGTH,
	FORM_DEFAULT,     /* :- and :? */
	FORM_ASSIGN,      /* := */
	FORM_ALTERNATIVE, /* :+ */
	FORM_SHORT_PREFIX,
	FORM_LONG_PREFIX,
	FORM_SHORT_SUFFIX,
	FORM_LONG_SUFFIX,
	FORM_SLICE,
	FORM_OTHER,
};

struct piece {
	enum piece_kind kind;
	enum parameter_form form;
	bool quoted;
	bool all_elements; /* [@] or [*] */
	const char *text;  /* not terminated */
	size_t len;
	const char *source; /* how an expansion was written; not terminated */
	size_t source_len;
	struct word *subscript;
	struct word *operand;
	struct node *body;
	struct piece *next;
};

struct word {
	struct piece *pieces;
	struct span span;
	struct word *next;
};

enum redirect_kind {
	REDIRECT_READ,
	REDIRECT_WRITE,
	REDIRECT_APPEND,
	REDIRECT_DUPLICATE,
	REDIRECT_HERE, /* `target` is the text itself */
};

struct redirect {
	enum redirect_kind kind;
	const char *sign;
	int descriptor;
	struct word *target;
	struct span span;
	struct redirect *next;
};

enum node_kind {
	NODE_SIMPLE,
	NODE_PIPELINE, /* `body` lists the stages */
	NODE_GROUP,
	NODE_SUBSHELL,
	NODE_IF,
	NODE_WHILE,
	NODE_FOR,
	NODE_CASE, /* `body` lists arms, each a group whose `words` are its patterns */
	NODE_FUNCTION,
	NODE_EXPRESSION, /* [[ ]] or (( )) */
};

/* What follows a node in its list. */
enum link {
	LINK_SEQUENCE,
	LINK_AND,
	LINK_OR,
	LINK_BACKGROUND,
};

struct node {
	enum node_kind kind;
	enum link link;
	bool prefixed; /* by `!` or `time`, so its status may not be its own */
	struct span span;
	const char *name; /* of a function or a loop's variable */
	struct word *assignments;
	struct word *words;
	struct redirect *redirects;
	struct node *condition;
	struct node *body;
	struct node *otherwise;
	struct node *next;
};

/* Where a script stands in the command that is shown. */
struct origin {
	struct span span;
	bool verbatim; /* if not, everything in the script gets the whole span */
};

enum shell_fault {
	SHELL_READ,
	SHELL_REFUSED,
	SHELL_TOO_DEEP,
};

struct script {
	struct node *first; /* after a fault, the commands that were complete before it */
	enum shell_fault fault;
	struct span fault_span;
};

/* The tree is in `arena` and borrows `text`. `depth` is the nesting that is already used up. */
struct script shell_parse(struct arena *arena, const char *text, struct origin origin, int depth);
