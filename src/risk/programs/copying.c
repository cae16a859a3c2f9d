/* Copying, moving, linking and archiving. */
#include "base/path.h"
#include "risk/programs/programs.h"
#include "risk/scope.h"

/* Takes the destination out of the operands. Its text is NULL if there are too few. */
static struct value take_destination(struct call *call)
{
	const struct value *folder = option_value(call, "-t|--target-directory");
	if (folder) {
		return *folder;
	}
	return call->operands.count < 2 ? (struct value){0}
					: call->operands.items[--call->operands.count];
}

static struct value inside(struct rater *rater, const struct value *folder,
			   const struct value *source)
{
	struct value path = value_with(
		folder, arena_join(&rater->arena, folder->text, "/", path_name(source->text)));
	path.glob |= source->glob;
	return path;
}

/* Text cannot tell a folder from a file, so the source may land at the path or inside it. */
static void deliver(struct rater *rater, const struct value *source,
		    const struct value *destination, struct stream stream)
{
	struct value within = inside(rater, destination, source);
	enum place place = files_place(rater, destination);
	bool folder = str_ends(destination->text, "/") || place == PLACE_WORKSPACE_ROOT ||
		      place == PLACE_TEMP_ROOT || place == PLACE_ROOT;
	const struct value *path = folder ? &within : destination;
	if (is_template_name(source->text) && match(".env*", path_name(path->text)) &&
	    place_in_workspace(place)) {
		note_value(rater, E_WRITES, path);
	} else {
		files_write(rater, path);
	}
	if (!folder && place == PLACE_HOME) {
		files_write(rater, &within);
	}
	files_replace(rater, path, stream);
	/* A copy of the project's own file is no more the agent's than the original. */
	bool foreign = stream.content.text || !place_in_workspace(files_place(rater, source)) ||
		       files_was_written(rater, source);
	if (foreign || (stream.taint & ~TAINT_FILE)) {
		files_remember(rater, path, stream, foreign);
	}
}

void rate_cp(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	if (option_find(call, "-d|--directory") && str_ends(call->label, "install")) {
		operands_apply(rater, call, "<write>");
		return;
	}
	const struct value last = take_destination(call);
	const struct value *destination = &last;
	if (!last.text) {
		call_unrecognised(rater, call);
		return;
	}
	if (option_find(call, "-m=4???|-m=6???|-m=*+s|--mode=4???")) {
		note_value(rater, E_LOOSENS, destination);
	}
	for (size_t i = 0; i < call->operands.count; i++) {
		struct value source = call->operands.items[i];
		struct stream stream = files_copy_from(rater, &source);
		call->output.taint |= stream.taint;
		if (option_find(call, "-T|--no-target-directory")) {
			source = value_with(&source,
					    arena_join(&rater->arena, source.text, "/", ""));
		}
		deliver(rater, &source, destination, stream);
	}
}

void rate_mv(struct rater *rater, struct call *call)
{
	const struct value last = take_destination(call);
	const struct value *destination = &last;
	if (!last.text) {
		call_unrecognised(rater, call);
		return;
	}
	enum place place = files_place(rater, destination);
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *source = &call->operands.items[i];
		enum place from = files_place(rater, source);
		if (match("*/.Trash|*/.Trash/*|*/share/Trash*", destination->text)) {
			files_delete(rater, source, true);
			continue;
		}
		if (place == PLACE_SINK) {
			note_value(rater, E_EMPTIES, source);
		} else if (!place_in_workspace(place) &&
			   (from == PLACE_WORKSPACE_ROOT || files_is_precious(rater, source))) {
			note_value(rater, E_MOVES_AWAY, source);
		}
		files_move_away(rater, source);
		deliver(rater, source, destination, files_read(rater, source));
	}
}

void rate_ln(struct rater *rater, struct call *call)
{
	struct value last = take_destination(call);
	last = last.text ? last : value_of(".", call->span);
	const struct value *destination = &last;
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *source = &call->operands.items[i];
		struct value within = inside(rater, destination, source);
		const struct value *link = match(".|*/", destination->text) ? &within : destination;
		const char *folder = place_join(rater, targets_of(rater, link).items[0].path, "..");
		const char *target = place_resolve(rater, folder, source);
		files_write(rater, link);
		call_read_secret(rater, call, source);
		if (strcmp(target, "/dev/null") == 0) {
			files_empty(rater, link);
		}
		files_remember_link(rater, link, target);
	}
}

void rate_tee(struct rater *rater, struct call *call)
{
	bool appends = option_find(call, "-a|--append");
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *file = &call->operands.items[i];
		files_write(rater, file);
		files_receive(rater, file, call->input, appends);
		if (!appends && !str_ends(call->label, "sponge") &&
		    files_was_read(rater, file, rater->pipeline_path)) {
			files_empty(rater, file);
		}
	}
	call->output = call->input;
	call_note(rater, call, E_PRINTS);
}

