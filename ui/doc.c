/* Filling a document. Its text is made safe here, so that an escape can wrap like any word. */
#include "ui/doc.h"

#include <stdlib.h>
#include <string.h>

#include "base/str.h"
#include "ui/piece.h"

enum {
	NUMBER_BYTES = 24,
	LABEL_COLS = 12,
};

/* The caller may change it, so it has to be wrapped again. */
static struct doc_line *last_line(struct doc *doc)
{
	if (doc->lines.count == 0) {
		doc_line(doc, WRAP_WORDS);
	}
	doc->wrapped_lines = MIN(doc->wrapped_lines, (uint32_t)doc->lines.count - 1);
	return &doc->lines.items[doc->lines.count - 1];
}

void doc_line(struct doc *doc, enum wrap wrap)
{
	const uint32_t at = (uint32_t)doc->text.len;
	const struct doc_line line = {at, at, (uint32_t)doc->lines.count, .wrap = wrap};
	LIST_PUSH(&doc->lines, line);
}

static void break_line(struct doc *doc)
{
	struct doc_line line = *last_line(doc);
	line.start = line.body = (uint32_t)doc->text.len;
	line.marked = false;
	LIST_PUSH(&doc->lines, line);
}

static void append(struct doc *doc, enum style style, const char *text, size_t len)
{
	if (len == 0) {
		return;
	}
	if (doc->runs.count == 0 || doc->runs.items[doc->runs.count - 1].style != style) {
		LIST_PUSH(&doc->runs, ((struct doc_run){(uint32_t)doc->text.len, style}));
	}
	last_line(doc)->marked |= (style & STYLE_MARKED) != 0;
	buf_add(&doc->text, text, len);
}

/* These look like the blank that separates a command's words, and are not. */
static bool imitates_blank(uint32_t code)
{
	return code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f ||
	       code == 0x205f;
}

static void append_special(struct doc *doc, enum style style, struct piece *piece)
{
	if (piece->codes[0] == '\n') {
		break_line(doc);
	} else if (piece->codes[0] == '\t') {
		append(doc, style, "    ", 4);
	} else {
		for (size_t i = 0; i == 0 || (i < CELL_CODES && piece->codes[i] != 0); i++) {
			text_escape(piece->codes[i], piece->escape);
			append(doc, STYLE_ESCAPE | (style & (STYLE_MARKED | STYLE_NUMBER_MASK)),
			       piece->escape, strlen(piece->escape));
		}
	}
}

void doc_add_bytes(struct doc *doc, enum style style, const char *text, size_t len)
{
	const bool is_code = last_line(doc)->wrap == WRAP_CODE;
	size_t copied = 0;
	for (size_t at = 0; at < len;) {
		at += plain_span(text + at, len - at);
		if (at == len) {
			break;
		}
		struct piece piece = piece_at(text + at, len - at);
		if (piece.escape[0] != '\0' || (is_code && imitates_blank(piece.codes[0]))) {
			append(doc, style, text + copied, at - copied);
			append_special(doc, style, &piece);
			copied = at + piece.bytes;
		}
		at += piece.bytes;
	}
	if (copied < len) {
		append(doc, style, text + copied, len - copied);
	}
}

void doc_add(struct doc *doc, enum style style, const char *text)
{
	if (text != NULL) {
		doc_add_bytes(doc, style, text, strlen(text));
	}
}

void doc_format(struct doc *doc, enum style style, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	doc_add(doc, style, text);
	free(text);
}

void doc_number(struct doc *doc, enum style style, size_t number, int cols)
{
	char text[NUMBER_BYTES];
	size_t start = sizeof(text);
	text[--start] = ' ';
	do {
		text[--start] = (char)('0' + number % 10);
		number /= 10;
	} while (number > 0);
	while (start > 0 && (int)(sizeof(text) - start) <= cols) {
		text[--start] = ' ';
	}
	doc_add_bytes(doc, style, text + start, sizeof(text) - start);
}

static int line_cols(struct doc *doc)
{
	const uint32_t start = last_line(doc)->start;
	return pieces_cols(buf_str(&doc->text) + start, doc->text.len - start);
}

void doc_pad(struct doc *doc, int cols)
{
	for (int used = line_cols(doc); used < cols; used++) {
		doc_add(doc, STYLE_PLAIN, " ");
	}
}

void doc_hang(struct doc *doc)
{
	struct doc_line *line = last_line(doc);
	line->margin_cols = line_cols(doc);
	line->body = (uint32_t)doc->text.len;
	line->first = (uint32_t)doc->lines.count - 1;
}

void doc_paragraph(struct doc *doc, enum style style, const char *text)
{
	doc_line(doc, WRAP_WORDS);
	doc_add(doc, style, text);
}

void doc_label(struct doc *doc, const char *label)
{
	doc_paragraph(doc, STYLE_MUTED, label);
	doc_add(doc, STYLE_PLAIN, " ");
	doc_pad(doc, LABEL_COLS);
	doc_hang(doc);
}

void doc_fact(struct doc *doc, const char *label, enum style style, const char *text)
{
	if (!str_empty(text)) {
		doc_label(doc, label);
		doc_add(doc, style, text);
	}
}

void doc_gap(struct doc *doc)
{
	if (doc->lines.count > 0 &&
	    (last_line(doc)->start < doc->text.len || last_line(doc)->wrap == WRAP_RULE)) {
		doc_line(doc, WRAP_WORDS);
	}
}

void doc_truncate(struct doc *doc, size_t lines)
{
	if (lines >= doc->lines.count) {
		return;
	}
	const uint32_t end = doc->lines.items[lines].start;
	while (doc->runs.count > 0 && doc->runs.items[doc->runs.count - 1].start >= end) {
		doc->runs.count--;
	}
	buf_truncate(&doc->text, end);
	doc->lines.count = lines;
	doc->wrapped_lines = MIN(doc->wrapped_lines, (uint32_t)lines);
}

void doc_finish(struct doc *doc)
{
	buf_finish(&doc->text);
	free(doc->runs.items);
	free(doc->lines.items);
	free(doc->rows.items);
	*doc = (struct doc){0};
}
