/* Pipelines such as `env | grep PATH`, which show only a harmless part of the environment. */
#include "risk/walk.h"

/* In lower case. A search for anything else may find a key. */
static const char plain_variables[] =
	"*path|*home|*_dir|*_root|*_version|*_prefix|*flags|*proxy|lang*|lc_*|locale|shell|term|"
	"term_program|colorterm|*color|user|pwd|tmp*|editor|pager|display|wayland*|xdg*|tz|tmux|"
	"python*|pyenv*|virtual*|venv|conda|java*|jdk*|node_env|node_options|nvm*|goos|goarch|"
	"goroot|rust*|cuda*|android_sdk*|ld_*|dyld*|debug|port|hostname|columns";

/* The words of a simple command. There are none if it holds anything but plain text. */
static struct values plain_words(struct rater *rater, const struct node *node)
{
	struct values words = {0};
	if (node->kind != NODE_SIMPLE || node->assignments || node->redirects) {
		return words;
	}
	for (const struct word *word = node->words; word; word = word->next) {
		const char *text = "";
		for (const struct piece *piece = word->pieces; piece; piece = piece->next) {
			if (piece->kind != PIECE_TEXT || !rater_spend(rater, strlen(text))) {
				return (struct values){0};
			}
			text = arena_join(&rater->arena, text,
					  arena_text(&rater->arena, piece->text, piece->len), "");
		}
		ARENA_PUSH(&rater->arena, &words, value_of(text, word->span));
	}
	return words;
}

static bool finds_plain_variables(const char *pattern)
{
	for (const char *at = pattern;; at++) {
		at += strspn(at, "^(");
		size_t len = name_length(at);
		if (!match_bytes(plain_variables, at, len)) {
			return false;
		}
		at += len + strspn(at + len, "=)$\\");
		if (*at != '|') {
			return *at == '\0';
		}
	}
}

static bool is_narrow_search(struct rater *rater, struct values words)
{
	bool narrow = false;
	for (size_t i = 1; i < words.count; i++) {
		const char *text = words.items[i].text;
		if (i == 1 && match("-c|-q|-ic|-ci|-iq|-qi", text)) {
			return true;
		}
		if (*text == '-' && !text[1 + strspn(text + 1, "iEFewn")]) {
			continue;
		}
		narrow = finds_plain_variables(arena_lower(&rater->arena, text));
		if (!narrow) {
			break;
		}
	}
	return narrow;
}

bool narrows_environment(struct rater *rater, const struct node *stage)
{
	const struct word *name = stage->kind == NODE_SIMPLE ? stage->words : NULL;
	if (!name || name->next || !name->pieces || name->pieces->kind != PIECE_TEXT ||
	    !match_bytes("env|printenv|set|export", name->pieces->text, name->pieces->len) ||
	    rater->functions || plain_words(rater, stage).count != 1) {
		return false;
	}
	for (stage = stage->next; stage; stage = stage->next) {
		struct values words = plain_words(rater, stage);
		const char *line = values_join(rater, words).text;
		if (match("wc|wc?-l|cut?-d=?-f1|cut?-d?=?-f?1|cut?-d=?-f?1|sed?s/=.?//", line)) {
			return true;
		}
		if (words.count > 1 && match("grep|egrep|rg", words.items[0].text)) {
			return is_narrow_search(rater, words);
		}
		if (strcmp(line, "sort") != 0) {
			break;
		}
	}
	return false;
}
