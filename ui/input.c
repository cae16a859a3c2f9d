#include "ui/input.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
	PASTE_START = 200,
	OLD_MOUSE_BYTES = 6, /* ESC [ M and three more */
};

static const char paste_end[] = "\033[201~";

static const uint32_t keys_by_letter['Z' + 1] = {
	['A'] = KEY_ARROW_UP,     ['B'] = KEY_ARROW_DOWN,   ['C'] = KEY_ARROW_RIGHT,
	['D'] = KEY_ARROW_LEFT,   ['H'] = KEY_FIRST,        ['F'] = KEY_LAST,
	['Z'] = KEY_BACK_TAB,     ['P'] = KEY_FUNCTION + 1, ['Q'] = KEY_FUNCTION + 2,
	['R'] = KEY_FUNCTION + 3, ['S'] = KEY_FUNCTION + 4,
};

static const uint32_t keys_by_number[] = {
	[1] = KEY_FIRST,          [3] = KEY_DELETE,         [4] = KEY_LAST,
	[5] = KEY_PAGE_UP,        [6] = KEY_PAGE_DOWN,      [7] = KEY_FIRST,
	[8] = KEY_LAST,           [11] = KEY_FUNCTION + 1,  [12] = KEY_FUNCTION + 2,
	[13] = KEY_FUNCTION + 3,  [14] = KEY_FUNCTION + 4,  [15] = KEY_FUNCTION + 5,
	[17] = KEY_FUNCTION + 6,  [18] = KEY_FUNCTION + 7,  [19] = KEY_FUNCTION + 8,
	[20] = KEY_FUNCTION + 9,  [21] = KEY_FUNCTION + 10, [23] = KEY_FUNCTION + 11,
	[24] = KEY_FUNCTION + 12,
};

bool key_is_printable(uint32_t code)
{
	return code >= ' ' && code != KEY_RUBOUT && code < TEXT_BAD_BYTE;
}

bool key_is_arrow(uint32_t code)
{
	return code >= KEY_ARROW_UP && code <= KEY_ARROW_LEFT;
}

static void emit(struct input *input, uint32_t code, struct key_sink sink)
{
	input->pending_len = 0;
	sink.take(sink.context, &(struct key){.code = code == 0 ? KEY_OTHER : code});
}

static uint32_t key_of_byte(uint8_t byte)
{
	return byte == '\n' ? KEY_RETURN : byte == '\b' ? KEY_RUBOUT : byte;
}

static void end_paste(struct input *input, struct key_sink sink)
{
	const bool fits = input->paste.len <= INPUT_PASTE_BYTES;
	input->pasting = false;
	input->paste_end_matched = 0;
	sink.take(sink.context, &(struct key){KEY_PASTE, fits ? buf_str(&input->paste) : NULL});
	buf_finish(&input->paste);
}

static void keep_pasted(struct input *input, const char *bytes, size_t len)
{
	if (input->paste.len <= INPUT_PASTE_BYTES) {
		buf_add(&input->paste, bytes, len);
	}
}

static void read_pasted(struct input *input, char byte, struct key_sink sink)
{
	if (byte != paste_end[input->paste_end_matched]) {
		keep_pasted(input, paste_end, input->paste_end_matched);
		input->paste_end_matched = 0;
	}
	if (byte != paste_end[input->paste_end_matched]) {
		keep_pasted(input, &byte, byte == '\0' ? 0 : 1);
	} else if (paste_end[++input->paste_end_matched] == '\0') {
		end_paste(input, sink);
	}
}

