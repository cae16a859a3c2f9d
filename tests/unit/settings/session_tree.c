#include "tests/unit/unit.h"

#include "base/buf.h"
#include "core/session_tree.h"

TEST(subagents_follow_their_parent_and_none_is_lost)
{
	static const struct {
		const char *id, *parent;
		bool subagent;
		int64_t updated_at_ms;
	} sessions[] = {
		{"old", NULL, false, 1},      {"new", NULL, false, 8},
		{"child", "old", true, 9},    {"elder", "old", true, 2},
		{"grand", "child", true, 99}, {"fork", "old", false, 7},
		{"orphan", "gone", true, 6},  {"hen", "egg", true, 5},
		{"egg", "hen", true, 4},
	};
	struct settings *settings = settings_new();
	struct policy *policy = policy_new();
	struct console *console =
		console_new(ROLE_COMMAND, settings, policy, &(struct hash_key){0});
	struct host *host = console_add_host(console, "box", "box");
	for (size_t i = 0; i < ARRAY_LEN(sessions); i++) {
		struct session *session = host_ensure_session(host, sessions[i].id);
		str_set(&session->parent_id, sessions[i].parent);
		session->subagent = sessions[i].subagent;
		session->updated_at_ms = sessions[i].updated_at_ms;
	}
	struct session_rows rows = session_tree(console);
	struct buf order = {0};
	for (size_t i = 0; i < rows.count; i++) {
		buf_printf(&order, "%s%zu ", rows.items[i].session->id, rows.items[i].depth);
	}
	assert_owned_equal(buf_take(&order),
			   "new0 fork0 orphan0 hen0 egg0 old0 child1 grand2 elder1 ");
	free(rows.items);
	console_free(console);
	policy_free(policy);
	settings_free(settings);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(subagents_follow_their_parent_and_none_is_lost),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
