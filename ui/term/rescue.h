/* Restores the terminal when curses cannot: on a fatal signal, or while painting is stuck. */
#pragma once

/* Notes the tty's modes as they are now, and catches the signals that would end the process. */
void rescue_arm(void);
/* What to write to the terminal on the way out. It is copied. */
void rescue_set_bytes(const char *bytes);
/* Safe in a signal handler, and never blocks for long. */
void rescue_terminal(void);
void rescue_disarm(void);
