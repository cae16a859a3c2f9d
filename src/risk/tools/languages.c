/* The JVM, .NET, Ruby, PHP, Elixir and other package managers. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule mvn_rules[] = {
	{"~deploy|deploy:*|*:deploy*|release:*|*:publish|jib:build|*:push", .effect = E_PUBLISHES},
	{"-D=*publish=true|-D=*push=true", .effect = E_PUBLISHES},
	{"~scm:checkin|scm:tag|scm:branch", .effect = E_REMOTE_CHANGE},
	{"-D=showPasswords*", .effect = E_SHOWS_SECRET},
	{"~help:system", .effect = E_SHOWS_ENVIRONMENT},
	{"dependency:purge-local-repository $", .effect = E_CLEANS},
	{"~flyway:clean|liquibase:dropAll", .effect = E_DROPS_DATA},
	{"~flyway:migrate|liquibase:update", .effect = E_MIGRATES},
	{"~exec:exec", .effect = E_LOADS_CODE},
	{"~test|verify", .effect = E_TESTS},
	{0},
};
static const char mvn_options[] = "=-pl|-P|-T|-D|-s|-rf ^-f|--file";

static const struct rule gradle_rules[] = {
	{"-m|--dry-run", .effect = E_CHECKS},
	{"~*flywayClean|*dropAll", .effect = E_DROPS_DATA},
	{"~jib|*:jib", .effect = E_PUBLISHES},
	{"--publishImage", .effect = E_PUBLISHES},
	{"~properties|*:properties", .effect = E_MAY_SHOW_SECRET},
	{"installRelease|*:installRelease|uninstallDebug|*:uninstallDebug $", .effect = E_BUILDS},
	{0},
};
static const char gradle_options[] =
	"=-x|--tests|-P|-D|--configuration @-p|--project-dir ^-I|--init-script|-b";

static const struct rule sbt_rules[] = {
	{"-e|--eval", .effect = E_INLINE_CODE},
	{"~eval|eval?*", .effect = E_INLINE_CODE},
	{"~*?publish|*publish;*|*publishSigned*|*sonatype*Release*", .effect = E_PUBLISHES},
	{0},
};

static const struct rule java_rules[] = {
	{"$ -version|-help", .effect = E_HELP},
	{"-javaagent*", .effect = E_LOADS_CODE},
	{"-jar <script>", .effect = E_NONE},
	{"*.java", .rate = rate_last_as_script},
	{"* <arguments>", .effect = E_RUNS_PROJECT},
	{0},
};
static const char java_options[] = "=-cp|-classpath|-p|-module-path|-m";

static const struct rule dotnet_rules[] = {
	{"~*PublishProfile=*|*DeployOnBuild=true*", .effect = E_DEPLOYS},
	{"~*ContainerRegistry=*", .effect = E_PUBLISHES},
	{"-p=*ContainerRegistry=*", .effect = E_PUBLISHES},
	{"-p=*PublishProfile=*|-p=*DeployOnBuild=true*", .effect = E_DEPLOYS},
	{"nuget add|update source", .rate = rate_new_registry},
	{"nuget config get", .effect = E_MAY_SHOW_SECRET},
	{"tool run <command>", .effect = E_NONE},
	{"lambda|aws|ecs|eb ~deploy*|delete*", .effect = E_DEPLOYS},
	{"nuget push", .effect = E_PUBLISHES},
	{"nuget delete", .effect = E_UNPUBLISHES},
	{"nuget locals", .effect = E_CLEANS},
	{"ef database drop", .effect = E_DROPS_DATA},
	{"ef database update ~0", .effect = E_DROPS_DATA},
	{"ef database", .effect = E_MIGRATES},
	{"ef", .effect = E_GENERATES},
	{"user-secrets list", .effect = E_SHOWS_SECRET},
	{"user-secrets|dev-certs", .effect = E_CHANGES_SECRET},
	{"build|publish|pack|msbuild", .effect = E_BUILDS},
	{"test|vstest", .effect = E_TESTS},
	{"run|watch", .rate = rate_named_targets, .effect = E_RUNS_PROJECT},
	{"format|csharpier", .effect = E_FORMATS},
	{"list|sdk", .effect = E_INSPECTS},
	{"tool|workload|nuget|sln list", .effect = E_INSPECTS},
	{"restore|add|remove|new|sln|tool|workload", .effect = E_INSTALLS},
	{"clean|build-server", .effect = E_CLEANS},
	{"$ --info|--list-*", .effect = E_INSPECTS},
	{"*.dll", .rate = rate_last_as_script},
	{0},
};
static const char dotnet_options[] =
	"=-c|--configuration|-f|--framework|--project|--filter|-r|-p|-v|-l "
	">-o|--output #-s|--source|--add-source";

static const struct rule nuget_rules[] = {
	{"push", .effect = E_PUBLISHES},
	{"delete", .effect = E_UNPUBLISHES},
	{"restore|install|pack", .effect = E_INSTALLS},
	{"list|search", .effect = E_QUERIES},
	{"setapikey|setApiKey", .effect = E_CHANGES_SECRET},
	{0},
};

static const struct rule bundle_rules[] = {
	{"exec <command>", .effect = E_NONE},
	{"$", .effect = E_INSTALLS},
	{"install|update|add|lock|init|binstubs|cache|package|remove|gem", .effect = E_INSTALLS},
	{"list|show|info|check|outdated|platform|doctor|audit|env", .effect = E_CHECKS},
	{"config $", .effect = E_MAY_SHOW_SECRET},
	{"config list|get", .effect = E_MAY_SHOW_SECRET},
	{"config ~mirror.*", .rate = rate_new_registry},
	{"config ~*.com|*.org|*.io|*://*", .effect = E_CHANGES_SECRET},
	{"config", .effect = E_CONFIGURES},
	{"clean", .effect = E_CLEANS},
	{0},
};

static const struct rule gem_rules[] = {
	{"push", .effect = E_PUBLISHES},
	{"yank|owner", .effect = E_UNPUBLISHES},
	{"signin|signout", .effect = E_CHANGES_SECRET},
	{"update --system", .effect = E_SYSTEM_PACKAGES},
	{"sources -a|--add", .rate = rate_new_registry},
	{"install|update|fetch|pristine <package>", .effect = E_INSTALLS},
	{"uninstall -a|--all", .effect = E_SYSTEM_PACKAGES},
	{"uninstall|cleanup", .effect = E_UNINSTALLS},
	{"build", .effect = E_BUILDS},
	{"list|search|info|env|environment|which|contents|outdated", .effect = E_INSPECTS},
	{"dependency|specification|query", .effect = E_INSPECTS},
	{0},
};

static const struct rule rails_rules[] = {
	{"-T|--tasks", .effect = E_CHECKS},
	{"~db:drop*|db:reset|db:purge*|db:truncate_all|db:schema:load", .effect = E_DROPS_DATA},
	{"~db:structure:load|db:migrate:reset|db:seed:replant|db:setup", .effect = E_DROPS_DATA},
	{"db:migrate ~VERSION=0", .effect = E_DROPS_DATA},
	{"~db:rollback*|db:migrate:down|db:migrate:redo", .effect = E_DATA_DELETE},
	{"~db:migrate:status|db:version|routes|about|stats|notes", .effect = E_CHECKS},
	{"-E|--execute*", .effect = E_INLINE_CODE},
	{"~credentials:show|credentials:edit|credentials:fetch|secrets:*|encrypted:*",
	 .effect = E_SHOWS_SECRET},
	{"console|c|dbconsole|db|runner|r", .rate = rate_console},
	{"server|s", .effect = E_SERVES},
	{"generate|g|new", .effect = E_GENERATES},
	{"test|spec <source>", .effect = E_TESTS},
	{0},
};
static const char rails_options[] = "=-e|--environment ^-f|--rakefile";

static const struct rule rubocop_rules[] = {
	{"-a|-A|--fix|--auto*", .effect = E_FORMATS},
	{0},
};

static const struct rule puma_rules[] = {
	{"run <command>", .effect = E_NONE},
	{0},
};

static const struct rule composer_rules[] = {
	{"global", .as = "composer"},
	{"exec <command>", .effect = E_NONE},
	{"install|i|update|u|require|dump-autoload|dumpautoload|init", .effect = E_INSTALLS},
	{"create-project|bump|reinstall", .effect = E_INSTALLS},
	{"remove", .effect = E_UNINSTALLS},
	{"show|info|outdated|validate|audit|why|why-not|depends|licenses", .effect = E_INSPECTS},
	{"diagnose|search|status|check-platform-reqs", .effect = E_INSPECTS},
	{"clear-cache|clearcache|cc", .effect = E_CLEANS},
	{"config -l|--list", .effect = E_MAY_SHOW_SECRET},
	{"config *-oauth*|*-token*|http-basic*|bearer* $", .effect = E_SHOWS_SECRET},
	{"config *-oauth*|*-token*|http-basic*|bearer*", .effect = E_CHANGES_SECRET},
	{"config secure-http|disable-tls ~*", .effect = E_WEAKENS},
	{"config repo* ~*://*", .rate = rate_new_registry},
	{"config", .effect = E_CONFIGURES},
	{"self-update", .effect = E_SYSTEM_PACKAGES},
	{"<task>", .effect = E_TASK},
	{0},
};
static const char composer_options[] = "@-d|--working-dir";

static const struct rule artisan_rules[] = {
	{"migrate:fresh|migrate:reset|migrate:refresh|db:wipe", .effect = E_DROPS_DATA},
	{"doctrine:*:drop|doctrine:fixtures:load|d:?:d|d:f:l", .effect = E_DROPS_DATA},
	{"migrate:rollback|queue:flush|queue:clear|horizon:clear|*:prune*",
	 .effect = E_DATA_DELETE},
	{"doctrine:schema:update|d:s:u -f|--force", .effect = E_DATA_CHANGE},
	{"doctrine:query:sql|dbal:run-sql", .rate = rate_sql_operands},
	{"d:m:*|doctrine:migrations:execute", .effect = E_MIGRATES},
	{"env:decrypt|secrets:reveal|secrets:decrypt*|debug:dotenv", .effect = E_SHOWS_SECRET},
	{"--reveal|--env-vars", .effect = E_SHOWS_SECRET},
	{"config:show|debug:config", .effect = E_MAY_SHOW_SECRET},
	{"migrate:status|route:list|about|list|debug:*|lint:*", .effect = E_CHECKS},
	{"migrate --pretend", .effect = E_DRY_RUN},
	{"make:*", .effect = E_GENERATES},
	{"tinker|db|db:cli", .rate = rate_console},
	{"key:generate", .effect = E_CHANGES_SECRET},
	{"down", .effect = E_SERVICES},
	{0},
};

static const struct rule wp_rules[] = {
	{"@*", .as = "wp"}, /* a site's alias */
	{"db|site reset|drop|clean|empty", .effect = E_DROPS_DATA},
	{"sql-drop|sql:drop|site-install|site:install", .effect = E_DROPS_DATA},
	{"db query", .rate = rate_sql_operands},
	{"search-replace", .effect = E_DATA_CHANGE},
	{"config get|list", .effect = E_MAY_SHOW_SECRET},
	{0},
};

