/* Node.js, Bun and Deno: package managers, task runners and version managers. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule npm_rules[] = {
	{"exec|x", .as = "npx"},
	{"run|run-script|rum $", .effect = E_INSPECTS},
	{"run|run-script|rum env $", .effect = E_SHOWS_ENVIRONMENT},
	{"run|run-script|rum env <command>", .effect = E_NONE},
	{"run|run-script|rum <task>", .effect = E_TASK},
	{"test|t|tst <source>", .effect = E_TESTS},
	{"start|restart|stop <arguments>", .effect = E_RUNS_PROJECT},
	/* `owner/name` is a repository on GitHub. */
	{"install|i|add ~*/* !~@*|*@*/*|.*|/*|*.tgz|*:*|packages/*", .effect = E_FOREIGN_PACKAGE},
	{"install|i|add|ci|update|up|upgrade|dedupe|prune|rebuild <package>", .effect = E_INSTALLS},
	{"link|ln|it|cit|shrinkwrap|clean-install|install-*|ddp|rb <package>",
	 .effect = E_INSTALLS},
	{"uninstall|remove|rm|un|r|unlink <package>", .effect = E_UNINSTALLS},
	{"audit fix", .effect = E_INSTALLS},
	{"ls|list|ll|la|why|explain|root|prefix|bin|query|fund|sbom|doctor", .effect = E_INSPECTS},
	{"get ~*auth*|*oken*|*password*", .effect = E_SHOWS_SECRET},
	{"set ~*egistry*|*auth*|*oken*|*password*", .effect = E_CHANGES_SECRET},
	{"diff|find-dupes|find|se|get|help-search|completion", .effect = E_INSPECTS},
	{"view|v|info|show|outdated|audit|search|s|ping|whoami|docs|repo|bugs|stars",
	 .effect = E_QUERIES},
	{"config|c get ~*auth*|*oken*|*password*", .effect = E_SHOWS_SECRET},
	{"config|c|pkg get|list|ls", .effect = E_INSPECTS},
	{"config|c set ~*egistry*|*auth*|*Auth*|*oken*|*password*", .effect = E_CHANGES_SECRET},
	{"config|c set ~strict-ssl*|*StrictSsl|ignore-scripts*|enableScripts", .effect = E_WEAKENS},
	{"config|c set ~script-shell*|node-options*|*proxy*|cafile*|git|git=*",
	 .effect = E_LOADS_CODE},
	{"config|c set|delete|rm", .effect = E_CONFIGURES},
	{"pkg ~scripts*", .effect = E_LOADS_CODE},
	{"pkg|version", .effect = E_WRITES_FILES},
	{"cache ls|verify", .effect = E_INSPECTS},
	{"cache clean|clear|rm", .effect = E_CLEANS},
	{"pack", .effect = E_BUILDS},
	{"init|create $", .effect = E_WRITES_FILES},
	{"init|create vite*|next-app*|react-app|vue*|astro*|svelte*", .effect = E_GENERATES},
	{"init|create playwright*", .effect = E_GENERATES},
	{"init|create", .effect = E_UNKNOWN_PACKAGE},
	{"pub*", .effect = E_PUBLISHES},
	{"owner|author|access|dist-tag*|tag|team|org|token|profile ls|list|get",
	 .effect = E_QUERIES},
	{"unpub*|*deprecate|owner|author|access|dist-tag*|tag|team|org", .effect = E_UNPUBLISHES},
	{"explore * <command>", .effect = E_NONE},
	{"token|login|logout|adduser|add-user|profile", .effect = E_CHANGES_SECRET},
	{0},
};
static const char npm_options[] =
	"=-w|--workspace|--tag|--access|--otp|--loglevel|--omit|--cache|--userconfig @--prefix|"
	"-C #--registry !--script-shell";

static const char npx_options[] = "=-p|--package|-w|--workspace !-c|--call #--registry";

static const struct rule pnpm_rules[] = {
	{"$", .effect = E_INSTALLS},
	{"dlx", .as = "npx"},
	{"exec", .as = "node-exec"},
	{"node", .as = "node"},
	{"workspace *", .as = "yarn"},
	{"workspaces list|info", .effect = E_INSPECTS},
	{"workspaces foreach|run", .as = "yarn"},
	{"recursive|global|npm", .as = "yarn"},
	{"run $", .effect = E_INSPECTS},
	{"run * ~*", .rate = rate_script_or_program},
	{"run <task>", .effect = E_TASK},
	{"config $", .effect = E_MAY_SHOW_SECRET},
	{"config list|current", .effect = E_MAY_SHOW_SECRET},
	{"config get ~npmScopes*|npmRegistries*|*Auth*", .effect = E_SHOWS_SECRET},
	{"set version stable|berry|classic|latest|?.*", .effect = E_INSTALLS},
	{"test|t <source>", .effect = E_TESTS},
	{"install|i|add|update|up|upgrade|dedupe|prune|rebuild <package>", .effect = E_INSTALLS},
	{"link|import|fetch|patch|patch-commit|approve-builds <package>", .effect = E_INSTALLS},
	{"remove|rm|uninstall|un|unlink <package>", .effect = E_UNINSTALLS},
	{"ls|list|ll|why|root|bin|licenses|explain|doctor|versions|check", .effect = E_INSPECTS},
	{"store path|status", .effect = E_INSPECTS},
	{"store prune", .effect = E_CLEANS},
	{"cache dir|list", .effect = E_INSPECTS},
	{"cache clean", .effect = E_CLEANS},
	{"view|info|outdated|audit|search|whoami", .effect = E_QUERIES},
	{"config|publish|unpublish|deprecate|owner|tag|login|logout|init", .rate = rate_as_npm},
	{"create|version|pack|token|dist-tag|access|get|team|org|adduser|pkg|c",
	 .rate = rate_as_npm},
	{"env|set|self-update|setup|plugin|policies", .effect = E_UNKNOWN_USE},
	{"*", .rate = rate_script_or_program},
	{0},
};
static const char pnpm_options[] =
	"=-F|--filter|--reporter|--tag|--access|--otp @-C|--dir|--cwd #--registry";

