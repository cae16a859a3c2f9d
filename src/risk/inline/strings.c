/* The strings that an expression of Python or JavaScript may be, so that its paths can be rated. */
#include "risk/inline/code.h"
#include "risk/scope.h"

enum {
	MAX_DEPTH = 24,
	MAX_LEAVES = 256,
	FUEL_PER_LEAF = 20,
};

/* A string that a value is, or holds. */
struct leaf {
	const char *text; /* NULL for anything at all */
	size_t depth;     /* in how many lists it lies */
	size_t position;  /* from 1, in the innermost of them; 0 for any */
};

struct leaves {
	struct leaf *items;
	size_t count;
	size_t capacity;
};

enum joint {
	JOINT_NONE,
	JOINT_FORMAT, /* in place of the first %s or %d */
	JOINT_SLASH,
	JOINT_PATH, /* a slash, but an absolute path starts afresh */
};

static struct leaves evaluate(struct code *code, struct range range, int depth);

static void add(struct code *code, struct leaves *leaves, struct leaf leaf)
{
	rater_spend(code->rater, FUEL_PER_LEAF + (leaf.text ? strlen(leaf.text) : 0));
	if (leaves->count < MAX_LEAVES) {
		ARENA_PUSH(&code->rater->arena, leaves, leaf);
	} else {
		leaves->items[0] = (struct leaf){0};
	}
}

static struct leaves just(struct code *code, const char *text)
{
	struct leaves leaves = {0};
	add(code, &leaves, (struct leaf){.text = text});
	return leaves;
}

/* Adds the leaves of `inner`, inside `lists` more lists. */
static void add_all(struct code *code, struct leaves *leaves, struct leaves inner, size_t lists,
		    size_t position)
{
	for (size_t i = 0; i < inner.count; i++) {
		struct leaf leaf = inner.items[i];
		leaf.position = leaf.depth == 0 ? position : leaf.position;
		leaf.depth += lists;
		add(code, leaves, leaf);
	}
}

static struct leaves list_of(struct code *code, struct leaves inner)
{
	struct leaves list = {0};
	add_all(code, &list, inner, 1, 0);
	return list;
}

/* The element at `position` of a list, or any element for 0. */
static struct leaves element_of(struct code *code, struct leaves list, size_t position)
{
	struct leaves elements = {0};
	for (size_t i = 0; i < list.count; i++) {
		struct leaf leaf = list.items[i];
		if (leaf.depth == 0) {
			add(code, &elements, (struct leaf){0});
		} else if (--leaf.depth > 0 || !position || !leaf.position ||
			   leaf.position == position) {
			add(code, &elements, leaf);
		}
	}
	return elements;
}

static const char *join_texts(struct code *code, const char *head, const char *tail,
			      enum joint joint)
{
	struct arena *arena = &code->rater->arena;
	if (joint == JOINT_FORMAT) {
		const char *slot = strchr(head, '%');
		return slot && is_among(slot[1], "sd")
			       ? arena_join(arena, arena_text(arena, head, (size_t)(slot - head)),
					    tail, slot + 2)
			       : NULL;
	}
	if (joint == JOINT_PATH && *tail == '/') {
		return tail;
	}
	return arena_join(arena, head, joint == JOINT_NONE || !*head ? "" : "/", tail);
}

static struct leaves combine(struct code *code, struct leaves heads, struct leaves tails,
			     enum joint joint)
{
	struct leaves joined = {0};
	for (size_t i = 0; i < heads.count * tails.count && rater_spend(code->rater, 1); i++) {
		struct leaf head = heads.items[i / tails.count];
		struct leaf tail = tails.items[i % tails.count];
		/* A folder's parent is only a path: how it is spelt is not known. */
		bool known = head.text && tail.text &&
			     !(joint == JOINT_NONE && str_ends(head.text, "/.."));
		if (head.depth + tail.depth == 0) {
			add(code, &joined,
			    (struct leaf){
				    .text = known ? join_texts(code, head.text, tail.text, joint)
						  : NULL});
		} else if (joint == JOINT_NONE && head.depth == 1 && tail.depth == 1) {
			add(code, &joined, (struct leaf){head.text, .depth = 1});
			add(code, &joined, (struct leaf){tail.text, .depth = 1});
		} else if (!known || joint == JOINT_FORMAT) {
			add(code, &joined, (struct leaf){0});
		}
	}
	return joined.count > 0 ? joined : just(code, NULL);
}

