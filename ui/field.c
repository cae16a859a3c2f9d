#include "ui/field.h"

#include <ctype.h>
#include <string.h>

#include "ui/piece.h"

const char *field_text(const struct field *field)
{
	return buf_str(&field->text);
}

void field_set(struct field *field, const char *text)
{
	buf_truncate(&field->text, 0);
	buf_add_str(&field->text, text);
	field->cursor = field->text.len;
}

void field_finish(struct field *field)
{
	buf_finish(&field->text);
	buf_finish(&field->killed);
	field->cursor = 0;
}

static size_t after(const struct field *field, size_t at)
{
	return at + text_cluster_bytes(field_text(field) + at, field->text.len - at);
}

static size_t before(const struct field *field, size_t at)
{
	/* An ASCII character always starts a cluster, so the search can begin at one. */
	size_t start = at > 0 ? at - 1 : 0;
	while (start > 0 && (uint8_t)field->text.data[start] >= 0x80) {
		start--;
	}
	for (size_t next = after(field, start); next < at; next = after(field, next)) {
		start = next;
	}
	return start;
}

static bool is_in_word(char byte)
{
	return (uint8_t)byte >= 0x80 || isalnum((uint8_t)byte);
}

static bool is_not_blank(char byte)
{
	return byte != ' ' && byte != '\n' && byte != '\t';
}

static size_t word_start(const struct field *field, bool (*belongs)(char))
{
	size_t at = field->cursor;
	while (at > 0 && !belongs(field->text.data[at - 1])) {
		at--;
	}
	while (at > 0 && belongs(field->text.data[at - 1])) {
		at--;
	}
	return at;
}

static size_t word_end(const struct field *field)
{
	size_t at = field->cursor;
	while (at < field->text.len && !is_in_word(field->text.data[at])) {
		at++;
	}
	while (at < field->text.len && is_in_word(field->text.data[at])) {
		at++;
	}
	return at;
}

static void replace(struct field *field, size_t start, size_t end, const char *text)
{
	field->overflows = field->text.len - (end - start) + strlen(text) > FIELD_MAX_BYTES;
	if (field->overflows) {
		return;
	}
	struct buf next = {0};
	buf_add(&next, field_text(field), start);
	buf_add_str(&next, text);
	field->cursor = next.len;
	buf_add_str(&next, field_text(field) + end);
	buf_finish(&field->text);
	field->text = next;
}

static void kill_text(struct field *field, size_t start, size_t end)
{
	if (start < end) {
		buf_truncate(&field->killed, 0);
		buf_add(&field->killed, field->text.data + start, end - start);
		replace(field, start, end, "");
	}
}

static void transpose(struct field *field)
{
	const size_t end = after(field, field->cursor);
	const size_t middle = before(field, end);
	const size_t start = before(field, middle);
	if (field->cursor > 0 && start < middle) {
		struct buf swapped = {0};
		buf_add(&swapped, field->text.data + middle, end - middle);
		buf_add(&swapped, field->text.data + start, middle - start);
		replace(field, start, end, swapped.data);
		buf_finish(&swapped);
	}
}

static void insert(struct field *field, const struct key *key)
{
	struct buf text = {0};
	if (key->code != KEY_PASTE) {
		text_encode(&text, key->code);
	}
	/* Terminals paste line ends as CR. */
	for (const char *at = key->paste; at != NULL && *at != '\0'; at++) {
		if (at[0] != '\r' || at[1] != '\n') {
			buf_add(&text, *at == '\r' ? "\n" : at, 1);
		}
	}
	while (text.len > 0 && text.data[text.len - 1] == '\n') {
		buf_truncate(&text, text.len - 1);
	}
	replace(field, field->cursor, field->cursor, buf_str(&text));
	field->overflows |= key->code == KEY_PASTE && key->paste == NULL;
	buf_finish(&text);
}

