/* Paths that a cleared program is handed in words that its row says nothing about. */
#include "base/path.h"
#include "risk/call.h"
#include "risk/files.h"

/* Names of options and variables, in lower case and without their dashes. */
static const char outputs[] =
	"out|out?dir*|outdir|outfile|out?file|*output*|*-out|*_out|dest|dest?dir|destdir|"
	"destination*|target?dir*|log|log?file|logfile|*report|*report?file|*report?dir*|"
	"*report?path|result?file|results?dir*|junit*xml|save*|export*|write?to|dump?file|pid?file|"
	"pidfile|*profile?out*|coverprofile|cpuprofile|memprofile|backup?dir|download?dir*";
static const char destinations[] = "prefix|root|target|*install?dir*|*install?root|bindir|bin?dir|"
				   "modules?folder|global?dir|global?folder";
static const char inputs[] =
	"i|l|h|cp|isystem|input*|*include*|*exclude*|ignore*|*config*|*conf|*settings|*rcfile|"
	"*cert*|*key*|*ca|*ca?file|*credentials*|identity*|env?file|*path|*name*|*prefix|*host|"
	"*socket|*sysroot|*toolchain*|*python*|*interpreter|*compiler|*executable|*shell|*home|"
	"with-*|libdir|sysconfdir|localstatedir|datadir|bindir|mandir|reference*|base*|*url|m|"
	"message|title|body";

/* Builders that empty their output folder first: when an option asks, or unless one forbids it. */
static const char emptying_options[] =
	"--emptyOutDir|--emptyOutDir=true|--clean|--clear|--output-clean|--cleanDestinationDir|"
	"--delete-dir-on-start|--delete-output-path|--cleanOutputDir";
static const char emptying_builders[] =
	"astro|docusaurus|jekyll|mdbook|mkdocs|ng|storybook|typedoc|vitepress|vue-cli-service|"
	"vuepress|zola";
static const char keeping_options[] =
	"--no-clean|--dirty|--no-delete-output-path|--delete-output-path=false|--no-emptyOutDir|"
	"--emptyOutDir=false";
static const char output_folders[] = "-d|-o|--out|--outDir|--out-dir|--output|--output-dir|"
				     "--output-path|--dest|--dest-dir|--destination|--site-dir";

/* Where compilers, libraries and their headers are installed. */
static const char toolchains[] = "/usr/*|/opt/*|/bin/*|/lib/*|/lib64/*|/nix/*|/snap/*|/Library/*|"
				 "/Applications/*|/System/*";

/* Which of its words a program may write to, going by what it is known to do. */
enum reach {
	REACH_NAMED,   /* only those that an option calls output */
	REACH_OPTIONS, /* the value of any option */
	REACH_ALL,
};

struct handed {
	const char *name; /* of the option or variable before the path, or "" */
	struct value path;
};

static enum reach reach_of(const struct rater *rater, enum effect effect)
{
	switch (effect) {
	case E_NONE:
		return rater->ran_project ? REACH_ALL : REACH_NAMED;
	case E_QUERIES:
	case E_SQL_READ:
	case E_LOCAL_REQUEST:
		return REACH_OPTIONS;
	/* Their paths are on the other side. */
	case E_CONTAINER:
	case E_COMPOSE:
	case E_ELSEWHERE:
	/* These change no file that they are given. */
	case E_CONFIGURES:
	case E_OPENS:
	case E_SIGNALS:
		return REACH_NAMED;
	default:
		return effect_row(effect)->level > RISK_LOW ||
				       (effect_row(effect)->flags & EFFECT_PROJECT)
			       ? REACH_ALL
			       : REACH_NAMED;
	}
}

/* Finds the path in `PATH`, `--name PATH`, `--name=PATH`, `NAME=PATH` and `-nPATH`. */
static bool find_path(struct rater *rater, struct values words, size_t index, struct handed *handed)
{
	const struct value *word = &words.items[index];
	const char *name = word->text;
	size_t len = strcspn(name, "=/ ");
	const char *path = name + len + 1;
	if (name[0] == '-' && len == 2 && name[len] == '/') {
		path = name + len;
	} else if (name[len] != '=') {
		path = word->text;
		name = words.items[index - 1].text;
		len = name[0] == '-' && !strchr(name, '=') ? strlen(name) : 0;
	}
	/* `//a` is a label of Bazel's, or an XPath. */
	if (!is_among(*path, "/.~") || strchr(path, ' ') || str_starts(path, "//")) {
		return false;
	}
	const char *lower = arena_lower(&rater->arena, arena_text(&rater->arena, name, len));
	handed->name = lower + strspn(lower, "-");
	handed->path = value_from(word, path);
	if (*path == '~') {
		handed->path =
			value_with(word, arena_join(&rater->arena, rater->home, path + 1, ""));
	}
	return true;
}

static bool has_role(const struct call *call, size_t index)
{
	for (size_t i = 0; i < call->options.count && rater_spend(call->rater, 2); i++) {
		const struct option *option = &call->options.items[i];
		bool attached = option->value.text && option->place == index;
		bool next = option->place + 1 == index &&
			    option->value.text == call->words.items[index].text;
		if ((attached || next) && option->role != ROLE_NONE && option->role != ROLE_PLAIN) {
			return true;
		}
	}
	return false;
}

