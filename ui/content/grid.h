/* A table of plain text. `{0}` with `columns` set is an empty one; its first row is the heading. */
#pragma once

#include "base/str.h"
#include "ui/doc.h"

struct grid {
	size_t columns;
	struct strlist cells; /* row by row */
};

/* In columns when they are narrow enough to read, and otherwise as a record for each row. */
void grid_render(struct doc *doc, const struct grid *grid);
