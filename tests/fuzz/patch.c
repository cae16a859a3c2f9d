/* A patch's lines stay inside its text, and one that is malformed is never approved. */
#include "risk/patch.h"

#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "risk/risk.h"

static bool lines_are_inside(const struct patch_file *file, const char *text)
{
	const char *end = text + strlen(text);
	for (size_t i = 0; i < file->lines.count; i++) {
		const struct patch_line *line = &file->lines.items[i];
		if (line->text < text || line->text + line->len > end ||
		    memchr(line->text, '\n', line->len)) {
			return false;
		}
	}
	return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = xstrndup((const char *)data, size);
	struct patch patch;
	bool well_formed = patch_parse(text, &patch);
	cJSON *arguments = cJSON_CreateObject();
	json_add_string(arguments, "input", text);
	struct rating rating = {0};
	risk_rate_call("apply_patch", arguments, NULL, &rating);
	bool sound = well_formed == (patch.error_line == 0) && (well_formed || rating.opaque);
	for (size_t i = 0; i < patch.files.count; i++) {
		sound &= lines_are_inside(&patch.files.items[i], text);
	}
	if (!sound) {
		abort();
	}
	rating_finish(&rating);
	cJSON_Delete(arguments);
	patch_finish(&patch);
	free(text);
	return 0;
}
