/* Masking any text is safe, and a secret on a line of its own never gets through. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "fuzz.h"
#include "risk/mask.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct masker masker = {0};
	char *text = xstrndup((const char *)data, size);
	char *with_secret = xasprintf("%s\n\n; TOKEN=kept0private0 make", text);
	char *masked = mask_text(&masker, with_secret);
	if (strstr(masked, "kept0private0") && !strstr(text, "kept0private0")) {
		abort();
	}
	free(mask_text(&masker, text));
	free(masked);
	free(with_secret);
	free(text);
	return 0;
}
