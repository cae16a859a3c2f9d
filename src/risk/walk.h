/* Following a script as bash would run it, without running anything. */
#pragma once

#include "risk/rater.h"

struct output {
	struct value path;
	bool appends;
};

struct outputs {
	struct output *items;
	size_t count;
	size_t capacity;
};

/* walk.c */
/* Rates `code` as commands of the current shell, and returns what they print. */
struct stream walk_code(struct rater *rater, const struct value *code, struct stream input);
/* The same in another shell process, with these parameters from $1 on. */
struct stream walk_in_new_shell(struct rater *rater, const struct value *code,
				struct values parameters, struct stream input);
struct stream walk_subshell(struct rater *rater, const struct node *first, struct stream input);
/* False when the program of that name may run instead, or there is no such function. */
bool walk_function(struct rater *rater, struct values words, struct stream input,
		   struct stream *output);
/* Functions that were never called may still be, by a trap or another process. */
void walk_uncalled_functions(struct rater *rater);
void note_background(struct rater *rater, struct span span);

/* simple.c */
struct stream walk_simple(struct rater *rater, const struct node *node, struct stream input);
/* Applies redirections to `input`; the files that output goes to are added to `outputs`. */
void redirect_input(struct rater *rater, const struct node *node, struct stream *input,
		    struct outputs *outputs);
/* What is left of `output` for the next command. */
struct stream redirect_output(struct rater *rater, struct outputs outputs, struct stream output);

/* expand.c */
/* Appends the fields that `word` becomes. */
void expand_word(struct rater *rater, const struct word *word, struct stream input,
		 struct values *fields);
/* Without splitting or braces, as for an assignment. */
struct value expand_whole(struct rater *rater, const struct word *word, struct stream input);

/* parameter.c */
/* What an expansion stands for: usually one value, several for "$@" or a list of files. */
struct values expand_piece(struct rater *rater, const struct piece *piece, struct stream input);

/* environment.c */
/* Rates NAME=value and records it. Returns false if `assignment` is not one. */
bool assign(struct rater *rater, const struct value *assignment, bool exported);
void assign_named(struct rater *rater, const char *name, const struct value *value, bool exported);
/* Bash runs the substitutions in a subscript even when it arrives as data. */
void check_subscript(struct rater *rater, const struct value *value);
/* Arithmetic can assign, and evaluates the text of each variable that it names. */
void check_arithmetic(struct rater *rater, const struct value *expression);
/* Notes a change to a variable that matters, made where rules would not see an assignment. */
void check_hidden_assignment(struct rater *rater, const char *name, struct span span);
bool is_secret_variable(const char *name, size_t len);

/* narrowing.c */
/* Whether this stage prints the environment, and later ones let only a harmless part through. */
bool narrows_environment(struct rater *rater, const struct node *stage);