static const struct rule mix_rules[] = {
	{"~ecto.drop*|ecto.reset*", .effect = E_DROPS_DATA},
	{"~ecto.rollback*", .effect = E_DATA_DELETE},
	{"cmd <shell>", .effect = E_NONE},
	{"hex.config", .effect = E_MAY_SHOW_SECRET},
	{"hex.user|hex.organization|hex.repo", .effect = E_CHANGES_SECRET},
	{"run !-e|--eval <source>", .rate = rate_named_targets, .effect = E_RUNS_PROJECT},
	{"~hex.publish*", .effect = E_PUBLISHES},
	{"hex.retire|hex.owner", .effect = E_UNPUBLISHES},
	{"deps.*|local.*", .effect = E_INSTALLS},
	{"archive.install|escript.install", .effect = E_FOREIGN_PACKAGE},
	{"-e|--eval", .effect = E_INLINE_CODE},
	{"eval", .effect = E_INLINE_CODE},
	{"release|compile", .effect = E_BUILDS},
	{0},
};

static const struct rule cpanm_rules[] = {
	{"upload", .effect = E_PUBLISHES},
	{"--sudo", .effect = E_PRIVILEGED},
	{"config", .effect = E_MAY_SHOW_SECRET},
	{"list|show|search|path", .effect = E_INSPECTS},
	{0},
};

