/* One call, put to the rules. */
#pragma once

#include "core/policy.h"
#include "core/rule_match.h"

enum {
	/* A call with more parts and paths than this is not searched, and so is in doubt. */
	RULE_MAX_PIECES = 2000,
};

/* Borrows all but `folder` and `reach`. Any string but `tool` may be NULL. */
struct rule_query {
	const struct policy *policy;
	int64_t now_ms;
	const char *tool;
	const struct rating *rating;
	const struct rating *on_disk;     /* what the look at the disk added; may be NULL */
	const struct strlist *diversions; /* as in `struct disk_view`; may be NULL */
	const char *command;              /* its text, when it came with arguments */
	bool is_command;
	const char *host;
	const char *session;
	const char *workspace;
	enum access access;
	char *folder; /* where it starts */
	char *reach;  /* a folder that holds every one that it changes into */
	struct match_place place;
};

void rule_query_for_request(struct rule_query *query, const struct policy *policy,
			    const struct request *request, const struct masker *masker,
			    int64_t now_ms);
void rule_query_for_call(struct rule_query *query, const struct policy *policy, const char *tool,
			 const cJSON *arguments, const struct rating *rating,
			 const struct risk_context *context, const struct masker *masker,
			 int64_t now_ms);
void rule_query_finish(struct rule_query *query);
bool rule_query_is_too_large(const struct rule_query *query);
/* Whether the rule is in force for this host and session. Folder and access are not checked. */
bool rule_query_concerns(const struct rule_query *query, const struct rule *rule);

struct guard_result {
	const struct rule *rule; /* a deny rule before an ask rule; NULL when none applies */
	bool certain;            /* else the call is too unclear to tell, and must be asked about */
};

struct guard_result rule_find_guard(const struct rule_query *query);
/* The first of the allow rules that together cover the whole call, or NULL. */
const struct rule *rule_find_cover(const struct rule_query *query);
/* Whether allow rules cover one part of a command, or one path of another call. */
bool rule_covers_piece(const struct rule_query *query, size_t piece);
