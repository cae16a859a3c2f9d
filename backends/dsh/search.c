#include "backends/dsh/search.h"

#include <stdlib.h>

#include "backends/dsh/rpc.h"

enum {
	PAGE_MESSAGES = 32,
	MAX_BYTES = 256 * 1024 * 1024,
	MAX_DURATION_MS = 20000,
};

/* It reads through a journal of its own, so that it never holds up a request. */
struct search {
	struct journal reader;
	int64_t before_seq;
	size_t bytes;
	uint64_t started_at_ms;
};

void search_free(struct journal *journal)
{
	if (journal->search) {
		journal_finish(&journal->search->reader);
		free(journal->search);
		journal->search = NULL;
	}
}

static void end(struct journal *journal, bool whole)
{
	rpc_cancel(journal->search ? journal->search->reader.call : NULL);
	search_free(journal);
	link_emit(journal->link,
		  (struct event){EVENT_SEARCHED, .searched = {journal->session, whole}});
}

static void read_before(struct search *search, int64_t seq)
{
	search->before_seq = seq;
	search->reader.link->now.protocol->read_before(&search->reader, seq, PAGE_MESSAGES);
}

void search_start(struct link *link, const char *session)
{
	struct journal *journal = journal_ensure(link, session);
	if (!strlist_has(&link->now.searched, session)) {
		strlist_add(&link->now.searched, session);
	}
	if (journal->search) {
		return;
	}
	if (!journal->log.begun || journal->log.first_seq == 0) {
		end(journal, journal->log.begun);
		return;
	}
	struct search *search = xcalloc(1, sizeof(*search));
	journal_init(&search->reader, link, session);
	search->reader.searches_for = journal;
	search->reader.parent = xstrdup(journal->parent);
	search->reader.child_mode = xstrdup(journal->child_mode);
	search->started_at_ms = uv_now(link->loop);
	journal->search = search;
	read_before(search, journal->log.first_seq);
}

void search_report_gap(struct journal *journal)
{
	/* A search that is yet to start will go through the gap. */
	if (strlist_has(&journal->link->now.searched, journal->session)) {
		end(journal, false);
	}
}

/* Returns the page's first seq. */
static int64_t report_calls(const struct journal *journal, struct raw records)
{
	int64_t first_seq = INT64_MAX;
	for (struct raw record = raw_first(records); record.at; record = raw_next(record)) {
		const struct raw event = raw_get(record, "event");
		struct log_item item;
		if (first_seq == INT64_MAX) {
			first_seq = raw_int(raw_get(event, "seq"), INT64_MAX);
		}
		if (log_item_decode(event, &item)) {
			journal_report_call(journal, &item, true);
			log_item_finish(&item);
		}
	}
	return first_seq;
}

void search_take_page(struct journal *reader, const struct log_page *page)
{
	struct journal *journal = reader->searches_for;
	struct search *search = journal->search;
	reader->call = NULL;
	if (!page) {
		end(journal, false);
		return;
	}
	const int64_t first_seq = report_calls(journal, page->records);
	search->bytes += page->bytes;
	if (raw_is_false(page->has_more)) {
		end(journal, true);
	} else if (first_seq <= 0 || first_seq >= search->before_seq || search->bytes > MAX_BYTES ||
		   uv_now(journal->link->loop) - search->started_at_ms > MAX_DURATION_MS) {
		end(journal, false);
	} else {
		read_before(search, first_seq);
	}
}
