/* Programs whose output can be told in advance, which lets the next command be rated by it. */
#include "base/buf.h"
#include "base/path.h"
#include "risk/programs/programs.h"
#include "risk/scope.h"
#include "risk/walk.h"

void call_prints(struct call *call, struct value text)
{
	text.span = text.span.end > 0 ? text.span : call->span;
	call->output.content = text;
}

static void prints_like(struct call *call, const char *text)
{
	struct value value = value_of(text, call->span);
	value.computed = true;
	call_prints(call, value);
}

void call_lists(struct rater *rater, struct call *call, const struct value *folder,
		const char *name)
{
	struct value path =
		value_with(folder, arena_join(&rater->arena, folder->text, *name ? "/" : "", name));
	path.computed = true;
	path.glob = true;
	path.span = call->span;
	ARENA_PUSH(&rater->arena, &call->output.names, path);
}

static void note_printed(struct rater *rater, struct call *call)
{
	unsigned taint = 0;
	for (size_t i = 1; i < call->words.count; i++) {
		taint |= call->words.items[i].taint;
	}
	call_note(rater, call, taint & TAINT_SECRET ? E_SHOWS_SECRET : E_PRINTS);
}

/* Turns `\n` into a newline. Any other escape makes the text uncertain. */
static struct value unescape(struct rater *rater, struct value text)
{
	char *plain = arena_text(&rater->arena, text.text, strlen(text.text));
	size_t len = 0;
	for (const char *at = text.text; *at; at++) {
		bool simple = *at == '\\' && is_among(at[1], "nt");
		text.computed |= *at == '\\' && !simple;
		text.taint |= *at == '\\' && (at[1] == 'x' || (is_digit(at[1]) && is_digit(at[2])))
				      ? TAINT_DECODED
				      : 0;
		plain[len++] = (char)(!simple ? *at : *++at == 'n' ? '\n' : '\t');
	}
	plain[len] = '\0';
	return value_with(&text, plain);
}

void rate_echo(struct rater *rater, struct call *call)
{
	size_t first = 1;
	bool escapes = false;
	for (; first < call->words.count; first++) {
		const char *text = call->words.items[first].text;
		if (text[0] != '-' || !text[1] || text[1 + strspn(text + 1, "neE")]) {
			break;
		}
		escapes |= strchr(text, 'e') != NULL;
	}
	struct values words = values_from(call->words, first);
	struct value text = values_join(rater, words);
	for (size_t i = 0; i < words.count; i++) {
		text.glob |= words.items[i].glob;
	}
	text.computed |= text.glob;
	call_prints(call, escapes ? unescape(rater, text) : text);
	note_printed(rater, call);
}

/* Fills in `%s`; with any other directive, the result is only typical. */
static struct value format(struct rater *rater, struct values operands)
{
	struct value pattern = unescape(rater, operands.items[0]);
	struct value result = values_join(rater, operands);
	struct buf text = {0};
	size_t next = 1;
	size_t before = 0;
	result.computed |= pattern.computed;
	result.taint |= pattern.taint;
	while (next != before && (before == 0 || next < operands.count) &&
	       rater_spend(rater, strlen(pattern.text))) {
		before = next;
		for (const char *at = pattern.text; *at; at++) {
			if (at[0] == '%' && at[1] == 's') {
				buf_add_str(&text, next < operands.count
							   ? operands.items[next++].text
							   : "");
				at++;
			} else {
				result.computed |= *at == '%';
				buf_add_char(&text, *at);
			}
		}
	}
	result = value_with(&result, arena_text(&rater->arena, buf_str(&text), text.len));
	buf_finish(&text);
	return result;
}

void rate_printf(struct rater *rater, struct call *call)
{
	const struct value *name = option_value(call, "-v");
	if (call->operands.count > 0) {
		call_prints(call, format(rater, call->operands));
	}
	if (name && call->output.content.text) {
		struct value value = call->output.content;
		value.known = value.computed ? 0 : value.known;
		check_subscript(rater, name);
		check_subscript(rater, &call->output.content);
		note_value(rater, value_is_known(name) ? E_NONE : E_LOADS_CODE, name);
		const char *variable =
			arena_text(&rater->arena, name->text, name_length(name->text));
		check_hidden_assignment(rater, variable, name->span);
		assign_named(rater, variable, &value, false);
		call->output = (struct stream){0};
	}
	note_printed(rater, call);
}

