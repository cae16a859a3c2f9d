/* Splitting code into tokens, so that what strings and comments say is not taken for code. */
#include "risk/inline/code.h"

enum {
	FUEL_PER_TOKEN = 20,
	MAX_TEMPLATE_DEPTH = 8,
	/* Readers look this far to either side of a token without checking. */
	MARGIN_TOKENS = 6,
};

struct lexer {
	struct code *code;
	const char *at;
	struct {
		struct token *items;
		size_t count;
		size_t capacity;
	} tokens;
	struct {
		char *items;
		size_t count;
		size_t capacity;
	} brackets;
	int depth;
	bool failed;
};

struct quoting {
	const char *end;   /* the bytes that end the string */
	const char *opens; /* the bytes that start code inside it, or NULL */
	bool raw;
};

static void split_code(struct lexer *lexer, bool embedded);

static struct token *emit(struct lexer *lexer, enum token_kind kind, const char *text)
{
	struct arena *arena = &lexer->code->rater->arena;
	struct token token = {text, .kind = kind};
	lexer->failed |= !rater_spend(lexer->code->rater, FUEL_PER_TOKEN);
	if (is_opener(&token)) {
		ARENA_PUSH(arena, &lexer->brackets, text[0]);
	} else if (is_closer(&token) && lexer->brackets.count > 0) {
		lexer->brackets.count--;
	}
	ARENA_PUSH(arena, &lexer->tokens, token);
	return &lexer->tokens.items[lexer->tokens.count - 1];
}

static void take(struct lexer *lexer, enum token_kind kind, size_t len)
{
	emit(lexer, kind, arena_text(&lexer->code->rater->arena, lexer->at, len));
	lexer->at += len;
}

static const struct token *last_token(const struct lexer *lexer)
{
	return &lexer->tokens.items[lexer->tokens.count - 1];
}

static bool follows_value(const struct lexer *lexer)
{
	const struct token *last = last_token(lexer);
	if (last->kind == TOKEN_NAME) {
		return is_member(last) ||
		       !match(lexer->code->language == LANGUAGE_OTHER
				      ? "if|unless|split|and|or|not|while|for|grep|when"
				      : "return|typeof|case|of|in|else|do|await|yield|void|throw",
			      last->text);
	}
	return last->kind == TOKEN_STRING || last->kind == TOKEN_LITERAL || is_closer(last) ||
	       is_mark(last, "++") || is_mark(last, "--");
}

static void emit_text(struct lexer *lexer, const char *start, bool raw)
{
	char *text = arena_text(&lexer->code->rater->arena, start, (size_t)(lexer->at - start));
	char *end = text;
	bool inexact = false;
	for (const char *at = text; *at; at++) {
		if (*at == '\\' && !raw && at[1]) {
			at++;
			inexact |= !is_among(*at, "n\\'\"");
			*end++ = (char)(*at == 'n' ? '\n' : *at);
		} else {
			*end++ = *at;
		}
	}
	*end = '\0';
	emit(lexer, TOKEN_STRING, text)->inexact = inexact;
}

static void split_embedded(struct lexer *lexer)
{
	emit(lexer, TOKEN_MARK, "(");
	lexer->failed |= ++lexer->depth > MAX_TEMPLATE_DEPTH;
	split_code(lexer, true);
	/* Python's format, as in {x:>{width}}. */
	while (*lexer->at && *lexer->at != '}' && !lexer->failed) {
		if (is_among(*lexer->at, ":!{")) {
			emit(lexer, TOKEN_MARK, ",");
		}
		if (*lexer->at++ == '{') {
			split_embedded(lexer);
		}
	}
	lexer->at += *lexer->at != '\0';
	lexer->depth--;
	emit(lexer, TOKEN_MARK, ")");
}

static void split_string(struct lexer *lexer, struct quoting quoting)
{
	bool one_line = lexer->code->language != LANGUAGE_OTHER && match("'|\"", quoting.end);
	bool embeds = false;
	const char *start = lexer->at += strlen(quoting.end);
	while (*lexer->at && !str_starts(lexer->at, quoting.end) && !lexer->failed) {
		bool opens = quoting.opens && str_starts(lexer->at, quoting.opens);
		if (opens && !str_starts(lexer->at, "{{")) {
			if (!embeds) {
				emit(lexer, TOKEN_MARK, "(");
			}
			embeds = true;
			emit_text(lexer, start, quoting.raw);
			lexer->at += strlen(quoting.opens);
			emit(lexer, TOKEN_MARK, "+");
			split_embedded(lexer);
			emit(lexer, TOKEN_MARK, "+");
			start = lexer->at;
		} else {
			bool escapes = *lexer->at == '\\' && lexer->at[1] && lexer->at[1] != '{';
			lexer->failed |= one_line && *lexer->at == '\n';
			lexer->at += opens || escapes ? 2 : 1;
		}
	}
	emit_text(lexer, start, quoting.raw);
	if (embeds) {
		emit(lexer, TOKEN_MARK, ")");
	}
	lexer->failed |= !*lexer->at;
	lexer->at += lexer->failed ? 0 : strlen(quoting.end);
}

