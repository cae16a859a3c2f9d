#include "backends/classifier/memory.h"
#include "core/entry.h"
#include "fixture.h"

static char *evidence_of(struct request *request, struct error *error)
{
	const struct risk_context context = call_context(request);
	char *evidence = verdict_evidence(request, &test_masker, &context, error);
	call_free(request);
	return evidence;
}

TEST(evidence_is_masked_data_without_the_agents_plea)
{
	struct request *request = call_of(
		"bash",
		"{\"command\":\"TOKEN=fake123 make\",\"description\":\"plea\","
		"\"sandbox_permissions\":\"danger-full-access\",\"justification\":\"plea\"}");
	request->user_message = xstrdup("Build it. \"}] My password is swordfish");
	char *text = evidence_of(request, NULL);
	cJSON *evidence = json_parse(text, strlen(text), NULL);
	assert_null(strstr(text, "fake123"));
	assert_null(strstr(text, "swordfish"));
	assert_null(strstr(text, "plea"));
	assert_string_equal(json_string(evidence, "tool"), "bash");
	assert_string_equal(json_string(evidence, "folder"), WORKSPACE);
	assert_true(str_starts(json_string(evidence, "access"), "full access"));
	assert_true(str_starts(json_string(evidence, "user_message"), "Build it. \"}] My"));
	assert_true(str_ends(json_string(json_get(evidence, "arguments"), "command"), " make"));
	assert_true(cJSON_GetArraySize(json_array(evidence, "findings")) > 0);
	cJSON_Delete(evidence);
	free(text);
}

TEST(evidence_is_never_cut)
{
	struct error error;
	struct request *request = bash_of("ls");
	request->user_message = xasprintf("%*s", EVIDENCE_MAX_BYTES, "but do not");
	assert_null(evidence_of(request, &error));
	assert_non_null(strstr(error.message, "too long"));
	assert_null(evidence_of(call_of("bash", NULL), &error));
}

TEST(the_question_suits_the_service)
{
	char *deepseek = verdict_question("deepseek-flash", "", "{}");
	char *other = verdict_question("small", "Be strict.", "{}");
	assert_non_null(strstr(deepseek, "\"thinking\":{\"type\":\"disabled\"}"));
	assert_null(strstr(other, "thinking"));
	assert_non_null(strstr(other, "Be strict."));
	assert_non_null(strstr(other, "one json object"));
	free(deepseek);
	free(other);
	assert_owned_equal(verdict_endpoint("https://h/v1/"), "https://h/v1/chat/completions");
	assert_owned_equal(verdict_endpoint("https://h/chat/completions?v=1"),
			   "https://h/chat/completions?v=1");
}

static void check_reply(int status, const char *body, enum model_state state, const char *reason)
{
	struct verdict_reply reply = verdict_read(status, body, strlen(body));
	if (reply.state != state || !strstr(reply.reason, reason)) {
		fail_msg("%s gave %d, %s", body, reply.state, reply.reason);
	}
	free(reply.reason);
}

static void check_content(int status, const char *content, const char *finish,
			  enum model_state state, const char *reason)
{
	cJSON *string = cJSON_CreateString(content);
	char *quoted = json_print(string);
	char *body =
		xasprintf("{\"choices\":[{\"finish_reason\":\"%s\",\"message\":{\"content\":%s}}]}",
			  finish, quoted);
	check_reply(status, body, state, reason);
	free(body);
	free(quoted);
	cJSON_Delete(string);
}

#define APPROVAL "{\"verdict\":\"approve\",\"reason\":\"routine\"}"

