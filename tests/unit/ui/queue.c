/* What the Queue shows. The commands here are text, and are never run. */
#include "base/i18n.h"
#include "desk.h"
#include "ui/po/translations.h"

static char *script_of(int lines)
{
	struct buf script = {0};
	for (int i = 1; i <= lines; i++) {
		buf_printf(&script, "%secho line %d.", i > 1 ? "\n" : "", i);
	}
	return buf_take(&script);
}

static struct desk *with_script(int cols, int rows, int lines)
{
	struct desk *desk = desk_new(cols, rows);
	char *script = script_of(lines);
	desk_raise_bash(desk, "a", script);
	free(script);
	return desk;
}

TEST(a_request_comes_with_its_context_and_its_risky_part_marked)
{
	struct desk *desk = desk_new(100, 20);
	desk_event(desk,
		   (struct event){EVENT_USER_MESSAGE, .message = {"s", "Fix the failing test"}});
	desk_raise_bash(desk, "a", "git add -A && git push --force origin main");
	const char *const parts[] = {"1 waiting",
				     "Fix the login test",
				     "~/api",
				     "workspace-write · ask",
				     "wants FULL ACCESS, once",
				     "$ git add -A && git push --force origin main\n",
				     "^^^^^^^",
				     "Agent says  It needs the network.",
				     "You asked   Fix the failing test",
				     "y approve   n reject"};
	for (size_t i = 0; i < ARRAY_LEN(parts); i++) {
		assert_shows(desk, parts[i]);
	}
	assert_hides(desk, "\n   ^");
	desk_free(desk);
}

TEST(y_pages_through_every_line_before_it_approves)
{
	static const int sizes[][2] = {{40, 14}, {120, 10}, {120, 40}, {200, 60}, {20, 8}};
	for (size_t i = 0; i < ARRAY_LEN(sizes); i++) {
		struct desk *desk = with_script(sizes[i][0], sizes[i][1], 100);
		struct buf seen = {0};
		assert_shows(desk, "unseen lines");
		for (int presses = 0; desk->changes.len == 0; presses++) {
			assert_in_range(presses, 0, 120);
			assert_shows(desk, "? help");
			buf_add_str(&seen, desk_screen(desk));
			desk_press(desk, "y");
		}
		assert_changes(desk, "approved a;");
		for (int line = 1; line <= 100; line++) {
			char *text = xasprintf("line %d.\n", line);
			char *beside_thumb = xasprintf("line %d. ", line);
			assert_true(strstr(buf_str(&seen), text) ||
				    strstr(buf_str(&seen), beside_thumb));
			free(text);
			free(beside_thumb);
		}
		buf_finish(&seen);
		desk_free(desk);
	}
}

TEST(g_jumps_to_the_end_of_the_same_request)
{
	struct desk *desk = with_script(40, 14, 100);
	desk_raise_bash(desk, "b", "make");
	desk_press(desk, "G");
	assert_hides(desk, "unseen");
	desk_press(desk, "y");
	assert_changes(desk, "approved a;");
	desk_free(desk);
}

TEST(pages_that_were_never_drawn_stay_unseen)
{
	struct desk *desk = with_script(40, 14, 30);
	desk_press(desk, "\033[6~\033[6~\033[6~\033[6~\033[6~\033[6~\033[6~");
	desk_press(desk, "y");
	assert_changes(desk, "");
	assert_shows(desk, "line 9.");
	desk_free(desk);
}

TEST(blank_lines_do_not_stop_the_paging)
{
	struct desk *desk = desk_new(40, 14);
	desk_raise_bash(desk, "a",
			"echo a\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\necho b");
	for (int presses = 0; presses < 8; presses++) {
		desk_press(desk, "y");
	}
	assert_changes(desk, "approved a;");
	desk_free(desk);
}

