/* Running a file or a stream: what matters is who wrote it. */
#include <fnmatch.h>

#include "base/path.h"
#include "risk/call.h"
#include "risk/files.h"
#include "risk/scope.h"
#include "risk/walk.h"

enum {
	/* Contents are rated with an allowance of their own, so the number of files is limited. */
	FUEL_PER_FILE = 20000,
};

static enum language language_of(const char *path, const char *content)
{
	if (!str_starts(content, "#!")) {
		return match("*.sh|*.bash|*.zsh", path) ? LANGUAGE_SHELL : LANGUAGE_UNKNOWN;
	}
	size_t len = strcspn(content, "\n");
	return match_bytes("*/sh|*/sh?-*|*bash|*bash?-*|*env?sh", content, len) ? LANGUAGE_SHELL
	       : match_bytes("*python*", content, len)                          ? LANGUAGE_PYTHON
	       : match_bytes("*node", content, len) ? LANGUAGE_JAVASCRIPT
						    : LANGUAGE_OTHER;
}

static void run_with(struct rater *rater, const struct value *code, enum language language,
		     struct values arguments)
{
	if (language == LANGUAGE_SHELL) {
		walk_in_new_shell(rater, code, arguments, (struct stream){.open = true});
	} else if (code->taint & (TAINT_DOWNLOAD | TAINT_DECODED)) {
		note_value(rater, code->taint & TAINT_DOWNLOAD ? E_RUNS_DOWNLOAD : E_RUNS_DECODED,
			   code);
	} else {
		inline_code_rate(rater, code, language);
	}
}

void code_run(struct rater *rater, const struct value *code, enum language language)
{
	struct value any = value_unknown("$@", code->span);
	struct values arguments = {0};
	ARENA_PUSH(&rater->arena, &arguments, any);
	run_with(rater, code, language, arguments);
}

bool names_input(const char *path)
{
	return match("-|/dev/stdin|/dev/fd/0|/proc/self/fd/0", path);
}

void stream_run(struct rater *rater, const struct value *program, struct stream stream,
		enum language language)
{
	if (stream.content.text) {
		stream.content.taint |= stream.taint;
		code_run(rater, &stream.content, language);
	} else if (stream.taint & (TAINT_DOWNLOAD | TAINT_DECODED)) {
		note_value(rater, stream.taint & TAINT_DOWNLOAD ? E_RUNS_DOWNLOAD : E_RUNS_DECODED,
			   program);
	} else if (stream.file.text) {
		files_run(rater, &stream.file, language, (struct values){0});
	} else {
		note_value(rater, stream.open ? E_COMPUTED_CODE : E_INTERACTIVE, program);
	}
}

/* Inside the sandbox, the agent's own code can do no more than the agent can. */
static const struct strlist *written_before(const struct rater *rater)
{
	return rater->context->access == ACCESS_WORKSPACE ? NULL : rater->context->written;
}

static void depend_on_written(struct rater *rater)
{
	rater->rating->depends_on_written |= rater->context->access != ACCESS_WORKSPACE;
}

static bool was_written(struct rater *rater, const struct target *target)
{
	const struct known_file *known = target_known(rater, target);
	const struct strlist *written = written_before(rater);
	bool authored = known && known->authored;
	for (size_t i = 0; written && i < written->count && !authored && rater_spend(rater, 4);
	     i++) {
		const char *path = written->items[i];
		authored = target->glob ? fnmatch(target->path, path, 0) == 0
					: str_equal(path, target->path);
		/* `node tool` runs tool.js. */
		authored |= str_starts(path, target->path) &&
			    match(".js|.py|/index.js|/__main__.py", path + strlen(target->path));
	}
	return authored;
}

bool files_was_written(struct rater *rater, const struct value *word)
{
	return was_written(rater, &targets_of(rater, word).items[0]);
}

static bool check_target(struct rater *rater, const struct target *target)
{
	const struct known_file *known = target_known(rater, target);
	enum effect effect = known && (known->stream.taint & TAINT_DOWNLOAD) ? E_RUNS_DOWNLOAD
			     : was_written(rater, target)                    ? E_AGENT_CODE
									     : E_NONE;
	target_note(rater, effect, target);
	return effect != E_NONE;
}

bool files_check_origin(struct rater *rater, const struct value *word)
{
	bool found = false;
	depend_on_written(rater);
	if (rater->files || written_before(rater)) {
		struct targets targets = targets_of(rater, word);
		for (size_t i = 0; i < targets.count; i++) {
			found |= check_target(rater, &targets.items[i]);
		}
	}
	return found;
}

static bool is_near(struct rater *rater, const char *path)
{
	struct values folders = rater->scope->folders->choices;
	bool near = folders.count == 0 || path_contains(rater->workspace, path);
	for (size_t i = 0; i < folders.count; i++) {
		near |= path_contains(folders.items[i].text, path);
	}
	return near;
}

static void check_project_file(struct rater *rater, const char *names, const char *path,
			       struct span span)
{
	if (rater_spend(rater, 50) && (match(names, path_name(path)) || match(names, path)) &&
	    is_near(rater, path)) {
		struct value word = value_of(path, span);
		target_note(rater, E_AGENT_CODE, &(struct target){path, true, .word = &word});
	}
}

