/* What a key can ask for. Screens see these, never keys. ui/keys.c has their names and bindings. */
#pragma once

#include <stddef.h>

/* The order matters: action_moves(), action_navigates() and action_decides() each test a range. */
enum action {
	ACTION_NONE,

	ACTION_UP, /* movement, to ACTION_END */
	ACTION_DOWN,
	ACTION_LEFT,
	ACTION_RIGHT,
	ACTION_PAGE_UP,
	ACTION_PAGE_DOWN,
	ACTION_TOP,
	ACTION_END,
	ACTION_NEXT, /* Tab: the next page of a screen or form */
	ACTION_PREVIOUS,
	ACTION_OPEN,
	ACTION_BACK,

	ACTION_APPROVE, /* decisions, to ACTION_ALWAYS */
	ACTION_CONFIRM,
	ACTION_REJECT,
	ACTION_REJECT_WITH_REASON,
	ACTION_ALWAYS,
	ACTION_MARK,
	ACTION_SNOOZE,

	ACTION_MODE,
	ACTION_STOP,
	ACTION_MESSAGE,

	ACTION_BY_SESSION, /* History's filters */
	ACTION_BY_RISK,
	ACTION_BY_OUTCOME,
	ACTION_BY_DECIDER,
	ACTION_REMOVE, /* a rule */
	ACTION_RESET,  /* a setting */
	ACTION_PLAY,

	ACTION_FILTER,
	ACTION_QUEUE,
	ACTION_SESSIONS,
	ACTION_HISTORY,
	ACTION_SETTINGS,
	ACTION_RETRY,
	ACTION_LOGIN,
	ACTION_REVIEW,
	ACTION_HELP,
	ACTION_QUIT,
	ACTION_COUNT,
};

/*
 * The actions that mean something at this moment. The footer is made from them, in order and as
 * far as it has room; a printable key that is bound to none of them counts as typing.
 */
struct offers {
	struct offer {
		enum action action;
		const char *label; /* translated and static; NULL: it works or says why not, but is
				      not shown */
	} items[ACTION_COUNT];
	size_t count;
};

/* An action that is on offer already keeps its first label. */
void offer(struct offers *offers, enum action action, const char *label);
