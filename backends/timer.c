#include "backends/timer.h"

#include <stdlib.h>

#include "base/duration.h"

struct timer {
	uv_timer_t handle;
	void (*fire)(void *context);
	void *context;
};

struct timer *timer_new(uv_loop_t *loop, void (*fire)(void *context), void *context)
{
	struct timer *timer = xcalloc(1, sizeof(*timer));
	uv_timer_init(loop, &timer->handle);
	timer->handle.data = timer;
	timer->fire = fire;
	timer->context = context;
	return timer;
}

static void on_due(uv_timer_t *handle)
{
	const struct timer *timer = handle->data;
	timer->fire(timer->context);
}

void timer_set(struct timer *timer, int64_t delay_ms)
{
	if (delay_ms == NEVER) {
		uv_timer_stop(&timer->handle);
		return;
	}
	/* The loop's clock stands still during a turn, which would make the timer early. */
	uv_update_time(timer->handle.loop);
	uv_timer_start(&timer->handle, on_due, (uint64_t)MAX(delay_ms, 0), 0);
}

static void on_closed(uv_handle_t *handle)
{
	free(handle->data);
}

void timer_free(struct timer *timer)
{
	if (timer != NULL) {
		uv_close((uv_handle_t *)&timer->handle, on_closed);
	}
}

int64_t timer_wall_ms(void)
{
	uv_timeval64_t now = {0};
	uv_gettimeofday(&now);
	return now.tv_sec * SECOND_MS + now.tv_usec / 1000;
}
