#include "core/rule_glob.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "core/rule_pattern.h"

enum {
	SECRET_WORD_MAX_BYTES = 16 * 1024,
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

bool glob_fits(const char *glob, const char *text, unsigned flags, const struct match_place *place)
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

const char *glob_path_under(const char *folder, const char *path)
{
	if (!path_contains(folder, path)) {
		return NULL;
	}
	const char *rest = path + strlen(folder);
	return rest + (*rest == '/');
}

bool glob_starts_at_home(const char *glob)
{
	return glob[0] == '~' && (glob[1] == '\0' || glob[1] == '/');
}

/* The shell has replaced `~` by the time that a word is compared. */
bool glob_fits_word(const char *glob, const char *word, unsigned flags,
		    const struct match_place *place)
{
	return glob_fits(glob, word, flags, place) ||
	       (glob_starts_at_home(glob) && path_contains(place->home, word) &&
		glob_fits(glob + 1, word + strlen(place->home), flags, place));
}

bool glob_fits_path(const char *glob, const char *path, unsigned flags,
		    const struct match_place *place)
{
	if (glob[0] == '/' || glob_starts_at_home(glob)) {
		return glob_fits_word(glob, path, flags, place) ||
		       (str_equal(glob, "/") && path[0] == '/' && (flags & GLOB_OR_INSIDE));
	}
	const char *rest = glob_path_under(place->folder, path);
	return rest && (str_equal(glob, ".") ? flags & GLOB_OR_INSIDE
					     : glob_fits(glob, rest, flags, place));
}

bool glob_fits_any(const char *glob, const struct strlist *words, const struct match_place *place)
{
	for (size_t i = 0; i < words->count; i++) {
		if (glob_fits(glob, words->items[i], GLOB_WHOLE, place)) {
			return true;
		}
	}
	return false;
}
