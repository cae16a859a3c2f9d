/*
 * The three common dialogs. Each copies its strings and closes before its function is called, or,
 * for a prompt, once that has succeeded. A function may open the next dialog.
 */
#pragma once

#include "base/error.h"
#include "ui/doc.h"

struct ui;

/* What every dialog has. `release`, which may be NULL, gets `context` however the dialog ends. */
struct dialog_head {
	const char *title;
	struct doc body; /* taken over; may be empty */
	bool dangerous;
	void *context;
	void (*release)(void *context);
	/* May be NULL. The dialog closes once this says that its subject has changed. */
	bool (*is_stale)(struct ui *ui, void *context);
};

/* A line of text, edited as in readline. After a failure it stays open and shows the error. */
struct prompt {
	struct dialog_head head;
	const char *text;
	const char *verb; /* for Enter, in the footer; static */
	bool secret;
	bool (*submit)(struct ui *ui, void *context, const char *text, struct error *error);
	/* May be NULL. Gets the text as it stood, however the prompt ends. */
	void (*leave)(struct ui *ui, void *context, const char *text);
};

/* Yes by a deliberate key, once all of the body has been on screen. */
struct confirmation {
	struct dialog_head head;
	const char *verb;                             /* static */
	bool second_step;                             /* `Y` instead of `y` */
	bool rejects;                                 /* `n` instead of `y` */
	void (*accept)(struct ui *ui, void *context); /* NULL for text that is only read */
	const char *decline_verb; /* static; NULL when declining is merely going back */
	void (*decline)(struct ui *ui, void *context);
};

struct choice {
	const char *label;
	const char *note; /* may be NULL */
	enum style style;
	bool heading; /* cannot be chosen */
	bool current; /* the first of these is selected at the start */
};

struct picker {
	struct dialog_head head;
	const struct choice *choices;
	size_t count;
	void (*choose)(struct ui *ui, void *context, size_t index);
};

void dialog_prompt(struct ui *ui, const struct prompt *prompt);
void dialog_confirm(struct ui *ui, const struct confirmation *confirmation);
void dialog_pick(struct ui *ui, const struct picker *picker);
