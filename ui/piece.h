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

static inline bool is_plain_ascii(char byte)
{
	return byte >= ' ' && byte <= '~';
}

/* The first of `len` > 0 bytes. */
struct piece piece_at(const char *text, size_t len);
int pieces_cols(const char *text, size_t len);
