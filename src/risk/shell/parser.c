/* The parser's position, faults and entry. */
#include "risk/shell/parser.h"

struct span parser_span(const struct parser *parser, const char *start)
{
	if (!parser->origin.verbatim) {
		return parser->origin.span;
	}
	size_t base = parser->origin.span.start;
	return (struct span){base + (size_t)(start - parser->text),
			     base + (size_t)(parser->at - parser->text)};
}

static void fail(struct parser *parser, enum shell_fault fault)
{
	if (parser->fault == SHELL_READ) {
		const char *start = parser->at - (!*parser->at && parser->at > parser->text);
		parser->at += strcspn(parser->at, "\n");
		parser->fault = fault;
		parser->fault_span = parser_span(parser, start);
	}
	parser->at = parser->end;
}

void parser_refuse(struct parser *parser)
{
	fail(parser, SHELL_REFUSED);
}

bool parser_descend(struct parser *parser)
{
	if (++parser->depth > SHELL_MAX_DEPTH) {
		fail(parser, SHELL_TOO_DEEP);
	}
	return parser->fault == SHELL_READ;
}

bool parser_take(struct parser *parser, const char *text)
{
	const char *at = parser->at;
	while (*text && *text == *at) {
		text++;
		at++;
	}
	if (*text == '\0') {
		parser->at = at;
	}
	return *text == '\0';
}

void parser_expect(struct parser *parser, const char *text)
{
	if (!parser_take(parser, text)) {
		parser_refuse(parser);
	}
}

void parser_skip_blanks(struct parser *parser)
{
	if (parser->arena->total_bytes > SHELL_MAX_TREE_BYTES) {
		parser_refuse(parser);
	}
	do {
		while (*parser->at == ' ' || *parser->at == '\t') {
			parser->at++;
		}
	} while (parser_take(parser, "\\\n"));
	if (*parser->at == '#') {
		parser->at += strcspn(parser->at, "\n");
	}
}

void parser_skip_lines(struct parser *parser)
{
	parser_skip_blanks(parser);
	while (parser_take(parser, "\n")) {
		parse_heredoc_bodies(parser);
		parser_skip_blanks(parser);
	}
}

bool parser_at_keyword(const struct parser *parser, const char *keyword)
{
	const char *at = parser->at;
	while (*keyword && *keyword == *at) {
		keyword++;
		at++;
	}
	return *keyword == '\0' && ends_word(*at) && !(is_among(*at, "<>") && at[1] == '(');
}

bool parser_take_keyword(struct parser *parser, const char *keyword)
{
	return parser_at_keyword(parser, keyword) && parser_take(parser, keyword);
}

struct parser parser_inner(const struct parser *parser, const char *text, const char *start)
{
	size_t len = strlen(text);
	bool verbatim = parser->origin.verbatim && len == (size_t)(parser->at - start);
	return (struct parser){
		.arena = parser->arena,
		.text = text,
		.at = text,
		.end = text + len,
		.origin = {parser_span(parser, start), verbatim},
		.depth = parser->depth,
	};
}

void parser_adopt_fault(struct parser *parser, const struct parser *inner)
{
	if (inner->fault != SHELL_READ && parser->fault == SHELL_READ) {
		parser->fault = inner->fault;
		parser->fault_span = inner->fault_span;
		parser->at = parser->end;
	}
}

struct script shell_parse(struct arena *arena, const char *text, struct origin origin, int depth)
{
	struct parser parser = {
		.arena = arena,
		.text = text,
		.at = text,
		.end = text + strlen(text),
		.origin = origin,
		.depth = depth,
	};
	struct node *first = parse_list(&parser);
	if (*parser.at) {
		parser_refuse(&parser);
	}
	return (struct script){first, parser.fault, parser.fault_span};
}
