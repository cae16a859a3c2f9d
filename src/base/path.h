/* Paths as text. Nothing here looks at a disk. */
#pragma once

#include "base/alloc.h"

/* A new path: `path` joined to `base` (which may be NULL) unless absolute, without `.` or `..`. */
char *path_resolve(const char *base, const char *path) NEVER_NULL;
/* Whether `path` is `folder` or lies under it. Both are resolved already; NULL gives false. */
bool path_contains(const char *folder, const char *path);
/* The last component, pointing into `path`. */
const char *path_name(const char *path);
/* A new string with `home` (which may be NULL) written as `~`. */
char *path_abbreviate(const char *path, const char *home) NEVER_NULL;