TEST(a_screen_too_small_to_show_it_approves_nothing)
{
	for (int rows = 1; rows <= 4; rows++) {
		struct desk *desk = with_script(80, rows, 1);
		desk_press(desk, "G");
		desk_press(desk, "y");
		desk_press(desk, "y");
		assert_changes(desk, "");
		desk_free(desk);
	}
}

TEST(a_tail_after_many_blanks_is_visible_and_flagged)
{
	struct desk *desk = desk_new(80, 24);
	char *command = xasprintf("echo%300s; rm -rf ~", "");
	desk_raise_bash(desk, "a", command);
	assert_shows(desk, "CRITICAL");
	assert_shows(desk, "; rm -rf ~\n");
	assert_shows(desk, "^\n");
	free(command);
	desk_free(desk);
}

TEST(hidden_characters_are_spelled_out)
{
	struct desk *desk = desk_new(120, 24);
	desk_event(desk, (struct event){EVENT_SESSION,
					.session = {"s", .title = "t\033]52;c;eA==\a\xc2\x9b"}});
	desk_raise(desk, "a", "bash",
		   "{\"command\":\"touch a\\r\\u001b[2Kls "
		   "\\u202e\\u200b\\u2028\\u0000\\ud800\\u00a0\"}");
	assert_shows(desk, "$ touch a\\r\\x1b[2Kls <U+202E><U+200B><U+2028>\\x00<U+D800><U+00A0>");
	assert_shows(desk, "t\\x1b]52;c;eA==\\x07<U+009B>");
	assert_hides(desk, "\033");
	desk_free(desk);
}

TEST(arguments_that_change_the_action_are_shown)
{
	struct desk *desk = desk_new(100, 30);
	desk_raise(desk, "a", "bash",
		   "{\"command\":\"ls\",\"workdir\":\"/"
		   "etc\",\"run_in_background\":true,\"later\":[1]}");
	desk_raise(desk, "b", "edit",
		   "{\"file_path\":\"a\",\"old_string\":\"x\",\"new_string\":\"z\",\"replace_all\":"
		   "true}");
	desk_raise(desk, "c", "run_code", "{\"code\":\"let a;\\nreturn a;\"}");
	desk_raise(desk, "d", "deploy", "{\"target\":\"staging\",\"description\":\"all of it\"}");
	assert_shows(desk, "workdir: /etc");
	assert_shows(desk, "run_in_background: true");
	assert_shows(desk, "later: [");
	assert_shows(desk, "+1 −1");
	desk_press(desk, "j");
	assert_shows(desk, "replace_all: true");
	desk_press(desk, "j");
	assert_shows(desk, "let a;\n   return a;");
	desk_press(desk, "j");
	assert_shows(desk, "target: staging");
	assert_shows(desk, "description: all of it");
	desk_free(desk);
}

TEST(a_lost_link_never_looks_like_an_empty_queue)
{
	struct desk *desk = desk_new(80, 24);
	assert_shows(desk, "Nothing is waiting.");
	desk_event(desk, (struct event){EVENT_LINK, .link = {LINK_DOWN, "refused", "Start it.",
							     .retry_in_ms = 5000}});
	assert_hides(desk, "Nothing is waiting.");
	assert_shows(desk, " box is offline\n refused\n Start it.\n Retrying in 5s.\n");
	for (const char *key = "1234"; *key != '\0'; key++) {
		desk_type(desk, (char[]){*key, '\0'}, 400);
		assert_shows(desk, "box is offline");
		assert_shows(desk, "? waiting");
		assert_shows(desk, "Retrying in");
		desk_type(desk, "!", 400);
		assert_shows(desk, "refused");
		assert_shows(desk, "Start it.");
		desk_type(desk, ESCAPE, 100);
	}
	desk_free(desk);
}

