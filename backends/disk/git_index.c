#include "backends/disk/git_index.h"

#include <stdlib.h>
#include <string.h>

#include "backends/file.h"
#include "base/path.h"
#include "base/str.h"

#define GITDIR_LABEL "gitdir: "

/* From gitformat-index(5). */
enum {
	HEADER_BYTES = 12,
	MODIFIED_AT = 8,
	SIZE_AT = 36,
	OBJECT_AT = 40,
	SHA1_BYTES = 20,
	SHA256_BYTES = 32,
	FLAG_EXTENDED = 0x4000,
	FLAG_NAME_BYTES = 0xfff,
	ENTRY_ALIGNMENT = 8,
	EXTENSION_HEADER_BYTES = 8,
};

enum {
	INDEX_MAX_BYTES = 32 * 1024 * 1024,
	NAME_MAX_BYTES = 4096,
	NAMES_MAX_BYTES = 2 * INDEX_MAX_BYTES, /* format 4 shares the start of each name */
};

struct cursor {
	const uint8_t *data;
	size_t len;
	size_t at;
	uint32_t version;
	size_t hash_bytes;
	struct buf name;
};

static uint32_t big_endian(const uint8_t *bytes, size_t len)
{
	uint32_t value = 0;
	for (size_t i = 0; i < len; i++) {
		value = value << 8 | bytes[i];
	}
	return value;
}

/* Format 4 says how many bytes of the previous name to drop. */
static bool shorten_name(struct cursor *cursor)
{
	size_t drop = 0;
	while (cursor->at < cursor->len && drop <= NAME_MAX_BYTES) {
		uint8_t byte = cursor->data[cursor->at++];
		drop = drop << 7 | (byte & 0x7f);
		if (byte < 0x80) {
			bool fits = drop <= cursor->name.len;
			buf_truncate(&cursor->name, fits ? cursor->name.len - drop : 0);
			return fits;
		}
		drop++;
	}
	return false;
}

static bool read_entry(struct cursor *cursor, struct git_index *index)
{
	size_t start = cursor->at;
	size_t flags_at = start + OBJECT_AT + cursor->hash_bytes;
	if (flags_at + 2 > cursor->len) {
		return false;
	}
	uint32_t flags = big_endian(cursor->data + flags_at, 2);
	cursor->at = flags_at + (flags & FLAG_EXTENDED ? 4 : 2);
	if (cursor->version < 4) {
		buf_truncate(&cursor->name, 0);
	} else if (!shorten_name(cursor)) {
		return false;
	}
	if (cursor->at >= cursor->len) {
		return false;
	}
	size_t len = strnlen((const char *)cursor->data + cursor->at, cursor->len - cursor->at);
	buf_add(&cursor->name, cursor->data + cursor->at, len);
	cursor->at += len + 1;
	if (cursor->version < 4) {
		cursor->at += (ENTRY_ALIGNMENT - (cursor->at - start) % ENTRY_ALIGNMENT) %
			      ENTRY_ALIGNMENT;
	}
	if (cursor->name.len == 0 || cursor->name.len > NAME_MAX_BYTES ||
	    MIN(cursor->name.len, FLAG_NAME_BYTES) != (flags & FLAG_NAME_BYTES)) {
		return false;
	}
	struct git_file file = {xstrdup(cursor->name.data),
				big_endian(cursor->data + start + MODIFIED_AT, 4),
				big_endian(cursor->data + start + SIZE_AT, 4)};
	LIST_PUSH(&index->files, file);
	return true;
}

/* Only the closing hash may be left, and no extension may say that entries lie elsewhere. */
static bool ends_whole(struct cursor *cursor)
{
	while (cursor->at + EXTENSION_HEADER_BYTES + cursor->hash_bytes <= cursor->len) {
		const uint8_t *header = cursor->data + cursor->at;
		size_t len = big_endian(header + 4, 4);
		if (memcmp(header, "link", 4) == 0 || len > cursor->len) {
			return false;
		}
		cursor->at += EXTENSION_HEADER_BYTES + len;
	}
	return cursor->at + cursor->hash_bytes == cursor->len;
}