static bool split_quoted(struct lexer *lexer)
{
	enum language language = lexer->code->language;
	size_t prefix = language == LANGUAGE_PYTHON ? strspn(lexer->at, "rRbBfFtTuU") : 0;
	const char *quote = lexer->at + prefix;
	if (prefix > 2 || !is_among(*quote, "'\"`")) {
		return false;
	}
	bool triple = language == LANGUAGE_PYTHON && quote[1] == *quote && quote[2] == *quote;
	struct quoting quoting = {arena_text(&lexer->code->rater->arena, quote, triple ? 3 : 1),
				  .raw = match_bytes("*r*|*R*", lexer->at, prefix)};
	if (language == LANGUAGE_PYTHON) {
		quoting.opens = match_bytes("*f*|*F*|*t*|*T*", lexer->at, prefix) ? "{" : NULL;
	} else if (language == LANGUAGE_JAVASCRIPT) {
		quoting.opens = *quote == '`' ? "${" : NULL;
	} else {
		quoting.opens = *quote == '"' ? "#{" : NULL;
	}
	if (language == LANGUAGE_OTHER && *quote == '`') {
		emit(lexer, TOKEN_NAME, "qx");
	}
	lexer->at = quote;
	split_string(lexer, quoting);
	return true;
}

/* The delimiter that ends a pattern whose first byte is at `at`, or the end of the text. */
static const char *pattern_end(const char *at, char opener, bool classes)
{
	char closer = (char)(opener == '{' ? '}' : opener);
	size_t nested = 0;
	bool in_class = false;
	for (; *at && (*at != closer || nested > 0 || in_class); at++) {
		nested +=
			(size_t)(*at == '{' && closer == '}') - (size_t)(*at == '}' && nested > 0);
		in_class = classes && (*at == '[' || (in_class && *at != ']'));
		at += *at == '\\' && at[1];
	}
	return at;
}

/* A regular expression, or Perl's s/// and tr///, whose `e` flag makes the second part code. */
static void split_pattern(struct lexer *lexer, size_t lead, bool replaces)
{
	bool is_script = lexer->code->language == LANGUAGE_JAVASCRIPT;
	const char *start = lexer->at + lead;
	const char *end = pattern_end(start + 1, *start, is_script);
	const char *second = end;
	if (replaces && *end) {
		second += *start == '{' ? 1 + strspn(end + 1, " \n") : 0;
		end = *second ? pattern_end(second + 1, *second, false) : second;
	}
	size_t len = (size_t)(end - start);
	lexer->failed |= !*end || (is_script && memchr(start, '\n', len));
	if (lexer->failed) {
		return;
	}
	const char *flags = arena_text(&lexer->code->rater->arena, end + 1, name_length(end + 1));
	take(lexer, TOKEN_LITERAL, lead + len + 1 + strlen(flags));
	lexer->failed |= match("*e*e*", flags) || lexer->depth > MAX_TEMPLATE_DEPTH;
	if (replaces && strchr(flags, 'e') && !lexer->failed) {
		const char *after = lexer->at;
		lexer->at = arena_text(&lexer->code->rater->arena, second + 1,
				       (size_t)(end - second) - 1);
		emit(lexer, TOKEN_BREAK, "");
		lexer->depth++;
		split_code(lexer, false);
		lexer->depth--;
		lexer->at = after;
	}
}

/* What Perl, Ruby and PHP spell in ways of their own. */
static bool split_other(struct lexer *lexer)
{
	const char *at = lexer->at;
	size_t len = name_length(at);
	if (match_bytes("s|tr|y|m|qr", at, len) && is_among(at[len], "/|#!,{~@%:") &&
	    !is_mark(last_token(lexer), "|") && !is_mark(last_token(lexer), ".")) {
		split_pattern(lexer, len, !is_among(*at, "mq"));
	} else if (is_among(*at, "$@") || (*at == '%' && name_length(at + 1) > 0)) {
		len = name_length(at + 1);
		take(lexer, TOKEN_LITERAL,
		     1 + (len ? len : is_among(at[1], "./\\,&#!|0123456789")));
	} else {
		return false;
	}
	return true;
}

static bool skip_comment(struct lexer *lexer)
{
	const char *at = lexer->at;
	enum language language = lexer->code->language;
	if (language == LANGUAGE_JAVASCRIPT && str_starts(at, "/*")) {
		const char *end = strstr(at + 2, "*/");
		lexer->at = end ? end + 2 : at + strlen(at);
		return true;
	}
	/* In Lua, a # within a statement is an operator. */
	bool starts = language == LANGUAGE_JAVASCRIPT ? str_starts(at, "//") || str_starts(at, "#!")
		      : language == LANGUAGE_PYTHON
			      ? *at == '#'
			      : *at == '#' && last_token(lexer)->kind == TOKEN_BREAK;
	lexer->at += starts ? strcspn(at, "\r\n") : 0;
	return starts;
}

