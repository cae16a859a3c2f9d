/* Programs that run another program in a way that a row cannot say. */
#include "base/buf.h"
#include "base/path.h"
#include "risk/programs/programs.h"
#include "risk/scope.h"
#include "risk/walk.h"

/* Applies the NAME=value words at the start, and returns the rest. */
static struct values skip_assignments(struct rater *rater, struct values words)
{
	while (words.count > 0 &&
	       (strcmp(words.items[0].text, "-") == 0 || assign(rater, &words.items[0], true))) {
		words = values_from(words, 1);
	}
	return words;
}

void rate_env(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	const struct value *line = option_value(call, "-S|--split-string");
	struct values words = skip_assignments(rater, call_words_from(call, 0));
	if (line) {
		struct value rest = values_join(rater, words);
		struct value code =
			value_with(line, arena_join(&rater->arena, line->text, " ", rest.text));
		/* It has quoting rules of its own. */
		code.computed = true;
		call_shell(rater, call, &code);
	} else if (words.count > 0) {
		call_wrapped(rater, call, words);
	} else {
		call_note(rater, call, E_SHOWS_ENVIRONMENT);
	}
}

void rate_sudo(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	struct values words = skip_assignments(rater, call_words_from(call, 0));
	if (option_find(call, "-l|--list|-V") || (words.count == 0 && option_find(call, "-k|-K"))) {
		call_note(rater, call, E_INSPECTS);
		return;
	}
	size_t paths = rater->rating->paths.count;
	unsigned inline_runs = rater->inline_runs;
	bool reads = words.count > 0 && !option_find(call, "-e|--edit|-s|-i|-S|--stdin");
	if (option_find(call, "-e|--edit")) {
		operands_apply(rater, call, "<edit>");
	} else {
		reads &= call_wrapped(rater, call, words) == RISK_LOW && !rater->ran_project;
	}
	for (size_t i = paths; i < rater->rating->paths.count; i++) {
		reads &= rater->rating->paths.items[i].effect == PATH_READ;
	}
	/* Inline code is judged by its names, which is too weak a proof for these rights. */
	reads &= rater->inline_runs == inline_runs;
	note_value(rater, reads ? E_ROOT_READ : E_PRIVILEGED, &call->words.items[0]);
}

/* setsid and its like: the command outlives the call. */
void rate_detached(struct rater *rater, struct call *call)
{
	note_background(rater, call->span);
	rules_apply(rater, call);
}

struct values substitute(struct rater *rater, struct values words, const char *marker,
			 const struct value *item)
{
	struct values result = {0};
	for (size_t i = 0; i < words.count; i++) {
		struct value word = words.items[i];
		const char *first = *marker ? strstr(word.text, marker) : NULL;
		if (first) {
			struct buf text = {0};
			const char *at = word.text;
			for (const char *hit = first;
			     hit && rater_spend(rater, 8 * strlen(item->text) + 8);
			     hit = strstr(at, marker)) {
				buf_add(&text, at, (size_t)(hit - at));
				buf_add_str(&text, item->text);
				at = hit + strlen(marker);
			}
			buf_add_str(&text, at);
			size_t known = value_is_known(item)
					       ? text.len
					       : (size_t)(first - word.text) + item->known;
			word.known = value_is_known(&word)
					     ? known
					     : MIN(word.known, (size_t)(first - word.text));
			word.text = arena_text(&rater->arena, buf_str(&text), text.len);
			word.known = MIN(word.known, text.len);
			word.named_files = !word.computed && item->glob && value_is_known(item);
			word.computed = true;
			word.glob |= item->glob;
			word.taint |= item->taint;
			buf_finish(&text);
		}
		ARENA_PUSH(&rater->arena, &result, word);
	}
	return result;
}

/* The words that xargs would get from its input. */
static struct values items_of(struct rater *rater, const struct call *call)
{
	const struct value *content = &call->input.content;
	struct values items = {0};
	bool own_input = option_find(call, "-a|--arg-file|-d|--delimiter");
	for (size_t i = 0; !option_find(call, "-a|--arg-file") && i < call->input.names.count;
	     i++) {
		ARENA_PUSH(&rater->arena, &items, call->input.names.items[i]);
	}
	if (!own_input && content->text && value_is_known(content) &&
	    !strpbrk(content->text, "'\"\\")) {
		for (const char *at = content->text; *(at += strspn(at, " \t\n"));) {
			size_t len = strcspn(at, " \t\n");
			struct value item = value_with(content, arena_text(&rater->arena, at, len));
			ARENA_PUSH(&rater->arena, &items, item);
			at += len;
		}
	}
	if (items.count == 0) {
		ARENA_PUSH(&rater->arena, &items, value_unknown("$input", call->span));
	}
	for (size_t i = 0; i < items.count; i++) {
		items.items[i].computed = true;
		items.items[i].taint |= call->input.taint;
		items.items[i].span = call->span;
	}
	return items;
}

