/* The row says what happened and who did it, whatever order the consoles write in. */
#include "tests/unit/store/fixture.h"

#include <sys/wait.h>
#include <unistd.h>

static struct entry *stored(const struct fixture *fixture, unsigned number)
{
	struct entry *wanted = sample(number);
	struct entry *entry = store_get(fixture->two, wanted->key, NULL);

	entry_free(wanted);
	assert_non_null(entry);
	return entry;
}

/* Spelled "outcome by intended". */
static void assert_row(const struct fixture *fixture, unsigned number, const char *expected)
{
	struct entry *entry = stored(fixture, number);

	assert_owned_equal(xasprintf("%s %s %s", outcome_name(entry->outcome),
				     str_or(decider_name(entry->by), "nobody"),
				     outcome_name(entry->intended)),
			   expected);
	entry_free(entry);
}

static void retract(struct store *store, unsigned number)
{
	struct entry *entry = sample(number);

	assert_true(store_retract(store, entry->key, NULL));
	entry_free(entry);
}

static struct entry *of_kind(unsigned number, enum request_kind kind)
{
	struct entry *entry = sample(number);

	entry->kind = kind;
	return entry;
}

TEST(a_decision_with_no_receipt_is_never_credited)
{
	static const struct {
		enum request_kind kind;
		enum outcome intended;
		enum decider by;
		enum outcome said;
		const char *row;
	} cases[] = {
		{KIND_APPROVAL, OUTCOME_APPROVED, BY_USER, OUTCOME_APPROVED,
		 "approved nobody approved"},
		{KIND_APPROVAL, OUTCOME_REJECTED, BY_TIMEOUT, OUTCOME_REJECTED,
		 "rejected nobody rejected"},
		{KIND_APPROVAL, OUTCOME_REJECTED, BY_USER, OUTCOME_APPROVED,
		 "approved elsewhere rejected"},
		{KIND_APPROVAL, OUTCOME_APPROVED, BY_USER, OUTCOME_CANCELLED,
		 "cancelled elsewhere approved"},
		{KIND_APPROVAL, OUTCOME_APPROVED, BY_USER, OUTCOME_UNKNOWN,
		 "unknown nobody approved"},
		{KIND_PLAN, OUTCOME_APPROVED, BY_USER, OUTCOME_ANSWERED,
		 "answered nobody approved"},
		{KIND_PLAN, OUTCOME_REJECTED, BY_USER, OUTCOME_ANSWERED,
		 "answered nobody rejected"},
		{KIND_QUESTION, OUTCOME_DISMISSED, BY_USER, OUTCOME_CANCELLED,
		 "cancelled nobody dismissed"},
		{KIND_QUESTION, OUTCOME_DISMISSED, BY_USER, OUTCOME_ANSWERED,
		 "answered elsewhere dismissed"},
	};
	struct fixture *f = *state;

	for (unsigned i = 0; i < ARRAY_LEN(cases); i++) {
		assert_int_equal(decide(f->one, of_kind(i, cases[i].kind), cases[i].intended,
					cases[i].by, NOON),
				 RECORD_DONE);
		settle(f->two, of_kind(i, cases[i].kind), cases[i].said);
		assert_row(f, i, cases[i].row);
	}
}

TEST(a_receipt_credits_its_console_whoever_writes_first)
{
	static const struct {
		enum request_kind kind;
		enum outcome exact;
		enum outcome said;
		const char *row;
	} cases[] = {
		{KIND_APPROVAL, OUTCOME_APPROVED, OUTCOME_APPROVED, "approved user approved"},
		{KIND_PLAN, OUTCOME_APPROVED, OUTCOME_ANSWERED, "approved user approved"},
		{KIND_PLAN, OUTCOME_REJECTED, OUTCOME_ANSWERED, "rejected user rejected"},
		{KIND_QUESTION, OUTCOME_DISMISSED, OUTCOME_CANCELLED, "dismissed user dismissed"},
	};
	struct fixture *f = *state;

	for (unsigned i = 0; i < 2 * ARRAY_LEN(cases); i++) {
		enum request_kind kind = cases[i / 2].kind;

		decide(f->one, of_kind(i, kind), cases[i / 2].exact, BY_USER, NOON);
		if (i % 2) {
			settle(f->two, of_kind(i, kind), cases[i / 2].said);
		}
		confirm(f->one, of_kind(i, kind), cases[i / 2].exact, BY_USER);
		settle(f->two, of_kind(i, kind), cases[i / 2].said);
		assert_row(f, i, cases[i / 2].row);
	}
}