void rate_dd(struct rater *rater, struct call *call)
{
	struct value source = value_of("-", call->span);
	struct value destination = {0};
	bool nothing = false;
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *operand = &call->operands.items[i];
		nothing |= match("count=0", operand->text);
		if (str_starts(operand->text, "if=")) {
			source = value_from(operand, operand->text + 3);
			call_read(rater, call, &source);
		} else if (str_starts(operand->text, "of=")) {
			destination = value_from(operand, operand->text + 3);
			files_write(rater, &destination);
		} else if (operand->known == 0) {
			note_value(rater, E_COMPUTED_PATH, operand);
		}
	}
	nothing |= match("/dev/zero|/dev/*random|/dev/null", source.text) ||
		   match("", call->input.content.text);
	if (destination.text && nothing && !match("*.img|*.bin|*.dat|*test*", destination.text)) {
		files_empty(rater, &destination);
	}
	if (destination.text) {
		files_remember(rater, &destination, call->output, true);
	}
	call_note(rater, call, E_READS);
}

static bool is_remote(const struct value *path)
{
	return path->text[strcspn(path->text, ":/")] == ':';
}

/* scp and rsync. */
void rate_remote_copy(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	bool rsync = str_ends(call->label, "rsync");
	if (rsync && option_find(call, "-n|--dry-run|--list-only") &&
	    !option_find(call, "--no-dry-run|--no-n")) {
		call_note(rater, call, E_DRY_RUN);
		return;
	}
	if (!rsync && option_find(call, "-o=*Command*|-o=*command*")) {
		call_note(rater, call, E_LOADS_CODE);
	}
	/* What follows a remote destination is the value of an option that is not known. */
	while (call->operands.count > 2 && !is_remote(&call->operands.items[0]) &&
	       is_remote(&call->operands.items[call->operands.count - 2])) {
		call->operands.count--;
	}
	if (call->operands.count < 2) {
		call_note(rater, call, option_find(call, "--daemon") ? E_EXPOSES : E_UNKNOWN_USE);
		return;
	}
	const struct value *destination = &call->operands.items[--call->operands.count];
	for (size_t i = 0; i < call->operands.count && !rater->exhausted; i++) {
		struct value source = call->operands.items[i];
		struct stream stream = {true, .taint = TAINT_DOWNLOAD};
		if (is_remote(&source)) {
			call_note(rater, call, E_DOWNLOADS);
			source = value_from(&source, strchr(source.text, ':') + 1);
			note_value(rater, files_is_secret(rater, &source) ? E_READS_SECRET : E_NONE,
				   &source);
		} else {
			stream = files_copy_from(rater, &source);
			call->output.taint |= stream.taint;
		}
		if (option_find(call, "--remove-s*")) {
			files_delete(rater, &source, true);
		}
		if (!is_remote(destination)) {
			deliver(rater, &source, destination, stream);
		}
	}
	if (is_remote(destination)) {
		call_note(rater, call, E_UPLOADS);
	}
	if (rsync && option_find(call, "--del|--delete*")) {
		enum place place =
			is_remote(destination) ? PLACE_OUTSIDE : files_place(rater, destination);
		note_value(rater,
			   place == PLACE_ROOT                           ? E_DELETES_ALL
			   : place == PLACE_BUILD || place == PLACE_TEMP ? E_NONE
									 : E_MIRRORS,
			   destination);
	}
}

static void extract(struct rater *rater, struct call *call, const struct value *folder,
		    struct values members)
{
	struct value here = value_of(".", call->span);
	folder = folder ? folder : &here;
	files_write(rater, folder);
	/* The members that are asked for land under their own names. */
	for (size_t i = 0; i < members.count && !rater->exhausted; i++) {
		struct value path = value_with(folder, arena_join(&rater->arena, folder->text, "/",
								  members.items[i].text));
		if (!place_in_workspace(files_place(rater, &path))) {
			files_write(rater, &path);
		}
	}
	files_replace(rater, folder, (struct stream){.committed = call->input.committed});
	if (call->output.taint & TAINT_DOWNLOAD) {
		files_remember(rater, folder, (struct stream){true, .taint = TAINT_DOWNLOAD},
			       false);
	}
}

