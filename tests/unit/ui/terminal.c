/* The bytes that reach a terminal, read back through libvterm. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <vterm.h>

#include "desk.h"
#include "ui/term/term.h"

enum {
	COLS = 61,
	ROWS = 20,
	PATIENCE_MS = 60000,
};

/* The child sends this after each frame; a terminal ignores it. */
#define FRAME_END "\033[0 z"

struct pane {
	int master;
	int slave;
	pid_t child;
	VTerm *vterm;
	struct buf bytes;
};

struct child {
	struct desk *desk;
	struct term *term;
	uv_loop_t loop;
};

static void paint(void *context)
{
	struct child *child = context;
	if (term_is_ready(child->term)) {
		ui_draw(child->desk->ui, term_frame(child->term), child->desk->now);
		term_paint(child->term);
	}
}

static void painted(void *context)
{
	term_write(((struct child *)context)->term, FRAME_END, strlen(FRAME_END));
}

static void take_input(void *context, const char *bytes, size_t len)
{
	struct child *child = context;
	if (bytes[len - 1] == 'q') {
		term_close(child->term);
		_exit(0);
	}
	ui_input(child->desk->ui, bytes, len, child->desk->now);
	paint(child);
}

static void abort_child(void *context)
{
	(void)context;
	_exit(1);
}

static void run_child(const struct pane *pane, const char *type, const char *no_colour)
{
	struct child child = {.desk = desk_new(COLS, ROWS)};
	setrlimit(RLIMIT_CORE, &(struct rlimit){0});
	signal(SIGSEGV, SIG_DFL);
	dup2(pane->slave, STDIN_FILENO);
	dup2(pane->slave, STDOUT_FILENO);
	close(pane->master);
	setenv("TERM", type, 1);
	setenv("NO_COLOR", no_colour, 1);
	desk_raise_bash(child.desk, "a", "rm -rf ~ # 删除 build，保留 v2 \033]52;c;eA==\a");
	for (int i = 0; i < 4; i++) {
		desk_raise_bash(child.desk, (char[]){(char)('b' + i), '\0'},
				i % 2 ? "make odd" : "make even");
	}
	uv_loop_init(&child.loop);
	child.term = term_open(
		&child.loop,
		&(struct term_listener){take_input, painted, paint, paint, abort_child, &child},
		NULL);
	paint(&child);
	uv_run(&child.loop, UV_RUN_DEFAULT);
	_exit(1);
}

/* Reads on until `end` has come, and keeps only those bytes. */
static void read_until(struct pane *pane, const char *end)
{
	buf_truncate(&pane->bytes, 0);
	while (strstr(buf_str(&pane->bytes), end) == NULL) {
		char bytes[4096];
		assert_int_equal(poll(&(struct pollfd){.fd = pane->master, .events = POLLIN}, 1,
				      PATIENCE_MS),
				 1);
		const ssize_t count = read(pane->master, bytes, sizeof(bytes));
		assert_true(count > 0);
		buf_add(&pane->bytes, bytes, (size_t)count);
	}
	vterm_input_write(pane->vterm, pane->bytes.data, pane->bytes.len);
}

static struct pane pane_open(const char *type, const char *no_colour)
{
	struct pane pane = {.master = posix_openpt(O_RDWR | O_NOCTTY),
			    .vterm = vterm_new(ROWS, COLS)};
	assert_true(grantpt(pane.master) == 0 && unlockpt(pane.master) == 0);
	pane.slave = open(ptsname(pane.master), O_RDWR | O_NOCTTY);
	ioctl(pane.slave, TIOCSWINSZ, &(struct winsize){.ws_row = ROWS, .ws_col = COLS});
	vterm_set_utf8(pane.vterm, 1);
	vterm_screen_reset(vterm_obtain_screen(pane.vterm), 1);
	fflush(NULL);
	pane.child = fork();
	if (pane.child == 0) {
		run_child(&pane, type, no_colour);
	}
	read_until(&pane, FRAME_END);
	return pane;
}

static void press(const struct pane *pane, const char *bytes)
{
	assert_int_equal(write(pane->master, bytes, strlen(bytes)), strlen(bytes));
}

/* Waits for the child, checks that the tty is as it was, and returns the child's status. */
static int pane_close(struct pane *pane)
{
	int status = 0;
	struct termios modes;
	assert_int_equal(waitpid(pane->child, &status, 0), pane->child);
	assert_int_equal(tcgetattr(pane->slave, &modes), 0);
	assert_int_equal(modes.c_lflag & (ECHO | ICANON | ISIG), ECHO | ICANON | ISIG);
	close(pane->master);
	close(pane->slave);
	vterm_free(pane->vterm);
	buf_finish(&pane->bytes);
	return status;
}

