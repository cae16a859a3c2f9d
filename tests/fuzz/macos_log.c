#include "fuzz.h"

#include <stdlib.h>

#include "backends/alert/macos_log.h"
#include "base/alloc.h"

static void require_printable(const char *text)
{
	for (const char *at = text; *at; at++) {
		if (*at < ' ' || *at > '~') {
			abort();
		}
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *line = xstrndup((const char *)data, size);
	struct strlist apps = {0};
	if (macos_log_parse(MACOS_PRIVACY, line, &apps).change == MACOS_OPENED) {
		abort();
	}
	strlist_add(&apps, "dsh");
	for (enum macos_prompt prompt = MACOS_PRIVACY; prompt <= MACOS_ADMIN; prompt++) {
		struct macos_line parsed = macos_log_parse(prompt, line, &apps);
		char *label = macos_log_label(prompt, parsed.service);
		require_printable(parsed.id);
		require_printable(label);
		free(label);
	}
	strlist_finish(&apps);
	free(line);
	return 0;
}
