/* The options of well-known programs that take a secret without saying so in their name. */
#pragma once

#include <stddef.h>

/* After one of `programs`, the value of `option` is a secret. */
struct secret_option {
	const char *programs;
	const char *option;
	enum {
		VALUE_ANY,
		VALUE_ATTACHED, /* `-pSECRET`; by itself the option prompts */
		VALUE_LAST,     /* the option only says that the command ends in a secret */
	} form;
	char after; /* unless 0, only what follows this is secret: the colon of user:secret */
};

/* Fewer than 64, so that a set of them fits one number. */
extern const struct secret_option secret_options[];
extern const size_t secret_option_count;
/* Every program of those, so that any other word costs one search. */
extern const char secret_option_programs[];
