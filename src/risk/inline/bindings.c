/* Every way in which Python or JavaScript gives a name a value. */
#include "risk/inline/code.h"

void binding_add(struct code *code, struct token *name, struct binding binding)
{
	/* In `a = [b], [c]`, the value is more than its first expression. */
	const struct token *end = binding.value.end;
	if (code->language == LANGUAGE_PYTHON && end && is_mark(end, ",") && !end->parent) {
		binding.kind = BOUND_UNKNOWN;
	}
	binding.name = name->text;
	name->declares = true;
	ARENA_PUSH(&code->rater->arena, &code->bindings, binding);
}

struct binding *binding_next(struct code *code, const char *name, struct binding *previous)
{
	for (size_t i = previous ? (size_t)(previous - code->bindings.items) + 1 : 0;
	     i < code->bindings.count && rater_spend(code->rater, 1); i++) {
		if (strcmp(code->bindings.items[i].name, name) == 0) {
			return &code->bindings.items[i];
		}
	}
	return NULL;
}

/* Binds the names of `a`, `a, b` or `[a, b]`. In any other form, their values are unknown. */
static void bind_targets(struct code *code, struct range targets, struct binding binding)
{
	bool unpacks = binding.kind == BOUND_PARAMETER;
	if (!is_mark(targets.start, "{") && targets.start->partner == targets.end - 1) {
		targets = (struct range){targets.start + 1, targets.end - 1};
		unpacks = true;
	}
	unpacks |= targets.end - targets.start > 1;
	size_t position = 1;
	for (struct token *at = targets.start; at < targets.end && rater_spend(code->rater, 2);
	     at++) {
		bool direct = at->parent == targets.start->parent;
		position += direct && is_mark(at, ",");
		binding.kind =
			is_mark(at, "*") || is_mark(at, "...") ? BOUND_UNKNOWN : binding.kind;
		if (is_mark(at, "=")) {
			/* A default is an ordinary expression. */
			at = expression_at(at + 1).end - 1;
		} else if (at->kind == TOKEN_NAME && !at->declares && !is_member(at) &&
			   !is_mark(at + 1, ".") && !is_mark(at + 1, "(")) {
			bool plain = direct && (at == targets.start || is_mark(at - 1, ",")) &&
				     !is_mark(at + 1, "[");
			binding.position = unpacks ? position : 0;
			binding_add(code, at, plain ? binding : (struct binding){0});
		}
	}
}

static bool ends_targets(const struct code *code, const struct token *token)
{
	return token->kind == TOKEN_BREAK || is_keyword(code, token) ||
	       (token->kind == TOKEN_MARK && !is_among(token->text[0], ".,*)]}"));
}

static void collect_assignment(struct code *code, struct token *sign)
{
	bool is_python = code->language == LANGUAGE_PYTHON;
	if (is_python && sign->parent && is_mark(sign, "=")) {
		/* The keyword of an argument. */
		sign[-1].declares |= is_mark(sign - 2, "(") || is_mark(sign - 2, ",");
		return;
	}
	struct token *start = sign;
	while (!ends_targets(code, start - 1) && rater_spend(code->rater, 2) &&
	       ((is_python && !sign->parent) || start == sign || is_member(start) ||
		is_mark(start, ".") || (is_mark(start, "[") && start[-1].kind == TOKEN_NAME))) {
		start--;
		start = start->partner ? start->partner : start;
	}
	struct binding binding = {.kind = is_mark(sign, "=") ? BOUND_VALUE : BOUND_UNKNOWN,
				  .value = expression_at(sign + 1)};
	bind_targets(code, (struct range){start, sign}, binding);
	/* It may be a type that stands before the sign, and the name before that. */
	if (is_mark(start - 1, ":") && start[-2].kind == TOKEN_NAME &&
	    (start[-3].kind == TOKEN_BREAK || is_mark(start - 3, ":") ||
	     is_word(start - 3, "const|let|var")) &&
	    !is_keyword(code, start - 2)) {
		binding_add(code, start - 2, binding);
	}
}

static void collect_loop(struct code *code, struct token *keyword)
{
	struct token *start = keyword + 1 + is_word(keyword + 1, "await");
	if (code->language == LANGUAGE_JAVASCRIPT) {
		start += 1 + is_word(start + 1, "const|let|var");
	}
	struct token *end = start;
	while (end->kind != TOKEN_BREAK && !is_word(end, "in|of") && !is_mark(end, "=") &&
	       rater_spend(code->rater, 2)) {
		end = token_after(end);
	}
	if (!is_word(end, "in|of")) {
		return;
	}
	struct binding binding = {.kind = BOUND_ELEMENT, .value = expression_at(end + 1)};
	for (struct token *at = end + 1; keyword->parent && at < binding.value.end;
	     at = token_after(at)) {
		binding.value.end = is_word(at, "if") ? at : binding.value.end;
	}
	if (code->language == LANGUAGE_JAVASCRIPT && is_word(end, "in")) {
		binding.kind = BOUND_UNKNOWN;
	}
	bind_targets(code, (struct range){start, end}, binding);
}

