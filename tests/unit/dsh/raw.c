#include "backends/dsh/raw.h"

#include "../unit.h"

static struct raw of(const char *text)
{
	return raw_start(text, strlen(text));
}

static cJSON *random_value(uint64_t *seed, int depth)
{
	static const char *const texts[] = {"a", "\"",       "\\",   "\\\"", "}",
					    "]", "\"a\":1,", "\\\\", ""};
	const uint32_t kind = random_below(seed, depth > 3 ? 3 : 6);
	if (kind < 3) {
		return kind == 0   ? cJSON_CreateString(texts[random_below(seed, ARRAY_LEN(texts))])
		       : kind == 1 ? cJSON_CreateNumber(random_below(seed, 100) - 50.0)
				   : cJSON_CreateTrue();
	}
	cJSON *container = kind == 3 ? cJSON_CreateArray() : cJSON_CreateObject();
	for (size_t i = ARRAY_LEN(texts); i-- > 0;) {
		if (random_below(seed, 3) == 0) {
			cJSON_AddItemToObject(container, texts[i], random_value(seed, depth + 1));
		}
	}
	return container;
}

TEST(it_agrees_with_a_full_parse_and_survives_any_cut)
{
	uint64_t seed = 7;
	for (int round = 0; round < 500; round++) {
		cJSON *tree = random_value(&seed, 0);
		char *text = round % 2 ? json_print(tree) : json_print_pretty(tree);
		const cJSON *expected = cJSON_IsObject(tree) ? json_get(tree, "a") : NULL;
		for (size_t len = strlen(text), cuts = 0; len > 0 && cuts < 40; len--, cuts++) {
			char *exact = memcpy(xmalloc(len), text, len);
			cJSON *found = raw_tree(raw_get(raw_start(exact, len), "a"));
			assert_true(found ? cJSON_Compare(found, expected, true)
					  : !expected || cuts > 0);
			cJSON_Delete(found);
			free(exact);
		}
		free(text);
		cJSON_Delete(tree);
	}
}

TEST(scalars_are_read_exactly)
{
	const struct raw object = of("{\"big\":9007199254740991, \"less\":-1, \"huge\":1e99, "
				     "\"word\":\"ab\", \"t\":true}");
	assert_int_equal(raw_int(raw_get(object, "big"), 0), INT64_C(9007199254740991));
	assert_int_equal(raw_int(raw_get(object, "less"), 0), -1);
	assert_int_equal(raw_int(raw_get(object, "huge"), 5), 5);
	assert_int_equal(raw_int(raw_get(object, "word"), 5), 5);
	assert_true(raw_is(raw_get(object, "word"), "ab"));
	assert_false(raw_is(raw_get(object, "word"), "a"));
	assert_true(raw_is_true(raw_get(object, "t")));
	assert_false(raw_is_true(raw_get(object, "T")));
	assert_owned_equal(raw_text(of("\"ls\\u0000; x\"")), "ls\xc0\x80; x");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_agrees_with_a_full_parse_and_survives_any_cut),
		cmocka_unit_test(scalars_are_read_exactly),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
