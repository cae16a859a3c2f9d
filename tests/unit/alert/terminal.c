#include "tests/unit/unit.h"

#include "backends/alert/osc.h"
#include "backends/alert/terminal.h"
#include "tests/unit/alert/sample.h"

struct screen {
	uv_loop_t loop;
	struct settings *settings;
	struct terminal_alerts *alerts;
	struct buf written;
};

static void record(void *context, const char *bytes, size_t len)
{
	buf_add(context, bytes, len);
}

static void screen_open(struct screen *screen, enum osc_kind kind)
{
	setenv("TERM", "xterm", 1);
	unsetenv("TMUX");
	*screen = (struct screen){.settings = settings_new()};
	screen->settings->terminal.notification = kind;
	assert_int_equal(uv_loop_init(&screen->loop), 0);
	screen->alerts = terminal_alerts_new(&screen->loop,
					     (struct terminal_output){record, &screen->written},
					     screen->settings);
}

static char *screen_close(struct screen *screen)
{
	terminal_alerts_free(screen->alerts);
	settings_free(screen->settings);
	assert_int_equal(uv_loop_close(&screen->loop), 0);
	return buf_take(&screen->written);
}

static char *sequence(enum osc_kind kind, const char *body, bool in_tmux)
{
	struct message message = {.title = (char *)"Title", .body = (char *)body};
	struct buf bytes = {0};
	osc_add_notification(&bytes, kind, "7f", &message, in_tmux);
	return buf_take(&bytes);
}

TEST(each_kind_has_its_bytes)
{
	assert_owned_equal(sequence(OSC_9, "body", false), "\033]9;Title: body\033\\");
	assert_owned_equal(sequence(OSC_777, "a;b", false), "\033]777;notify;Title;a,b\033\\");
	assert_owned_equal(sequence(OSC_99, "body", false),
			   "\033]99;i=7f:d=0:u=1;Title\033\\\033]99;i=7f:p=body;body\033\\");
	assert_owned_equal(sequence(OSC_NONE, "body", true), "");
	assert_owned_equal(sequence(OSC_9, "", true), "\033Ptmux;\033\033]9;Title\033\033\\\033\\");
}

TEST(outside_text_cannot_end_the_sequence)
{
	const char *const pieces[] = {"\033\\", "\a", "\xc2\x9c", "\x9c", "\x18", "\n", "]52", "a"};
	uint64_t seed = 1;
	for (int round = 0; round < 500; round++) {
		struct buf body = {0};
		for (int i = 0; i < 6; i++) {
			buf_add_str(&body, pieces[random_below(&seed, ARRAY_LEN(pieces))]);
		}
		char *bytes = sequence(OSC_9, buf_str(&body), false);
		for (size_t i = 1; i < strlen(bytes) - 2; i++) {
			assert_in_range((unsigned char)bytes[i], ' ', '~');
		}
		free(bytes);
		buf_finish(&body);
	}
}

TEST(the_first_clue_names_the_terminal)
{
	assert_int_equal(osc_for_terminal("xterm-kitty"), OSC_99);
	assert_int_equal(osc_for_terminal("WezTerm 20240203 xterm-256color"), OSC_777);
	assert_int_equal(osc_for_terminal("iTerm.app xterm KITTY_WINDOW_ID"), OSC_9);
	assert_int_equal(osc_for_terminal("Apple_Terminal xterm-256color"), OSC_NONE);
	assert_int_equal(osc_for_terminal("xterm-256color"), OSC_AUTO);
	setenv("TERM_PROGRAM", "iTerm.app", 1);
	assert_int_equal(terminal_notification_kind(OSC_AUTO, "foot(1.13.1) foot"), OSC_777);
	assert_int_equal(terminal_notification_kind(OSC_AUTO, " xterm"), OSC_9);
	assert_int_equal(terminal_notification_kind(OSC_99, "foot"), OSC_99);
}

TEST(the_title_is_saved_written_on_change_and_restored)
{
	struct screen screen;
	screen_open(&screen, OSC_9);
	terminal_alerts_show_count(screen.alerts, 2, true);
	terminal_alerts_show_count(screen.alerts, 2, true);
	terminal_alerts_show_count(screen.alerts, 0, false);
	assert_owned_equal(screen_close(&screen),
			   "\033[22;2t\033]2;(2) dsh-console\033\\\033]2;(?) dsh-console\033\\"
			   "\033]2;\033\\\033[23;2t");
}

TEST(the_master_switch_silences_everything)
{
	struct screen screen;
	struct sample sample;
	screen_open(&screen, OSC_9);
	sample_init(&sample, "make", RISK_LOW);
	screen.settings->alerts.enabled = false;
	terminal_alerts_ring(screen.alerts);
	terminal_alerts_announce(screen.alerts, &sample.happening);
	terminal_alerts_show_count(screen.alerts, 1, true);
	assert_owned_equal(screen_close(&screen), "");
}

TEST(osc_99_is_withdrawn_once)
{
	struct screen screen;
	struct sample sample;
	screen_open(&screen, OSC_99);
	sample_init(&sample, "make", RISK_LOW);
	terminal_alerts_announce(screen.alerts, &sample.happening);
	buf_truncate(&screen.written, 0);
	sample.happening.kind = HAPPENING_SETTLED;
	sample.happening.alerts = false;
	terminal_alerts_announce(screen.alerts, &sample.happening);
	terminal_alerts_announce(screen.alerts, &sample.happening);
	assert_owned_equal(screen_close(&screen), "\033]99;i=0123abcd:p=close;\033\\");
}

TEST(a_long_queue_makes_few_notifications)
{
	struct screen screen;
	struct sample sample;
	screen_open(&screen, OSC_9);
	sample_init(&sample, "make", RISK_LOW);
	terminal_alerts_announce(screen.alerts, &sample.happening);
	size_t one_bytes = screen.written.len;
	for (int i = 0; i < 1000; i++) {
		terminal_alerts_announce(screen.alerts, &sample.happening);
	}
	assert_int_equal(screen.written.len, 8 * one_bytes);
	free(screen_close(&screen));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_kind_has_its_bytes),
		cmocka_unit_test(outside_text_cannot_end_the_sequence),
		cmocka_unit_test(the_first_clue_names_the_terminal),
		cmocka_unit_test(the_title_is_saved_written_on_change_and_restored),
		cmocka_unit_test(the_master_switch_silences_everything),
		cmocka_unit_test(osc_99_is_withdrawn_once),
		cmocka_unit_test(a_long_queue_makes_few_notifications),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
