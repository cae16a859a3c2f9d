/* Build tools and package managers, where an operand decides what kind of thing runs. */
#include "risk/programs/programs.h"
#include "risk/walk.h"

/* Gives back the operand that the rule's last word took. */
static void unconsume(struct call *call)
{
	size_t place = *--call->places;
	call->operands.items =
		call->operands.count > 0 ? call->operands.items - 1 : &call->words.items[place];
	call->operands.count++;
}

void rate_last_as_script(struct rater *rater, struct call *call)
{
	unconsume(call);
	run_script(rater, call, LANGUAGE_OTHER);
}

void rate_last_as_line(struct rater *rater, struct call *call)
{
	unconsume(call);
	call_shell(rater, call, &call->operands.items[0]);
}

void rate_as_npm(struct rater *rater, struct call *call)
{
	call->label = call->words.items[0].text;
	call_as(rater, call, "npm", call->words);
}

/* `yarn NAME` runs the package script of that name or, failing that, the program. */
void rate_script_or_program(struct rater *rater, struct call *call)
{
	unconsume(call);
	const char *name = call->operands.items[0].text;
	if (tool_find(name) &&
	    !match("format|clean|serve|watch|dev|start|build|lint|log|reset|sync|migrate", name)) {
		operands_apply(rater, call, "<command>");
	} else {
		operands_apply(rater, call, "<task>");
	}
	call_note(rater, call, E_TASK);
}

/* `uv run` and its like. */
void rate_python_run(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	for (size_t i = 0; i < call->options.count; i++) {
		if (call->options.items[i].value.text) {
			check_package(rater, &call->options.items[i].value);
		}
	}
	const char *first = call->operands.count > 0 ? call->operands.items[0].text : "-";
	if (option_find(call, "-m")) {
		call_as(rater, call, "python", call->words);
	} else if (match("*.py|-|http*://*", first)) {
		run_script(rater, call, LANGUAGE_PYTHON);
	} else if (match("*:*|lint|fmt|format|check|typecheck|cov|docs|build|dev|start", first)) {
		/* Hatch, PDM and Pixi have scripts of their own. */
		operands_apply(rater, call, "<task>");
		call_note(rater, call, E_TASK);
	} else {
		if (!tool_find(first)) {
			check_task_name(rater, &call->operands.items[0]);
		}
		operands_apply(rater, call, "<command>");
	}
}

/* Compiling Go runs none of it, so it does not matter who wrote the tests. */
void rate_plain_build(struct rater *rater, struct call *call)
{
	note(rater, E_BUILDS, NULL, call->span);
	note_project_code(rater, call->span);
}

void rate_go_run(struct rater *rater, struct call *call)
{
	project_check_origin(rater, "main.go", call->span);
	operands_apply(rater, call, "<arguments>");
	note(rater, E_RUNS_PROJECT, NULL, call->span);
	note_project_code(rater, call->span);
}

/* pytest empties the folder first. */
void rate_basetemp(struct rater *rater, struct call *call)
{
	const struct value *folder = option_value(call, "--basetemp");
	if (folder) {
		files_delete(rater, folder, true);
	} else {
		call_unrecognised(rater, call);
	}
	call_note(rater, call, E_TESTS);
}

void rate_cmake_command(struct rater *rater, struct call *call)
{
	const char *verb = call->operands.count > 0 ? call->operands.items[0].text : "";
	const char *placeholder = match("rm|remove*", verb)                   ? "<delete-tree>"
				  : match("make_directory|touch|copy*", verb) ? "<write>"
				  : match("cat|compare_files|*sum", verb)     ? "<read>"
									      : NULL;
	if (placeholder) {
		call->operands = values_from(call->operands, 1);
		operands_apply(rater, call, placeholder);
	} else if (match("env|time|echo", verb)) {
		operands_apply(rater, call, "<command>");
	} else {
		call_unrecognised(rater, call);
	}
}

void rate_after_command_option(struct rater *rater, struct call *call)
{
	operands_apply(rater, call, "<package>");
	const struct option *option = option_find(call, "-c|--command");
	if (option) {
		call_wrapped(rater, call, values_from(call->words, option->place + 1));
	}
	call_note(rater, call, E_INSTALLS);
}

