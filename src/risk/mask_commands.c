/*
 * Finds secrets by their place in a command. The rater's parser refuses what it cannot be sure of,
 * and text that it refuses must still be masked, so this reads loosely and never fails.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "risk/mask_options.h"
#include "risk/mask_scan.h"

enum {
	MAX_NESTING = 3,
	PATH_MAX_BYTES = 1024,
	MAX_HEREDOCS_A_LINE = 8,
};

static const char reads_a_secret[] =
	" --password-stdin --with-token chpasswd --passphrase-fd smbpasswd htpasswd kinit secret ";

struct heredoc {
	struct span delimiter;
	bool secret;
	bool in_pipeline; /* the one that is being read */
};

struct reader {
	const char *text;
	size_t at;
	size_t end;
	int depth;
	const struct risk_context *context;
	struct secret_spans *spans;

	struct secret_spans data; /* what echo and its like were given, so far */
	size_t pipeline_data;     /* where the current pipeline's share of it starts */
	bool secret_sink;         /* the current pipeline writes to a secret */
	bool after_group;         /* and it began by closing a group, whose output it takes */
	struct heredoc heredocs[MAX_HEREDOCS_A_LINE];
	size_t heredoc_count;
	struct span folder; /* of the latest cd */
	bool secret_path_in_variable;

	struct option_watch watch;
	struct span previous;
	bool prints;
	bool can_edit_in_place;
	bool names_files; /* tee or sed -i: a secret path among the words is written to */

	struct secret_spans literals; /* quoted strings, in case this is a program and not shell */
	bool names_secret_path;
};

static void read_commands(const struct reader *outer, struct span range);

static void take(const struct reader *reader, struct secret_spans *spans, struct span span)
{
	scan_take(&(struct scan){reader->text, spans}, span.start, span.end);
}

static char *plain_path(const char *text, struct span word)
{
	char *path = xcalloc(word.end - word.start + 1, 1);
	for (size_t from = word.start, to = 0; from < word.end; from++) {
		if (!strchr("\"'\\", text[from])) {
			path[to++] = text[from];
		}
	}
	return path;
}

static bool is_secret_path(const struct reader *reader, struct span word)
{
	if (word.end == word.start || word.end - word.start > PATH_MAX_BYTES) {
		return false;
	}
	char *path = plain_path(reader->text, word);
	bool secret = risk_is_secret_path(path, reader->context) ||
		      (path[0] == '$' && reader->secret_path_in_variable);
	if (!secret && reader->folder.end > reader->folder.start && !strchr("/~$", path[0])) {
		char *folder = plain_path(reader->text, reader->folder);
		char *joined = xasprintf("%s/%s", folder, path);
		secret = risk_is_secret_path(joined, reader->context);
		free(joined);
		free(folder);
	}
	free(path);
	return secret;
}

static void read_quoted(struct reader *reader)
{
	const char *text = reader->text;
	char quote = text[reader->at];
	size_t start = reader->at + 1;
	size_t end = start;
	while (end < reader->end && text[end] != quote) {
		end += quote == '"' && text[end] == '\\' && end + 1 < reader->end ? 2 : 1;
	}
	struct span inside = {start, end};
	reader->at = MIN(end + 1, reader->end);
	if (memchr(text + start, ' ', end - start) || memchr(text + start, '(', end - start) ||
	    memchr(text + start, '>', end - start)) {
		read_commands(reader, inside);
	} else if (is_secret_path(reader, inside)) {
		reader->names_secret_path = true;
		return;
	}
	take(reader, &reader->literals, inside);
}

static struct span read_word(struct reader *reader)
{
	const char *text = reader->text;
	while (reader->at < reader->end && strchr(" \t\r", text[reader->at])) {
		reader->at++;
	}
	size_t start = reader->at;
	while (reader->at < reader->end && !strchr(" \t\r\n;&|<>()", text[reader->at])) {
		if (strchr("\"'", text[reader->at])) {
			read_quoted(reader);
		} else {
			reader->at +=
				text[reader->at] == '\\' && reader->at + 1 < reader->end ? 2 : 1;
		}
	}
	return (struct span){start, reader->at};
}

