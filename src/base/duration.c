#include "base/duration.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

#define LONGEST_MS (3650 * DAY_MS)

static const struct unit {
	char letter;
	int64_t ms;
} units[] = {{'d', DAY_MS}, {'h', HOUR_MS}, {'m', MINUTE_MS}, {'s', SECOND_MS}};

static int64_t unit_ms(char letter)
{
	for (size_t i = 0; i < ARRAY_LEN(units); i++) {
		if (units[i].letter == tolower((unsigned char)letter)) {
			return units[i].ms;
		}
	}
	return 0;
}

bool duration_parse(const char *text, int64_t *ms, struct error *error)
{
	if (strcasecmp(text, "forever") == 0) {
		*ms = NEVER;
		return true;
	}
	int64_t total = 0;
	const char *at = text;
	while (isdigit((unsigned char)*at)) {
		char *end = NULL;
		const long long count = strtoll(at, &end, 10);
		const int64_t unit = unit_ms(*end);
		if (unit == 0) {
			break;
		}
		if (count > (LONGEST_MS - total) / unit) {
			return error_set(error, ERROR_USAGE,
					 "'%s' is over ten years; write 'forever' instead", text);
		}
		total += count * unit;
		at = end + 1;
	}
	if (*at != '\0' || total == 0) {
		return error_set(
			error, ERROR_USAGE,
			"'%s' is not a length of time; write 45s, 30m, 1h30m, 7d or forever", text);
	}
	*ms = total;
	return true;
}

struct time_text duration_text(int64_t ms)
{
	size_t i = 0;
	while (i + 1 < ARRAY_LEN(units) && ms < units[i].ms) {
		i++;
	}
	struct time_text result;
	snprintf(result.text, sizeof(result.text), "%" PRId64 "%c", MAX(ms, 0) / units[i].ms,
		 units[i].letter);
	return result;
}

struct time_text timestamp_text(int64_t wall_ms)
{
	wall_ms = MAX(wall_ms, 0);
	const time_t seconds = (time_t)(wall_ms / SECOND_MS);
	struct tm parts = {0};
	gmtime_r(&seconds, &parts);
	struct time_text result = {{0}};
	const size_t len = strftime(result.text, sizeof(result.text), "%Y-%m-%dT%H:%M:%S", &parts);
	snprintf(result.text + len, sizeof(result.text) - len, ".%03dZ", (int)(wall_ms % 1000));
	return result;
}
