/* Ledger entries as CSV that a spreadsheet reads as text and a terminal can show. */
#pragma once

#include "base/buf.h"
#include "core/entry.h"

/* Each appends one line, without its ending. */
void csv_add_heading(struct buf *out);
void csv_add_entry(struct buf *out, const struct entry *entry);
