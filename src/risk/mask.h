/* Takes secrets out of text that is stored or sent on. */
#pragma once

#include "base/hash.h"
#include "risk/risk.h"

/* A marker is this, MASK_HASH_CHARS hex digits and `}`. It means nothing to a shell or in JSON. */
#define MASK_MARKER_START "{secret:"

enum {
	MASK_HASH_CHARS = 16,
	MASK_LEARN_BYTES = 1024 * 1024, /* nothing is learnt from longer text, which is not kept */
	MASK_MARKER_BYTES = sizeof(MASK_MARKER_START) - 1 + MASK_HASH_CHARS + 1,
};

/* A secret becomes a marker that holds its keyed hash, so that another token is another call. */
struct masker {
	struct hash_key key;
	const struct risk_options *options; /* borrowed; may be NULL */
};

/*
 * A new string; NULL stays NULL. Serves for commands and for prose. Time is linear. Mask before
 * cutting text short, since half of a secret may no longer look like one.
 */
char *mask_text(const struct masker *masker, const char *text);
/*
 * A masked copy of a call's arguments, without whatever it would write to a secret path. NULL stays
 * NULL. `context` and `known` may be NULL.
 */
cJSON *mask_arguments(const struct masker *masker, const cJSON *arguments,
		      const struct risk_context *context, const struct strlist *known);

enum mask_echo {
	ECHO_DISTINCT, /* leaves a secret such as `test`, which is also an ordinary word */
	ECHO_ANY,
};

/* Adds the secrets in `text`, which may be NULL, to a list that is kept short. */
void mask_learn(const struct masker *masker, const char *text, enum mask_echo which,
		struct strlist *known);
/* The same for a call's arguments, and for what it writes to a secret path. */
void mask_learn_arguments(const struct masker *masker, const cJSON *arguments,
			  const struct risk_context *context, struct strlist *known);
/* Adds the answer when the question speaks of a password, token or key. Either may be NULL. */
void mask_learn_answer(const char *question, const char *answer, struct strlist *known);
/*
 * mask_text(), and also where a known secret turns up without its label: in a finding, in the
 * agent's justification, or in a word that the shell made from a variable.
 */
char *mask_text_knowing(const struct masker *masker, const char *text, const struct strlist *known);

/* Whether a marker starts at `text`. */
bool mask_is_marker(const char *text);
/* Whether the marker at `marker` stands for exactly these bytes. */
bool mask_marker_matches(const struct masker *masker, const char *marker, const char *text,
			 size_t len);
