/* What is put to the model and what is made of its reply. Pure. */
#pragma once

#include "core/request.h"
#include "risk/mask.h"

enum {
	EVIDENCE_MAX_BYTES = 32 * 1024,
	VERDICT_REASON_BYTES = 200,
};

struct verdict_reply {
	enum model_state state;
	char *reason; /* one line: the model's reason, or the cause of a failure */
};

/* New JSON text, all masked. NULL, with the cause, when it cannot be sent whole. */
char *verdict_evidence(const struct request *request, const struct masker *masker,
		       const struct risk_context *context, struct error *error);
/* The body of the call. `prompt` replaces the built-in guidance unless it is empty. */
char *verdict_question(const char *model, const char *prompt, const char *evidence) NEVER_NULL;
/* The chat completions endpoint, for it or for the API's base URL. */
char *verdict_endpoint(const char *url) NEVER_NULL;
/* Anything but one clean verdict is MODEL_FAILED. The caller masks and frees the reason. */
struct verdict_reply verdict_read(int status, const char *body, size_t len);
