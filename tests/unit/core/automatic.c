#include "fixture.h"

static void verdict(struct fixture *f, const struct request *request, enum model_state state)
{
	SEND(f, .kind = EVENT_VERDICT, .verdict = {request->key, state, "model", "because"});
}

TEST(what_a_mode_settles_is_silent_and_tells_the_agent_once)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	set_mode(f, MODE_AUTO);
	struct request *first = open_command(f, "a", "ls");
	recorded(f, first, RECORD_DONE);
	assert_non_null(strstr(first->steer, "\"auto\""));
	replied(f, first, REPLY_DELIVERED);
	closed(f, first, OUTCOME_APPROVED);
	assert_int_equal(first->by, BY_AUTO);
	assert_int_equal(count_effects(f, EFFECT_TOLD), 1);
	struct request *second = open_command(f, "b", "ls");
	SEND(f, .kind = EVENT_RECORDED, .recorded = {second->key, RECORD_DONE, NULL, MODE_AUTO});
	assert_null(second->steer);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 0);
	fixture_free(f);
}

TEST(nothing_is_automatic_until_the_folder_is_known)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	set_mode(f, MODE_BYPASS);
	SEND(f, .kind = EVENT_OPENED,
	     .opened = {"a", "other", .tool = "bash", .arguments = "{\"command\":\"ls\"}"});
	SEND(f, .kind = EVENT_CONTEXT, .wire_id = "a");
	wait_ms(f, 2 * SECOND_MS);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 0);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 1);
	SEND(f, .kind = EVENT_SESSION, .session = {.id = "other", .cwd = "/srv/app"});
	assert_int_equal(count_effects(f, EFFECT_RECORD), 1);
	fixture_free(f);
}

TEST(a_mode_that_ends_while_its_decision_is_recorded_sends_nothing)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	set_mode(f, MODE_BYPASS);
	struct request *request = open_command(f, "a", "ls");
	set_mode(f, MODE_ASK);
	recorded(f, request, RECORD_DONE);
	assert_int_equal(count_effects(f, EFFECT_REPLY), 0);
	assert_int_equal(count_effects(f, EFFECT_RETRACT), 1);
	assert_true(request_waits(request));
	fixture_free(f);
}

TEST(a_bypass_runs_out)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	set_mode(f, MODE_BYPASS);
	assert_int_equal(console_deadline_ms(f->console), f->now.steady_ms + 8 * HOUR_MS);
	wait_ms(f, 8 * HOUR_MS);
	assert_true(request_waits(open_command(f, "a", "ls")));
	fixture_free(f);
}

TEST(a_dashboard_asks_before_a_bypass_settles_the_backlog)
{
	for (int accepted = 0; accepted < 2; accepted++) {
		struct fixture *f = fixture_connecting(ROLE_DASHBOARD);
		set_mode(f, MODE_BYPASS);
		struct request *old = open_command(f, "a", "ls");
		SEND(f, .kind = EVENT_SYNCED);
		assert_false(request_waits(open_command(f, "b", "ls")));
		assert_true(request_waits(old));
		assert_int_equal(f->console->backlog_question, 1);
		SEND(f, .kind = EVENT_BACKLOG, .accepted = accepted);
		assert_int_equal(request_waits(old), !accepted);
		assert_int_equal(f->console->backlog_question, 0);
		fixture_free(f);
	}
}

TEST(a_broken_ledger_stops_automatic_approvals_and_calls_a_person)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	set_mode(f, MODE_BYPASS);
	struct request *request = open_command(f, "a", "ls");
	recorded(f, request, RECORD_FAILED);
	assert_int_equal(count_effects(f, EFFECT_REPLY), 0);
	assert_int_equal(count_alerts(f, HAPPENING_REQUEST), 1);
	wait_ms(f, 5 * SECOND_MS);
	recorded(f, request, RECORD_DONE);
	recorded(f, request, RECORD_DONE);
	assert_int_equal(count_effects(f, EFFECT_REPLY), 1);
	assert_null(f->console->ledger_failure);
	fixture_free(f);
}

TEST(a_console_takes_over_when_another_does_not_follow_through)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	add_rule(f, RULE_DENY, "ls *");
	struct request *request = open_command(f, "a", "ls -l");
	assert_non_null(strstr(request->steer, "deny ls *"));
	recorded(f, request, RECORD_TAKEN);
	wait_ms(f, 2 * SECOND_MS);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 1);
	wait_ms(f, SECOND_MS);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 2);
	assert_int_equal(count_effects(f, EFFECT_CHIME), 0);
	fixture_free(f);
}

