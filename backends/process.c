#include "backends/process.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "backends/timer.h"
#include "base/buf.h"

enum {
	OUTPUT_BYTES = 64 * 1024,
	/* After the exit, a grandchild may hold the pipes open for ever. */
	DRAIN_MS = 100,
};

struct process {
	uv_process_t handle;
	uv_pipe_t input;
	uv_pipe_t output;
	uv_pipe_t errors;
	uv_write_t write;
	struct timer *timer;
	struct process_options options;
	char *input_text;
	struct buf output_text;
	struct buf errors_text;
	char chunk[4096];
	int open_handles;
	int open_outputs;
	int status;
	bool exited;
	bool timed_out;
	bool released;
};

static void on_closed(uv_handle_t *handle)
{
	struct process *process = handle->data;
	if (--process->open_handles == 0) {
		free(process->input_text);
		buf_finish(&process->output_text);
		buf_finish(&process->errors_text);
		free(process);
	}
}

static void close_handle(void *handle)
{
	if (!uv_is_closing(handle)) {
		uv_close(handle, on_closed);
	}
}

/* A child that still runs keeps its handle, so that it is reaped, but not the loop alive. */
static void release(struct process *process)
{
	process->released = true;
	timer_free(process->timer);
	close_handle(&process->input);
	close_handle(&process->output);
	close_handle(&process->errors);
	if (process->exited) {
		close_handle(&process->handle);
	} else {
		uv_unref((uv_handle_t *)&process->handle);
	}
}

static void report(struct process *process)
{
	release(process);
	const struct process_result result = {
		.status = process->status,
		.timed_out = process->timed_out,
		.output = buf_str(&process->output_text),
		.errors = buf_str(&process->errors_text),
	};
	if (process->options.on_exit != NULL) {
		process->options.on_exit(process->options.context, &result);
	}
}

static void on_timer(void *context)
{
	struct process *process = context;
	if (process->exited) {
		report(process);
	} else {
		process->timed_out = true;
		kill(-process->handle.pid, SIGKILL);
	}
}

static void on_child_exit(uv_process_t *handle, int64_t status, int signal)
{
	struct process *process = handle->data;
	process->exited = true;
	process->status = signal != 0 ? 128 + signal : (int)status;
	if (process->released) {
		close_handle(handle);
	} else if (process->open_outputs == 0) {
		report(process);
	} else {
		timer_set(process->timer, DRAIN_MS);
	}
}

static void deliver_lines(struct process *process)
{
	struct buf *text = &process->output_text;
	while (!process->released && text->len > 0) {
		char *end = memchr(text->data, '\n', text->len);
		if (end == NULL && text->len < OUTPUT_BYTES) {
			return;
		}
		const size_t len = end == NULL ? text->len : (size_t)(end - text->data);
		text->data[len] = '\0';
		process->options.on_line(process->options.context, text->data);
		buf_consume(text, len + 1);
	}
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
	(void)suggested;
	struct process *process = handle->data;
	*buffer = uv_buf_init(process->chunk, sizeof(process->chunk));
}

static void on_read(uv_stream_t *stream, ssize_t got, const uv_buf_t *buffer)
{
	struct process *process = stream->data;
	if (got < 0) {
		uv_read_stop(stream);
		if (--process->open_outputs == 0 && process->exited) {
			report(process);
		}
		return;
	}
	const bool is_output = stream == (uv_stream_t *)&process->output;
	struct buf *text = is_output ? &process->output_text : &process->errors_text;
	if (text->len < OUTPUT_BYTES) {
		buf_add(text, buffer->base, (size_t)got);
	}
	if (is_output && process->options.on_line != NULL) {
		deliver_lines(process);
	}
}

static void on_written(uv_write_t *request, int status)
{
	(void)status;
	struct process *process = request->handle->data;
	if (!process->options.keep_input_open) {
		close_handle(&process->input);
	}
}

static void start_streams(struct process *process)
{
	process->open_outputs = 2;
	uv_read_start((uv_stream_t *)&process->output, on_allocate, on_read);
	uv_read_start((uv_stream_t *)&process->errors, on_allocate, on_read);
	if (process->input_text != NULL) {
		const uv_buf_t text =
			uv_buf_init(process->input_text, (unsigned)strlen(process->input_text));
		uv_write(&process->write, (uv_stream_t *)&process->input, &text, 1, on_written);
	} else if (!process->options.keep_input_open) {
		close_handle(&process->input);
	}
}

struct process *process_start(uv_loop_t *loop, const struct process_options *options,
			      struct error *error)
{
	struct process *process = xcalloc(1, sizeof(*process));
	process->options = *options;
	process->input_text = xstrdup(options->input);
	process->timer = timer_new(loop, on_timer, process);
	uv_pipe_t *pipes[] = {&process->input, &process->output, &process->errors};
	uv_stdio_container_t stdio[ARRAY_LEN(pipes)];
	for (size_t i = 0; i < ARRAY_LEN(pipes); i++) {
		uv_pipe_init(loop, pipes[i], 0);
		pipes[i]->data = process;
		stdio[i].flags = UV_CREATE_PIPE | (i == 0 ? UV_READABLE_PIPE : UV_WRITABLE_PIPE);
		stdio[i].data.stream = (uv_stream_t *)pipes[i];
	}
	process->open_handles = ARRAY_LEN(pipes) + 1;
	const uv_process_options_t spawn = {
		.exit_cb = on_child_exit,
		.file = options->argv[0],
		.args = (char **)options->argv,
		.env = (char **)options->environment,
		.cwd = options->cwd,
		.flags = UV_PROCESS_DETACHED,
		.stdio_count = ARRAY_LEN(stdio),
		.stdio = stdio,
	};
	const int status = uv_spawn(loop, &process->handle, &spawn);
	process->handle.data = process;
	if (status != 0) {
		process->exited = true;
		release(process);
		error_set(error, status == UV_ENOENT ? ERROR_NOT_FOUND : ERROR_FAILED,
			  "cannot run %s: %s", options->argv[0], uv_strerror(status));
		return NULL;
	}
	start_streams(process);
	if (options->timeout_ms > 0) {
		timer_set(process->timer, options->timeout_ms);
	}
	return process;
}

void process_stop(struct process *process)
{
	if (process == NULL || process->released) {
		return;
	}
	if (!process->exited) {
		kill(-process->handle.pid, SIGTERM);
	}
	release(process);
}

bool process_exists(int64_t pid)
{
	return pid > 0 && pid == (pid_t)pid && (kill((pid_t)pid, 0) == 0 || errno != ESRCH);
}

static void abandon(uv_handle_t *handle, void *context)
{
	(void)context;
	if (handle->type == UV_PROCESS) {
		close_handle(handle);
	}
}

void process_abandon_stopped(uv_loop_t *loop)
{
	uv_walk(loop, abandon, NULL);
}
