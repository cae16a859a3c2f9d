/* A console with one host that is up, a hand-wound clock, and the effects that it has asked for. */
#pragma once

#include "core/console.h"
#include "tests/unit/unit.h"

#define SESSION "session-1"
#define ESCALATION "escalate sandbox to danger-full-access: it needs to"

struct fixture {
	struct settings *settings;
	struct policy *policy;
	struct console *console;
	struct effects effects;
	struct instant now;
	struct request_list held;
};

/* The host has not finished its replay. */
struct fixture *fixture_connecting(enum console_role role);
struct fixture *fixture_new(enum console_role role);
void fixture_free(struct fixture *f);

void send_event(struct fixture *f, struct event event);
#define SEND(f, ...) send_event((f), (struct event){__VA_ARGS__})
/* Moves the clock, and stops at each deadline on the way. */
void wait_ms(struct fixture *f, int64_t ms);
void set_link(struct fixture *f, enum link_state state);
void set_mode(struct fixture *f, enum mode mode);
void add_rule(struct fixture *f, enum rule_effect effect, const char *pattern);

/* The requests that these return live as long as the fixture. */
struct request *open_call(struct fixture *f, const char *id, const char *tool,
			  const char *arguments);
struct request *open_command(struct fixture *f, const char *id, const char *command);
struct request *open_questions(struct fixture *f, const char *id, const char *json);

void decide(struct fixture *f, struct request *request, enum decision decision, const char *reason);
void recorded(struct fixture *f, struct request *request, enum record_result result);
void replied(struct fixture *f, struct request *request, enum reply_result result);
void closed(struct fixture *f, struct request *request, enum outcome outcome);

size_t count_effects(const struct fixture *f, enum effect_kind kind);
/* Fails the test when there is none. */
const struct effect *last_effect(const struct fixture *f, enum effect_kind kind);
size_t count_alerts(const struct fixture *f, enum happening_kind kind);
