/* A dialog that the user has left takes no stray key. The commands here are never run. */
#include "ui/pause.h"

#include "desk.h"

#define FOCUS_IN "\033[I"
#define FOCUS_OUT "\033[O"

static const struct dialog {
	const char *command; /* NULL for a question */
	const char *keys[4];
	const char *submit;
	const char *changes;
} dialogs[] = {
	{NULL, {ENTER, "1"}, ENTER, "answered a [{\"id\":\"q\",\"selected\":[\"A\"]}];"},
	{NULL,
	 {ENTER, "2", "half"},
	 ENTER,
	 "answered a [{\"id\":\"q\",\"selected\":[],\"custom\":\"half\"}];"},
	{"make", {"N", "too slow"}, ENTER, "rejected a too slow;"},
	{"make", {"S", "hello"}, ENTER, "message hello;"},
	{"make", {"A", UP " all"}, ENTER, "rule make all;"},
	{"make", {"z", DOWN}, ENTER, "snooze one;"},
	{"make", {"x"}, "y", "stop s;"},
	{"git push --force origin main", {"y"}, "Y", "approved a;"},
};

enum {
	FORMS = 5, /* the first of them, which hold a draft; typing closes the others */
};

static struct desk *open_dialog(const struct dialog *dialog)
{
	struct desk *desk = desk_new(80, 24);
	if (dialog->command != NULL) {
		desk_raise_bash(desk, "a", dialog->command);
	} else {
		desk_ask(
			desk, "a",
			"[{\"id\":\"q\",\"question\":\"Which?\",\"options\":[{\"label\":\"A\"}]}]");
	}
	for (const char *const *key = dialog->keys; *key != NULL; key++) {
		desk_press(desk, *key);
	}
	return desk;
}

static void walk_away(struct desk *desk)
{
	desk_wait(desk, PAUSE_AFTER_MS);
}

static void switch_windows(struct desk *desk)
{
	desk_send(desk, FOCUS_OUT FOCUS_IN);
}

static void close_the_lid(struct desk *desk)
{
	desk->now.wall_ms += HOUR_MS;
}

static void (*const departures[])(struct desk *desk) = {walk_away, switch_windows, close_the_lid};

TEST(stray_keys_change_nothing_and_spoil_no_draft)
{
	const char *const strays[] = {ENTER,     UP ENTER, "make test" ENTER, " ls" ENTER, "y", "Y",
				      "1" ENTER, "\025",   PASTE("ls\r")};
	for (size_t i = 0; i < ARRAY_LEN(dialogs) * ARRAY_LEN(departures); i++) {
		const size_t index = i % ARRAY_LEN(dialogs);
		for (size_t stray = 0; stray < ARRAY_LEN(strays); stray++) {
			struct desk *desk = open_dialog(&dialogs[index]);
			departures[i / ARRAY_LEN(dialogs)](desk);
			desk_type(desk, strays[stray], 20);
			desk_press(desk, ENTER);
			assert_changes(desk, "");
			if (index < FORMS) {
				assert_shows(desk, "wait a moment, then press Space");
				desk_press(desk, " ");
				desk_press(desk, dialogs[index].submit);
				assert_changes(desk, dialogs[index].changes);
			}
			desk_free(desk);
		}
	}
}

TEST(a_paused_dialog_says_so_and_space_resumes_it)
{
	for (size_t i = 0; i < ARRAY_LEN(dialogs); i++) {
		struct desk *desk = open_dialog(&dialogs[i]);
		LIST_PUSH(&desk->settings->keys,
			  ((struct setting_pair){xstrdup("mark"), xstrdup("none")}));
		ui_configure(desk->ui);
		walk_away(desk);
		assert_shows(desk, "Paused while you were away.\n Space resume   Esc close\n");
		assert_int_equal(desk->canvas.cursor_col, -1);
		desk_press(desk, " ");
		assert_hides(desk, "Paused");
		desk_press(desk, dialogs[i].submit);
		assert_changes(desk, dialogs[i].changes);
		desk_free(desk);
	}
}

TEST(a_slow_writer_is_not_interrupted)
{
	struct desk *desk = open_dialog(&(struct dialog){"make", .keys = {"N"}});
	desk_type(desk, "slow" ENTER, PAUSE_AFTER_MS - 1);
	assert_changes(desk, "rejected a slow;");
	desk_free(desk);
}

TEST(a_key_pressed_just_before_leaving_still_counts)
{
	struct desk *desk = open_dialog(&(struct dialog){"make", .keys = {"x"}});
	desk_press(desk, "y" FOCUS_OUT);
	assert_changes(desk, "stop s;");
	desk_press(desk, "N" FOCUS_OUT);
	assert_shows(desk, "Reject with a reason");
	assert_shows(desk, "Paused");
	desk_press(desk, ESCAPE);
	assert_false(ui_is_busy(desk->ui));
	desk_free(desk);
}

TEST(help_and_the_login_wait_without_a_pause)
{
	struct desk *desk = desk_new(80, 24);
	desk_press(desk, "?");
	walk_away(desk);
	assert_hides(desk, "Paused");
	assert_true(ui_deadline_ms(desk->ui) == NEVER);
	desk_press(desk, ESCAPE);
	desk_event(desk,
		   (struct event){EVENT_LINK, .link = {LINK_LOGIN_NEEDED, .retry_in_ms = NEVER}});
	desk_press(desk, "L");
	switch_windows(desk);
	desk_press(desk, PASTE("http://box/?token=fake123"));
	desk_press(desk, ENTER);
	assert_changes(desk, "login 0 http://box/?token=fake123;");
	desk_free(desk);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(stray_keys_change_nothing_and_spoil_no_draft),
		cmocka_unit_test(a_paused_dialog_says_so_and_space_resumes_it),
		cmocka_unit_test(a_slow_writer_is_not_interrupted),
		cmocka_unit_test(a_key_pressed_just_before_leaving_still_counts),
		cmocka_unit_test(help_and_the_login_wait_without_a_pause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