static const struct rule bun_rules[] = {
	{"-e|--eval|-p|--print", .as = "node"},
	{"x", .as = "npx"},
	{"test <source>", .effect = E_TESTS},
	{"build", .effect = E_BUILDS},
	{"install|i|add|a|update|link <package>", .effect = E_INSTALLS},
	{"remove|rm|unlink <package>", .effect = E_UNINSTALLS},
	{"pm cache rm", .effect = E_CLEANS},
	{"pm trust|migrate|pack|version|pkg", .effect = E_INSTALLS},
	{"pm|outdated|info|why|audit", .effect = E_INSPECTS},
	{"publish", .effect = E_PUBLISHES},
	{"init", .effect = E_GENERATES},
	{"create|upgrade|repl", .effect = E_UNKNOWN_USE},
	{"run *.*s|*.*sx", .rate = rate_last_as_script},
	{"*.*s|*.*sx", .rate = rate_last_as_script},
	{"run -", .rate = rate_last_as_script},
	{"run * ~*", .rate = rate_script_or_program},
	{"run <task>", .effect = E_TASK},
	{"exec <shell>", .effect = E_NONE},
	{"*", .rate = rate_script_or_program},
	{0},
};
static const char bun_options[] =
	"=--filter|-F|-e|--eval|-p|--print @--cwd #--registry ^--preload|-r";

static const struct rule deno_rules[] = {
	{"run|serve|x npm:*|jsr:*", .effect = E_UNKNOWN_PACKAGE},
	{"run|serve <script>", .effect = E_NONE},
	{"*.*s|*.*sx", .rate = rate_last_as_script},
	{"task --eval <shell>", .effect = E_NONE},
	{"eval", .rate = rate_evaluated},
	{"test|bench <source>", .effect = E_TESTS},
	{"lint|check|info|doc|coverage|types", .effect = E_CHECKS},
	{"fmt", .effect = E_FORMATS},
	{"task <task>", .effect = E_TASK},
	{"cache|install|add|remove|outdated <package>", .effect = E_INSTALLS},
	{"compile|bundle", .effect = E_BUILDS},
	{"publish", .effect = E_PUBLISHES},
	{"deploy", .effect = E_DEPLOYS},
	{0},
};
static const char deno_options[] = "=-c|--config|--import-map";

static const struct rule corepack_rules[] = {
	{"pnpm|yarn|npm", .as = "pnpm"},
	{0},
};

