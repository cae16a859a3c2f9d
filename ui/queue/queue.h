/* The Queue screen, whose other functions are in `queue_screen`. */
#pragma once

#include "ui/screen.h"

struct queue;

/* Follows the console. The selection stays on its request, whatever comes and goes around it. */
void queue_catch_up(struct queue *queue);
/* A key has come, so the selection no longer follows the top row of a replay. */
void queue_anchor(struct queue *queue);
/* Whether it shows no request. */
bool queue_is_idle(const struct queue *queue);
/* How many requests the filter keeps out of the list. */
size_t queue_filtered_out(const struct queue *queue);
/* Drops the filter and selects the session's oldest request. False when it has none. */
bool queue_select_session(struct queue *queue, const struct session *session);
