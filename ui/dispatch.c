/* From bytes to actions. Every key passes the guard here, and nowhere else. */
#include "base/i18n.h"
#include "ui/dialogs/dialogs.h"
#include "ui/frame/frame.h"
#include "ui/pause.h"
#include "ui/queue/queue.h"
#include "ui/state.h"
#include "ui/ui.h"

struct offers ui_offers(struct ui *ui)
{
	struct offers offers = {0};
	if (ui->modal.is_paused) {
		offer(&offers, ACTION_MARK, tr("resume"));
		offer(&offers, ACTION_BACK, tr("close"));
		return offers;
	}
	if (ui->modal.ops != NULL) {
		ui->modal.ops->offers(ui->modal.self, &offers);
		return offers;
	}
	const struct screen *screen = &ui->screens[ui->current];
	const bool is_idle = ui->current == SCREEN_QUEUE && queue_is_idle(screen->self);
	if (is_idle) {
		banners_offer(ui, &offers);
	}
	screen->ops->offers(screen->self, &offers);
	banners_offer(ui, &offers);
	if (screen->ops->filter != NULL) {
		offer(&offers, ACTION_FILTER, is_idle ? NULL : tr("filter"));
	}
	for (enum action action = ACTION_QUEUE; action <= ACTION_SETTINGS; action++) {
		offer(&offers, action, NULL);
	}
	offer(&offers, ACTION_QUIT, tr("quit"));
	offer(&offers, ACTION_HELP, tr("help"));
	return offers;
}

static void act_on_screen(struct ui *ui, enum action action)
{
	const struct screen *screen = &ui->screens[ui->current];
	if (!screen->ops->act(screen->self, action) && action == ACTION_BACK) {
		filter_clear(ui);
	}
}

static void perform(struct ui *ui, enum action action)
{
	if (ui->modal.is_paused && action == ACTION_MARK) {
		pause_resume(ui);
	} else if (ui->modal.ops != NULL) {
		ui->modal.ops->act(ui->modal.self, action);
	} else if (action >= ACTION_QUEUE && action <= ACTION_SETTINGS) {
		ui_switch(ui, (enum screen_index)(action - ACTION_QUEUE));
	} else if (action == ACTION_FILTER) {
		filter_edit(ui);
	} else if (action == ACTION_RETRY) {
		ui->ports.retry(ui->ports.context);
	} else if (action == ACTION_LOGIN) {
		dialog_login(ui, "");
	} else if (action == ACTION_REVIEW) {
		banners_review(ui);
	} else if (action == ACTION_HELP) {
		dialog_help(ui);
	} else if (action == ACTION_QUIT) {
		ui->ports.quit(ui->ports.context);
	} else {
		act_on_screen(ui, action);
	}
}

static void refuse_as_early(struct ui *ui)
{
	ui_say(ui, NOTICE_WARNING, "%s",
	       tr("ignored: the screen had just changed; look, then press again"));
}

static void commit(struct ui *ui)
{
	if (action_decides(ui->held.action) && ui->held.scene != ui->scene.current) {
		refuse_as_early(ui);
		return;
	}
	const struct offers offers = ui_offers(ui);
	for (size_t i = 0; i < offers.count; i++) {
		if (offers.items[i].action == ui->held.action) {
			perform(ui, ui->held.action);
		}
	}
}

static bool is_armed(const struct ui *ui)
{
	return ui_scene_is_painted(ui) && ui->now.steady_ms >= ui->scene.armed_at_ms;
}

static void notice_typing(struct ui *ui, const struct key *key, uint32_t cancelled, bool was_locked)
{
	if (ui->modal.ops != NULL && ui->modal.ops->closes_on_typing) {
		ui_close(ui);
	}
	if (ui->modal.is_paused) {
		ui_say(ui, NOTICE_WARNING,
		       tr("ignored: this is paused; wait a moment, then press %s"),
		       key_text(PAUSE_RESUME_KEY).text);
	} else if (cancelled != 0) {
		ui_say(ui, NOTICE_WARNING, tr("cancelled: press %s alone"),
		       key_text(cancelled).text);
	} else if (key->code == KEY_PASTE) {
		ui_say(ui, NOTICE_INFO, "%s", tr("ignored: a paste does nothing here"));
	} else if (!was_locked) {
		ui_say(ui, NOTICE_INFO, "%s",
		       tr("ignored: that looks like typing; the keys are below"));
	}
}

static enum key_role role_of(enum action action, uint32_t code)
{
	if (action == ACTION_NONE) {
		return KEY_STRAYS;
	}
	if (action_moves(action)) {
		return KEY_MOVES;
	}
	return action_navigates(action) && !key_is_printable(code) ? KEY_NAVIGATES : KEY_COMMANDS;
}

static bool is_in_form(const struct ui *ui)
{
	return ui->modal.ops != NULL && ui->modal.ops->key != NULL;
}

/* However those are bound, a form needs keys that are not text, and a pause needs a way out. */
uint32_t ui_fixed_key(const struct ui *ui, enum action action)
{
	if (ui->modal.is_paused) {
		return action == ACTION_MARK   ? PAUSE_RESUME_KEY
		       : action == ACTION_BACK ? KEY_ESCAPE
					       : 0;
	}
	if (is_in_form(ui)) {
		return action == ACTION_OPEN ? KEY_RETURN : action == ACTION_BACK ? KEY_ESCAPE : 0;
	}
	return 0;
}

static enum action find_action(struct ui *ui, uint32_t code)
{
	const struct offers offers = ui_offers(ui);
	for (size_t i = 0; i < offers.count; i++) {
		if (ui_fixed_key(ui, offers.items[i].action) == code) {
			return offers.items[i].action;
		}
	}
	const enum action action = keymap_find(&ui->keymap, code, &offers);
	return ui->modal.is_paused || (is_in_form(ui) && action == ACTION_OPEN) ? ACTION_NONE
										: action;
}

