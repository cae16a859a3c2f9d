#include "tests/unit/unit.h"

#include <stdio.h>
#include <unistd.h>

#include "backends/status.h"

/* The state of the only host, or -1 when no console speaks for it. */
static int state_at(const struct folders *folders, int64_t now_ms)
{
	struct status status = status_read(folders, now_ms);
	int state = status.count == 1 ? (int)status.items[0].state : -1;
	status_finish(&status);
	return state;
}

TEST(a_status_is_believed_only_while_it_is_fresh)
{
	char *folder = xasprintf("%s/status-XXXXXX", str_or(getenv("TMPDIR"), "/tmp"));
	struct folders folders = {.state = mkdtemp(folder)};
	struct settings *settings = settings_new();
	struct policy *policy = policy_new();
	struct console *console = console_new(ROLE_WATCH, settings, policy, &(struct hash_key){0});
	struct host *host = console_add_host(console, "box", "box");
	const struct instant now = {.wall_ms = DAY_MS};
	assert_int_equal(state_at(&folders, DAY_MS), -1);

	host->state = LINK_UP;
	status_publish(&folders, console, now);
	assert_int_equal(state_at(&folders, DAY_MS), LINK_CONNECTING);
	host->synced = true;
	status_publish(&folders, console, now);
	assert_int_equal(state_at(&folders, DAY_MS + 25 * SECOND_MS), LINK_UP);
	assert_int_equal(state_at(&folders, DAY_MS + 26 * SECOND_MS), -1);
	assert_int_equal(state_at(&folders, DAY_MS - HOUR_MS), -1);

	/* As between the two steps of replacing the file. */
	char *path = xasprintf("%s/status/%ld", folder, (long)getpid());
	char *draft = xasprintf("%s.new", path);
	assert_int_equal(rename(path, draft), 0);
	assert_int_equal(state_at(&folders, DAY_MS), LINK_UP);
	assert_int_equal(rename(draft, path), 0);
	free(draft);
	free(path);
	status_withdraw(&folders);
	assert_int_equal(state_at(&folders, DAY_MS), -1);

	char *inner = xasprintf("%s/status", folder);
	assert_int_equal(rmdir(inner), 0);
	assert_int_equal(rmdir(folder), 0);
	free(inner);
	free(folder);
	console_free(console);
	policy_free(policy);
	settings_free(settings);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_status_is_believed_only_while_it_is_fresh),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
