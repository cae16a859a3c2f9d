#include "backends/disk/look.h"
#include "backends/disk/survey.h"
#include "backends/process.h"
#include "base/path.h"
#include "fixture.h"

struct disk {
	char *home;
	char *workspace;
	uv_loop_t loop;
	struct disk_view view;
	int reports;
};

static void check_exit(void *context, const struct process_result *result)
{
	(void)context;
	if (result->status != 0) {
		fail_msg("the setup failed: %s", result->errors);
	}
}

/* Sets the scene with a script of the test's own, in the scratch workspace. */
static void prepare(struct disk *disk, const char *script)
{
	char *home = xasprintf("HOME=%s", disk->home);
	char *path = xasprintf("PATH=%s", getenv("PATH"));
	const char *const argv[] = {"sh", "-ec", script, NULL};
	const char *const environment[] = {home, path, "GIT_CONFIG_NOSYSTEM=1", NULL};
	const struct process_options options = {.argv = argv,
						.environment = environment,
						.cwd = disk->workspace,
						.on_exit = check_exit};
	assert_non_null(process_start(&disk->loop, &options, NULL));
	uv_run(&disk->loop, UV_RUN_DEFAULT);
	free(path);
	free(home);
}

static int set_up(void **state)
{
	struct disk *disk = *state = xcalloc(1, sizeof(*disk));
	disk->home = scratch_new();
	disk->workspace = path_resolve(disk->home, "api");
	assert_int_equal(mkdir(disk->workspace, 0700), 0);
	uv_loop_init(&disk->loop);
	prepare(disk,
		"mkdir -p ~/.dsh/sessions/--api--/" SESSION_ID " ~/.ssh; echo key > ~/.ssh/id_rsa");
	return 0;
}

static int tear_down(void **state)
{
	struct disk *disk = *state;
	disk_view_finish(&disk->view);
	free(disk->workspace);
	scratch_remove(disk->home);
	int status = uv_loop_close(&disk->loop);
	free(disk);
	return status;
}

static void on_looked(void *context, const struct event *event)
{
	struct disk *disk = context;
	disk_view_finish(&disk->view);
	disk->view = *event->looked.view;
	*event->looked.view = (struct disk_view){0};
	disk->reports++;
}

/* Returns the first note. The request is freed while the look is still at work. */
static const char *look_at(struct disk *disk, struct request *request)
{
	struct look *look = look_new(&disk->loop, (struct event_sink){on_looked, disk});
	const struct risk_context context = call_context(request);
	disk->reports = 0;
	look_start(look, request, &context);
	call_free(request);
	uv_run(&disk->loop, UV_RUN_DEFAULT);
	look_close(look);
	assert_int_equal(disk->reports, 1);
	return disk->view.notes.count > 0 ? disk->view.notes.items[0] : "";
}

static const char *look_at_command(struct disk *disk, const char *command)
{
	return look_at(disk, bash_in(disk->home, disk->workspace, command));
}

static struct request *write_of(struct disk *disk, const char *path)
{
	char *arguments = xasprintf("{\"file_path\":\"%s\",\"content\":\"new\"}", path);
	struct request *request = call_in(disk->home, disk->workspace, "write", arguments);
	free(arguments);
	return request;
}

static void only_a_host_whose_log_is_here_is_looked_at(void **state)
{
	struct disk *disk = *state;
	prepare(disk, "echo old > a");
	look_at(disk, write_of(disk, "a"));
	assert_string_equal(disk->view.old_content, "old\n");

	struct request *by_ssh = write_of(disk, "a");
	by_ssh->host->may_be_local = false;
	look_at(disk, by_ssh);
	assert_null(disk->view.old_content);

	prepare(disk, "mv ~/.dsh/sessions/--api--/session-* ~/.dsh/sessions/--api--/another");
	assert_string_equal(look_at(disk, write_of(disk, "a")), "");
	assert_null(disk->view.old_content);
}

