/* Calls that change files, shown as diffs. `old_content` is the file as it is now, or NULL. */
#pragma once

#include "base/json.h"
#include "ui/doc.h"

/*
 * Shows the paths and content of an `edit`, `write` or `apply_patch`. False, adding nothing, for
 * another tool or for arguments that it could not show whole. `home` may be NULL.
 */
bool diff_render(struct doc *doc, const char *tool, const cJSON *arguments, const char *old_content,
		 const char *home);
/* Whether a diff of this tool shows that argument, so that it need not be shown again. */
bool diff_shows_argument(const char *tool, const char *name);
