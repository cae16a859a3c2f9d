/* Words and their quoting. */
#include "risk/shell/parser.h"

bool ends_word(char byte)
{
	switch (byte) {
	case '\0':
	case ' ':
	case '\t':
	case '\n':
	case ';':
	case '&':
	case '|':
	case '(':
	case ')':
	case '<':
	case '>':
		return true;
	default:
		return false;
	}
}

static bool at_process_substitution(const struct parser *parser)
{
	return (*parser->at == '<' || *parser->at == '>') && parser->at[1] == '(';
}

bool parser_at_word(const struct parser *parser)
{
	return !ends_word(*parser->at) || at_process_substitution(parser);
}

struct pieces pieces_begin(struct parser *parser)
{
	struct word *word = arena_alloc(parser->arena, sizeof(*word));
	return (struct pieces){word, &word->pieces};
}

struct piece *pieces_add(struct parser *parser, struct pieces *pieces, enum piece_kind kind)
{
	struct piece *piece = arena_alloc(parser->arena, sizeof(*piece));
	piece->kind = kind;
	*pieces->tail = piece;
	pieces->tail = &piece->next;
	return piece;
}

void pieces_add_text(struct parser *parser, struct pieces *pieces, const char *text, size_t len,
		     bool quoted)
{
	struct piece *piece = pieces_add(parser, pieces, PIECE_TEXT);
	piece->text = text;
	piece->len = len;
	piece->quoted = quoted;
}

static void take_text(struct parser *parser, struct pieces *pieces, size_t len, bool quoted)
{
	pieces_add_text(parser, pieces, parser->at, len, quoted);
	parser->at += len;
}

static int digit_value(char byte)
{
	if (is_digit(byte)) {
		return byte - '0';
	}
	return is_letter(byte) ? (byte | ('a' - 'A')) - 'a' + 10 : 99;
}

/* The byte that an escape of $'...' stands for, or -1 if it has no certain one. */
static int ansi_escape(const char **at)
{
	static const char names[] = "abeEfnrtv\\'\"?";
	static const char bytes[] = "\a\b\033\033\f\n\r\t\v\\'\"?";
	char kind = **at;
	if (is_among(kind, names)) {
		(*at)++;
		return bytes[strchr(names, kind) - names];
	}
	bool hex = is_among(kind, "xuU");
	if (!hex && digit_value(kind) >= 8) {
		return kind == 'c' ? -1 : '\\';
	}
	int base = hex ? 16 : 8;
	int digits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 3;
	long code = 0;
	for (*at += hex; digits > 0 && digit_value(**at) < base; digits--) {
		code = code * base + digit_value(*(*at)++);
	}
	if (code > 0x7f && (kind == 'u' || kind == 'U')) {
		return 0xff; /* whatever the locale makes of it, it is no syntax */
	}
	return (code & 0xff) == 0 ? -1 : (int)(code & 0xff);
}

void parse_ansi_quotes(struct parser *parser, struct pieces *pieces)
{
	const char *close = parser->at;
	while (*close && *close != '\'') {
		close += *close == '\\' && close[1] ? 2 : 1;
	}
	if (*close == '\0') {
		parser_refuse(parser);
		return;
	}
	char *text = arena_alloc(parser->arena, (size_t)(close - parser->at));
	size_t len = 0;
	while (parser->at < close) {
		int byte = (unsigned char)*parser->at++;
		if (byte == '\\') {
			byte = ansi_escape(&parser->at);
		}
		if (byte < 0) {
			parser_refuse(parser);
			return;
		}
		text[len++] = (char)byte;
	}
	parser->at++;
	pieces_add_text(parser, pieces, text, len, true);
}

