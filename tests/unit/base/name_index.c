#include "base/name_index.h"

#include "../unit.h"
#include "base/alloc.h"

static char *things_of(struct name_run run)
{
	char *text = xcalloc(run.count + 1, 1);
	for (size_t i = 0; i < run.count; i++) {
		text[i] = *(const char *)run.items[i].thing;
	}
	return text;
}

TEST(things_of_one_name_keep_their_order)
{
	static const char *const names[] = {"b", "ab", "a", "b", "", "abc", "b"};
	char things[] = "0123456";
	struct name_index index = {0};
	assert_null(name_index_get(&index, "a"));
	for (size_t i = 0; i < ARRAY_LEN(names); i++) {
		name_index_add(&index, names[i], &things[i]);
	}
	assert_owned_equal(things_of(name_index_find(&index, "b")), "036");
	assert_owned_equal(things_of(name_index_find(&index, "a")), "2");
	assert_owned_equal(things_of(name_index_find(&index, "c")), "");
	assert_owned_equal(things_of(name_index_find(&index, NULL)), "");
	assert_owned_equal(things_of(name_index_find_prefix(&index, "ab")), "15");
	name_index_remove(&index, "b", &things[3]);
	assert_owned_equal(things_of(name_index_find(&index, "b")), "06");
	assert_ptr_equal(name_index_get(&index, "b"), &things[6]);
	name_index_finish(&index);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(things_of_one_name_keep_their_order),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
