#include "backends/policy_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/file.h"
#include "base/path.h"

enum {
	POLICY_FILE_MAX_BYTES = 64 * 1024 * 1024,
};

static struct policy *parse(const char *path, const struct buf *text, struct error *error)
{
	struct json_report report = {0};
	struct error cause = {.kind = ERROR_USAGE};
	struct policy *policy = NULL;
	cJSON *json = json_parse(buf_str(text), text->len, &report);
	if (!json) {
		error_set(&cause, ERROR_USAGE, "line %zu is not valid JSON", report.error_line);
	} else if (report.duplicate_keys || report.too_deep) {
		error_set(&cause, ERROR_USAGE, "a key is repeated or nested too deeply");
	} else {
		policy = policy_from_json(json, &cause);
	}
	cJSON_Delete(json);
	if (!policy) {
		error_set(error, ERROR_USAGE, "cannot use the modes and rules in %s: %s%s %s", path,
			  cause.message, str_ends(cause.message, ".") ? "" : ".",
			  cause.kind == ERROR_USAGE
				  ? "Mend the file, or move it away to start afresh."
				  : "Upgrade dsh-console.");
	}
	return policy;
}

struct policy *policy_file_load(const struct folders *folders, struct error *error)
{
	char *path = path_resolve(folders->state, POLICY_FILE_NAME);
	struct buf text = {0};
	struct error cause;
	struct policy *policy = NULL;
	if (file_read(path, POLICY_FILE_MAX_BYTES, &text, &cause)) {
		policy = parse(path, &text, error);
	} else if (cause.kind == ERROR_NOT_FOUND) {
		policy = policy_new();
	} else {
		error_set(error, cause.kind, "%s", cause.message);
	}
	buf_finish(&text);
	free(path);
	return policy;
}

bool policy_file_save(const struct folders *folders, const struct policy *policy,
		      struct error *error)
{
	char *path = path_resolve(folders->state, POLICY_FILE_NAME);
	cJSON *json = policy_to_json(policy);
	char *printed = json_print_pretty(json);
	char *text = xasprintf("%s%s", printed, str_ends(printed, "\n") ? "" : "\n");
	bool saved = file_replace(path, text, strlen(text), error);
	free(text);
	free(printed);
	cJSON_Delete(json);
	free(path);
	return saved;
}

struct policy *policy_file_change(const struct folders *folders, const struct policy_change *change,
				  const struct masker *masker, int64_t now_ms, struct error *error)
{
	int lock;
	if (!file_make_folder(folders->state, error) ||
	    !file_lock_folder(folders->state, &lock, error)) {
		return NULL;
	}
	struct policy *policy = policy_file_load(folders, error);
	if (policy && !(policy_apply(policy, change, masker, now_ms, error) &&
			policy_file_save(folders, policy, error))) {
		policy_free(policy);
		policy = NULL;
	}
	close(lock);
	return policy;
}
