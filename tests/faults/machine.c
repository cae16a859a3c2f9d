/*
 * Preloaded, this fills the disk and steps the clock of one program, without privileges.
 *
 * While the file named by FAULT_FULL exists, each write to a regular file is cut short, and what is
 * left of it fails with ENOSPC. The link named by FAULT_CLOCK holds seconds to add to the time of
 * day. Signal handlers write too, so the work goes to kindred calls, which need no dlsym().
 */
#undef _FILE_OFFSET_BITS /* or the header would give both forms of pwrite one name */

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

/* False, with errno set, when nothing more fits. */
static bool find_room(int descriptor, size_t *len)
{
	const char *flag = getenv("FAULT_FULL");
	struct stat status;
	if (*len == 0 || flag == NULL || access(flag, F_OK) != 0 ||
	    fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
		return true;
	}
	*len /= 2;
	errno = ENOSPC;
	return *len > 0;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ssize_t write(int descriptor, const void *data, size_t len)
{
	return find_room(descriptor, &len)
		       ? writev(descriptor, &(struct iovec){(void *)data, len}, 1)
		       : -1;
}

ssize_t pwrite64(int descriptor, const void *data, size_t len, off64_t offset)
{
	return find_room(descriptor, &len)
		       ? pwritev64(descriptor, &(struct iovec){(void *)data, len}, 1, offset)
		       : -1;
}

ssize_t pwrite(int descriptor, const void *data, size_t len, off_t offset)
{
	return pwrite64(descriptor, data, len, offset);
}

int gettimeofday(struct timeval *now, void *zone)
{
	(void)zone;
	char offset[32] = "";
	const char *link = getenv("FAULT_CLOCK");
	const bool stepped = link != NULL && readlink(link, offset, sizeof(offset) - 1) > 0;
	struct timespec real;
	clock_gettime(CLOCK_REALTIME, &real);
	now->tv_sec = real.tv_sec + (stepped ? strtol(offset, NULL, 10) : 0);
	now->tv_usec = real.tv_nsec / 1000;
	return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