TEST(a_real_outcome_is_final_and_unknown_is_not)
{
	struct fixture *f = *state;

	settle(f->one, sample(1), OUTCOME_UNKNOWN);
	assert_int_equal(decide(f->one, sample(1), OUTCOME_APPROVED, BY_USER, NOON), RECORD_DONE);
	assert_row(f, 1, "pending user approved");
	settle(f->one, sample(1), OUTCOME_UNKNOWN);
	confirm(f->one, sample(1), OUTCOME_APPROVED, BY_USER);
	settle(f->two, sample(1), OUTCOME_UNKNOWN);
	put(f->one, sample(1));
	assert_row(f, 1, "approved user approved");
	assert_int_equal(decide(f->two, sample(1), OUTCOME_REJECTED, BY_USER, NOON), RECORD_TAKEN);
	assert_row(f, 1, "approved user approved");
}

TEST(an_interrupted_request_can_come_back)
{
	struct fixture *f = *state;

	confirm(f->one, sample(1), OUTCOME_CANCELLED, BY_NOBODY);
	settle(f->two, sample(1), OUTCOME_UNKNOWN);
	assert_row(f, 1, "cancelled nobody pending");
	assert_int_equal(decide(f->one, sample(1), OUTCOME_APPROVED, BY_USER, NOON), RECORD_DONE);
	assert_row(f, 1, "pending user approved");
	settle(f->one, sample(1), OUTCOME_CANCELLED);
	assert_int_equal(decide(f->one, sample(1), OUTCOME_APPROVED, BY_USER, NOON), RECORD_TAKEN);
}

TEST(one_console_decides_automatically_until_it_falls_silent)
{
	struct fixture *f = *state;

	assert_int_equal(decide(f->one, sample(1), OUTCOME_APPROVED, BY_AUTO, NOON), RECORD_DONE);
	assert_int_equal(decide(f->two, sample(1), OUTCOME_APPROVED, BY_RULE, NOON + 1999),
			 RECORD_TAKEN);
	assert_int_equal(decide(f->two, sample(1), OUTCOME_APPROVED, BY_RULE, NOON + 2001),
			 RECORD_DONE);
	confirm(f->two, sample(1), OUTCOME_APPROVED, BY_RULE);
	assert_row(f, 1, "approved rule approved");
}

TEST(a_race_goes_to_the_console_that_won_it_in_any_order)
{
	struct fixture *f = *state;

	for (unsigned i = 0; i < 16; i++) {
		bool person_wins = i & 1;
		bool retracts_first = i & 2;
		enum outcome persons = i & 4 ? OUTCOME_APPROVED : OUTCOME_REJECTED;
		enum outcome outcome = person_wins ? persons : OUTCOME_APPROVED;
		struct store *loser = person_wins ? f->one : f->two;

		decide(f->one, sample(i), OUTCOME_APPROVED, BY_AUTO, NOON);
		assert_int_equal(decide(f->two, sample(i), persons, BY_USER, NOON + 1),
				 RECORD_DONE);
		if (retracts_first) {
			retract(loser, i);
		}
		if (i & 8) {
			settle(loser, sample(i), outcome);
		}
		confirm(person_wins ? f->two : f->one, sample(i), outcome,
			person_wins ? BY_USER : BY_AUTO);
		if (!retracts_first) {
			retract(loser, i);
		}
		assert_row(f, i,
			   !person_wins                  ? "approved auto approved"
			   : persons == OUTCOME_APPROVED ? "approved user approved"
							 : "rejected user rejected");
	}
}

