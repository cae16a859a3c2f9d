#include "risk/patch.h"

#include "../unit.h"
#include "base/alloc.h"

static void expect_line(const struct patch_file *file, size_t index, enum patch_line_kind kind,
			const char *text)
{
	const struct patch_line *line = &file->lines.items[index];
	assert_int_equal(line->kind, kind);
	assert_owned_equal(xstrndup(line->text, line->len), text);
}

TEST(every_action_is_read)
{
	struct patch patch;
	assert_true(patch_parse("*** Begin Patch\n*** Add File: a b.txt\n+one\n+\n"
				"*** Update File: old.c\n*** Move to: new.c\n@@ main\n "
				"same\n-gone\n+come\r\n\n*** End of File\n"
				"*** Delete File: c\n*** End Patch\n",
				&patch));
	const struct patch_file *files = patch.files.items;
	assert_int_equal(patch.files.count, 3);
	assert_string_equal(files[0].path, "a b.txt");
	assert_int_equal(files[0].added, 2);
	assert_string_equal(files[1].move_to, "new.c");
	expect_line(&files[1], 0, PATCH_HUNK, "main");
	expect_line(&files[1], 1, PATCH_CONTEXT, "same");
	expect_line(&files[1], 2, PATCH_REMOVED, "gone");
	expect_line(&files[1], 3, PATCH_ADDED, "come\r");
	assert_int_equal(files[2].action, PATCH_DELETE);
	patch_finish(&patch);
}

TEST(a_byte_order_mark_and_crlf_read_like_clean_text)
{
	struct patch patch;
	assert_true(patch_parse(
		"\xEF\xBB\xBF*** Begin Patch\r\n*** Add File: a\r\n+x\r\n*** End Patch\r\n",
		&patch));
	assert_string_equal(patch.files.items[0].path, "a");
	expect_line(&patch.files.items[0], 0, PATCH_ADDED, "x");
	patch_finish(&patch);
}

TEST(a_broken_patch_names_its_line_and_keeps_its_files)
{
	static const struct {
		const char *text;
		size_t line;
		size_t files;
	} rows[] = {
		{NULL, 1, 0},
		{"*** Begin Patch\n*** End Patch", 2, 0},
		{"*** Begin Patch\n*** Add File: a\n+x", 3, 1},
		{"*** Begin Patch\n*** Add File: a\nx\n*** End Patch", 3, 1},
		{"*** Begin Patch\n*** Update File: a\n *** Delete File: b\n*** End Patch", 3, 2},
		{"*** Begin Patch\n*** Delete File: a\n*** End Patch\n*** Delete File: b", 4, 2},
	};
	for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
		struct patch patch;
		assert_false(patch_parse(rows[i].text, &patch));
		assert_int_equal(patch.error_line, rows[i].line);
		assert_int_equal(patch.files.count, rows[i].files);
		patch_finish(&patch);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_action_is_read),
		cmocka_unit_test(a_byte_order_mark_and_crlf_read_like_clean_text),
		cmocka_unit_test(a_broken_patch_names_its_line_and_keeps_its_files),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
