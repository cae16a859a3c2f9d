#include "fixture.h"

/* What each mode does, from `ask` to `bypass`: y approves and - asks. Frees the request. */
static void check_modes(struct request *request, const char *expected)
{
	struct policy *policy = policy_new();
	char actual[5] = "";
	for (enum mode mode = MODE_ASK; mode <= MODE_BYPASS; mode++) {
		struct ruling ruling = policy_judge(policy, mode, request, &test_masker, NOW_MS);
		actual[mode] = ruling.action == RULING_APPROVE ? 'y' : '-';
	}
	assert_string_equal(actual, expected);
	policy_free(policy);
	call_free(request);
}

static struct request *with_model(const char *command, enum model_state model)
{
	struct request *request = bash_of(command);
	request->model = model;
	return request;
}

static struct request *unwidened(const char *command, const char *preset)
{
	struct request *request = bash_of(command);
	request->access = ACCESS_UNCHANGED;
	str_set(&request->session->preset, preset);
	return request;
}

TEST(what_each_mode_settles)
{
	check_modes(bash_of("ls"), "-y-y");
	check_modes(bash_of("rm -rf ~"), "---y");
	check_modes(bash_of("frobnicate"), "---y");
	check_modes(bash_of("eval \"$X\""), "---y");
	check_modes(call_of("bash", "{\"command\":\"ls\",\"run_in_background\":true}"), "---y");
	check_modes(unwidened("rm -rf ~", "workspace-write"), "--yy");
	check_modes(unwidened("ls", "auto"), "-y-y");
	check_modes(call_of("bash", NULL), "----");
	check_modes(call_of("bash", "{\"command\":\"ls\",\"command\":\"pwd\"}"), "----");

	struct request *denied = bash_of("ls");
	denied->review_denial = xstrdup("");
	check_modes(denied, "---y");
	struct request *plan = bash_of("ls");
	plan->kind = KIND_PLAN;
	check_modes(plan, "----");
}

TEST(what_a_model_can_change)
{
	check_modes(with_model("ls", MODEL_ASKS), "---y");
	check_modes(with_model("ls", MODEL_FAILED), "---y");
	check_modes(with_model("ls", MODEL_THINKING), "---y");
	check_modes(with_model("frobnicate", MODEL_APPROVES), "-y-y");
	check_modes(with_model("rm -rf ~", MODEL_APPROVES), "---y");
	check_modes(with_model("eval \"$X\"", MODEL_APPROVES), "---y");

	struct policy *policy = policy_new();
	assert_int_equal(judge(policy, MODE_AUTO, with_model("ls", MODEL_ASKS)).hold,
			 HOLD_CLASSIFIER);
	assert_int_equal(judge(policy, MODE_AUTO, with_model("rm -rf ~", MODEL_ASKS)).hold,
			 HOLD_DANGER);
	assert_int_equal(judge(policy, MODE_ASK, bash_of("ls")).hold, HOLD_MODE);
	policy_free(policy);
}

TEST(a_session_follows_the_default_until_it_has_a_mode)
{
	struct policy *policy = policy_new();
	assert_int_equal(policy_mode(policy, "a", NOW_MS), MODE_ASK);
	set_mode(policy, NULL, MODE_AUTO, 0);
	set_mode(policy, "a", MODE_BYPASS, 0);
	set_mode(policy, "b", MODE_ASK, NOW_MS + MINUTE_MS);
	assert_int_equal(policy_mode(policy, NULL, NOW_MS), MODE_AUTO);
	assert_int_equal(policy_mode(policy, "c", NOW_MS), MODE_AUTO);
	assert_int_equal(policy_mode(policy, "b", NOW_MS), MODE_ASK);
	assert_int_equal(policy_mode(policy, "a", NOW_MS + 8 * HOUR_MS - 1), MODE_BYPASS);
	assert_int_equal(policy_mode(policy, "a", NOW_MS + 8 * HOUR_MS), MODE_AUTO);
	assert_int_equal(policy_next_expiry_ms(policy, NOW_MS), NOW_MS + MINUTE_MS);
	assert_int_equal(policy_next_expiry_ms(policy, NOW_MS + 8 * HOUR_MS), NEVER);

	char session[] = "a";
	const struct policy_change clear = {POLICY_CLEAR_MODE, .mode.session = session};
	assert_true(policy_apply(policy, &clear, &test_masker, NOW_MS, NULL));
	assert_int_equal(policy_mode(policy, "a", NOW_MS), MODE_AUTO);
	policy_free(policy);
}

static struct policy *copy_of(const struct policy *policy)
{
	cJSON *json = policy_to_json(policy);
	struct policy *copy = policy_from_json(json, NULL);
	cJSON_Delete(json);
	return copy;
}

/* Whether the change just made loosened, and whether undoing it would. Catches `*before` up. */
static void check_change(struct policy **before, const struct policy *after, bool loosens,
			 bool undoing_loosens)
{
	assert_int_equal(policy_loosens(*before, after, NOW_MS), loosens);
	assert_int_equal(policy_loosens(after, *before, NOW_MS), undoing_loosens);
	policy_free(*before);
	*before = copy_of(after);
}

TEST(which_changes_loosen)
{
	struct policy *before = policy_new();
	struct policy *policy = policy_new();
	add_rule(policy, RULE_ALLOW, "ls", &(struct rule){.expires_at_ms = NOW_MS + 5});
	check_change(&before, policy, true, false);
	add_rule(policy, RULE_ALLOW, "ls", &(struct rule){0});
	assert_int_equal(policy->rules.count, 1);
	check_change(&before, policy, true, false);
	add_rule(policy, RULE_DENY, "rm", NULL);
	check_change(&before, policy, false, true);
	set_mode(policy, NULL, MODE_AUTO, 0);
	check_change(&before, policy, true, false);
	set_mode(policy, NULL, MODE_BYPASS_EXCEPT_ESCALATION, 0);
	check_change(&before, policy, true, true);
	set_mode(policy, "a", MODE_ASK, NEVER);
	check_change(&before, policy, false, true);
	set_mode(policy, "a", MODE_ASK, NOW_MS + 5);
	check_change(&before, policy, true, false);
	check_change(&before, policy, false, false);
	policy_free(before);
	policy_free(policy);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_each_mode_settles),
		cmocka_unit_test(what_a_model_can_change),
		cmocka_unit_test(a_session_follows_the_default_until_it_has_a_mode),
		cmocka_unit_test(which_changes_loosen),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
