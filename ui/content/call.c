#include "ui/content/call.h"

#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "ui/content/diff.h"
#include "ui/content/findings.h"

struct call_view call_of_request(const struct request *request)
{
	return (struct call_view){
		request->tool,    request->arguments,        request->arguments_text,
		&request->rating, request->disk.old_content, request->host->home};
}

const char *access_wanted_text(enum access access)
{
	return access == ACCESS_FULL        ? tr("wants FULL ACCESS, once")
	       : access == ACCESS_WORKSPACE ? tr("wants to write in the workspace, once")
					    : NULL;
}

static void start_code(struct doc *doc, const char *margin)
{
	doc_line(doc, WRAP_CODE);
	doc_add(doc, STYLE_MUTED, margin);
	doc_hang(doc);
}

static void add_argument(struct doc *doc, const cJSON *argument, enum style style)
{
	char *printed = cJSON_IsString(argument) ? NULL : json_print_pretty(argument);
	const char *value = str_or(printed, str_or(argument->valuestring, "\"\""));
	doc_line(doc, WRAP_CODE);
	doc_format(doc, style, "%s: ", argument->string);
	if (strchr(value, '\n') != NULL) {
		start_code(doc, "  ");
	} else {
		doc_hang(doc);
	}
	doc_add(doc, STYLE_PLAIN, value);
	free(printed);
}

/* The agent's own account of the call, which is shown apart from what would run. */
static bool is_wording(const cJSON *argument, bool has_code)
{
	const char *name = argument->string;
	return cJSON_IsString(argument) && has_code &&
	       (str_equal(name, "justification") || str_equal(name, "sandbox_permissions") ||
		str_equal(name, "description"));
}

/* These change what is being approved, and are easily missed. */
static bool is_notable(const cJSON *argument)
{
	static const char *const names[] = {"workdir", "run_in_background", "replace_all"};
	return str_index(names, ARRAY_LEN(names), argument->string) >= 0;
}

void call_render(struct doc *doc, const struct call_view *call)
{
	if (call->arguments == NULL) {
		doc_paragraph(doc, STYLE_HEADING, str_or(call->tool, tr("An unreadable request")));
		if (call->arguments_text != NULL) {
			start_code(doc, "  ");
			doc_add(doc, STYLE_PLAIN, call->arguments_text);
		}
		return;
	}
	const char *command = call_command(call->tool, call->arguments);
	const char *program =
		str_equal(call->tool, "run_code") ? json_string(call->arguments, "code") : NULL;
	bool is_diff = false;
	if (command != NULL) {
		start_code(doc, "$ ");
		findings_mark_command(doc, command, call->rating);
	} else if (program != NULL) {
		doc_paragraph(doc, STYLE_HEADING, call->tool);
		start_code(doc, "  ");
		doc_add(doc, STYLE_PLAIN, program);
	} else {
		is_diff = diff_render(doc, call->tool, call->arguments, call->old_content,
				      call->home);
		if (!is_diff) {
			doc_paragraph(doc, STYLE_HEADING, call->tool);
		}
	}
	for (const cJSON *argument = call->arguments->child; argument; argument = argument->next) {
		const char *text = argument->valuestring;
		const bool is_shown =
			(text != NULL && (text == command || text == program)) ||
			(is_diff && diff_shows_argument(call->tool, argument->string));
		const bool is_unset = is_notable(argument) && cJSON_IsFalse(argument);
		if (!is_shown && !is_unset &&
		    !is_wording(argument, command != NULL || program != NULL || is_diff)) {
			add_argument(doc, argument,
				     is_notable(argument) ? STYLE_WARNING | STYLE_BOLD
							  : STYLE_MUTED);
		}
	}
}
