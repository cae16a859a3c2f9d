/* The state of one rating, and the values that flow through the command being rated. */
#pragma once

#include <string.h>

#include "risk/effects.h"
#include "risk/match.h"
#include "risk/shell/syntax.h"

/* Where data came from. */
enum taint {
	TAINT_SECRET = 1 << 0,
	TAINT_DOWNLOAD = 1 << 1,
	TAINT_DECODED = 1 << 2,
	TAINT_PROCESSES = 1 << 3, /* ids of processes that were picked by name */
	TAINT_CONTROLS = 1 << 4,  /* the id of DSH or this console */
	TAINT_FILE = 1 << 5,      /* the contents of a file */
	TAINT_TYPED = 1 << 6,     /* history, profiles and the like, where people leave keys */
	TAINT_NAMES = 1 << 7,     /* names of files, as git lists them */
};

/* A word after expansion. An expansion with no known value keeps its spelling in `text`. */
struct value {
	const char *text;
	size_t known;     /* the bytes before the first such expansion */
	bool computed;    /* `text` is at best typical of the real value, as for $(mktemp) */
	bool glob;        /* stands for every file that matches */
	bool named_files; /* computed only in that file names were put into it */
	unsigned taint;
	struct span span;
};

struct values {
	struct value *items;
	size_t count;
	size_t capacity;
};

/* What a command reads or prints. `{0}` is nothing at all. */
struct stream {
	bool open;
	unsigned taint;
	struct value content;  /* `text` is NULL unless it is known */
	struct value file;     /* likewise: the file that it is a copy of */
	struct values names;   /* typical of the file names that it lists */
	const char *committed; /* the file, or "." for all, that it is git's older copy of */
};

struct rater {
	struct arena arena;
	const struct risk_context *context;
	struct rating *rating;
	const char *command;   /* what the spans refer to */
	const char *home;      /* never NULL: see rater_init() */
	const char *workspace; /* likewise */
	const struct scope *scope;
	struct function *functions;
	struct known_file *files;
	const char *new_remote; /* the git remote that this command has added, or NULL */
	int part;               /* the index of the command being rated, or -1 */
	enum risk_level peak;   /* the worst level since that command began */
	bool ran_project;       /* likewise: whether the project's code has run */
	int depth;
	int elsewhere; /* above 0 while rating what runs on another machine or in a container */
	unsigned pipes;
	size_t pipeline_path; /* where the paths of the enclosing pipeline start, or SIZE_MAX */
	bool narrowed;        /* see narrows_environment() */
	struct values new_folders; /* paths that the enclosing && chains have surely made */
	bool moved_files;          /* so a new folder may hold old work */
	bool forwards_port;        /* so localhost may be another machine */
	unsigned inline_runs;      /* how often inline code has been found harmless */
	unsigned remote_writes;    /* how many paths have been changed elsewhere */
	bool stops_on_error;
	bool exhausted;
	size_t fuel;
	size_t copied_bytes; /* held by the rating, outside the arena */
};

/* What part_end() needs to return to the enclosing command. */
struct part_mark {
	int part;
	enum risk_level peak;
	bool ran_project;
};

void rater_init(struct rater *rater, const struct risk_context *context, struct rating *rating);
/* Allows the work that an input of this size may need. */
void rater_allow(struct rater *rater, size_t bytes);
void rater_finish(struct rater *rater);
/* Pays for work. False once it has run out, which makes the rating opaque. */
bool rater_spend(struct rater *rater, size_t units);
/* Counts memory that the rating keeps against the same limit as the arena. */
void rater_count_copy(struct rater *rater, size_t bytes);
/* One level deeper; false past the limit. Always pair it with `depth--`. */
bool rater_descend(struct rater *rater, struct span span);

void note(struct rater *rater, enum effect effect, const char *subject, struct span span);
/* The same about a word. */
void note_value(struct rater *rater, enum effect effect, const struct value *value);

struct part_mark part_begin(struct rater *rater, struct values words, struct span span);
void part_end(struct rater *rater, struct part_mark mark);
struct command_part *part_current(const struct rater *rater);

struct value value_of(const char *text, struct span span);
/* A value of which nothing is known. */
struct value value_unknown(const char *spelling, struct span span);
/* `value` with other text, known as far as the old text was wholly known. */
struct value value_with(const struct value *value, const char *text);
/* The part of `value` from `at`, which points into its text. */
struct value value_from(const struct value *value, const char *at);
bool value_is_known(const struct value *value);
struct values values_from(struct values values, size_t first);
/* One value, with spaces between the words. */
struct value values_join(struct rater *rater, struct values values);