static const struct rule nvm_rules[] = {
	{"exec|x", .as = "version-exec"},
	{"run node|npm|npx|yarn|pnpm", .rate = rate_script_or_program},
	{"run|r <task>", .effect = E_TASK},
	{"ls|list|ls-remote|list-all|current|which|where|versions|whence", .effect = E_INSPECTS},
	{"tasks|latest|registry|virtualenvs|version-name $", .effect = E_INSPECTS},
	{"plugin|plugins add|install ~*://*|git@*", .effect = E_FOREIGN_PACKAGE},
	{"prefix|root|doctor|outdated|info|env|init|activate|shims", .effect = E_INSPECTS},
	{"plugin|plugins list|ls", .effect = E_INSPECTS},
	{"install|i|use|upgrade <package>", .effect = E_INSTALLS},
	{"local|global|shell|alias|default|rehash|reshim|pin|set|virtualenv", .effect = E_INSTALLS},
	{"uninstall|remove|rm|prune", .effect = E_UNINSTALLS},
	{"implode", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule version_exec_rules[] = {
	{"*@*|1*|2* ?- <command>", .effect = E_NONE},
	{"*@*|1*|2* <command>", .effect = E_NONE},
	{0},
};

static const struct rule turbo_rules[] = {
	RULE_LOGIN,
	{"exec <shell>", .effect = E_NONE},
	{"publish", .effect = E_PUBLISHES},
	{"migrate", .effect = E_INSTALLS},
	{"reset $", .effect = E_CLEANS},
	{"-t=*deploy*|--target*=*deploy*|--target*=*publish*", .effect = E_DEPLOYS},
	{0},
};
static const char turbo_options[] = "=--filter|--scope|-p|--projects";

static const struct rule nodemon_rules[] = {
	{"<script>", .effect = E_NONE},
	{0},
};
static const char nodemon_options[] = "=-w|--watch|-e|--ext !-x|--exec";

static const struct rule pm2_rules[] = {
	{"list|ls|l|ps|status|logs|log|show|describe|info|monit|pid|ping", .effect = E_INSPECTS},
	{"env|jlist|prettylist", .effect = E_SHOWS_ENVIRONMENT},
	{"deploy", .effect = E_DEPLOYS},
	{"delete|del|kill|stop|stopall|restart|reload|flush|start|startup", .effect = E_SERVICES},
	{"unstartup|save", .effect = E_SERVICES},
	{0},
};

static const struct rule semantic_release_rules[] = {
	RULE_LOGIN,
	{"status|ls|show|package|add|init|pre", .effect = E_BUILDS},
	{"version", .effect = E_GENERATES},
	{"unpublish", .effect = E_UNPUBLISHES},
	{0},
};

static const struct rule node_exec_rules[] = {
	{"* $", .rate = rate_last_as_line},
	{0},
};

/* Its `version` tags and pushes a release. */
static const struct rule lerna_rules[] = {
	{"--help|-h", .effect = E_HELP},
	{"version !--no-push", .effect = E_PUBLISHES},
	{"", .as = "turbo"},
	{0},
};

static const struct tool tools[] = {
	{"@changesets/cli", .as = "changeset"},
	{"@vscode/vsce", .as = "vsce"},
	{"asdf", .as = "nvm"},
	{"beachball", .as = "semantic-release"},
	{"bumpp", .as = "semantic-release"},
	{"bun", .rules = bun_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_NODE,
	 .options = bun_options},
	{"bunx", .as = "npx"},
	{"changeset", .as = "semantic-release"},
	{"chromatic", .as = "codecov"},
	{"codecov", .effect = E_UPLOADS, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"commit-and-tag-version", .as = "semantic-release"},
	{"corepack", .effect = E_INSTALLS, .rules = corepack_rules},
	{"coveralls", .as = "codecov"},
	{"deno", .rules = deno_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .runs = "deno.json*|" RUNS_JS_TESTS, .options = deno_options},
	{"fnm", .as = "nvm"},
	{"forever", .as = "pm2"},
	{"gh-pages", .as = "semantic-release"},
	{"ghcup", .as = "nvm"},
	{"goenv", .as = "nvm"},
	{"grunt", .as = "turbo"},
	{"gulp", .as = "turbo"},
	{"jenv", .as = "nvm"},
	{"jsr", .as = "semantic-release"},
	{"juliaup", .as = "nvm"},
	{"lage", .as = "turbo"},
	{"lerna", .rules = lerna_rules},
	{"mise", .as = "nvm"},
	{"moon", .as = "turbo"},
	{"n", .as = "nvm"},
	{"node-exec", .operands = "<command>", .rules = node_exec_rules, .flags = TOOL_STOPS,
	 .options = "!-c|--shell-mode"},
	{"nodemon", .effect = E_SERVES, .rules = nodemon_rules, .flags = TOOL_STOPS,
	 .options = nodemon_options},
	{"nodenv", .as = "nvm"},
	{"np", .as = "semantic-release"},
	{"npm", .rules = npm_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_NODE,
	 .options = npm_options},
	{"npm-run-all", .as = "turbo"},
	{"npm-run-all2", .as = "turbo"},
	{"npx", .operands = "<run-package>", .flags = TOOL_STOPS, .options = npx_options},
	{"nvm", .rules = nvm_rules, .flags = TOOL_HELP},
	{"nx", .as = "turbo"},
	{"ovsx", .as = "semantic-release"},
	{"pm2", .rules = pm2_rules, .flags = TOOL_HELP},
	{"pnpm", .rules = pnpm_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_NODE,
	 .options = pnpm_options},
	{"pnpx", .as = "npx"},
	{"proto", .as = "nvm"},
	{"pyenv", .as = "nvm"},
	{"rbenv", .as = "nvm"},
	{"release-it", .as = "semantic-release"},
	{"run-p", .as = "turbo"},
	{"run-s", .as = "turbo"},
	{"rush", .as = "turbo"},
	{"rvm", .as = "nvm"},
	{"sdk", .as = "nvm"},
	{"semantic-release", .effect = E_PUBLISHES, .rules = semantic_release_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"shorebird", .as = "semantic-release"},
	{"standard-version", .as = "semantic-release"},
	{"swiftly", .as = "nvm"},
	{"tfenv", .as = "nvm"},
	{"trash-cli", .operands = "<delete-tree>"},
	{"turbo", .effect = E_TASK, .operands = "<task>", .rules = turbo_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_NODE, .options = turbo_options},
	{"version-exec", .operands = "<command>", .rules = version_exec_rules, .flags = TOOL_STOPS},
	{"volta", .as = "nvm"},
	{"vsce", .as = "semantic-release"},
	{"wireit", .as = "turbo"},
	{"yarn", .as = "pnpm"},
};
// clang-format on

const struct family family_javascript = {tools, ARRAY_LEN(tools)};
