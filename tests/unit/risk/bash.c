/*
 * The rater against real bash: whatever bash runs, the rater listed or refused. The scripts are
 * made of shell syntax and markers, which only report that they ran. Nothing else is on the PATH,
 * they hold no slash, and they run in a scratch folder. RISK_BASH_SCRIPTS sets how many are made.
 */
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buf.h"
#include "rate.h"

enum {
	MARKERS = 26,
	REPORT_FD = 9,
	DEFAULT_SCRIPTS = 1500,
	RUNAWAY_SECONDS = 20,
};

/* M is a new marker, C a command and W a word. */
static const char *const commands[] = {
	"M W",
	"M W W",
	"C; C",
	"C && C",
	"C || C",
	"C | C",
	"C\nC",
	"C & C",
	"(C)",
	"{ C; }",
	"! C",
	"time C",
	"x=W M",
	"x=W",
	"x=M; $x",
	"x=(W W); M",
	"M <<<W",
	"M >W",
	"2>&1 M W",
	"M #W\nC",
	"if C; then C; else C; fi",
	"if ! C\nthen C\nelif C; then C; fi",
	"for x in W W; do C; done",
	"for x in M M; do $x; done",
	"case W in W) C;; *) C;; esac",
	"case a in (a|W) C;& b) C; esac",
	"[[ W == W ]] || C",
	"[[ W =~ W ]]; C",
	"[ W ]; C",
	"(( W )); C",
	"f() { M W; }; f",
	"function g { \"$@\"; }; g M",
	"M <<E\nW\nE\nC",
	"M <<'E'\nW\nE\nC",
	"M <<-E\n\tW\n\tE\nC",
	"M <<E | M\n  W\nE",
	"M <<E <<F\nW\nE\nW\nF",
	"eval 'M W'",
	"eval M W",
	"command M W",
	"trap 'M' EXIT",
	"set -- M; \"$1\"",
	"echo W",
	"export y=W",
	"{M,W}",
	"\\M",
	"'M'",
	"$'M'",
	"x=M; C; $x",
	"x=M; x=M || x=M; ${x}",
	": ${y:=W}; C",
	"M \\\nW",
	"read x <<<W; C",
	"let W",
	"declare x=W",
	"printf -v x W",
	"x[W]=a",
	"unset W",
	"x=W; : $((x))",
};
static const char *const words[] = {
	"a",         "WW",     "$(C)",     "`M W`",  "`M \\`M\\``",  "\"W\"",       "'W'",
	"$'W'",      "$\"W\"", "\"$(C)\"", "<(C)",   "${z:-W}",      "\"${z:-W}\"", "${x#W}",
	"${x%W}",    "${x:W}", "${x[W]}",  "$((W))", "$(( 1 + W ))", "\\W",         "#W",
	"a#W",       "{a,W}",  "$x",       "\\ ",    "\\\n",         "$(C\n)",      "$( (C) )",
	"$(M #)\n)", "a[W]",
};
static const char *const noise[] = {"\\", "'", "\"",   "`", "#", " ", "\n", ";", "(",   ")", "{",
				    "}",  "$", "\\\n", "[", "]", "<", "|",  "&", "E\n", "=", "-"};

struct generator {
	uint64_t seed;
	struct buf text;
	int markers;
};

static void generate(struct generator *generator, const char *form, int depth)
{
	for (; *form; form++) {
		bool deeper = depth > 0 && random_below(&generator->seed, 4) > 0;
		if (*form == 'M') {
			buf_printf(&generator->text, "m%c", 'a' + generator->markers++ % MARKERS);
		} else if (*form == 'C') {
			generate(generator,
				 deeper ? commands[random_below(&generator->seed,
								ARRAY_LEN(commands))]
					: "M",
				 depth - 1);
		} else if (*form == 'W') {
			generate(generator,
				 deeper ? words[random_below(&generator->seed, ARRAY_LEN(words))]
					: "a",
				 depth - 1);
		} else {
			buf_add_char(&generator->text, *form);
		}
	}
}

