/* Lists, pipelines, branches, loops and functions. */
#include "risk/walk.h"

#include <stdint.h>

#include "risk/scope.h"

enum {
	FUEL_PER_NODE = 40,
	FUEL_PER_PARSED_BYTE = 8,
	MAX_LOOP_PASSES = 12,
};

static struct stream walk_node(struct rater *rater, const struct node *node, struct stream input);

/* What two commands print in turn. */
static struct stream concatenate(struct stream first, struct stream second)
{
	if (first.open && second.open) {
		return (struct stream){.open = true, .taint = first.taint | second.taint};
	}
	return first.open ? first : second;
}

void note_background(struct rater *rater, struct span span)
{
	if (rater->context->access == ACCESS_FULL) {
		rater->rating->background = true;
		note(rater, E_BACKGROUND, NULL, span);
	}
}

/* What follows `||` runs only if something failed, which may have been a cd. */
static struct stream walk_fallback(struct rater *rater, const struct node *node,
				   const struct scope *start, struct stream input)
{
	const struct scope *before = rater->scope;
	scope_widen_folders(rater, start);
	const struct folders *widened = rater->scope->folders;
	struct stream output = walk_node(rater, node, input);
	bool moved = rater->scope->folders != widened;
	scope_blur(rater, before, false);
	if (!moved && rater->scope->folders != before->folders) {
		bool leaves = node->kind != NODE_SIMPLE ||
			      (node->words && node->words->pieces &&
			       match_bytes("exit|return|continue|break|die",
					   node->words->pieces->text, node->words->pieces->len));
		struct folders folders = *before->folders;
		folders.unchecked |= !leaves;
		scope_set_folders(rater, folders);
	}
	return output;
}

/* Without -p, mkdir fails on a folder that exists, so what follows its && finds new ones. */
static struct stream walk_link(struct rater *rater, const struct node *node, struct stream input)
{
	const struct rating *rating = rater->rating;
	size_t first_part = rating->parts.count;
	size_t first_path = rating->paths.count;
	struct stream output = walk_node(rater, node, input);
	if (node->link != LINK_AND || node->kind != NODE_SIMPLE || node->prefixed ||
	    node->redirects || rating->parts.count != first_part + 1) {
		return output;
	}
	const struct command_part *part = &rating->parts.items[first_part];
	bool makes = part->words.count == 1 + rating->paths.count - first_path && !part->computed &&
		     match("mkdir", part->words.items[0]);
	for (size_t i = 1; makes && i < part->words.count; i++) {
		makes = part->words.items[i][0] != '-';
	}
	for (size_t i = first_path; makes && i < rating->paths.count; i++) {
		ARENA_PUSH(&rater->arena, &rater->new_folders,
			   value_of(rating->paths.items[i].path, node->span));
	}
	return output;
}

/* Walks commands joined by && and ||, and leaves `*at` on the last of them. */
static struct stream walk_chain(struct rater *rater, const struct node **at, struct stream input)
{
	const struct scope *start = rater->scope;
	const struct node *node = *at;
	size_t new_folders = rater->new_folders.count;
	struct stream output = walk_link(rater, node, input);
	const struct scope *certain = rater->scope;
	bool has_fallback = false;
	while ((node->link == LINK_AND || node->link == LINK_OR) && node->next) {
		enum link link = node->link;
		has_fallback = link == LINK_OR;
		node = node->next;
		if (link == LINK_AND) {
			output = concatenate(output, walk_link(rater, node, input));
			continue;
		}
		rater->new_folders.count = new_folders;
		scope_blur(rater, certain, false);
		output = concatenate(output, walk_fallback(rater, node, start, input));
		certain = rater->scope;
	}
	rater->new_folders.count = new_folders;
	scope_blur(rater, certain, false);
	/* `cd a && b; c` runs c whether or not the cd worked. */
	if (node != *at && !has_fallback && rater->scope->folders != start->folders) {
		struct folders folders = *rater->scope->folders;
		folders.unchecked = true;
		scope_set_folders(rater, folders);
	}
	if (node->link == LINK_BACKGROUND) {
		rater->scope = start;
		note_background(rater, (struct span){(*at)->span.start, node->span.end});
	}
	*at = node;
	return output;
}

static struct stream walk_list(struct rater *rater, const struct node *first, struct stream input)
{
	struct stream output = {0};
	for (const struct node *node = first; node && !rater->exhausted; node = node->next) {
		output = concatenate(output, walk_chain(rater, &node, input));
	}
	return output;
}

