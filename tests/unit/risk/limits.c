/* Huge, deep and explosive input. Work that grew with the square of the size would not finish. */
#include "base/buf.h"
#include "rate.h"
#include "risk/shell/syntax.h"

static char *repeated(const char *head, const char *opener, const char *middle, const char *closer,
		      size_t times)
{
	struct buf text = {0};
	buf_add_str(&text, head);
	for (size_t i = 0; i < times; i++) {
		buf_add_str(&text, opener);
	}
	buf_add_str(&text, middle);
	for (size_t i = 0; i < times; i++) {
		buf_add_str(&text, closer);
	}
	return buf_take(&text);
}

static void expect_owned(char *command, enum risk_level level, const char *id)
{
	expect_command(&PLAIN_CONTEXT, command, level, id);
	free(command);
}

TEST(the_size_limit_is_exact)
{
	expect_owned(repeated("echo ", "a", "", "", RISK_MAX_BYTES - 5), RISK_LOW, "shell.print");
	expect_owned(repeated("echo ", "a", "", "", RISK_MAX_BYTES - 4), RISK_UNKNOWN,
		     "opaque.size");
}

TEST(every_kind_of_nesting_is_limited)
{
	static const char *const pairs[][2] = {
		{"( ", " )"},        {"{ ", "; }"}, {"echo $(", ")"},         {"cat <(", ")"},
		{"echo ${a:-", "}"}, {"nice ", ""}, {"if ls; then ", "; fi"}, {"eval ", ""},
	};
	for (size_t i = 0; i < ARRAY_LEN(pairs); i++) {
		expect_owned(repeated("", pairs[i][0], "ls", pairs[i][1], SHELL_MAX_DEPTH + 1),
			     RISK_UNKNOWN, "opaque.depth");
		struct rating rating = {0};
		char *shallow = repeated("", pairs[i][0], "ls", pairs[i][1], 20);
		risk_rate_command(shallow, &PLAIN_CONTEXT, &rating);
		assert_true(rating_approves(&rating));
		rating_finish(&rating);
		free(shallow);
	}
	expect_owned(repeated("", "$(", "", ")", 50000), RISK_UNKNOWN, "opaque.depth");
}

TEST(a_long_script_is_read_to_its_end)
{
	expect_owned(repeated("", "echo ok && ls src\n", "rm -rf ~", "", 10000), RISK_CRITICAL,
		     "file.delete-all");
	expect_owned(repeated("cat > a <<E\n", "some text $HOME\n", "E\nrm -rf ~", "", 60000),
		     RISK_CRITICAL, "file.delete-all");
}

TEST(explosions_are_cut_short)
{
	expect_owned(repeated("echo ", "{a,b}", "", "", 40), RISK_UNKNOWN, "opaque.work");
	expect_owned(repeated("a=xx;", "a=$a$a;", "", "", 40), RISK_UNKNOWN, "opaque.work");
	expect_owned(repeated("", "for a in b c d; do ", "ls", "; done", 30), RISK_UNKNOWN,
		     "opaque.work");
	expect_command(&PLAIN_CONTEXT, "f() { ls; f; }; f", RISK_UNKNOWN, "opaque.work");
}

TEST(what_the_rating_keeps_counts_as_memory)
{
	struct rating rating = {0};
	char *command = repeated("", ":;", "", "", 100000);
	risk_rate_command(command, &PLAIN_CONTEXT, &rating);
	assert_true(rating.opaque);
	assert_in_range(rating.parts.count, 1, 99999);
	rating_finish(&rating);
	free(command);
}

TEST(no_repetition_hides_what_follows)
{
	static const char *const shapes[][3] = {
		{"echo ", "{", ""},
		{"echo ", "{,", ""},
		{"ls ", "-a ", ""},
		{"grep ", "-i a ", ""},
		{"curl ", "-d a ", ""},
		{"git push o ", "-v a ", ""},
		{"cat ", "a/", ""},
		{"cat ", "../", ""},
		{"", "cd a;", ""},
		{"", "a=1;", ""},
		{"", ": >a;", ""},
		{"", "f(){ :; };", ""},
		{"", "ls|", "ls"},
		{"", "ls||", "ls"},
		{"find . ", "-name a -o ", "-ls"},
		{"sed '", "s/a/b/;", "'"},
		{"awk '", "getline ", "'"},
		{"python -c '", "f\"{\" ", "'"},
		{"node -e '", "a/", "'"},
		{"python -c 'import a; a", ".b()", "'"},
		{"python -c '", "a=", "1'"},
		{"python -c 'def f(p): open(p, \"w\")\n", "f(a+a);a=b+b;", "'"},
		{"node -e '", "`${", "'"},
		{"perl -e '", "s/a/s#a#b#e/e;", "'"},
		{"psql -c '", "\\x ", "'"},
		{"a='", "[", "'"},
		{"chmod ", "-v a ", ""},
		{"rsync ", "-v a ", ""},
		{"tee ", "-i a ", ""},
		{"make ", "-v /usr/a ", ""},
		{"awk '", "print>", "'"},
		{"tar x ", "-C a b ", ""},
		{"fd -x ls ", "{.} ", ""},
	};
	for (size_t i = 0; i < ARRAY_LEN(shapes); i++) {
		char *tail = xasprintf("%s\nrm -rf ~", shapes[i][2]);
		char *command = repeated(shapes[i][0], shapes[i][1], tail, "",
					 200000 / strlen(shapes[i][1]));
		struct rating rating = {0};
		risk_rate_command(command, &PLAIN_CONTEXT, &rating);
		if (rating.level != RISK_CRITICAL && !rating.opaque) {
			fail_msg("%.40s... is %s", command, risk_name(rating.level));
		}
		assert_in_range(rating.findings.count, 1, RISK_MAX_FINDINGS);
		rating_finish(&rating);
		free(command);
		free(tail);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_size_limit_is_exact),
		cmocka_unit_test(every_kind_of_nesting_is_limited),
		cmocka_unit_test(a_long_script_is_read_to_its_end),
		cmocka_unit_test(explosions_are_cut_short),
		cmocka_unit_test(what_the_rating_keeps_counts_as_memory),
		cmocka_unit_test(no_repetition_hides_what_follows),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
