#include "backends/store/account.h"

#include <stdlib.h>

static bool is_final(enum outcome outcome)
{
	return outcome != OUTCOME_PENDING && outcome != OUTCOME_UNKNOWN;
}

bool account_is_final(const struct account *account)
{
	return is_final(account->said);
}

static bool is_a_console(enum decider by)
{
	return by != BY_NOBODY && by != BY_ELSEWHERE;
}

bool account_is_credited(const struct account *account)
{
	return account_is_final(account) && is_a_console(account->entry->by);
}

static void learn(char **slot, const char *text)
{
	if (!str_empty(text)) {
		str_set(slot, text);
	}
}

/* A rating made with the arguments beats one without, and then one made knowing the folder. */
static int insight(const struct entry *entry)
{
	return (entry->arguments ? 2 : 0) + (entry->cwd ? 1 : 0);
}

static bool model_spoke(const struct entry *entry)
{
	return entry->model != MODEL_UNASKED && entry->model != MODEL_THINKING;
}

static void merge_rating(struct entry *row, const struct entry *news, bool frozen)
{
	int gain = insight(news) - insight(row);
	/* With equal insight, the higher rating comes from the console that looked at the disk. */
	bool better = gain > 0 || (gain == 0 && !frozen && news->risk >= row->risk);
	bool forgets_model = model_spoke(row) && !model_spoke(news);

	if (better && (!forgets_model || gain > 0 || news->risk > row->risk)) {
		row->risk = news->risk;
		row->opaque = news->opaque;
		row->verdict =
			row->model == MODEL_ASKS && forgets_model ? VERDICT_ASK : news->verdict;
		strlist_finish(&row->reasons);
		row->reasons = strlist_copy(&news->reasons);
	}
	if (gain >= 0 || !row->summary) {
		learn(&row->summary, news->summary);
	}
	if (model_spoke(news) && !(model_spoke(row) && (frozen || news->model == MODEL_FAILED))) {
		row->model = news->model;
		str_set(&row->model_name, news->model_name);
		str_set(&row->model_reason, news->model_reason);
	}
}

/* Hosts say only "answered" of a plan, and "cancelled" of a dismissal. */
static bool refines(enum request_kind kind, enum outcome said, enum outcome exact)
{
	if (said == OUTCOME_ANSWERED) {
		return kind == KIND_PLAN &&
		       (exact == OUTCOME_APPROVED || exact == OUTCOME_REJECTED);
	}
	return said == OUTCOME_CANCELLED && exact == OUTCOME_DISMISSED;
}

static void merge_outcome(struct account *account, const struct entry *news)
{
	struct entry *row = account->entry;
	enum outcome said = news->outcome;

	if (account_is_credited(account)) {
		return;
	}
	if (account->attempts.count == 0) {
		learn(&row->note, news->note);
	}
	if (!account_is_final(account)) {
		/* That a request was interrupted is a console's inference, and it may yet come
		 * back. */
		if (said == OUTCOME_CANCELLED && news->by == BY_NOBODY) {
			row->outcome = OUTCOME_CANCELLED;
			said = OUTCOME_UNKNOWN;
		}
		if (said != account->said) {
			row->settled_at_ms = said == OUTCOME_PENDING ? 0 : news->settled_at_ms;
		}
		account->said = said;
	} else if (refines(row->kind, account->said, said)) {
		account->said = said;
	}
	row->by = BY_NOBODY;
	if (is_final(said) && is_a_console(news->by) && said == account->said) {
		row->outcome = row->intended = said;
		row->by = news->by;
		str_set(&row->note, news->note);
	}
}

void account_merge(struct account *account, const struct entry *news)
{
	struct entry *row = account->entry;
	bool frozen = account_is_final(account);

	merge_rating(row, news, frozen);
	row->kind = news->kind;
	learn(&row->host, news->host);
	learn(&row->session, news->session);
	learn(&row->title, news->title);
	learn(&row->cwd, news->cwd);
	learn(&row->tool, news->tool);
	learn(&row->arguments, news->arguments);
	learn(&row->justification, news->justification);
	learn(&row->user_message, news->user_message);
	row->access = MAX(row->access, news->access);
	/* Questions and plans always go to a person, so nothing holds them. */
	if (news->hold != HOLD_NONE && news->kind == KIND_APPROVAL && !frozen) {
		row->hold = news->hold;
	}
	if (news->asked_at_ms > 0 &&
	    (row->asked_at_ms == 0 || news->asked_at_ms < row->asked_at_ms)) {
		row->asked_at_ms = news->asked_at_ms;
	}
	merge_outcome(account, news);
}

static bool agrees(const struct account *account, enum outcome intended)
{
	return intended == account->said || refines(account->entry->kind, account->said, intended);
}

bool account_may_be_due_to(const struct account *account, const struct attempt *attempt)
{
	return !attempt->retracted && agrees(account, attempt->intended);
}

/* The latest decision that may have taken effect or yet may, else one that was overruled. */
static const struct attempt *find_shown(const struct account *account)
{
	const struct attempt *overruled = NULL;

	for (size_t i = account->attempts.count; i-- > 0;) {
		const struct attempt *attempt = &account->attempts.items[i];

		if (account_is_final(account) ? account_may_be_due_to(account, attempt)
					      : !attempt->retracted) {
			return attempt;
		}
		if (!overruled && account_is_final(account) &&
		    !agrees(account, attempt->intended)) {
			overruled = attempt;
		}
	}
	return overruled;
}

void account_settle(struct account *account)
{
	struct entry *row = account->entry;
	const struct attempt *shown = find_shown(account);

	if (account_is_credited(account)) {
		return;
	}
	bool interrupted = account->said == OUTCOME_UNKNOWN && row->outcome == OUTCOME_CANCELLED;
	row->outcome = interrupted ? OUTCOME_CANCELLED : account->said;
	row->intended = shown ? shown->intended : OUTCOME_PENDING;
	if (account->attempts.count > 0) {
		str_set(&row->note, shown ? shown->note : NULL);
	}
	if (account_is_final(account)) {
		row->by = shown && account_may_be_due_to(account, shown) ? BY_NOBODY : BY_ELSEWHERE;
	} else {
		row->by = shown && account->said == OUTCOME_PENDING ? shown->by : BY_NOBODY;
	}
}

void account_finish(struct account *account)
{
	for (size_t i = 0; i < account->attempts.count; i++) {
		free(account->attempts.items[i].note);
	}
	free(account->attempts.items);
	entry_free(account->entry);
	*account = (struct account){0};
}
