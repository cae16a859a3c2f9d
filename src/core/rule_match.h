/*
 * Whether one pattern fits one thing. An allow rule *covers* only what it spells out. A deny or ask
 * rule *catches* every spelling that could mean the same.
 */
#pragma once

#include "core/rule_pattern.h"

/* What a pattern's `~`, relative paths and masked secrets stand for. The paths may be NULL. */
struct match_place {
	const char *home;
	const char *folder;
	const struct masker *masker;
	const struct rating *call; /* the whole of it */
};

enum coverage {
	COVERS_NOT,
	COVERS_BY_WILDCARD,
	COVERS_EXACTLY,
};

bool match_tool(const struct pattern *pattern, const char *tool, const struct match_place *place);

/* The part's words and assignments. Its redirections are judged one by one. */
bool match_covers_words(const struct pattern *pattern, const struct command_part *part,
			const struct match_place *place);
bool match_covers_redirect(const struct pattern *pattern, const char *redirect,
			   const struct match_place *place);
enum coverage match_covers_path(const struct pattern *pattern, const char *path,
				const struct match_place *place);

/* Whether the pattern names this program, in any folder and letter case. */
bool match_catches_program(const struct pattern *pattern, const char *program,
			   const struct match_place *place);
/* The part, read as a command from its word number `first`. */
bool match_catches_part(const struct pattern *pattern, const struct command_part *part,
			size_t first, const struct match_place *place);
bool match_catches_path(const struct pattern *pattern, const struct touched_path *touched,
			const struct match_place *place);

/* Whether the word is the name of a file that the call touches, and so no subcommand. */
bool match_names_a_file(const struct rating *rating, const char *word);
/* The rest of `path` after `folder` and its slash, or NULL when it lies elsewhere. */
const char *match_path_under(const char *folder, const char *path);
