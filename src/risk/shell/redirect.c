/* Redirections and here-documents. */
#include "base/buf.h"
#include "risk/shell/parser.h"

enum {
	OTHER_DESCRIPTOR = 9,
};

static const struct {
	const char *sign;
	enum redirect_kind kind;
	int descriptor;
} operators[] = {
	{"<<<", REDIRECT_HERE, 0},  {"<<-", REDIRECT_HERE, 0},     {"<<", REDIRECT_HERE, 0},
	{"<>", REDIRECT_APPEND, 0}, {"<&", REDIRECT_DUPLICATE, 0}, {"<", REDIRECT_READ, 0},
	{">>", REDIRECT_APPEND, 1}, {">&", REDIRECT_DUPLICATE, 1}, {">|", REDIRECT_WRITE, 1},
	{">", REDIRECT_WRITE, 1},   {"&>>", REDIRECT_APPEND, 1},   {"&>", REDIRECT_WRITE, 1},
};

/* The body is read at the next newline. Until then the target is an empty word. */
static void queue_heredoc(struct parser *parser, struct redirect *redirect, const char *start)
{
	size_t source_len = (size_t)(parser->at - start);
	struct heredoc heredoc = {redirect, .strip_tabs = redirect->sign[2] == '-'};
	char *delimiter = arena_alloc(parser->arena, source_len + 1);
	size_t len = 0;
	if (memchr(start, '$', source_len) || memchr(start, '\n', source_len)) {
		parser_refuse(parser);
	}
	for (const struct piece *piece = redirect->target->pieces; piece; piece = piece->next) {
		if (piece->kind != PIECE_TEXT) {
			parser_refuse(parser);
			break;
		}
		memcpy(delimiter + len, piece->text, piece->len);
		len += piece->len;
		heredoc.quoted |= piece->quoted;
	}
	heredoc.delimiter = delimiter;
	redirect->target->pieces = NULL;
	ARENA_PUSH(parser->arena, &parser->heredocs, heredoc);
}

/* Past the `2` of `2>` or the `{name}` of `{name}>`. */
static const char *skip_descriptor(const char *at)
{
	if (*at == '{' && name_length(at + 1) > 0 && at[1 + name_length(at + 1)] == '}') {
		return at + 2 + name_length(at + 1);
	}
	while (is_digit(*at)) {
		at++;
	}
	return at;
}

struct redirect *parse_redirect(struct parser *parser)
{
	const char *start = parser->at;
	const char *sign = skip_descriptor(start);
	bool both = sign == start && sign[0] == '&' && sign[1] == '>';
	if (!both && ((*sign != '<' && *sign != '>') || sign[1] == '(')) {
		return NULL;
	}
	parser->at = sign;
	size_t row = 0;
	while (row + 1 < ARRAY_LEN(operators) &&
	       strncmp(sign, operators[row].sign, strlen(operators[row].sign)) != 0) {
		row++;
	}
	struct redirect *redirect = arena_alloc(parser->arena, sizeof(*redirect));
	redirect->kind = operators[row].kind;
	redirect->sign = operators[row].sign;
	redirect->descriptor = sign == start       ? operators[row].descriptor
			       : sign == start + 1 ? *start - '0'
						   : OTHER_DESCRIPTOR;
	parser_expect(parser, redirect->sign);
	if (strncmp(parser->at, "\\\n", 2) == 0) {
		parser_refuse(parser);
	}
	parser_skip_blanks(parser);
	/* After `>&`, bash takes a dash as a whole word, whatever follows it. */
	if (!parser_at_word(parser) || (redirect->kind == REDIRECT_DUPLICATE &&
					*parser->at == '-' && !ends_word(parser->at[1]))) {
		parser_refuse(parser);
	}
	const char *target = parser->at;
	redirect->target = parse_word(parser);
	redirect->span = parser_span(parser, start);
	if (redirect->kind == REDIRECT_HERE && redirect->sign[2] != '<') {
		queue_heredoc(parser, redirect, target);
	}
	return redirect;
}

/* Appends one logical line to `body` and moves past it. */
static void read_line(struct parser *parser, const struct heredoc *heredoc, struct buf *body)
{
	while (heredoc->strip_tabs && *parser->at == '\t') {
		parser->at++;
	}
	while (*parser->at && *parser->at != '\n') {
		if (!heredoc->quoted && parser_take(parser, "\\\n")) {
			if (heredoc->strip_tabs && *parser->at == '\t' &&
			    (body->len == 0 || body->data[body->len - 1] == '\n')) {
				parser_refuse(parser);
			}
			continue;
		}
		size_t len = !heredoc->quoted && *parser->at == '\\' && parser->at[1] ? 2 : 1;
		len += strcspn(parser->at + len, "\\\n");
		buf_add(body, parser->at, len);
		parser->at += len;
	}
	parser_take(parser, "\n");
}

static void parse_body(struct parser *parser, const struct heredoc *heredoc)
{
	const char *start = parser->at;
	const char *body_end = start;
	size_t delimiter_len = strlen(heredoc->delimiter);
	struct buf body = {0};
	while (*parser->at) {
		size_t line_start = body.len;
		read_line(parser, heredoc, &body);
		const char *line = buf_str(&body) + line_start;
		bool begins = strncmp(line, heredoc->delimiter, delimiter_len) == 0;
		if (begins && line[delimiter_len] == '\0') {
			buf_truncate(&body, line_start);
			break;
		}
		/* Inside $( ), bash also ends the text at `EOF)`. */
		if (begins && parser->in_substitution && strchr(line, ')')) {
			parser_refuse(parser);
		}
		buf_add_char(&body, '\n');
		body_end = parser->at;
	}
	struct parser position = *parser;
	position.at = body_end;
	const char *text = arena_text(parser->arena, buf_str(&body), body.len);
	struct parser inner = parser_inner(&position, text, start);
	struct pieces pieces = pieces_begin(parser);
	if (heredoc->quoted) {
		pieces_add_text(parser, &pieces, text, body.len, true);
	} else {
		parse_expanding(&inner, &pieces, '\0');
		parser_adopt_fault(parser, &inner);
	}
	pieces.word->span = inner.origin.span;
	heredoc->redirect->target = pieces.word;
	buf_finish(&body);
}

void parse_heredoc_bodies(struct parser *parser)
{
	/* Versions of bash disagree about where those bodies start. */
	if (parser->outer_heredocs) {
		parser_refuse(parser);
	}
	for (size_t i = 0; i < parser->heredocs.count; i++) {
		parse_body(parser, &parser->heredocs.items[i]);
	}
	parser->heredocs.count = 0;
}
