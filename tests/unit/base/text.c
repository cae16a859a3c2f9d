#include "base/text.h"
#include "base/duration.h"
#include "base/path.h"
#include "tests/unit/unit.h"

TEST(nothing_hidden_survives_sanitising)
{
	static const char *const cases[][2] = {
		{"touch a\r\x1b[2Kls", "touch a\\r\\x1b[2Kls"},
		{"\x1b]52;c;aGk=\a", "\\x1b]52;c;aGk=\\x07"},
		{"\xc2\x9bm", "<U+009B>m"},
		{"a\xe2\x80\x8b\xe2\x80\xa8", "a<U+200B><U+2028>"},
		{"\xe2\x80\xaex\xe2\x80\xac", "<U+202E>x<U+202C>"},
		{"\xe3\x85\xa4", "<U+3164>"},
		{"a\xc0\x80z\xed\xa0\xbd\xff", "a\\x00z<U+D83D>\\xff"},
		{"删除 build，保留 v2\n", "删除 build，保留 v2\\n"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_owned_equal(text_clean(cases[i][0], TEXT_ONE_LINE), cases[i][1]);
	}
	assert_owned_equal(text_clean("a\n\tb\r", TEXT_KEEP_LINES), "a\n\tb\\r");
	assert_owned_equal(text_clean("é", TEXT_ASCII), "<U+00E9>");
	assert_int_equal(text_cols("删\x1b"), 6);
}

TEST(excerpts_keep_the_tail_and_mark_the_cut)
{
	char *padded = xasprintf("echo%300s; rm -rf ~", "");
	assert_owned_equal(text_excerpt(padded, 40), "echo ; rm -rf ~");
	free(padded);
	assert_owned_equal(text_excerpt("删除删除", 7), "删除…");
	assert_int_equal(text_cluster_bytes("e\xcc\x81x", 4), 3);
	assert_true(text_is_blank(" \xe3\x80\x80\xc2\xa0\n"));
	assert_false(text_is_blank("\xe2\x80\x8b"));
}

TEST(paths_resolve_as_text)
{
	static const char *const cases[][3] = {
		{"/a/b", "../c/./d/", "/a/c/d"}, {"/a", "../../..", "/"}, {"/a", "//x//y", "/x/y"},
		{NULL, "a/../../b", "../b"},     {NULL, "", "."},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_owned_equal(path_resolve(cases[i][0], cases[i][1]), cases[i][2]);
	}
	assert_true(path_contains("/", "/a"));
	assert_false(path_contains("/home/dev", "/home/developer"));
	assert_owned_equal(path_abbreviate("/home/dev/x", "/home/dev"), "~/x");
}

TEST(durations_read_and_print)
{
	int64_t ms = 0;
	assert_true(duration_parse("1H30m", &ms, NULL));
	assert_int_equal(ms, 90 * MINUTE_MS);
	assert_true(duration_parse("Forever", &ms, NULL));
	assert_int_equal(ms, NEVER);
	static const char *const bad[] = {"", "30", "0m", "-1h", "1x", "99999999999999999999d"};
	for (size_t i = 0; i < ARRAY_LEN(bad); i++) {
		assert_false(duration_parse(bad[i], &ms, NULL));
	}
	assert_string_equal(duration_text(61 * SECOND_MS).text, "1m");
	assert_string_equal(timestamp_text(1798895045678).text, "2027-01-02T13:04:05.678Z");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nothing_hidden_survives_sanitising),
		cmocka_unit_test(excerpts_keep_the_tail_and_mark_the_cut),
		cmocka_unit_test(paths_resolve_as_text),
		cmocka_unit_test(durations_read_and_print),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
