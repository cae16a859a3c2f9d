/*
 * Translation. The catalogue is the one piece of process-wide state, as in gettext, which cannot
 * be used itself because it ignores the language on a machine without that locale.
 */
#pragma once

#include <stddef.h>

/* Marks text in a table for extraction; tr() is applied where it is shown. */
#define N_(text) text

struct translation {
	const char *english;
	const char *translated;
};

/* Sorted by strcmp() of `english`. */
struct catalogue {
	const struct translation *items;
	size_t count;
};

/* NULL means English. The catalogue must outlive its use. Call on the loop's thread only. */
void i18n_use(const struct catalogue *catalogue);
const char *tr(const char *english) __attribute__((format_arg(1)));
