#include "cli/wording.h"

const char *outcome_phrase(enum outcome outcome)
{
	return outcome == OUTCOME_UNKNOWN ? "outcome unknown" : outcome_name(outcome);
}

const char *decider_phrase(enum decider by)
{
	static const char *const phrases[] = {
		[BY_NOBODY] = "",
		[BY_USER] = " by you",
		[BY_RULE] = " by a rule",
		[BY_AUTO] = " by auto mode",
		[BY_BYPASS] = " by a bypass",
		[BY_TIMEOUT] = " by the timeout",
		[BY_ELSEWHERE] = " elsewhere",
	};
	return phrases[by];
}

const char *badge_name(enum request_kind kind, enum risk_level risk)
{
	return kind == KIND_APPROVAL ? risk_name(risk) : kind_name(kind);
}
