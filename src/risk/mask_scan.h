/* Small steps through text, for the searches that read it word by word. */
#pragma once

#include "risk/mask_find.h"
#include "risk/match.h"

enum {
	/* A longer value is always taken, so that no stretch of text is measured twice. */
	JUDGED_VALUE_BYTES = 256,
};

/* Functions that take or find a secret return where to go on from, or 0 when there was none. */
struct scan {
	const char *text;
	struct secret_spans *spans;
};

bool scan_is_name_char(char c);
size_t scan_skip_blanks(const char *text, size_t at);
/* The length of the quote at `at`, which may itself be escaped as in JSON inside a string. */
size_t scan_quote_bytes(const char *text, size_t at);
/* A substitution, or a secret that is masked already. */
bool scan_starts_code(const char *text);
/* The word before the blank that comes before `at`. */
struct span scan_word_before(const char *text, size_t at);

bool scan_word_is(const char *text, struct span word, const char *wanted);
/* The same as mask_word_in(), for a word of `text`. */
bool scan_word_in(const char *list, const char *text, struct span word);
struct span scan_unquoted(const char *text, struct span word);

/* Leaves a placeholder alone. */
size_t scan_take(const struct scan *scan, size_t start, size_t end);
/* What the quote at `at` encloses. */
size_t scan_take_quoted(const struct scan *scan, size_t at, bool must_look_random);
