/*
 * The word lists that the tables are written in: choices between `|`, where `*` stands for any
 * text and `?` for any byte. A list ends at a space, so that several fit in one pattern.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* NULL, on either side, matches nothing. */
bool match(const char *choices, const char *text);
bool match_bytes(const char *choices, const char *text, size_t len);
/* Whether a run of letters and digits in `text` matches, in lower case. camelCase is split too. */
bool match_word_in(const char *choices, const char *text);
/* Whether some choice without a `=` begins with `text`. */
bool match_abbreviated(const char *choices, const char *text);

/* ASCII only, whatever the locale. */
static inline bool is_digit(char byte)
{
	return byte >= '0' && byte <= '9';
}

static inline bool is_upper(char byte)
{
	return byte >= 'A' && byte <= 'Z';
}

static inline bool is_letter(char byte)
{
	return is_upper(byte) || (byte >= 'a' && byte <= 'z');
}

static inline bool is_name_byte(char byte)
{
	return is_letter(byte) || is_digit(byte) || byte == '_';
}

/* Like strchr(), but NUL is in no set. */
static inline bool is_among(char byte, const char *set)
{
	while (*set && *set != byte) {
		set++;
	}
	return *set != '\0';
}

/* The length of the shell variable name that `text` starts with. */
size_t name_length(const char *text);
bool is_number(const char *text);