static void pane_quit(struct pane *pane)
{
	press(pane, "q");
	read_until(pane, "\033[?2004l");
	assert_int_equal(pane_close(pane), 0);
}

static VTermScreenCell cell_at(const struct pane *pane, int row, int col)
{
	VTermScreenCell cell;
	vterm_screen_get_cell(vterm_obtain_screen(pane->vterm), (VTermPos){row, col}, &cell);
	return cell;
}

static bool shows(const struct pane *pane, const char *wanted)
{
	char text[4 * COLS * ROWS] = {0};
	vterm_screen_get_text(vterm_obtain_screen(pane->vterm), text, sizeof(text) - 1,
			      (VTermRect){0, ROWS, 0, COLS});
	return strstr(text, wanted) != NULL;
}

TEST(text_arrives_in_its_columns_and_sequences_do_not)
{
	struct pane pane = pane_open("xterm", "");
	assert_true(shows(&pane, "$ rm -rf ~ # 删除 build，保留 v2 \\x1b]52;c;eA==\\x07"));
	assert_null(strstr(pane.bytes.data, "\033]52"));
	assert_int_equal(cell_at(&pane, 1, COLS - 2).chars[0], 's');
	pane_quit(&pane);
}

TEST(only_the_eight_colours_are_used_and_none_with_no_color)
{
	for (int coloured = 0; coloured <= 1; coloured++) {
		struct pane pane = pane_open("xterm-256color", coloured ? "" : "1");
		int coloured_cells = 0;
		for (int at = 0; at < ROWS * COLS; at++) {
			const VTermScreenCell cell = cell_at(&pane, at / COLS, at % COLS);
			assert_true(VTERM_COLOR_IS_DEFAULT_BG(&cell.bg));
			if (!VTERM_COLOR_IS_DEFAULT_FG(&cell.fg)) {
				assert_true(VTERM_COLOR_IS_INDEXED(&cell.fg));
				assert_in_range(cell.fg.indexed.idx, COLOUR_RED, COLOUR_CYAN);
				coloured_cells++;
			}
		}
		assert_int_equal(coloured_cells > 0, coloured);
		assert_true(shows(&pane, "▌CRITICAL") && shows(&pane, "^^^"));
		assert_true(cell_at(&pane, 1, 1).attrs.reverse);
		pane_quit(&pane);
	}
}

TEST(only_what_changed_is_written)
{
	struct pane pane = pane_open("xterm", "");
	press(&pane, DOWN);
	read_until(&pane, FRAME_END);
	press(&pane, DOWN);
	read_until(&pane, FRAME_END);
	assert_true(shows(&pane, "$ make odd"));
	const char *const unchanged[] = {"waiting", "CRITICAL", "Fix the login test", "reject",
					 "\033[2J"};
	for (size_t i = 0; i < ARRAY_LEN(unchanged); i++) {
		assert_null(strstr(pane.bytes.data, unchanged[i]));
	}
	press(&pane, "\033[I");
	read_until(&pane, FRAME_END);
	assert_string_equal(pane.bytes.data, FRAME_END);
	pane_quit(&pane);
}

TEST(a_crash_restores_the_terminal)
{
	const int signals[] = {SIGABRT, SIGSEGV, SIGQUIT};
	for (size_t i = 0; i < ARRAY_LEN(signals); i++) {
		struct pane pane = pane_open("xterm", "");
		kill(pane.child, signals[i]);
		read_until(&pane, "\033[?1049l");
		assert_non_null(strstr(pane.bytes.data, "\033[?1004l\033[?2004l"));
		assert_non_null(strstr(pane.bytes.data, "\033[?25h"));
		const int status = pane_close(&pane);
		assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
	}
}

TEST(a_stalled_terminal_blocks_neither_keys_nor_leaving)
{
	struct pane pane = pane_open("xterm", "");
	assert_int_equal(tcflow(pane.slave, TCOOFF), 0);
	press(&pane, DOWN);
	for (int unread = 1; unread > 0; poll(NULL, 0, 1)) {
		ioctl(pane.slave, FIONREAD, &unread);
	}
	press(&pane, "q");
	assert_int_equal(pane_close(&pane), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(text_arrives_in_its_columns_and_sequences_do_not),
		cmocka_unit_test(only_the_eight_colours_are_used_and_none_with_no_color),
		cmocka_unit_test(only_what_changed_is_written),
		cmocka_unit_test(a_crash_restores_the_terminal),
		cmocka_unit_test(a_stalled_terminal_blocks_neither_keys_nor_leaving),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
