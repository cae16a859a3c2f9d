/* The JVM, .NET, Ruby, PHP, Elixir and other package managers. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule mvn_rules[] = {
	{"~deploy|deploy:*|*:deploy|release:*|*:publish|jib:build|*:push", .effect = E_PUBLISHES},
	{"~flyway:clean|liquibase:dropAll", .effect = E_DROPS_DATA},
	{"~flyway:migrate|liquibase:update", .effect = E_MIGRATES},
	{"~exec:exec", .effect = E_LOADS_CODE},
	{"~test|verify", .effect = E_TESTS},
	{0},
};
static const char mvn_options[] = "=-pl|-P|-T|-D|-s|-rf ^-f|--file";

static const struct rule gradle_rules[] = {
	{"-m|--dry-run", .effect = E_CHECKS},
	{"~flywayClean|dropAll", .effect = E_DROPS_DATA},
	{0},
};
static const char gradle_options[] =
	"=-x|--tests|-P|-D|--configuration @-p|--project-dir ^-I|--init-script|-b";

static const struct rule sbt_rules[] = {
	{"-e|--eval", .effect = E_INLINE_CODE},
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
	{"publish ~*PublishProfile=*", .effect = E_DEPLOYS},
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
	{"run|watch", .effect = E_RUNS_PROJECT},
	{"format", .effect = E_FORMATS},
	{"list|sdk", .effect = E_INSPECTS},
	{"tool|workload|nuget|sln list", .effect = E_INSPECTS},
	{"restore|add|remove|new|sln|tool|workload", .effect = E_INSTALLS},
	{"clean", .effect = E_CLEANS},
	{"$ --info|--list-*", .effect = E_INSPECTS},
	{"*.dll", .rate = rate_last_as_script},
	{0},
};
static const char dotnet_options[] =
	"=-c|--configuration|-f|--framework|--project|--filter|-r >-o|--output #-s|--source";

static const struct rule nuget_rules[] = {
	{"push", .effect = E_PUBLISHES},
	{"delete", .effect = E_UNPUBLISHES},
	{"restore|install|pack", .effect = E_INSTALLS},
	{"list|search", .effect = E_QUERIES},
	{0},
};

static const struct rule bundle_rules[] = {
	{"exec <command>", .effect = E_NONE},
	{"$", .effect = E_INSTALLS},
	{"install|update|add|lock|init|binstubs|cache|package|remove|gem", .effect = E_INSTALLS},
	{"list|show|info|check|outdated|platform|doctor|audit|env", .effect = E_CHECKS},
	{"config", .effect = E_CONFIGURES},
	{"clean", .effect = E_CLEANS},
	{0},
};

static const struct rule gem_rules[] = {
	{"push", .effect = E_PUBLISHES},
	{"yank|owner", .effect = E_UNPUBLISHES},
	{"signin|signout", .effect = E_CHANGES_SECRET},
	{"install|update|fetch|pristine <package>", .effect = E_INSTALLS},
	{"uninstall -a|--all", .effect = E_SYSTEM_PACKAGES},
	{"uninstall|cleanup", .effect = E_UNINSTALLS},
	{"build", .effect = E_BUILDS},
	{"list|search|info|env|environment|which|contents|outdated", .effect = E_INSPECTS},
	{"dependency|specification|query", .effect = E_INSPECTS},
	{0},
};

static const struct rule rails_rules[] = {
	{"~db:drop*|db:reset|db:purge*|db:truncate_all|db:schema:load", .effect = E_DROPS_DATA},
	{"~db:structure:load|db:migrate:reset|db:seed:replant|db:setup", .effect = E_DROPS_DATA},
	{"~db:rollback*|db:migrate:down|db:migrate:redo", .effect = E_DATA_DELETE},
	{"~db:migrate:status|db:version|routes|about|stats|notes", .effect = E_CHECKS},
	{"~credentials:show|credentials:edit|secrets:show", .effect = E_SHOWS_SECRET},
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
	{"config", .effect = E_CONFIGURES},
	{"self-update", .effect = E_SYSTEM_PACKAGES},
	{"<task>", .effect = E_TASK},
	{0},
};
static const char composer_options[] = "@-d|--working-dir";

static const struct rule artisan_rules[] = {
	{"migrate:fresh|migrate:reset|migrate:refresh|db:wipe", .effect = E_DROPS_DATA},
	{"doctrine:*:drop|doctrine:fixtures:load", .effect = E_DROPS_DATA},
	{"migrate:rollback|queue:flush|queue:clear", .effect = E_DATA_DELETE},
	{"migrate:status|route:list|about|list|debug:*|lint:*", .effect = E_CHECKS},
	{"migrate --pretend", .effect = E_DRY_RUN},
	{"make:*", .effect = E_GENERATES},
	{"tinker|db|db:cli", .effect = E_INTERACTIVE},
	{"key:generate", .effect = E_CHANGES_SECRET},
	{"down", .effect = E_SERVICES},
	{0},
};

static const struct rule wp_rules[] = {
	{"db|site reset|drop|clean|empty", .effect = E_DROPS_DATA},
	{"sql-drop|sql:drop|site-install|site:install", .effect = E_DROPS_DATA},
	{"db query", .rate = rate_sql_operands},
	{"search-replace", .effect = E_DATA_CHANGE},
	{0},
};

static const struct rule mix_rules[] = {
	{"ecto.drop|ecto.reset", .effect = E_DROPS_DATA},
	{"hex.publish", .effect = E_PUBLISHES},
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
	{"list|show|search|path", .effect = E_INSPECTS},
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
	{"dotnet", .rules = dotnet_rules, .flags = TOOL_HELP,
	 .runs = "*.csproj|*.fsproj|*.targets|Directory.Build.props", .options = dotnet_options},
	{"drush", .as = "wp"},
	{"erblint", .as = "rubocop"},
	{"foreman", .as = "puma"},
	{"gem", .rules = gem_rules, .flags = TOOL_HELP, .options = "=-v|--version #-s|--source"},
	{"gradle", .effect = E_BUILDS, .operands = "<task>", .rules = gradle_rules,
	 .flags = TOOL_HELP, .runs = "*.gradle|*.gradle.kts", .options = gradle_options},
	{"gradlew", .as = "gradle"},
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
	{"paratest", .as = "rspec"},
	{"pest", .as = "rspec"},
	{"phan", .as = "rubocop"},
	{"php-cs-fixer", .effect = E_FORMATS, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"phpcbf", .as = "php-cs-fixer"},
	{"phpcs", .as = "rubocop"},
	{"phpmd", .as = "rubocop"},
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
	{"sbt", .effect = E_BUILDS, .operands = "<task>", .rules = sbt_rules, .flags = TOOL_HELP,
	 .runs = "build.sbt|build.xml|project.clj|deps.edn"},
	{"scala-cli", .as = "sbt"},
	{"sidekiq", .as = "puma"},
	{"srb", .as = "rubocop"},
	{"standardrb", .as = "rubocop"},
	{"steep", .as = "rubocop"},
	{"wp", .operands = "<verb>", .rules = wp_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
};
// clang-format on

const struct family family_languages = {tools, ARRAY_LEN(tools)};
