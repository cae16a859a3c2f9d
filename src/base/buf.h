/* A growing byte string. `struct buf b = {0}` is empty; `data` is NUL-terminated once set. */
#pragma once

#include "base/alloc.h"

struct buf {
	char *data;
	size_t len;
	size_t capacity;
};

void buf_add(struct buf *buf, const void *bytes, size_t len);
/* NULL adds nothing. */
void buf_add_str(struct buf *buf, const char *text);
void buf_add_char(struct buf *buf, char byte);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
/* Shortens to `len` bytes and keeps the memory. */
void buf_truncate(struct buf *buf, size_t len);
/* Removes the first `len` bytes. */
void buf_consume(struct buf *buf, size_t len);
const char *buf_str(const struct buf *buf) NEVER_NULL;
/* Hands the string to the caller and leaves the buffer empty. */
char *buf_take(struct buf *buf) NEVER_NULL;
void buf_finish(struct buf *buf);