void parse_expanding(struct parser *parser, struct pieces *pieces, char closer)
{
	const char *special = closer ? "$`\\\"" : "$`\\";
	if (*parser->at == closer) {
		take_text(parser, pieces, 0, true);
	}
	while (*parser->at && *parser->at != closer) {
		if (*parser->at == '$') {
			parse_dollar(parser, pieces, true);
		} else if (*parser->at == '`') {
			parse_backticks(parser, pieces, true, closer != '\0');
		} else if (*parser->at != '\\') {
			take_text(parser, pieces, strcspn(parser->at, special), true);
		} else if (parser_take(parser, "\\\n")) {
			take_text(parser, pieces, 0, true);
		} else {
			parser->at += is_among(parser->at[1], special);
			take_text(parser, pieces, 1, true);
		}
	}
}

bool parse_quoting(struct parser *parser, struct pieces *pieces)
{
	switch (*parser->at) {
	case '\\':
		if (!parser_take(parser, "\\\n")) {
			parser->at += parser->at[1] != '\0';
			take_text(parser, pieces, 1, true);
		}
		return true;
	case '\'':
		parser->at++;
		take_text(parser, pieces, strcspn(parser->at, "'"), true);
		parser_expect(parser, "'");
		return true;
	case '"':
		parser->at++;
		parse_expanding(parser, pieces, '"');
		parser_expect(parser, "\"");
		return true;
	case '$':
		parse_dollar(parser, pieces, false);
		return true;
	case '`':
		parse_backticks(parser, pieces, false, false);
		return true;
	default:
		return false;
	}
}

static void parse_piece(struct parser *parser, struct pieces *pieces)
{
	if (at_process_substitution(parser)) {
		enum piece_kind kind = *parser->at == '<' ? PIECE_INPUT : PIECE_OUTPUT;
		parser->at += 2;
		pieces_add(parser, pieces, kind)->body = parse_substitution(parser);
	} else if (!parse_quoting(parser, pieces)) {
		size_t len = 1;
		while (!ends_word(parser->at[len]) && !is_among(parser->at[len], "\\'\"$`")) {
			len++;
		}
		take_text(parser, pieces, len, false);
	}
}

static void parse_array(struct parser *parser, struct pieces *pieces)
{
	struct word **tail = &pieces_add(parser, pieces, PIECE_ARRAY)->operand;
	if (parser->heredocs.count > 0) {
		parser_refuse(parser);
	}
	if (parser_descend(parser)) {
		for (parser_skip_lines(parser); parser_at_word(parser); parser_skip_lines(parser)) {
			/* Bash reads a subscript here across blanks and comments. */
			if (*parser->at == '[' &&
			    parser->at[strcspn(parser->at, "] \t\n")] != ']') {
				parser_refuse(parser);
			}
			*tail = parse_word(parser);
			tail = &(*tail)->next;
		}
	}
	parser->depth--;
	parser_expect(parser, ")");
	if (parser_at_word(parser)) {
		parser_refuse(parser);
	}
}

struct word *parse_word(struct parser *parser)
{
	const char *start = parser->at;
	struct pieces pieces = pieces_begin(parser);
	while (parser_at_word(parser)) {
		parse_piece(parser, &pieces);
	}
	if (*parser->at == '(' && name_length(start) > 0) {
		const char *sign = start + name_length(start);
		sign += *sign == '+';
		if (*sign == '=' && sign + 1 == parser->at) {
			parser->at++;
			parse_array(parser, &pieces);
		}
	}
	pieces.word->span = parser_span(parser, start);
	return pieces.word;
}

struct word *parse_pattern(struct parser *parser, bool regex)
{
	const char *start = parser->at;
	struct pieces pieces = pieces_begin(parser);
	size_t open = 0;
	while (*parser->at) {
		char byte = *parser->at;
		bool extended = parser->at > start && is_among(parser->at[-1], "?*+@!");
		if (parser_at_word(parser)) {
			parse_piece(parser, &pieces);
		} else if (open > 0 || (byte == '(' && (regex || extended)) ||
			   (byte == '|' && regex)) {
			open += byte == '(';
			open -= byte == ')';
			take_text(parser, &pieces, 1, true);
		} else {
			break;
		}
	}
	pieces.word->span = parser_span(parser, start);
	return pieces.word;
}
