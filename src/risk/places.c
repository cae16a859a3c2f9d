#include "risk/places.h"

#include <fnmatch.h>

#include "base/path.h"

enum {
	NAME_BYTES = 64,
};

/* All lists are in lower case: some file systems ignore case. */
static const char sinks[] = "null|zero|stdout|stderr|stdin|tty|fd/*|random|urandom|full";
static const char temporary[] = "/tmp|/var/tmp|/private/tmp|/private/var/tmp|/dev/shm";
static const char system_folders[] =
	"etc|usr|bin|sbin|lib|lib32|lib64|libexec|boot|var|opt|sys|proc|run|srv|snap|nix|efi|dev|"
	"system|library|applications|private|cores";
/* Output wherever it is. */
static const char generated[] =
	"node_modules|__pycache__|.*_cache|.*-cache|.cache|.next|.nuxt|.output|.svelte-kit|"
	".turbo|.vite|.angular|.astro|.docusaurus|.expo|.nx|.tox|.nox|.venv*|.eggs|*.egg-info|"
	".gradle|.build|.nyc_output|.dart_tool|.stack-work|.hypothesis|.ipynb_checkpoints|"
	".terraform|.serverless|.tmp|.temp|.coverage*|.eslintcache|.ds_store|.pnpm-store|"
	"bower_components|deriveddata|cmakefiles|cmake-build-*|dist-newstyle|htmlcov|zig-cache|"
	"zig-out|bazel-*|storybook-static|playwright-report|test-results|test-output|*.xcresult|"
	"*.dsym|_build|_site|*.tsbuildinfo|.benchmarks|lcov-report|autom4te.cache|"
	"elm-stuff|.elixir_ls|.cxx|.bloop|.metals|.deps|.libs|.jekyll-*|.phpunit.*cache|"
	"allure-re*|testresults|xcuserdata|.swc|.rpt2*";
/* Output, unless it lies among the sources. */
static const char usually_generated[] =
	"build|build-*|build_*|builddir|dist|dist-*|out|output|target|obj|coverage|tmp|temp|"
	"cache|venv|vendor|pods|deps|generated|logs|artifacts|tmp-*|tmp_*|temp-*|temp_*";
static const char leftovers[] =
	"*.o|*.obj|*.a|*.so|*.pyc|*.pyo|*.class|*.log|*.tmp|*.temp|*.bak|*.orig|*.rej|*.swp|"
	"*.swo|*~|*.out|*.pid|*.gcda|*.gcno|*.profraw|*.aux|*.map|*.lock|*-lock.json|*-lock.yaml|"
	"thumbs.db|cmakecache.txt|._*";
static const char home_caches[] =
	".cache/*|.npm/_cacache*|.npm/_npx*|.npm/_logs*|library/caches/*|.gradle/caches*|"
	"library/developer/xcode/deriveddata*|.m2/repository/*|.cargo/registry*|go/pkg/*";
static const char home_startup[] =
	".bashrc*|.bash_profile|.bash_*|.profile|.zshrc|.zshenv|.exports|.functions|"
	".zprofile|.zlogin|.zlogout|.cshrc|.tcshrc|.kshrc|.login|.xinitrc|.xprofile|.xsession*|"
	".inputrc|.vimrc|.gitconfig|.tmux.conf|.pam_environment|.curlrc|.wgetrc|.gdbinit|.emacs*|"
	".oh-my-zsh|.zsh*|.aliases|.forward|.rhosts|.yarnrc*|.pip|bin";
static const char home_startup_trees[] =
	".config/fish*|.config/autostart*|.config/systemd*|.config/environment.d*|"
	".config/git/*|.config/zsh*|.config/nvim/*.lua|.config/nvim/*.vim|.vim/*.vim|"
	".*/startup/*|.*/hooks/*|.local/share/applications/*|.config/pip/*|.config/powershell*|"
	".config/nushell*|.cargo/config*|.cargo/bin/*|.local/bin/*|.local/share/systemd*|"
	"library/launchagents*|*/sitecustomize.py|*/usercustomize.py|*.pth|*/start?menu/*|"
	"*powershell/*profile.ps1";
