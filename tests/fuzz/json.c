/* Whatever the guard accepts prints safely for a terminal, and reads back as it was printed. */
#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "fuzz.h"

static char *reprint(const char *text, size_t len)
{
	struct json_report report;
	cJSON *value = json_parse(text, len, &report);
	char *printed = value == NULL ? NULL : json_print(value);
	cJSON_Delete(value);
	return printed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *printed = reprint((const char *)data, size);
	if (printed == NULL) {
		return 0;
	}
	char *again = reprint(printed, strlen(printed));
	if (again == NULL || text_has_hidden(printed, strlen(printed))) {
		abort();
	}
	/* The first printing replaces bad bytes and rounds numbers; after that nothing changes. */
	char *settled = reprint(again, strlen(again));
	if (!str_equal(again, settled)) {
		abort();
	}
	free(settled);
	free(again);
	free(printed);
	return 0;
}
