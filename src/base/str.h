/* Small string helpers and an owning list of strings. NULL is accepted wherever text is read. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct strlist {
	char **items;
	size_t count;
	size_t capacity;
};

/* Two NULLs are equal. */
bool str_equal(const char *a, const char *b);
bool str_starts(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);
bool str_empty(const char *text);
/* `text`, or `fallback` when it is NULL or empty. */
const char *str_or(const char *text, const char *fallback);
/* Frees `*slot` and stores a copy of `text`. */
void str_set(char **slot, const char *text);
/* The index of `name` in `names`, ignoring ASCII case, or -1. NULL entries are skipped. */
int str_index(const char *const *names, size_t count, const char *name);

/* Stores a copy. */
void strlist_add(struct strlist *list, const char *text);
bool strlist_has(const struct strlist *list, const char *text);
bool strlist_equal(const struct strlist *a, const struct strlist *b);
struct strlist strlist_copy(const struct strlist *list);
/* Leaves an empty list. */
void strlist_finish(struct strlist *list);