static struct leaves split_words(struct code *code, struct leaves texts)
{
	struct leaves words = {0};
	for (size_t i = 0; i < texts.count; i++) {
		const char *at = texts.items[i].depth == 0 ? texts.items[i].text : NULL;
		if (!at) {
			return just(code, NULL);
		}
		while (*(at += strspn(at, " \t\n"))) {
			size_t len = strcspn(at, " \t\n");
			add(code, &words,
			    (struct leaf){arena_text(&code->rater->arena, at, len), .depth = 1});
			at += len;
		}
	}
	return words;
}

/* What the calls of a function give it for one parameter. */
static struct leaves passed(struct code *code, const struct binding *parameter, int depth)
{
	const struct token *function = parameter->value.start;
	struct leaves leaves = {0};
	for (struct token *at = code->tokens.start;
	     at < code->tokens.end && rater_spend(code->rater, 1); at++) {
		if (at != function && at->kind == TOKEN_NAME &&
		    str_equal(at->text, function->text)) {
			struct range argument =
				argument_of(at + 1, parameter->position, parameter->name);
			add_all(code, &leaves,
				is_member(at) ? just(code, NULL) : evaluate(code, argument, depth),
				0, 0);
		}
	}
	return leaves;
}

static struct leaves bound_to(struct code *code, const struct binding *binding, int depth)
{
	if (binding->kind == BOUND_PARAMETER) {
		return passed(code, binding, depth);
	}
	if (binding->kind != BOUND_VALUE && binding->kind != BOUND_ELEMENT) {
		return just(code, NULL);
	}
	struct leaves leaves = evaluate(code, binding->value, depth);
	leaves = binding->kind == BOUND_ELEMENT ? element_of(code, leaves, 0) : leaves;
	return binding->position ? element_of(code, leaves, binding->position) : leaves;
}

static bool only_looks(const struct token *use)
{
	if (is_mark(use + 1, ".")) {
		return is_word(use + 2,
			       "items|keys|forEach|map|filter|length|join|includes|index|count");
	}
	return is_word(use - 1, "in|of|if|not") || is_mark(use - 1, "*") ||
	       is_mark(use - 1, "...") || is_mark(use - 1, "+") || is_mark(use + 1, "+") ||
	       (is_mark(use->parent, "(") &&
		is_word(use->parent - 1, "len|sorted|enumerate|list|map|print|log|join"));
}

/* Whoever is handed a list can put anything into it. */
static bool may_grow(struct code *code, const char *name)
{
	for (const struct token *at = code->tokens.start;
	     at < code->tokens.end && rater_spend(code->rater, 1); at++) {
		if (at->kind == TOKEN_NAME && !at->declares && !is_member(at) &&
		    str_equal(at->text, name) && !only_looks(at)) {
			return true;
		}
	}
	return false;
}

static struct leaves variable(struct code *code, const char *name, int depth)
{
	struct leaves leaves = {0};
	for (struct binding *binding = NULL; (binding = binding_next(code, name, binding));) {
		/* `p = Path(p)` adds nothing new. */
		const struct token *end = binding->value.end;
		if (binding->kind == BOUND_VALUE && is_word(end - 4, "Path") &&
		    is_word(end - 2, name) && end[-4].operand_start == binding->value.start) {
			continue;
		}
		if (binding->visiting) {
			return just(code, NULL);
		}
		binding->visiting = true;
		add_all(code, &leaves, bound_to(code, binding, depth), 0, 0);
		binding->visiting = false;
	}
	bool is_list = false;
	for (size_t i = 0; i < leaves.count; i++) {
		is_list |= leaves.items[i].depth > 0;
	}
	return leaves.count > 0 && !(is_list && may_grow(code, name)) ? leaves : just(code, NULL);
}

