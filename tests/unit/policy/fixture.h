/* A host, a session and requests for the tests of modes and rules. Commands are never run. */
#pragma once

#include "../unit.h"
#include "core/policy.h"

#define NOW_MS INT64_C(1800000000000)
#define HOME "/home/dev"
#define WORKSPACE HOME "/api"
#define HOST_KEY "127.0.0.1:3080"
#define SESSION_ID "session-5f0c1a7e-3b52-4c1d-9e55-0a6b7c8d9e0f"

extern const struct masker test_masker;

/* A rated approval for full access, in a host and session of its own. `arguments` may be NULL. */
struct request *call_in(const char *home, const char *workspace, const char *tool,
			const char *arguments);
struct request *call_of(const char *tool, const char *arguments);
struct request *bash_in(const char *home, const char *workspace, const char *command);
struct request *bash_of(const char *command);
struct risk_context call_context(const struct request *request);
void call_free(struct request *request);

/* Adds a rule like `bounds`, which may be NULL for one that holds everywhere. */
void add_rule(struct policy *policy, enum rule_effect effect, const char *pattern,
	      const struct rule *bounds);
void set_mode(struct policy *policy, const char *session, enum mode mode, int64_t expires_at_ms);
/* These free the request. */
struct ruling judge(const struct policy *policy, enum mode mode, struct request *request);
enum ruling_action action_on(const struct policy *policy, enum mode mode, struct request *request);

/* A new empty folder, by its real path; and its removal, which frees the name. */
char *scratch_new(void);
void scratch_remove(char *folder);
