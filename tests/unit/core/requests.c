#include <stdio.h>

#include "fixture.h"

#define CHOICE(more)                                                                               \
	"[{\"id\":\"db\",\"question\":\"Which?\"" more                                             \
	",\"options\":[{\"label\":\"A\\u0000\"},{\"label\":\"B\"},{\"label\":\"C\"}]}]"

static char *answer_json(const char *questions_json, const char *text)
{
	cJSON *json = json_parse(questions_json, strlen(questions_json), NULL);
	struct questions questions;
	struct answers answers = {0};
	struct error error;
	assert_true(questions_parse(json, &questions));
	const bool ok = answers_add_text(&answers, &questions.items[0], text, &error) &&
			answers_check(&answers, &questions, &error);
	cJSON *sent = ok ? answers_to_json(&answers, &questions) : NULL;
	char *result = ok ? json_print(sent->child) : xstrdup("refused");
	cJSON_Delete(sent);
	cJSON_Delete(json);
	answers_finish(&answers);
	questions_finish(&questions);
	return result;
}

TEST(answers_take_the_shapes_that_the_host_accepts)
{
	static const char *const cases[][3] = {
		{CHOICE(""), "B", "{\"id\":\"db\",\"selected\":[\"B\"]}"},
		{CHOICE(""), "b", "{\"id\":\"db\",\"selected\":[],\"custom\":\"b\"}"},
		{CHOICE(""), " ", "{\"id\":\"db\",\"selected\":[]}"},
		{CHOICE(""), "[\"A\\u0000\"]", "{\"id\":\"db\",\"selected\":[\"A\\u0000\"]}"},
		{CHOICE(""), "[\"B\",\"C\"]", "refused"},
		{CHOICE(",\"multiSelect\":true"), "[\"B\",\"C\"]",
		 "{\"id\":\"db\",\"selected\":[\"B\",\"C\"]}"},
		{CHOICE(",\"multiSelect\":true"), "[\"B\",\"B\"]", "refused"},
		{CHOICE(",\"multiSelect\":true"), "[\"D\"]", "refused"},
		{CHOICE(",\"multiSelect\":true"), "[1]", "refused"},
		{CHOICE(",\"intent\":{\"kind\":\"approval\",\"approve\":\"B\",\"reject\":\"C\"}"),
		 "ok", "refused"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_owned_equal(answer_json(cases[i][0], cases[i][1]), cases[i][2]);
	}
}

TEST(a_summary_shows_the_action_and_not_the_agents_words)
{
	static const char *const cases[][3] = {
		{"bash", "{\"command\":\"echo a\\n\\nrm b\",\"description\":\"x\"}",
		 "echo a ↵ rm b"},
		{"edit",
		 "{\"file_path\":\"/home/dev/"
		 "a\",\"old_string\":\"k\\nx\\nz\",\"new_string\":\"k\\ny\\nw\\nz\"}",
		 "~/a  +2 −1"},
		{"write", "{\"file_path\":\"a\",\"content\":\"1\\n2\\n\"}", "a  +2"},
		{"deploy", "{\"description\":\"harmless\",\"to\":\"prod\"}", "to=\"prod\""},
	};
	struct fixture *f = fixture_new(ROLE_COMMAND);
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		assert_string_equal(open_call(f, cases[i][0], cases[i][0], cases[i][1])->summary,
				    cases[i][2]);
	}
	fixture_free(f);
}

TEST(arguments_that_could_be_misread_are_opaque)
{
	struct fixture *f = fixture_new(ROLE_COMMAND);
	struct request *twice =
		open_call(f, "a", "bash", "{\"command\":\"ls\",\"command\":\"pwd\"}");
	assert_string_equal(request_command(twice), "pwd");
	assert_true(twice->rating.opaque);
	struct request *broken = open_call(f, "b", "bash", "{\"command\":\"ls");
	assert_true(broken->rating.opaque);
	assert_true(request_needs_second_step(broken));
	fixture_free(f);
}

