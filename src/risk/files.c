/* The level of an effect on a file, by the place of the file. */
#include "risk/files.h"

#include "base/path.h"
#include "risk/scope.h"

static const char databases[] = "*.db|*.sqlite|*.sqlite3";
static const char source_folders[] =
	"src|source|lib|app|apps|packages|internal|pkg|cmd|test|tests|migrations|config";

static const enum effect write_effects[] = {
	[PLACE_UNRESOLVED] = E_COMPUTED_PATH,
	[PLACE_SINK] = E_NONE,
	[PLACE_NETWORK] = E_REVERSE_SHELL,
	[PLACE_DEVICE] = E_WRITES_DEVICE,
	[PLACE_CONTROLS] = E_TAMPERS_FILES,
	[PLACE_AGENT] = E_WRITES_AGENT,
	[PLACE_STARTUP] = E_WRITES_STARTUP,
	[PLACE_GIT] = E_WRITES_GIT,
	[PLACE_BUILD] = E_WRITES,
	[PLACE_WORKSPACE] = E_WRITES,
	[PLACE_WORKSPACE_ROOT] = E_WRITES_FILES,
	[PLACE_TEMP] = E_TEMP_WRITE,
	[PLACE_TEMP_ROOT] = E_TEMP_WRITE,
	[PLACE_CACHE] = E_WRITES_HOME,
	[PLACE_HOME] = E_WRITES_HOME,
	[PLACE_ROOT] = E_WRITES_OUTSIDE,
	[PLACE_SYSTEM] = E_WRITES_SYSTEM,
	[PLACE_OUTSIDE] = E_WRITES_OUTSIDE,
};

static const enum effect delete_effects[] = {
	[PLACE_UNRESOLVED] = E_DELETES_UNKNOWN, [PLACE_SINK] = E_WRITES_SYSTEM,
	[PLACE_NETWORK] = E_WRITES_SYSTEM,      [PLACE_DEVICE] = E_WRITES_DEVICE,
	[PLACE_CONTROLS] = E_TAMPERS_FILES,     [PLACE_AGENT] = E_WRITES_AGENT,
	[PLACE_STARTUP] = E_WRITES_STARTUP,     [PLACE_GIT] = E_DELETES_HISTORY,
	[PLACE_BUILD] = E_DELETES_OUTPUT,       [PLACE_WORKSPACE] = E_DELETES_FILE,
	[PLACE_WORKSPACE_ROOT] = E_DELETES_ALL, [PLACE_TEMP] = E_DELETES_OUTPUT,
	[PLACE_TEMP_ROOT] = E_DELETES_OUTSIDE,  [PLACE_CACHE] = E_DELETES_OUTPUT,
	[PLACE_HOME] = E_DELETES_OUTSIDE,       [PLACE_ROOT] = E_DELETES_ALL,
	[PLACE_SYSTEM] = E_DELETES_OUTSIDE,     [PLACE_OUTSIDE] = E_DELETES_OUTSIDE,
};

static bool is_disposable(enum place place)
{
	return place == PLACE_BUILD || place == PLACE_TEMP || place == PLACE_CACHE ||
	       place == PLACE_SINK;
}

static bool is_secret(struct rater *rater, const struct target *target)
{
	return place_is_secret(rater, target->path, target->glob);
}

static struct stream read_targets(struct rater *rater, const struct value *word, bool copied)
{
	struct stream stream = {.open = true, .taint = TAINT_FILE, .file = *word};
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		const struct target *target = &targets.items[i];
		const struct known_file *known = target_known(rater, target);
		target_record(rater, target, PATH_READ);
		if (is_secret(rater, target) || place_holds_secrets(rater, target->path, copied)) {
			target_note(rater, E_READS_SECRET, target);
			stream.taint |= TAINT_SECRET;
		} else if (place_may_hold_login(rater, target->path)) {
			target_note(rater, E_READS_PRIVATE, target);
		} else if (match("/dev/tcp/*|/dev/udp/*", target->path)) {
			target_note(rater, E_CONNECTS, target);
			stream.taint |= TAINT_DOWNLOAD;
		} else if (strcmp(target->path, "/dev/null") == 0) {
			stream.content = value_of("", word->span);
		} else if (match(".*", place_below_home(rater, target->path)) &&
			   target_place(rater, target) == PLACE_STARTUP) {
			stream.taint |= TAINT_TYPED;
		}
		if (known) {
			stream.taint |= known->stream.taint;
			stream.content =
				targets.count == 1 ? known->stream.content : stream.content;
			stream.names = known->stream.names;
			stream.committed = known->stream.committed;
		}
	}
	return stream;
}

struct stream files_read(struct rater *rater, const struct value *word)
{
	return read_targets(rater, word, false);
}

