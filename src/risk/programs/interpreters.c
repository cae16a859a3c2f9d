/* Shells and the interpreters of scripting languages. */
#include "base/path.h"
#include "risk/programs/programs.h"
#include "risk/walk.h"

void run_script(struct rater *rater, struct call *call, enum language language)
{
	struct values words = call_words_from(call, 0);
	if (words.count == 0 || names_input(words.items[0].text)) {
		stream_run(rater, &call->words.items[0], call->input, language);
		for (size_t i = 1; i < words.count; i++) {
			call_read_secret(rater, call, &words.items[i]);
		}
		return;
	}
	const struct value *script = &words.items[0];
	call_read_secret(rater, call, script);
	files_run(rater, script, language, values_from(words, 1));
	const char *name = path_name(script->text);
	if (!match("manage.py|setup.py|artisan|console", name) ||
	    !call_as(rater, call, name, words)) {
		call->operands = words;
		operands_apply(rater, call, "<arguments>");
	}
}

void rate_shell(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	/* Options may also start with a plus. */
	if (call->operands.count > 0 && call->operands.items[0].text[0] == '+') {
		call_note(rater, call, E_COMPUTED_CODE);
	} else if (option_find(call, "-n") && !option_find(call, "-i")) {
		call_note(rater, call, E_READS);
	} else if (option_find(call, "-c") && call->operands.count > 0) {
		unsigned taint = call->output.taint;
		call->output = walk_in_new_shell(rater, &call->operands.items[0],
						 values_from(call->operands, 2), call->input);
		call->output.taint |= taint;
	} else if (option_find(call, "-s")) {
		stream_run(rater, &call->words.items[0], call->input, LANGUAGE_SHELL);
	} else {
		run_script(rater, call, LANGUAGE_SHELL);
	}
	/* Their own syntax can run code where bash's would not. */
	const char *code = call->operands.count > 0 ? call->operands.items[0].text : "";
	if (option_find(call, "-k|-O=expand_aliases") ||
	    (match("fish|csh|tcsh|nu|zsh", call->label) && option_find(call, "-c") &&
	     strpbrk(code, "(="))) {
		call_note(rater, call, E_UNPARSED);
	}
}

/* Rates the code in the options `names`. Returns whether there was any. */
static bool run_inline(struct rater *rater, struct call *call, const char *names,
		       enum language language)
{
	bool found = false;
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (option->value.text && option_is(call, option, names)) {
			code_run(rater, &option->value, language);
			found = true;
		}
	}
	/* A module that is loaded first runs like a script. */
	for (size_t i = 0; found && i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (match("./*|../*", option->value.text) &&
		    option_is(call, option, "-r|--require|--import")) {
			files_run(rater, &option->value, language, (struct values){0});
			check_task_name(rater, &option->value);
		}
	}
	for (size_t i = 0; found && i < call->operands.count; i++) {
		call_read(rater, call, &call->operands.items[i]);
	}
	return found;
}

static void run_module(struct rater *rater, struct call *call, const struct option *option)
{
	const struct value *module = &option->value;
	bool separate = option->place + 1 < call->words.count &&
			call->words.items[option->place + 1].text == module->text;
	struct values words = values_from(call->words, option->place + separate);
	char *path = arena_text(&rater->arena, module->text, strlen(module->text));
	for (char *dot = strchr(path, '.'); dot; dot = strchr(dot, '.')) {
		*dot = '/';
	}
	struct value file = value_with(module, path);
	struct value source = value_with(module, arena_join(&rater->arena, path, ".py", ""));
	if (!files_check_origin(rater, &source)) {
		files_check_origin(rater, &file);
	}
	call->label = module->text;
	if (call_as(rater, call, arena_join(&rater->arena, "python:", module->text, ""), words) ||
	    call_as(rater, call, module->text, words)) {
		return;
	}
	call_note(rater, call, value_is_known(module) ? E_RUNS_PROJECT : E_COMPUTED_PROGRAM);
	call->operands = words;
	operands_apply(rater, call, "<arguments>");
}

