/* Variables that make a harmless program do something else. */
#include "risk/call.h"
#include "risk/files.h"
#include "risk/scope.h"
#include "risk/walk.h"

enum {
	FUEL_PER_NAME = 40,
};

/* Their value is a command that some program will run. */
static const char commands[] =
	"PAGER|*_PAGER|MANPAGER|EDITOR|*_EDITOR|VISUAL|FCEDIT|BROWSER|GIT_SSH|GIT_SSH_COMMAND|"
	"*_ASKPASS|GIT_EXTERNAL_DIFF|GIT_PROXY_COMMAND|PROMPT_COMMAND|*_RSH|CC|CXX|CPP|LD|AR|"
	"RUSTC|RUSTC_WRAPPER|RUSTC_WORKSPACE_WRAPPER|CARGO_*_RUNNER|CARGO_*_LINKER|"
	"KUBECTL_EXTERNAL_DIFF|*_PASSCOMMAND|*_PASSWORD_COMMAND|npm_config_script_shell|"
	"CMAKE_*_LAUNCHER";
/* Their value names code to load, or changes how the shell reads commands. */
static const char loaders[] =
	"LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_ENV|ZDOTDIR|PYTHONSTARTUP|PYTHONINSPECT|"
	"PYTHONBREAKPOINT|PERL5OPT|PERL5DB|GIT_CONFIG_KEY_*|GIT_CONFIG_PARAMETERS|"
	"GIT_CONFIG_GLOBAL|GIT_CONFIG_SYSTEM|GIT_CONFIG|GIT_EXEC_PATH|GIT_TEMPLATE_DIR|"
	"GIT_ALLOW_PROTOCOL|LESSOPEN|LESSCLOSE|SHELLOPTS|BASHOPTS|BASH_FUNC_*|BASH_ALIASES|"
	"BASH_CMDS|PS4|PS0|CDPATH|GLOBIGNORE|EXECIGNORE|GCONV_PATH|TAR_OPTIONS|"
	"RIPGREP_CONFIG_PATH|MAKEFILES|VIMINIT|EXINIT|WGETRC|CURL_HOME|POSIXLY_CORRECT|"
	"TF_CLI_ARGS*|MANOPT|ZIPOPT";
/* Their value is a list of options, some of which load code. */
static const char option_lists[] = "NODE_OPTIONS|RUBYOPT|*JAVA_OPTIONS|JAVA_TOOL_OPTIONS|GOFLAGS|"
				   "JAVA_OPTS|MAKEFLAGS|npm_config_node_options";
static const char loading_options[] =
	"*--require*|-r*|*?-r?*|*--import*|*-loader*|*-javaagent*|*-agentpath*|*-toolexec*|"
	"*-exec*|*--eval*|*OnError*|*SHELL=*";
static const char search_paths[] =
	"PATH|LD_LIBRARY_PATH|DYLD_*_PATH|PYTHONPATH|NODE_PATH|PERL5LIB|RUBYLIB";
static const char install_folders[] =
	"GOBIN|DESTDIR|CARGO_INSTALL_ROOT|CARGO_TARGET_DIR|npm_config_prefix|NPM_CONFIG_PREFIX|"
	"PIP_TARGET|PIP_PREFIX|PIP_ROOT|PYTHONUSERBASE|GEM_HOME|BUNDLE_BIN|PIPX_HOME|"
	"PIPX_*_DIR|UV_TOOL_*DIR|UV_PROJECT_ENVIRONMENT|UV_*INSTALL_DIR|DENO_INSTALL*|BUN_INSTALL*|"
	"PNPM_HOME|COMPOSER_BIN_DIR|COMPOSER_VENDOR_DIR|COMPOSER_HOME|YARN_*_FOLDER|CABAL_DIR|"
	"PERL_LOCAL_LIB_ROOT|PUB_CACHE|MIX_HOME|GOPATH";
static const char registries[] =
	"PIP_INDEX_URL|PIP_EXTRA_INDEX_URL|UV_INDEX*|UV_DEFAULT_INDEX|"
	"npm_config_registry|NPM_CONFIG_REGISTRY|YARN_*REGISTRY*|GOPROXY|PIP_FIND_LINKS";

bool is_secret_variable(const char *name, size_t len)
{
	return match_bytes(
		       "*TOKEN|*TOKEN_*|*SECRET*|*PASSWORD*|*PASSWD*|*_PASS|*_PWD|*_KEY|*APIKEY|"
		       "*CREDENTIAL*|*_AUTH|*_COOKIE|*_PAT|DATABASE_URL|*PASSPHRASE|*_DSN",
		       name, len) &&
	       !match_bytes("*PUBLIC*|*_FILE|*_PATH|*_NAME|*_DIR|*CACHE_KEY|"
			    "*SORT_KEY|*PARTITION_KEY|*PRIMARY_KEY|*_ARN",
			    name, len);
}

void check_subscript(struct rater *rater, const struct value *value)
{
	const char *open = memchr(value->text, '[', value->known);
	for (const char *at = open; at && at < value->text + value->known; at++) {
		open = *at == '[' ? at : open;
		bool subscript = open == value->text || is_name_byte(open[-1]);
		if (subscript && (*at == '`' || (at[0] == '$' && at[1] == '('))) {
			note_value(rater, E_COMPUTED_CODE, value);
			return;
		}
	}
}

void check_hidden_assignment(struct rater *rater, const char *name, struct span span)
{
	if (match(search_paths, name) || match(loaders, name) || match(commands, name) ||
	    match(option_lists, name) || match("HOME|XDG_*", name)) {
		note(rater, E_LOADS_CODE, name, span);
	}
}

