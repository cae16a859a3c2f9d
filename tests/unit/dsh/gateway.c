#include "backends/dsh/pending.h"
#include "script.h"

/* Streams are numbered as they open. */
enum {
	EVENTS_STREAM = 1,
	CONTROL_STREAM,
	FIRST_FOLLOW,
};

#define QUESTIONS "'questions':[{'id':'db','question':'Which?'}]"

static void item(struct http *net, int stream, const char *value)
{
	fake_frame(net, "{'type':'item','streamId':'s%d','value':%s}", stream, value);
}

static void waterfall(struct http *net, const char *name, const char *id, const char *fields)
{
	fake_frame(net,
		   "{'type':'item','streamId':'s1','value':{'type':'waterfall','event':'%s',"
		   "'eventId':'%s','agentId':'s','request':{%s}}}",
		   name, id, fields);
}

static void approval(struct http *net, const char *id)
{
	waterfall(net, "approval/request", id, "'toolName':'bash','callId':'c'");
}

static void cancel(struct http *net)
{
	item(net, EVENTS_STREAM, "{'type':'cancel','eventId':'e'}");
}

static void snapshot(struct http *net, int stream, const char *const *events)
{
	char *records = records_of(events);
	char *value = xasprintf("{'type':'snapshot','records':[%s],'hasMore':false}", records);
	item(net, stream, value);
	free(value);
	free(records);
}

static void follow(struct http *net, int stream, const char *event)
{
	char *value = xasprintf("{'type':'event','event':%s}", event);
	item(net, stream, value);
	free(value);
}

static struct http *with_request(void)
{
	struct http *net = fake_start(true);
	approval(net, "e");
	snapshot(net, FIRST_FOLLOW,
		 EVENTS(USER(0, "go"), STEP(1), CALL(2, "c", "ls"), ASKED(3, "a", "c")));
	assert_events(net, "opened bash -\nuser go\nevidence ls\ncontext\n");
	return net;
}

TEST(a_waterfall_that_overtakes_its_log_never_gets_an_earlier_call)
{
	struct http *net = with_request();
	cancel(net);
	approval(net, "e2");
	follow(net, FIRST_FOLLOW, DECIDED(4, "a", "rejected"));
	assert_events(net, "withdrawn\nopened bash -\n");
	snapshot(net, FIRST_FOLLOW + 1,
		 EVENTS(STEP(1), CALL(2, "c", "ls"), ASKED(3, "a", "c"),
			DECIDED(4, "a", "rejected"), RESULT(5, "c"), CALL(6, "c", "rm"),
			ASKED(7, "b", "c")));
	assert_events(net, "closed rejected\nevidence rm\ncontext\n");
	fake_stop(net);
}

TEST(a_failed_read_leaves_nothing_stale_to_show)
{
	struct http *net = with_request();
	approval(net, "e2");
	fake_frame(net, "{'type':'error','streamId':'s4','error':{'code':'gateway/internal'}}");
	assert_events(net, "opened bash -\nevidence -\ncontext\n");
	assert_not_sent(net, "\"next\"");
	fake_stop(net);
}

TEST(two_asks_that_fit_give_no_arguments)
{
	struct http *net = fake_start(true);
	approval(net, "e");
	snapshot(net, FIRST_FOLLOW,
		 EVENTS(STEP(1), CALL(2, "c", "ls"), ASKED(3, "a", "c"), ASKED(4, "b", "c")));
	assert_events(net, "opened bash -\nevidence -\ncontext\n");
	fake_stop(net);
}

TEST(an_ask_that_a_restart_left_undecided_is_passed_over)
{
	struct http *net = fake_start(true);
	approval(net, "e");
	snapshot(net, FIRST_FOLLOW,
		 EVENTS(STEP(1), CALL(2, "c", "old"), ASKED(3, "a", "c"), STEP(5),
			CALL(6, "c", "new"), ASKED(7, "b", "c")));
	assert_events(net, "opened bash -\nevidence new\ncontext\n");
	fake_stop(net);
}

