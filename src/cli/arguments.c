#include "cli/arguments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buf.h"
#include "cli/commands.h"
#include "core/spelling.h"

const struct cli_option global_options[OPTION_COUNT] = {
	[OPTION_HOST] =
		{"host", "TARGET",
		 "a URL, host:port, :port, ssh://[user@]machine[:sshport][/dshport] or a name "
		 "from the settings; may be repeated"},
	[OPTION_JSON] = {"json", NULL, "print JSON Lines"},
	[OPTION_HELP] = {"help", NULL, "show this, or a command's own help"},
	[OPTION_VERSION] = {"version", NULL, "print the version"},
};

/* What other tools call our commands. */
static const struct {
	const char *word;
	const char *name;
} synonyms[] = {
	{"ls", "list"},         {"queue", "list"},        {"pending", "list"},
	{"allow", "approve"},   {"accept", "approve"},    {"deny", "reject"},
	{"dismiss", "reject"},  {"reply", "answer"},      {"history", "log"},
	{"settings", "config"}, {"version", "--version"},
};

struct parser {
	const char *const *words;
	int count;
	int name_at[2]; /* where the command's words stand, or -1 */
	struct invocation *call;
	struct error *error;
};

/* "-5" and "- an item" are values. */
static bool is_option(const char *word)
{
	size_t dashes = strspn(word, "-");
	return (dashes == 1 || dashes == 2) && isalpha((unsigned char)word[dashes]) &&
	       strcspn(word, " \t\n") >= strcspn(word, "=");
}

static int option_index(const struct cli_option *options, size_t count, const char *word)
{
	if (!str_starts(word, "--")) {
		return -1;
	}
	size_t len = strcspn(word + 2, "=");
	for (size_t i = 0; i < count && options[i].name; i++) {
		if (strlen(options[i].name) == len &&
		    strncmp(options[i].name, word + 2, len) == 0) {
			return (int)i;
		}
	}
	return -1;
}

bool command_is_in_group(const struct command *command, const char *word)
{
	size_t len = strcspn(command->name, " ");
	return strlen(word) == len && strncmp(command->name, word, len) == 0;
}

char *command_usage(const struct command *command)
{
	return xasprintf("dsh-console%s%s%s%s", *command->name ? " " : "", command->name,
			 command->usage ? " " : "", str_or(command->usage, ""));
}

const char *command_verb(const struct command *command)
{
	const char *space = strchr(command->name, ' ');
	return space ? space + 1 : NULL;
}

static const struct command *find_command(const char *group, const char *verb)
{
	const struct command *plain = NULL;
	for (const struct command *const *each = command_table; *each; each++) {
		if (!command_is_in_group(*each, group)) {
			continue;
		}
		if (!command_verb(*each)) {
			plain = *each;
		} else if (str_equal(command_verb(*each), verb)) {
			return *each;
		}
	}
	return plain;
}

/* The command is not known yet, but an option has one meaning in all that take it. */
static bool is_followed_by_value(const char *word)
{
	for (const struct command *const *each = command_table; *each; each++) {
		int index = option_index((*each)->options, CLI_MAX_OPTIONS, word);
		if (index >= 0) {
			return (*each)->options[index].value && !strchr(word, '=');
		}
	}
	return str_equal(word, "--host");
}

/* The next word that is neither an option nor the value of one, or -1. */
static int next_plain_word(const struct parser *parser, int from)
{
	for (int i = from; i < parser->count && !str_equal(parser->words[i], "--"); i++) {
		if (!is_option(parser->words[i])) {
			return i;
		}
		i += is_followed_by_value(parser->words[i]);
	}
	return -1;
}

