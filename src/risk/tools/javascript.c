/* Node.js and the web. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule npm_rules[] = {
	{"exec|x", .as = "npx"},
	{"run|run-script|rum $", .effect = E_INSPECTS},
	{"run|run-script|rum <task>", .effect = E_TASK},
	{"test|t|tst <source>", .effect = E_TESTS},
	{"start|restart|stop", .effect = E_RUNS_PROJECT},
	{"install|i|add|ci|update|up|upgrade|dedupe|prune|rebuild <package>", .effect = E_INSTALLS},
	{"link|ln|it|cit|shrinkwrap <package>", .effect = E_INSTALLS},
	{"uninstall|remove|rm|un|r|unlink <package>", .effect = E_UNINSTALLS},
	{"audit fix", .effect = E_INSTALLS},
	{"ls|list|ll|la|why|explain|root|prefix|bin|query|fund|sbom|doctor", .effect = E_INSPECTS},
	{"diff|find-dupes|find|se|get|help-search|completion", .effect = E_INSPECTS},
	{"view|v|info|show|outdated|audit|search|s|ping|whoami|docs|repo", .effect = E_QUERIES},
	{"bugs|stars", .effect = E_QUERIES},
	{"config|c get ~*auth*|*oken*|*password*", .effect = E_SHOWS_SECRET},
	{"config|c|pkg get|list|ls", .effect = E_INSPECTS},
	{"config|c set ~*registry*|*auth*|*oken*|script-shell*", .effect = E_CHANGES_SECRET},
	{"config|c set ~node-options*|strict-ssl*|ignore-scripts*", .effect = E_CHANGES_SECRET},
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
	{"publish", .effect = E_PUBLISHES},
	{"owner|access|dist-tag|team|org|token|profile ls|list|get", .effect = E_QUERIES},
	{"unpublish|deprecate|owner|access|dist-tag|team|org", .effect = E_UNPUBLISHES},
	{"token|login|logout|adduser|profile", .effect = E_CHANGES_SECRET},
	{0},
};
static const char npm_options[] =
	"=-w|--workspace|--tag|--access|--otp|--loglevel|--omit|--cache|--userconfig @--prefix|"
	"-C #--registry !--script-shell";

static const char npx_options[] = "=-p|--package|-w|--workspace !-c|--call #--registry";

static const struct rule pnpm_rules[] = {
	{"$", .effect = E_INSTALLS},
	{"dlx", .as = "npx"},
	{"exec|node", .as = "node-exec"},
	{"workspace *", .as = "yarn"},
	{"workspaces list|info", .effect = E_INSPECTS},
	{"workspaces foreach|run", .as = "yarn"},
	{"recursive|global|npm", .as = "yarn"},
	{"run $", .effect = E_INSPECTS},
	{"run <task>", .effect = E_TASK},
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
	{"create|version|pack|token|dist-tag|access", .rate = rate_as_npm},
	{"env|set|self-update|setup|plugin", .effect = E_UNKNOWN_USE},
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
	{"pm|outdated|info|why|audit", .effect = E_INSPECTS},
	{"publish", .effect = E_PUBLISHES},
	{"init", .effect = E_GENERATES},
	{"create|upgrade|repl", .effect = E_UNKNOWN_USE},
	{"run *.*s|*.*sx", .rate = rate_last_as_script},
	{"*.*s|*.*sx", .rate = rate_last_as_script},
	{"run <task>", .effect = E_TASK},
	{"exec <shell>", .effect = E_NONE},
	{"*", .rate = rate_script_or_program},
	{0},
};
static const char bun_options[] =
	"=--filter|-F|-e|--eval|-p|--print @--cwd #--registry ^--preload|-r";

static const struct rule deno_rules[] = {
	{"run|serve <script>", .effect = E_NONE},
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
	{"run <task>", .effect = E_TASK},
	{"ls|list|ls-remote|list-all|current|which|where|versions|whence", .effect = E_INSPECTS},
	{"prefix|root|doctor|outdated|info|env|init|activate|shims", .effect = E_INSPECTS},
	{"plugin|plugins list|ls", .effect = E_INSPECTS},
	{"install|i|use|local|global|shell|alias|default|rehash|reshim|pin", .effect = E_INSTALLS},
	{"upgrade|set", .effect = E_INSTALLS},
	{"uninstall|remove|rm|prune", .effect = E_UNINSTALLS},
	{"implode", .effect = E_SYSTEM_PACKAGES},
	{0},
};

static const struct rule version_exec_rules[] = {
	{"*@*|1*|2* <command>", .effect = E_NONE},
	{0},
};

static const char jest_options[] = "=-t|--testNamePattern|-g|--grep|--reporter ^-c|--config";

static const struct rule nyc_rules[] = {
	{"report|check-coverage", .effect = E_CHECKS},
	{"<command>", .effect = E_TESTS},
	{0},
};
static const char nyc_options[] = "=-r|--reporter";

static const struct rule playwright_rules[] = {
	{"install|install-deps", .effect = E_INSTALLS},
	{0},
};

static const char tsc_options[] = "=-p|--project >--outDir|--outFile";

static const struct rule eslint_rules[] = {
	{"--fix <write>", .effect = E_FORMATS},
	{0},
};
static const char eslint_options[] =
	"=--ext|-f|--format|--rule|--max-warnings ^-c|--config >-o|--output-file";

static const struct rule prettier_rules[] = {
	{"-w|--write|--fix|--apply <write>", .effect = E_FORMATS},
	{"fmt", .effect = E_FORMATS},
	{0},
};
static const char prettier_options[] = "=--parser|--ignore-path|--log-level ^--config|--plugin";

static const char webpack_options[] = "^-c|--config >--outfile|--outdir|--out-dir|-o";

static const struct rule vite_rules[] = {
	{"deploy|publish|submit", .effect = E_DEPLOYS},
	{"--publish|-p ~always", .effect = E_PUBLISHES},
	{"--publish=always", .effect = E_PUBLISHES},
	{"dev|start|serve|preview|develop", .effect = E_SERVES},
	{"generate|g|new|add|init|eject|prebuild", .effect = E_GENERATES},
	{0},
};

static const struct rule turbo_rules[] = {
	{"exec <shell>", .effect = E_NONE},
	{"publish|version", .effect = E_PUBLISHES},
	{"reset $", .effect = E_CLEANS},
	{"-t=deploy|--target=deploy|--target=publish", .effect = E_DEPLOYS},
	{0},
};
static const char turbo_options[] = "=--filter|--scope|-p|--projects";

static const struct rule nodemon_rules[] = {
	{"<script>", .effect = E_NONE},
	{0},
};
static const char nodemon_options[] = "=-w|--watch|-e|--ext !-x|--exec";

static const struct rule pm2_rules[] = {
	{"list|ls|l|status|logs|show|describe|info|jlist|monit", .effect = E_INSPECTS},
	{"delete|del|kill|stop|stopall|restart|reload|flush|start|startup", .effect = E_SERVICES},
	{"unstartup|save", .effect = E_SERVICES},
	{0},
};

static const struct rule semantic_release_rules[] = {
	{"status|ls|package|add|init", .effect = E_BUILDS},
	{"version", .effect = E_GENERATES},
	{"unpublish", .effect = E_UNPUBLISHES},
	{0},
};

static const struct tool tools[] = {
	{"@angular/cli", .as = "ng"},
	{"@biomejs/biome", .as = "biome"},
	{"@playwright/test", .as = "playwright"},
	{"@tailwindcss/cli", .as = "tailwindcss"},
	{"asdf", .as = "nvm"},
	{"astro", .as = "vite"},
	{"attw", .as = "tsc"},
	{"ava", .as = "jest"},
	{"babel", .as = "webpack"},
	{"biome", .as = "prettier"},
	{"browser-sync", .effect = E_SERVES},
	{"browserify", .as = "webpack"},
	{"browserslist", .effect = E_INSPECTS},
	{"bun", .rules = bun_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_NODE,
	 .options = bun_options},
	{"bunx", .as = "npx"},
	{"c8", .as = "nyc"},
	{"cap", .as = "vite"},
	{"changeset", .as = "semantic-release"},
	{"corepack", .effect = E_INSTALLS, .rules = corepack_rules},
	{"craco", .as = "vite"},
	{"cspell", .as = "eslint"},
	{"cypress", .as = "playwright"},
	{"deno", .rules = deno_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .runs = "deno.json*|" RUNS_JS_TESTS, .options = deno_options},
	{"depcheck", .as = "eslint"},
	{"docusaurus", .as = "vite"},
	{"dprint", .as = "prettier"},
	{"electron", .as = "vite"},
	{"electron-builder", .as = "vite"},
	{"eleventy", .as = "vite"},
	{"ember", .as = "vite"},
	{"envinfo", .effect = E_INSPECTS},
	{"esbuild", .as = "webpack"},
	{"eslint", .effect = E_CHECKS, .rules = eslint_rules, .flags = TOOL_HELP,
	 .runs = "eslint.config.*|.eslintrc.*js", .options = eslint_options},
	{"expo", .as = "vite"},
	{"flow", .as = "tsc"},
	{"fnm", .as = "nvm"},
	{"forever", .as = "pm2"},
	{"gatsby", .as = "vite"},
	{"gh-pages", .as = "semantic-release"},
	{"ghcup", .as = "nvm"},
	{"goenv", .as = "nvm"},
	{"graphql-codegen", .effect = E_GENERATES},
	{"grunt", .as = "turbo"},
	{"gulp", .as = "turbo"},
	{"htmlhint", .as = "eslint"},
	{"http-server", .effect = E_SERVES, .operands = "<read>"},
	{"ionic", .as = "vite"},
	{"jasmine", .as = "jest"},
	{"jenv", .as = "nvm"},
	{"jest", .effect = E_TESTS, .operands = "<source>", .flags = TOOL_HELP,
	 .runs = RUNS_JS_TESTS, .options = jest_options},
	{"jscpd", .as = "eslint"},
	{"jsdoc", .as = "webpack"},
	{"jshint", .as = "eslint"},
	{"json-server", .effect = E_SERVES},
	{"jsr", .as = "semantic-release"},
	{"karma", .as = "jest"},
	{"knip", .as = "eslint"},
	{"lerna", .as = "turbo"},
	{"lessc", .as = "webpack"},
	{"license-checker", .as = "eslint"},
	{"lighthouse", .effect = E_INSPECTS},
	{"live-server", .effect = E_SERVES},
	{"madge", .as = "eslint"},
	{"markdownlint", .as = "eslint"},
	{"markdownlint-cli", .as = "eslint"},
	{"markdownlint-cli2", .as = "eslint"},
	{"microbundle", .as = "webpack"},
	{"mise", .as = "nvm"},
	{"mocha", .as = "jest"},
	{"moon", .as = "turbo"},
	{"n", .as = "nvm"},
	{"ncc", .as = "webpack"},
	{"ncu", .effect = E_GENERATES},
	{"nest", .as = "vite"},
	{"next", .as = "vite"},
	{"ng", .as = "vite"},
	{"node-exec", .operands = "<command>", .flags = TOOL_STOPS, .options = "!-c|--shell-mode"},
	{"node-gyp", .as = "webpack"},
	{"nodemon", .effect = E_SERVES, .rules = nodemon_rules, .flags = TOOL_STOPS,
	 .options = nodemon_options},
	{"nodenv", .as = "nvm"},
	{"np", .as = "semantic-release"},
	{"npm", .rules = npm_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_NODE,
	 .options = npm_options},
	{"npm-check-updates", .effect = E_GENERATES},
	{"npm-run-all", .as = "turbo"},
	{"npx", .operands = "<run-package>", .flags = TOOL_STOPS, .options = npx_options},
	{"nuxi", .as = "vite"},
	{"nuxt", .as = "vite"},
	{"nvm", .rules = nvm_rules, .flags = TOOL_HELP},
	{"nx", .as = "turbo"},
	{"nyc", .effect = E_TESTS, .rules = nyc_rules, .flags = TOOL_STOPS, .options = nyc_options},
	{"openapi-typescript", .effect = E_GENERATES},
	{"orval", .effect = E_GENERATES},
	{"ovsx", .as = "semantic-release"},
	{"oxlint", .as = "eslint"},
	{"parcel", .as = "webpack"},
	{"patch-package", .effect = E_GENERATES},
	{"playwright", .effect = E_TESTS, .operands = "<source>", .rules = playwright_rules,
	 .flags = TOOL_HELP, .runs = RUNS_JS_TESTS},
	{"pm2", .rules = pm2_rules, .flags = TOOL_HELP},
	{"pnpm", .rules = pnpm_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_NODE,
	 .options = pnpm_options},
	{"pnpx", .as = "npx"},
	{"postcss", .as = "webpack"},
	{"prettier", .effect = E_CHECKS, .rules = prettier_rules, .flags = TOOL_HELP,
	 .runs = "prettier.config.*|.prettierrc.*js", .options = prettier_options},
	{"publint", .as = "tsc"},
	{"pyenv", .as = "nvm"},
	{"quasar", .as = "vite"},
	{"rbenv", .as = "nvm"},
	{"react-native", .as = "vite"},
	{"react-scripts", .as = "vite"},
	{"release-it", .as = "semantic-release"},
	{"remix", .as = "vite"},
	{"rollup", .as = "webpack"},
	{"rsbuild", .as = "webpack"},
	{"rspack", .as = "webpack"},
	{"run-p", .as = "turbo"},
	{"run-s", .as = "turbo"},
	{"rush", .as = "turbo"},
	{"rvm", .as = "nvm"},
	{"sass", .as = "webpack"},
	{"sdk", .as = "nvm"},
	{"semantic-release", .effect = E_PUBLISHES, .rules = semantic_release_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"semver", .effect = E_INSPECTS},
	{"serve", .effect = E_SERVES, .operands = "<read>"},
	{"shadcn", .effect = E_GENERATES},
	{"size-limit", .as = "eslint"},
	{"sort-package-json", .effect = E_GENERATES},
	{"spectral", .as = "eslint"},
	{"standard", .as = "eslint"},
	{"standard-version", .as = "semantic-release"},
	{"storybook", .as = "vite"},
	{"stylelint", .as = "eslint"},
	{"svelte-check", .as = "tsc"},
	{"svelte-kit", .as = "vite"},
	{"swc", .as = "webpack"},
	{"tailwindcss", .as = "webpack"},
	{"tap", .as = "jest"},
	{"tauri", .as = "vite"},
	{"terser", .as = "webpack"},
	{"testcafe", .as = "jest"},
	{"tfenv", .as = "nvm"},
	{"ts-prune", .as = "eslint"},
	{"tsc", .effect = E_CHECKS, .flags = TOOL_HELP, .options = tsc_options},
	{"tsd", .as = "tsc"},
	{"tsdown", .as = "webpack"},
	{"tsgo", .as = "tsc"},
	{"tslint", .as = "eslint"},
	{"tsup", .as = "webpack"},
	{"turbo", .effect = E_TASK, .operands = "<task>", .rules = turbo_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_NODE, .options = turbo_options},
	{"typedoc", .as = "webpack"},
	{"uglifyjs", .as = "webpack"},
	{"unbuild", .as = "webpack"},
	{"uvu", .as = "jest"},
	{"version-exec", .operands = "<command>", .rules = version_exec_rules, .flags = TOOL_STOPS},
	{"vite", .effect = E_BUILDS, .rules = vite_rules, .flags = TOOL_HELP,
	 .runs = "*.config.*s"},
	{"vitepress", .as = "vite"},
	{"vitest", .as = "jest"},
	{"volta", .as = "nvm"},
	{"vsce", .as = "semantic-release"},
	{"vue-cli-service", .as = "vite"},
	{"vue-tsc", .as = "tsc"},
	{"wait-on", .effect = E_INSPECTS},
	{"wdio", .as = "jest"},
	{"webpack", .effect = E_BUILDS, .flags = TOOL_HELP, .runs = "*.config.*s",
	 .options = webpack_options},
	{"webpack-cli", .as = "webpack"},
	{"wireit", .as = "turbo"},
	{"xo", .as = "eslint"},
	{"yarn", .as = "pnpm"},
};
// clang-format on

const struct family family_javascript = {tools, ARRAY_LEN(tools)};
