/* Finding one's way among tokens. Links are made once, so that no question costs a long walk. */
#include "risk/inline/code.h"

enum {
	MAX_ARGUMENTS = 64,
};

bool is_mark(const struct token *token, const char *mark)
{
	return token && token->kind == TOKEN_MARK && strcmp(token->text, mark) == 0;
}

bool is_word(const struct token *token, const char *choices)
{
	return token->kind == TOKEN_NAME && match(choices, token->text);
}

bool is_member(const struct token *token)
{
	return token->kind == TOKEN_NAME && is_mark(token - 1, ".");
}

bool is_opener(const struct token *token)
{
	return token->kind == TOKEN_MARK && is_among(token->text[0], "([{");
}

bool is_closer(const struct token *token)
{
	return token->kind == TOKEN_MARK && is_among(token->text[0], ")]}");
}

struct token *token_after(struct token *token)
{
	return (is_opener(token) && token->partner ? token->partner : token) + 1;
}

struct range expression_at(struct token *start)
{
	return (struct range){start, start->expression_end ? start->expression_end : start};
}

struct range argument_of(struct token *open, size_t position, const char *keywords)
{
	if (!is_mark(open, "(") || !open->partner) {
		return (struct range){0};
	}
	size_t count = 0;
	size_t steps = 0;
	for (struct token *at = open + 1; at < open->partner; at = expression_at(at).end + 1) {
		if (++steps > MAX_ARGUMENTS) {
			return (struct range){at, at};
		}
		if (at != open + 1 && !is_mark(at - 1, ",")) {
			continue;
		}
		if (is_mark(at + 1, "=")) {
			if (is_word(at, keywords)) {
				return expression_at(at + 2);
			}
		} else if (is_mark(at, "*") || is_mark(at, "...") || ++count == position) {
			/* What is spread may be any of the later arguments. */
			return expression_at(at);
		}
	}
	return (struct range){0};
}

struct range receiver_of(struct token *member)
{
	return (struct range){member->operand_start, member - 1};
}

static struct token *find_operand_start(struct token *token)
{
	struct token *before = token - 1;
	if (is_member(token)) {
		before--;
	} else if (is_closer(token) && token->partner) {
		before = token->partner;
	} else if (!is_opener(token) ||
		   !(is_closer(before) ||
		     (before->kind == TOKEN_NAME &&
		      !is_word(before, "in|of|if|else|return|with|await|and|or|not")))) {
		return token;
	}
	return before->operand_start ? before->operand_start : before;
}

bool tokens_link(struct range tokens)
{
	struct token *open = NULL;
	bool paired = true;
	for (struct token *at = tokens.start; at < tokens.end; at++) {
		if (is_closer(at) && open) {
			at->partner = open;
			open->partner = at;
			open = open->parent;
		} else {
			paired &= !is_closer(at);
		}
		at->parent = open;
		at->operand_start = find_operand_start(at);
		open = is_opener(at) ? at : open;
	}
	for (struct token *at = tokens.end; at-- > tokens.start;) {
		bool ends = at->kind == TOKEN_BREAK || is_closer(at) || is_mark(at, ",") ||
			    is_mark(at, ":") || is_word(at, "for");
		at->expression_end = ends ? at : expression_at(token_after(at)).end;
	}
	return paired && !open;
}
