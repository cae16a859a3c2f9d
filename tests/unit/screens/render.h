/* What a canvas or a document shows, as text. */
#pragma once

#include <locale.h>

#include "base/text.h"
#include "ui/doc.h"

/* A new string with a line for each row, without trailing blanks. */
static inline char *canvas_text(const struct canvas *canvas)
{
	struct buf out = {0};
	for (int row = 0; row < canvas->rows; row++) {
		for (int col = 0; col < canvas->cols; col++) {
			const struct cell *cell = &canvas->cells[row * canvas->cols + col];
			for (size_t i = 0; i < CELL_CODES && cell->codes[i] != 0; i++) {
				text_encode(&out, cell->codes[i]);
			}
		}
		while (out.len > 0 && out.data[out.len - 1] == ' ') {
			buf_truncate(&out, out.len - 1);
		}
		buf_add_char(&out, '\n');
	}
	return buf_take(&out);
}

/* The whole document at this width, as a new string. Finishes it. */
static inline char *render(struct doc *doc, int cols)
{
	struct canvas canvas = {0};

	doc_draw(doc, canvas_reset(&canvas, cols, (int)doc_rows(doc, cols)), NULL);
	char *text = canvas_text(&canvas);
	canvas_finish(&canvas);
	doc_finish(doc);
	return text;
}

static inline void use_unicode(void)
{
	if (!setlocale(LC_CTYPE, "C.UTF-8")) {
		setlocale(LC_CTYPE, "en_US.UTF-8");
	}
}
