/* What the parts of the parser share. After a fault the text reads as ended, so loops stop. */
#pragma once

#include <string.h>

#include "risk/match.h"
#include "risk/shell/syntax.h"

struct heredoc {
	struct redirect *redirect;
	const char *delimiter;
	bool quoted;
	bool strip_tabs;
};

struct heredocs {
	struct heredoc *items;
	size_t count;
	size_t capacity;
};

struct parser {
	struct arena *arena;
	const char *text;
	const char *at;
	const char *end;
	struct origin origin;
	int depth;
	bool in_substitution;
	bool outer_heredocs; /* some are waiting outside this substitution */
	struct heredocs heredocs;
	enum shell_fault fault;
	struct span fault_span;
};

/* A word under construction. */
struct pieces {
	struct word *word;
	struct piece **tail;
};

/* parser.c */
struct span parser_span(const struct parser *parser, const char *start);
void parser_refuse(struct parser *parser);
/* One level deeper; false after a fault. Always pair it with `depth--`. */
bool parser_descend(struct parser *parser);
bool parser_take(struct parser *parser, const char *text);
void parser_expect(struct parser *parser, const char *text);
/* Blanks, continuations and a comment. */
void parser_skip_blanks(struct parser *parser);
/* The same and newlines, with the here-documents that follow them. */
void parser_skip_lines(struct parser *parser);
bool parser_at_keyword(const struct parser *parser, const char *keyword);
bool parser_take_keyword(struct parser *parser, const char *keyword);
/* A parser for `text`, which is what lies from `start` to here, perhaps with escapes removed. */
struct parser parser_inner(const struct parser *parser, const char *text, const char *start);
void parser_adopt_fault(struct parser *parser, const struct parser *inner);

/* word.c */
bool ends_word(char byte);
bool parser_at_word(const struct parser *parser);
struct pieces pieces_begin(struct parser *parser);
struct piece *pieces_add(struct parser *parser, struct pieces *pieces, enum piece_kind kind);
void pieces_add_text(struct parser *parser, struct pieces *pieces, const char *text, size_t len,
		     bool quoted);
/* Reads one quotation, escape or expansion, if one starts here. */
bool parse_quoting(struct parser *parser, struct pieces *pieces);
/* Text in which only expansions are special, up to `closer`: `"`, or NUL for a here-document. */
void parse_expanding(struct parser *parser, struct pieces *pieces, char closer);
void parse_ansi_quotes(struct parser *parser, struct pieces *pieces);
struct word *parse_word(struct parser *parser) NEVER_NULL;
/* A word of [[ ]], where patterns may hold parentheses. */
struct word *parse_pattern(struct parser *parser, bool regex);

/* expansion.c */
void parse_dollar(struct parser *parser, struct pieces *pieces, bool quoted);
void parse_backticks(struct parser *parser, struct pieces *pieces, bool quoted, bool in_quotes);
/* From just after the opening parenthesis. */
struct node *parse_substitution(struct parser *parser);
/* Up to and including `closer`, which is "))" or "]". */
struct word *parse_arithmetic(struct parser *parser, const char *closer);

/* redirect.c */
/* NULL when none starts here. */
struct redirect *parse_redirect(struct parser *parser);
void parse_heredoc_bodies(struct parser *parser);

/* command.c and compound.c */
struct node *node_new(struct parser *parser, enum node_kind kind);
/* Up to the end, a closing parenthesis or a closing keyword, which is left unread. */
struct node *parse_list(struct parser *parser);
/* NULL when none starts here. */
struct node *parse_compound(struct parser *parser);
struct node *parse_function_body(struct parser *parser, const char *name, size_t len);