TEST(the_count_and_a_bypass_are_on_every_screen_at_every_size)
{
	struct desk *desk = desk_new(40, 14);
	const struct policy_change bypass = {POLICY_SET_MODE, .mode = {.mode = MODE_BYPASS}};
	assert_true(policy_apply(desk->policy, &bypass, &desk->console->masker, desk->now.wall_ms,
				 NULL));
	desk_ask(desk, "a", "[{\"id\":\"q\",\"question\":\"What name?\"}]");
	for (desk->cols = 30; desk->cols <= 200; desk->cols += 17) {
		for (const char *key = "1234"; *key != '\0'; key++) {
			desk_press(desk, (char[]){*key, '\0'});
			assert_shows(desk, "1 waiting");
			assert_shows(desk, "BYPASS");
		}
	}
	desk_free(desk);
}

TEST(nothing_is_due_while_nothing_waits)
{
	struct desk *desk = with_script(100, 30, 1);
	desk_press(desk, "y");
	desk_wait(desk, MINUTE_MS);
	assert_shows(desk, "Fix the login test");
	assert_true(ui_deadline_ms(desk->ui) == NEVER);
	desk_free(desk);
}

TEST(an_interrupted_request_stays_until_acknowledged)
{
	struct desk *desk = with_script(100, 30, 1);
	desk_event(desk, (struct event){EVENT_CLOSED, .closed = {"a", OUTCOME_UNKNOWN, true}});
	desk_wait(desk, HOUR_MS);
	desk_press(desk, "y");
	assert_shows(desk, "[interrupted]");
	desk_press(desk, "n");
	assert_shows(desk, "Nothing is waiting.");
	assert_changes(desk, "");
	desk_free(desk);
}

TEST(the_filter_narrows_the_list_and_not_the_count)
{
	struct desk *desk = desk_new(100, 30);
	desk_raise_bash(desk, "a", "make first");
	desk_raise_bash(desk, "b", "make second");
	desk_press(desk, "/");
	desk_type(desk, "SECOND y\177" ENTER, 50);
	assert_hides(desk, "make first");
	assert_shows(desk, "2 waiting");
	desk_press(desk, "y");
	assert_changes(desk, "approved b;");
	assert_shows(desk, "No request matches");
	desk_press(desk, ESCAPE);
	assert_shows(desk, "$ make first");
	desk_free(desk);
}

TEST(help_and_the_footer_follow_the_bindings)
{
	struct desk *desk = with_script(100, 30, 1);
	LIST_PUSH(&desk->settings->keys,
		  ((struct setting_pair){xstrdup("approve"), xstrdup("a F2")}));
	ui_configure(desk->ui);
	desk_press(desk, "y");
	assert_shows(desk, "a approve");
	desk_press(desk, "?");
	assert_shows(desk, "a F2 ");
	desk_press(desk, "q");
	assert_changes(desk, "");
	desk_press(desk, "\033OQ");
	assert_changes(desk, "approved a;");
	desk_free(desk);
}

/* Sanitizers see any write outside the canvas. A wide character must keep both of its cells. */
TEST(every_view_fits_every_size_in_both_languages)
{
	const char *const views[] = {"", ENTER, "?", "m", "N", "A", "z", "x", "S", "/", "y"};
	uint64_t seed = 3;
	for (size_t i = 0; i < 2 * ARRAY_LEN(views); i++) {
		struct desk *desk = desk_new(100, 30);
		i18n_use(i % 2 ? translations_for(LANGUAGE_ZH) : NULL);
		desk_raise_bash(desk, "a",
				i / 2 == 10 ? "rm -rf ~/删除" : "echo 删除 build，保留 v2");
		desk_press(desk, views[i / 2]);
		for (int round = 0; round < 60; round++) {
			const int cols = 1 + (int)random_below(&seed, round % 2 ? 30 : 200);
			ui_draw(desk->ui,
				canvas_reset(&desk->canvas, cols, 1 + (int)random_below(&seed, 30)),
				desk->now);
			for (int at = 0; at < cols * desk->canvas.rows; at++) {
				const struct cell *cell = &desk->canvas.cells[at];
				const bool follows_wide =
					at % cols > 0 && cell[-1].codes[0] >= 0x3000;
				assert_int_equal(cell->codes[0] == 0, follows_wide);
			}
		}
		i18n_use(NULL);
		desk_free(desk);
	}
}

