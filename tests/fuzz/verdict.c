/* Any reply gives a reason to show, and an HTTP error is never a verdict. */
#include <stdlib.h>
#include <string.h>

#include "backends/classifier/verdict.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *body = xcalloc(size + 1, 1);
	memcpy(body, data, size);
	struct verdict_reply answered = verdict_read(200, body, size);
	struct verdict_reply refused = verdict_read(500, body, size);
	if (str_empty(answered.reason) || str_empty(refused.reason) ||
	    refused.state != MODEL_FAILED) {
		abort();
	}
	free(answered.reason);
	free(refused.reason);
	free(body);
	return 0;
}
