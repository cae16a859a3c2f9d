#include "backends/dsh/journal.h"

#include <stdlib.h>

#include "backends/dsh/pending.h"
#include "backends/dsh/rpc.h"
#include "backends/dsh/search.h"
#include "backends/dsh/stream.h"

/* A page of an old host holds every token of its messages, so pages start small. */
enum {
	FIRST_PAGE_MESSAGES = 4,
	MAX_PAGE_MESSAGES = 64,
	MAX_SEARCH_PAGES = 8,
	MAX_SEARCH_BYTES = 8 * 1024 * 1024,
	MAX_UNLOADED_JOURNALS = 32,
};

struct journal *journal_find(const struct link *link, const char *session)
{
	return name_index_get(&link->now.journals_by_session, session);
}

void journal_init(struct journal *journal, struct link *link, const char *session)
{
	*journal = (struct journal){.link = link,
				    .session = xstrdup(session),
				    .user_seq = SEQ_UNKNOWN,
				    .watched_seq = SEQ_UNKNOWN,
				    .reported_seq = SEQ_UNKNOWN};
	for (size_t i = 0; i < FACT_COUNT; i++) {
		journal->fact_seq[i] = SEQ_UNKNOWN;
	}
}

struct journal *journal_ensure(struct link *link, const char *session)
{
	struct journal *journal = journal_find(link, session);
	if (!journal) {
		journal = xmalloc(sizeof(*journal));
		journal_init(journal, link, session);
		LIST_PUSH(&link->now.journals, journal);
		name_index_add(&link->now.journals_by_session, journal->session, journal);
	}
	return journal;
}

struct journal *journal_named(struct link *link, struct raw session)
{
	char *id = raw_text(session);
	struct journal *journal = id ? journal_ensure(link, id) : NULL;
	free(id);
	return journal;
}

void journal_finish(struct journal *journal)
{
	stretch_finish(&journal->log);
	search_free(journal);
	unasked_finish(&journal->unasked);
	strlist_finish(&journal->claimed);
	strlist_finish(&journal->answered_late);
	free(journal->session);
	free(journal->parent);
	free(journal->child_mode);
}

static void journal_free(struct journal *journal)
{
	LIST_REMOVE(&journal->link->now.journals, journal);
	name_index_remove(&journal->link->now.journals_by_session, journal->session, journal);
	journal_finish(journal);
	free(journal);
}

void journals_free(struct link *link)
{
	for (size_t i = link->now.journals.count; i-- > 0;) {
		journal_free(link->now.journals.items[i]);
	}
	free(link->now.journals.items);
	name_index_finish(&link->now.journals_by_session);
}

/* The last few stay, as the end of a session's log can arrive after the news of its removal. */
void journals_forget_unloaded(struct link *link)
{
	size_t kept = 0;
	for (size_t i = link->now.journals.count; i-- > 0;) {
		struct journal *journal = link->now.journals.items[i];
		if (journal->live == TRI_NO && !journal->reading && !journal->follow &&
		    !journal->search && ++kept > MAX_UNLOADED_JOURNALS) {
			journal_free(journal);
		}
	}
}

void journal_stream_after(struct journal *journal, int64_t seq)
{
	if (journal->log.streaming) {
		return;
	}
	stretch_merge(&journal->log, seq + 1, seq, &(struct log_items){0});
	journal->log.streaming = true;
	journal->reported_seq = seq;
}

void journal_stop_following(struct journal *journal)
{
	if (journal->follow) {
		stream_cancel(journal->follow);
		journal->follow = NULL;
		journal->log.streaming = false;
	}
}

void journal_renew_allowance(struct journal *journal)
{
	journal->gave_up = false;
	journal->pages = 0;
	journal->bytes = 0;
}

void journal_read_tail(struct journal *journal, bool follow)
{
	rpc_cancel(journal->call);
	journal->call = NULL;
	journal_stop_following(journal);
	journal_renew_allowance(journal);
	journal->reading = true;
	journal->link->now.protocol->read_tail(journal, follow);
}

bool journal_can_read_more(const struct journal *journal)
{
	return journal->reading ||
	       (!journal->gave_up && !(journal->log.begun && journal->log.first_seq == 0));
}

static void read_more(struct journal *journal)
{
	/* The tail is also where an old host tells the title and the preset. */
	if (!journal->has_tail) {
		journal_read_tail(journal, false);
		return;
	}
	journal->reading = true;
	const int messages = MIN(FIRST_PAGE_MESSAGES << journal->pages, MAX_PAGE_MESSAGES);
	journal->pages++;
	journal->link->now.protocol->read_before(journal, journal->log.first_seq, messages);
}

void journal_report_call(const struct journal *journal, const struct log_item *item, bool past)
{
	if (item->kind == ITEM_CALL && item->name && item->text) {
		link_emit(journal->link,
			  (struct event){EVENT_TOOL_CALLED,
					 .call = {journal->session, item->name, item->text, past}});
	}
}

static void announce(struct journal *journal, const struct log_item *item, bool past)
{
	journal_report_call(journal, item, past);
	if (item->kind == ITEM_USER && item->seq > journal->user_seq) {
		journal->user_seq = item->seq;
		journal->knows_user = true;
		link_emit(journal->link, (struct event){EVENT_USER_MESSAGE,
							.message = {journal->session, item->text}});
	}
}

