/* Forges, hook runners and version control other than git. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule gh_rules[] = {
	{"api", .as = "gh-api"},
	{"auth token", .effect = E_SHOWS_SECRET},
	{"auth status -t|--show-token", .effect = E_SHOWS_SECRET},
	{"auth status", .effect = E_QUERIES},
	{"auth", .effect = E_CHANGES_SECRET},
	{"repo|project delete", .effect = E_DESTROYS},
	{"repo archive|rename|edit|transfer|create|unarchive", .effect = E_REMOTE_CHANGE},
	{"repo sync --force", .effect = E_REMOTE_DELETE},
	{"repo clone", .as = "git-clone"},
	{"repo sync *", .effect = E_REMOTE_CHANGE},
	{"repo fork|sync|set-default", .effect = E_GIT_FETCH},
	{"repo deploy-key add|delete", .effect = E_GRANTS},
	{"ssh-key|gpg-key add|delete", .effect = E_GRANTS},
	{"secret|variable set|delete|remove", .effect = E_CHANGES_SECRET},
	{"gist|snippet create|edit <read>", .effect = E_PUBLISHES},
	{"release create|upload|edit <read>", .effect = E_PUBLISHES},
	{"release|run download", .as = "gh-download"},
	{"config get ~*token*", .effect = E_SHOWS_SECRET},
	{"variable export", .effect = E_SHOWS_SECRET},
	{"pr|mr checkout|co -f|--force", .effect = E_DROPS_REF},
	{"pr|mr checkout|co", .effect = E_GIT_FETCH},
	{"co", .effect = E_GIT_FETCH},
	{"pr update-branch !--rebase", .effect = E_FORGE_POST},
	{"pr|mr review -a|--approve", .effect = E_REMOTE_CHANGE},
	{"pr|mr|issue create|comment|note|edit|update|ready|reopen", .rate = rate_forge_post},
	{"pr|mr|issue review|develop", .rate = rate_forge_post},
	{"pr|mr|issue close|merge|lock", .effect = E_REMOTE_CHANGE},
	{"workflow|ci run", .effect = E_REMOTE_CHANGE},
	{"run rerun", .effect = E_FORGE_POST},
	{"extension|ext install|upgrade|exec", .effect = E_FOREIGN_PACKAGE},
	{"alias set|import", .effect = E_LOADS_CODE},
	{"config set", .effect = E_UNKNOWN_USE},
	{"codespace|cs ssh|cp", .effect = E_REMOTE_SHELL},
	{"browse", .effect = E_OPENS},
	{"search|completion", .effect = E_QUERIES},
	{"ci trace", .effect = E_QUERIES},
	{0},
};
static const char gh_options[] =
	"=-R|--repo|-t|--title|-b|--body|-q|--jq|--json|-L|--limit|-l|--label|-s|--state|-B|"
	"--base|-H|--head|-a|--assignee|-X|--method|-f|--raw-field|--field|--header|--template|"
	"-m|--message|--hostname <--body-file|--input|--notes-file";

static const char gh_api_options[] =
	"=-X|--method|-f|--raw-field|-F|--field|-H|--header|-q|--jq|-t|--template|--hostname|"
	"--cache|-p <--input";

static const struct rule hg_rules[] = {
	{"--config", .effect = E_LOADS_CODE},
	{"status|st|log|diff|summary|sum|annotate|blame|branches|heads|id", .effect = E_GIT_READ},
	{"identify|cat|files|paths|root|tags|incoming|outgoing|parents", .effect = E_GIT_READ},
	{"manifest|grep|tip|locate", .effect = E_GIT_READ},
	{"bookmarks|branch $", .effect = E_GIT_READ},
	{"config|showconfig ui.* $ !-e|--edit", .effect = E_GIT_READ},
	{"push -f|--force", .effect = E_REMOTE_CHANGE},
	{"update|up|checkout|co|goto -C|--clean", .effect = E_DISCARDS},
	{"revert", .effect = E_DISCARDS},
	{"purge|clean -p|--print", .effect = E_GIT_READ},
	{"purge|clean", .effect = E_GIT_CLEAN},
	{"strip|prune|rollback|histedit", .effect = E_REWRITES},
	{"push", .effect = E_PUSH_UNNAMED},
	{"add|commit|ci|pull|update|up|clone|init|branch|bookmark|merge", .effect = E_GIT_CHANGE},
	{"shelve|unshelve|addremove", .effect = E_GIT_CHANGE},
	{0},
};

static const struct rule svn_rules[] = {
	{"status|st|log|diff|di|info|list|ls|cat|blame|propget|proplist", .effect = E_GIT_READ},
	{"revert", .effect = E_DISCARDS},
	{"cleanup --remove-*", .effect = E_GIT_CLEAN},
	{"delete|del|rm|remove", .effect = E_REMOTE_DELETE},
	{"commit|ci|import", .effect = E_REMOTE_CHANGE},
	{"checkout|co|update|up|add|export|cleanup", .effect = E_GIT_FETCH},
	{0},
};
static const char svn_options[] = "=-m|-r !--diff-cmd|--editor-cmd";

static const struct rule jj_rules[] = {
	{"--config*", .effect = E_LOADS_CODE},
	{"status|st|log|diff|show|evolog|root|interdiff", .effect = E_GIT_READ},
	{"op|operation|bookmark|workspace|config log|list|show", .effect = E_GIT_READ},
	{"file list|show|annotate <secret>", .effect = E_GIT_READ},
	{"git push --deleted", .effect = E_REMOTE_DELETE},
	{"git push", .effect = E_PUSH_UNNAMED},
	{"git fetch|clone|init", .effect = E_GIT_FETCH},
	{"abandon|restore", .effect = E_DISCARDS},
	{"op|operation abandon|restore", .effect = E_DROPS_RECOVERY},
	{"bookmark delete|forget", .effect = E_DROPS_REF},
	{"new|describe|desc|commit|squash|edit|rebase|bookmark|undo", .effect = E_GIT_CHANGE},
	{0},
};

static const struct rule pre_commit_rules[] = {
	{"uninstall", .effect = E_SKIPS_HOOKS},
	{"try-repo", .effect = E_FOREIGN_PACKAGE},
	{"install|autoupdate|init", .effect = E_INSTALLS},
	{0},
};

static const struct rule act_rules[] = {
	{"--privileged", .effect = E_CONTAINER_ESCAPE},
	{0},
};

static const struct rule cvs_rules[] = {
	{"status|st|log|diff|info|annotate|blame|timeline|opened|changes", .effect = E_GIT_READ},
	{"revert", .effect = E_DISCARDS},
	{"update|up -C", .effect = E_DISCARDS},
	{"clean|clean-tree", .effect = E_GIT_CLEAN},
	{"obliterate|uncommit|unrecord", .effect = E_REWRITES},
	{"submit|push|upload", .effect = E_REMOTE_CHANGE},
	{0},
};

static const struct tool tools[] = {
	{"act", .effect = E_CONTAINER, .rules = act_rules, .flags = TOOL_HELP,
	 .runs = "*/.github/workflows/*"},
	{"brz", .as = "cvs"},
	{"bzr", .as = "cvs"},
	{"commitlint", .as = "pre-commit"},
	{"cvs", .rules = cvs_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"darcs", .as = "cvs"},
	{"fossil", .as = "cvs"},
	{"gh", .operands = "<verb>", .rules = gh_rules, .flags = TOOL_HELP, .options = gh_options},
	{"gh-api", .rate = rate_forge_api, .options = gh_api_options},
	{"gh-download", .rate = rate_forge_download,
	 .options = "=-p|--pattern|-O|--output|-R|--repo|-n|--name|-A @-D|--dir"},
	{"glab", .as = "gh"},
	{"hg", .rules = hg_rules, .flags = TOOL_HELP, .options = "=-m|-r|-R"},
	{"hub", .as = "gh"},
	{"husky", .as = "pre-commit"},
	{"jj", .rules = jj_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .options = "=-m|-r|-R|-b|-d"},
	{"lefthook", .as = "pre-commit"},
	{"lint-staged", .as = "pre-commit"},
	{"p4", .as = "cvs"},
	{"pre-commit", .effect = E_CHECKS, .rules = pre_commit_rules, .flags = TOOL_HELP,
	 .runs = RUNS_GIT_HOOKS},
	{"prek", .as = "pre-commit"},
	{"repo", .as = "cvs"},
	{"sl", .as = "hg"},
	{"svn", .rules = svn_rules, .flags = TOOL_HELP, .options = svn_options},
	{"tea", .as = "gh"},
};
// clang-format on

const struct family family_forges = {tools, ARRAY_LEN(tools)};
