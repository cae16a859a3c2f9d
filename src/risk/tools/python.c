/* Python. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule pip_rules[] = {
	{"install|uninstall --break-system-packages|--system", .effect = E_SYSTEM_PACKAGES},
	{"install|download|wheel|sync|compile <package>", .effect = E_INSTALLS},
	{"uninstall", .effect = E_UNINSTALLS},
	{"list|show|freeze|check|inspect|debug|hash|index|search|tree", .effect = E_INSPECTS},
	{"cache purge|remove", .effect = E_CLEANS},
	{"cache", .effect = E_INSPECTS},
	{"config list|debug", .effect = E_MAY_SHOW_SECRET},
	{"config get ~*url|*proxy|*links", .effect = E_MAY_SHOW_SECRET},
	{"config get", .effect = E_INSPECTS},
	{"config set ~*://*", .rate = rate_new_registry},
	{"config set ~*trusted-host", .effect = E_WEAKENS},
	{"config set", .effect = E_LOADS_CODE},
	{0},
};
static const char pip_options[] =
	"=-c|--constraint|--python|-p|--platform|--python-version|--only-binary|--no-binary|"
	"--format|--upgrade-strategy|--trusted-host ^-r|--requirement >-t|--target|--prefix|"
	"--root|-d|--dest #-i|--index-url|--extra-index-url|-f|--find-links|--index";

static const struct rule uv_rules[] = {
	{"run", .as = "uv-run"},
	{"pip", .as = "pip"},
	{"tool run", .as = "uvx"},
	{"tool|python install|upgrade|pin <package>", .effect = E_INSTALLS},
	{"tool|python uninstall --all", .effect = E_SYSTEM_PACKAGES},
	{"tool|python uninstall", .effect = E_UNINSTALLS},
	{"tool|python list|dir|find", .effect = E_INSPECTS},
	{"venv", .as = "virtualenv"},
	{"auth token", .effect = E_SHOWS_SECRET},
	RULE_LOGIN,
	{"sync|lock|add|init|export|version <package>", .effect = E_INSTALLS},
	{"remove", .effect = E_UNINSTALLS},
	{"tree", .effect = E_INSPECTS},
	{"self version", .effect = E_HELP},
	{"build", .effect = E_BUILDS},
	{"format", .effect = E_FORMATS},
	{"cache dir|size", .effect = E_INSPECTS},
	{"cache clean|prune", .effect = E_CLEANS},
	{"publish", .effect = E_PUBLISHES},
	{0},
};
static const char uv_options[] =
	"=-p|--python|--with|--extra|--group|--package|--project|--env-file|--only-group|"
	"--with-requirements|-r @--directory #--index|--index-url|--default-index|"
	"--extra-index-url";

static const char uv_run_options[] =
	"=-p|--python|-w|--with|--extra|--group|--package|--project|--env-file|--only-group|"
	"--with-requirements|--with-editable|-m|--module|-n|--name|-e|--environment @--directory|"
	"--cwd #--index|--index-url";

static const char uvx_options[] = "=--from|--with|--python|--spec #--index|--index-url";

static const struct rule pipx_rules[] = {
	{"run", .as = "uvx"},
	{"install|upgrade|upgrade-all|inject|reinstall|ensurepath <package>", .effect = E_INSTALLS},
	{"uninstall", .effect = E_UNINSTALLS},
	{"uninstall-all", .effect = E_SYSTEM_PACKAGES},
	{"list|environment", .effect = E_INSPECTS},
	{0},
};

static const struct rule poetry_rules[] = {
	{"run", .as = "uv-run"},
	RULE_LOGIN,
	{"install|add|update|lock|sync|init|new|export|develop|use <package>",
	 .effect = E_INSTALLS},
	{"source add", .rate = rate_new_registry},
	{"env run", .as = "uv-run"},
	{"remove|uninstall|clean", .effect = E_UNINSTALLS},
	{"show|list|graph|check|info|about|search|verify|requirements|tree", .effect = E_INSPECTS},
	{"outdated|debug|status", .effect = E_INSPECTS},
	{"env info|list|show|find", .effect = E_INSPECTS},
	{"env|cache", .effect = E_CLEANS},
	{"config --list", .effect = E_INSPECTS},
	{"config ~*token*|http-basic*|*password|*.auth", .effect = E_CHANGES_SECRET},
	{"config show -a|--all", .effect = E_SHOWS_SECRET},
	{"config ~*://*", .rate = rate_new_registry},
	{"config|version", .effect = E_CONFIGURES},
	{"$ --venv|--where|--py", .effect = E_INSPECTS},
	{"build", .effect = E_BUILDS},
	{"test", .effect = E_TESTS},
	{"fmt|lint", .effect = E_FORMATS},
	{"publish|upload", .effect = E_PUBLISHES},
	{0},
};
static const char poetry_options[] = "=-G|--group|-E|--extras|--with @-C|--directory";

static const struct rule conda_rules[] = {
	{"run", .as = "uv-run"},
	{"list|info|search|doctor|compare|activate|deactivate|shell.*|export",
	 .effect = E_INSPECTS},
	{"env config vars list", .effect = E_MAY_SHOW_SECRET},
	{"env list|export", .effect = E_INSPECTS},
	{"config --show*|--get", .effect = E_INSPECTS},
	{"init", .effect = E_SYSTEM_CHANGE},
	{"env remove|delete", .effect = E_SYSTEM_PACKAGES},
	{"remove|uninstall --all", .effect = E_SYSTEM_PACKAGES},
	{"remove|uninstall", .effect = E_UNINSTALLS},
	{"install|create|update|upgrade|env", .effect = E_INSTALLS},
	{"clean", .effect = E_CLEANS},
	{0},
};
static const char conda_options[] = "=-n|--name|-p|--prefix|-f|--file #-c|--channel";

static const struct rule python_json_tool_rules[] = {
	{"* * $", .rate = rate_in_out},
	{0},
};

static const struct rule pytest_rules[] = {
	{"--pastebin", .effect = E_UPLOADS},
	{"--basetemp", .rate = rate_basetemp},
	{0},
};
static const char pytest_options[] =
	"=-k|-m|-n|-p|-W|-o|--tb|--cov|--maxfail|--ignore|--timeout|--basetemp "
	"^-c >--junitxml|--junit-xml";

static const struct rule tox_rules[] = {
	{"exec|e <command>", .effect = E_NONE},
	{"-e|-s|--session*", .rate = rate_named_targets, .effect = E_TESTS},
	{0},
};
static const char tox_options[] = "=-e|-s|--session|--sessions";

static const struct rule coverage_rules[] = {
	{"run", .as = "python"},
	{0},
};

static const struct rule mypy_rules[] = {
	RULE_LOGIN,
	{"-w|--write-changes|--fix <write>", .effect = E_FORMATS},
	{"--init-hook", .effect = E_LOADS_CODE},
	{0},
};

static const struct rule ruff_rules[] = {
	{"--check|--diff", .effect = E_CHECKS},
	{"format <write>", .effect = E_FORMATS},
	{"check --fix <write>", .effect = E_FORMATS},
	{"clean", .effect = E_CLEANS},
	{0},
};
static const char ruff_options[] = "=--select|--ignore|--config|--line-length|--output-format";

static const struct rule black_rules[] = {
	{"--check|--check-only|--diff", .effect = E_CHECKS},
	{0},
};
static const char black_options[] = "=-l|--line-length|--profile|--config|-t|--exclude";

static const struct rule twine_rules[] = {
	{"check", .effect = E_CHECKS},
	{"upload|register", .effect = E_PUBLISHES},
	{0},
};

static const struct rule setup_py_rules[] = {
	{"~upload|register", .effect = E_PUBLISHES},
	{0},
};

static const struct rule manage_py_rules[] = {
	{"flush|reset_db|reset_schema", .effect = E_DROPS_DATA},
	{"migrate ~zero", .effect = E_DROPS_DATA},
	{"migrate --plan|--check", .effect = E_SQL_READ},
	{"db downgrade", .effect = E_DATA_DELETE},
	{"db migrate|revision|init", .effect = E_GENERATES},
	{"db current|history|heads", .effect = E_SQL_READ},
	{"migrate|loaddata|db", .effect = E_MIGRATES},
	{"createsuperuser|changepassword", .effect = E_GRANTS},
	{"shell|shell_plus|dbshell", .rate = rate_console},
	{"test", .effect = E_TESTS},
	{"diffsettings|print_settings", .effect = E_MAY_SHOW_SECRET},
	{"check|showmigrations|sqlmigrate|sqlflush|routes|show_urls|inspectdb", .effect = E_CHECKS},
	{"runserver|run", .effect = E_SERVES},
	{"<arguments>", .effect = E_RUNS_PROJECT},
	{0},
};
static const char manage_py_options[] = "=--settings|--app|--database";

static const struct rule celery_rules[] = {
	{"purge", .effect = E_DATA_DELETE},
	{"worker --purge|--discard", .effect = E_DATA_DELETE},
	{"control|call|amqp", .effect = E_REMOTE_CHANGE},
	{"inspect conf", .effect = E_MAY_SHOW_SECRET},
	{"worker|beat|flower", .effect = E_SERVES},
	{"status|inspect|report", .effect = E_QUERIES},
	{0},
};

static const struct rule jupyter_rules[] = {
	{"--*.token=", .effect = E_EXPOSES},
	{"notebook|lab|server list", .effect = E_MAY_SHOW_SECRET},
	{"notebook|lab|server", .effect = E_SERVES},
	{"nbconvert|execute <source>", .effect = E_RUNS_PROJECT},
	{"kernelspec list", .effect = E_INSPECTS},
	{0},
};

static const struct rule mkdocs_rules[] = {
	{"gh-deploy|deploy|publish", .effect = E_DEPLOYS},
	{"run <script>", .effect = E_NONE},
	{"serve|server|preview", .effect = E_SERVES},
	{0},
};

static const struct rule fab_rules[] = {
	{"-l|--list", .effect = E_CHECKS},
	{0},
};

static const struct rule hf_rules[] = {
	{"download|pull|fetch", .effect = E_DOWNLOADS},
	{"auth whoami|list", .effect = E_QUERIES},
	{"auth token", .effect = E_SHOWS_SECRET},
	RULE_LOGIN,
	{"gc", .effect = E_DATA_DELETE},
	{"run|serve|ui|repro", .effect = E_RUNS_PROJECT},
	{0},
};

static const struct rule zipfile_rules[] = {
	{"-l|-t|--list|--test", .effect = E_LISTS},
	{0},
};

static const struct rule py_spy_rules[] = {
	{"-p|--pid", .effect = E_INTRUDES},
	{"record|top <command>", .effect = E_NONE},
	{0},
};

static const struct tool tools[] = {
	{"anaconda", .as = "twine"},
	{"autoflake", .as = "black"},
	{"autopep8", .as = "black"},
	{"autotyping", .as = "black"},
	{"bandit", .as = "mypy"},
	{"basedpyright", .as = "mypy"},
	{"behave", .as = "pytest"},
	{"black", .effect = E_FORMATS, .operands = "<write>", .rules = black_rules,
	 .flags = TOOL_HELP, .options = black_options},
	{"bump-my-version", .as = "pipreqs"},
	{"bump2version", .as = "pipreqs"},
	{"bumpversion", .as = "pipreqs"},
	{"celery", .rules = celery_rules, .flags = TOOL_HELP, .options = "=-A|--app|-l|-b"},
	{"check-jsonschema", .as = "mypy"},
	{"check-manifest", .as = "mypy"},
	{"check-wheel-contents", .as = "mypy"},
	{"cibuildwheel", .as = "python:build"},
	{"codespell", .as = "mypy"},
	{"conda", .rules = conda_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = conda_options},
	{"coverage", .effect = E_CHECKS, .rules = coverage_rules, .flags = TOOL_HELP},
	{"cython", .as = "python:build"},
	{"daphne", .as = "uvicorn"},
	{"datamodel-codegen", .as = "pipreqs"},
	{"deactivate", .effect = E_SHELL_STATE},
	{"deptry", .as = "mypy"},
	{"detect-secrets", .as = "mypy"},
	{"devpi", .as = "twine"},
	{"diff-cover", .as = "mypy"},
	{"django-admin", .as = "manage.py"},
	{"djlint", .as = "black"},
	{"dmypy", .as = "mypy"},
	{"doc8", .as = "mypy"},
	{"docformatter", .as = "black"},
	{"doit", .as = "invoke"},
	{"doxygen", .as = "mkdocs"},
	{"dvc", .as = "hf"},
	{"fab", .effect = E_REMOTE_SHELL, .rules = fab_rules},
	{"fastapi", .as = "uvicorn"},
	{"flake8", .as = "mypy"},
	{"flask", .as = "manage.py"},
	{"flit", .as = "poetry"},
	{"gradio", .as = "uvicorn"},
	{"granian", .as = "uvicorn"},
	{"green", .as = "pytest"},
	{"gunicorn", .as = "uvicorn"},
	{"hatch", .as = "poetry"},
	{"hf", .operands = "<verb>", .rules = hf_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"huggingface-cli", .as = "hf"},
	{"hugo", .as = "mkdocs"},
	{"hypercorn", .as = "uvicorn"},
	{"interrogate", .as = "mypy"},
	{"inv", .as = "invoke"},
	{"invoke", .effect = E_TASK, .operands = "<task>",
	 .runs = "tasks.py|pyproject.toml|dodo.py"},
	{"isort", .as = "black"},
	{"jekyll", .as = "mkdocs"},
	{"jupyter", .rules = jupyter_rules, .flags = TOOL_HELP},
	{"jupytext", .as = "pipreqs"},
	{"kaggle", .as = "hf"},
	{"lint-imports", .as = "mypy"},
	{"mamba", .as = "conda"},
	{"manage.py", .rules = manage_py_rules, .flags = TOOL_HELP, .options = manage_py_options},
	{"marimo", .as = "uvicorn"},
	{"maturin", .as = "poetry"},
	{"mdbook", .as = "mkdocs"},
	{"micromamba", .as = "conda"},
	{"mkdocs", .effect = E_BUILDS, .rules = mkdocs_rules, .flags = TOOL_HELP},
	{"mlflow", .as = "hf"},
	{"mutmut", .effect = E_TESTS},
	{"mypy", .effect = E_CHECKS, .rules = mypy_rules, .flags = TOOL_HELP},
	{"mypyc", .as = "mypy"},
	{"nbstripout", .as = "black"},
	{"nose2", .as = "pytest"},
	{"nosetests", .as = "pytest"},
	{"nox", .as = "tox"},
	{"ollama", .as = "hf"},
	{"pdm", .as = "poetry"},
	{"pdoc", .as = "python:build"},
	{"pip", .rules = pip_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_PYTHON_BUILD,
	 .options = pip_options},
	{"pip-audit", .as = "mypy"},
	{"pip-compile", .effect = E_INSTALLS},
	{"pip-licenses", .as = "mypy"},
	{"pip-sync", .effect = E_INSTALLS},
	{"pipdeptree", .effect = E_INSPECTS},
	{"pipenv", .as = "poetry"},
	{"pipreqs", .effect = E_GENERATES},
	{"pipx", .rules = pipx_rules, .flags = TOOL_HELP},
	{"pixi", .as = "poetry"},
	{"poe", .as = "invoke"},
	{"poetry", .rules = poetry_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .runs = RUNS_PYTHON_BUILD, .options = poetry_options},
	{"ptw", .as = "pytest"},
	{"py-spy", .rules = py_spy_rules, .flags = TOOL_HELP,
	 .options = "=-r|-d|-f|--format|--rate >-o|--output"},
	{"py.test", .as = "pytest"},
	{"pybabel", .as = "pipreqs"},
	{"pycln", .as = "black"},
	{"pycodestyle", .as = "mypy"},
	{"pydoc", .effect = E_CHECKS},
	{"pydoclint", .as = "mypy"},
	{"pydocstyle", .as = "mypy"},
	{"pyflakes", .as = "mypy"},
	{"pyinstaller", .as = "python:build"},
	{"pylama", .as = "mypy"},
	{"pylint", .as = "mypy"},
	{"pyre", .as = "mypy"},
	{"pyrefly", .as = "mypy"},
	{"pyright", .as = "mypy"},
	{"pyroma", .as = "mypy"},
	{"pytest", .effect = E_TESTS, .operands = "<source>", .rules = pytest_rules,
	 .flags = TOOL_HELP, .runs = "conftest.py|test_*.py|*_test.py|pytest.ini",
	 .options = pytest_options},
	{"pytest-watch", .as = "pytest"},
	{"python:SimpleHTTPServer", .as = "http-server"},
	{"python:ast", .as = "python:json.tool"},
	{"python:asyncio", .effect = E_INLINE_CODE},
	{"python:awscli", .as = "aws"},
	{"python:base64", .as = "python:json.tool"},
	{"python:build", .effect = E_BUILDS, .runs = RUNS_PYTHON_BUILD},
	{"python:cProfile", .operands = "<script>", .flags = TOOL_STOPS, .options = "=-s|-m >-o"},
	{"python:calendar", .effect = E_INSPECTS},
	{"python:code", .effect = E_INLINE_CODE},
	{"python:compileall", .as = "python:build"},
	{"python:dis", .as = "python:json.tool"},
	{"python:django", .as = "manage.py"},
	{"python:doctest", .as = "pytest"},
	{"python:ensurepip", .effect = E_INSTALLS},
	{"python:ftplib", .effect = E_CONNECTS},
	{"python:gzip", .effect = E_INLINE_CODE},
	{"python:http.server", .as = "http-server"},
	{"python:json.tool", .effect = E_READS, .operands = "<read>",
	 .rules = python_json_tool_rules},
	{"python:keyring", .effect = E_SHOWS_SECRET},
	{"python:pdb", .effect = E_INLINE_CODE},
	{"python:pickle", .effect = E_INLINE_CODE},
	{"python:piptools", .effect = E_INSTALLS},
	{"python:platform", .effect = E_INSPECTS},
	{"python:profile", .as = "python:cProfile"},
	{"python:py_compile", .as = "python:build"},
	{"python:pyftpdlib", .effect = E_EXPOSES},
	{"python:runpy", .effect = E_INLINE_CODE},
	{"python:site", .effect = E_INSPECTS},
	{"python:smtpd", .effect = E_EXPOSES},
	{"python:smtplib", .effect = E_CONNECTS},
	{"python:sqlite3", .effect = E_INLINE_CODE},
	{"python:sysconfig", .effect = E_INSPECTS},
	{"python:tarfile", .as = "python:zipfile"},
	{"python:telnetlib", .effect = E_CONNECTS},
	{"python:this", .effect = E_INSPECTS},
	{"python:timeit", .rate = rate_evaluated,
	 .options = "=-n|-r|-u|--number|--repeat|--unit|-s|--setup"},
	{"python:tokenize", .as = "python:json.tool"},
	{"python:trace", .as = "python:cProfile"},
	{"python:unittest", .as = "pytest"},
	{"python:uploadserver", .effect = E_EXPOSES},
	{"python:uuid", .effect = E_INSPECTS},
	{"python:venv", .as = "virtualenv"},
	{"python:webbrowser", .effect = E_INLINE_CODE},
	{"python:zipfile", .effect = E_INLINE_CODE, .rules = zipfile_rules},
	{"pytype", .as = "mypy"},
	{"pyupgrade", .as = "black"},
	{"quarto", .as = "mkdocs"},
	{"radon", .as = "mypy"},
	{"refurb", .as = "mypy"},
	{"robot", .as = "pytest"},
	{"rstcheck", .as = "mypy"},
	{"ruff", .effect = E_CHECKS, .rules = ruff_rules, .flags = TOOL_HELP,
	 .options = ruff_options},
	{"rye", .as = "poetry"},
	{"safety", .as = "mypy"},
	{"setup.py", .effect = E_BUILDS, .rules = setup_py_rules},
	{"sphinx-apidoc", .as = "python:build"},
	{"sphinx-autobuild", .as = "uvicorn"},
	{"sphinx-build", .as = "python:build"},
	{"sqlfmt", .as = "black"},
	{"streamlit", .as = "uvicorn"},
	{"stubgen", .as = "pipreqs"},
	{"stubtest", .as = "mypy"},
	{"tensorboard", .as = "uvicorn"},
	{"toml-sort", .as = "black"},
	{"towncrier", .as = "pipreqs"},
	{"tox", .effect = E_TESTS, .rules = tox_rules, .flags = TOOL_HELP,
	 .runs = "tox.ini|noxfile.py|conftest.py", .options = tox_options},
	{"trial", .as = "pytest"},
	{"twine", .rules = twine_rules, .flags = TOOL_HELP},
	{"ty", .as = "mypy"},
	{"ufmt", .as = "black"},
	{"uv", .rules = uv_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = RUNS_PYTHON_BUILD,
	 .options = uv_options},
	{"uv-run", .rate = rate_python_run, .flags = TOOL_STOPS, .options = uv_run_options},
	{"uvicorn", .effect = E_SERVES, .operands = "<source>", .flags = TOOL_HELP},
	{"uvx", .operands = "<run-package>", .flags = TOOL_STOPS, .options = uvx_options},
	{"validate-pyproject", .as = "mypy"},
	{"virtualenv", .rate = rate_virtualenv, .options = "=-p|--python|--prompt"},
	{"vulture", .as = "mypy"},
	{"waitress-serve", .as = "uvicorn"},
	{"wandb", .as = "hf"},
	{"ward", .as = "pytest"},
	{"xenon", .as = "mypy"},
	{"yamllint", .as = "mypy"},
	{"yapf", .as = "black"},
	{"zola", .as = "mkdocs"},
};
// clang-format on

const struct family family_python = {tools, ARRAY_LEN(tools)};
