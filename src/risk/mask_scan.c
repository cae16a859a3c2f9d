#include "risk/mask_scan.h"

#include <ctype.h>
#include <string.h>

#include "risk/mask.h"

bool scan_is_name_char(char c)
{
	return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
}

size_t scan_skip_blanks(const char *text, size_t at)
{
	return at + strspn(text + at, " \t");
}

size_t scan_take(const struct scan *scan, size_t start, size_t end)
{
	if (end > start && !mask_is_placeholder(scan->text + start, end - start)) {
		LIST_PUSH(scan->spans, ((struct span){start, end}));
	}
	return end;
}

size_t scan_quote_bytes(const char *text, size_t at)
{
	if (is_among(text[at], "\"'")) {
		return 1;
	}
	return text[at] == '\\' && text[at + 1] == '"' ? 2 : 0;
}

size_t scan_take_quoted(const struct scan *scan, size_t at, bool must_look_random)
{
	const char *text = scan->text;
	size_t quote = scan_quote_bytes(text, at);
	size_t start = at + quote;
	size_t end = start;
	bool runs_code = false;
	/* A quote before a blank, or before an operator and no partner, closes a string around the
	 * name. */
	if (text[start] == '\0' || isspace((unsigned char)text[start]) ||
	    (is_among(text[start], ";|,)") &&
	     text[start + strcspn(text + start, " \t\n\"'")] != text[at])) {
		return 0;
	}
	while (text[end] && text[end] != '\n' && strncmp(text + end, text + at, quote) != 0) {
		runs_code |= text[at] == '"' && text[end] == '$' && text[end + 1] == '(';
		end += text[at] == '"' && text[end] == '\\' && text[end + 1] ? 2 : 1;
	}
	if (end - start <= JUDGED_VALUE_BYTES &&
	    (runs_code || (must_look_random && !mask_looks_random(text + start, end - start)))) {
		return 0;
	}
	/* Between single quotes a dollar sign is only text. */
	if (text[at] == '\'' && text[start] == '$') {
		LIST_PUSH(scan->spans, ((struct span){start, end}));
		return end;
	}
	return scan_take(scan, start, end);
}

bool scan_starts_code(const char *text)
{
	return text[0] == '`' || (text[0] == '$' && is_among(text[1], "({")) ||
	       mask_is_marker(text);
}

struct span scan_word_before(const char *text, size_t at)
{
	size_t end = at > 0 && is_among(text[at - 1], " =") ? at - 1 : 0;
	size_t start = end;
	while (start > 0 && scan_is_name_char(text[start - 1])) {
		start--;
	}
	return (struct span){start, end};
}

bool scan_word_in(const char *list, const char *text, struct span word)
{
	return mask_word_in(list, text + word.start, word.end - word.start);
}

bool scan_word_is(const char *text, struct span word, const char *wanted)
{
	return word.end - word.start == strlen(wanted) && str_starts(text + word.start, wanted);
}

struct span scan_unquoted(const char *text, struct span word)
{
	if (word.end - word.start >= 2 && strchr("\"'", text[word.start]) &&
	    text[word.end - 1] == text[word.start]) {
		return (struct span){word.start + 1, word.end - 1};
	}
	return word;
}
