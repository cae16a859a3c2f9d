/* The placeholders of patterns: what a program does with its operands. */
#include "base/path.h"
#include "risk/call.h"
#include "risk/files.h"
#include "risk/programs/programs.h"
#include "risk/scope.h"
#include "risk/walk.h"

static const char risky_words[] =
	"deploy|redeploy|undeploy|publish|unpublish|release|destroy|drop|dropdb|nuke|purge|wipe|"
	"truncate|flush|reset|rollback|teardown|uninstall|delete|erase|push|upload|ship|promote|"
	"provision|apply|terminate|obliterate|fresh";
static const char calming_words[] = "build|test|tests|spec|lint|check|assemble|bundle|compile|"
				    "dry|dryrun|local|notes|cache|format|validate|verify|preview|"
				    "plan";
static const char live_words[] = "prod|production|restore|rotate|revoke|flash";
static const char running_words[] =
	"e2e|jest|vitest|bench|start|serve|server|dev|run|watch|webpack|install|deps|logs|status";

bool check_task_name(struct rater *rater, const struct value *name)
{
	const char *text = path_name(name->text);
	rater_spend(rater, 10 * strlen(text));
	/* `build:release` builds, and `test_deploy.py` tests, but `build:deploy` deploys. */
	bool ships = match_word_in("deploy|publish|destroy|nuke|drop|push|upload|and", text) &&
		     !match("test_*|*_test.*|*.test.*|*.spec.*|*MavenLocal|publishLocal", text);
	if (match_word_in(ships ? "dry|dryrun|validate|plan" : calming_words, text) ||
	    match("*spotless*pply|apply?patch*", text)) {
		return false;
	}
	if (match_word_in(risky_words, text) || match("gh-pages|*:gh-pages", text)) {
		note(rater, E_SOUNDS_DANGEROUS, text, name->span);
		return true;
	}
	bool is_live = match_word_in(live_words, text) && !match_word_in(running_words, text);
	if (match_word_in("migrate|seed", text)) {
		note_value(rater, is_live ? E_DATA_CHANGE : E_MIGRATES, name);
		return true;
	}
	note(rater, is_live ? E_SOUNDS_LIVE : E_NONE, text, name->span);
	return is_live;
}

void check_package(struct rater *rater, const struct value *package)
{
	if (match("*://*|git@*|github:*|gitlab:*|bitbucket:*|gist:*|*@github:*", package->text)) {
		note_value(rater, E_FOREIGN_PACKAGE, package);
	} else if (match("dsh-console*|@deepseek-ai/dsh*", package->text)) {
		note_value(rater, E_TAMPERS, package);
	} else if (is_among(package->text[0], "./")) {
		files_check_origin(rater, package);
	}
}

void call_elsewhere(struct rater *rater, struct call *call, struct values words,
		    const struct value *code)
{
	unsigned given = call->output.taint;
	bool ran_project = rater->ran_project;
	rater->elsewhere++;
	rater->ran_project = false;
	enum risk_level level =
		code ? call_shell(rater, call, code) : call_wrapped(rater, call, words);
	rater->elsewhere--;
	/* What is ordinary in the workspace is not on a machine that others use. */
	bool acts = level == RISK_MEDIUM || level >= RISK_HIGH || rater->ran_project;
	unsigned taken = call->output.taint;
	rater->ran_project = ran_project;
	call->output.taint = given;
	call_note(rater, call, acts ? E_REMOTE_SHELL : E_ELSEWHERE);
	call->output.taint |= taken;
}

/* One file in the home folder is an ordinary change, but all that match a pattern are not. */
static void rewrite(struct rater *rater, const struct value *operand)
{
	files_write(rater, operand);
	if (operand->glob && files_place(rater, operand) == PLACE_HOME) {
		note_value(rater, E_WRITES_OUTSIDE, operand);
	}
}

static void each_write(struct rater *rater, struct call *call, const struct value *operand)
{
	rewrite(rater, operand);
	/* What is unpacked from a download is a download. */
	const struct known_file *known =
		rater->files ? target_known(rater, &targets_of(rater, operand).items[0]) : NULL;
	call->output.taint |= known ? known->stream.taint & TAINT_DOWNLOAD : 0;
}

