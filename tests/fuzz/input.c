/* Key input. Where reads end must not matter, and a field must take whatever comes out. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "ui/field.h"
#include "ui/term/term.h"

struct reader {
	struct buf keys;
	struct field field;
};

static void take(void *context, const struct key *key)
{
	struct reader *reader = context;
	buf_add(&reader->keys, &key->code, sizeof(key->code));
	buf_add_str(&reader->keys, key->paste);
	field_key(&reader->field, key);
	if (key->code == 0 || reader->field.cursor > reader->field.text.len) {
		abort();
	}
}

static struct buf read_keys(const char *bytes, size_t len, size_t read_bytes, bool times_out)
{
	struct reader reader = {0};
	struct input input = {0};
	const struct key_sink sink = {take, &reader};
	for (size_t at = 0, count = 0; at < len; at += count) {
		/* Never one byte alone, which can be the Ctrl-C that ends a paste. */
		count = len - at <= read_bytes + 1 ? len - at : read_bytes;
		input_feed(&input, bytes + at, count, sink);
		if (times_out) {
			input_time_out(&input, sink);
		}
	}
	struct canvas canvas = {0};
	field_draw(&reader.field, canvas_reset(&canvas, (int)read_bytes % 40, 3), true);
	canvas_finish(&canvas);
	field_finish(&reader.field);
	input_finish(&input);
	return reader.keys;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size == 0) {
		return 0;
	}
	if (!theme_has_unicode()) {
		term_choose_locale();
	}
	const char *bytes = (const char *)data + 1;
	const size_t read_bytes = 2 + data[0] % 16;
	struct buf whole = read_keys(bytes, size - 1, size, false);
	struct buf split = read_keys(bytes, size - 1, read_bytes, false);
	struct buf slow = read_keys(bytes, size - 1, read_bytes, true);
	if (whole.len != split.len || memcmp(buf_str(&whole), buf_str(&split), whole.len) != 0) {
		abort();
	}
	buf_finish(&whole);
	buf_finish(&split);
	buf_finish(&slow);
	return 0;
}