/* Half the scripts are damaged, since that is where two readers disagree. */
static char *next_script(struct generator *generator)
{
	generator->markers = 0;
	generate(generator, "C", 2 + (int)random_below(&generator->seed, 3));
	char *script = buf_take(&generator->text);
	for (uint32_t edits = random_below(&generator->seed, 4); edits > 1; edits--) {
		int at = (int)random_below(&generator->seed, (uint32_t)strlen(script) + 1);
		const char *rest =
			script + at + (script[at] && random_below(&generator->seed, 4) == 0);
		char *edited =
			xasprintf("%.*s%s%s", at, script,
				  noise[random_below(&generator->seed, ARRAY_LEN(noise))], rest);
		free(script);
		script = edited;
	}
	return script;
}

static void install_markers(const char *folder)
{
	for (int i = 0; i < MARKERS; i++) {
		char *path = xasprintf("%s/m%c", folder, 'a' + i);
		FILE *file = fopen(path, "w");
		assert_non_null(file);
		fprintf(file, "#!/bin/sh\nprintf %c >&%d\nexit %d\n", 'a' + i, REPORT_FD,
			i % 3 == 2);
		fclose(file);
		assert_int_equal(chmod(path, 0700), 0);
		free(path);
	}
}

static void become_bash(const char *folder, const char *script, int report)
{
	char *path = xasprintf("PATH=%s/bin", folder);
	int null = open("/dev/null", O_RDWR);
	for (int fd = 0; fd <= 2; fd++) {
		dup2(null, fd);
	}
	alarm(RUNAWAY_SECONDS);
	if (dup2(report, REPORT_FD) >= 0 && chdir(folder) == 0) {
		execle("/bin/bash", "bash", "--norc", "-c", "--", script, (char *)NULL,
		       (char *[]){path, NULL});
	}
	_exit(EXIT_FAILURE);
}

/* The letters of the markers that ran. The pipe closes when the last process has gone. */
static char *run_in_bash(const char *folder, const char *script)
{
	int ends[2];
	assert_int_equal(pipe(ends), 0);
	pid_t child = fork();
	assert_true(child >= 0);
	if (child == 0) {
		become_bash(folder, script, ends[1]);
	}
	close(ends[1]);
	struct buf ran = {0};
	char letter;
	while (read(ends[0], &letter, 1) == 1) {
		buf_add_char(&ran, letter);
	}
	close(ends[0]);
	waitpid(child, NULL, 0);
	return buf_take(&ran);
}

static bool lists_marker(const struct rating *rating, char letter)
{
	for (size_t i = 0; i < rating->parts.count; i++) {
		const struct strlist *part = &rating->parts.items[i].words;
		if (part->count > 0 && str_equal(part->items[0], (char[]){'m', letter, '\0'})) {
			return true;
		}
	}
	return false;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	(void)status, (void)kind, (void)walk;
	return remove(path);
}

TEST(whatever_bash_runs_was_listed_or_refused)
{
	char folder[] = "/tmp/dsh-console-bash-XXXXXX";
	assert_non_null(mkdtemp(folder));
	char *programs = xasprintf("%s/bin", folder);
	assert_int_equal(mkdir(programs, 0700), 0);
	install_markers(programs);
	const char *wanted = getenv("RISK_BASH_SCRIPTS");
	size_t count = wanted ? strtoul(wanted, NULL, 10) : DEFAULT_SCRIPTS;
	struct generator generator = {.seed = count};
	size_t compared = 0;
	size_t missed = 0;
	for (size_t i = 0; i < count; i++) {
		char *script = next_script(&generator);
		struct rating rating = {0};
		risk_rate_command(script, &PLAIN_CONTEXT, &rating);

		char *ran = rating.opaque ? xstrdup("") : run_in_bash(folder, script);
		compared += *ran != '\0';
		for (const char *letter = ran; *letter; letter++) {
			if (!lists_marker(&rating, *letter)) {
				print_error("m%c was missed in: %s\n", *letter, script);
				missed++;
			}
		}
		rating_finish(&rating);
		free(ran);
		free(script);
	}
	nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
	free(programs);
	print_message("%zu of %zu scripts were read and ran a marker\n", compared, count);
	assert_int_equal(missed, 0);
	assert_true(compared > count / 3);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(whatever_bash_runs_was_listed_or_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
