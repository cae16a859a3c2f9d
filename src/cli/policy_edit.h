/* What `mode` and `rules` share: the policy on disk, and the session that --session names. */
#pragma once

#include "cli/cli.h"
#include "cli/profile.h"

struct policy_edit {
	struct profile profile;
	struct policy *policy;
	int64_t now_ms;
	struct app *app;               /* set once a host has been asked for a session */
	const struct session *session; /* NULL when no host could be asked */
	char *session_id;              /* whole; NULL without --session */
};

/* `edit` must be finished whatever the result. */
bool policy_edit_init(struct policy_edit *edit, struct error *error);
void policy_edit_finish(struct policy_edit *edit);
/*
 * Works out which session --session names, if it was given. While the host is down it can still
 * name one that has a mode, so that a bypass can always be ended.
 */
bool policy_edit_find_session(struct policy_edit *edit, const struct invocation *call,
			      struct error *error);
/* Saves the change, after which `edit->policy` is the new one. */
bool policy_edit_apply(struct policy_edit *edit, const struct policy_change *change,
		       struct error *error);
/* Reads --for. Without it, `duration_ms` is left alone. */
bool policy_edit_duration(const struct invocation *call, int64_t *duration_ms, struct error *error);
/* The wall time after that long, or NEVER. */
int64_t policy_edit_expiry_ms(const struct policy_edit *edit, int64_t duration_ms);
