#include "ui/po/translations.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/*
 * Generated: ZH_CN holds each English text and its translation, sorted, each ending in NUL.
 * A table of pointers would have to be relocated at every start, in any language.
 */
#include "ui/po/zh_CN.h"

static bool names(const char *locale, const char *language)
{
	size_t len = strlen(language);
	return strncasecmp(locale, language, len) == 0 && strchr("_-.@:", locale[len]) != NULL;
}

static enum language first_known(const char *locales)
{
	for (const char *at = locales; *at; at += strspn(at, ":")) {
		if (names(at, "zh")) {
			return LANGUAGE_ZH;
		}
		if (names(at, "en") || names(at, "C")) {
			return LANGUAGE_EN;
		}
		at += strcspn(at, ":");
	}
	return LANGUAGE_AUTO;
}

enum language translations_language(enum language setting)
{
	const char *locale =
		str_or(getenv("LC_ALL"), str_or(getenv("LC_MESSAGES"), getenv("LANG")));
	const enum language choices[] = {
		setting,
		first_known(str_or(getenv("LANGUAGE"), "")),
		first_known(str_or(locale, "")),
	};
	for (size_t i = 0; i < ARRAY_LEN(choices); i++) {
		if (choices[i] != LANGUAGE_AUTO) {
			return choices[i];
		}
	}
	return LANGUAGE_EN;
}

static struct catalogue index_texts(const char *texts)
{
	struct {
		struct translation *items;
		size_t count;
		size_t capacity;
	} index = {0};
	while (*texts) {
		struct translation pair = {texts, texts + strlen(texts) + 1};
		LIST_PUSH(&index, pair);
		texts = pair.translated + strlen(pair.translated) + 1;
	}
	return (struct catalogue){index.items, index.count};
}

const struct catalogue *translations_for(enum language setting)
{
	static struct catalogue chinese;
	if (translations_language(setting) != LANGUAGE_ZH) {
		return NULL;
	}
	if (!chinese.items) {
		chinese = index_texts(ZH_CN);
	}
	return &chinese;
}
