/* The values of parameters and substitutions. */
#include <fnmatch.h>
#include <stdio.h>

#include "risk/files.h"
#include "risk/scope.h"
#include "risk/walk.h"

enum {
	SPELLING_BYTES = 60,
	TRIMMED_BYTES = 200,
};

static struct values one(struct rater *rater, struct value value)
{
	struct values values = {0};
	ARENA_PUSH(&rater->arena, &values, value);
	return values;
}

static struct values unknown(struct rater *rater, const struct piece *piece, unsigned taint)
{
	bool fits = piece->source && piece->source_len <= SPELLING_BYTES;
	const char *spelling =
		fits ? arena_text(&rater->arena, piece->source, piece->source_len) : "$(:)";
	struct value value = value_unknown(spelling, (struct span){0});
	value.taint = taint;
	return one(rater, value);
}

static struct values typical(struct rater *rater, const char *text)
{
	struct value value = value_of(text, (struct span){0});
	value.computed = true;
	return one(rater, value);
}

/* ${name#pattern} and its three relatives. */
static struct value trim(struct rater *rater, struct value value, enum parameter_form form,
			 const char *pattern)
{
	bool prefix = form == FORM_SHORT_PREFIX || form == FORM_LONG_PREFIX;
	bool longest = form == FORM_LONG_PREFIX || form == FORM_LONG_SUFFIX;
	size_t len = value.known;
	value.computed = true;
	for (size_t i = 0; i <= len && rater_spend(rater, len * strlen(pattern)); i++) {
		size_t removed = longest ? len - i : i;
		size_t cut = prefix ? removed : len - removed;
		const char *head = arena_text(&rater->arena, value.text, cut);
		if (fnmatch(pattern, prefix ? head : value.text + cut, 0) == 0) {
			return value_with(&value, prefix ? value.text + cut : head);
		}
	}
	return value;
}

static bool look_up(struct rater *rater, const struct piece *piece, struct values *values)
{
	char first = piece->text[0];
	if (first != '@' && first != '*' && !is_digit(first)) {
		if (!scope_get(rater, piece->text, piece->len, values)) {
			return false;
		}
		values->count = piece->all_elements ? values->count : MIN(values->count, 1);
		return true;
	}
	if (!scope_get(rater, "@", 1, values) || first == '0' || piece->len > 1) {
		return false;
	}
	if (!is_digit(first)) {
		if (first == '*' && piece->quoted) {
			*values = one(rater, values_join(rater, *values));
		}
		return true;
	}
	/* An unknown parameter may be any number of them. */
	for (size_t i = 0; i < values->count && i < (size_t)(first - '1'); i++) {
		if (values->items[i].known == 0 && !value_is_known(&values->items[i])) {
			return false;
		}
	}
	*values = values_from(*values, (size_t)(first - '1'));
	values->count = MIN(values->count, 1);
	return values->count > 0;
}

static struct values expand_parameter(struct rater *rater, const struct piece *piece,
				      struct stream input)
{
	struct value operand = value_of("", (struct span){0});
	const struct scope *mark = rater->scope;
	if (piece->subscript) {
		struct value subscript = expand_whole(rater, piece->subscript, input);
		check_arithmetic(rater, &subscript);
	}
	if (piece->operand) {
		operand = expand_whole(rater, piece->operand, input);
		scope_blur(rater, mark, false);
	}
	if (piece->form == FORM_SLICE) {
		check_arithmetic(rater, &operand);
	}
	if (piece->form == FORM_LENGTH || piece->text[0] == '?') {
		return typical(rater, "4242");
	}
	struct values values = {0};
	bool found = look_up(rater, piece, &values);
	bool single = found && values.count == 1 && !piece->subscript;
	if ((found && piece->form == FORM_PLAIN && !piece->subscript) ||
	    (single && values.items[0].known > 0 &&
	     (piece->form == FORM_DEFAULT || piece->form == FORM_ASSIGN))) {
		return values;
	}
	if (single && piece->form >= FORM_SHORT_PREFIX && piece->form <= FORM_LONG_SUFFIX &&
	    value_is_known(&values.items[0]) && values.items[0].known <= TRIMMED_BYTES &&
	    value_is_known(&operand)) {
		return one(rater, trim(rater, values.items[0], piece->form, operand.text));
	}
	unsigned taint = operand.taint;
	if (piece->form != FORM_ALTERNATIVE) {
		taint |= !found && is_secret_variable(piece->text, piece->len) ? TAINT_SECRET : 0;
		for (size_t i = 0; found && i < values.count && rater_spend(rater, 1); i++) {
			taint |= values.items[i].taint;
		}
	}
	if (piece->form == FORM_ASSIGN) {
		check_subscript(rater, &operand);
		const char *name = arena_text(&rater->arena, piece->text, piece->len);
		check_hidden_assignment(rater, name, operand.span);
		scope_forget(rater, name, taint);
	}
	return unknown(rater, piece, taint);
}

static struct values expand_command(struct rater *rater, const struct piece *piece,
				    struct stream input)
{
	struct stream output = walk_subshell(rater, piece->body, input);
	struct values values = {0};
	if (output.content.text) {
		struct value value = output.content;
		size_t len = strlen(value.text);
		while (len > 0 && value.text[len - 1] == '\n') {
			len--;
		}
		value.text = arena_text(&rater->arena, value.text, len);
		value.known = MIN(value.known, len);
		ARENA_PUSH(&rater->arena, &values, value);
	}
	for (size_t i = 0; !output.content.text && i < output.names.count; i++) {
		ARENA_PUSH(&rater->arena, &values, output.names.items[i]);
	}
	for (size_t i = 0; i < values.count; i++) {
		values.items[i].computed = true;
		values.items[i].taint |= output.taint;
	}
	return values.count > 0 ? values : unknown(rater, piece, output.taint);
}

/* The pipe gets a name of its own, so that whatever opens it meets what flows through it. */
static struct values expand_process(struct rater *rater, const struct piece *piece,
				    struct stream input)
{
	char name[32];
	snprintf(name, sizeof(name), "/dev/fd/%u", 63 + rater->pipes++);
	struct values path = typical(rater, arena_text(&rater->arena, name, strlen(name)));
	input.open |= piece->kind == PIECE_OUTPUT;
	input.content.text = piece->kind == PIECE_OUTPUT ? NULL : input.content.text;
	struct stream output = walk_subshell(rater, piece->body, input);
	if (piece->kind == PIECE_INPUT) {
		files_remember(rater, &path.items[0], output, true);
	}
	return path;
}

struct values expand_piece(struct rater *rater, const struct piece *piece, struct stream input)
{
	struct values values = {0};
	if (!rater_descend(rater, (struct span){0})) {
		values = unknown(rater, piece, 0);
	} else if (piece->kind == PIECE_PARAMETER) {
		values = expand_parameter(rater, piece, input);
	} else if (piece->kind == PIECE_COMMAND) {
		values = expand_command(rater, piece, input);
	} else if (piece->kind == PIECE_ARITHMETIC) {
		struct value expression = expand_whole(rater, piece->operand, input);
		check_arithmetic(rater, &expression);
		values = typical(rater, "4242");
	} else if (piece->kind == PIECE_ARRAY) {
		for (const struct word *word = piece->operand; word; word = word->next) {
			expand_word(rater, word, input, &values);
		}
		struct value all = values_join(rater, values);
		check_subscript(rater, &all);
		values = unknown(rater, piece, all.taint);
	} else {
		values = expand_process(rater, piece, input);
	}
	rater->depth--;
	return values;
}
