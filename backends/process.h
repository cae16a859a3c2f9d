/* A child process that cannot reach our terminal or block the loop. */
#pragma once

#include <uv.h>

#include "base/error.h"

struct process;

struct process_result {
	int status; /* the exit status, or 128 plus the signal */
	bool timed_out;
	const char *output; /* the first 64 KiB, less what went to `on_line` */
	const char *errors; /* the same of standard error */
};

struct process_options {
	const char *const *argv;        /* ends in NULL; found on PATH */
	const char *const *environment; /* NULL: ours */
	const char *cwd;                /* NULL: ours */
	const char *input;              /* written to standard input; may be NULL */
	bool keep_input_open;           /* so that the child sees its end when we die */
	int64_t timeout_ms;             /* 0 for none */
	void (*on_line)(void *context, const char *line); /* of standard output; may be NULL */
	/* Once, after which the process is freed. May be NULL. */
	void (*on_exit)(void *context, const struct process_result *result);
	void *context;
};

/* Runs in a session of its own. NULL on failure: ERROR_NOT_FOUND when there is no such program. */
struct process *process_start(uv_loop_t *loop, const struct process_options *options,
			      struct error *error);
/* Sends SIGTERM to it and its children, and frees it. No callback follows. NULL is ignored. */
void process_stop(struct process *process);
/* Whether any process has that id. It may be stopped, or dead and not yet reaped. */
bool process_exists(int64_t pid);
/* Lets go of stopped children that have not exited yet, so that the loop can be closed. */
void process_abandon_stopped(uv_loop_t *loop);