static void judge(struct ui *ui, const struct key *key)
{
	const enum action action = find_action(ui, key->code);
	const bool was_locked = ui->now.steady_ms < ui->guard.locked_until_ms;
	const struct guard_ruling ruling = guard_key(&ui->guard, ui->console->settings, key->code,
						     role_of(action, key->code), ui->now.steady_ms);
	if (ruling.commits) {
		commit(ui);
	}
	if (ruling.is_typing) {
		notice_typing(ui, key, ruling.cancelled, was_locked);
	} else if (action_decides(action) && !is_armed(ui)) {
		ui->guard.held = 0;
		refuse_as_early(ui);
		return;
	} else if (!ruling.commits) {
		str_set(&ui->message.text, NULL);
	}
	if (ruling.holds) {
		ui->held.action = action;
		ui->held.scene = ui->scene.current;
	}
	if (ruling.acts) {
		perform(ui, action);
	}
}

static bool take_terminal_key(struct ui *ui, uint32_t code)
{
	if (code == KEY_CTRL('c') && ui->modal.ops != NULL) {
		ui->modal.ops->act(ui->modal.self, ACTION_BACK);
	} else if (code == KEY_CTRL('c')) {
		ui->ports.quit(ui->ports.context);
	} else if (code == KEY_CTRL('z')) {
		ui->ports.suspend(ui->ports.context);
	} else if (code == KEY_CTRL('l')) {
		ui->ports.refresh(ui->ports.context);
	} else {
		return false;
	}
	ui->guard.held = 0;
	return true;
}

static bool take_form_key(struct ui *ui, const struct key *key)
{
	if (!is_in_form(ui) || ui->modal.is_paused ||
	    ui->now.steady_ms < ui->guard.locked_until_ms ||
	    !ui->modal.ops->key(ui->modal.self, key)) {
		return false;
	}
	guard_note_text(&ui->guard, ui->console->settings, ui->now.steady_ms);
	return true;
}

static bool take_pasted_login(struct ui *ui, const struct key *key)
{
	if (key->code != KEY_PASTE || ui->modal.ops != NULL || ui->guard.held != 0 ||
	    key->paste == NULL || !login_is_asked_for(ui)) {
		return false;
	}
	dialog_login(ui, key->paste);
	return true;
}

bool ui_may_submit(struct ui *ui)
{
	if (ui->burst.is_suspect) {
		ui->burst.was_refused = true;
		ui_say(ui, NOTICE_WARNING, "%s",
		       tr("That looked like typing. Pause, then press Enter again."));
		return false;
	}
	return true;
}

static void follow_burst(struct ui *ui, uint32_t code)
{
	const int64_t gap_ms = ui->now.steady_ms - ui->burst.last_key_ms;
	ui->burst.last_key_ms = ui->now.steady_ms;
	if (ui->modal.ops == NULL) {
		/* A paste opens only the login, which takes nothing but a URL with a good token. */
		ui->burst.is_suspect = code != KEY_PASTE;
		ui->burst.was_refused = false;
	} else if (gap_ms >= ui->console->settings->input.hold_ms &&
		   (!ui->burst.was_refused || code == KEY_RETURN)) {
		ui->burst.is_suspect = false;
	}
}

static void take_key(void *context, const struct key *key)
{
	struct ui *ui = context;
	if (key->code == KEY_FOCUS_LOST) {
		pause_note_focus_lost(ui);
		return;
	}
	pause_if_left(ui);
	pause_postpone(ui);
	ui_catch_up(ui, ui->now);
	queue_anchor(ui->screens[SCREEN_QUEUE].self);
	ui->needs_frame = true;
	follow_burst(ui, key->code);
	if (!take_terminal_key(ui, key->code) && !take_form_key(ui, key) &&
	    !take_pasted_login(ui, key)) {
		judge(ui, key);
	}
	ui_send(ui, &(struct event){.kind = EVENT_KEY_PRESSED});
}

void ui_input(struct ui *ui, const char *bytes, size_t len, struct instant now)
{
	ui->now = now;
	ui->last_input_ms = now.steady_ms;
	input_feed(&ui->input, bytes, len, (struct key_sink){take_key, ui});
}

static int64_t escape_deadline_ms(const struct ui *ui)
{
	return input_awaits_escape(&ui->input) ? ui->last_input_ms + INPUT_ESCAPE_MS : NEVER;
}

/* A key or paste that has begun to arrive will cancel the held key, so that has to wait for it. */
static int64_t commit_deadline_ms(const struct ui *ui)
{
	return ui->input.pasting || ui->input.pending_len > 0 ? NEVER
							      : guard_deadline_ms(&ui->guard);
}

int64_t ui_deadline_ms(const struct ui *ui)
{
	const int64_t key_ms = MIN(escape_deadline_ms(ui), commit_deadline_ms(ui));
	const int64_t frame_ms = MIN(pause_deadline_ms(ui), ui->next_frame_ms);
	return MIN(key_ms, frame_ms);
}

void ui_tick(struct ui *ui, struct instant now)
{
	ui->now = now;
	if (now.steady_ms >= escape_deadline_ms(ui)) {
		input_time_out(&ui->input, (struct key_sink){take_key, ui});
	}
	if (now.steady_ms >= commit_deadline_ms(ui) && guard_expire(&ui->guard, now.steady_ms)) {
		ui_catch_up(ui, now);
		commit(ui);
		ui->needs_frame = true;
	}
	pause_if_left(ui);
	if (now.steady_ms >= ui->next_frame_ms) {
		ui->next_frame_ms = NEVER;
		ui->needs_frame = true;
	}
}
