/* What is known about programs, as data. README.md explains how to write a row. */
#pragma once

#include "risk/effects.h"

struct rater;
struct call;

/* Code for a program that rows cannot describe. */
typedef void handler(struct rater *rater, struct call *call);

/* One use of a program. A list ends with `{0}`, and its first match decides. */
struct rule {
	const char *pattern;
	enum effect effect;
	const char *as; /* rate the rest, from the last word that matched, as this program */
	handler *rate;
};

enum tool_flags {
	TOOL_STOPS = 1 << 0,       /* options end at the first operand */
	TOOL_ONE_DASH = 1 << 1,    /* -name is one option, and the same as --name */
	TOOL_ABBREVIATES = 1 << 2, /* --for may be --force */
	TOOL_HELP = 1 << 3,        /* --help anywhere, or a leading `help`, only shows help */
	TOOL_DRY_RUN = 1 << 4,     /* --dry-run changes nothing */
	TOOL_ANY_CASE = 1 << 5,    /* operands match in any letter case */
	TOOL_FILTER = 1 << 6,      /* prints some of the lines that it reads */
	TOOL_BUILTIN = 1 << 7,     /* can change the shell's own state */
};

struct tool {
	const char *name;
	enum effect effect; /* when no rule matches */
	unsigned flags;
	const char *operands; /* the pattern that goes with `effect` */
	const struct rule *rules;
	const char *options; /* those that take a value, in groups that start with their role */
	const char *runs;    /* the project's files that it runs without being told */
	const char *as;
	handler *rate;
};

/* Sorted by name. */
struct family {
	const struct tool *tools;
	size_t count;
};

/* Ends with NULL. */
extern const struct family *const tool_families[];

/* Also finds `python3.12`, `gcc-13` and `mkfs.ext4`. NULL if there is none. */
const struct tool *tool_find(const char *name);
/* What a verb of a cloud or service client does, or E_NONE. */
enum effect verb_effect(const char *verb);
