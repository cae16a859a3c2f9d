/* One session's log on one connection: reads as much of it as its requests need, and no more. */
#pragma once

#include "backends/dsh/link_state.h"
#include "backends/dsh/stretch.h"
#include "backends/dsh/unasked.h"

#define SEQ_UNKNOWN INT64_MIN

enum fact {
	FACT_TITLE,
	FACT_PRESET,
	FACT_FOLDER,
	FACT_QUESTIONS,
	FACT_COUNT,
};

struct journal {
	struct link *link;
	char *session;
	struct stretch log;

	bool reading;
	bool has_tail;
	bool gave_up; /* a read failed, or the search has used its allowance */
	int pages;
	size_t bytes;
	struct rpc_call *call;
	int64_t page_through_seq;
	struct stream *follow;
	struct search *search;
	struct journal *searches_for; /* set in one that only does a search's reading */

	bool knows_user; /* the latest message was reported, or is out of reach */
	int64_t user_seq;
	int64_t reported_seq; /* turn ends and the host's own decisions, up to here */
	bool wants_sweep;     /* the log has news that no stream brings */
	bool sweeping;
	int64_t watched_seq; /* a request for any later ask would have come to us */
	struct unasked unasked;
	struct strlist claimed; /* the ids of approvals that came to us as requests */

	enum tristate running; /* by a frame, which a row of the list cannot overrule */
	enum tristate live;
	bool has_folder;
	int64_t fact_seq[FACT_COUNT];
	char *parent; /* of a subagent */
	char *child_mode;
	struct strlist answered_late; /* wire ids that the host still lists as open */
};

struct log_page {
	struct raw records; /* each has an `event` */
	struct raw has_more;
	int64_t through_seq; /* SEQ_UNKNOWN: that of the last record */
	bool is_tail;
	size_t bytes;
};

/* For one that the link does not keep. */
void journal_init(struct journal *journal, struct link *link, const char *session);
void journal_finish(struct journal *journal);

struct journal *journal_find(const struct link *link, const char *session);
struct journal *journal_ensure(struct link *link, const char *session);
/* The same by a frame's field. NULL when that is not a string. */
struct journal *journal_named(struct link *link, struct raw session);
void journals_forget_unloaded(struct link *link);
/* Calls and streams must have been ended already, or be about to. */
void journals_free(struct link *link);

/* Every event after `seq` will be given to journal_take_event(). */
void journal_stream_after(struct journal *journal, int64_t seq);
/* Starts over at the end of the log, and with `follow` keeps up with it. */
void journal_read_tail(struct journal *journal, bool follow);
void journal_stop_following(struct journal *journal);
void journal_renew_allowance(struct journal *journal);
/* Whether paging back could still bring anything. */
bool journal_can_read_more(const struct journal *journal);

/* Ignores any other item. */
void journal_report_call(const struct journal *journal, const struct log_item *item, bool past);
void journal_take_event(struct journal *journal, struct raw event);
void journal_take_page(struct journal *journal, const struct log_page *page);
void journal_read_failed(struct journal *journal);
/* Serves the session's requests from what is known, and reads on if they need more. */
void journal_advance(struct journal *journal);
