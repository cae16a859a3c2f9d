#include "core/rule_depth.h"

#include <string.h>

#include "base/path.h"

static const char *const shallow_programs[] = {
	"ls",      "tree",     "du",   "df",     "stat",  "file",  "test",     "[",
	"cd",      "pushd",    "pwd",  "mkdir",  "rmdir", "touch", "realpath", "readlink",
	"dirname", "basename", "echo", "printf", "tr",    "cut",
};

static const struct {
	const char *program;
	enum path_effect effect;
	const char *letters; /* of the options that make it go down; NULL when it always does */
} tree_programs[] = {
	{"mv", PATH_READ, NULL},    {"tar", PATH_READ, NULL},   {"bsdtar", PATH_READ, NULL},
	{"7z", PATH_READ, NULL},    {"ditto", PATH_READ, NULL}, {"cp", PATH_READ, "rRa"},
	{"rsync", PATH_READ, "ra"}, {"scp", PATH_READ, "r"},    {"zip", PATH_READ, "r"},
	{"chmod", PATH_WRITE, "R"}, {"chown", PATH_WRITE, "R"}, {"chgrp", PATH_WRITE, "R"},
};

static const char *program_of(const struct command_part *part)
{
	return part->words.count > 0 ? path_name(part->words.items[0]) : "";
}

enum depth depth_of_argument(const struct command_part *part)
{
	return str_index(shallow_programs, ARRAY_LEN(shallow_programs), program_of(part)) >= 0
		       ? DEPTH_SURFACE
		       : DEPTH_UNKNOWN;
}

/* An option that leaves files out may well leave out the guarded one. */
static bool takes_everything(const struct command_part *part, const char *letters)
{
	bool goes_down = letters == NULL;
	for (size_t i = 1; i < part->words.count; i++) {
		const char *word = part->words.items[i];
		if (str_starts(word, "--exclude") || str_starts(word, "--filter") ||
		    str_equal(word, "-X") || str_starts(word, "-x")) {
			return false;
		}
		goes_down = goes_down || str_equal(word, "--recursive") ||
			    str_equal(word, "--archive") ||
			    (word[0] == '-' && word[1] != '-' && strpbrk(word, letters));
	}
	return goes_down;
}

static enum depth depth_in_part(const struct command_part *part, enum path_effect effect)
{
	for (size_t i = 0; i < ARRAY_LEN(tree_programs); i++) {
		if (str_equal(tree_programs[i].program, program_of(part)) &&
		    tree_programs[i].effect == effect &&
		    takes_everything(part, tree_programs[i].letters)) {
			return DEPTH_WHOLE;
		}
	}
	return depth_of_argument(part);
}

enum depth depth_of_path(const struct rating *call, const struct touched_path *path)
{
	if (path->effect == PATH_DELETE) {
		return DEPTH_WHOLE;
	}
	/* The narrowest part around the path names it. Those in one quoted script share a span. */
	enum depth depth = DEPTH_UNKNOWN;
	size_t narrowest = SIZE_MAX;
	for (size_t i = 0; i < call->parts.count; i++) {
		const struct command_part *part = &call->parts.items[i];
		const size_t width = part->span.end - part->span.start;
		if (part->span.start <= path->span.start && path->span.end <= part->span.end &&
		    width <= narrowest) {
			const enum depth own = depth_in_part(part, path->effect);
			depth = width < narrowest || own == depth ? own : DEPTH_UNKNOWN;
			narrowest = width;
		}
	}
	/* A path that came through a variable or a pipe may be marked where it was spelt. */
	return depth == DEPTH_SURFACE && call->parts.count > 1 ? DEPTH_UNKNOWN : depth;
}
