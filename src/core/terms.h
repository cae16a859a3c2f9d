/* The words of the public contract: each enum here has one name in JSON and on the command line. */
#pragma once

#include <stdbool.h>

enum request_kind {
	KIND_APPROVAL,
	KIND_QUESTION,
	KIND_PLAN,
	KIND_SYSTEM, /* a macOS prompt, which only the Mac can answer */
};

enum outcome {
	OUTCOME_PENDING,
	OUTCOME_APPROVED,
	OUTCOME_REJECTED,
	OUTCOME_ANSWERED,
	OUTCOME_DISMISSED,
	OUTCOME_CANCELLED,
	OUTCOME_UNKNOWN,
};

enum decider {
	BY_NOBODY, /* has no name: JSON shows null */
	BY_USER,
	BY_RULE,
	BY_AUTO,
	BY_BYPASS,
	BY_TIMEOUT,
	BY_ELSEWHERE,
};

enum verdict {
	VERDICT_ASK,
	VERDICT_APPROVE,
};

/* From the strictest to the loosest. */
enum mode {
	MODE_ASK,
	MODE_AUTO,
	MODE_BYPASS_EXCEPT_ESCALATION,
	MODE_BYPASS,
};

/* Why a request went to a person. */
enum hold {
	HOLD_NONE,
	HOLD_MODE,
	HOLD_RULE,
	HOLD_DANGER,
	HOLD_CLASSIFIER,
};

const char *kind_name(enum request_kind kind);
const char *outcome_name(enum outcome outcome);
const char *decider_name(enum decider by);
const char *verdict_name(enum verdict verdict);
const char *mode_name(enum mode mode);
const char *hold_name(enum hold hold);

/* These ignore letter case, and leave the result alone when the name is not known. */
bool kind_from_name(const char *name, enum request_kind *kind);
bool outcome_from_name(const char *name, enum outcome *outcome);
bool decider_from_name(const char *name, enum decider *by);
bool verdict_from_name(const char *name, enum verdict *verdict);
bool mode_from_name(const char *name, enum mode *mode);
bool hold_from_name(const char *name, enum hold *hold);
