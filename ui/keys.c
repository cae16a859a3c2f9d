#include "ui/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/i18n.h"
#include "base/text.h"
#include "ui/input.h"

const struct action_row action_table[ACTION_COUNT] = {
	[ACTION_UP] = {"up", "k Up", GROUP_MOVE, N_("Move up")},
	[ACTION_DOWN] = {"down", "j Down", GROUP_MOVE, N_("Move down")},
	[ACTION_LEFT] = {"left", "Left", GROUP_MOVE,
			 N_("Page back through the list; full-screen, previous request")},
	[ACTION_RIGHT] = {"right", "Right", GROUP_MOVE,
			  N_("Page on through the list; full-screen, next request")},
	[ACTION_PAGE_UP] = {"page_up", "PgUp Ctrl-b", GROUP_MOVE, N_("Scroll up")},
	[ACTION_PAGE_DOWN] = {"page_down", "PgDn Ctrl-f", GROUP_MOVE, N_("Scroll down")},
	[ACTION_TOP] = {"top", "g Home", GROUP_MOVE, N_("Jump to the start")},
	[ACTION_END] = {"end", "G End", GROUP_MOVE, N_("Jump to the end")},
	[ACTION_NEXT] = {"next", "Tab", GROUP_MOVE, N_("Next page, question or field")},
	[ACTION_PREVIOUS] = {"previous", "Shift-Tab", GROUP_MOVE,
			     N_("Previous page, question or field")},
	[ACTION_OPEN] = {"open", "Enter", GROUP_MOVE, N_("Open full-screen, or open the form")},
	[ACTION_BACK] = {"back", "Esc", GROUP_MOVE, N_("Go back; clear the marks or the filter")},

	[ACTION_APPROVE] = {"approve", "y", GROUP_DECIDE,
			    N_("Approve once; pages on while lines are unseen")},
	[ACTION_CONFIRM] = {"confirm", "Y", GROUP_DECIDE,
			    N_("Second step, for high risk or missing arguments")},
	[ACTION_REJECT] = {"reject", "n", GROUP_DECIDE, N_("Reject; dismiss a question")},
	[ACTION_REJECT_WITH_REASON] = {"reject_with_reason", "N", GROUP_DECIDE,
				       N_("Reject with a reason; on a plan, keep planning")},
	[ACTION_ALWAYS] = {"always", "A", GROUP_DECIDE,
			   N_("Always allow: preview and edit a rule")},
	[ACTION_MARK] = {"mark", "Space", GROUP_DECIDE,
			 N_("Mark, to approve or reject several at once")},
	[ACTION_SNOOZE] = {"snooze", "z", GROUP_DECIDE,
			   N_("Snooze the alerts, for one request or all")},

	[ACTION_MODE] = {"mode", "m", GROUP_SESSION, N_("Set the mode and preset")},
	[ACTION_STOP] = {"stop", "x", GROUP_SESSION, N_("Stop the turn")},
	[ACTION_MESSAGE] = {"message", "S", GROUP_SESSION, N_("Send a message")},

	[ACTION_BY_SESSION] = {"by_session", "s", GROUP_HISTORY, N_("Filter by session")},
	[ACTION_BY_RISK] = {"by_risk", "r", GROUP_HISTORY, N_("Filter by risk")},
	[ACTION_BY_OUTCOME] = {"by_outcome", "o", GROUP_HISTORY, N_("Filter by outcome")},
	[ACTION_BY_DECIDER] = {"by_decider", "b", GROUP_HISTORY, N_("Filter by who decided")},
	[ACTION_REMOVE] = {"remove", "d", GROUP_HISTORY, N_("Remove the rule")},
	[ACTION_RESET] = {"reset", "d", GROUP_SETTINGS, N_("Reset to the default")},
	[ACTION_PLAY] = {"play", "p", GROUP_SETTINGS, N_("Play the sound")},

	[ACTION_FILTER] = {"filter", "/", GROUP_GENERAL, N_("Filter the list")},
	[ACTION_QUEUE] = {"queue", "1", GROUP_GENERAL, N_("Queue")},
	[ACTION_SESSIONS] = {"sessions", "2", GROUP_GENERAL, N_("Sessions")},
	[ACTION_HISTORY] = {"history", "3", GROUP_GENERAL, N_("History")},
	[ACTION_SETTINGS] = {"settings", "4", GROUP_GENERAL, N_("Settings")},
	[ACTION_RETRY] = {"retry", "R", GROUP_GENERAL, N_("Reconnect now")},
	[ACTION_LOGIN] = {"login", "L", GROUP_GENERAL, N_("Log in to a host")},
	[ACTION_REVIEW] = {"review", "!", GROUP_GENERAL,
			   N_("Read and answer the warnings at the top")},
	[ACTION_HELP] = {"help", "?", GROUP_GENERAL, N_("Help")},
	[ACTION_QUIT] = {"quit", "q", GROUP_GENERAL, N_("Quit; nothing is decided")},
};