static void run_for_items(struct rater *rater, struct call *call, struct values words,
			  struct values items, const char *marker)
{
	call->input = (struct stream){0};
	if (marker) {
		for (size_t i = 0; i < items.count && !rater->exhausted; i++) {
			call_wrapped(rater, call,
				     substitute(rater, words, marker, &items.items[i]));
		}
		return;
	}
	words.capacity = words.count;
	for (size_t i = 0; i < items.count; i++) {
		ARENA_PUSH(&rater->arena, &words, items.items[i]);
	}
	call_wrapped(rater, call, words);
}

void rate_xargs(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	const struct value *marker = option_value(call, "-I|-J|--replace");
	if (call->operands.count == 0) {
		call_note(rater, call, E_PRINTS);
		return;
	}
	run_for_items(rater, call, call_words_from(call, 0), items_of(rater, call),
		      marker                              ? marker->text
		      : option_find(call, "-i|--replace") ? "{}"
							  : NULL);
}

void rate_parallel(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	struct values words = call_words_from(call, 0);
	size_t count = 0;
	bool marked = false;
	bool needs_shell = false;
	for (; count < words.count && !str_starts(words.items[count].text, ":::"); count++) {
		marked |= strstr(words.items[count].text, "{}") != NULL;
		needs_shell |= strpbrk(words.items[count].text, " ;&|<>$`=") != NULL;
	}
	bool listed = count < words.count && strcmp(words.items[count].text, ":::") == 0;
	struct values items = listed ? values_from(words, count + 1) : items_of(rater, call);
	words.count = count;
	if (option_find(call, "-S|--sshlogin*|--slf")) {
		call_note(rater, call, E_REMOTE_SHELL);
	}
	for (size_t i = 0; count == 0 && i < items.count; i++) {
		call_shell(rater, call, &items.items[i]);
	}
	for (size_t i = 0; needs_shell && i < MAX(items.count, 1) && !rater->exhausted; i++) {
		struct value code = values_join(rater, words);
		if (items.count > 0) {
			code = substitute(rater, (struct values){&code, 1, 1}, "{}",
					  &items.items[i])
				       .items[0];
		}
		/* It has more markers than `{}`, some of which are Perl. */
		code.named_files &= !strchr(code.text, '{');
		code.computed = true;
		call_shell(rater, call, &code);
	}
	if (!needs_shell && count > 0) {
		run_for_items(rater, call, words, items, marked ? "{}" : NULL);
	}
}

/* npx, uvx and their like: the package is usually named after its program. */
void run_package(struct rater *rater, struct call *call)
{
	struct values words = call_words_from(call, 0);
	struct value program = call->operands.items[0];
	const struct option *source = option_find(call, "-p|--package|--from|--spec");
	const struct value *other = source && source->value.text && source->place < call->places[0]
					    ? &source->value
					    : NULL;
	check_package(rater, &program);
	if (other) {
		check_package(rater, other);
	}
	size_t len =
		strcspn(program.text + (program.text[0] == '@'), "@=") + (program.text[0] == '@');
	const char *name = arena_text(&rater->arena, program.text, len);
	bool aliased = strchr(program.text + len, ':') != NULL;
	if (match("create-vite|create-next-app|create-react-app|create-vue|create-astro|"
		  "create-expo-app",
		  name)) {
		call_note(rater, call, E_GENERATES);
	} else if (aliased || !tool_find(name)) {
		note_value(rater, E_UNKNOWN_PACKAGE, &program);
		operands_apply(rater, call, "<arguments>");
	} else {
		if (other && !tool_find(other->text) &&
		    !match("typescript|typescript@*", other->text)) {
			note_value(rater, E_UNKNOWN_PACKAGE, other);
		}
		struct values renamed = {0};
		ARENA_PUSH(&rater->arena, &renamed,
			   value_with(&program, *name == '@' ? tool_find(name)->as : name));
		for (size_t i = 1; i < words.count; i++) {
			ARENA_PUSH(&rater->arena, &renamed, words.items[i]);
		}
		call_wrapped(rater, call, renamed);
	}
}
