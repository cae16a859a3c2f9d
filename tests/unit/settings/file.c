#include "tests/unit/unit.h"

#include "base/buf.h"
#include "core/settings_table.h"

static struct settings *parse(const char *text, struct error *error)
{
	return settings_parse(text, strlen(text), error);
}

/* The edited text without its layout. */
static char *edit(const char *text, const char *key, const char *value)
{
	char *edited = settings_edit(text, strlen(text), key, value, NULL);
	assert_non_null(edited);
	cJSON *root = json_parse(edited, strlen(edited), NULL);
	char *compact = json_print(root);
	cJSON_Delete(root);
	free(edited);
	return compact;
}

TEST(a_file_as_people_save_it_reads_like_a_clean_one)
{
	static const char *const files[] = {
		"{\"language\": \"zh\", \"alerts\": {\"on\": {\"result\": true}}}",
		"\xef\xbb\xbf{\r\n\"language\": \"zh\",\r\n\"alerts.on.result\": true\r\n}\r\n",
		"{\"LANGUAGE\": \"ZH\", \"Alerts\": {\"On.Result\": true}, \"hook\": null}",
	};
	for (size_t i = 0; i < ARRAY_LEN(files); i++) {
		struct settings *settings = parse(files[i], NULL);
		assert_non_null(settings);
		assert_int_equal(settings->language, LANGUAGE_ZH);
		assert_true(settings->alerts.on.result);
		assert_int_equal(settings->input.hold_ms, 300);
		settings_free(settings);
	}
}

TEST(an_empty_file_gives_the_defaults)
{
	struct settings *settings = parse("\xef\xbb\xbf\r\n", NULL);
	assert_int_equal(settings->sound.chimes, 2);
	settings_free(settings);
}

TEST(a_bad_file_names_the_line_or_key)
{
	static const char *const cases[][2] = {
		{"{\n\"language\": \"en\"\n\"keys\": {}\n}", "line 3"},
		{"{\n// a note\n}", "line 2"},
		{"{}\n\n{}", "line 3"},
		{"[]", "line 1"},
		{"{\n\"hook.command\": \"echo \xc4\xe3\xba\xc3\"}", "line 2 is not UTF-8"},
		{"{\"input\": {\"hold_ms\": \"fast\"}}", "input.hold_ms must be"},
		{"{\"input\": 5}", "input must be an object"},
		{"{\"imput\": {\"hold_ms\": 5}}", "did you mean input.hold_ms?"},
		{"{\"sound\": {\"volume\": {\"a\": 1}}}", "sound.volume must be"},
		{"{\"keys\": {\"approve\": 1}}", "keys.approve must be"},
		{"{\"sound\": {\"volume\": 1}, \"sound\": {}}", "sound is set twice"},
		{"{\"sound\": {\"volume\": 1}, \"Sound.volume\": 2}", "Sound.volume is set twice"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct error error;
		assert_null(parse(cases[i][0], &error));
		assert_int_equal(error.kind, ERROR_USAGE);
		if (!strstr(error.message, cases[i][1])) {
			fail_msg("%s: %s", cases[i][0], error.message);
		}
	}
	struct error error;
	assert_null(settings_parse("\xff\xfe{\0}\0", 6, &error));
	assert_non_null(strstr(error.message, "UTF-8"));
}

TEST(a_huge_list_or_object_is_refused)
{
	struct buf list = {0};
	struct buf map = {0};
	buf_add_str(&list, "{\"macos.apps\": [\"a\"");
	buf_add_str(&map, "{\"keys\": {\"a\": \"\"");
	for (int i = 0; i < SETTING_MAX_ITEMS; i++) {
		buf_add_str(&list, ", \"a\"");
		buf_printf(&map, ", \"%d\": \"\"", i);
	}
	buf_add_str(&list, "]}");
	buf_add_str(&map, "}}");
	struct error error;
	assert_null(parse(list.data, &error));
	assert_non_null(strstr(error.message, "macos.apps has over 1000"));
	assert_null(parse(map.data, &error));
	assert_non_null(strstr(error.message, "keys has over 1000"));
	buf_finish(&list);
	buf_finish(&map);
}

TEST(an_edit_keeps_the_rest_and_the_order)
{
	assert_owned_equal(edit("", "alerts.on.result", "yes"),
			   "{\"alerts\":{\"on\":{\"result\":true}}}");
	assert_owned_equal(
		edit("{\"Sound\":{\"volume\":1,\"chimes\":9},\"odd\":[1]}", "sound.volume", "7"),
		"{\"Sound\":{\"volume\":7,\"chimes\":9},\"odd\":[1]}");
	assert_owned_equal(edit("{\"Sound\":{\"chimes\":1}}", "SOUND.VOLUME", "7"),
			   "{\"Sound\":{\"chimes\":1,\"volume\":7}}");
	assert_owned_equal(edit("{\"hosts\":{\"named\":{\"a\":\":1\"}}}", "hosts.named.b.c", ":2"),
			   "{\"hosts\":{\"named\":{\"a\":\":1\",\"b.c\":\":2\"}}}");
	assert_owned_equal(edit("{\"hosts\":{\"named\":{\"a\":\":1\",\"a.b\":\":2\"}}}",
				"hosts.named.a", NULL),
			   "{\"hosts\":{\"named\":{\"a.b\":\":2\"}}}");
}

TEST(an_edit_mends_its_own_key)
{
	assert_owned_equal(edit("{\"input\":5}", "input.arm_ms", "1"),
			   "{\"input\":{\"arm_ms\":1}}");
	assert_owned_equal(
		edit("{\"input.arm_ms\":[],\"input\":{\"arm_ms\":2}}", "input.arm_ms", "1"),
		"{\"input.arm_ms\":1}");
	assert_owned_equal(edit("{\"imput\":{\"arm_ms\":2}}", "imput.arm_ms", NULL), "{}");
	assert_null(settings_edit("{}", 2, "imput.arm_ms", NULL, NULL));
	assert_null(settings_edit("{}", 2, "hook.command", "caf\xe9", NULL));
	assert_null(settings_edit("{", 1, "input.arm_ms", "1", NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
		cmocka_unit_test(an_empty_file_gives_the_defaults),
		cmocka_unit_test(a_bad_file_names_the_line_or_key),
		cmocka_unit_test(a_huge_list_or_object_is_refused),
		cmocka_unit_test(an_edit_keeps_the_rest_and_the_order),
		cmocka_unit_test(an_edit_mends_its_own_key),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