void rate_cat(struct rater *rater, struct call *call)
{
	unsigned taint = call->output.taint;
	bool plain = call->options.count == 0;
	if (plain && call->operands.count == 0) {
		call->output = call->input;
	} else if (plain && call->operands.count == 1 &&
		   strcmp(call->operands.items[0].text, "-") != 0) {
		call->output = files_read(rater, &call->operands.items[0]);
	} else {
		operands_apply(rater, call, "<read>");
	}
	call->output.open = true;
	call->output.taint |= taint;
	call_note(rater, call, call->operands.count > 0 ? E_READS : E_PRINTS);
}

void rate_decoder(struct rater *rater, struct call *call)
{
	rules_apply(rater, call);
	if (option_find(call, "-d|-D|--decode|-r|-revert") || str_ends(call->label, "rev")) {
		call->output.taint |= TAINT_DECODED;
	}
}

void rate_ls(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		if (call->operands.items[i].glob) {
			call_lists(rater, call, &call->operands.items[i], "");
		}
	}
	if (call->operands.count == 0 || call->output.names.count < call->operands.count) {
		call_lists(rater, call, &(struct value){".", .known = 1}, "*");
	}
	if (call->operands.count == 0 && option_find(call, "-a|-A|--all|--almost-all")) {
		call_lists(rater, call, &(struct value){".", .known = 1}, ".*");
	}
	call_note(rater, call, E_LISTS);
}

void rate_history(struct rater *rater, struct call *call)
{
	call->output.taint |= TAINT_TYPED;
	rules_apply(rater, call);
}

void rate_pwd(struct rater *rater, struct call *call)
{
	struct values folders = rater->scope->folders->choices;
	if (folders.count == 1) {
		prints_like(call, folders.items[0].text);
	}
	call_note(rater, call, E_INSPECTS);
}

void rate_mktemp(struct rater *rater, struct call *call)
{
	const struct value *folder = option_value(call, "-p|--tmpdir");
	struct value path = value_of("/tmp/tmp.XXXXXX", call->span);
	if (folder) {
		path = value_with(folder,
				  arena_join(&rater->arena, folder->text, "/tmp.XXXXXX", ""));
	} else if (call->operands.count > 0 && !option_find(call, "-t|--tmpdir")) {
		path = call->operands.items[0];
	}
	files_write(rater, &path);
	path.computed = true;
	call_prints(call, path);
}

void rate_dirname(struct rater *rater, struct call *call)
{
	const struct value *path = call->operands.count == 1 ? &call->operands.items[0] : NULL;
	if (path && value_is_known(path) && !str_ends(path->text, "/")) {
		size_t len = (size_t)(path_name(path->text) - path->text);
		prints_like(call, len == 0
					  ? "."
					  : arena_text(&rater->arena, path->text, MAX(len - 1, 1)));
		call->output.content.glob = path->glob;
	}
	call_note(rater, call, E_PRINTS);
}

void rate_basename(struct rater *rater, struct call *call)
{
	const struct value *path = call->operands.count > 0 ? &call->operands.items[0] : NULL;
	if (path && value_is_known(path) && !str_ends(path->text, "/")) {
		const char *name = path_name(path->text);
		const char *suffix = call->operands.count > 1 ? call->operands.items[1].text : "";
		size_t cut =
			str_ends(name, suffix) && strcmp(name, suffix) != 0 ? strlen(suffix) : 0;
		prints_like(call, arena_text(&rater->arena, name, strlen(name) - cut));
		call->output.content.glob = path->glob;
	}
	call_note(rater, call, E_PRINTS);
}

void rate_realpath(struct rater *rater, struct call *call)
{
	if (call->operands.count == 1 && !option_find(call, "--relative*")) {
		struct targets targets = targets_of(rater, &call->operands.items[0]);
		if (targets.count == 1 && targets.items[0].resolved) {
			prints_like(call, targets.items[0].path);
			call->output.content.glob = targets.items[0].glob;
		}
	}
	call_note(rater, call, E_LISTS);
}

void rate_which(struct rater *rater, struct call *call)
{
	if (call->operands.count == 1 && value_is_known(&call->operands.items[0])) {
		prints_like(call, place_join(rater, "/usr/bin", call->operands.items[0].text));
	}
	call_note(rater, call, E_INSPECTS);
}

void rate_date(struct rater *rater, struct call *call)
{
	const char *layout = call->operands.count == 1 ? call->operands.items[0].text : "";
	if (*layout == '+' && !layout[strspn(layout, "+%YmdHMSFTsN_-")]) {
		prints_like(call, "20240101");
	}
	rules_apply(rater, call);
}