TEST(a_retracted_decision_claims_nothing)
{
	struct fixture *f = *state;

	decide(f->one, sample(1), OUTCOME_APPROVED, BY_USER, NOON);
	retract(f->one, 1);
	assert_row(f, 1, "pending nobody pending");
	settle(f->one, sample(1), OUTCOME_APPROVED);
	assert_row(f, 1, "approved elsewhere pending");

	decide(f->one, of_kind(2, KIND_PLAN), OUTCOME_APPROVED, BY_USER, NOON);
	settle(f->two, of_kind(2, KIND_PLAN), OUTCOME_ANSWERED);
	retract(f->one, 2);
	assert_row(f, 2, "answered elsewhere pending");
}

TEST(an_answer_given_while_the_ledger_was_locked_is_still_the_users)
{
	struct fixture *f = *state;
	struct entry *entry = sample(1);

	entry->intended = entry->outcome = OUTCOME_REJECTED;
	entry->by = BY_USER;
	put(f->one, entry);
	assert_row(f, 1, "rejected user rejected");
}

TEST(what_is_known_survives_a_console_that_knows_less)
{
	struct fixture *f = *state;
	struct entry *full = sample(1);
	struct entry *blind = sample(1);

	full->risk = RISK_HIGH;
	full->verdict = VERDICT_ASK;
	full->model = MODEL_ASKS;
	full->hold = HOLD_DANGER;
	full->access = ACCESS_FULL;
	full->title = xstrdup("修复 '; DROP TABLE entries; --\xc0\x80");
	strlist_add(&full->reasons, "Follows a symlink");
	put(f->one, full);
	str_set(&blind->arguments, NULL);
	str_set(&blind->summary, "bash");
	blind->risk = RISK_UNKNOWN;
	blind->asked_at_ms += MINUTE_MS;
	put(f->two, sample(1));
	put(f->two, blind);

	struct entry *entry = stored(f, 1);
	assert_string_equal(entry->summary, "make test");
	assert_string_equal(entry->title, "修复 '; DROP TABLE entries; --\xc0\x80");
	assert_string_equal(entry->reasons.items[0], "Follows a symlink");
	assert_non_null(entry->arguments);
	assert_true(entry->risk == RISK_HIGH && entry->verdict == VERDICT_ASK);
	assert_true(entry->model == MODEL_ASKS && entry->hold == HOLD_DANGER);
	assert_int_equal(entry->access, ACCESS_FULL);
	assert_int_equal(entry->asked_at_ms, NOON + SECOND_MS);
	entry_free(entry);
}

TEST(a_sweep_closes_only_what_no_longer_waits)
{
	struct fixture *f = *state;
	struct entry *waiting = sample(2);
	struct entry *foreign = sample(3);
	struct strlist keys = {0};

	strlist_add(&keys, waiting->key);
	str_set(&foreign->host, "build-box:3080");
	decide(f->one, sample(1), OUTCOME_APPROVED, BY_USER, NOON);
	put(f->one, waiting);
	put(f->one, foreign);
	settle(f->one, sample(4), OUTCOME_REJECTED);
	put(f->one, sample(60));
	assert_true(store_sweep(f->two, "127.0.0.1:3080", &keys, NULL));
	assert_row(f, 1, "unknown nobody approved");
	assert_row(f, 2, "pending nobody pending");
	assert_row(f, 3, "pending nobody pending");
	assert_row(f, 4, "rejected elsewhere pending");
	assert_row(f, 60, "unknown nobody pending");
	strlist_finish(&keys);
}

static bool claim(struct store *store, int64_t now_ms)
{
	bool won = false;

	assert_true(store_claim(store, "chime", now_ms, 1000, &won, NULL));
	return won;
}