static bool refuse_command(const char *word, struct error *error)
{
	/* It is not quoted, since a URL may hold a token. */
	if (strpbrk(word, ":=")) {
		return error_set(error, ERROR_USAGE,
				 "a host is not a command; put --host before it, or give it to "
				 "`dsh-console login`");
	}
	struct spelling guess = {.typed = word};
	for (size_t i = 0; i < ARRAY_LEN(synonyms); i++) {
		if (str_equal(word, synonyms[i].word)) {
			spelling_offer(&guess, word, synonyms[i].name);
		}
	}
	for (const struct command *const *each = command_table; *each; each++) {
		char *group = xstrndup((*each)->name, strcspn((*each)->name, " "));
		spelling_offer(&guess, group, (*each)->name);
		free(group);
	}
	if (str_empty(guess.best)) {
		return error_set(error, ERROR_USAGE,
				 "\"%.80s\" is not a command; `dsh-console --help` lists them",
				 word);
	}
	return error_set(error, ERROR_USAGE, "\"%s\" is not a command; did you mean %.*s?", word,
			 (int)strcspn(guess.best, " "), guess.best);
}

/* Fails with the verbs that may follow `group`, or as for a command that does not exist. */
static bool refuse_verb(const char *group, const char *verb, struct error *error)
{
	struct buf verbs = {0};
	for (const struct command *const *each = command_table; *each; each++) {
		if (command_is_in_group(*each, group)) {
			buf_printf(&verbs, "%s%s", verbs.len > 0 ? ", " : "", command_verb(*each));
		}
	}
	if (verbs.len == 0) {
		return refuse_command(group, error);
	}
	error_set(error, ERROR_USAGE, "\"%s %.80s\" is not a command; %s takes one of: %s", group,
		  verb, group, buf_str(&verbs));
	buf_finish(&verbs);
	return false;
}

static bool choose_command(struct parser *parser)
{
	struct invocation *call = parser->call;
	int first = next_plain_word(parser, 0);
	if (first >= 0 && str_equal(parser->words[first], "help")) {
		call->help = true;
		first = next_plain_word(parser, first + 1);
	}
	if (first < 0) {
		call->command = find_command("", NULL);
		call->help |= !call->command;
		return true;
	}
	const char *group = parser->words[first];
	if (str_empty(group)) {
		return refuse_command(group, parser->error);
	}
	int second = next_plain_word(parser, first + 1);
	const char *verb = second >= 0 ? parser->words[second] : "list";
	call->command = find_command(group, verb);
	if (!call->command) {
		return refuse_verb(group, verb, parser->error);
	}
	parser->name_at[0] = first;
	parser->name_at[1] = command_verb(call->command) ? second : -1;
	call->group = second < 0 ? group : NULL;
	return true;
}

static bool refuse_option(const struct parser *parser, const char *word)
{
	const struct command *command = parser->call->command;
	char *typed = xstrndup(word, strcspn(word, "="));
	struct spelling guess = {.typed = typed + strspn(typed, "-")};
	for (size_t i = 0; command && i < CLI_MAX_OPTIONS && command->options[i].name; i++) {
		spelling_offer(&guess, command->options[i].name, command->options[i].name);
	}
	for (size_t i = 0; i < OPTION_COUNT; i++) {
		spelling_offer(&guess, global_options[i].name, global_options[i].name);
	}
	if (guess.best) {
		error_set(parser->error, ERROR_USAGE, "%s is not an option; did you mean --%s?",
			  typed, guess.best);
	} else if (command && command->max_arguments > 0) {
		error_set(
			parser->error, ERROR_USAGE,
			"%.80s is not an option of %s (see --help); if it is part of an argument, "
			"quote the whole argument, or put -- before it",
			typed, command->name);
	} else {
		error_set(parser->error, ERROR_USAGE, "%.80s is not an option here; see --help",
			  typed);
	}
	free(typed);
	return false;
}

/* Takes the option at `*at`, and its value. A flag's value is "". */
static const char *take_value(const struct parser *parser, const struct cli_option *option, int *at)
{
	const char *equals = strchr(parser->words[*at], '=');
	if (!option->value && equals) {
		error_set(parser->error, ERROR_USAGE, "--%s takes no value", option->name);
		return NULL;
	}
	if (!option->value || equals) {
		return equals ? equals + 1 : "";
	}
	if (*at + 1 == parser->count) {
		parser->call->lacks_value = true;
		error_set(parser->error, ERROR_USAGE, "--%s needs a value: --%s %s", option->name,
			  option->name, option->value);
		return NULL;
	}
	return parser->words[++*at];
}

