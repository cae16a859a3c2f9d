/* The dashboard. It does no I/O and reads no clock: keys and times go in, frames come out. */
#pragma once

#include "ui/screen.h"

/* Borrows the console and copies the ports. */
struct ui *ui_new(const struct console *console, const struct ui_ports *ports, struct instant now);
void ui_free(struct ui *ui);
/* Call when new settings, and with them perhaps another language, are in force. */
void ui_configure(struct ui *ui);

void ui_input(struct ui *ui, const char *bytes, size_t len, struct instant now);
/* The steady time at which ui_tick() is due, or NEVER. */
int64_t ui_deadline_ms(const struct ui *ui);
/* Call only after all input that has arrived, since that may cancel a held key. */
void ui_tick(struct ui *ui, struct instant now);

bool ui_needs_frame(const struct ui *ui);
void ui_draw(struct ui *ui, struct area area, struct instant now);
/* The frame that was drawn last has reached the terminal. Until then no key decides on it. */
void ui_painted(struct ui *ui, struct instant now);
/* The screen was lost, as in a suspension, so that what it showed no longer counts. */
void ui_exposed(struct ui *ui);

/* Whether the user is in a dialog or form. */
bool ui_is_busy(const struct ui *ui);
