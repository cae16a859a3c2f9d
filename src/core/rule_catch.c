#include "core/rule_catch.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "core/rule_match.h"

enum {
	/* More letters than this after one dash are a word, as in -delete, and not options. */
	PATTERN_CLUSTER_LETTERS = 3,
	/* A Mac's disk ignores letter case. */
	SHELL_MATCH = FNM_PATHNAME | FNM_CASEFOLD,
};

static const struct {
	char letter;
	const char *spelling;
} option_aliases[] = {
	{'f', "--force"},
	{'r', "--recursive"},
	{'R', "--recursive"},
};

struct word_range {
	char *const *items;
	size_t count;
	bool r_is_any_case; /* rm and cp take -r and -R alike */
};

/* Anywhere in the call, since `export` and `env` set variables too. */
static bool assignments_are_present(const struct pattern *pattern, const struct match_place *place)
{
	bool present = true;
	for (size_t i = 0; present && i < pattern->assignments.count; i++) {
		present = false;
		for (size_t j = 0; !present && j < place->call->parts.count; j++) {
			const struct command_part *part = &place->call->parts.items[j];
			present = glob_fits_any(pattern->assignments.items[i], &part->assignments,
						place) ||
				  glob_fits_any(pattern->assignments.items[i], &part->words, place);
		}
	}
	return present;
}

static bool fits_at_any_depth(const char *glob, const char *path, unsigned flags,
			      const struct match_place *place)
{
	if (glob_fits_path(glob, path, flags, place)) {
		return true;
	}
	/* A relative pattern, such as `.env`, catches that name at any depth. */
	for (const char *at = path; glob[0] != '/' && at; at = strchr(at, '/')) {
		at += *at == '/';
		if (glob_fits(glob, at, flags, place)) {
			return true;
		}
	}
	return false;
}

/* Whether `path`, through the shell's wildcards in its first folders, may lie in `guarded`. */
static bool may_lie_in(const char *path, const char *guarded)
{
	char *folder = xstrdup(path);
	bool lies_in = false;
	for (char *slash; !lies_in && strpbrk(folder, "*?[") && (slash = strrchr(folder, '/'));) {
		*slash = '\0';
		lies_in = fnmatch(folder, guarded, SHELL_MATCH) == 0;
	}
	free(folder);
	return lies_in;
}

/* Whether `path`, which may hold the shell's wildcards, names a folder above `guarded`. */
static bool is_above(const char *path, const char *guarded)
{
	char *folder = xstrdup(guarded);
	bool above = false;
	for (char *slash; !above && (slash = strrchr(folder, '/')) && folder[1] != '\0';) {
		slash[slash == folder] = '\0';
		above = fnmatch(path, folder, SHELL_MATCH) == 0;
	}
	free(folder);
	return above;
}

/* The same where the pattern leaves open which folders those are: by a wildcard, or its depth. */
static bool may_be_above(const char *path, const char *glob, const struct match_place *place)
{
	char *folder = xstrdup(glob);
	bool above = false;
	for (char *slash; !above && (slash = strrchr(folder, '/'));) {
		*slash = '\0';
		above = !pattern_word_is_any(folder) &&
			fits_at_any_depth(folder, path, GLOB_ANY_CASE, place);
	}
	free(folder);
	return above;
}

enum path_relation catch_path(const struct pattern *pattern, const char *path,
			      const struct match_place *place)
{
	const char *glob = pattern->words.items[0];
	if (fits_at_any_depth(glob, path, GLOB_ANY_CASE | GLOB_OR_INSIDE, place)) {
		return RELATION_WITHIN;
	}
	enum path_relation relation = RELATION_NONE;
	const char *base = glob_starts_at_home(glob) ? place->home : place->folder;
	if (glob[0] == '/' || base) {
		char *guarded = glob_starts_at_home(glob) ? xasprintf("%s%s", base, glob + 1)
							  : path_resolve(base, glob);
		if (fnmatch(path, guarded, SHELL_MATCH) == 0 || may_lie_in(path, guarded)) {
			relation = RELATION_WITHIN;
		} else if (is_above(path, guarded)) {
			relation = RELATION_ABOVE;
		}
		free(guarded);
	}
	return relation == RELATION_NONE && may_be_above(path, glob, place) ? RELATION_MAYBE_ABOVE
									    : relation;
}

bool catch_program(const struct pattern *pattern, const char *program,
		   const struct match_place *place)
{
	if (pattern->words.count == 0) {
		return true;
	}
	const char *glob = pattern->words.items[0];
	bool any_in_folder = pattern_word_is_any(path_name(glob));
	return glob_fits_word(glob, program, GLOB_ANY_CASE, place) ||
	       (!any_in_folder &&
		glob_fits(path_name(glob), path_name(program), GLOB_ANY_CASE, place));
}

static bool is_option(const char *word)
{
	return word[0] == '-' && word[1] != '\0';
}

