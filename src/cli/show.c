#include <stdlib.h>

#include "base/path.h"
#include "cli/commands.h"
#include "cli/connect.h"
#include "cli/output.h"

enum {
	LABEL_COLS = 12,
};

/* Every line of the agent's text has a prefix, so that none can pass for one of our fields. */
#define QUOTED "  | "

static void field(const char *label, const char *text)
{
	print_field(label, LABEL_COLS, TINT_NONE, str_empty(text) ? NULL : text);
}

static void print_context(const struct request *request)
{
	const struct session *session = request->session;
	char *heading = xasprintf("%s, %s, waiting %s", request->id, kind_name(request->kind),
				  duration_text(app_now().wall_ms - request->asked_at_ms).text);
	char *where = xasprintf("%s on %s", session->id, request->host->name);
	char *folder = session->cwd ? path_abbreviate(session->cwd, request->host->home) : NULL;
	field("Request", heading);
	field("Title", session->title);
	field("Session", where);
	field("Folder", folder);
	field("Preset", session->preset);
	field("You asked", request->user_message);
	free(folder);
	free(where);
	free(heading);
}

static void print_argument(const cJSON *argument)
{
	static const struct {
		const char *name;
		const char *prefix;
		enum tint tint;
	} styles[] = {
		{"command", QUOTED, TINT_BOLD},
		{"old_string", "  - ", TINT_RED},
		{"new_string", "  + ", TINT_GREEN},
		{"content", "  + ", TINT_GREEN},
	};
	const char *prefix = QUOTED;
	enum tint tint = TINT_NONE;
	for (size_t i = 0; i < ARRAY_LEN(styles); i++) {
		if (str_equal(argument->string, styles[i].name)) {
			prefix = styles[i].prefix;
			tint = styles[i].tint;
		}
	}
	char *printed = cJSON_IsString(argument) ? NULL : json_print_pretty(argument);
	print_line("  %s:", argument->string);
	print_block(prefix, tint, printed ? printed : argument->valuestring);
	free(printed);
}

static bool has_own_field(const struct request *request, const cJSON *argument)
{
	const char *text = cJSON_GetStringValue(argument);
	if (str_equal(argument->string, "justification")) {
		return text && str_equal(text, request->justification);
	}
	return str_equal(argument->string, "sandbox_permissions") &&
	       request->access == ACCESS_FULL && str_equal(text, "danger-full-access");
}

/* Every argument is shown, whatever the tool. */
static void print_action(const struct request *request)
{
	field("Tool", str_or(request->tool, "(unreadable)"));
	if (request->arguments && !request->ambiguous) {
		for (const cJSON *each = request->arguments->child; each; each = each->next) {
			if (!has_own_field(request, each)) {
				print_argument(each);
			}
		}
	} else if (request->arguments_text) {
		print_line("  arguments, exactly as sent:");
		print_block(QUOTED, TINT_NONE, request->arguments_text);
	} else {
		print_line("  The arguments could not be found, so what would run is not known.");
	}
}

static void print_approval(const struct request *request)
{
	static const char *const wants[] = {
		[ACCESS_WORKSPACE] = "write access to the workspace, once",
		[ACCESS_FULL] = "FULL ACCESS, once",
	};
	print_action(request);
	print_line("%s", "");
	field("Agent says", request->justification);
	field("DSH says", request_host_words(request, false));
	field("Wants", wants[request->access]);
	print_field("Risk", LABEL_COLS, risk_tint(request->rating.level),
		    risk_name(request->rating.level));
	struct strlist reasons = request_reasons(request);
	for (size_t i = 0; i < reasons.count; i++) {
		field("", reasons.items[i]);
	}
	strlist_finish(&reasons);
	for (size_t i = 0; i < request->disk.notes.count; i++) {
		field(i == 0 ? "On disk" : "", request->disk.notes.items[i]);
	}
	field("Verdict", verdict_name(request_verdict(request)));
}

static void print_question(const struct question *question, size_t number)
{
	char *label = xasprintf("Question %zu", number);
	field(label, str_or(question->text, "(no text)"));
	free(label);
	field("  about", question->header);
	print_block(QUOTED, TINT_NONE, question->detail);
	for (size_t i = 0; i < question->option_count; i++) {
		const char *choose = question->multiple ? "  any of" : "  one of";
		print_field(i == 0 ? choose : "", LABEL_COLS, TINT_BOLD,
			    question->options[i].label);
		print_field("", LABEL_COLS + 2, TINT_DIM,
			    str_or(question->options[i].description, NULL));
	}
}

