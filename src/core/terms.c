#include "core/terms.h"

#include "base/alloc.h"
#include "base/str.h"

static const char *const kind_names[] = {"approval", "question", "plan", "system"};
static const char *const outcome_names[] = {
	"pending", "approved", "rejected", "answered", "dismissed", "cancelled", "unknown",
};
static const char *const decider_names[] = {
	NULL, "user", "rule", "auto", "bypass", "timeout", "elsewhere",
};
static const char *const verdict_names[] = {"ask", "approve"};
static const char *const mode_names[] = {"ask", "auto", "bypass-except-escalation", "bypass"};
static const char *const hold_names[] = {"none", "mode", "rule", "danger", "classifier"};

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names in declarations */
#define DEFINE_NAMES(term, type, parameter)                                                        \
	const char *term##_name(enum type parameter)                                               \
	{                                                                                          \
		return term##_names[parameter];                                                    \
	}                                                                                          \
	bool term##_from_name(const char *name, enum type *parameter)                              \
	{                                                                                          \
		const int index = str_index(term##_names, ARRAY_LEN(term##_names), name);          \
		if (index >= 0) {                                                                  \
			*parameter = (enum type)index;                                             \
		}                                                                                  \
		return index >= 0;                                                                 \
	}
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_NAMES(kind, request_kind, kind)
DEFINE_NAMES(outcome, outcome, outcome)
DEFINE_NAMES(decider, decider, by)
DEFINE_NAMES(verdict, verdict, verdict)
DEFINE_NAMES(mode, mode, mode)
DEFINE_NAMES(hold, hold, hold)
