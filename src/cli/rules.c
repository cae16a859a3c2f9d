#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/ledger.h"
#include "cli/output.h"
#include "cli/policy_edit.h"
#include "core/rule_advice.h"
#include "core/rule_pattern.h"

#define SUGGEST_DEFAULT_MS (30 * DAY_MS)

/* Bare names that can only mean one of DSH's tools, and those that are programs as well. */
static const char *const tools_only[] = {"edit", "write", "apply_patch", "run_code"};
static const char *const tools_and_programs[] = {"bash", "pwsh", "read"};

static const enum tint effect_tints[] = {
	[RULE_ALLOW] = TINT_GREEN,
	[RULE_ASK] = TINT_YELLOW,
	[RULE_DENY] = TINT_RED,
};

static void print_rule(const struct policy_edit *edit, const char *verb, const struct rule *rule)
{
	char *line = rule_describe(rule, edit->profile.folders.home, edit->now_ms);
	print_line("%s rule %u: %s", verb, rule->number, line);
	free(line);
}

static void print_rules(const struct policy_edit *edit, bool json)
{
	static const struct column columns[] = {{"N", .right = true},
						{.title = "EFFECT"},
						{.title = "PATTERN"},
						{.title = "APPLIES"},
						{0}};
	struct table *table = table_new(columns);
	size_t live = 0;
	for (size_t i = 0; i < edit->policy->rules.count; i++) {
		const struct rule *rule = &edit->policy->rules.items[i];
		if (rule->expires_at_ms <= edit->now_ms) {
			continue;
		}
		live++;
		if (json) {
			print_json(rule_to_json(rule));
			continue;
		}
		char *number = xasprintf("%u", rule->number);
		char *bounds = rule_bounds_text(rule, edit->profile.folders.home, edit->now_ms);
		table_add(table, TINT_NONE, number);
		table_add(table, effect_tints[rule->effect], rule_effect_name(rule->effect));
		table_add(table, TINT_BOLD, rule->pattern);
		table_add(table, TINT_NONE, bounds);
		free(bounds);
		free(number);
	}
	table_print(table);
	if (live == 0 && !json) {
		print_line(
			"There are no rules. `dsh-console rules add --help` shows how to add one.");
	}
}

static bool run_list(const struct invocation *call, struct error *error)
{
	struct policy_edit edit;
	bool ok = policy_edit_init(&edit, error);
	if (ok) {
		print_rules(&edit, call->json);
	}
	policy_edit_finish(&edit);
	return ok;
}

static bool read_folder(const struct policy_edit *edit, const char *typed, char **folder,
			struct error *error)
{
	*folder = typed ? profile_path(&edit->profile, typed) : NULL;
	return *folder || !typed ||
	       error_set(error, ERROR_USAGE, "--folder needs a folder, such as ~/src/api");
}

static bool read_rule(const struct invocation *call, struct rule *rule, struct error *error)
{
	const char *access = cli_value(call, "access");
	if (!rule_effect_from_name(cli_argument(call, 0), &rule->effect)) {
		return error_set(error, ERROR_USAGE,
				 "a rule starts with allow, ask or deny, not \"%.80s\"",
				 cli_argument(call, 0));
	}
	if (cli_argument(call, 2)) {
		return error_set(
			error, ERROR_USAGE,
			"put the whole pattern in quotes, as in 'git *', so that your shell "
			"leaves it alone");
	}
	if (cli_value(call, "session") && cli_value(call, "folder")) {
		return error_set(error, ERROR_USAGE, "give --session or --folder, not both");
	}
	rule->max_access = ACCESS_FULL;
	if (access &&
	    (rule->effect != RULE_ALLOW || !rule_access_from_name(access, &rule->max_access))) {
		return error_set(
			error, ERROR_USAGE,
			"--access is for allow rules, and is unchanged, workspace or full");
	}
	const char *pattern = cli_argument(call, 1);
	bool is_tool = str_index(tools_only, ARRAY_LEN(tools_only), pattern) >= 0;
	rule->pattern = xasprintf("%s%s", is_tool ? PATTERN_TOOL_PREFIX : "", pattern);
	return rule_check(rule, error);
}

/* The kind of its pattern and the number of wildcards, with nothing to free. */
static struct pattern outline_of(const struct rule *rule)
{
	struct pattern pattern;
	pattern_parse(rule->pattern, &pattern, NULL);
	const struct pattern outline = {.kind = pattern.kind, .wildcards = pattern.wildcards};
	pattern_finish(&pattern);
	return outline;
}

