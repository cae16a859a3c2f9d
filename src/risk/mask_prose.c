#include "risk/mask_prose.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "risk/mask.h"

enum {
	LINK_WORDS = 8, /* between a secret's name and its value */
	PIN_MIN_DIGITS = 4,
};

static const char *const chinese_labels[] = {"密码", "口令", "密钥", "令牌", "秘钥"};
static const char *const chinese_links[] = {"是", "为", "：", ":",  "=",
					    " ",  "改", "设", "置", "成"};
static const char *const curly_quotes[][2] = {{"“", "”"}, {"‘", "’"}, {"「", "」"}};

static const char ordinary_words[] =
	" a an the not in on at of to for too now also still being be been no my your our its it "
	"this that wrong right correct incorrect invalid valid missing empty blank weak strong "
	"short long set sent shown hidden visible optional bad good same different never always "
	"only required needed stored hashed encrypted expired changed checked used saved logged "
	"rejected accepted ignored masked leaked read kept broken and or but what where when "
	"something anything one just currently probably simply ";
/* "is now hunter2", "is set to hunter2". */
static const char filler_words[] =
	" now still just currently probably simply always set changed to ";

bool prose_is_ordinary(const char *word, size_t len)
{
	return mask_word_in(ordinary_words, word, len);
}

static size_t take_curly_quoted(const struct scan *scan, size_t at)
{
	for (size_t i = 0; i < ARRAY_LEN(curly_quotes); i++) {
		if (!str_starts(scan->text + at, curly_quotes[i][0])) {
			continue;
		}
		size_t start = at + strlen(curly_quotes[i][0]);
		size_t end = start;
		while (scan->text[end] && scan->text[end] != '\n' &&
		       !str_starts(scan->text + end, curly_quotes[i][1])) {
			end++;
		}
		return scan_take(scan, start, end);
	}
	return 0;
}

