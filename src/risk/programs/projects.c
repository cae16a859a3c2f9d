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
	} else {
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
									      : NULL;
	if (placeholder) {
		call->operands = values_from(call->operands, 1);
		operands_apply(rater, call, placeholder);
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

/* hyperfine and concurrently: every operand is a command line. */
void rate_each_command(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	for (size_t i = 0; i < call->operands.count; i++) {
		call_shell(rater, call, &call->operands.items[i]);
	}
}
