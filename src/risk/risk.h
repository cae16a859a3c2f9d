/* The offline rating of a tool call. Pure: it reads its arguments and nothing else. */
#pragma once

#include "base/json.h"
#include "base/str.h"

enum {
	RISK_MAX_BYTES = 1024 * 1024, /* a longer command is opaque */
	RISK_MAX_FINDINGS = 100,      /* past this the mildest are left out */
};

/* In order of the badge's precedence. */
enum risk_level {
	RISK_LOW,
	RISK_MEDIUM,
	RISK_UNKNOWN,
	RISK_HIGH,
	RISK_CRITICAL,
};

/* The sandbox that the call would run in. */
enum access {
	ACCESS_UNCHANGED,
	ACCESS_WORKSPACE,
	ACCESS_FULL,
};

/* The user's additions, from the settings. */
struct risk_options {
	struct strlist danger_patterns;
	struct strlist protected_branches;
	struct strlist secret_paths;
	struct strlist routine_programs;
};

/* All members are borrowed and may be NULL. */
struct risk_context {
	const char *workspace; /* the session's folder */
	const char *home;
	enum access access;
	const struct strlist *written;     /* absolute paths that the agent has written */
	const struct strlist *own_folders; /* this console's settings and state */
	int host_port;                     /* where DSH listens on its own machine, or 0 */
	const struct risk_options *options;
};

/* Byte offsets into the command. Empty when there is no place to mark. */
struct span {
	size_t start;
	size_t end;
};

struct finding {
	const char *id; /* stable, such as "git.force-push" */
	enum risk_level level;
	bool opaque;
	const char *reason; /* static English, with at most one %s, which stands for `subject` */
	char *subject;      /* owned outside text, or NULL */
	struct span span;
};

/* One simple command that would run, wrappers and what they wrap each being one. For rules. */
struct command_part {
	struct strlist words;       /* unquoted; the program as it was written */
	struct strlist assignments; /* NAME=value prefixes */
	struct strlist redirects;   /* operator, a space, resolved target: "> /tmp/log" */
	bool computed;              /* some word is known only at run time */
	int wrapper;                /* the index of the part that runs this one, or -1 */
	enum risk_level level;
	struct span span;
};

enum path_effect {
	PATH_READ,
	PATH_WRITE,
	PATH_DELETE,
	PATH_EXECUTE,
};

struct touched_path {
	char *path; /* absolute where the folder is known; may hold glob characters */
	enum path_effect effect;
	struct span span;
	bool authored; /* a write whose content the agent chose, unlike a compiler's or a mode
			  change */
	/* The path with its `..` left in, which a link can divert; NULL when it has none. */
	char *climbing;
};

/* Owns all that it points to, but for the static strings of findings. `{0}` is an empty one. */
struct rating {
	enum risk_level level;
	bool opaque; /* some finding is; no model or wildcard may clear it */
	/* It runs a file, so `context->written` could change the rating and has to be complete. */
	bool depends_on_written;
	bool background; /* leaves a job running with full access, so the verdict is ask */
	struct {
		struct finding *items; /* worst first, and never none */
		size_t count;
		size_t capacity;
	} findings;
	struct {
		struct command_part *items;
		size_t count;
		size_t capacity;
	} parts;
	struct {
		struct touched_path *items;
		size_t count;
		size_t capacity;
	} paths;
};

void risk_rate_command(const char *command, const struct risk_context *context,
		       struct rating *rating);
/* `arguments` NULL means that they are missing, which is opaque. */
void risk_rate_call(const char *tool, const cJSON *arguments, const struct risk_context *context,
		    struct rating *rating);
/* Adds the findings that `effect` on this absolute path would have, such as a symlink's target. */
void risk_rate_path(const char *path, enum path_effect effect, struct span span,
		    const struct risk_context *context, struct rating *rating);
bool risk_is_secret_path(const char *path, const struct risk_context *context);

/* Adds a copy in its place by level, unless it is a repeat. It never lowers the rating. */
void rating_add(struct rating *rating, const struct finding *finding);
/* The offline verdict. */
bool rating_approves(const struct rating *rating);
void rating_finish(struct rating *rating);

/* The reason with its subject filled in, as a new string. */
char *finding_text(const struct finding *finding, bool translated);
/* "low", "medium", "unknown", "high" or "critical". */
const char *risk_name(enum risk_level level);
bool risk_from_name(const char *name, enum risk_level *level);
