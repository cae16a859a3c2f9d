/* The trace file: a line of JSON for each event. */
#pragma once

#include "base/json.h"

enum {
	TRACE_MAX_BYTES = 16 * 1024 * 1024, /* then it becomes NAME.old, and a new one begins */
};

/* Several consoles may append to one file. It is created with mode 0600. */
bool trace_append(const char *path, const cJSON *record, struct error *error);
