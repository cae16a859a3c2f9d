/* Reads a session's log back to its start for the calls in it, and keeps none of it. */
#pragma once

#include "backends/dsh/journal.h"

/* Ends in EVENT_SEARCHED, unless the connection ends first. */
void search_start(struct link *link, const char *session);
/* Part of the log was passed over, so what an earlier search vouched for is no longer all. */
void search_report_gap(struct journal *journal);
/* For the journal that does a search's reading. `page` is NULL after a failure. */
void search_take_page(struct journal *reader, const struct log_page *page);
void search_free(struct journal *journal);
