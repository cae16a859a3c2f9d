#include "core/rule_match.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"

enum {
	SECRET_WORD_MAX_BYTES = 16 * 1024,
	/* Up to this many letters after one dash are short options; more are a word, as in -delete.
	 */
	PATTERN_CLUSTER_LETTERS = 3,
};

enum glob_flags {
	GLOB_WHOLE = 0,
	GLOB_ANY_CASE = 1 << 0,
	GLOB_OR_INSIDE = 1 << 1, /* the text may go on after a slash */
};

struct option_alias {
	char letter;
	const char *spelling;
};

static const struct option_alias option_aliases[] = {
	{'f', "--force"},
	{'r', "--recursive"},
	{'R', "--recursive"},
};

/* How much of `text` is the secret that the marker at `glob` stands for; 0 when none is. */
static size_t secret_bytes(const char *glob, const char *text, const struct masker *masker)
{
	char next = glob[MASK_MARKER_BYTES];
	size_t available = strnlen(text, SECRET_WORD_MAX_BYTES);
	for (size_t len = 1; available < SECRET_WORD_MAX_BYTES && len <= available; len++) {
		if ((next == WILDCARD || next == text[len]) &&
		    mask_marker_matches(masker, glob, text, len)) {
			return len;
		}
	}
	return 0;
}

static bool same_byte(char a, char b, unsigned flags)
{
	return flags & GLOB_ANY_CASE ? tolower((unsigned char)a) == tolower((unsigned char)b)
				     : a == b;
}

static bool glob_fits(const char *glob, const char *text, unsigned flags,
		      const struct match_place *place)
{
	const char *retry_glob = NULL;
	const char *retry_text = NULL;
	for (;;) {
		size_t secret = mask_is_marker(glob) ? secret_bytes(glob, text, place->masker) : 0;
		if (*glob == WILDCARD) {
			retry_glob = ++glob;
			retry_text = text;
		} else if (*glob == '\0' && (*text == '\0' || glob == retry_glob ||
					     (*text == '/' && (flags & GLOB_OR_INSIDE)))) {
			return true;
		} else if (secret > 0) {
			glob += MASK_MARKER_BYTES;
			text += secret;
		} else if (*glob && same_byte(*glob, *text, flags)) {
			glob++;
			text++;
		} else if (retry_glob && *retry_text) {
			glob = retry_glob;
			text = ++retry_text;
		} else {
			return false;
		}
	}
}

const char *match_path_under(const char *folder, const char *path)
{
	if (!path_contains(folder, path)) {
		return NULL;
	}
	const char *rest = path + strlen(folder);
	return rest + (*rest == '/');
}

bool match_names_a_file(const struct rating *rating, const char *word)
{
	for (size_t i = 0; i < rating->paths.count; i++) {
		if (str_equal(path_name(rating->paths.items[i].path), word)) {
			return true;
		}
	}
	return false;
}

static bool starts_at_home(const char *glob)
{
	return glob[0] == '~' && (glob[1] == '\0' || glob[1] == '/');
}

/* The shell has replaced `~` by the time that a word is compared. */
static bool word_fits(const char *glob, const char *word, unsigned flags,
		      const struct match_place *place)
{
	return glob_fits(glob, word, flags, place) ||
	       (starts_at_home(glob) && path_contains(place->home, word) &&
		glob_fits(glob + 1, word + strlen(place->home), flags, place));
}

static bool path_fits(const char *glob, const char *path, unsigned flags,
		      const struct match_place *place)
{
	if (glob[0] == '/' || starts_at_home(glob)) {
		return word_fits(glob, path, flags, place) ||
		       (str_equal(glob, "/") && path[0] == '/' && (flags & GLOB_OR_INSIDE));
	}
	const char *rest = match_path_under(place->folder, path);
	return rest && (str_equal(glob, ".") ? flags & GLOB_OR_INSIDE
					     : glob_fits(glob, rest, flags, place));
}

bool match_tool(const struct pattern *pattern, const char *tool, const struct match_place *place)
{
	return glob_fits(pattern->words.items[0], tool, GLOB_ANY_CASE, place);
}

static bool word_is_covered(const char *glob, const char *word, const struct match_place *place)
{
	/* `docs/` and a wildcard must not lead out of docs. */
	return word_fits(glob, word, GLOB_WHOLE, place) &&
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

static bool fits_any(const char *glob, const struct strlist *words, const struct match_place *place)
{
	for (size_t i = 0; i < words->count; i++) {
		if (glob_fits(glob, words->items[i], GLOB_WHOLE, place)) {
			return true;
		}
	}
	return false;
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
		covers = fits_any(globs->items[i], &part->assignments, place);
	}
	return covers;
}

