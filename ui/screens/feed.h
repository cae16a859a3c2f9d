/* The answer to a ledger query, kept up to date for as long as it is drawn. */
#pragma once

#include "core/ledger.h"
#include "ui/screen.h"

/* Set `ui`, and leave the rest zero. */
struct feed {
	struct ui *ui;
	struct ledger_page page; /* the latest answer, also while the next is on its way */
	char *failure;
	unsigned answers; /* grows with each */
	bool current;     /* the page, or the job, is for the query as it is now */
	bool appending;
	unsigned revision;
	struct ledger_job *job;
};

/* Call while drawing. Asks again if the ledger or the query has changed. */
void feed_keep(struct feed *feed, const struct ledger_query *query);
/* Adds the next `query->limit` entries to the page, if there are any and nothing is on its way. */
void feed_extend(struct feed *feed, const struct ledger_query *query);
/* The query has changed. */
void feed_restart(struct feed *feed);
/* Draws the failure, if there is one. False unless there is a page to draw instead. */
bool feed_ready(const struct feed *feed, struct area area);
void feed_finish(struct feed *feed);