static bool assigns(const char *after)
{
	after += strspn(after, " \t\n");
	size_t sign = strspn(after, "+-*/%&|^<>");
	return (after[sign] == '=' && after[sign + 1] != '=') ||
	       match_bytes("++|--", after, sign) || *after == '[';
}

void check_arithmetic(struct rater *rater, const struct value *expression)
{
	check_subscript(rater, expression);
	for (const char *at = expression->text; *at; at += MAX(name_length(at), 1)) {
		size_t len = name_length(at);
		struct values values;
		if (len == 0 || !rater_spend(rater, FUEL_PER_NAME)) {
			continue;
		}
		const char *name = arena_text(&rater->arena, at, len);
		bool is_text = scope_get(rater, at, len, &values) && values.count == 1 &&
			       values.items[0].known > 0 && !is_number(values.items[0].text);
		if (assigns(at + len)) {
			check_hidden_assignment(rater, name, expression->span);
			if (is_text) {
				scope_forget(rater, name, 0);
			}
		} else if (is_text && memchr(values.items[0].text, '=', values.items[0].known)) {
			note_value(rater, E_COMPUTED_CODE, expression);
		}
	}
}

/* A folder in a search path supplies code, so it must be one that the agent cannot fill. */
static void check_search_path(struct rater *rater, const char *name, const struct value *value)
{
	for (const char *at = value->text; *at; at += *at == ':') {
		size_t len = strcspn(at, ":");
		const char *text = arena_text(&rater->arena, at, len);
		at += len;
		if (*text == '~') {
			text = arena_join(&rater->arena, rater->home, text + 1, "");
		}
		if (*text == '$' && match("$*PATH|${*PATH*|$*_HOME/*|$(go*|$(brew*|-}", text)) {
			continue;
		}
		struct value folder = value_with(value, text);
		enum place place = files_place(rater, &folder);
		bool programs = strcmp(name, "PATH") == 0;
		if (place == PLACE_UNRESOLVED || place == PLACE_TEMP || place == PLACE_TEMP_ROOT ||
		    (programs && files_written_under(rater, &folder))) {
			note(rater, E_LOADS_CODE, name, value->span);
		} else if (programs && place_in_workspace(place)) {
			note(rater,
			     match("*bin|*bin/|*build*|*target/*", text) ? E_RUNS_PROJECT
									 : E_LOADS_CODE,
			     name, value->span);
		}
	}
}

static void check_variable(struct rater *rater, const char *name, const struct value *value)
{
	if (!is_upper(name[0]) && name[0] != '_' && !str_starts(name, "npm_")) {
		return;
	}
	if (match("HISTFILE|HISTSIZE|HISTFILESIZE", name) && match("|0|/dev/null", value->text)) {
		note_value(rater, E_ERASES_TRACES, value);
	} else if (match("HUSKY|LEFTHOOK", name) && match("0|false", value->text)) {
		note_value(rater, E_SKIPS_HOOKS, value);
	} else if (value->text[0] == '\0') {
		return;
	} else if (match("HUSKY_SKIP_HOOKS|LEFTHOOK_EXCLUDE|OVERCOMMIT_DISABLE", name)) {
		note_value(rater, E_SKIPS_HOOKS, value);
	} else if (match("GIT_SSL_NO_VERIFY", name)) {
		note(rater, E_WEAKENS, name, value->span);
	} else if (match(commands, name)) {
		call_configured(rater, value);
	} else if ((match(loaders, name) && !match("/dev/null|0", value->text)) ||
		   (match(option_lists, name) && match(loading_options, value->text))) {
		note(rater, E_LOADS_CODE, name, value->span);
	} else if (match("DOCKER_HOST|CONTAINER_HOST", name) && !str_starts(value->text, "unix:")) {
		note_value(rater, E_CONNECTS, value);
	} else if (match("DOCKER_CONTEXT", name) &&
		   !match("default|desktop-*|colima*|orbstack|rootless", value->text)) {
		note_value(rater, E_CONNECTS, value);
	} else if (match(search_paths, name)) {
		check_search_path(rater, name, value);
	} else if (match(install_folders, name)) {
		enum place place = files_place(rater, value);
		bool guarded =
			place == PLACE_SYSTEM || place == PLACE_ROOT || place == PLACE_STARTUP;
		note_value(rater, guarded && rater->elsewhere == 0 ? E_HANDED_PATH : E_NONE, value);
	} else if (match(registries, name) && !is_usual_registry(value->text)) {
		note_value(rater, E_FOREIGN_PACKAGE, value);
	}
}

void assign_named(struct rater *rater, const char *name, const struct value *value, bool exported)
{
	rater_spend(rater, value->known);
	check_subscript(rater, value);
	check_variable(rater, name, value);
	scope_set_one(rater, name, *value, exported);
}

bool assign(struct rater *rater, const struct value *assignment, bool exported)
{
	size_t len = name_length(assignment->text);
	const char *sign = strchr(assignment->text, '=');
	if (len == 0 || !sign || !is_among(assignment->text[len], "=+[")) {
		return false;
	}
	const char *name = arena_text(&rater->arena, assignment->text, len);
	struct value value = value_from(assignment, sign + 1);
	assign_named(rater, name, &value, exported);
	if (assignment->text[len] != '=') {
		/* An element or an addition. Pieces added up could make a subscript that runs. */
		struct value element =
			value_with(assignment, arena_text(&rater->arena, assignment->text + len,
							  strcspn(assignment->text + len, "]")));
		check_subscript(rater, assignment);
		if (assignment->text[len] == '[') {
			check_arithmetic(rater, &element);
		}
		if (memchr(value.text, '`', value.known) || memchr(value.text, '$', value.known)) {
			note_value(rater, E_COMPUTED_CODE, assignment);
		}
		scope_forget(rater, name, value.taint);
	}
	return true;
}
