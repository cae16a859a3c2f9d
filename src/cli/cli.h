/* Commands. Each is one constant record beside its code; parsing and --help come from it. */
#pragma once

#include "app.h"

enum {
	CLI_MAX_OPTIONS = 10,
	CLI_ANY_NUMBER = 1 << 20,
};

struct cli_option {
	const char *name;  /* without its dashes */
	const char *value; /* such as "ID"; NULL for a flag */
	const char *help;  /* a short phrase in lower case */
};

struct invocation;

struct command {
	/* "list", or two words such as "rules add". "rules list" also answers to "rules". */
	const char *name;
	const char *usage;   /* what follows the name; may be NULL */
	const char *summary; /* a short phrase in lower case; NULL keeps it out of --help */
	const char *help;    /* sentences, which --help wraps; may be NULL */
	struct cli_option options[CLI_MAX_OPTIONS];
	size_t min_arguments;
	size_t max_arguments;
	bool changes; /* it decides or changes something, so an agent's shell may not run it */
	/* On failure main() prints the error, unless its message is empty, and exits with its kind.
	 */
	bool (*run)(const struct invocation *call, struct error *error);
};

struct invocation {
	const struct command *command;
	const char *group; /* the command's first word, when no other followed it */
	bool json;
	bool help;
	bool version;
	bool lacks_value;                    /* the last word is an option that needs one */
	struct strlist targets;              /* from --host */
	struct strlist arguments;            /* after the command's name */
	const char *values[CLI_MAX_OPTIONS]; /* by option; read them with cli_value() */
};

/* The value of one of the command's options, or NULL when it was not given. */
const char *cli_value(const struct invocation *call, const char *name);
bool cli_flag(const struct invocation *call, const char *name);
/* NULL past the last. */
const char *cli_argument(const struct invocation *call, size_t index);
/* Fails inside DSH's agent shell. For commands that change something only in some forms. */
bool cli_may_change(struct error *error);

enum cli_need {
	NEED_QUEUE = 1 << 0,    /* every waiting request, with its arguments, folder and context */
	NEED_SESSIONS = 1 << 1, /* every session */
};

/* The app for this call's hosts, connected to nothing yet. Free it with app_free(). */
struct app *cli_open(const struct invocation *call, enum console_role role, struct error *error);
/*
 * The same as a command, connected, with `needs` met by every host that answers. NULL when none
 * does. Hosts that failed while others answered are named on standard error.
 */
struct app *cli_connect(const struct invocation *call, unsigned needs, struct error *error);
/* Fails if requests were left out: with a host, which cli_connect() has named, or past the limit.
 */
bool cli_reached_all(const struct console *console, struct error *error);