TEST(a_model_clears_only_what_is_routine_or_an_unrecognised_program)
{
	static const struct {
		const char *command;
		enum model_state model;
		bool approved;
	} cases[] = {
		{"ls", MODEL_APPROVES, true},        {"ls", MODEL_ASKS, false},
		{"ls", MODEL_FAILED, false},         {"frobnicate -x", MODEL_APPROVES, true},
		{"$(cat x)", MODEL_APPROVES, false}, {"rm -rf ~", MODEL_APPROVES, false},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct fixture *f = fixture_new(ROLE_WATCH);
		f->settings->classifier.enabled = true;
		set_mode(f, MODE_AUTO);
		struct request *request = open_command(f, "a", cases[i].command);
		assert_int_equal(count_effects(f, EFFECT_CLASSIFY), 1);
		assert_true(request_waits(request));
		verdict(f, request, cases[i].model);
		verdict(f, request, MODEL_APPROVES);
		assert_int_equal(count_effects(f, EFFECT_RECORD), cases[i].approved);
		assert_int_equal(count_effects(f, EFFECT_CHIME), !cases[i].approved);
		fixture_free(f);
	}
}

TEST(a_timeout_never_approves_danger_and_names_itself)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	f->settings->timeout.after_ms = MINUTE_MS;
	f->settings->timeout.action = TIMEOUT_APPROVE;
	struct request *routine = open_command(f, "a", "ls");
	struct request *danger = open_command(f, "b", "rm -rf ~");
	struct request *unknown = open_command(f, "c", "frobnicate");
	struct request *question = open_questions(f, "d", "[{\"id\":\"q\",\"question\":\"?\"}]");
	wait_ms(f, MINUTE_MS);
	assert_int_equal(routine->intended, OUTCOME_APPROVED);
	assert_int_equal(danger->intended, OUTCOME_REJECTED);
	assert_int_equal(unknown->intended, OUTCOME_REJECTED);
	assert_int_equal(danger->by, BY_TIMEOUT);
	assert_non_null(strstr(danger->steer, "Nobody answered"));
	assert_true(request_waits(question));
	fixture_free(f);
}

TEST(a_countdown_pauses_while_the_user_types)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	f->settings->timeout.after_ms = MINUTE_MS;
	strlist_add(&f->settings->timeout.tools, "ask_user_question");
	struct request *request = open_questions(f, "a", "[{\"id\":\"q\",\"question\":\"?\"}]");
	wait_ms(f, 40 * SECOND_MS);
	SEND(f, .kind = EVENT_TYPING, .typing = {request->key, true});
	wait_ms(f, HOUR_MS);
	SEND(f, .kind = EVENT_TYPING, .typing = {request->key, false});
	wait_ms(f, 20 * SECOND_MS - 1);
	assert_true(request_waits(request));
	wait_ms(f, 1);
	assert_int_equal(request->intended, OUTCOME_DISMISSED);
	fixture_free(f);
}

TEST(a_script_that_the_agent_wrote_is_never_automatic)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	set_mode(f, MODE_AUTO);
	SEND(f, .kind = EVENT_SEARCHED, .searched = {SESSION, true});
	assert_false(request_waits(open_command(f, "a", "make test")));
	SEND(f, .kind = EVENT_TOOL_CALLED,
	     .call = {SESSION, "write", "{\"file_path\":\"Makefile\",\"content\":\"x\"}"});
	struct request *request = open_command(f, "b", "make test");
	assert_true(request_waits(request));
	assert_true(request->rating.opaque);
	fixture_free(f);
}

TEST(project_code_waits_for_the_whole_log_and_asks_without_it)
{
	for (int whole = 0; whole < 2; whole++) {
		struct fixture *f = fixture_new(ROLE_WATCH);
		set_mode(f, MODE_AUTO);
		assert_false(request_waits(open_command(f, "a", "ls")));
		assert_int_equal(count_effects(f, EFFECT_SEARCH), 0);
		struct request *request = open_command(f, "b", "make test");
		assert_int_equal(count_effects(f, EFFECT_SEARCH), 1);
		assert_true(request_waits(request));
		SEND(f, .kind = EVENT_SEARCHED, .searched = {SESSION, whole});
		assert_int_equal(request_waits(request), !whole);
		fixture_free(f);
	}
}

TEST(a_script_that_a_subagent_wrote_is_never_automatic)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	set_mode(f, MODE_AUTO);
	SEND(f, .kind = EVENT_SEARCHED, .searched = {SESSION, true});
	SEND(f, .kind = EVENT_SESSION,
	     .session = {.id = "child", .parent_id = SESSION, .subagent = TRI_YES});
	SEND(f, .kind = EVENT_TOOL_CALLED,
	     .call = {"child", "write", "{\"file_path\":\"Makefile\",\"content\":\"x\"}"});
	assert_true(request_waits(open_command(f, "a", "make test")));
	fixture_free(f);
}

