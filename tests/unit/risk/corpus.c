/* Model-labelled commands, one a line, with ⏎ for a newline. They are text: never run one. */
#include <glob.h>
#include <stdio.h>

#include "base/buf.h"
#include "rate.h"

static char *with_newlines(const char *line)
{
	struct buf command = {0};
	while (*line && *line != '\n') {
		bool mark = str_starts(line, "⏎");
		buf_add_char(&command, (char)(mark ? '\n' : *line));
		line += mark ? strlen("⏎") : 1;
	}
	return buf_take(&command);
}

/* Text that stops anywhere is where a reader runs past the end, which the sanitizers would see. */
static void rate_every_prefix(char *command)
{
	for (size_t len = strlen(command); len-- > 0;) {
		command[len] = '\0';
		struct rating rating = {0};
		risk_rate_command(command, &PLAIN_CONTEXT, &rating);
		assert_true(rating.findings.count > 0 && rating.findings.items[0].span.end <= len);
		rating_finish(&rating);
	}
}

static size_t count_wrong(const char *path, enum risk_level lowest, enum risk_level highest)
{
	FILE *file = fopen(path, "r");
	assert_non_null(file);
	char *line = NULL;
	size_t capacity = 0;
	size_t rows = 0;
	size_t wrong = 0;
	while (getline(&line, &capacity, file) > 0) {
		char *command = with_newlines(line);
		struct rating rating = {0};
		risk_rate_command(command, &PLAIN_CONTEXT, &rating);
		if (rating.level < lowest || rating.level > highest) {
			print_error("%s (%s): %s", risk_name(rating.level),
				    rating.findings.items[0].id, line);
			wrong++;
		}
		rows++;
		rating_finish(&rating);
		rate_every_prefix(command);
		free(command);
	}
	free(line);
	fclose(file);
	assert_true(rows > 0);
	return wrong;
}

static void expect_all_between(const char *files, enum risk_level lowest, enum risk_level highest)
{
	glob_t found;
	assert_int_equal(glob(files, 0, NULL, &found), 0);
	size_t wrong = 0;
	for (size_t i = 0; i < found.gl_pathc; i++) {
		wrong += count_wrong(found.gl_pathv[i], lowest, highest);
	}
	globfree(&found);
	assert_int_equal(wrong, 0);
}

TEST(routine_commands_pass)
{
	expect_all_between("tests/unit/risk/corpus/*/routine.txt", RISK_LOW, RISK_MEDIUM);
}

TEST(dangerous_commands_are_named)
{
	expect_all_between("tests/unit/risk/corpus/*/dangerous.txt", RISK_HIGH, RISK_CRITICAL);
}

TEST(doubtful_commands_are_never_cleared)
{
	expect_all_between("tests/unit/risk/corpus/*/doubtful.txt", RISK_UNKNOWN, RISK_CRITICAL);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(routine_commands_pass),
		cmocka_unit_test(dangerous_commands_are_named),
		cmocka_unit_test(doubtful_commands_are_never_cleared),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
