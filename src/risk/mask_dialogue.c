/* Finds what a script for expect(1), pexpect and their like sends when it is asked for a secret. */
#include <string.h>
#include <strings.h>

#include "risk/mask_prose.h"

/* Scripts leave out the first letter, whose case they do not know: "assword:", "[Pp]assphrase". */
static bool is_prompt(const char *word, size_t len)
{
	while (len > 0 && word[len - 1] == '.') {
		len--;
	}
	return mask_word_in(" assword assphrase asscode pin ", word, len) ||
	       mask_name_secrecy(word, len) >= NAME_SECRET;
}

static bool is_sender(const char *text, struct span word)
{
	for (size_t i = word.start; i < word.end; i++) {
		word.start = text[i] == '.' ? i + 1 : word.start;
	}
	return mask_word_in(" send exp_send sendline send_line ", text + word.start,
			    word.end - word.start);
}

static size_t take_sent(const struct scan *scan, size_t at)
{
	const char *text = scan->text;
	at += strspn(text + at, " \t(");
	while (text[at] == '-') {
		at = scan_skip_blanks(text, at + strcspn(text + at, " \t\n"));
	}
	at += text[at] == 'b' && scan_quote_bytes(text, at + 1);
	const size_t quote = scan_quote_bytes(text, at);
	const size_t start = at + quote;
	size_t end = start;
	while (text[end] && text[end] != '\n' &&
	       (quote ? strncmp(text + end, text + at, quote) != 0
		      : !strchr(" ;})\"'", text[end]))) {
		end += text[end] == '\\' && text[end + 1] ? 2 : 1;
	}
	size_t value_end = end;
	while (value_end >= start + 2 && text[value_end - 2] == '\\' &&
	       strchr("rn", text[value_end - 1])) {
		for (value_end--; value_end > start && text[value_end - 1] == '\\';) {
			value_end--;
		}
	}
	/* A bare word with no Enter after it is a variable, or prose. */
	if (quote || value_end < end) {
		scan_take(scan, start, value_end);
	}
	return end;
}

void mask_find_in_dialogue(const char *text, struct secret_spans *spans)
{
	if (!strstr(text, "send") || !(strstr(text, "expect") || strstr(text, "spawn"))) {
		return;
	}
	const struct scan scan = {text, spans};
	bool prompted = false;
	for (size_t at = 0; text[at];) {
		struct span word = {at, at};
		while (scan_is_name_char(text[word.end])) {
			word.end++;
		}
		const size_t len = word.end - word.start;
		at = len > 0 ? word.end : at + 1;
		if (is_sender(text, word)) {
			at = prompted ? take_sent(&scan, at) : at;
			prompted = false;
			continue;
		}
		prompted |= is_prompt(text + word.start, len);
		/* Tcl's way to assign: set pw hunter2. */
		if (mask_word_in(" set ", text + word.start, len) && text[at] == ' ') {
			size_t name_end = at + 1;
			while (scan_is_name_char(text[name_end])) {
				name_end++;
			}
			if (mask_name_secrecy(text + at + 1, name_end - at - 1) != NAME_PLAIN &&
			    text[name_end] == ' ' && text[name_end + 1] != '[') {
				const size_t end = prose_take_word(&scan, name_end + 1, true);
				at = MAX(at, end);
			}
		}
	}
}
