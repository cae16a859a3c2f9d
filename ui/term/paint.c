#include "ui/term/paint.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/str.h"

/* Changes of focus, and the start and end of a paste. */
#define REPORTS_ON "\033[?1004h\033[?2004h"
#define REPORTS_OFF "\033[?1004l\033[?2004l"
#define TITLE_POP "\033[23;2t"

static const char *capability(const char *name)
{
	return str_or(tigetstr((char *)name), "");
}

bool paint_start(struct error *error)
{
	/* LINES and COLUMNS go stale, and some types, such as `linux`, name no size. */
	use_env(false);
	use_tioctl(true);
	SCREEN *screen = newterm(NULL, stdout, stdin);
	if (screen == NULL || str_empty(capability("cup"))) {
		if (screen != NULL) {
			paint_stop();
		}
		return error_set(
			error, ERROR_FAILED,
			"the terminal type \"%s\" is unknown here or cannot move its cursor. "
			"Try TERM=xterm-256color, or `dsh-console watch`, which needs no screen.",
			str_or(getenv("TERM"), ""));
	}
	raw();
	noecho();
	nonl();
	typeahead(-1);
	/* Colour is used only over the terminal's own background. */
	if (str_empty(getenv("NO_COLOR")) && has_colors() && start_color() == OK &&
	    use_default_colors() == OK) {
		for (int colour = COLOUR_RED; colour <= COLOUR_CYAN; colour++) {
			init_pair((short)colour, (short)colour, COLOUR_DEFAULT);
		}
	}
	return true;
}

void paint_stop(void)
{
	paint_leave();
	delscreen(set_term(NULL));
}

char *paint_undo_bytes(void)
{
	/* CAN ends a sequence that was cut short. */
	return xasprintf("\030\033[m" REPORTS_OFF TITLE_POP "%s%s", capability("cnorm"),
			 capability("rmcup"));
}

void paint_bytes(const char *bytes, size_t len)
{
	while (len > 0) {
		const ssize_t written = write(STDOUT_FILENO, bytes, len);
		if (written >= 0) {
			bytes += written;
			len -= (size_t)written;
		} else if (errno == EAGAIN) {
			poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
		} else if (errno != EINTR) {
			return;
		}
	}
}

static attr_t attributes_of(enum style flags)
{
	return (flags & STYLE_BOLD ? A_BOLD : 0) | (flags & STYLE_DIM ? A_DIM : 0) |
	       (flags & STYLE_ITALIC ? A_ITALIC : 0) | (flags & STYLE_UNDERLINE ? A_UNDERLINE : 0) |
	       (flags & STYLE_REVERSE ? A_REVERSE : 0);
}

static void paint_row(const struct cell *cells, int row, int cols, cchar_t *line, bool has_colour)
{
	int count = 0;
	for (int col = 0; col < cols; col++) {
		if (cells[col].codes[0] == 0) {
			continue;
		}
		wchar_t text[CELL_CODES + 1] = {0};
		for (size_t i = 0; i < CELL_CODES; i++) {
			text[i] = (wchar_t)cells[col].codes[i];
		}
		struct look look = theme_look(cells[col].style);
		/* A blank that looks like any other need not be written again when its style
		 * changes. */
		if (text[0] == ' ' && !(look.flags & (STYLE_REVERSE | STYLE_UNDERLINE))) {
			look = theme_look(STYLE_PLAIN);
		}
		const short pair = (short)(has_colour ? MAX(look.colour, 0) : 0);
		setcchar(&line[count++], text, attributes_of(look.flags), pair, NULL);
	}
	mvadd_wchnstr(row, 0, line, count);
}

void paint_frame(const struct canvas *frame, const struct canvas *shown)
{
	if (shown == NULL || frame->rows != shown->rows || frame->cols != shown->cols) {
		shown = NULL;
		reset_prog_mode();
		resize_term(frame->rows, frame->cols);
		clearok(curscr, true);
		paint_bytes(REPORTS_ON, strlen(REPORTS_ON));
	}
	short red = 0;
	short background = 0;
	const bool has_colour =
		pair_content(COLOUR_RED, &red, &background) == OK && red == COLOUR_RED;
	cchar_t *line = xcalloc((size_t)frame->cols + 1, sizeof(*line));
	for (int row = 0; row < frame->rows; row++) {
		const size_t first = (size_t)row * (size_t)frame->cols;
		if (shown == NULL || memcmp(&frame->cells[first], &shown->cells[first],
					    (size_t)frame->cols * sizeof(struct cell)) != 0) {
			paint_row(&frame->cells[first], row, frame->cols, line, has_colour);
		}
	}
	free(line);
	const bool has_cursor = frame->cursor_col >= 0;
	leaveok(stdscr, !has_cursor);
	move(frame->cursor_row, MAX(frame->cursor_col, 0));
	if (!has_cursor) {
		curs_set(0);
	}
	refresh();
	if (has_cursor) {
		curs_set(1);
	}
}

void paint_leave(void)
{
	if (!isendwin()) {
		paint_bytes(REPORTS_OFF, strlen(REPORTS_OFF));
		endwin();
	}
}