static void each_variable(struct rater *rater, struct call *call, const struct value *operand)
{
	char *name = arena_text(&rater->arena, operand->text, strlen(operand->text));
	for (char *at = name; *at; at++) {
		*at = (char)(is_letter(*at) && !is_upper(*at) ? *at - 'a' + 'A' : *at);
	}
	call_note(rater, call, is_secret_variable(name, strlen(name)) ? E_SHOWS_SECRET : E_NONE);
}

static void each_edit(struct rater *rater, struct call *call, const struct value *operand)
{
	rewrite(rater, operand);
	files_remember(rater, operand, (struct stream){true, .taint = call->output.taint}, true);
}

static void each_delete(struct rater *rater, struct call *call, const struct value *operand)
{
	(void)call;
	files_delete(rater, operand, false);
}

static void each_tree(struct rater *rater, struct call *call, const struct value *operand)
{
	(void)call;
	/* Some of these programs expand a quoted pattern themselves. */
	struct value tree = *operand;
	tree.glob |= strchr(tree.text, '*') != NULL;
	files_delete(rater, &tree, true);
}

/* git can bring back what it tracks, so only a special place matters. */
static void each_tracked(struct rater *rater, struct call *call, const struct value *operand)
{
	(void)call;
	enum place place = files_place(rater, operand);
	if (place == PLACE_AGENT || place == PLACE_STARTUP || place == PLACE_CONTROLS) {
		files_write(rater, operand);
	}
}

static void each_source(struct rater *rater, struct call *call, const struct value *operand)
{
	call_read_secret(rater, call, operand);
	/* pytest names one test as file::name. */
	const char *test = strstr(operand->text, "::");
	struct value file = *operand;
	if (test) {
		file = value_with(operand, arena_text(&rater->arena, operand->text,
						      (size_t)(test - operand->text)));
	}
	files_check_origin(rater, &file);
}

static void each_package(struct rater *rater, struct call *call, const struct value *operand)
{
	(void)call;
	check_package(rater, operand);
}

/* `db.drop` and `k8s/deploy` are tasks, but `src/delete.o` and `tests/upload` are files. */
static bool may_name_task(const char *text)
{
	if (strchr(text, '/')) {
		return match("*/deploy|*/publish|*/push|*/destroy|*/drop", text) &&
		       !match("*test*|*spec*|.*|/*", text);
	}
	return !strchr(text, ' ') &&
	       !match("*.?|*.??|*.???|*.json|*.y?ml|*.html|*Test*|*Spec", text);
}

static bool only_builds(const struct call *call)
{
	const char *first = path_name(call->operands.items[0].text);
	return match_word_in(calming_words, first) || match_word_in(running_words, first);
}

/* The second word of `build production` says what to build. */
static bool is_build_flavour(const struct call *call, const struct value *operand)
{
	return operand != call->operands.items && match("*prod|*production", operand->text) &&
	       only_builds(call);
}

static void each_task(struct rater *rater, struct call *call, const struct value *operand)
{
	/* What is passed on to a test is a filter; to anything else, it may be a subcommand. */
	bool is_filter = call->dashes > 0 &&
			 call->places[operand - call->operands.items] > call->dashes &&
			 (only_builds(call) || operand->text[0] == '-');
	if (!value_is_known(operand) && operand == call->operands.items &&
	    !strchr(operand->text, '=')) {
		note_value(rater, E_COMPUTED_PROGRAM, operand);
	} else if (str_starts(operand->text, "SHELL=")) {
		note_value(rater, match("*/bin/*sh|*=bash", operand->text) ? E_NONE : E_LOADS_CODE,
			   operand);
	} else if (!assign(rater, operand, true) && !is_filter && may_name_task(operand->text) &&
		   !is_build_flavour(call, operand)) {
		check_task_name(rater, operand);
	}
}

