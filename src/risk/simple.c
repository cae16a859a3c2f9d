/* One simple command: its words, assignments and redirections. */
#include <stdio.h>

#include "risk/call.h"
#include "risk/files.h"
#include "risk/scope.h"
#include "risk/walk.h"

static void record_redirect(struct rater *rater, const struct redirect *redirect,
			    const struct value *target, bool is_file)
{
	bool usual = redirect->descriptor == (redirect->sign[0] != '<');
	char sign[8];
	char digit[] = {(char)('0' + redirect->descriptor), '\0'};
	snprintf(sign, sizeof(sign), "%s%s ", usual ? "" : digit,
		 strcmp(redirect->sign, "<<-") == 0 ? "<<" : redirect->sign);
	const char *text = redirect->kind == REDIRECT_HERE ? "" : target->text;
	const char *path = is_file ? files_certain_path(rater, target) : text;
	struct command_part *part = part_current(rater);
	strlist_add(&part->redirects, arena_join(&rater->arena, sign, path ? path : text, ""));
	part->computed |= target->computed || !path;
}

static void redirect_file(struct rater *rater, const struct redirect *redirect,
			  struct value *target, struct stream *input, struct outputs *outputs)
{
	target->span = redirect->span;
	record_redirect(rater, redirect, target, true);
	if (redirect->sign[0] == '<') {
		struct stream read = files_read(rater, target);
		*input = redirect->descriptor == 0 ? read : *input;
	}
	if (strcmp(redirect->sign, "<") == 0) {
		return;
	}
	files_write(rater, target);
	if (redirect->descriptor != 1) {
		files_remember(rater, target, (struct stream){.open = true}, true);
		return;
	}
	struct output output = {*target, redirect->kind == REDIRECT_APPEND};
	ARENA_PUSH(&rater->arena, outputs, output);
}

void redirect_input(struct rater *rater, const struct node *node, struct stream *input,
		    struct outputs *outputs)
{
	for (const struct redirect *at = node->redirects; at; at = at->next) {
		if (at->kind == REDIRECT_HERE) {
			struct value text = expand_whole(rater, at->target, *input);
			record_redirect(rater, at, &text, false);
			note(rater, text.taint & TAINT_SECRET ? E_SHOWS_SECRET : E_NONE, at->sign,
			     at->span);
			if (at->descriptor == 0) {
				*input = (struct stream){true, text.taint, .content = text};
			}
			continue;
		}
		struct values targets = {0};
		expand_word(rater, at->target, *input, &targets);
		for (size_t i = 0; i < targets.count; i++) {
			struct value *target = &targets.items[i];
			bool descriptor = is_number(target->text) || strcmp(target->text, "-") == 0;
			if (at->kind != REDIRECT_DUPLICATE || (at->sign[0] == '>' && !descriptor)) {
				redirect_file(rater, at, target, input, outputs);
				continue;
			}
			record_redirect(rater, at, target, false);
			if (at->descriptor == 0) {
				*input = (struct stream){.open = true};
			}
		}
	}
}

struct stream redirect_output(struct rater *rater, struct outputs outputs, struct stream output)
{
	for (size_t i = 0; i < outputs.count; i++) {
		files_receive(rater, &outputs.items[i].path, output, outputs.items[i].appends);
	}
	return outputs.count > 0 ? (struct stream){0} : output;
}

static const struct piece *array_of(const struct word *word)
{
	const struct piece *array = word->pieces ? word->pieces->next : NULL;
	return array && array->kind == PIECE_ARRAY ? array : NULL;
}

static void assign_array(struct rater *rater, const struct word *word, struct stream input)
{
	const char *name =
		arena_text(&rater->arena, word->pieces->text, name_length(word->pieces->text));
	struct values elements = {0};
	if (word->pieces->text[strlen(name)] == '+' &&
	    !scope_get(rater, name, strlen(name), &elements)) {
		elements = (struct values){0};
		ARENA_PUSH(&rater->arena, &elements, value_unknown("$@", word->span));
	}
	rater_spend(rater, elements.count * sizeof(struct value));
	elements.capacity = elements.count;
	size_t first_new = elements.count;
	for (const struct word *element = array_of(word)->operand; element;
	     element = element->next) {
		expand_word(rater, element, input, &elements);
	}
	bool keyed = false;
	for (size_t i = first_new; i < elements.count; i++) {
		assign_named(rater, name, &elements.items[i], false);
		keyed |= elements.items[i].text[0] == '[';
	}
	if (keyed) {
		scope_forget(rater, name, 0);
	} else {
		scope_set(rater, name, elements, false);
	}
}

