#include "backends/dsh/gateway_log.h"

#include "backends/dsh/facts.h"
#include "backends/dsh/rpc.h"
#include "backends/dsh/stream.h"

static cJSON *request_for(const struct journal *journal, int messages)
{
	cJSON *address = rpc_object("kind", journal->parent ? "subagent" : "session");
	if (journal->parent) {
		json_add_string(address, "parentSessionId", journal->parent);
		json_add_string(address, "childSessionId", journal->session);
		json_add_string(address, "mode", str_or(journal->child_mode, "unknown"));
	} else {
		json_add_string(address, "sessionId", journal->session);
	}
	cJSON *request = rpc_wrap("address", address);
	cJSON_AddNumberToObject(request, "maxMessages", messages);
	return request;
}

static void take_page(struct journal *journal, const struct rpc_result *result, bool is_tail)
{
	journal_take_page(journal, &(struct log_page){.records = raw_get(result->value, "records"),
						      .has_more = raw_get(result->value, "hasMore"),
						      .through_seq = journal->page_through_seq,
						      .is_tail = is_tail,
						      .bytes = result->http->len});
}

static void on_tail_page(void *context, const struct rpc_result *result)
{
	take_page(context, result, true);
}

static void on_earlier_page(void *context, const struct rpc_result *result)
{
	take_page(context, result, false);
}

static void read_page(struct journal *journal, int64_t through_seq, int messages, rpc_done *done)
{
	cJSON *request = request_for(journal, messages);
	cJSON_AddNumberToObject(request, "throughSeq", (double)through_seq);
	journal->page_through_seq = through_seq;
	journal->call = rpc_call(journal->link, RPC_BULK_READ, "session/page",
				 rpc_wrap("request", request), done, journal);
}

void gateway_read_before(struct journal *journal, int64_t seq, int messages)
{
	read_page(journal, seq - 1, messages, on_earlier_page);
}

static void on_followed(void *context, struct raw value, bool cut)
{
	struct journal *journal = context;
	const struct raw type = raw_get(value, "type");
	if (raw_is(type, "event") && journal->log.streaming) {
		journal_take_event(journal, raw_get(value, "event"));
	} else if (raw_is(type, "snapshot") && !journal->log.streaming) {
		facts_take_folder(journal, raw_get(value, "header.cwd"));
		facts_take_projections(journal, raw_get(value, "projections"));
		journal_take_page(
			journal,
			&(struct log_page){
				.records = cut ? (struct raw){0} : raw_get(value, "records"),
				.has_more = raw_get(value, "hasMore"),
				.through_seq = raw_int(raw_get(value, "cursor"), SEQ_UNKNOWN),
				.is_tail = true});
	}
}

static void follow_log(struct journal *journal);

static void on_parent_sought(void *context, const struct rpc_result *result)
{
	struct journal *journal = context;
	journal->call = NULL;
	facts_take_list(journal->link, result->value);
	if (journal->parent) {
		follow_log(journal);
	} else {
		journal_read_failed(journal);
	}
}

static void on_follow_ended(void *context, struct raw error)
{
	struct journal *journal = context;
	const bool had_snapshot = journal->log.streaming;
	journal->follow = NULL;
	journal->log.streaming = false;
	if (had_snapshot) {
		journal_advance(journal);
	} else if (raw_is(raw_get(error, "code"), "session/agent-busy") && !journal->parent) {
		/* A subagent that was asking before we came is addressed through its parent. */
		journal->call = facts_ask_for_list(journal->link, on_parent_sought, journal);
	} else {
		journal_read_failed(journal);
	}
}

static void follow_log(struct journal *journal)
{
	static const struct stream_handler handler = {on_followed, on_follow_ended};
	journal->follow =
		stream_open(journal->link, "session/follow",
			    rpc_wrap("request", request_for(journal, 1)), &handler, journal);
}

/* A subagent is never started by being followed. */
static bool can_follow(const struct journal *journal)
{
	return journal->live == TRI_YES || journal->parent;
}

/* A page must name where the log ends, which only the projections tell without a follow. */
static void on_projections(void *context, const struct rpc_result *result)
{
	struct journal *journal = context;
	const int64_t last_seq = raw_int(raw_get(result->value, "asOfSeq"), SEQ_UNKNOWN);
	journal->call = NULL;
	journal->link->now.lacks_projections_call |= result->state == RPC_UNKNOWN;
	if (last_seq >= -1) {
		facts_take_projections(journal, result->value);
		read_page(journal, last_seq, 1, on_tail_page);
	} else if (can_follow(journal)) {
		follow_log(journal);
	} else {
		journal_read_failed(journal);
	}
}

void gateway_read_tail(struct journal *journal, bool follow)
{
	if (follow || (journal->link->now.lacks_projections_call && can_follow(journal))) {
		follow_log(journal);
		return;
	}
	journal->call = rpc_call(journal->link, RPC_BULK_READ, "session/projections",
				 rpc_wrap("request", rpc_object("sessionId", journal->session)),
				 on_projections, journal);
}