static void drop_files(struct git_index *index)
{
	for (size_t i = 0; i < index->files.count; i++) {
		free(index->files.items[i].path);
	}
	index->files.count = 0;
}

static bool parse_with(const uint8_t *data, size_t len, size_t hash_bytes, struct git_index *index)
{
	struct cursor cursor = {data, len, HEADER_BYTES, big_endian(data + 4, 4), hash_bytes, {0}};
	bool ok = cursor.version >= 2 && cursor.version <= 4;
	size_t names_bytes = 0;
	drop_files(index);
	for (uint32_t left = big_endian(data + 8, 4); ok && left > 0; left--) {
		ok = read_entry(&cursor, index) && names_bytes < NAMES_MAX_BYTES;
		names_bytes += cursor.name.len;
	}
	buf_finish(&cursor.name);
	return ok && ends_whole(&cursor);
}

bool git_index_parse(const uint8_t *data, size_t len, struct git_index *index)
{
	*index = (struct git_index){0};
	/* The file does not name its hash, and only the right length lets it add up. */
	return len >= HEADER_BYTES && memcmp(data, "DIRC", 4) == 0 &&
	       (parse_with(data, len, SHA1_BYTES, index) ||
		parse_with(data, len, SHA256_BYTES, index));
}

/* The repository's own folder, if `top` is the top of a working tree. */
static char *git_folder(const char *top)
{
	char *folder = path_resolve(top, ".git");
	struct stat status;
	struct buf link = {0};
	if (stat(folder, &status) != 0) {
		str_set(&folder, NULL);
	} else if (file_read(folder, NAME_MAX_BYTES, &link, NULL) &&
		   str_starts(link.data, GITDIR_LABEL)) {
		buf_truncate(&link, strcspn(link.data, "\r\n"));
		free(folder);
		folder = path_resolve(top, link.data + strlen(GITDIR_LABEL));
	}
	buf_finish(&link);
	return folder;
}

bool git_index_load(const char *path, struct git_index *index)
{
	char *top = xstrdup(path);
	char *folder = git_folder(top);
	while (!folder && top[1] != '\0') {
		char *slash = strrchr(top, '/');
		slash[slash == top] = '\0';
		folder = git_folder(top);
	}
	*index = (struct git_index){0};
	struct buf data = {0};
	char *file = folder ? path_resolve(folder, "index") : NULL;
	bool ok = file && file_read(file, INDEX_MAX_BYTES, &data, NULL) &&
		  git_index_parse((const uint8_t *)data.data, data.len, index);
	index->top = top;
	buf_finish(&data);
	free(file);
	free(folder);
	return ok;
}

void git_index_finish(struct git_index *index)
{
	drop_files(index);
	free(index->files.items);
	free(index->top);
	*index = (struct git_index){0};
}

static int compare_with_file(const void *path, const void *file)
{
	return strcmp(path, ((const struct git_file *)file)->path);
}

enum git_state git_index_state(const struct git_index *index, const char *path,
			       const struct stat *status)
{
	const char *name = path + strlen(index->top);
	const struct git_file *file =
		index->files.count == 0
			? NULL
			: bsearch(name + (*name == '/'), index->files.items, index->files.count,
				  sizeof(*file), compare_with_file);
	if (!file) {
		return GIT_UNTRACKED;
	}
	return file->size == (uint32_t)status->st_size &&
			       file->modified_s == (uint32_t)status->st_mtime
		       ? GIT_KEPT
		       : GIT_CHANGED;
}

bool git_index_has_under(const struct git_index *index, const char *path)
{
	const char *name = path + strlen(index->top);
	for (size_t i = 0; i < index->files.count; i++) {
		if (path_contains(name + (*name == '/'), index->files.items[i].path)) {
			return true;
		}
	}
	return false;
}
