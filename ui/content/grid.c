#include "ui/content/grid.h"

#include <stdlib.h>

#include "base/text.h"

enum {
	MAX_TABLE_COLS = 76,
	MAX_LABEL_BYTES = 48,
	GAP_COLS = 2,
};

static void add_row(struct doc *doc, const struct grid *grid, size_t first, const int *starts)
{
	doc_line(doc, WRAP_WORDS);
	for (size_t i = 0; i < grid->columns && first + i < grid->cells.count; i++) {
		doc_pad(doc, starts[i]);
		doc_add(doc, first == 0 ? STYLE_BOLD | STYLE_UNDERLINE : STYLE_PLAIN,
			grid->cells.items[first + i]);
	}
}

static void add_records(struct doc *doc, const struct grid *grid)
{
	for (size_t i = 0; i < grid->cells.count; i++) {
		char *label = text_excerpt(grid->cells.items[i % grid->columns], MAX_LABEL_BYTES);

		if (i < grid->columns) {
			/* A heading is shown by itself only when no label will show all of it. */
			if (grid->cells.count == grid->columns ||
			    !str_equal(label, grid->cells.items[i])) {
				doc_paragraph(doc, STYLE_BOLD, grid->cells.items[i]);
			}
		} else {
			if (i % grid->columns == 0) {
				doc_gap(doc);
			}
			doc_line(doc, WRAP_WORDS);
			doc_format(doc, STYLE_BOLD, "%s: ", label);
			doc_add(doc, STYLE_PLAIN, grid->cells.items[i]);
		}
		free(label);
	}
}

void grid_render(struct doc *doc, const struct grid *grid)
{
	if (grid->columns == 0) {
		return;
	}
	int *starts = xcalloc(grid->columns + 1, sizeof(*starts));

	for (size_t column = 0; column < grid->columns; column++) {
		int widest = 0;

		for (size_t i = column; i < grid->cells.count; i += grid->columns) {
			int cols = put_cols(grid->cells.items[i]);

			widest = MAX(widest, cols);
		}
		starts[column + 1] = starts[column] + widest + GAP_COLS;
	}
	if (starts[grid->columns] - GAP_COLS > MAX_TABLE_COLS) {
		add_records(doc, grid);
	} else {
		for (size_t first = 0; first < grid->cells.count; first += grid->columns) {
			add_row(doc, grid, first, starts);
		}
	}
	free(starts);
}
