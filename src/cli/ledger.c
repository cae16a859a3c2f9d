#include "cli/ledger.h"

#include <time.h>

struct store *cli_open_ledger(struct error *error)
{
	struct folders folders = {0};
	struct store *store =
		folders_init(&folders, error) ? store_open(folders.state, error) : NULL;

	folders_finish(&folders);
	return store;
}

/* The local midnight that starts the day. */
static bool parse_date(const char *text, int64_t *wall_ms)
{
	struct tm parts = {.tm_isdst = -1};
	const char *end = strptime(text, "%Y-%m-%d", &parts);
	int day = parts.tm_mday;

	if (!end || *end) {
		return false;
	}
	*wall_ms = (int64_t)mktime(&parts) * SECOND_MS;
	/* mktime() would read 30 February as a day in March. */
	return parts.tm_mday == day && *wall_ms >= 0;
}

bool cli_past_time(const struct invocation *call, const char *option, int64_t *wall_ms,
		   struct error *error)
{
	const char *text = cli_value(call, option);
	int64_t now_ms = app_now().wall_ms;
	int64_t ago_ms = 0;

	*wall_ms = 0;
	if (!text || parse_date(text, wall_ms)) {
		return true;
	}
	if (!duration_parse(text, &ago_ms, NULL)) {
		return error_set(error, ERROR_USAGE,
				 "--%s takes a duration such as 90m or 7d, or a date such as "
				 "2027-01-31, and not '%s'.",
				 option, text);
	}
	*wall_ms = MAX(now_ms - ago_ms, 0);
	return true;
}
