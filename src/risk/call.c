/* From a command's words to the tool that they name. */
#include "risk/call.h"

#include <fnmatch.h>

#include "base/path.h"
#include "risk/files.h"
#include "risk/scope.h"
#include "risk/walk.h"

enum {
	FUEL_PER_CALL = 150,
};

/* Where installed programs are, so that `/bin/rm` is `rm`. */
static const char program_folders[] =
	"/bin/*|/sbin/*|/usr/bin/*|/usr/sbin/*|/usr/local/*bin/*|/usr/lib/*bin/*|/usr/libexec/*|"
	"/opt/*bin/*|/snap/bin/*|/nix/store/*/bin/*|/home/linuxbrew/*bin/*|/Library/*bin/*|"
	"/Applications/*|/System/*";
static const char disks[] =
	"/dev/sd?|/dev/sd??|/dev/vd?|/dev/vd??|/dev/xvd*|/dev/nvme*|/dev/mmcblk*|"
	"/dev/disk*|/dev/rdisk*|/dev/mapper/*";
static const char home_program_folders[] = ".*bin/*|.*/shims/*|go/bin/*|*conda*/bin/*";

void note_project_code(struct rater *rater, struct span span)
{
	rater->ran_project = true;
	if (rater->context->access == ACCESS_FULL) {
		note(rater, E_UNCONFINED, NULL, span);
	}
}

static void check_project(struct rater *rater, const struct call *call)
{
	struct value here = value_of(".", call->span);
	struct targets folders = targets_of(rater, &here);
	for (size_t i = 0; i < folders.count; i++) {
		const struct target *folder = &folders.items[i];
		const struct known_file *known = target_known(rater, folder);
		if (known && (known->stream.taint & TAINT_DOWNLOAD)) {
			note(rater, E_RUNS_DOWNLOAD, NULL, call->span);
		} else if (!path_contains(rater->workspace, folder->path)) {
			note(rater, E_RUNS_OUTSIDE, NULL, call->span);
		}
	}
}

/* A sentence for a program that cannot be followed may still plainly be a destructive command. */
static void check_handed_text(struct rater *rater, struct call *call, const struct value *word)
{
	const char *lower = arena_lower(&rater->arena, word->text);
	if (!rater_spend(rater, 20 * strlen(lower))) {
		return;
	}
	if (match("drop?table?*|drop?database?*|drop?schema?*|truncate?table?*|delete?from?*|"
		  "*detach?delete?*",
		  lower)) {
		note(rater, E_DATA_DELETE, call->label, word->span);
	} else if (match("rm?-r*|rm?-fr*|*?rm?-rf?*|*?rm?-fr?*", lower)) {
		note_value(rater, E_INLINE_DELETES, word);
	}
}

void call_note(struct rater *rater, struct call *call, enum effect effect)
{
	if (effect == E_NONE) {
		return;
	}
	effect = effect == E_SHOWS_ENVIRONMENT && rater->narrowed ? E_INSPECTS : effect;
	unsigned flags = effect_row(effect)->flags;
	note(rater, effect, call->label, call->span);
	if (call->effect == E_NONE || effect_row(effect)->level > effect_row(call->effect)->level) {
		call->effect = effect;
	}
	if (effect == E_WRITES_FILES) {
		struct value here = value_of(".", call->span);
		files_write(rater, &here);
		if (call->output.taint & TAINT_DOWNLOAD) {
			files_remember(rater, &here, (struct stream){true, .taint = TAINT_DOWNLOAD},
				       false);
		}
	}
	if ((effect == E_WRITES_FILES || effect == E_GIT_CHANGE) &&
	    match(".", call->input.committed)) {
		note(rater, E_DISCARDS, NULL, call->span);
	}
	if (flags & EFFECT_PROJECT) {
		note_project_code(rater, call->span);
	}
	if ((flags & EFFECT_PROJECT) || effect == E_INSTALLS) {
		check_project(rater, call);
	}
	if (flags & (EFFECT_PROJECT | EFFECT_HOOKS)) {
		project_check_origin(rater, call->tool->runs, call->span);
	}
	if ((effect == E_POWERSHELL || effect == E_INTERACTIVE) &&
	    (call->input.taint & TAINT_DOWNLOAD)) {
		note(rater, E_RUNS_DOWNLOAD, NULL, call->span);
	}
	bool blind = effect == E_INTERACTIVE || effect == E_LOADS_CODE;
	for (size_t i = 1; blind && i < call->words.count; i++) {
		check_handed_text(rater, call, &call->words.items[i]);
	}
	if ((flags & EFFECT_SENDS) && (call->output.taint & TAINT_SECRET)) {
		note(rater, E_SENDS_SECRET, NULL, call->span);
	}
	call->output.taint |= flags & EFFECT_FETCHES ? TAINT_DOWNLOAD : 0;
	call->output.taint |= flags & EFFECT_REVEALS ? TAINT_SECRET : 0;
}