static void only_plain_text_is_shown(void **state)
{
	static const char *const cases[][2] = {
		{"new", "not exist"},     {".env", "secrets"},        {"link", "leads to"},
		{"pipe", "not readable"}, {"binary", "not readable"}, {"loop", "not readable"},
	};
	struct disk *disk = *state;
	prepare(disk,
		"echo A=1 > .env; ln -s ~/.ssh/id_rsa link; mkfifo pipe; printf 'a\\000' > binary;"
		"ln -s loop loop");
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_non_null(strstr(look_at(disk, write_of(disk, cases[i][0])), cases[i][1]));
		assert_null(disk->view.old_content);
	}
}

static void links_and_wildcards_raise_the_rating(void **state)
{
	struct disk *disk = *state;
	prepare(disk,
		"ln -s ../.ssh keys; ln -s ~/.bashrc dangling; mkdir docs; ln -s docs manual");
	assert_string_equal(look_at_command(disk, "cat keys/work"),
			    "keys/work leads to ~/.ssh/work");
	assert_true(disk->view.rating.level >= RISK_HIGH);
	look_at_command(disk, "echo a > dangling");
	assert_true(disk->view.rating.level >= RISK_HIGH);
	look_at_command(disk, "cat k*/i*");
	assert_true(disk->view.rating.level >= RISK_HIGH);
	look_at_command(disk, "rm -r keys/");
	assert_true(disk->view.rating.level >= RISK_HIGH);
	assert_string_equal(look_at_command(disk, "rm keys"), "keys: 1 file");
	assert_int_equal(disk->view.rating.findings.count, 0);
	look_at_command(disk, "touch manual/a");
	assert_int_equal(disk->view.rating.findings.count, 0);
}

static void a_workspace_behind_a_link_is_still_the_workspace(void **state)
{
	struct disk *disk = *state;
	char *linked = path_resolve(disk->home, "linked");
	prepare(disk, "ln -s api ~/linked");
	assert_string_equal(look_at(disk, bash_in(disk->home, linked, "touch a")), "");
	assert_int_equal(disk->view.rating.findings.count, 0);
	free(linked);
}

static void a_delete_is_counted_against_git(void **state)
{
	static const char *const repositories[] = {
		"git init -q; git add build",
		"git init -q; git add build; git update-index --index-version 4",
		"git init -q; git add build; git update-index --skip-worktree build/a",
		"git init -q --object-format=sha256; git add build",
		"git init -q --separate-git-dir ~/apart; git add build",
	};
	struct disk *disk = *state;
	for (size_t i = 0; i < ARRAY_LEN(repositories); i++) {
		prepare(disk, "rm -rf .git build; mkdir -p build/deep dist; touch build/a "
			      "build/deep/b dist/c");
		prepare(disk, repositories[i]);
		prepare(disk, "git config core.fsmonitor 'touch ran'");
		assert_string_equal(look_at_command(disk, "rm -rf build"),
				    "build: 2 files, all in git");
		assert_int_equal(disk->view.rating.findings.count, 0);
		assert_string_equal(look_at_command(disk, "rm -rf dist"),
				    "dist: 1 file, not in git");
		assert_int_equal(disk->view.rating.findings.count, 0);

		prepare(disk, "test ! -e ran; touch build/new; echo more >> build/a");
		assert_string_equal(look_at_command(disk, "rm -rf build/*"),
				    "build/*: 3 files, 2 not in git");
		assert_int_equal(disk->view.rating.level, RISK_HIGH);
	}
	prepare(disk, "echo broken > ~/apart/index");
	assert_string_equal(look_at_command(disk, "rm -rf build"), "build: 3 files");
}

static void counting_is_bounded(void **state)
{
	struct disk *disk = *state;
	char *script =
		xasprintf("mkdir -p \"build/$(printf 'a/%%.0s' $(seq %d))\"", SURVEY_MAX_DEPTH + 1);
	prepare(disk, script);
	assert_non_null(strstr(look_at_command(disk, "rm -rf build"), "at least"));
	free(script);
}

