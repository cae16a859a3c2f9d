/* What commands print. Every function here sanitises its text, so outside text may be passed. */
#pragma once

#include "base/buf.h"
#include "base/json.h"
#include "risk/risk.h"

/* Colour, which only a terminal without NO_COLOR gets. */
enum tint {
	TINT_NONE,
	TINT_BOLD,
	TINT_DIM,
	TINT_GREEN,
	TINT_YELLOW,
	TINT_MAGENTA,
	TINT_RED,
};

enum {
	TABLE_MAX_COLUMNS = 12,
};

struct column {
	const char *title; /* NULL ends the list; if all are "", there is no heading */
	/* On a narrow terminal it may be cut, with a mark, down to this width. 0: never cut. */
	size_t min_cols;
	bool optional; /* left out, last first, when the terminal is still too narrow */
	bool right;    /* aligned to the right */
};

struct table;

/* One line on standard output; a newline in the text is escaped. */
void print_line(const char *format, ...) PRINTF_LIKE(1, 2);
/* One line on standard error, after the program's name. */
void print_warning(const char *format, ...) PRINTF_LIKE(1, 2);
/* One line of JSON Lines. Frees `value`. */
void print_json(cJSON *value);
void print_heading(const char *text);
/* Prose, wrapped at the terminal's width beside a label `indent_cols` wide. NULL prints nothing. */
void print_field(const char *label, size_t indent_cols, enum tint tint, const char *text);
/* Code or other exact text: never cut or reflowed, and each line starts with `prefix`. */
void print_block(const char *prefix, enum tint tint, const char *text);

/* The terminal's width, or 0 when standard output is not one. */
size_t output_cols(void);
bool output_has_colour(void);
/* The exception: it appends text that has been sanitised already. */
void output_add_tinted(struct buf *out, enum tint tint, const char *text, size_t len);
enum tint risk_tint(enum risk_level level);

/* `columns` must outlive it. Nothing is cut in a pipe. Columns with no text at all are left out. */
struct table *table_new(const struct column *columns);
/* Copies the next cell, row by row. NULL is an empty one. */
void table_add(struct table *table, enum tint tint, const char *text);
/* Prints it, unless it has no rows, and frees it. */
void table_print(struct table *table);
