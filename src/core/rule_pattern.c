#include "core/rule_pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/i18n.h"
#include "base/path.h"
#include "base/text.h"

#define DIGITS "0123456789"

static bool read_quoted(const char **text, struct buf *word, struct error *error)
{
	char quote = *(*text)++;
	for (; **text != quote; (*text)++) {
		if (**text == '\0') {
			return error_set(error, ERROR_USAGE, "%s",
					 tr("A quote in the pattern is never closed."));
		}
		if (quote == '"' && **text == '\\' && (*text)[1] && strchr("\"\\$`", (*text)[1])) {
			(*text)++;
		}
		buf_add_char(word, **text);
	}
	(*text)++;
	return true;
}

/* Reads up to the first unquoted byte that is in `stops`. */
static bool read_word(const char **text, const char *stops, struct pattern *pattern,
		      struct buf *word, struct error *error)
{
	buf_truncate(word, 0);
	const char *after_home = str_starts(*text, "$HOME") ? *text + strlen("$HOME") : NULL;
	if (after_home && (*after_home == '/' || strchr(stops, *after_home))) {
		buf_add_char(word, '~');
		*text = after_home;
	}
	while (**text && !strchr(stops, **text)) {
		if (**text == '\'' || **text == '"') {
			if (!read_quoted(text, word, error)) {
				return false;
			}
		} else if (**text == '*') {
			*text += strspn(*text, "*");
			buf_add_char(word, WILDCARD);
			pattern->wildcards++;
		} else {
			*text += **text == '\\' && (*text)[1];
			buf_add_char(word, *(*text)++);
		}
	}
	return true;
}

bool pattern_climbs(const char *path)
{
	return str_equal(path, "..") || str_starts(path, "../") || str_ends(path, "/..") ||
	       strstr(path, "/../");
}

/* Gives a path the form in which the rater reports one. */
static char *tidy_path(const char *path, struct error *error)
{
	if (pattern_climbs(path)) {
		error_set(error, ERROR_USAGE, "%s",
			  tr("A path in a pattern cannot hold `..`. Write the whole path."));
		return NULL;
	}
	char *rooted = path_resolve("/", path);
	char *tidy = xstrdup(path[0] == '/' ? rooted : str_or(rooted + 1, "."));
	free(rooted);
	return tidy;
}

static bool parse_name(const char *text, struct pattern *pattern, struct error *error)
{
	struct buf word = {0};
	text += strspn(text, " ");
	bool ok = read_word(&text, "", pattern, &word, error);
	if (ok && (word.len == 0 || (pattern->kind == PATTERN_TOOL && strchr(word.data, ' ')))) {
		ok = error_set(
			error, ERROR_USAGE, "%s",
			tr("Give one name after the colon, as in tool:edit or path:~/notes."));
	}
	if (ok) {
		char *name = pattern->kind == PATTERN_PATH ? tidy_path(word.data, error)
							   : buf_take(&word);
		ok = name != NULL;
		if (ok) {
			LIST_PUSH(&pattern->words, name);
		}
	}
	buf_finish(&word);
	return ok;
}

static size_t operator_bytes(const char *text)
{
	size_t descriptor = text[0] == '&' ? 1 : strspn(text, DIGITS);
	if (text[descriptor] != '<' && text[descriptor] != '>') {
		return 0;
	}
	size_t len = descriptor + strspn(text + descriptor, "<>");
	return len + (text[len] == '&' || text[len] == '|');
}

static enum redirect_kind redirect_kind(const char *symbol, size_t len, const char *target)
{
	const char *arrow = symbol + strcspn(symbol, "<>");
	bool descriptor = target[0] && target[strspn(target, DIGITS "-")] == '\0';
	if (str_starts(arrow, "<<")) {
		return REDIRECT_TEXT;
	}
	if ((len > 0 && symbol[len - 1] == '&' && descriptor) || str_equal(target, "/dev/null")) {
		return REDIRECT_HARMLESS;
	}
	if (arrow[0] == '<' && arrow[1] != '>') {
		return REDIRECT_READ;
	}
	return str_starts(arrow, ">>") ? REDIRECT_APPEND : REDIRECT_WRITE;
}

enum redirect_kind redirect_read(const char *redirect, const char **target)
{
	size_t len = strcspn(redirect, " ");
	*target = redirect + len + (redirect[len] == ' ');
	return redirect_kind(redirect, len, *target);
}

bool redirect_writes(enum redirect_kind kind)
{
	return kind == REDIRECT_WRITE || kind == REDIRECT_APPEND;
}

#define WORD_STOPS " <>;&|()`"

static bool parse_redirect(const char **text, struct pattern *pattern, struct buf *word,
			   struct error *error)
{
	const char *symbol = *text;
	size_t len = operator_bytes(symbol);
	*text += len + strspn(symbol + len, " ");
	if (!read_word(text, WORD_STOPS, pattern, word, error)) {
		return false;
	}
	struct pattern_redirect redirect = {.kind = redirect_kind(symbol, len, buf_str(word))};
	if (word->len == 0) {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("A redirection in the pattern needs a file, or * for any."));
	}
	if (redirect.kind == REDIRECT_TEXT && !pattern_word_is_any(word->data)) {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("A rule cannot see into a heredoc. Write << * to cover any."));
	}
	if (redirect.kind == REDIRECT_HARMLESS) {
		return true;
	}
	redirect.target = tidy_path(word->data, error);
	if (redirect.target) {
		LIST_PUSH(&pattern->redirects, redirect);
	}
	return redirect.target != NULL;
}

/* The length of a leading `NAME=`, or 0. */
static size_t assignment_bytes(const char *text)
{
	size_t len = 0;
	while (isalnum((unsigned char)text[len]) || text[len] == '_') {
		len++;
	}
	len += len > 0 && text[len] == '+';
	return len > 0 && text[len] == '=' ? len + 1 : 0;
}

