/* From words to paths. */
#include <fnmatch.h>

#include "base/path.h"
#include "risk/files.h"
#include "risk/scope.h"

static const char unknown_folder[] = "/(unknown)/(folder)";

static const char *follow_link(struct rater *rater, const char *path)
{
	for (const struct known_file *at = rater->files; at && rater_spend(rater, 2);
	     at = at->next) {
		if (at->link && path_contains(at->path, path)) {
			const char *rest = path + strlen(at->path);
			return place_join(rater, at->link, rest + (*rest == '/'));
		}
	}
	return path;
}

static void add_target(struct rater *rater, struct targets *targets, const struct value *word,
		       const struct value *folder)
{
	struct value relative = *word;
	if (!folder && word->known == 0) {
		/* Only the names after the unknown start are worth anything. */
		relative = value_with(word, arena_join(&rater->arena, "./", word->text, ""));
	}
	struct target target = {
		.path = place_resolve(rater, folder ? folder->text : unknown_folder, &relative),
		.resolved = folder != NULL,
		.glob = word->glob || !value_is_known(word) || (folder && folder->glob),
		.word = word,
		.folder = folder ? folder->text : NULL,
	};
	ARENA_PUSH(&rater->arena, targets, target);
	const char *linked = follow_link(rater, target.path);
	if (linked != target.path) {
		target.path = linked;
		ARENA_PUSH(&rater->arena, targets, target);
	}
}

struct targets targets_of(struct rater *rater, const struct value *word)
{
	struct targets targets = {0};
	struct values folders = rater->scope->folders->choices;
	if (word->known > 0 && word->text[0] == '/') {
		add_target(rater, &targets, word, &(struct value){.text = "/"});
	} else if (folders.count == 0 || (word->known == 0 && !value_is_known(word))) {
		add_target(rater, &targets, word, NULL);
	} else {
		for (size_t i = 0; i < folders.count; i++) {
			add_target(rater, &targets, word, &folders.items[i]);
		}
	}
	return targets;
}

enum place target_place(struct rater *rater, const struct target *target)
{
	enum place place = place_of(rater, target->path, target->glob);
	/* Under an unknown folder, only a name that is special anywhere says something. */
	return target->resolved || place != PLACE_OUTSIDE ? place : PLACE_UNRESOLVED;
}

static const char *abbreviated(struct rater *rater, const char *path)
{
	if (rater->workspace[1] && path_contains(rater->workspace, path) &&
	    path[strlen(rater->workspace)] && strcmp(rater->workspace, rater->home) != 0) {
		return path + strlen(rater->workspace) + 1;
	}
	if (rater->home[1] && path_contains(rater->home, path)) {
		return arena_join(&rater->arena, "~", path + strlen(rater->home), "");
	}
	return path;
}

static bool is_stand_in(const char *path)
{
	return str_starts(path, "/(unknown)");
}

void target_note(struct rater *rater, enum effect effect, const struct target *target)
{
	const char *shown = abbreviated(rater, target->path);
	bool as_written = !value_is_known(target->word) || is_stand_in(shown);
	note(rater, effect, as_written ? target->word->text : shown, target->word->span);
}

static const char *public_path(struct rater *rater, const struct target *target)
{
	if (is_stand_in(target->path)) {
		return target->word->text;
	}
	return str_starts(target->path, UNKNOWN_HOME) ? abbreviated(rater, target->path)
						      : target->path;
}

static char *climbing_path(const struct target *target)
{
	const char *text = target->word->text;
	if (!target->folder || !value_is_known(target->word) || !strstr(text, "..")) {
		return NULL;
	}
	return text[0] == '/' ? xstrdup(text) : xasprintf("%s/%s", target->folder, text);
}