void journal_take_event(struct journal *journal, struct raw event)
{
	const int64_t seq = raw_int(raw_get(event, "seq"), -1);
	if (seq < 0) {
		return;
	}
	journal_stream_after(journal, seq - 1);
	struct log_item item;
	if (seq > journal->log.last_seq && log_item_decode(event, &item)) {
		announce(journal, &item, false);
		stretch_append(&journal->log, &item);
		journal_advance(journal);
	}
}

static void end_read(struct journal *journal)
{
	journal->reading = false;
	journal->call = NULL;
	journal_advance(journal);
}

void journal_read_failed(struct journal *journal)
{
	if (journal->searches_for) {
		search_take_page(journal, NULL);
		return;
	}
	journal->gave_up = true;
	/* What is left of an earlier read may be about another call with the same id. */
	if (pendings_take_tail(journal)) {
		journal_stop_following(journal);
		stretch_finish(&journal->log);
		journal->has_tail = false;
	}
	end_read(journal);
}

void journal_take_page(struct journal *journal, const struct log_page *page)
{
	const bool has_more = raw_is_true(page->has_more);
	if (!raw_is_array(page->records) || (!has_more && !raw_is_false(page->has_more))) {
		journal_stop_following(journal);
		journal_read_failed(journal);
		return;
	}
	if (journal->searches_for) {
		search_take_page(journal, page);
		return;
	}
	struct log_items items = {0};
	int64_t first_seq = INT64_MAX;
	int64_t last_seq = -1;
	for (struct raw record = raw_first(page->records); record.at; record = raw_next(record)) {
		const struct raw event = raw_get(record, "event");
		const int64_t seq = raw_int(raw_get(event, "seq"), -1);
		struct log_item item;
		if (seq <= last_seq) {
			continue;
		}
		first_seq = MIN(first_seq, seq);
		last_seq = seq;
		if (!stretch_covers(&journal->log, seq) && log_item_decode(event, &item)) {
			announce(journal, &item, true);
			LIST_PUSH(&items, item);
		}
	}
	last_seq = MAX(last_seq, page->through_seq);
	stretch_merge(&journal->log, has_more ? MIN(first_seq, last_seq + 1) : 0, last_seq, &items);
	journal->log.streaming |= journal->follow != NULL;
	if (page->is_tail) {
		journal->has_tail = true;
		pendings_take_tail(journal);
	} else {
		journal->bytes += page->bytes;
	}
	if (journal->reported_seq == SEQ_UNKNOWN) {
		journal->reported_seq = journal->sweeping ? journal->log.first_seq - 1 : last_seq;
	}
	if (journal->pages >= MAX_SEARCH_PAGES || journal->bytes >= MAX_SEARCH_BYTES) {
		journal->gave_up = journal->knows_user = true;
	}
	journal->knows_user |= journal->log.first_seq == 0;
	end_read(journal);
}

static bool take_claim(struct journal *journal, const char *approval_id)
{
	for (size_t i = 0; i < journal->claimed.count; i++) {
		if (str_equal(journal->claimed.items[i], approval_id)) {
			free(journal->claimed.items[i]);
			LIST_DROP(&journal->claimed, i);
			return true;
		}
	}
	return false;
}

static void report_decision(struct journal *journal, const struct log_item *decision)
{
	const struct log_item *ask =
		stretch_approval(&journal->log, ITEM_ASKED, decision->approval_id);
	if (!take_claim(journal, decision->approval_id) && ask && ask->seq > journal->watched_seq &&
	    !journal->link->one_shot) {
		unasked_hold(journal, ask, decision);
	}
}

static void report_news(struct journal *journal)
{
	const struct stretch *log = &journal->log;
	if (journal->watched_seq == SEQ_UNKNOWN) {
		journal->watched_seq = journal->reported_seq;
	}
	for (size_t i = 0; i < log->known.count; i++) {
		const struct log_item *item = &log->known.items[i];
		if (item->seq <= journal->reported_seq) {
			continue;
		}
		if (item->kind == ITEM_DECIDED) {
			report_decision(journal, item);
		} else if (item->kind == ITEM_TURN_END && !journal->link->one_shot) {
			link_emit(journal->link,
				  (struct event){EVENT_TURN_ENDED,
						 .turn = {journal->session, item->seq,
							  str_or(item->name, "unknown"),
							  item->text}});
		}
	}
	if (log->begun) {
		journal->reported_seq = MAX(journal->reported_seq, log->last_seq);
	}
	if (journal->sweeping || journal->link->now.protocol->keeps_order) {
		unasked_report(journal);
	}
	journal->sweeping = false;
}

static void read_on(struct journal *journal)
{
	const bool has_gap =
		journal->log.begun && journal->log.first_seq - 1 > journal->reported_seq;
	if (has_gap && !journal_can_read_more(journal)) {
		search_report_gap(journal);
	}
	const struct needs needs = pendings_advance(journal, journal->knows_user && !has_gap);
	if (journal->reading) {
		return;
	}
	if ((needs.earlier_events || has_gap) && journal_can_read_more(journal)) {
		read_more(journal);
		return;
	}
	if (!needs.old_events) {
		report_news(journal);
		stretch_compact(&journal->log);
	}
	if (!needs.later_events) {
		journal_stop_following(journal);
	}
	if (journal->wants_sweep && !journal->follow) {
		journal->wants_sweep = false;
		journal->sweeping = true;
		journal_read_tail(journal, false);
	}
}

void journal_advance(struct journal *journal)
{
	struct link *link = journal->link;
	/* Reads fail as a connection ends, which says nothing about the requests. */
	if (link->phase != PHASE_FAILING) {
		read_on(journal);
		link_progress(link);
	}
}
