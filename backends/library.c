#include "backends/library.h"

#include <uv.h>

bool library_load(const char *file, const struct symbol *symbols, size_t count, struct error *error)
{
	uv_lib_t library;
	bool loaded = uv_dlopen(file, &library) == 0;
	for (size_t i = 0; loaded && i < count; i++) {
		loaded = uv_dlsym(&library, symbols[i].name, (void **)symbols[i].slot) == 0;
	}
	if (!loaded) {
		error_set(error, ERROR_FAILED, "%s", uv_dlerror(&library));
		uv_dlclose(&library);
	}
	return loaded;
}
