/* Secrets that are known by their own form. */
#include <ctype.h>
#include <string.h>

#include "risk/mask.h"
#include "risk/mask_scan.h"

#define URL_ENDS " \t\r\n\"'"

enum {
	TOKEN_MIN_BYTES = 11, /* no shape or host name below is shorter */
	URL_TOKEN_MIN_BYTES = 16,
	URL_LOGIN_MAX_BYTES = 256,
	PEM_LABEL_BYTES = 48,
};

struct token_shape {
	const char *prefix;
	size_t min_rest;
};

static const struct token_shape token_shapes[] = {
	{"sk-", 16},      {"sk_live_", 8},   {"sk_test_", 8},     {"rk_live_", 8},
	{"whsec_", 16},   {"ghp_", 16},      {"gho_", 16},        {"ghu_", 16},
	{"ghs_", 16},     {"ghr_", 16},      {"github_pat_", 16}, {"glpat-", 16},
	{"xoxb-", 10},    {"xoxp-", 10},     {"xoxa-", 10},       {"xapp-", 10},
	{"AKIA", 16},     {"ASIA", 16},      {"AIza", 30},        {"ya29.", 20},
	{"GOCSPX-", 16},  {"npm_", 30},      {"pypi-", 40},       {"hf_", 30},
	{"dop_v1_", 30},  {"dckr_pat_", 16}, {"hvs.", 20},        {"SG.", 40},
	{"shpat_", 24},   {"tskey-", 16},    {"gsk_", 30},        {"xai-", 30},
	{"lin_api_", 24}, {"eyJ", 30},       {"LTAI", 12},        {"AGE-SECRET-KEY-", 30},
};

/* Addresses whose path is the credential. */
static const char *const secret_urls[] = {
	"hooks.slack.com/services/",
	"discord.com/api/webhooks/",
	"api.telegram.org/bot",
	"open.feishu.cn/open-apis/bot/v2/hook/",
};

static struct span find_token(const char *text, struct span word)
{
	const char *start = text + word.start;
	for (size_t i = 0; i < ARRAY_LEN(token_shapes); i++) {
		const struct token_shape *shape = &token_shapes[i];
		if (start[0] == shape->prefix[0] && str_starts(start, shape->prefix) &&
		    word.end - word.start >= strlen(shape->prefix) + shape->min_rest) {
			while (text[word.end - 1] == '.') {
				word.end--;
			}
			return word;
		}
	}
	for (size_t i = 0; i < ARRAY_LEN(secret_urls); i++) {
		if (start[0] == secret_urls[i][0] && str_starts(start, secret_urls[i])) {
			size_t path = word.start + strlen(secret_urls[i]);
			return (struct span){path, path + strcspn(text + path, URL_ENDS ";&|)\\")};
		}
	}
	return (struct span){0};
}

/* `at` is just past "://". */
static struct span find_url_login(const char *text, size_t at)
{
	size_t end = at + strcspn(text + at, URL_ENDS "/");
	const char *colon = mask_is_marker(text + at) ? NULL : memchr(text + at, ':', end - at);
	/* What follows the colon is no port, so the slash may be inside the password. */
	if (colon && !memchr(text + at, '@', end - at) &&
	    colon[1 + strspn(colon + 1, "0123456789")] != '/') {
		while (text[end] && !strchr(URL_ENDS "@", text[end]) &&
		       end - at < URL_LOGIN_MAX_BYTES) {
			end++;
		}
	}
	while (end > at && text[end] != '@') {
		end--;
	}
	if (colon && colon < text + end) {
		return (struct span){(size_t)(colon - text) + 1, end};
	}
	bool is_token = end - at >= URL_TOKEN_MIN_BYTES && mask_looks_random(text + at, end - at);
	return (struct span){at, is_token ? end : at};
}

/* The password of a login that has no scheme: `me/pw@db` for Oracle, `me:pw@tcp(db)` for Go. */
static struct span find_bare_login(const char *text, struct span user)
{
	const size_t start = user.end + 1;
	size_t end = start;
	while (text[end] && !strchr(URL_ENDS "@/", text[end]) &&
	       end - start < URL_LOGIN_MAX_BYTES) {
		end++;
	}
	if (text[end] != '@') {
		return (struct span){0};
	}
	const struct span before = scan_word_before(text, user.start);
	const bool is_login =
		text[user.end] == ':'
			? str_starts(text + end, "@tcp(") || str_starts(text + end, "@unix(")
			: mask_word_in(" connect conn ", text + before.start,
				       before.end - before.start) ||
				  (user.start >= 6 && str_starts(text + user.start - 6, ":thin:"));
	return (struct span){start, is_login ? end : start};
}

static struct span find_private_key(const char *text, size_t at)
{
	for (size_t i = at; text[i] && text[i] != '\n' && i - at < PEM_LABEL_BYTES; i++) {
		if (str_starts(text + i, "PRIVATE KEY")) {
			size_t start = i + strlen("PRIVATE KEY");
			start += str_starts(text + start, " BLOCK") ? strlen(" BLOCK") : 0;
			start += strspn(text + start, "-");
			size_t end = start;
			/* A key cut short ends where the text could no longer be part of one. */
			while (text[end] && !str_starts(text + end, "-----") &&
			       (isalnum((unsigned char)text[end]) ||
				strchr("+/=\\\r\n\t :,-.()", text[end]))) {
				end++;
			}
			return (struct span){start, end};
		}
	}
	return (struct span){0};
}

struct span mask_find_shaped(const char *text, struct span word)
{
	if (text[word.end] == ':' && str_starts(text + word.end, "://")) {
		return find_url_login(text, word.end + strlen("://"));
	}
	if (text[word.start] == '-' && str_starts(text + word.start, "-----BEGIN")) {
		return find_private_key(text, word.end);
	}
	struct span found = word.end - word.start >= TOKEN_MIN_BYTES ? find_token(text, word)
								     : (struct span){0};
	return found.end == 0 && is_among(text[word.end], "/:") ? find_bare_login(text, word)
								: found;
}
