/* Everything that starts with a dollar sign or a backtick. */
#include "risk/shell/parser.h"

struct node *parse_substitution(struct parser *parser)
{
	struct parser outer = *parser;
	parser->outer_heredocs |= parser->heredocs.count > 0;
	parser->heredocs = (struct heredocs){0};
	parser->in_substitution = true;
	if (parser_take(parser, "\\\n(")) {
		parser_refuse(parser);
	}
	struct node *body = parse_list(parser);
	if (parser->heredocs.count > 0) {
		parser_refuse(parser);
	}
	parser_expect(parser, ")");
	parser->heredocs = outer.heredocs;
	parser->outer_heredocs = outer.outer_heredocs;
	parser->in_substitution = outer.in_substitution;
	return body;
}

void parse_backticks(struct parser *parser, struct pieces *pieces, bool quoted, bool in_quotes)
{
	const char *start = ++parser->at;
	while (*parser->at && *parser->at != '`') {
		parser->at += *parser->at == '\\' && parser->at[1] ? 2 : 1;
	}
	char *text = arena_alloc(parser->arena, (size_t)(parser->at - start) + 1);
	size_t len = 0;
	for (const char *at = start; at < parser->at; at++) {
		if (*at == '\\' && at[1] == '\n') {
			at++;
			continue;
		}
		at += *at == '\\' && is_among(at[1], in_quotes ? "$`\\\"" : "$`\\");
		text[len++] = *at;
	}
	struct parser inner = parser_inner(parser, text, start);
	struct piece *piece = pieces_add(parser, pieces, PIECE_COMMAND);
	piece->quoted = quoted;
	piece->body = parse_list(&inner);
	if (*inner.at) {
		parser_refuse(&inner);
	}
	parser_adopt_fault(parser, &inner);
	parser_expect(parser, "`");
	piece->source = start - 1;
	piece->source_len = (size_t)(parser->at - piece->source);
}

/* In arithmetic and in quoted braces, single quotes hide a closer but not an expansion. */
static void parse_weak_quotes(struct parser *parser, struct pieces *pieces)
{
	size_t len = strcspn(++parser->at, "'$`\"\\}");
	pieces_add_text(parser, pieces, parser->at, len, true);
	parser->at += len;
	parser_expect(parser, "'");
}

struct word *parse_arithmetic(struct parser *parser, const char *closer)
{
	const char *start = parser->at;
	struct pieces pieces = pieces_begin(parser);
	char opener = *closer == ']' ? '[' : '(';
	size_t open = 0;
	parser_descend(parser);
	while (*parser->at && (open > 0 || *parser->at != *closer)) {
		if (*parser->at == '\'') {
			parse_weak_quotes(parser, &pieces);
		} else if (*parser->at == '\\' || *parser->at == '}') {
			parser_refuse(parser);
		} else if (*parser->at == '$') {
			parse_dollar(parser, &pieces, true);
		} else if (!parse_quoting(parser, &pieces)) {
			open += *parser->at == opener;
			open -= *parser->at == *closer;
			size_t len = 1 + strcspn(parser->at + 1, "()[]'\"\\$`}");
			pieces_add_text(parser, &pieces, parser->at, len, true);
			parser->at += len;
		}
	}
	parser->depth--;
	pieces.word->span = parser_span(parser, start);
	/* `((a); b)` is a subshell. Finding that out takes a second pass, so it is refused. */
	parser_expect(parser, closer);
	return pieces.word;
}

static enum parameter_form parse_form(struct parser *parser)
{
	static const struct {
		const char *sign;
		enum parameter_form form;
	} signs[] = {
		{":-", FORM_DEFAULT},     {"-", FORM_DEFAULT},      {":?", FORM_DEFAULT},
		{"?", FORM_DEFAULT},      {":=", FORM_ASSIGN},      {"=", FORM_ASSIGN},
		{":+", FORM_ALTERNATIVE}, {"+", FORM_ALTERNATIVE},  {"##", FORM_LONG_PREFIX},
		{"#", FORM_SHORT_PREFIX}, {"%%", FORM_LONG_SUFFIX}, {"%", FORM_SHORT_SUFFIX},
		{":", FORM_SLICE},        {"/", FORM_OTHER},        {"^", FORM_OTHER},
		{",", FORM_OTHER},        {"@Q", FORM_OTHER},       {"@U", FORM_OTHER},
		{"@L", FORM_OTHER},
	};
	for (size_t i = 0; i < ARRAY_LEN(signs); i++) {
		if (parser_take(parser, signs[i].sign)) {
			return signs[i].form;
		}
	}
	/* Among the rest is @P, which runs the substitutions in a value. */
	parser_refuse(parser);
	return FORM_OTHER;
}

