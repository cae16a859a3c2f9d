/* A one-shot timer that its owner can free at any moment, unlike a bare libuv handle. */
#pragma once

#include <uv.h>

struct timer;

struct timer *timer_new(uv_loop_t *loop, void (*fire)(void *context), void *context);
/* Replaces any earlier time. NEVER stops it; a time in the past fires in the next turn. */
void timer_set(struct timer *timer, int64_t delay_ms);
/* Also from inside `fire`. NULL is ignored. */
void timer_free(struct timer *timer);

/* Since 1970. It can step either way, so it is for records and never for deadlines. */
int64_t timer_wall_ms(void);