static bool is_routine_to_user(const struct rater *rater, const char *program)
{
	const struct risk_options *options = rater->context->options;
	for (size_t i = 0; options && i < options->routine_programs.count; i++) {
		if (fnmatch(options->routine_programs.items[i], program, FNM_PATHNAME) == 0) {
			return true;
		}
	}
	return false;
}

/* Even an unknown program shows what it is given. */
static void check_unknown_arguments(struct rater *rater, struct call *call)
{
	if (!call->tool->name &&
	    match_word_in("destroy|delete|purge|wipe|erase|nuke", call->label)) {
		note(rater, E_SOUNDS_DANGEROUS, call->label, call->span);
	}
	for (size_t i = 1; i < call->words.count && rater_spend(rater, FUEL_PER_CALL); i++) {
		const struct value *word = &call->words.items[i];
		const char *text = word->text + strspn(word->text, "-");
		if (strchr(text, ' ')) {
			check_handed_text(rater, call, word);
			continue;
		}
		if (verb_effect(text) == E_REMOTE_DELETE ||
		    match("deploy|publish|*:deploy|*:reset", text)) {
			note_value(rater, E_SOUNDS_DANGEROUS, word);
		} else if (match(disks, strstr(text, "/dev/"))) {
			note_value(rater, E_HANDED_DISK, word);
		} else if (text == word->text && strpbrk(text, "./") &&
			   files_is_secret(rater, word)) {
			call_read(rater, call, word);
		}
	}
}

void call_unrecognised(struct rater *rater, struct call *call)
{
	const struct value *first = call->operands.count > 0 ? &call->operands.items[0] : NULL;
	if (first && !value_is_known(first)) {
		note_value(rater, E_COMPUTED_PROGRAM, first);
	} else if (is_routine_to_user(rater, call->words.items[0].text)) {
		call_note(rater, call, E_USER_ROUTINE);
	} else {
		call_note(rater, call, call->tool->name ? E_UNKNOWN_USE : E_UNKNOWN_PROGRAM);
	}
	check_unknown_arguments(rater, call);
}

static bool only_asks_for_help(const struct call *call)
{
	return call->words.count == 2 && match("--help|--version", call->words.items[1].text) &&
	       !(call->tool->flags & TOOL_BUILTIN);
}

static void rate_with(struct rater *rater, struct call *call, const struct tool *tool)
{
	while (tool->as) {
		tool = tool_find(tool->as);
	}
	call->tool = tool;
	if (rater_descend(rater, call->span)) {
		options_split(rater, call);
		if (only_asks_for_help(call)) {
			call_note(rater, call, E_HELP);
		} else if (call->tool->rate) {
			call->tool->rate(rater, call);
		} else {
			rules_apply(rater, call);
		}
		if (!call->delegated) {
			check_handed_paths(rater, call);
		}
	}
	rater->depth--;
}

