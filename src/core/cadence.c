#include "core/cadence.h"

#include "base/duration.h"

int64_t cadence_next_offset_ms(const struct settings *settings, int64_t elapsed_ms)
{
	int64_t next_ms = NEVER;
	int64_t last_ms = 0;
	for (size_t i = 0; i < settings->alerts.cadence.count; i++) {
		const int64_t listed_ms = settings->alerts.cadence.items[i];
		last_ms = MAX(last_ms, listed_ms);
		next_ms = listed_ms > elapsed_ms ? MIN(next_ms, listed_ms) : next_ms;
	}
	if (next_ms != NEVER) {
		return next_ms;
	}
	if (elapsed_ms < 0) {
		return 0;
	}
	const int64_t slow_ms = settings->alerts.slow_after_ms;
	const bool slow = slow_ms > 0 && elapsed_ms >= slow_ms;
	const int64_t from_ms = slow ? slow_ms : last_ms;
	const int64_t step_ms = slow ? settings->alerts.slow_repeat_ms : settings->alerts.repeat_ms;
	return step_ms <= 0 ? NEVER : from_ms + ((elapsed_ms - from_ms) / step_ms + 1) * step_ms;
}
