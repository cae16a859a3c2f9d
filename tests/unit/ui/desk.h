/* The dashboard over the real state machine, with a clock, a host and a terminal that obey. */
#pragma once

#include "../unit.h"
#include "ui/ui.h"

struct desk {
	struct settings *settings;
	struct policy *policy;
	struct console *console;
	struct ui *ui;
	struct canvas canvas;
	int cols;
	int rows;
	struct instant now;
	struct effects effects;
	struct buf changes; /* all that has left the dashboard, such as "approved a;" */
	char *screen;
	const char *held_change;
	bool is_stalled; /* frames no longer reach the terminal */
	bool is_painting;
};

/* With the default settings, and one host that is up and has the session "s". */
struct desk *desk_new(int cols, int rows);
void desk_free(struct desk *desk);

void desk_event(struct desk *desk, struct event event);
/* These raise a request without letting any time pass. */
void desk_raise(struct desk *desk, const char *id, const char *tool, const char *arguments);
void desk_raise_bash(struct desk *desk, const char *id, const char *command);
void desk_ask(struct desk *desk, const char *id, const char *questions);
void desk_close(struct desk *desk, const char *id, enum outcome outcome);

void desk_wait(struct desk *desk, int64_t ms);
/* The bytes arrive in one read. */
void desk_send(struct desk *desk, const char *bytes);
/* The same, with a pause before and after that is long enough for any rule. */
void desk_press(struct desk *desk, const char *bytes);
/* One byte at a time. */
void desk_type(struct desk *desk, const char *text, int64_t gap_ms);

/* What the terminal shows, until the next call. */
const char *desk_screen(struct desk *desk);
bool desk_shows(struct desk *desk, const char *text);

#define assert_changes(desk, expected) assert_string_equal(buf_str(&(desk)->changes), (expected))
#define assert_screen(desk, text, wanted)                                                          \
	do {                                                                                       \
		if (desk_shows((desk), (text)) != (wanted)) {                                      \
			fail_msg("\"%s\" is %s:\n%s", (text), (wanted) ? "missing" : "there",      \
				 desk_screen(desk));                                               \
		}                                                                                  \
	} while (0)
#define assert_shows(desk, text) assert_screen(desk, text, true)
#define assert_hides(desk, text) assert_screen(desk, text, false)

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define ENTER "\r"
#define ESCAPE "\033"
#define PASTE(text) "\033[200~" text "\033[201~"
