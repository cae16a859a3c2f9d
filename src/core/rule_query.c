#include "core/rule_query.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "core/summary.h"

static void widen_to_hold(char *reach, const char *path)
{
	while (reach[1] != '\0' && !path_contains(reach, path)) {
		char *slash = strrchr(reach, '/');
		slash[slash == reach] = '\0';
	}
}

/* Subshells and failed commands leave the order in doubt, so `..` counts from the widest so far. */
static void follow_folder_change(char *reach, const struct command_part *part)
{
	const struct strlist *words = &part->words;
	if (words->count == 0 ||
	    !(str_equal(words->items[0], "cd") || str_equal(words->items[0], "pushd"))) {
		return;
	}
	const char *target = words->items[words->count - 1];
	bool unknown =
		words->count == 1 || part->computed || (target[0] && strchr("-~", target[0]));
	char *path = path_resolve(reach, unknown ? "/" : target);
	widen_to_hold(reach, path);
	free(path);
}

void rule_query_for_call(struct rule_query *query, const struct policy *policy, const char *tool,
			 const cJSON *arguments, const struct rating *rating,
			 const struct risk_context *context, const struct masker *masker,
			 int64_t now_ms)
{
	*query = (struct rule_query){
		.policy = policy,
		.now_ms = now_ms,
		.tool = str_or(tool, ""),
		.rating = rating,
		.command = json_string(arguments, "command"),
		.is_command = rating->parts.count > 0 || call_is_shell(tool),
		.workspace = context->workspace,
		.access = context->access,
	};
	const char *workdir = query->is_command ? json_string(arguments, "workdir") : NULL;
	char *folder = path_resolve(context->workspace, str_or(workdir, "."));
	if (folder[0] == '/' && !str_starts(workdir, "~")) {
		query->folder = folder;
		query->reach = xstrdup(folder);
		for (size_t i = 0; i < rating->parts.count; i++) {
			follow_folder_change(query->reach, &rating->parts.items[i]);
		}
	} else {
		free(folder);
	}
	query->place = (struct match_place){context->home, query->folder, masker, rating};
}

void rule_query_for_request(struct rule_query *query, const struct policy *policy,
			    const struct request *request, const struct masker *masker,
			    int64_t now_ms)
{
	const struct session *session = request->session;
	const struct risk_context context = {
		.workspace = session ? session->cwd : NULL,
		.home = request->host ? request->host->home : NULL,
		.access = session && preset_lacks_sandbox(session->preset) ? ACCESS_FULL
									   : request->access,
	};
	rule_query_for_call(query, policy, request->tool, request->arguments, &request->rating,
			    &context, masker, now_ms);
	query->on_disk = &request->disk.rating;
	query->diversions = &request->disk.diversions;
	query->host = request->host ? request->host->key : NULL;
	query->session = session ? session->id : NULL;
}

void rule_query_finish(struct rule_query *query)
{
	free(query->folder);
	free(query->reach);
}

bool rule_query_is_too_large(const struct rule_query *query)
{
	return query->rating->parts.count + query->rating->paths.count > RULE_MAX_PIECES;
}

bool rule_query_concerns(const struct rule_query *query, const struct rule *rule)
{
	return rule->expires_at_ms > query->now_ms &&
	       (!rule->host || str_equal(rule->host, query->host)) &&
	       (!rule->session || str_equal(rule->session, query->session));
}
