#include "base/json.h"
#include "base/buf.h"
#include "tests/unit/unit.h"

static char *round_trip(const char *text, struct json_report *report)
{
	cJSON *value = json_parse(text, strlen(text), report);
	char *printed = value == NULL ? xstrdup("refused") : json_print(value);
	cJSON_Delete(value);
	return printed;
}

TEST(odd_strings_go_back_as_they_came)
{
	static const char *const documents[] = {
		"\"ls\\u0000; touch x\"", "{\"a\\u0000b\":1,\"a\":2}", "[\"\\ud83d\",\"\\udc00x\"]",
		"\"\\\\u0000\"",          "\"\\u202e\\u009b\\u001b\"", "\"删除 😀\"",
		"\"\\udb40\\udc41\"",
	};
	for (size_t i = 0; i < ARRAY_LEN(documents); i++) {
		assert_owned_equal(round_trip(documents[i], NULL), documents[i]);
	}
	assert_owned_equal(round_trip("\"\\ud83d\\ude00\"", NULL), "\"😀\"");
}

TEST(what_node_refuses_is_refused)
{
	static const char *const documents[] = {
		"", "\"a\\uZZZZb\"", "{} x", "\"a\x1b\"", "[1,\x01 2]", "\"open", "\"a\\", "]",
	};
	for (size_t i = 0; i < ARRAY_LEN(documents); i++) {
		assert_owned_equal(round_trip(documents[i], NULL), "refused");
	}
}

TEST(the_last_duplicate_key_wins)
{
	struct json_report report;
	assert_owned_equal(round_trip("[{\"c\":\"ls\",\"C\":1,\"\\u0063\":\"rm\"}]", &report),
			   "[{\"C\":1,\"c\":\"rm\"}]");
	assert_true(report.duplicate_keys);
	assert_owned_equal(round_trip("{\"a\":{\"a\":1}}", &report), "{\"a\":{\"a\":1}}");
	assert_false(report.duplicate_keys);
}

TEST(deep_nesting_is_reported_and_the_rest_survives)
{
	struct buf text = {0};
	buf_add_str(&text, "{\"deep\":");
	for (int i = 0; i < 10000; i++) {
		buf_add_char(&text, i < 5000 ? '[' : ']');
	}
	buf_add_str(&text, ",\"id\":\"kept\"}");
	struct json_report report;
	cJSON *value = json_parse(text.data, text.len, &report);
	assert_true(report.too_deep);
	assert_string_equal(json_string(value, "id"), "kept");
	assert_null(json_parse(text.data, text.len, NULL));
	cJSON_Delete(value);
	buf_finish(&text);
}

TEST(files_may_have_a_mark_and_errors_have_a_line)
{
	struct json_report report;
	assert_owned_equal(round_trip("\xef\xbb\xbf{\r\n}\r\n", &report), "{}");
	assert_owned_equal(round_trip("{\n\"a\": 1,\n\"b\": nope\n}", &report), "refused");
	assert_int_equal(report.error_line, 3);
}

TEST(members_are_read_by_exact_name_and_type)
{
	const char *text = "{\"a\":{\"bc\":1,\"b\":{\"t\":1790000000000,\"s\":\"x\",\"h\":1e300}}}";
	cJSON *value = json_parse(text, strlen(text), NULL);
	const cJSON *inner = json_get(json_get(value, "a"), "b");
	assert_int_equal(json_int(inner, "t", 0), 1790000000000);
	assert_int_equal(json_int(inner, "s", 7), 7);
	assert_int_equal(json_int(inner, "h", 7), 7);
	assert_null(json_string(inner, "S"));
	assert_null(json_get(json_get(inner, "t"), "d"));
	cJSON_Delete(value);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(odd_strings_go_back_as_they_came),
		cmocka_unit_test(what_node_refuses_is_refused),
		cmocka_unit_test(the_last_duplicate_key_wins),
		cmocka_unit_test(deep_nesting_is_reported_and_the_rest_survives),
		cmocka_unit_test(files_may_have_a_mark_and_errors_have_a_line),
		cmocka_unit_test(members_are_read_by_exact_name_and_type),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
