/* The user's folders and settings, for commands that need no host. Loading creates nothing. */
#pragma once

#include "backends/folders.h"
#include "core/settings.h"

struct profile {
	struct folders folders;
	struct settings *settings;
};

/* After a failure there is nothing to finish. */
bool profile_load(struct profile *profile, struct error *error);
/* A new whole path for one that was typed. NULL when it is empty, or the current folder is gone. */
char *profile_path(const struct profile *profile, const char *typed);
void profile_finish(struct profile *profile);
