#include "backends/alert/osc.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

#define OSC "\x1b]"
#define ST "\x1b\\"

static const struct {
	const char *name;
	enum osc_kind kind;
} TERMINALS[] = {
	{"kitty", OSC_99},       {"vscode", OSC_99},      {"xterm.js", OSC_99},
	{"iterm", OSC_9},        {"ghostty", OSC_9},      {"wezterm", OSC_777},
	{"foot", OSC_777},       {"rxvt", OSC_777},       {"vte", OSC_777},
	{"wt_session", OSC_777}, {"alacritty", OSC_NONE}, {"apple_terminal", OSC_NONE},
	{"linux", OSC_NONE},     {"dumb", OSC_NONE},
};

enum osc_kind osc_for_terminal(const char *clues)
{
	for (const char *at = clues; *at; at++) {
		for (size_t i = 0; i < ARRAY_LEN(TERMINALS); i++) {
			if (strncasecmp(at, TERMINALS[i].name, strlen(TERMINALS[i].name)) == 0) {
				return TERMINALS[i].kind;
			}
		}
	}
	return OSC_AUTO;
}

/* Takes `sequence`. tmux drops one that it does not know, unless it is wrapped. */
static void add_sequence(struct buf *out, char *sequence, bool in_tmux)
{
	buf_add_str(out, in_tmux ? "\x1bPtmux;" : "");
	for (const char *at = sequence; *at; at++) {
		buf_add_str(out, in_tmux && *at == '\x1b' ? "\x1b" : "");
		buf_add_char(out, *at);
	}
	buf_add_str(out, in_tmux ? ST : "");
	free(sequence);
}

/* One line that can neither end the sequence nor start another of its fields. */
static char *field(const char *text)
{
	char *line = text_excerpt(text, 4 * MESSAGE_COMMAND_BYTES);
	char *clean = text_clean(line, TEXT_ONE_LINE);
	free(line);
	for (char *at = strchr(clean, ';'); at; at = strchr(at, ';')) {
		*at = ',';
	}
	return clean;
}

void osc_add_notification(struct buf *out, enum osc_kind kind, const char *id,
			  const struct message *message, bool in_tmux)
{
	char *title = field(message->title);
	char *body = field(message->body);
	switch (kind) {
	case OSC_NONE:
		break;
	case OSC_AUTO: /* the most widely taken, and ignored by the rest */
	case OSC_9:
		add_sequence(out, xasprintf(OSC "9;%s%s%s" ST, title, *body ? ": " : "", body),
			     in_tmux);
		break;
	case OSC_777:
		add_sequence(out, xasprintf(OSC "777;notify;%s;%s" ST, title, body), in_tmux);
		break;
	case OSC_99:
		add_sequence(out,
			     xasprintf(OSC "99;i=%s:d=0:u=%d;%s" ST OSC "99;i=%s:p=body;%s" ST, id,
				       message->urgent ? 2 : 1, title, id, body),
			     in_tmux);
		break;
	}
	free(title);
	free(body);
}

void osc_add_withdrawal(struct buf *out, const char *id, bool in_tmux)
{
	add_sequence(out, xasprintf(OSC "99;i=%s:p=close;" ST, id), in_tmux);
}
