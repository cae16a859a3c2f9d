#include "ui/ui.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "ui/dialogs/dialogs.h"
#include "ui/frame/frame.h"
#include "ui/pause.h"
#include "ui/queue/queue.h"
#include "ui/state.h"

enum {
	INFO_MS = 3000,
	WARNING_MS = 6000,
};

struct ui *ui_new(const struct console *console, const struct ui_ports *ports, struct instant now)
{
	static const struct screen_ops *const screens[SCREEN_COUNT] = {
		&queue_screen, &sessions_screen, &history_screen, &settings_screen};
	struct ui *ui = xcalloc(1, sizeof(*ui));
	ui->console = console;
	ui->ports = *ports;
	ui->now = now;
	ui->next_frame_ms = NEVER;
	ui->scene.current = 1;
	ui_configure(ui);
	for (size_t i = 0; i < SCREEN_COUNT; i++) {
		ui->screens[i] = (struct screen){.ops = screens[i], .self = screens[i]->create(ui)};
	}
	return ui;
}

static void bury_closed(struct ui *ui)
{
	while (ui->closed.count > 0) {
		const struct modal modal = ui->closed.items[--ui->closed.count];
		modal.ops->destroy(modal.self);
	}
}

void ui_free(struct ui *ui)
{
	ui_close(ui);
	bury_closed(ui);
	for (size_t i = 0; i < SCREEN_COUNT; i++) {
		ui->screens[i].ops->destroy(ui->screens[i].self);
		field_finish(&ui->screens[i].filter);
	}
	drafts_finish(&ui->drafts);
	input_finish(&ui->input);
	free(ui->closed.items);
	free(ui->message.text);
	free(ui);
}

void ui_configure(struct ui *ui)
{
	keymap_load(&ui->keymap, ui->console->settings, NULL);
	ui->configuration++;
	ui->needs_frame = true;
}

const struct console *ui_console(const struct ui *ui)
{
	return ui->console;
}

const struct ui_ports *ui_ports(const struct ui *ui)
{
	return &ui->ports;
}

struct instant ui_now(const struct ui *ui)
{
	return ui->now;
}

struct drafts *ui_drafts(struct ui *ui)
{
	return &ui->drafts;
}

const struct keymap *ui_keymap(const struct ui *ui)
{
	return &ui->keymap;
}

struct key_text ui_key(const struct ui *ui, enum action action)
{
	return keymap_text(&ui->keymap, action);
}

unsigned ui_configuration(const struct ui *ui)
{
	return ui->configuration;
}

void ui_send(struct ui *ui, const struct event *event)
{
	ui->ports.send(ui->ports.context, event);
}

bool ui_change_policy(struct ui *ui, const struct policy_change *change, struct error *error)
{
	ui->policy_fresh_until_ms = ui->now.steady_ms + SECOND_MS;
	return ui->ports.change_policy(ui->ports.context, change, error);
}

bool ui_policy_is_fresh(const struct ui *ui)
{
	return ui->now.steady_ms < ui->policy_fresh_until_ms;
}

void ui_invalidate(struct ui *ui)
{
	ui->needs_frame = true;
	ui->ports.wake(ui->ports.context);
}

bool ui_needs_frame(const struct ui *ui)
{
	return ui->needs_frame;
}

void ui_redraw_at(struct ui *ui, int64_t steady_ms)
{
	ui->next_frame_ms = MIN(ui->next_frame_ms, steady_ms);
}

static int64_t unit_ms(int64_t ms)
{
	return ms >= DAY_MS      ? DAY_MS
	       : ms >= HOUR_MS   ? HOUR_MS
	       : ms >= MINUTE_MS ? MINUTE_MS
				 : SECOND_MS;
}

/* On the next whole second, so that a list full of ages takes one frame a second, not one each. */
static void redraw_after(struct ui *ui, int64_t delay_ms)
{
	ui_redraw_at(ui, (ui->now.steady_ms + delay_ms + SECOND_MS - 1) / SECOND_MS * SECOND_MS);
}

struct time_text ui_age(struct ui *ui, int64_t elapsed_ms)
{
	elapsed_ms = MAX(elapsed_ms, 0);
	redraw_after(ui, unit_ms(elapsed_ms) - elapsed_ms % unit_ms(elapsed_ms));
	return duration_text(elapsed_ms);
}

