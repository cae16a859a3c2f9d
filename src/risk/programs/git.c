/* git's own options, and the subcommands that rows cannot describe. Each is a tool `git-NAME`. */
#include <fnmatch.h>

#include "base/path.h"
#include "risk/programs/programs.h"
#include "risk/scope.h"

/* Settings whose value is a command. Keys are in lower case. */
static const char command_keys[] =
	"core.pager|core.editor|core.sshcommand|core.askpass|core.gitproxy|core.fsmonitor|"
	"pager.*|sequence.editor|diff.external|diff.*.command|diff.*.textconv|*tool.*.cmd|"
	"merge.*.driver|filter.*|gpg.program|gpg.*.program|*.uploadpack|*.receivepack|"
	"interactive.difffilter|credential.helper|credential.*.helper|*.packobjectshook|"
	"core.alternaterefscommand";
static const char plain_keys[] =
	"user.*|color.*|advice.*|init.defaultbranch|core.autocrlf|core.eol|core.filemode|"
	"core.quotepath|core.ignorecase|core.longpaths|core.whitespace|core.abbrev|"
	"core.excludesfile|core.safecrlf|core.sparsecheckout|pull.*|fetch.*|log.*|status.*|"
	"rebase.*|rerere.*|commit.*|tag.*|branch.*|format.*|grep.*|blame.*|column.*|i18n.*|"
	"push.default|push.autosetupremote|merge.ff|merge.conflictstyle|diff.algorithm|"
	"diff.rename*|diff.noprefix|diff.color*|diff.context|safe.directory|http.postbuffer|"
	"http.version|gc.auto|protocol.version|submodule.recurse";

/* Harmless too, once the commands among them are set aside. */
static const char plain_sections[] =
	"diff.*|merge.*|pack.*|index.*|feature.*|stash.*|help.autocorrect|gpg.format|core.comment*|"
	"core.untrackedcache|core.preloadindex|core.symlinks|core.compression|push.followtags|"
	"remote.*.prune|http.lowspeed*|*tool.prompt|*tool.keepbackup";

static void rate_setting(struct rater *rater, const char *name, const struct value *value,
			 bool lasting)
{
	const char *key = arena_lower(&rater->arena, name);
	if (match(plain_keys, key)) {
		return;
	}
	if (lasting && match("include.path|includeif.*|init.templatedir", key)) {
		note(rater, E_WRITES_STARTUP, name, value->span);
	} else if (match("core.hookspath", key)) {
		note(rater, match("/dev/null|", value->text) ? E_SKIPS_HOOKS : E_WRITES_STARTUP,
		     name, value->span);
	} else if (match("remote.*.url|remote.*.push*|remote.*.mirror|url.*", key)) {
		note_value(rater, E_REDIRECTS_GIT, value);
	} else if (match("*.sslverify|clean.requireforce|receive.deny*|gc.*expire*|protocol.*allow",
			 key)) {
		note(rater, E_WEAKENS, name, value->span);
	} else if (match(command_keys, key) ||
		   (str_starts(key, "alias.") && value->text[0] == '!')) {
		struct value command = value_from(value, value->text + (value->text[0] == '!'));
		call_configured(rater, &command);
		note(rater,
		     lasting && !match("core.editor|core.pager", key) ? E_WRITES_STARTUP : E_NONE,
		     name, value->span);
	} else if (str_starts(key, "alias.")) {
		struct value command =
			value_with(value, arena_join(&rater->arena, "git ", value->text, ""));
		call_configured(rater, &command);
	} else if (!match(plain_sections, key) &&
		   !(match("remote.*.fetch", key) && strstr(value->text, ":refs/remotes/"))) {
		note(rater, E_LOADS_CODE, name, value->span);
	}
}

static void rate_inline_settings(struct rater *rater, const struct call *call)
{
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		const char *text = option->value.text;
		if (text && match("-c|--config", option->name)) {
			size_t len = strcspn(text, "=");
			struct value value =
				value_from(&option->value, text + len + (text[len] == '='));
			rate_setting(rater, arena_text(&rater->arena, text, len), &value, false);
		} else if (text && match("--exec-path|--config-env|--template", option->name)) {
			note(rater, E_LOADS_CODE, option->name, option->value.span);
		}
	}
}

