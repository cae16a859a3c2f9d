/* Text as the screen takes it: one character with its combining marks at a time. */
#pragma once

#include "base/text.h"
#include "ui/canvas.h"

struct piece {
	size_t bytes;
	int cols;
	uint32_t codes[CELL_CODES];
	char escape[TEXT_ESCAPE_BYTES]; /* when not empty, this is shown instead */
};

/* How many leading bytes are each a piece of one column: the bulk of most text. */
size_t plain_span(const char *text, size_t len);
/* The first of `len` > 0 bytes. */
struct piece piece_at(const char *text, size_t len);
int pieces_cols(const char *text, size_t len);
