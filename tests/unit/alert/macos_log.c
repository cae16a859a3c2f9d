#include "tests/unit/unit.h"

#include "backends/alert/macos_log.h"
#include "base/alloc.h"

#define TCC "2026-11-03 08:00:01.250 Df tccd[300:1f00] [com.apple.TCC:access] "
#define AGENT "2026-11-03 08:05:00.500 Df SecurityAgent[800:2e00] [com.apple.Authorization:x] "
#define PROMPTING TCC "AUTHREQ_PROMPTING: msgID=41.9, service=kTCCServiceMicrophone, "

static struct macos_line parse(enum macos_prompt prompt, const char *line)
{
	struct strlist apps = {0};
	strlist_add(&apps, "");
	strlist_add(&apps, "com.deepseek.dsh");
	strlist_add(&apps, "DeepSeek Harness");
	struct macos_line parsed = macos_log_parse(prompt, line, &apps);
	strlist_finish(&apps);
	return parsed;
}

TEST(a_privacy_prompt_counts_only_for_a_listed_app)
{
	struct macos_line line = parse(MACOS_PRIVACY, PROMPTING "subject=Sub:{com.deepseek.dsh}");
	assert_int_equal(line.change, MACOS_OPENED);
	assert_string_equal(line.id, "41.9");
	assert_string_equal(line.service, "Microphone");
	assert_int_equal(parse(MACOS_PRIVACY, PROMPTING "path=/deepseek harness.app").change,
			 MACOS_OPENED);
	assert_int_equal(parse(MACOS_PRIVACY, PROMPTING "subject=Sub:{org.other}").change,
			 MACOS_NOTHING);
}

TEST(any_result_closes_its_prompt)
{
	struct macos_line line =
		parse(MACOS_PRIVACY, TCC "AUTHREQ_RESULT: msgID=41.9, authValue=0,");
	assert_int_equal(line.change, MACOS_CLOSED);
	assert_string_equal(line.id, "41.9");
	assert_int_equal(parse(MACOS_PRIVACY, PROMPTING "com.deepseek.dsh /AUTHREQ_RESULT").change,
			 MACOS_OPENED);
}

TEST(admin_sheets_open_and_close)
{
	const struct {
		const char *line;
		enum macos_change change;
	} cases[] = {
		{AGENT "Using modern UI", MACOS_OPENED},
		{AGENT "SC confirmation dialog detected", MACOS_OPENED},
		{AGENT "<dialogID: com.apple.SecurityAgent.ExecuteWithPrivileges", MACOS_CLOSED},
		{AGENT "Authorization FAILED", MACOS_CLOSED},
		{AGENT "User cancelled", MACOS_CLOSED},
		{AGENT "window shown", MACOS_NOTHING},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_int_equal(parse(MACOS_ADMIN, cases[i].line).change, cases[i].change);
	}
}

TEST(the_banner_and_broken_lines_mean_nothing)
{
	const char *const lines[] = {
		"Filtering the log data using \"AUTHREQ_RESULT msgID=1\"",
		TCC "AUTHREQ_RESULT: msgID=, authValue=2",
		TCC "AUTHREQ_PROMPTING: msgID=3.1, subject=com.deepseek.dsh",
		TCC "msgID=3.1",
		"",
	};
	for (size_t i = 0; i < ARRAY_LEN(lines); i++) {
		assert_int_equal(parse(MACOS_PRIVACY, lines[i]).change, MACOS_NOTHING);
	}
}

TEST(an_unknown_service_keeps_its_name)
{
	assert_owned_equal(macos_log_label(MACOS_PRIVACY, "Camera"),
			   "macOS asks for permission: the camera");
	assert_owned_equal(macos_log_label(MACOS_PRIVACY, "Motion"),
			   "macOS asks for permission: Motion");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_privacy_prompt_counts_only_for_a_listed_app),
		cmocka_unit_test(any_result_closes_its_prompt),
		cmocka_unit_test(admin_sheets_open_and_close),
		cmocka_unit_test(the_banner_and_broken_lines_mean_nothing),
		cmocka_unit_test(an_unknown_service_keeps_its_name),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
