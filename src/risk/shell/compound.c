/* Groups, conditions, loops and functions. */
#include "risk/shell/parser.h"

static void expect_keyword(struct parser *parser, const char *keyword)
{
	if (!parser_take_keyword(parser, keyword)) {
		parser_refuse(parser);
	}
}

static struct node *parse_list_until(struct parser *parser, const char *keyword)
{
	struct node *list = parse_list(parser);
	expect_keyword(parser, keyword);
	return list;
}

static struct node *parse_if(struct parser *parser)
{
	struct node *node = node_new(parser, NODE_IF);
	node->condition = parse_list_until(parser, "then");
	node->body = parse_list(parser);
	if (parser_take_keyword(parser, "elif")) {
		if (parser_descend(parser)) {
			node->otherwise = parse_if(parser);
		}
		parser->depth--;
	} else if (parser_take_keyword(parser, "else")) {
		node->otherwise = parse_list_until(parser, "fi");
	} else {
		expect_keyword(parser, "fi");
	}
	return node;
}

static struct node *parse_while(struct parser *parser)
{
	struct node *node = node_new(parser, NODE_WHILE);
	node->condition = parse_list_until(parser, "do");
	node->body = parse_list_until(parser, "done");
	return node;
}

static struct node *parse_arithmetic_command(struct parser *parser)
{
	struct node *node = node_new(parser, NODE_EXPRESSION);
	node->words = parse_arithmetic(parser, "))");
	return node;
}

static struct word *all_parameters(struct parser *parser)
{
	struct pieces pieces = pieces_begin(parser);
	*pieces_add(parser, &pieces, PIECE_PARAMETER) = (struct piece){
		PIECE_PARAMETER, .quoted = true, .text = "@",
		.len = 1,        .source = "$@", .source_len = 2,
	};
	return pieces.word;
}

static void parse_for_words(struct parser *parser, struct node *node)
{
	size_t len = name_length(parser->at);
	node->name = arena_text(parser->arena, parser->at, len);
	parser->at += len;
	if (len == 0 || !ends_word(*parser->at)) {
		parser_refuse(parser);
	}
	parser_skip_lines(parser);
	if (!parser_take_keyword(parser, "in")) {
		node->words = all_parameters(parser);
		return;
	}
	struct word **tail = &node->words;
	for (parser_skip_blanks(parser); parser_at_word(parser); parser_skip_blanks(parser)) {
		*tail = parse_word(parser);
		tail = &(*tail)->next;
	}
}

static struct node *parse_for(struct parser *parser)
{
	struct node *node = node_new(parser, NODE_FOR);
	parser_skip_blanks(parser);
	if (parser_take(parser, "((")) {
		node->kind = NODE_WHILE;
		node->condition = parse_arithmetic_command(parser);
		parser_skip_blanks(parser);
	} else {
		parse_for_words(parser, node);
	}
	parser_take(parser, ";");
	parser_skip_lines(parser);
	expect_keyword(parser, "do");
	node->body = parse_list_until(parser, "done");
	return node;
}

static struct word *expect_word(struct parser *parser)
{
	parser_skip_blanks(parser);
	if (!parser_at_word(parser)) {
		parser_refuse(parser);
	}
	struct word *word = parse_word(parser);
	parser_skip_blanks(parser);
	return word;
}

static struct node *parse_case(struct parser *parser)
{
	struct node *node = node_new(parser, NODE_CASE);
	node->words = expect_word(parser);
	parser_skip_lines(parser);
	expect_keyword(parser, "in");
	struct node **arms = &node->body;
	bool more = true;
	parser_skip_lines(parser);
	while (more && !parser_at_keyword(parser, "esac")) {
		struct node *arm = node_new(parser, NODE_GROUP);
		struct word **patterns = &arm->words;
		parser_take(parser, "(");
		do {
			*patterns = expect_word(parser);
			patterns = &(*patterns)->next;
		} while (parser_take(parser, "|"));
		parser_expect(parser, ")");
		arm->body = parse_list(parser);
		*arms = arm;
		arms = &arm->next;
		more = parser_take(parser, ";;&") || parser_take(parser, ";;") ||
		       parser_take(parser, ";&");
		parser_skip_lines(parser);
	}
	expect_keyword(parser, "esac");
	return node;
}

