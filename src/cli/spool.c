#include "cli/spool.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buf.h"

#define DRAIN_NS UINT64_C(1000000000)

struct spool {
	uv_async_t broken;
	void (*on_broken)(void *context);
	void *context;
	uv_thread_t thread;
	uv_mutex_t lock; /* of all below */
	uv_cond_t changed;
	struct buf waiting;
	bool closing;
	bool ended;
	int failure;
};

static int write_all(const struct buf *text)
{
	for (size_t at = 0; at < text->len;) {
		ssize_t written = write(STDOUT_FILENO, text->data + at, text->len - at);
		if (written >= 0) {
			at += (size_t)written;
		} else if (errno == EAGAIN) {
			poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
		} else if (errno != EINTR) {
			return errno;
		}
	}
	return 0;
}

static void write_until_closed(void *context)
{
	struct spool *spool = context;
	uv_mutex_lock(&spool->lock);
	while (spool->failure == 0 && (spool->waiting.len > 0 || !spool->closing)) {
		if (spool->waiting.len == 0) {
			uv_cond_wait(&spool->changed, &spool->lock);
			continue;
		}
		struct buf text = spool->waiting;
		spool->waiting = (struct buf){0};
		uv_mutex_unlock(&spool->lock);
		int failure = write_all(&text);
		buf_finish(&text);
		uv_mutex_lock(&spool->lock);
		spool->failure = failure;
	}
	if (!spool->closing) {
		uv_async_send(&spool->broken);
	}
	spool->ended = true;
	uv_cond_broadcast(&spool->changed);
	uv_mutex_unlock(&spool->lock);
}

static void report_broken(uv_async_t *handle)
{
	struct spool *spool = handle->data;
	spool->on_broken(spool->context);
}

static void free_spool(uv_handle_t *handle)
{
	struct spool *spool = handle->data;
	uv_cond_destroy(&spool->changed);
	uv_mutex_destroy(&spool->lock);
	buf_finish(&spool->waiting);
	free(spool);
}

struct spool *spool_new(uv_loop_t *loop, void (*on_broken)(void *context), void *context,
			struct error *error)
{
	struct spool *spool = xcalloc(1, sizeof(*spool));
	spool->on_broken = on_broken;
	spool->context = context;
	spool->broken.data = spool;
	signal(SIGPIPE, SIG_IGN);
	uv_mutex_init(&spool->lock);
	uv_cond_init(&spool->changed);
	uv_async_init(loop, &spool->broken, report_broken);
	int status = uv_thread_create(&spool->thread, write_until_closed, spool);
	if (status != 0) {
		error_set(error, ERROR_FAILED, "cannot start a thread: %s", uv_strerror(status));
		uv_close((uv_handle_t *)&spool->broken, free_spool);
		return NULL;
	}
	return spool;
}

bool spool_line(struct spool *spool, const char *line)
{
	uv_mutex_lock(&spool->lock);
	bool has_room = spool->waiting.len < SPOOL_MAX_BYTES;
	if (has_room) {
		buf_printf(&spool->waiting, "%s\n", line);
		uv_cond_broadcast(&spool->changed);
	}
	uv_mutex_unlock(&spool->lock);
	return has_room;
}

int spool_close(struct spool *spool)
{
	uv_mutex_lock(&spool->lock);
	spool->closing = true;
	uv_cond_broadcast(&spool->changed);
	while (!spool->ended && uv_cond_timedwait(&spool->changed, &spool->lock, DRAIN_NS) == 0) {
	}
	bool ended = spool->ended;
	int failure = spool->failure;
	uv_mutex_unlock(&spool->lock);
	if (ended) {
		uv_thread_join(&spool->thread);
	}
	/* A thread that is stuck in write() keeps the spool until the process exits. */
	uv_close((uv_handle_t *)&spool->broken, ended ? free_spool : NULL);
	return failure;
}
