#include <stdlib.h>

#include "base/i18n.h"
#include "ui/dialogs/box.h"
#include "ui/modal.h"
#include "ui/reading.h"

struct open_confirmation {
	struct box box;
	struct confirmation request; /* its head has moved to the box */
	struct reading reading;
};

static enum action accepting_action(const struct confirmation *request)
{
	return request->rejects       ? ACTION_REJECT
	       : request->second_step ? ACTION_CONFIRM
				      : ACTION_APPROVE;
}

static void draw(void *self, struct area area)
{
	struct open_confirmation *open = self;
	struct doc *body = &open->box.head.body;
	const struct area inside =
		box_draw(&open->box, area, MAX(doc_rows(body, box_cols(area)), 1));
	reading_draw(&open->reading, open->box.ui, body, box_widen(inside), false);
}

static void offers(void *self, struct offers *offers)
{
	const struct open_confirmation *open = self;
	const struct confirmation *request = &open->request;
	if (request->accept == NULL) {
		offer(offers, ACTION_BACK, tr("close"));
		if (open->reading.scroll.total > open->reading.scroll.page) {
			offer(offers, ACTION_PAGE_DOWN, tr("scroll"));
		}
		offer(offers, ACTION_QUIT, NULL);
		offer(offers, ACTION_HELP, NULL);
		return;
	}
	const bool is_read = reading_is_done(&open->reading);
	offer(offers, accepting_action(request), is_read ? request->verb : tr("read on"));
	if (!is_read) {
		offer(offers, ACTION_END, tr("end"));
	}
	offer(offers, ACTION_REJECT, request->decline_verb);
	offer(offers, ACTION_BACK, request->decline != NULL ? tr("later") : tr("cancel"));
}

static void act(void *self, enum action action)
{
	struct open_confirmation *open = self;
	const struct confirmation *request = &open->request;
	if (action == accepting_action(request) && !reading_is_done(&open->reading)) {
		reading_page_on(&open->reading);
	} else if (action == accepting_action(request)) {
		ui_close(open->box.ui);
		request->accept(open->box.ui, open->box.head.context);
	} else if (action == ACTION_OPEN && request->accept != NULL) {
		ui_say(open->box.ui, NOTICE_INFO, tr("Enter does not confirm: press %s."),
		       ui_key(open->box.ui, accepting_action(request)).text);
	} else if (!reading_act(&open->reading, action) && action >= ACTION_OPEN) {
		ui_close(open->box.ui);
		if (action == ACTION_REJECT && request->decline != NULL) {
			request->decline(open->box.ui, open->box.head.context);
		}
	}
}

static bool is_stale(void *self)
{
	struct open_confirmation *open = self;
	return box_is_stale(&open->box);
}

static void destroy(void *self)
{
	struct open_confirmation *open = self;
	box_finish(&open->box);
	free(open);
}

void dialog_confirm(struct ui *ui, const struct confirmation *confirmation)
{
	static const struct modal_ops ops = {draw, offers, act, NULL, is_stale, destroy, true};
	struct open_confirmation *open = xmalloc(sizeof(*open));
	*open = (struct open_confirmation){.request = *confirmation};
	box_init(&open->box, ui, &confirmation->head);
	open->request.head = (struct dialog_head){0};
	const bool must_be_read = confirmation->accept != NULL && !confirmation->rejects;
	open->reading.required_bytes = must_be_read ? open->box.head.body.text.len : 0;
	ui_open(ui, &ops, open);
	if (confirmation->accept == NULL) {
		ui_never_pause(ui);
	}
}
