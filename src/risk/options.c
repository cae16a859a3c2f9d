/* Telling a program's options from its operands, and rating the options' values. */
#include "risk/call.h"
#include "risk/files.h"
#include "risk/scope.h"

enum {
	OPTION_BYTES = 128,
	FUEL_PER_OPTION = 100,
	SHORTEST_ABBREVIATION = 3,
};

static bool abbreviates(const struct tool *tool, const char *names, const char *name)
{
	return (tool->flags & TOOL_ABBREVIATES) && name[1] == '-' &&
	       strlen(name) > SHORTEST_ABBREVIATION && match_abbreviated(names, name);
}

static enum role role_of(const struct tool *tool, const char *name)
{
	for (const char *group = tool->options; group; group = strchr(group, ' ')) {
		group += *group == ' ';
		/* A plain value is not worth the doubt: `--force` also begins `--force-with`. */
		if (match(group + 1, name) ||
		    (*group != ROLE_PLAIN && abbreviates(tool, group + 1, name))) {
			return (enum role)group[0];
		}
	}
	return ROLE_NONE;
}

/* Returns how many further words the option took. */
static size_t add_option(struct rater *rater, struct call *call, size_t place, const char *name,
			 const char *attached)
{
	struct option option = {name, .role = role_of(call->tool, name), .place = place};
	bool takes_next = !attached && option.role != ROLE_NONE && place + 1 < call->words.count;
	if (attached) {
		option.value = value_from(&call->words.items[place], attached);
	} else if (takes_next) {
		option.value = call->words.items[place + 1];
	}
	if (rater_spend(rater, FUEL_PER_OPTION)) {
		ARENA_PUSH(&rater->arena, &call->options, option);
	}
	return takes_next;
}

static size_t split_word(struct rater *rater, struct call *call, size_t place)
{
	const char *text = call->words.items[place].text;
	bool one_dash = call->tool->flags & TOOL_ONE_DASH;
	if (text[1] == '-' || one_dash || (text[2] && role_of(call->tool, text) != ROLE_NONE)) {
		text += one_dash && text[1] == '-';
		const char *sign = strchr(text, '=');
		const char *name =
			sign ? arena_text(&rater->arena, text, (size_t)(sign - text)) : text;
		return add_option(rater, call, place, name, sign ? sign + 1 : NULL);
	}
	for (const char *at = text + 1; *at && !rater->exhausted; at++) {
		const char *name = arena_text(&rater->arena, (char[]){'-', *at}, 2);
		if (at[1] == '=' || role_of(call->tool, name) != ROLE_NONE) {
			return add_option(rater, call, place, name,
					  at[1] ? at + 1 + (at[1] == '=') : NULL);
		}
		add_option(rater, call, place, name, NULL);
	}
	return 0;
}

void options_split(struct rater *rater, struct call *call)
{
	size_t count = call->words.count;
	rater_spend(rater, 4 * count);
	call->options.count = call->options.capacity = 0;
	call->operands =
		(struct values){arena_alloc(&rater->arena, count * sizeof(struct value)), 0, count};
	call->places = arena_alloc(&rater->arena, count * sizeof(size_t));
	call->dashes = 0;
	bool ended = false;
	for (size_t i = 1; i < count; i++) {
		const char *text = call->words.items[i].text;
		if (!ended && strcmp(text, "--") == 0) {
			ended = true;
			call->dashes = i;
		} else if (!ended && text[0] == '-' && text[1]) {
			i += split_word(rater, call, i);
		} else {
			call->places[call->operands.count] = i;
			call->operands.items[call->operands.count++] = call->words.items[i];
			ended |= (call->tool->flags & TOOL_STOPS) != 0;
		}
	}
}