static void apply_assignments(struct rater *rater, const struct node *node, struct stream input,
			      bool exported)
{
	for (const struct word *word = node->assignments; word; word = word->next) {
		struct value assignment = value_unknown("", word->span);
		/* What a substitution in the value runs is not run by this command. */
		int part = rater->part;
		rater->part = part_current(rater)->wrapper;
		if (array_of(word)) {
			assign_array(rater, word, input);
			assignment.text =
				arena_text(&rater->arena, word->pieces->text, word->pieces->len);
		} else {
			assignment = expand_whole(rater, word, input);
		}
		rater->part = part;
		if (!array_of(word) && !assign(rater, &assignment, exported)) {
			note_value(rater, E_UNPARSED, &assignment);
		}
		strlist_add(&part_current(rater)->assignments, assignment.text);
		part_current(rater)->computed |= assignment.computed;
	}
}

/* The arguments of `export` and its like are assignments, which bash does not split. */
static struct values expand_words(struct rater *rater, const struct node *node, struct stream input)
{
	struct values words = {0};
	bool declares = false;
	for (const struct word *word = node->words; word && !rater->exhausted; word = word->next) {
		const struct piece *first = word->pieces;
		size_t name = first && first->kind == PIECE_TEXT && !first->quoted
				      ? name_length(first->text)
				      : 0;
		if (declares && name > 0 && name < first->len && first->text[name] == '=') {
			struct value assignment = expand_whole(rater, word, input);
			ARENA_PUSH(&rater->arena, &words, assignment);
		} else {
			expand_word(rater, word, input, &words);
		}
		if (word == node->words && words.count == 1) {
			declares =
				match("export|local|declare|readonly|typeset", words.items[0].text);
		}
	}
	return words;
}

/* Prefix assignments last for one command; what a builtin or function changed stays. */
static void drop_prefixes(struct rater *rater, const struct scope *before, const struct scope *with)
{
	if (rater->scope == with) {
		rater->scope = before;
		return;
	}
	for (; with != before; with = with->next) {
		if (with->kind == SCOPE_VARIABLE && strcmp(with->name, "IFS") != 0) {
			scope_forget(rater, with->name, 0);
		}
	}
}

/* The shell empties a file before the command reads it, and whether or not it prints. */
static void check_emptied(struct rater *rater, struct values words, struct outputs outputs,
			  size_t first_path)
{
	for (size_t i = 0; i < outputs.count; i++) {
		const struct output *output = &outputs.items[i];
		if (!output->appends &&
		    (words.count == 0 || match(":|true|false", words.items[0].text) ||
		     files_was_read(rater, &output->path, first_path))) {
			files_empty(rater, &output->path);
		}
	}
}

struct stream walk_simple(struct rater *rater, const struct node *node, struct stream input)
{
	struct values words = expand_words(rater, node, input);
	size_t first_path = MIN(rater->rating->paths.count, rater->pipeline_path);
	if (rater->exhausted) {
		return (struct stream){0};
	}
	struct outputs outputs = {0};
	struct stream output = {0};
	struct part_mark mark = part_begin(rater, words, node->span);
	redirect_input(rater, node, &input, &outputs);
	const struct scope *before = rater->scope;
	apply_assignments(rater, node, input, words.count > 0);
	const struct scope *with = rater->scope;
	if (words.count == 0) {
		output = node->assignments ? output : input; /* $(<file) */
	} else {
		if (str_equal(words.items[0].text, "read") && node->assignments) {
			rater->scope = with = before;
		}
		if (!walk_function(rater, words, input, &output)) {
			bool guarded = node->link == LINK_AND || node->link == LINK_OR;
			output = call_program(rater, words, input, guarded);
		}
		drop_prefixes(rater, before, with);
	}
	check_emptied(rater, words, outputs, first_path);
	output = redirect_output(rater, outputs, output);
	part_end(rater, mark);
	return output;
}
