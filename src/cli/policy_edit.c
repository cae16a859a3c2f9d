#include "cli/policy_edit.h"

#include <stdlib.h>

#include "backends/policy_file.h"
#include "cli/output.h"

bool policy_edit_init(struct policy_edit *edit, struct error *error)
{
	*edit = (struct policy_edit){.now_ms = app_now().wall_ms};
	if (!profile_load(&edit->profile, error)) {
		edit->profile = (struct profile){0};
		return false;
	}
	edit->policy = policy_file_load(&edit->profile.folders, error);
	return edit->policy != NULL;
}

void policy_edit_finish(struct policy_edit *edit)
{
	if (edit->app) {
		app_free(edit->app);
	}
	if (edit->profile.settings) {
		profile_finish(&edit->profile);
	}
	policy_free(edit->policy);
	free(edit->session_id);
}

static const char *session_with_mode(const struct policy *policy, const char *prefix)
{
	const char *found = NULL;
	size_t count = 0;
	char *whole = xasprintf("session-%s", prefix);
	for (size_t i = 0; i < policy->modes.count; i++) {
		const char *id = policy->modes.items[i].session;
		if (id && (str_starts(id, prefix) || str_starts(id, whole))) {
			found = id;
			count++;
		}
	}
	free(whole);
	return count == 1 ? found : NULL;
}

bool policy_edit_find_session(struct policy_edit *edit, const struct invocation *call,
			      struct error *error)
{
	const char *prefix = cli_value(call, "session");
	if (!prefix) {
		if (call->targets.count > 0 && call->arguments.count > 0) {
			print_warning("--host does not narrow this: without --session it is for "
				      "every host");
		}
		return true;
	}
	if (str_empty(prefix)) {
		return error_set(error, ERROR_USAGE,
				 "--session needs an id; `dsh-console sessions` lists them");
	}
	edit->app = cli_connect(call, NEED_SESSIONS, error);
	edit->session =
		edit->app ? console_find_session(app_console(edit->app), prefix, error) : NULL;
	edit->now_ms = app_now().wall_ms;
	if (edit->session) {
		edit->session_id = xstrdup(edit->session->id);
	} else if (error->kind == ERROR_UNREACHABLE) {
		edit->session_id = xstrdup(session_with_mode(edit->policy, prefix));
	}
	return edit->session_id != NULL;
}

bool policy_edit_apply(struct policy_edit *edit, const struct policy_change *change,
		       struct error *error)
{
	struct masker masker = {.options = &edit->profile.settings->risk};
	if (!folders_mask_key(&edit->profile.folders, &masker.key, error)) {
		return false;
	}
	struct policy *changed =
		policy_file_change(&edit->profile.folders, change, &masker, edit->now_ms, error);
	if (changed) {
		policy_free(edit->policy);
		edit->policy = changed;
	}
	return changed != NULL;
}

bool policy_edit_duration(const struct invocation *call, int64_t *duration_ms, struct error *error)
{
	const char *text = cli_value(call, "for");
	if (text && !duration_parse(text, duration_ms, error)) {
		return error_set(error, ERROR_USAGE, "--for: %s", error->message);
	}
	return *duration_ms > 0 ||
	       error_set(error, ERROR_USAGE,
			 "--for needs a time above zero, such as 30m or forever");
}

int64_t policy_edit_expiry_ms(const struct policy_edit *edit, int64_t duration_ms)
{
	return duration_ms > NEVER - edit->now_ms ? NEVER : edit->now_ms + duration_ms;
}
