/* Sessions, Rules and Settings in the dashboard, with a clock that obeys. */
#include "tests/unit/ui/desk.h"

#include "core/settings_table.h"

#define BACK_TAB "\033[Z"

static void add_rule(struct desk *desk, enum rule_effect effect, const char *pattern)
{
	struct policy_change change = {
		POLICY_ADD_RULE,
		.rule = {.effect = effect, .pattern = xstrdup(pattern), .expires_at_ms = NEVER},
	};

	assert_true(policy_apply(desk->policy, &change, &desk->console->masker, desk->now.wall_ms,
				 NULL));
	rule_finish(&change.rule);
}

static void add_session(struct desk *desk, struct session_event session)
{
	session.live = TRI_YES;
	desk_event(desk, (struct event){EVENT_SESSION, .session = session});
}

/* Lines with pauses between them, some empty and some recalled with an arrow, as at a shell. */
static void type_at_a_shell(struct desk *desk, uint64_t *seed)
{
	static const char *const lines[] = {
		"",           "",      "",        UP,          DOWN,  "\t",       "y",
		"d",          "dy",    " y",      "jj",        "k",   "0",        "100",
		"yarn build", "cd ..", "/bin/ls", "docker ps", "off", "git diff", "yes",
	};

	for (int i = 0; i < 12; i++) {
		const char *line = lines[random_below(seed, ARRAY_LEN(lines))];
		int64_t gap_ms = random_below(seed, (uint32_t)desk->settings->input.hold_ms);

		desk_wait(desk, random_below(seed, 3000));
		desk_type(desk, line, *line == '\033' ? 0 : gap_ms);
		desk_send(desk, ENTER);
	}
	desk_wait(desk, 2000);
}

TEST(stray_typing_changes_no_setting_and_no_rule)
{
	uint64_t seed = 3;

	for (int round = 0; round < 300; round++) {
		struct desk *desk = desk_new(60, 16);

		add_rule(desk, RULE_DENY, "git push *");
		desk_press(desk, round % 4 == 0 ? "3" : "4");
		desk_press(desk, BACK_TAB);
		for (uint32_t down = random_below(&seed, 90); down > 0; down--) {
			desk_send(desk, round % 2 ? DOWN : UP);
		}
		type_at_a_shell(desk, &seed);
		assert_changes(desk, "");
		desk_free(desk);
	}
}

TEST(the_form_has_every_setting_with_its_help)
{
	struct desk *desk = desk_new(200, 120);

	desk_press(desk, "4");
	for (size_t i = 0; i < setting_count; i++) {
		assert_shows(desk, setting_table[i].key);
	}
	assert_shows(desk, "keys.approve");
	assert_shows(desk, setting_table[0].help);
	desk_free(desk);
}

static void find_setting(struct desk *desk, const char *key)
{
	desk_press(desk, "4");
	desk_press(desk, "/");
	desk_press(desk, key);
	desk_press(desk, ENTER);
}

TEST(a_switch_that_guards_something_asks_first)
{
	struct desk *desk = desk_new(40, 14);

	find_setting(desk, "classifier.enabled");
	desk_press(desk, " ");
	assert_changes(desk, "");
	desk_press(desk, "y");
	assert_changes(desk, "set classifier.enabled=true;");
	desk_free(desk);
}

TEST(a_host_is_named_in_the_form)
{
	struct desk *desk = desk_new(80, 24);

	find_setting(desk, "hosts.named");
	desk_press(desk, ENTER);
	desk_press(desk, "box");
	desk_press(desk, ENTER);
	assert_shows(desk, "Type a name, a space and its value.");
	desk_press(desk, " ssh://me@box");
	desk_press(desk, ENTER);
	desk_press(desk, "y");
	assert_changes(desk, "set hosts.named.box=ssh://me@box;");
	desk_free(desk);
}

TEST(the_selected_session_stays_when_rows_move)
{
	struct desk *desk = desk_new(80, 24);

	add_session(desk, (struct session_event){"child", "Search \033[2J", .parent_id = "s",
						 .subagent = TRI_YES});
	desk_press(desk, "2");
	assert_shows(desk, "└ Search \\x1b[2J");
	add_session(desk, (struct session_event){"new", "Newer", .running = TRI_YES,
						 .updated_at_ms = desk->now.wall_ms});
	desk_press(desk, "x");
	desk_press(desk, "y");
	assert_changes(desk, "stop s;");
	desk_free(desk);
}

TEST(a_lost_link_does_not_pass_for_a_running_session)
{
	struct desk *desk = desk_new(80, 24);

	desk_press(desk, "2");
	assert_shows(desk, "running");
	desk_event(desk, (struct event){EVENT_LINK,
					.link = {LINK_DOWN, "Refused.", .retry_in_ms = NEVER}});
	assert_hides(desk, "running");
	desk_free(desk);
}

TEST(every_screen_counts_what_waits_at_every_size)
{
	static const char *const keys[] = {"2", "3", "\t", "\t", "4"};
	struct desk *desk = desk_new(40, 14);

	add_rule(desk, RULE_ALLOW, "make 测试");
	desk_raise_bash(desk, "a", "ls");
	for (size_t i = 0; i < ARRAY_LEN(keys); i++) {
		desk_press(desk, keys[i]);
		for (desk->rows = 1; desk->rows < 30; desk->rows += 1 + desk->rows / 4) {
			for (desk->cols = 1; desk->cols < 220; desk->cols += 1 + desk->cols / 4) {
				desk_event(desk, (struct event){.kind = EVENT_DEADLINE});
				if (desk->cols >= 40 && desk->rows >= 10) {
					assert_shows(desk, "1 waiting");
				}
			}
		}
	}
	desk_free(desk);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(stray_typing_changes_no_setting_and_no_rule),
		cmocka_unit_test(the_form_has_every_setting_with_its_help),
		cmocka_unit_test(a_switch_that_guards_something_asks_first),
		cmocka_unit_test(a_host_is_named_in_the_form),
		cmocka_unit_test(the_selected_session_stays_when_rows_move),
		cmocka_unit_test(a_lost_link_does_not_pass_for_a_running_session),
		cmocka_unit_test(every_screen_counts_what_waits_at_every_size),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