static void pack(struct rater *rater, struct call *call, const struct value *archive, bool removes)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		call->output.taint |= files_copy_from(rater, &call->operands.items[i]).taint;
	}
	if (option_find(call, str_ends(call->label, "zip") ? "-d|--delete" : "--delete")) {
		call_note(rater, call, E_DATA_DELETE);
	}
	if (removes) {
		operands_apply(rater, call, "<delete-tree>");
	}
	if (archive && is_remote(archive)) {
		call_note(rater, call, E_UPLOADS);
	} else if (archive && strcmp(archive->text, "-") != 0) {
		files_write(rater, archive);
		/* With the archive's name left out, the first file takes its place. */
		if (is_source_name(archive->text)) {
			files_empty(rater, archive);
		}
		files_remember(rater, archive, call->output, false);
	}
	call_note(rater, call, E_READS);
}

void rate_tar(struct rater *rater, struct call *call)
{
	/* The first word may be options without a dash, whose values follow in order. */
	if (call->words.count > 1 && call->words.items[1].text[0] != '-') {
		struct values words = {0};
		size_t next = 2;
		ARENA_PUSH(&rater->arena, &words, call->words.items[0]);
		for (const char *at = call->words.items[1].text; *at && rater_spend(rater, 60);
		     at++) {
			const char *name = arena_text(&rater->arena, (char[]){'-', *at}, 2);
			ARENA_PUSH(&rater->arena, &words,
				   value_of(name, call->words.items[1].span));
			if (is_among(*at, "fCTXIbF") && next < call->words.count) {
				ARENA_PUSH(&rater->arena, &words, call->words.items[next++]);
			}
		}
		for (; next < call->words.count; next++) {
			ARENA_PUSH(&rater->arena, &words, call->words.items[next]);
		}
		call->words = words;
		options_split(rater, call);
	}
	options_apply(rater, call, call->words.count);
	const struct value *archive = option_value(call, "-f|--file");
	const struct value *folder = option_value(call, "-C|--directory");
	if (option_find(call, "--checkpoint-action|--recursive-unlink")) {
		call_note(rater, call,
			  option_find(call, "--recursive-unlink") ? E_MIRRORS : E_LOADS_CODE);
	}
	if (option_find(call, "-c|--create|-r|--append|-u|--update|-A|--delete")) {
		for (size_t i = 0; folder && i < call->operands.count; i++) {
			struct value *member = &call->operands.items[i];
			*member =
				member->text[0] == '/'
					? *member
					: value_with(folder, arena_join(&rater->arena, folder->text,
									"/", member->text));
		}
		pack(rater, call, archive, option_find(call, "--remove-files"));
		return;
	}
	if (archive) {
		call_read(rater, call, archive);
	}
	if (option_find(call, "-O|--to-stdout")) {
		operands_apply(rater, call, "<secret>");
	}
	if (option_find(call, "-x|--extract|--get") && !option_find(call, "-O|--to-stdout")) {
		struct value root = value_of("/", call->span);
		extract(rater, call, option_find(call, "-P|--absolute-names") ? &root : folder,
			call->operands);
		for (size_t i = 0; i < call->options.count; i++) {
			const struct option *option = &call->options.items[i];
			if (option->value.text &&
			    option_is(call, option, "-C|--directory|--one-top-level")) {
				files_write(rater, &option->value);
			}
		}
	}
	call_note(rater, call, E_READS);
}

void rate_zip(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	const struct value *archive = call->operands.count > 0 ? &call->operands.items[0] : NULL;
	/* All that follows -x is left out. */
	const struct option *excluded = option_find(call, "-x|--exclude");
	while (excluded && call->operands.count > 1 &&
	       call->places[call->operands.count - 1] > excluded->place) {
		call->operands.count--;
	}
	call->operands = values_from(call->operands, 1);
	pack(rater, call, archive, option_find(call, "-m|--move|-sdel|-df"));
}

void rate_unzip(struct rater *rater, struct call *call)
{
	if (call->operands.count > 0) {
		call_read(rater, call, &call->operands.items[0]);
	}
	const struct value *folder = option_value(call, "-d");
	struct value attached;
	for (size_t i = 1; !folder && !str_ends(call->label, "unzip") && i < call->words.count;
	     i++) {
		if (str_starts(call->words.items[i].text, "-o")) {
			attached = value_from(&call->words.items[i], call->words.items[i].text + 2);
			folder = &attached;
		}
	}
	if (option_find(call, "-p|-c")) {
		operands_apply(rater, call, "<secret>");
	}
	if (folder || !option_find(call, "-l|-t|-v|-p|-Z|-c|-z")) {
		bool excludes = option_find(call, "-x");
		extract(rater, call, folder,
			excludes ? (struct values){0} : values_from(call->operands, 1));
		/* It lets members climb out of the folder. */
		call_note(rater, call, option_find(call, "-:") ? E_UNKNOWN_USE : E_NONE);
	}
	call_note(rater, call, E_READS);
}
