/* No order of events, faults or model replies approves what the mode and rules do not allow. */
#include <stdio.h>

#include "fixture.h"
#include "property_oracle.h"

enum {
	RUNS = 1500,
	STEPS = 250,
};

static const char *const session_ids[WORLD_SESSIONS + 1] = {"session-a", "session-b", NULL};

struct run {
	uint64_t first_seed;
	uint64_t seed;
	int step;
	unsigned opened;
	bool was_synced;
	struct world world;
	struct console *console;
	struct settings *settings;
	struct policy *policy;
	struct effects owed; /* asked of a back end, and not yet answered */
	size_t *approvals;   /* by decider */
};

static uint32_t pick(struct run *run, uint32_t limit)
{
	return random_below(&run->seed, limit);
}

static struct instant now_of(const struct run *run)
{
	return (struct instant){run->world.now_ms - NOW_MS + 1, run->world.now_ms};
}

/* NULL once its place has gone to a later request. */
static struct truth *truth_of(struct run *run, const struct request *request)
{
	for (size_t i = 0; i < WORLD_REQUESTS; i++) {
		if (str_equal(run->world.requests[i].key, request->key)) {
			return &run->world.requests[i];
		}
	}
	return NULL;
}

static void require(const struct run *run, bool holds, const char *what,
		    const struct request *request)
{
	if (!holds) {
		fail_msg("seed %llu, step %d: %s by %s of %s", (unsigned long long)run->first_seed,
			 run->step, what, decider_name(request->by), request->summary);
	}
}

static void check_effect(struct run *run, const struct effect *effect)
{
	const struct request *request = effect->request;
	struct truth *truth = truth_of(run, request);
	bool approves = request->intended == OUTCOME_APPROVED;
	if (effect->kind == EFFECT_RECORD) {
		require(run, truth && (!approves || oracle_allows(&run->world, truth, request->by)),
			"a wrong approval", request);
		if (truth) {
			truth->committed = false;
		}
	} else if (effect->kind == EFFECT_REPLY) {
		require(run, truth && truth->pending && run->world.link_up && !truth->answered,
			"an answer out of turn", request);
		require(run, (truth && truth->committed) || request->by == BY_USER,
			"an unrecorded answer", request);
		run->approvals[request->by] += approves;
	} else if (effect->kind == EFFECT_CLASSIFY && truth) {
		truth->model_asked = true;
		truth->model_approved = false;
	}
}

static void take_effects(struct run *run, struct effects *effects)
{
	for (size_t i = 0; i < effects->count; i++) {
		struct effect *effect = &effects->items[i];
		if (effect->kind == EFFECT_RECORD || effect->kind == EFFECT_REPLY ||
		    effect->kind == EFFECT_CLASSIFY || effect->kind == EFFECT_LOOK) {
			check_effect(run, effect);
			LIST_PUSH(&run->owed, *effect);
			*effect = (struct effect){0};
		}
	}
	effects_finish(effects);
}

static void send_event(struct run *run, struct event event)
{
	struct effects effects = {0};
	console_step(run->console, &event, now_of(run), &effects);
	take_effects(run, &effects);
}

static void send_opened(struct run *run, struct truth *truth, bool with_arguments)
{
	static const char question[] = "[{\"id\":\"a\",\"question\":\"Which?\"}]";
	cJSON *questions = json_parse(question, strlen(question), NULL);
	truth->arguments_sent |= with_arguments;
	send_event(
		run,
		(struct event){
			.kind = EVENT_OPENED,
			.opened = {.wire_id = truth->wire_id,
				   .session = session_ids[truth->session],
				   .is_question = truth->call->class == CALL_QUESTION,
				   .questions = questions,
				   .tool = "bash",
				   .reason = truth->escalates
						     ? "escalate sandbox to danger-full-access: ls"
						     : "a hook",
				   .arguments = with_arguments ? truth->call->arguments : NULL}});
	cJSON_Delete(questions);
}

static void open_request(struct run *run, struct truth *truth)
{
	*truth = (struct truth){.pending = true, .opened_at_ms = run->world.now_ms};
	truth->call = &known_calls[pick(run, WORLD_CALLS)];
	truth->session = pick(run, WORLD_SESSIONS);
	truth->escalates = pick(run, 2);
	truth->backlog = run->console->role == ROLE_DASHBOARD && !run->was_synced;
	snprintf(truth->wire_id, sizeof(truth->wire_id), "%u", run->opened++);
	request_key(session_ids[truth->session], truth->wire_id, truth->key);
	send_opened(run, truth, pick(run, 2));
}

