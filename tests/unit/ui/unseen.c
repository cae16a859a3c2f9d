/* No dialog approves what it has not shown. The commands here are text, and are never run. */
#include "desk.h"

TEST(the_form_is_no_way_round_reading_an_approval)
{
	struct desk *desk = desk_new(40, 14);
	desk_ask(desk, "a",
		 "[{\"id\":\"q\",\"question\":\"Use Mail?\","
		 "\"detail\":\"a\\n\\nb\\n\\nc\\n\\nd\\n\\ne\\n\\nf\\n\\ng\\n\\nh\\n\\ni\","
		 "\"options\":[{\"label\":\"No\"},{\"label\":\"Yes\"}],"
		 "\"intent\":{\"kind\":\"approval\",\"approve\":\"Yes\",\"reject\":\"No\"}}]");
	desk_press(desk, ENTER);
	desk_press(desk, DOWN DOWN);
	desk_press(desk, ENTER);
	assert_changes(desk, "");
	assert_shows(desk, "unseen lines");
	const char *const keys[] = {"G", ENTER, DOWN DOWN, ENTER};
	for (size_t i = 0; i < ARRAY_LEN(keys); i++) {
		desk_press(desk, keys[i]);
	}
	assert_changes(desk, "answered a [{\"id\":\"q\",\"selected\":[\"Yes\"]}];");
	desk_free(desk);
}

TEST(a_bypass_is_not_confirmed_over_a_risky_request_that_it_did_not_list)
{
	struct desk *desk = desk_new(100, 34);
	desk_raise_bash(desk, "a", "make");
	desk_press(desk, "m");
	desk_press(desk, DOWN DOWN DOWN DOWN ENTER);
	desk_press(desk, ENTER);
	desk_raise_bash(desk, "b", "make second");
	assert_shows(desk, "Switch to bypass for 8h?");
	desk_raise_bash(desk, "c", "git push --force origin main");
	desk_press(desk, "Y");
	assert_changes(desk, "");
	desk_free(desk);
}

TEST(a_rule_counts_the_other_requests_that_it_would_approve)
{
	struct desk *desk = desk_new(100, 34);
	desk_raise_bash(desk, "a", "cargo test --lib");
	desk_raise_bash(desk, "b", "cargo test --doc");
	desk_raise_bash(desk, "c", "make");
	desk_ask(desk, "d", "[{\"id\":\"q\",\"question\":\"What name?\"}]");
	desk_press(desk, "A");
	assert_hides(desk, "It approves");
	desk_press(desk, RIGHT);
	assert_shows(desk, "It approves 1 other that waits.");
	desk_press(desk, ENTER);
	assert_changes(desk, "rule cargo test *;approved a;approved b;");
	desk_free(desk);
}

TEST(a_batch_names_the_folder_and_any_doubt)
{
	struct desk *desk = desk_new(50, 20);
	desk_raise_bash(desk, "a", "frobnicate --all");
	desk_press(desk, " ");
	desk_press(desk, "y");
	assert_shows(desk, "Approve 1 of 1 marked?");
	assert_shows(desk, "UNKNOWN  Fix the login test  ~/api");
	assert_shows(desk, "\n Risk ");
	desk_free(desk);
}

TEST(the_second_step_counts_the_reasons_that_it_leaves_out)
{
	struct desk *desk = desk_new(100, 40);
	desk_raise_bash(desk, "a", "rm -rf /srv/a /srv/b /srv/c /srv/d /srv/e");
	desk_press(desk, "y");
	assert_shows(desk, "2 more");
	desk_free(desk);
}

TEST(paging_shows_each_risky_line_together_with_its_carets)
{
	for (int lines = 0; lines < 12; lines++) {
		struct desk *desk = desk_new(40, 14);
		struct buf script = {0};
		for (int i = 0; i < lines; i++) {
			buf_add_str(&script, "echo line\n");
		}
		buf_add_str(&script, "git reset --hard");
		desk_raise_bash(desk, "a", script.data);
		for (int presses = 0; !desk_shows(desk, "^^^"); presses++) {
			assert_in_range(presses, 0, lines);
			desk_press(desk, "y");
		}
		const char *head = strstr(desk_screen(desk), "mode ask ");
		assert_non_null(head);
		assert_non_null(strstr(head, "git reset --hard"));
		buf_finish(&script);
		desk_free(desk);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_form_is_no_way_round_reading_an_approval),
		cmocka_unit_test(
			a_bypass_is_not_confirmed_over_a_risky_request_that_it_did_not_list),
		cmocka_unit_test(a_rule_counts_the_other_requests_that_it_would_approve),
		cmocka_unit_test(a_batch_names_the_folder_and_any_doubt),
		cmocka_unit_test(the_second_step_counts_the_reasons_that_it_leaves_out),
		cmocka_unit_test(paging_shows_each_risky_line_together_with_its_carets),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
