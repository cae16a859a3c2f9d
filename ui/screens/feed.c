#include "ui/screens/feed.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "ui/screens/panes.h"

static void on_answer(void *context, struct ledger_page *page, const char *failure)
{
	struct feed *feed = context;
	struct entry_list entries = feed->page.entries;

	if (!feed->appending) {
		entry_list_finish(&entries);
	}
	for (size_t i = 0; i < page->entries.count; i++) {
		LIST_PUSH(&entries, page->entries.items[i]);
	}
	page->entries.count = 0;
	feed->page = *page;
	feed->page.entries = entries;
	feed->job = NULL;
	feed->answers++;
	str_set(&feed->failure, failure);
	ui_invalidate(feed->ui);
}

static void ask(struct feed *feed, const struct ledger_query *query, bool appending)
{
	const struct ledger_port *ledger = ui_ports(feed->ui)->ledger;

	if (ledger) {
		feed->appending = appending;
		feed->job = ledger->read(ledger->self, query, on_answer, feed);
	} else {
		str_set(&feed->failure, str_or(ui_console(feed->ui)->ledger_failure, ""));
	}
}

void feed_keep(struct feed *feed, const struct ledger_query *query)
{
	const struct ui_ports *ports = ui_ports(feed->ui);
	unsigned revision = ports->ledger_revision(ports->context);
	struct ledger_query whole = *query;

	if (feed->job || (feed->current && revision == feed->revision)) {
		return;
	}
	if (feed->current) {
		whole.limit = MAX(whole.limit, feed->page.entries.count);
	}
	feed->current = true;
	feed->revision = revision;
	ask(feed, &whole, false);
}

void feed_extend(struct feed *feed, const struct ledger_query *query)
{
	struct ledger_query next = *query;

	next.after = feed->page.next;
	if (!feed->job && feed->current && feed->page.more) {
		ask(feed, &next, true);
	}
}

void feed_restart(struct feed *feed)
{
	if (feed->job) {
		ui_ports(feed->ui)->ledger->cancel(feed->job);
	}
	feed->job = NULL;
	feed->current = false;
}

bool feed_ready(const struct feed *feed, struct area area)
{
	if (feed->failure) {
		panes_message(area, STYLE_DANGER, tr("The ledger cannot be read."), feed->failure);
	}
	return !feed->failure && feed->answers > 0;
}

void feed_finish(struct feed *feed)
{
	feed_restart(feed);
	ledger_page_finish(&feed->page);
	free(feed->failure);
	*feed = (struct feed){.ui = feed->ui};
}
