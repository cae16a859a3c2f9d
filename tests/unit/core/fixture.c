#include "fixture.h"

void send_event(struct fixture *f, struct event event)
{
	console_step(f->console, &event, f->now, &f->effects);
}

void wait_ms(struct fixture *f, int64_t ms)
{
	const int64_t end_ms = f->now.steady_ms + ms;
	while (f->now.steady_ms < end_ms) {
		const int64_t deadline_ms = console_deadline_ms(f->console);
		assert_true(deadline_ms > f->now.steady_ms);
		const int64_t step_ms = MIN(deadline_ms, end_ms) - f->now.steady_ms;
		f->now.steady_ms += step_ms;
		f->now.wall_ms += step_ms;
		if (f->now.steady_ms == deadline_ms) {
			SEND(f, .kind = EVENT_DEADLINE);
		}
	}
}

void set_link(struct fixture *f, enum link_state state)
{
	SEND(f, .kind = EVENT_LINK, .link = {.state = state, .retry_in_ms = NEVER});
}

struct fixture *fixture_connecting(enum console_role role)
{
	struct fixture *f = xcalloc(1, sizeof(*f));
	f->settings = settings_new();
	f->policy = policy_new();
	f->now = (struct instant){1000000, 1798895045678};
	f->console = console_new(role, f->settings, f->policy, &(struct hash_key){{1}});
	console_add_host(f->console, "127.0.0.1:3080", "local");
	set_link(f, LINK_UP);
	SEND(f, .kind = EVENT_HOST_FACTS, .facts = {.home = "/home/dev"});
	SEND(f, .kind = EVENT_SESSION,
	     .session = {.id = SESSION, .cwd = "/home/dev/app", .preset = "workspace-write"});
	return f;
}

struct fixture *fixture_new(enum console_role role)
{
	struct fixture *f = fixture_connecting(role);
	SEND(f, .kind = EVENT_SYNCED);
	return f;
}

void fixture_free(struct fixture *f)
{
	for (size_t i = 0; i < f->held.count; i++) {
		request_unref(f->held.items[i]);
	}
	free(f->held.items);
	effects_finish(&f->effects);
	console_free(f->console);
	policy_free(f->policy);
	settings_free(f->settings);
	free(f);
}

static void change_policy(struct fixture *f, struct policy_change change)
{
	cJSON *json = policy_to_json(f->policy);
	struct policy *next = policy_from_json(json, NULL);
	cJSON_Delete(json);
	assert_true(policy_apply(next, &change, &f->console->masker, f->now.wall_ms, NULL));
	console_configure(f->console, f->settings, next, f->now, &f->effects);
	policy_free(f->policy);
	f->policy = next;
}

void set_mode(struct fixture *f, enum mode mode)
{
	change_policy(f, (struct policy_change){.kind = POLICY_SET_MODE, .mode = {.mode = mode}});
}

void add_rule(struct fixture *f, enum rule_effect effect, const char *pattern)
{
	const struct rule rule = {
		.effect = effect, .pattern = (char *)pattern, .max_access = ACCESS_FULL};
	change_policy(f, (struct policy_change){.kind = POLICY_ADD_RULE, .rule = rule});
}

static struct request *open_request(struct fixture *f, struct opened_event opened)
{
	opened.session = SESSION;
	SEND(f, .kind = EVENT_OPENED, .opened = opened);
	char key[HASH_HEX_BYTES];
	request_key(SESSION, opened.wire_id, key);
	struct request *request = console_request(f->console, key);
	assert_non_null(request);
	LIST_PUSH(&f->held, request_ref(request));
	SEND(f, .kind = EVENT_CONTEXT, .wire_id = opened.wire_id);
	return request;
}

struct request *open_call(struct fixture *f, const char *id, const char *tool,
			  const char *arguments)
{
	return open_request(f, (struct opened_event){.wire_id = id,
						     .tool = tool,
						     .reason = ESCALATION,
						     .arguments = arguments});
}

struct request *open_command(struct fixture *f, const char *id, const char *command)
{
	cJSON *json = cJSON_CreateObject();
	json_add_string(json, "command", command);
	char *arguments = json_print(json);
	struct request *request = open_call(f, id, "bash", arguments);
	free(arguments);
	cJSON_Delete(json);
	return request;
}

struct request *open_questions(struct fixture *f, const char *id, const char *json)
{
	cJSON *questions = json_parse(json, strlen(json), NULL);
	struct request *request = open_request(
		f,
		(struct opened_event){.wire_id = id, .is_question = true, .questions = questions});
	cJSON_Delete(questions);
	return request;
}

void decide(struct fixture *f, struct request *request, enum decision decision, const char *reason)
{
	SEND(f, .kind = EVENT_DECIDE,
	     .decide = {request->key, request->action_revision, decision, .reason = reason});
}

void recorded(struct fixture *f, struct request *request, enum record_result result)
{
	SEND(f, .kind = EVENT_RECORDED, .recorded = {request->key, result, "disk full", MODE_ASK});
}

void replied(struct fixture *f, struct request *request, enum reply_result result)
{
	SEND(f, .kind = EVENT_REPLIED, .replied = {.wire_id = request->wire_id, .result = result});
}

void closed(struct fixture *f, struct request *request, enum outcome outcome)
{
	SEND(f, .kind = EVENT_CLOSED, .closed = {.wire_id = request->wire_id, .outcome = outcome});
}

size_t count_effects(const struct fixture *f, enum effect_kind kind)
{
	size_t count = 0;
	for (size_t i = 0; i < f->effects.count; i++) {
		count += f->effects.items[i].kind == kind;
	}
	return count;
}

const struct effect *last_effect(const struct fixture *f, enum effect_kind kind)
{
	assert_int_not_equal(count_effects(f, kind), 0);
	size_t i = f->effects.count - 1;
	while (f->effects.items[i].kind != kind) {
		i--;
	}
	return &f->effects.items[i];
}

size_t count_alerts(const struct fixture *f, enum happening_kind kind)
{
	size_t count = 0;
	for (size_t i = 0; i < f->effects.count; i++) {
		const struct effect *effect = &f->effects.items[i];
		count += effect->kind == EFFECT_ANNOUNCE && effect->happening.kind == kind &&
			 effect->happening.alerts;
	}
	return count;
}
