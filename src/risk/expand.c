/* From a word to its fields: braces, the tilde, splitting and globs. */
#include <stdint.h>
#include <stdlib.h>

#include "risk/scope.h"
#include "risk/walk.h"

/* A byte of the word, with where it came from. */
enum cell {
	CELL_BYTE = 0xff,
	CELL_BARE = 1 << 8,     /* written without quotes */
	CELL_SPLITS = 1 << 9,   /* from an expansion without quotes */
	CELL_UNKNOWN = 1 << 10, /* only the spelling of an expansion */
	CELL_GLOB = 1 << 11,    /* from a value that stands for many files */
	CELL_BREAK = 1 << 12,   /* no byte: ends the field */
	CELL_KEEP = 1 << 13,    /* no byte: the field exists even if empty */
};

enum {
	FUEL_PER_CELL = 4,
	FUEL_PER_FIELD = 40,
};

struct cells {
	uint16_t *items;
	size_t count;
	size_t capacity;
};

struct expansion {
	struct rater *rater;
	struct value traits; /* what all the fields share */
	struct values *fields;
	bool whole;
};

static void add_cells(struct cells *cells, const char *text, size_t len, unsigned flags)
{
	cells->items =
		xgrow(cells->items, &cells->capacity, cells->count + len + 1, sizeof(uint16_t));
	for (size_t i = 0; i < len; i++) {
		cells->items[cells->count++] = (uint16_t)((unsigned char)text[i] | flags);
	}
}

static void add_mark(struct cells *cells, enum cell mark)
{
	LIST_PUSH(cells, (uint16_t)mark);
}

static void add_expansion(struct expansion *expansion, struct cells *cells,
			  const struct piece *piece, struct stream input)
{
	struct rater *rater = expansion->rater;
	struct values values = expand_piece(rater, piece, input);
	struct values separators;
	bool splits = !piece->quoted && !expansion->whole;
	bool odd_splitting = splits && scope_get(rater, "IFS", 3, &separators);
	for (size_t i = 0; i < values.count; i++) {
		const struct value *value = &values.items[i];
		size_t len = strlen(value->text);
		if (!rater_spend(rater, FUEL_PER_CELL * (len + 1))) {
			return;
		}
		if (i > 0 && expansion->whole) {
			add_cells(cells, " ", 1, 0);
		} else if (i > 0) {
			add_mark(cells, CELL_BREAK);
		}
		if (piece->quoted) {
			add_mark(cells, CELL_KEEP);
		}
		size_t known = odd_splitting && !is_number(value->text) ? 0 : value->known;
		add_cells(cells, value->text, known,
			  (splits ? CELL_SPLITS : 0) | (value->glob ? CELL_GLOB : 0));
		add_cells(cells, value->text + known, len - known, CELL_UNKNOWN);
		expansion->traits.computed |= value->computed || known < len;
		expansion->traits.taint |= value->taint;
	}
}

/* The cells that a leading `~` or `~user` takes, with its folder in `*home`; or 0. */
static size_t tilde_length(struct rater *rater, const uint16_t *cells, size_t count,
			   struct value *home)
{
	size_t len = 1;
	while (len < count && (cells[len] & CELL_BARE) && !is_among((char)cells[len], "/:")) {
		len++;
	}
	if (len < count && !(cells[len] & CELL_BARE)) {
		return 0;
	}
	char *user = arena_alloc(&rater->arena, len);
	for (size_t i = 1; i < len; i++) {
		user[i - 1] = (char)cells[i];
	}
	const char *name = len == 1 ? "HOME" : strcmp(user, "+") == 0 ? "PWD" : NULL;
	struct values values;
	if (name && scope_get(rater, name, strlen(name), &values) && values.count == 1) {
		*home = values.items[0];
	} else if (name_length(user) > 0) {
		*home = value_of(arena_join(&rater->arena, "/home/", user, ""), (struct span){0});
	} else {
		*home = value_unknown("$OLDPWD", (struct span){0});
	}
	return len;
}

/* Where a tilde is special: at the start, or after the equals sign of NAME=. */
static size_t tilde_place(const uint16_t *cells, size_t count)
{
	size_t at = 0;
	while (at < count && (cells[at] & CELL_BARE) && is_name_byte((char)cells[at])) {
		at++;
	}
	at = at > 0 && at < count && cells[at] == ('=' | CELL_BARE) ? at + 1 : 0;
	return at < count && cells[at] == ('~' | CELL_BARE) ? at : SIZE_MAX;
}

static void add_field(struct expansion *expansion, const uint16_t *cells, size_t count)
{
	struct rater *rater = expansion->rater;
	struct value home = {.text = ""};
	size_t tilde = tilde_place(cells, count);
	size_t tilde_len =
		tilde < count ? tilde_length(rater, cells + tilde, count - tilde, &home) : 0;
	struct value field = expansion->traits;
	char *text = arena_alloc(&rater->arena, count + strlen(home.text) + 1);
	size_t len = 0;
	bool bracket = false;
	field.known = SIZE_MAX;
	for (size_t i = 0; i < count; i++) {
		char byte = (char)cells[i];
		if (i == tilde && tilde_len > 0) {
			field.known = value_is_known(&home) ? field.known : len + home.known;
			field.computed |= home.computed;
			len = (size_t)(stpcpy(text + len, home.text) - text);
			i += tilde_len - 1;
		} else if (!(cells[i] & CELL_KEEP)) {
			bool active = (cells[i] & (CELL_BARE | CELL_SPLITS)) && !expansion->whole;
			bracket |= active && byte == '[';
			field.glob |= (cells[i] & CELL_GLOB) ||
				      (active &&
				       (byte == '*' || byte == '?' || (bracket && byte == ']')));
			field.known = cells[i] & CELL_UNKNOWN ? MIN(field.known, len) : field.known;
			text[len++] = byte;
		}
	}
	field.text = text;
	field.known = MIN(field.known, len);
	rater_spend(rater, FUEL_PER_FIELD + len);
	ARENA_PUSH(&rater->arena, expansion->fields, field);
}

