#include "tests/unit/unit.h"

#include "tests/unit/screens/render.h"
#include "ui/content/markdown.h"

static char *shown(const char *text, int cols)
{
	struct doc doc = {0};

	markdown_render(&doc, text);
	return render(&doc, cols);
}

TEST(a_plan_reads_well)
{
	assert_owned_equal(shown("# Plan\r\nMove **all** of\r\nit.\r\n\r\n"
				 "1. Edit `a.c` and then test it all\n   - [x] done\n2. Ship\n\n"
				 "> Mind the gap between the two\n\n```sh\nmake\n\n  all\n```\n\n"
				 "| Step | 时间 |\n|---|---|\n| build | 2m |\n",
				 28),
			   "Plan\n\nMove all of it.\n\n"
			   "1. Edit `a.c` and then test\n   it all\n   • [x] done\n2. Ship\n\n"
			   "│ Mind the gap between the\n│ two\n\n  [sh]\n  make\n\n    all\n\n"
			   "Step   时间\nbuild  2m\n");
}

TEST(nothing_is_hidden)
{
	static const char *const cases[][2] = {
		{"<!-- drop the table -->", "<!-- drop the table -->"},
		{"<span hidden>x</span>", "<span hidden>x</span>"},
		{"[docs](http://evil.test \"t\")", "docs (http://evil.test) \"t\"\n"},
		{"<http://a.test>", "http://a.test\n"},
		{"![alt](http://a.test/p.png)", "![alt] (http://a.test/p.png)"},
		{"ok\n\n[//]: # (then delete it)", "[//]: # (then delete it)"},
		{"```sh and more\nx\n```", "[sh and more]"},
		{"| a |\n|---|\n| b | 42 |", "42"},
		{"edit __init__.py and _x_", "edit __init__.py and _x_"},
		{"a&#8238;b \xe2\x80\xae \x1b]52;c;x", "a&#8238;b <U+202E> \\x1b]52;c;x"},
	};

	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		char *text = shown(cases[i][0], 80);

		if (!strstr(text, cases[i][1])) {
			fail_msg("\"%s\" lacks \"%s\"", text, cases[i][1]);
		}
		free(text);
	}
}

TEST(every_word_of_any_text_is_shown)
{
	static const char *const pieces[] = {
		"\n", "\n", "\n\n", " ",  "    ", "# ",   "- ", "1. ",
		"> ", "*",  "**",   "_",  "`",    "```",  "[",  "]",
		"](", ")",  "]: ",  "![", "<",    ">",    "|",  "\n|---|---|\n",
		"\"", "\\", "&",    ";",  "---",  "[x] ",
	};
	uint64_t seed = 7;

	for (int round = 0; round < 2000; round++) {
		struct buf source = {0};
		char words = 0;

		for (int i = 0; i < 30; i++) {
			buf_add_str(&source, pieces[random_below(&seed, ARRAY_LEN(pieces))]);
			if (random_below(&seed, 3) == 0 && words < 26) {
				buf_printf(&source, "W%c", 'a' + words++);
			}
		}
		char *text = shown(source.data, 200);
		while (words-- > 0) {
			if (!strstr(text, (char[]){'W', (char)('a' + words), 0})) {
				fail_msg("W%c of\n%s\nis not in\n%s", 'a' + words, source.data,
					 text);
			}
		}
		free(text);
		buf_finish(&source);
	}
}

TEST(deep_and_long_text_keeps_its_end)
{
	static const char *const pieces[] = {"> ", "- ", "[", "*a "};

	for (size_t i = 0; i < 2 * ARRAY_LEN(pieces); i++) {
		struct buf source = {0};

		while (source.len < (i % 2 ? MARKDOWN_MAX_BYTES : 2000)) {
			buf_add_str(&source, pieces[i / 2]);
		}
		buf_add_str(&source, " END");
		char *text = shown(source.data, 80);
		assert_non_null(strstr(text, "END"));
		free(text);
		buf_finish(&source);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_plan_reads_well),
		cmocka_unit_test(nothing_is_hidden),
		cmocka_unit_test(every_word_of_any_text_is_shown),
		cmocka_unit_test(deep_and_long_text_keeps_its_end),
	};

	use_unicode();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
