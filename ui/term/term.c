/*
 * Output is written by a thread of its own, since curses blocks on a terminal that has stopped
 * reading. One frame is under way at a time, so the loop always knows what has been shown.
 */
#include "ui/term/term.h"

#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/str.h"
#include "ui/term/paint.h"
#include "ui/term/rescue.h"

enum {
	BACKLOG_BYTES = 64 * 1024,
	MAX_SIDE = 1000, /* cells */
	FALLBACK_COLS = 80,
	FALLBACK_ROWS = 24,
	NS_PER_MS = 1000 * 1000,
};

/* To be done in this order. */
struct work {
	struct buf bytes;
	bool paints;
	bool refreshes;
	bool leaves;
	bool ends;
};

struct term {
	struct term_listener listener;
	uv_tty_t tty;
	uv_signal_t resized;
	uv_signal_t stopped;
	uv_signal_t continued;
	uv_async_t done;
	int open_handles;
	char input[4096];
	bool is_ready;
	bool needs_refresh;
	bool is_abandoned; /* the painter is stuck in a write, and still uses this */

	uv_thread_t painter;
	struct canvas frame; /* the painter's while the term is not ready */
	struct canvas shown; /* the painter's */

	uv_mutex_t mutex; /* for all that follows */
	uv_cond_t changed;
	struct work work;
	bool is_working;
	bool has_painted;
	bool is_closing;
};

void term_choose_locale(void)
{
	static const char *const locales[] = {"", "C.UTF-8", "en_US.UTF-8"};
	for (size_t i = 0; i < ARRAY_LEN(locales); i++) {
		if (setlocale(LC_CTYPE, locales[i]) && str_equal(nl_langinfo(CODESET), "UTF-8")) {
			return;
		}
	}
	setlocale(LC_CTYPE, "C");
}

static bool has_work(const struct work *work)
{
	return work->bytes.len > 0 || work->paints || work->leaves || work->ends;
}

static void do_work(struct term *term, struct work *work)
{
	paint_bytes(work->bytes.data, work->bytes.len);
	buf_finish(&work->bytes);
	if (work->paints) {
		paint_frame(&term->frame, work->refreshes ? NULL : &term->shown);
		const struct canvas spare = term->shown;
		term->shown = term->frame;
		term->frame = spare;
	}
	if (work->leaves) {
		paint_leave();
		canvas_finish(&term->shown);
	}
}

static void run_painter(void *context)
{
	struct term *term = context;
	struct work work = {0};
	uv_mutex_lock(&term->mutex);
	while (!work.ends) {
		while (!has_work(&term->work)) {
			uv_cond_wait(&term->changed, &term->mutex);
		}
		work = term->work;
		term->work = (struct work){0};
		term->is_working = true;
		uv_mutex_unlock(&term->mutex);
		do_work(term, &work);
		uv_mutex_lock(&term->mutex);
		term->is_working = false;
		if (work.paints && !term->is_closing) {
			term->has_painted = true;
			uv_async_send(&term->done);
		}
		uv_cond_broadcast(&term->changed);
	}
	uv_mutex_unlock(&term->mutex);
}

static void hand_over(struct term *term)
{
	uv_mutex_unlock(&term->mutex);
	uv_cond_broadcast(&term->changed);
}

/* False when the terminal is stalled. Its modes have then been restored without curses. */
static bool leave(struct term *term, bool for_good)
{
	uv_mutex_lock(&term->mutex);
	term->work.leaves = true;
	term->work.ends = term->is_closing = for_good;
	uv_cond_broadcast(&term->changed);
	bool is_in_time = true;
	while (is_in_time && (term->is_working || has_work(&term->work))) {
		is_in_time = uv_cond_timedwait(&term->changed, &term->mutex,
					       (uint64_t)TERM_LEAVE_MS * NS_PER_MS) == 0;
	}
	uv_mutex_unlock(&term->mutex);
	if (!is_in_time) {
		rescue_terminal();
	}
	return is_in_time;
}

static void on_done(uv_async_t *handle)
{
	struct term *term = handle->data;
	uv_mutex_lock(&term->mutex);
	const bool has_painted = term->has_painted;
	term->has_painted = false;
	uv_mutex_unlock(&term->mutex);
	if (has_painted) {
		term->is_ready = true;
		term->listener.painted(term->listener.context);
	}
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
	struct term *term = handle->data;
	(void)suggested;
	*buffer = uv_buf_init(term->input, sizeof(term->input));
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
	struct term *term = stream->data;
	if (count > 0) {
		/* These keys may answer a frame of which the loop has yet to hear. */
		on_done(&term->done);
		term->listener.input(term->listener.context, buffer->base, (size_t)count);
	} else if (count < 0) {
		uv_read_stop(stream);
		term->listener.hung_up(term->listener.context);
	}
}

