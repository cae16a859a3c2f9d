#include "core/policy_changes.h"

#include <stdlib.h>
#include <string.h>

#include <stdlib.h>

#include "base/i18n.h"

static char *describe_mode(const struct mode_setting *setting, int64_t now_ms)
{
	const struct time_text left = duration_text(setting->expires_at_ms - now_ms);
	return xasprintf(tr("mode %s (%s, %s)"), mode_name(setting->mode),
			 str_or(setting->session, tr("the default")),
			 setting->expires_at_ms == NEVER ? tr("for good") : left.text);
}

static struct strlist describe(const struct policy *policy, int64_t now_ms)
{
	struct strlist lines = {0};
	for (size_t i = 0; i < policy->modes.count; i++) {
		if (policy->modes.items[i].expires_at_ms > now_ms) {
			LIST_PUSH(&lines, describe_mode(&policy->modes.items[i], now_ms));
		}
	}
	for (size_t i = 0; i < policy->rules.count; i++) {
		if (policy->rules.items[i].expires_at_ms > now_ms) {
			LIST_PUSH(&lines, rule_describe(&policy->rules.items[i], NULL, now_ms));
		}
	}
	return lines;
}

static int compare_lines(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

static void add_missing(const struct strlist *lines, const struct strlist *other, char mark,
			struct buf *out)
{
	char **sorted = xcalloc(other->count, sizeof(*sorted));
	for (size_t i = 0; i < other->count; i++) {
		sorted[i] = other->items[i];
	}
	qsort(sorted, other->count, sizeof(*sorted), compare_lines);
	for (size_t i = 0; i < lines->count; i++) {
		if (!bsearch(&lines->items[i], sorted, other->count, sizeof(*sorted),
			     compare_lines)) {
			buf_printf(out, "%c %s\n", mark, lines->items[i]);
		}
	}
	free(sorted);
}

void policy_describe_changes(const struct policy *before, const struct policy *after,
			     int64_t now_ms, struct buf *out)
{
	struct strlist old_lines = describe(before, now_ms);
	struct strlist new_lines = describe(after, now_ms);
	add_missing(&old_lines, &new_lines, '-', out);
	add_missing(&new_lines, &old_lines, '+', out);
	strlist_finish(&old_lines);
	strlist_finish(&new_lines);
}
