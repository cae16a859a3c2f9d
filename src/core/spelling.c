#include "core/spelling.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"

enum {
	LONGEST_WORD = 63,
	SHORTEST_PREFIX = 3,
};

static bool same_letter(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_len, const char *b, size_t b_len)
{
	unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
	for (size_t i = 0; i <= a_len; i++) {
		for (size_t j = 0; j <= b_len; j++) {
			if (i == 0 || j == 0) {
				cost[i][j] = (unsigned char)(i + j);
				continue;
			}
			int least = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
			least = MIN(least, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
			if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
			    same_letter(a[i - 2], b[j - 1])) {
				least = MIN(least, cost[i - 2][j - 2] + 1);
			}
			cost[i][j] = (unsigned char)least;
		}
	}
	return cost[a_len][b_len];
}

void spelling_offer(struct spelling *guess, const char *form, const char *name)
{
	size_t typed_len = strlen(guess->typed);
	size_t form_len = strlen(form);
	if (typed_len > LONGEST_WORD || form_len > LONGEST_WORD) {
		return;
	}
	size_t distance = edit_distance(guess->typed, typed_len, form, form_len);
	if (typed_len >= SHORTEST_PREFIX && strncasecmp(guess->typed, form, typed_len) == 0) {
		distance = MIN(distance, 1);
	}
	if (distance <= MIN(typed_len / 3, 3) && (!guess->best || distance < guess->distance)) {
		guess->best = name;
		guess->distance = distance;
	}
}