void target_record(struct rater *rater, const struct target *target, enum path_effect effect)
{
	if (rater->elsewhere == 0) {
		struct touched_path path = {xstrdup(public_path(rater, target)),
					    .climbing = climbing_path(target), .effect = effect,
					    .span = target->word->span};
		rater_count_copy(rater, 2 * sizeof(path) + strlen(path.path));
		LIST_PUSH(&rater->rating->paths, path);
	} else if (effect == PATH_WRITE || effect == PATH_DELETE) {
		rater->remote_writes++;
	}
}

bool target_was_recorded(struct rater *rater, const struct target *target, size_t first,
			 const enum path_effect *effect)
{
	const char *path = public_path(rater, target);
	for (size_t i = first; i < rater->rating->paths.count && rater_spend(rater, 4); i++) {
		const struct touched_path *touched = &rater->rating->paths.items[i];
		if ((!effect || touched->effect == *effect) && strcmp(touched->path, path) == 0) {
			return true;
		}
	}
	return false;
}

const struct known_file *target_known(struct rater *rater, const struct target *target)
{
	for (const struct known_file *at = rater->files; at && rater_spend(rater, 2);
	     at = at->next) {
		/* What a pattern's other matches hold is unknown, so only a download counts. */
		bool matched = target->glob && (at->stream.taint & TAINT_DOWNLOAD) &&
			       rater_spend(rater, strlen(at->path) * strlen(target->path)) &&
			       fnmatch(target->path, at->path, FNM_PATHNAME) == 0;
		if (!at->link && (matched || path_contains(at->path, target->path))) {
			return at;
		}
	}
	return NULL;
}

enum place files_place(struct rater *rater, const struct value *word)
{
	struct targets targets = targets_of(rater, word);
	return target_place(rater, &targets.items[targets.count - 1]);
}

const char *files_certain_path(struct rater *rater, const struct value *word)
{
	struct targets targets = targets_of(rater, word);
	return targets.count == 1 && targets.items[0].resolved && value_is_known(word)
		       ? public_path(rater, &targets.items[0])
		       : NULL;
}

bool files_was_read(struct rater *rater, const struct value *word, size_t first)
{
	static const enum path_effect reading = PATH_READ;
	const struct target *target = &targets_of(rater, word).items[0];
	/* Two names with different unknown parts resolve alike. */
	return (value_is_known(word) || !target->resolved) &&
	       target_was_recorded(rater, target, first, &reading);
}

bool files_is_secret(struct rater *rater, const struct value *word)
{
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		if (place_is_secret(rater, targets.items[i].path, targets.items[i].glob)) {
			return true;
		}
	}
	return false;
}

/* The write was recorded a moment ago, before its content was known. */
static void mark_authored(struct rater *rater, const struct target *target)
{
	const char *path = public_path(rater, target);
	for (size_t i = rater->rating->paths.count; i-- > 0 && rater_spend(rater, 2);) {
		struct touched_path *touched = &rater->rating->paths.items[i];
		if (touched->effect == PATH_WRITE && strcmp(touched->path, path) == 0) {
			touched->authored = true;
			return;
		}
	}
}

static void remember(struct rater *rater, const struct value *word, struct known_file file)
{
	struct targets targets = targets_of(rater, word);
	for (size_t i = 0; i < targets.count; i++) {
		if (strcmp(targets.items[i].path, "/dev/null") != 0) {
			struct known_file *copy = arena_alloc(&rater->arena, sizeof(*copy));
			*copy = file;
			copy->path = targets.items[i].path;
			copy->next = rater->files;
			rater->files = copy;
			if ((file.authored || (file.stream.taint & TAINT_DOWNLOAD)) &&
			    !str_starts(copy->path, "/dev/")) {
				mark_authored(rater, &targets.items[i]);
			}
		}
	}
}

void files_remember(struct rater *rater, const struct value *word, struct stream stream,
		    bool authored)
{
	stream.file = (struct value){0};
	remember(rater, word, (struct known_file){.stream = stream, .authored = authored});
}

void files_remember_link(struct rater *rater, const struct value *word, const char *link)
{
	remember(rater, word, (struct known_file){.link = link});
}
