#include "core/ledger.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/i18n.h"

static const struct {
	const char *name;
	const char *label;
} tallies[TALLY_COUNT] = {
	[TALLY_AUTO] = {"approved_by_auto", N_("Approved by auto mode")},
	[TALLY_BYPASS] = {"approved_by_bypass", N_("Approved by a bypass")},
	[TALLY_RULE_APPROVED] = {"approved_by_rule", N_("Approved by a rule")},
	[TALLY_RULE_REJECTED] = {"rejected_by_rule", N_("Rejected by a rule")},
	[TALLY_TIMEOUT_APPROVED] = {"approved_by_timeout", N_("Approved by the timeout")},
	[TALLY_TIMEOUT_REJECTED] = {"rejected_by_timeout", N_("Rejected by the timeout")},
	[TALLY_USER_APPROVED] = {"approved_by_user", N_("Approved by hand")},
	[TALLY_USER_REJECTED] = {"rejected_by_user", N_("Rejected by hand")},
	[TALLY_USER_ANSWERED] = {"answered_by_user", N_("Answered by hand")},
	[TALLY_ELSEWHERE] = {"settled_elsewhere", N_("Settled elsewhere")},
	[TALLY_CANCELLED] = {"cancelled", N_("Cancelled")},
	[TALLY_UNKNOWN] = {"unknown", N_("Outcome unknown")},
	[TALLY_PENDING] = {"pending", N_("Still waiting")},
	[TALLY_HELD_DANGER] = {"held_by_danger", N_("Held by a danger finding")},
	[TALLY_HELD_CLASSIFIER] = {"held_by_classifier", N_("Held by the classifier")},
	[TALLY_HELD_RULE] = {"held_by_rule", N_("Held by a rule")},
	[TALLY_HELD_MODE] = {"held_by_mode", N_("Held by the mode")},
};

const struct tally_section tally_sections[] = {
	{N_("Settled without you"), TALLY_AUTO, TALLY_USER_APPROVED},
	{N_("Settled by you"), TALLY_USER_APPROVED, TALLY_ELSEWHERE},
	{N_("Other outcomes"), TALLY_ELSEWHERE, TALLY_HELD_DANGER},
	{N_("Why you were asked"), TALLY_HELD_DANGER, TALLY_COUNT},
};

struct facet_names facet_names(enum ledger_facet facet)
{
	static const size_t counts[] = {
		[FACET_RISK] = RISK_CRITICAL + 1,
		[FACET_OUTCOME] = OUTCOME_UNKNOWN + 1,
		[FACET_DECIDER] = BY_ELSEWHERE + 1,
	};
	struct facet_names all = {.count = counts[facet]};

	for (size_t value = 0; value < all.count; value++) {
		all.names[value] = facet == FACET_RISK      ? risk_name(value)
				   : facet == FACET_OUTCOME ? outcome_name(value)
							    : decider_name(value);
	}
	return all;
}

void entry_list_finish(struct entry_list *list)
{
	for (size_t i = 0; i < list->count; i++) {
		entry_free(list->items[i]);
	}
	free(list->items);
	*list = (struct entry_list){0};
}

void ledger_page_finish(struct ledger_page *page)
{
	entry_list_finish(&page->entries);
	*page = (struct ledger_page){0};
}

static enum tally tally_of(enum outcome outcome, enum decider by)
{
	bool approved = outcome == OUTCOME_APPROVED;

	switch (outcome) {
	case OUTCOME_PENDING:
		return TALLY_PENDING;
	case OUTCOME_CANCELLED:
		return TALLY_CANCELLED;
	case OUTCOME_UNKNOWN:
		return TALLY_UNKNOWN;
	default:
		break;
	}
	switch (by) {
	case BY_AUTO:
		return TALLY_AUTO;
	case BY_BYPASS:
		return TALLY_BYPASS;
	case BY_RULE:
		return approved ? TALLY_RULE_APPROVED : TALLY_RULE_REJECTED;
	case BY_TIMEOUT:
		return approved ? TALLY_TIMEOUT_APPROVED : TALLY_TIMEOUT_REJECTED;
	case BY_USER:
		if (outcome == OUTCOME_ANSWERED) {
			return TALLY_USER_ANSWERED;
		}
		return approved ? TALLY_USER_APPROVED : TALLY_USER_REJECTED;
	case BY_NOBODY:
		return TALLY_UNKNOWN;
	default:
		return TALLY_ELSEWHERE;
	}
}

