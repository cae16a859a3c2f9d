/* git: each subcommand is the tool `git-NAME`. */
#include "risk/tools/family.h"

// clang-format off
static const char git_options[] =
	"=-c|--git-dir|--attr-source|--super-prefix|--namespace|--config-env @-C|--work-tree";

static const char git_diff_options[] = "=-n|-S|-G|-L|--author|--grep|--since|--until >--output";

static const char git_grep_options[] = "=-e|-A|-B|-C <-f !-O|--open-files-in-pager";

static const char git_ls_remote_options[] = "!--upload-pack|--exec";

static const struct rule git_commit_rules[] = {
	{"-n|--no-verify", .effect = E_SKIPS_HOOKS},
	{0},
};
static const char git_commit_options[] =
	"=-m|--message|-C|-c|--author|--date|--fixup|--squash|--trailer <-F|--file|-t";

static const struct rule git_merge_rules[] = {
	{"--no-verify", .effect = E_SKIPS_HOOKS},
	{"--abort", .effect = E_DISCARDS},
	{0},
};
static const char git_merge_options[] = "=-m|-s|-X";

static const struct rule git_rebase_rules[] = {
	{"--root", .effect = E_REWRITES},
	{"--abort|--skip", .effect = E_DISCARDS},
	{"--no-verify", .effect = E_SKIPS_HOOKS},
	{0},
};
static const char git_rebase_options[] = "=--onto|-s|-X !-x|--exec";

static const struct rule git_apply_rules[] = {
	{"--unsafe-paths", .effect = E_UNKNOWN_USE},
	{"--check|--stat|--numstat !--apply", .effect = E_GIT_READ},
	{"-R|--reverse", .effect = E_DISCARDS},
	{0},
};

static const char git_format_patch_options[] = ">-o|--output|--output-directory !--exec";

static const char git_checkout_options[] = "=-b|-B|--orphan";

static const struct rule git_switch_rules[] = {
	{"-f|--force|--discard-changes", .effect = E_DISCARDS},
	{"-C|--force-create", .effect = E_DROPS_REF},
	{0},
};
static const char git_switch_options[] = "=-c|-C|--create";

static const struct rule git_restore_rules[] = {
	{"-S|--staged !-W|--worktree", .effect = E_GIT_CHANGE},
	{0},
};
static const char git_restore_options[] = "=-s|--source";

static const struct rule git_reset_rules[] = {
	{"--hard|--merge", .effect = E_DISCARDS},
	{0},
};

static const struct rule git_checkout_index_rules[] = {
	{"-f|--force|-u|--reset", .effect = E_DISCARDS},
	{0},
};

static const struct rule git_clean_rules[] = {
	{"-n|--dry-run !--no-dry-run", .effect = E_DRY_RUN},
	{0},
};
static const char git_clean_options[] = "=-e|--exclude";

static const struct rule git_rm_rules[] = {
	{"-n|--dry-run", .effect = E_DRY_RUN},
	{"--cached", .effect = E_GIT_CHANGE},
	{"-f|--force", .effect = E_DISCARDS},
	{"~.|? -r", .effect = E_DISCARDS},
	{0},
};

static const struct rule git_stash_rules[] = {
	{"list|show <secret>", .effect = E_GIT_READ},
	{"drop|clear", .effect = E_DROPS_STASH},
	{0},
};
static const char git_stash_options[] = "=-m|--message";

static const struct rule git_branch_rules[] = {
	{"-D|-M|-C|-f|--force", .effect = E_DROPS_REF},
	{"-d|--delete|-m|--move|-c|-u|--set-upstream-to|--unset-upstream", .effect = E_GIT_CHANGE},
	{"$", .effect = E_GIT_READ},
	{"-l|--list|-a|-r|--merged|--no-merged|--contains", .effect = E_GIT_READ},
	{0},
};
static const char git_branch_options[] = "=--contains|--sort|--format|-u|--points-at";

static const struct rule git_tag_rules[] = {
	{"-d|--delete|-f|--force", .effect = E_DROPS_REF},
	{"$", .effect = E_GIT_READ},
	{"-l|--list|-v|--verify|-n", .effect = E_GIT_READ},
	{0},
};
static const char git_tag_options[] = "=-m|--message|--sort|--contains|--points-at|-u <-F";

static const char git_push_options[] = "=-o|--push-option|--repo !--receive-pack|--exec";

static const struct rule git_fetch_rules[] = {
	{"~ext::*", .effect = E_LOADS_CODE},
	{"~+*:refs/heads/*|+*:main|+*:master", .effect = E_DROPS_REF},
	{"-f|--force ~*:*", .effect = E_DROPS_REF},
	{"-P|--*prune-tags", .effect = E_DROPS_REF}, /* the star keeps --prune from abbreviating it */
	{0},
};
static const char git_fetch_options[] = "=--depth|-j|-s|-X !--upload-pack";

