/* The dashboard's particular dialogs. Those about a request keep a reference of their own. */
#pragma once

#include "ui/doc.h"
#include "ui/screen.h"

/* A request, as the user saw it. */
struct subject {
	struct request *request;
	unsigned action_revision;
};

/* Whether it waits, on a link that is up. */
bool request_is_answerable(const struct request *request);
/* Whether it can be approved: an approval, a plan, or a question in the shape of an approval. */
bool request_is_yes_or_no(const struct request *request);
/* Sends a decision unless the console would refuse it. `error` may be NULL, to tell the user. */
bool subject_decide(struct ui *ui, struct subject subject, struct decide_event decide,
		    struct error *error);
/* Stops or restarts the request's countdowns, around the time that the user writes. */
void request_set_typing(struct ui *ui, const struct request *request, bool active);
/* Adds a line with its badge and summary. */
void request_add_line(struct doc *doc, const struct request *request);

void dialog_second_step(struct ui *ui, struct request *request);
void dialog_reason(struct ui *ui, struct request *request);
void dialog_batch(struct ui *ui, const struct request_list *marked, enum decision decision);
void dialog_rule(struct ui *ui, struct request *request);
void dialog_questions(struct ui *ui, struct request *request);
/* `request` may be NULL. */
void dialog_snooze(struct ui *ui, struct request *request);

void session_command(struct ui *ui, const struct session *session, enum command_kind kind,
		     const char *text);
/* With no session, only the default mode. */
void dialog_mode(struct ui *ui, const struct session *session);
void dialog_help(struct ui *ui);
void dialog_backlog(struct ui *ui);
void dialog_held_change(struct ui *ui);

/* `pasted` starts the text. */
void dialog_login(struct ui *ui, const char *pasted);
bool login_is_asked_for(const struct ui *ui);
bool login_expires_soon(const struct ui *ui, const struct host *host);
