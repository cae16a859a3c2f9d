#include "base/buf.h"

#include <stdlib.h>
#include <string.h>

enum {
	FIRST_CAPACITY = 48,
};

void buf_add(struct buf *buf, const void *bytes, size_t len)
{
	buf->data = xgrow(buf->data, &buf->capacity, MAX(buf->len + len + 1, FIRST_CAPACITY), 1);
	if (len > 0) {
		memcpy(buf->data + buf->len, bytes, len);
	}
	buf->len += len;
	buf->data[buf->len] = '\0';
}

void buf_add_str(struct buf *buf, const char *text)
{
	if (text != NULL) {
		buf_add(buf, text, strlen(text));
	}
}

void buf_add_char(struct buf *buf, char byte)
{
	if (buf->len + 1 >= buf->capacity) {
		buf_add(buf, &byte, 1);
		return;
	}
	buf->data[buf->len++] = byte;
	buf->data[buf->len] = '\0';
}

void buf_printf(struct buf *buf, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	buf_add_str(buf, text);
	free(text);
}

void buf_truncate(struct buf *buf, size_t len)
{
	if (len < buf->len) {
		buf->len = len;
		buf->data[len] = '\0';
	}
}

void buf_consume(struct buf *buf, size_t len)
{
	len = MIN(len, buf->len);
	if (len > 0) {
		buf->len -= len;
		memmove(buf->data, buf->data + len, buf->len + 1);
	}
}

const char *buf_str(const struct buf *buf)
{
	return buf->data == NULL ? "" : buf->data;
}

char *buf_take(struct buf *buf)
{
	char *text = buf->data == NULL ? xstrndup("", 0) : buf->data;
	*buf = (struct buf){0};
	return text;
}

void buf_finish(struct buf *buf)
{
	free(buf->data);
	*buf = (struct buf){0};
}
