#include "backends/targets.h"

#include <stdlib.h>

static bool add_target(struct targets *targets, const char *text, const struct settings *settings,
		       struct error *error)
{
	struct target target;
	if (!target_parse(text, settings, &target, error)) {
		return false;
	}
	for (size_t i = 0; i < targets->count; i++) {
		struct target *known = &targets->items[i];
		if (str_equal(known->key, target.key)) {
			if (target.token) {
				target_finish(known);
				*known = target;
			} else {
				target_finish(&target);
			}
			return true;
		}
	}
	LIST_PUSH(targets, target);
	return true;
}

bool targets_choose(const struct strlist *given, const struct settings *settings,
		    struct targets *targets, struct error *error)
{
	if (!given || given->count == 0) {
		const char *variable = getenv(TARGET_VARIABLE);
		given = &settings->hosts.targets;
		if (!str_empty(variable) || given->count == 0) {
			return add_target(targets, str_or(variable, "127.0.0.1:3080"), settings,
					  error);
		}
	}
	bool ok = true;
	for (size_t i = 0; ok && i < given->count; i++) {
		ok = add_target(targets, given->items[i], settings, error);
	}
	return ok;
}

void targets_finish(struct targets *targets)
{
	for (size_t i = 0; i < targets->count; i++) {
		target_finish(&targets->items[i]);
	}
	free(targets->items);
	*targets = (struct targets){0};
}
