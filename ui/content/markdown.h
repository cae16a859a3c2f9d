#pragma once

#include "ui/doc.h"

enum {
	MARKDOWN_MAX_BYTES = 256 * 1024, /* longer text is shown as it was written */
};

/*
 * Renders Markdown with nothing hidden: HTML is plain text, links show their targets, and lines
 * that a renderer would drop, such as unused link definitions, follow at the end.
 */
void markdown_render(struct doc *doc, const char *text);