static const struct {
	const char *name;
	uint32_t code;
} named_keys[] = {
	{"Enter", KEY_RETURN},      {"Esc", KEY_ESCAPE},         {"Space", ' '},
	{"Tab", KEY_TAB},           {"Shift-Tab", KEY_BACK_TAB}, {"Backspace", KEY_RUBOUT},
	{"Up", KEY_ARROW_UP},       {"Down", KEY_ARROW_DOWN},    {"Left", KEY_ARROW_LEFT},
	{"Right", KEY_ARROW_RIGHT}, {"PgUp", KEY_PAGE_UP},       {"PgDn", KEY_PAGE_DOWN},
	{"Home", KEY_FIRST},        {"End", KEY_LAST},           {"Delete", KEY_DELETE},
};

enum {
	FUNCTION_KEYS = 12,
};

bool action_moves(enum action action)
{
	return action >= ACTION_UP && action <= ACTION_END;
}

bool action_navigates(enum action action)
{
	return action >= ACTION_NEXT && action <= ACTION_BACK;
}

bool action_decides(enum action action)
{
	return action >= ACTION_APPROVE && action <= ACTION_ALWAYS;
}

void offer(struct offers *offers, enum action action, const char *label)
{
	for (size_t i = 0; i < offers->count; i++) {
		if (offers->items[i].action == action) {
			return;
		}
	}
	offers->items[offers->count++] = (struct offer){action, label};
}

struct key_text key_text(uint32_t code)
{
	struct key_text out = {0};
	for (size_t i = 0; i < ARRAY_LEN(named_keys); i++) {
		if (named_keys[i].code == code) {
			snprintf(out.text, sizeof(out.text), "%s", named_keys[i].name);
			return out;
		}
	}
	if (code & KEY_ALT) {
		snprintf(out.text, sizeof(out.text), "Alt-%c", (char)(code & 0x7f));
	} else if (code > KEY_FUNCTION) {
		snprintf(out.text, sizeof(out.text), "F%u", code - KEY_FUNCTION);
	} else if (code > 0 && code < ' ') {
		snprintf(out.text, sizeof(out.text), "Ctrl-%c", (char)(code + 'a' - 1));
	} else if (key_is_printable(code)) {
		struct buf text = {0};
		text_encode(&text, code);
		snprintf(out.text, sizeof(out.text), "%s", text.data);
		buf_finish(&text);
	}
	return out;
}

/* 0 when it names no key that can be bound. */
static uint32_t key_from_name(const char *name)
{
	const size_t len = strlen(name);
	uint32_t code = 0;
	if (text_decode(name, len, &code) == len) {
		return text_is_hidden(code) ? 0 : code;
	}
	for (size_t i = 0; i < ARRAY_LEN(named_keys); i++) {
		if (strcasecmp(name, named_keys[i].name) == 0) {
			return named_keys[i].code;
		}
	}
	for (code = KEY_FUNCTION + 1; code <= KEY_FUNCTION + FUNCTION_KEYS; code++) {
		if (strcasecmp(name, key_text(code).text) == 0) {
			return code;
		}
	}
	const char letter = (char)(name[len - 1] | 0x20);
	if (letter < 'a' || letter > 'z') {
		return 0;
	}
	if (len == strlen("Alt-x") && strncasecmp(name, "Alt-", len - 1) == 0) {
		return KEY_ALT | (uint32_t)letter;
	}
	/* The others quit, redraw, suspend, or are the same bytes as Backspace, Tab and Enter. */
	const bool is_free = strchr("clzhijm", letter) == NULL;
	return is_free && len == strlen("Ctrl-x") && strncasecmp(name, "Ctrl-", len - 1) == 0
		       ? KEY_CTRL(letter)
		       : 0;
}

/* People press these without looking. */
static bool suits(enum action action, uint32_t code)
{
	if (key_is_arrow(code)) {
		return action_moves(action);
	}
	const bool is_casual = code == KEY_RETURN || code == KEY_ESCAPE || code == ' ' ||
			       code == KEY_TAB || code == KEY_RUBOUT;
	return !is_casual || !action_decides(action);
}