/* `name` is that of the function, if it has one. */
static void bind_parameters(struct code *code, struct range parameters, struct token *name)
{
	struct binding binding = {.kind = name ? BOUND_PARAMETER : BOUND_UNKNOWN,
				  .value = {name, name}};
	bind_targets(code, parameters, binding);
}

static void collect_arrow(struct code *code, struct token *arrow)
{
	struct token *start = arrow[-1].partner ? arrow[-1].partner : arrow - 1;
	if (is_mark(start - 1, "(") && is_word(start - 2, "forEach|map|filter") &&
	    is_member(start - 2) && arrow - start <= 3) {
		struct range name = {start + (start != arrow - 1), arrow - (start != arrow - 1)};
		bind_targets(
			code, name,
			(struct binding){.kind = BOUND_ELEMENT, .value = receiver_of(start - 2)});
	} else {
		bool named = is_mark(start - 1, "=") && is_word(start - 3, "const");
		bind_parameters(code, (struct range){start, arrow}, named ? start - 2 : NULL);
	}
}

/* `def a(b)`, `function a(b) {`, a method `a(b) {` or `catch (b) {`. */
static void collect_function(struct code *code, struct token *open)
{
	struct token *name = open - 1;
	bool declared = name->kind == TOKEN_NAME && is_word(name - 1, "def|function");
	if (!open->partner || !(declared || (is_mark(open->partner + 1, "{") &&
					     code->language == LANGUAGE_JAVASCRIPT &&
					     !is_word(name, "if|for|while|switch|with|await")))) {
		return;
	}
	name->declares |= declared || is_word(name - 2, "function") || is_mark(name->parent, "{");
	bind_parameters(code, (struct range){open, open->partner + 1}, declared ? name : NULL);
}

static void collect_after_word(struct code *code, struct token *word)
{
	bool is_python = code->language == LANGUAGE_PYTHON;
	if (is_word(word, "for")) {
		collect_loop(code, word);
	} else if (is_python && is_word(word, "lambda|case")) {
		struct token *end = word + 1;
		while (end->kind != TOKEN_BREAK && !is_mark(end, ":") &&
		       rater_spend(code->rater, 2)) {
			end = token_after(end);
		}
		bind_parameters(code, (struct range){word + 1, is_mark(end, ":") ? end : word + 1},
				NULL);
	} else if (is_word(word, "as") && !word->declares) {
		struct binding binding = {.kind = BOUND_VALUE, .value = {word, word}};
		if (is_mark(word - 1, ")")) {
			binding.value.start = word[-1].operand_start;
		}
		bind_targets(code, (struct range){word + 1, token_after(word + 1)}, binding);
	} else if (is_word(word, is_python ? "def|class" : "function|class") &&
		   word[1].kind == TOKEN_NAME) {
		binding_add(code, word + 1, (struct binding){0});
		if (!is_python && is_word(word, "class")) {
			ARENA_PUSH(&code->rater->arena, &code->bindings,
				   (struct binding){.name = "this"});
		}
	} else if (!is_python && is_word(word, "let|var")) {
		for (struct token *at = word + 1;
		     at->kind == TOKEN_NAME && !is_word(at + 1, "of|in") && !is_mark(at + 1, "=");
		     at += 2) {
			binding_add(code, at, (struct binding){0});
			if (!is_mark(at + 1, ",")) {
				break;
			}
		}
	}
}

static bool assigns(const struct token *token)
{
	return token->kind == TOKEN_MARK && str_ends(token->text, "=") &&
	       !match("==*|!=*|<=|>=", token->text);
}

void bindings_collect(struct code *code)
{
	for (struct token *at = code->tokens.start;
	     at < code->tokens.end && !code->rater->exhausted; at++) {
		if (assigns(at)) {
			collect_assignment(code, at);
		} else if (is_mark(at, "=>")) {
			collect_arrow(code, at);
		} else if (is_mark(at, "(")) {
			collect_function(code, at);
		} else if (at->kind == TOKEN_NAME && !is_member(at)) {
			collect_after_word(code, at);
		}
	}
}
