/* Stopping a session's turn, and sending it a message. */

#include "base/i18n.h"
#include "base/text.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

void ui_offer_session(struct offers *offers, const struct session *session)
{
	offer(offers, ACTION_MODE, session != NULL ? tr("mode") : tr("default mode"));
	if (session != NULL && session->host->state == LINK_UP) {
		offer(offers, ACTION_STOP, session->running ? tr("stop") : NULL);
		offer(offers, ACTION_MESSAGE, tr("message"));
	}
}

void session_command(struct ui *ui, const struct session *session, enum command_kind kind,
		     const char *text)
{
	ui_send(ui, &(struct event){.kind = EVENT_COMMAND,
				    .host = session->host->index,
				    .command = {kind, session->id, text}});
}

static void stop(struct ui *ui, void *context)
{
	session_command(ui, context, COMMAND_STOP, NULL);
}

static void confirm_stop(struct ui *ui, const struct session *session)
{
	struct doc body = {0};
	doc_paragraph(&body, STYLE_HEADING, session_label(session));
	doc_gap(&body);
	doc_paragraph(&body, STYLE_PLAIN,
		      tr("The agent stops, and what it is waiting for is cancelled. Background "
			 "jobs that it started keep running."));
	dialog_confirm(
		ui, &(struct confirmation){
			    .head = {tr("Stop this turn?"), body, true, .context = (void *)session},
			    .verb = tr("stop the turn"),
			    .accept = stop,
		    });
}

static bool send_message(struct ui *ui, void *context, const char *text, struct error *error)
{
	const struct session *session = context;
	if (text_is_blank(text)) {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("Write something first, or press Esc to go back."));
	}
	if (session->host->state != LINK_UP) {
		return error_set(error, ERROR_UNREACHABLE, "%s",
				 tr("The link is down. Press Enter again once it is back."));
	}
	session_command(ui, session, COMMAND_MESSAGE, text);
	return true;
}

static void ask_for_message(struct ui *ui, const struct session *session)
{
	struct doc body = {0};
	doc_paragraph(&body, STYLE_HEADING, session_label(session));
	doc_paragraph(&body, STYLE_MUTED,
		      session->running ? tr("The agent reads this before its next step.")
				       : tr("The session is idle, so this starts a new turn."));
	dialog_prompt(ui, &(struct prompt){
				  .head = {tr("Send a message"), body, .context = (void *)session},
				  .verb = tr("send"),
				  .submit = send_message,
			  });
}

bool ui_act_on_session(struct ui *ui, enum action action, const struct session *session)
{
	if (action == ACTION_MODE) {
		dialog_mode(ui, session);
	} else if (action == ACTION_STOP && session != NULL) {
		confirm_stop(ui, session);
	} else if (action == ACTION_MESSAGE && session != NULL) {
		ask_for_message(ui, session);
	} else {
		return false;
	}
	return true;
}
