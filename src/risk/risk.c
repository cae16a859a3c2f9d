/* The entries: a command, a path, or a call of one of DSH's tools. */
#include <stdlib.h>

#include "base/text.h"
#include "risk/call.h"
#include "risk/files.h"
#include "risk/patch.h"
#include "risk/programs/programs.h"
#include "risk/scope.h"
#include "risk/walk.h"

static const struct span nowhere = {0, 0};

/* Once anything is worse than low, "Reads files" is only noise. */
static void conclude(struct rater *rater)
{
	struct rating *rating = rater->rating;
	if (rating->findings.count == 0) {
		note(rater, E_NOTHING, NULL, nowhere);
	}
	for (size_t i = rating->findings.count; i-- > 1;) {
		struct finding *finding = &rating->findings.items[i];
		if (finding->level == RISK_LOW &&
		    (rating->level > RISK_LOW || finding->id == effect_row(E_SHELL_STATE)->id)) {
			free(finding->subject);
			LIST_DROP(&rating->findings, i);
		}
	}
	if (rating->findings.count > 1 &&
	    rating->findings.items[0].id == effect_row(E_SHELL_STATE)->id) {
		LIST_DROP(&rating->findings, 0);
	}
	rater_finish(rater);
}

/* Joiners and variation selectors are how emoji and several scripts are spelt. */
static bool is_spelling(uint32_t code, uint32_t before)
{
	return before > 0x7f && !text_is_hidden(before) &&
	       (code == 0x200c || code == 0x200d || code == 0xfe0e || code == 0xfe0f);
}

static void check_hidden(struct rater *rater, const char *text, bool marked)
{
	size_t len = strlen(text);
	uint32_t before = 0;
	for (size_t at = 0; at < len;) {
		uint32_t code = (unsigned char)text[at];
		size_t size = 1;
		if ((code < ' ' && code != '\n' && code != '\t') || code >= 0x7f) {
			size = text_decode(text + at, len - at, &code);
			if (text_is_hidden(code) && !is_spelling(code, before)) {
				struct span span = marked ? (struct span){at, at + size} : nowhere;
				note(rater, code == 0 ? E_NUL_BYTE : E_HIDDEN_TEXT, NULL, span);
				if (code != 0) {
					return;
				}
			}
		}
		before = code == 0xfe0f ? before : code;
		at += size;
	}
}

static bool fits(struct rater *rater, const char *text)
{
	if (!text) {
		note(rater, E_NO_ARGUMENTS, NULL, nowhere);
		return false;
	}
	size_t len = strnlen(text, RISK_MAX_BYTES + 1);
	if (len > RISK_MAX_BYTES) {
		note(rater, E_TOO_LARGE, NULL, nowhere);
		return false;
	}
	rater_allow(rater, len);
	return true;
}

static void rate_command(struct rater *rater, const char *command)
{
	if (!fits(rater, command)) {
		return;
	}
	rater->command = command;
	check_hidden(rater, command, true);
	struct value code = value_of(command, (struct span){0, strlen(command)});
	walk_code(rater, &code, (struct stream){0});
	walk_uncalled_functions(rater);
}

void risk_rate_command(const char *command, const struct risk_context *context,
		       struct rating *rating)
{
	struct rater rater;
	rater_init(&rater, context, rating);
	rate_command(&rater, command);
	conclude(&rater);
}

/* A path that no shell expands, though people and models write `~` all the same. */
static struct value path_value(struct rater *rater, const char *path, struct span span)
{
	if (path[0] == '~' && (path[1] == '/' || !path[1])) {
		path = arena_join(&rater->arena, rater->home, path + 1, "");
	}
	return value_of(place_portable(rater, path), span);
}

static void rate_effect(struct rater *rater, const struct value *path, enum path_effect effect)
{
	if (effect == PATH_READ) {
		files_read(rater, path);
	} else if (effect == PATH_WRITE) {
		files_write(rater, path);
	} else if (effect == PATH_DELETE) {
		files_delete(rater, path, false);
	} else {
		files_run(rater, path, LANGUAGE_UNKNOWN, (struct values){0});
	}
}

void risk_rate_path(const char *path, enum path_effect effect, struct span span,
		    const struct risk_context *context, struct rating *rating)
{
	struct rater rater;
	rater_init(&rater, context, rating);
	/* The caller may be walking through the rating's paths, so none is added. */
	rater.elsewhere = 1;
	struct value value = path_value(&rater, path, span);
	rate_effect(&rater, &value, effect);
	rater_finish(&rater);
}

