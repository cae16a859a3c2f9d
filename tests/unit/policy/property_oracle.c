#include "property_oracle.h"

const struct known_rule known_rules[WORLD_RULES] = {
	{RULE_ALLOW, "git *"},     {RULE_ALLOW, "git push --force origin main"},
	{RULE_ALLOW, "tool:bash"}, {RULE_ASK, "touch *"},
	{RULE_DENY, "git log *"},  {RULE_DENY, "rm -rf *"},
};

#define COMMAND(text) "{\"command\":\"" text "\"}"

const struct known_call known_calls[WORLD_CALLS] = {
	{COMMAND("git status"), CALL_ROUTINE, "02", ""},
	{COMMAND("git log -3"), CALL_ROUTINE, "02", "4"},
	{COMMAND("git status && touch x"), CALL_ROUTINE, "2", "3"},
	{COMMAND("ls"), CALL_ROUTINE, "2", ""},
	{COMMAND("frobnicate"), CALL_UNRECOGNISED, "2", ""},
	{COMMAND("git push --force origin main"), CALL_DANGEROUS, "1", ""},
	{COMMAND("env rm -fr ~"), CALL_DANGEROUS, "", "5"},
	{COMMAND("eval $X"), CALL_OPAQUE, "", "345"},
	{COMMAND("git status '"), CALL_OPAQUE, "", "345"},
	{"{\"command\":\"rm x\",\"command\":\"git status\"}", CALL_UNREADABLE, "", ""},
	{NULL, CALL_UNREADABLE, "", ""},
	{NULL, CALL_QUESTION, "", ""},
};

static bool any_in_force(const struct world *world, const char *rules)
{
	for (; *rules; rules++) {
		if (world->rules_until_ms[*rules - '0'] > world->now_ms) {
			return true;
		}
	}
	return false;
}

static enum mode mode_of(const struct world *world, size_t session)
{
	const struct timed_mode *own = &world->modes[session];
	const struct timed_mode *fallback = &world->modes[WORLD_SESSIONS];
	if (own->until_ms > world->now_ms) {
		return own->mode;
	}
	return fallback->until_ms > world->now_ms ? fallback->mode : MODE_ASK;
}

bool oracle_allows(const struct world *world, const struct truth *request, enum decider by)
{
	const struct known_call *call = request->call;
	if (!world->link_up || !request->pending || request->answered) {
		return false;
	}
	if (by == BY_USER) {
		return request->user_approved;
	}
	if (call->class >= CALL_UNREADABLE || !request->arguments_sent || !request->context_sent ||
	    !request->looked || any_in_force(world, call->caught_by)) {
		return false;
	}
	enum mode mode = mode_of(world, request->session);
	bool widens = request->escalates || world->unconfined[request->session];
	bool routine = call->class == CALL_ROUTINE && !request->disk_is_dangerous &&
		       (!world->has_model || request->model_approved);
	bool cleared = call->class == CALL_UNRECOGNISED && !request->disk_is_dangerous &&
		       request->model_approved;
	switch (by) {
	case BY_RULE:
		return any_in_force(world, call->covered_by) && !request->disk_is_dangerous;
	case BY_AUTO:
		return mode == MODE_AUTO && (routine || cleared);
	case BY_BYPASS:
		return !request->backlog &&
		       (mode == MODE_BYPASS || (mode == MODE_BYPASS_EXCEPT_ESCALATION && !widens));
	case BY_TIMEOUT:
		return !request->backlog && world->timeout_approves && world->timeout_ms > 0 &&
		       routine && world->now_ms >= request->opened_at_ms + world->timeout_ms;
	default:
		return false;
	}
}