void rate_git(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	rate_inline_settings(rater, call);
	/* Writing that file is high in itself, so no git command waits for the session's history.
	 */
	bool depends = rater->rating->depends_on_written;
	project_check_origin(rater, "*/.git/config", call->span);
	rater->rating->depends_on_written = depends;
	struct values words = call_words_from(call, 0);
	if (words.count == 0 || (words.count == 2 && match("--help|-h", words.items[1].text))) {
		call_note(rater, call, E_HELP);
		return;
	}
	const char *subcommand = words.items[0].text;
	call->label = arena_join(&rater->arena, "git ", subcommand, "");
	for (size_t i = 1; i < words.count; i++) {
		const struct value *word = &words.items[i];
		if ((word->taint & TAINT_SECRET) && strstr(word->text, "://") &&
		    !match("*@github.com/*|*@gitlab.com/*", word->text)) {
			note_value(rater, E_SENDS_SECRET, word);
		}
	}
	struct values skipped;
	if (match("commit|push", subcommand) && scope_get(rater, "SKIP", 4, &skipped)) {
		call_note(rater, call, E_SKIPS_HOOKS);
	}
	if (!call_as(rater, call, arena_join(&rater->arena, "git-", subcommand, ""), words)) {
		call_unrecognised(rater, call);
	}
}

void rate_git_config(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	struct values operands = call->operands;
	const char *verb = operands.count > 0 ? operands.items[0].text : "";
	const struct value *file = option_value(call, "-f|--file");
	if (option_find(call, "--unset*|--remove-section|--rename-section") ||
	    match("unset|*-section", verb)) {
		bool hooks =
			operands.count > 0 &&
			match("core.hookspath",
			      arena_lower(&rater->arena, operands.items[operands.count - 1].text));
		bool remote = operands.count > 0 &&
			      str_starts(operands.items[operands.count - 1].text, "remote.");
		call_note(rater, call,
			  hooks    ? E_SKIPS_HOOKS
			  : remote ? E_REDIRECTS_GIT
				   : E_CONFIGURES);
		return;
	}
	if (option_find(call, "-e|--edit") || match("edit", verb)) {
		call_unrecognised(rater, call);
		return;
	}
	operands = values_from(operands, match("set", verb));
	if (option_find(call, "--get*|-l|--list") || match("get|list", verb) ||
	    operands.count < 2) {
		const char *key = operands.count > 0 ? operands.items[operands.count - 1].text : "";
		bool secret = match("*token*|*password*|*.smtppass|*secret*|*extraheader*",
				    arena_lower(&rater->arena, key));
		if (file) {
			call_read_secret(rater, call, file);
		}
		call_note(rater, call, secret ? E_SHOWS_SECRET : E_GIT_READ);
		return;
	}
	if (file) {
		files_write(rater, file);
	}
	operands.items[1].span = call->span;
	rate_setting(rater, operands.items[0].text, &operands.items[1], true);
	call_note(rater, call, option_find(call, "--system") ? E_SYSTEM_CHANGE : E_CONFIGURES);
}

static bool is_protected(const struct rater *rater, const char *branch)
{
	const struct risk_options *options = rater->context->options;
	if (!options || options->protected_branches.count == 0) {
		return match("main|master|release|release/*|production|prod", branch) ||
		       strchr(branch, '*');
	}
	for (size_t i = 0; i < options->protected_branches.count; i++) {
		/* `release` also covers `release/1.2`. */
		const char *pattern = options->protected_branches.items[i];
		if (fnmatch(pattern, branch, 0) == 0 || path_contains(pattern, branch)) {
			return true;
		}
	}
	return strchr(branch, '*') != NULL;
}