/* A list, a tuple, the keys of a dictionary, or just an expression in brackets. */
static struct leaves bracketed(struct code *code, struct token *open, int depth)
{
	struct range first = expression_at(open + 1);
	if (is_mark(open, "(") && first.end == open->partner) {
		return evaluate(code, first, depth);
	}
	if (is_word(first.end, "for")) {
		return list_of(code, evaluate(code, first, depth));
	}
	struct leaves leaves = {0};
	size_t position = 0;
	bool ordered = !is_mark(open, "{");
	for (struct token *at = open + 1; at < open->partner && rater_spend(code->rater, 1);
	     at = token_after(at)) {
		if (at == open + 1 || is_mark(at - 1, ",")) {
			bool spreads = is_mark(at, "*") || is_mark(at, "...");
			struct leaves item = evaluate(code, expression_at(at + spreads), depth);
			ordered &= !spreads;
			add_all(code, &leaves, spreads ? element_of(code, item, 0) : item, 1,
				ordered ? ++position : 0);
		}
	}
	return leaves;
}

static struct leaves join_arguments(struct code *code, struct leaves start, struct token *open,
				    enum joint joint, int depth)
{
	struct range argument;
	for (size_t i = 1; i < MAX_DEPTH && (argument = argument_of(open, i, NULL)).start; i++) {
		start = combine(code, start, evaluate(code, argument, depth), joint);
	}
	return argument.start ? just(code, NULL) : start;
}

static struct leaves function_result(struct code *code, const char *name, struct token *open,
				     int depth)
{
	struct range first = argument_of(open, 1, NULL);
	if (match("pathlib.Path|os.path.join|path.resolve|path.join", name)) {
		return join_arguments(code, just(code, first.start ? "" : "."), open,
				      str_equal(name, "path.join") ? JOINT_SLASH : JOINT_PATH,
				      depth);
	}
	if (match("str|sorted|list|os.path.abspath|os.path.normpath|os.path.expanduser", name)) {
		return evaluate(code, first, depth);
	}
	if (match("glob.glob|glob.iglob", name) && !argument_of(open, 0, "root_dir").start) {
		return list_of(code, evaluate(code, first, depth));
	}
	if (str_equal(name, "map") && first.start && first.end == first.start + 1 &&
	    is_word(first.start, "Path|str")) {
		return evaluate(code, argument_of(open, 2, NULL), depth);
	}
	if (str_equal(name, "enumerate")) {
		struct leaves pairs = {0};
		add(code, &pairs, (struct leaf){"0", .depth = 2, .position = 1});
		add_all(code, &pairs, element_of(code, evaluate(code, first, depth), 0), 2, 2);
		return pairs;
	}
	if (match("range|os.listdir|fs.readdirSync", name)) {
		return list_of(code, just(code, str_equal(name, "range") ? "0" : "*"));
	}
	if (str_equal(name, "os.walk")) {
		/* Each step is a folder, and lists of the names in it. */
		struct leaves steps = {0};
		add_all(code, &steps, evaluate(code, first, depth), 2, 1);
		add(code, &steps, (struct leaf){"*", .depth = 3});
		return steps;
	}
	if (match("os.path.dirname|path.dirname", name)) {
		return combine(code, evaluate(code, first, depth), just(code, ".."), JOINT_SLASH);
	}
	return just(code,
		    match("pathlib.Path.home|os.homedir", name)             ? "~"
		    : match("pathlib.Path.cwd|os.getcwd|process.cwd", name) ? "."
		    : match("tempfile.gettempdir|os.tmpdir", name)          ? "/tmp"
		    : match("tempfile.mkdtemp|tempfile.TemporaryDirectory", name) && !first.start
			    ? "/tmp/" SOME_FILES
			    : NULL);
}

