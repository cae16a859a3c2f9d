/* What the queue and the dialogs need from the dashboard, beyond what any screen gets. */
#pragma once

#include "ui/drafts.h"
#include "ui/input.h"
#include "ui/keys.h"
#include "ui/screen.h"

/* Something that takes all keys until it is closed. `draw`, `key` and `is_stale` may be NULL. */
struct modal_ops {
	void (*draw)(void *self, struct area area);
	void (*offers)(void *self, struct offers *offers);
	void (*act)(void *self, enum action action);
	/* Makes it a form: it sees each key first, and those that it takes act at once. */
	bool (*key)(void *self, const struct key *key);
	bool (*is_stale)(void *self);
	void (*destroy)(void *self);
	bool closes_on_typing;
};

/* Replaces whatever is open. */
void ui_open(struct ui *ui, const struct modal_ops *ops, void *self);
/* For what has just been opened, if no stray key can do harm there. See pause.h. */
void ui_never_pause(struct ui *ui);
/* What was open lives until the key in hand has been dealt with. */
void ui_close(struct ui *ui);
bool ui_is_open(const struct ui *ui, const void *self);

/*
 * Says that a deciding key would now mean something else. None counts until that has been painted,
 * nor for `input.arm_ms` after it unless the user made the change.
 */
void ui_scene_changed(struct ui *ui, bool by_user);
bool ui_scene_is_painted(const struct ui *ui);
/* No, with a word to the user, when keys have run on with no pause since the dialog opened. */
bool ui_may_submit(struct ui *ui);

/* While drawing: asks for another frame at this steady time. */
void ui_redraw_at(struct ui *ui, int64_t steady_ms);
/* While drawing: repeats the keys on this line, for a dialog that is far from the footer. */
void ui_repeat_keys_on(struct ui *ui, struct area line);
struct drafts *ui_drafts(struct ui *ui);
const struct keymap *ui_keymap(const struct ui *ui);
struct key_text ui_key(const struct ui *ui, enum action action);
/* Grows with each change of settings. */
unsigned ui_configuration(const struct ui *ui);
void ui_send(struct ui *ui, const struct event *event);
bool ui_change_policy(struct ui *ui, const struct policy_change *change, struct error *error);
/* Whether what a rule or mode settles now is the result of what the user has just chosen. */
bool ui_policy_is_fresh(const struct ui *ui);
