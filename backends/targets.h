/* Which hosts a console attaches to. */
#pragma once

#include "backends/dsh/target.h"

#define TARGET_VARIABLE "DSH_CONSOLE_HOST"

struct targets {
	struct target *items;
	size_t count;
	size_t capacity;
};

/*
 * Those that were `given` (which may be NULL), else the variable's, else the settings', else the
 * usual port. A host that is named twice counts once. Finish `targets` whatever the result.
 */
bool targets_choose(const struct strlist *given, const struct settings *settings,
		    struct targets *targets, struct error *error);
void targets_finish(struct targets *targets);
