#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/policy_file.h"
#include "backends/targets.h"
#include "base/buf.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/profile.h"

enum {
	READ_BYTES = 64 * 1024,
	/* Room for the longest command that can be rated, with every byte escaped. */
	LINE_MAX_BYTES = 8 * RISK_MAX_BYTES,
	LABEL_COLS = 9,
};

static const char *const ruling_names[] = {
	[RULING_ASK] = "ask",
	[RULING_APPROVE] = "approve",
	[RULING_REJECT] = "reject",
};

struct checker {
	struct profile profile;
	char *workspace;
	char *home;
	struct strlist own_folders;
	struct risk_context context;
	struct targets targets; /* the first is the host for which rules are looked up */
	struct policy *policy;
	struct masker masker;
};

static void checker_finish(struct checker *checker)
{
	policy_free(checker->policy);
	targets_finish(&checker->targets);
	strlist_finish(&checker->own_folders);
	free(checker->workspace);
	free(checker->home);
	profile_finish(&checker->profile);
}

static bool load_rules(struct checker *checker, struct error *error)
{
	const struct folders *folders = &checker->profile.folders;
	checker->policy = policy_file_load(folders, error);
	checker->masker.options = &checker->profile.settings->risk;
	/* The key is made on first use, and without rules there is no use for it. */
	return checker->policy && (checker->policy->rules.count == 0 ||
				   folders_mask_key(folders, &checker->masker.key, error));
}

static bool checker_init(struct checker *checker, const struct invocation *call,
			 struct error *error)
{
	*checker = (struct checker){0};
	if (!profile_load(&checker->profile, error)) {
		return false;
	}
	if (!targets_choose(&call->targets, checker->profile.settings, &checker->targets, error) ||
	    !load_rules(checker, error)) {
		checker_finish(checker);
		return false;
	}
	const struct folders *folders = &checker->profile.folders;
	checker->workspace = profile_path(&checker->profile, str_or(cli_value(call, "cwd"), "."));
	checker->home = profile_path(&checker->profile, str_or(cli_value(call, "home"), "~"));
	if (!checker->workspace || !checker->home) {
		checker_finish(checker);
		error_set(error, ERROR_FAILED, "the current folder is gone; give whole paths");
		return false;
	}
	strlist_add(&checker->own_folders, folders->config);
	strlist_add(&checker->own_folders, folders->state);
	checker->context = (struct risk_context){
		.workspace = checker->workspace,
		.home = checker->home,
		.access = cli_flag(call, "full-access") ? ACCESS_FULL : ACCESS_UNCHANGED,
		.own_folders = &checker->own_folders,
		.host_port = checker->targets.items[0].port,
		.options = &checker->profile.settings->risk,
	};
	return true;
}

static const char *offline_verdict(const struct rating *rating)
{
	return verdict_name(rating_approves(rating) ? VERDICT_APPROVE : VERDICT_ASK);
}

/* Constant keys and names are referred to and not copied, which a batch of thousands feels. */
static cJSON *rating_json(const struct rating *rating, const struct ruling *ruling)
{
	cJSON *reasons = cJSON_CreateArray();
	cJSON *findings = cJSON_CreateArray();
	for (size_t i = 0; i < rating->findings.count; i++) {
		const struct finding *finding = &rating->findings.items[i];
		char *text = finding_text(finding, false);
		cJSON_AddItemToArray(reasons, cJSON_CreateString(text));
		cJSON_AddItemToArray(findings, cJSON_CreateStringReference(finding->id));
		free(text);
	}
	cJSON *object = cJSON_CreateObject();
	cJSON_AddItemToObjectCS(object, "risk",
				cJSON_CreateStringReference(risk_name(rating->level)));
	cJSON_AddItemToObjectCS(object, "verdict",
				cJSON_CreateStringReference(offline_verdict(rating)));
	cJSON_AddItemToObjectCS(object, "reasons", reasons);
	cJSON_AddItemToObjectCS(object, "findings", findings);
	cJSON_AddItemToObjectCS(object, "opaque", cJSON_CreateBool(rating->opaque));
	cJSON_AddItemToObjectCS(object, "rule",
				ruling->rule ? rule_to_json(ruling->rule) : cJSON_CreateNull());
	cJSON_AddItemToObjectCS(object, "ruling",
				ruling->rule
					? cJSON_CreateStringReference(ruling_names[ruling->action])
					: cJSON_CreateNull());
	return object;
}

static void print_rating(const struct rating *rating)
{
	print_field("Risk", LABEL_COLS, risk_tint(rating->level), risk_name(rating->level));
	print_field("Verdict", LABEL_COLS, TINT_NONE, offline_verdict(rating));
	for (size_t i = 0; i < rating->findings.count; i++) {
		char *text = finding_text(&rating->findings.items[i], false);
		print_field(i == 0 ? "Why" : "", LABEL_COLS, TINT_NONE, text);
		free(text);
	}
}

