/* The rating as a value: its findings, its verdict and its names. */
#include <stdlib.h>
#include <string.h>

#include "base/buf.h"
#include "base/i18n.h"
#include "risk/risk.h"

static const char *const level_names[] = {
	[RISK_LOW] = "low",   [RISK_MEDIUM] = "medium",     [RISK_UNKNOWN] = "unknown",
	[RISK_HIGH] = "high", [RISK_CRITICAL] = "critical",
};

static bool repeats(const struct rating *rating, const struct finding *finding)
{
	for (size_t i = 0; i < rating->findings.count; i++) {
		const struct finding *known = &rating->findings.items[i];
		if (known->level == finding->level && str_equal(known->id, finding->id) &&
		    str_equal(known->subject, finding->subject) &&
		    (finding->level < RISK_UNKNOWN || known->span.start == finding->span.start)) {
			return true;
		}
	}
	return false;
}

void rating_add(struct rating *rating, const struct finding *finding)
{
	rating->level = MAX(rating->level, finding->level);
	if (finding->opaque) {
		rating->opaque = true;
		rating->level = MAX(rating->level, RISK_UNKNOWN);
	}
	if (repeats(rating, finding)) {
		return;
	}
	size_t place = 0;
	while (place < rating->findings.count &&
	       rating->findings.items[place].level >= finding->level) {
		place++;
	}
	if (place == RISK_MAX_FINDINGS) {
		return;
	}
	if (rating->findings.count == RISK_MAX_FINDINGS) {
		free(rating->findings.items[--rating->findings.count].subject);
	}
	struct finding copy = *finding;
	copy.subject = xstrdup(finding->subject);
	LIST_PUSH(&rating->findings, copy);
	struct finding *slot = &rating->findings.items[place];
	memmove(slot + 1, slot, (rating->findings.count - 1 - place) * sizeof(*slot));
	*slot = copy;
}

bool rating_approves(const struct rating *rating)
{
	return rating->findings.count > 0 && rating->level <= RISK_MEDIUM && !rating->opaque &&
	       !rating->background;
}

void rating_finish(struct rating *rating)
{
	for (size_t i = 0; i < rating->findings.count; i++) {
		free(rating->findings.items[i].subject);
	}
	for (size_t i = 0; i < rating->parts.count; i++) {
		strlist_finish(&rating->parts.items[i].words);
		strlist_finish(&rating->parts.items[i].assignments);
		strlist_finish(&rating->parts.items[i].redirects);
	}
	for (size_t i = 0; i < rating->paths.count; i++) {
		free(rating->paths.items[i].path);
		free(rating->paths.items[i].climbing);
	}
	free(rating->findings.items);
	free(rating->parts.items);
	free(rating->paths.items);
	*rating = (struct rating){0};
}

char *finding_text(const struct finding *finding, bool translated)
{
	const char *reason = translated ? tr(finding->reason) : finding->reason;
	const char *slot = strstr(reason, "%s");
	if (!slot) {
		return xstrdup(reason);
	}
	struct buf text = {0};
	buf_add(&text, reason, (size_t)(slot - reason));
	buf_add_str(&text, finding->subject);
	buf_add_str(&text, slot + 2);
	return buf_take(&text);
}

const char *risk_name(enum risk_level level)
{
	return level_names[level];
}

bool risk_from_name(const char *name, enum risk_level *level)
{
	int index = str_index(level_names, ARRAY_LEN(level_names), name);
	if (index >= 0) {
		*level = (enum risk_level)index;
	}
	return index >= 0;
}
