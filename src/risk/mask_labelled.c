/* Finds secrets by the name in front of them, in one pass over any text. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "risk/mask.h"
#include "risk/mask_find.h"

enum {
	/* A longer value is always taken, so that no stretch of text is measured twice. */
	JUDGED_VALUE_BYTES = 256,
	PROSE_LINK_WORDS = 5,
};

/* The finders return where to go on from, or 0 when they found nothing. */
struct search {
	const char *text;
	struct secret_spans *spans;
};

static const char *const chinese_labels[] = {"密码", "口令", "密钥", "令牌", "秘钥"};
static const char *const chinese_links[] = {"是", "为", "：", ":",  "=",
					    " ",  "改", "设", "置", "成"};

/* What follows "the password is" when it is not the password. */
static const char ordinary_words[] =
	" a an the not in on at of to for too now also still being be been no my your our its it "
	"this that wrong right correct incorrect invalid valid missing empty blank weak strong "
	"short "
	"long set sent shown hidden visible optional bad good same different never always only "
	"required needed stored hashed encrypted expired changed checked used saved logged "
	"rejected "
	"accepted ignored masked leaked read kept broken and or but what where when ";

static bool is_name_char(char c)
{
	return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
}

static bool is_one_of(char c, const char *set)
{
	return c != '\0' && strchr(set, c) != NULL;
}

static size_t skip_blanks(const char *text, size_t at)
{
	return at + strspn(text + at, " \t");
}

static size_t take(const struct search *search, size_t start, size_t end)
{
	if (end > start && !mask_is_placeholder(search->text + start, end - start)) {
		LIST_PUSH(search->spans, ((struct span){start, end}));
	}
	return end;
}

/* The length of the quote at `at`, which may itself be escaped as in JSON inside a string. */
static size_t quote_bytes(const char *text, size_t at)
{
	if (is_one_of(text[at], "\"'")) {
		return 1;
	}
	return text[at] == '\\' && text[at + 1] == '"' ? 2 : 0;
}