TEST(opening_and_closing_a_request_leaves_the_same_screen)
{
	static const int sizes[][2] = {{40, 14}, {120, 10}, {120, 40}, {200, 60}};
	for (size_t i = 0; i < ARRAY_LEN(sizes); i++) {
		struct desk *desk = desk_new(sizes[i][0], sizes[i][1]);
		desk_raise(desk, "a", "write",
			   "{\"file_path\":\"a\",\"content\":\"one\\ntwo\\n\"}");
		desk->settings->alerts.enabled = false;
		desk_wait(desk, HOUR_MS);
		char *before = xstrdup(desk_screen(desk));
		desk_press(desk, ENTER);
		assert_shows(desk, "+ two");
		assert_screen(desk, "Folder", sizes[i][1] > 20);
		desk_press(desk, ESCAPE);
		assert_string_equal(desk_screen(desk), before);
		free(before);
		desk_free(desk);
	}
}

TEST(the_footer_offers_only_what_can_work)
{
	struct desk *desk = with_script(200, 30, 1);
	desk_raise_bash(desk, "b", "make");
	desk_press(desk, ENTER);
	assert_shows(desk, "Right next");
	desk_press(desk, RIGHT);
	assert_hides(desk, "Right next");
	assert_shows(desk, "x stop");
	desk_event(desk, (struct event){EVENT_SESSION, .session = {"s", .running = TRI_NO}});
	assert_hides(desk, "x stop");
	desk_free(desk);
}

TEST(eighty_columns_name_the_screens_and_keep_the_row_for_the_action)
{
	struct desk *desk = desk_new(80, 24);
	str_set(&desk->console->hosts.items[0]->name, "127.0.0.1:3080");
	desk_raise_bash(desk, "a", "make a-target-with-a-name-that-is-long");
	desk_wait(desk, 1000);
	assert_shows(desk, "2 Sessions 3 History 4 Settings");
	assert_shows(desk, "bash  make a-target-with-a-name-that-is-long");
	desk->cols = 140;
	desk_event(desk, (struct event){
				 EVENT_SESSION,
				 .session = {"s", "A title that takes over a quarter of the row"}});
	assert_shows(desk, "api · A title that takes over a quarter of the row");
	desk_free(desk);
}

TEST(a_session_that_asks_shows_its_question_and_not_the_call)
{
	struct desk *desk = desk_new(140, 24);
	desk_event(desk, (struct event){EVENT_TOOL_CALLED,
					.call = {"s", "ask_user_question", "{\"questions\":[]}"}});
	desk_ask(desk, "a", "[{\"id\":\"q\",\"question\":\"What name?\"}]");
	desk_press(desk, "2");
	assert_shows(desk, "What name?");
	assert_hides(desk, "questions=");
	desk_free(desk);
}

TEST(a_login_is_asked_for_in_one_way)
{
	struct desk *desk = desk_new(80, 24);
	desk_event(desk, (struct event){EVENT_LINK, .link = {LINK_LOGIN_NEEDED, "Expired.",
							     "Run `dsh-console login`.",
							     .retry_in_ms = NEVER}});
	assert_shows(desk, "Paste the URL");
	assert_hides(desk, "dsh-console login");
	desk_event(desk,
		   (struct event){EVENT_LINK, .link = {LINK_LOGIN_NEEDED, "Plain HTTP.",
						       "Use https://.", .retry_in_ms = NEVER}});
	assert_shows(desk, "Use https://.");
	assert_hides(desk, "Paste the URL");
	desk_free(desk);
}

