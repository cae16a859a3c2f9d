/* The table behind the settings file, `config`, the Settings form and the manual. */
#pragma once

#include "core/settings.h"

enum {
	SETTING_MAX_ITEMS = 1000, /* in a list or object */
};

enum setting_type {
	SETTING_BOOL,
	SETTING_NUMBER,  /* whole, from `min` to `max` */
	SETTING_SECONDS, /* from `min` to `max` seconds; may have a fraction */
	SETTING_CHOICE,
	SETTING_TEXT,
	SETTING_LIST,
	SETTING_SECONDS_LIST, /* rising, and never empty */
	SETTING_MAP,          /* holds text under names of the user's: KEY.NAME */
};

/* Which changes loosen policy, or make the console run, read or contact something new. */
enum setting_guard {
	GUARD_NONE,
	GUARD_ANY,
	GUARD_RAISED,  /* switched on, or a larger number, a later choice or a new item */
	GUARD_LOWERED, /* the reverse */
};

struct setting {
	const char *key;
	enum setting_type type;
	enum setting_guard guard;
	size_t offset;        /* in struct settings */
	const char *fallback; /* the default, as setting_text() gives it */
	const char *help;     /* one English sentence, for tr() */
	int64_t min;
	int64_t max;
	const char *const *choices; /* ends in NULL */
	/* May be NULL. Judges a text, or each item of a list or map. */
	bool (*check)(const char *text, struct error *error);
};

/* In the order in which people see them; keys that share a first part stand together. */
extern const struct setting setting_table[];
extern const size_t setting_count;

/*
 * The row for a key in any letter case, or NULL with an error that suggests one. `*member` becomes
 * the NAME in a map's KEY.NAME, pointing into `key`, and NULL otherwise.
 */
const struct setting *setting_find(const char *key, const char **member, struct error *error);
/* What the row accepts, as a new translated phrase such as "a whole number from 1 to 4". */
char *setting_accepts(const struct setting *row);

/* New values, as they stand in the file and as a person types them. `member` may be NULL. */
cJSON *setting_json(const struct settings *settings, const struct setting *row, const char *member);
char *setting_text(const struct settings *settings, const struct setting *row, const char *member);
/* The value under a name, in any letter case, or NULL. */
const char *setting_map_get(const struct setting_map *map, const char *name);

/* Refuses a list or object past SETTING_MAX_ITEMS. */
bool setting_check_size(const char *key, const cJSON *value, struct error *error);
/* Checks a value and stores it. A failure changes nothing. */
bool setting_store(struct settings *settings, const struct setting *row, const char *member,
		   const cJSON *value, struct error *error);
/*
 * The value that typed text stands for, to be judged by setting_store(). A list is a JSON array or
 * items between commas; seconds may be a duration such as `10m`.
 */
cJSON *setting_read_text(const struct setting *row, const char *member, const char *text);

/*
 * A settings file's text with one key set to typed text, or removed when `value` is NULL, and all
 * else kept. NULL when the value is bad or the text is not a JSON object.
 */
char *settings_edit(const char *text, size_t len, const char *key, const char *value,
		    struct error *error);
