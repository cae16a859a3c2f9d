#include "ui/content/myers.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum {
	MAX_EDITS = 1000,
	MAX_COMPARISONS = 4 * 1000 * 1000,
};

/* Some lines of one text. */
struct side {
	struct change *lines;
	ptrdiff_t count;
};

static struct changes split_lines(const char *text, enum change_kind kind)
{
	struct changes lines = {0};

	while (*text) {
		size_t len = strcspn(text, "\n");

		len += text[len] == '\n';
		LIST_PUSH(&lines, ((struct change){kind, text, len}));
		text += len;
	}
	return lines;
}

static bool same(const struct change *a, const struct change *b)
{
	return a->len == b->len && memcmp(a->text, b->text, a->len) == 0;
}

/* How far into the old text `edits` edits reach on each diagonal, kept as a triangle. */
static ptrdiff_t *reach(ptrdiff_t *trace, ptrdiff_t edits, ptrdiff_t diagonal)
{
	return &trace[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
}

static bool last_edit_adds(ptrdiff_t *trace, ptrdiff_t edits, ptrdiff_t diagonal)
{
	return diagonal == -edits ||
	       (diagonal != edits &&
		*reach(trace, edits - 1, diagonal - 1) < *reach(trace, edits - 1, diagonal + 1));
}

/* Where the run of equal lines after the last edit starts in the old text. */
static ptrdiff_t run_start(ptrdiff_t *trace, ptrdiff_t edits, ptrdiff_t diagonal)
{
	if (edits == 0) {
		return 0;
	}
	return last_edit_adds(trace, edits, diagonal) ? *reach(trace, edits - 1, diagonal + 1)
						      : *reach(trace, edits - 1, diagonal - 1) + 1;
}

static void keep_path(struct side before, struct side after, ptrdiff_t *trace, ptrdiff_t edits)
{
	for (ptrdiff_t diagonal = before.count - after.count; edits >= 0; edits--) {
		ptrdiff_t end = *reach(trace, edits, diagonal);

		for (ptrdiff_t at = run_start(trace, edits, diagonal); at < end; at++) {
			before.lines[at].kind = CHANGE_KEPT;
			after.lines[at - diagonal].kind = CHANGE_KEPT;
		}
		if (edits > 0) {
			diagonal += last_edit_adds(trace, edits, diagonal) ? 1 : -1;
		}
	}
}

static void keep_common_lines(struct side before, struct side after)
{
	ptrdiff_t most = MIN(before.count + after.count, MAX_EDITS);
	ptrdiff_t *trace = xcalloc((size_t)((most + 1) * (most + 2) / 2), sizeof(*trace));
	ptrdiff_t budget = MAX_COMPARISONS;

	for (ptrdiff_t edits = 0; edits <= most && budget > 0; edits++) {
		for (ptrdiff_t diagonal = -edits; diagonal <= edits && budget > 0; diagonal += 2) {
			ptrdiff_t at = run_start(trace, edits, diagonal);

			while (at < before.count && at - diagonal < after.count &&
			       same(&before.lines[at], &after.lines[at - diagonal])) {
				at++;
				budget--;
			}
			*reach(trace, edits, diagonal) = at;
			if (at == before.count && at - diagonal == after.count) {
				keep_path(before, after, trace, edits);
				budget = 0;
			}
		}
	}
	free(trace);
}

static void keep_lines(struct side before, struct side after)
{
	while (before.count > 0 && after.count > 0 && same(before.lines, after.lines)) {
		(before.lines++)->kind = CHANGE_KEPT;
		(after.lines++)->kind = CHANGE_KEPT;
		before.count--;
		after.count--;
	}
	while (before.count > 0 && after.count > 0 &&
	       same(&before.lines[before.count - 1], &after.lines[after.count - 1])) {
		before.lines[--before.count].kind = CHANGE_KEPT;
		after.lines[--after.count].kind = CHANGE_KEPT;
	}
	if (before.count > 0 && after.count > 0) {
		keep_common_lines(before, after);
	}
}

struct changes myers_compare(const char *old_text, const char *new_text)
{
	struct changes before = split_lines(old_text, CHANGE_REMOVED);
	struct changes after = split_lines(new_text, CHANGE_ADDED);
	struct changes changes = {0};
	size_t at_before = 0;

	keep_lines((struct side){before.items, (ptrdiff_t)before.count},
		   (struct side){after.items, (ptrdiff_t)after.count});
	for (size_t at_after = 0; at_after <= after.count; at_after++) {
		for (; at_before < before.count && before.items[at_before].kind == CHANGE_REMOVED;
		     at_before++) {
			LIST_PUSH(&changes, before.items[at_before]);
		}
		if (at_after < after.count) {
			LIST_PUSH(&changes, after.items[at_after]);
			at_before += after.items[at_after].kind == CHANGE_KEPT;
		}
	}
	free(before.items);
	free(after.items);
	return changes;
}
