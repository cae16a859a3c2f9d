/* The settings file. */
#pragma once

#include "backends/folders.h"
#include "core/settings.h"

#define CONFIG_FILE_NAME "config.json"

enum {
	CONFIG_MAX_BYTES = 1024 * 1024,
};

/* A further check, for names that only the caller knows. Wherever one is taken, it may be NULL. */
typedef bool settings_check(const struct settings *settings, struct error *error);

/* A new string. */
char *config_path(const struct folders *folders);
/* A missing file gives the defaults, and is not created. NULL with ERROR_USAGE for a bad one. */
struct settings *config_load(const struct folders *folders, settings_check *check,
			     struct error *error);
/*
 * Saves one value, given as typed text; NULL restores the default. It is atomic and locked, and
 * keeps a symlink and the rest of the file. Faults under other keys do not stop it, so that a file
 * can be mended key by key: load it again to learn whether it is sound.
 */
bool config_set(const struct folders *folders, const char *key, const char *value,
		settings_check *check, struct error *error);
