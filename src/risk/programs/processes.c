/* Stopping processes by name: a development server is ordinary, and anything wider is not. */
#include "risk/programs/programs.h"

/* Words that single out a server, watcher or test run that can simply be started again. */
static const char development_words[] =
	"vite|vitest|next|nuxt|astro|remix|webpack|parcel|esbuild|rollup|storybook|metro|expo|"
	"nodemon|tsx|tsc|jest|mocha|playwright|cypress|chromedriver|geckodriver|wrangler|workerd|"
	"uvicorn|gunicorn|hypercorn|flask|runserver|streamlit|pytest|mkdocs|jekyll|hugo|simulator|"
	"gradledaemon";
static const char development_commands[] =
	"npm?run?dev*|npm?start|pnpm?dev*|pnpm?run?dev*|yarn?dev*|yarn?start|bun?dev*|bun?run?dev*|"
	"ng?serve*|php?-s*|go?run*|*port-forward*|rails?s|rails?server*|*http.server*|http-server*|"
	"live-server*|react-scripts*|"
	"ts-node*|*artisan?serve*|cargo?watch*|*target/debug/?*|*target/release/"
	"?*|*?.py|*?.js|*?.mjs|*?.ts";

static bool names_development_process(struct rater *rater, const struct value *pattern)
{
	if (!value_is_known(pattern) || !rater_spend(rater, 20 * strlen(pattern->text))) {
		return false;
	}
	/* It is a regular expression, so each alternative has to be narrow. */
	for (const char *at = arena_lower(&rater->arena, pattern->text);; at++) {
		const char *choice = arena_text(&rater->arena, at, strcspn(at, "|"));
		/* DSH itself is a script of Node's, and may have one of these names. */
		bool wide = strpbrk(choice, "?{") ||
			    match("*index.js|*cli.js|*bin.js|*main.js", choice) ||
			    (strchr(choice, '*') && !match_word_in(development_words, choice));
		if (wide || !(match_word_in(development_words, choice) ||
			      match(development_commands, choice))) {
			return false;
		}
		at += strlen(choice);
		if (*at == '\0') {
			return true;
		}
	}
}

static bool selects_development(struct rater *rater, const struct call *call)
{
	bool narrow = call->operands.count > 0;
	for (size_t i = 0; narrow && i < call->options.count; i++) {
		const char *name = call->options.items[i].name;
		/* -v and --inverse select everything else. */
		narrow = !strchr(name, 'v');
	}
	for (size_t i = 0; narrow && i < call->operands.count; i++) {
		narrow = names_development_process(rater, &call->operands.items[i]);
	}
	return narrow;
}

void rate_process_stop(struct rater *rater, struct call *call)
{
	/* The children of the shell, or of a job that it has started. */
	const struct value *parent = option_value(call, "-P");
	bool own = parent && parent->computed && !parent->taint && !option_find(call, "-*v*");
	call_note(rater, call, own || selects_development(rater, call) ? E_SIGNALS : E_KILLS);
}

/* lsof: whoever holds one port is one server, but any other selection may be many programs. */
void rate_open_files(struct rater *rater, struct call *call)
{
	if (!strchr(values_join(rater, call->words).text, ':')) {
		call->output.taint |= TAINT_PROCESSES;
	}
	call_note(rater, call, E_INSPECTS);
}

void rate_process_search(struct rater *rater, struct call *call)
{
	if (selects_development(rater, call)) {
		call->output.taint &= ~(unsigned)TAINT_PROCESSES;
	}
	call_note(rater, call, E_INSPECTS);
}
