/* One short line for a list. Each function that returns `char *` gives a new string. */
#pragma once

#include "core/question.h"
#include "risk/mask.h"

enum {
	SUMMARY_BYTES = 300,
};

bool call_is_shell(const char *tool);
/* The `command` of a shell call, or NULL. */
const char *call_command(const char *tool, const cJSON *arguments);
/* The `file_path` of a call that reads, writes or edits one file, or NULL. */
const char *call_file(const char *tool, const cJSON *arguments);
/* What a call does. `arguments` and `home` may be NULL. */
char *call_summary(const char *tool, const cJSON *arguments, const char *home);
/* The first question, or a plan's heading. With a `masker` it is masked, `known` too. */
char *questions_summary(const struct questions *questions, const struct masker *masker,
			const struct strlist *known);