static void end_sequence(struct input *input, uint8_t final, struct key_sink sink)
{
	const char *parameters = input->pending + 2;
	const unsigned long number = strtoul(parameters, NULL, 10);
	const bool is_report = input->pending[1] == '[' && strchr("IOMm", final) != NULL;
	if (is_report && final == 'O') {
		emit(input, KEY_FOCUS_LOST, sink);
		return;
	}
	if (is_report || (final == '~' && number == PASTE_START)) {
		input->pasting = !is_report;
		input->pending_len = 0;
		return;
	}
	uint32_t code = 0;
	if (final == '~' && number < ARRAY_LEN(keys_by_number)) {
		code = keys_by_number[number];
	} else if (final < ARRAY_LEN(keys_by_letter) && parameters[0] != '[') {
		code = keys_by_letter[final];
	}
	/* Ctrl, Alt or Shift with an arrow all mean "by a word". */
	const bool is_modified = code != 0 && code != KEY_BACK_TAB && strchr(parameters, ';');
	emit(input, is_modified ? code | KEY_ALT : code, sink);
}

static void read_sequence(struct input *input, uint8_t byte, struct key_sink sink)
{
	const bool is_csi = input->pending[1] == '[';
	if (is_csi && input->pending[2] == 'M') {
		input->pending_len %= OLD_MOUSE_BYTES;
	} else if (byte < ' ' || byte > '~') {
		emit(input, KEY_OTHER, sink);
		input->pending[0] = KEY_ESCAPE;
		input->pending_len = byte == KEY_ESCAPE ? 1 : 0;
	} else if (byte >= '@' && !(is_csi && input->pending_len == 3 && byte == '[')) {
		end_sequence(input, byte, sink);
	}
}

static void read_escaped(struct input *input, uint8_t byte, struct key_sink sink)
{
	if (input->pending_len > 2) {
		read_sequence(input, byte, sink);
	} else if (byte == KEY_ESCAPE) {
		emit(input, KEY_ESCAPE, sink);
		input->pending_len = 1;
	} else if (byte != '[' && byte != 'O') {
		emit(input, byte < 0x80 ? KEY_ALT | key_of_byte(byte) : KEY_OTHER, sink);
	}
}

static void read_character(struct input *input, struct key_sink sink)
{
	const uint8_t lead = (uint8_t)input->pending[0];
	const size_t needed = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
	if (input->pending_len == needed) {
		uint32_t code = 0;
		text_decode(input->pending, needed, &code);
		emit(input, key_is_printable(code) ? code : KEY_OTHER, sink);
	}
}

static void read_byte(struct input *input, uint8_t byte, struct key_sink sink)
{
	/* A slow link can split a paste marker after its ESC; the paste must not become keys. */
	if (input->escape_sent && byte == '[') {
		input->pending[input->pending_len++] = KEY_ESCAPE;
	}
	input->escape_sent = false;
	if (input->pending_len > 0 && input->pending[0] != KEY_ESCAPE && (byte & 0xc0) != 0x80) {
		emit(input, KEY_OTHER, sink);
	}
	/* Only the start and the last byte of an overlong sequence are kept. */
	input->pending_len = MIN(input->pending_len, sizeof(input->pending) - 2);
	input->pending[input->pending_len++] = (char)byte;
	input->pending[input->pending_len] = '\0';
	if (input->pending[0] == KEY_ESCAPE) {
		if (input->pending_len > 1) {
			read_escaped(input, byte, sink);
		}
	} else if (byte >= 0x80) {
		read_character(input, sink);
	} else {
		emit(input, key_of_byte(byte), sink);
	}
}

void input_feed(struct input *input, const char *bytes, size_t len, struct key_sink sink)
{
	/* The way out of a paste whose end was lost. */
	if (input->pasting && len == 1 && (uint8_t)bytes[0] == KEY_CTRL('c')) {
		end_paste(input, sink);
		return;
	}
	for (size_t i = 0; i < len; i++) {
		if (input->pasting) {
			read_pasted(input, bytes[i], sink);
		} else {
			read_byte(input, (uint8_t)bytes[i], sink);
		}
	}
}

bool input_awaits_escape(const struct input *input)
{
	return input->pending_len == 1 && input->pending[0] == KEY_ESCAPE;
}

void input_time_out(struct input *input, struct key_sink sink)
{
	if (input_awaits_escape(input)) {
		emit(input, KEY_ESCAPE, sink);
		input->escape_sent = true;
	}
}

void input_finish(struct input *input)
{
	buf_finish(&input->paste);
}
