#include "cli/profile.h"

#include "backends/config.h"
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

void profile_finish(struct profile *profile)
{
	settings_free(profile->settings);
	folders_finish(&profile->folders);
}
