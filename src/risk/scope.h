/*
 * The shell's variables, functions and folder. A scope is an immutable list of changes, so a
 * subshell is a saved pointer, and a branch is undone or blurred by walking back to one.
 */
#pragma once

#include "risk/rater.h"

struct function {
	const struct node *node;
	bool called;
	bool running;
	struct function *next;
};

enum scope_kind {
	SCOPE_VARIABLE,
	SCOPE_FUNCTION,
	SCOPE_FOLDER,
	SCOPE_NEW_SHELL,
};

struct folders {
	struct values choices;  /* every folder that the shell may be in; none if unknown */
	struct values previous; /* for `cd -` */
	bool unchecked;         /* the script goes on even if the cd that led here failed */
};

struct scope {
	enum scope_kind kind;
	const char *name;
	struct values values; /* several for an array, or for "@", the parameters */
	struct function *function;
	bool exported;
	bool uncertain; /* the function may not be defined */
	const struct folders *folders;
	const struct scope *next;
};

void scope_init(struct rater *rater);
/* Starts another shell process, which sees only what was exported. */
void scope_new_shell(struct rater *rater, struct values parameters);

/* False when nothing is known. `name` need not be terminated. */
bool scope_get(struct rater *rater, const char *name, size_t len, struct values *values);
void scope_set(struct rater *rater, const char *name, struct values values, bool exported);
void scope_set_one(struct rater *rater, const char *name, struct value value, bool exported);
void scope_forget(struct rater *rater, const char *name, unsigned taint);

void scope_define(struct rater *rater, struct function *function, bool uncertain);
struct function *scope_function(struct rater *rater, const char *name, bool *uncertain);

void scope_set_folders(struct rater *rater, struct folders folders);
void scope_change_folder(struct rater *rater, const struct value *path, bool unchecked);
/* Adds the folders of `other` to those that the shell may be in. */
void scope_widen_folders(struct rater *rater, const struct scope *other);

/*
 * What changed since `mark` may or may not have happened. With `whole`, it happened entirely or
 * not at all. Returns whether something that was known at `mark` no longer is.
 */
bool scope_blur(struct rater *rater, const struct scope *mark, bool whole);
