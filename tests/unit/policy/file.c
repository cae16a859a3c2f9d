#include "backends/file.h"
#include "backends/policy_file.h"
#include "base/path.h"
#include "fixture.h"

static char *read_text(const char *path)
{
	struct buf text = {0};
	assert_true(file_read(path, 1 << 20, &text, NULL));
	return buf_take(&text);
}

static char *write_policy(const struct folders *folders, const char *text)
{
	char *path = path_resolve(folders->state, POLICY_FILE_NAME);
	assert_true(file_replace(path, text, strlen(text), NULL));
	return path;
}

static struct policy *allow(const struct folders *folders, const char *pattern, struct error *error)
{
	const struct policy_change change = {POLICY_ADD_RULE, .rule.pattern = xstrdup(pattern)};
	struct policy *policy = policy_file_change(folders, &change, &test_masker, NOW_MS, error);
	free(change.rule.pattern);
	return policy;
}

TEST(version_1_is_read_and_written_back_alike)
{
	struct folders folders = {.state = scratch_new()};
	char *fixture = read_text("tests/unit/policy/policy-v1.json");
	struct buf as_saved_on_windows = {0};
	buf_add_str(&as_saved_on_windows, "\xef\xbb\xbf");
	for (const char *at = fixture; *at; at++) {
		buf_printf(&as_saved_on_windows, *at == '\n' ? "\r%c" : "%c", *at);
	}
	free(write_policy(&folders, as_saved_on_windows.data));

	struct policy *policy = policy_file_load(&folders, NULL);
	assert_int_equal(policy_mode(policy, "session-a", NOW_MS), MODE_BYPASS);
	assert_int_equal(policy_mode(policy, "session-b", NOW_MS), MODE_AUTO);
	assert_owned_equal(
		rule_describe(&policy->rules.items[0], HOME, NOW_MS),
		"allow git * (in ~/api, on 127.0.0.1:3080, up to workspace access, for 30m)");
	assert_owned_equal(rule_describe(&policy->rules.items[1], HOME, NOW_MS),
			   "deny path:~/notes (in session a)");
	cJSON *expected = json_parse(fixture, strlen(fixture), NULL);
	cJSON *written = policy_to_json(policy);
	assert_true(cJSON_Compare(expected, written, true));
	policy_free(policy);

	policy = allow(&folders, "ls", NULL);
	assert_int_equal(policy->rules.items[2].number, 8);
	policy_free(policy);
	cJSON_Delete(written);
	cJSON_Delete(expected);
	buf_finish(&as_saved_on_windows);
	free(fixture);
	scratch_remove(folders.state);
}

TEST(a_change_is_saved_without_its_secret)
{
	struct folders folders = {.state = scratch_new()};
	policy_free(allow(&folders, "TOKEN=fake123 make", NULL));
	policy_free(allow(&folders, "ls", NULL));
	char *path = path_resolve(folders.state, POLICY_FILE_NAME);
	char *text = read_text(path);
	assert_null(strstr(text, "fake123"));
	struct policy *policy = policy_file_load(&folders, NULL);
	assert_int_equal(policy->rules.count, 2);
	policy_free(policy);
	free(text);
	free(path);
	scratch_remove(folders.state);
}

#define WITH_RULE(more)                                                                            \
	"{\"version\":1,\"rules\":[{\"number\":1,\"effect\":\"allow\",\"pattern\":\"ls\"" more "}" \
	"]"                                                                                        \
	"}"

TEST(a_newer_or_broken_file_is_left_alone)
{
	static const char *const cases[][2] = {
		{"{\"version\":2,\"anything\":1}", "Upgrade"},
		{"", "not valid JSON"},
		{"{\"version\":1,\n\"rules\":[", "line 2"},
		{"[]", "not a JSON object"},
		{"{}", "\"version\""},
		{"{\"version\":1,\"modes\":[{\"mode\":\"yolo\"}]}", "not a mode"},
		{WITH_RULE(",\"foldr\":\"/a\""), "\"foldr\""},
		{WITH_RULE(",\"folder\":[\"/a\"]"), "\"folder\""},
		{WITH_RULE(",\"folder\":\"a\""), "whole path"},
		{WITH_RULE(",\"expires_at_ms\":\"soon\""), "\"expires_at_ms\""},
		{WITH_RULE(",\"expires_at_ms\":1e99"), "\"expires_at_ms\""},
		{WITH_RULE(",\"max_access\":\"all\""), "\"max_access\""},
		{WITH_RULE(",\"pattern\":\"*\""), "repeated"},
	};
	struct folders folders = {.state = scratch_new()};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct error error;
		char *path = write_policy(&folders, cases[i][0]);
		assert_null(policy_file_load(&folders, NULL));
		assert_null(allow(&folders, "ls", &error));
		assert_non_null(strstr(error.message, cases[i][1]));
		assert_non_null(strstr(error.message, path));
		assert_owned_equal(read_text(path), cases[i][0]);
		free(path);
	}
	scratch_remove(folders.state);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(version_1_is_read_and_written_back_alike),
		cmocka_unit_test(a_change_is_saved_without_its_secret),
		cmocka_unit_test(a_newer_or_broken_file_is_left_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
