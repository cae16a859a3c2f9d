/* The builtins that change the shell's state. */
#include "risk/programs/programs.h"
#include "risk/scope.h"
#include "risk/walk.h"

static void note_state(struct rater *rater, struct call *call)
{
	call->output.open = false;
	call_note(rater, call, E_SHELL_STATE);
}

void rate_popd(struct rater *rater, struct call *call)
{
	struct values pushed = {0};
	if (call->words.count > 1 || !scope_get(rater, "(pushed)", 8, &pushed) ||
	    (pushed.count > 0 && pushed.items[0].known == 0)) {
		pushed = (struct values){0};
	}
	scope_forget(rater, "(pushed)", 0);
	scope_set_folders(rater, (struct folders){.choices = pushed});
	note_state(rater, call);
}

void rate_cd(struct rater *rater, struct call *call)
{
	const struct folders *folders = rater->scope->folders;
	struct values home = {0};
	bool pushes = str_ends(call->label, "pushd");
	if (pushes) {
		scope_set(rater, "(pushed)", folders->choices, false);
	} else if (call->operands.count == 0 && scope_get(rater, "HOME", 4, &home)) {
		call->operands = home;
	}
	const struct value *path = call->operands.count == 1 ? &call->operands.items[0] : NULL;
	if (!path || path->text[0] == '+' || option_find(call, "-n")) {
		scope_set_folders(rater, (struct folders){.previous = folders->choices});
	} else if (strcmp(path->text, "-") == 0) {
		scope_set_folders(
			rater, (struct folders){folders->previous, .previous = folders->choices});
	} else if (path->text[0]) {
		scope_change_folder(rater, path, !call->guarded && !rater->stops_on_error);
	}
	note_state(rater, call);
}

static void declare_one(struct rater *rater, struct call *call, const struct value *word)
{
	bool exported = str_ends(call->label, "export") ? !option_find(call, "-n")
							: option_find(call, "-x") != NULL;
	size_t len = name_length(word->text);
	const char *name = arena_text(&rater->arena, word->text, len);
	struct values values;
	check_subscript(rater, word);
	if (word->known <= len && !value_is_known(word)) {
		/* `export $(cat file)` can set any variable. */
		note_value(rater, E_LOADS_CODE, word);
	} else if (assign(rater, word, exported)) {
		/* These options change the value, and `(...)` is expanded once more. */
		if (option_find(call, "-i")) {
			check_arithmetic(rater, word);
		}
		if (option_find(call, "-i|-l|-u|-a|-A|-c")) {
			scope_forget(rater, name, word->taint);
		}
		if (word->text[len + 1] == '(' && strpbrk(word->text, "$`<>")) {
			note_value(rater, E_COMPUTED_CODE, word);
		}
	} else if (exported && scope_get(rater, name, len, &values)) {
		scope_set(rater, name, values, true);
	} else if (!option_find(call, "-f|-F|-p")) {
		scope_forget(rater, name, is_secret_variable(name, len) ? TAINT_SECRET : 0);
	}
}

void rate_declare(struct rater *rater, struct call *call)
{
	if (call->operands.count == 0 && !option_find(call, "-f|-F")) {
		call_note(rater, call, E_SHOWS_ENVIRONMENT);
		return;
	}
	/* A reference makes later assignments land in another variable. */
	if (!str_ends(call->label, "export") && option_find(call, "-n")) {
		call_note(rater, call, E_LOADS_CODE);
	}
	if (option_find(call, "-p")) {
		operands_apply(rater, call, "<variable>");
	}
	for (size_t i = 0; i < call->operands.count; i++) {
		declare_one(rater, call, &call->operands.items[i]);
	}
	note_state(rater, call);
}

void rate_unset(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *word = &call->operands.items[i];
		bool uncertain;
		struct function *function = scope_function(rater, word->text, &uncertain);
		if (function) {
			scope_define(rater, function, true);
		}
		check_subscript(rater, word);
		note_value(rater, value_is_known(word) ? E_NONE : E_LOADS_CODE, word);
		note_value(rater, match("HISTFILE", word->text) ? E_ERASES_TRACES : E_NONE, word);
		scope_forget(rater, arena_text(&rater->arena, word->text, name_length(word->text)),
			     0);
	}
	note_state(rater, call);
}

/* Also mapfile and getopts: whatever is a name may be given a value. */
void rate_read(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	bool listed = call->operands.count == 1 && call->input.names.count == 1;
	for (size_t i = 1; i < call->words.count; i++) {
		const struct value *word = &call->words.items[i];
		check_subscript(rater, word);
		size_t len = name_length(word->text);
		if (len > 0 && (!word->text[len] || word->text[len] == '[')) {
			const char *name = arena_text(&rater->arena, word->text, len);
			struct value value =
				listed ? call->input.names.items[0]
				       : value_unknown(arena_join(&rater->arena, "$", name, ""),
						       word->span);
			value.taint |= call->input.taint;
			check_hidden_assignment(rater, name, word->span);
			assign_named(rater, name, &value, false);
		}
	}
	note_state(rater, call);
}