static const char agent_folders[] =
	".claude|.agents|.codex|.cursor|.gemini|.aider*|.continue|.windsurf|.codeium|.opencode|"
	".copilot|.kiro|.cline|.pi|.amp|.factory|.qwen|.roo|.kilocode|.amazonq|.augment|.trae|"
	".junie|.goose|.claude.json|.mcp.json|opencode.json*";
static const char agent_controls[] = "|/settings*|/config*|/hooks*|/mcp*|/plugins*|/rules*|"
				     "/*/settings*|/*/extensions*|/*/hooks*|/?";

const char *place_join(struct rater *rater, const char *base, const char *path)
{
	char *text = arena_join(&rater->arena, *path == '/' ? "" : base, "/", path);
	size_t len = 0;
	for (const char *at = text; *at;) {
		at += *at == '/';
		size_t name = 0;
		while (at[name] && at[name] != '/') {
			name++;
		}
		if (name == 2 && at[0] == '.' && at[1] == '.') {
			while (len > 0 && text[--len] != '/') {
			}
		} else if (name > 1 || (name == 1 && *at != '.')) {
			text[len] = '/';
			memmove(text + len + 1, at, name);
			len += name + 1;
		}
		at += name;
	}
	text[len] = '\0';
	return len > 0 ? text : "/";
}

/* Past the expansion that is spelt at `at`. */
static const char *skip_spelling(const char *at)
{
	const char *closer = *at == '`' ? "`" : at[1] == '(' ? ")" : at[1] == '{' ? "}" : NULL;
	if (!closer) {
		return at + 1 + MAX(name_length(at + 1), at[1] != '\0');
	}
	at += 1 + strcspn(at + 1, closer);
	return at + strspn(at, closer);
}

const char *place_resolve(struct rater *rater, const char *base, const struct value *path)
{
	size_t len = strlen(path->text);
	/* Classing a path compares it with many names. */
	rater_spend(rater, 200 + 10 * len + strlen(base));
	if (path->known == len) {
		return place_join(rater, base, path->text);
	}
	char *text = arena_text(&rater->arena, path->text, len);
	char *end = text + path->known;
	for (const char *at = path->text + path->known; *at;) {
		bool unknown = *at == '$' || *at == '`';
		*end++ = (char)(unknown ? '*' : *at);
		at = unknown ? skip_spelling(at) : at + 1;
	}
	*end = '\0';
	return place_join(rater, base, text);
}

const char *place_portable(struct rater *rater, const char *path)
{
	if (!match("?:\\*|?:/*|\\\\*", path) &&
	    !(match("/?:/*", rater->workspace) && strchr(path, '\\'))) {
		return path;
	}
	char *text = arena_join(&rater->arena, path[1] == ':' ? "/" : "", path, "");
	for (char *at = strchr(text, '\\'); at; at = strchr(at, '\\')) {
		*at = '/';
	}
	return text;
}

/* What follows `folder` in `path`, or NULL. */
static const char *below(const char *folder, const char *path)
{
	if (!path_contains(folder, path)) {
		return NULL;
	}
	path += strlen(folder);
	return path + (*path == '/');
}

static const char *next_name(const char *name)
{
	name += strcspn(name, "/");
	return name + (*name == '/');
}

const char *place_below_home(const struct rater *rater, const char *path)
{
	const char *rest = rater->home[1] ? below(rater->home, path) : NULL;
	if (rest) {
		return rest;
	}
	path += match_bytes("/?:", path, strnlen(path, 3)) ? 3 : 0;
	const char *top = path + (*path == '/');
	if (match_bytes("root", top, strcspn(top, "/"))) {
		return next_name(top);
	}
	return match_bytes("home|Users|users", top, strcspn(top, "/")) ? next_name(next_name(top))
								       : NULL;
}

