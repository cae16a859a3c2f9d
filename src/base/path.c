#include "base/path.h"

#include <string.h>

#include "base/buf.h"
#include "base/str.h"

static void step_up(struct buf *out, bool absolute)
{
	const char *text = buf_str(out);
	const char *last = text + out->len;
	while (last > text && last[-1] != '/') {
		last--;
	}
	if (*last != '\0' && strcmp(last, "..") != 0) {
		buf_truncate(out, last == text ? 0 : (size_t)(last - text) - 1);
	} else if (!absolute) {
		buf_add_str(out, out->len == 0 ? ".." : "/..");
	}
}

static void add_components(struct buf *out, const char *path, bool absolute)
{
	while (*path != '\0') {
		const size_t len = strcspn(path, "/");
		if (len == 2 && path[0] == '.' && path[1] == '.') {
			step_up(out, absolute);
		} else if (len > 1 || (len == 1 && path[0] != '.')) {
			if (absolute || out->len > 0) {
				buf_add_char(out, '/');
			}
			buf_add(out, path, len);
		}
		path += len + (path[len] == '/');
	}
}

char *path_resolve(const char *base, const char *path)
{
	if (base == NULL || path[0] == '/') {
		base = "";
	}
	const bool absolute = path[0] == '/' || base[0] == '/';
	struct buf out = {0};
	add_components(&out, base, absolute);
	add_components(&out, path, absolute);
	if (out.len == 0) {
		buf_add_char(&out, absolute ? '/' : '.');
	}
	return buf_take(&out);
}

bool path_contains(const char *folder, const char *path)
{
	if (str_empty(folder) || !str_starts(path, folder)) {
		return false;
	}
	const size_t len = strlen(folder);
	return folder[len - 1] == '/' || path[len] == '/' || path[len] == '\0';
}

const char *path_name(const char *path)
{
	const char *slash = strrchr(path, '/');
	return slash == NULL ? path : slash + 1;
}

char *path_abbreviate(const char *path, const char *home)
{
	if (path_contains(home, path) && !str_ends(home, "/")) {
		return xasprintf("~%s", path + strlen(home));
	}
	return xstrdup(str_or(path, ""));
}