/* Anywhere in the call, since `export` and `env` set variables too. */
static bool assignments_are_present(const struct pattern *pattern, const struct match_place *place)
{
	bool present = true;
	for (size_t i = 0; present && i < pattern->assignments.count; i++) {
		present = false;
		for (size_t j = 0; !present && j < place->call->parts.count; j++) {
			const struct command_part *part = &place->call->parts.items[j];
			present = fits_any(pattern->assignments.items[i], &part->assignments,
					   place) ||
				  fits_any(pattern->assignments.items[i], &part->words, place);
		}
	}
	return present;
}

static bool writes(enum redirect_kind kind)
{
	return kind == REDIRECT_WRITE || kind == REDIRECT_APPEND;
}

bool match_covers_redirect(const struct pattern *pattern, const char *redirect,
			   const struct match_place *place)
{
	const char *target;
	enum redirect_kind kind = redirect_read(redirect, &target);
	for (size_t i = 0; i < pattern->redirects.count; i++) {
		const struct pattern_redirect *allowed = &pattern->redirects.items[i];
		if ((allowed->kind == kind || (allowed->kind == REDIRECT_WRITE && writes(kind))) &&
		    (kind == REDIRECT_TEXT ||
		     (!pattern_climbs(target) &&
		      path_fits(allowed->target, target, GLOB_WHOLE, place)))) {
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
	    !path_fits(glob, path, GLOB_OR_INSIDE, place)) {
		return COVERS_NOT;
	}
	return pattern->wildcards == 0 && path_fits(glob, path, GLOB_WHOLE, place)
		       ? COVERS_EXACTLY
		       : COVERS_BY_WILDCARD;
}

static bool path_is_caught(const char *glob, const char *path, const struct match_place *place)
{
	const unsigned flags = GLOB_ANY_CASE | GLOB_OR_INSIDE;
	if (path_fits(glob, path, flags, place)) {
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
		lies_in = fnmatch(folder, guarded, FNM_PATHNAME) == 0;
	}
	free(folder);
	return lies_in;
}

/* Whether `touched`, which may hold the shell's wildcards, names `guarded` or a folder above it. */
static bool reaches(const struct touched_path *touched, char *guarded)
{
	for (;;) {
		if (fnmatch(touched->path, guarded, FNM_PATHNAME) == 0) {
			return true;
		}
		char *slash = strrchr(guarded, '/');
		if (touched->effect != PATH_DELETE || !slash || guarded[1] == '\0') {
			return false;
		}
		slash[slash == guarded] = '\0';
	}
}

bool match_catches_path(const struct pattern *pattern, const struct touched_path *touched,
			const struct match_place *place)
{
	const char *glob = pattern->words.items[0];
	if (path_is_caught(glob, touched->path, place)) {
		return true;
	}
	const char *base = starts_at_home(glob) ? place->home : place->folder;
	if (glob[0] != '/' && !base) {
		return false;
	}
	char *guarded =
		starts_at_home(glob) ? xasprintf("%s%s", base, glob + 1) : path_resolve(base, glob);
	bool caught = may_lie_in(touched->path, guarded) || reaches(touched, guarded);
	free(guarded);
	return caught;
}

bool match_catches_program(const struct pattern *pattern, const char *program,
			   const struct match_place *place)
{
	if (pattern->words.count == 0) {
		return true;
	}
	const char *glob = pattern->words.items[0];
	bool any_in_folder = pattern_word_is_any(path_name(glob));
	return word_fits(glob, program, GLOB_ANY_CASE, place) ||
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

struct word_range {
	char *const *items;
	size_t count;
	bool r_is_any_case; /* rm and cp take -r and -R alike */
};

static bool has_letter(const struct word_range *words, char letter)
{
	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->items[i];
		for (const char *at = word + 1; is_cluster(word) && isalpha((unsigned char)*at);
		     at++) {
			if (*at == letter ||
			    (words->r_is_any_case && same_byte(*at, 'r', GLOB_ANY_CASE) &&
			     same_byte(letter, 'r', GLOB_ANY_CASE))) {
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
	if (word_fits(glob, word, GLOB_ANY_CASE, place)) {
		return true;
	}
	if (word[0] == '\0' || (!strchr(word, '/') && !strchr(glob, '/'))) {
		return false;
	}
	/* `./build/` and the whole path are the same as `build`. */
	char *path = path_resolve(place->folder, word);
	char *path_glob = starts_at_home(glob) ? xstrdup(glob) : path_resolve(place->folder, glob);
	bool fits = word_fits(path_glob, path, GLOB_ANY_CASE, place);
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
			present =
				(kind == wanted->kind || (writes(kind) && writes(wanted->kind))) &&
				path_is_caught(wanted->target, target, place);
		}
		if (!present) {
			return false;
		}
	}
	return true;
}

bool match_catches_part(const struct pattern *pattern, const struct command_part *part,
			size_t first, const struct match_place *place)
{
	if (pattern->words.count > 0) {
		if (first >= part->words.count ||
		    !match_catches_program(pattern, part->words.items[first], place)) {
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
