/* The blocking part of a look at the disk. It only reads, and touches nothing that is shared. */
#pragma once

#include <stdatomic.h>

#include "core/request.h"

enum {
	SURVEY_MAX_PATHS = 10000, /* after the shell's wildcards are expanded; more are doubt */
	SURVEY_MAX_FILES = 20000,
	SURVEY_MAX_DEPTH = 40,
	SURVEY_CONTENT_BYTES = 1024 * 1024,
};

struct survey_target {
	char *path;
	char *climbing; /* as in `struct touched_path` */
	enum path_effect effect;
	struct span span;
	bool through_link; /* a delete of `link/`, which empties the folder that the link leads to
			    */
};

/* What one deleted path holds. */
struct removal {
	const char *path; /* the target's */
	size_t files;
	size_t kept; /* by git, as they are */
	size_t changed;
	bool in_git; /* else `kept` and `changed` mean nothing */
	bool partial;
	bool unchecked; /* git has files in the part that was not counted */
};

enum content_state {
	CONTENT_UNASKED,
	CONTENT_READ,
	CONTENT_ABSENT,
	CONTENT_SECRET,
	CONTENT_UNFIT, /* not text, too large or unreadable */
};

struct survey {
	/* What to look at. */
	struct risk_context context;
	enum risk_level text_level;
	struct {
		struct survey_target *items;
		size_t count;
		size_t capacity;
	} targets;
	char *replaced_file; /* or NULL */
	atomic_bool stop;

	/* What was found. The view has no notes yet, since only the loop may translate. */
	struct disk_view view;
	enum content_state content;
	struct strlist links; /* a path and where it leads, in turn */
	struct {
		struct removal *items;
		size_t count;
		size_t capacity;
	} removals;
};

/* Whether this session's own log is under one of these DSH home folders. */
bool survey_finds_session(const struct strlist *dsh_homes, const char *session);
void survey_run(struct survey *survey);
/* Frees all but what `context` points to. */
void survey_finish(struct survey *survey);
