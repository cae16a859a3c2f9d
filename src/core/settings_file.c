/* The text of the settings file. A key may be nested or dotted, in any letter case. */
#include "core/settings_table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/i18n.h"
#include "base/text.h"

/* Whether `key` lies under the dotted `group`. */
static bool lies_under(const char *key, const char *group)
{
	size_t len = strlen(group);
	return strncasecmp(key, group, len) == 0 && key[len] == '.';
}

static char *join_key(const char *group, const char *name)
{
	return xasprintf("%s%s%s", group, *group ? "." : "", name);
}

static const char *repeated_name(const cJSON *object)
{
	size_t count = 0;
	for (const cJSON *item = object ? object->child : NULL; item && count++ < SETTING_MAX_ITEMS;
	     item = item->next) {
		const char *name = repeated_name(item);
		if (name) {
			return name;
		}
		if (item->string && json_get(object, item->string) != item) {
			return item->string;
		}
	}
	return NULL;
}

/* json_parse() has dropped the earlier one by now, so only cJSON's own reading can name it. */
static void blame_repeated_key(const char *text, size_t len, struct error *error)
{
	cJSON *raw = cJSON_ParseWithLength(text, len);
	error_set(error, ERROR_USAGE, tr("%.80s is set twice; keep one"),
		  str_or(repeated_name(raw), "?"));
	cJSON_Delete(raw);
}

/* The first line in another encoding, which would be misread and then saved so; else 0. */
static size_t foreign_line(const char *text, size_t len)
{
	size_t line = 1;
	for (size_t at = 0; at < len;) {
		uint32_t code;
		at += text_decode(text + at, len - at, &code);
		if (text[at - 1] == '\0' || code >= TEXT_BAD_BYTE) {
			return line;
		}
		line += code == '\n';
	}
	return 0;
}

static cJSON *parse_document(const char *text, size_t len, struct error *error)
{
	size_t line = foreign_line(text, len);
	if (line > 0) {
		error_set(error, ERROR_USAGE, tr("line %zu is not UTF-8; save the file as UTF-8"),
			  line);
		return NULL;
	}
	char *whole = xstrndup(len > 0 ? text : "", len);
	bool blank = text_is_blank(whole);
	free(whole);
	if (blank) {
		return cJSON_CreateObject();
	}
	struct json_report report = {0};
	cJSON *root = json_parse(text, len, &report);
	if (!root) {
		error_set(
			error, ERROR_USAGE,
			tr("line %zu is not valid JSON; look there and just before for a comment, "
			   "or a stray or missing comma, quote or bracket"),
			report.error_line);
	} else if (!cJSON_IsObject(root) || report.too_deep) {
		error_set(error, ERROR_USAGE, "%s",
			  tr("line 1 must start an object of settings, such as {\"language\": "
			     "\"en\"}"));
	} else if (report.duplicate_keys) {
		blame_repeated_key(text, len, error);
	} else {
		return root;
	}
	cJSON_Delete(root);
	return NULL;
}

struct reading {
	struct settings *settings;
	struct strlist seen;
	struct error *error;
};

static const struct setting *first_in_group(const char *group)
{
	for (size_t i = 0; i < setting_count; i++) {
		if (lies_under(setting_table[i].key, group)) {
			return &setting_table[i];
		}
	}
	return NULL;
}

static bool read_group(struct reading *reading, const char *group, const cJSON *object);

static bool read_entry(struct reading *reading, const char *key, const cJSON *value)
{
	const char *member;
	const struct setting *example = first_in_group(key);
	const struct setting *row = example ? NULL : setting_find(key, &member, reading->error);
	bool is_group = row ? row->type == SETTING_MAP && !member : example || value->child;
	if (is_group && cJSON_IsObject(value)) {
		return read_group(reading, key, value);
	}
	if (!row && !example) {
		return false;
	}
	if (cJSON_IsNull(value)) {
		return true;
	}
	if (!row) {
		return error_set(reading->error, ERROR_USAGE,
				 tr("%s must be an object that holds settings such as %s"), key,
				 example->key);
	}
	if (str_index((const char *const *)reading->seen.items, reading->seen.count, key) >= 0) {
		return error_set(reading->error, ERROR_USAGE, tr("%.80s is set twice; keep one"),
				 key);
	}
	strlist_add(&reading->seen, key);
	return setting_store(reading->settings, row, member, value, reading->error);
}