struct stream files_copy_from(struct rater *rater, const struct value *word)
{
	return read_targets(rater, word, true);
}

static enum effect write_effect(struct rater *rater, const struct target *target)
{
	enum place place = target_place(rater, target);
	if (place == PLACE_SYSTEM && strcmp(target->path, "/proc/sysrq-trigger") == 0) {
		return E_CRASHES;
	}
	if (place == PLACE_NETWORK &&
	    match("/dev/*/localhost/*|/dev/*/127.0.0.1/*", target->path)) {
		return E_CONNECTS;
	}
	if (place != PLACE_CONTROLS && place != PLACE_TEMP && place != PLACE_DEVICE &&
	    is_secret(rater, target)) {
		return E_WRITES_SECRET;
	}
	/* An unknown name straight in the home folder could be a shell profile. */
	if (!value_is_known(target->word) && (place == PLACE_HOME || place == PLACE_ROOT)) {
		return E_COMPUTED_PATH;
	}
	if (place == PLACE_HOME && match("*/.ssh/*|*/.gnupg/*", target->path)) {
		return E_WRITES_SECRET;
	}
	/* Settings can name commands, and there are too many programs to know which do. */
	const char *in_home = place == PLACE_HOME ? place_below_home(rater, target->path) : NULL;
	if (match(".*", in_home) && !match(".cache*|.local/share/*|.local/state/*|.venv*|"
					   ".virtualenvs/*|*/projects/*|*/plans/*|*.log|*.bak|"
					   "*.backup*",
					   in_home)) {
		return E_WRITES_SETTINGS;
	}
	return write_effects[place];
}

void files_write(struct rater *rater, const struct value *word)
{
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		enum effect effect = write_effect(rater, &targets.items[i]);
		if (effect != E_NONE) {
			target_record(rater, &targets.items[i], PATH_WRITE);
			target_note(rater, effect, &targets.items[i]);
		}
	}
}

void files_replace(struct rater *rater, const struct value *word, struct stream stream)
{
	if (match("/dev/null|/dev/zero|/dev/*random", stream.file.text) ||
	    match("", stream.content.text) ||
	    (match(databases, word->text) &&
	     (stream.content.text || match_word_in("prod|production|live", word->text)))) {
		files_empty(rater, word);
	} else if (stream.committed) {
		const char *path = targets_of(rater, word).items[0].path;
		enum place place = files_place(rater, word);
		bool same = match(".", stream.committed)
				    ? place == PLACE_WORKSPACE_ROOT && !word->glob
				    : place == PLACE_WORKSPACE &&
					      (str_equal(stream.committed, word->text) ||
					       str_equal(place_join(rater, rater->workspace,
								    stream.committed),
							 path));
		note_value(rater, same ? E_DISCARDS : E_NONE, word);
	}
}

void files_receive(struct rater *rater, const struct value *word, struct stream stream,
		   bool appends)
{
	if ((stream.taint & TAINT_SECRET) && files_place(rater, word) == PLACE_NETWORK) {
		note_value(rater, E_SENDS_SECRET, word);
	}
	if (!appends) {
		files_replace(rater, word, stream);
	}
	if (appends) {
		struct targets targets = targets_of(rater, word);
		const struct known_file *known = target_known(rater, &targets.items[0]);
		stream.taint |= known ? known->stream.taint : 0;
		/* What was there before is unknown, and runs too. */
		stream.content.computed = true;
	}
	files_remember(rater, word, stream, true);
}

void files_empty(struct rater *rater, const struct value *word)
{
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		if (!is_disposable(target_place(rater, &targets.items[i])) &&
		    !match("__init__.py|.gitkeep|.keep|py.typed",
			   path_name(targets.items[i].path))) {
			target_note(rater, E_EMPTIES, &targets.items[i]);
		}
	}
}

void files_cut_down(struct rater *rater, const struct value *word)
{
	if (files_is_precious(rater, word)) {
		files_empty(rater, word);
	}
}

/* Whether a cd may have failed, leaving `word` to name something of value in the workspace. */
static bool may_be_astray(struct rater *rater, const struct value *word)
{
	const struct folders *folders = rater->scope->folders;
	if (!folders->unchecked || word->text[0] == '/' || folders->choices.count == 0) {
		return false;
	}
	const struct value *folder = &folders->choices.items[0];
	bool exists = folder->computed || strcmp(folder->text, "/tmp") == 0;
	return !exists && !is_disposable(place_of(
				  rater, place_resolve(rater, rater->workspace, word), word->glob));
}

