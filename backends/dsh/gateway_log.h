/* Reads a session's log on a new host, where following a stored session would start its agent. */
#pragma once

#include "backends/dsh/journal.h"

void gateway_read_tail(struct journal *journal, bool follow);
void gateway_read_before(struct journal *journal, int64_t seq, int messages);
