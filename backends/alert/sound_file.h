/* From the name of a sound to a file that a player can open. */
#pragma once

#include "backends/folders.h"

/*
 * `name` is one of our chimes, a sound of the system's, or a path. Our chimes are compiled in and
 * copied to the state folder on first use, so they work wherever the program lies.
 * Returns a new absolute path, or NULL.
 */
char *sound_file_find(const char *name, const struct folders *folders, struct error *error);