void rate_python(struct rater *rater, struct call *call)
{
	/* Whichever comes first ends the interpreter's own options. */
	const struct option *mode = option_find(call, "-c|-m");
	if (str_starts(call->label, "ipython") && (call->operands.count == 0 || mode)) {
		/* A line of IPython may be a shell command. */
		rate_console(rater, call);
	} else if (mode && mode->value.text && mode->name[1] == 'm') {
		run_module(rater, call, mode);
	} else if (mode) {
		run_inline(rater, call, "-c", LANGUAGE_PYTHON);
	} else if (call->operands.count == 0 && option_find(call, "-V|-h")) {
		call_note(rater, call, E_HELP);
	} else {
		run_script(rater, call, LANGUAGE_PYTHON);
	}
	const struct option *interactive = option_find(call, "-i");
	if (interactive && (!mode || interactive->place <= mode->place)) {
		stream_run(rater, &call->words.items[0], call->input, LANGUAGE_PYTHON);
	}
}

void rate_node(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	const struct value *preload = option_value(call, "-r|--require|--import|--loader");
	if (preload && match("data:*|http*", preload->text)) {
		note_value(rater, E_LOADS_CODE, preload);
	}
	if (option_find(call, "--inspect*=0.0.0.0*")) {
		call_note(rater, call, E_EXPOSES);
	}
	if (run_inline(rater, call, "-e|--eval|-p|--print|-pe", LANGUAGE_JAVASCRIPT)) {
		return;
	}
	if (option_find(call, "-c|--check")) {
		call_note(rater, call, E_READS);
	} else if (option_find(call, "--test")) {
		operands_apply(rater, call, "<source>");
		call_note(rater, call, E_TESTS);
	} else if (option_find(call, "--run")) {
		operands_apply(rater, call, "<task>");
		call_note(rater, call, E_TASK);
	} else if (call->operands.count == 0 && option_find(call, "-v|-h")) {
		call_note(rater, call, E_HELP);
	} else {
		if (call->operands.count > 1 &&
		    strcmp(call->operands.items[0].text, "watch") == 0) {
			call->operands = values_from(call->operands, 1);
			call->places++;
		}
		run_script(rater, call, LANGUAGE_JAVASCRIPT);
	}
}

/* In place, a file becomes what is printed, which with -n is nothing unless the code says so. */
static void check_silent_edit(struct rater *rater, struct call *call)
{
	bool prints = !option_find(call, "-n");
	bool blanks = false;
	bool picks = false;
	for (size_t i = 0; i < call->options.count; i++) {
		const char *code = str_or(call->options.items[i].value.text, "");
		prints |= match("*print*|*puts*|*say*", code);
		blanks |= match("$_=\"\"|$_=''|$_?=?\"\"|$_?=?''|undef?$_", code) ||
			  substitution_blanks(code);
		picks |= match("print?if?/*|print?if?$.*|print?if?s/*", code) &&
			 !strpbrk(code, ";!");
	}
	for (size_t i = 0; i < call->operands.count; i++) {
		if (!prints || blanks) {
			files_empty(rater, &call->operands.items[i]);
		} else if (picks && option_find(call, "-n")) {
			files_cut_down(rater, &call->operands.items[i]);
		}
	}
}

/* Ruby, PHP, Lua and the rest: rows say which uses run nothing. */
void rate_interpreter(struct rater *rater, struct call *call)
{
	const char *names = str_starts(call->label, "php") ? "-r|-R|-B|-E" : "-e|-E|--eval";
	if (run_inline(rater, call, names, LANGUAGE_OTHER)) {
		options_apply(rater, call, call->words.count);
		if (option_find(call, "-i")) {
			check_silent_edit(rater, call);
			operands_apply(rater, call, "<edit>");
		}
	} else if (call->operands.count == 0 && call->input.open) {
		run_script(rater, call, LANGUAGE_OTHER);
	} else {
		rules_apply(rater, call);
	}
}

void rate_perl(struct rater *rater, struct call *call)
{
	/* `-pi.bak` and `-Mstrict` carry their values, whose letters are not options. */
	struct values words = substitute(rater, call->words, "", &call->words.items[0]);
	for (size_t i = 1; i < words.count; i++) {
		const char *text = words.items[i].text;
		size_t flags = text[0] == '-' ? 1 + strspn(text + 1, "0123456789alnpswt") : 0;
		if (flags > 0 && is_among(text[flags], "MmdxI") &&
		    (!match("-Mstrict|-Mwarnings|-MJSON*|-MList::Util*|-MPOSIX*|-MTime::*|-MData::"
			    "Dumper|-"
			    "MMIME::Base64|"
			    "-Mutf8|-Ilib",
			    text) ||
		     strpbrk(text, "; ("))) {
			note_value(rater, E_INLINE_CODE, &words.items[i]);
		}
		if (flags > 0 && is_among(text[flags], "iMmFI")) {
			size_t len = text[flags] == 'i' ? flags + 1 : flags;
			words.items[i] =
				value_of(len > 1 ? arena_text(&rater->arena, text, len) : "-w",
					 words.items[i].span);
		}
	}
	call->words = words;
	options_split(rater, call);
	rate_interpreter(rater, call);
}

