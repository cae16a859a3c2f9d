#include "cli/profile.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "backends/config.h"
#include "base/path.h"
#include "ui/keys.h"

bool profile_load(struct profile *profile, struct error *error)
{
	*profile = (struct profile){0};
	if (folders_init(&profile->folders, error)) {
		profile->settings = config_load(&profile->folders, keys_check_settings, error);
	}
	if (!profile->settings) {
		profile_finish(profile);
		return false;
	}
	return true;
}

char *profile_path(const struct profile *profile, const char *typed)
{
	char here[PATH_MAX];
	/* A shell leaves the ~ of --folder=~/src as it is. */
	if (str_equal(typed, "~") || str_starts(typed, "~/")) {
		return path_resolve(profile->folders.home, typed + 1 + strspn(typed + 1, "/"));
	}
	if (typed[0] == '/') {
		return path_resolve(NULL, typed);
	}
	return typed[0] && getcwd(here, sizeof(here)) ? path_resolve(here, typed) : NULL;
}

void profile_finish(struct profile *profile)
{
	settings_free(profile->settings);
	folders_finish(&profile->folders);
}
