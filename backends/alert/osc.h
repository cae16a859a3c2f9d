/* Notification sequences: which one a terminal takes, and its bytes. Pure. */
#pragma once

#include "backends/alert/message.h"
#include "base/buf.h"
#include "core/settings.h"

/*
 * The sequence for the first terminal that `clues` names: text such as "xterm-kitty" or
 * "WezTerm 20240203", in any letter case. OSC_AUTO when it names none that we know.
 */
enum osc_kind osc_for_terminal(const char *clues);

/* `id` is letters and digits, by which OSC 99 can withdraw the notification. */
void osc_add_notification(struct buf *out, enum osc_kind kind, const char *id,
			  const struct message *message, bool in_tmux);
void osc_add_withdrawal(struct buf *out, const char *id, bool in_tmux);