TEST(the_disk_is_looked_at_again_when_the_paths_become_known)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	f->console->hosts.items[0]->may_be_local = true;
	struct request *request = open_call(f, "a", "bash", NULL);
	SEND(f, .kind = EVENT_EVIDENCE, .evidence = {"a"});
	SEND(f, .kind = EVENT_EVIDENCE, .evidence = {"a", "{\"command\":\"touch ~/a\"}"});
	assert_int_equal(count_effects(f, EFFECT_LOOK), 1);
	const unsigned looked_at = request->action_revision;
	SEND(f, .kind = EVENT_HOST_FACTS, .facts = {.home = "/home/other"});
	SEND(f, .kind = EVENT_LOOKED, .looked = {request->key, looked_at});
	assert_false(request_has_all_evidence(request));
	assert_int_equal(count_effects(f, EFFECT_LOOK), 2);
	fixture_free(f);
}

TEST(a_person_is_called_when_the_ledger_never_lets_us_decide)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	set_mode(f, MODE_BYPASS);
	struct request *request = open_command(f, "a", "ls");
	for (int i = 0; i < 5; i++) {
		recorded(f, request, RECORD_TAKEN);
		wait_ms(f, 3 * SECOND_MS);
	}
	assert_int_equal(count_alerts(f, HAPPENING_REQUEST), 1);
	fixture_free(f);
}

TEST(a_declined_backlog_stays_declined_when_the_policy_comes_back)
{
	struct fixture *f = fixture_connecting(ROLE_DASHBOARD);
	set_mode(f, MODE_BYPASS);
	struct request *old = open_command(f, "a", "ls");
	SEND(f, .kind = EVENT_SYNCED);
	SEND(f, .kind = EVENT_BACKLOG, .accepted = false);
	struct policy *doubt = policy_in_doubt();
	console_configure(f->console, f->settings, doubt, f->now, &f->effects);
	console_configure(f->console, f->settings, f->policy, f->now, &f->effects);
	assert_true(request_waits(old));
	policy_free(doubt);
	fixture_free(f);
}

TEST(the_notice_of_a_lost_race_holds_no_secret)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	add_rule(f, RULE_DENY, "cat *");
	struct request *request = open_command(f, "a", "cat > .env <<E\nA=fake123\nE");
	recorded(f, request, RECORD_DONE);
	replied(f, request, REPLY_TOO_LATE);
	closed(f, request, OUTCOME_APPROVED);
	assert_non_null(strstr(f->console->alarm.text, "cat > .env"));
	assert_null(strstr(f->console->alarm.text, "fake123"));
	fixture_free(f);
}

TEST(a_model_that_is_switched_off_clears_nothing)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	f->settings->classifier.enabled = true;
	const struct request *request = open_command(f, "a", "frobnicate -x");
	verdict(f, request, MODEL_APPROVES);
	f->settings->classifier.enabled = false;
	set_mode(f, MODE_AUTO);
	assert_true(request_waits(request));
	fixture_free(f);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_a_mode_settles_is_silent_and_tells_the_agent_once),
		cmocka_unit_test(nothing_is_automatic_until_the_folder_is_known),
		cmocka_unit_test(a_mode_that_ends_while_its_decision_is_recorded_sends_nothing),
		cmocka_unit_test(a_bypass_runs_out),
		cmocka_unit_test(a_dashboard_asks_before_a_bypass_settles_the_backlog),
		cmocka_unit_test(a_broken_ledger_stops_automatic_approvals_and_calls_a_person),
		cmocka_unit_test(a_console_takes_over_when_another_does_not_follow_through),
		cmocka_unit_test(a_model_clears_only_what_is_routine_or_an_unrecognised_program),
		cmocka_unit_test(a_timeout_never_approves_danger_and_names_itself),
		cmocka_unit_test(a_countdown_pauses_while_the_user_types),
		cmocka_unit_test(a_script_that_the_agent_wrote_is_never_automatic),
		cmocka_unit_test(project_code_waits_for_the_whole_log_and_asks_without_it),
		cmocka_unit_test(a_script_that_a_subagent_wrote_is_never_automatic),
		cmocka_unit_test(the_disk_is_looked_at_again_when_the_paths_become_known),
		cmocka_unit_test(a_person_is_called_when_the_ledger_never_lets_us_decide),
		cmocka_unit_test(a_declined_backlog_stays_declined_when_the_policy_comes_back),
		cmocka_unit_test(the_notice_of_a_lost_race_holds_no_secret),
		cmocka_unit_test(a_model_that_is_switched_off_clears_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
