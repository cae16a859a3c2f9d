/* Questions that the console itself puts to the user. */
#include <stdlib.h>

#include "base/i18n.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

static void accept_backlog(struct ui *ui, void *context)
{
	(void)context;
	ui_send(ui, &(struct event){.kind = EVENT_BACKLOG, .accepted = true});
}

static void decline_backlog(struct ui *ui, void *context)
{
	(void)context;
	ui_send(ui, &(struct event){.kind = EVENT_BACKLOG, .accepted = false});
}

/* The answer covers all of them, so the list has to stay the one that was shown. */
static bool backlog_has_changed(struct ui *ui, void *context)
{
	const struct request_list *queue = &ui_console(ui)->queue;
	for (size_t i = 0; i < queue->count; i++) {
		if (queue->items[i]->backlog == BACKLOG_ASKING &&
		    !strlist_has(context, queue->items[i]->key)) {
			return true;
		}
	}
	return ui_console(ui)->backlog_question == 0;
}

static void free_keys(void *context)
{
	strlist_finish(context);
	free(context);
}

void dialog_backlog(struct ui *ui)
{
	const struct request_list *queue = &ui_console(ui)->queue;
	struct strlist *keys = xcalloc(1, sizeof(*keys));
	struct doc body = {0};
	doc_paragraph(&body, STYLE_PLAIN,
		      tr("These were waiting before this console started. A bypass or timeout "
			 "would settle them:"));
	doc_gap(&body);
	for (size_t i = 0; i < queue->count; i++) {
		if (queue->items[i]->backlog == BACKLOG_ASKING) {
			strlist_add(keys, queue->items[i]->key);
			request_add_line(&body, queue->items[i]);
		}
	}
	dialog_confirm(ui, &(struct confirmation){
				   .head = {tr("Settle what was already waiting?"), body, true,
					    keys, free_keys, backlog_has_changed},
				   .verb = tr("settle them"),
				   .second_step = true,
				   .accept = accept_backlog,
				   .decline_verb = tr("I decide"),
				   .decline = decline_backlog,
			   });
}

static void accept_change(struct ui *ui, void *context)
{
	(void)context;
	ui_ports(ui)->resolve_held_change(ui_ports(ui)->context, true);
}

static void decline_change(struct ui *ui, void *context)
{
	(void)context;
	ui_ports(ui)->resolve_held_change(ui_ports(ui)->context, false);
}

static bool change_has_changed(struct ui *ui, void *context)
{
	return !str_equal(context, ui_ports(ui)->held_change(ui_ports(ui)->context));
}

void dialog_held_change(struct ui *ui)
{
	char *change = xstrdup(ui_ports(ui)->held_change(ui_ports(ui)->context));
	struct doc body = {0};
	doc_paragraph(&body, STYLE_BOLD, change);
	doc_gap(&body);
	doc_paragraph(&body, STYLE_PLAIN,
		      tr("An agent can write to this console's folders. Accept only if you made "
			 "this change yourself."));
	dialog_confirm(ui, &(struct confirmation){
				   .head = {tr("Accept this change?"), body, true, change, free,
					    change_has_changed},
				   .verb = tr("accept"),
				   .second_step = true,
				   .accept = accept_change,
				   .decline_verb = tr("refuse"),
				   .decline = decline_change,
			   });
}