bool place_may_be(const char *choices, const char *name, bool glob)
{
	size_t len = strcspn(name, "/");
	if (match_bytes(choices, name, len)) {
		return true;
	}
	/* A pattern with a star before its second letter says nothing about what it is after. */
	if (!glob || len >= NAME_BYTES || *name == '*' || (is_letter(*name) && name[1] == '*') ||
	    strcspn(name, "*?[") >= len) {
		return false;
	}
	char pattern[NAME_BYTES] = {0};
	memcpy(pattern, name, len);
	for (const char *at = choices; *at; at += *at == '|') {
		char sample[NAME_BYTES] = {0};
		bool whole = *at != '*';
		for (size_t used = 0; *at && *at != '|'; at++) {
			if (*at != '*' && used + 1 < sizeof(sample)) {
				sample[used++] = *at;
			}
		}
		if (whole && fnmatch(pattern, sample, FNM_PERIOD) == 0) {
			return true;
		}
	}
	return false;
}

bool place_in_workspace(enum place place)
{
	return place == PLACE_WORKSPACE || place == PLACE_WORKSPACE_ROOT || place == PLACE_BUILD;
}

bool place_holds_controls(const struct rater *rater, const char *path)
{
	const struct strlist *own = rater->context->own_folders;
	for (size_t i = 0; own && i < own->count; i++) {
		if (path_contains(path, own->items[i])) {
			return true;
		}
	}
	return false;
}

static bool is_controls(const struct rater *rater, const char *path, const char *lower)
{
	const struct strlist *own = rater->context->own_folders;
	for (size_t i = 0; own && i < own->count; i++) {
		if (path_contains(own->items[i], path)) {
			return true;
		}
	}
	return strstr(lower, "dsh") &&
	       match("*/.config/dsh-console|*/.config/dsh-console/*|*/.local/state/dsh-console|"
		     "*/.local/state/dsh-console/*|*/.local/bin/dsh*|/usr/*/dsh|"
		     "/usr/*/dsh-console|/opt/*/bin/dsh*|*/lib/node_modules/@deepseek-ai/dsh*",
		     lower);
}

/* Places that are special in any folder. PLACE_UNRESOLVED if there is none. */
static enum place hidden_place(const char *names, bool glob)
{
	for (const char *name = names; *name; name = next_name(name)) {
		const char *rest = name + strcspn(name, "/");
		if (*name != '.' && *name != 'o') {
			continue;
		}
		if (place_may_be(".git", name, glob)) {
			return match("/hooks*|/config|/info/attributes", rest) ? PLACE_STARTUP
			       : match("/*.lock|/info/exclude|/commit_editmsg", rest) ? PLACE_BUILD
										      : PLACE_GIT;
		}
		if (place_may_be(".dsh", name, glob)) {
			return PLACE_CONTROLS;
		}
		if (place_may_be(agent_folders, name, false) && match(agent_controls, rest)) {
			return PLACE_AGENT;
		}
		if (place_may_be(".husky|.githooks", name, false) ||
		    match(".vscode/tasks.json|.vscode/mcp.json", name)) {
			return PLACE_STARTUP;
		}
		if (place_may_be(".hg|.svn|.jj", name, false)) {
			return PLACE_GIT;
		}
	}
	return PLACE_UNRESOLVED;
}

/* A last component that matches everything stands for the folder itself. */
static bool is_everything(const char *names)
{
	return names[strspn(names, "*?./[!^]")] == '\0';
}