TEST(ok_is_not_an_outcome)
{
	for (int lost = 0; lost <= 1; lost++) {
		struct http *net = with_request();
		send_reply(net, "e", REPLY_REJECT, NULL);
		assert_sent(net, "{\"args\":{\"clientId\":\"c\",\"eventId\":\"e\",\"outcome\":"
				 "{\"kind\":\"result\",\"value\":\"rejected\"}}}");
		fake_reply(fake_call(net, "$events/result"), 200, "{'result':{'ok':true}}");
		if (lost) {
			cancel(net);
		}
		fake_settle(net);
		assert_events(net, lost ? "replied too-late\n" : "replied delivered\nwithdrawn\n");
		follow(net, FIRST_FOLLOW,
		       lost ? DECIDED(4, "a", "allowed-once") : DECIDED(4, "a", "rejected"));
		assert_events(net, lost ? "closed approved\n" : "closed rejected\n");
		assert_sent(net, "{\"type\":\"cancel\",\"streamId\":\"s3\"}");
		fake_stop(net);
	}
}

TEST(only_an_unknown_waterfall_is_passed_on)
{
	struct http *net = fake_start(true);
	waterfall(net, "approval/request", "e", "'tool':7");
	waterfall(net, "user-questions/request", "q", "'questions':7");
	assert_events(net, "opened - -\nopened - -\n");
	assert_not_sent(net, "\"next\"");
	waterfall(net, "future/request", "f", "");
	assert_sent(net, "\"eventId\":\"f\",\"outcome\":{\"kind\":\"next\"}");
	item(net, EVENTS_STREAM, "{'type':'waterfall','event':'approval/request'}");
	fake_settle(net);
	assert_events(net, "unsupported\n");
	fake_stop(net);
}

TEST(a_session_that_may_be_asleep_is_never_followed)
{
	for (int has_projections = 0; has_projections <= 1; has_projections++) {
		struct http *net = with_request();
		fake_drop(net);
		buf_truncate(&net->sent, 0);
		fake_reconnect(net, true);
		fake_settle(net);
		fake_reply(fake_call(net, "session/projections"), has_projections ? 200 : 404,
			   has_projections ? "{'result':{'ok':true,'value':{'asOfSeq':4}}}" : "");
		if (has_projections) {
			assert_sent(net, "\"throughSeq\":4");
			char *records = records_of(EVENTS(STEP(1), ASKED(3, "a", "c"),
							  DECIDED(4, "a", "allowed-once")));
			fake_value(fake_call(net, "session/page"),
				   "{'records':[%s],'hasMore':true}", records);
			free(records);
		}
		assert_events(net, has_projections ? "closed approved\nsynced\n"
						   : "closed unknown interrupted\nsynced\n");
		assert_not_sent(net, "session/follow");
		fake_stop(net);
	}
}

TEST(both_forms_of_control_frame_are_read)
{
	struct http *net = fake_start(true);
	item(net, CONTROL_STREAM,
	     "{'type':'projection','sessionId':'s','seq':1,'key':'title','value':'one'}");
	item(net, CONTROL_STREAM,
	     "{'type':'projection','sessionId':'s','seq':2,'changes':[{'key':'title','val':'two'}]"
	     "}");
	fake_value(fake_call(net, "session/list"),
		   "{'items':[{'sessionId':'s','projections':{'kind':'cached','asOfSeq':9,"
		   "'values':{'title':'stale'}}}]}");
	assert_events(net, "title one\ntitle two\n");
	fake_stop(net);
}

TEST(an_older_release_gets_its_own_name_for_attachments)
{
	struct http *net = fake_start(true);
	net->port.ops->command(net->port.self,
			       &(struct host_command){COMMAND_PRESET, "s", "read-only"});
	assert_sent(net, "\"line\":\"/permission read-only\",\"submittedAttachments\":[]}");
	fake_reply(fake_call(net, "commands/execute"), 200,
		   "{'result':{'ok':false,'error':{'code':'gateway/arguments-invalid'}}}");
	assert_sent(net, "\"line\":\"/permission read-only\",\"images\":[]}");
	fake_stop(net);
}

