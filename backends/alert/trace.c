#include "backends/alert/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/i18n.h"

static void set_aside_if_full(const char *path)
{
	struct stat status;
	if (lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
	    status.st_size > TRACE_MAX_BYTES) {
		char *old = xasprintf("%s.old", path);
		(void)rename(path, old);
		free(old);
	}
}

bool trace_append(const char *path, const cJSON *record, struct error *error)
{
	set_aside_if_full(path);
	char *json = json_print(record);
	char *line = xasprintf("%s\n", json);
	/* It may be a pipe that nobody reads. */
	int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600);
	ssize_t written = file < 0 ? -1 : write(file, line, strlen(line));
	bool whole = written == (ssize_t)strlen(line);
	if (!whole) {
		error_set(error, ERROR_FAILED,
			  tr("The trace file %s cannot be written: %s. Change trace_file."), path,
			  strerror(written < 0 ? errno : ENOSPC));
	}
	if (file >= 0) {
		close(file);
	}
	free(line);
	free(json);
	return whole;
}
