#pragma once

#include <stdint.h>

#include "base/error.h"

#define SECOND_MS INT64_C(1000)
#define MINUTE_MS (60 * SECOND_MS)
#define HOUR_MS (60 * MINUTE_MS)
#define DAY_MS (24 * HOUR_MS)
/* A deadline that never comes, and a duration that never ends. */
#define NEVER INT64_MAX

enum {
	TIME_TEXT_BYTES = 32,
};

/* Deadlines use the steady clock; records and expiry dates use the wall clock. */
struct instant {
	int64_t steady_ms;
	int64_t wall_ms;
};

/* Returned by value, so that `duration_text(ms).text` can be an argument. */
struct time_text {
	char text[TIME_TEXT_BYTES];
};

/* Reads `45s`, `30m`, `1h30m`, `7d` or `forever` (NEVER), in any letter case. */
bool duration_parse(const char *text, int64_t *ms, struct error *error);
/* The largest whole unit: `41s`, `12m`, `3h`, `2d`. */
struct time_text duration_text(int64_t ms);
/* `2027-01-02T13:04:05.678Z` */
struct time_text timestamp_text(int64_t wall_ms);
