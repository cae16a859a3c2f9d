#include "backends/config.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/file.h"
#include "base/i18n.h"
#include "base/path.h"
#include "core/settings_table.h"

char *config_path(const struct folders *folders)
{
	return path_resolve(folders->config, CONFIG_FILE_NAME);
}

static bool read_text(const char *path, struct buf *text, struct error *error)
{
	struct error cause;
	return file_read(path, CONFIG_MAX_BYTES, text, &cause) || cause.kind == ERROR_NOT_FOUND ||
	       error_set(error, ERROR_USAGE, "%s", cause.message);
}

static void expand_home(char **path, const char *home)
{
	if (str_starts(*path, "~/")) {
		char *whole = path_resolve(home, *path + 2);
		free(*path);
		*path = whole;
	}
}

static struct settings *parse_checked(const char *text, size_t len, settings_check *check,
				      struct error *error)
{
	struct settings *settings = settings_parse(text, len, error);
	if (settings && check && !check(settings, error)) {
		settings_free(settings);
		return NULL;
	}
	return settings;
}

static bool is_sound(const char *text, size_t len, settings_check *check, struct error *error)
{
	struct settings *settings = parse_checked(text, len, check, error);
	bool sound = settings != NULL;
	settings_free(settings);
	return sound;
}

struct settings *config_load(const struct folders *folders, settings_check *check,
			     struct error *error)
{
	char *path = config_path(folders);
	struct buf text = {0};
	struct settings *settings = NULL;
	if (read_text(path, &text, error)) {
		struct error cause;
		settings = parse_checked(buf_str(&text), text.len, check, &cause);
		if (settings) {
			expand_home(&settings->hosts.ca_file, folders->home);
		} else {
			error_set(error, ERROR_USAGE, "%s: %s", path, cause.message);
		}
	}
	buf_finish(&text);
	free(path);
	return settings;
}

/* Whether the edit is free of blame: the result is sound, or has only the fault it had before. */
static bool adds_no_fault(const struct buf *before, const char *after, const char *key,
			  const char *value, settings_check *check, struct error *error)
{
	if (is_sound(after, strlen(after), check, error)) {
		return true;
	}
	if (is_sound(buf_str(before), before->len, check, NULL)) {
		return false;
	}
	if (!value) {
		return true;
	}
	char *alone = settings_edit("", 0, key, value, error);
	bool sound = alone && is_sound(alone, strlen(alone), check, error);
	free(alone);
	return sound;
}

/* The file's next text, or NULL. */
static char *edited_text(const char *path, const char *key, const char *value,
			 settings_check *check, struct error *error)
{
	struct buf text = {0};
	char *edited = NULL;
	if (read_text(path, &text, error)) {
		edited = settings_edit(buf_str(&text), text.len, key, value, error);
	}
	if (edited && strlen(edited) > CONFIG_MAX_BYTES) {
		error_set(error, ERROR_USAGE, tr("%s would grow past 1 MiB; give a shorter value"),
			  path);
	} else if (edited && adds_no_fault(&text, edited, key, value, check, error)) {
		buf_finish(&text);
		return edited;
	}
	buf_finish(&text);
	free(edited);
	return NULL;
}

bool config_set(const struct folders *folders, const char *key, const char *value,
		settings_check *check, struct error *error)
{
	char *path = config_path(folders);
	/* A trial first, so that a bad value creates no folder. */
	char *edited = edited_text(path, key, value, check, error);
	int lock;
	bool ok = edited && file_make_folder(folders->config, error) &&
		  file_lock_folder(folders->config, &lock, error);
	if (ok) {
		free(edited);
		edited = edited_text(path, key, value, check, error);
		ok = edited && file_replace(path, edited, strlen(edited), error);
		close(lock);
	}
	free(edited);
	free(path);
	return ok;
}