struct time_text ui_countdown(struct ui *ui, int64_t left_ms)
{
	if (left_ms <= 0 || left_ms == NEVER) {
		return duration_text(MAX(left_ms, 0));
	}
	left_ms += SECOND_MS - 1;
	redraw_after(ui, left_ms % unit_ms(left_ms) + 1);
	return duration_text(left_ms);
}

void ui_say(struct ui *ui, enum notice_level level, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	free(ui->message.text);
	ui->message.text = text;
	ui->message.level = level;
	ui->message.until_ms = ui->now.steady_ms + (level == NOTICE_INFO ? INFO_MS : WARNING_MS);
	ui->needs_frame = true;
}

void ui_scene_changed(struct ui *ui, bool by_user)
{
	ui->scene.current++;
	if (!by_user) {
		ui->scene.surprise = ui->scene.current;
		ui->scene.changed_under_modal = ui->modal.ops != NULL;
	}
}

bool ui_scene_is_painted(const struct ui *ui)
{
	return ui->scene.painted == ui->scene.current;
}

void ui_painted(struct ui *ui, struct instant now)
{
	struct scene *scene = &ui->scene;
	scene->painted = scene->drawn;
	if (scene->surprise != 0 && scene->surprise <= scene->painted) {
		scene->surprise = 0;
		scene->armed_at_ms = now.steady_ms + ui->console->settings->input.arm_ms;
	}
}

void ui_exposed(struct ui *ui)
{
	ui_scene_changed(ui, true);
	ui_invalidate(ui);
}

void ui_close(struct ui *ui)
{
	if (ui->modal.ops != NULL) {
		LIST_PUSH(&ui->closed, ui->modal);
		ui->modal = (struct modal){0};
		ui_scene_changed(ui, !ui->scene.changed_under_modal);
	}
}

void ui_open(struct ui *ui, const struct modal_ops *ops, void *self)
{
	ui_close(ui);
	ui->modal = (struct modal){.ops = ops, .self = self};
	ui_scene_changed(ui, true);
}

bool ui_is_open(const struct ui *ui, const void *self)
{
	return ui->modal.ops != NULL && ui->modal.self == self;
}

bool ui_is_busy(const struct ui *ui)
{
	return ui->modal.ops != NULL;
}

void ui_switch(struct ui *ui, enum screen_index screen)
{
	ui->current = screen;
	ui_scene_changed(ui, true);
	if (ui->screens[screen].ops->enter != NULL) {
		ui->screens[screen].ops->enter(ui->screens[screen].self);
	}
}

bool ui_show_request_of(struct ui *ui, const struct session *session)
{
	struct screen *screen = &ui->screens[SCREEN_QUEUE];
	if (!queue_select_session(screen->self, session)) {
		return false;
	}
	field_set(&screen->filter, "");
	ui_switch(ui, SCREEN_QUEUE);
	return true;
}

static void follow_notices(struct ui *ui)
{
	const struct notice *notice = &ui->console->notice;
	if (notice->serial != ui->message.serial && notice->text != NULL) {
		str_set(&ui->message.text, notice->text);
		ui->message.level = notice->level;
		ui->message.until_ms = notice->until_ms;
	}
	ui->message.serial = notice->serial;
	if (ui->now.steady_ms >= ui->message.until_ms) {
		str_set(&ui->message.text, NULL);
	}
}

void ui_catch_up(struct ui *ui, struct instant now)
{
	ui->now = now;
	follow_notices(ui);
	const struct modal modal = ui->modal;
	if (modal.ops != NULL && modal.ops->is_stale != NULL && modal.ops->is_stale(modal.self)) {
		ui_close(ui);
		ui_scene_changed(ui, false);
		ui_say(ui, NOTICE_WARNING, "%s",
		       tr("That has changed meanwhile, so nothing was sent."));
	}
	bury_closed(ui);
	drafts_prune(&ui->drafts);
	if (ui->current == SCREEN_QUEUE) {
		queue_catch_up(ui->screens[SCREEN_QUEUE].self);
	}
	if (ui->console->backlog_question == 0) {
		ui->asked_backlog = false;
	} else if (!ui->asked_backlog && ui->modal.ops == NULL) {
		ui->asked_backlog = true;
		dialog_backlog(ui);
		pause_postpone(ui);
		ui_scene_changed(ui, false);
	}
}

void ui_draw(struct ui *ui, struct area area, struct instant now)
{
	ui->next_frame_ms = NEVER;
	ui_catch_up(ui, now);
	ui->needs_frame = false;
	frame_draw(ui, area);
	ui->scene.drawn = ui->scene.current;
}
