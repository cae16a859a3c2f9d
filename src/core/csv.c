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
	static const char *const wide_signs[] = {"＝", "＋", "－", "＠"};
	text += strspn(text, " \"");
	for (size_t i = 0; (unsigned char)*text > 0x7f && i < ARRAY_LEN(wide_signs); i++) {
		if (str_starts(text, wide_signs[i])) {
			return true;
		}
	}
	return *text != '\0' && strchr("=+-@", *text) != NULL;
}

static void add_cell(struct buf *out, const char *clean)
{
	buf_add_char(out, '"');
	for (const char *at = clean; *at;) {
		/* Where the list separator is a semicolon, a cell starts after each one. */
		if ((at == clean || at[-1] == ';') && starts_formula(at)) {
			buf_add_char(out, '\'');
		}
		size_t len = strcspn(at, "\";");
		len += at[len] != '\0';
		buf_add(out, at, len);
		at += len;
		if (at[-1] == '"') {
			buf_add_char(out, '"');
		}
	}
	buf_add_char(out, '"');
}

void csv_add_heading(struct buf *out)
{
	for (size_t i = 0; i < ARRAY_LEN(columns); i++) {
		buf_printf(out, "%s%s", i > 0 ? "," : "", columns[i]);
	}
}

void csv_add_entry(struct buf *out, const struct entry *entry)
{
	const bool rated = entry->kind == KIND_APPROVAL;
	const struct time_text asked_at = timestamp_text(entry->asked_at_ms);
	const struct time_text settled_at = timestamp_text(entry->settled_at_ms);
	const struct short_id id = entry_id(entry);
	struct buf reasons = {0};
	for (size_t i = 0; i < entry->reasons.count; i++) {
		buf_add_str(&reasons, i > 0 ? " | " : NULL);
		buf_add_str(&reasons, entry->reasons.items[i]);
	}
	const char *const cells[] = {
		id.text,
		asked_at.text,
		entry->settled_at_ms != 0 ? settled_at.text : NULL,
		outcome_name(entry->outcome),
		decider_name(entry->by),
		kind_name(entry->kind),
		rated ? risk_name(entry->risk) : NULL,
		rated ? verdict_name(entry->verdict) : NULL,
		entry->host,
		entry->session,
		entry->title,
		entry->cwd,
		entry->tool,
		entry->summary,
		reasons.data,
		entry->note,
	};
	_Static_assert(ARRAY_LEN(cells) == ARRAY_LEN(columns), "a cell for each column");

	struct buf clean = {0};
	for (size_t i = 0; i < ARRAY_LEN(cells); i++) {
		buf_truncate(&clean, 0);
		text_sanitise(&clean, cells[i], TEXT_ONE_LINE);
		buf_add_str(out, i > 0 ? "," : NULL);
		add_cell(out, buf_str(&clean));
	}
	buf_finish(&clean);
	buf_finish(&reasons);
}
