/* Dialogs and forms. The commands here are text, and are never run. */
#include "desk.h"

#define SINGLE                                                                                     \
	"{\"id\":\"db\",\"question\":\"Which database?\",\"options\":[{\"label\":\" "              \
	"Lite\\u0000\"},{\"label\":\"PG\"}]}"
#define MULTIPLE                                                                                   \
	"{\"id\":\"os\",\"question\":\"Which "                                                     \
	"systems?\",\"multiSelect\":true,\"options\":[{\"label\":\"L\"},{\"label\":\"M\"},{"       \
	"\"label\":\"F\"}]}"
#define FREE "{\"id\":\"name\",\"question\":\"What name?\"}"

static const char force_push[] = "git push --force origin main";

static struct desk *with_command(const char *command)
{
	struct desk *desk = desk_new(100, 34);
	desk_raise_bash(desk, "a", command);
	return desk;
}

static struct desk *in_form(const char *questions)
{
	struct desk *desk = desk_new(80, 24);
	desk_ask(desk, "a", questions);
	desk_press(desk, ENTER);
	return desk;
}

TEST(high_risk_takes_y_and_then_capital_y)
{
	struct desk *desk = with_command(force_push);
	const char *const in_vain[] = {"Y", "y", "y", "Y", "y", ENTER, " ", "Y"};
	for (size_t i = 0; i < ARRAY_LEN(in_vain); i++) {
		desk_press(desk, in_vain[i]);
	}
	assert_changes(desk, "");
	desk_press(desk, "y");
	desk_press(desk, "Y");
	assert_changes(desk, "approved a;");
	desk_free(desk);
}

TEST(missing_arguments_take_the_second_step)
{
	struct desk *desk = desk_new(100, 30);
	desk_raise(desk, "a", "bash", NULL);
	desk_event(desk, (struct event){EVENT_EVIDENCE, .evidence = {.wire_id = "a"}});
	desk_press(desk, "y");
	assert_shows(desk, "without seeing the arguments");
	desk_press(desk, "Y");
	assert_changes(desk, "approved a;");
	desk_free(desk);
}

TEST(the_second_step_ends_with_its_request)
{
	struct desk *desk = with_command(force_push);
	desk_raise_bash(desk, "b", force_push);
	desk_press(desk, "y");
	desk_close(desk, "a", OUTCOME_CANCELLED);
	desk_wait(desk, 5000);
	desk_press(desk, "Y");
	assert_changes(desk, "");
	desk_free(desk);
}

TEST(a_reason_is_only_text_and_only_enter_sends_it)
{
	struct desk *desk = with_command("make");
	desk_press(desk, "N");
	desk_press(desk, "\177");
	desk_press(desk, ENTER);
	desk_press(desk, "y");
	desk_press(desk, PASTE("es\r\nq\r"));
	assert_changes(desk, "");
	desk_press(desk, ENTER);
	assert_changes(desk, "rejected a yes\nq;");
	desk_free(desk);
}

TEST(a_reason_outlives_its_request_and_reaches_no_other)
{
	struct desk *desk = with_command("make");
	desk_raise_bash(desk, "b", "make second");
	desk_press(desk, "N");
	desk_close(desk, "a", OUTCOME_APPROVED);
	desk_type(desk, "why" ENTER, 2000);
	assert_shows(desk, "> why");
	assert_shows(desk, "already settled");
	desk_type(desk, ESCAPE, 60);
	desk_type(desk, "y", 1000);
	assert_changes(desk, "");
	desk_free(desk);
}

TEST(a_batch_leaves_out_what_needs_the_second_step)
{
	struct desk *desk = with_command("make first");
	desk_raise_bash(desk, "b", force_push);
	desk_raise_bash(desk, "c", "make third");
	desk_raise_bash(desk, "d", "make fourth");
	desk_press(desk, " " DOWN " " DOWN " " DOWN);
	desk_press(desk, "y");
	assert_changes(desk, "");
	assert_shows(desk, "Approve 2 of 3 marked?");
	desk_press(desk, "y");
	assert_changes(desk, "approved a;approved c;");
	desk_press(desk, "n");
	desk_press(desk, "n");
	assert_changes(desk, "approved a;approved c;rejected b;");
	desk_free(desk);
}

TEST(a_key_for_marks_that_have_gone_names_no_other_request)
{
	struct desk *desk = with_command("make first");
	desk_raise_bash(desk, "b", "make second");
	desk_press(desk, " " DOWN);
	desk_close(desk, "a", OUTCOME_APPROVED);
	desk_type(desk, "y", 1000);
	assert_changes(desk, "");
	desk_free(desk);
}

TEST(a_label_goes_back_exactly_and_nothing_is_chosen_at_first)
{
	struct desk *desk = in_form("[" SINGLE "]");
	desk_press(desk, ENTER);
	desk_press(desk, "1");
	assert_changes(desk, "");
	desk_send(desk, ENTER);
	assert_changes(desk, "answered a [{\"id\":\"db\",\"selected\":[\" Lite\\u0000\"]}];");
	desk_free(desk);
}

