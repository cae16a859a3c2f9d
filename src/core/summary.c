#include "core/summary.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "risk/patch.h"

static size_t count_lines(const char *text, size_t len)
{
	size_t lines = len > 0 && text[len - 1] != '\n';
	for (size_t i = 0; i < len; i++) {
		lines += text[i] == '\n';
	}
	return lines;
}

static void add_counts(struct buf *out, size_t added, size_t removed)
{
	buf_printf(out, "  +%zu", added);
	if (removed > 0) {
		buf_printf(out, " −%zu", removed);
	}
}

/* Counts the lines between those that both texts start with and those that both end with. */
static void add_change(struct buf *out, const char *old_text, const char *new_text)
{
	size_t start = 0;
	for (size_t i = 0; old_text[i] != '\0' && old_text[i] == new_text[i]; i++) {
		start = old_text[i] == '\n' ? i + 1 : start;
	}
	old_text += start;
	new_text += start;
	const size_t old_len = strlen(old_text);
	const size_t new_len = strlen(new_text);
	size_t tail = 0;
	for (size_t i = 1;
	     i <= MIN(old_len, new_len) && old_text[old_len - i] == new_text[new_len - i]; i++) {
		const bool starts_old_line = i == old_len || old_text[old_len - i - 1] == '\n';
		const bool starts_new_line = i == new_len || new_text[new_len - i - 1] == '\n';
		tail = starts_old_line && starts_new_line ? i : tail;
	}
	add_counts(out, count_lines(new_text, new_len - tail),
		   count_lines(old_text, old_len - tail));
}

static void add_path(struct buf *out, const char *path, const char *home)
{
	char *short_path = path_abbreviate(path, home);
	char *excerpt = text_excerpt(short_path, SUMMARY_BYTES);
	buf_add_str(out, excerpt);
	free(excerpt);
	free(short_path);
}

static char *file_summary(const char *path, const cJSON *arguments, const char *home)
{
	struct buf out = {0};
	add_path(&out, path, home);
	const char *new_text =
		str_or(json_string(arguments, "content"), json_string(arguments, "new_string"));
	if (new_text != NULL) {
		add_change(&out, str_or(json_string(arguments, "old_string"), ""), new_text);
	}
	return buf_take(&out);
}

static char *patch_summary(const char *text, const char *home)
{
	struct patch patch = {0};
	struct buf out = {0};
	patch_parse(text, &patch);
	size_t added = 0;
	size_t removed = 0;
	for (size_t i = 0; i < patch.files.count; i++) {
		if (out.len < SUMMARY_BYTES) {
			buf_add_str(&out, i > 0 ? ", " : "");
			add_path(&out, patch.files.items[i].path, home);
			buf_add_str(&out, out.len >= SUMMARY_BYTES && i + 1 < patch.files.count
						  ? ", …"
						  : "");
		}
		added += patch.files.items[i].added;
		removed += patch.files.items[i].removed;
	}
	patch_finish(&patch);
	if (out.len == 0) {
		return text_excerpt(text, SUMMARY_BYTES);
	}
	add_counts(&out, added, removed);
	return buf_take(&out);
}

/* Without the agent's own account of the call, which must not pass for the action. */
static char *other_summary(const cJSON *arguments)
{
	static const char *const wording[] = {"description", "justification",
					      "sandbox_permissions"};
	struct buf out = {0};
	for (const cJSON *item = arguments->child; item != NULL && out.len <= SUMMARY_BYTES;
	     item = item->next) {
		if (str_index(wording, ARRAY_LEN(wording), item->string) < 0) {
			char *value = json_print(item);
			buf_printf(&out, "%s=%s ", item->string, value);
			free(value);
		}
	}
	char *summary = text_excerpt(out.data, SUMMARY_BYTES);
	buf_finish(&out);
	return summary;
}

bool call_is_shell(const char *tool)
{
	return str_equal(tool, "bash") || str_equal(tool, "pwsh") || str_equal(tool, "shell");
}

const char *call_command(const char *tool, const cJSON *arguments)
{
	return call_is_shell(tool) ? json_string(arguments, "command") : NULL;
}

const char *call_file(const char *tool, const cJSON *arguments)
{
	const bool is_file_tool =
		str_equal(tool, "write") || str_equal(tool, "edit") || str_equal(tool, "read");
	return is_file_tool ? json_string(arguments, "file_path") : NULL;
}

/* Lines are kept apart by a mark, since joined by a space two commands would read as one. */
static char *code_summary(const char *code)
{
	struct buf out = {0};
	while (*code != '\0' && out.len <= 2 * (size_t)SUMMARY_BYTES) {
		const size_t len = strcspn(code, "\n");
		char *line = xstrndup(code, len);
		char *excerpt = text_excerpt(line, SUMMARY_BYTES);
		if (excerpt[0] != '\0') {
			buf_printf(&out, "%s%s", out.len > 0 ? " ↵ " : "", excerpt);
		}
		free(excerpt);
		free(line);
		code += len + (code[len] == '\n');
	}
	char *summary = text_excerpt(out.data, SUMMARY_BYTES);
	buf_finish(&out);
	return summary;
}

char *call_summary(const char *tool, const cJSON *arguments, const char *home)
{
	const char *code = str_equal(tool, "run_code") ? json_string(arguments, "code")
						       : call_command(tool, arguments);
	const char *path = call_file(tool, arguments);
	if (code != NULL) {
		return code_summary(code);
	}
	if (str_equal(tool, "apply_patch") && json_string(arguments, "input") != NULL) {
		return patch_summary(json_string(arguments, "input"), home);
	}
	if (path != NULL) {
		return file_summary(path, arguments, home);
	}
	return arguments == NULL ? xstrdup("") : other_summary(arguments);
}

char *questions_summary(const struct questions *questions, const struct masker *masker,
			const struct strlist *known)
{
	if (questions->count == 0) {
		return xstrdup("");
	}
	const struct question *first = &questions->items[0];
	const bool has_plan = first->intent == INTENT_PLAN && !text_is_blank(first->detail);
	const char *source =
		has_plan ? first->detail + strspn(first->detail, "# \t\r\n") : first->text;
	char *text = masker == NULL ? xstrdup(source) : mask_text_knowing(masker, source, known);
	if (has_plan) {
		text[strcspn(text, "\r\n")] = '\0';
	}
	struct buf out = {0};
	char *excerpt = text_excerpt(text, SUMMARY_BYTES);
	buf_add_str(&out, excerpt);
	if (questions->count > 1) {
		buf_printf(&out, " (+%zu)", questions->count - 1);
	}
	free(excerpt);
	free(text);
	return buf_take(&out);
}
