#include "backends/alert/sound_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "backends/alert/channel.h"
#include "backends/file.h"
#include "base/i18n.h"

struct built_in_chime {
	const char *name;
	const unsigned char *bytes;
	size_t len;
};

#include "sounds/chimes.h" /* generated: BUILT_IN_CHIMES */

/* The size of a regular file, else -1. */
static off_t file_bytes(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

static bool holds(const char *path, const struct built_in_chime *chime)
{
	struct buf found = {0};
	bool same = file_read(path, chime->len, &found, NULL) && found.len == chime->len &&
		    memcmp(found.data, chime->bytes, chime->len) == 0;
	buf_finish(&found);
	return same;
}

static char *unpack(const struct built_in_chime *chime, const struct folders *folders,
		    struct error *error)
{
	char *folder = xasprintf("%s/sounds", folders->state);
	char *path = xasprintf("%s/%s.wav", folder, chime->name);
	if (!holds(path, chime) &&
	    !(file_make_folder(folder, error) &&
	      file_replace(path, (const char *)chime->bytes, chime->len, error))) {
		str_set(&path, NULL);
	}
	free(folder);
	return path;
}

static char *find_under(const char *root, size_t root_len, const char *name)
{
	static const char *const folders[] = {"Sounds", "sounds", "sounds/freedesktop/stereo"};
	static const char *const endings[] = {"", ".aiff", ".wav", ".oga", ".ogg"};
	for (size_t i = 0; root[0] == '/' && i < ARRAY_LEN(folders); i++) {
		for (size_t j = 0; j < ARRAY_LEN(endings); j++) {
			char *path = xasprintf("%.*s/%s/%s%s", (int)root_len, root, folders[i],
					       name, endings[j]);
			if (file_bytes(path) >= 0) {
				return path;
			}
			free(path);
		}
	}
	return NULL;
}

static char *find_system_sound(const char *name, const struct folders *folders)
{
	char *own_data = xasprintf("%s/.local/share", folders->home);
	char *roots = xasprintf("%s:%s:%s/Library:/Library:/System/Library",
				str_or(getenv("XDG_DATA_HOME"), own_data),
				str_or(getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"),
				folders->home);
	char *path = NULL;
	for (const char *root = roots; *root && !path; root += strspn(root, ":")) {
		size_t len = strcspn(root, ":");
		path = find_under(root, len, name);
		root += len;
	}
	free(roots);
	free(own_data);
	return path;
}

char *sound_file_find(const char *name, const struct folders *folders, struct error *error)
{
	for (size_t i = 0; i < ARRAY_LEN(BUILT_IN_CHIMES); i++) {
		if (strcasecmp(name, BUILT_IN_CHIMES[i].name) == 0) {
			return unpack(&BUILT_IN_CHIMES[i], folders, error);
		}
	}
	char *path = channel_resolve_file(name, folders);
	if (file_bytes(path) >= 0) {
		return path;
	}
	free(path);
	path = strchr(name, '/') ? NULL : find_system_sound(name, folders);
	if (!path) {
		error_set(error, ERROR_NOT_FOUND,
			  tr("There is no sound \"%s\". Choose approval, high-risk, question or "
			     "finished, a system sound's name, or the full path of a file."),
			  name);
	}
	return path;
}
