/* Any text gets a consistent rating. Nothing is run. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "risk/risk.h"

static void require(bool holds)
{
	if (!holds) {
		abort();
	}
}

static void require_inside(struct span span, size_t len)
{
	require(span.start <= span.end && span.end <= len);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *command = xstrndup((const char *)data, size);
	char script[] = "/home/dev/project/a.sh";
	struct strlist written = {(char *[]){script}, 1, 1};
	struct risk_context context = {"/home/dev/project", "/home/dev",
				       size % 2 ? ACCESS_FULL : ACCESS_WORKSPACE,
				       .written = &written};
	struct rating rating = {0};
	risk_rate_command(command, size % 7 ? &context : NULL, &rating);
	require(rating.findings.count > 0 && rating.findings.items[0].level == rating.level);
	require(!rating.opaque || !rating_approves(&rating));
	for (size_t i = 0; i < rating.findings.count; i++) {
		require_inside(rating.findings.items[i].span, strlen(command));
		free(finding_text(&rating.findings.items[i], false));
	}
	for (size_t i = 0; i < rating.parts.count; i++) {
		require_inside(rating.parts.items[i].span, strlen(command));
		require(rating.parts.items[i].wrapper < (int)i &&
			rating.parts.items[i].level <= rating.level);
	}
	rating_finish(&rating);
	free(command);
	return 0;
}
