#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/output.h"
#include "ui/term/term.h"

static bool run(const struct invocation *call, struct error *error)
{
	if (call->version) {
		print_line("dsh-console %s", DSH_CONSOLE_VERSION);
		return true;
	}
	if (call->help) {
		help_print(call);
		return true;
	}
	return (!call->command->changes || cli_may_change(error)) &&
	       call->command->run(call, error);
}

/* A reader that left, such as head(1), is no failure; a full disk is. */
static bool flush_output(struct error *error)
{
	if (fflush(stdout) == 0 && !ferror(stdout)) {
		return true;
	}
	/* The write that failed may be long past, and its errno with it. */
	struct stat output;
	if (fstat(STDOUT_FILENO, &output) == 0 &&
	    (S_ISFIFO(output.st_mode) || S_ISSOCK(output.st_mode))) {
		return true;
	}
	return error_set(error, ERROR_FAILED, "the output is incomplete; is the disk full?");
}

int main(int argc, char **argv)
{
	term_choose_locale();
	struct invocation call = {0};
	struct error error = {.kind = ERROR_FAILED};
	bool ok = arguments_parse(argc - 1, (const char *const *)argv + 1, &call, &error) &&
		  run(&call, &error) && flush_output(&error);
	arguments_finish(&call);
	if (ok) {
		return 0;
	}
	if (error.message[0] != '\0') {
		print_warning("%s", error.message);
	}
	return error.kind == ERROR_NONE ? ERROR_FAILED : (int)error.kind;
}
