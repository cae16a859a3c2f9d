/* The canvas, documents, fields, the input decoder and the key table. */
#include "../screens/render.h"
#include "../unit.h"
#include "ui/field.h"
#include "ui/keys.h"

static char *line_of(int cols, const char *first, const char *second)
{
	struct canvas canvas = {0};
	struct area line = canvas_reset(&canvas, cols, 1);
	put(&line, STYLE_PLAIN, first);
	put(&line, STYLE_PLAIN, second);
	char *text = canvas_text(&canvas);
	canvas_finish(&canvas);
	return text;
}

TEST(every_cut_is_marked)
{
	assert_owned_equal(line_of(5, "abcde", NULL), "abcde\n");
	assert_owned_equal(line_of(5, "abcdef", NULL), "abcd…\n");
	assert_owned_equal(line_of(5, "abcde", "f"), "abcd…\n");
	assert_owned_equal(line_of(5, "删除删除", "x"), "删除…\n");
	assert_owned_equal(line_of(4, "删除删除", NULL), "删 …\n");
	assert_owned_equal(line_of(6, "a\xe2\x80\xae", "b"), "a…\n");
}

TEST(a_mark_joins_its_letter_unless_it_could_hide)
{
	assert_owned_equal(line_of(2, "e\u0301x", NULL), "e\u0301x\n");
	assert_owned_equal(line_of(20, "\u0301x", NULL), "<U+0301>x\n");
	assert_owned_equal(line_of(20, "rm\ufe0f", NULL), "rm<U+FE0F>\n");
}

static char *wrapped(enum wrap wrap, const char *margin, const char *text, int cols)
{
	struct doc doc = {0};
	doc_line(&doc, wrap);
	doc_add(&doc, STYLE_PLAIN, margin);
	doc_hang(&doc);
	doc_add(&doc, STYLE_PLAIN, text);
	return render(&doc, cols);
}

TEST(a_wrapped_row_differs_from_a_new_line)
{
	assert_owned_equal(wrapped(WRAP_CODE, "$ ", "echo aaa rm x\nrm y", 12),
			   "$ echo aaa\n↪ rm x\n  rm y\n");
	assert_owned_equal(wrapped(WRAP_QUOTE, "| ", "one two three\nfour", 10),
			   "| one two\n| three\n| four\n");
	assert_owned_equal(wrapped(WRAP_WORDS, "", "删除 build，保留 v2", 11),
			   "删除\nbuild，保留\nv2\n");
}

static void drop_layout(char *text)
{
	char *out = text;
	for (const char *at = text; *at != '\0'; at++) {
		if (str_starts(at, "↪")) {
			at += strlen("↪") - 1;
		} else if (*at != ' ' && *at != '\n') {
			*out++ = *at;
		}
	}
	*out = '\0';
}

TEST(wrapping_loses_nothing_at_any_width)
{
	static const char *const parts[] = {"a",  "word",    " ",    "   ", "\n",   "删除",
					    "，", "e\u0301", "\033", "\t",  "\xff", "\u0301"};
	uint64_t seed = 1;
	for (int round = 0; round < 2000; round++) {
		struct doc doc = {0};
		doc_line(&doc, round % 2 ? WRAP_CODE : WRAP_WORDS);
		doc_add(&doc, STYLE_MUTED, round % 3 ? "margin " : "");
		doc_hang(&doc);
		for (int i = 0; i < 30; i++) {
			doc_add(&doc, (enum style)random_below(&seed, 2),
				parts[random_below(&seed, ARRAY_LEN(parts))]);
		}
		char *expected = xstrdup(doc.text.data);
		char *shown = render(&doc, DOC_MIN_COLS + (int)random_below(&seed, 30));
		drop_layout(expected);
		drop_layout(shown);
		assert_owned_equal(shown, expected);
		free(expected);
	}
}

static void edit(void *context, const struct key *key)
{
	field_key(context, key);
}

static char *edited(const char *bytes)
{
	struct field field = {0};
	struct input input = {0};
	input_feed(&input, bytes, strlen(bytes), (struct key_sink){edit, &field});
	char *text = xasprintf("%.*s|%s", (int)field.cursor, field_text(&field),
			       field_text(&field) + field.cursor);
	field_finish(&field);
	input_finish(&input);
	return text;
}