TEST(several_questions_take_skips_ticks_and_words)
{
	struct desk *desk = in_form("[" SINGLE "," MULTIPLE "," FREE "]");
	desk_send(desk, "4" ENTER "132 4BSD" ENTER "yq 1" ENTER);
	assert_changes(desk, "answered a [{\"id\":\"db\",\"selected\":[]},"
			     "{\"id\":\"os\",\"selected\":[\"L\",\"F\"],\"custom\":\"BSD\"},"
			     "{\"id\":\"name\",\"selected\":[],\"custom\":\"yq 1\"}];");
	desk_free(desk);
}

TEST(a_question_that_was_passed_over_is_asked_again)
{
	struct desk *desk = in_form("[" SINGLE "," FREE "]");
	desk_send(desk, "\tx" ENTER);
	assert_changes(desk, "");
	assert_shows(desk, "Question 1 of 2");
	desk_free(desk);
}

TEST(a_question_shaped_like_an_approval_takes_y_and_no_free_text)
{
	struct desk *desk = in_form(
		"[{\"id\":\"q\",\"question\":\"Use "
		"Mail?\",\"options\":[{\"label\":\"No\"},{\"label\":\"Yes\"}],"
		"\"intent\":{\"kind\":\"approval\",\"approve\":\"Yes\",\"reject\":\"No\"}}]");
	assert_hides(desk, "Write an answer");
	desk_press(desk, ESCAPE);
	desk_press(desk, "y");
	assert_changes(desk, "answered a [{\"id\":\"q\",\"selected\":[\"Yes\"]}];");
	desk_free(desk);
}

TEST(the_cursor_sits_at_the_insertion_point)
{
	struct desk *desk = in_form("[" FREE "]");
	const int start = desk->canvas.cursor_col;
	desk_send(desk, "删除 build，保留 v2\033[D\033[D\033[D\033[D");
	assert_int_equal(desk->canvas.cursor_col, start + 14);
	assert_true(console_request(desk->console, desk->console->queue.items[0]->key)->typing);
	desk_press(desk, ESCAPE);
	assert_int_equal(desk->canvas.cursor_col, -1);
	assert_false(desk->console->queue.items[0]->typing);
	desk_free(desk);
}

TEST(a_bypass_says_what_it_will_approve_and_takes_the_second_step)
{
	struct desk *desk = with_command(force_push);
	desk_press(desk, "m");
	assert_shows(desk, "danger-full-access (NO SANDBOX)");
	desk_press(desk, DOWN DOWN DOWN DOWN ENTER);
	desk_press(desk, ENTER);
	assert_shows(desk, "Switch to bypass for 8h?");
	assert_shows(desk, "will be approved at once");
	desk_press(desk, ENTER);
	assert_changes(desk, "");
	desk_press(desk, "Y");
	assert_changes(desk, "mode bypass;approved a;");
	desk_free(desk);
}

TEST(typing_closes_a_picker)
{
	struct desk *desk = with_command("make");
	desk_press(desk, "m");
	desk_type(desk, "ake" ENTER, 100);
	assert_hides(desk, "follow the default");
	assert_changes(desk, "");
	desk_free(desk);
}

TEST(a_rule_is_shown_and_can_be_edited_before_it_is_saved)
{
	struct desk *desk = with_command("cargo test --lib");
	assert_shows(desk, "A always");
	desk_press(desk, "A");
	assert_shows(desk, "> cargo test --lib");
	assert_shows(desk, "~/api");
	assert_changes(desk, "");
	desk_press(desk, UP "\027*");
	desk_press(desk, ENTER);
	assert_changes(desk, "rule cargo test *;approved a;");
	desk_free(desk);
}

TEST(no_rule_is_offered_for_a_destructive_or_opaque_command)
{
	const char *const commands[] = {"rm -rf ~", "$(cat next)"};
	for (size_t i = 0; i < ARRAY_LEN(commands); i++) {
		struct desk *desk = with_command(commands[i]);
		assert_hides(desk, "A always");
		desk_press(desk, "A");
		assert_shows(desk, "No rule is offered");
		assert_false(ui_is_busy(desk->ui));
		assert_changes(desk, "");
		desk_free(desk);
	}
}

TEST(a_pasted_login_is_hidden_and_waits_for_enter)
{
	struct desk *desk = desk_new(80, 24);
	desk_event(desk,
		   (struct event){EVENT_LINK, .link = {LINK_LOGIN_NEEDED, .retry_in_ms = NEVER}});
	desk_press(desk, PASTE("http://box/?token=fake123\n"));
	assert_shows(desk, "Log in to box");
	assert_hides(desk, "fake123");
	assert_changes(desk, "");
	desk_press(desk, ENTER);
	assert_changes(desk, "login 0 http://box/?token=fake123;");
	desk_free(desk);
}