static const char git_clone_options[] =
	"=-b|--branch|--depth|-o|--origin|-c|--config|--filter|--template|-j|--reference !-u|"
	"--upload-pack";

static const struct rule git_remote_rules[] = {
	{"add", .rate = rate_git_remote_add},
	{"rename|prune|update|set-head|set-branches", .effect = E_GIT_CHANGE},
	{"set-url|remove|rm", .effect = E_REDIRECTS_GIT},
	{0},
};

static const struct rule git_reflog_rules[] = {
	{"expire|delete|drop", .effect = E_DROPS_RECOVERY},
	{0},
};

static const struct rule git_gc_rules[] = {
	{"--prune=now|--prune=all|--unpack-unreachable=now|--aggressive", .effect = E_DROPS_RECOVERY},
	{0},
};

static const struct rule git_maintenance_rules[] = {
	{"start|stop|register", .effect = E_SCHEDULES},
	{0},
};

static const struct rule git_merge_file_rules[] = {
	{"-p|--stdout <read>", .effect = E_GIT_READ},
	{0},
};

static const struct rule git_prune_rules[] = {
	{"-n", .effect = E_DRY_RUN},
	{0},
};

static const struct rule git_update_ref_rules[] = {
	{"-l|--list", .effect = E_GIT_READ},
	{0},
};

static const struct rule git_symbolic_ref_rules[] = {
	{"* *", .effect = E_DROPS_REF},
	{"-d|--delete", .effect = E_DROPS_REF},
	{0},
};

static const struct rule git_filter_branch_rules[] = {
	{"--analyze", .effect = E_GIT_READ},
	{0},
};

static const struct rule git_worktree_rules[] = {
	{"list", .effect = E_GIT_READ},
	{"remove -f|--force", .effect = E_DISCARDS},
	{"add -B", .effect = E_DROPS_REF},
	{0},
};
static const char git_worktree_options[] = "=-b|-B";

static const struct rule git_submodule_rules[] = {
	{"foreach <shell>", .effect = E_NONE},
	{"deinit|update -f|--force", .effect = E_DISCARDS},
	{"add * <tracked>", .effect = E_GIT_FETCH},
	{"update|init|sync|deinit|absorbgitdirs|set-branch", .effect = E_GIT_FETCH},
	{"set-url", .effect = E_REDIRECTS_GIT},
	{0},
};

static const struct rule git_bisect_rules[] = {
	{"run <command>", .effect = E_GIT_CHANGE},
	{"log|visualize|view", .effect = E_GIT_READ},
	{0},
};

static const struct rule git_notes_rules[] = {
	{"list|show", .effect = E_GIT_READ},
	{"$", .effect = E_GIT_READ},
	{"remove|prune", .effect = E_DROPS_REF},
	{0},
};

static const struct rule git_lfs_rules[] = {
	{"ls-files|status|env|logs|locks|fsck", .effect = E_GIT_READ},
	{"install|track|untrack|pull|fetch|checkout", .effect = E_GIT_FETCH},
	{"migrate info", .effect = E_GIT_READ},
	{"migrate", .effect = E_REWRITES},
	{"prune", .effect = E_DROPS_RECOVERY},
	{"push", .effect = E_PUSH_UNNAMED},
	{0},
};

static const struct rule git_subtree_rules[] = {
	{"push", .effect = E_PUSH_UNNAMED},
	{0},
};

static const struct rule git_flow_rules[] = {
	{"* delete", .effect = E_DROPS_REF},
	{"* start|list|checkout|diff", .effect = E_GIT_CHANGE},
	{"init", .effect = E_GIT_CHANGE},
	{0},
};

static const struct rule git_init_rules[] = {
	{"--template", .effect = E_LOADS_CODE},
	{0},
};

static const struct rule git_svn_rules[] = {
	{"dcommit|submit|set-tree|branch|tag", .effect = E_REMOTE_CHANGE},
	{"info|log|blame|find-rev", .effect = E_GIT_READ},
	{"fetch|rebase|sync|clone", .effect = E_GIT_FETCH},
	{0},
};

static const struct rule git_annex_rules[] = {
	{"drop|dropunused|uninit", .effect = E_DATA_DELETE},
	{"whereis|info|list|find|status|log", .effect = E_GIT_READ},
	{0},
};