static bool bind_keys(struct keymap *keymap, enum action action, const char *names,
		      struct error *error)
{
	const char *setting = action_table[action].name;
	char *copy = xstrdup(strcasecmp(names, "none") == 0 ? "" : names);
	char *rest = NULL;
	bool ok = true;
	size_t count = 0;
	memset(keymap->keys[action], 0, sizeof(keymap->keys[action]));
	for (char *name = strtok_r(copy, " ", &rest); ok && name;
	     name = strtok_r(NULL, " ", &rest)) {
		const uint32_t code = key_from_name(name);
		if (code == 0) {
			ok = error_set(
				error, ERROR_USAGE,
				tr("keys.%s: \"%s\" is not a key that can be bound. Use a "
				   "character, or a name such as PgDn, F2, Ctrl-r or Alt-r."),
				setting, name);
		} else if (!suits(action, code)) {
			ok = error_set(error, ERROR_USAGE,
				       tr("keys.%s: %s is too easily pressed by accident for this. "
					  "Choose another key."),
				       setting, name);
		} else if (count == KEYS_PER_ACTION) {
			ok = error_set(error, ERROR_USAGE, tr("keys.%s: give at most %d keys."),
				       setting, KEYS_PER_ACTION);
		} else {
			keymap->keys[action][count++] = code;
		}
	}
	free(copy);
	return ok;
}

static bool has_key(const struct keymap *keymap, enum action action, uint32_t code)
{
	for (size_t i = 0; i < KEYS_PER_ACTION; i++) {
		if (keymap->keys[action][i] == code) {
			return code != 0;
		}
	}
	return false;
}

/* Only what belongs to the History or the Settings screen alone can share a key. */
static bool can_meet(enum action a, enum action b)
{
	const enum action_group first = action_table[a].group;
	const enum action_group second = action_table[b].group;
	return first == second || (first != GROUP_HISTORY && first != GROUP_SETTINGS) ||
	       (second != GROUP_HISTORY && second != GROUP_SETTINGS);
}

static bool check_clashes(const struct keymap *keymap, struct error *error)
{
	for (enum action a = ACTION_UP; a < ACTION_COUNT; a++) {
		for (enum action b = a + 1; b < ACTION_COUNT; b++) {
			for (size_t i = 0; i < KEYS_PER_ACTION && can_meet(a, b); i++) {
				if (has_key(keymap, b, keymap->keys[a][i])) {
					return error_set(
						error, ERROR_USAGE,
						tr("keys.%s and keys.%s both have %s. Give one of "
						   "them another key, or \"none\"."),
						action_table[a].name, action_table[b].name,
						key_text(keymap->keys[a][i]).text);
				}
			}
		}
	}
	return true;
}

static void bind_defaults(struct keymap *keymap)
{
	*keymap = (struct keymap){0};
	for (enum action action = ACTION_UP; action < ACTION_COUNT; action++) {
		bind_keys(keymap, action, action_table[action].keys, NULL);
	}
}

static bool bind_setting(struct keymap *keymap, const struct setting_pair *pair,
			 struct error *error)
{
	for (enum action action = ACTION_UP; action < ACTION_COUNT; action++) {
		if (strcasecmp(pair->name, action_table[action].name) == 0) {
			return str_empty(pair->value) ||
			       bind_keys(keymap, action, pair->value, error);
		}
	}
	return error_set(error, ERROR_USAGE,
			 tr("keys.%s: there is no such action. `man 5 dsh-console` lists them."),
			 pair->name);
}

bool keymap_load(struct keymap *keymap, const struct settings *settings, struct error *error)
{
	bind_defaults(keymap);
	bool ok = true;
	for (size_t i = 0; ok && i < settings->keys.count; i++) {
		ok = bind_setting(keymap, &settings->keys.items[i], error);
	}
	if (ok && check_clashes(keymap, error)) {
		return true;
	}
	bind_defaults(keymap);
	return false;
}

bool keys_check_settings(const struct settings *settings, struct error *error)
{
	struct keymap keymap;
	return settings->keys.count == 0 || keymap_load(&keymap, settings, error);
}

enum action keymap_find(const struct keymap *keymap, uint32_t code, const struct offers *offers)
{
	for (size_t i = 0; i < offers->count; i++) {
		if (has_key(keymap, offers->items[i].action, code)) {
			return offers->items[i].action;
		}
	}
	for (enum action action = ACTION_UP; action <= ACTION_BACK; action++) {
		if (has_key(keymap, action, code)) {
			return action;
		}
	}
	return ACTION_NONE;
}

struct key_text keymap_text(const struct keymap *keymap, enum action action)
{
	return key_text(keymap->keys[action][0]);
}