static bool move(struct field *field, uint32_t code)
{
	switch (code) {
	case KEY_CTRL('a'):
	case KEY_FIRST:
		field->cursor = 0;
		return true;
	case KEY_CTRL('e'):
	case KEY_LAST:
		field->cursor = field->text.len;
		return true;
	case KEY_CTRL('b'):
	case KEY_ARROW_LEFT:
		field->cursor = before(field, field->cursor);
		return true;
	case KEY_CTRL('f'):
	case KEY_ARROW_RIGHT:
		field->cursor = after(field, field->cursor);
		return true;
	case KEY_ALT | 'b':
	case KEY_ALT | KEY_ARROW_LEFT:
		field->cursor = word_start(field, is_in_word);
		return true;
	case KEY_ALT | 'f':
	case KEY_ALT | KEY_ARROW_RIGHT:
		field->cursor = word_end(field);
		return true;
	default:
		return false;
	}
}

bool field_key(struct field *field, const struct key *key)
{
	field->overflows = false;
	switch (key->code) {
	case KEY_RUBOUT:
		replace(field, before(field, field->cursor), field->cursor, "");
		return true;
	case KEY_CTRL('d'):
	case KEY_DELETE:
		replace(field, field->cursor, after(field, field->cursor), "");
		return true;
	case KEY_CTRL('k'):
		kill_text(field, field->cursor, field->text.len);
		return true;
	case KEY_CTRL('u'):
		kill_text(field, 0, field->cursor);
		return true;
	case KEY_CTRL('w'):
		kill_text(field, word_start(field, is_not_blank), field->cursor);
		return true;
	case KEY_ALT | KEY_RUBOUT:
		kill_text(field, word_start(field, is_in_word), field->cursor);
		return true;
	case KEY_ALT | 'd':
		kill_text(field, field->cursor, word_end(field));
		return true;
	case KEY_CTRL('y'):
		replace(field, field->cursor, field->cursor, buf_str(&field->killed));
		return true;
	case KEY_CTRL('t'):
		transpose(field);
		return true;
	default:
		if (key->code != KEY_PASTE && !key_is_printable(key->code)) {
			return move(field, key->code);
		}
		insert(field, key);
		return true;
	}
}

/* Where one character of the text falls. The end of the text counts as one, for the cursor. */
struct spot {
	size_t at;
	size_t bytes;
	int row;
	int col;
	int cols;
};

static bool next_spot(const struct field *field, int cols, struct spot *spot)
{
	if (spot->cols > 0 && spot->at == field->text.len) {
		return false;
	}
	spot->at += spot->bytes;
	spot->col += spot->cols;
	struct piece piece = {.cols = 1};
	if (spot->at < field->text.len) {
		piece = piece_at(field->text.data + spot->at, field->text.len - spot->at);
	}
	spot->bytes = piece.bytes;
	spot->cols = field->secret ? 1 : piece.cols;
	if (spot->col > 0 && spot->col + spot->cols > cols) {
		spot->row++;
		spot->col = 0;
	}
	return true;
}

static struct spot find_spot(const struct field *field, int cols, size_t at)
{
	struct spot spot = {0};
	while (next_spot(field, cols, &spot) && spot.at < at) {
	}
	return spot;
}

int field_rows(const struct field *field, int cols)
{
	return find_spot(field, cols, field->text.len).row + 1;
}

void field_draw(const struct field *field, struct area area, bool has_focus)
{
	const struct spot cursor = find_spot(field, area.cols, has_focus ? field->cursor : 0);
	const int top = MAX(0, cursor.row - area.rows + 1);
	struct spot spot = {0};
	while (next_spot(field, area.cols, &spot) && spot.bytes > 0 && spot.row < top + area.rows) {
		if (spot.row >= top) {
			struct area cell = area_part(area, spot.row - top, spot.col, 1, spot.cols);
			put_bytes(&cell, STYLE_PLAIN,
				  field->secret ? "*" : field->text.data + spot.at,
				  field->secret ? 1 : spot.bytes);
		}
	}
	if (top > 0) {
		area_fill(area_part(area, 0, 0, 1, 1), STYLE_MUTED, glyph(GLYPH_ELLIPSIS));
	}
	if (spot.bytes > 0) {
		area_fill(area_part(area, area.rows - 1, area.cols - 1, 1, 1), STYLE_MUTED,
			  glyph(GLYPH_ELLIPSIS));
	}
	if (has_focus) {
		area_place_cursor(area, cursor.row - top, cursor.col);
	}
}