static void split_line_end(struct lexer *lexer)
{
	size_t open = lexer->brackets.count;
	lexer->at += strspn(lexer->at, " \t\r\n");
	bool ends = open == 0;
	if (lexer->code->language == LANGUAGE_JAVASCRIPT) {
		ends = (ends || lexer->brackets.items[open - 1] == '{') && follows_value(lexer) &&
		       !is_among(*lexer->at, ".,+-*/%<>^?:&|=([{}`");
	}
	if (ends || lexer->code->language == LANGUAGE_OTHER) {
		emit(lexer, TOKEN_BREAK, "");
	}
}

static void split_mark(struct lexer *lexer)
{
	static const char *const long_marks[] = {"...", "=>", "->", "::", "++",
						 "--",  "&&", "||", "??", "//"};
	const char *at = lexer->at;
	size_t len = 1;
	for (size_t i = 0; i < ARRAY_LEN(long_marks); i++) {
		len = str_starts(at, long_marks[i]) ? strlen(long_marks[i]) : len;
	}
	if (is_among(*at, "=!<>+-*/%&|^:?")) {
		len += strspn(at + len, "=");
	}
	/* Either could spell a name in disguise. */
	lexer->failed |= (*at & 0x80) || (*at == '\\' && lexer->code->language != LANGUAGE_OTHER);
	/* In Ruby, ?" is a character and starts no string. */
	lexer->failed |=
		*at == '?' && is_among(at[1], "'\"`") && lexer->code->language == LANGUAGE_OTHER;
	take(lexer, *at == ';' ? TOKEN_BREAK : TOKEN_MARK, len);
}

static void split_token(struct lexer *lexer)
{
	const char *at = lexer->at;
	enum language language = lexer->code->language;
	size_t len = 0;
	while (is_name_byte(at[len]) ||
	       (is_among(at[len], "$#") && language == LANGUAGE_JAVASCRIPT) ||
	       (at[len] == '.' && is_digit(*at) && is_digit(at[len + 1]))) {
		len++;
	}
	if (len > 0) {
		/* Perl reads `1x3` and `1if` as several tokens. */
		len = is_digit(*at) && language == LANGUAGE_OTHER ? strspn(at, "0123456789_") : len;
		take(lexer, is_digit(*at) ? TOKEN_LITERAL : TOKEN_NAME, len);
	} else if (*at == '/' && language != LANGUAGE_PYTHON && !follows_value(lexer)) {
		split_pattern(lexer, 0, false);
	} else if (str_starts(at, "?.") && language == LANGUAGE_JAVASCRIPT) {
		lexer->at += is_among(at[2], "([") ? 2 : 1;
	} else {
		/* After a block it would start a pattern, and after an object it divides. */
		lexer->failed |= *at == '/' && language == LANGUAGE_JAVASCRIPT &&
				 is_mark(last_token(lexer), "}");
		split_mark(lexer);
	}
}

static void split_code(struct lexer *lexer, bool embedded)
{
	enum language language = lexer->code->language;
	size_t outer = lexer->brackets.count;
	while (*lexer->at && !lexer->failed) {
		const char *at = lexer->at;
		bool formats = language == LANGUAGE_PYTHON && is_among(*at, ":!") && at[1] != '=';
		if (embedded && lexer->brackets.count <= outer && (*at == '}' || formats)) {
			return;
		}
		/* The sign of f"{a=}" assigns nothing. */
		bool labels = embedded && language == LANGUAGE_PYTHON && *at == '=' &&
			      lexer->brackets.count <= outer &&
			      is_among(at[1 + strspn(at + 1, " ")], "}:!");
		if (labels || is_among(*at, " \t") || str_starts(at, "\\\n")) {
			lexer->at += *at == '\\' ? 2 : 1;
		} else if (is_among(*at, "\r\n")) {
			split_line_end(lexer);
		} else if (!skip_comment(lexer) && !split_quoted(lexer) &&
			   !(language == LANGUAGE_OTHER && split_other(lexer))) {
			split_token(lexer);
		}
	}
}

bool tokens_split(struct code *code)
{
	struct lexer lexer = {code, .at = code->source->text};
	for (size_t i = 0; i < MARGIN_TOKENS; i++) {
		emit(&lexer, TOKEN_BREAK, "");
	}
	split_code(&lexer, false);
	size_t count = lexer.tokens.count;
	for (size_t i = 0; i < MARGIN_TOKENS; i++) {
		emit(&lexer, TOKEN_BREAK, "");
	}
	code->tokens =
		(struct range){lexer.tokens.items + MARGIN_TOKENS, lexer.tokens.items + count};
	return tokens_link(code->tokens) && !lexer.failed;
}