static struct word *parse_operand(struct parser *parser, bool weak_quotes)
{
	const char *start = parser->at;
	struct pieces pieces = pieces_begin(parser);
	while (*parser->at && *parser->at != '}') {
		if (is_among(*parser->at, "<>") && parser->at[1] == '(') {
			parser_refuse(parser);
		} else if (weak_quotes && *parser->at == '\'') {
			parse_weak_quotes(parser, &pieces);
		} else if (weak_quotes && *parser->at == '$') {
			parse_dollar(parser, &pieces, true);
		} else if (!parse_quoting(parser, &pieces)) {
			size_t len = 1 + strcspn(parser->at + 1, "}'\"\\$`<>");
			pieces_add_text(parser, &pieces, parser->at, len, false);
			parser->at += len;
		}
	}
	pieces.word->span = parser_span(parser, start);
	return pieces.word;
}

static bool is_special_parameter(char byte)
{
	return is_digit(byte) || is_among(byte, "@*#?-$!");
}

static void parse_braces(struct parser *parser, struct piece *piece)
{
	bool length = *parser->at == '#' && parser->at[1] != '}' && parser_take(parser, "#");
	bool indirect = *parser->at == '!' && parser->at[1] != '}' && parser_take(parser, "!");
	piece->text = parser->at;
	while (is_name_byte(parser->at[piece->len])) {
		piece->len++;
	}
	piece->len = piece->len ? piece->len : is_special_parameter(*parser->at);
	parser->at += piece->len;
	piece->all_elements = parser_take(parser, "[@]") || parser_take(parser, "[*]");
	if (piece->len == 0 || (indirect && !piece->all_elements)) {
		parser_refuse(parser);
	}
	if (parser_take(parser, "[")) {
		piece->subscript = parse_arithmetic(parser, "]");
	}
	if (length || indirect) {
		piece->form = length ? FORM_LENGTH : FORM_OTHER;
	} else if (*parser->at != '}') {
		piece->form = parse_form(parser);
		piece->operand = parse_operand(parser, piece->quoted || piece->form == FORM_SLICE);
	}
	parser_expect(parser, "}");
}

static void parse_expansion(struct parser *parser, struct piece *piece)
{
	if (parser_take(parser, "((")) {
		piece->kind = PIECE_ARITHMETIC;
		piece->operand = parse_arithmetic(parser, "))");
	} else if (parser_take(parser, "(")) {
		piece->kind = PIECE_COMMAND;
		piece->body = parse_substitution(parser);
	} else if (parser_take(parser, "{")) {
		if (parser_descend(parser)) {
			parse_braces(parser, piece);
		}
		parser->depth--;
	} else {
		piece->text = parser->at;
		piece->len = MAX(name_length(parser->at), 1);
		parser->at += piece->len;
		if (strncmp(parser->at, "\\\n", 2) == 0 &&
		    (is_name_byte(parser->at[2]) || parser->at[2] == '\\')) {
			parser_refuse(parser);
		}
	}
}

void parse_dollar(struct parser *parser, struct pieces *pieces, bool quoted)
{
	const char *start = parser->at++;
	char next = *parser->at;
	if (next == '[' || (next == '\\' && parser->at[1] == '\n')) {
		parser_refuse(parser);
	} else if (next == '\'' && !quoted) {
		parser->at++;
		parse_ansi_quotes(parser, pieces);
	} else if (next == '"' && !quoted) {
		parse_quoting(parser, pieces);
	} else if (is_name_byte(next) || is_special_parameter(next) || is_among(next, "({")) {
		struct piece *piece = pieces_add(parser, pieces, PIECE_PARAMETER);
		piece->quoted = quoted;
		parse_expansion(parser, piece);
		piece->source = start;
		piece->source_len = (size_t)(parser->at - start);
	} else {
		pieces_add_text(parser, pieces, start, 1, true);
	}
}