void project_check_origin(struct rater *rater, const char *names, struct span span)
{
	if (!names) {
		return;
	}
	depend_on_written(rater);
	const struct strlist *written = written_before(rater);
	for (size_t i = 0; written && i < written->count; i++) {
		check_project_file(rater, names, written->items[i], span);
	}
	for (const struct known_file *at = rater->files; at && !rater->exhausted; at = at->next) {
		if (at->authored || (at->stream.taint & TAINT_DOWNLOAD)) {
			check_project_file(rater, names, at->path, span);
		}
	}
}

bool files_written_under(struct rater *rater, const struct value *folder)
{
	depend_on_written(rater);
	const char *path = targets_of(rater, folder).items[0].path;
	const struct strlist *written = written_before(rater);
	for (size_t i = 0; written && i < written->count && rater_spend(rater, 4); i++) {
		if (path_contains(path, written->items[i])) {
			return true;
		}
	}
	for (const struct known_file *at = rater->files; at && rater_spend(rater, 4);
	     at = at->next) {
		if (path_contains(path, at->path)) {
			return true;
		}
	}
	return false;
}

static void run_target(struct rater *rater, const struct target *target, enum language language,
		       struct values arguments)
{
	const struct known_file *known = target_known(rater, target);
	target_record(rater, target, PATH_EXECUTE);
	depend_on_written(rater);
	if (known && known->stream.content.text) {
		struct value code = known->stream.content;
		code.taint |= known->stream.taint;
		if (language == LANGUAGE_UNKNOWN) {
			language = language_of(target->path, code.text);
		} else if (language == LANGUAGE_OTHER) {
			/* Bun, Deno, profilers and watchers run these too. */
			language = match("*.py", target->path) ? LANGUAGE_PYTHON
				   : match("*.js|*.?js|*.ts|*.?ts", target->path)
					   ? LANGUAGE_JAVASCRIPT
					   : language;
		}
		if (rater_descend(rater, target->word->span)) {
			run_with(rater, &code, language, arguments);
		}
		rater->depth--;
		/* Having read it is enough, unless it asks to leave the sandbox. */
		if (rater->context->access != ACCESS_FULL &&
		    (place_in_workspace(target_place(rater, target)) ||
		     target_place(rater, target) == PLACE_TEMP)) {
			return;
		}
	}
	if (check_target(rater, target)) {
		return;
	}
	enum place place = target_place(rater, target);
	if (place == PLACE_UNRESOLVED || !value_is_known(target->word)) {
		target_note(rater, E_COMPUTED_PROGRAM, target);
	} else if (place_in_workspace(place) || known) {
		target_note(rater, E_RUNS_SCRIPT, target);
		note_project_code(rater, target->word->span);
	} else {
		target_note(rater, E_UNKNOWN_SCRIPT, target);
	}
}

void files_run(struct rater *rater, const struct value *word, enum language language,
	       struct values arguments)
{
	if (match("http://*|https://*", word->text)) {
		note_value(rater, E_RUNS_DOWNLOAD, word);
		return;
	}
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		run_target(rater, &targets.items[i], language, arguments);
	}
}

static bool is_dangerous(const struct rater *rater, const char *command)
{
	struct rating rating = {0};
	struct risk_context context = {rater->context->workspace, .home = rater->context->home};
	risk_rate_command(command, &context, &rating);
	bool dangerous = rating.level == RISK_CRITICAL;
	for (size_t i = 0; i < rating.findings.count; i++) {
		dangerous |= rating.findings.items[i].id == effect_row(E_RUNS_DOWNLOAD)->id;
	}
	rating_finish(&rating);
	return dangerous;
}

/* The recipes of a makefile, or the string values of a package.json, one a line. */
static const char *embedded_commands(struct rater *rater, const char *content, bool make)
{
	char *commands = arena_alloc(&rater->arena, strlen(content) + 2);
	char *end = commands;
	for (const char *at = content; (at = strstr(at, make ? "\n\t" : "\":"));) {
		at += 2 + strspn(at + 2, make ? "@-+" : " ");
		bool taken = make || *at == '"';
		at += !make && taken;
		size_t len = taken ? strcspn(at, make ? "\n" : "\"") : 0;
		/* One line that cannot be read must not hide the next. */
		if (len > 0 && !match_bytes("*'*|*\"*|*`*|*(*|*\\*", at, len)) {
			end = stpcpy((char *)memcpy(end, at, len) + len, "\n");
		}
		at += len;
	}
	return commands;
}

void files_check_content(struct rater *rater, const struct value *word, const char *content)
{
	size_t len = content ? strlen(content) : 0;
	if (len == 0 || len > RISK_MAX_BYTES || !rater_spend(rater, FUEL_PER_FILE)) {
		return;
	}
	const char *name = path_name(word->text);
	if (match("Makefile|makefile|GNUmakefile|*.mk|package.json", name)) {
		content = embedded_commands(rater, content, !str_ends(name, ".json"));
	} else if (language_of(name, content) != LANGUAGE_SHELL &&
		   files_place(rater, word) != PLACE_STARTUP) {
		return;
	}
	note_value(rater, is_dangerous(rater, content) ? E_WRITES_DANGER : E_NONE, word);
}