void ledger_report_add(struct ledger_report *report, const struct ledger_group *group)
{
	static const enum tally held[] = {
		[HOLD_MODE] = TALLY_HELD_MODE,
		[HOLD_RULE] = TALLY_HELD_RULE,
		[HOLD_DANGER] = TALLY_HELD_DANGER,
		[HOLD_CLASSIFIER] = TALLY_HELD_CLASSIFIER,
	};
	enum tally tally = tally_of(group->outcome, group->by);

	report->total += group->count;
	report->tallies[tally] += group->count;
	report->hours[group->hour].total += group->count;
	if (tally < TALLY_USER_APPROVED) {
		report->automatic += group->count;
		report->hours[group->hour].automatic += group->count;
	}
	if (group->hold != HOLD_NONE) {
		report->tallies[held[group->hold]] += group->count;
	}
	if (tally != TALLY_PENDING && tally != TALLY_UNKNOWN) {
		report->waited_ms += group->waited_ms;
		report->waited_count += group->count;
	}
}

int ledger_percent(const struct ledger_report *report, int64_t count)
{
	return (int)((count * 100 + report->total / 2) / MAX(report->total, 1));
}

const char *tally_label(enum tally tally)
{
	return tallies[tally].label;
}

cJSON *ledger_report_to_json(const struct ledger_report *report)
{
	cJSON *json = cJSON_CreateObject();
	struct time_text since = timestamp_text(report->since_ms);

	json_add_string(json, "since", report->since_ms ? since.text : NULL);
	cJSON_AddNumberToObject(json, "total", (double)report->total);
	cJSON_AddNumberToObject(json, "automatic", (double)report->automatic);
	for (enum tally tally = 0; tally < TALLY_COUNT; tally++) {
		cJSON_AddNumberToObject(json, tallies[tally].name, (double)report->tallies[tally]);
	}
	cJSON_AddNumberToObject(json, "waited_ms", (double)report->waited_ms);
	cJSON *hours = cJSON_AddArrayToObject(json, "by_hour");
	for (int hour = 0; hour < HOURS_PER_DAY; hour++) {
		cJSON *item = cJSON_CreateObject();

		cJSON_AddNumberToObject(item, "hour", hour);
		cJSON_AddNumberToObject(item, "total", (double)report->hours[hour].total);
		cJSON_AddNumberToObject(item, "automatic", (double)report->hours[hour].automatic);
		cJSON_AddItemToArray(hours, item);
	}
	return json;
}

int64_t ledger_chart_peak(const struct ledger_report *report)
{
	int64_t peak = 0;

	for (int hour = 0; hour < HOURS_PER_DAY; hour++) {
		peak = MAX(peak, report->hours[hour].total);
	}
	return peak;
}

void ledger_chart_row(struct buf *out, const struct ledger_report *report, int row, int rows,
		      int bar_cols, bool ascii)
{
	static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
	static const char *const marks[] = {" ", ".", ".", ".", ":", ":", ":", "#", "#"};
	const int64_t steps = ARRAY_LEN(blocks) - 1;
	int64_t peak = MAX(ledger_chart_peak(report), 1);

	for (int hour = 0; hour < HOURS_PER_DAY; hour++) {
		int64_t height = (report->hours[hour].total * rows * steps + peak - 1) / peak;
		int64_t fill = MIN(MAX(height - (rows - 1 - row) * steps, 0), steps);

		for (int col = 0; col < bar_cols; col++) {
			bool gap = col > 0 && col == bar_cols - 1;

			buf_add_str(out, gap ? " " : (ascii ? marks : blocks)[fill]);
		}
	}
}

void ledger_chart_axis(struct buf *out, int bar_cols)
{
	int step = bar_cols > 1 ? 3 : 6;

	for (int hour = 0; hour < HOURS_PER_DAY; hour += step) {
		buf_printf(out, "%-*d", hour + step < HOURS_PER_DAY ? step * bar_cols : 0, hour);
	}
}

struct time_text wait_text(int64_t ms)
{
	struct time_text result = duration_text(ms);
	size_t room = sizeof(result.text);

	if (ms >= HOUR_MS) {
		snprintf(result.text, room, "%" PRId64 "h %dm", ms / HOUR_MS,
			 (int)(ms % HOUR_MS / MINUTE_MS));
	} else if (ms >= MINUTE_MS) {
		snprintf(result.text, room, "%dm %ds", (int)(ms / MINUTE_MS),
			 (int)(ms % MINUTE_MS / SECOND_MS));
	} else if (ms >= 0 && ms < 10 * SECOND_MS) {
		snprintf(result.text, room, "%d.%ds", (int)(ms / SECOND_MS),
			 (int)(ms % SECOND_MS / 100));
	}
	return result;
}

struct time_text local_time_text(int64_t wall_ms, const char *format)
{
	struct time_text result = {"?"};
	time_t seconds = (time_t)(wall_ms / SECOND_MS);
	struct tm parts;

	if (localtime_r(&seconds, &parts)) {
		strftime(result.text, sizeof(result.text), format, &parts);
	}
	return result;
}