static void note_program(struct reader *reader, struct span name)
{
	bool substituted = name.start > 0 && reader->text[name.start - 1] == '(';
	if (!reader->prints || substituted) {
		option_watch_program(&reader->watch, name);
	}
}

static void note_assignment(struct reader *reader, struct span word)
{
	const char *equals = memchr(reader->text + word.start, '=', word.end - word.start);
	if (equals &&
	    (reader->previous.end == 0 || scan_word_is(reader->text, reader->previous, "export"))) {
		word.start = (size_t)(equals - reader->text) + 1;
		reader->secret_path_in_variable |= is_secret_path(reader, word);
	}
}

static void handle_word(struct reader *reader, struct span word)
{
	const char *text = reader->text;
	struct span name = word;
	for (size_t i = word.start; i < word.end; i++) {
		name.start = text[i] == '/' ? i + 1 : name.start;
	}
	note_assignment(reader, word);
	note_program(reader, name);
	option_watch_word(&reader->watch, reader->previous, word);
	if (reader->names_files && is_secret_path(reader, word)) {
		reader->secret_sink = true;
	} else if (reader->prints) {
		if (reader->can_edit_in_place &&
		    (str_starts(text + word.start, "-i") || option_is_in(text, word, "-i") ||
		     str_starts(text + word.start, "--in-place"))) {
			reader->names_files = true;
		} else if (text[word.start] != '-' || word.end - word.start > 3) {
			take(reader, &reader->data, scan_unquoted(text, word));
		}
	} else if (scan_word_in(" echo printf tee out-file sed perl awk set-content add-content ",
				reader->text, name)) {
		reader->prints = !scan_word_in(" tee out-file ", reader->text, name);
		reader->names_files =
			scan_word_in(" tee out-file set-content add-content ", reader->text, name);
		reader->can_edit_in_place = scan_word_in(" sed perl ", reader->text, name);
	} else if (scan_word_in(reads_a_secret, reader->text, name) ||
		   scan_word_is(reader->text, word, "passwd") ||
		   (scan_word_is(reader->text, word, "-S") &&
		    scan_word_is(reader->text, reader->previous, "sudo")) ||
		   (str_starts(text + word.start, "of=") &&
		    is_secret_path(reader, (struct span){word.start + 3, word.end}))) {
		reader->secret_sink = true;
	} else if (scan_word_in(" } done fi ", reader->text, word)) {
		reader->after_group = true;
	} else if (scan_word_is(reader->text, reader->previous, "cd") &&
		   word.end - word.start < PATH_MAX_BYTES) {
		reader->folder = word;
	}
	reader->previous = word;
}

static void end_command(struct reader *reader)
{
	option_watch_end(&reader->watch);
	reader->watch.programs = 0;
	reader->previous = (struct span){0};
	reader->prints = reader->names_files = false;
}

static void end_pipeline(struct reader *reader)
{
	if (reader->secret_sink) {
		size_t first = reader->after_group ? 0 : reader->pipeline_data;
		for (size_t i = first; i < reader->data.count; i++) {
			LIST_PUSH(reader->spans, reader->data.items[i]);
		}
		reader->data.count = first;
	}
	for (size_t i = 0; i < reader->heredoc_count; i++) {
		struct heredoc *heredoc = &reader->heredocs[i];
		heredoc->secret |= heredoc->in_pipeline && reader->secret_sink;
		heredoc->in_pipeline = false;
	}
	reader->pipeline_data = reader->data.count;
	reader->secret_sink = reader->after_group = false;
	end_command(reader);
}

static void read_heredoc_body(struct reader *reader, const struct heredoc *heredoc)
{
	const char *text = reader->text;
	size_t len = heredoc->delimiter.end - heredoc->delimiter.start;
	struct span body = {reader->at, reader->at};
	while (reader->at < reader->end) {
		const char *newline = memchr(text + reader->at, '\n', reader->end - reader->at);
		size_t line_end = newline ? (size_t)(newline - text) : reader->end;
		size_t first = reader->at + strspn(text + reader->at, "\t");
		reader->at = MIN(line_end + 1, reader->end);
		if (first + len == line_end &&
		    memcmp(text + first, text + heredoc->delimiter.start, len) == 0) {
			break;
		}
		body.end = line_end;
	}
	take(reader, heredoc->secret ? reader->spans : &reader->data, body);
	reader->pipeline_data = reader->data.count;
	if (!heredoc->secret) {
		read_commands(reader, body);
	}
}