TEST(an_answer_that_meets_the_deadline_is_sent_again_as_a_late_one)
{
	struct http *net = fake_start(true);
	const struct link *link = net->port.self;
	item(net, EVENTS_STREAM, "{'type':'emit','event':'api-session/status','args':['s',true]}");
	waterfall(net, "user-questions/request", "e",
		  QUESTIONS ",'wait':{'callId':'c','timed':true}");
	snapshot(net, FIRST_FOLLOW, EVENTS(STEP(1), NAMED_CALL(2, "c", "ask_user_question", "{}")));
	item(net, FIRST_FOLLOW + 1, "{'remainingMs':500}");
	assert_sent(net, "{\"type\":\"cancel\",\"streamId\":\"s4\"}");
	assert_events(net, "opened - -\nevidence -\ncontext\ncounting\n");

	const char *continued =
		"{'type':'projection','sessionId':'s','seq':3,'key':'userQuestions','value':"
		"{'active':[{'callId':'c'," QUESTIONS ",'state':'continued'}]}}";
	send_reply(net, link->pendings.items[0]->wire_id, REPLY_DISMISS, NULL);
	cancel(net);
	item(net, CONTROL_STREAM, continued);
	fake_reply(fake_call(net, "$events/result"), 200, "{'result':{'ok':true}}");
	fake_settle(net);
	assert_sent(net,
		    "\"callId\":\"c\",\"answer\":{\"answers\":[{\"id\":\"db\",\"selected\":[]}]}");
	fake_value(fake_call(net, "userQuestions/answer"), "true");
	item(net, CONTROL_STREAM, continued);
	assert_events(net, "expired\nreplied delivered\nclosed dismissed\n");
	fake_stop(net);
}

TEST(a_gap_that_cannot_be_read_undoes_a_search)
{
	struct http *net = with_request();
	net->port.ops->search(net->port.self, "s");
	approval(net, "e2");
	item(net, FIRST_FOLLOW + 1,
	     "{'type':'snapshot','records':[{'event':" STEP(50) "}],'hasMore':true}");
	fake_reply(fake_call(net, "session/page"), 500, "");
	assert_events(net, "searched\nopened bash -\nevidence -\nsearched in part\ncontext\n");
	fake_stop(net);
}

TEST(a_decision_that_overtakes_its_request_is_not_the_hosts_own)
{
	struct http *net = with_request();
	const char *const *events =
		EVENTS(CALL(4, "d", "asked"), ASKED(5, "b", "d"), DECIDED(6, "b", "allowed-once"),
		       CALL(7, "f", "alone"), ASKED(8, "g", "f"), DECIDED(9, "g", "rejected"));
	for (size_t i = 0; events[i]; i++) {
		follow(net, FIRST_FOLLOW, events[i]);
	}
	waterfall(net, "approval/request", "e2", "'toolName':'bash','callId':'d'");
	assert_events(net, "opened bash -\n");
	unasked_report(journal_find(net->port.self, "s"));
	assert_events(net, "host rejected alone\n");
	fake_stop(net);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_waterfall_that_overtakes_its_log_never_gets_an_earlier_call),
		cmocka_unit_test(a_failed_read_leaves_nothing_stale_to_show),
		cmocka_unit_test(two_asks_that_fit_give_no_arguments),
		cmocka_unit_test(an_ask_that_a_restart_left_undecided_is_passed_over),
		cmocka_unit_test(ok_is_not_an_outcome),
		cmocka_unit_test(only_an_unknown_waterfall_is_passed_on),
		cmocka_unit_test(a_session_that_may_be_asleep_is_never_followed),
		cmocka_unit_test(both_forms_of_control_frame_are_read),
		cmocka_unit_test(an_older_release_gets_its_own_name_for_attachments),
		cmocka_unit_test(an_answer_that_meets_the_deadline_is_sent_again_as_a_late_one),
		cmocka_unit_test(a_gap_that_cannot_be_read_undoes_a_search),
		cmocka_unit_test(a_decision_that_overtakes_its_request_is_not_the_hosts_own),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
