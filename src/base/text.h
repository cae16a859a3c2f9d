/*
 * Outside text. It is held as UTF-8 with two additions, so that any JSON string fits a C string
 * and goes back unchanged: NUL is the bytes C0 80, and a lone surrogate has its three-byte form.
 */
#pragma once

#include <stdint.h>

#include "base/buf.h"

/* text_decode() gives TEXT_BAD_BYTE plus the byte's value for a byte that is not such text. */
enum {
	TEXT_BAD_BYTE = 0x110000,
	TEXT_ESCAPE_BYTES = 12,
};

enum text_flags {
	TEXT_ONE_LINE = 0,
	TEXT_KEEP_LINES = 1 << 0, /* newline and tab pass */
	TEXT_ASCII = 1 << 1,      /* the terminal cannot show anything else */
};

/* Reads one code point from `len` > 0 bytes and returns how many bytes it took. */
size_t text_decode(const char *text, size_t len, uint32_t *code);
void text_encode(struct buf *out, uint32_t code);

/* Controls (newline and tab too), direction marks, invisible characters and bad bytes. */
bool text_is_hidden(uint32_t code);
/* The bytes before the first hidden code point other than newline and tab. */
size_t text_visible_bytes(const char *text, size_t len);
bool text_has_hidden(const char *text, size_t len);
/* Columns by the C library, or -1 when the code point has to be shown by text_escape(). */
int text_code_cols(uint32_t code);
/* A visible ASCII spelling, such as `\n`, `\x1b` or `<U+202E>`. */
void text_escape(uint32_t code, char out[TEXT_ESCAPE_BYTES]);

/* Appends `text` in a form that is safe to write to a terminal. NULL adds nothing. */
void text_sanitise(struct buf *out, const char *text, enum text_flags flags);
/* The same as a new string. */
char *text_clean(const char *text, enum text_flags flags) NEVER_NULL;
/* Columns that `text` takes once sanitised to one line. */
size_t text_cols(const char *text);
/* Bytes in the first user-perceived character. */
size_t text_cluster_bytes(const char *text, size_t len);
/* The longest prefix, in bytes, that fits `max_bytes` and splits no code point. */
size_t text_prefix_bytes(const char *text, size_t max_bytes);
/* A new one-line string: runs of blanks become one space, and a cut at `max_bytes` ends in "…". */
char *text_excerpt(const char *text, size_t max_bytes) NEVER_NULL;
/* Empty, or only what JavaScript's trim() removes, which is the host's test. */
bool text_is_blank(const char *text);