static size_t take_quoted(const struct search *search, size_t at, bool must_look_random)
{
	const char *text = search->text;
	size_t quote = quote_bytes(text, at);
	size_t start = at + quote;
	size_t end = start;
	bool runs_code = false;
	/* A quote before a blank, or before an operator and no partner, closes a string around the
	 * name. */
	if (text[start] == '\0' || isspace((unsigned char)text[start]) ||
	    (is_one_of(text[start], ";|,)") &&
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
		LIST_PUSH(search->spans, ((struct span){start, end}));
		return end;
	}
	return take(search, start, end);
}

static size_t bare_end(const char *text, size_t at, const char *stops)
{
	while (text[at] && !isspace((unsigned char)text[at]) && !strchr(stops, text[at])) {
		if (text[at] == '\\' && is_one_of(text[at + 1], "\"n\n")) {
			break;
		}
		if (is_one_of(text[at], "\"'") && !isalnum((unsigned char)text[at + 1])) {
			break;
		}
		at += text[at] == '\\' && text[at + 1] ? 2 : 1;
	}
	return at;
}

static bool starts_code(const char *text)
{
	return text[0] == '`' || (text[0] == '$' && is_one_of(text[1], "({")) ||
	       mask_is_marker(text);
}

/* The value after `NAME=` or `--name `. */
static size_t take_value(const struct search *search, size_t at, const char *stops,
			 bool must_look_random)
{
	const char *text = search->text;
	at += text[at] == '$' && text[at + 1] == '\'';
	if (quote_bytes(text, at)) {
		size_t end = take_quoted(search, at, must_look_random);
		/* The shell joins quoted pieces that touch, as in 'it'\''s' and 'a'"b". */
		for (size_t piece = end; piece && is_one_of(text[end], "\"'");
		     end = MAX(end, piece)) {
			at = end + 1 + (str_starts(text + end + 1, "\\'") ? 2 : 0);
			piece = is_one_of(text[at], "\"'") ? take_quoted(search, at, false) : 0;
		}
		return end;
	}
	if (starts_code(text + at)) {
		return 0;
	}
	size_t end = bare_end(text, at, stops);
	if (must_look_random && end - at <= JUDGED_VALUE_BYTES &&
	    !mask_looks_random(text + at, end - at)) {
		return 0;
	}
	return take(search, at, end);
}

/* The value after `name: ` or `name = `, where a bare word may as well be code or prose. */
static size_t take_loose_value(const struct search *search, size_t at, enum name_secrecy secrecy)
{
	const char *text = search->text;
	if (quote_bytes(text, at)) {
		return take_quoted(search, at, secrecy == NAME_DOUBTFUL);
	}
	if (starts_code(text + at) || is_one_of(text[at], "{[(")) {
		return 0;
	}
	size_t end = bare_end(text, at, ",;}");
	size_t len = end - at;
	char next = text[skip_blanks(text, end)];
	bool alone = next == '\0' || is_one_of(next, "\r\n#\\\"'");
	bool is_call = memchr(text + at, '(', len) || memchr(text + at, '[', len);
	bool plausible = secrecy == NAME_PASSWORD ? !mask_word_in(ordinary_words, text + at, len)
						  : secrecy == NAME_SECRET && alone;
	if (len > JUDGED_VALUE_BYTES ||
	    (!is_call && (plausible || mask_looks_random(text + at, len)))) {
		return take(search, at, end);
	}
	return 0;
}

static size_t find_header(const struct search *search, struct span name)
{
	const char *text = search->text;
	size_t at = name.end + quote_bytes(text, name.end);
	if (text[at] != ':' ||
	    !mask_word_in(" authorization proxy-authorization cookie set-cookie ",
			  text + name.start, name.end - name.start)) {
		return 0;
	}
	at = skip_blanks(text, at + 1);
	at += quote_bytes(text, at);
	size_t scheme = strcspn(text + at, " \r\n\"'");
	if (text[at + scheme] == ' ' &&
	    mask_word_in(" bearer basic token bot apikey ", text + at, scheme)) {
		return take_value(search, skip_blanks(text, at + scheme), ";|&)`", false);
	}
	return starts_code(text + at) ? 0 : take(search, at, at + strcspn(text + at, "\r\n\"'\\"));
}

/* The word before the blank that comes before `at`. */
static struct span word_before(const char *text, size_t at)
{
	size_t end = at > 0 && is_one_of(text[at - 1], " =") ? at - 1 : 0;
	size_t start = end;
	while (start > 0 && is_name_char(text[start - 1])) {
		start--;
	}
	return (struct span){start, end};
}

/* In -e 'NAME=a b' the value runs to the quote; in sh -c 'NAME=a make' it does not. */
static bool quotes_one_value(const char *text, size_t quote)
{
	struct span word = word_before(text, quote);
	return mask_word_in(" -e --env -var --build-arg --set --data-urlencode export ",
			    text + word.start, word.end - word.start);
}

static size_t find_assigned(const struct search *search, struct span name,
			    enum name_secrecy secrecy)
{
	const char *text = search->text;
	size_t at = name.end + quote_bytes(text, name.end);
	at += at > name.end && text[at] == ']';
	if (at == name.end && text[at] == '=' && !is_one_of(text[at + 1], "=>")) {
		bool in_quotes = name.start > 0 && is_one_of(text[name.start - 1], "\"'");
		if (in_quotes && secrecy != NAME_DOUBTFUL && !starts_code(text + at + 1) &&
		    quotes_one_value(text, name.start - 1)) {
			return take(search, at + 1,
				    at + 1 +
					    strcspn(text + at + 1,
						    text[name.start - 1] == '"' ? "\"\n" : "'\n"));
		}
		return take_value(search, at + 1, in_quotes ? "" : ";&|<>)`",
				  secrecy == NAME_DOUBTFUL);
	}
	if (at == name.end && text[at] == '>' && name.start > 0 && text[name.start - 1] == '<') {
		size_t end = at + 1 + strcspn(text + at + 1, "< \n");
		return text[end] == '<' && secrecy != NAME_DOUBTFUL ? take(search, at + 1, end) : 0;
	}
	if (str_starts(text + at, ":-") && name.start > 0 && text[name.start - 1] == '{') {
		return take_value(search, at + 2, "}", secrecy == NAME_DOUBTFUL);
	}
	at = skip_blanks(text, at);
	if (!is_one_of(text[at], ":=") || text[at + 1] == text[at]) {
		return 0;
	}
	at += is_one_of(text[at + 1], "=>") ? 2 : 1;
	return take_loose_value(search, skip_blanks(text, at), secrecy);
}

/* One word of a sentence, without the punctuation after it. */
static size_t take_spoken(const struct search *search, size_t at, bool any_word)
{
	const char *text = search->text;
	if (quote_bytes(text, at)) {
		return take_quoted(search, at, false);
	}
	at += text[at] == '`';
	if (starts_code(text + at)) {
		return 0;
	}
	size_t end = at;
	while (text[end] > ' ' && text[end] < 0x7f && text[end] != '`' &&
	       !(is_one_of(text[end], "\"'") && !isalnum((unsigned char)text[end + 1]))) {
		end++;
	}
	if (end - at > JUDGED_VALUE_BYTES) {
		return take(search, at, end);
	}
	while (end > at && is_one_of(text[end - 1], ".,;:)?")) {
		end--;
	}
	bool secret = any_word ? !mask_word_in(ordinary_words, text + at, end - at)
			       : mask_looks_random(text + at, end - at);
	return secret && end > at ? take(search, at, end) : 0;
}

static size_t skip_any(const char *text, size_t at, const char *const *words, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (str_starts(text + at, words[i])) {
			return at + strlen(words[i]);
		}
	}
	return at;
}

