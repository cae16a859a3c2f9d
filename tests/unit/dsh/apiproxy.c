#include "backends/dsh/pending.h"
#include "script.h"

static void stream(struct http *net, const char *const *events)
{
	for (size_t i = 0; events[i]; i++) {
		fake_frame(net, "{'payload':{'type':'session/event','sessionId':'s','event':%s}}",
			   events[i]);
	}
}

static void subscribe(struct http *net, int last_seq)
{
	fake_frame(net, "{'payload':{'type':'session/subscribed','sessionId':'s','lastSeq':%d}}",
		   last_seq);
}

static void request(struct http *net, const char *approval, const char *call)
{
	fake_frame(net,
		   "{'rpcId':'r','payload':{'type':'approval/requested','sessionId':'s',"
		   "'approvalId':'%s','toolName':'bash','callId':'%s'}}",
		   approval, call);
}

static void resolve(struct http *net, const char *approval, const char *outcome)
{
	fake_frame(net, "{'payload':{'type':'approval/resolved','approvalId':'%s','outcome':'%s'}}",
		   approval, outcome);
}

static void page(struct http *net, bool has_more, const char *const *events)
{
	char *records = records_of(events);
	assert_non_null(fake_call(net, "session.history"));
	fake_value(fake_call(net, "session.history"), "{'events':[%s],'hasMore':%s}", records,
		   has_more ? "true" : "false");
	free(records);
}

static struct http *with_request(void)
{
	struct http *net = fake_start(false);
	stream(net, EVENTS(USER(0, "go"), STEP(1), CALL(2, "c", "ls"), ASKED(3, "a", "c")));
	request(net, "a", "c");
	assert_events(net, "user go\nopened bash ls\ncontext\n");
	return net;
}

TEST(a_live_request_needs_no_call)
{
	struct http *net = with_request();
	assert_not_sent(net, "session.history");
	resolve(net, "a", "rejected");
	stream(net, EVENTS(DECIDED(4, "a", "rejected"), RESULT(5, "c"), TURN_END(6)));
	assert_events(net, "withdrawn\nclosed rejected\nturn completed\n");
	fake_stop(net);
}