static const struct rule git_town_rules[] = {
	{"ship|submit|ss|merge", .effect = E_REMOTE_CHANGE},
	{"log|ls|ll|smartlog|sl|info", .effect = E_GIT_READ},
	{0},
};

static const struct tool tools[] = {
	{"bfg", .as = "git-filter-branch"},
	{"git", .rate = rate_git, .flags = TOOL_STOPS, .options = git_options},
	{"git-absorb", .effect = E_GIT_CHANGE},
	{"git-add", .effect = E_GIT_CHANGE, .operands = "<secret>"},
	{"git-am", .as = "git-merge"},
	{"git-annex", .rules = git_annex_rules},
	{"git-annotate", .as = "git-diff"},
	{"git-apply", .effect = E_GIT_CHANGE, .rules = git_apply_rules},
	{"git-archive", .rate = rate_git_archive, .effect = E_GIT_READ, .operands = "<secret>",
	 .options = git_format_patch_options},
	{"git-authors", .effect = E_GIT_READ},
	{"git-backfill", .effect = E_GIT_CHANGE},
	{"git-bisect", .effect = E_GIT_CHANGE, .rules = git_bisect_rules},
	{"git-blame", .as = "git-diff"},
	{"git-branch", .effect = E_GIT_CHANGE, .rules = git_branch_rules,
	 .flags = TOOL_ABBREVIATES, .options = git_branch_options},
	{"git-branchless", .as = "git-town"},
	{"git-bugreport", .effect = E_GIT_CHANGE},
	{"git-bundle", .as = "git-format-patch"},
	{"git-cat-file", .as = "git-diff"},
	{"git-changelog", .effect = E_GIT_CHANGE},
	{"git-check-attr", .effect = E_GIT_READ},
	{"git-check-ignore", .effect = E_GIT_READ},
	{"git-check-mailmap", .effect = E_GIT_READ},
	{"git-check-ref-format", .effect = E_GIT_READ},
	{"git-checkout", .rate = rate_git_checkout, .flags = TOOL_ABBREVIATES,
	 .runs = RUNS_GIT_HOOKS, .options = git_checkout_options},
	{"git-checkout-index", .effect = E_GIT_CHANGE, .rules = git_checkout_index_rules,
	 .options = ">--prefix"},
	{"git-cherry", .effect = E_GIT_READ},
	{"git-cherry-pick", .as = "git-merge"},
	{"git-clean", .effect = E_GIT_CLEAN, .rules = git_clean_rules,
	 .flags = TOOL_ABBREVIATES | TOOL_HELP, .options = git_clean_options},
	{"git-clear", .effect = E_DROPS_REF},
	{"git-clear-soft", .effect = E_DROPS_REF},
	{"git-cliff", .effect = E_GIT_READ},
	{"git-clone", .rate = rate_git_clone, .flags = TOOL_ABBREVIATES,
	 .options = git_clone_options},
	{"git-column", .effect = E_GIT_READ},
	{"git-commit", .effect = E_GIT_CHANGE, .rules = git_commit_rules,
	 .flags = TOOL_ABBREVIATES | TOOL_DRY_RUN, .runs = RUNS_GIT_HOOKS,
	 .options = git_commit_options},
	{"git-commit-graph", .effect = E_GIT_CHANGE},
	{"git-commit-tree", .effect = E_GIT_CHANGE},
	{"git-commits-since", .effect = E_GIT_READ},
	{"git-config", .rate = rate_git_config, .options = "=-f|--file|--type|--default"},
	{"git-contrib", .effect = E_GIT_READ},
	{"git-count", .effect = E_GIT_READ},
	{"git-count-objects", .effect = E_GIT_READ},
	{"git-credential", .effect = E_SHOWS_SECRET},
	{"git-credential-cache", .effect = E_SHOWS_SECRET},
	{"git-credential-osxkeychain", .effect = E_SHOWS_SECRET},
	{"git-credential-store", .effect = E_SHOWS_SECRET},
	{"git-daemon", .effect = E_EXPOSES},
	{"git-delete-branch", .effect = E_DROPS_REF},
	{"git-delete-merged-branches", .effect = E_DROPS_REF},
	{"git-delete-submodule", .effect = E_DROPS_REF},
	{"git-delete-tag", .effect = E_DROPS_REF},
	{"git-describe", .effect = E_GIT_READ},
	{"git-diagnose", .effect = E_GIT_CHANGE},
	{"git-diff", .rate = rate_git_show, .options = git_diff_options},
	{"git-diff-files", .as = "git-diff"},
	{"git-diff-index", .as = "git-diff"},
	{"git-diff-tree", .as = "git-diff"},
	{"git-difftool", .effect = E_INTERACTIVE, .options = "!-x|--extcmd"},
	{"git-effort", .effect = E_GIT_READ},
	{"git-fame", .effect = E_GIT_READ},
	{"git-fast-export", .as = "git-format-patch"},
	{"git-fast-import", .as = "git-filter-branch"},
	{"git-fetch", .effect = E_GIT_FETCH, .rules = git_fetch_rules,
	 .flags = TOOL_ABBREVIATES | TOOL_DRY_RUN, .runs = RUNS_GIT_HOOKS,
	 .options = git_fetch_options},
	{"git-filter-branch", .effect = E_REWRITES, .rules = git_filter_branch_rules,
	 .flags = TOOL_DRY_RUN | TOOL_HELP},
	{"git-filter-repo", .as = "git-filter-branch"},
	{"git-flow", .rules = git_flow_rules},
	{"git-fmt-merge-msg", .effect = E_GIT_READ},
	{"git-for-each-ref", .effect = E_GIT_READ},
	{"git-format-patch", .effect = E_GIT_CHANGE, .operands = "<secret>",
	 .options = git_format_patch_options},
	{"git-fsck", .effect = E_GIT_READ},
	{"git-gc", .effect = E_GIT_CHANGE, .rules = git_gc_rules, .flags = TOOL_ABBREVIATES},
	{"git-get-tar-commit-id", .effect = E_GIT_READ},
	{"git-grep", .rate = rate_git_show, .flags = TOOL_ABBREVIATES, .options = git_grep_options},
	{"git-hash-object", .effect = E_GIT_READ, .operands = "<read>"},
	{"git-help", .effect = E_GIT_READ},
	{"git-http-push", .as = "git-send-email"},
	{"git-ignore", .effect = E_GIT_CHANGE},
	{"git-info", .effect = E_GIT_READ},
	{"git-init", .effect = E_GIT_CHANGE, .rules = git_init_rules},
	{"git-instaweb", .effect = E_EXPOSES},
	{"git-interpret-trailers", .effect = E_GIT_READ, .operands = "!--in-place <read>"},
	{"git-last-modified", .effect = E_GIT_READ},
	{"git-lfs", .rules = git_lfs_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"git-local-commits", .effect = E_GIT_READ},
	{"git-log", .as = "git-diff"},
	{"git-ls-files", .rate = rate_git_names},
	{"git-ls-remote", .effect = E_QUERIES, .flags = TOOL_ABBREVIATES,
	 .options = git_ls_remote_options},
	{"git-ls-tree", .effect = E_GIT_READ},
	{"git-mailinfo", .effect = E_GIT_CHANGE},
	{"git-mailsplit", .effect = E_GIT_CHANGE},
	{"git-maintenance", .effect = E_GIT_CHANGE, .rules = git_maintenance_rules},
	{"git-merge", .effect = E_GIT_CHANGE, .rules = git_merge_rules, .flags = TOOL_ABBREVIATES,
	 .runs = RUNS_GIT_HOOKS, .options = git_merge_options},
	{"git-merge-base", .effect = E_GIT_READ},
	{"git-merge-file", .effect = E_GIT_CHANGE, .operands = "<tracked>",
	 .rules = git_merge_file_rules},
	{"git-merge-tree", .effect = E_GIT_READ},
	{"git-mergetool", .as = "git-difftool"},
	{"git-mktag", .effect = E_GIT_CHANGE},
	{"git-mktree", .effect = E_GIT_CHANGE},
	{"git-multi-pack-index", .effect = E_GIT_CHANGE},
	{"git-mv", .effect = E_GIT_CHANGE, .operands = "<tracked>"},
	{"git-name-rev", .effect = E_GIT_READ},
	{"git-notes", .effect = E_GIT_CHANGE, .rules = git_notes_rules},
	{"git-obliterate", .effect = E_DROPS_REF},
	{"git-p4", .as = "git-svn"},
	{"git-pack-refs", .effect = E_GIT_CHANGE},
	{"git-patch-id", .effect = E_GIT_READ},
	{"git-prune", .effect = E_DROPS_RECOVERY, .rules = git_prune_rules, .flags = TOOL_DRY_RUN},
	{"git-prune-packed", .as = "git-prune"},
	{"git-pull", .as = "git-fetch"},
	{"git-push", .rate = rate_git_push, .flags = TOOL_ABBREVIATES, .runs = RUNS_GIT_HOOKS,
	 .options = git_push_options},
	{"git-quick-stats", .effect = E_GIT_READ},
	{"git-range-diff", .effect = E_GIT_READ},
	{"git-read-tree", .effect = E_GIT_CHANGE, .rules = git_checkout_index_rules},
	{"git-rebase", .effect = E_GIT_CHANGE, .rules = git_rebase_rules,
	 .flags = TOOL_ABBREVIATES, .runs = RUNS_GIT_HOOKS, .options = git_rebase_options},
	{"git-reflog", .effect = E_GIT_READ, .rules = git_reflog_rules, .flags = TOOL_DRY_RUN},
	{"git-refs", .effect = E_GIT_READ, .operands = "verify|list|exists"},
	{"git-remote", .effect = E_GIT_READ, .rules = git_remote_rules},
	{"git-repack", .as = "git-gc"},
	{"git-replace", .as = "git-update-ref"},
	{"git-request-pull", .effect = E_GIT_READ},
	{"git-rerere", .effect = E_GIT_CHANGE},
	{"git-reset", .effect = E_GIT_CHANGE, .rules = git_reset_rules,
	 .flags = TOOL_ABBREVIATES | TOOL_HELP},
	{"git-reset-file", .effect = E_DROPS_REF},
	{"git-restore", .effect = E_DISCARDS, .rules = git_restore_rules,
	 .flags = TOOL_ABBREVIATES | TOOL_HELP, .options = git_restore_options},
	{"git-rev-list", .effect = E_GIT_READ},
	{"git-rev-parse", .rate = rate_git_rev_parse},
	{"git-revert", .as = "git-merge"},
	{"git-rm", .effect = E_GIT_CHANGE, .operands = "<tracked>", .rules = git_rm_rules,
	 .flags = TOOL_ABBREVIATES},
	{"git-root", .effect = E_GIT_READ},
	{"git-send-email", .effect = E_UPLOADS, .flags = TOOL_DRY_RUN},
	{"git-send-pack", .as = "git-send-email"},
	{"git-shortlog", .effect = E_GIT_READ},
	{"git-show", .as = "git-diff"},
	{"git-show-branch", .effect = E_GIT_READ},
	{"git-show-index", .effect = E_GIT_READ},
	{"git-show-merged-branches", .effect = E_GIT_READ},
	{"git-show-ref", .effect = E_GIT_READ},
	{"git-show-tree", .effect = E_GIT_READ},
	{"git-show-unmerged-branches", .effect = E_GIT_READ},
	{"git-sizer", .effect = E_GIT_READ},
	{"git-sparse-checkout", .as = "git-notes"},
	{"git-stage", .as = "git-add"},
	{"git-standup", .effect = E_GIT_READ},
	{"git-stash", .effect = E_GIT_CHANGE, .rules = git_stash_rules,
	 .options = git_stash_options},
	{"git-status", .rate = rate_git_names},
	{"git-stripspace", .effect = E_GIT_READ},
	{"git-submodule", .effect = E_GIT_READ, .rules = git_submodule_rules},
	{"git-subtree", .effect = E_GIT_CHANGE, .rules = git_subtree_rules},
	{"git-summary", .effect = E_GIT_READ},
	{"git-svn", .rules = git_svn_rules, .flags = TOOL_DRY_RUN},
	{"git-switch", .effect = E_GIT_CHANGE, .rules = git_switch_rules,
	 .flags = TOOL_ABBREVIATES, .runs = RUNS_GIT_HOOKS, .options = git_switch_options},
	{"git-symbolic-ref", .effect = E_GIT_READ, .rules = git_symbolic_ref_rules},
	{"git-tag", .effect = E_GIT_CHANGE, .rules = git_tag_rules, .flags = TOOL_ABBREVIATES,
	 .options = git_tag_options},
	{"git-town", .rules = git_town_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"git-undo", .effect = E_DROPS_REF},
	{"git-update-index", .effect = E_GIT_CHANGE},
	{"git-update-ref", .effect = E_DROPS_REF, .rules = git_update_ref_rules},
	{"git-var", .effect = E_GIT_READ},
	{"git-verify-commit", .effect = E_GIT_READ},
	{"git-verify-pack", .effect = E_GIT_READ},
	{"git-verify-tag", .effect = E_GIT_READ},
	{"git-version", .effect = E_GIT_READ},
	{"git-whatchanged", .as = "git-diff"},
	{"git-worktree", .effect = E_GIT_CHANGE, .rules = git_worktree_rules,
	 .flags = TOOL_ABBREVIATES, .options = git_worktree_options},
	{"git-write-tree", .effect = E_GIT_CHANGE},
	{"gitk", .effect = E_GIT_READ},
	{"gt", .as = "git-town"},
	{"tig", .effect = E_GIT_READ},
	{"yadm", .as = "git"},
};
// clang-format on

const struct family family_git = {tools, ARRAY_LEN(tools)};