static enum place workspace_place(const char *names)
{
	bool among_sources = false;
	if (is_everything(names)) {
		return PLACE_WORKSPACE_ROOT;
	}
	for (const char *name = names; *name; name = next_name(name)) {
		if (place_may_be(generated, name, false) ||
		    (!among_sources && place_may_be(usually_generated, name, false))) {
			return PLACE_BUILD;
		}
		if (match("bin/debug|bin/release|bin/debug/*|bin/release/*", name)) {
			return PLACE_BUILD;
		}
		among_sources |= place_may_be("src|lib|internal|pkg|cmd", name, false);
	}
	return match(leftovers, path_name(names)) ? PLACE_BUILD : PLACE_WORKSPACE;
}

static enum place home_place(const char *names, bool glob)
{
	if (is_everything(names)) {
		return PLACE_ROOT;
	}
	if (place_may_be(agent_folders, names, false) && !match("*/projects/*|*/plans/*", names)) {
		return PLACE_AGENT;
	}
	if (place_may_be(home_startup, names, glob) ||
	    match_bytes(".*rc", names, strcspn(names, "/")) || match(home_startup_trees, names)) {
		return PLACE_STARTUP;
	}
	if (match(".config/opencode*|.config/amp*|.config/claude*|"
		  ".config/github-copilot*|.config/goose*|.config/crush*",
		  names)) {
		return PLACE_AGENT;
	}
	return match(home_caches, names) && !is_everything(next_name(names)) ? PLACE_CACHE
									     : PLACE_HOME;
}

static enum place temporary_place(const char *lower)
{
	for (const char *end = next_name(lower + 1); end - lower < NAME_BYTES;
	     end = next_name(end)) {
		if (match_bytes(temporary, lower, (size_t)(end - lower) - (end[-1] == '/'))) {
			return is_everything(end) || strcmp(end, SOME_FILES) == 0 ? PLACE_TEMP_ROOT
										  : PLACE_TEMP;
		}
		if (*end == '\0') {
			break;
		}
	}
	return match("/var/folders/*/t/?*|/private/var/folders/*/t/?*", lower) ? PLACE_TEMP
									       : PLACE_UNRESOLVED;
}

static enum place system_place(const char *lower, bool glob)
{
	const char *top = lower + 1;
	if (str_starts(lower, "/dev/")) {
		return match(sinks, lower + 5)           ? PLACE_SINK
		       : match("tcp/*|udp/*", lower + 5) ? PLACE_NETWORK
							 : PLACE_DEVICE;
	}
	if (is_everything(top)) {
		return PLACE_ROOT;
	}
	if (place_may_be(system_folders, top, glob)) {
		return is_everything(next_name(top)) ? PLACE_ROOT : PLACE_SYSTEM;
	}
	return PLACE_OUTSIDE;
}

enum place place_of(struct rater *rater, const char *path, bool glob)
{
	const char *lower = arena_lower(&rater->arena, path);
	if (is_controls(rater, path, lower)) {
		return PLACE_CONTROLS;
	}
	const char *in_home = place_below_home(rater, path);
	const char *inside = below(rater->workspace, path);
	/* A workspace as wide as the home folder does not make all of that ordinary. */
	const char *workspace_in_home = place_below_home(rater, rater->workspace);
	bool wide = !rater->workspace[1] || (workspace_in_home && !*workspace_in_home) ||
		    place_may_be("etc|usr|var|opt", path_name(rater->workspace), false);
	enum place place = hidden_place(lower + (inside ? inside - path : 1), glob);
	if (place != PLACE_UNRESOLVED) {
		return place;
	}
	if (inside && !wide) {
		return workspace_place(lower + (inside - path));
	}
	if (!inside && path_contains(path, rater->workspace) &&
	    temporary_place(lower) != PLACE_TEMP_ROOT) {
		return PLACE_ROOT;
	}
	if (in_home) {
		place = home_place(lower + (in_home - path), glob);
		return place == PLACE_HOME && inside ? workspace_place(lower + (inside - path))
						     : place;
	}
	place = temporary_place(lower);
	return place != PLACE_UNRESOLVED ? place : system_place(lower, glob);
}
