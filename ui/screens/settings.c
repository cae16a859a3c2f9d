/* A form over every setting, made from the table. */
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "ui/screens/panes.h"
#include "ui/screens/setting_edit.h"

enum {
	DETAIL_ROWS = 5,
	KEY_COLS = 26,
	VALUE_COLS = 24,
	MIN_HELP_COLS = 30,
};

struct form {
	struct ui *ui;
	char *filter;
	struct setting_items items;
	struct cursor cursor;
};

/* Lists the items with their values as they are now, and returns the selected one or NULL. */
static const struct setting_item *list_items(struct form *self)
{
	struct setting_items items =
		setting_items_list(ui_console(self->ui)->settings, self->filter);
	const char *selected = self->cursor.index < self->items.count
				       ? self->items.items[self->cursor.index].key
				       : NULL;

	for (size_t i = 0; i < items.count; i++) {
		if (str_equal(items.items[i].key, selected)) {
			self->cursor.index = i;
		}
	}
	setting_items_finish(&self->items);
	self->items = items;
	self->cursor.index = MIN(self->cursor.index, MAX(items.count, 1) - 1);
	return items.count > 0 ? &items.items[self->cursor.index] : NULL;
}

static bool is_changed(const struct setting_item *item)
{
	return !str_equal(item->value, item->fallback);
}

/* With its dot; 0 for a key that has none. */
static size_t section_bytes(const char *key)
{
	const char *dot = strchr(key, '.');

	return dot ? (size_t)(dot - key) + 1 : 0;
}

static bool starts_section(const struct form *self, size_t index)
{
	const char *key = self->items.items[index].key;

	return index == 0 ||
	       strncmp(key, self->items.items[index - 1].key, section_bytes(key)) != 0;
}

static void draw_row(void *context, size_t index, struct area line)
{
	const struct form *self = context;
	const struct setting_item *item = &self->items.items[index];
	struct area name = area_take_left(&line, MIN(KEY_COLS, line.cols * 2 / 3));
	size_t section = section_bytes(item->key);
	enum style style = is_changed(item)         ? STYLE_KEY
			   : str_empty(item->value) ? STYLE_MUTED
						    : STYLE_PLAIN;
	bool has_help = line.cols >= VALUE_COLS + MIN_HELP_COLS;

	put_bytes(&name, starts_section(self, index) ? STYLE_HEADING : STYLE_MUTED, item->key,
		  section);
	put(&name, STYLE_PLAIN, item->key + section);
	put_column(&line, 2, STYLE_KEY, is_changed(item) ? "*" : "");
	put_cell(&line, has_help ? VALUE_COLS : line.cols, style,
		 item->adds ? tr("(add one)") : setting_item_shown(item, item->value));
	put(&line, STYLE_MUTED, has_help ? tr(item->help) : NULL);
}

static void draw(void *context, struct area area)
{
	struct form *self = context;
	const struct setting_item *item = list_items(self);
	struct doc doc = {0};

	if (!item) {
		panes_message(area, STYLE_PLAIN, tr("No setting matches the filter."), NULL);
		return;
	}
	struct panes panes = panes_split(area, self->items.count, DETAIL_ROWS);
	panes_list(panes.list, &self->cursor, self->items.count, draw_row, self);
	if (panes.detail.rows > DETAIL_ROWS) {
		doc_paragraph(&doc, STYLE_HEADING, item->key);
	}
	setting_item_explain(&doc, item);
	if (is_changed(item)) {
		doc_fact(&doc, tr("Now"), STYLE_KEY, setting_item_shown(item, item->value));
	}
	doc_view(&doc, panes.detail, NULL);
	doc_finish(&doc);
}

static bool sound_of(const struct setting_item *item, enum chime_sound *sound)
{
	static const char *const keys[] = {
		[SOUND_APPROVAL] = "sound.approval",
		[SOUND_HIGH_RISK] = "sound.high_risk",
		[SOUND_QUESTION] = "sound.question",
		[SOUND_FINISHED] = "sound.finished",
	};
	int index = str_index(keys, ARRAY_LEN(keys), item->key);

	*sound = MAX(index, SOUND_APPROVAL);
	return str_starts(item->key, "sound.");
}

static void offers(void *context, struct offers *offers)
{
	const struct setting_item *item = list_items(context);
	enum chime_sound sound;

	if (!item) {
		return;
	}
	if (item->row->type == SETTING_BOOL) {
		offer(offers, ACTION_MARK, tr("switch"));
	} else {
		offer(offers, ACTION_OPEN, item->adds ? tr("add") : tr("change"));
	}
	if (sound_of(item, &sound)) {
		offer(offers, ACTION_PLAY, tr("play"));
	}
	if (is_changed(item)) {
		offer(offers, ACTION_RESET, tr("reset"));
	}
	offer(offers, ACTION_NEXT, tr("next section"));
}

static void change_section(struct form *self, size_t step)
{
	do {
		self->cursor.index = (self->cursor.index + step) % self->items.count;
	} while (!starts_section(self, self->cursor.index));
	self->cursor.scroll.top = self->cursor.index;
}

static bool act(void *context, enum action action)
{
	struct form *self = context;
	const struct setting_item *item = list_items(self);
	const struct ui_ports *ports = ui_ports(self->ui);
	enum chime_sound sound;

	if (!item) {
		return false;
	}
	if (action == ACTION_OPEN) {
		setting_edit(self->ui, item);
	} else if (action == ACTION_MARK && item->row->type == SETTING_BOOL) {
		setting_toggle(self->ui, item);
	} else if (action == ACTION_RESET && is_changed(item)) {
		setting_reset(self->ui, item);
	} else if (action == ACTION_PLAY && sound_of(item, &sound)) {
		ui_say(self->ui, NOTICE_INFO, "%s %s", glyph(GLYPH_NOTE), tr("Playing the sound."));
		ports->play(ports->context, sound);
	} else if (action == ACTION_NEXT || action == ACTION_PREVIOUS) {
		change_section(self, action == ACTION_NEXT ? 1 : self->items.count - 1);
	} else {
		return cursor_act(&self->cursor, action);
	}
	return true;
}

static void filter(void *context, const char *text)
{
	struct form *self = context;

	str_set(&self->filter, text);
	/* A search starts at its first match. Clearing it stays on what was found. */
	if (*text) {
		setting_items_finish(&self->items);
		self->cursor.index = 0;
	}
}

static void *create(struct ui *ui)
{
	struct form *self = xcalloc(1, sizeof(*self));

	*self = (struct form){.ui = ui, .filter = xstrdup("")};
	return self;
}

static void destroy(void *context)
{
	struct form *self = context;

	setting_items_finish(&self->items);
	free(self->filter);
	free(self);
}

const struct screen_ops settings_screen = {
	.create = create,
	.destroy = destroy,
	.draw = draw,
	.offers = offers,
	.act = act,
	.filter = filter,
};
