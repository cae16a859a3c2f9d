#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

static bool is_continuation(char byte)
{
	return ((uint8_t)byte & 0xc0) == 0x80;
}

size_t text_decode(const char *text, size_t len, uint32_t *code)
{
	const uint8_t *bytes = (const uint8_t *)text;
	if (bytes[0] < 0x80) {
		*code = bytes[0];
		return 1;
	}
	utf8proc_int32_t decoded = 0;
	const utf8proc_ssize_t used = utf8proc_iterate(bytes, (utf8proc_ssize_t)len, &decoded);
	if (used > 0) {
		*code = (uint32_t)decoded;
		return (size_t)used;
	}
	if (len >= 2 && bytes[0] == 0xc0 && bytes[1] == 0x80) {
		*code = 0;
		return 2;
	}
	if (len >= 3 && bytes[0] == 0xed && is_continuation(text[1]) && is_continuation(text[2])) {
		*code = 0xd000U | (bytes[1] & 0x3fU) << 6 | (bytes[2] & 0x3fU);
		return 3;
	}
	*code = TEXT_BAD_BYTE + bytes[0];
	return 1;
}

void text_encode(struct buf *out, uint32_t code)
{
	if (code == 0) {
		buf_add_str(out, "\xc0\x80");
		return;
	}
	utf8proc_uint8_t bytes[4];
	buf_add(out, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)code, bytes));
}

bool text_is_hidden(uint32_t code)
{
	if (code < 0x80) {
		return code < 0x20 || code == 0x7f;
	}
	if (code >= TEXT_BAD_BYTE) {
		return true;
	}
	/* These only choose between the text and the emoji form of the character before them. */
	if (code == 0xfe0e || code == 0xfe0f) {
		return false;
	}
	const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)code);
	switch (property->category) {
	case UTF8PROC_CATEGORY_CC:
	case UTF8PROC_CATEGORY_CF:
	case UTF8PROC_CATEGORY_CS:
	case UTF8PROC_CATEGORY_ZL:
	case UTF8PROC_CATEGORY_ZP:
		return true;
	default:
		return property->ignorable;
	}
}

/* Nearly all text is printable ASCII, which needs no decoding. */
static size_t plain_bytes(const char *text, size_t len)
{
	size_t at = 0;
	while (at < len && text[at] >= ' ' && text[at] <= '~') {
		at++;
	}
	return at;
}

size_t text_visible_bytes(const char *text, size_t len)
{
	size_t at = 0;
	while ((at += plain_bytes(text + at, len - at)) < len) {
		uint32_t code = 0;
		const size_t used = text_decode(text + at, len - at, &code);
		if (code != '\n' && code != '\t' && text_is_hidden(code)) {
			break;
		}
		at += used;
	}
	return at;
}

bool text_has_hidden(const char *text, size_t len)
{
	return len > 0 && text_visible_bytes(text, len) < len;
}

int text_code_cols(uint32_t code)
{
	if (text_is_hidden(code)) {
		return -1;
	}
	return code < 0x80 ? 1 : wcwidth((wchar_t)code);
}

void text_escape(uint32_t code, char out[TEXT_ESCAPE_BYTES])
{
	if (code == '\n' || code == '\r' || code == '\t') {
		snprintf(out, TEXT_ESCAPE_BYTES, "\\%c",
			 code == '\n'   ? 'n'
			 : code == '\r' ? 'r'
					: 't');
	} else if (code < 0x80 || code >= TEXT_BAD_BYTE) {
		snprintf(out, TEXT_ESCAPE_BYTES, "\\x%02x", code & 0xff);
	} else {
		snprintf(out, TEXT_ESCAPE_BYTES, "<U+%04X>", code & 0x1fffff);
	}
}

void text_sanitise(struct buf *out, const char *text, enum text_flags flags)
{
	const size_t len = text == NULL ? 0 : strlen(text);
	size_t copied = 0;
	for (size_t at = 0; at < len && (at += plain_bytes(text + at, len - at)) < len;) {
		uint32_t code = 0;
		const size_t used = text_decode(text + at, len - at, &code);
		const bool is_layout = (flags & TEXT_KEEP_LINES) && (code == '\n' || code == '\t');
		if (!is_layout && (text_is_hidden(code) || ((flags & TEXT_ASCII) && code > 0x7f))) {
			char escape[TEXT_ESCAPE_BYTES];
			text_escape(code, escape);
			buf_add(out, text + copied, at - copied);
			buf_add_str(out, escape);
			copied = at + used;
		}
		at += used;
	}
	if (copied < len) {
		buf_add(out, text + copied, len - copied);
	}
}

char *text_clean(const char *text, enum text_flags flags)
{
	struct buf out = {0};
	text_sanitise(&out, text, flags);
	return buf_take(&out);
}

size_t text_cols(const char *text)
{
	const size_t len = text == NULL ? 0 : strlen(text);
	size_t cols = plain_bytes(text, len);
	for (size_t at = cols; at < len;) {
		uint32_t code = 0;
		at += text_decode(text + at, len - at, &code);
		if (text_is_hidden(code)) {
			char escape[TEXT_ESCAPE_BYTES];
			text_escape(code, escape);
			cols += strlen(escape);
		} else {
			/* A stream is not laid out in cells, so what libc lacks is passed on. */
			const int known = text_code_cols(code);
			cols += (size_t)(known >= 0 ? known : utf8proc_charwidth((int32_t)code));
		}
	}
	return cols;
}

size_t text_cluster_bytes(const char *text, size_t len)
{
	if (len == 0) {
		return 0;
	}
	uint32_t previous = 0;
	size_t at = text_decode(text, len, &previous);
	utf8proc_int32_t state = 0;
	while (at < len && !text_is_hidden(previous)) {
		uint32_t code = 0;
		const size_t used = text_decode(text + at, len - at, &code);
		if (code < 0x80 || text_is_hidden(code) ||
		    utf8proc_grapheme_break_stateful((int32_t)previous, (int32_t)code, &state)) {
			break;
		}
		previous = code;
		at += used;
	}
	return at;
}

size_t text_prefix_bytes(const char *text, size_t max_bytes)
{
	size_t len = strnlen(text, max_bytes);
	for (int back = 0; back < 3 && len > 0 && is_continuation(text[len]); back++) {
		len--;
	}
	return len;
}

char *text_excerpt(const char *text, size_t max_bytes)
{
	static const char blanks[] = " \t\n";
	struct buf out = {0};
	const char *at = text == NULL ? "" : text + strspn(text, blanks);
	while (*at != '\0' && out.len <= max_bytes) {
		const size_t gap = strspn(at, blanks);
		if (gap == 0) {
			buf_add_char(&out, *at++);
			continue;
		}
		at += gap;
		if (*at != '\0') {
			buf_add_char(&out, ' ');
		}
	}
	if (out.len > max_bytes) {
		buf_truncate(&out, text_prefix_bytes(out.data, max_bytes));
		buf_add_str(&out, "…");
	}
	return buf_take(&out);
}

bool text_is_blank(const char *text)
{
	const size_t len = text == NULL ? 0 : strlen(text);
	for (size_t at = 0; at < len;) {
		uint32_t code = 0;
		at += text_decode(text + at, len - at, &code);
		const bool listed = (code >= '\t' && code <= '\r') || code == 0xfeff ||
				    code == 0x2028 || code == 0x2029;
		if (!listed && (code >= TEXT_BAD_BYTE ||
				utf8proc_category((int32_t)code) != UTF8PROC_CATEGORY_ZS)) {
			return false;
		}
	}
	return true;
}