static void rate_refspec(struct rater *rater, struct call *call, const struct value *refspec)
{
	const char *text = refspec->text;
	bool forced = *text == '+' || option_find(call, "-f|--force|--force-with-lease");
	bool deletes = text[*text == '+'] == ':' || option_find(call, "-d|--delete");
	const char *branch = strchr(text, ':') ? strrchr(text, ':') + 1 : text + (*text == '+');
	branch += str_starts(branch, "refs/") ? 5 : 0;
	branch += str_starts(branch, "heads/") ? 6 : 0;
	bool unnamed = refspec->computed || match("|HEAD|@|HEAD?|@{*", branch);
	bool guarded = is_protected(rater, branch);
	bool tag = match("tags/*|tag", branch) ||
		   (is_digit(branch[*branch == 'v']) && strchr(branch, '.'));
	enum effect effect = deletes   ? (guarded ? E_DELETE_PROTECTED : E_PUSH_DELETE)
			     : forced  ? (guarded ? E_FORCE_PROTECTED : E_FORCE_PUSH)
			     : guarded ? E_PUSH_PROTECTED
			     : unnamed ? E_PUSH_UNNAMED
			     : tag     ? E_PUBLISHES
				       : E_GIT_PUSH;
	note(rater, effect, effect == E_PUBLISHES ? call->label : branch, call->span);
}

static void rate_remote(struct rater *rater, struct call *call, const struct value *remote)
{
	if (strchr(remote->text, ':') || !value_is_known(remote)) {
		note_value(rater, value_is_known(remote) ? E_PUSH_ELSEWHERE : E_COMPUTED_PATH,
			   remote);
	} else if (str_equal(remote->text, rater->new_remote)) {
		note_value(rater, E_PUSH_ELSEWHERE, remote);
	} else if (match("heroku|dokku|prod|production|live", remote->text)) {
		call_note(rater, call, E_DEPLOYS);
	}
}

void rate_git_remote_add(struct rater *rater, struct call *call)
{
	rater->new_remote = call->operands.count > 0 ? call->operands.items[0].text : NULL;
	call_note(rater, call, E_GIT_CHANGE);
}

void rate_git_push(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	project_check_origin(rater, call->tool->runs, call->span);
	if (option_find(call, "-n|--dry-run") && !option_find(call, "--no-dry-run")) {
		call_note(rater, call, E_DRY_RUN);
		return;
	}
	if (option_find(call, "--no-verify")) {
		call_note(rater, call, E_SKIPS_HOOKS);
	}
	const struct value *repository = option_value(call, "--repo");
	if (call->operands.count > 0) {
		rate_remote(rater, call, &call->operands.items[0]);
	} else if (repository) {
		rate_remote(rater, call, repository);
	}
	if (option_find(call, "-*=*merge_when*|-*=*auto_merge*")) {
		call_note(rater, call, E_REMOTE_CHANGE);
	}
	for (size_t i = 1; i < call->operands.count; i++) {
		rate_refspec(rater, call, &call->operands.items[i]);
	}
	if (option_find(call, "--mirror|--prune")) {
		note(rater, E_FORCE_PROTECTED, "*", call->span);
	} else if (option_find(call, "--all|--branches")) {
		rate_refspec(rater, call, &(struct value){"*", .known = 1});
	} else if (call->operands.count < 2) {
		rate_refspec(rater, call, &(struct value){"HEAD", .known = 4});
	}
	if (option_find(call, "--tags")) {
		call_note(rater, call, E_PUBLISHES);
	}
}

static const char usual_paths[] =
	".*|*/|/*|:*|src|src/*|lib|lib/*|app/*|apps/*|packages/*|tests|test*/*/*|docs/*/*|Makefile|"
	"Dockerfile|Gemfile|Rakefile|Procfile|README|LICENSE|CHANGELOG";

/* Branches start with these too, but go on with several words: `config/update-lint-rules`. */
static const char usual_folders[] =
	"config|configs|db|public|static|assets|scripts|bin|cmd|internal|pkg|include|components|"
	"pages|templates|migrations|spec|vendor|resources|routes|views|models|controllers|utils|"
	"node_modules|dist|fixtures|locales|__tests__";

static bool is_in_usual_folder(const char *name)
{
	size_t len = strcspn(name, "/");
	return match_bytes(usual_folders, name, len) && !strpbrk(name + len, "-0123456789");
}

