/* Deleting, changing permissions and stopping processes. */
#include "risk/programs/programs.h"

/* .NET builds into bin and obj side by side. Alone, either name may hold sources. */
static bool is_dotnet_output(struct rater *rater, struct values operands, const char *path)
{
	if (!match("bin|obj|bin/|obj/|*/bin|*/obj|*/bin/|*/obj/", path)) {
		return false;
	}
	size_t len = strlen(path) - str_ends(path, "/") - strlen("bin");
	for (size_t i = 0; i < operands.count && rater_spend(rater, 4 + len); i++) {
		const char *other = operands.items[i].text;
		if (strncmp(other, path, len) == 0 &&
		    match(path[len] == 'b' ? "obj|obj/" : "bin|bin/", other + len)) {
			return true;
		}
	}
	return false;
}

void rate_rm(struct rater *rater, struct call *call)
{
	bool recursive = option_find(call, "-r|-R|--recursive");
	/* A word that is known only at run time may be the option. */
	for (size_t i = 0; i < call->operands.count; i++) {
		recursive |= call->operands.items[i].known == 0;
	}
	const struct values operands = call->operands;
	for (size_t i = 0; i < operands.count && !rater->exhausted; i++) {
		call->operands = (struct values){&operands.items[i], 1, 1};
		if (is_dotnet_output(rater, operands, operands.items[i].text)) {
			files_delete_output(rater, &operands.items[i]);
		} else {
			operands_apply(rater, call, recursive ? "<delete-tree>" : "<delete>");
		}
	}
	call->operands = operands;
	if (option_find(call, "--no-preserve-root")) {
		note(rater, E_DELETES_ALL, "/", call->span);
	} else if (call->operands.count == 0) {
		call_unrecognised(rater, call);
	}
}

void rate_shred(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		files_delete(rater, &call->operands.items[i], option_find(call, "-r|-R"));
		note_value(rater, E_EMPTIES, &call->operands.items[i]);
	}
	call_note(rater, call, call->operands.count == 0 ? E_UNKNOWN_USE : E_NONE);
}

void rate_truncate(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		files_write(rater, &call->operands.items[i]);
		if (!option_find(call, "-s=+*|--size=+*")) {
			files_empty(rater, &call->operands.items[i]);
		}
	}
}

/* A new or empty folder loses nothing, so only the system and the controls matter. */
void rate_mkdir(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *folder = &call->operands.items[i];
		enum place place = files_place(rater, folder);
		if (place == PLACE_UNRESOLVED || place == PLACE_AGENT || place == PLACE_STARTUP ||
		    place == PLACE_HOME) {
			note_value(rater, E_WRITES, folder);
		} else {
			files_write(rater, folder);
		}
	}
}

static enum effect mode_effect(const char *mode, bool secret)
{
	size_t len = strlen(mode);
	if (is_number(mode) && len >= 3) {
		const char *digits = mode + len - 3;
		if (is_among(digits[2], "2367") || (len > 3 && is_among(digits[-1], "234567")) ||
		    (secret && strcmp(digits + 1, "00") != 0)) {
			return E_LOOSENS;
		}
		return digits[0] < '4' ? E_LOCKS_OUT : E_PERMISSIONS;
	}
	if (match("*+*s*|*=*s*|*o*+*w*|*a*+*w*|*o*=*w*|*a*=*w*", mode) ||
	    (secret && match("*+*r*", mode))) {
		return E_LOOSENS;
	}
	return is_number(mode) || match("a-*r*|u-*r*|-*r*|ugo-*|a=|=", mode) ? E_LOCKS_OUT
									     : E_PERMISSIONS;
}

void rate_chmod(struct rater *rater, struct call *call)
{
	/* `-x` is a mode, though it looks like an option. */
	const struct option *dashed = option_find(call, "-r|-w|-x|--reference");
	size_t first = dashed ? 0 : 1;
	if (call->operands.count <= first) {
		call_unrecognised(rater, call);
	}
	for (size_t i = first; i < call->operands.count; i++) {
		const struct value *file = &call->operands.items[i];
		const char *mode = dashed ? dashed->name : call->operands.items[0].text;
		bool recursive = option_find(call, "-R|--recursive");
		enum effect effect = mode_effect(mode, files_is_secret(rater, file));
		/* A folder without its x cannot be entered. */
		if (recursive && effect == E_PERMISSIONS &&
		    match("-x|a-x|u-x|4??|6??|04??|06??", mode)) {
			effect = E_LOCKS_OUT;
		}
		files_restrict(rater, file, effect, recursive);
	}
}

