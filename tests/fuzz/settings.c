/* A file that is accepted stays so after an edit, and every value reads back as it is shown. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "core/settings_table.h"
#include "ui/keys.h"

static void check_edit(const char *text, size_t len, const struct settings *settings,
		       const struct setting *row)
{
	char *shown = setting_text(settings, row, NULL);
	char *edited = settings_edit(text, len, row->key, shown, NULL);
	struct settings *again = edited ? settings_parse(edited, strlen(edited), NULL) : NULL;
	if (!again) {
		abort();
	}
	for (size_t i = 0; i < setting_count; i++) {
		cJSON *before = setting_json(settings, &setting_table[i], NULL);
		cJSON *after = setting_json(again, &setting_table[i], NULL);
		if (!cJSON_Compare(before, after, true)) {
			abort();
		}
		cJSON_Delete(before);
		cJSON_Delete(after);
	}
	settings_free(again);
	free(edited);
	free(shown);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *text = (const char *)data;
	const struct setting *row = &setting_table[size % setting_count];
	struct settings *settings = settings_parse(text, size, NULL);
	if (settings) {
		keys_check_settings(settings, NULL);
		check_edit(text, size, settings, row);
	} else {
		free(settings_edit(text, size, row->key, NULL, NULL));
	}
	settings_free(settings);
	return 0;
}
