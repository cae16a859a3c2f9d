#include "tests/unit/unit.h"

#include "core/settings_table.h"

static bool set(struct settings *settings, const char *key, const char *text, struct error *error)
{
	const char *member;
	const struct setting *row = setting_find(key, &member, error);
	if (!row) {
		return false;
	}
	cJSON *value = setting_read_text(row, member, text);
	bool stored = setting_store(settings, row, member, value, error);
	cJSON_Delete(value);
	return stored;
}

static char *get(const struct settings *settings, const char *key)
{
	const char *member;
	const struct setting *row = setting_find(key, &member, NULL);
	return setting_text(settings, row, member);
}

TEST(every_default_reads_back_as_written)
{
	struct settings *settings = settings_new();
	for (size_t i = 0; i < setting_count; i++) {
		assert_owned_equal(get(settings, setting_table[i].key), setting_table[i].fallback);
		assert_true(str_ends(setting_table[i].key, "_s") ==
			    (setting_table[i].type == SETTING_SECONDS ||
			     setting_table[i].type == SETTING_SECONDS_LIST));
		for (size_t j = 0; j < i; j++) {
			assert_int_not_equal(setting_table[i].offset, setting_table[j].offset);
		}
	}
	assert_int_equal(settings->input.hold_ms, 300);
	assert_int_equal(settings->alerts.cadence.items[4], 70000);
	assert_int_equal(settings->timeout.after_ms, 0);
	assert_int_equal(settings->timeout.action, TIMEOUT_REJECT);
	assert_false(settings->classifier.enabled);
	assert_false(settings->desktop.details);
	assert_true(strlist_has(&settings->risk.protected_branches, "production"));
	settings_free(settings);
}

TEST(typed_text_is_read_as_people_write_it)
{
	static const char *const cases[][3] = {
		{"sound.enabled", "OFF", "false"},
		{"Sound.Chimes", " 4 ", "4"},
		{"language", "ZH", "zh"},
		{"alerts.snooze_s", "1h30m", "5400"},
		{"alerts.repeat_s", "1.25", "1.25"},
		{"alerts.cadence_s", "0,10 , 1m", "0, 10, 60"},
		{"alerts.cadence_s", "[0.5]", "0.5"},
		{"hosts.default", "[::1]:3080, box", "[::1]:3080, box"},
		{"risk.danger_patterns", "[\"rm {a,b}\"]", "[\"rm {a,b}\"]"},
		{"risk.protected_branches", "", ""},
		{"hook.command", " true ", " true "},
		{"hook.command", "42", "42"},
		{"hosts.named.my.box", "ssh://me@box", "ssh://me@box"},
	};
	struct settings *settings = settings_new();
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_true(set(settings, cases[i][0], cases[i][1], NULL));
		assert_owned_equal(get(settings, cases[i][0]), cases[i][2]);
	}
	assert_int_equal(settings->alerts.repeat_ms, 1250);
	assert_int_equal(settings->language, LANGUAGE_ZH);
	assert_string_equal(setting_map_get(&settings->hosts.named, "MY.box"), "ssh://me@box");
	settings_free(settings);
}

TEST(a_bad_value_is_named_and_never_quoted)
{
	static const char *const cases[][3] = {
		{"sound.chimes", "5", "sound.chimes must be a whole number from 1 to 4"},
		{"sound.chimes", "1.5", "whole number"},
		{"sound.chimes", "1e999", "whole number"},
		{"input.hold_ms", "-1", "from 0 to 5000"},
		{"input.hold_ms", "", "whole number"},
		{"sound.enabled", "maybe", "true or false"},
		{"timeout.action", "allow", "one of reject, approve"},
		{"timeout.after_s", "forever", "seconds"},
		{"alerts.cadence_s", "10, 5", "rising"},
		{"alerts.cadence_s", "", "rising"},
		{"risk.secret_paths", "[\"a\", 1]", "list of texts"},
		{"risk.secret_paths", "['a', 'b']", "list of texts"},
		{"hosts.default", "http://box/?token=fake123", "dsh-console login"},
		{"hosts.named.box", "http://box/?token=fake123", "hosts.named.box: "},
		{"classifier.key_variable", "sk-fake123", "not the key itself"},
		{"classifier.url", "api.example", "https://"},
		{"hosts.ca_file", "ca.pem", "must start with /"},
		{"keys", "y", "keys.NAME"},
		{"input.hold", "1", "did you mean input.hold_ms?"},
		{"volume", "1", "did you mean sound.volume?"},
		{"zebra", "1", "lists them"},
	};
	struct settings *settings = settings_new();
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct error error;
		assert_false(set(settings, cases[i][0], cases[i][1], &error));
		assert_int_equal(error.kind, ERROR_USAGE);
		assert_non_null(strstr(error.message, cases[i][2]));
		assert_null(strstr(error.message, "fake123"));
	}
	for (size_t i = 0; i < setting_count; i++) {
		assert_owned_equal(get(settings, setting_table[i].key), setting_table[i].fallback);
	}
	settings_free(settings);
}

static bool is_sensitive(const struct settings *from, const struct settings *to)
{
	struct strlist keys = {0};
	settings_sensitive_changes(from, to, &keys);
	bool any = keys.count > 0;
	strlist_finish(&keys);
	return any;
}

TEST(only_loosening_needs_confirmation)
{
	static const struct {
		const char *key, *value;
		bool setting_it, undoing_it;
	} cases[] = {
		{"sound.volume", "10", false, false},
		{"hook.command", "true", true, true},
		{"classifier.url", "http://127.0.0.1:1/", true, true},
		{"keys.approve", "j", true, true},
		{"input.hold_ms", "0", true, false},
		{"timeout.action", "approve", true, false},
		{"desktop.details", "true", true, false},
		{"risk.look_at_disk", "false", true, false},
		{"risk.routine_programs", "deploy", true, false},
		{"risk.protected_branches", "main", true, false},
		{"risk.secret_paths", "~/vault", false, true},
	};
	struct settings *usual = settings_new();
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct settings *changed = settings_new();
		assert_true(set(changed, cases[i].key, cases[i].value, NULL));
		assert_int_equal(is_sensitive(usual, changed), cases[i].setting_it);
		assert_int_equal(is_sensitive(changed, usual), cases[i].undoing_it);
		settings_free(changed);
	}
	settings_free(usual);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_default_reads_back_as_written),
		cmocka_unit_test(typed_text_is_read_as_people_write_it),
		cmocka_unit_test(a_bad_value_is_named_and_never_quoted),
		cmocka_unit_test(only_loosening_needs_confirmation),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