static void split_fields(struct expansion *expansion, struct cells cells)
{
	size_t start = 0;
	for (size_t i = 0; i <= cells.count && !expansion->rater->exhausted; i++) {
		if (i == cells.count || (cells.items[i] & CELL_BREAK) ||
		    ((cells.items[i] & CELL_SPLITS) && is_among((char)cells.items[i], " \t\n"))) {
			if (i > start) {
				add_field(expansion, cells.items + start, i - start);
			}
			start = i + 1;
		}
	}
}

static bool is_bare(struct cells cells, size_t at, char byte)
{
	return at < cells.count && cells.items[at] == ((unsigned char)byte | CELL_BARE);
}

/* The end of the choice that starts at `at`: a comma, `..` or the closing brace. */
static size_t choice_end(struct rater *rater, struct cells cells, size_t at, bool range)
{
	for (size_t open = 0; at < cells.count && rater_spend(rater, 1); at++) {
		bool separates = range ? is_bare(cells, at, '.') && is_bare(cells, at + 1, '.')
				       : is_bare(cells, at, ',');
		if (open == 0 && (separates || is_bare(cells, at, '}'))) {
			return at;
		}
		open += is_bare(cells, at, '{');
		open -= is_bare(cells, at, '}');
	}
	return cells.count;
}

static size_t closing_brace(struct rater *rater, struct cells cells, size_t at)
{
	while (is_bare(cells, at = choice_end(rater, cells, at + 1, false), ',')) {
	}
	return at;
}

static void expand_braces(struct expansion *expansion, struct cells cells);

/* A range stands for its ends, as values that are only typical. */
static void expand_choices(struct expansion *expansion, struct cells cells, size_t open,
			   size_t close, bool range)
{
	struct rater *rater = expansion->rater;
	struct cells choice = {xcalloc(cells.count, sizeof(uint16_t)), 0, cells.count};
	expansion->traits.computed |= range;
	for (size_t at = open + 1;
	     at <= close && rater_spend(rater, FUEL_PER_CELL * cells.count);) {
		size_t end = MIN(choice_end(rater, cells, at, range), close);
		choice.count = 0;
		for (size_t i = 0; i < cells.count; i++) {
			if (i < open || (i >= at && i < end) || i > close) {
				choice.items[choice.count++] = cells.items[i];
			}
		}
		expand_braces(expansion, choice);
		at = end + 1 + range;
	}
	free(choice.items);
}

static void expand_braces(struct expansion *expansion, struct cells cells)
{
	struct rater *rater = expansion->rater;
	for (size_t open = 0; open < cells.count; open++) {
		size_t close =
			is_bare(cells, open, '{') ? closing_brace(rater, cells, open) : SIZE_MAX;
		if (close >= cells.count) {
			continue;
		}
		bool list = choice_end(rater, cells, open + 1, false) < close;
		if (list || choice_end(rater, cells, open + 1, true) < close) {
			if (rater_descend(rater, expansion->traits.span)) {
				expand_choices(expansion, cells, open, close, !list);
			}
			rater->depth--;
			return;
		}
	}
	split_fields(expansion, cells);
}

static bool is_plain(const struct piece *piece)
{
	if (!piece || piece->next || piece->kind != PIECE_TEXT) {
		return false;
	}
	for (size_t i = 0; !piece->quoted && i < piece->len; i++) {
		char byte = piece->text[i];
		if (byte == '{' || byte == '~' || byte == '*' || byte == '?' || byte == '[') {
			return false;
		}
	}
	return true;
}

static void expand(struct expansion *expansion, const struct word *word, struct stream input)
{
	struct rater *rater = expansion->rater;
	if (is_plain(word->pieces)) {
		const struct piece *piece = word->pieces;
		if (rater_spend(rater, FUEL_PER_FIELD + piece->len)) {
			const char *text = arena_text(&rater->arena, piece->text, piece->len);
			ARENA_PUSH(&rater->arena, expansion->fields, value_of(text, word->span));
		}
		return;
	}
	struct cells cells = {0};
	expansion->traits.span = word->span;
	for (const struct piece *piece = word->pieces; piece && !rater->exhausted;
	     piece = piece->next) {
		if (piece->kind != PIECE_TEXT) {
			add_expansion(expansion, &cells, piece, input);
		} else if (rater_spend(rater, FUEL_PER_CELL * (piece->len + 1))) {
			add_cells(&cells, piece->text, piece->len, piece->quoted ? 0 : CELL_BARE);
			if (piece->len == 0) {
				add_mark(&cells, CELL_KEEP);
			}
		}
	}
	if (expansion->whole) {
		add_field(expansion, cells.items, cells.count);
	} else {
		expand_braces(expansion, cells);
	}
	free(cells.items);
}

void expand_word(struct rater *rater, const struct word *word, struct stream input,
		 struct values *fields)
{
	expand(&(struct expansion){rater, .fields = fields}, word, input);
}

struct value expand_whole(struct rater *rater, const struct word *word, struct stream input)
{
	struct value value = value_unknown("$_", word->span);
	struct values field = {&value, 0, 1};
	expand(&(struct expansion){rater, .fields = &field, .whole = true}, word, input);
	return value;
}
