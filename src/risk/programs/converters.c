/* jq and the other programs that turn one file into another. */
#include "risk/programs/programs.h"
#include "risk/walk.h"

/* As in `strenv(TOKEN)` and `.a = $ENV.TOKEN`. */
static bool names_secret_variable(const char *program)
{
	for (const char *at = program; *at; at += MAX(name_length(at), 1)) {
		size_t len = name_length(at);
		if (match_bytes("env|strenv|ENV", at, len) && is_among(at[len], ".(") &&
		    (at == program || at[-1] != '.') &&
		    is_secret_variable(at + len + 1, name_length(at + len + 1))) {
			return true;
		}
	}
	return false;
}

/* jq and yq: a program, then files. */
void rate_jq(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	bool names_files = option_find(call, "--rawfile|--slurpfile");
	struct values operands = call->operands;
	operands = values_from(operands, operands.count > 1 && match("e|eval|ea|eval-all",
								     operands.items[0].text));
	for (size_t i = 0; i < operands.count; i++) {
		const struct value *operand = &operands.items[i];
		/* The program `.env` names a member, not the file. */
		bool program = i + 1 < operands.count
				       ? !names_files && (i == 0 || *operand->text == '.')
				       : i == 0 && call->input.open;
		if (match("*load(*|*load_*(*", operand->text)) {
			note_value(rater, E_INLINE_CODE, operand);
		}
		if (names_secret_variable(operand->text)) {
			call_note(rater, call, E_SHOWS_SECRET);
		}
		if (match("env|$ENV|env?*|$ENV*", operand->text) &&
		    (program || option_find(call, "-n")) && !strchr(operand->text, '/') &&
		    !str_ends(operand->text, "json")) {
			call_note(rater, call, E_SHOWS_ENVIRONMENT);
		} else if (program && (call->input.taint & TAINT_TYPED) &&
			   strstr(operand->text, "Env")) {
			call_note(rater, call, E_SHOWS_ENVIRONMENT);
		} else if (!program && option_find(call, "-i|--inplace|--in-place")) {
			files_write(rater, operand);
			files_remember(rater, operand, (struct stream){.open = true}, true);
		} else if (!program) {
			call_read(rater, call, operand);
		}
	}
	call_note(rater, call,
		  match("put|delete", operands.count > 0 ? operands.items[0].text : NULL)
			  ? E_WRITES_FILES
			  : E_READS);
}

/* The first operand is read and the last is written. */
void rate_in_out(struct rater *rater, struct call *call)
{
	call_read(rater, call, &call->words.items[call->places[-2]]);
	files_write(rater, &call->words.items[call->places[-1]]);
}

/* Converters of pictures, sound and documents, which write their last operand. */
void rate_converter(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	if (option_find(call, "-f=x11grab|-f=kmsgrab|-f=avfoundation|-f=v4l2|-f=alsa|-f=pulse")) {
		call_note(rater, call, E_INTRUDES);
	}
	call_note(rater, call, option_find(call, "-dNOSAFER") ? E_LOADS_CODE : E_NONE);
	if (call->operands.count > 0) {
		const struct value *last = &call->operands.items[--call->operands.count];
		if (strstr(last->text, "://")) {
			call_note(rater, call, E_UPLOADS);
		}
		files_write(rater, last);
	}
	operands_apply(rater, call, "<read>");
	call_note(rater, call, E_READS);
}

/* Some converters have options that name a helper to run, a plug-in or a second file to write. */
void rate_plain_converter(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (option->role == ROLE_NONE &&
		    !match("-q|-quiet|-v|-quality|-lossless|-width|-height|-fps|-crf|-bitrate",
			   option->name)) {
			call_note(rater, call, E_UNKNOWN_USE);
		}
	}
	rate_converter(rater, call);
}

/* `cpio -o` packs the files that its input names. */
void rate_name_archiver(struct rater *rater, struct call *call)
{
	struct values names = call->input.names;
	for (size_t i = 0; i < names.count; i++) {
		call->output.taint |= files_copy_from(rater, &names.items[i]).taint;
	}
	call_note(rater, call, names.count > 0 ? E_READS : E_UNKNOWN_USE);
}

void rate_decoder_only(struct rater *rater, struct call *call)
{
	call->output.taint |= option_find(call, "-d") ? TAINT_DECODED : 0;
	call_note(rater, call, E_READS);
}

/* `gzip -r` is ordinary for a folder of the project, but not for all of it or for one elsewhere. */
void rate_tree_compression(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *folder = &call->operands.items[i];
		enum place place = files_place(rater, folder);
		if (place == PLACE_HOME || place == PLACE_WORKSPACE_ROOT ||
		    place == PLACE_TEMP_ROOT || files_is_precious(rater, folder)) {
			note_value(rater, E_REPLACES_TREE, folder);
		}
	}
}

static bool refers_to_secret(const char *text)
{
	for (const char *at = text ? strchr(text, '$') : NULL; at; at = strchr(at + 1, '$')) {
		const char *name = at + 1 + (at[1] == '{');
		if (is_secret_variable(name, name_length(name))) {
			return true;
		}
	}
	return false;
}

/* It fills in the variables that its operand lists, or else all that its input names. */
void rate_envsubst(struct rater *rater, struct call *call)
{
	const char *names =
		call->operands.count > 0 ? call->operands.items[0].text : call->input.content.text;
	bool reveals = refers_to_secret(names) && !option_find(call, "-v|--variables");
	options_apply(rater, call, call->words.count);
	call_note(rater, call, reveals ? E_SHOWS_SECRET : E_PRINTS);
}

/* head and tail, which can be asked for nothing, and then empty the file that they go to. */
void rate_head(struct rater *rater, struct call *call)
{
	rules_apply(rater, call);
	if (!option_find(call, "-f|-F|--follow") &&
	    (option_find(call, "-c=0|-n=0|--bytes=0|--lines=0") ||
	     (call->words.count > 1 && match("-0", call->words.items[1].text)))) {
		call_prints(call, value_of("", call->span));
	}
}
