/* A text field that edits like readline. `{0}` is an empty one. */
#pragma once

#include "ui/canvas.h"
#include "ui/input.h"

enum {
	FIELD_MAX_BYTES = INPUT_PASTE_BYTES,
};

struct field {
	struct buf text;
	size_t cursor; /* in bytes */
	struct buf killed;
	bool secret;    /* shown as stars */
	bool overflows; /* the last key or paste did not fit, and was left out whole */
};

void field_set(struct field *field, const char *text);
const char *field_text(const struct field *field);
/* False for a key that does not edit, such as Enter. */
bool field_key(struct field *field, const struct key *key);
/* The rows that it takes at this width. */
int field_rows(const struct field *field, int cols);
/* Wraps, and keeps the insertion point in view. With focus, the terminal's cursor goes there. */
void field_draw(const struct field *field, struct area area, bool has_focus);
void field_finish(struct field *field);
