/*
 * Inside a dialog keys act at once, which is safe only while the user is there. One that is left
 * alone, or whose terminal loses focus, keeps its content and takes no key until it is resumed.
 */
#pragma once

#include "base/duration.h"

enum {
	PAUSE_AFTER_MS = 30 * 1000,
	PAUSE_RESUME_KEY = ' ', /* no shell line consists of it, and no setting can unbind it */
};

struct ui;

/* The user has pressed a key, or is being shown a dialog that they did not open. */
void pause_postpone(struct ui *ui);
void pause_note_focus_lost(struct ui *ui);
/* The steady time at which pause_if_left() is due, or NEVER. */
int64_t pause_deadline_ms(const struct ui *ui);
void pause_if_left(struct ui *ui);
void pause_resume(struct ui *ui);
