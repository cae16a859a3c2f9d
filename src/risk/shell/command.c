/* Simple commands, pipelines and lists. */
#include "risk/shell/parser.h"

struct node *node_new(struct parser *parser, enum node_kind kind)
{
	struct node *node = arena_alloc(parser->arena, sizeof(*node));
	node->kind = kind;
	return node;
}

static bool at_assignment(struct parser *parser)
{
	const char *at = parser->at + name_length(parser->at);
	if (at == parser->at) {
		return false;
	}
	if (*at == '[') {
		/* Bash reads a subscript here across blanks, operators and comments. */
		at += 1 + strcspn(at + 1, "[] \t\n;&|()<>'\\`");
		if (*at++ != ']') {
			parser_refuse(parser);
			return false;
		}
	}
	return at[*at == '+'] == '=';
}

/* A continuation can join the halves of a keyword, an assignment or a descriptor. */
static bool at_split_word(const struct parser *parser)
{
	const char *at = parser->at;
	while (!ends_word(*at) && !is_among(*at, "\\'\"$`=")) {
		at++;
	}
	return at[0] == '\\' && at[1] == '\n';
}

static struct node *parse_function(struct parser *parser, const struct word *name)
{
	const struct piece *piece = name->pieces;
	if (!piece || piece->next || piece->kind != PIECE_TEXT || piece->quoted) {
		parser_refuse(parser);
		return node_new(parser, NODE_GROUP);
	}
	return parse_function_body(parser, piece->text, piece->len);
}

static struct node *parse_simple(struct parser *parser)
{
	const char *start = parser->at;
	struct node *node = node_new(parser, NODE_SIMPLE);
	struct word **assignments = &node->assignments;
	struct word **words = &node->words;
	struct redirect **redirects = &node->redirects;
	bool named = false;
	for (;; parser_skip_blanks(parser)) {
		if (!named && at_split_word(parser)) {
			parser_refuse(parser);
		}
		*redirects = parse_redirect(parser);
		if (*redirects) {
			redirects = &(*redirects)->next;
		} else if (!parser_at_word(parser)) {
			break;
		} else if (!named && at_assignment(parser)) {
			*assignments = parse_word(parser);
			assignments = &(*assignments)->next;
		} else {
			*words = parse_word(parser);
			words = &(*words)->next;
			named = true;
		}
		node->span = parser_span(parser, start);
	}
	bool bare = !node->assignments && !node->redirects;
	if (bare && !named) {
		parser_refuse(parser);
	} else if (bare && !node->words->next && *parser->at == '(') {
		return parse_function(parser, node->words);
	}
	return node;
}

static bool at_closer(const struct parser *parser)
{
	static const char *const closers[] = {"then", "else", "elif", "fi",
					      "do",   "done", "esac", "}"};
	if (!*parser->at || *parser->at == ')' ||
	    (*parser->at == ';' && is_among(parser->at[1], ";&"))) {
		return true;
	}
	for (size_t i = 0; i < ARRAY_LEN(closers); i++) {
		if (parser_at_keyword(parser, closers[i])) {
			return true;
		}
	}
	return false;
}

static struct node *parse_command(struct parser *parser)
{
	if (at_closer(parser) || parser_at_keyword(parser, "coproc")) {
		parser_refuse(parser);
	}
	struct node *node = parse_compound(parser);
	return node ? node : parse_simple(parser);
}

static void skip_pipeline_prefixes(struct parser *parser)
{
	for (;; parser_skip_blanks(parser)) {
		if (parser_take_keyword(parser, "time")) {
			parser_skip_blanks(parser);
			parser_take_keyword(parser, "-p");
			parser_skip_blanks(parser);
			parser_take_keyword(parser, "--");
		} else if (!parser_take_keyword(parser, "!")) {
			return;
		}
	}
}

static bool take_pipe(struct parser *parser)
{
	return parser->at[0] == '|' && parser->at[1] != '|' &&
	       (parser_take(parser, "|&") || parser_take(parser, "|"));
}

static struct node *parse_pipeline(struct parser *parser)
{
	const char *start = parser->at;
	skip_pipeline_prefixes(parser);
	bool prefixed = parser->at != start;
	struct node *first = parse_command(parser);
	first->prefixed = prefixed;
	struct node *last = first;
	while (take_pipe(parser)) {
		parser_skip_lines(parser);
		last->next = parse_command(parser);
		last = last->next;
	}
	if (last == first) {
		return first;
	}
	struct node *pipeline = node_new(parser, NODE_PIPELINE);
	pipeline->body = first;
	pipeline->span = (struct span){first->span.start, last->span.end};
	return pipeline;
}

/* False when nothing that could lead to another command follows. */
static bool parse_link(struct parser *parser, struct node *node)
{
	if (parser_take(parser, "&&")) {
		node->link = LINK_AND;
	} else if (parser_take(parser, "||")) {
		node->link = LINK_OR;
	} else if (parser_take(parser, "&")) {
		node->link = LINK_BACKGROUND;
	} else if (*parser->at == ';' && !is_among(parser->at[1], ";&")) {
		parser->at++;
	} else if (*parser->at != '\n') {
		return false;
	}
	parser_skip_lines(parser);
	if ((node->link == LINK_AND || node->link == LINK_OR) && at_closer(parser)) {
		parser_refuse(parser);
	}
	return true;
}

struct node *parse_list(struct parser *parser)
{
	struct node *first = NULL;
	struct node **tail = &first;
	parser_descend(parser);
	parser_skip_lines(parser);
	while (!at_closer(parser)) {
		struct node *node = parse_pipeline(parser);
		if (parser->fault != SHELL_READ) {
			break;
		}
		*tail = node;
		tail = &node->next;
		if (!parse_link(parser, node)) {
			break;
		}
	}
	parser->depth--;
	return first;
}
