#pragma once

#include <locale.h>

#include "ui/doc.h"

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
