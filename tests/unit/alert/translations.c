#include "tests/unit/unit.h"

#include "ui/po/translations.h"

static void set_variable(const char *name, const char *value)
{
	assert_int_equal(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

TEST(the_environment_chooses_in_gettexts_order)
{
	const struct {
		const char *language, *all, *messages, *lang;
		enum language chosen;
	} cases[] = {
		{NULL, NULL, NULL, NULL, LANGUAGE_EN},
		{NULL, NULL, NULL, "zh_CN.UTF-8", LANGUAGE_ZH},
		{"", "", "zh", "en_US.UTF-8", LANGUAGE_ZH},
		{NULL, "C.UTF-8", "zh_CN", "zh_CN", LANGUAGE_EN},
		{NULL, "de_DE", NULL, "zh_CN", LANGUAGE_EN},
		{"zh_CN", NULL, NULL, "C.UTF-8", LANGUAGE_ZH},
		{":fr:zh-Hans:en", NULL, NULL, NULL, LANGUAGE_ZH},
		{"en_GB:zh_CN", NULL, NULL, "zh_CN", LANGUAGE_EN},
		{"fr", NULL, NULL, "zh_SG", LANGUAGE_ZH},
		{"zha", NULL, NULL, NULL, LANGUAGE_EN},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		set_variable("LANGUAGE", cases[i].language);
		set_variable("LC_ALL", cases[i].all);
		set_variable("LC_MESSAGES", cases[i].messages);
		set_variable("LANG", cases[i].lang);
		assert_int_equal(translations_language(LANGUAGE_AUTO), cases[i].chosen);
		assert_null(translations_for(LANGUAGE_EN));
		assert_non_null(translations_for(LANGUAGE_ZH));
	}
}

TEST(every_translation_is_found)
{
	const struct catalogue *chinese = translations_for(LANGUAGE_ZH);
	i18n_use(chinese);
	assert_string_equal(tr("DSH needs an approval"), "DSH 需要你审批");
	assert_string_equal(tr("not in the catalogue"), "not in the catalogue");
	for (size_t i = 0; i < chinese->count; i++) {
		assert_ptr_equal(tr(chinese->items[i].english), chinese->items[i].translated);
	}
	i18n_use(NULL);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_environment_chooses_in_gettexts_order),
		cmocka_unit_test(every_translation_is_found),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
