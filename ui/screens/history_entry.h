/* One ledger entry, as a row and in full. */
#pragma once

#include "core/console.h"
#include "ui/doc.h"

/* Columns are left out as the line narrows. A `fresh` entry is marked. */
void history_entry_put(struct area line, const struct entry *entry, int64_t now_ms, bool fresh);
void history_entry_describe(struct doc *doc, const struct entry *entry,
			    const struct console *console);