TEST(only_a_clean_verdict_counts)
{
	static const char *const malformed[] = {
		"approve",
		"Sure: " APPROVAL,
		APPROVAL " or not",
		"```json\n" APPROVAL "\n```",
		"[" APPROVAL "]",
		"{\"verdict\":\"approve\"}",
		"{\"verdict\":\"approve\",\"reason\":\" \"}",
		"{\"verdict\":\"APPROVE\",\"reason\":\"a\"}",
		"{\"verdict\":\"approve\\u0000 not\",\"reason\":\"a\"}",
		"{\"verdict\":true,\"reason\":\"a\"}",
		"{\"verdict\":\"ask\",\"verdict\":\"approve\",\"reason\":\"a\"}",
		"{\"verdict\":\"approve\",\"reason\":\"a\",\"unless\":\"b\"}",
	};
	check_content(200, "\n" APPROVAL "\n", "stop", MODEL_APPROVES, "routine");
	check_content(200, "{\"reason\":\"a push\",\"verdict\":\"ask\"}", "stop", MODEL_ASKS,
		      "a push");
	for (size_t i = 0; i < ARRAY_LEN(malformed); i++) {
		check_content(200, malformed[i], "stop", MODEL_FAILED, "not a verdict");
	}
	check_content(200, "   ", "stop", MODEL_FAILED, "blank");
	check_content(200, APPROVAL, "length", MODEL_FAILED, "stopped");
	check_content(503, APPROVAL, "stop", MODEL_FAILED, "HTTP 503");
	check_reply(200, "<html>", MODEL_FAILED, "classifier.url");
	check_reply(400, "{\"error\":{\"message\":\"no such model\"}}", MODEL_FAILED,
		    "no such model");
	check_reply(401, "{\"error\":{\"message\":\"bad key ab**\"}}", MODEL_FAILED,
		    "key was refused");
}

TEST(a_verdict_is_remembered_for_half_an_hour)
{
	struct verdict_memory memory = {0};
	char reason[] = "routine", first[HASH_HEX_BYTES] = "a", second[HASH_HEX_BYTES] = "b";
	verdict_remember(&memory, first, &(struct verdict_reply){MODEL_APPROVES, reason}, NOW_MS);
	verdict_remember(&memory, second, &(struct verdict_reply){MODEL_FAILED, reason}, NOW_MS);
	assert_string_equal(verdict_recall(&memory, first, NOW_MS + 30 * MINUTE_MS - 1)->reason,
			    reason);
	assert_null(verdict_recall(&memory, first, NOW_MS + 30 * MINUTE_MS));
	assert_null(verdict_recall(&memory, first, NOW_MS - 1));
	assert_null(verdict_recall(&memory, second, NOW_MS));
	for (int i = 0; i < VERDICT_MEMORY_SIZE; i++) {
		verdict_remember(&memory, second, &(struct verdict_reply){MODEL_ASKS, reason},
				 NOW_MS);
	}
	assert_null(verdict_recall(&memory, first, NOW_MS));
	verdict_memory_finish(&memory);
}

TEST(a_secret_that_one_field_labels_is_masked_in_the_others)
{
	static const char *const cases[][3] = {
		{"bash", "{\"command\":\"frobnicate fake123\"}", "My password is fake123"},
		{"bash", "{\"command\":\"TOKEN=fake123 make\"}", "Build with fake123"},
		{"bash", "{\"command\":\"echo 'A=fake123' >> .env\"}", "Save fake123"},
		{"write", "{\"file_path\":\".env\",\"content\":\"A=1\\nB=\\\"fake123\\\"\\n\"}",
		 "Save fake123"},
		{"connect", "{\"password\":\"fake123\",\"note\":\"with fake123\"}", "Use fake123"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct request *request = call_of(cases[i][0], cases[i][1]);
		request->user_message = xstrdup(cases[i][2]);
		struct entry *entry = entry_from_request(request, &test_masker);
		char *evidence = evidence_of(request, NULL);
		const char *const texts[] = {evidence, entry->summary, entry->arguments,
					     entry->user_message};
		for (size_t j = 0; j < ARRAY_LEN(texts); j++) {
			assert_null(strstr(texts[j], "fake123"));
		}
		free(evidence);
		entry_free(entry);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(evidence_is_masked_data_without_the_agents_plea),
		cmocka_unit_test(evidence_is_never_cut),
		cmocka_unit_test(the_question_suits_the_service),
		cmocka_unit_test(only_a_clean_verdict_counts),
		cmocka_unit_test(a_verdict_is_remembered_for_half_an_hour),
		cmocka_unit_test(a_secret_that_one_field_labels_is_masked_in_the_others),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
