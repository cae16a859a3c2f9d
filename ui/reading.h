/* A document that has to be read before it is agreed to. `{0}` has seen nothing. */
#pragma once

#include "ui/doc.h"
#include "ui/screen.h"

struct reading {
	struct scroll scroll;
	size_t required_bytes; /* of the document's text */
	size_t seen_bytes;
	size_t first_unseen_row;
	int cols;        /* at which that row was counted */
	bool has_jumped; /* to the end, which is the user's word that they need not see the rest */
};

/* As doc_view(), with a last row that counts what is left. `is_covered`: a dialog hides it. */
void reading_draw(struct reading *reading, struct ui *ui, struct doc *doc, struct area area,
		  bool is_covered);
bool reading_is_done(const struct reading *reading);
/* Scrolls to the first row that has not been seen. */
void reading_page_on(struct reading *reading);
/* As scroll_act(). */
bool reading_act(struct reading *reading, enum action action);
