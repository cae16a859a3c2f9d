/* A waiting approval, as the alert channels are told of it. */
#pragma once

#include "core/effect.h"

struct sample {
	struct entry entry;
	struct happening happening;
};

static inline void sample_init(struct sample *sample, const char *command, enum risk_level risk)
{
	sample->entry = (struct entry){
		.key = "0123abcd",
		.kind = KIND_APPROVAL,
		.tool = (char *)"bash",
		.summary = (char *)command,
		.cwd = (char *)"/srv/api",
		.access = ACCESS_FULL,
		.risk = risk,
	};
	sample->happening = (struct happening){
		.kind = HAPPENING_REQUEST,
		.alerts = true,
		.shown_whole = true,
		.host = (char *)"box",
		.title = (char *)"Tidy /srv/api",
		.entry = &sample->entry,
	};
}
