/* Whether an allow rule's pattern covers one thing. It covers only what it spells out. */
#pragma once

#include "core/rule_glob.h"
#include "core/rule_pattern.h"

enum coverage {
	COVERS_NOT,
	COVERS_BY_WILDCARD,
	COVERS_EXACTLY,
};

/* Serves for deny and ask rules too. */
bool match_tool(const struct pattern *pattern, const char *tool, const struct match_place *place);
/* The part's words and assignments. Its redirections are judged one by one. */
bool match_covers_words(const struct pattern *pattern, const struct command_part *part,
			const struct match_place *place);
bool match_covers_redirect(const struct pattern *pattern, const char *redirect,
			   const struct match_place *place);
enum coverage match_covers_path(const struct pattern *pattern, const char *path,
				const struct match_place *place);

/* Whether the word is the name of a file that the call touches, and so no subcommand. */
bool match_names_a_file(const struct rating *rating, const char *word);
