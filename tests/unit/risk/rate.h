/* Commands in these tests are text. Only bash.c runs any, and only its own harmless markers. */
#pragma once

#include "../unit.h"
#include "risk/risk.h"

#define HOME "/home/dev"
#define WORKSPACE HOME "/project"
#define PLAIN_CONTEXT ((struct risk_context){WORKSPACE, .home = HOME})

static inline const struct finding *finding_with(const struct rating *rating, const char *id)
{
	for (size_t i = 0; i < rating->findings.count; i++) {
		if (strcmp(rating->findings.items[i].id, id) == 0) {
			return &rating->findings.items[i];
		}
	}
	return NULL;
}

/* Checks the badge and that some finding has `id`, then finishes the rating. */
static inline void expect_rating(struct rating *rating, const char *what, enum risk_level level,
				 const char *id)
{
	if (rating->level != level || !finding_with(rating, id)) {
		fail_msg("%.200s: expected %s with %s, got %s with %s", what, risk_name(level), id,
			 risk_name(rating->level), rating->findings.items[0].id);
	}
	rating_finish(rating);
}

static inline void expect_command(const struct risk_context *context, const char *command,
				  enum risk_level level, const char *id)
{
	struct rating rating = {0};
	risk_rate_command(command, context, &rating);
	expect_rating(&rating, command, level, id);
}
