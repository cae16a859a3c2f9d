#include "fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

const struct masker test_masker = {.key = {{1, 2, 3}}};

struct risk_context call_context(const struct request *request)
{
	return (struct risk_context){.workspace = request->session->cwd,
				     .home = request->host->home,
				     .access = request->access};
}

struct request *call_in(const char *home, const char *workspace, const char *tool,
			const char *arguments)
{
	struct request *request = request_new(SESSION_ID, "1", (struct instant){0, NOW_MS});
	request->host = xcalloc(1, sizeof(*request->host));
	request->host->key = xstrdup(HOST_KEY);
	request->host->home = xstrdup(home);
	request->host->may_be_local = true;
	request->session = host_ensure_session(request->host, SESSION_ID);
	request->session->cwd = xstrdup(workspace);
	request->session->preset = xstrdup("workspace-write");
	request->tool = xstrdup(tool);
	request_set_reason(request, "escalate sandbox to danger-full-access: git status");
	request_set_arguments(request, arguments);
	const struct risk_context context = call_context(request);
	request_rate(request, &context);
	return request;
}

struct request *call_of(const char *tool, const char *arguments)
{
	return call_in(HOME, WORKSPACE, tool, arguments);
}

struct request *bash_in(const char *home, const char *workspace, const char *command)
{
	cJSON *arguments = cJSON_CreateObject();
	json_add_string(arguments, "command", command);
	json_add_string(arguments, "description", "git status");
	char *text = json_print(arguments);
	struct request *request = call_in(home, workspace, "bash", text);
	free(text);
	cJSON_Delete(arguments);
	return request;
}

struct request *bash_of(const char *command)
{
	return bash_in(HOME, WORKSPACE, command);
}

void call_free(struct request *request)
{
	struct host *host = request->host;
	request_unref(request);
	host_free(host);
}

void add_rule(struct policy *policy, enum rule_effect effect, const char *pattern,
	      const struct rule *bounds)
{
	struct policy_change change = {.kind = POLICY_ADD_RULE,
				       .rule = bounds ? *bounds
						      : (struct rule){.max_access = ACCESS_FULL}};
	struct error error;
	change.rule.effect = effect;
	change.rule.pattern = xstrdup(pattern);
	if (!policy_apply(policy, &change, &test_masker, NOW_MS, &error)) {
		fail_msg("%s: %s", pattern, error.message);
	}
	free(change.rule.pattern);
}

void set_mode(struct policy *policy, const char *session, enum mode mode, int64_t expires_at_ms)
{
	const struct policy_change change = {.kind = POLICY_SET_MODE,
					     .mode = {xstrdup(session), mode, expires_at_ms}};
	assert_true(policy_apply(policy, &change, &test_masker, NOW_MS, NULL));
	free(change.mode.session);
}

struct ruling judge(const struct policy *policy, enum mode mode, struct request *request)
{
	struct ruling ruling = policy_judge(policy, mode, request, &test_masker, NOW_MS);
	call_free(request);
	return ruling;
}

enum ruling_action action_on(const struct policy *policy, enum mode mode, struct request *request)
{
	return judge(policy, mode, request).action;
}

char *scratch_new(void)
{
	char *name = xasprintf("%s/dsh-console-test-XXXXXX", str_or(getenv("TMPDIR"), "/tmp"));
	assert_non_null(mkdtemp(name));
	char *real = realpath(name, NULL);
	free(name);
	return real;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	(void)status, (void)kind, (void)walk;
	return remove(path);
}

void scratch_remove(char *folder)
{
	assert_int_equal(nftw(folder, remove_one, 16, FTW_DEPTH | FTW_PHYS), 0);
	free(folder);
}
