#pragma once

#include "base/alloc.h"

/* The values are the program's exit statuses. */
enum error_kind {
	ERROR_NONE = 0,
	ERROR_FAILED = 1,
	ERROR_USAGE = 2,
	ERROR_UNREACHABLE = 3,
	ERROR_NOT_FOUND = 4,
};

/* The message names the cause and the cure. It may quote outside text: sanitise it to show it. */
struct error {
	enum error_kind kind;
	char message[768];
};

/* Always returns false, for `return error_set(...)`. `error` may be NULL or among the arguments. */
bool error_set(struct error *error, enum error_kind kind, const char *format, ...)
	PRINTF_LIKE(3, 4);
