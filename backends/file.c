#include "backends/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "base/path.h"

enum {
	MAX_SYMLINKS = 16,
	LOCK_TRIES = 200,
	LOCK_PAUSE_MS = 5,
};

static bool fail(struct error *error, const char *action, const char *path)
{
	const int cause = errno;
	return error_set(error, cause == ENOENT ? ERROR_NOT_FOUND : ERROR_FAILED,
			 "cannot %s %s: %s", action, path, strerror(cause));
}

static bool read_all(int descriptor, const char *path, size_t max_bytes, struct buf *out,
		     struct error *error)
{
	struct stat status;
	if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
		return error_set(error, ERROR_FAILED, "%s is not a regular file", path);
	}
	size_t total = 0;
	for (;;) {
		char chunk[16384];
		const ssize_t got = read(descriptor, chunk, sizeof(chunk));
		if (got < 0) {
			return fail(error, "read", path);
		}
		total += (size_t)got;
		if (total > max_bytes) {
			return error_set(error, ERROR_FAILED, "%s is over the limit of %zu KiB",
					 path, max_bytes / 1024);
		}
		buf_add(out, chunk, (size_t)got);
		if (got == 0) {
			return true;
		}
	}
}

bool file_read(const char *path, size_t max_bytes, struct buf *out, struct error *error)
{
	/* Without O_NONBLOCK, opening a FIFO would wait for its writer. */
	const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (descriptor < 0) {
		return fail(error, "read", path);
	}
	const bool ok = read_all(descriptor, path, max_bytes, out, error);
	close(descriptor);
	return ok;
}

/* Unlike realpath(), this also follows a link whose target does not exist yet. */
static char *follow_links(const char *path)
{
	char *current = xstrdup(path);
	for (int hop = 0; hop < MAX_SYMLINKS; hop++) {
		char target[PATH_MAX];
		const ssize_t len = readlink(current, target, sizeof(target));
		if (len <= 0) {
			break;
		}
		const int folder_len = target[0] == '/' ? 0 : (int)(path_name(current) - current);
		char *next = xasprintf("%.*s%.*s", folder_len, current, (int)len, target);
		free(current);
		current = next;
	}
	return current;
}

static bool write_all(int descriptor, const char *data, size_t len)
{
	while (len > 0) {
		const ssize_t written = write(descriptor, data, len);
		if (written < 0) {
			return false;
		}
		data += written;
		len -= (size_t)written;
	}
	return fsync(descriptor) == 0;
}

bool file_replace(const char *path, const char *data, size_t len, struct error *error)
{
	char *target = follow_links(path);
	char *draft = xasprintf("%s.XXXXXX", target);
	const int descriptor = mkstemp(draft);
	const bool ok =
		descriptor >= 0 && write_all(descriptor, data, len) && rename(draft, target) == 0;
	if (!ok) {
		error_set(error, ERROR_FAILED, "cannot write %s: %s", path, strerror(errno));
	}
	if (descriptor >= 0) {
		close(descriptor);
		if (!ok) {
			unlink(draft);
		}
	}
	free(draft);
	free(target);
	return ok;
}

bool file_make_folder(const char *path, struct error *error)
{
	if (mkdir(path, 0700) == 0 || errno == EEXIST) {
		return true;
	}
	const size_t parent_len = (size_t)(path_name(path) - path);
	if (errno == ENOENT && parent_len > 1) {
		char *parent = xstrndup(path, parent_len - 1);
		const bool made = file_make_folder(parent, error);
		free(parent);
		if (!made || mkdir(path, 0700) == 0 || errno == EEXIST) {
			return made;
		}
	}
	return error_set(error, ERROR_FAILED, "cannot create %s: %s", path, strerror(errno));
}

bool file_lock_folder(const char *path, int *descriptor, struct error *error)
{
	*descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (*descriptor < 0) {
		return fail(error, "open", path);
	}
	/* flock() has no time limit of its own, and the holder may be suspended. */
	for (int attempt = 0; attempt < LOCK_TRIES; attempt++) {
		if (flock(*descriptor, LOCK_EX | LOCK_NB) == 0) {
			return true;
		}
		uv_sleep(LOCK_PAUSE_MS);
	}
	close(*descriptor);
	*descriptor = -1;
	return error_set(error, ERROR_FAILED,
			 "another dsh-console is holding %s; resume or end it, then try again",
			 path);
}
