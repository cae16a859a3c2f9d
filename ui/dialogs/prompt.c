#include <stdlib.h>

#include "base/i18n.h"
#include "ui/dialogs/box.h"
#include "ui/modal.h"

struct open_prompt {
	struct box box;
	struct field field;
	struct scroll scroll;
	const char *verb;
	bool (*submit)(struct ui *ui, void *context, const char *text, struct error *error);
	void (*leave)(struct ui *ui, void *context, const char *text);
	struct doc failure;
};

static void draw(void *self, struct area area)
{
	struct open_prompt *prompt = self;
	const int cols = box_cols(area);
	const size_t body_rows = doc_rows(&prompt->box.head.body, cols);
	const size_t failure_rows = doc_rows(&prompt->failure, cols);
	const int text_rows = box_field_rows(&prompt->field, cols);
	const size_t gap = body_rows > 0 ? 1 : 0;
	struct area inside =
		box_draw(&prompt->box, area, body_rows + gap + (size_t)text_rows + failure_rows);
	doc_draw(&prompt->failure,
		 area_take_bottom(&inside, MIN((int)failure_rows, inside.rows - 1)), NULL);
	box_draw_field(&prompt->field, area_take_bottom(&inside, text_rows), true);
	area_take_bottom(&inside, (int)gap);
	doc_view(&prompt->box.head.body, box_widen(inside), &prompt->scroll);
}

static void offers(void *self, struct offers *offers)
{
	const struct open_prompt *prompt = self;
	offer(offers, ACTION_OPEN, str_or(prompt->verb, tr("save")));
	offer(offers, ACTION_BACK, tr("cancel"));
}

static void submit(struct open_prompt *prompt)
{
	struct error error = {0};
	doc_finish(&prompt->failure);
	if (!prompt->submit(prompt->box.ui, prompt->box.head.context, field_text(&prompt->field),
			    &error)) {
		doc_paragraph(&prompt->failure, STYLE_DANGER, error.message);
	} else if (ui_is_open(prompt->box.ui, prompt)) {
		ui_close(prompt->box.ui);
	}
}

static void act(void *self, enum action action)
{
	struct open_prompt *prompt = self;
	if (action == ACTION_OPEN && ui_may_submit(prompt->box.ui)) {
		submit(prompt);
	} else if (action == ACTION_BACK) {
		ui_close(prompt->box.ui);
	} else {
		scroll_act(&prompt->scroll, action);
	}
}

static bool take_key(void *self, const struct key *key)
{
	struct open_prompt *prompt = self;
	return box_field_key(prompt->box.ui, &prompt->field, key);
}

static bool is_stale(void *self)
{
	struct open_prompt *prompt = self;
	return box_is_stale(&prompt->box);
}

static void destroy(void *self)
{
	struct open_prompt *prompt = self;
	if (prompt->leave != NULL) {
		prompt->leave(prompt->box.ui, prompt->box.head.context, field_text(&prompt->field));
	}
	box_finish(&prompt->box);
	field_finish(&prompt->field);
	doc_finish(&prompt->failure);
	free(prompt);
}

void dialog_prompt(struct ui *ui, const struct prompt *prompt)
{
	static const struct modal_ops ops = {draw, offers, act, take_key, is_stale, destroy, false};
	struct open_prompt *open = xmalloc(sizeof(*open));
	*open = (struct open_prompt){.field.secret = prompt->secret,
				     .verb = prompt->verb,
				     .submit = prompt->submit,
				     .leave = prompt->leave};
	box_init(&open->box, ui, &prompt->head);
	field_set(&open->field, prompt->text);
	ui_open(ui, &ops, open);
}
