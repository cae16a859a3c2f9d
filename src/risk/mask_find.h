/* The searches behind mask_text(). Each adds spans in any order, and they may overlap. */
#pragma once

#include "risk/risk.h"

struct secret_spans {
	struct span *items;
	size_t count;
	size_t capacity;
};

enum name_secrecy {
	NAME_PLAIN,
	NAME_DOUBTFUL, /* such as `key`: secret only when the value looks it */
	NAME_SECRET,
	NAME_PASSWORD, /* the value may be any word */
};

/* What the name of a variable, option, header or member says about its value. */
enum name_secrecy mask_name_secrecy(const char *name, size_t len);
/* Whether it has the mix of letters and digits that words, numbers and paths lack. */
bool mask_looks_random(const char *text, size_t len);
/* Whether it only stands for a value: a variable, a marker, a wildcard or a word like `true`. */
bool mask_is_placeholder(const char *text, size_t len);
/* Whether `word` is in a list that has one space before and after each entry. Ignores case. */
bool mask_word_in(const char *list, const char *word, size_t len);

/* The token, URL password or private key that starts with this word; else an empty span. */
struct span mask_find_shaped(const char *text, struct span word);
/* Secrets known by their name or shape, in any kind of text. */
void mask_find_labelled(const char *text, struct secret_spans *spans);
/* What a script sends in answer to a prompt for a secret. */
void mask_find_in_dialogue(const char *text, struct secret_spans *spans);
/* Secrets known by their place in a command, and what it writes to a secret path. */
void mask_find_in_commands(const char *text, const struct risk_context *context,
			   struct secret_spans *spans);
