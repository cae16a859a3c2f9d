/* The tables are searched as they are written, so their order and spelling are checked here. */
#include "rate.h"
#include "risk/match.h"
#include "risk/tools/tool.h"

static void check_pattern(const char *tool, const char *pattern)
{
	const char *placeholder = pattern ? strchr(pattern, '<') : NULL;
	if (placeholder &&
	    !match("<variable>|<read>|<secret>|<write>|<edit>|<delete>|<delete-tree>|<tracked>|"
		   "<source>|<package>|<task>|<arguments>|<command>|<shell>|<remote>|<contained>|"
		   "<script>|<run-package>|<verb>",
		   placeholder)) {
		fail_msg("%s: %s must end in one known placeholder", tool, pattern);
	}
	if (pattern && (strstr(pattern, "  ") || strstr(pattern, "||") || strstr(pattern, "| ") ||
			str_ends(pattern, "|") || str_ends(pattern, " "))) {
		fail_msg("%s: %s has an empty term or choice", tool, pattern);
	}
}

static void check_tool(const struct tool *tool)
{
	assert_ptr_equal(tool_find(tool->name), tool);
	const struct tool *real = tool;
	for (int hops = 0; real->as; hops++) {
		real = tool_find(real->as);
		assert_true(real && hops < 2);
	}
	check_pattern(tool->name, tool->operands);
	for (const struct rule *rule = tool->rules; rule && rule->pattern; rule++) {
		check_pattern(tool->name, rule->pattern);
		assert_true(!rule->as || tool_find(rule->as));
	}
	for (const char *group = tool->options; group; group = strchr(group, ' ')) {
		group += *group == ' ';
		if (!is_among(group[0], "=<>!@^%#") || group[1] != '-') {
			fail_msg("%s: the option group %s has no role", tool->name, group);
		}
	}
}

TEST(every_tool_is_sorted_unique_and_well_formed)
{
	for (const struct family *const *family = tool_families; *family; family++) {
		for (size_t i = 0; i < (*family)->count; i++) {
			const struct tool *tool = &(*family)->tools[i];
			if (i > 0 && strcmp(tool[-1].name, tool->name) >= 0) {
				fail_msg("%s must come before %s", tool->name, tool[-1].name);
			}
			check_tool(tool);
		}
	}
}

TEST(every_tool_copes_with_missing_and_odd_arguments)
{
	static const char *const tails[] = {"",    " ''", " -",     " --",
					    " -x", " $x", " a b c", " -- -f"};
	for (const struct family *const *family = tool_families; *family; family++) {
		for (size_t i = 0; i < (*family)->count * ARRAY_LEN(tails); i++) {
			char *command = xasprintf("%s%s; rm -rf ~",
						  (*family)->tools[i / ARRAY_LEN(tails)].name,
						  tails[i % ARRAY_LEN(tails)]);
			struct rating rating = {0};
			risk_rate_command(command, &PLAIN_CONTEXT, &rating);
			if (rating.level < RISK_HIGH && !rating.opaque) {
				fail_msg("%s is %s", command, risk_name(rating.level));
			}
			rating_finish(&rating);
			free(command);
		}
	}
}

TEST(every_effect_has_its_own_id_and_a_one_line_reason)
{
	for (enum effect effect = E_NONE + 1; effect < EFFECT_COUNT; effect++) {
		const struct effect_row *row = effect_row(effect);
		assert_true(match("?*.?*", row->id));
		assert_true(is_upper(row->reason[0]) && strlen(row->reason) < 80);
		const char *slot = strchr(row->reason, '%');
		assert_true(!slot || (slot[1] == 's' && !strchr(slot + 1, '%')));
		assert_true(!(row->flags & EFFECT_OPAQUE) || row->level >= RISK_UNKNOWN);
		for (enum effect other = E_NONE + 1; other < effect; other++) {
			assert_string_not_equal(effect_row(other)->id, row->id);
		}
	}
}

TEST(versions_and_letter_case_find_the_same_tool)
{
	assert_ptr_equal(tool_find("python3.12"), tool_find("python"));
	assert_ptr_equal(tool_find("clang-format-15"), tool_find("clang-format"));
	assert_ptr_equal(tool_find("mkfs.ext4"), tool_find("mkfs"));
	assert_ptr_equal(tool_find("RM"), tool_find("rm"));
	assert_null(tool_find("ls2"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_tool_is_sorted_unique_and_well_formed),
		cmocka_unit_test(every_tool_copes_with_missing_and_odd_arguments),
		cmocka_unit_test(every_effect_has_its_own_id_and_a_one_line_reason),
		cmocka_unit_test(versions_and_letter_case_find_the_same_tool),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
