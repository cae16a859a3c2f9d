#include "ui/content/diff.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/path.h"
#include "base/text.h"
#include "risk/patch.h"
#include "ui/content/myers.h"

enum {
	CONTEXT_LINES = 3,
	MAX_EDITED_BYTES = 8 * 1024 * 1024, /* `replace_all` can multiply a file */
};

/* An edit or a write. */
struct comparison {
	const char *path;
	const char *content; /* of a write */
	char *edited;        /* the whole file after an edit */
	bool against_file;   /* so line numbers are real, and kept lines may be folded */
	bool ends_differ;    /* a missing final newline is worth a note */
	struct changes changes;
};

/* The bytes at each end that a line shares with the one that it replaces. */
struct shared {
	size_t head;
	size_t tail;
};

static const struct {
	const char *mark;
	enum style style;
} looks[] = {
	[CHANGE_KEPT] = {"  ", STYLE_PLAIN},
	[CHANGE_REMOVED] = {"- ", STYLE_REMOVED},
	[CHANGE_ADDED] = {"+ ", STYLE_ADDED},
};

/* The file after the edit, or NULL when the edit does not plainly apply to it. */
static char *apply_edit(const char *file, const char *from, const char *to, bool all)
{
	struct buf edited = {0};
	size_t from_len = strlen(from);
	size_t count = 0;

	for (const char *match = NULL;
	     from_len > 0 && edited.len < MAX_EDITED_BYTES && (match = strstr(file, from));
	     file = match + from_len, count++) {
		buf_add(&edited, file, (size_t)(match - file));
		buf_add_str(&edited, to);
	}
	if (count == 0 || (count > 1 && !all) || edited.len >= MAX_EDITED_BYTES) {
		buf_finish(&edited);
		return NULL;
	}
	buf_add_str(&edited, file);
	return buf_take(&edited);
}

static bool compare(const char *tool, const cJSON *arguments, const char *old_content,
		    struct comparison *out)
{
	const char *from = json_string(arguments, "old_string");
	const char *to = json_string(arguments, "new_string");

	*out = (struct comparison){.path = json_string(arguments, "file_path")};
	if (out->path && str_equal(tool, "write") && json_string(arguments, "content")) {
		out->content = json_string(arguments, "content");
		out->against_file = old_content != NULL;
		from = str_or(old_content, "");
		to = out->content;
	} else if (out->path && str_equal(tool, "edit") && from && to) {
		if (old_content && !str_equal(from, to)) {
			out->edited = apply_edit(old_content, from, to,
						 json_true(arguments, "replace_all"));
		}
		out->against_file = out->edited != NULL;
		from = out->edited ? old_content : from;
		to = out->edited ? out->edited : to;
	} else {
		return false;
	}
	out->ends_differ = *from && *to && str_ends(from, "\n") != str_ends(to, "\n");
	out->changes = myers_compare(from, to);
	return true;
}

static void comparison_finish(struct comparison *comparison)
{
	free(comparison->edited);
	free(comparison->changes.items);
}

static size_t count_kind(const struct changes *changes, enum change_kind kind)
{
	size_t count = 0;

	for (size_t i = 0; i < changes->count; i++) {
		count += changes->items[i].kind == kind;
	}
	return count;
}

static void add_path(struct doc *doc, const char *path, const char *home)
{
	char *brief = path_abbreviate(path, home);
	/* A newline in a name must not pass for the first line of the diff. */
	char *shown = text_clean(brief, TEXT_ONE_LINE);

	doc_add(doc, STYLE_BOLD, shown);
	free(shown);
	free(brief);
}

static void add_heading(struct doc *doc, const char *verb, const char *path, const char *home)
{
	doc_line(doc, WRAP_CODE);
	doc_format(doc, STYLE_HEADING, "%s ", verb);
	doc_hang(doc);
	add_path(doc, path, home);
}

static void add_counts(struct doc *doc, size_t added, size_t removed)
{
	if (added > 0) {
		doc_format(doc, STYLE_ADDED, "  +%zu", added);
	}
	if (removed > 0) {
		doc_format(doc, STYLE_REMOVED, "%s%s%zu", added > 0 ? " " : "  ",
			   glyph(GLYPH_MINUS), removed);
	}
}

static size_t bare_len(const struct change *line)
{
	return line->len - (line->len > 0 && line->text[line->len - 1] == '\n');
}