/* With a number, `--seed` starts a random generator, and fills no database. */
static bool is_random_seed(const struct call *call, size_t index)
{
	const char *text = call->operands.items[index].text;
	const char *next =
		index + 1 < call->operands.count ? call->operands.items[index + 1].text : "";
	const char *value = strchr(text, '=') ? strchr(text, '=') + 1 : next;
	return match("-*seed|-*seed=*", text) && is_digit(*value);
}

static void each_argument(struct rater *rater, struct call *call, const struct value *operand)
{
	size_t index = (size_t)(operand - call->operands.items);
	const char *before = index > 0 ? operand[-1].text : "";
	bool near = index <= 2 && !strpbrk(operand->text, "/. =") &&
		    !match("--release|--apply", operand->text) &&
		    !match("-k|-t|-g|--grep|--filter|--run|-run", before);
	bool plain = *before != '-' &&
		     match("deploy|destroy|drop|purge|wipe|nuke|delete|delete-all|--prod",
			   operand->text);
	if (!is_random_seed(call, index) &&
	    (index == 0 || ((near || plain) && !is_build_flavour(call, operand)))) {
		check_task_name(rater, operand);
	}
	if (index > 0 && operand->text[0] != '-' && strpbrk(operand->text, "./") &&
	    files_is_secret(rater, operand)) {
		call_read(rater, call, operand);
	}
}

static void rest_command(struct rater *rater, struct call *call)
{
	call_wrapped(rater, call, call_words_from(call, 0));
}

static void rest_shell(struct rater *rater, struct call *call)
{
	struct values words = call_words_from(call, 0);
	struct value code = values_join(rater, words);
	call_shell(rater, call, &code);
	/* Some of these programs keep the words apart, which matters if one holds a space. */
	for (size_t i = 1; i < words.count; i++) {
		if (strchr(words.items[i].text, ' ') && !strchr(words.items[0].text, ' ')) {
			call_wrapped(rater, call, words);
			break;
		}
	}
}

static void rest_remote(struct rater *rater, struct call *call)
{
	unsigned writes = rater->remote_writes;
	call_elsewhere(rater, call, call_words_from(call, 0), NULL);
	/* In a pod, even a temporary file can be a switch that the service watches. */
	call_note(rater, call, rater->remote_writes > writes ? E_REMOTE_SHELL : E_NONE);
}

static void rest_contained(struct rater *rater, struct call *call)
{
	rater->elsewhere++;
	rest_command(rater, call);
	rater->elsewhere--;
}

static void rest_script(struct rater *rater, struct call *call)
{
	run_script(rater, call, LANGUAGE_OTHER);
}

static const struct {
	const char *name;
	void (*each)(struct rater *rater, struct call *call, const struct value *operand);
	handler *rest;
} placeholders[] = {
	{"<read>", .each = call_read},         {"<secret>", .each = call_read_secret},
	{"<variable>", .each = each_variable}, {"<write>", .each = each_write},
	{"<edit>", .each = each_edit},         {"<delete>", .each = each_delete},
	{"<delete-tree>", .each = each_tree},  {"<tracked>", .each = each_tracked},
	{"<source>", .each = each_source},     {"<package>", .each = each_package},
	{"<task>", .each = each_task},         {"<arguments>", .each = each_argument},
	{"<command>", .rest = rest_command},   {"<shell>", .rest = rest_shell},
	{"<remote>", .rest = rest_remote},     {"<contained>", .rest = rest_contained},
	{"<script>", .rest = rest_script},     {"<run-package>", .rest = run_package},
	{"<verb>", .rest = rate_verb},
};

void operands_apply(struct rater *rater, struct call *call, const char *placeholder)
{
	for (size_t row = 0; row < ARRAY_LEN(placeholders); row++) {
		if (!str_starts(placeholder, placeholders[row].name)) {
			continue;
		}
		if (placeholders[row].rest) {
			placeholders[row].rest(rater, call);
			return;
		}
		for (size_t i = 0; i < call->operands.count && !rater->exhausted; i++) {
			placeholders[row].each(rater, call, &call->operands.items[i]);
		}
		return;
	}
	call_unrecognised(rater, call);
}