static void print_ruling(const struct checker *checker, const struct ruling *ruling, int64_t now_ms)
{
	if (!ruling->rule) {
		print_field("Rule", LABEL_COLS, TINT_NONE, "none applies");
		return;
	}
	char *rule = rule_describe(ruling->rule, checker->home, now_ms);
	char *text = xasprintf("would %s, by rule %u: %s", ruling_names[ruling->action],
			       ruling->rule->number, rule);
	print_field("Rule", LABEL_COLS, TINT_NONE, text);
	free(text);
	free(rule);
}

static void answer(const struct checker *checker, const char *command, bool json)
{
	int64_t now_ms = app_now().wall_ms;
	struct rating rating = {0};
	risk_rate_command(command, &checker->context, &rating);
	struct ruling ruling =
		policy_judge_command(checker->policy, &rating, &checker->context,
				     checker->targets.items[0].key, &checker->masker, now_ms);
	if (json) {
		print_json(rating_json(&rating, &ruling));
	} else {
		print_rating(&rating);
		print_ruling(checker, &ruling, now_ms);
	}
	rating_finish(&rating);
}

/* A line that cannot be read still gets its answer, so that answers stay in step with lines. */
static void answer_bad_line(size_t number, const char *fault)
{
	char *text = xasprintf("line %zu %s", number, fault);
	struct rating rating = {0};
	rating_add(&rating, &(struct finding){.id = "input.unreadable",
					      .level = RISK_UNKNOWN,
					      .opaque = true,
					      .reason = "%s",
					      .subject = text});
	cJSON *object = rating_json(&rating, &(struct ruling){0});
	json_add_string(object, "error", text);
	print_json(object);
	rating_finish(&rating);
	free(text);
}

static void answer_line(const struct checker *checker, const struct buf *line, size_t number)
{
	if (line->len > LINE_MAX_BYTES) {
		answer_bad_line(number, "is longer than 8 MiB");
		return;
	}
	struct json_report report = {0};
	cJSON *object = json_parse(buf_str(line), line->len, &report);
	const char *command = json_string(object, "command");
	if (!command) {
		answer_bad_line(number, "is not a JSON object such as {\"command\": \"ls\"}");
	} else if (report.duplicate_keys) {
		answer_bad_line(number, "repeats a key");
	} else {
		answer(checker, command, true);
	}
	cJSON_Delete(object);
}

/* Flushes before each wait, so that a program can ask one line at a time over a pipe. */
static bool answer_batch(const struct checker *checker, struct error *error)
{
	char chunk[READ_BYTES];
	struct buf line = {0};
	size_t number = 0;
	ssize_t got = 0;
	while (fflush(stdout) == 0 && (got = read(STDIN_FILENO, chunk, sizeof(chunk))) > 0) {
		for (const char *at = chunk, *end = chunk + got; at < end;) {
			const char *newline = memchr(at, '\n', (size_t)(end - at));
			if (line.len <= LINE_MAX_BYTES) {
				buf_add(&line, at, (size_t)((newline ? newline : end) - at));
			}
			if (!newline) {
				break;
			}
			answer_line(checker, &line, ++number);
			buf_truncate(&line, 0);
			at = newline + 1;
		}
	}
	if (got < 0) {
		error_set(error, ERROR_FAILED, "cannot read standard input: %s", strerror(errno));
	} else if (got == 0 && line.len > 0) {
		answer_line(checker, &line, ++number);
	}
	buf_finish(&line);
	return got >= 0;
}

static bool run(const struct invocation *call, struct error *error)
{
	const char *command = cli_argument(call, 0);
	if (cli_flag(call, "batch") == (command != NULL)) {
		return error_set(
			error, ERROR_USAGE,
			"give either one quoted command, as in check 'git push', or --batch");
	}
	struct checker checker;
	if (!checker_init(&checker, call, error)) {
		return false;
	}
	bool ok = true;
	if (command) {
		answer(&checker, command, call->json);
	} else {
		ok = answer_batch(&checker, error);
	}
	checker_finish(&checker);
	return ok;
}

const struct command command_check = {
	.name = "check",
	.usage = "[--cwd DIR] [--home DIR] [--full-access] (COMMAND | --batch)",
	.summary = "rate a shell command, without running it",
	.help = "Prints the risk, the offline verdict, the reasons, and the rule that would apply. "
		"It needs no host, and exits with 0 whatever the rating.",
	.options =
		{
			{"cwd", "DIR", "the workspace that it would run in (default: this folder)"},
			{"home", "DIR", "the home folder there (default: yours)"},
			{"full-access", NULL, "rate it as if it asked to leave the sandbox"},
			{"batch", NULL,
			 "answer each input line, {\"command\": \"ls\"}, with a line of JSON"},
		},
	.max_arguments = 1,
	.run = run,
};
