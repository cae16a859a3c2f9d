/* What a line of macOS's `log stream --style compact` says about a prompt. Pure. */
#pragma once

#include "base/str.h"

#define MACOS_PRIVACY_PREDICATE                                                                    \
	"subsystem == \"com.apple.TCC\" AND (composedMessage CONTAINS \"AUTHREQ_PROMPTING\" OR "   \
	"composedMessage CONTAINS \"AUTHREQ_RESULT\")"
#define MACOS_ADMIN_PREDICATE                                                                      \
	"process == \"SecurityAgent\" AND subsystem == \"com.apple.Authorization\""

enum macos_prompt {
	MACOS_PRIVACY,
	MACOS_ADMIN,
};

enum macos_change {
	MACOS_NOTHING,
	MACOS_OPENED,
	MACOS_CLOSED,
};

/* Its text is printable ASCII. */
struct macos_line {
	enum macos_change change;
	char id[32];      /* of a privacy prompt, or the time at which an admin sheet opened */
	char service[64]; /* such as "Camera"; empty for an admin sheet */
};

/* A privacy prompt counts only if the line names one of `apps`, in any letter case. */
struct macos_line macos_log_parse(enum macos_prompt prompt, const char *line,
				  const struct strlist *apps);
/* What is being asked for, as a new translated string. */
char *macos_log_label(enum macos_prompt prompt, const char *service);
