#include "backends/dsh/target.h"

#include "../unit.h"
#include "backends/dsh/login.h"

static bool parse(const char *text, struct target *target, struct error *error)
{
	static const char file[] = "{\"hosts\": {\"named\": {\"box\": \"ssh://me@box/4000\"}}}";
	struct settings *settings = settings_parse(file, strlen(file), error);
	const bool parsed = target_parse(text, settings, target, error);
	settings_free(settings);
	return parsed;
}

TEST(every_form_has_a_key_a_name_and_an_address)
{
	static const char *const cases[][4] = {
		{":3080", "127.0.0.1:3080", "127.0.0.1:3080", "http://127.0.0.1:3080/"},
		{"LocalHost:3080", "127.0.0.1:3080", "localhost:3080", "http://localhost:3080/"},
		{"[::1]:3080", "127.0.0.1:3080", "[::1]:3080", "http://[::1]:3080/"},
		{"\xef\xbb\xbf dsh web: http://127.0.0.1:1/?token=abc (LAN: "
		 "http://x/?token=abc)\r\n",
		 "127.0.0.1:1", "127.0.0.1:1", "http://127.0.0.1:1/"},
		{"HTTPS://Box.test/dsh/?a=1&token=abc#x", "box.test:443/dsh",
		 "https://box.test/dsh", "https://box.test/dsh/"},
		{"127.1:3080", "127.0.0.1:3080", "127.0.0.1:3080", "http://127.0.0.1:3080/"},
		{"http://[0:0::1]", "127.0.0.1:80", "[::1]:80", "http://[::1]/"},
		{"box:1/a/b//", "box:1/a/b", "box:1/a/b", "http://box:1/a/b/"},
		{"ssh://box", "ssh://box/3080", "ssh://box", "http://127.0.0.1:3080/"},
		{"ssh://me@[::1]:22/9/?token=abc", "ssh://me@[::1]:22/9", "ssh://me@[::1]:22/9",
		 "http://127.0.0.1:9/"},
		{"BOX", "ssh://me@box/4000", "box", "http://127.0.0.1:4000/"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct target target;
		assert_true(parse(cases[i][0], &target, NULL));
		assert_string_equal(target.key, cases[i][1]);
		assert_string_equal(target.name, cases[i][2]);
		assert_string_equal(target.base_url, cases[i][3]);
		assert_true(str_equal(target.token, strstr(cases[i][0], "token=") ? "abc" : NULL));
		target_finish(&target);
	}
}

TEST(only_true_loopback_is_trusted_with_a_plain_login)
{
	static const struct {
		const char *text;
		bool exposed;
		bool may_be_local;
	} cases[] = {
		{"127.9.9.9:1", false, true},        {"127.0.0.1.test:1", true, false},
		{"localhost.test:1", true, false},   {"192.0.2.1:1", true, false},
		{"https://192.0.2.1", false, false}, {"ssh://localhost", false, false},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct target target;
		assert_true(parse(cases[i].text, &target, NULL));
		assert_int_equal(target.exposed, cases[i].exposed);
		assert_int_equal(target.may_be_local, cases[i].may_be_local);
		target_finish(&target);
	}
}

TEST(a_bad_target_is_refused_without_being_quoted)
{
	static const char *const cases[] = {
		"",
		"SECRET",
		":0",
		":65536",
		":x",
		"ftp://box:1",
		"http://me:SECRET@box:1",
		"http://box:1/a b",
		"http://box:1/\r\nX: y",
		"box:1/?token=SECRET%0a",
		"http://?token=SECRET",
		"http://localhost:80@box",
		"http://box\\@localhost",
		"http://[a:b]:1",
		"http://[::1",
		"http://:1",
		"box:1:2",
		"ssh://",
		"ssh://-oProxyCommand=x",
		"ssh://-x@box",
		"ssh://me@-x",
		"ssh://box;x",
		"ssh://$(x)",
		"ssh://a b",
		"ssh://%h",
		"ssh://box:x",
		"ssh://box/0",
		"ssh://[::1",
		"ssh://[::1]x",
		"ssh://me:SECRET@box",
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct target target;
		struct error error;
		assert_false(parse(cases[i], &target, &error));
		assert_int_equal(error.kind, ERROR_USAGE);
		assert_null(strstr(error.message, "SECRET"));
	}
}

TEST(a_token_is_found_however_it_is_pasted)
{
	static const char *const cases[] = {"a-_1", " a-_1\r\n", "http://x:1/?token=a-_1",
					    "dsh web: http://x:1/p/?token=a-_1 (LAN: http://y)\n"};
	char *token = NULL;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_true(target_find_token(cases[i], &token, NULL));
		assert_owned_equal(token, "a-_1");
	}
	assert_false(target_find_token("http://x:1/", &token, NULL));
	assert_false(target_find_token("yes please", &token, NULL));
}

TEST(a_cookie_keeps_its_value_and_lifetime_but_nothing_that_breaks_a_header)
{
	struct target target;
	struct login login;
	assert_true(parse(":1", &target, NULL));
	assert_true(login_from_header("a=v1.b; Max-Age=60; Path=/", &target, 1000, &login));
	assert_string_equal(login.cookie, "a=v1.b");
	assert_int_equal(login.expires_at_ms, 61000);
	login_finish(&login);
	assert_false(login_from_header("a=b\rX: y", &target, 0, &login));
	assert_false(login_from_header(NULL, &target, 0, &login));
	target_finish(&target);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_form_has_a_key_a_name_and_an_address),
		cmocka_unit_test(only_true_loopback_is_trusted_with_a_plain_login),
		cmocka_unit_test(a_bad_target_is_refused_without_being_quoted),
		cmocka_unit_test(a_token_is_found_however_it_is_pasted),
		cmocka_unit_test(
			a_cookie_keeps_its_value_and_lifetime_but_nothing_that_breaks_a_header),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
