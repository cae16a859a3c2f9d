/* Plans and diffs: any text renders, and a diff holds both of its sides whole. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "ui/content/diff.h"
#include "ui/content/markdown.h"
#include "ui/content/myers.h"

static void require_side(const struct changes *changes, enum change_kind left_out, const char *text)
{
	struct buf side = {0};

	for (size_t i = 0; i < changes->count; i++) {
		if (changes->items[i].kind != left_out) {
			buf_add(&side, changes->items[i].text, changes->items[i].len);
		}
	}
	if (strcmp(buf_str(&side), text) != 0) {
		abort();
	}
	buf_finish(&side);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *whole = xstrndup((const char *)data, size);
	size_t len = strlen(whole);
	char *start = xstrndup(whole, len / 2);
	const char *end = whole + len / 2;
	struct changes changes = myers_compare(start, end);
	cJSON *arguments = cJSON_CreateObject();
	struct doc doc = {0};

	require_side(&changes, CHANGE_ADDED, start);
	require_side(&changes, CHANGE_REMOVED, end);
	json_add_string(arguments, "file_path", "a");
	json_add_string(arguments, "content", end);
	json_add_string(arguments, "old_string", end);
	json_add_string(arguments, "new_string", start);
	json_add_string(arguments, "input", whole);
	diff_render(&doc, "write", arguments, start, NULL);
	diff_render(&doc, "edit", arguments, whole, NULL);
	diff_render(&doc, "apply_patch", arguments, NULL, NULL);
	markdown_render(&doc, whole);
	doc_rows(&doc, 20);
	doc_finish(&doc);
	cJSON_Delete(arguments);
	free(changes.items);
	free(start);
	free(whole);
	return 0;
}
