/* Takes secrets out of text that is stored or sent on. */
#pragma once

#include "base/hash.h"
#include "risk/risk.h"

/* A secret becomes a marker that holds its keyed hash, so that another token is another call. */
struct masker {
	struct hash_key key;
	const struct risk_options *options; /* borrowed; may be NULL */
};

/* A new string; NULL stays NULL. Serves for commands and for prose. Time is linear. */
char *mask_text(const struct masker *masker, const char *text);
/* A masked copy of a call's arguments, without whatever it would write to a secret path. */
cJSON *mask_arguments(const struct masker *masker, const char *tool, const cJSON *arguments,
		      const struct risk_context *context);
