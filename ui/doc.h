/*
 * Styled text that wraps and scrolls. Text goes in raw, as for the canvas. It is wrapped once for
 * each width, so drawing costs only what is on screen. `{0}` is an empty document.
 *
 *	doc_line(doc, WRAP_CODE);
 *	doc_add(doc, STYLE_ADDED, "+ ");
 *	doc_hang(doc);
 *	doc_add_bytes(doc, STYLE_ADDED, line, len);
 */
#pragma once

#include "ui/canvas.h"
#include "ui/scroll.h"

enum {
	DOC_MIN_COLS = 4, /* a wide character on a continued row; anything narrower cuts text */
};

enum wrap {
	WRAP_WORDS, /* prose */
	WRAP_QUOTE, /* prose whose margin is drawn again on every row */
	WRAP_CODE,  /* every blank is kept, and a row that continues another is marked */
	WRAP_RULE,  /* its text, then a rule to the right edge */
};

struct doc_run {
	uint32_t start;
	enum style style;
};

struct doc_line {
	uint32_t start; /* of the margin */
	uint32_t body;
	uint32_t first; /* the line whose margin it has */
	int margin_cols;
	enum wrap wrap;
	bool marked;
};

struct doc_row {
	uint32_t line;
	uint32_t start;
	uint32_t end;
	bool carets;
};

struct doc {
	struct buf text;
	struct {
		struct doc_run *items;
		size_t count;
		size_t capacity;
	} runs;
	struct {
		struct doc_line *items;
		size_t count;
		size_t capacity;
	} lines;
	struct {
		struct doc_row *items;
		size_t count;
		size_t capacity;
	} rows;
	int wrapped_cols;
	uint32_t wrapped_lines; /* from the top; the rows of later ones are out of date */
};

/* Starts a line. One with nothing added is blank. */
void doc_line(struct doc *doc, enum wrap wrap);
/* A newline in the text starts a row under the same margin; a tab is blanks. NULL adds nothing. */
void doc_add(struct doc *doc, enum style style, const char *text);
void doc_add_bytes(struct doc *doc, enum style style, const char *text, size_t len);
void doc_format(struct doc *doc, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* As "%*zu ", which costs too much for each line of a long diff. */
void doc_number(struct doc *doc, enum style style, size_t number, int cols);
/* Adds blanks until the line is `cols` wide. */
void doc_pad(struct doc *doc, int cols);
/* Makes what the line holds so far its margin: later rows start under what comes next. */
void doc_hang(struct doc *doc);

/* A whole line of prose. */
void doc_paragraph(struct doc *doc, enum style style, const char *text);
/* Starts a line with `label` in its margin; add the value next. */
void doc_label(struct doc *doc, const char *label);
/* The same with its value, unless that is empty. */
void doc_fact(struct doc *doc, const char *label, enum style style, const char *text);
/* One blank line, unless the document is empty or ends in one. */
void doc_gap(struct doc *doc);

/* Keeps only the first `lines` lines. */
void doc_truncate(struct doc *doc, size_t lines);

size_t doc_rows(struct doc *doc, int cols);
/* The first row of the line with this index, which was `lines.count` before it was started. */
size_t doc_row_of_line(struct doc *doc, int cols, size_t line);
/* The rows, from the top, that it takes to show the first `bytes` of `text`. */
size_t doc_rows_up_to(struct doc *doc, int cols, size_t bytes);
/* Fits `scroll`, which may be NULL for the top, and draws that part. */
void doc_draw(struct doc *doc, struct area area, struct scroll *scroll);
/* The same inside a column of margin on each side, with a scroll bar in the right one. */
void doc_view(struct doc *doc, struct area area, struct scroll *scroll);
/* Leaves an empty document. */
void doc_finish(struct doc *doc);
