#include "core/rule_match.h"

#include <string.h>

#include "base/path.h"

bool match_names_a_file(const struct rating *rating, const char *word)
{
	for (size_t i = 0; i < rating->paths.count; i++) {
		if (str_equal(path_name(rating->paths.items[i].path), word)) {
			return true;
		}
	}
	return false;
}

bool match_tool(const struct pattern *pattern, const char *tool, const struct match_place *place)
{
	return glob_fits(pattern->words.items[0], tool, GLOB_ANY_CASE, place);
}

static bool word_is_covered(const char *glob, const char *word, const struct match_place *place)
{
	/* `docs/` and a wildcard must not lead out of docs. */
	return glob_fits_word(glob, word, GLOB_WHOLE, place) &&
	       !(strchr(glob, WILDCARD) && pattern_climbs(word));
}

static bool words_are_covered(const struct strlist *globs, const struct strlist *words,
			      const struct match_place *place)
{
	size_t glob = 0;
	size_t word = 0;
	size_t retry_glob = 0;
	size_t retry_word = 0;
	while (glob < globs->count || word < words->count) {
		if (glob < globs->count && pattern_word_is_any(globs->items[glob])) {
			retry_glob = ++glob;
			retry_word = word;
		} else if (glob < globs->count && word < words->count &&
			   word_is_covered(globs->items[glob], words->items[word], place)) {
			glob++;
			word++;
		} else if (retry_glob > 0 && retry_word < words->count) {
			glob = retry_glob;
			word = ++retry_word;
		} else {
			return false;
		}
	}
	return true;
}

bool match_covers_words(const struct pattern *pattern, const struct command_part *part,
			const struct match_place *place)
{
	const struct strlist *globs = &pattern->assignments;
	bool covers = words_are_covered(&pattern->words, &part->words, place);
	for (size_t i = 0; covers && i < part->assignments.count; i++) {
		covers = false;
		for (size_t j = 0; !covers && j < globs->count; j++) {
			covers = glob_fits(globs->items[j], part->assignments.items[i], GLOB_WHOLE,
					   place);
		}
	}
	/* The rule's own variables are conditions: one of them may be DRY_RUN=1. */
	for (size_t i = 0; covers && i < globs->count; i++) {
		covers = glob_fits_any(globs->items[i], &part->assignments, place);
	}
	return covers;
}

bool match_covers_redirect(const struct pattern *pattern, const char *redirect,
			   const struct match_place *place)
{
	const char *target;
	enum redirect_kind kind = redirect_read(redirect, &target);
	for (size_t i = 0; i < pattern->redirects.count; i++) {
		const struct pattern_redirect *allowed = &pattern->redirects.items[i];
		if ((allowed->kind == kind ||
		     (allowed->kind == REDIRECT_WRITE && redirect_writes(kind))) &&
		    (kind == REDIRECT_TEXT ||
		     (!pattern_climbs(target) &&
		      glob_fits_path(allowed->target, target, GLOB_WHOLE, place)))) {
			return true;
		}
	}
	return kind == REDIRECT_HARMLESS;
}

enum coverage match_covers_path(const struct pattern *pattern, const char *path,
				const struct match_place *place)
{
	const char *glob = pattern->words.items[0];
	if (path[0] != '/' || pattern_climbs(path) ||
	    !glob_fits_path(glob, path, GLOB_OR_INSIDE, place)) {
		return COVERS_NOT;
	}
	return pattern->wildcards == 0 && glob_fits_path(glob, path, GLOB_WHOLE, place)
		       ? COVERS_EXACTLY
		       : COVERS_BY_WILDCARD;
}