static bool parse_command(const char *text, struct pattern *pattern, struct error *error)
{
	struct buf word = {0};
	bool ok = true;
	for (; ok && *text; text += strspn(text, " ")) {
		if (operator_bytes(text) > 0) {
			ok = parse_redirect(&text, pattern, &word, error);
		} else if (strchr(WORD_STOPS, *text)) {
			ok = error_set(error, ERROR_USAGE,
				       tr("A rule is for one command, and `%c` starts another. Add "
					  "a rule for each part, or put it in quotes."),
				       *text);
		} else {
			bool assigns = pattern->words.count == 0 && assignment_bytes(text) > 0;
			ok = read_word(&text, WORD_STOPS, pattern, &word, error);
			strlist_add(assigns ? &pattern->assignments : &pattern->words,
				    buf_str(&word));
		}
	}
	buf_finish(&word);
	if (ok &&
	    pattern->words.count + pattern->assignments.count + pattern->redirects.count == 0) {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("The pattern is empty. Try git *, tool:edit or path:~/notes."));
	}
	return ok;
}

static bool is_plain_line(const char *text)
{
	return !text_has_hidden(text, strlen(text)) && !strpbrk(text, "\n\t");
}

bool pattern_parse(const char *text, struct pattern *pattern, struct error *error)
{
	*pattern = (struct pattern){0};
	text = str_or(text, "");
	if (strlen(text) > PATTERN_MAX_BYTES) {
		return error_set(
			error, ERROR_USAGE,
			tr("The pattern is over %d bytes. Put * in place of the long part."),
			PATTERN_MAX_BYTES);
	}
	if (!is_plain_line(text)) {
		return error_set(error, ERROR_USAGE, "%s",
				 tr("A pattern is one line, without tabs or hidden characters."));
	}
	text += strspn(text, " ");
	bool is_tool = strncasecmp(text, PATTERN_TOOL_PREFIX, strlen(PATTERN_TOOL_PREFIX)) == 0;
	if (is_tool || strncasecmp(text, PATTERN_PATH_PREFIX, strlen(PATTERN_PATH_PREFIX)) == 0) {
		size_t len = strlen(text);
		while (text[len - 1] == ' ') {
			len--;
		}
		char *trimmed = xstrndup(text, len);
		pattern->kind = is_tool ? PATTERN_TOOL : PATTERN_PATH;
		bool ok = parse_name(strchr(trimmed, ':') + 1, pattern, error);
		free(trimmed);
		return ok;
	}
	return parse_command(text, pattern, error);
}

void pattern_finish(struct pattern *pattern)
{
	for (size_t i = 0; i < pattern->redirects.count; i++) {
		free(pattern->redirects.items[i].target);
	}
	free(pattern->redirects.items);
	strlist_finish(&pattern->words);
	strlist_finish(&pattern->assignments);
	*pattern = (struct pattern){0};
}

static void add_quoted(struct buf *out, const char *word, bool force)
{
	if (!force && word[0] && !strpbrk(word, WORD_STOPS "*$'\"\\")) {
		buf_add_str(out, word);
		return;
	}
	buf_add_char(out, '\'');
	for (; *word; word++) {
		if (*word == '\'') {
			buf_add_str(out, "'\\'");
		}
		buf_add_char(out, *word);
	}
	buf_add_char(out, '\'');
}

static bool add_redirects(struct buf *out, const struct command_part *part)
{
	static const char *const operators[] = {
		[REDIRECT_READ] = " < ", [REDIRECT_WRITE] = " > ", [REDIRECT_APPEND] = " >> "};
	for (size_t i = 0; i < part->redirects.count; i++) {
		const char *target;
		enum redirect_kind kind = redirect_read(part->redirects.items[i], &target);
		if (kind == REDIRECT_TEXT) {
			return false;
		}
		if (kind != REDIRECT_HARMLESS) {
			buf_add_str(out, operators[kind]);
			add_quoted(out, target, false);
		}
	}
	return true;
}

char *pattern_for_part(const struct command_part *part, size_t words, bool open)
{
	struct buf out = {0};
	for (size_t i = 0; i < part->assignments.count; i++) {
		const char *assignment = part->assignments.items[i];
		size_t name = assignment_bytes(assignment);
		buf_add_char(&out, ' ');
		buf_add(&out, assignment, name);
		add_quoted(&out, assignment + name, false);
	}
	for (size_t i = 0; i < words; i++) {
		const char *word = part->words.items[i];
		buf_add_char(&out, ' ');
		add_quoted(&out, word, i == 0 && strpbrk(word, ":="));
	}
	buf_add_str(&out, open ? " *" : "");
	if (!add_redirects(&out, part) || out.len == 0 || !is_plain_line(out.data)) {
		buf_finish(&out);
		return NULL;
	}
	buf_consume(&out, 1);
	return buf_take(&out);
}

char *pattern_quote(const char *prefix, const char *word, bool always)
{
	struct buf out = {0};
	buf_add_str(&out, prefix);
	add_quoted(&out, word, always);
	return buf_take(&out);
}

bool pattern_word_is_any(const char *word)
{
	return word[0] == WILDCARD && word[1] == '\0';
}

size_t pattern_literal_bytes(const char *word)
{
	size_t len = 0;
	while (word[len] && word[len] != WILDCARD && !mask_is_marker(word + len)) {
		len++;
	}
	return len;
}

bool pattern_is_subcommand(const char *word)
{
	const char *at = word;
	while (isalnum((unsigned char)*at) || *at == '-' || *at == '_' || *at == ':') {
		at++;
	}
	return isalpha((unsigned char)word[0]) && *at == '\0';
}
