/*
 * Changing a setting. Enter alone opens an editor, so a command typed into the wrong pane could
 * land in it and submit it: every change therefore ends in a deliberate key.
 */
#pragma once

#include "ui/screen.h"
#include "ui/screens/setting_item.h"

/* Each copies what it needs of the item. */
void setting_edit(struct ui *ui, const struct setting_item *item);
void setting_reset(struct ui *ui, const struct setting_item *item);
/* For a switch, and after a deliberate key. One that guards something still asks. */
void setting_toggle(struct ui *ui, const struct setting_item *item);