static bool take_global(const struct parser *parser, int index, int *at)
{
	struct invocation *call = parser->call;
	const char *value = take_value(parser, &global_options[index], at);
	if (value && index == OPTION_HOST) {
		strlist_add(&call->targets, value);
	}
	call->json |= index == OPTION_JSON;
	call->help |= index == OPTION_HELP;
	call->version |= index == OPTION_VERSION;
	return value != NULL;
}

static bool take_option(const struct parser *parser, int *at)
{
	struct invocation *call = parser->call;
	const char *word = parser->words[*at];
	if (str_equal(word, "-h") || str_equal(word, "-V")) {
		return take_global(parser, word[1] == 'h' ? OPTION_HELP : OPTION_VERSION, at);
	}
	int index = option_index(global_options, OPTION_COUNT, word);
	if (index >= 0) {
		return take_global(parser, index, at);
	}
	index = call->command ? option_index(call->command->options, CLI_MAX_OPTIONS, word) : -1;
	if (index < 0) {
		return refuse_option(parser, word);
	}
	const struct cli_option *option = &call->command->options[index];
	if (option->value && call->values[index]) {
		return error_set(parser->error, ERROR_USAGE, "--%s is given twice", option->name);
	}
	call->values[index] = take_value(parser, option, at);
	return call->values[index] != NULL;
}

static bool check_count(const struct invocation *call, struct error *error)
{
	const struct command *command = call->command;
	size_t count = call->arguments.count;
	if (count >= command->min_arguments && count <= command->max_arguments) {
		return true;
	}
	const char *fault = count < command->min_arguments ? "an argument is missing"
			    : command->max_arguments == 0
				    ? "this command takes no argument"
				    : "too many arguments (quote one that has spaces)";
	char *usage = command_usage(command);
	error_set(error, ERROR_USAGE, "%s; usage: %s", fault, usage);
	free(usage);
	return false;
}

bool arguments_parse(int count, const char *const *words, struct invocation *call,
		     struct error *error)
{
	struct parser parser = {
		.words = words, .count = count, .name_at = {-1, -1}, .call = call, .error = error};
	if (!choose_command(&parser)) {
		return false;
	}
	bool options_ended = false;
	for (int i = 0; i < count; i++) {
		if (i == parser.name_at[0] || i == parser.name_at[1]) {
			continue;
		}
		if (!options_ended && str_equal(words[i], "--")) {
			options_ended = true;
		} else if (options_ended || !is_option(words[i])) {
			strlist_add(&call->arguments, words[i]);
		} else if (!take_option(&parser, &i)) {
			return false;
		}
	}
	return call->help || call->version || check_count(call, error);
}

void arguments_finish(struct invocation *call)
{
	strlist_finish(&call->targets);
	strlist_finish(&call->arguments);
}

const char *cli_value(const struct invocation *call, const char *name)
{
	for (size_t i = 0; i < CLI_MAX_OPTIONS; i++) {
		if (str_equal(call->command->options[i].name, name)) {
			return call->values[i];
		}
	}
	return NULL;
}

bool cli_flag(const struct invocation *call, const char *name)
{
	return cli_value(call, name) != NULL;
}

const char *cli_argument(const struct invocation *call, size_t index)
{
	return index < call->arguments.count ? call->arguments.items[index] : NULL;
}

bool cli_may_change(struct error *error)
{
	return !getenv("DSH_SHELL") ||
	       error_set(
		       error, ERROR_FAILED,
		       "refused inside DSH's agent shell (DSH_SHELL is set): deciding and changing "
		       "settings are for the user, from a terminal of their own");
}
