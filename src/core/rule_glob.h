/* Whether one parsed word of a pattern, a glob, fits a piece of text. */
#pragma once

#include "risk/mask.h"

/* What a pattern's `~`, relative paths and masked secrets stand for. The paths may be NULL. */
struct match_place {
	const char *home;
	const char *folder;
	const struct masker *masker;
	const struct rating *call; /* the whole of it */
};

enum glob_flags {
	GLOB_WHOLE = 0,
	GLOB_ANY_CASE = 1 << 0,
	GLOB_OR_INSIDE = 1 << 1, /* the text may go on after a slash */
};

bool glob_fits(const char *glob, const char *text, unsigned flags, const struct match_place *place);
/* The same, with a leading `~` as the home folder. */
bool glob_fits_word(const char *glob, const char *word, unsigned flags,
		    const struct match_place *place);
/* The same again, with a relative glob taken from the place's folder. */
bool glob_fits_path(const char *glob, const char *path, unsigned flags,
		    const struct match_place *place);
bool glob_fits_any(const char *glob, const struct strlist *words, const struct match_place *place);
bool glob_starts_at_home(const char *glob);

/* The rest of `path` after `folder` and its slash, or NULL when it lies elsewhere. */
const char *glob_path_under(const char *folder, const char *path);
