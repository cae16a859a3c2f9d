#include "tests/unit/unit.h"

#include "tests/unit/screens/render.h"
#include "ui/content/diff.h"
#include "ui/content/myers.h"

#define TEN_LINES "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n"

/* NULL when it is refused. */
static char *shown(const char *tool, const char *json, const char *old_content)
{
	cJSON *arguments = json_parse(json, strlen(json), NULL);
	struct doc doc = {0};
	bool rendered = diff_render(&doc, tool, arguments, old_content, "/home/me");

	cJSON_Delete(arguments);
	assert_true(rendered || doc.lines.count == 0);
	return rendered ? render(&doc, 40) : NULL;
}

/* Returns the number of changed lines. */
static size_t assert_rebuilds(const char *before, const char *after)
{
	struct changes changes = myers_compare(before, after);
	struct buf sides[2] = {0};
	size_t changed = 0;

	for (size_t i = 0; i < changes.count; i++) {
		const struct change *line = &changes.items[i];

		buf_add(&sides[0], line->text, line->kind == CHANGE_ADDED ? 0 : line->len);
		buf_add(&sides[1], line->text, line->kind == CHANGE_REMOVED ? 0 : line->len);
		changed += line->kind != CHANGE_KEPT;
	}
	assert_owned_equal(buf_take(&sides[0]), before);
	assert_owned_equal(buf_take(&sides[1]), after);
	free(changes.items);
	return changed;
}

TEST(changes_rebuild_both_texts_and_are_as_few_as_can_be)
{
	uint64_t seed = 1;

	for (int round = 0; round < 3000; round++) {
		size_t count[2] = {random_below(&seed, 12), random_below(&seed, 12)};
		size_t common[13][13] = {0};
		char text[2][25] = {0};

		for (size_t side = 0; side < 2; side++) {
			for (size_t i = 0; i < count[side]; i++) {
				text[side][2 * i] = (char)('a' + random_below(&seed, 3));
				text[side][2 * i + 1] = '\n';
			}
		}
		for (size_t a = 0; a < count[0]; a++) {
			for (size_t b = 0; b < count[1]; b++) {
				common[a + 1][b + 1] =
					text[0][2 * a] == text[1][2 * b]
						? common[a][b] + 1
						: MAX(common[a][b + 1], common[a + 1][b]);
			}
		}
		assert_int_equal(assert_rebuilds(text[0], text[1]),
				 count[0] + count[1] - 2 * common[count[0]][count[1]]);
	}
}

TEST(past_the_cost_limit_the_middle_is_replaced)
{
	struct buf before = {0};
	struct buf after = {0};

	for (int i = 0; i < 20000; i++) {
		buf_printf(&before, "same\na%d\n", i);
		buf_printf(&after, "same\nb%d\n", i);
	}
	assert_int_equal(assert_rebuilds(before.data, after.data), 2 * (40000 - 1));
	buf_finish(&before);
	buf_finish(&after);
}

TEST(an_edit_gets_context_only_from_a_file_that_it_applies_to)
{
	const char *edit =
		"{\"file_path\":\"/home/me/a\",\"old_string\":\"7\",\"new_string\":\"seven\"}";
	const char *bare = "Edit ~/a  +1 −1\n- 7\n+ seven\n";

	assert_owned_equal(shown("edit", edit, NULL), bare);
	assert_owned_equal(shown("edit", edit, "8\n"), bare);
	assert_owned_equal(shown("edit", edit, "7\n7\n"), bare);
	assert_owned_equal(shown("edit", edit, TEN_LINES),
			   "Edit ~/a  +1 −1\n   … 3 unchanged lines\n 4   4\n 5   5\n 6   6\n"
			   "   - 7\n 7 + seven\n 8   8\n 9   9\n10   10\n");
}

TEST(replace_all_shows_every_place)
{
	assert_owned_equal(shown("edit",
				 "{\"file_path\":\"a\",\"old_string\":\"x\",\"new_string\":\"y\","
				 "\"replace_all\":true}",
				 "x\n-\nx\n"),
			   "Edit a  +2 −2\n  - x\n1 + y\n2   -\n  - x\n3 + y\n");
}

TEST(a_folded_write_still_shows_all_that_it_writes)
{
	char *text =
		shown("write", "{\"file_path\":\"a\",\"content\":\"evil\\n2\\n3\\n4\\n5\\n6\\n\"}",
		      "evil\n2\n3\n4\n5\n6\n7\n");

	assert_non_null(strstr(text, "Overwrite a  −1\n  … 3 unchanged lines\n"));
	assert_non_null(strstr(text, "1   evil\n"));
	free(text);
}

TEST(invisible_changes_are_spelled_out)
{
	assert_owned_equal(shown("write",
				 "{\"file_path\":\"a\\nb\",\"content\":\"x\\r\\n\\u001b[2K\"}",
				 "x\n"),
			   "Overwrite a\\nb  +2 −1\n  - x\n1 + x\\r\n2 + \\x1b[2K\n  \\ No newline "
			   "at the end\n");
	assert_owned_equal(shown("write", "{\"file_path\":\"a\",\"content\":\"\"}", NULL),
			   "Write a\nThe file will be empty.\n");
}

TEST(a_patch_shows_each_file)
{
	assert_owned_equal(shown("apply_patch",
				 "{\"input\":\"*** Begin Patch\\n*** Update File: a\\n*** Move to: "
				 "b\\n@@ f()\\n x\\n-y\\n+z\\n"
				 "*** Delete File: c\\n*** End Patch\"}",
				 NULL),
			   "Edit a  +1 −1\nMove to b\n@@ f()\n  x\n- y\n+ z\n\nDelete c\n");
}

TEST(what_cannot_be_shown_whole_is_refused)
{
	assert_null(shown("write", "{\"file_path\":\"a\",\"content\":[\"x\"]}", NULL));
	assert_null(shown("edit", "{\"file_path\":\"a\",\"new_string\":\"x\"}", NULL));
	assert_null(shown("apply_patch", "{\"input\":\"rm -rf x\"}", NULL));
	assert_null(shown("bash", "{\"file_path\":\"a\",\"content\":\"x\"}", NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(changes_rebuild_both_texts_and_are_as_few_as_can_be),
		cmocka_unit_test(past_the_cost_limit_the_middle_is_replaced),
		cmocka_unit_test(an_edit_gets_context_only_from_a_file_that_it_applies_to),
		cmocka_unit_test(replace_all_shows_every_place),
		cmocka_unit_test(a_folded_write_still_shows_all_that_it_writes),
		cmocka_unit_test(invisible_changes_are_spelled_out),
		cmocka_unit_test(a_patch_shows_each_file),
		cmocka_unit_test(what_cannot_be_shown_whole_is_refused),
	};

	use_unicode();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