TEST(a_claim_holds_until_it_runs_out_or_is_released)
{
	struct fixture *f = *state;

	assert_true(claim(f->one, NOON));
	assert_true(claim(f->one, NOON));
	assert_false(claim(f->two, NOON + 999));
	assert_true(claim(f->two, NOON + 1000));
	store_release_claims(f->one);
	assert_false(claim(f->one, NOON + 1001));
	store_release_claims(f->two);
	assert_true(claim(f->one, NOON + 1002));
	assert_true(claim(f->two, NOON - HOUR_MS)); /* the clock was set back */
}

TEST(a_claim_for_ever_outlasts_its_holder_until_it_is_pruned)
{
	struct fixture *f = *state;
	int64_t removed = 0;
	bool won = false;

	assert_true(store_claim(f->one, "chime", NOON, NEVER, &won, NULL) && won);
	store_release_claims(f->one);
	assert_false(claim(f->one, NOON + 400 * DAY_MS));
	assert_false(claim(f->two, NOON - DAY_MS));
	assert_true(store_prune(f->two, NOON + 1, &removed, NULL));
	assert_true(claim(f->two, NOON));
}

/* Who a console that only watched says approved it, ten seconds after it was asked. */
static enum decider credited(struct store *store, unsigned number)
{
	struct entry *entry = sample(number);

	settle(store, sample(number), OUTCOME_APPROVED);
	entry->by = BY_ELSEWHERE;
	assert_true(store_credit(store, entry, NULL));
	enum decider by = entry->by;
	entry_free(entry);
	return by;
}

TEST(an_onlooker_names_a_console_only_while_its_answer_is_under_way)
{
	struct fixture *f = *state;

	decide(f->one, sample(1), OUTCOME_APPROVED, BY_RULE, NOON + 10 * SECOND_MS);
	assert_int_equal(credited(f->two, 1), BY_RULE);
	decide(f->one, sample(2), OUTCOME_APPROVED, BY_RULE, NOON - MINUTE_MS);
	assert_int_equal(credited(f->two, 2), BY_NOBODY);
	assert_int_equal(credited(f->two, 3), BY_ELSEWHERE);
}

TEST(a_console_that_dies_keeps_its_decision_and_loses_its_claim)
{
	struct fixture *f = *state;
	int status = 0;

	fixture_clear(f);
	pid_t child = fork();
	if (child == 0) {
		struct store *store = store_open(f->folder, NULL);

		decide(store, sample(1), OUTCOME_APPROVED, BY_USER, NOON + 10 * SECOND_MS);
		_exit(claim(store, NOON) ? 0 : 1);
	}
	waitpid(child, &status, 0);
	assert_int_equal(status, 0);
	f->two = store_open(f->folder, NULL);
	assert_true(claim(f->two, NOON));
	assert_row(f, 1, "pending user approved");
	assert_int_equal(credited(f->two, 1), BY_NOBODY);
	assert_row(f, 1, "approved nobody approved");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LEDGER_TEST(a_decision_with_no_receipt_is_never_credited),
		LEDGER_TEST(a_receipt_credits_its_console_whoever_writes_first),
		LEDGER_TEST(a_real_outcome_is_final_and_unknown_is_not),
		LEDGER_TEST(an_interrupted_request_can_come_back),
		LEDGER_TEST(one_console_decides_automatically_until_it_falls_silent),
		LEDGER_TEST(a_race_goes_to_the_console_that_won_it_in_any_order),
		LEDGER_TEST(a_retracted_decision_claims_nothing),
		LEDGER_TEST(an_answer_given_while_the_ledger_was_locked_is_still_the_users),
		LEDGER_TEST(what_is_known_survives_a_console_that_knows_less),
		LEDGER_TEST(a_sweep_closes_only_what_no_longer_waits),
		LEDGER_TEST(a_claim_holds_until_it_runs_out_or_is_released),
		LEDGER_TEST(a_claim_for_ever_outlasts_its_holder_until_it_is_pruned),
		LEDGER_TEST(an_onlooker_names_a_console_only_while_its_answer_is_under_way),
		LEDGER_TEST(a_console_that_dies_keeps_its_decision_and_loses_its_claim),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
