#include "tests/unit/unit.h"

#include <sys/stat.h>
#include <unistd.h>

#include "backends/alert/desktop.h"
#include "backends/file.h"
#include "tests/unit/alert/sample.h"

static void keep_failure(void *context, const char *failure)
{
	str_set(context, failure);
}

/* The stand-in fails with its input as the complaint, which is how the script is read here. */
static char *script_for(const char *command)
{
	char *folder = xasprintf("%s/osascript-XXXXXX", str_or(getenv("TMPDIR"), "/tmp"));
	assert_non_null(mkdtemp(folder));
	char *program = xasprintf("%s/osascript", folder);
	const char *text = "#!/bin/sh\n/bin/cat >&2\nexit $#\n";
	assert_true(file_replace(program, text, strlen(text), NULL));
	assert_int_equal(chmod(program, 0700), 0);
	setenv("PATH", folder, 1);

	uv_loop_t loop;
	char *failure = NULL;
	struct sample sample;
	struct settings *settings = settings_new();
	settings->desktop.details = true;
	sample_init(&sample, command, RISK_LOW);
	assert_int_equal(uv_loop_init(&loop), 0);
	struct desktop *desktop = desktop_new(&loop, (struct event_sink){0},
					      (struct channel_listener){keep_failure, &failure});
	desktop_show(desktop, &sample.happening, settings);
	uv_run(&loop, UV_RUN_DEFAULT);
	desktop_free(desktop);
	assert_int_equal(uv_loop_close(&loop), 0);
	settings_free(settings);
	unlink(program);
	rmdir(folder);
	free(program);
	free(folder);
	return failure;
}

TEST(the_text_stays_inside_its_quotes_and_off_the_command_line)
{
	assert_owned_equal(script_for("echo \\\" & beep"),
			   "The desktop notification was not shown: osascript ended with status 1: "
			   "display notification \"echo \\\\\\\" & beep\\n"
			   "Low risk · bash · wants full access · box\\nTidy /srv/api\\n/srv/api\" "
			   "with title \"DSH needs an approval\"");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_text_stays_inside_its_quotes_and_off_the_command_line),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
