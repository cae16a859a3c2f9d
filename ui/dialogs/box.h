/* The frame of a dialog: a box over the screen, or the whole of a screen that is small. */
#pragma once

#include "ui/dialog.h"
#include "ui/field.h"

struct box {
	struct ui *ui;
	char *title;
	struct dialog_head head; /* its title is the one above */
};

void box_init(struct box *box, struct ui *ui, const struct dialog_head *head);
void box_finish(struct box *box);
bool box_is_stale(const struct box *box);

/* The width inside it. */
int box_cols(struct area area);
/* Returns the inside, of at most `rows`. A column on each side of that is free for marks. */
struct area box_draw(const struct box *box, struct area area, size_t rows);
/* `inside` with those two columns. */
struct area box_widen(struct area inside);

/* A field after a pointer, and the rows that this takes, up to a few. */
int box_field_rows(const struct field *field, int cols);
void box_draw_field(const struct field *field, struct area area, bool has_focus);
/* field_key(), and a word to the user when the text did not fit. */
bool box_field_key(struct ui *ui, struct field *field, const struct key *key);