TEST(a_field_edits_like_readline)
{
	static const char *const cases[][2] = {
		{"one two\001x", "x|one two"},
		{"one a/b\027", "one |"},
		{"one a/b\033\177", "one a/|"},
		{"one two\033b\013\001\031", "two|one "},
		{"one two\001\033d", "| two"},
		{"one two\033[1;5D\025", "|two"},
		{"ab\024", "ba|"},
		{"abc\002\002\004\005", "ac|"},
		{"删除e\u0301\177\177", "删|"},
		{"\177\004\024\027\031", "|"},
		{"a\033[H\033[3~b\033OF", "b|"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_owned_equal(edited(cases[i][0]), cases[i][1]);
	}
}

TEST(a_paste_that_is_too_long_is_left_out_whole)
{
	char *bytes = xasprintf("a\033[200~%*s\033[201~b", INPUT_PASTE_BYTES + 1, "y");
	assert_owned_equal(edited(bytes), "ab|");
	free(bytes);
}

static void note(void *context, const struct key *key)
{
	buf_printf(context, "%s,",
		   key->code == KEY_PASTE   ? key->paste
		   : key->code == KEY_OTHER ? "?"
					    : key_text(key->code).text);
}

TEST(keys_read_alike_wherever_a_read_ends)
{
	static const char bytes[] = "a\033[A\033OB删\033[I\033[200~y\033[20\033\033[201~\033[6~"
				    "\033[<0;1;1M\033[99u\xe5\r\033x\033[15~";
	for (size_t split = 0; split < sizeof(bytes); split++) {
		struct input input = {0};
		struct buf keys = {0};
		input_feed(&input, bytes, split, (struct key_sink){note, &keys});
		input_feed(&input, bytes + split, sizeof(bytes) - 1 - split,
			   (struct key_sink){note, &keys});
		assert_owned_equal(buf_take(&keys),
				   "a,Up,Down,删,y\033[20\033,PgDn,?,?,Enter,Alt-x,F5,");
		input_finish(&input);
	}
}

static char *binding_error(const char *action, const char *keys)
{
	struct settings *settings = settings_new();
	struct error error = {0};
	LIST_PUSH(&settings->keys, ((struct setting_pair){xstrdup(action), xstrdup(keys)}));
	const bool ok = keys_check_settings(settings, &error);
	settings_free(settings);
	assert_int_equal(ok, error.message[0] == '\0');
	return xstrdup(error.message);
}

TEST(bad_bindings_are_named)
{
	static const char *const cases[][3] = {
		{"aprove", "a", "keys.aprove: there is no such action"},
		{"approve", "yes", "\"yes\" is not a key"},
		{"approve", "Ctrl-c", "\"Ctrl-c\" is not a key"},
		{"approve", "enter", "by accident"},
		{"reject", "Esc", "by accident"},
		{"confirm", "y", "keys.approve and keys.confirm both have y"},
		{"quit", "a c e f h", "at most 4"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		char *message = binding_error(cases[i][0], cases[i][1]);
		assert_non_null(strstr(message, cases[i][2]));
		free(message);
	}
	assert_owned_equal(binding_error("Approve", "a ctrl-Y alt-y f12"), "");
	assert_owned_equal(binding_error("quit", "none"), "");
}

TEST(every_action_has_a_name_a_key_and_help)
{
	struct settings *settings = settings_new();
	struct keymap keymap;
	assert_true(keymap_load(&keymap, settings, NULL));
	for (enum action action = ACTION_UP; action < ACTION_COUNT; action++) {
		assert_false(str_empty(action_table[action].name) ||
			     str_empty(action_table[action].help));
		assert_true(
			str_starts(action_table[action].keys, keymap_text(&keymap, action).text));
		assert_int_not_equal(keymap.keys[action][0], 0);
	}
	settings_free(settings);
}

TEST(a_document_wraps_again_only_what_has_changed)
{
	struct doc doc = {0};
	doc_paragraph(&doc, STYLE_PLAIN, "one two three");
	doc_paragraph(&doc, STYLE_BOLD, "four");
	assert_int_equal(doc_rows(&doc, 8), 3);
	doc_add(&doc, STYLE_BOLD, " five six");
	assert_int_equal(doc_rows(&doc, 8), 4);
	doc_truncate(&doc, 1);
	doc_paragraph(&doc, STYLE_PLAIN, "seven");
	assert_int_equal(doc.wrapped_lines, 1);
	assert_int_equal(doc_rows(&doc, 8), 3);
	assert_string_equal(buf_str(&doc.text), "one two threeseven");
	assert_int_equal(doc.runs.count, 1);
	doc_finish(&doc);
}

int main(void)
{
	use_unicode();
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_cut_is_marked),
		cmocka_unit_test(a_mark_joins_its_letter_unless_it_could_hide),
		cmocka_unit_test(a_wrapped_row_differs_from_a_new_line),
		cmocka_unit_test(wrapping_loses_nothing_at_any_width),
		cmocka_unit_test(a_field_edits_like_readline),
		cmocka_unit_test(a_paste_that_is_too_long_is_left_out_whole),
		cmocka_unit_test(keys_read_alike_wherever_a_read_ends),
		cmocka_unit_test(bad_bindings_are_named),
		cmocka_unit_test(every_action_has_a_name_a_key_and_help),
		cmocka_unit_test(a_document_wraps_again_only_what_has_changed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
