/* A rule's pattern, parsed. policy.h gives the syntax. */
#pragma once

#include "risk/mask.h"

#define PATTERN_TOOL_PREFIX "tool:"
#define PATTERN_PATH_PREFIX "path:"

enum {
	PATTERN_MAX_BYTES = 4096,
	/* An unquoted `*` in a parsed word. Patterns may hold no control characters of their own.
	 */
	WILDCARD = '\x01',
};

enum pattern_kind {
	PATTERN_COMMAND,
	PATTERN_TOOL,
	PATTERN_PATH,
};

enum redirect_kind {
	REDIRECT_HARMLESS, /* to /dev/null, or between descriptors */
	REDIRECT_READ,
	REDIRECT_WRITE,
	REDIRECT_APPEND,
	REDIRECT_TEXT, /* a heredoc or here-string */
};

struct pattern_redirect {
	enum redirect_kind kind;
	char *target;
};

struct pattern {
	enum pattern_kind kind;
	size_t wildcards;
	struct strlist words; /* a tool or path is one word */
	struct strlist assignments;
	struct {
		struct pattern_redirect *items;
		size_t count;
		size_t capacity;
	} redirects;
};

/* `pattern` must be finished whatever the result. */
bool pattern_parse(const char *text, struct pattern *pattern, struct error *error);
void pattern_finish(struct pattern *pattern);

/* Reads one of a command_part's redirects. `target` points into it. */
enum redirect_kind redirect_read(const char *redirect, const char **target);
bool redirect_writes(enum redirect_kind kind);

/* New pattern text for the part's first `words` words, then `*` if `open`. NULL if it has none. */
char *pattern_for_part(const struct command_part *part, size_t words, bool open);
/* `prefix`, then `word` as one literal word. With `always` it is quoted for a shell as well. */
char *pattern_quote(const char *prefix, const char *word, bool always) NEVER_NULL;

/* Whether a parsed word is a lone wildcard, which stands for any number of words. */
bool pattern_word_is_any(const char *word);
/* How many bytes of a parsed word come before its first wildcard or masked secret. */
size_t pattern_literal_bytes(const char *word);
/* Whether a word could name a subcommand, such as `push` or `run-script`, and not a file. */
bool pattern_is_subcommand(const char *word);
/* Whether `..` is one of its components. */
bool pattern_climbs(const char *path);