/* hyperfine and concurrently: every operand is a command line, or `npm:` and a script. */
void rate_each_command(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	for (size_t i = 0; i < call->operands.count; i++) {
		struct value line = call->operands.items[i];
		if (match("npm:*|pnpm:*|yarn:*|bun:*", line.text)) {
			line = value_with(&line, arena_join(&rater->arena, "npm run ",
							    strchr(line.text, ':') + 1, ""));
		}
		call_shell(rater, call, &line);
	}
}

/* The program or target to run may be named by an option, and its name is all that is known. */
void rate_named_targets(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (option->value.text &&
		    match("--bin|--project|--target|-t|-e|-s|--session*", option->name)) {
			check_task_name(rater, &option->value);
		}
	}
	operands_apply(rater, call, "<arguments>");
}

void rate_cargo_watch(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (option->value.text && option_is(call, option, "-x|--exec")) {
			struct value line =
				value_with(&option->value, arena_join(&rater->arena, "cargo ",
								      option->value.text, ""));
			call_shell(rater, call, &line);
		}
	}
}

/* A change of where packages come from, which lasts beyond this command. */
void rate_new_registry(struct rater *rater, struct call *call)
{
	for (size_t i = 1; i < call->words.count; i++) {
		const struct value *word = &call->words.items[i];
		note_value(rater, is_usual_registry(word->text) ? E_NONE : E_FOREIGN_PACKAGE, word);
	}
	call_note(rater, call, E_CONFIGURES);
}

void rate_virtualenv(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *folder = &call->operands.items[i];
		if (option_find(call, "--clear|-c")) {
			files_delete(rater, folder, true);
		}
		files_write(rater, folder);
		/* The programs that it puts there are no strangers. */
		if (files_place(rater, folder) == PLACE_TEMP &&
		    !files_written_under(rater, folder)) {
			files_remember(rater, folder, (struct stream){.open = true}, false);
		}
	}
	call_note(rater, call, E_INSTALLS);
}

/* These listen on every address, and hand out whatever is in the folder. */
void rate_file_server(struct rater *rater, struct call *call)
{
	struct value folder = value_of(".", call->span);
	for (size_t i = 0; i < call->operands.count; i++) {
		folder = is_number(call->operands.items[i].text) ? folder : call->operands.items[i];
	}
	enum place place = files_place(rater, &folder);
	bool is_wide = place == PLACE_ROOT || place == PLACE_SYSTEM || place == PLACE_HOME ||
		       place == PLACE_CONTROLS || files_is_secret(rater, &folder);
	call_note(rater, call,
		  is_wide                     ? E_EXPOSES
		  : place == PLACE_UNRESOLVED ? E_UNKNOWN_USE
					      : E_SERVES);
}

/* In batch mode, a debugger runs the program and only the commands that it is given. */
void rate_debugger(struct rater *rater, struct call *call)
{
	static const char looking[] =
		"r|run|c|continue|bt|bt?*|backtrace*|where|q|quit|up|down|frame*|"
		"info?*|list*|break*|b|p|print*|p/*|x/"
		"*|disas*|thread?apply?all?bt*|thread?backtrace*|"
		"set?pagination?o*|set?print?*|next|step|finish";
	const struct option *arguments = option_find(call, "-args");
	size_t limit = arguments      ? arguments->place
		       : call->dashes ? call->dashes
				      : call->words.count;
	bool plain = call->operands.count > 0;
	for (size_t i = 0; i < call->options.count && call->options.items[i].place < limit; i++) {
		const struct option *option = &call->options.items[i];
		const char *command = option->value.text;
		plain &= command ? match_bytes(looking, command,
					       strcspn(command,
						       match("b?*|p?*", command) ? " " : "")) &&
					   !strpbrk(command, "(\n|`=")
				 : match("-batch|-b|-q|-quiet|-nx", option->name);
	}
	if (!plain || (limit == call->words.count && call->operands.count > 1 &&
		       is_number(call->operands.items[1].text))) {
		call_note(rater, call, E_INTERACTIVE);
	} else {
		operands_apply(rater, call, "<command>");
	}
}
