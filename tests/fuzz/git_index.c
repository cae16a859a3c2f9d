/* The agent can write the workspace's .git/index, so any bytes may be in it. */
#include "backends/disk/git_index.h"
#include "base/alloc.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct git_index index;
	if (git_index_parse(data, size, &index)) {
		index.top = xstrdup("/a");
		git_index_state(&index, "/a/b", &(struct stat){0});
	}
	git_index_finish(&index);
	return 0;
}
