/* The policy file's format. Nothing is skipped: a bound that went unread would widen its rule. */
#include <limits.h>

#include "core/policy.h"

/* Past this a JSON number is no longer exact. */
#define LATEST_MS INT64_C(9007199254740991)

enum {
	POLICY_VERSION = 1,
};

struct member {
	const char *name;
	int types; /* cJSON's type bits; a member that may be null may also be missing */
};

static const struct member policy_members[] = {
	{"version", cJSON_Number},
	{"last_rule_number", cJSON_Number | cJSON_NULL},
	{"modes", cJSON_Array | cJSON_NULL},
	{"rules", cJSON_Array | cJSON_NULL},
	{0},
};

static const struct member mode_members[] = {
	{"session", cJSON_String | cJSON_NULL},
	{"mode", cJSON_String},
	{"expires_at_ms", cJSON_Number | cJSON_NULL},
	{0},
};

static const struct member rule_members[] = {
	{"number", cJSON_Number},
	{"effect", cJSON_String},
	{"pattern", cJSON_String},
	{"host", cJSON_String | cJSON_NULL},
	{"session", cJSON_String | cJSON_NULL},
	{"folder", cJSON_String | cJSON_NULL},
	{"max_access", cJSON_String | cJSON_NULL},
	{"created_at_ms", cJSON_Number | cJSON_NULL},
	{"expires_at_ms", cJSON_Number | cJSON_NULL},
	{0},
};

static void add_expiry(cJSON *object, int64_t at_ms)
{
	cJSON_AddItemToObject(object, "expires_at_ms",
			      at_ms == NEVER
				      ? cJSON_CreateNull()
				      : cJSON_CreateNumber((double)MIN(at_ms, LATEST_MS / 10)));
}

cJSON *rule_to_json(const struct rule *rule)
{
	cJSON *object = cJSON_CreateObject();
	cJSON_AddNumberToObject(object, "number", rule->number);
	json_add_string(object, "effect", rule_effect_name(rule->effect));
	json_add_string(object, "pattern", rule->pattern);
	json_add_string(object, "host", rule->host);
	json_add_string(object, "session", rule->session);
	json_add_string(object, "folder", rule->folder);
	json_add_string(object, "max_access",
			rule->effect == RULE_ALLOW ? rule_access_name(rule->max_access) : NULL);
	cJSON_AddNumberToObject(object, "created_at_ms", (double)rule->created_at_ms);
	add_expiry(object, rule->expires_at_ms);
	return object;
}

cJSON *policy_to_json(const struct policy *policy)
{
	cJSON *json = cJSON_CreateObject();
	cJSON_AddNumberToObject(json, "version", POLICY_VERSION);
	cJSON_AddNumberToObject(json, "last_rule_number", policy->last_rule_number);
	cJSON *modes = cJSON_AddArrayToObject(json, "modes");
	for (size_t i = 0; i < policy->modes.count; i++) {
		const struct mode_setting *setting = &policy->modes.items[i];
		cJSON *object = cJSON_CreateObject();
		json_add_string(object, "session", setting->session);
		json_add_string(object, "mode", mode_name(setting->mode));
		add_expiry(object, setting->expires_at_ms);
		cJSON_AddItemToArray(modes, object);
	}
	cJSON *rules = cJSON_AddArrayToObject(json, "rules");
	for (size_t i = 0; i < policy->rules.count; i++) {
		cJSON_AddItemToArray(rules, rule_to_json(&policy->rules.items[i]));
	}
	return json;
}

