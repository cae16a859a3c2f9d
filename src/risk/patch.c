#include "risk/patch.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

struct line {
	const char *text;
	size_t len;
};

struct reader {
	struct patch *patch;
	bool begun;
	bool ended;
};

static struct line trimmed(struct line line)
{
	while (line.len > 0 && strchr(" \t\r", line.text[0])) {
		line.text++;
		line.len--;
	}
	while (line.len > 0 && strchr(" \t\r", line.text[line.len - 1])) {
		line.len--;
	}
	return line;
}

/* Drops `prefix` from the line when it is there. */
static bool take(struct line *line, const char *prefix)
{
	size_t len = strlen(prefix);
	if (line->len < len || memcmp(line->text, prefix, len) != 0) {
		return false;
	}
	line->text += len;
	line->len -= len;
	return true;
}

static struct patch_file *last_file(const struct patch *patch)
{
	return patch->files.count > 0 ? &patch->files.items[patch->files.count - 1] : NULL;
}

static void add_line(struct patch_file *file, enum patch_line_kind kind, struct line line)
{
	LIST_PUSH(&file->lines, ((struct patch_line){kind, line.text, line.len}));
	file->added += kind == PATCH_ADDED;
	file->removed += kind == PATCH_REMOVED;
}

static bool open_file(struct patch *patch, enum patch_action action, struct line name)
{
	name = trimmed(name);
	struct patch_file file = {.action = action, .path = xstrndup(name.text, name.len)};
	LIST_PUSH(&patch->files, file);
	return name.len > 0;
}

static bool read_marker(struct reader *reader, struct line line)
{
	struct patch_file *file = last_file(reader->patch);
	bool inside = reader->begun && !reader->ended;
	if (take(&line, "*** Begin Patch")) {
		bool first = !reader->begun;
		reader->begun = true;
		return first && line.len == 0;
	}
	if (take(&line, "*** End Patch")) {
		reader->ended = true;
		return inside && line.len == 0;
	}
	if (take(&line, "*** Add File:")) {
		return open_file(reader->patch, PATCH_ADD, line) && inside;
	}
	if (take(&line, "*** Update File:")) {
		return open_file(reader->patch, PATCH_UPDATE, line) && inside;
	}
	if (take(&line, "*** Delete File:")) {
		return open_file(reader->patch, PATCH_DELETE, line) && inside;
	}
	if (!file) {
		return false;
	}
	if (!file->move_to && take(&line, "*** Move to:")) {
		line = trimmed(line);
		file->move_to = xstrndup(line.text, line.len);
		return inside && line.len > 0 && file->action == PATCH_UPDATE;
	}
	struct line rest = line;
	bool known = take(&rest, "*** End of File") && rest.len == 0;
	add_line(file, known ? PATCH_HUNK : PATCH_STRAY, line);
	return known && inside;
}

static bool is_marker(struct line line)
{
	static const char *const starts[] = {"Begin Patch",  "End Patch",    "Add File:",
					     "Update File:", "Delete File:", "Move to:"};
	if (!take(&line, "*** ")) {
		return false;
	}
	for (size_t i = 0; i < ARRAY_LEN(starts); i++) {
		if (take(&line, starts[i])) {
			return true;
		}
	}
	return false;
}

static bool read_line(struct reader *reader, struct line line)
{
	struct patch_file *file = last_file(reader->patch);
	struct line bare = trimmed(line);
	if (line.len > 0 && line.text[0] == '*') {
		return read_marker(reader, bare);
	}
	/* Readers disagree on whether an indented marker is context, so it counts, as a fault. */
	if (is_marker(bare)) {
		return read_marker(reader, bare) && !file;
	}
	if (!file || reader->ended || (file->action == PATCH_DELETE && bare.len == 0)) {
		return bare.len == 0;
	}
	if (file->action != PATCH_DELETE && take(&line, "+")) {
		add_line(file, PATCH_ADDED, line);
	} else if (file->action == PATCH_UPDATE && take(&line, "-")) {
		add_line(file, PATCH_REMOVED, line);
	} else if (file->action == PATCH_UPDATE && take(&line, "@@")) {
		add_line(file, PATCH_HUNK, trimmed(line));
	} else if (file->action == PATCH_UPDATE && (take(&line, " ") || line.len == 0)) {
		add_line(file, PATCH_CONTEXT, line);
	} else if (bare.len > 0) {
		add_line(file, PATCH_STRAY, line);
		return false;
	}
	return true;
}

bool patch_parse(const char *text, struct patch *patch)
{
	*patch = (struct patch){0};
	struct reader reader = {.patch = patch};
	const char *at = text ? text : "";
	if (strncmp(at, "\xEF\xBB\xBF", 3) == 0) {
		at += 3;
	}
	/* A return is a line ending only if the first line has one; otherwise it is content. */
	size_t first_len = strcspn(at, "\n");
	bool crlf = first_len > 0 && at[first_len - 1] == '\r';
	size_t number = 0;
	while (*at) {
		struct line line = {at, strcspn(at, "\n")};
		at += line.len + (at[line.len] == '\n');
		if (crlf && line.len > 0 && line.text[line.len - 1] == '\r') {
			line.len--;
		}
		number++;
		if (!read_line(&reader, line) && patch->error_line == 0) {
			patch->error_line = number;
		}
	}
	if (patch->error_line == 0 && (!reader.ended || patch->files.count == 0)) {
		patch->error_line = MAX(number, 1);
	}
	return patch->error_line == 0;
}

void patch_finish(struct patch *patch)
{
	for (size_t i = 0; i < patch->files.count; i++) {
		free(patch->files.items[i].path);
		free(patch->files.items[i].move_to);
		free(patch->files.items[i].lines.items);
	}
	free(patch->files.items);
	*patch = (struct patch){0};
}