TEST(a_held_change_is_accepted_only_as_it_was_shown)
{
	struct desk *desk = desk_new(80, 24);
	desk->held_change = "hook.command";
	desk_press(desk, "!");
	assert_shows(desk, "hook.command");
	desk->held_change = "hook.command, classifier.url";
	desk_press(desk, "Y");
	assert_changes(desk, "");
	desk_press(desk, "!");
	desk_press(desk, "Y");
	assert_changes(desk, "accepted change;");
	desk_free(desk);
}

TEST(an_alarm_stays_until_it_is_acknowledged)
{
	struct desk *desk = desk_new(80, 24);
	desk_event(desk, (struct event){EVENT_NOTICE, .notice = {NOTICE_ALARM, "It ran anyway."}});
	desk_wait(desk, HOUR_MS);
	desk_press(desk, ESCAPE);
	assert_shows(desk, "It ran anyway.");
	desk_press(desk, "!");
	desk_press(desk, "y");
	assert_hides(desk, "It ran anyway.");
	desk_free(desk);
}

TEST(snooze_is_for_all_or_for_one)
{
	struct desk *desk = with_command("make");
	desk_press(desk, "z");
	desk_press(desk, DOWN ENTER);
	desk_press(desk, "z");
	desk_press(desk, DOWN ENTER);
	assert_changes(desk, "snooze one;snooze all;");
	assert_shows(desk, "snoozed");
	desk_free(desk);
}

TEST(a_form_keeps_its_draft_for_its_own_request)
{
	struct desk *desk = in_form("[" SINGLE "," FREE "]");
	desk_ask(desk, "b", "[" FREE "]");
	desk_press(desk, "2" ENTER "half");
	desk_press(desk, ESCAPE);
	desk_press(desk, DOWN);
	desk_press(desk, ENTER);
	assert_shows(desk, "Enter send");
	assert_hides(desk, "half");
	desk_press(desk, ESCAPE);
	desk_press(desk, UP);
	desk_type(desk, ENTER ENTER ENTER, 1000);
	assert_changes(desk, "");
	assert_shows(desk, "This is your draft.");
	desk_press(desk, RIGHT ENTER);
	assert_changes(desk, "answered a [{\"id\":\"db\",\"selected\":[\"PG\"]},"
			     "{\"id\":\"name\",\"selected\":[],\"custom\":\"half\"}];");
	desk_free(desk);
}

TEST(a_reason_keeps_its_draft_for_its_own_request)
{
	struct desk *desk = with_command("make first");
	desk_raise_bash(desk, "b", "make second");
	const char *const keys[] = {"N",    "too ", ESCAPE, DOWN,   "N",  "other",
				    ESCAPE, UP,     "N",    "slow", ENTER};
	for (size_t i = 0; i < ARRAY_LEN(keys); i++) {
		desk_press(desk, keys[i]);
	}
	assert_changes(desk, "rejected a too slow;");
	desk_free(desk);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(high_risk_takes_y_and_then_capital_y),
		cmocka_unit_test(missing_arguments_take_the_second_step),
		cmocka_unit_test(the_second_step_ends_with_its_request),
		cmocka_unit_test(a_reason_is_only_text_and_only_enter_sends_it),
		cmocka_unit_test(a_reason_outlives_its_request_and_reaches_no_other),
		cmocka_unit_test(a_batch_leaves_out_what_needs_the_second_step),
		cmocka_unit_test(a_key_for_marks_that_have_gone_names_no_other_request),
		cmocka_unit_test(a_label_goes_back_exactly_and_nothing_is_chosen_at_first),
		cmocka_unit_test(several_questions_take_skips_ticks_and_words),
		cmocka_unit_test(a_question_that_was_passed_over_is_asked_again),
		cmocka_unit_test(a_question_shaped_like_an_approval_takes_y_and_no_free_text),
		cmocka_unit_test(the_cursor_sits_at_the_insertion_point),
		cmocka_unit_test(a_bypass_says_what_it_will_approve_and_takes_the_second_step),
		cmocka_unit_test(typing_closes_a_picker),
		cmocka_unit_test(a_rule_is_shown_and_can_be_edited_before_it_is_saved),
		cmocka_unit_test(no_rule_is_offered_for_a_destructive_or_opaque_command),
		cmocka_unit_test(a_pasted_login_is_hidden_and_waits_for_enter),
		cmocka_unit_test(a_held_change_is_accepted_only_as_it_was_shown),
		cmocka_unit_test(an_alarm_stays_until_it_is_acknowledged),
		cmocka_unit_test(snooze_is_for_all_or_for_one),
		cmocka_unit_test(a_form_keeps_its_draft_for_its_own_request),
		cmocka_unit_test(a_reason_keeps_its_draft_for_its_own_request),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
