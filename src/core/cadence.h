/* When to call for a person. One cadence serves all waiting requests. Times are steady. */
#pragma once

#include "core/settings.h"

enum {
	CADENCE_ARRIVAL_GAP_MS = 3000, /* the least time between an alert and an arrival's chime */
	CADENCE_KEY_QUIET_MS = 10000,  /* reminders hold off for this long after a key */
};

struct cadence {
	bool running;
	int64_t started_ms;
	int64_t next_ms;
	int64_t last_alert_ms;
	int64_t quiet_until_ms;
};

/* The time of the first alert later than `elapsed_ms` (-1 for the very first), both counted from
 * the cadence's start. */
int64_t cadence_next_offset_ms(const struct settings *settings, int64_t elapsed_ms);
