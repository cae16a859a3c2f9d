/*
 * JSON read where it lies. Most of what a host sends is streamed tokens, which are stepped over
 * without building a tree. The walk follows the structure, so no text inside a string can pass for
 * a key. Whatever is absent, of another type or cut short reads as absent.
 */
#pragma once

#include "base/json.h"

struct raw {
	const char *at;  /* the start of the value; NULL when absent */
	const char *end; /* of the whole text */
};

struct raw raw_start(const char *text, size_t len);
/* Follows a dotted path such as "payload.event.type", and reads no further than it must. */
struct raw raw_get(struct raw object, const char *path);

/* The first item of an array, or the first key of an object. */
struct raw raw_first(struct raw container);
/* What follows an item or a member's value: the next item or key. */
struct raw raw_next(struct raw value);
struct raw raw_value_of(struct raw key);

bool raw_is_array(struct raw value);
bool raw_is_object(struct raw value);
bool raw_is_true(struct raw value);
bool raw_is_false(struct raw value);
/* Whether it is that string, or starts with it. `text` is one that JSON does not escape. */
bool raw_is(struct raw value, const char *text);
bool raw_starts(struct raw value, const char *text);
int64_t raw_int(struct raw value, int64_t fallback);

/* These return something new, or NULL: a string's text, a value's JSON as it came, its tree. */
char *raw_text(struct raw value);
char *raw_copy(struct raw value);
cJSON *raw_tree(struct raw value);