static bool check_members(const cJSON *object, const struct member *members, struct error *error)
{
	if (!cJSON_IsObject(object)) {
		return error_set(error, ERROR_USAGE, "it is not a JSON object");
	}
	for (const cJSON *item = object->child; item; item = item->next) {
		const struct member *member = members;
		while (member->name && !str_equal(member->name, item->string)) {
			member++;
		}
		if (!member->name) {
			return error_set(error, ERROR_USAGE, "\"%.80s\" is not a known key",
					 item->string);
		}
	}
	for (const struct member *member = members; member->name; member++) {
		const cJSON *item = json_get(object, member->name);
		bool whole = !cJSON_IsNumber(item) ||
			     (item->valuedouble >= 0 && item->valuedouble <= (double)LATEST_MS &&
			      item->valuedouble == (double)(int64_t)item->valuedouble);
		if (!((item ? item->type : cJSON_NULL) & member->types) || !whole) {
			return error_set(error, ERROR_USAGE,
					 "\"%s\" is missing or has a wrong value", member->name);
		}
	}
	return true;
}

static bool read_mode(struct policy *policy, const cJSON *object, struct error *error)
{
	struct mode_setting setting = {.expires_at_ms = json_int(object, "expires_at_ms", NEVER)};
	if (!check_members(object, mode_members, error)) {
		return false;
	}
	if (!mode_from_name(json_string(object, "mode"), &setting.mode)) {
		return error_set(error, ERROR_USAGE, "\"%.80s\" is not a mode",
				 json_string(object, "mode"));
	}
	setting.session = xstrdup(json_string(object, "session"));
	LIST_PUSH(&policy->modes, setting);
	return true;
}

static bool read_rule(struct policy *policy, const cJSON *object, struct error *error)
{
	if (!check_members(object, rule_members, error)) {
		return false;
	}
	int64_t number = json_int(object, "number", 0);
	unsigned previous = policy->last_rule_number;
	const char *access = str_or(json_string(object, "max_access"), "unchanged");
	struct rule rule = {
		.number = (unsigned)number,
		.pattern = xstrdup(json_string(object, "pattern")),
		.host = xstrdup(json_string(object, "host")),
		.session = xstrdup(json_string(object, "session")),
		.folder = xstrdup(json_string(object, "folder")),
		.created_at_ms = json_int(object, "created_at_ms", 0),
		.expires_at_ms = json_int(object, "expires_at_ms", NEVER),
	};
	bool ok = rule_check(&rule, error);
	if (ok && !rule_effect_from_name(json_string(object, "effect"), &rule.effect)) {
		ok = error_set(error, ERROR_USAGE, "\"effect\" must be allow, ask or deny");
	} else if (ok && !rule_access_from_name(access, &rule.max_access)) {
		ok = error_set(error, ERROR_USAGE,
			       "\"max_access\" must be unchanged, workspace or full");
	} else if (ok && (number <= previous || number > INT_MAX)) {
		ok = error_set(error, ERROR_USAGE,
			       "\"number\" must be above that of the rule before");
	} else if (ok) {
		policy_restore_rule(policy, &rule);
	}
	rule_finish(&rule);
	return ok;
}

static bool read_list(struct policy *policy, const cJSON *json, const char *key,
		      bool (*read)(struct policy *, const cJSON *, struct error *),
		      struct error *error)
{
	const cJSON *item;
	size_t place = 1;
	cJSON_ArrayForEach(item, json_array(json, key))
	{
		struct error cause;
		if (!read(policy, item, &cause)) {
			return error_set(error, ERROR_USAGE, "in item %zu of \"%s\": %s", place,
					 key, cause.message);
		}
		place++;
	}
	return true;
}

struct policy *policy_from_json(const cJSON *json, struct error *error)
{
	int64_t version = json_int(json, "version", 0);
	if (version > POLICY_VERSION) {
		error_set(error, ERROR_FAILED, "a newer dsh-console wrote it (format %lld)",
			  (long long)version);
		return NULL;
	}
	struct policy *policy = policy_new();
	if (!check_members(json, policy_members, error) ||
	    !read_list(policy, json, "modes", read_mode, error) ||
	    !read_list(policy, json, "rules", read_rule, error)) {
		policy_free(policy);
		return NULL;
	}
	unsigned last = (unsigned)MIN(json_int(json, "last_rule_number", 0), INT_MAX);
	policy->last_rule_number = MAX(policy->last_rule_number, last);
	return policy;
}