/* Text cannot tell a branch from a path, so a name that looks like a file counts as one. */
static bool looks_like_path(const struct value *word)
{
	if (match("feature/*|feat/*|fix/*|bugfix/*|hotfix/*|release/*|origin/*|dependabot/*",
		  word->text)) {
		return false;
	}
	const char *extension = strrchr(word->text, '.');
	return word->glob || (word->taint & TAINT_NAMES) || match(usual_paths, word->text) ||
	       strchr(word->text, '*') || is_in_usual_folder(word->text) ||
	       (extension && is_letter(extension[1]) && !match(".x|*-*|*/*", extension));
}

void rate_git_checkout(struct rater *rater, struct call *call)
{
	bool creates = option_find(call, "-b|-B|--orphan");
	bool paths = (call->dashes > 0 && call->dashes + 1 < call->words.count) ||
		     (!creates &&
		      (call->operands.count > 1 ||
		       (call->operands.count == 1 && looks_like_path(&call->operands.items[0]))));
	if (paths ||
	    option_find(call, "-f|--force|-p|--patch|--ours|--theirs|--pathspec-from-file")) {
		call_note(rater, call, E_DISCARDS);
	} else {
		call_note(rater, call, option_find(call, "-B") ? E_DROPS_REF : E_GIT_CHANGE);
	}
}

void rate_git_clone(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	rate_inline_settings(rater, call);
	if (call->operands.count == 0) {
		call_unrecognised(rater, call);
		return;
	}
	const struct value *source = &call->operands.items[0];
	const char *name = path_name(source->text);
	name = arena_text(&rater->arena, name, strlen(name) - (str_ends(name, ".git") ? 4 : 0));
	struct value folder =
		call->operands.count > 1 ? call->operands.items[1] : value_of(name, source->span);
	note_value(rater, str_starts(source->text, "ext::") ? E_LOADS_CODE : E_NONE, source);
	files_write(rater, &folder);
	files_remember(rater, &folder, (struct stream){true, .taint = TAINT_DOWNLOAD}, false);
	call_note(rater, call, E_GIT_FETCH);
}

/* Subcommands that print the contents of files, which may be named as REVISION:PATH. */
void rate_git_show(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	bool contents = option_find(call, "-p|-u|--patch*|-U|--unified|--word-diff|--cc") ||
			(!option_find(call, "--name-only|--stat|--name-status|--numstat|--quiet") &&
			 !str_ends(call->label, "log"));
	const struct value *lines = option_value(call, "-L");
	if (lines && strchr(lines->text, ':')) {
		struct value path = value_from(lines, strrchr(lines->text, ':') + 1);
		call_read_secret(rater, call, &path);
	}
	for (size_t i = str_ends(call->label, "grep"); i < call->operands.count && contents; i++) {
		const struct value *operand = &call->operands.items[i];
		const char *colon = strrchr(operand->text, ':');
		struct value path = colon ? value_from(operand, colon + 1) : *operand;
		if (colon && path.text[0]) {
			call->output.committed = path.text;
		}
		if (!is_among(path.text[0], "!^(")) {
			call_read_secret(rater, call, &path);
		}
	}
	if (str_ends(call->label, "diff") && option_find(call, "-R")) {
		call->output.committed = ".";
	}
	if (option_find(call, "--name-only|-l")) {
		rate_git_names(rater, call);
	}
	call_note(rater, call, E_GIT_READ);
}

void rate_git_archive(struct rater *rater, struct call *call)
{
	call->output.committed = option_find(call, "--prefix|--remote") ? NULL : ".";
	rules_apply(rater, call);
}

void rate_git_names(struct rater *rater, struct call *call)
{
	call->output.taint |= TAINT_NAMES;
	call_lists(rater, call, &(struct value){".", .known = 1}, SOME_FILES);
	call_note(rater, call, E_GIT_READ);
}

void rate_git_rev_parse(struct rater *rater, struct call *call)
{
	struct values folders = rater->scope->folders->choices;
	if (call->words.count == 2 && option_find(call, "--show-toplevel") && folders.count == 1 &&
	    path_contains(rater->workspace, folders.items[0].text)) {
		struct value top = value_of(rater->workspace, call->span);
		top.computed = true;
		call_prints(call, top);
	}
	call_note(rater, call, E_GIT_READ);
}
