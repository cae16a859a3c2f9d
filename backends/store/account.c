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

struct attempt *account_ours(const struct account *account)
{
	for (size_t i = 0; i < account->attempts.count; i++) {
		if (account->attempts.items[i].ours) {
			return &account->attempts.items[i];
		}
	}
	return NULL;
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

	/* What a console infers from its own decision must fall if that decision is retracted. */
	if (said == news->intended && refines(row->kind, OUTCOME_ANSWERED, said)) {
		said = OUTCOME_ANSWERED;
	}
	if (!account_is_final(account)) {
		if (said != account->said) {
			row->settled_at_ms = said == OUTCOME_PENDING ? 0 : news->settled_at_ms;
		}
		account->said = said;
	} else if (refines(row->kind, account->said, said)) {
		account->said = said;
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
	if (account->attempts.count == 0) {
		learn(&row->note, news->note);
	}
	merge_outcome(account, news);
}

static bool agrees(const struct account *account, const struct attempt *attempt)
{
	return attempt->intended == account->said ||
	       refines(account->entry->kind, account->said, attempt->intended);
}

/* The host takes the first answer, so the winner is the first of the last race that fits. */
static const struct attempt *find_winner(const struct account *account)
{
	const struct attempt *winner = NULL;

	for (size_t i = 0; i < account->attempts.count; i++) {
		const struct attempt *attempt = &account->attempts.items[i];

		if (!attempt->retracted && agrees(account, attempt) &&
		    (!winner || llabs(attempt->at_ms - winner->at_ms) > RACE_MS)) {
			winner = attempt;
		}
	}
	return winner;
}

/* The latest decision that may still take effect, or that the outcome went against. */
static const struct attempt *find_shown(const struct account *account)
{
	for (size_t i = account->attempts.count; i-- > 0;) {
		const struct attempt *attempt = &account->attempts.items[i];

		if (account_is_final(account) ? !agrees(account, attempt) : !attempt->retracted) {
			return attempt;
		}
	}
	return NULL;
}

void account_settle(struct account *account)
{
	struct entry *row = account->entry;
	const struct attempt *winner = account_is_final(account) ? find_winner(account) : NULL;
	const struct attempt *shown = winner ? winner : find_shown(account);

	row->outcome = winner ? winner->intended : account->said;
	row->intended = shown ? shown->intended : OUTCOME_PENDING;
	if (account->attempts.count > 0) {
		str_set(&row->note, shown ? shown->note : NULL);
	}
	if (winner || (shown && account->said == OUTCOME_PENDING)) {
		row->by = shown->by;
	} else {
		row->by = account_is_final(account) ? BY_ELSEWHERE : BY_NOBODY;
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