static void on_exposed(uv_signal_t *handle, int number)
{
	(void)number;
	term_refresh(handle->data);
}

static void on_stop_signal(uv_signal_t *handle, int number);

/* By SIGTSTP and not SIGSTOP, which would hang a session that has no shell to continue it. */
static void stop(struct term *term, pid_t whom)
{
	term->listener.suspending(term->listener.context);
	leave(term, false);
	uv_signal_stop(&term->stopped);
	kill(whom, SIGTSTP);
	uv_signal_start(&term->stopped, on_stop_signal, SIGTSTP);
	term_refresh(term);
}

static void on_stop_signal(uv_signal_t *handle, int number)
{
	(void)number;
	stop(handle->data, getpid());
}

void term_suspend(struct term *term)
{
	stop(term, 0);
}

static void on_closed(uv_handle_t *handle)
{
	struct term *term = handle->data;
	if (--term->open_handles == 0 && !term->is_abandoned) {
		uv_mutex_destroy(&term->mutex);
		uv_cond_destroy(&term->changed);
		canvas_finish(&term->frame);
		canvas_finish(&term->shown);
		free(term);
	}
}

static void close_handles(struct term *term)
{
	uv_handle_t *const handles[] = {(uv_handle_t *)&term->tty, (uv_handle_t *)&term->resized,
					(uv_handle_t *)&term->stopped,
					(uv_handle_t *)&term->continued,
					(uv_handle_t *)&term->done};
	term->open_handles = ARRAY_LEN(handles);
	for (size_t i = 0; i < ARRAY_LEN(handles); i++) {
		uv_close(handles[i], on_closed);
	}
	rescue_disarm();
}

static void watch(struct term *term, uv_signal_t *handle, uv_signal_cb callback, int number)
{
	uv_signal_init(term->tty.loop, handle);
	handle->data = term;
	uv_signal_start(handle, callback, number);
}

struct term *term_open(uv_loop_t *loop, const struct term_listener *listener, struct error *error)
{
	struct term *term = xcalloc(1, sizeof(*term));
	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
	    uv_tty_init(loop, &term->tty, STDIN_FILENO, 0) != 0) {
		free(term);
		error_set(error, ERROR_USAGE,
			  "the dashboard needs a terminal. Over SSH, use `ssh -t`; "
			  "in a script, use `dsh-console list` or `dsh-console watch`.");
		return NULL;
	}
	if (uv_mutex_init(&term->mutex) != 0 || uv_cond_init(&term->changed) != 0) {
		abort();
	}
	term->listener = *listener;
	term->is_ready = true;
	uv_async_init(loop, &term->done, on_done);
	term->tty.data = term->done.data = term;
	/* Before curses starts, which takes over the signals that nobody handles. */
	watch(term, &term->resized, on_exposed, SIGWINCH);
	watch(term, &term->continued, on_exposed, SIGCONT);
	watch(term, &term->stopped, on_stop_signal, SIGTSTP);
	rescue_arm();
	if (!paint_start(error)) {
		close_handles(term);
		return NULL;
	}
	char *undo = paint_undo_bytes();
	rescue_set_bytes(undo);
	free(undo);
	if (uv_thread_create(&term->painter, run_painter, term) != 0) {
		abort();
	}
	uv_read_start((uv_stream_t *)&term->tty, lend_buffer, on_read);
	return term;
}

void term_close(struct term *term)
{
	term->is_abandoned = !leave(term, true);
	if (!term->is_abandoned) {
		uv_thread_join(&term->painter);
		paint_stop();
	}
	close_handles(term);
}

bool term_is_ready(const struct term *term)
{
	return term->is_ready;
}

struct area term_frame(struct term *term)
{
	struct winsize size = {0};
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) {
		size = (struct winsize){.ws_col = FALLBACK_COLS, .ws_row = FALLBACK_ROWS};
	}
	return canvas_reset(&term->frame, MIN(size.ws_col, MAX_SIDE), MIN(size.ws_row, MAX_SIDE));
}

void term_paint(struct term *term)
{
	term->is_ready = false;
	uv_mutex_lock(&term->mutex);
	/* Continued before a stalled painter came to leave: the screen is wanted after all. */
	term->work.leaves = false;
	term->work.paints = true;
	term->work.refreshes = term->needs_refresh;
	term->needs_refresh = false;
	hand_over(term);
}

void term_write(struct term *term, const char *bytes, size_t len)
{
	uv_mutex_lock(&term->mutex);
	if (term->work.bytes.len < BACKLOG_BYTES) {
		buf_add(&term->work.bytes, bytes, len);
	}
	hand_over(term);
}

void term_refresh(struct term *term)
{
	term->needs_refresh = true;
	term->listener.exposed(term->listener.context);
}

bool term_has_input(void)
{
	int count = 0;
	return ioctl(STDIN_FILENO, FIONREAD, &count) == 0 && count > 0;
}