static void read_redirection(struct reader *reader)
{
	const char *symbol = reader->text + reader->at;
	bool here_string = str_starts(symbol, "<<<");
	bool heredoc = !here_string && str_starts(symbol, "<<");
	reader->at = MIN(reader->at + strspn(symbol, heredoc ? "<-" : "<>|&"), reader->end);
	struct span target = read_word(reader);
	if (here_string) {
		take(reader, &reader->data, scan_unquoted(reader->text, target));
	} else if (heredoc && reader->heredoc_count < MAX_HEREDOCS_A_LINE) {
		target.start += target.start < target.end && reader->text[target.start] == '\\';
		reader->heredocs[reader->heredoc_count++] = (struct heredoc){
			.delimiter = scan_unquoted(reader->text, target), .in_pipeline = true};
	} else if (symbol[0] == '>' && is_secret_path(reader, target)) {
		reader->secret_sink = true;
	}
}

static void read_next(struct reader *reader)
{
	const char *next = reader->text + reader->at;
	if (strchr("<>", next[0])) {
		read_redirection(reader);
	} else if (strchr(" \t\r(", next[0]) || str_starts(next, "&>")) {
		reader->at++;
	} else if (next[0] == ')') {
		option_watch_end(&reader->watch);
		reader->after_group = true;
		reader->at++;
	} else if (next[0] == '|' && next[1] != '|') {
		end_command(reader);
		reader->at++;
		while (reader->heredoc_count == 0 && reader->at < reader->end &&
		       strchr(" \n&", reader->text[reader->at])) {
			reader->at++;
		}
	} else if (strchr("\n;&|", next[0])) {
		end_pipeline(reader);
		reader->at++;
		for (size_t i = 0; next[0] == '\n' && i < reader->heredoc_count; i++) {
			read_heredoc_body(reader, &reader->heredocs[i]);
		}
		reader->heredoc_count = next[0] == '\n' ? 0 : reader->heredoc_count;
	} else {
		handle_word(reader, read_word(reader));
	}
}

/* Whether it has a call such as write(), writeFileSync() or tools.edit(). */
static bool calls_a_writer(const char *text, struct span range)
{
	for (size_t i = range.start; i < range.end; i++) {
		if (text[i] == '(') {
			size_t name = i;
			while (name > range.start && !strchr(" \t\n.(;\"'", text[name - 1])) {
				name--;
			}
			if (str_starts(text + name, "write") ||
			    str_starts(text + name, "appendFile") ||
			    str_starts(text + name, "edit(")) {
				return true;
			}
		}
	}
	return false;
}

static void read_commands(const struct reader *outer, struct span range)
{
	if (outer->depth > MAX_NESTING) {
		return;
	}
	struct reader reader = {
		.text = outer->text,
		.at = range.start,
		.end = range.end,
		.depth = outer->depth + 1,
		.context = outer->context,
		.spans = outer->spans,
		.folder = outer->folder,
		.watch = {.scan = {outer->text, outer->spans}},
	};
	while (reader.at < reader.end) {
		read_next(&reader);
	}
	end_pipeline(&reader);
	if (reader.names_secret_path && calls_a_writer(reader.text, range)) {
		for (size_t i = 0; i < reader.literals.count; i++) {
			LIST_PUSH(reader.spans, reader.literals.items[i]);
		}
	}
	free(reader.literals.items);
	free(reader.data.items);
}

void mask_find_in_commands(const char *text, const struct risk_context *context,
			   struct secret_spans *spans)
{
	const struct reader outside = {.text = text, .context = context, .spans = spans};
	read_commands(&outside, (struct span){0, strlen(text)});
}