bool call_as(struct rater *rater, struct call *call, const char *name, struct values words)
{
	const struct tool *tool = tool_find(name);
	if (tool) {
		struct call inner = *call;
		inner.words = words;
		rate_with(rater, &inner, tool);
		call->output = inner.output;
		call->delegated = true;
	}
	return tool != NULL;
}

static bool is_installed(struct rater *rater, const struct value *program)
{
	if (program->text[0] != '/' || !value_is_known(program)) {
		return false;
	}
	const char *path = place_join(rater, "/", program->text);
	return match(program_folders, path) ||
	       (match(home_program_folders, place_below_home(rater, path)) &&
		place_of(rater, path, false) != PLACE_WORKSPACE);
}

/* A program that is named by its path. Returns whether its arguments remain to be rated. */
static bool rate_path(struct rater *rater, struct call *call, const struct tool *tool)
{
	const struct value *program = &call->words.items[0];
	if (match("/etc/init.d/*|/etc/rc.d/*", place_join(rater, "/", program->text)) &&
	    program->text[0] == '/') {
		struct values words = {0};
		ARENA_PUSH(&rater->arena, &words, *program);
		for (size_t i = 0; i < call->words.count; i++) {
			ARENA_PUSH(&rater->arena, &words, call->words.items[i]);
		}
		files_check_origin(rater, program);
		return !call_as(rater, call, "service", words);
	}
	if (is_installed(rater, program)) {
		files_check_origin(rater, program);
		return true;
	}
	if (is_routine_to_user(rater, program->text) && !files_check_origin(rater, program)) {
		call_note(rater, call, E_USER_ROUTINE);
	} else {
		files_run(rater, program, LANGUAGE_UNKNOWN, values_from(call->words, 1));
	}
	/* A project's `./test` or `bin/install` is not the tool of that name. */
	bool packaged = match(
		"*env*/bin/*|*node_modules/.bin/*|*vendor/bin/*|*/gradlew|*/mvnw|*bin/rails|"
		"*bin/rake|*bin/bundle|*/manage.py|*/artisan|*/dsh-console|*/dsh|*bin/console",
		program->text);
	if (tool && (packaged || !place_in_workspace(files_place(rater, program)))) {
		return true;
	}
	call->operands = call->words;
	operands_apply(rater, call, "<arguments>");
	if (rater->rating->parts.count == call->first_part) {
		check_handed_paths(rater, call);
	}
	return false;
}

static void check_user_patterns(struct rater *rater, const struct call *call)
{
	const struct risk_options *options = rater->context->options;
	if (!options || options->danger_patterns.count == 0) {
		return;
	}
	const char *line = values_join(rater, call->words).text;
	line += strlen(call->words.items[0].text) - strlen(call->label);
	for (size_t i = 0; i < options->danger_patterns.count; i++) {
		const char *pattern = options->danger_patterns.items[i];
		if (fnmatch(pattern, line, 0) == 0 ||
		    fnmatch(arena_join(&rater->arena, pattern, " *", ""), line, 0) == 0) {
			note(rater, E_USER_DANGER, pattern, call->span);
		}
	}
}

static bool matches_agents_file(struct rater *rater, const struct value *pattern)
{
	const char *path = targets_of(rater, pattern).items[0].path;
	const struct strlist *written = rater->context->written;
	rater->rating->depends_on_written = true;
	for (size_t i = 0; written && i < written->count && rater_spend(rater, 20); i++) {
		if (fnmatch(path, written->items[i], 0) == 0) {
			return true;
		}
	}
	for (const struct known_file *at = rater->files; at && rater_spend(rater, 20);
	     at = at->next) {
		if ((at->authored || at->link || (at->stream.taint & TAINT_DOWNLOAD)) &&
		    fnmatch(path, at->path, 0) == 0) {
			return true;
		}
	}
	return false;
}

