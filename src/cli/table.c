#include "cli/output.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
	GAP_COLS = 2,
	/* In a pipe, a longer cell pushes its own row along instead of padding every other. */
	LONGEST_PADDED_COLS = 80,
};

struct cell {
	char *text; /* sanitised */
	size_t cols;
	enum tint tint;
};

struct table {
	const struct column *columns;
	size_t column_count;
	size_t widths[TABLE_MAX_COLUMNS]; /* 0 for one that is left out */
	struct {
		struct cell *items;
		size_t count;
		size_t capacity;
	} cells;
	bool coloured;
	struct buf line;
};

struct table *table_new(const struct column *columns)
{
	struct table *table = xcalloc(1, sizeof(*table));
	table->columns = columns;
	table->coloured = output_has_colour();
	while (columns[table->column_count].title) {
		table->column_count++;
	}
	assert(table->column_count > 0 && table->column_count <= TABLE_MAX_COLUMNS);
	return table;
}

void table_add(struct table *table, enum tint tint, const char *text)
{
	struct cell cell = {.text = text_clean(text, TEXT_ONE_LINE), .tint = tint};
	cell.cols = text_cols(cell.text);
	size_t column = table->cells.count % table->column_count;
	if (cell.cols > 0) {
		size_t cols = MAX(cell.cols, strlen(table->columns[column].title));
		table->widths[column] = MAX(table->widths[column], cols);
	}
	LIST_PUSH(&table->cells, cell);
}

static size_t least_width(const struct table *table, size_t column)
{
	size_t least = table->columns[column].min_cols;
	return least > 0 ? MIN(least, table->widths[column]) : table->widths[column];
}

static size_t total_width(const struct table *table, bool squeezed)
{
	size_t total = 0;
	for (size_t i = 0; i < table->column_count; i++) {
		if (table->widths[i] > 0) {
			total += (total > 0 ? GAP_COLS : 0) +
				 (squeezed ? least_width(table, i) : table->widths[i]);
		}
	}
	return total;
}

/* Takes from the column that is widest for its minimum, so that they shrink in proportion. */
static bool shrink_one(struct table *table)
{
	size_t widest = 0;
	double most = 1;
	for (size_t i = 0; i < table->column_count; i++) {
		size_t least = least_width(table, i);
		double ratio = least > 0 ? (double)table->widths[i] / (double)least : 0;
		if (ratio > most) {
			most = ratio;
			widest = i;
		}
	}
	table->widths[widest] -= most > 1;
	return most > 1;
}

static void fit(struct table *table, size_t cols)
{
	for (size_t i = table->column_count; i-- > 0;) {
		if (table->columns[i].optional && total_width(table, true) > cols) {
			table->widths[i] = 0;
		} else if (table->columns[i].min_cols > 0) {
			table->widths[i] = MIN(table->widths[i], cols);
		}
	}
	while (total_width(table, false) > cols && shrink_one(table)) {
	}
}

static void cut(struct cell *cell, size_t cols)
{
	size_t len = strlen(cell->text);
	size_t at = 0;
	cell->cols = 1;
	while (at < len) {
		char *cluster =
			xstrndup(cell->text + at, text_cluster_bytes(cell->text + at, len - at));
		size_t cluster_cols = text_cols(cluster);
		size_t bytes = strlen(cluster);
		free(cluster);
		if (cell->cols + cluster_cols > cols) {
			break;
		}
		cell->cols += cluster_cols;
		at += bytes;
	}
	char *shorter = xasprintf("%.*s…", (int)at, cell->text);
	free(cell->text);
	cell->text = shorter;
}

static void print_row(struct table *table, struct cell *cells, bool may_cut)
{
	struct buf *line = &table->line;
	buf_truncate(line, 0);
	size_t owed_cols = 0;
	for (size_t i = 0; i < table->column_count; i++) {
		struct cell *cell = &cells[i];
		size_t width =
			may_cut ? table->widths[i] : MIN(table->widths[i], LONGEST_PADDED_COLS);
		if (width == 0) {
			continue;
		}
		if (may_cut && cell->cols > width) {
			cut(cell, width);
		}
		size_t spare = width - MIN(cell->cols, width);
		size_t before = table->columns[i].right ? spare : 0;
		owed_cols += before;
		if (cell->cols > 0) {
			for (; owed_cols > 0; owed_cols--) {
				buf_add_char(line, ' ');
			}
			output_add_tinted(line, table->coloured ? cell->tint : TINT_NONE,
					  cell->text, strlen(cell->text));
		}
		owed_cols += spare - before + GAP_COLS;
	}
	puts(buf_str(line));
}

static void print_titles(struct table *table, bool may_cut)
{
	struct cell cells[TABLE_MAX_COLUMNS];
	bool any = false;
	for (size_t i = 0; i < table->column_count; i++) {
		const char *title = table->columns[i].title;
		cells[i] = (struct cell){xstrdup(title), strlen(title), TINT_BOLD};
		any |= *title != '\0';
	}
	if (any) {
		print_row(table, cells, may_cut);
	}
	for (size_t i = 0; i < table->column_count; i++) {
		free(cells[i].text);
	}
}

void table_print(struct table *table)
{
	assert(table->cells.count % table->column_count == 0);
	size_t cols = output_cols();
	if (cols > 0) {
		fit(table, cols);
	}
	if (table->cells.count > 0) {
		print_titles(table, cols > 0);
	}
	for (size_t at = 0; at < table->cells.count; at += table->column_count) {
		print_row(table, &table->cells.items[at], cols > 0);
	}
	for (size_t at = 0; at < table->cells.count; at++) {
		free(table->cells.items[at].text);
	}
	free(table->cells.items);
	buf_finish(&table->line);
	free(table);
}