struct stream walk_subshell(struct rater *rater, const struct node *first, struct stream input)
{
	const struct scope *outer = rater->scope;
	bool stops_on_error = rater->stops_on_error;
	struct stream output = walk_list(rater, first, input);
	rater->scope = outer;
	rater->stops_on_error = stops_on_error;
	return output;
}

static struct stream walk_pipeline(struct rater *rater, const struct node *node,
				   struct stream stream)
{
	const struct scope *outer = rater->scope;
	size_t outer_path = rater->pipeline_path;
	size_t first_path = rater->rating->paths.count;
	for (const struct node *stage = node->body; stage; stage = stage->next) {
		rater->pipeline_path = stage->kind == NODE_SIMPLE ? first_path : SIZE_MAX;
		rater->narrowed = stage == node->body && narrows_environment(rater, stage);
		stream = walk_node(rater, stage, stream);
		rater->narrowed = false;
		stream.open = true;
		rater->scope = outer;
	}
	rater->pipeline_path = outer_path;
	return stream;
}

static struct stream walk_branch(struct rater *rater, const struct node *condition,
				 const struct node *body, struct stream input)
{
	const struct scope *mark = rater->scope;
	struct stream output = walk_list(rater, condition, input);
	output = concatenate(output, walk_list(rater, body, input));
	scope_blur(rater, mark, false);
	return concatenate(output, (struct stream){.open = true});
}

/* Goes round until another round could not see anything new. */
static struct stream walk_rounds(struct rater *rater, const struct node *node, struct stream input,
				 bool repeats)
{
	struct stream output = {.open = true};
	for (int pass = 0; pass < MAX_LOOP_PASSES; pass++) {
		const struct scope *mark = rater->scope;
		output.taint |= walk_list(rater, node->condition, input).taint;
		output.taint |= walk_list(rater, node->body, input).taint;
		if (!scope_blur(rater, mark, true) || !repeats) {
			return output;
		}
	}
	note(rater, E_TOO_COMPLEX, NULL, node->span);
	return output;
}

static struct stream walk_for(struct rater *rater, const struct node *node, struct stream input)
{
	struct values items = {0};
	for (const struct word *word = node->words; word; word = word->next) {
		expand_word(rater, word, input, &items);
	}
	check_hidden_assignment(rater, node->name, node->span);
	if (items.count == 0) {
		ARENA_PUSH(&rater->arena, &items, value_unknown("$@", node->span));
	}
	struct stream output = {.open = true};
	for (size_t i = 0; i < items.count && !rater->exhausted; i++) {
		const struct value *item = &items.items[i];
		assign_named(rater, node->name, item, false);
		output.taint |= walk_rounds(rater, node, input, item->glob || item->computed).taint;
	}
	scope_forget(rater, node->name, 0);
	return output;
}

static void walk_words(struct rater *rater, const struct word *word, struct stream input)
{
	for (; word; word = word->next) {
		struct value value = expand_whole(rater, word, input);
		check_arithmetic(rater, &value);
	}
}

static struct stream walk_case(struct rater *rater, const struct node *node, struct stream input)
{
	struct stream output = {.open = true};
	walk_words(rater, node->words, input);
	for (const struct node *arm = node->body; arm; arm = arm->next) {
		walk_words(rater, arm->words, input);
		output.taint |= walk_branch(rater, NULL, arm->body, input).taint;
	}
	return output;
}

static void define_function(struct rater *rater, const struct node *node)
{
	struct function *function = arena_alloc(&rater->arena, sizeof(*function));
	*function = (struct function){.node = node, .next = rater->functions};
	rater->functions = function;
	scope_define(rater, function, false);
}

static struct stream walk_compound(struct rater *rater, const struct node *node,
				   struct stream input)
{
	switch (node->kind) {
	case NODE_PIPELINE:
		return walk_pipeline(rater, node, input);
	case NODE_SUBSHELL:
		return walk_subshell(rater, node->body, input);
	case NODE_IF: {
		struct stream output = walk_branch(rater, node->condition, node->body, input);
		return concatenate(output, walk_branch(rater, NULL, node->otherwise, input));
	}
	case NODE_WHILE:
		return walk_rounds(rater, node, input, true);
	case NODE_FOR:
		return walk_for(rater, node, input);
	case NODE_CASE:
		return walk_case(rater, node, input);
	case NODE_FUNCTION:
		define_function(rater, node);
		return (struct stream){0};
	case NODE_EXPRESSION:
		walk_words(rater, node->words, input);
		return (struct stream){0};
	default:
		return walk_list(rater, node->body, input);
	}
}