static struct leaves member_result(struct code *code, struct leaves owner, struct token *member,
				   int depth)
{
	if (is_word(member, "resolve|absolute|expanduser|as_posix|keys")) {
		return owner;
	}
	if (is_word(member, "parent")) {
		return combine(code, owner, just(code, ".."), JOINT_SLASH);
	}
	if (is_word(member, "split") && is_mark(member + 2, ")")) {
		return split_words(code, owner);
	}
	if (is_word(member, "iterdir")) {
		return list_of(code, combine(code, owner, just(code, "*"), JOINT_SLASH));
	}
	if (is_word(member, "joinpath|glob|rglob")) {
		owner = join_arguments(code, owner, member + 1, JOINT_PATH, depth);
		return is_word(member, "joinpath") ? owner : list_of(code, owner);
	}
	if (is_word(member, "items")) {
		struct leaves pairs = {0};
		add_all(code, &pairs, element_of(code, owner, 0), 2, 1);
		add(code, &pairs, (struct leaf){.depth = 2, .position = 2});
		return pairs;
	}
	return just(code, NULL);
}

/* One operand with its members, from `*at`, which moves past it. */
static struct leaves operand(struct code *code, struct token **at, const struct token *end,
			     int depth)
{
	struct token *last = *at;
	struct leaves leaves;
	const char *name = last->kind == TOKEN_NAME ? qualified_name(code, &last) : NULL;
	if (match("os.environ|os.environ.get|os.getenv", name) && last[2].kind == TOKEN_STRING &&
	    last[1].partner == last + 3) {
		leaves = just(code, str_equal(last[2].text, "HOME") ? "~" : NULL);
		last++;
	} else if (name && is_mark(last + 1, "(")) {
		leaves = function_result(code, name, ++last, depth);
	} else if (name) {
		leaves = just(code, str_equal(name, "process.env.HOME") ? "~" : NULL);
	} else if (last->kind == TOKEN_NAME) {
		leaves = variable(code, last->text, depth);
	} else if (is_opener(last) && last->partner) {
		leaves = bracketed(code, last, depth);
	} else {
		leaves = just(code,
			      last->kind == TOKEN_STRING && !last->inexact ? last->text : NULL);
	}
	for (*at = token_after(last); *at < end && is_member(*at + 1);) {
		leaves = member_result(code, leaves, *at + 1, depth);
		*at = is_mark(*at + 2, "(") ? token_after(*at + 2) : *at + 2;
	}
	return leaves;
}

static struct leaves evaluate(struct code *code, struct range range, int depth)
{
	if (range.start == range.end || depth > MAX_DEPTH || code->rater->exhausted) {
		return just(code, NULL);
	}
	struct token *at = range.start;
	struct leaves leaves = operand(code, &at, range.end, depth + 1);
	const struct token *second = at;
	while (at < range.end &&
	       ((at->kind == TOKEN_MARK && match("+|/|%", at->text)) || at->kind == TOKEN_STRING)) {
		/* A format binds tighter than what has been joined so far. */
		if (is_mark(at, "%") && at != second) {
			return just(code, NULL);
		}
		enum joint joint = is_mark(at, "/")   ? JOINT_PATH
				   : is_mark(at, "%") ? JOINT_FORMAT
						      : JOINT_NONE;
		at += at->kind == TOKEN_MARK;
		leaves = combine(code, leaves, operand(code, &at, range.end, depth + 1), joint);
	}
	return at == range.end ? leaves : just(code, NULL);
}

struct value string_as_path(struct code *code, const char *text)
{
	struct rater *rater = code->rater;
	struct value path = value_of(
		match("~|~/*", text) ? arena_join(&rater->arena, rater->home, text + 1, "") : text,
		code->source->span);
	struct values home = {0};
	code->uses[POWER_UNCLEAR] |=
		*text == '~' && scope_get(rater, "HOME", strlen("HOME"), &home) &&
		!(home.count == 1 && str_equal(home.items[0].text, rater->home));
	path.glob = strchr(text, '*') != NULL;
	return path;
}

bool strings_of(struct code *code, struct range expression, struct values *strings)
{
	struct leaves leaves = evaluate(code, expression, 0);
	bool known = true;
	for (size_t i = 0; i < leaves.count; i++) {
		const struct leaf *leaf = &leaves.items[i];
		known &= leaf->text || leaf->depth > 0;
		if (leaf->text && leaf->depth == 0) {
			ARENA_PUSH(&code->rater->arena, strings, string_as_path(code, leaf->text));
		}
	}
	return known && strings->count > 0;
}
