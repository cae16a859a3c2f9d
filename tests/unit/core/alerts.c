#include "fixture.h"

TEST(alerts_follow_the_cadence_and_slow_down)
{
	static const int64_t due_s[] = {0, 25, 45, 60, 70, 75, 80};
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	const int64_t start_ms = f->now.steady_ms;
	open_command(f, "a", "ls");
	for (size_t i = 1; i < ARRAY_LEN(due_s); i++) {
		assert_int_equal(count_effects(f, EFFECT_CHIME), i);
		assert_int_equal(console_deadline_ms(f->console), start_ms + due_s[i] * SECOND_MS);
		wait_ms(f, console_deadline_ms(f->console) - f->now.steady_ms);
	}
	wait_ms(f, start_ms + 10 * MINUTE_MS - f->now.steady_ms);
	assert_int_equal(console_deadline_ms(f->console), start_ms + 15 * MINUTE_MS);
	fixture_free(f);
}

TEST(an_arrival_chimes_once_and_leaves_the_cadence_alone)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	open_command(f, "a", "ls");
	const int64_t next_ms = console_deadline_ms(f->console);
	wait_ms(f, 10 * SECOND_MS);
	open_command(f, "b", "rm -rf ~");
	open_command(f, "c", "ls");
	assert_int_equal(count_effects(f, EFFECT_CHIME), 2);
	assert_true(last_effect(f, EFFECT_CHIME)->chime.single);
	assert_int_equal(last_effect(f, EFFECT_CHIME)->chime.sound, SOUND_HIGH_RISK);
	assert_int_equal(count_alerts(f, HAPPENING_REQUEST), 3);
	assert_int_equal(console_deadline_ms(f->console), next_ms);
	fixture_free(f);
}

TEST(all_falls_silent_the_moment_nothing_waits)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	open_command(f, "a", "ls");
	SEND(f, .kind = EVENT_WITHDRAWN, .wire_id = "a");
	assert_int_equal(count_effects(f, EFFECT_SILENCE), 1);
	assert_int_equal(console_deadline_ms(f->console), NEVER);
	fixture_free(f);
}

TEST(a_snooze_covers_one_request_or_all_and_ends)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	struct request *request = open_command(f, "a", "ls");
	SEND(f, .kind = EVENT_SNOOZE, .snooze = {request->key, MINUTE_MS});
	wait_ms(f, MINUTE_MS - 1);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 1);
	wait_ms(f, 1);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 2);
	SEND(f, .kind = EVENT_SNOOZE, .snooze = {NULL, HOUR_MS});
	open_command(f, "b", "ls");
	wait_ms(f, HOUR_MS - 1);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 2);
	wait_ms(f, 1);
	assert_int_equal(count_alerts(f, HAPPENING_REQUEST), 2);
	fixture_free(f);
}

TEST(reminders_hold_off_while_keys_are_pressed)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	open_command(f, "a", "ls");
	wait_ms(f, 20 * SECOND_MS);
	SEND(f, .kind = EVENT_KEY_PRESSED);
	wait_ms(f, 24 * SECOND_MS);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 1);
	wait_ms(f, SECOND_MS);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 2);
	fixture_free(f);
}

TEST(each_kind_has_its_switch)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	SEND(f, .kind = EVENT_TURN_ENDED, .turn = {SESSION, 1, "completed"});
	assert_int_equal(count_effects(f, EFFECT_CHIME), 0);
	SEND(f, .kind = EVENT_TURN_ENDED, .turn = {SESSION, 2, "error", "quota"});
	assert_int_equal(count_alerts(f, HAPPENING_TURN_FAILED), 1);
	f->settings->alerts.on.turn_finished = true;
	f->settings->alerts.on.approval = false;
	SEND(f, .kind = EVENT_TURN_ENDED, .turn = {SESSION, 3, "completed"});
	open_command(f, "a", "ls");
	assert_int_equal(count_alerts(f, HAPPENING_TURN_FINISHED), 1);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 2);
	fixture_free(f);
}

TEST(a_link_is_called_lost_once_after_thirty_seconds)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	set_link(f, LINK_DOWN);
	wait_ms(f, 29 * SECOND_MS);
	set_link(f, LINK_CONNECTING);
	set_link(f, LINK_DOWN);
	assert_int_equal(count_alerts(f, HAPPENING_LINK_LOST), 0);
	wait_ms(f, HOUR_MS);
	assert_int_equal(count_alerts(f, HAPPENING_LINK_LOST), 1);
	fixture_free(f);
}

TEST(a_login_warns_three_days_before_it_ends)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	SEND(f, .kind = EVENT_LINK,
	     .link = {.state = LINK_UP, .login_expires_at_ms = f->now.wall_ms + 30 * DAY_MS});
	wait_ms(f, 27 * DAY_MS - 1);
	assert_null(f->console->notice.text);
	wait_ms(f, 1);
	assert_non_null(strstr(f->console->notice.text, "expires in 3d"));
	set_link(f, LINK_LOGIN_NEEDED);
	assert_int_equal(count_alerts(f, HAPPENING_LOGIN_EXPIRED), 1);
	fixture_free(f);
}

TEST(a_system_prompt_calls_like_a_request_and_cannot_be_approved)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	SEND(f, .kind = EVENT_SYSTEM_PROMPT, .system_prompt = {"5120.7", "Camera"});
	decide(f, f->console->queue.items[0], DECISION_APPROVE, NULL);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 0);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 1);
	SEND(f, .kind = EVENT_SYSTEM_PROMPT, .system_prompt = {"5120.7", NULL});
	assert_int_equal(console_waiting(f->console), 0);
	fixture_free(f);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(alerts_follow_the_cadence_and_slow_down),
		cmocka_unit_test(an_arrival_chimes_once_and_leaves_the_cadence_alone),
		cmocka_unit_test(all_falls_silent_the_moment_nothing_waits),
		cmocka_unit_test(a_snooze_covers_one_request_or_all_and_ends),
		cmocka_unit_test(reminders_hold_off_while_keys_are_pressed),
		cmocka_unit_test(each_kind_has_its_switch),
		cmocka_unit_test(a_link_is_called_lost_once_after_thirty_seconds),
		cmocka_unit_test(a_login_warns_three_days_before_it_ends),
		cmocka_unit_test(a_system_prompt_calls_like_a_request_and_cannot_be_approved),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
