/* What kind of place a path is, from its text alone. */
#pragma once

#include "risk/rater.h"

/* Stand-ins, so that paths can be compared when the host does not tell its folders. */
#define UNKNOWN_WORKSPACE "/(unknown)/(workspace)"
#define UNKNOWN_HOME "/home/(user)"

/* A name that stands for some of the files in a folder, where `*` would be all of them. */
#define SOME_FILES "…"

enum place {
	PLACE_UNRESOLVED,
	PLACE_SINK, /* /dev/null, a terminal or a pipe */
	PLACE_NETWORK,
	PLACE_DEVICE,
	PLACE_CONTROLS, /* DSH's or this console's own */
	PLACE_AGENT,    /* another coding agent's settings */
	PLACE_STARTUP,  /* a shell profile, a hook or anything else that runs later */
	PLACE_GIT,
	PLACE_BUILD,
	PLACE_WORKSPACE,
	PLACE_WORKSPACE_ROOT,
	PLACE_TEMP,
	PLACE_TEMP_ROOT,
	PLACE_CACHE, /* in the home folder */
	PLACE_HOME,
	PLACE_ROOT, /* the home folder itself, `/`, or a main folder of the system */
	PLACE_SYSTEM,
	PLACE_OUTSIDE,
};

/* places.c */
/* In the arena, without `.` or `..`. */
const char *place_join(struct rater *rater, const char *base, const char *path);
/* The same for a word, with each unknown part as `*`. */
const char *place_resolve(struct rater *rater, const char *base, const struct value *path);
/* `C:\a` as `/C:/a`; any other path as it is. */
const char *place_portable(struct rater *rater, const char *path);
/* `path` is resolved. With `glob`, it is the worst place that a match may be. */
enum place place_of(struct rater *rater, const char *path, bool glob);
bool place_in_workspace(enum place place);
/* What follows the home folder of any user, "" for such a folder itself, or NULL. */
const char *place_below_home(const struct rater *rater, const char *path);
/* Whether the component at `name`, which with `glob` is a pattern, may be one of `choices`. */
bool place_may_be(const char *choices, const char *name, bool glob);
/* Whether deleting or moving `path` takes this console's own folders along. */
bool place_holds_controls(const struct rater *rater, const char *path);

/* secrets.c */
bool place_is_secret(struct rater *rater, const char *path, bool glob);
/* A wide folder or a raw disk. A search finds less of what is in one than a copy takes. */
bool place_holds_secrets(const struct rater *rater, const char *path, bool copied);
/* Programs keep logins among their settings, and there are too many to list them all. */
bool place_may_hold_login(struct rater *rater, const char *path);
bool is_source_name(const char *name);
/* Such as `.env.example`. */
bool is_template_name(const char *name);
