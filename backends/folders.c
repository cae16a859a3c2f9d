#include "backends/folders.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "backends/file.h"
#include "base/path.h"

/* The XDG specification says to ignore a relative path. */
static char *own_folder(const char *variable, const char *home, const char *fallback)
{
	const char *given = getenv(variable);
	char *parent = path_resolve(home, given != NULL && given[0] == '/' ? given : fallback);
	char *folder = path_resolve(parent, "dsh-console");
	free(parent);
	return folder;
}

bool folders_init(struct folders *folders, struct error *error)
{
	char home[4096];
	size_t size = sizeof(home);
	*folders = (struct folders){0};
	if (uv_os_homedir(home, &size) != 0 || home[0] != '/') {
		return error_set(error, ERROR_USAGE,
				 "there is no home folder; set HOME to an absolute path");
	}
	folders->home = path_resolve(NULL, home);
	folders->config = own_folder("XDG_CONFIG_HOME", home, ".config");
	folders->state = own_folder("XDG_STATE_HOME", home, ".local/state");
	return true;
}

void folders_finish(struct folders *folders)
{
	free(folders->home);
	free(folders->config);
	free(folders->state);
	*folders = (struct folders){0};
}

static bool read_key(const char *path, struct hash_key *key, struct error *error)
{
	struct buf stored = {0};
	bool ok = file_read(path, 1024, &stored, error);
	if (ok && stored.len == sizeof(key->bytes)) {
		memcpy(key->bytes, stored.data, sizeof(key->bytes));
	} else if (ok) {
		ok = error_set(
			error, ERROR_FAILED,
			"%s is damaged; remove it, and add again any rule that holds a secret",
			path);
	}
	buf_finish(&stored);
	return ok;
}

static bool create_key(const char *folder, const char *path, struct hash_key *key,
		       struct error *error)
{
	int lock = -1;
	if (!file_make_folder(folder, error) || !file_lock_folder(folder, &lock, error)) {
		return false;
	}
	const bool ok = read_key(path, key, NULL) ||
			file_replace(path, (const char *)key->bytes, sizeof(key->bytes), error);
	close(lock);
	return ok;
}

bool folders_mask_key(const struct folders *folders, struct hash_key *key, struct error *error)
{
	if (uv_random(NULL, NULL, key->bytes, sizeof(key->bytes), 0, NULL) != 0) {
		abort();
	}
	char *path = path_resolve(folders->state, "mask.key");
	struct error cause = {0};
	const bool ok =
		read_key(path, key, &cause) ||
		(cause.kind == ERROR_NOT_FOUND && create_key(folders->state, path, key, &cause));
	free(path);
	return ok || error_set(error, ERROR_FAILED, "%s", cause.message);
}
