/* Which names and values look like secrets. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "risk/mask.h"
#include "risk/mask_find.h"

enum {
	NAME_MAX_BYTES = 96,
	LISTED_WORD_BYTES = 24,
	RANDOM_MIN_BYTES = 6,
	RANDOM_WITHOUT_DIGITS_BYTES = 20,
};

static const char *const password_endings[] = {"password", "passwd", "passphrase", "passcode"};
static const char *const secret_endings[] = {"token",     "secret",     "apikey",    "accesskey",
					     "secretkey", "privatekey", "credential"};

/* After a secret word these name something about it: TOKEN_FILE, --password-stdin. */
static const char about_a_secret[] =
	" file path dir name names id ids url uri endpoint type stdin length len size count limit "
	"env var variable ttl expiry expires lifetime timeout header field prompt command cmd "
	"helper policy mode enabled required ref arn usage budget reset store provider fd format "
	"test "
	"c h go rs py js ts tsx jsx rb java json yaml yml toml md txt sh ";
static const char keys_that_are_secret[] =
	" api access secret private priv auth signing encryption master license app client account "
	"subscription admin service session deploy ";
static const char keys_that_are_not[] = " public pub primary foreign sort partition cache hash ";
static const char empty_values[] =
	" true false null none nil undefined yes no on off 0 1 string str bool int ";

bool mask_word_in(const char *list, const char *word, size_t len)
{
	char needle[LISTED_WORD_BYTES + 3] = " ";
	if (len == 0 || len > LISTED_WORD_BYTES || memchr(word, ' ', len)) {
		return false;
	}
	for (size_t i = 0; i < len; i++) {
		needle[i + 1] = (char)tolower((unsigned char)word[i]);
	}
	needle[len + 1] = ' ';
	return strstr(list, needle) != NULL;
}

static bool ends_in(const char *word, size_t len, const char *const *endings, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		size_t ending = strlen(endings[i]);
		if (len >= ending && strncasecmp(word + len - ending, endings[i], ending) == 0) {
			return true;
		}
	}
	return false;
}

/* The next run of letters from `at`, ending where camelCase starts a new word. */
static struct span next_segment(const char *name, size_t len, size_t at)
{
	while (at < len && !isalpha((unsigned char)name[at])) {
		at++;
	}
	size_t end = at;
	while (end < len && isalpha((unsigned char)name[end]) &&
	       !(end > at && isupper((unsigned char)name[end]) &&
		 islower((unsigned char)name[end - 1]))) {
		end++;
	}
	return (struct span){at, end};
}

static enum name_secrecy segment_secrecy(const char *name, struct span segment, struct span before)
{
	const char *word = name + segment.start;
	size_t len = segment.end - segment.start;
	size_t before_len = before.end - before.start;
	bool variable = before_len > 0 && isupper((unsigned char)name[segment.end - 1]);
	if (ends_in(word, len, password_endings, ARRAY_LEN(password_endings)) ||
	    mask_word_in(" sshpass pgpass storepass keypass requirepass ", word, len) ||
	    (before_len > 0 && mask_word_in(" pass pwd pw ", word, len))) {
		return NAME_PASSWORD;
	}
	if (ends_in(word, len, secret_endings, ARRAY_LEN(secret_endings)) ||
	    (len == strlen("PASS") && str_starts(word, "PASS"))) {
		return NAME_SECRET;
	}
	if (mask_word_in(" key ", word, len)) {
		if (mask_word_in(keys_that_are_not, name + before.start, before_len)) {
			return NAME_PLAIN;
		}
		return variable || mask_word_in(keys_that_are_secret, name + before.start,
						before_len)
			       ? NAME_SECRET
			       : NAME_DOUBTFUL;
	}
	return mask_word_in(" auth pass pwd pw pat sig signature credentials creds cookie otp salt "
			    "sessionid ",
			    word, len)
		       ? NAME_DOUBTFUL
		       : NAME_PLAIN;
}

/* Rules out most words cheaply: each secret word above has one of these pairs of letters. */
static bool may_be_secret(const char *name, size_t len)
{
	static const char *const followers[] = {
		['a' - 'a'] = "u",  ['c' - 'a'] = "r", ['k' - 'a'] = "ei", ['l' - 'a'] = "t",
		['p' - 'a'] = "aw", ['s' - 'a'] = "i", ['t' - 'a'] = "p",  ['z' - 'a'] = NULL,
	};
	for (size_t i = 0; i + 1 < len; i++) {
		int letter = tolower((unsigned char)name[i]) - 'a';
		if (letter >= 0 && letter < (int)ARRAY_LEN(followers) && followers[letter] &&
		    strchr(followers[letter], tolower((unsigned char)name[i + 1]))) {
			return true;
		}
	}
	return false;
}

enum name_secrecy mask_name_secrecy(const char *name, size_t len)
{
	enum name_secrecy secrecy = NAME_PLAIN;
	struct span before = {0};
	if (len > NAME_MAX_BYTES || !may_be_secret(name, len)) {
		return NAME_PLAIN;
	}
	for (struct span segment = next_segment(name, len, 0); segment.start < len;
	     segment = next_segment(name, len, segment.end)) {
		enum name_secrecy own = segment_secrecy(name, segment, before);
		size_t segment_len = segment.end - segment.start;
		if (before.end == 0 &&
		    mask_word_in(" no ask ", name + segment.start, segment_len)) {
			return NAME_PLAIN;
		}
		if (own == NAME_PLAIN && secrecy != NAME_PLAIN &&
		    (secrecy == NAME_DOUBTFUL ||
		     mask_word_in(about_a_secret, name + segment.start, segment_len))) {
			secrecy = NAME_PLAIN;
		}
		secrecy = MAX(secrecy, own);
		before = segment;
	}
	return secrecy;
}

bool mask_looks_random(const char *text, size_t len)
{
	size_t digits = 0;
	size_t upper = 0;
	size_t lower = 0;
	size_t separators = 0;
	if (len < RANDOM_MIN_BYTES || strchr("/.~-", text[0])) {
		return false;
	}
	for (size_t i = 0; i < len; i++) {
		digits += isdigit((unsigned char)text[i]) != 0;
		upper += isupper((unsigned char)text[i]) != 0;
		lower += islower((unsigned char)text[i]) != 0;
		separators += text[i] == '/' || text[i] == '.';
	}
	if (separators > 0 && (upper == 0 || len < RANDOM_WITHOUT_DIGITS_BYTES)) {
		return false;
	}
	return (digits > 0 && upper + lower > 0) ||
	       (len >= RANDOM_WITHOUT_DIGITS_BYTES && upper > len / 4 && lower > len / 4);
}

static bool is_variable(const char *text, size_t len)
{
	if (len < 2 || text[0] != '$') {
		return false;
	}
	if (text[1] == '(') {
		return true;
	}
	bool braced = text[1] == '{' && text[len - 1] == '}';
	size_t at = 1 + braced;
	while (at < len && (isalnum((unsigned char)text[at]) || text[at] == '_')) {
		at++;
	}
	return at + braced == len;
}

bool mask_is_placeholder(const char *text, size_t len)
{
	size_t stars = 0;
	while (stars < len && text[stars] == '*') {
		stars++;
	}
	return stars == len || is_variable(text, len) || mask_word_in(empty_values, text, len) ||
	       (len == MASK_MARKER_BYTES && mask_is_marker(text));
}
