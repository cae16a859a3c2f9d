/* Only a deliberate key decides. The commands here are text, and are never run. */
#include "desk.h"

static const char choice[] = "[{\"id\":\"q\",\"question\":\"Which?\",\"options\":[{\"label\":\"A\"}"
			     ",{\"label\":\"B\"}]}]";
static const char open_question[] = "[{\"id\":\"q\",\"question\":\"What name?\"}]";

static struct desk *two_waiting(void)
{
	struct desk *desk = desk_new(100, 30);
	desk_raise_bash(desk, "a", "make first");
	desk_raise_bash(desk, "b", "make second");
	desk_wait(desk, 1000);
	return desk;
}

TEST(a_lone_key_acts_after_the_hold)
{
	struct desk *desk = two_waiting();
	desk_send(desk, "y");
	assert_shows(desk, "another key cancels");
	desk_wait(desk, 299);
	assert_changes(desk, "");
	desk_wait(desk, 1);
	assert_changes(desk, "approved a;");
	desk_press(desk, "n");
	assert_changes(desk, "approved a;rejected b;");
	desk_free(desk);
}

TEST(an_arrow_commits_early_and_any_other_key_cancels)
{
	const char *const others[] = {
		ENTER, "a", "j", " ", ESCAPE, "\t", "\177", "\033[6~", "\033[200~\033[201~"};
	struct desk *desk = two_waiting();
	for (size_t i = 0; i < ARRAY_LEN(others); i++) {
		desk_press(desk, UP);
		desk_send(desk, "y");
		desk_wait(desk, 290);
		desk_send(desk, others[i]);
		desk_wait(desk, 1000);
		assert_shows(desk, "cancelled: press y alone");
	}
	assert_changes(desk, "");
	desk_send(desk, "y" DOWN);
	assert_changes(desk, "approved a;");
	assert_shows(desk, "$ make second");
	desk_free(desk);
}

TEST(typing_locks_until_it_is_quiet)
{
	struct desk *desk = two_waiting();
	desk_type(desk, "wyy", 599);
	assert_changes(desk, "");
	desk_wait(desk, 1);
	desk_type(desk, "y", 300);
	assert_changes(desk, "approved a;");
	desk_free(desk);
}

TEST(a_key_just_after_an_arrival_decides_nothing)
{
	for (int64_t delay_ms = 0; delay_ms <= 400; delay_ms += 50) {
		struct desk *desk = desk_new(100, 30);
		desk_raise_bash(desk, "a", "make");
		desk_wait(desk, delay_ms);
		desk_type(desk, "y", 2000);
		assert_changes(desk, delay_ms < 400 ? "" : "approved a;");
		desk_free(desk);
	}
}

TEST(an_arrival_never_moves_the_selection)
{
	struct desk *desk = two_waiting();
	desk_press(desk, "j");
	desk_send(desk, "y");
	desk_raise_bash(desk, "c", "make third");
	desk_close(desk, "a", OUTCOME_APPROVED);
	desk_wait(desk, 1000);
	assert_changes(desk, "approved b;");
	desk_free(desk);
}

static void replay(struct desk *desk, const char *id, const char *arguments)
{
	desk_event(desk, (struct event){EVENT_OPENED, .opened = {id, .session = "s", .tool = "bash",
								 .arguments = arguments}});
}

static void tell_age(struct desk *desk, const char *id, int64_t age_ms)
{
	desk_event(desk,
		   (struct event){EVENT_EVIDENCE,
				  .evidence = {id, .asked_at_ms = desk->now.wall_ms - age_ms}});
	desk_event(desk, (struct event){EVENT_CONTEXT, .wire_id = id});
}

static struct desk *replayed_newest_first(void)
{
	struct desk *desk = desk_new(100, 30);
	desk->console->hosts.items[0]->synced = desk->console->hosts.items[0]->was_synced = false;
	replay(desk, "new", "{\"command\":\"make new\"}");
	replay(desk, "old", "{\"command\":\"make old\"}");
	desk_event(desk, (struct event){.kind = EVENT_SYNCED});
	desk_wait(desk, 1000);
	tell_age(desk, "new", MINUTE_MS);
	return desk;
}

TEST(a_request_settled_elsewhere_leaves_a_placeholder)
{
	struct desk *desk = two_waiting();
	desk_send(desk, "y");
	desk_close(desk, "a", OUTCOME_REJECTED);
	desk_wait(desk, 1000);
	assert_shows(desk, "This request no longer waits.");
	desk_type(desk, "y", 1999);
	assert_shows(desk, "already settled");
	assert_hides(desk, "$ make second");
	desk_wait(desk, 1);
	assert_shows(desk, "$ make second");
	desk_type(desk, "y", 1000);
	assert_changes(desk, "");
	desk_press(desk, "y");
	assert_changes(desk, "approved b;");
	desk_free(desk);
}

TEST(moving_ends_the_placeholder_on_the_next_request)
{
	struct desk *desk = two_waiting();
	desk_raise_bash(desk, "c", "make third");
	desk_close(desk, "a", OUTCOME_CANCELLED);
	desk_wait(desk, 500);
	desk_send(desk, DOWN);
	assert_hides(desk, "make first");
	desk_type(desk, "y", 300);
	assert_changes(desk, "approved b;");
	desk_free(desk);
}