size_t prose_take_word(const struct scan *scan, size_t at, bool any_word)
{
	const char *text = scan->text;
	if (scan_quote_bytes(text, at)) {
		return scan_take_quoted(scan, at, false);
	}
	if ((unsigned char)text[at] > 0x7f) {
		return take_curly_quoted(scan, at);
	}
	at += text[at] == '`';
	if (scan_starts_code(text + at)) {
		return 0;
	}
	size_t end = at;
	while (text[end] > ' ' && text[end] < 0x7f && text[end] != '`' &&
	       !(is_among(text[end], "\"'") && !isalnum((unsigned char)text[end + 1]))) {
		end++;
	}
	if (end - at > JUDGED_VALUE_BYTES) {
		return scan_take(scan, at, end);
	}
	while (end > at && is_among(text[end - 1], ".,;:)?")) {
		end--;
	}
	bool secret = any_word ? !prose_is_ordinary(text + at, end - at)
			       : mask_looks_random(text + at, end - at);
	return secret && end > at ? scan_take(scan, at, end) : 0;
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

static size_t skip_links(const char *text, size_t at)
{
	for (size_t before = SIZE_MAX; before != at;) {
		before = at;
		at = skip_any(text, at, chinese_links, ARRAY_LEN(chinese_links));
	}
	return at;
}

size_t prose_find_chinese(const struct scan *scan, size_t at)
{
	size_t label = skip_any(scan->text, at, chinese_labels, ARRAY_LEN(chinese_labels));
	size_t value = label > at ? skip_links(scan->text, label) : at;
	return label > at ? prose_take_word(scan, value, value > label) : 0;
}

/* A word that may also be an address or a path, as in "the password for me@db:5432 is". */
static struct span link_word(const char *text, size_t at)
{
	size_t end = at;
	while (end - at < JUDGED_VALUE_BYTES &&
	       (scan_is_name_char(text[end]) ||
		(is_among(text[end], "@/:'") && isalnum((unsigned char)text[end + 1])))) {
		end++;
	}
	return (struct span){at, end};
}

/* Where the value starts after "is": past a colon, the end of the line, or "now". */
static size_t skip_fillers(const char *text, size_t at)
{
	for (int i = 0; i < LINK_WORDS; i++) {
		at += text[at] == ':';
		at += strspn(text + at, " \t\r\n");
		struct span word = link_word(text, at);
		if (!scan_word_in(filler_words, text, word) || text[word.end] != ' ') {
			break;
		}
		at = word.end;
	}
	return at;
}

/* "hunter2 is the password", "use hunter2 as my token". */
static void take_before(const struct scan *scan, struct span name)
{
	const char *text = scan->text;
	struct span word = name;
	for (int i = 0; i < 3 && !scan_word_in(" the my our your its ", text, word); i++) {
		word = scan_word_before(text, word.start);
	}
	struct span verb = scan_word_before(text, word.start);
	if (!scan_word_in(" the my our your its ", text, word) ||
	    !scan_word_in(" is as ", text, verb) || verb.start < 2 || text[verb.start - 1] != ' ') {
		return;
	}
	size_t start = verb.start - 1;
	while (start > 0 && text[start - 1] > ' ' && verb.start - start < JUDGED_VALUE_BYTES) {
		start--;
	}
	prose_take_word(scan, start, false);
}

static bool follows_a_verb_of_change(const char *text, struct span name)
{
	for (int i = 0; i < 3 && name.start > 0; i++) {
		name = scan_word_before(text, name.start);
		if (scan_word_in(" set change changed reset update ", text, name)) {
			return true;
		}
	}
	return false;
}

size_t prose_find_after(const struct scan *scan, struct span name, enum name_secrecy secrecy)
{
	const char *text = scan->text;
	const bool is_password = secrecy == NAME_PASSWORD;
	take_before(scan, name);
	if (is_password && str_starts(text + name.end, "'s ")) {
		return prose_take_word(scan, name.end + strlen("'s "), false);
	}
	size_t at = skip_links(text, name.end + (text[name.end] == ','));
	if (at == name.end) {
		return 0;
	}
	at += str_starts(text + at, "- ") ? strlen("- ") : 0;
	/* `key` alone says too little, but "API key" does not. */
	bool api_key = name.start >= 4 && strncasecmp(text + name.start - 4, "api key", 7) == 0;
	bool quoted = scan_quote_bytes(text, at) > 0;
	size_t end = 0;
	if ((is_password && text[name.end] != ',') ||
	    ((secrecy >= NAME_SECRET || api_key) && !quoted)) {
		end = prose_take_word(scan, at, false);
	}
	for (int i = 0; !end && i < LINK_WORDS; i++) {
		struct span word = link_word(text, at);
		bool is = scan_word_in(" is was ", text, word);
		bool to = scan_word_in(" to be are ", text, word);
		if (!is_among(text[word.end], is || to ? " :\r\n" : " :")) {
			break;
		}
		if (is || to || text[word.end] == ':') {
			bool any_word =
				is || (to && i == 0 && follows_a_verb_of_change(text, name));
			end = prose_take_word(scan, skip_fillers(text, word.end),
					      any_word && is_password);
		}
		at = scan_skip_blanks(text, word.end);
	}
	return end;
}

static size_t find_pin(const struct scan *scan, struct span name)
{
	const char *text = scan->text;
	size_t at = skip_links(text, name.end);
	at = str_starts(text + at, "is ") ? skip_fillers(text, at + strlen("is")) : at;
	size_t end = at + strspn(text + at, "0123456789");
	return end - at >= PIN_MIN_DIGITS && !isalpha((unsigned char)text[end])
		       ? scan_take(scan, at, end)
		       : 0;
}

size_t prose_find_login(const struct scan *scan, struct span word)
{
	const char *text = scan->text;
	const char first = (char)tolower((unsigned char)text[word.start]);
	if (first == 'p' && scan_word_in(" pin ", text, word)) {
		return find_pin(scan, word);
	}
	if (!strchr("cls", first) || text[word.end] != ' ' ||
	    !scan_word_in(" log login sign credentials creds ", text, word)) {
		return 0;
	}
	struct span previous = word;
	bool as_someone = false;
	for (int i = 0; i < LINK_WORDS && text[previous.end] == ' '; i++) {
		struct span next = link_word(text, previous.end + 1);
		if (i == 0 && scan_word_in(" log sign ", text, word) &&
		    !scan_word_in(" in into on ", text, next)) {
			return 0;
		}
		size_t user_end = next.start;
		while (user_end < next.end && !is_among(text[user_end], "/:")) {
			user_end++;
		}
		user_end += str_starts(text + user_end, " / ");
		size_t end = 0;
		if (scan_word_in(" is are as with ", text, previous) &&
		    is_among(text[user_end], "/:")) {
			end = prose_take_word(scan, scan_skip_blanks(text, user_end + 1), false);
		} else if (as_someone && scan_word_in(" with using ", text, previous)) {
			end = prose_take_word(scan, next.start, false);
		}
		if (end) {
			return end;
		}
		as_someone |= scan_word_in(" as ", text, next);
		previous = next;
	}
	return 0;
}
