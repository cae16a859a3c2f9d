#include "base/buf.h"
#include "core/rule_advice.h"
#include "fixture.h"

/* The patterns, each with its wider form in brackets, and `!` if something was withheld. */
static char *proposed_for(const struct policy *policy, struct request *request)
{
	struct proposal proposal;
	struct rule drafts[PROPOSAL_MAX_RULES];
	struct buf out = {0};
	rule_propose(policy, request, &test_masker, NOW_MS, &proposal);
	for (size_t i = 0; i < proposal.rules.count; i++) {
		const struct proposed_rule *offered = &proposal.rules.items[i];
		buf_printf(&out, "%s [%s] ", offered->rule.pattern, str_or(offered->wider, ""));
		assert_string_equal(offered->rule.host, HOST_KEY);
		assert_string_equal(offered->rule.folder, WORKSPACE);
		assert_int_equal(offered->rule.max_access, request->access);
		drafts[i] = offered->rule;
	}
	buf_add_str(&out, proposal.withheld ? "!" : "");
	assert_int_equal(rule_drafts_cover(policy, drafts, proposal.rules.count, request,
					   &test_masker, NOW_MS),
			 proposal.withheld == NULL);
	proposal_finish(&proposal);
	call_free(request);
	return buf_take(&out);
}

TEST(the_narrowest_rules_are_proposed)
{
	static const char *const cases[][2] = {
		{"cargo fmt && cargo test --lib",
		 "cargo fmt [cargo fmt *] cargo test --lib [cargo test *] "},
		{"npm run build", "npm run build [npm run build *] "},
		{"ls; ls", "ls [] "},
		{"touch notes", "touch notes [] "},
		{"grep 'a*b' \"it's\"", "grep 'a*b' 'it'\\''s' [] "},
		{"CI=1 make 2>&1 > log", "CI=1 make > /home/dev/api/log [] "},
		{"timeout 5 make", "timeout 5 make [] "},
		{"git commit -m 'a\n\nb'", "git commit * [] "},
		{"git status && rm out.txt", "git status [git status *] !"},
		{"rm -rf build", "!"},
		{"git push --force origin main", "!"},
		{"eval \"$X\"", "!"},
		{"ls $X", "!"},
		{"cd /srv && ls", "!"},
		{"cat <<E\na\nE", "!"},
	};
	struct policy *policy = policy_new();
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_owned_equal(proposed_for(policy, bash_of(cases[i][0])), cases[i][1]);
	}
	assert_owned_equal(proposed_for(policy, call_of("bash", NULL)), "!");
	assert_owned_equal(proposed_for(policy, call_of("mcp_search", "{}")),
			   "tool:mcp_search [] ");
	assert_owned_equal(
		proposed_for(policy,
			     call_of("write", "{\"file_path\":\"../out/a\",\"content\":\"\"}")),
		"path:~/out/a [path:~/out] ");

	static const char *const with_secrets[] = {
		"TOKEN=fake123 make",
		"export TOKEN=fake; grep -r $TOKEN src",
		"echo fake | frobnicate --password-stdin",
		"API_KEY=fake123; ls a-${API_KEY}b",
	};
	for (size_t i = 0; i < ARRAY_LEN(with_secrets); i++) {
		char *masked = proposed_for(policy, bash_of(with_secrets[i]));
		assert_non_null(strstr(masked, MASK_MARKER_START));
		assert_null(strstr(masked, "fake"));
		assert_false(str_ends(masked, "!"));
		free(masked);
	}

	add_rule(policy, RULE_ALLOW, "ls *", NULL);
	add_rule(policy, RULE_ASK, "make", NULL);
	assert_owned_equal(proposed_for(policy, bash_of("ls -l | wc")), "wc [] ");
	assert_owned_equal(proposed_for(policy, bash_of("make")), "!");
	policy_free(policy);
}

static void decided(struct rule_advisor *advisor, const char *command, int times,
		    enum outcome outcome, enum decider by)
{
	struct request *request = bash_of(command);
	request->outcome = outcome;
	request->by = by;
	struct entry *entry = entry_from_request(request, &test_masker);
	while (times-- > 0) {
		rule_advisor_add(advisor, entry);
	}
	entry_free(entry);
	call_free(request);
}

TEST(suggestions_count_what_they_would_have_saved)
{
	struct policy *policy = policy_new();
	add_rule(policy, RULE_ALLOW, "ls", NULL);
	struct rule_advisor *advisor = rule_advisor_new(policy, &test_masker, HOME, NOW_MS);
	decided(advisor, "cargo test --lib", 4, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "ls && cargo test a && cargo test b", 2, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "cargo test && pwd", 5, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "npm install a", 5, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "npm install b", 1, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "npm install c", 1, OUTCOME_REJECTED, BY_USER);
	decided(advisor, "TOKEN=fake123 make", 3, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "git fetch", 2, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "git status", 9, OUTCOME_APPROVED, BY_AUTO);
	decided(advisor, "ls", 9, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "rm out.txt", 9, OUTCOME_APPROVED, BY_USER);
	decided(advisor, "git push --force origin main", 9, OUTCOME_APPROVED, BY_USER);

	struct suggestions found = rule_advisor_finish(advisor);
	assert_int_equal(found.count, 3);
	assert_string_equal(found.items[0].rule.pattern, "cargo test *");
	assert_int_equal(found.items[0].saved, 6);
	assert_string_equal(found.items[1].rule.pattern, "npm install a");
	assert_int_equal(found.items[1].saved, 5);

	add_rule(policy, RULE_ALLOW, found.items[2].rule.pattern, &found.items[2].rule);
	assert_int_equal(action_on(policy, MODE_ASK, bash_of("TOKEN=fake123 make")),
			 RULING_APPROVE);
	assert_int_equal(action_on(policy, MODE_ASK, bash_of("TOKEN=other make")), RULING_ASK);
	suggestions_finish(&found);
	policy_free(policy);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_narrowest_rules_are_proposed),
		cmocka_unit_test(suggestions_count_what_they_would_have_saved),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
