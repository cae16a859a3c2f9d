/* The options of well-known programs that take a secret without saying so in their name. */
#pragma once

#include "risk/mask_scan.h"

/* After one of `programs`, the value of `option` is a secret. */
struct secret_option {
	const char *programs;
	const char *option;
	enum {
		VALUE_ANY,
		VALUE_ATTACHED, /* `-pSECRET`; by itself the option prompts */
		VALUE_LAST,     /* the option only says that the command ends in a secret */
		VALUE_THIRD,    /* the third operand after it is secret, and so are the rest */
		VALUE_LOGIN,    /* there is no option: any operand may be user/secret@place */
	} form;
	char after; /* unless 0, only what follows this is secret: the colon of user:secret */
};

/* Fewer than 64, so that a set of them fits one number. */
extern const struct secret_option secret_options[];
extern const size_t secret_option_count;
/* Every program of those, so that any other word costs one search. */
extern const char secret_option_programs[];

/* Follows the words of one command. Start with only `scan` set. */
struct option_watch {
	struct scan scan;
	uint64_t programs; /* a bit for each of `secret_options` whose program has been named */
	int operands_to_secret; /* 1: operands are secret from here on; 0: none will be */
	bool ends_in_secret;
	struct span last_word; /* since `ends_in_secret` was set */
};

void option_watch_program(struct option_watch *watch, struct span name);
void option_watch_word(struct option_watch *watch, struct span previous, struct span word);
/* At the end of the command or of a substitution in it. It keeps `programs`. */
void option_watch_end(struct option_watch *watch);
/* Whether the word is this option, or is short options that hold it, as -nbB does. */
bool option_is_in(const char *text, struct span word, const char *option);