/* All bytes of other scripts count too, so that emphasis never splits a character. */
static bool in_word(char byte)
{
	return (unsigned char)byte >= 0x80 || (byte >= '0' && byte <= '9') ||
	       ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static struct shared find_shared(const struct change *line, const struct change *other)
{
	size_t len = bare_len(line);
	size_t other_len = bare_len(other);
	size_t most = MIN(len, other_len);
	struct shared shared = {0};

	while (shared.head < most && line->text[shared.head] == other->text[shared.head]) {
		shared.head++;
	}
	while (shared.head > 0 && in_word(line->text[shared.head - 1])) {
		shared.head--;
	}
	while (shared.head + shared.tail < most &&
	       line->text[len - 1 - shared.tail] == other->text[other_len - 1 - shared.tail]) {
		shared.tail++;
	}
	while (shared.tail > 0 && in_word(line->text[len - shared.tail])) {
		shared.tail--;
	}
	return shared;
}

/* Continues a line that may hold a number. `other`, its counterpart, may be NULL. */
static void add_change(struct doc *doc, const struct change *line, const struct change *other)
{
	enum style style = looks[line->kind].style;
	struct shared shared = other ? find_shared(line, other) : (struct shared){0};
	size_t len = bare_len(line);
	bool stands_out = shared.head + shared.tail > 0;

	doc_add(doc, style, looks[line->kind].mark);
	doc_hang(doc);
	doc_add_bytes(doc, style, line->text, shared.head);
	doc_add_bytes(doc, stands_out ? style | STYLE_REVERSE : style, line->text + shared.head,
		      len - shared.head - shared.tail);
	doc_add_bytes(doc, style, line->text + len - shared.tail, shared.tail);
}

static size_t run_length(const struct changes *changes, size_t at, enum change_kind kind)
{
	size_t end = at;

	while (end < changes->count && changes->items[end].kind == kind) {
		end++;
	}
	return end - at;
}

/* Lines are numbered as in the new file, so a removed one has no number. */
struct numbering {
	int cols; /* 0 for none */
	size_t next;
};

static void add_numbered(struct doc *doc, const struct comparison *comparison, size_t at,
			 const struct change *other, struct numbering *numbers)
{
	const struct change *line = &comparison->changes.items[at];

	doc_line(doc, WRAP_CODE);
	if (numbers->cols > 0 && line->kind == CHANGE_REMOVED) {
		doc_pad(doc, numbers->cols + 1);
	} else if (numbers->cols > 0) {
		doc_number(doc, STYLE_MUTED, numbers->next++, numbers->cols);
	}
	add_change(doc, line, other);
	if (comparison->ends_differ && bare_len(line) == line->len) {
		doc_line(doc, WRAP_WORDS);
		doc_pad(doc, numbers->cols + (numbers->cols > 0));
		doc_format(doc, STYLE_MUTED, "\\ %s", tr("No newline at the end"));
	}
}

/* Returns whether any of the lines were folded away. */
static bool add_kept(struct doc *doc, const struct comparison *comparison, size_t at, size_t count,
		     struct numbering *numbers)
{
	size_t head = at > 0 ? CONTEXT_LINES : 0;
	size_t tail = at + count < comparison->changes.count ? CONTEXT_LINES : 0;
	bool folds = comparison->against_file && count > head + tail + 1;

	for (size_t i = 0; i < count; i++) {
		if (folds && i == head) {
			size_t hidden = count - head - tail;

			doc_line(doc, WRAP_WORDS);
			doc_pad(doc, numbers->cols + 1);
			doc_format(doc, STYLE_MUTED, "%s ", glyph(GLYPH_ELLIPSIS));
			doc_format(doc, STYLE_MUTED, tr("%zu unchanged lines"), hidden);
			numbers->next += hidden;
			i += hidden - 1;
		} else {
			add_numbered(doc, comparison, at + i, NULL, numbers);
		}
	}
	return folds;
}

static bool add_changes(struct doc *doc, const struct comparison *comparison)
{
	const struct changes *changes = &comparison->changes;
	struct numbering numbers = {.next = 1};
	bool folded = false;

	if (comparison->against_file || comparison->content) {
		numbers.cols = snprintf(NULL, 0, "%zu", changes->count);
	}
	for (size_t at = 0; at < changes->count;) {
		size_t kept = run_length(changes, at, CHANGE_KEPT);
		size_t removed = run_length(changes, at + kept, CHANGE_REMOVED);
		size_t added = run_length(changes, at + kept + removed, CHANGE_ADDED);

		folded |= add_kept(doc, comparison, at, kept, &numbers);
		at += kept;
		for (size_t i = 0; i < removed + added; i++) {
			size_t other = at + (i + added) % (removed + added);

			add_numbered(doc, comparison, at + i,
				     added == removed ? &changes->items[other] : NULL, &numbers);
		}
		at += removed + added;
	}
	return folded;
}

/* The file may change before the call runs, so all that a write holds has to be reachable. */
static void add_whole_content(struct doc *doc, const struct comparison *comparison)
{
	struct comparison whole = {
		.content = comparison->content,
		.changes = myers_compare(comparison->content, comparison->content),
	};

	doc_gap(doc);
	doc_line(doc, WRAP_RULE);
	doc_add(doc, STYLE_MUTED, tr("The whole new file"));
	add_changes(doc, &whole);
	comparison_finish(&whole);
}

static void add_comparison(struct doc *doc, const struct comparison *comparison, const char *home)
{
	const char *verb = !comparison->content       ? tr("Edit")
			   : comparison->against_file ? tr("Overwrite")
						      : tr("Write");

	add_heading(doc, verb, comparison->path, home);
	add_counts(doc, count_kind(&comparison->changes, CHANGE_ADDED),
		   count_kind(&comparison->changes, CHANGE_REMOVED));
	if (add_changes(doc, comparison) && comparison->content) {
		add_whole_content(doc, comparison);
	}
	if (str_equal(comparison->content, "")) {
		doc_paragraph(doc, STYLE_WARNING, tr("The file will be empty."));
	}
}

static void add_patch_line(struct doc *doc, const struct patch_line *line)
{
	enum change_kind kind = line->kind == PATCH_ADDED     ? CHANGE_ADDED
				: line->kind == PATCH_REMOVED ? CHANGE_REMOVED
							      : CHANGE_KEPT;

	doc_line(doc, WRAP_CODE);
	if (line->kind == PATCH_HUNK) {
		doc_add(doc, STYLE_ACCENT, "@@ ");
		doc_hang(doc);
		doc_add_bytes(doc, STYLE_ACCENT, line->text, line->len);
	} else {
		add_change(doc, &(struct change){kind, line->text, line->len}, NULL);
	}
}

static void add_patch_file(struct doc *doc, const struct patch_file *file, const char *home)
{
	const char *verb = file->action == PATCH_ADD      ? tr("Write")
			   : file->action == PATCH_DELETE ? tr("Delete")
							  : tr("Edit");

	add_heading(doc, verb, file->path, home);
	add_counts(doc, file->added, file->removed);
	if (file->move_to) {
		add_heading(doc, tr("Move to"), file->move_to, home);
	}
	for (size_t i = 0; i < file->lines.count; i++) {
		add_patch_line(doc, &file->lines.items[i]);
	}
}

/* `patch` must be finished whatever the result. */
static bool read_patch(const char *tool, const cJSON *arguments, struct patch *patch)
{
	const char *text = json_string(arguments, "input");

	return str_equal(tool, "apply_patch") && text && patch_parse(text, patch);
}

bool diff_render(struct doc *doc, const char *tool, const cJSON *arguments, const char *old_content,
		 const char *home)
{
	struct comparison comparison;
	struct patch patch = {0};
	bool compared = compare(tool, arguments, old_content, &comparison);
	bool patched = read_patch(tool, arguments, &patch);

	if (compared) {
		add_comparison(doc, &comparison, home);
	}
	for (size_t i = 0; patched && i < patch.files.count; i++) {
		if (i > 0) {
			doc_line(doc, WRAP_WORDS);
		}
		add_patch_file(doc, &patch.files.items[i], home);
	}
	comparison_finish(&comparison);
	patch_finish(&patch);
	return compared || patched;
}

bool diff_shows_argument(const char *tool, const char *name)
{
	static const char *const shown[][2] = {
		{"edit", "file_path"},  {"edit", "old_string"}, {"edit", "new_string"},
		{"write", "file_path"}, {"write", "content"},   {"apply_patch", "input"},
	};

	for (size_t i = 0; i < ARRAY_LEN(shown); i++) {
		if (str_equal(tool, shown[i][0]) && str_equal(name, shown[i][1])) {
			return true;
		}
	}
	return false;
}