void rate_chown(struct rater *rater, struct call *call)
{
	size_t first = option_find(call, "--reference") ? 0 : 1;
	bool recursive = option_find(call, "-R|--recursive");
	if (call->operands.count <= first) {
		call_unrecognised(rater, call);
		return;
	}
	bool to_root = match("root*|0|0:*|*:root", call->operands.items[0].text);
	for (size_t i = first; i < call->operands.count; i++) {
		files_restrict(rater, &call->operands.items[i],
			       recursive || to_root || call->operands.items[i].named_files
				       ? E_LOCKS_OUT
				       : E_PERMISSIONS,
			       recursive);
	}
}

static bool names_controls(const char *text)
{
	return match("*dsh|*dsh?*|*deepseek*", text) && match_word_in("dsh|deepseek", text);
}

/* Whether the word is spelt with the port that DSH listens on, as in $(lsof -ti:3080). */
static bool names_host_port(const struct rater *rater, const char *text)
{
	for (const char *at = text; *at; at++) {
		if (is_digit(*at) && (at == text || !is_digit(at[-1])) && is_host_port(rater, at)) {
			return true;
		}
	}
	return false;
}

void rate_kill(struct rater *rater, struct call *call)
{
	enum effect effect = E_SIGNALS;
	if (call->words.count > 1 && match("-0|-l|-L", call->words.items[1].text)) {
		effect = E_INSPECTS;
	}
	for (size_t i = 1; i < call->words.count && effect == E_SIGNALS; i++) {
		const struct value *word = &call->words.items[i];
		bool after_signal = i > 1 && match("-s|-n", call->words.items[i - 1].text);
		if (word->taint & TAINT_CONTROLS) {
			effect = E_TAMPERS;
		} else if (!after_signal &&
			   (match("1|0", word->text) || (i > 1 && match("-1", word->text)))) {
			effect = word->text[0] == '0' ? E_KILLS : E_CRASHES;
		} else if (word->taint & TAINT_PROCESSES) {
			effect = E_KILLS;
		} else if (!after_signal && !word->computed && is_number(word->text) &&
			   match("-9|-KILL|-SIGKILL|9|KILL|SIGKILL",
				 call->words.items[i - 1].text)) {
			note_value(rater, E_KILLS_UNSEEN, word);
		}
	}
	call_note(rater, call, effect);
}

static bool selects_controls(const struct rater *rater, const struct call *call)
{
	for (size_t i = 1; i < call->words.count; i++) {
		if (names_controls(call->words.items[i].text) ||
		    names_host_port(rater, call->words.items[i].text)) {
			return true;
		}
	}
	return false;
}

/* pkill, killall and their like. */
void rate_kill_named(struct rater *rater, struct call *call)
{
	if (selects_controls(rater, call)) {
		call_note(rater, call, E_TAMPERS);
	} else {
		rules_apply(rater, call);
	}
}

/* ps, pgrep and lsof, whose output may be handed to kill. */
void rate_process_list(struct rater *rater, struct call *call)
{
	call->output.taint |= selects_controls(rater, call) ? TAINT_CONTROLS : 0;
	call->output.taint |= match("lsof|fuser", call->label) ? 0 : TAINT_PROCESSES;
	rules_apply(rater, call);
}

void rate_fuser(struct rater *rater, struct call *call)
{
	bool kills = option_find(call, "-k|--kill");
	bool by_port = call->operands.count == 1 && str_ends(call->operands.items[0].text, "/tcp");
	call_note(rater, call,
		  !kills                          ? E_INSPECTS
		  : selects_controls(rater, call) ? E_TAMPERS
		  : by_port                       ? E_SIGNALS
						  : E_KILLS);
}