static const struct rule symfony_rules[] = {
	{"console", .as = "console"},
	{"php", .as = "php"},
	{"composer", .as = "composer"},
	{"serve|server:start|server:stop|server:status|server:log", .effect = E_SERVES},
	{"check:*", .effect = E_CHECKS},
	{0},
};

static const struct tool tools[] = {
	{"ant", .as = "sbt"},
	{"artisan", .effect = E_RUNS_PROJECT, .operands = "<task>", .rules = artisan_rules,
	 .flags = TOOL_HELP},
	{"bb", .as = "sbt"},
	{"behat", .as = "rspec"},
	{"brakeman", .as = "rubocop"},
	{"bundle", .rules = bundle_rules, .flags = TOOL_HELP, .runs = "Gemfile"},
	{"bundle-audit", .as = "rubocop"},
	{"bundler", .as = "bundle"},
	{"bundler-audit", .as = "rubocop"},
	{"clj", .as = "sbt"},
	{"clojure", .as = "sbt"},
	{"codecept", .as = "rspec"},
	{"composer", .rules = composer_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .runs = "composer.json", .options = composer_options},
	{"console", .as = "artisan"},
	{"cpan", .as = "cpanm"},
	{"cpan-upload", .effect = E_PUBLISHES, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"cpanm", .effect = E_INSTALLS, .operands = "<package>", .rules = cpanm_rules,
	 .flags = TOOL_HELP},
	{"cucumber", .as = "rspec"},
	{"deptrac", .as = "rubocop"},
	{"dotnet", .rules = dotnet_rules, .flags = TOOL_HELP,
	 .runs = "*.csproj|*.fsproj|*.targets|Directory.Build.props", .options = dotnet_options},
	{"drush", .as = "wp"},
	{"dzil", .as = "sbt"},
	{"ecs", .as = "php-cs-fixer"},
	{"erblint", .as = "rubocop"},
	{"fasterer", .as = "rubocop"},
	{"foreman", .as = "puma"},
	{"gem", .rules = gem_rules, .flags = TOOL_HELP, .options = "=-v|--version #-s|--source"},
	{"gradle", .effect = E_BUILDS, .operands = "<task>", .rules = gradle_rules,
	 .flags = TOOL_HELP, .runs = "*.gradle|*.gradle.kts", .options = gradle_options},
	{"gradlew", .as = "gradle"},
	{"haml-lint", .as = "rubocop"},
	{"infection", .as = "rspec"},
	{"java", .rules = java_rules, .flags = TOOL_STOPS | TOOL_ONE_DASH, .options = java_options},
	{"jdeps", .effect = E_INSPECTS},
	{"jinfo", .effect = E_INSPECTS},
	{"jps", .effect = E_INSPECTS},
	{"jstack", .effect = E_INSPECTS},
	{"jstat", .effect = E_INSPECTS},
	{"lein", .as = "sbt"},
	{"luarocks", .as = "cpanm"},
	{"mill", .as = "sbt"},
	{"minitest", .as = "rspec"},
	{"mix", .effect = E_TASK, .operands = "<task>", .rules = mix_rules, .flags = TOOL_HELP,
	 .runs = "mix.exs"},
	{"msbuild", .effect = E_BUILDS},
	{"mvn", .effect = E_BUILDS, .operands = "<task>", .rules = mvn_rules, .flags = TOOL_HELP,
	 .runs = "pom.xml", .options = mvn_options},
	{"mvnd", .as = "mvn"},
	{"mvnw", .as = "mvn"},
	{"nuget", .rules = nuget_rules, .flags = TOOL_HELP},
	{"parallel-lint", .as = "rubocop"},
	{"parallel_rspec", .as = "rspec"},
	{"paratest", .as = "rspec"},
	{"perlcritic", .as = "rubocop"},
	{"pest", .as = "rspec"},
	{"phan", .as = "rubocop"},
	{"php-cs-fixer", .effect = E_FORMATS, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"phpcbf", .as = "php-cs-fixer"},
	{"phpcs", .as = "rubocop"},
	{"phpmd", .as = "rubocop"},
	{"phpspec", .as = "rspec"},
	{"phpstan", .as = "rubocop"},
	{"phpunit", .as = "rspec"},
	{"pint", .as = "php-cs-fixer"},
	{"psalm", .as = "rubocop"},
	{"puma", .effect = E_SERVES, .rules = puma_rules},
	{"rackup", .as = "puma"},
	{"rails", .effect = E_TASK, .operands = "<task>", .rules = rails_rules, .flags = TOOL_HELP,
	 .runs = "Rakefile|*.rake", .options = rails_options},
	{"rake", .as = "rails"},
	{"rector", .as = "php-cs-fixer"},
	{"reek", .as = "rubocop"},
	{"rspec", .effect = E_TESTS, .operands = "<source>", .flags = TOOL_HELP,
	 .runs = "*_spec.rb|spec_helper.rb|*Test.php"},
	{"rubocop", .effect = E_CHECKS, .rules = rubocop_rules, .flags = TOOL_HELP},
	{"rubycritic", .as = "rubocop"},
	{"sbt", .effect = E_BUILDS, .operands = "<task>", .rules = sbt_rules, .flags = TOOL_HELP,
	 .runs = "build.sbt|build.xml|project.clj|deps.edn"},
	{"scala-cli", .as = "sbt"},
	{"sidekiq", .as = "puma"},
	{"slim-lint", .as = "rubocop"},
	{"srb", .as = "rubocop"},
	{"standardrb", .as = "rubocop"},
	{"steep", .as = "rubocop"},
	{"symfony", .rules = symfony_rules, .flags = TOOL_HELP},
	{"wp", .operands = "<verb>", .rules = wp_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"yard", .as = "rubocop"},
};
// clang-format on

const struct family family_languages = {tools, ARRAY_LEN(tools)};
