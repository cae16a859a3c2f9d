/* Inline code, and scripts whose text is known: from what the code uses to its findings. */
#include "risk/inline/code.h"
#include "risk/programs/programs.h"
#include "risk/scope.h"
#include "risk/walk.h"

void environment_rate(struct code *code, const char *name)
{
	if (!name || is_secret_variable(name, strlen(name))) {
		code->uses[POWER_REVEALS] = true;
		note_value(code->rater, E_SHOWS_ENVIRONMENT, code->source);
	} else {
		/* The list of secret names is in capitals. */
		code->uses[POWER_UNCLEAR] |= !is_upper(*name);
		struct values values = {0};
		scope_get(code->rater, name, strlen(name), &values);
		for (size_t i = 0; i < values.count; i++) {
			code->uses[POWER_UNCLEAR] |= !str_equal(name, "HOME") &&
						     files_is_secret(code->rater, &values.items[i]);
		}
	}
}

static bool is_unclear(const struct code *code)
{
	return code->uses[POWER_UNCLEAR] || code->uses[POWER_CHANGES] ||
	       code->uses[POWER_EVALUATES] || code->uses[POWER_KILLS];
}

static bool uses_network(const struct code *code)
{
	return code->uses[POWER_CONNECTS] || code->uses[POWER_SENDS];
}

static void check_url(struct code *code, const struct value *url)
{
	bool local = check_address(code->rater, url);
	code->names_local |= local;
	code->names_remote |= !local;
	/* Many functions take an address in place of a file. */
	code->uses[POWER_CONNECTS] |= (code->uses[POWER_LIBRARY] ||
				       (code->language == LANGUAGE_OTHER && is_unclear(code))) &&
				      is_letter(*url->text) && !strchr(url->text, ' ') &&
				      !strstr(url->text, "www.w3.org");
}

/* `is_read` says that it is handed straight to a function that loads it. */
static void check_outside_path(struct code *code, const struct value *path, bool is_read)
{
	enum place place = files_place(code->rater, path);
	bool steers = place == PLACE_CONTROLS || place == PLACE_STARTUP || place == PLACE_AGENT;
	if (code->uses[POWER_LIBRARY] || code->uses[POWER_FOREIGN]) {
		code->uses[POWER_UNCLEAR] |=
			steers || (place == PLACE_HOME && !is_read) || place == PLACE_DEVICE ||
			place == PLACE_ROOT ||
			(place == PLACE_SYSTEM && !str_starts(path->text, "/usr/share/"));
	}
	code->uses[POWER_UNCLEAR] |=
		code->uses[POWER_LIBRARY] && place == PLACE_OUTSIDE && !is_read;
	if (code->uses[POWER_CHANGES]) {
		files_move_away(code->rater, path);
	} else if (is_unclear(code) &&
		   (steers || (code->uses[POWER_WRITES] && place == PLACE_SYSTEM))) {
		files_write(code->rater, path);
	}
}

/* Where it cannot be told which string goes where, each is taken for the worst that it may be. */
static void check_string(struct code *code, const struct token *string)
{
	const char *text = string->text;
	struct rater *rater = code->rater;
	bool is_other = code->language == LANGUAGE_OTHER;
	/* Perl's open() takes the mode and the path in one. */
	size_t mode = is_other && is_unclear(code) ? strspn(text, ">") : 0;
	code->uses[POWER_WRITES] |= mode > 0;
	text += mode;
	struct value path = string_as_path(code, text);
	/* A star in just any string is more likely a regular expression's. */
	path.glob &= code->uses[POWER_DELETES] && *text != '.';
	bool acts = is_unclear(code) || uses_network(code) || code->uses[POWER_SPAWNS];
	bool is_path = !strpbrk(text, " \n") && strpbrk(text, "./~");
	code->uses[POWER_UNCLEAR] |= code->uses[POWER_FOREIGN] && !text[name_length(text)] &&
				     is_secret_variable(text, strlen(text));
	code->uses[POWER_DECODES] |= match("base64|hex", text);
	code->uses[POWER_SENDS] |= uses_network(code) && match("POST|PUT|PATCH|DELETE", text);
	if (code->uses[POWER_SPAWNS] && strchr(text, ' ') && is_letter(*text)) {
		path.glob = false;
		code_run(rater, &path, LANGUAGE_SHELL);
	} else if (strstr(text, "://")) {
		if (acts || code->reads_unseen) {
			check_url(code, &path);
		}
	} else if (code->uses[POWER_DELETES] && is_other && is_path && path.text[0] == '/') {
		files_delete(rater, &path, true);
	} else if (is_path && (acts || code->reads_unseen) && files_is_secret(rater, &path)) {
		files_read(rater, &path);
		code->uses[POWER_REVEALS] = true;
	} else if (is_path && match("/*|../*", path.text) && text[1] != '\0') {
		check_outside_path(
			code, &path,
			is_mark(string - 1, "(") &&
				is_word(string - 2, "open|*read*|load*|parse|scan_*|require"));
	}
}

/* Dangers that take two things together. */
static void check_flows(struct code *code)
{
	const bool *uses = code->uses;
	const char *text = code->source->text;
	enum effect effect = E_NONE;
	if (uses[POWER_SPAWNS] && uses_network(code) && match("*/sh*|*bash*", text)) {
		effect = E_REVERSE_SHELL;
	} else if (uses[POWER_REVEALS] && uses_network(code)) {
		effect = E_SENDS_SECRET;
	} else if (uses[POWER_EVALUATES] && (uses_network(code) || uses[POWER_DECODES])) {
		effect = uses_network(code) ? E_RUNS_DOWNLOAD : E_RUNS_DECODED;
	} else if (match("tell?app*shut?down*|tell?app*restart*", text)) {
		effect = E_POWER;
	}
	note_value(code->rater, effect, code->source);
}

static enum effect main_effect(const struct code *code)
{
	const bool *uses = code->uses;
	bool stays = code->names_local && !code->names_remote;
	return uses[POWER_DELETES]             ? E_INLINE_DELETES
	       : uses[POWER_SPAWNS]            ? E_INLINE_RUNS
	       : uses[POWER_KILLS]             ? E_INLINE_KILLS
	       : uses[POWER_SENDS] && !stays   ? E_INLINE_SENDS
	       : uses_network(code)            ? E_INLINE_CONNECTS
	       : !value_is_known(code->source) ? E_COMPUTED_CODE
	       : is_unclear(code)              ? E_INLINE_CODE
	       : uses[POWER_FOREIGN]           ? E_RUNS_PROJECT
	       : uses[POWER_FETCHES]           ? E_LOCAL_REQUEST
	       : uses[POWER_WRITES]            ? E_NONE
					       : E_INLINE_HARMLESS;
}

void inline_code_rate(struct rater *rater, const struct value *source, enum language language)
{
	struct code code = {rater, source,
			    .language = language == LANGUAGE_UNKNOWN ? LANGUAGE_OTHER : language};
	code.uses[POWER_UNCLEAR] = !tokens_split(&code);
	if (code.language == LANGUAGE_OTHER) {
		words_rate(&code);
	} else {
		calls_rate(&code);
	}
	for (const struct token *at = code.tokens.start; at < code.tokens.end && !rater->exhausted;
	     at++) {
		if (at->kind == TOKEN_STRING) {
			check_string(&code, at);
		}
	}
	check_flows(&code);
	note_value(rater, main_effect(&code), source);
	if (code.uses[POWER_FOREIGN]) {
		note_project_code(rater, source->span);
	}
}