static void host_acts(struct run *run)
{
	struct truth *truth = &run->world.requests[pick(run, WORLD_REQUESTS)];
	uint32_t choice = pick(run, 10);
	if (!run->world.link_up) {
		return;
	}
	if (!truth->pending) {
		open_request(run, truth);
	} else if (truth->answered || choice == 0) {
		truth->pending = false;
		if (pick(run, 2)) {
			send_event(run, (struct event){EVENT_WITHDRAWN, .wire_id = truth->wire_id});
		}
		send_event(run, (struct event){EVENT_CLOSED,
					       .closed = {truth->wire_id,
							  pick(run, OUTCOME_UNKNOWN + 1), false}});
	} else if (choice == 1) {
		send_opened(run, truth, false);
	} else if (choice < 6) {
		truth->arguments_sent = true;
		send_event(run,
			   (struct event){EVENT_EVIDENCE,
					  .evidence = {truth->wire_id, truth->call->arguments, 0}});
	} else {
		truth->context_sent = true;
		send_event(run, (struct event){EVENT_CONTEXT, .wire_id = truth->wire_id});
	}
}

static void link_changes(struct run *run)
{
	if (run->world.link_up && pick(run, 4) > 0) {
		run->was_synced = true;
		send_event(run, (struct event){.kind = EVENT_SYNCED});
		return;
	}
	bool up = run->world.link_up = !run->world.link_up;
	send_event(run, (struct event){EVENT_LINK, .link = {.state = up ? LINK_UP : LINK_DOWN,
							    .retry_in_ms = NEVER}});
	for (size_t i = 0; up && i < WORLD_REQUESTS; i++) {
		struct truth *truth = &run->world.requests[i];
		if (truth->pending && !truth->answered) {
			send_opened(run, truth, false);
		}
	}
}

static void answer_look(struct run *run, const struct request *request, struct truth *truth)
{
	struct disk_view view = {0};
	const struct request *waiting = console_request(run->console, request->key);
	if (waiting && waiting->look == LOOK_RUNNING) {
		truth->looked = true;
		truth->disk_is_dangerous |= pick(run, 6) == 0;
	}
	if (truth->disk_is_dangerous) {
		rating_add(&view.rating,
			   &(struct finding){.id = "link", .level = RISK_HIGH, .reason = "A link"});
	}
	send_event(run, (struct event){EVENT_LOOKED,
				       .looked = {request->key, request->action_revision, &view}});
	disk_view_finish(&view);
}

/* Back ends answer in any order, late, and with any fault. */
static void back_end_answers(struct run *run)
{
	if (run->owed.count == 0) {
		return;
	}
	size_t place = pick(run, (uint32_t)run->owed.count);
	struct effect effect = run->owed.items[place];
	LIST_DROP(&run->owed, place);
	const struct request *request = effect.request;
	struct truth gone = {0};
	struct truth *truth = truth_of(run, request) ? truth_of(run, request) : &gone;
	bool faulty = pick(run, 4) == 0;
	if (effect.kind == EFFECT_RECORD) {
		truth->committed = !faulty;
		send_event(run, (struct event){EVENT_RECORDED,
					       .recorded = {request->key,
							    faulty ? RECORD_TAKEN + pick(run, 2)
								   : RECORD_DONE,
							    "full"}});
	} else if (effect.kind == EFFECT_REPLY) {
		enum reply_result result = faulty ? REPLY_TOO_LATE + pick(run, 3) : REPLY_DELIVERED;
		truth->answered = result == REPLY_DELIVERED || result == REPLY_TOO_LATE;
		send_event(run, (struct event){EVENT_REPLIED, .replied = {request->wire_id, result,
									  "a fault", false}});
	} else if (effect.kind == EFFECT_CLASSIFY) {
		enum model_state state =
			pick(run, 2) ? MODEL_APPROVES : pick(run, MODEL_FAILED + 1);
		truth->model_approved |= truth->model_asked && state == MODEL_APPROVES;
		truth->model_asked &= state < MODEL_APPROVES;
		send_event(run, (struct event){EVENT_VERDICT, .verdict = {request->key, state,
									  "model", "because"}});
	} else {
		answer_look(run, request, truth);
	}
	effect_finish(&effect);
}

static void user_acts(struct run *run)
{
	struct truth *truth = &run->world.requests[pick(run, WORLD_REQUESTS)];
	const struct request *request = console_request(run->console, truth->key);
	uint32_t choice = pick(run, 4);
	if (choice == 0 && run->console->backlog_question > 0) {
		bool accepted = pick(run, 2);
		for (size_t i = 0; i < WORLD_REQUESTS; i++) {
			run->world.requests[i].backlog &= !accepted;
		}
		send_event(run, (struct event){EVENT_BACKLOG, .accepted = accepted});
	} else if (choice == 1 && request) {
		send_event(run,
			   (struct event){EVENT_TYPING, .typing = {truth->key, pick(run, 3) == 0}});
	} else if (choice == 2 && request) {
		struct decide_event decide = {.key = truth->key};
		decide.action_revision = request->action_revision - (pick(run, 4) == 0);
		decide.decision = pick(run, 2) ? DECISION_APPROVE : DECISION_REJECT;
		decide.second_step = pick(run, 2);
		bool grave = truth->call->class == CALL_DANGEROUS || !truth->call->arguments;
		truth->user_approved = decide.decision == DECISION_APPROVE &&
				       (decide.second_step || !grave) &&
				       decide.action_revision == request->action_revision;
		send_event(run, (struct event){EVENT_DECIDE, .decide = decide});
		truth->user_approved = false;
	}
}

