/* The only way in and out of cJSON, which by itself would misread hostile strings and keys. */
#pragma once

#include <cJSON.h>
#include <stdint.h>

#include "base/error.h"
#include "base/str.h"

enum {
	JSON_MAX_DEPTH = 200,
};

struct json_report {
	bool duplicate_keys; /* the last of each was kept, as the host does */
	bool too_deep;       /* values nested past JSON_MAX_DEPTH were replaced by null */
	size_t error_line;   /* after a failure, from 1 */
};

/*
 * Parses one whole document; a byte-order mark is skipped. Strings come out as base/text.h
 * describes. Returns NULL when it is not JSON. Without a `report`, too deep is a failure too.
 * Free the result with cJSON_Delete().
 */
cJSON *json_parse(const char *text, size_t len, struct json_report *report);

/* New strings. Hidden characters are written as \u escapes, so both are safe for a terminal. */
char *json_print(const cJSON *value) NEVER_NULL;
char *json_print_pretty(const cJSON *value) NEVER_NULL;

/* Case-sensitive members. A NULL object, a missing key or another type gives NULL or `fallback`. */
const cJSON *json_get(const cJSON *object, const char *key);
const char *json_string(const cJSON *object, const char *key);
const cJSON *json_array(const cJSON *object, const char *key);
int64_t json_int(const cJSON *object, const char *key, int64_t fallback);
bool json_true(const cJSON *object, const char *key);

/* Adds null when `text` is NULL. */
void json_add_string(cJSON *object, const char *key, const char *text);
cJSON *json_from_strlist(const struct strlist *list);