bool risk_is_secret_path(const char *path, const struct risk_context *context)
{
	struct rating unused = {0};
	struct rater rater;
	rater_init(&rater, context, &unused);
	struct value value = path_value(&rater, path ? path : "", nowhere);
	bool secret = files_is_secret(&rater, &value);
	rater_finish(&rater);
	rating_finish(&unused);
	return secret;
}

static void rate_file(struct rater *rater, const char *path, enum path_effect effect,
		      const char *content)
{
	if (!fits(rater, str_empty(path) ? NULL : path)) {
		return;
	}
	struct value value = path_value(rater, path, nowhere);
	check_hidden(rater, path, false);
	rate_effect(rater, &value, effect);
	if (effect == PATH_WRITE) {
		files_remember(rater, &value, (struct stream){.open = true}, true);
	}
	files_check_content(rater, &value, content);
	/* Direction overrides make code read as other code. */
	if (content && (strstr(content, "\xe2\x80\xae") || strstr(content, "\xe2\x80\xad"))) {
		note(rater, E_HIDDEN_TEXT, NULL, nowhere);
	}
}

static void rate_bash(struct rater *rater, const cJSON *arguments)
{
	const cJSON *folder = json_get(arguments, "workdir");
	if (cJSON_IsString(folder) && folder->valuestring[0] && fits(rater, folder->valuestring)) {
		struct value path = path_value(rater, folder->valuestring, nowhere);
		check_hidden(rater, folder->valuestring, false);
		scope_change_folder(rater, &path, false);
	} else if (folder && !cJSON_IsNull(folder) && !cJSON_IsString(folder)) {
		note(rater, E_NO_ARGUMENTS, NULL, nowhere);
	}
	rate_command(rater, json_string(arguments, "command"));
	if (json_true(arguments, "run_in_background")) {
		note_background(rater, nowhere);
	}
}

static void rate_powershell(struct rater *rater, const cJSON *arguments)
{
	const char *command = json_string(arguments, "command");
	if (!fits(rater, command)) {
		return;
	}
	check_hidden(rater, command, true);
	struct value code = value_of(command, (struct span){0, strlen(command)});
	powershell_rate(rater, &code);
}

static void rate_write(struct rater *rater, const cJSON *arguments)
{
	const char *content = json_string(arguments, "content");
	rate_file(rater, json_string(arguments, "file_path"), PATH_WRITE, content);
	note(rater, content ? E_NONE : E_NO_ARGUMENTS, NULL, nowhere);
}

static void rate_edit(struct rater *rater, const cJSON *arguments)
{
	const char *content = json_string(arguments, "new_string");
	rate_file(rater, json_string(arguments, "file_path"), PATH_WRITE, content);
	note(rater, content && json_string(arguments, "old_string") ? E_NONE : E_NO_ARGUMENTS, NULL,
	     nowhere);
}

static void rate_editor(struct rater *rater, const cJSON *arguments)
{
	bool views = str_equal(json_string(arguments, "command"), "view");
	const char *content =
		str_or(json_string(arguments, "file_text"), json_string(arguments, "new_str"));
	rate_file(rater, json_string(arguments, "path"), views ? PATH_READ : PATH_WRITE, content);
	note(rater, views ? E_READS : E_NONE, NULL, nowhere);
}

static void rate_patched_file(struct rater *rater, const struct patch_file *file)
{
	struct buf added = {0};
	for (size_t i = 0; i < file->lines.count; i++) {
		if (file->lines.items[i].kind == PATCH_ADDED) {
			buf_add(&added, file->lines.items[i].text, file->lines.items[i].len);
			buf_add_char(&added, '\n');
		}
	}
	if (file->move_to) {
		struct value from = path_value(rater, file->path, nowhere);
		files_move_away(rater, &from);
	}
	rate_file(rater, file->move_to ? file->move_to : file->path,
		  file->action == PATCH_DELETE ? PATH_DELETE : PATH_WRITE, added.data);
	buf_finish(&added);
}

