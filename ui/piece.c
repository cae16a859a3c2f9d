#include "ui/piece.h"

#include <string.h>

static bool is_plain_ascii(char byte)
{
	return byte >= ' ' && byte <= '~';
}

size_t plain_span(const char *text, size_t len)
{
	const uint64_t ones = UINT64_C(0x0101010101010101);
	size_t at = 0;
	for (uint64_t word = 0; len - at >= sizeof(word); at += sizeof(word)) {
		memcpy(&word, text + at, sizeof(word));
		/* A byte below ' ' or above '~' sets a top bit in one of the three. */
		if ((word | (word - ones * ' ') | (word + ones)) & ones * 0x80) {
			break;
		}
	}
	while (at < len && is_plain_ascii(text[at])) {
		at++;
	}
	/* The last one may have a combining mark. */
	return at > 0 && at < len && (uint8_t)text[at] >= 0x80 ? at - 1 : at;
}

static bool attaches(uint32_t base, uint32_t code)
{
	/* After a letter, an emoji selector would be invisible and still change the word. */
	const bool is_selector = code == 0xfe0e || code == 0xfe0f;
	return text_code_cols(code) == 0 && !(is_selector && base < 0x80);
}

struct piece piece_at(const char *text, size_t len)
{
	struct piece piece = {0};
	piece.bytes = text_decode(text, len, &piece.codes[0]);
	piece.cols = text_code_cols(piece.codes[0]);
	if (piece.cols <= 0) {
		text_escape(piece.codes[0], piece.escape);
		piece.cols = (int)strlen(piece.escape);
		return piece;
	}
	for (size_t i = 1; i < CELL_CODES && piece.bytes < len; i++) {
		if (is_plain_ascii(text[piece.bytes])) {
			break;
		}
		uint32_t code = 0;
		const size_t used = text_decode(text + piece.bytes, len - piece.bytes, &code);
		if (!attaches(piece.codes[0], code)) {
			break;
		}
		piece.codes[i] = code;
		piece.bytes += used;
	}
	return piece;
}

int pieces_cols(const char *text, size_t len)
{
	size_t at = plain_span(text, len);
	int cols = (int)at;
	while (at < len) {
		const struct piece piece = piece_at(text + at, len - at);
		cols += piece.cols;
		at += piece.bytes;
	}
	return cols;
}
