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

static const char *choice_end(const char *choice)
{
	return choice + strcspn(choice, "| ");
}

static bool may_match(char wanted, char byte)
{
	return wanted == byte || wanted == '*' || wanted == '?';
}

bool match_bytes(const char *choices, const char *text, size_t len)
{
	for (const char *choice = choices; choice;) {
		const char *end = choice_end(choice);
		/* The two ends rule out nearly every choice. */
		bool may = len == 0 || (end > choice && may_match(*choice, *text) &&
					may_match(end[-1], text[len - 1]));
		if (may && match_choice(choice, text, text + len)) {
			return true;
		}
		choice = *end == '|' ? end + 1 : NULL;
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
	for (const char *choice = choices;; choice++) {
		const char *end = choice_end(choice);
		if (strncmp(choice, text, len) == 0 &&
		    !memchr(choice, '=', (size_t)(end - choice))) {
			return true;
		}
		if (*end != '|') {
			return false;
		}
		choice = end;
	}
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