static bool is_output(const struct call *call, enum reach reach, const char *name)
{
	return (match(outputs, name) && !str_starts(name, "no")) ||
	       (reach != REACH_NAMED && match("o", name)) ||
	       (call->effect == E_INSTALLS && match(destinations, name));
}

static bool is_guarded(enum place place)
{
	return place == PLACE_SYSTEM || place == PLACE_DEVICE || place == PLACE_STARTUP ||
	       place == PLACE_AGENT || place == PLACE_CONTROLS;
}

static bool may_be_changed(struct rater *rater, const struct call *call,
			   const struct handed *handed, const struct target *target)
{
	bool rewrites = call->effect == E_FORMATS || call->effect == E_GENERATES;
	if (path_contains(rater->workspace, target->path) || match(inputs, handed->name) ||
	    match("*.sock|/run/*|/var/run/*|/proc/*info", target->path) ||
	    (rater->ran_project && !rewrites && match(toolchains, target->path))) {
		return false;
	}
	enum place place = target_place(rater, target);
	/* `..` is often the top of the sources, and `/` the start of a URL's path. */
	bool wide = place == PLACE_ROOT &&
		    (rewrites || match(*handed->name ? "/?*" : "/*", handed->path.text));
	return wide || is_guarded(place) || place_is_secret(rater, target->path, target->glob);
}

static void check_word(struct rater *rater, const struct call *call, size_t index, enum reach reach)
{
	struct handed handed;
	if (!find_path(rater, call->words, index, &handed)) {
		return;
	}
	bool output = is_output(call, reach, handed.name);
	if (!output && (reach == REACH_NAMED || (reach == REACH_OPTIONS && !*handed.name))) {
		return;
	}
	struct targets targets = targets_of(rater, &handed.path);
	const struct target *target = &targets.items[targets.count - 1];
	if (has_role(call, index) || target_was_recorded(rater, target, call->first_path, NULL)) {
		return;
	}
	if (output && !place_in_workspace(target_place(rater, target))) {
		files_write(rater, &handed.path);
	} else if (may_be_changed(rater, call, &handed, target)) {
		target_note(rater, E_HANDED_PATH, target);
	}
}

/* What works on the current folder changes the system if that is where it runs. */
static void check_folder(struct rater *rater, const struct call *call)
{
	enum effect effect = call->effect;
	if (effect != E_FORMATS && effect != E_GENERATES && effect != E_INSTALLS &&
	    effect != E_CLEANS && effect != E_GIT_CHANGE) {
		return;
	}
	struct value here = value_of(".", call->span);
	struct targets folders = targets_of(rater, &here);
	const struct target *folder = &folders.items[folders.count - 1];
	enum place place = target_place(rater, folder);
	bool above = folder->path[1] && path_contains(folder->path, rater->workspace);
	if (is_guarded(place) ||
	    (place == PLACE_ROOT && !above && !place_below_home(rater, folder->path))) {
		files_write(rater, &here);
	}
}

static bool has_word(const struct call *call, const char *choices)
{
	for (size_t i = 1; i < call->words.count && rater_spend(call->rater, 4); i++) {
		if (match(choices, call->words.items[i].text)) {
			return true;
		}
	}
	return false;
}

static void check_emptied_output(struct rater *rater, const struct call *call)
{
	if (call->effect == E_NONE ||
	    (call->effect != E_GENERATES && !(effect_row(call->effect)->flags & EFFECT_PROJECT))) {
		return;
	}
	const char *program = path_name(call->words.items[0].text);
	bool anywhere = match(emptying_builders, program) || has_word(call, emptying_options);
	/* Unasked, Vite empties only a folder inside the project. */
	if ((!anywhere && !match("vite", program)) || has_word(call, keeping_options)) {
		return;
	}
	for (size_t i = 1; i < call->words.count && rater_spend(rater, 8); i++) {
		const struct value *word = &call->words.items[i];
		size_t len = strcspn(word->text, "=");
		if (!match_bytes(output_folders, word->text, len) ||
		    (!word->text[len] && i + 1 == call->words.count)) {
			continue;
		}
		struct value folder =
			word->text[len] ? value_from(word, word->text + len + 1) : word[1];
		if (str_starts(folder.text, "~/")) {
			folder = value_with(&folder, arena_join(&rater->arena, rater->home,
								folder.text + 1, ""));
		}
		enum place place = files_place(rater, &folder);
		bool outside = place != PLACE_UNRESOLVED && !place_in_workspace(place);
		if (match("src|src/|./src|./src/", folder.text) ||
		    (anywhere && (outside || place == PLACE_WORKSPACE_ROOT))) {
			files_delete(rater, &folder, true);
		}
	}
}

void check_handed_paths(struct rater *rater, const struct call *call)
{
	if (rater->elsewhere > 0 || rater->peak > RISK_MEDIUM || call->effect == E_HELP ||
	    call->effect == E_DRY_RUN || call->effect == E_PRINTS ||
	    (call->tool->flags & TOOL_BUILTIN)) {
		return;
	}
	/* A command that this one runs has been rated with its own words. */
	bool wraps = rater->rating->parts.count > call->first_part;
	size_t count = call->words.count - (wraps ? call_words_from(call, 0).count : 0);
	enum reach reach =
		wraps && call->effect == E_NONE ? REACH_NAMED : reach_of(rater, call->effect);
	for (size_t i = 1; i < count && !rater->exhausted; i++) {
		check_word(rater, call, i, reach);
	}
	check_folder(rater, call);
	check_emptied_output(rater, call);
}
