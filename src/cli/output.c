#include "cli/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"

enum {
	USUAL_COLS = 80,
	PROSE_COLS = 100,
	LEAST_PROSE_COLS = 20,
};

size_t output_cols(void)
{
	struct winsize size;
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) {
		return 0;
	}
	return size.ws_col > 0 ? size.ws_col : USUAL_COLS;
}

enum tint risk_tint(enum risk_level level)
{
	static const enum tint tints[] = {
		[RISK_LOW] = TINT_GREEN, [RISK_MEDIUM] = TINT_YELLOW, [RISK_UNKNOWN] = TINT_MAGENTA,
		[RISK_HIGH] = TINT_RED,  [RISK_CRITICAL] = TINT_RED,
	};
	return tints[level];
}

bool output_has_colour(void)
{
	return str_empty(getenv("NO_COLOR")) && !str_equal(getenv("TERM"), "dumb") &&
	       isatty(STDOUT_FILENO);
}

void output_add_tinted(struct buf *out, enum tint tint, const char *text, size_t len)
{
	static const char *const codes[] = {
		[TINT_BOLD] = "1",    [TINT_DIM] = "2",      [TINT_GREEN] = "32",
		[TINT_YELLOW] = "33", [TINT_MAGENTA] = "35", [TINT_RED] = "31",
	};
	if (tint == TINT_NONE || len == 0) {
		buf_add(out, text, len);
	} else {
		buf_printf(out, "\x1b[%sm%.*s\x1b[m", codes[tint], (int)len, text);
	}
}

/* `text` has been sanitised. */
static void put_tinted(enum tint tint, const char *text, size_t len)
{
	struct buf out = {0};
	output_add_tinted(&out, tint != TINT_NONE && output_has_colour() ? tint : TINT_NONE, text,
			  len);
	fputs(buf_str(&out), stdout);
	buf_finish(&out);
}

/* Text within a line; a newline in it is escaped. */
static void print_part(enum tint tint, const char *text)
{
	char *clean = text_clean(text, TEXT_ONE_LINE);
	put_tinted(tint, clean, strlen(clean));
	free(clean);
}

void print_line(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	print_part(TINT_NONE, text);
	putchar('\n');
	free(text);
}

void print_warning(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	char *clean = text_clean(text, TEXT_ONE_LINE);
	fflush(stdout);
	fprintf(stderr, "dsh-console: %s\n", clean);
	free(clean);
	free(text);
}

void print_json(cJSON *value)
{
	char *text = json_print(value);
	puts(text);
	free(text);
	cJSON_Delete(value);
}

void print_heading(const char *text)
{
	print_part(TINT_BOLD, text);
	putchar('\n');
}

/* Bytes of the line at `text` that go in `cols`: up to a space if one is in reach. */
static size_t wrapped_bytes(const char *text, size_t cols)
{
	size_t at = 0;
	size_t last_space = 0;
	size_t used = 0;
	while (text[at] != '\0' && text[at] != '\n') {
		uint32_t code;
		size_t bytes = text_decode(text + at, strnlen(text + at, 4), &code);
		int code_cols = text_code_cols(code);
		used += code_cols < 0 ? 1 : (size_t)code_cols;
		last_space = code == ' ' ? at : last_space;
		if (used > cols) {
			return last_space > 0 ? last_space : at;
		}
		at += bytes;
	}
	return at;
}

void print_field(const char *label, size_t indent_cols, enum tint tint, const char *text)
{
	if (!text) {
		return;
	}
	size_t terminal_cols = output_cols();
	size_t cols = terminal_cols > 0 ? MIN(terminal_cols, PROSE_COLS) : SIZE_MAX;
	size_t at_cols = text_cols(label);
	print_part(TINT_BOLD, label);
	if (cols < indent_cols + LEAST_PROSE_COLS) {
		indent_cols = MIN(indent_cols, 4);
	}
	if (at_cols > 0 && at_cols >= indent_cols) {
		putchar('\n');
		at_cols = 0;
	}
	cols = MAX(cols, LEAST_PROSE_COLS) - indent_cols;
	char *clean = text_clean(text, TEXT_KEEP_LINES);
	const char *rest = clean;
	do {
		size_t bytes = wrapped_bytes(rest, cols);
		printf("%*s", bytes > 0 ? (int)(indent_cols - at_cols) : 0, "");
		put_tinted(tint, rest, bytes);
		putchar('\n');
		at_cols = 0;
		rest += bytes + (rest[bytes] == ' ' || rest[bytes] == '\n');
	} while (*rest != '\0');
	free(clean);
}

void print_block(const char *prefix, enum tint tint, const char *text)
{
	if (!text) {
		return;
	}
	char *clean = text_clean(text, TEXT_KEEP_LINES);
	const char *rest = clean;
	do {
		size_t bytes = strcspn(rest, "\n");
		print_part(tint, prefix);
		put_tinted(tint, rest, bytes);
		putchar('\n');
		rest += bytes + (rest[bytes] == '\n');
	} while (*rest != '\0');
	free(clean);
}