void rate_let(struct rater *rater, struct call *call)
{
	for (size_t i = 1; i < call->words.count; i++) {
		check_arithmetic(rater, &call->words.items[i]);
	}
	note_state(rater, call);
}

void rate_shift(struct rater *rater, struct call *call)
{
	struct values parameters;
	if (call->words.count == 1 && scope_get(rater, "@", 1, &parameters) &&
	    parameters.count > 0 && parameters.items[0].known > 0) {
		scope_set(rater, "@", values_from(parameters, 1), false);
	} else {
		scope_forget(rater, "@", 0);
	}
	note_state(rater, call);
}

void rate_set(struct rater *rater, struct call *call)
{
	if (call->words.count == 1) {
		call_note(rater, call, E_SHOWS_ENVIRONMENT);
		return;
	}
	for (size_t i = 1; i < call->words.count; i++) {
		const char *text = call->words.items[i].text;
		const char *before = call->words.items[i - 1].text;
		if (strcmp(text, "--") == 0 ||
		    (!is_among(*text, "-+") && !match("-*o|+*o", before))) {
			scope_set(rater, "@", values_from(call->words, i + (*text == '-')), false);
			break;
		}
		if (match("-*e*|+*e*|errexit", text)) {
			rater->stops_on_error = (*text == 'e' ? *before : *text) == '-';
		}
		/* These change how later words are read. */
		if (match("-*k*|-*H*|keyword|histexpand|posix", text)) {
			call_note(rater, call, E_LOADS_CODE);
		}
	}
	note_state(rater, call);
}

void rate_eval(struct rater *rater, struct call *call)
{
	struct values words = values_from(call->words, 1 + (call->dashes == 1));
	struct value code = values_join(rater, words);
	/* Version managers print their own set-up, and have been rated as commands already. */
	if (match("$(pyenv?init*)|$(rbenv?init*)|$(fnm?env*)|$(opam?env)|$(brew?shellenv)|"
		  "$(ssh-agent)|$(ssh-agent?-s)|$(conda?shell.bash?hook)|$(mise?activate?bash)",
		  code.text) &&
	    code.known == 0 && !strpbrk(code.text + 2, ";&|$`(\n<>")) {
		note_state(rater, call);
		return;
	}
	call->output = walk_code(rater, &code, call->input);
}

void rate_source(struct rater *rater, struct call *call)
{
	if (call->operands.count == 0) {
		call_unrecognised(rater, call);
		return;
	}
	const struct value *file = &call->operands.items[0];
	bool usual =
		match("*/.bashrc|*/.zshrc|*/.profile|*/.bash_profile|*/.cargo/env|*/.nvm/nvm.sh|"
		      "*/profile.d/conda.sh|*/sdkman-init.sh|*/.asdf/asdf.sh|/etc/os-release|"
		      "/etc/profile|/opt/ros/*/setup.bash|*env*/bin/activate",
		      file->text);
	struct targets targets = targets_of(rater, file);
	const struct known_file *known = target_known(rater, &targets.items[0]);
	if (names_input(file->text)) {
		stream_run(rater, file, call->input, LANGUAGE_SHELL);
	} else if (usual && files_place(rater, file) != PLACE_TEMP &&
		   !files_check_origin(rater, file)) {
		note_state(rater, call);
	} else {
		if (known && known->stream.content.text) {
			walk_code(rater, &known->stream.content, call->input);
		}
		run_script(rater, call, LANGUAGE_SHELL);
	}
}

void rate_trap(struct rater *rater, struct call *call)
{
	if (call->operands.count > 1 && strcmp(call->operands.items[0].text, "-") != 0) {
		const struct scope *mark = rater->scope;
		struct value code = call->operands.items[0];
		/* "rm -rf $dir" with a folder from mktemp is as good as known. */
		code.computed = !value_is_known(&code);
		walk_code(rater, &code, (struct stream){0});
		if (match("EXIT|0", call->operands.items[1].text)) {
			rater->scope = mark;
		}
		scope_blur(rater, mark, false);
	}
	note_state(rater, call);
}

void rate_alias(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *word = &call->operands.items[i];
		const char *sign = strchr(word->text, '=');
		if (sign) {
			struct value command = value_from(word, sign + 1);
			call_configured(rater, &command);
			call_note(rater, call, E_LOADS_CODE);
		}
	}
	call_note(rater, call, E_INSPECTS);
}
