/* What it means to read, write, delete or run a path, and what the command has put there. */
#pragma once

#include "risk/places.h"

enum language {
	LANGUAGE_UNKNOWN, /* its first line or its name may tell */
	LANGUAGE_SHELL,
	LANGUAGE_PYTHON,
	LANGUAGE_JAVASCRIPT,
	LANGUAGE_OTHER,
};

/* A path that the command itself has written by now. */
struct known_file {
	const char *path;
	const char *link; /* where it points, if it is a symbolic link */
	struct stream stream;
	bool authored; /* the command chose the contents, as it does not for a compiler's output */
	struct known_file *next;
};

/* A word as one path. There is one for each folder that the shell may be in. */
struct target {
	const char *path; /* resolved; under a stand-in folder when `resolved` is false */
	bool resolved;
	bool glob;
	const struct value *word;
	const char *folder; /* where a relative word starts; may be NULL */
};

struct targets {
	struct target *items;
	size_t count;
	size_t capacity;
};

/* targets.c */
struct targets targets_of(struct rater *rater, const struct value *word);
enum place target_place(struct rater *rater, const struct target *target);
/* Notes the effect with the path as people would write it. */
void target_note(struct rater *rater, enum effect effect, const struct target *target);
void target_record(struct rater *rater, const struct target *target, enum path_effect effect);
/* Whether the rating has the path at or after `first`, with `effect` unless that is NULL. */
bool target_was_recorded(struct rater *rater, const struct target *target, size_t first,
			 const enum path_effect *effect);
/* The newest entry for the path or a folder above it, or NULL. */
const struct known_file *target_known(struct rater *rater, const struct target *target);
/* The place in the last folder that the shell may be in. */
enum place files_place(struct rater *rater, const struct value *word);
/* NULL unless the word names one path. */
const char *files_certain_path(struct rater *rater, const struct value *word);
/* Whether it is among the rating's paths from `first` on, as one that is read. */
bool files_was_read(struct rater *rater, const struct value *word, size_t first);
bool files_is_secret(struct rater *rater, const struct value *word);
void files_remember(struct rater *rater, const struct value *word, struct stream stream,
		    bool authored);
void files_remember_link(struct rater *rater, const struct value *word, const char *link);

/* files.c */
/* Returns the contents, as far as they are known. */
struct stream files_read(struct rater *rater, const struct value *word);
/* The same for a copy or an archive, which takes all that is in a folder. */
struct stream files_copy_from(struct rater *rater, const struct value *word);
void files_write(struct rater *rater, const struct value *word);
/* Follows files_write() once it is known what goes into the file. */
void files_receive(struct rater *rater, const struct value *word, struct stream stream,
		   bool appends);
/* Notes it when replacing the file with this loses what it held: nothing, noise or an old copy. */
void files_replace(struct rater *rater, const struct value *word, struct stream stream);
void files_empty(struct rater *rater, const struct value *word);
/* The same for an edit that keeps only some lines, which is a loss in sources taken in bulk. */
void files_cut_down(struct rater *rater, const struct value *word);
void files_delete(struct rater *rater, const struct value *word, bool recursive);
/* The same for a folder that the rest of the command shows to be a build's. */
void files_delete_output(struct rater *rater, const struct value *word);
/* Whether it is the workspace's database, or its sources in bulk. */
bool files_is_precious(struct rater *rater, const struct value *word);
void files_move_away(struct rater *rater, const struct value *word);
/* A change of mode or owner, which is `effect` in an ordinary place. */
void files_restrict(struct rater *rater, const struct value *word, enum effect effect,
		    bool recursive);

/* scripts.c */
bool names_input(const char *path);
/* Runs a file as a program or through an interpreter. */
void files_run(struct rater *rater, const struct value *word, enum language language,
	       struct values arguments);
/* Runs whatever arrives on standard input. `program` is the interpreter. */
void stream_run(struct rater *rater, const struct value *program, struct stream stream,
		enum language language);
void code_run(struct rater *rater, const struct value *code, enum language language);
/* Notes it when a build or test is given a file that the agent wrote or downloaded. */
bool files_check_origin(struct rater *rater, const struct value *word);
/* The same for the files that a tool runs unasked: `names` lists names and `*`/paths. */
void project_check_origin(struct rater *rater, const char *names, struct span span);
bool files_written_under(struct rater *rater, const struct value *folder);
/* Whether the agent wrote it, in this command or before. */
bool files_was_written(struct rater *rater, const struct value *word);
/* Notes it when text that is being saved as a script is dangerous to run. */
void files_check_content(struct rater *rater, const struct value *word, const char *content);

/* inline/inline.c */
void inline_code_rate(struct rater *rater, const struct value *source, enum language language);