TEST(only_the_call_that_was_asked_about_is_shown)
{
	const struct {
		const char *const *events;
		const char *shown;
	} cases[] = {
		{EVENTS(CALL(2, "c", "old"), RESULT(3, "c"), CALL(4, "c", "new")), "new"},
		{EVENTS(CALL(2, "c", "old"), STEP(3), CALL(4, "c", "new")), "new"},
		{EVENTS(CALL(2, "c", "mine"), CALL(3, "d", "other")), "mine"},
		{EVENTS(CALL(2, "c", "one"), CALL(3, "c", "two")), "-"},
		{EVENTS(CALL(2, "c", "one"), CALL(3, "c", "two"), RESULT(4, "c")), "-"},
		{EVENTS(CALL(2, "c", "done"), RESULT(3, "c")), "-"},
		{EVENTS(CALL(2, "c", "earlier step"), STEP(3)), "-"},
		{EVENTS(NAMED_CALL(2, "c", "read", "another tool")), "-"},
		{EVENTS(CALL(2, "c", "one"), EVENT(3, "tool/call", "'name':'bash'")), "-"},
		{EVENTS(EVENT(2, "tool/code-dispatch-start",
			      "'subCallId':'c','name':'bash','arguments':{'a':1,'a':2}")),
		 "{\"a\":1,\"a\":2}"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct http *net = fake_start(false);
		stream(net, EVENTS(USER(0, "go"), STEP(1)));
		stream(net, cases[i].events);
		stream(net, EVENTS(ASKED(9, "a", "c")));
		request(net, "a", "c");
		char *expected = xasprintf("user go\nopened bash %s\n%scontext\n", cases[i].shown,
					   str_equal(cases[i].shown, "-") ? "evidence -\n" : "");
		assert_events(net, expected);
		free(expected);
		fake_stop(net);
	}
}

TEST(a_twin_from_before_the_connection_is_found)
{
	struct http *net = fake_start(false);
	subscribe(net, 2);
	stream(net, EVENTS(CALL(3, "c", "two"), ASKED(4, "a", "c")));
	request(net, "a", "c");
	page(net, false, EVENTS(USER(0, "go"), STEP(1), CALL(2, "c", "one"), CALL(3, "c", "two")));
	assert_events(net, "opened bash -\nuser go\nevidence -\ncontext\n");
	fake_stop(net);
}

TEST(a_late_client_pages_back_to_the_users_own_words)
{
	struct http *net = fake_start(false);
	subscribe(net, 22);
	request(net, "a", "c");
	page(net, true, EVENTS(STEP(20), CALL(21, "c", "ls"), ASKED(22, "a", "c")));
	assert_events(net, "opened bash -\nevidence ls\n");
	assert_sent(net, "\"beforeSeq\":20");
	page(net, true, EVENTS(USER(15, CONSOLE_MESSAGE_PREFIX "rejected"), STEP(16)));
	page(net, true, EVENTS(USER(5, "go"), STEP(6)));
	assert_events(net, "user go\ncontext\n");
	assert_null(fake_call(net, "session.history"));
	fake_stop(net);
}

TEST(context_comes_when_the_search_fails_or_never_ends)
{
	for (int status = 200; status <= 500; status += 300) {
		struct http *net = fake_start(false);
		subscribe(net, 22);
		request(net, "a", "c");
		for (int i = 0; i < 100 && fake_call(net, "session.history"); i++) {
			fake_reply(fake_call(net, "session.history"), status,
				   "{'result':{'ok':true,'value':{'events':[],'hasMore':true}}}");
		}
		assert_events(net, "opened bash -\nevidence -\ncontext\n");
		fake_stop(net);
	}
}

TEST(text_cannot_pass_for_a_token_frame)
{
	struct http *net = fake_start(false);
	stream(net, EVENTS(USER(0, "go"), STEP(1),
			   "{'data':{'subCallId':'c','name':'bash','arguments':{'event':{'type':"
			   "'assistant/chunk'}}},'type':'tool/code-dispatch-start','seq':2}",
			   ASKED(3, "a", "c")));
	request(net, "a", "c");
	assert_events(net,
		      "user go\nopened bash {\"event\":{\"type\":\"assistant/chunk\"}}\ncontext\n");
	fake_stop(net);
}

TEST(a_request_that_was_cut_short_is_shown_as_unreadable)
{
	struct http *net = fake_start(false);
	stream(net, EVENTS(USER(0, "go"), STEP(1), CALL(2, "c", "ls"), ASKED(3, "a", "c")));
	const char *head = "{\"rpcId\":\"r\",\"payload\":{\"type\":\"approval/requested\","
			   "\"sessionId\":\"s\",\"approvalId\":\"a\",\"toolName\":\"bash\","
			   "\"callId\":\"c\",\"reason\":\"escalate";
	net->sockets[0]->handler->message(net->sockets[0]->context, head, strlen(head), true);
	assert_events(net, "user go\nopened - -\nevidence -\ncontext\n");
	fake_stop(net);
}

TEST(the_reason_goes_first_and_the_outcome_waits_for_the_receipt)
{
	struct http *net = with_request();
	send_reply(net, "r", REPLY_REJECT, "why");
	assert_null(fake_call(net, "respond"));
	fake_value(fake_call(net, "session.prompt"), "{}");
	assert_sent(net, "\"approvalId\":\"a\",\"outcome\":\"rejected\"");
	assert_true(fake_call(net, "respond")->request.at_most_once);
	resolve(net, "a", "allowed-once");
	assert_events(net, "");
	fake_reply(fake_call(net, "respond"), 200, "{'accepted':false,'reason':'not-pending'}");
	assert_events(net, "replied too-late\nclosed approved\n");
	fake_stop(net);
}

TEST(an_answer_of_the_wrong_kind_is_never_sent)
{
	struct http *net = with_request();
	send_reply(net, "r", REPLY_DISMISS, NULL);
	send_reply(net, "gone", REPLY_APPROVE, NULL);
	assert_events(net, "replied refused\nreplied too-late\n");
	assert_not_sent(net, "respond");
	fake_stop(net);
}

TEST(a_lost_answer_is_settled_by_the_replay)
{
	struct http *net = with_request();
	send_reply(net, "r", REPLY_APPROVE, NULL);
	fake_reply(fake_call(net, "respond"), 502, "Bad Gateway");
	fake_settle(net);
	fake_reconnect(net, false);
	subscribe(net, 3);
	request(net, "a", "c");
	fake_settle(net);
	assert_events(net, "replied lost\nopened bash -\nsynced\n");
	assert_null(fake_call(net, "respond"));
	fake_stop(net);
}

TEST(the_log_tells_what_became_of_a_request_that_was_not_replayed)
{
	for (int decided = 0; decided <= 1; decided++) {
		struct http *net = with_request();
		fake_drop(net);
		fake_reconnect(net, false);
		fake_settle(net);
		page(net, true, EVENTS(STEP(10)));
		assert_events(net, "");
		page(net, true,
		     EVENTS(STEP(1), ASKED(3, "a", "c"),
			    decided ? DECIDED(4, "a", "allowed-once") : RESULT(4, "c")));
		assert_events(net, decided ? "closed approved\nsynced\n"
					   : "closed unknown interrupted\nsynced\n");
		fake_stop(net);
	}
}

TEST(what_the_host_decides_alone_is_reported)
{
	struct http *net = fake_start(false);
	stream(net, EVENTS(STEP(0), CALL(1, "c", "ls"), ASKED(2, "a", "c"),
			   DECIDED(3, "a", "unavailable")));
	assert_events(net, "host rejected ls\n");
	fake_stop(net);
}

TEST(an_older_projection_never_replaces_a_newer_one)
{
	struct http *net = fake_start(false);
	fake_frame(net, "{'payload':{'type':'session/projection','sessionId':'s','key':'title',"
			"'value':'new','seq':9}}");
	fake_value(fake_call(net, "session.list"), "{'items':[{'sessionId':'s','projections':{'"
						   "asOfSeq':4,'values':{'title':'old'}}}]}");
	assert_events(net, "title new\n");
	fake_stop(net);
}

TEST(nothing_piles_up)
{
	struct http *net = fake_start(false);
	const struct link *link = net->port.self;
	for (int i = 0; i < 1000; i++) {
		char *call =
			xasprintf("{'type':'tool/call','seq':%d,'data':{'callId':'%d'}}", i, i);
		char *removal = xasprintf(
			"{\"payload\":{\"type\":\"host/session-removed\",\"sessionId\":\"%d\"}}",
			i);
		stream(net, EVENTS(call));
		net->sockets[1]->handler->message(net->port.self, removal, strlen(removal), false);
		free(call);
		free(removal);
	}
	assert_in_range(journal_find(link, "s")->log.known.count, 0, 32);
	assert_in_range(link->now.journals.count, 1, 33);
	fake_stop(net);
}

TEST(a_search_reaches_earlier_turns_or_says_that_it_did_not)
{
	for (int fails = 0; fails <= 1; fails++) {
		struct http *net = fake_start(false);
		subscribe(net, 22);
		net->port.ops->search(net->port.self, "s");
		page(net, true, EVENTS(USER(10, "go"), STEP(11)));
		assert_sent(net, "\"beforeSeq\":10");
		if (fails) {
			fake_reply(fake_call(net, "session.history"), 500, "");
		} else {
			page(net, false, EVENTS(STEP(1), NAMED_CALL(2, "c", "write", "Makefile")));
		}
		assert_events(net, fails ? "searched in part\n" : "wrote Makefile\nsearched\n");
		fake_stop(net);
	}
}

static void host_frame(struct http *net, const char *text)
{
	net->sockets[1]->handler->message(net->sockets[1]->context, text, strlen(text), false);
}

TEST(the_mode_of_dsh_approval_mode_is_read_and_never_set)
{
	struct http *net = fake_start(false);
	subscribe(net, 0);
	fake_frame(net, "{'payload':{'type':'session/subscribed','sessionId':'a&b','lastSeq':0}}");
	assert_null(fake_call(net, "/approval-mode")->json);
	fake_reply(fake_call(net, "/approval-mode"), 200, "{'ok':true,'mode':'ask'}");
	assert_not_sent(net, "a&b");
	assert_null(fake_call(net, "?session=s")->json);
	fake_reply(fake_call(net, "?session=s"), 200, "{'ok':true,'mode':'bypass','session':'s'}");
	assert_events(net, "plugin default ask\nplugin s bypass\n");

	host_frame(net, "{\"payload\":{\"type\":\"host/remote-event\","
			"\"event\":\"settings/document-updated\",\"args\":[\"approval-mode\"]}}");
	fake_reply(fake_call(net, "/approval-mode"), 200, "{'ok':true,'mode':'bypass'}");
	assert_events(net, "plugin default bypass\n");
	assert_non_null(fake_call(net, "?session=s"));
	fake_stop(net);
}

TEST(a_host_without_that_plugin_is_asked_once)
{
	struct http *net = fake_start(false);
	subscribe(net, 0);
	fake_reply(fake_call(net, "/approval-mode"), 200, "<!doctype html>");
	assert_events(net, "");
	assert_not_sent(net, "approval-mode");
	fake_stop(net);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_live_request_needs_no_call),
		cmocka_unit_test(only_the_call_that_was_asked_about_is_shown),
		cmocka_unit_test(a_twin_from_before_the_connection_is_found),
		cmocka_unit_test(a_late_client_pages_back_to_the_users_own_words),
		cmocka_unit_test(context_comes_when_the_search_fails_or_never_ends),
		cmocka_unit_test(text_cannot_pass_for_a_token_frame),
		cmocka_unit_test(a_request_that_was_cut_short_is_shown_as_unreadable),
		cmocka_unit_test(the_reason_goes_first_and_the_outcome_waits_for_the_receipt),
		cmocka_unit_test(an_answer_of_the_wrong_kind_is_never_sent),
		cmocka_unit_test(a_lost_answer_is_settled_by_the_replay),
		cmocka_unit_test(the_log_tells_what_became_of_a_request_that_was_not_replayed),
		cmocka_unit_test(what_the_host_decides_alone_is_reported),
		cmocka_unit_test(an_older_projection_never_replaces_a_newer_one),
		cmocka_unit_test(nothing_piles_up),
		cmocka_unit_test(the_mode_of_dsh_approval_mode_is_read_and_never_set),
		cmocka_unit_test(a_host_without_that_plugin_is_asked_once),
		cmocka_unit_test(a_search_reaches_earlier_turns_or_says_that_it_did_not),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