static bool read_group(struct reading *reading, const char *group, const cJSON *object)
{
	bool ok = setting_check_size(str_or(group, "{}"), object, reading->error);
	for (const cJSON *item = object->child; ok && item; item = item->next) {
		char *key = join_key(group, item->string);
		ok = read_entry(reading, key, item);
		free(key);
	}
	return ok;
}

struct settings *settings_parse(const char *text, size_t len, struct error *error)
{
	cJSON *root = parse_document(text, len, error);
	if (!root) {
		return NULL;
	}
	struct reading reading = {.settings = settings_new(), .error = error};
	if (!read_group(&reading, "", root)) {
		settings_free(reading.settings);
		reading.settings = NULL;
	}
	strlist_finish(&reading.seen);
	cJSON_Delete(root);
	return reading.settings;
}

struct edit {
	const char *key;
	cJSON *value; /* NULL once it has its place, and when removing */
	bool is_map;  /* so its members go too */
	bool found;
};

/* Puts the value where the key first stands, and removes every other spelling of the key. */
static void replace_within(cJSON *object, const char *group, struct edit *edit)
{
	cJSON *next;
	for (cJSON *item = object->child; item; item = next) {
		next = item->next;
		char *key = join_key(group, item->string);
		bool same = strcasecmp(key, edit->key) == 0;
		bool remove = same || (edit->is_map && lies_under(key, edit->key));
		if (same && edit->value) {
			cJSON_ReplaceItemInObjectCaseSensitive(object, item->string, edit->value);
			edit->value = NULL;
			remove = false;
		} else if (lies_under(edit->key, key) && cJSON_IsObject(item)) {
			replace_within(item, key, edit);
			remove = !item->child;
		}
		edit->found |= same || remove;
		if (remove) {
			cJSON_Delete(cJSON_DetachItemViaPointer(object, item));
		}
		free(key);
	}
}

static cJSON *ensure_group(cJSON *parent, const char *name)
{
	cJSON *group = cJSON_GetObjectItem(parent, name);
	if (cJSON_IsObject(group)) {
		return group;
	}
	cJSON_DeleteItemFromObject(parent, name);
	return cJSON_AddObjectToObject(parent, name);
}

static void add_nested(cJSON *root, const struct setting *row, const char *member, cJSON *value)
{
	char *path = xstrdup(row->key);
	char *name = path;
	for (char *dot = strchr(name, '.'); dot; dot = strchr(name, '.')) {
		*dot = '\0';
		root = ensure_group(root, name);
		name = dot + 1;
	}
	cJSON_AddItemToObject(member ? ensure_group(root, name) : root, member ? member : name,
			      value);
	free(path);
}

static bool set_key(cJSON *root, const char *key, const char *text, struct error *error)
{
	const char *member;
	const struct setting *row = setting_find(key, &member, error);
	if (!row) {
		return false;
	}
	if (foreign_line(key, strlen(key)) > 0 || foreign_line(text, strlen(text)) > 0) {
		return error_set(error, ERROR_USAGE, tr("%s must be given in UTF-8"), row->key);
	}
	struct settings *trial = settings_new();
	cJSON *typed = setting_read_text(row, member, text);
	bool ok = setting_store(trial, row, member, typed, error);
	if (ok) {
		struct edit edit = {.key = key,
				    .value = setting_json(trial, row, member),
				    .is_map = row->type == SETTING_MAP && !member};
		replace_within(root, "", &edit);
		if (edit.value) {
			add_nested(root, row, member, edit.value);
		}
	}
	cJSON_Delete(typed);
	settings_free(trial);
	return ok;
}

/* A key that is no setting can be removed too, since that is how a misspelling is mended. */
static bool remove_key(cJSON *root, const char *key, struct error *error)
{
	const char *member;
	const struct setting *row = setting_find(key, &member, error);
	struct edit edit = {.key = key, .is_map = row && row->type == SETTING_MAP && !member};
	replace_within(root, "", &edit);
	return row || edit.found;
}

char *settings_edit(const char *text, size_t len, const char *key, const char *value,
		    struct error *error)
{
	cJSON *root = parse_document(text, len, error);
	if (!root) {
		return NULL;
	}
	char *edited = NULL;
	if (value ? set_key(root, key, value, error) : remove_key(root, key, error)) {
		char *printed = json_print_pretty(root);
		edited = xasprintf("%s\n", printed);
		free(printed);
	}
	cJSON_Delete(root);
	return edited;
}
