/* A new host's timed questions, which the agent stops waiting for but still takes an answer to. */
#pragma once

#include "backends/dsh/order.h"

/* Opens a question that has a `wait`, under an id that also serves once it has expired. */
void timed_open(struct link *link, const struct arrival *arrival);
void timed_hold(struct pending *pending, bool held);
/* The `userQuestions` projection, which is the only place where expired questions show. */
void timed_take_projection(struct journal *journal, struct raw value);
/* Ends in order_answered(). */
void timed_answer_late(struct order *order);