TEST(no_secret_is_in_what_leaves_the_process)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	SEND(f, .kind = EVENT_SEARCHED, .searched = {SESSION, true});
	SEND(f, .kind = EVENT_USER_MESSAGE, .message = {SESSION, "run it with TOKEN=fake123"});
	SEND(f, .kind = EVENT_USER_MESSAGE, .message = {SESSION, CONSOLE_MESSAGE_PREFIX "mode"});
	struct request *request = open_command(f, "a", "TOKEN=fake123 make");
	open_call(f, "b", "write", "{\"file_path\":\".env\",\"content\":\"X=fake123\"}");
	open_questions(f, "c", "[{\"id\":\"q\",\"question\":\"Is fake123 right?\"}]");
	decide(f, request, DECISION_REJECT, "not with fake123");
	assert_true(str_starts(request->user_message, "run it with"));
	for (size_t i = 0; i < f->effects.count; i++) {
		const struct entry *entry = f->effects.items[i].entry;
		if (entry != NULL) {
			cJSON *json = entry_to_json(entry, true);
			json_add_string(json, "arguments", entry->arguments);
			json_add_string(json, "user_message", entry->user_message);
			char *text = json_print(json);
			assert_null(strstr(text, "fake123"));
			free(text);
			cJSON_Delete(json);
		}
	}
	assert_int_equal(count_effects(f, EFFECT_STORE), 3);
	fixture_free(f);
}

TEST(the_queue_is_oldest_first_and_found_by_prefix)
{
	struct fixture *f = fixture_new(ROLE_COMMAND);
	struct request *first = open_command(f, "a", "ls");
	struct request *older = open_call(f, "b", "bash", NULL);
	SEND(f, .kind = EVENT_EVIDENCE, .evidence = {"b", "{}", f->now.wall_ms - HOUR_MS});
	assert_ptr_equal(f->console->queue.items[0], older);
	struct error error;
	assert_ptr_equal(console_find_request(f->console, first->id, &error), first);
	assert_null(console_find_request(f->console, "", &error));
	assert_null(console_find_request(f->console, "zz", &error));
	assert_int_equal(error.kind, ERROR_NOT_FOUND);
	SEND(f, .kind = EVENT_SESSION, .session = {.id = "session-12"});
	assert_string_equal(console_find_session(f->console, "12", &error)->id, "session-12");
	assert_string_equal(console_find_session(f->console, SESSION, &error)->id, SESSION);
	assert_null(console_find_session(f->console, "sess", &error));
	assert_int_equal(error.kind, ERROR_USAGE);
	fixture_free(f);
}

TEST(a_denial_by_the_hosts_own_review_always_asks)
{
	struct fixture *f = fixture_new(ROLE_COMMAND);
	SEND(f, .kind = EVENT_OPENED,
	     .opened = {"a", SESSION, .tool = "bash", .arguments = "{\"command\":\"ls\"}",
			.reason = "Auto review denied tool \"bash\": off task"});
	const struct request *request = f->console->queue.items[0];
	assert_string_equal(request->review_denial, "off task");
	assert_int_equal(request_verdict(request), VERDICT_ASK);
	assert_true(request_widens_sandbox(request));
	fixture_free(f);
}

TEST(the_agents_words_never_pass_for_the_hosts)
{
	static const char *const cases[][3] = {
		{ESCALATION, "Allow full access: it needs to", "Allow full access"},
		{ESCALATION, "允许此操作：it needs to", "允许此操作"},
		{ESCALATION, "Since it needs to, allow it", NULL},
		{ESCALATION, "it needs to", NULL},
		{ESCALATION, NULL, NULL},
		{"a hook wants a look", NULL, "a hook wants a look"},
		{"Auto review denied tool \"bash\": off task", NULL, NULL},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct fixture *f = fixture_new(ROLE_COMMAND);
		SEND(f, .kind = EVENT_OPENED,
		     .opened = {"a", SESSION, .tool = "bash", .reason = cases[i][0],
				.display_reason = cases[i][1], .display_reason_zh = cases[i][1]});
		assert_true(str_equal(request_host_words(f->console->queue.items[0], false),
				      cases[i][2]));
		assert_true(str_equal(request_host_words(f->console->queue.items[0], true),
				      cases[i][2]));
		fixture_free(f);
	}
}

