/* Phrases that several commands print. */
#pragma once

#include "core/request.h"

const char *outcome_phrase(enum outcome outcome);
/* With a leading space, to follow an outcome: " by a rule". Empty when nobody decided. */
const char *decider_phrase(enum decider by);
/* The risk of an approval, and the kind of anything else. */
const char *badge_name(enum request_kind kind, enum risk_level risk);
