#include "cli/profile.h"

#include "backends/config.h"
#include "cli/cli.h"

bool cli_check_settings(const struct settings *settings, struct error *error)
{
	(void)settings;
	(void)error;
	return true;
}

bool profile_load(struct profile *profile, struct error *error)
{
	*profile = (struct profile){0};
	if (folders_init(&profile->folders, error)) {
		profile->settings = config_load(&profile->folders, cli_check_settings, error);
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
