#include "core/csv.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Fields of `log --json`. */
static const char *const columns[] = {
	"id",   "asked_at", "settled_at", "outcome", "by",   "kind",    "risk",    "verdict",
	"host", "session",  "title",      "cwd",     "tool", "summary", "reasons", "note",
};

/* Spreadsheets skip leading blanks, and those for East Asia take the full-width signs too. */
static bool starts_formula(const char *text)
{
	static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};

	text += strspn(text, " \"");
	for (size_t i = 0; i < ARRAY_LEN(signs); i++) {
		if (str_starts(text, signs[i])) {
			return true;
		}
	}
	return false;
}

static void add_cell(struct buf *out, const char *text)
{
	char *clean = text_clean(text, TEXT_ONE_LINE);

	buf_add_char(out, '"');
	for (const char *at = clean; *at; at++) {
		/* Where the list separator is a semicolon, a cell starts after each one. */
		if ((at == clean || at[-1] == ';') && starts_formula(at)) {
			buf_add_char(out, '\'');
		}
		if (*at == '"') {
			buf_add_char(out, '"');
		}
		buf_add_char(out, *at);
	}
	buf_add_char(out, '"');
	free(clean);
}

void csv_add_heading(struct buf *out)
{
	for (size_t i = 0; i < ARRAY_LEN(columns); i++) {
		buf_printf(out, "%s%s", i > 0 ? "," : "", columns[i]);
	}
}

void csv_add_entry(struct buf *out, const struct entry *entry)
{
	cJSON *json = entry_to_json(entry, true);
	struct buf text = {0};

	for (size_t i = 0; i < ARRAY_LEN(columns); i++) {
		const cJSON *value = json_get(json, columns[i]);
		const cJSON *item = NULL;

		buf_truncate(&text, 0);
		buf_add_str(&text, cJSON_GetStringValue(value));
		cJSON_ArrayForEach(item, value)
		{
			buf_printf(&text, "%s%s", text.len > 0 ? " | " : "", item->valuestring);
		}
		buf_add_str(out, i > 0 ? "," : "");
		add_cell(out, buf_str(&text));
	}
	buf_finish(&text);
	cJSON_Delete(json);
}