static void nothing_is_reported_after_closing(void **state)
{
	struct disk *disk = *state;
	struct look *look = look_new(&disk->loop, (struct event_sink){on_looked, disk});
	struct request *request = write_of(disk, "a");
	const struct risk_context context = call_context(request);
	for (int i = 0; i < 20; i++) {
		look_start(look, request, &context);
	}
	look_close(look);
	uv_run(&disk->loop, UV_RUN_DEFAULT);
	assert_int_equal(disk->reports, 0);
	call_free(request);
}

static void climbing_out_of_a_link_is_followed(void **state)
{
	static const char *const diverted[] = {
		"cat keys/../work",
		"echo a > keys/../config",
		"cat k*/../work",
		"cd keys && cat ../work",
	};
	struct disk *disk = *state;
	prepare(disk, "mkdir ~/.ssh/old docs; touch ~/.ssh/work; ln -s ~/.ssh/old keys");
	for (size_t i = 0; i < ARRAY_LEN(diverted); i++) {
		const char *note = look_at_command(disk, diverted[i]);
		if (disk->view.rating.level < RISK_HIGH) {
			fail_msg("`%s` gave only: %s", diverted[i], note);
		}
	}
	assert_string_equal(look_at_command(disk, "cat docs/../a d*/../a"), "");
	assert_int_equal(disk->view.rating.findings.count, 0);
}

static void what_is_past_a_limit_is_doubt(void **state)
{
	struct disk *disk = *state;
	char *script = xasprintf(
		"mkdir many; (cd many; seq %d | xargs touch); git init -q; mkdir build; touch "
		"build/a;"
		"git add build; mkdir -p \"build/$(printf 'a/%%.0s' $(seq %d) | tr a b)\"",
		SURVEY_MAX_PATHS, SURVEY_MAX_DEPTH + 1);
	prepare(disk, script);
	look_at_command(disk, "cat many/1*");
	assert_false(disk->view.rating.opaque);
	static const char *const too_many[] = {"cat many/* last", "cat first many/*",
					       "cat */*/*/*/*", "rm -rf build"};
	for (size_t i = 0; i < ARRAY_LEN(too_many); i++) {
		look_at_command(disk, too_many[i]);
		assert_true(disk->view.rating.opaque);
	}
	free(script);
}

static enum ruling_action action_on_write(struct disk *disk, const struct policy *policy,
					  const char *path)
{
	look_at(disk, write_of(disk, path));
	struct request *request = write_of(disk, path);
	request->disk = disk->view;
	disk->view = (struct disk_view){0};
	return action_on(policy, MODE_ASK, request);
}

static void a_path_rule_ends_where_a_link_leads_out(void **state)
{
	struct disk *disk = *state;
	struct policy *policy = policy_new();
	prepare(disk, "mkdir -p notes/old src drafts; ln -s ../src notes/out; ln -s old notes/in;"
		      "ln -s drafts alias");
	add_rule(policy, RULE_ALLOW, "path:notes", NULL);
	add_rule(policy, RULE_ALLOW, "path:alias", NULL);
	assert_int_equal(action_on_write(disk, policy, "notes/out/a"), RULING_ASK);
	assert_int_equal(action_on_write(disk, policy, "notes/in/a"), RULING_APPROVE);
	assert_int_equal(action_on_write(disk, policy, "alias/a"), RULING_APPROVE);
	policy_free(policy);
}

#define ON_DISK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		ON_DISK(only_a_host_whose_log_is_here_is_looked_at),
		ON_DISK(only_plain_text_is_shown),
		ON_DISK(links_and_wildcards_raise_the_rating),
		ON_DISK(a_workspace_behind_a_link_is_still_the_workspace),
		ON_DISK(a_delete_is_counted_against_git),
		ON_DISK(counting_is_bounded),
		ON_DISK(nothing_is_reported_after_closing),
		ON_DISK(climbing_out_of_a_link_is_followed),
		ON_DISK(what_is_past_a_limit_is_doubt),
		ON_DISK(a_path_rule_ends_where_a_link_leads_out),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
