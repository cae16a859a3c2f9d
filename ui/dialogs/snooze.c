#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

enum {
	MAX_SNOOZES = 6,
};

struct snoozes {
	char key[HASH_HEX_BYTES];
	struct snooze {
		bool is_for_all;
		int64_t duration_ms; /* 0 ends it */
	} items[MAX_SNOOZES];
	size_t count;
};

static char *snooze_label(struct snooze snooze)
{
	if (snooze.duration_ms == 0) {
		return xstrdup(snooze.is_for_all ? tr("End the snooze")
						 : tr("End this request's snooze"));
	}
	return xasprintf(snooze.is_for_all ? tr("All requests, for %s")
					   : tr("This request, for %s"),
			 duration_text(snooze.duration_ms).text);
}

static void choose(struct ui *ui, void *context, size_t index)
{
	const struct snoozes *snoozes = context;
	const struct snooze snooze = snoozes->items[index];
	ui_send(ui, &(struct event){.kind = EVENT_SNOOZE,
				    .snooze = {snooze.is_for_all ? NULL : snoozes->key,
					       snooze.duration_ms}});
}

static void add_snoozes(struct snoozes *snoozes, bool for_all, bool for_one, int64_t duration_ms)
{
	if (for_all) {
		snoozes->items[snoozes->count++] = (struct snooze){true, duration_ms};
	}
	if (for_one) {
		snoozes->items[snoozes->count++] = (struct snooze){false, duration_ms};
	}
}

void dialog_snooze(struct ui *ui, struct request *request)
{
	const struct console *console = ui_console(ui);
	const int64_t now_ms = ui_now(ui).steady_ms;
	const int64_t usual_ms = console->settings->alerts.snooze_ms;
	const bool has_one = request != NULL && request_waits(request);
	struct snoozes *snoozes = xcalloc(1, sizeof(*snoozes));
	if (has_one) {
		memcpy(snoozes->key, request->key, sizeof(snoozes->key));
	}
	add_snoozes(snoozes, console->snoozed_until_ms > now_ms,
		    has_one && request->snoozed_until_ms > now_ms, 0);
	add_snoozes(snoozes, true, has_one, usual_ms);
	add_snoozes(snoozes, true, has_one, usual_ms < HOUR_MS ? HOUR_MS : 4 * usual_ms);

	struct strlist labels = {0};
	struct choice choices[MAX_SNOOZES] = {0};
	for (size_t i = 0; i < snoozes->count; i++) {
		LIST_PUSH(&labels, snooze_label(snoozes->items[i]));
		choices[i].label = labels.items[i];
	}
	dialog_pick(ui,
		    &(struct picker){{tr("Snooze the alerts"), .context = snoozes, .release = free},
				     choices,
				     snoozes->count,
				     choose});
	strlist_finish(&labels);
}
