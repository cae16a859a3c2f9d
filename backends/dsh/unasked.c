#include "backends/dsh/unasked.h"

#include <stdlib.h>

#include "backends/dsh/journal.h"

enum {
	MAX_REMEMBERED = 256,
};

struct unasked_decision {
	struct log_item ask;
	char *arguments;
	enum outcome outcome;
	int64_t settled_at_ms;
};

static void drop(struct unasked *unasked, size_t index)
{
	log_item_finish(&unasked->held.items[index].ask);
	free(unasked->held.items[index].arguments);
	LIST_DROP(&unasked->held, index);
}

static void report_oldest(struct journal *journal)
{
	const struct unasked_decision *held = &journal->unasked.held.items[0];
	const struct host_decided_event decided = {.session = journal->session,
						   .approval_id = held->ask.approval_id,
						   .tool = held->ask.name,
						   .reason = held->ask.text,
						   .arguments = held->arguments,
						   .outcome = held->outcome,
						   .asked_at_ms = held->ask.time_ms,
						   .settled_at_ms = held->settled_at_ms};
	link_emit(journal->link, (struct event){EVENT_HOST_DECIDED, .host_decided = decided});
	drop(&journal->unasked, 0);
}

void unasked_hold(struct journal *journal, const struct log_item *ask,
		  const struct log_item *decision)
{
	struct unasked *unasked = &journal->unasked;
	if (strlist_has(&unasked->requested_calls, str_or(ask->call_id, ""))) {
		return;
	}
	const struct log_item *call = stretch_asked_call(&journal->log, ask);
	const struct unasked_decision held = {
		.ask = {.time_ms = ask->time_ms,
			.call_id = xstrdup(ask->call_id),
			.approval_id = xstrdup(ask->approval_id),
			.name = xstrdup(ask->name),
			.text = xstrdup(ask->text)},
		.arguments = call ? xstrdup(call->text) : NULL,
		.outcome = decision->outcome,
		.settled_at_ms = decision->time_ms,
	};
	LIST_PUSH(&unasked->held, held);
	if (unasked->held.count > MAX_REMEMBERED) {
		report_oldest(journal);
	}
}

void unasked_rule_out(struct unasked *unasked, const char *call_id)
{
	for (size_t i = unasked->held.count; i-- > 0;) {
		if (str_equal(unasked->held.items[i].ask.call_id, call_id)) {
			drop(unasked, i);
		}
	}
	strlist_add(&unasked->requested_calls, str_or(call_id, ""));
	if (unasked->requested_calls.count > MAX_REMEMBERED) {
		free(unasked->requested_calls.items[0]);
		LIST_DROP(&unasked->requested_calls, 0);
	}
}

void unasked_report(struct journal *journal)
{
	for (size_t left = journal->unasked.held.count; left > 0; left--) {
		report_oldest(journal);
	}
}

void unasked_finish(struct unasked *unasked)
{
	for (size_t i = unasked->held.count; i-- > 0;) {
		drop(unasked, i);
	}
	free(unasked->held.items);
	strlist_finish(&unasked->requested_calls);
}