static void print_questions(const struct request *request)
{
	if (request->questions.count == 0) {
		print_line("This question cannot be read; it can only be dismissed.");
	}
	for (size_t i = 0; i < request->questions.count; i++) {
		if (request->kind == KIND_PLAN) {
			field("Plan", str_or(request->questions.items[i].text, "(no text)"));
			print_block(QUOTED, TINT_NONE, request->questions.items[i].detail);
		} else {
			print_question(&request->questions.items[i], i + 1);
		}
	}
}

static void print_next_steps(const struct request *request)
{
	const char *id = request->id;
	print_line("%s", "");
	if (request->kind != KIND_QUESTION) {
		print_line("dsh-console approve %s%s", id,
			   request_needs_second_step(request) ? " --force" : "");
		print_line("dsh-console reject %s [--reason TEXT]", id);
		return;
	}
	if (request->questions.count > 0) {
		print_line("dsh-console answer %s ANSWER%s", id,
			   request->questions.count > 1 ? "... (one for each question)" : "");
	}
	print_line("dsh-console reject %s", id);
}

static cJSON *question_json(const struct question *question)
{
	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "id", question->id);
	json_add_string(object, "header", question->header);
	json_add_string(object, "question", question->text);
	json_add_string(object, "detail", question->detail);
	cJSON_AddBoolToObject(object, "multiple", question->multiple);
	cJSON *options = cJSON_AddArrayToObject(object, "options");
	for (size_t i = 0; i < question->option_count; i++) {
		cJSON *option = cJSON_CreateObject();
		json_add_string(option, "label", question->options[i].label);
		json_add_string(option, "description", question->options[i].description);
		cJSON_AddItemToArray(options, option);
	}
	return object;
}

static void put(cJSON *object, const char *key, cJSON *value)
{
	cJSON_DeleteItemFromObjectCaseSensitive(object, key);
	cJSON_AddItemToObject(object, key, value ? value : cJSON_CreateNull());
}

static void put_string(cJSON *object, const char *key, const char *text)
{
	put(object, key, text ? cJSON_CreateString(text) : NULL);
}

/* The fields of `list`, and the action itself, whole and unmasked. */
static cJSON *request_json(const struct console *console, const struct request *request)
{
	struct entry *entry = entry_from_request(request, &console->masker);
	cJSON *object = entry_to_json(entry, false);
	entry_free(entry);
	put_string(object, "summary", request->summary);
	put_string(object, "user_message", request->user_message);
	if (request->kind == KIND_APPROVAL) {
		put(object, "arguments", cJSON_Duplicate(request->arguments, true));
		put_string(object, "arguments_text",
			   request->ambiguous || !request->arguments ? request->arguments_text
								     : NULL);
		put_string(object, "justification", request->justification);
		put(object, "needs_force", cJSON_CreateBool(request_needs_second_step(request)));
		return object;
	}
	cJSON *questions = cJSON_CreateArray();
	for (size_t i = 0; i < request->questions.count; i++) {
		cJSON_AddItemToArray(questions, question_json(&request->questions.items[i]));
	}
	put(object, "questions", questions);
	return object;
}

static void print_request(const struct request *request)
{
	print_context(request);
	print_line("%s", "");
	if (request->kind == KIND_APPROVAL) {
		print_approval(request);
	} else {
		print_questions(request);
	}
	print_next_steps(request);
}

static bool run(const struct invocation *call, struct error *error)
{
	struct app *app;
	struct request *request = cli_connect_request(call, &app, error);
	if (!request) {
		return false;
	}
	if (call->json) {
		print_json(request_json(app_console(app), request));
	} else {
		print_request(request);
	}
	request_unref(request);
	app_free(app);
	return true;
}

const struct command command_show = {
	.name = "show",
	.usage = "ID",
	.summary = "show one request in full",
	.help = "Nothing is cut or masked, with --json either. Control and invisible characters "
		"appear as codes. A unique start of the id is enough.",
	.min_arguments = 1,
	.max_arguments = 1,
	.run = run,
};