static struct node *parse_test(struct parser *parser)
{
	struct node *node = node_new(parser, NODE_EXPRESSION);
	struct word **tail = &node->words;
	for (parser_skip_lines(parser); !parser_take_keyword(parser, "]]");
	     parser_skip_lines(parser)) {
		bool regex = parser_take_keyword(parser, "=~");
		if (regex) {
			parser_skip_blanks(parser);
		}
		if (regex || parser_at_word(parser)) {
			*tail = parse_pattern(parser, regex);
			tail = &(*tail)->next;
		} else if (is_among(*parser->at, "()<>")) {
			parser->at++;
		} else if (!parser_take(parser, "&&") && !parser_take(parser, "||")) {
			parser_refuse(parser);
			break;
		}
	}
	return node;
}

struct node *parse_function_body(struct parser *parser, const char *name, size_t len)
{
	struct node *node = node_new(parser, NODE_FUNCTION);
	node->name = arena_text(parser->arena, name, len);
	if (parser_take(parser, "(")) {
		parser_skip_blanks(parser);
		parser_expect(parser, ")");
	}
	parser_skip_lines(parser);
	if (parser_descend(parser)) {
		node->body = parse_compound(parser);
	}
	parser->depth--;
	if (node->body) {
		node->span = parser_span(parser, name);
	} else {
		parser_refuse(parser);
	}
	return node;
}

static struct node *parse_named_function(struct parser *parser)
{
	parser_skip_blanks(parser);
	const char *name = parser->at;
	while (is_name_byte(*parser->at) || is_among(*parser->at, "-:.")) {
		parser->at++;
	}
	size_t len = (size_t)(parser->at - name);
	if (len == 0 || !ends_word(*parser->at)) {
		parser_refuse(parser);
	}
	parser_skip_blanks(parser);
	return parse_function_body(parser, name, len);
}

static struct node *parse_subshell(struct parser *parser)
{
	if (parser_take(parser, "(")) {
		return parse_arithmetic_command(parser);
	}
	if (parser_take(parser, "\\\n(")) {
		parser_refuse(parser);
	}
	struct node *node = node_new(parser, NODE_SUBSHELL);
	node->body = parse_list(parser);
	parser_expect(parser, ")");
	return node;
}

static struct node *parse_group(struct parser *parser)
{
	struct node *node = node_new(parser, NODE_GROUP);
	node->body = parse_list_until(parser, "}");
	return node;
}

struct node *parse_compound(struct parser *parser)
{
	static const struct {
		const char *keyword;
		struct node *(*parse)(struct parser *parser);
	} forms[] = {
		{"{", parse_group},     {"[[", parse_test},     {"case", parse_case},
		{"for", parse_for},     {"if", parse_if},       {"select", parse_for},
		{"until", parse_while}, {"while", parse_while}, {"function", parse_named_function},
	};
	const char *start = parser->at;
	struct node *node = parser_take(parser, "(") ? parse_subshell(parser) : NULL;
	for (size_t i = 0; !node && i < ARRAY_LEN(forms); i++) {
		if (parser_take_keyword(parser, forms[i].keyword)) {
			node = forms[i].parse(parser);
		}
	}
	if (!node) {
		return NULL;
	}
	struct redirect **tail = &node->redirects;
	node->span = parser_span(parser, start);
	for (parser_skip_blanks(parser); (*tail = parse_redirect(parser));
	     parser_skip_blanks(parser)) {
		tail = &(*tail)->next;
		node->span = parser_span(parser, start);
	}
	return node;
}