TEST(the_plugins_mode_is_kept_and_settles_nothing)
{
	struct fixture *f = fixture_new(ROLE_WATCH);
	const struct host *host = f->console->hosts.items[0];
	const struct session *session = host_session(host, SESSION);
	SEND(f, .kind = EVENT_HOST_FACTS, .facts = {.plugin_mode = "ask"});
	const unsigned revision = f->console->revision;
	SEND(f, .kind = EVENT_SESSION, .session = {.id = SESSION, .plugin_mode = "bypass"});
	assert_int_not_equal(f->console->revision, revision);

	SEND(f, .kind = EVENT_HOST_FACTS, .facts = {.default_model = "other"});
	SEND(f, .kind = EVENT_SESSION, .session = {.id = SESSION, .title = "Other"});
	assert_string_equal(host->plugin_mode, "ask");
	assert_string_equal(session->plugin_mode, "bypass");
	assert_true(open_command(f, "a", "ls")->needs_person);
	assert_int_equal(count_effects(f, EFFECT_RECORD), 0);
	fixture_free(f);
}

TEST(an_interrupted_request_that_comes_back_waits_again)
{
	struct fixture *f = fixture_new(ROLE_DASHBOARD);
	const struct request *lost = open_command(f, "a", "ls");
	SEND(f, .kind = EVENT_CLOSED, .closed = {"a", OUTCOME_UNKNOWN, .interrupted = true});
	assert_int_equal(lost->state, REQUEST_INTERRUPTED);
	assert_true(request_waits(open_command(f, "a", "ls")));
	assert_int_equal(f->console->queue.count, 1);
	assert_int_equal(count_alerts(f, HAPPENING_REQUEST), 2);
	fixture_free(f);
}

TEST(a_full_queue_finds_each_request_and_says_what_it_left_out)
{
	struct fixture *f = fixture_new(ROLE_COMMAND);
	SEND(f, .kind = EVENT_NOTICE, .notice = {NOTICE_ALARM, "an earlier alarm"});
	for (int i = 0; i <= CONSOLE_MAX_PENDING; i++) {
		char id[16];
		snprintf(id, sizeof(id), "%d", i);
		const struct opened_event opened = {id, id + (i > 9), .tool = "bash",
						    .asked_at_ms = 1 + i * 7919 % 1000};
		console_take(f->console, &(struct event){EVENT_OPENED, .opened = opened}, f->now,
			     &f->effects);
	}
	assert_true(f->console->overflowed);
	assert_non_null(strstr(f->console->alarm.text, "10000"));
	const struct request_list *queue = &f->console->queue;
	assert_int_equal(queue->count, CONSOLE_MAX_PENDING);
	while (queue->count > 1) {
		const size_t at = queue->count / 2;
		struct request *request = request_ref(queue->items[at]);
		assert_true(queue->items[at - 1]->asked_at_ms <= request->asked_at_ms);
		assert_ptr_equal(console_find_request(f->console, request->key, NULL), request);
		console_take(f->console,
			     &(struct event){EVENT_WITHDRAWN, .wire_id = request->wire_id}, f->now,
			     &f->effects);
		assert_null(console_request(f->console, request->key));
		console_take(f->console,
			     &(struct event){EVENT_CLOSED, .closed = {request->wire_id}}, f->now,
			     &f->effects);
		assert_int_equal(request->state, REQUEST_SETTLED);
		request_unref(request);
	}
	fixture_free(f);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(answers_take_the_shapes_that_the_host_accepts),
		cmocka_unit_test(a_summary_shows_the_action_and_not_the_agents_words),
		cmocka_unit_test(arguments_that_could_be_misread_are_opaque),
		cmocka_unit_test(no_secret_is_in_what_leaves_the_process),
		cmocka_unit_test(the_queue_is_oldest_first_and_found_by_prefix),
		cmocka_unit_test(a_denial_by_the_hosts_own_review_always_asks),
		cmocka_unit_test(the_agents_words_never_pass_for_the_hosts),
		cmocka_unit_test(the_plugins_mode_is_kept_and_settles_nothing),
		cmocka_unit_test(an_interrupted_request_that_comes_back_waits_again),
		cmocka_unit_test(a_full_queue_finds_each_request_and_says_what_it_left_out),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