static const char *allow_consequence(const struct pattern *pattern)
{
	if (pattern->kind == PATTERN_TOOL) {
		return "Calls of that tool are approved, unless they are high, critical or opaque.";
	}
	if (pattern->kind == PATTERN_PATH) {
		return "File tools are approved there, and an allowed command may redirect there. "
		       "A high or critical risk still asks, unless the rule names that very file.";
	}
	return pattern->wildcards > 0 ? "A command is approved when every part of it is allowed, "
					"unless it is high, "
					"critical or opaque."
				      : "Exactly this is approved, even at a high or critical "
					"risk. End the pattern "
					"with * to take more arguments.";
}

static void print_added(const struct policy_edit *edit, const struct rule *rule)
{
	const struct pattern pattern = outline_of(rule);
	print_rule(edit, "Added", rule);
	print_line("%s", rule->effect == RULE_ALLOW ? allow_consequence(&pattern)
			 : rule->effect == RULE_ASK ? "What it catches waits for you in every "
						      "mode, and so does an opaque command."
						    : "What it catches is rejected in every mode, "
						      "and the agent is told why. An "
						      "opaque command asks, even in a bypass.");
	print_line("%s", policy_reach());
}

/* Patterns that are valid, but probably not what was meant. */
static void warn_of_slips(const struct rule *rule)
{
	const enum pattern_kind kind = outline_of(rule).kind;
	const bool is_one_word = kind == PATTERN_COMMAND && !strchr(rule->pattern, ' ');
	if (str_index(tools_and_programs, ARRAY_LEN(tools_and_programs), rule->pattern) >= 0) {
		print_warning("this names a command; for the agent's tool, write tool:%s",
			      rule->pattern);
	} else if (kind != PATTERN_COMMAND && strpbrk(rule->pattern, "?[{")) {
		print_warning("only * is a wildcard: ?, [ and { stand for themselves");
	} else if (is_one_word && strchr(rule->pattern, ':')) {
		print_warning("this names a program to run; the prefixes are tool: and path:");
	} else if (is_one_word && strpbrk(rule->pattern, "/~.")) {
		print_warning("this names a program to run; for files, write path:%s",
			      rule->pattern);
	}
	if (rule->folder && access(rule->folder, F_OK) != 0) {
		print_warning("%s is not on this machine, which is right only for a remote host",
			      rule->folder);
	}
}

static bool run_add(const struct invocation *call, struct error *error)
{
	struct policy_edit edit;
	struct policy_change change = {.kind = POLICY_ADD_RULE};
	int64_t duration_ms = NEVER;
	bool ok = policy_edit_init(&edit, error) && read_rule(call, &change.rule, error) &&
		  policy_edit_duration(call, &duration_ms, error) &&
		  read_folder(&edit, cli_value(call, "folder"), &change.rule.folder, error) &&
		  policy_edit_find_session(&edit, call, error);
	change.rule.session = xstrdup(edit.session_id);
	change.rule.expires_at_ms = policy_edit_expiry_ms(&edit, duration_ms);
	ok = ok && policy_edit_apply(&edit, &change, error);
	if (ok) {
		const struct rule *added = &edit.policy->rules.items[edit.policy->rules.count - 1];
		if (call->json) {
			print_json(rule_to_json(added));
		} else {
			print_added(&edit, added);
		}
		warn_of_slips(added);
	}
	rule_finish(&change.rule);
	policy_edit_finish(&edit);
	return ok;
}

static bool run_remove(const struct invocation *call, struct error *error)
{
	const char *typed = cli_argument(call, 0);
	unsigned long number = strtoul(typed, NULL, 10);
	if (str_empty(typed) || typed[strspn(typed, "0123456789")] != '\0' || number > INT_MAX) {
		return error_set(error, ERROR_USAGE,
				 "give the rule's number, which `dsh-console rules list` shows");
	}
	struct policy_edit edit;
	const struct policy_change change = {POLICY_REMOVE_RULE, .rule.number = (unsigned)number};
	struct policy *removed = policy_new();
	bool ok = policy_edit_init(&edit, error);
	for (size_t i = 0; ok && i < edit.policy->rules.count; i++) {
		if (edit.policy->rules.items[i].number == number) {
			policy_restore_rule(removed, &edit.policy->rules.items[i]);
		}
	}
	ok = ok && policy_edit_apply(&edit, &change, error);
	if (ok && removed->rules.count > 0 && call->json) {
		print_json(rule_to_json(removed->rules.items));
	} else if (ok && removed->rules.count > 0) {
		print_rule(&edit, "Removed", removed->rules.items);
	}
	policy_free(removed);
	policy_edit_finish(&edit);
	return ok;
}

static bool advise(void *advisor, const struct entry *entry)
{
	rule_advisor_add(advisor, entry);
	return true;
}

static char *command_that_adds(const struct rule *rule)
{
	char *pattern = pattern_quote("", rule->pattern, true);
	char *folder = pattern_quote(" --folder ", rule->folder, true);
	bool bounded = rule->max_access != ACCESS_FULL;
	char *command = xasprintf("dsh-console rules add allow %s%s%s%s", pattern, folder,
				  bounded ? " --access " : "",
				  bounded ? rule_access_name(rule->max_access) : "");
	free(folder);
	free(pattern);
	return command;
}