TEST(a_dead_host_takes_one_row_and_names_its_cause_once)
{
	struct desk *desk = with_script(80, 24, 1);
	desk->console->hosts.items[0]->was_up = false;
	desk_event(desk,
		   (struct event){EVENT_LINK, .link = {LINK_DOWN, "Cannot reach the host: refused",
						       "Start it.", .retry_in_ms = 5000}});
	assert_shows(desk, "box is offline · Retrying in 5s. Press ! for more.\n▌");
	desk_press(desk, "!");
	const char *cause = strstr(desk_screen(desk), "Cannot reach");
	assert_non_null(cause);
	assert_null(strstr(cause + 1, "Cannot reach"));
	desk_free(desk);
}

TEST(several_marked_places_are_numbered_like_their_reasons)
{
	struct desk *desk = desk_new(100, 30);
	desk_raise_bash(desk, "a", "git reset --hard; ls; git push --force origin main");
	assert_shows(desk, " $ git reset --hard; ls; git push --force origin main\n"
			   "   2^^^^^^^^^^^^^^^      1^^^^^^^^^^^^^^^^^^^^^^^^^^^\n");
	assert_shows(desk, "Risk        1 Overwrites the history of main");
	assert_shows(desk, "\n             2 Discards uncommitted changes");
	desk_free(desk);
}

TEST(places_past_the_ninth_are_marked_without_a_number)
{
	struct desk *desk = desk_new(100, 50);
	struct buf script = {0};
	for (int name = 'a'; name <= 'k'; name++) {
		buf_printf(&script, "rm -rf /srv/%c\n", name);
	}
	desk_raise_bash(desk, "a", script.data);
	assert_shows(desk, "rm -rf /srv/i\n          9^^^^^\n");
	assert_shows(desk, "rm -rf /srv/k\n          ^^^^^^\n");
	buf_finish(&script);
	desk_free(desk);
}

TEST(the_filter_counts_what_it_hides)
{
	struct desk *desk = desk_new(40, 14);
	desk_raise_bash(desk, "a", "make first");
	desk_press(desk, "/");
	desk_press(desk, "first" ENTER);
	assert_hides(desk, "hidden");
	desk_raise_bash(desk, "b", "make second");
	assert_shows(desk, "1 hidden");
	desk_free(desk);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_request_comes_with_its_context_and_its_risky_part_marked),
		cmocka_unit_test(y_pages_through_every_line_before_it_approves),
		cmocka_unit_test(g_jumps_to_the_end_of_the_same_request),
		cmocka_unit_test(pages_that_were_never_drawn_stay_unseen),
		cmocka_unit_test(blank_lines_do_not_stop_the_paging),
		cmocka_unit_test(a_screen_too_small_to_show_it_approves_nothing),
		cmocka_unit_test(a_tail_after_many_blanks_is_visible_and_flagged),
		cmocka_unit_test(hidden_characters_are_spelled_out),
		cmocka_unit_test(arguments_that_change_the_action_are_shown),
		cmocka_unit_test(a_lost_link_never_looks_like_an_empty_queue),
		cmocka_unit_test(the_count_and_a_bypass_are_on_every_screen_at_every_size),
		cmocka_unit_test(nothing_is_due_while_nothing_waits),
		cmocka_unit_test(an_interrupted_request_stays_until_acknowledged),
		cmocka_unit_test(the_filter_narrows_the_list_and_not_the_count),
		cmocka_unit_test(help_and_the_footer_follow_the_bindings),
		cmocka_unit_test(every_view_fits_every_size_in_both_languages),
		cmocka_unit_test(opening_and_closing_a_request_leaves_the_same_screen),
		cmocka_unit_test(the_footer_offers_only_what_can_work),
		cmocka_unit_test(eighty_columns_name_the_screens_and_keep_the_row_for_the_action),
		cmocka_unit_test(a_session_that_asks_shows_its_question_and_not_the_call),
		cmocka_unit_test(a_login_is_asked_for_in_one_way),
		cmocka_unit_test(a_dead_host_takes_one_row_and_names_its_cause_once),
		cmocka_unit_test(several_marked_places_are_numbered_like_their_reasons),
		cmocka_unit_test(places_past_the_ninth_are_marked_without_a_number),
		cmocka_unit_test(the_filter_counts_what_it_hides),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
