#include "ui/term/rescue.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/alloc.h"

enum {
	WRITE_WAIT_MS = 200,
	STACK_BYTES = 128 * 1024,
};

static const int fatal_signals[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,  SIGABRT, SIGTRAP,
				    SIGSYS,  SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

/* A signal handler can be given no argument, so this has to be global. */
static struct {
	struct termios modes;
	char bytes[128];
	struct sigaction previous[ARRAY_LEN(fatal_signals)];
	char stack[STACK_BYTES];
} rescue;

void rescue_terminal(void)
{
	tcsetattr(STDOUT_FILENO, TCSANOW, &rescue.modes);
	if (poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, WRITE_WAIT_MS) > 0) {
		const ssize_t written = write(STDOUT_FILENO, rescue.bytes, strlen(rescue.bytes));
		(void)written;
	}
}

void rescue_disarm(void)
{
	for (size_t i = 0; i < ARRAY_LEN(fatal_signals); i++) {
		sigaction(fatal_signals[i], &rescue.previous[i], NULL);
	}
}

static void on_fatal_signal(int number)
{
	rescue_terminal();
	rescue_disarm();
	raise(number);
}

void rescue_arm(void)
{
	tcgetattr(STDOUT_FILENO, &rescue.modes);
	/* A stack that has overflowed cannot run the handler. A sanitizer brings one of its own. */
	stack_t current;
	if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE)) {
		sigaltstack(&(stack_t){.ss_sp = rescue.stack, .ss_size = STACK_BYTES}, NULL);
	}
	const struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK};
	for (size_t i = 0; i < ARRAY_LEN(fatal_signals); i++) {
		sigaction(fatal_signals[i], NULL, &rescue.previous[i]);
		if (rescue.previous[i].sa_handler != SIG_IGN) {
			sigaction(fatal_signals[i], &action, NULL);
		}
	}
}

void rescue_set_bytes(const char *bytes)
{
	snprintf(rescue.bytes, sizeof(rescue.bytes), "%s", bytes);
}
