/* Finds secrets by the name in front of them, in one pass over any text. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "risk/mask.h"
#include "risk/mask_prose.h"

static size_t bare_end(const char *text, size_t at, const char *stops)
{
	while (text[at] && !isspace((unsigned char)text[at]) && !strchr(stops, text[at])) {
		if (text[at] == '\\' && is_among(text[at + 1], "\"n\n")) {
			break;
		}
		if (is_among(text[at], "\"'") && !isalnum((unsigned char)text[at + 1])) {
			break;
		}
		at += text[at] == '\\' && text[at + 1] ? 2 : 1;
	}
	return at;
}

/* The value after `NAME=` or `--name `. */
static size_t take_value(const struct scan *scan, size_t at, const char *stops,
			 bool must_look_random)
{
	const char *text = scan->text;
	at += text[at] == '$' && text[at + 1] == '\'';
	if (scan_quote_bytes(text, at)) {
		size_t end = scan_take_quoted(scan, at, must_look_random);
		/* The shell joins quoted pieces that touch, as in 'it'\''s' and 'a'"b". */
		for (size_t piece = end; piece && is_among(text[end], "\"'");
		     end = MAX(end, piece)) {
			at = end + 1 + (str_starts(text + end + 1, "\\'") ? 2 : 0);
			piece = is_among(text[at], "\"'") ? scan_take_quoted(scan, at, false) : 0;
		}
		return end;
	}
	if (scan_starts_code(text + at)) {
		return 0;
	}
	size_t end = bare_end(text, at, stops);
	if (must_look_random && end - at <= JUDGED_VALUE_BYTES &&
	    !mask_looks_random(text + at, end - at)) {
		return 0;
	}
	return scan_take(scan, at, end);
}

/* The value after `name: ` or `name = `, where a bare word may as well be code or prose. */
static size_t take_loose_value(const struct scan *scan, size_t at, enum name_secrecy secrecy)
{
	const char *text = scan->text;
	if (scan_quote_bytes(text, at)) {
		return scan_take_quoted(scan, at, secrecy == NAME_DOUBTFUL);
	}
	if (scan_starts_code(text + at) || is_among(text[at], "{[(")) {
		return 0;
	}
	size_t end = bare_end(text, at, ",;}");
	size_t len = end - at;
	char next = text[scan_skip_blanks(text, end)];
	bool alone = next == '\0' || is_among(next, "\r\n#\\\"'");
	bool is_call = memchr(text + at, '(', len) || memchr(text + at, '[', len);
	bool plausible = secrecy == NAME_PASSWORD ? !prose_is_ordinary(text + at, len)
						  : secrecy == NAME_SECRET && alone;
	if (len > JUDGED_VALUE_BYTES ||
	    (!is_call && (plausible || mask_looks_random(text + at, len)))) {
		return scan_take(scan, at, end);
	}
	return 0;
}

static size_t find_header(const struct scan *scan, struct span name)
{
	const char *text = scan->text;
	size_t at = name.end + scan_quote_bytes(text, name.end);
	if (text[at] != ':' ||
	    !mask_word_in(" authorization proxy-authorization cookie set-cookie ",
			  text + name.start, name.end - name.start)) {
		return 0;
	}
	at = scan_skip_blanks(text, at + 1);
	at += scan_quote_bytes(text, at);
	size_t scheme = strcspn(text + at, " \r\n\"'");
	if (text[at + scheme] == ' ' &&
	    mask_word_in(" bearer basic token bot apikey ", text + at, scheme)) {
		return take_value(scan, scan_skip_blanks(text, at + scheme), ";|&)`", false);
	}
	return scan_starts_code(text + at)
		       ? 0
		       : scan_take(scan, at, at + strcspn(text + at, "\r\n\"'\\"));
}

/* In -e 'NAME=a b' the value runs to the quote; in sh -c 'NAME=a make' it does not. */
static bool quotes_one_value(const char *text, size_t quote)
{
	struct span word = scan_word_before(text, quote);
	return mask_word_in(" -e --env -var --build-arg --set --data-urlencode export ",
			    text + word.start, word.end - word.start);
}