static void print_suggestions(const struct suggestions *suggestions, bool json)
{
	static const struct column columns[] = {
		{"SAVED", .right = true}, {.title = "TO ADD THE RULE"}, {0}};
	struct table *table = table_new(columns);
	for (size_t i = 0; i < suggestions->count; i++) {
		const struct suggestion *suggestion = &suggestions->items[i];
		char *command = command_that_adds(&suggestion->rule);
		char *saved = xasprintf("%zu", suggestion->saved);
		if (json) {
			cJSON *object = cJSON_CreateObject();
			json_add_string(object, "pattern", suggestion->rule.pattern);
			json_add_string(object, "folder", suggestion->rule.folder);
			json_add_string(object, "max_access",
					rule_access_name(suggestion->rule.max_access));
			cJSON_AddNumberToObject(object, "saved", (double)suggestion->saved);
			json_add_string(object, "command", command);
			print_json(object);
		} else {
			table_add(table, TINT_BOLD, saved);
			table_add(table, TINT_NONE, command);
		}
		free(saved);
		free(command);
	}
	if (!json && suggestions->count > 0) {
		print_line("Interruptions that each rule would have saved you:");
	} else if (!json) {
		print_line(
			"Nothing to suggest: no safe rule would have saved %d of your approvals.",
			SUGGESTION_MIN_SAVED);
	}
	table_print(table);
}

static bool run_suggest(const struct invocation *call, struct error *error)
{
	struct policy_edit edit;
	struct ledger_filter filter = {.deciders = 1U << BY_USER};
	bool ok = policy_edit_init(&edit, error) &&
		  cli_past_time(call, "since", &filter.since_ms, error);
	struct store *store = ok ? cli_open_ledger(error) : NULL;
	struct masker masker = {.options = ok ? &edit.profile.settings->risk : NULL};
	ok = store && folders_mask_key(&edit.profile.folders, &masker.key, error);
	if (ok) {
		filter.since_ms = cli_value(call, "since") ? filter.since_ms
							   : edit.now_ms - SUGGEST_DEFAULT_MS;
		struct rule_advisor *advisor = rule_advisor_new(
			edit.policy, &masker, edit.profile.folders.home, edit.now_ms);
		ok = store_each(store, &(struct ledger_query){.filter = filter}, advise, advisor,
				error);
		struct suggestions suggestions = rule_advisor_finish(advisor);
		if (ok) {
			print_suggestions(&suggestions, call->json);
		}
		suggestions_finish(&suggestions);
	}
	store_close(store);
	policy_edit_finish(&edit);
	return ok;
}

const struct command command_rules_list = {
	.name = "rules list",
	.summary = "list your allow, ask and deny rules",
	.help = "Deny rules come first, then ask rules, then allow rules, then the session's mode. "
		"`dsh-console check COMMAND` says which rule would apply to a command.",
	.run = run_list,
};

const struct command command_rules_add = {
	.name = "rules add",
	.usage = "(allow|ask|deny) PATTERN [--session ID | --folder DIR] [--for TIME]",
	.summary = "add a rule",
	.help = "PATTERN is a command ('git *', 'CI=1 make test', 'echo * > /tmp/*'), a tool "
		"('tool:edit') or a file or folder ('path:~/notes'). A * stands for any text, and "
		"by itself for any number of words. Each part of a compound command needs its own "
		"allow rule, which must name its variables and redirections too. Deny and ask "
		"rules also catch their command inside wrappers, with further arguments, and with "
		"its options in any order. Without options, the rule holds everywhere and for "
		"good.",
	.options = {{"session", "ID", "only in this session"},
		    {"folder", "DIR", "only for what runs in or under this folder"},
		    {"for", "TIME", "only for this long, such as 30m or 7d"},
		    {"access", "LEVEL",
		     "the most that it allows: unchanged, workspace or full (default)"}},
	.min_arguments = 2,
	.max_arguments = CLI_ANY_NUMBER,
	.changes = true,
	.run = run_add,
};

const struct command command_rules_remove = {
	.name = "rules remove",
	.usage = "N",
	.summary = "remove a rule by its number",
	.help = "The other rules keep their numbers.",
	.min_arguments = 1,
	.max_arguments = 1,
	.changes = true,
	.run = run_remove,
};

const struct command command_rules_suggest = {
	.name = "rules suggest",
	.usage = "[--since WHEN]",
	.summary = "propose rules from what you keep approving",
	.help = "It adds nothing itself. It proposes no rule for what deletes files, is high, "
		"critical or opaque, or would have approved something that you rejected.",
	.options = {{"since", "WHEN",
		     "how far back to look, such as 7d or 2027-01-31 (default: 30d)"}},
	.run = run_suggest,
};
