#include "fixture.h"

#define PLAN                                                                                       \
	"[{\"id\":\"plan-review\",\"question\":\"Go?\",\"detail\":\"# Add a cache\\n1. x\","       \
	"\"options\":[{\"label\":\"Approve\"},{\"label\":\"Keep planning\"}],"                     \
	"\"intent\":{\"kind\":\"plan-review\",\"approve\":\"Approve\"}}]"

TEST(a_decision_is_recorded_then_sent_once_and_confirmed_by_the_host)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	struct request *request = open_command(f, "a", "ls");
	decide(f, request, DECISION_APPROVE, NULL);
	decide(f, request, DECISION_APPROVE, NULL);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 1);
	assert_int_equal(count_effects(f, EFFECT_REPLY), 0);
	recorded(f, request, RECORD_DONE);
	recorded(f, request, RECORD_DONE);
	assert_int_equal(count_effects(f, EFFECT_REPLY), 1);
	replied(f, request, REPLY_DELIVERED);
	assert_int_equal(request->outcome, OUTCOME_PENDING);
	closed(f, request, OUTCOME_APPROVED);
	assert_int_equal(last_effect(f, EFFECT_STORE)->entry->outcome, OUTCOME_APPROVED);
	assert_int_equal(last_effect(f, EFFECT_STORE)->entry->by, BY_USER);
	assert_int_equal(f->console->queue.count + f->console->closing.count, 0);
	fixture_free(f);
}

TEST(an_approval_needs_what_the_user_saw_and_the_second_step)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	struct request *request = open_call(f, "a", "bash", NULL);
	const unsigned seen = request->action_revision;
	SEND(f, .kind = EVENT_DECIDE, .decide = {request->key, seen, DECISION_APPROVE, true});
	SEND(f, .kind = EVENT_EVIDENCE, .evidence = {"a", "{\"command\":\"rm -rf ~\"}"});
	SEND(f, .kind = EVENT_DECIDE, .decide = {request->key, seen, DECISION_APPROVE, true});
	decide(f, request, DECISION_APPROVE, NULL);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 0);
	SEND(f, .kind = EVENT_DECIDE,
	     .decide = {request->key, request->action_revision, DECISION_APPROVE, true});
	assert_int_equal(count_effects(f, EFFECT_RECORD), 1);
	fixture_free(f);
}

TEST(a_rejection_that_loses_to_an_approval_raises_the_alarm_in_either_order)
{
	for (int receipt_first = 0; receipt_first < 2; receipt_first++) {
		struct fixture *f = fixture_new(ROLE_DASHBOARD);
		struct request *request = open_command(f, "a", "ls");
		decide(f, request, DECISION_REJECT, "use make");
		assert_true(str_starts(request->steer, CONSOLE_MESSAGE_PREFIX));
		assert_true(str_ends(request->steer, "use make"));
		recorded(f, request, RECORD_DONE);
		if (receipt_first) {
			replied(f, request, REPLY_DELIVERED);
		}
		closed(f, request, OUTCOME_APPROVED);
		replied(f, request, REPLY_TOO_LATE);
		assert_int_equal(request->by, BY_ELSEWHERE);
		wait_ms(f, HOUR_MS);
		assert_non_null(strstr(f->console->alarm.text, "APPROVED elsewhere"));
		assert_int_equal(count_alerts(f, HAPPENING_RACE_LOST), 1);
		SEND(f, .kind = EVENT_ACKNOWLEDGE, .key = NULL);
		assert_null(f->console->alarm.text);
		fixture_free(f);
	}
}

TEST(a_late_answer_is_not_credited_to_the_user)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	struct request *request = open_command(f, "a", "ls");
	decide(f, request, DECISION_APPROVE, NULL);
	recorded(f, request, RECORD_DONE);
	closed(f, request, OUTCOME_APPROVED);
	replied(f, request, REPLY_TOO_LATE);
	assert_int_equal(count_effects(f, EFFECT_RETRACT), 1);
	assert_int_equal(request->by, BY_ELSEWHERE);
	assert_non_null(strstr(f->console->notice.text, "Already settled"));
	fixture_free(f);
}

