/* Loading a shared library only when it is needed. */
#pragma once

#include "base/error.h"

struct symbol {
	const char *name;
	void *slot; /* the function pointer to fill */
};

/* The library is never unloaded: it may keep state of its own. */
bool library_load(const char *file, const struct symbol *symbols, size_t count,
		  struct error *error);
