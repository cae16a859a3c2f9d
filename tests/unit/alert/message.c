#include "tests/unit/unit.h"

#include "backends/alert/message.h"
#include "tests/unit/alert/sample.h"

static bool offers_approve(const struct sample *sample)
{
	struct message message = message_compose(&sample->happening, true);
	bool offered = message.offers_approve;
	assert_true(message.offers_reject);
	message_finish(&message);
	return offered;
}

TEST(by_default_there_is_no_command_path_or_button)
{
	struct sample sample;
	sample_init(&sample, "make install", RISK_MEDIUM);
	struct message message = message_compose(&sample.happening, false);
	assert_string_equal(message.title, "DSH needs an approval");
	assert_string_equal(message.body, "Medium risk · bash · wants full access · box");
	assert_false(message.offers_approve || message.offers_reject || message.urgent);
	message_finish(&message);
}

TEST(details_begin_with_the_command)
{
	struct sample sample;
	sample_init(&sample, "git push -f", RISK_HIGH);
	struct message message = message_compose(&sample.happening, true);
	assert_string_equal(message.body,
			    "git push -f\nHigh risk · bash · wants full access · box\n"
			    "Tidy /srv/api\n/srv/api");
	assert_true(message.urgent);
	message_finish(&message);
}

TEST(approve_is_only_for_low_and_medium_risk)
{
	struct sample sample;
	for (enum risk_level risk = RISK_LOW; risk <= RISK_CRITICAL; risk++) {
		sample_init(&sample, "make", risk);
		assert_int_equal(offers_approve(&sample), risk == RISK_LOW || risk == RISK_MEDIUM);
	}
}

TEST(approve_is_only_for_what_is_shown_whole)
{
	char longest[MESSAGE_COMMAND_BYTES + 2] = {0};
	struct sample sample;
	memset(longest, 'a', MESSAGE_COMMAND_BYTES);
	sample_init(&sample, longest, RISK_LOW);
	assert_true(offers_approve(&sample));
	sample.happening.shown_whole = false;
	assert_false(offers_approve(&sample));

	longest[MESSAGE_COMMAND_BYTES] = 'a';
	const char *const altered[] = {longest, "ls\npwd", "ls \x1b[2K", "echo 'a  b'", ""};
	for (size_t i = 0; i < ARRAY_LEN(altered); i++) {
		sample_init(&sample, altered[i], RISK_LOW);
		assert_false(offers_approve(&sample));
	}
}

TEST(only_a_waiting_approval_has_buttons)
{
	struct sample sample;
	sample_init(&sample, "make", RISK_LOW);
	sample.entry.kind = KIND_PLAN;
	struct message plan = message_compose(&sample.happening, true);
	assert_string_equal(plan.title, "DSH has a plan to review");
	assert_false(plan.offers_approve || plan.offers_reject);
	message_finish(&plan);

	sample_init(&sample, "make", RISK_LOW);
	sample.happening.kind = HAPPENING_SETTLED;
	sample.entry.outcome = OUTCOME_REJECTED;
	struct message result = message_compose(&sample.happening, true);
	assert_string_equal(result.title, "A request was rejected");
	assert_false(result.offers_approve || result.offers_reject);
	message_finish(&result);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(by_default_there_is_no_command_path_or_button),
		cmocka_unit_test(details_begin_with_the_command),
		cmocka_unit_test(approve_is_only_for_low_and_medium_risk),
		cmocka_unit_test(approve_is_only_for_what_is_shown_whole),
		cmocka_unit_test(only_a_waiting_approval_has_buttons),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
