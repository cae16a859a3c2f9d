/* What can be asked of the ledger, and what it answers. Nothing here touches a disk. */
#pragma once

#include "base/buf.h"
#include "core/entry.h"

enum {
	HOURS_PER_DAY = 24,
};

/* A place in the order of entries. `{0}` is the start. */
struct ledger_cursor {
	int64_t asked_at_ms;
	int64_t row;
};

/* Borrows its strings. `{0}` matches everything. A set has the bit `1U << value` for each member.
 */
struct ledger_filter {
	const char *id;      /* a prefix of the key */
	const char *session; /* a prefix of the id, with or without its "session-" */
	const char *text;    /* in the summary, tool, title, folder or note; any ASCII case */
	unsigned risks;
	unsigned outcomes;
	unsigned deciders;
	int64_t since_ms; /* wall */
};

/* What entries can be filtered by, as a set. */
enum ledger_facet {
	FACET_RISK,
	FACET_OUTCOME,
	FACET_DECIDER,
};

/* By value. BY_NOBODY's is NULL. */
struct facet_names {
	const char *names[8];
	size_t count;
};

struct ledger_query {
	struct ledger_filter filter;
	struct ledger_cursor after;
	size_t limit; /* of entries; 0 reads none */
	bool brief;   /* leaves out the arguments, the justification and the user's message */
	bool report;  /* also counts all that was asked from `filter.since_ms` on */
	/* Unless 0: the user looks at the history now, so report on the time since the last look.
	 */
	int64_t visit_at_ms;
};

struct entry_list {
	struct entry **items;
	size_t count;
	size_t capacity;
};

/* Every request is in exactly one of the first group, and in at most one of the second. */
enum tally {
	TALLY_AUTO,
	TALLY_BYPASS,
	TALLY_RULE_APPROVED,
	TALLY_RULE_REJECTED,
	TALLY_TIMEOUT_APPROVED,
	TALLY_TIMEOUT_REJECTED,
	TALLY_USER_APPROVED,
	TALLY_USER_REJECTED,
	TALLY_USER_ANSWERED,
	TALLY_ELSEWHERE,
	TALLY_CANCELLED,
	TALLY_UNKNOWN,
	TALLY_PENDING,

	TALLY_HELD_DANGER,
	TALLY_HELD_CLASSIFIER,
	TALLY_HELD_RULE,
	TALLY_HELD_MODE,
	TALLY_COUNT,
};

/* How a report is laid out. The label is English, for tr(). */
extern const struct tally_section {
	const char *label;
	enum tally first;
	enum tally end;
} tally_sections[4];

struct ledger_report {
	int64_t since_ms; /* wall; 0 for all time */
	int64_t total;
	int64_t automatic; /* settled by a rule, a mode or the timeout */
	int64_t tallies[TALLY_COUNT];
	int64_t waited_ms; /* by agents, over `waited_count` requests whose end is known */
	int64_t waited_count;
	struct {
		int64_t total;
		int64_t automatic;
	} hours[HOURS_PER_DAY]; /* by local hour of the day */
};

/* Requests that are counted alike. */
struct ledger_group {
	int hour; /* of the local day */
	enum outcome outcome;
	enum decider by;
	enum hold hold;
	int64_t count;
	int64_t waited_ms;
};

/* Owns its entries. `{0}` is an empty one. */
struct ledger_page {
	struct entry_list entries; /* newest first */
	bool more;
	struct ledger_cursor next;
	struct ledger_report report;
};

/* `failure` is NULL when it worked. The callee may take the page, leaving `{0}` in its place. */
typedef void ledger_done(void *context, struct ledger_page *page, const char *failure);

struct ledger_job;

/* Reading without holding up the loop. */
struct ledger_port {
	/* Copies the query. `done` is called once, in a later turn, and the job is gone by then. */
	struct ledger_job *(*read)(void *self, const struct ledger_query *query, ledger_done *done,
				   void *context);
	/* No callback follows. NULL is ignored. */
	void (*cancel)(struct ledger_job *job);
	void *self;
};

struct facet_names facet_names(enum ledger_facet facet);
void entry_list_finish(struct entry_list *list);
void ledger_page_finish(struct ledger_page *page);

void ledger_report_add(struct ledger_report *report, const struct ledger_group *group);
/* Of all requests, rounded. */
int ledger_percent(const struct ledger_report *report, int64_t count);

/* English, for tr(). */
const char *tally_label(enum tally tally);
cJSON *ledger_report_to_json(const struct ledger_report *report);
/*
 * Appends one row of the chart by hour, `bar_cols` columns to a bar. Row 0 is the top one of
 * `rows`. An hour with any request at all shows.
 */
void ledger_chart_row(struct buf *out, const struct ledger_report *report, int row, int rows,
		      int bar_cols, bool ascii);
/* The hours that stand under it. */
void ledger_chart_axis(struct buf *out, int bar_cols);
int64_t ledger_chart_peak(const struct ledger_report *report);

/* More exact than duration_text(): `0.4s`, `41s`, `12m 5s`, `3h 20m`. */
struct time_text wait_text(int64_t ms);
/* Local time, as strftime() formats it. */
struct time_text local_time_text(int64_t wall_ms, const char *format);