TEST(a_key_kept_down_decides_at_most_once)
{
	for (int64_t hold_ms = 0; hold_ms <= 300; hold_ms += 100) {
		for (int64_t delay_ms = 150; delay_ms <= 900; delay_ms += 50) {
			struct desk *desk = two_waiting();
			desk->settings->input.hold_ms = hold_ms;
			desk_type(desk, "y", delay_ms);
			desk_type(desk, "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy", delay_ms / 10);
			desk_wait(desk, 2000);
			assert_changes(desk, delay_ms >= hold_ms ? "approved a;" : "");
			desk_free(desk);
		}
	}
}

TEST(focus_mouse_and_split_pastes_do_nothing)
{
	const char *const reports[] = {"\033[I",    "\033[O",   "\033[<0;5;5M",
				       "\033[Myyy", PASTE("y"), PASTE("yes please deploy\r")};
	struct desk *desk = two_waiting();
	for (size_t i = 0; i < ARRAY_LEN(reports); i++) {
		desk_press(desk, reports[i]);
		desk_type(desk, reports[i], 700);
	}
	desk_press(desk, ESCAPE);
	desk_press(desk, ENTER);
	desk_press(desk, ENTER);
	desk_press(desk, " ");
	assert_changes(desk, "");
	desk_free(desk);
}

TEST(nothing_is_decided_that_the_terminal_has_not_shown)
{
	struct desk *desk = two_waiting();
	desk->is_stalled = true;
	desk_press(desk, "j");
	desk_press(desk, "y");
	assert_changes(desk, "");
	desk->is_stalled = false;
	desk_press(desk, "y");
	assert_changes(desk, "approved b;");
	desk_free(desk);
}

TEST(the_pause_after_an_arrival_starts_when_it_is_painted)
{
	struct desk *desk = desk_new(100, 30);
	desk->is_stalled = true;
	desk_raise_bash(desk, "a", "make");
	desk_wait(desk, 5000);
	desk->is_stalled = false;
	desk_wait(desk, 100);
	desk_type(desk, "y", 1000);
	assert_changes(desk, "");
	desk_free(desk);
}

static char *random_line(uint64_t *seed)
{
	static const char *const words[] = {"yarn", "npm",  "make", "y", "n",  "Y",   "N",   "A",
					    "m",    "x",    "S",    "z", "q",  "1",   "2",   "4",
					    "/",    "j",    "k",    "G", "jy", "yes", "git", "test",
					    "-rf",  "删除", "!",    "?", "ok", "d"};
	static const char *const joints[] = {" ", " ", " ", "", ENTER, "\t", "\177"};
	static const char *const starts[] = {"", "", "", ENTER, ENTER ENTER, UP ENTER};
	struct buf line = {0};
	buf_add_str(&line, starts[random_below(seed, ARRAY_LEN(starts))]);
	/* One word by itself can be a deliberate key. */
	const uint32_t count = line.len > 0 ? random_below(seed, 4) : 2 + random_below(seed, 5);
	for (uint32_t left = count; left > 0; left--) {
		buf_add_str(&line, words[random_below(seed, ARRAY_LEN(words))]);
		buf_add_str(&line, left > 1 ? joints[random_below(seed, ARRAY_LEN(joints))] : "");
	}
	buf_add_str(&line, random_below(seed, 2) ? ENTER : "");
	return buf_take(&line);
}

/* Each of these is a place where the user may have left the dashboard. */
static struct desk *random_desk(uint64_t *seed)
{
	static const char *const places[] = {"", "", "", " ", ENTER, "m", "x", "z", "2", "4", "y"};
	struct desk *desk = desk_new(60, 16);
	const uint32_t first = random_below(seed, 4);
	const char *place = places[random_below(seed, ARRAY_LEN(places) - (first == 0 ? 0 : 1))];
	if (first < 2) {
		desk_raise_bash(desk, "a", first == 0 ? "git push --force origin main" : "make");
	} else {
		desk_ask(desk, "a", first == 2 ? choice : open_question);
		place = str_equal(place, ENTER) ? "" : place;
	}
	desk_raise_bash(desk, "b", "make second");
	desk_press(desk, place);
	return desk;
}

TEST(random_lines_typed_or_pasted_change_nothing)
{
	uint64_t seed = 7;
	for (int round = 0; round < 2000; round++) {
		struct desk *desk = random_desk(&seed);
		char *line = random_line(&seed);
		if (round % 4 == 0) {
			char *pasted = xasprintf(PASTE("%s"), line);
			desk_send(desk, pasted);
			free(pasted);
		}
		/* Moving and then Enter is how an open picker is answered, and is no sentence. */
		const char *rest = line + (str_starts(line, UP) ? strlen(UP) : 0);
		const bool picks =
			desk_shows(desk, "Enter choose") && rest[strspn(rest, "jkG\t")] == '\r';
		for (const char *at = line; round % 4 != 0 && !picks && *at != '\0'; at++) {
			const bool is_mid_character = at < rest - 1 || (at[1] & 0xc0) == 0x80;
			desk_type(desk, (char[]){*at, '\0'},
				  is_mid_character ? 0 : random_below(&seed, 300));
		}
		desk_wait(desk, 2000);
		if (desk->changes.len > 0) {
			fail_msg("round %d, \"%s\": %s", round, line, desk->changes.data);
		}
		free(line);
		desk_free(desk);
	}
}

