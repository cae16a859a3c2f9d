/* Whole small files. */
#pragma once

#include "base/buf.h"
#include "base/error.h"

/* Appends a regular file to `out`. A missing one fails with ERROR_NOT_FOUND. */
bool file_read(const char *path, size_t max_bytes, struct buf *out, struct error *error);
/* Replaces the file in one step, durably, with mode 0600. A symlink stays a symlink. */
bool file_replace(const char *path, const char *data, size_t len, struct error *error);
/* Creates the folder, and its parents, with mode 0700. */
bool file_make_folder(const char *path, struct error *error);
/* Locks a folder for a read, change and replace, waiting up to a second. Close it to unlock. */
bool file_lock_folder(const char *path, int *descriptor, struct error *error);