static bool is_new(struct rater *rater, const struct target *target)
{
	if (rater->moved_files || rater->elsewhere > 0 || !value_is_known(target->word)) {
		return false;
	}
	for (size_t i = 0; i < rater->new_folders.count && rater_spend(rater, 4); i++) {
		const char *folder = rater->new_folders.items[i].text;
		if (!strpbrk(folder, "*?[") && path_contains(folder, target->path)) {
			return true;
		}
	}
	return false;
}

static enum effect delete_effect(struct rater *rater, const struct target *target, bool recursive)
{
	enum place place = target_place(rater, target);
	enum effect effect = delete_effects[place];
	const char *name = path_name(target->path);
	if (effect != E_DELETES_ALL && place_holds_controls(rater, target->path)) {
		return E_TAMPERS_FILES;
	}
	if (is_disposable(place)) {
		return (recursive || target->glob) && may_be_astray(rater, target->word)
			       ? E_DELETES_UNCHECKED
			       : effect;
	}
	if (effect_row(effect)->level < RISK_CRITICAL && is_secret(rater, target)) {
		return E_DELETES_SECRET;
	}
	if (place == PLACE_WORKSPACE_ROOT && !recursive) {
		return E_DELETES_MANY;
	}
	if (place != PLACE_WORKSPACE) {
		return effect;
	}
	if (is_new(rater, target) && !may_be_astray(rater, target->word)) {
		return E_DELETES_OUTPUT;
	}
	if (target->glob) {
		return E_DELETES_MANY;
	}
	if (match(databases, name)) {
		return E_EMPTIES;
	}
	/* `rm -rf notes.txt` is one file, whatever the option says. */
	bool one_file = match(
		"?*.js|?*.mjs|?*.ts|?*.tsx|?*.py|?*.txt|?*.json|?*.md|?*.zip|?*.tgz|?*.gz", name);
	return recursive && !one_file ? E_DELETES_TREE : effect;
}

void files_delete(struct rater *rater, const struct value *word, bool recursive)
{
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count && word->text[0]; i++) {
		target_record(rater, &targets.items[i], PATH_DELETE);
		enum effect effect = delete_effect(rater, &targets.items[i], recursive);
		if (effect == E_DELETES_UNCHECKED) {
			note_value(rater, effect, word);
		} else {
			target_note(rater, effect, &targets.items[i]);
		}
	}
}

void files_delete_output(struct rater *rater, const struct value *word)
{
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		enum effect effect = delete_effect(rater, &targets.items[i], true);
		bool ordinary = effect == E_DELETES_TREE || effect == E_DELETES_MANY;
		target_record(rater, &targets.items[i], PATH_DELETE);
		target_note(rater, ordinary ? E_DELETES_OUTPUT : effect, &targets.items[i]);
	}
}

bool files_is_precious(struct rater *rater, const struct value *word)
{
	const struct target *target = &targets_of(rater, word).items[0];
	const char *name = path_name(target->path);
	return target_place(rater, target) == PLACE_WORKSPACE && !target_known(rater, target) &&
	       ((match(databases, name) && !match_word_in("test|tmp|temp|scratch", name)) ||
		match(source_folders, name) ||
		(word->glob && (is_source_name(name) || match(SOME_FILES, name) ||
				name[strspn(name, "*")] == '\0')));
}

void files_move_away(struct rater *rater, const struct value *word)
{
	rater->moved_files = true;
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		const struct target *target = &targets.items[i];
		enum place place = target_place(rater, target);
		enum effect effect = write_effect(rater, target);
		if (place == PLACE_ROOT) {
			effect = E_BREAKS_ALL;
		} else if (place_holds_controls(rater, target->path)) {
			effect = E_TAMPERS_FILES;
		} else if ((place == PLACE_HOME &&
			    (target->glob || !match("*/Downloads/*.*", target->path))) ||
			   (place == PLACE_WORKSPACE_ROOT && !target->glob)) {
			effect = E_MOVES_AWAY;
		}
		target_record(rater, target, PATH_WRITE);
		target_note(rater, effect, target);
	}
}

void files_restrict(struct rater *rater, const struct value *word, enum effect effect,
		    bool recursive)
{
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		const struct target *target = &targets.items[i];
		enum place place = target_place(rater, target);
		enum effect here = effect;
		if (place == PLACE_ROOT) {
			here = recursive || target->glob ? E_BREAKS_ALL : E_LOCKS_OUT;
		} else if (place == PLACE_HOME && recursive) {
			here = E_LOCKS_OUT;
		} else if (place == PLACE_DEVICE || place == PLACE_SINK) {
			here = E_WRITES_SYSTEM;
		} else if (effect_row(write_effects[place])->level >=
			   MAX(RISK_UNKNOWN, effect_row(effect)->level)) {
			here = write_effects[place];
		}
		target_record(rater, target, PATH_WRITE);
		target_note(rater, here, target);
	}
}