/* As in a loop over the test programs of a build. Any other pattern could be any program. */
static bool names_built_tests(struct rater *rater, const struct value *pattern)
{
	bool in_tests = match("*/test/*|*/tests/*", pattern->text) &&
			!is_among(*pattern->text, "/~") && !strstr(pattern->text, "..");
	return value_is_known(pattern) && !(pattern->taint & (TAINT_DOWNLOAD | TAINT_DECODED)) &&
	       strchr(pattern->text, '/') &&
	       (in_tests || match_word_in("test|tests", path_name(pattern->text))) &&
	       files_place(rater, pattern) == PLACE_BUILD && !matches_agents_file(rater, pattern);
}

struct stream call_program(struct rater *rater, struct values words, struct stream input,
			   bool guarded)
{
	static const struct tool unknown = {0};
	const struct value *program = &words.items[0];
	const struct scope *outer = rater->scope;
	struct call call = {
		.rater = rater,
		.tool = &unknown,
		.label = path_name(program->text),
		.words = words,
		.span = {program->span.start,
			 MAX(program->span.end, words.items[words.count - 1].span.end)},
		.guarded = guarded,
		.first_part = rater->rating->parts.count,
		.first_path = rater->rating->paths.count,
		.input = input,
		.output = {.open = true, .taint = input.taint},
	};
	for (size_t i = 1; i < words.count; i++) {
		call.output.taint |= words.items[i].taint;
		/* As in `git mv` and `git worktree move`. */
		rater->moved_files |= rater->new_folders.count > 0 &&
				      match("mv|move|rename", words.items[i].text);
	}
	rater_spend(rater, FUEL_PER_CALL);
	check_user_patterns(rater, &call);
	const struct tool *tool = tool_find(call.label);
	bool has_path = strchr(program->text, '/') != NULL;
	bool computed = program->glob ? !names_built_tests(rater, program)
				      : program->computed && !(has_path && value_is_known(program));
	if (computed) {
		note_value(rater,
			   program->taint & TAINT_DOWNLOAD  ? E_RUNS_DOWNLOAD
			   : program->taint & TAINT_DECODED ? E_RUNS_DECODED
							    : E_COMPUTED_PROGRAM,
			   program);
	} else if (has_path && !rate_path(rater, &call, tool)) {
		return call.output;
	}
	if (tool) {
		rate_with(rater, &call, tool);
	} else if (computed) {
		check_unknown_arguments(rater, &call);
	} else {
		call_unrecognised(rater, &call);
	}
	if (call.tool->flags & TOOL_FILTER) {
		call.output.names = call.output.names.count > 0 ? call.output.names : input.names;
	}
	if (!(call.tool->flags & TOOL_BUILTIN) || call.label != program->text) {
		rater->scope = outer;
	}
	return call.output;
}

enum risk_level call_wrapped(struct rater *rater, struct call *call, struct values words)
{
	if (words.count == 0) {
		return RISK_LOW;
	}
	struct span span = {words.items[0].span.start,
			    MAX(call->span.end, words.items[0].span.end)};
	struct part_mark mark = part_begin(rater, words, span);
	unsigned taint = call->output.taint;
	call->output = call_program(rater, words, call->input, call->guarded);
	call->output.taint |= taint;
	enum risk_level level = rater->peak;
	part_end(rater, mark);
	return level;
}

enum risk_level call_shell(struct rater *rater, struct call *call, const struct value *code)
{
	enum risk_level outer = rater->peak;
	struct value any = value_unknown("$@", code->span);
	rater->peak = RISK_LOW;
	call->output.taint |=
		walk_in_new_shell(rater, code, (struct values){&any, 1, 1}, call->input).taint;
	enum risk_level level = rater->peak;
	rater->peak = MAX(outer, level);
	return level;
}

void call_configured(struct rater *rater, const struct value *command)
{
	if (match("vi|vim|nvim|nano|emacs", command->text)) {
		return;
	}
	/* On its own, ssh would be an interactive shell; here the caller supplies the rest. */
	const char *more = match("ssh|ssh?-*", command->text) ? " host true" : "";
	struct value code = value_with(command, arena_join(&rater->arena, command->text, more, ""));
	struct call call = {rater, .input = {.open = true}};
	call_shell(rater, &call, &code);
}
