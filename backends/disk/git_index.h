/* Which files git has a copy of. The index is read here because git would obey the repository's
 * configuration, which can name programs to run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

enum git_state {
	GIT_UNTRACKED,
	GIT_CHANGED, /* its size or time is not what git last saw */
	GIT_KEPT,
};

struct git_file {
	char *path; /* from the top of the working tree */
	uint32_t modified_s;
	uint32_t size;
};

struct git_index {
	char *top; /* of the working tree */
	struct {
		struct git_file *items; /* sorted */
		size_t count;
		size_t capacity;
	} files;
};

/* Reads formats 2 to 4, but no split index. `index` must be finished whatever the result. */
bool git_index_parse(const uint8_t *data, size_t len, struct git_index *index);
/* The same for the repository that holds `path`. False when there is none that can be read. */
bool git_index_load(const char *path, struct git_index *index);
void git_index_finish(struct git_index *index);
/* `path` is absolute and lies under the top. */
enum git_state git_index_state(const struct git_index *index, const char *path,
			       const struct stat *status);
/* Whether git has a file at or under such a path. */
bool git_index_has_under(const struct git_index *index, const char *path);
