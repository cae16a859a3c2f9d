/* What the Queue shows when nothing waits. It gives clock times, not ages, so nothing ticks. */
#pragma once

#include "core/ledger.h"
#include "ui/screen.h"

/* Set `ui`, and leave the rest `{0}`. */
struct idle {
	struct ui *ui;
	struct ledger_job *job;
	struct ledger_page latest;
	bool has_asked;
	unsigned ledger_revision;
};

void idle_draw(struct idle *idle, struct area area);
void idle_finish(struct idle *idle);
