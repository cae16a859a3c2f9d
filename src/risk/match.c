#include "risk/match.h"

#include <string.h>

enum {
	WORD_BYTES = 32,
};

static bool ends_choice(char byte)
{
	return byte == '|' || byte == ' ' || byte == '\0';
}

static bool match_choice(const char *choice, const char *text, const char *end)
{
	const char *star = NULL;
	const char *retry = NULL;
	while (text < end) {
		if (*choice == '*') {
			star = ++choice;
			retry = text;
			if (ends_choice(*choice)) {
				return true;
			}
		} else if ((*choice == *text && !ends_choice(*choice)) || *choice == '?') {
			choice++;
			text++;
		} else if (star) {
			choice = star;
			text = ++retry;
		} else {
			return false;
		}
	}
	return ends_choice(choice[*choice == '*']);
}

/* The choice after this one, or NULL. */
static const char *next_choice(const char *choice)
{
	while (!ends_choice(*choice)) {
		choice++;
	}
	return *choice == '|' ? choice + 1 : NULL;
}

bool match_bytes(const char *choices, const char *text, size_t len)
{
	for (const char *choice = choices; choice; choice = next_choice(choice)) {
		bool may = len == 0 || *choice == *text || *choice == '*' || *choice == '?';
		if (may && match_choice(choice, text, text + len)) {
			return true;
		}
	}
	return false;
}

bool match(const char *choices, const char *text)
{
	return text && match_bytes(choices, text, strlen(text));
}

bool match_word_in(const char *choices, const char *text)
{
	char word[WORD_BYTES];
	size_t len = 0;
	for (const char *at = text;; at++) {
		bool inside = is_letter(*at) || is_digit(*at);
		if (len > 0 && (!inside || (is_upper(*at) && !is_upper(at[-1])))) {
			if (match_bytes(choices, word, len)) {
				return true;
			}
			len = 0;
		}
		if (*at == '\0') {
			return false;
		}
		if (inside && len < sizeof(word)) {
			word[len++] = (char)(is_upper(*at) ? *at - 'A' + 'a' : *at);
		}
	}
}

bool match_abbreviated(const char *choices, const char *text)
{
	size_t len = strlen(text);
	for (const char *choice = choices; choice; choice = next_choice(choice)) {
		if (strncmp(choice, text, len) == 0) {
			return true;
		}
	}
	return false;
}

size_t name_length(const char *text)
{
	size_t len = 0;
	while (is_name_byte(text[len]) && !is_digit(text[0])) {
		len++;
	}
	return len;
}

bool is_number(const char *text)
{
	return *text && text[strspn(text, "0123456789")] == '\0';
}