static size_t skip_chinese_links(const char *text, size_t at)
{
	for (size_t before = SIZE_MAX; before != at;) {
		before = at;
		at = skip_any(text, at, chinese_links, ARRAY_LEN(chinese_links));
	}
	return at;
}

/* "password hunter2", "the token for staging is abc123", "PASSWORD 'x'". */
static size_t find_in_prose(const struct search *search, struct span name,
			    enum name_secrecy secrecy)
{
	const char *text = search->text;
	size_t at = skip_chinese_links(text, name.end);
	if (at == name.end) {
		return 0;
	}
	bool quoted = quote_bytes(text, at) > 0;
	size_t end = 0;
	/* `key` alone says too little, but "API key" does not. */
	bool api_key = name.start >= 4 && strncasecmp(text + name.start - 4, "api key", 7) == 0;
	if (secrecy == NAME_PASSWORD || ((secrecy == NAME_SECRET || api_key) && !quoted)) {
		end = take_spoken(search, at, false);
	}
	for (int i = 0; !end && i < PROSE_LINK_WORDS; i++) {
		size_t word = at;
		while (is_name_char(text[at]) && at - word < JUDGED_VALUE_BYTES) {
			at++;
		}
		bool is = mask_word_in(" is was ", text + word, at - word);
		bool to = mask_word_in(" to be ", text + word, at - word);
		at += text[at] == ':' && (is || to);
		if (text[at] != ' ') {
			break;
		}
		at = skip_blanks(text, at);
		if (is || to) {
			end = take_spoken(search, at, is && secrecy == NAME_PASSWORD);
		}
	}
	return end;
}

static size_t find_after_word(const struct search *search, struct span word)
{
	const char *text = search->text;
	size_t len = word.end - word.start;
	struct span shaped = mask_find_shaped(text, word);
	if (shaped.end > shaped.start) {
		return take(search, shaped.start, shaped.end);
	}
	if (text[word.end] == ' ' && mask_word_in(" bearer ", text + word.start, len)) {
		return take_spoken(search, word.end + 1, false);
	}
	if (len == strlen("identified") &&
	    strncasecmp(text + word.start, "identified by ", 14) == 0) {
		return take_spoken(search, word.start + 14, false);
	}
	size_t end = find_header(search, word);
	enum name_secrecy secrecy = end ? NAME_PLAIN : mask_name_secrecy(text + word.start, len);
	if (secrecy == NAME_PLAIN) {
		return end;
	}
	size_t next = skip_blanks(text, word.end);
	next = str_starts(text + next, "\\\n") ? skip_blanks(text, next + 2) : next;
	struct span before = word_before(text, word.start);
	bool is_set =
		text[next] != '=' && mask_word_in(" setenv setx -x -gx -ux ", text + before.start,
						  before.end - before.start);
	if ((text[word.start] == '-' || is_set) && next > word.end) {
		return text[next] == '-'
			       ? 0
			       : take_value(search, next, ";&|<>)`", secrecy == NAME_DOUBTFUL);
	}
	end = find_assigned(search, word, secrecy);
	return end ? end : find_in_prose(search, word, secrecy);
}

void mask_find_labelled(const char *text, struct secret_spans *spans)
{
	const struct search search = {text, spans};
	size_t at = 0;
	while (text[at]) {
		size_t next = at + 1;
		size_t found = 0;
		if (mask_is_marker(text + at)) {
			next = at + MASK_MARKER_BYTES;
		} else if (text[at] == '\\' && is_one_of(text[next], "nrt")) {
			next++;
		} else if (is_name_char(text[at])) {
			while (is_name_char(text[next])) {
				next++;
			}
			found = find_after_word(&search, (struct span){at, next});
		} else if ((unsigned char)text[at] >= 0xe0) {
			size_t label =
				skip_any(text, at, chinese_labels, ARRAY_LEN(chinese_labels));
			size_t value = label > at ? skip_chinese_links(text, label) : at;
			found = label > at ? take_spoken(&search, value, value > label) : 0;
		}
		at = MAX(next, found);
	}
}