static size_t find_assigned(const struct scan *scan, struct span name, enum name_secrecy secrecy)
{
	const char *text = scan->text;
	size_t at = name.end + scan_quote_bytes(text, name.end);
	at += at > name.end && text[at] == ']';
	if (at == name.end && text[at] == '=' && !is_among(text[at + 1], "=>")) {
		bool in_quotes = name.start > 0 && is_among(text[name.start - 1], "\"'");
		if (in_quotes && secrecy != NAME_DOUBTFUL && !scan_starts_code(text + at + 1) &&
		    quotes_one_value(text, name.start - 1)) {
			return scan_take(scan, at + 1,
					 at + 1 +
						 strcspn(text + at + 1, text[name.start - 1] == '"'
										? "\"\n"
										: "'\n"));
		}
		return take_value(scan, at + 1, in_quotes ? "" : ";&|<>)`",
				  secrecy == NAME_DOUBTFUL);
	}
	if (at == name.end && text[at] == '>' && name.start > 0 && text[name.start - 1] == '<') {
		size_t end = at + 1 + strcspn(text + at + 1, "< \n");
		return text[end] == '<' && secrecy != NAME_DOUBTFUL ? scan_take(scan, at + 1, end)
								    : 0;
	}
	if (str_starts(text + at, ":-") && name.start > 0 && text[name.start - 1] == '{') {
		return take_value(scan, at + 2, "}", secrecy == NAME_DOUBTFUL);
	}
	at = scan_skip_blanks(text, at);
	if (!is_among(text[at], ":=") || text[at + 1] == text[at]) {
		return 0;
	}
	at += is_among(text[at + 1], "=>") ? 2 : 1;
	return take_loose_value(scan, scan_skip_blanks(text, at), secrecy);
}

static size_t find_after_word(const struct scan *scan, struct span word)
{
	const char *text = scan->text;
	size_t len = word.end - word.start;
	struct span shaped = mask_find_shaped(text, word);
	if (shaped.end > shaped.start) {
		return scan_take(scan, shaped.start, shaped.end);
	}
	if (text[word.end] == ' ' && mask_word_in(" bearer ", text + word.start, len)) {
		return prose_take_word(scan, word.end + 1, false);
	}
	if (len == strlen("identified") &&
	    strncasecmp(text + word.start, "identified by ", 14) == 0) {
		return prose_take_word(scan, word.start + 14, false);
	}
	size_t end = find_header(scan, word);
	end = end ? end : prose_find_login(scan, word);
	enum name_secrecy secrecy = end ? NAME_PLAIN : mask_name_secrecy(text + word.start, len);
	if (secrecy == NAME_PLAIN) {
		return end;
	}
	size_t next = scan_skip_blanks(text, word.end);
	next = str_starts(text + next, "\\\n") ? scan_skip_blanks(text, next + 2) : next;
	struct span before = scan_word_before(text, word.start);
	bool is_set =
		text[next] != '=' && mask_word_in(" setenv setx -x -gx -ux ", text + before.start,
						  before.end - before.start);
	if ((text[word.start] == '-' || is_set) && next > word.end) {
		return text[next] == '-'
			       ? 0
			       : take_value(scan, next, ";&|<>)`", secrecy == NAME_DOUBTFUL);
	}
	end = find_assigned(scan, word, secrecy);
	return end ? end : prose_find_after(scan, word, secrecy);
}

void mask_find_labelled(const char *text, struct secret_spans *spans)
{
	const struct scan scan = {text, spans};
	size_t at = 0;
	while (text[at]) {
		size_t next = at + 1;
		size_t found = 0;
		if (mask_is_marker(text + at)) {
			next = at + MASK_MARKER_BYTES;
		} else if (text[at] == '\\' && is_among(text[next], "nrt")) {
			next++;
		} else if (scan_is_name_char(text[at])) {
			while (scan_is_name_char(text[next])) {
				next++;
			}
			found = find_after_word(&scan, (struct span){at, next});
		} else if ((unsigned char)text[at] >= 0xe0) {
			found = prose_find_chinese(&scan, at);
		}
		at = MAX(next, found);
	}
}