bool option_is(const struct call *call, const struct option *option, const char *names)
{
	const char *value = option->value.text;
	if (match(names, option->name) || abbreviates(call->tool, names, option->name)) {
		return !value || option->role != ROLE_NONE || !match("false|False|none|0", value);
	}
	if (!value) {
		return false;
	}
	char both[OPTION_BYTES];
	size_t name_len = strnlen(option->name, sizeof(both) / 2);
	size_t value_len = strnlen(value, sizeof(both) - name_len - 1);
	memcpy(both, option->name, name_len);
	both[name_len] = '=';
	memcpy(both + name_len + 1, value, value_len);
	return match_bytes(names, both, name_len + 1 + value_len);
}

const struct option *option_find(const struct call *call, const char *names)
{
	for (size_t i = 0; i < call->options.count && rater_spend(call->rater, 8); i++) {
		if (option_is(call, &call->options.items[i], names)) {
			return &call->options.items[i];
		}
	}
	return NULL;
}

const struct value *option_value(const struct call *call, const char *names)
{
	for (size_t i = call->options.count; i-- > 0 && rater_spend(call->rater, 8);) {
		const struct option *option = &call->options.items[i];
		if (option->value.text && option_is(call, option, names)) {
			return &option->value;
		}
	}
	return NULL;
}

void call_read(struct rater *rater, struct call *call, const struct value *path)
{
	if (strcmp(path->text, "-") != 0) {
		call->output.taint |= files_read(rater, path).taint;
	}
}

void call_read_secret(struct rater *rater, struct call *call, const struct value *path)
{
	/* To git, these are the paths to leave out. */
	if (!match(":!*|:^*|:(*exclude*", path->text) && files_is_secret(rater, path)) {
		call_read(rater, call, path);
	}
}

struct values call_words_from(const struct call *call, size_t operand)
{
	return values_from(call->words, operand < call->operands.count ? call->places[operand]
								       : call->words.count);
}

bool is_usual_registry(const char *url)
{
	const char *host = strstr(url, "://");
	if (!host) {
		return true;
	}
	return str_starts(url, "https://") &&
	       match_bytes("pypi.org|*.pypi.org|download.pytorch.org|*.npmjs.org|*.yarnpkg.com|"
			   "rubygems.org|*.nuget.org|crates.io|proxy.golang.org|proxy.golang.org,"
			   "direct",
			   host + 3, strcspn(host + 3, "/?#\\"));
}

static void apply_option(struct rater *rater, struct call *call, const struct option *option)
{
	const struct value *value = &option->value;
	switch (option->role) {
	case ROLE_READ:
		call_read(rater, call, value);
		break;
	case ROLE_WRITE:
		if (strcmp(value->text, "-") != 0) {
			files_write(rater, value);
			files_remember(rater, value,
				       (struct stream){true, .taint = call->output.taint}, false);
		}
		break;
	case ROLE_COMMAND:
		call_configured(rater, value);
		break;
	case ROLE_SCRIPT:
		call_read_secret(rater, call, value);
		if (names_input(value->text)) {
			stream_run(rater, value, call->input, LANGUAGE_OTHER);
		} else if (match("http://*|https://*", value->text)) {
			note_value(rater, E_RUNS_DOWNLOAD, value);
		} else if (!files_check_origin(rater, value) && strchr(value->text, '/') &&
			   !place_in_workspace(files_place(rater, value))) {
			note_value(rater, E_UNKNOWN_SCRIPT, value);
		}
		break;
	case ROLE_REGISTRY:
		if (!is_usual_registry(value->text)) {
			note_value(rater, E_FOREIGN_PACKAGE, value);
		}
		break;
	default:
		break;
	}
}

void options_apply(struct rater *rater, struct call *call, size_t limit)
{
	for (size_t i = 0; i < call->options.count && call->options.items[i].place < limit; i++) {
		const struct option *option = &call->options.items[i];
		if (option->role == ROLE_FOLDER && option->value.text) {
			scope_change_folder(rater, &option->value, false);
		}
	}
	for (size_t i = 0; i < call->options.count && call->options.items[i].place < limit; i++) {
		if (call->options.items[i].value.text) {
			apply_option(rater, call, &call->options.items[i]);
		}
	}
}
