/*
 * Finds the few rules that could apply, at a cost that does not grow with their number. Each rule
 * is filed under the literal text that its pattern starts with, and a search tries every prefix of
 * the text in hand. What it offers may not match, so the visitor checks.
 */
#pragma once

#include "core/policy.h"
#include "core/rule_match.h"

struct rule_visitor {
	/* `position` is the rule's place in the policy's list. True: it needs no more of this key.
	 */
	bool (*visit)(void *context, size_t position, const struct pattern *pattern);
	void *context;
};

/* Allow rules and guards (deny and ask rules) are filed apart. */
enum rule_side {
	SIDE_ALLOW,
	SIDE_GUARD,
};

struct rule_index *rule_index_new(void);
void rule_index_free(struct rule_index *index);
/* Files the policy's next rule, whose pattern has been checked. */
void rule_index_add(struct rule_index *index, const struct rule *rule);

bool rule_index_has(const struct rule_index *index, enum rule_side side);
void rule_index_by_tool(const struct rule_index *index, enum rule_side side, const char *tool,
			const struct rule_visitor *visitor);
void rule_index_by_path(const struct rule_index *index, enum rule_side side, const char *path,
			const struct match_place *place, const struct rule_visitor *visitor);
/* Guards of what lies under a path, which may have wildcards. */
void rule_index_below_path(const struct rule_index *index, const char *path,
			   const struct match_place *place, const struct rule_visitor *visitor);
void rule_index_allowing(const struct rule_index *index, const struct strlist *words,
			 const struct rule_visitor *visitor);
/* Guards of the command that starts at word number `first`. */
void rule_index_guarding(const struct rule_index *index, const struct strlist *words, size_t first,
			 const struct rule_visitor *visitor);
/* Guards of this program, whatever its arguments. */
void rule_index_guarding_program(const struct rule_index *index, const char *program,
				 const struct rule_visitor *visitor);
/* Guards that are bound to this session or to none. */
void rule_index_guarding_session(const struct rule_index *index, const char *session,
				 const struct rule_visitor *visitor);
