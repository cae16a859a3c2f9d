/* Whether a deny or ask rule's pattern catches one thing, in any spelling that could mean it. */
#pragma once

#include "core/rule_glob.h"
#include "core/rule_pattern.h"

/* Where a path stands to what a pattern guards. */
enum path_relation {
	RELATION_NONE,
	RELATION_MAYBE_ABOVE,
	RELATION_ABOVE,
	RELATION_WITHIN, /* or the very path */
};

/* Whether the pattern names this program, in any folder and letter case. */
bool catch_program(const struct pattern *pattern, const char *program,
		   const struct match_place *place);
/* The part, read as a command from its word number `first`. */
bool catch_part(const struct pattern *pattern, const struct command_part *part, size_t first,
		const struct match_place *place);
/* `path` may hold the shell's wildcards. */
enum path_relation catch_path(const struct pattern *pattern, const char *path,
			      const struct match_place *place);