static bool is_cluster(const char *word)
{
	return word[0] == '-' && isalpha((unsigned char)word[1]);
}

static bool has_letter(const struct word_range *words, char letter)
{
	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->items[i];
		for (const char *at = word + 1; is_cluster(word) && isalpha((unsigned char)*at);
		     at++) {
			if (*at == letter ||
			    (words->r_is_any_case && strchr("rR", *at) && strchr("rR", letter))) {
				return true;
			}
		}
		for (size_t j = 0; j < ARRAY_LEN(option_aliases); j++) {
			if (option_aliases[j].letter == letter &&
			    str_equal(word, option_aliases[j].spelling)) {
				return true;
			}
		}
	}
	return false;
}

static bool has_option(const struct word_range *words, const char *glob,
		       const struct match_place *place)
{
	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->items[i];
		if (glob_fits(glob, word, GLOB_WHOLE, place) ||
		    (str_starts(word, glob) && word[strlen(glob)] == '=')) {
			return true;
		}
	}
	for (size_t i = 0; i < ARRAY_LEN(option_aliases); i++) {
		if (glob_fits(glob, option_aliases[i].spelling, GLOB_WHOLE, place) &&
		    has_letter(words, option_aliases[i].letter)) {
			return true;
		}
	}
	size_t letters = pattern_literal_bytes(glob) - 1;
	bool all = is_cluster(glob) && letters <= PATTERN_CLUSTER_LETTERS;
	for (size_t i = 1; all && i <= letters; i++) {
		all = has_letter(words, glob[i]);
	}
	return all;
}

static bool operand_fits(const char *glob, const char *word, const struct match_place *place)
{
	if (glob_fits_word(glob, word, GLOB_ANY_CASE, place)) {
		return true;
	}
	if (word[0] == '\0' || (!strchr(word, '/') && !strchr(glob, '/'))) {
		return false;
	}
	/* `./build/` and the whole path are the same as `build`. */
	char *path = path_resolve(place->folder, word);
	char *path_glob =
		glob_starts_at_home(glob) ? xstrdup(glob) : path_resolve(place->folder, glob);
	bool fits = glob_fits_word(path_glob, path, GLOB_ANY_CASE, place);
	free(path_glob);
	free(path);
	return fits;
}

/* Whether the word at `at` may be an option or its value, and so come before a subcommand. */
static bool may_precede_subcommand(const struct word_range *words, size_t at)
{
	const char *word = words->items[at];
	return is_option(word) || word[0] == '+' ||
	       (at > 0 && is_option(words->items[at - 1]) && !strchr(words->items[at - 1], '='));
}

static bool arguments_are_caught(const struct strlist *globs, const struct word_range *words,
				 const struct match_place *place)
{
	size_t at = 0;
	for (size_t i = 1; i < globs->count; i++) {
		const char *glob = globs->items[i];
		if (pattern_word_is_any(glob)) {
			continue;
		}
		if (is_option(glob)) {
			if (!has_option(words, glob, place)) {
				return false;
			}
			continue;
		}
		/* So that a rule for `git push` leaves `git stash push` alone. */
		bool leads = i == 1 && pattern_is_subcommand(glob) &&
			     !match_names_a_file(place->call, glob);
		while (at < words->count && !operand_fits(glob, words->items[at], place)) {
			if (leads && !may_precede_subcommand(words, at)) {
				return false;
			}
			at++;
		}
		if (at++ == words->count) {
			return false;
		}
	}
	return true;
}

static bool redirects_are_present(const struct pattern *pattern, const struct command_part *part,
				  const struct match_place *place)
{
	for (size_t i = 0; i < pattern->redirects.count; i++) {
		const struct pattern_redirect *wanted = &pattern->redirects.items[i];
		bool present = false;
		for (size_t j = 0; !present && j < part->redirects.count; j++) {
			const char *target;
			enum redirect_kind kind = redirect_read(part->redirects.items[j], &target);
			present = (kind == wanted->kind ||
				   (redirect_writes(kind) && redirect_writes(wanted->kind))) &&
				  fits_at_any_depth(wanted->target, target,
						    GLOB_ANY_CASE | GLOB_OR_INSIDE, place);
		}
		if (!present) {
			return false;
		}
	}
	return true;
}

bool catch_part(const struct pattern *pattern, const struct command_part *part, size_t first,
		const struct match_place *place)
{
	if (pattern->words.count > 0) {
		if (first >= part->words.count ||
		    !catch_program(pattern, part->words.items[first], place)) {
			return false;
		}
		const char *program = path_name(part->words.items[first]);
		const struct word_range words = {
			part->words.items + first + 1, part->words.count - first - 1,
			str_equal(program, "rm") || str_equal(program, "cp")};
		if (!arguments_are_caught(&pattern->words, &words, place)) {
			return false;
		}
	}
	return assignments_are_present(pattern, place) &&
	       redirects_are_present(pattern, part, place);
}