TEST(a_dropped_link_decides_nothing_and_the_replay_gives_one_row)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	struct request *request = open_command(f, "a", "ls");
	set_link(f, LINK_DOWN);
	decide(f, request, DECISION_REJECT, NULL);
	set_link(f, LINK_UP);
	decide(f, request, DECISION_APPROVE, NULL);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 0);
	assert_ptr_equal(open_command(f, "a", "ls"), request);
	assert_int_equal(f->console->queue.count, 1);
	assert_int_equal(count_alerts(f, HAPPENING_REQUEST), 1);
	decide(f, request, DECISION_APPROVE, NULL);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 1);
	fixture_free(f);
}

TEST(an_answer_that_was_lost_leaves_the_request_waiting)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	struct request *request = open_command(f, "a", "ls");
	decide(f, request, DECISION_APPROVE, NULL);
	recorded(f, request, RECORD_DONE);
	replied(f, request, REPLY_LOST);
	assert_true(request_waits(request));
	wait_ms(f, MINUTE_MS);
	assert_int_equal(count_effects(f, EFFECT_REPLY), 1);
	closed(f, request, OUTCOME_APPROVED);
	assert_int_equal(request->outcome, OUTCOME_APPROVED);
	assert_int_equal(request->by, BY_NOBODY);
	fixture_free(f);
}

TEST(an_interrupted_request_stays_until_acknowledged)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	struct request *request = open_command(f, "a", "ls");
	SEND(f, .kind = EVENT_CLOSED, .closed = {"a", OUTCOME_CANCELLED, .interrupted = true});
	wait_ms(f, DAY_MS);
	assert_int_equal(request->state, REQUEST_INTERRUPTED);
	assert_int_equal(f->console->queue.count, 1);
	assert_int_equal(console_waiting(f->console), 0);
	SEND(f, .kind = EVENT_ACKNOWLEDGE, .key = request->key);
	assert_int_equal(f->console->queue.count, 0);
	fixture_free(f);
}

TEST(only_a_person_at_the_dashboard_gets_past_a_broken_ledger)
{
	for (enum console_role role = ROLE_COMMAND; role <= ROLE_DASHBOARD; role += 2) {
		struct fixture *f = fixture_new(role);
		struct request *request = open_command(f, "a", "ls");
		decide(f, request, DECISION_APPROVE, NULL);
		recorded(f, request, RECORD_FAILED);
		assert_int_equal(count_effects(f, EFFECT_REPLY), role == ROLE_DASHBOARD);
		assert_string_equal(f->console->ledger_failure, "disk full");
		fixture_free(f);
	}
}

TEST(plans_are_approved_without_text_and_turned_down_with_it)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	struct request *first = open_questions(f, "a", PLAN);
	struct request *second = open_questions(f, "b", PLAN);
	assert_string_equal(first->summary, "Add a cache");
	decide(f, first, DECISION_APPROVE, NULL);
	decide(f, second, DECISION_REJECT, "smaller");
	assert_owned_equal(json_print(first->answers),
			   "[{\"id\":\"plan-review\",\"selected\":[\"Approve\"]}]");
	assert_owned_equal(json_print(second->answers),
			   "[{\"id\":\"plan-review\",\"selected\":[],\"custom\":\"smaller\"}]");
	recorded(f, second, RECORD_DONE);
	replied(f, second, REPLY_DELIVERED);
	closed(f, second, OUTCOME_ANSWERED);
	assert_int_equal(second->outcome, OUTCOME_REJECTED);
	assert_int_equal(second->by, BY_USER);
	fixture_free(f);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_decision_is_recorded_then_sent_once_and_confirmed_by_the_host),
		cmocka_unit_test(an_approval_needs_what_the_user_saw_and_the_second_step),
		cmocka_unit_test(
			a_rejection_that_loses_to_an_approval_raises_the_alarm_in_either_order),
		cmocka_unit_test(a_late_answer_is_not_credited_to_the_user),
		cmocka_unit_test(a_dropped_link_decides_nothing_and_the_replay_gives_one_row),
		cmocka_unit_test(an_answer_that_was_lost_leaves_the_request_waiting),
		cmocka_unit_test(an_interrupted_request_stays_until_acknowledged),
		cmocka_unit_test(only_a_person_at_the_dashboard_gets_past_a_broken_ledger),
		cmocka_unit_test(plans_are_approved_without_text_and_turned_down_with_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