static struct stream walk_node(struct rater *rater, const struct node *node, struct stream input)
{
	if (!rater_spend(rater, FUEL_PER_NODE)) {
		return (struct stream){0};
	}
	if (node->kind == NODE_SIMPLE) {
		return walk_simple(rater, node, input);
	}
	struct outputs outputs = {0};
	struct stream output = {0};
	if (node->redirects) {
		struct part_mark mark = part_begin(rater, (struct values){0}, node->span);
		redirect_input(rater, node, &input, &outputs);
		part_end(rater, mark);
	}
	if (rater_descend(rater, node->span)) {
		output = walk_compound(rater, node, input);
	}
	rater->depth--;
	return redirect_output(rater, outputs, output);
}

static struct stream call_function(struct rater *rater, struct function *function,
				   struct values parameters, struct stream input)
{
	const struct scope *mark = rater->scope;
	struct values outer;
	bool had_parameters = scope_get(rater, "@", 1, &outer);
	scope_set(rater, "@", parameters, false);
	function->called = true;
	function->running = true;
	struct stream output = walk_node(rater, function->node->body, input);
	function->running = false;
	/* It may return early, and its variables may be local. */
	scope_blur(rater, mark, false);
	if (had_parameters) {
		scope_set(rater, "@", outer, false);
	}
	return output;
}

/* The shape of a fork bomb: a body that starts copies of itself side by side. */
static bool multiplies(const struct function *function)
{
	const struct node *first = function->node->body->body;
	return first && (first->kind == NODE_PIPELINE || first->link == LINK_BACKGROUND);
}

bool walk_function(struct rater *rater, struct values words, struct stream input,
		   struct stream *output)
{
	bool uncertain = false;
	struct function *function = scope_function(rater, words.items[0].text, &uncertain);
	if (!function || words.items[0].computed) {
		return false;
	}
	if (function->running) {
		note_value(rater, multiplies(function) ? E_CRASHES : E_TOO_COMPLEX,
			   &words.items[0]);
		return true;
	}
	*output = call_function(rater, function, values_from(words, 1), input);
	return !uncertain;
}

void walk_uncalled_functions(struct rater *rater)
{
	const struct function *done = NULL;
	while (rater->functions != done && !rater->exhausted) {
		struct function *newest = rater->functions;
		for (struct function *at = newest; at != done; at = at->next) {
			struct value any = value_unknown("$@", at->node->span);
			if (!at->called) {
				const struct scope *mark = rater->scope;
				call_function(rater, at, (struct values){&any, 1, 1},
					      (struct stream){0});
				rater->scope = mark;
			}
		}
		done = newest;
	}
}

/* Code that stands letter for letter in the command, quotes aside, keeps exact spans. */
static struct origin origin_of(const struct rater *rater, const struct value *code, size_t len)
{
	size_t width = code->span.end - code->span.start;
	size_t quotes = width == len + 2;
	if (width == len + 2 * quotes &&
	    memcmp(rater->command + code->span.start + quotes, code->text, len) == 0) {
		return (struct origin){{code->span.start + quotes, code->span.end - quotes}, true};
	}
	return (struct origin){code->span, false};
}

struct stream walk_code(struct rater *rater, const struct value *code, struct stream input)
{
	size_t len = strlen(code->text);
	struct stream output = {.open = true};
	if (code->taint & (TAINT_DOWNLOAD | TAINT_DECODED)) {
		note_value(rater, code->taint & TAINT_DOWNLOAD ? E_RUNS_DOWNLOAD : E_RUNS_DECODED,
			   code);
	} else if (code->computed && !code->named_files) {
		note_value(rater, E_COMPUTED_CODE, code);
	}
	if (code->known == 0 || !rater_spend(rater, FUEL_PER_PARSED_BYTE * len)) {
		return output;
	}
	struct script script =
		shell_parse(&rater->arena, code->text, origin_of(rater, code, len), rater->depth);
	if (script.fault != SHELL_READ) {
		note(rater, script.fault == SHELL_TOO_DEEP ? E_TOO_DEEP : E_UNPARSED, NULL,
		     script.fault_span);
	}
	return walk_list(rater, script.first, input);
}

struct stream walk_in_new_shell(struct rater *rater, const struct value *code,
				struct values parameters, struct stream input)
{
	const struct scope *outer = rater->scope;
	bool stops_on_error = rater->stops_on_error;
	rater->stops_on_error = false;
	scope_new_shell(rater, parameters);
	struct stream output = walk_code(rater, code, input);
	rater->scope = outer;
	rater->stops_on_error = stops_on_error;
	return output;
}
