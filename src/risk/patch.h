/* The text that `apply_patch` takes, read once for both the rating and the diff on screen. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum patch_action {
	PATCH_ADD,
	PATCH_UPDATE,
	PATCH_DELETE,
};

enum patch_line_kind {
	PATCH_CONTEXT,
	PATCH_ADDED,
	PATCH_REMOVED,
	PATCH_HUNK,  /* `@@`, with the text that follows it; also `*** End of File` */
	PATCH_STRAY, /* fits no rule; kept whole so that it can be shown */
};

/* Points into the parsed text, without the leading mark and the newline. */
struct patch_line {
	enum patch_line_kind kind;
	const char *text;
	size_t len;
};

struct patch_file {
	enum patch_action action;
	char *path;    /* as written */
	char *move_to; /* or NULL */
	size_t added;
	size_t removed;
	struct {
		struct patch_line *items;
		size_t count;
		size_t capacity;
	} lines;
};

struct patch {
	struct {
		struct patch_file *items;
		size_t count;
		size_t capacity;
	} files;
	size_t error_line; /* the first line that broke the format, from 1, or 0 */
};

/*
 * Fills `patch`, which borrows `text` and must be finished whatever the result. Returns false when
 * the text breaks the format or names no file. The host may then read it differently, so show the
 * raw text; `patch` still holds every file that was named.
 */
bool patch_parse(const char *text, struct patch *patch);
void patch_finish(struct patch *patch);