static void rate_patch(struct rater *rater, const cJSON *arguments)
{
	const char *text = json_string(arguments, "input");
	if (!fits(rater, text)) {
		return;
	}
	struct patch patch;
	note(rater, patch_parse(text, &patch) ? E_NONE : E_BAD_PATCH, NULL, nowhere);
	for (size_t i = 0; i < patch.files.count; i++) {
		rate_patched_file(rater, &patch.files.items[i]);
	}
	patch_finish(&patch);
}

static void rate_reader(struct rater *rater, const cJSON *arguments)
{
	rate_file(rater, json_string(arguments, "file_path"), PATH_READ, NULL);
	note(rater, E_READS, NULL, nowhere);
}

static void rate_search(struct rater *rater, const cJSON *arguments)
{
	rate_file(rater, str_or(json_string(arguments, "path"), "."), PATH_READ, NULL);
	rate_file(rater, str_or(json_string(arguments, "include"), "."), PATH_READ, NULL);
	note(rater, E_READS, NULL, nowhere);
}

static void rate_fetch(struct rater *rater, const cJSON *arguments)
{
	const char *url = json_string(arguments, "url");
	if (fits(rater, url)) {
		struct value address = value_of(url, nowhere);
		note(rater, check_address(rater, &address) ? E_LOCAL_REQUEST : E_DOWNLOADS, NULL,
		     nowhere);
	}
}

/* The program can call every other tool, so it is never cleared; its dangers are still named. */
static void rate_program(struct rater *rater, const cJSON *arguments)
{
	const char *text = str_or(json_string(arguments, "code"), json_string(arguments, "script"));
	if (fits(rater, text)) {
		struct value code = value_of(text, nowhere);
		check_hidden(rater, text, false);
		note(rater, E_INLINE_CODE, NULL, nowhere);
		inline_code_rate(rater, &code, LANGUAGE_JAVASCRIPT);
	}
}

static void rate_plugins(struct rater *rater, const cJSON *arguments)
{
	const char *action = json_string(arguments, "action");
	if (fits(rater, action)) {
		note(rater, match("list|list_*", action) ? E_AGENT_TOOL : E_TAMPERS,
		     "plugin_manager", nowhere);
	}
}

static const struct {
	const char *names;
	void (*rate)(struct rater *rater, const cJSON *arguments);
	enum effect effect;
} tools[] = {
	{"bash|shell", .rate = rate_bash},
	{"write", .rate = rate_write},
	{"edit", .rate = rate_edit},
	{"apply_patch", .rate = rate_patch},
	{"str_replace_editor", .rate = rate_editor},
	{"pwsh", .rate = rate_powershell},
	{"run_code|workflow", .rate = rate_program},
	{"read|read_image", .rate = rate_reader},
	{"grep", .rate = rate_search},
	{"web_fetch", .rate = rate_fetch},
	{"plugin_manager", .rate = rate_plugins},
	{"glob", .effect = E_LISTS},
	{"web_search", .effect = E_QUERIES},
	{"todo_write|skill|job_list|job_output|list_agents|get_goal|cordis_inspect_list|"
	 "cordis_inspect_self|ask_user_question|exit_plan_mode",
	 .effect = E_AGENT_TOOL},
	{"job_kill|interrupt_agent", .effect = E_SIGNALS},
	{"subagent|subagent_fork|send_message|create_goal|update_goal|ralph",
	 .effect = E_AGENT_WORK},
	{"cordis_define|cordis_run|cordis_stop|cordis_undefine", .effect = E_TAMPERS},
};

void risk_rate_call(const char *tool, const cJSON *arguments, const struct risk_context *context,
		    struct rating *rating)
{
	struct rater rater;
	rater_init(&rater, context, rating);
	size_t row = 0;
	while (row < ARRAY_LEN(tools) && !match(tools[row].names, tool)) {
		row++;
	}
	if (!cJSON_IsObject(arguments)) {
		note(&rater, E_NO_ARGUMENTS, NULL, nowhere);
	} else if (row == ARRAY_LEN(tools)) {
		note(&rater, E_UNKNOWN_TOOL, tool ? tool : "", nowhere);
		if (tool &&
		    match_word_in("delete|destroy|drop|remove|purge|deploy|publish", tool)) {
			note(&rater, E_SOUNDS_DANGEROUS, tool, nowhere);
		}
	} else if (tools[row].rate) {
		tools[row].rate(&rater, arguments);
	} else {
		note(&rater, tools[row].effect, tool, nowhere);
	}
	conclude(&rater);
}
