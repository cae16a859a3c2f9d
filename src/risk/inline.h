/* The state of a pass over inline code. */
#pragma once

#include "risk/files.h"

/* What is known about the files that the code opens. */
struct opened {
	struct values paths;    /* written out where they are opened */
	struct values names;    /* of variables that are opened */
	struct values bound;    /* variables that are given a plain string... */
	struct values bindings; /* ...and those strings */
	struct values loose;    /* names that may get a value in any other way */
	bool computed;
	bool derived; /* a pathlib path may have been made from another */
	bool writes;
	bool fills; /* rather than only opening for writing, which empties a file */
};

struct scan {
	struct rater *rater;
	const struct value *code;
	enum language language;
	struct values strings;
	struct values defined;  /* functions */
	struct values assigned; /* other names that the code gives a meaning */
	struct opened opened;
	const char *previous; /* the last name, or "" */
	bool importing;
	bool importing_members; /* from a module */
	bool unclear;
	bool deletes;
	bool changes; /* moves a file, or changes who may use it */
	bool posts;
	bool spawns;
	bool connects;
	bool opens;
	bool uses_paths;
	bool uses_project;
	bool calls_members;
	bool calls_readers; /* functions that are not listed, but are named like a query */
};

static inline const char *skip_blanks(const char *at)
{
	return at + strspn(at, " \t\n\\");
}

/* inline_files.c */
bool is_listed(struct scan *scan, struct values names, const char *name);
/* Whether the call whose `(` is at `at` plainly has a second argument. */
bool has_second_argument(const char *at);
/* Takes note of a name, which `last` precedes and `next` follows. */
void opened_track(struct scan *scan, const char *name, const char *next, char last);
/* Rates the files that the code writes, or makes it unclear if they cannot all be told. */
void opened_rate(struct scan *scan);