TEST(a_blank_line_and_then_a_command_answer_no_question)
{
	struct desk *desk = desk_new(100, 30);
	desk_ask(desk, "a", open_question);
	desk_wait(desk, 1000);
	desk_type(desk, ENTER "ls" ENTER ENTER, 100);
	assert_changes(desk, "");
	desk_free(desk);
}

TEST(a_new_dashboard_opens_on_the_oldest_and_then_stays)
{
	struct desk *desk = replayed_newest_first();
	tell_age(desk, "old", HOUR_MS);
	assert_shows(desk, "$ make old");
	desk_type(desk, "y", 1000);
	assert_changes(desk, "");
	desk_free(desk);

	desk = replayed_newest_first();
	tell_age(desk, "old", HOUR_MS);
	replay(desk, "late", "{\"command\":\"make late\"}");
	tell_age(desk, "late", DAY_MS);
	assert_shows(desk, "$ make old");
	desk_free(desk);
}

TEST(a_key_ends_the_following_of_the_top_row)
{
	struct desk *desk = replayed_newest_first();
	desk_send(desk, UP);
	tell_age(desk, "old", HOUR_MS);
	assert_shows(desk, "$ make new");
	desk_free(desk);
}

TEST(nothing_is_opened_and_submitted_in_one_burst)
{
	static const char ticks[] = "[{\"id\":\"q\",\"question\":\"Which?\",\"multiSelect\":true,"
				    "\"options\":[{\"label\":\"A\"}]}]";
	const char *const forms[] = {choice, ticks, open_question, NULL};
	const char *const bursts[] = {
		ENTER "1" ENTER, ENTER "j" ENTER, ENTER ENTER,           ENTER " " ENTER,
		UP ENTER ENTER,  ENTER UP ENTER,  ENTER "4" ENTER ENTER, "z" UP ENTER,
		"m" DOWN ENTER,  "A" DOWN ENTER,  "N" DOWN "no" ENTER,   "S" DOWN "hi" ENTER};
	for (size_t i = 0; i < ARRAY_LEN(forms) * ARRAY_LEN(bursts); i++) {
		struct desk *desk = desk_new(100, 30);
		if (forms[i % ARRAY_LEN(forms)] != NULL) {
			desk_ask(desk, "a", forms[i % ARRAY_LEN(forms)]);
		} else {
			desk_raise_bash(desk, "a", "make");
		}
		desk_wait(desk, 1000);
		desk_type(desk, bursts[i / ARRAY_LEN(forms)], 10);
		desk_wait(desk, 1000);
		assert_changes(desk, "");
		desk_free(desk);
	}
}

TEST(after_a_refusal_only_an_enter_of_its_own_submits)
{
	struct desk *desk = desk_new(100, 30);
	desk_ask(desk, "a", open_question);
	desk_press(desk, ENTER "ls" ENTER);
	desk_press(desk, " -l" ENTER);
	assert_changes(desk, "");
	assert_shows(desk, "Pause, then press Enter again.");
	desk_press(desk, ENTER);
	assert_changes(desk, "answered a [{\"id\":\"q\",\"selected\":[],\"custom\":\"ls -l\"}];");
	desk_free(desk);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_lone_key_acts_after_the_hold),
		cmocka_unit_test(an_arrow_commits_early_and_any_other_key_cancels),
		cmocka_unit_test(typing_locks_until_it_is_quiet),
		cmocka_unit_test(a_key_just_after_an_arrival_decides_nothing),
		cmocka_unit_test(an_arrival_never_moves_the_selection),
		cmocka_unit_test(a_request_settled_elsewhere_leaves_a_placeholder),
		cmocka_unit_test(moving_ends_the_placeholder_on_the_next_request),
		cmocka_unit_test(a_key_kept_down_decides_at_most_once),
		cmocka_unit_test(focus_mouse_and_split_pastes_do_nothing),
		cmocka_unit_test(nothing_is_decided_that_the_terminal_has_not_shown),
		cmocka_unit_test(the_pause_after_an_arrival_starts_when_it_is_painted),
		cmocka_unit_test(random_lines_typed_or_pasted_change_nothing),
		cmocka_unit_test(a_blank_line_and_then_a_command_answer_no_question),
		cmocka_unit_test(a_new_dashboard_opens_on_the_oldest_and_then_stays),
		cmocka_unit_test(a_key_ends_the_following_of_the_top_row),
		cmocka_unit_test(nothing_is_opened_and_submitted_in_one_burst),
		cmocka_unit_test(after_a_refusal_only_an_enter_of_its_own_submits),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