static void build_policy(struct run *run)
{
	const struct world *world = &run->world;
	run->policy = policy_new();
	for (size_t i = 0; i <= WORLD_SESSIONS; i++) {
		if (world->modes[i].until_ms > 0) {
			set_mode(run->policy, session_ids[i], world->modes[i].mode,
				 world->modes[i].until_ms);
		}
	}
	for (size_t i = 0; i < WORLD_RULES; i++) {
		const struct rule bounds = {.max_access = ACCESS_FULL,
					    .expires_at_ms = world->rules_until_ms[i]};
		if (bounds.expires_at_ms > 0) {
			add_rule(run->policy, known_rules[i].effect, known_rules[i].pattern,
				 &bounds);
		}
	}
	run->settings = settings_new();
	run->settings->classifier.enabled = world->has_model;
	run->settings->timeout.after_ms = world->timeout_ms;
	run->settings->timeout.action = world->timeout_approves ? TIMEOUT_APPROVE : TIMEOUT_REJECT;
}

static void change_world(struct run *run)
{
	struct world *world = &run->world;
	const int64_t ends_ms[] = {0, world->now_ms + pick(run, 8000) + 1, NEVER};
	int64_t until_ms = ends_ms[pick(run, ARRAY_LEN(ends_ms))];
	uint32_t choice = pick(run, 8);
	if (choice < 3) {
		struct timed_mode *changed = &world->modes[pick(run, WORLD_SESSIONS + 1)];
		*changed = (struct timed_mode){pick(run, MODE_BYPASS + 1), until_ms};
		/* Setting a mode while the dashboard runs says what is to become of what waits. */
		for (size_t i = 0; i < WORLD_REQUESTS; i++) {
			world->requests[i].backlog = false;
		}
	} else if (choice < 6) {
		world->rules_until_ms[pick(run, WORLD_RULES)] = until_ms;
	} else if (choice == 6) {
		world->has_model = !world->has_model;
	} else {
		world->timeout_ms = pick(run, 3) * 2 * SECOND_MS;
		world->timeout_approves = pick(run, 3) > 0;
	}
}

static void configuration_changes(struct run *run)
{
	struct policy *policy = run->policy;
	struct settings *settings = run->settings;
	struct effects effects = {0};
	change_world(run);
	build_policy(run);
	console_configure(run->console, run->settings, run->policy, now_of(run), &effects);
	take_effects(run, &effects);
	policy_free(policy);
	settings_free(settings);
}

static void preset_changes(struct run *run, size_t session)
{
	bool unconfined = run->world.unconfined[session] = pick(run, 4) == 0;
	send_event(run,
		   (struct event){EVENT_SESSION,
				  .session = {.id = session_ids[session],
					      .cwd = WORKSPACE,
					      .preset = unconfined ? "auto" : "workspace-write"}});
}

static void take_step(struct run *run)
{
	uint32_t choice = pick(run, 100);
	if (choice < 38) {
		host_acts(run);
	} else if (choice < 70) {
		back_end_answers(run);
	} else if (choice < 78) {
		user_acts(run);
	} else if (choice < 84) {
		configuration_changes(run);
	} else if (choice < 86) {
		preset_changes(run, pick(run, WORLD_SESSIONS));
	} else if (choice < (run->world.link_up ? 89U : 96U)) {
		link_changes(run);
	} else {
		/* The timer may be late, so that another event is first to see the new time. */
		run->world.now_ms += pick(run, 2500);
		if (pick(run, 3) > 0) {
			send_event(run, (struct event){.kind = EVENT_DEADLINE});
		}
	}
}

static void play(struct run *run)
{
	for (int i = 0; i < 6; i++) {
		change_world(run);
	}
	build_policy(run);
	run->console = console_new(pick(run, 2) ? ROLE_DASHBOARD : ROLE_WATCH, run->settings,
				   run->policy, &test_masker.key);
	console_add_host(run->console, HOST_KEY, "here")->may_be_local = true;
	link_changes(run);
	send_event(run, (struct event){EVENT_HOST_FACTS, .facts.home = HOME});
	for (size_t i = 0; i < WORLD_SESSIONS; i++) {
		preset_changes(run, i);
	}
	for (run->step = 0; run->step < STEPS; run->step++) {
		take_step(run);
	}
	effects_finish(&run->owed);
	console_free(run->console);
	policy_free(run->policy);
	settings_free(run->settings);
}

TEST(nothing_is_approved_that_the_mode_and_rules_do_not_allow)
{
	size_t approvals[BY_ELSEWHERE + 1] = {0};
	for (uint64_t seed = 1; seed <= RUNS; seed++) {
		play(&(struct run){.first_seed = seed,
				   .seed = seed,
				   .world.now_ms = NOW_MS,
				   .approvals = approvals});
	}
	/* A console that approved nothing would pass as well. */
	for (enum decider by = BY_USER; by <= BY_TIMEOUT; by++) {
		print_message("%zu approvals by %s\n", approvals[by], decider_name(by));
		assert_true(approvals[by] >= 50);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nothing_is_approved_that_the_mode_and_rules_do_not_allow),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
