#include "ui/pause.h"

#include "ui/state.h"

void pause_postpone(struct ui *ui)
{
	ui->left_at = (struct instant){.steady_ms = ui->now.steady_ms + PAUSE_AFTER_MS,
				       .wall_ms = ui->now.wall_ms + PAUSE_AFTER_MS};
}

void pause_note_focus_lost(struct ui *ui)
{
	ui->left_at = ui->now;
	pause_if_left(ui);
}

/* A held key was pressed before the user left, so it still counts. */
static bool can_pause(const struct ui *ui)
{
	return ui->modal.ops != NULL && !ui->modal.never_pauses && !ui->modal.is_paused &&
	       ui->guard.held == 0;
}

int64_t pause_deadline_ms(const struct ui *ui)
{
	return can_pause(ui) ? ui->left_at.steady_ms : NEVER;
}

void pause_if_left(struct ui *ui)
{
	/* The steady clock stands still while a laptop sleeps. */
	if (can_pause(ui) && (ui->now.steady_ms >= ui->left_at.steady_ms ||
			      ui->now.wall_ms >= ui->left_at.wall_ms)) {
		ui->modal.is_paused = true;
		ui->needs_frame = true;
	}
}

void pause_resume(struct ui *ui)
{
	ui->modal.is_paused = false;
	ui_scene_changed(ui, true);
}

void ui_never_pause(struct ui *ui)
{
	ui->modal.never_pauses = true;
}