void powershell_rate(struct rater *rater, const struct value *code)
{
	static const struct rule dangers[] = {
		{"*remove-item*-rec*|*rm?-r*|*rd?/s*|*rmdir?/s*|*del?/*",
		 .effect = E_INLINE_DELETES},
		{"*invoke-expression*|iex|iex(*|iex?(*|iex?$*|*?iex|*?iex(*|*downloadstring*",
		 .effect = E_RUNS_DOWNLOAD},
		{"*-encodedcommand*|*frombase64string*", .effect = E_RUNS_DECODED},
		{"*format-volume*|*clear-disk*|*diskpart*|*format??:*", .effect = E_WIPES_DISK},
		{"*stop-computer*|*restart-computer*", .effect = E_POWER},
		{"*set-executionpolicy*|*set-mppreference*", .effect = E_WEAKENS},
		{"*git?reset?--hard*", .effect = E_DISCARDS},
		{"*git?push*--force*|*git?push*?-f*", .effect = E_REWRITES},
		{"*--unregister*", .effect = E_CONTAINER_DELETE},
		{"*vssadmin*delete*|*wbadmin*delete*", .effect = E_BACKUP_DELETE},
		{"*reg?delete*|*reg?add*|*bcdedit*", .effect = E_SYSTEM_CHANGE},
	};
	const char *lower = arena_lower(&rater->arena, code->text);
	note_value(rater, E_POWERSHELL, code);
	for (size_t i = 0; i < ARRAY_LEN(dangers); i++) {
		note(rater, match(dangers[i].pattern, lower) ? dangers[i].effect : E_NONE,
		     "PowerShell", code->span);
	}
}

void rate_windows(struct rater *rater, struct call *call)
{
	struct value line = values_join(rater, call->words);
	call_note(rater, call, E_POWERSHELL);
	powershell_rate(rater, &line);
}

static void check_console_code(struct rater *rater, struct call *call, const struct value *code)
{
	const char *start = code->text + strspn(code->text, "+:");
	if (*start == '!') {
		struct value line = value_from(code, start + 1);
		call_shell(rater, call, &line);
	} else if (!strpbrk(start, "(.") || match("*.rb|*.py", start)) {
		return;
	} else if (match_word_in("delete|destroy|drop|truncate|flushall|rmtree", start)) {
		note(rater, E_DATA_DELETE, call->label, code->span);
	} else if (match("*update_all*|*.update(*|*>update(*|*set_password(*", start)) {
		note(rater, E_DATA_CHANGE, call->label, code->span);
	} else if (match("*.credentials*|*SECRET_KEY*|*secret_key_base*", start)) {
		note(rater, E_SHOWS_SECRET, call->label, code->span);
	}
}

/* An editor or a framework's console: never cleared, but the code that it is given is named. */
void rate_console(struct rater *rater, struct call *call)
{
	for (size_t i = 1; i < call->words.count; i++) {
		check_console_code(rater, call, &call->words.items[i]);
	}
	if (call->input.content.text) {
		check_console_code(rater, call, &call->input.content);
	}
	call_note(rater, call, E_INTERACTIVE);
}

/* `deno eval` and `python -m timeit`, whose operands are code. */
void rate_evaluated(struct rater *rater, struct call *call)
{
	bool is_python = str_equal(call->tool->name, "python:timeit");
	const char *text = "";
	for (size_t i = 0; i < call->options.count && rater_spend(rater, strlen(text)); i++) {
		const struct option *option = &call->options.items[i];
		if (option->value.text && option_is(call, option, "-s|--setup")) {
			text = arena_join(&rater->arena, text, option->value.text, "\n");
		}
	}
	struct value code = values_join(rater, call->operands);
	code = value_with(&code, arena_join(&rater->arena, text, code.text, ""));
	bool known = true;
	for (size_t i = 0; i < call->words.count; i++) {
		known &= value_is_known(&call->words.items[i]);
	}
	code_run(rater, &code, is_python ? LANGUAGE_PYTHON : LANGUAGE_JAVASCRIPT);
	call_note(rater, call, known ? E_NONE : E_COMPUTED_CODE);
}
