#include "backends/alert/message.h"

#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/text.h"

enum {
	NAME_BYTES = 60,
};

static const char *const REQUEST_TITLES[] = {
	[KIND_APPROVAL] = N_("DSH needs an approval"),
	[KIND_QUESTION] = N_("DSH has a question"),
	[KIND_PLAN] = N_("DSH has a plan to review"),
	[KIND_SYSTEM] = N_("Answer a prompt on the Mac"),
};

static const char *const OUTCOME_TITLES[] = {
	[OUTCOME_PENDING] = N_("A request was settled"),
	[OUTCOME_APPROVED] = N_("A request was approved"),
	[OUTCOME_REJECTED] = N_("A request was rejected"),
	[OUTCOME_ANSWERED] = N_("A question was answered"),
	[OUTCOME_DISMISSED] = N_("A question was dismissed"),
	[OUTCOME_CANCELLED] = N_("A request was cancelled"),
	[OUTCOME_UNKNOWN] = N_("A request ended, and its outcome is not known"),
};

static const char *const RISK_LINES[] = {
	[RISK_LOW] = N_("Low risk"),           [RISK_MEDIUM] = N_("Medium risk"),
	[RISK_UNKNOWN] = N_("Unknown risk"),   [RISK_HIGH] = N_("High risk"),
	[RISK_CRITICAL] = N_("Critical risk"),
};

static const char *title_of(const struct happening *happening)
{
	const struct entry *entry = happening->entry;
	switch (happening->kind) {
	case HAPPENING_REQUEST:
		return REQUEST_TITLES[entry ? entry->kind : KIND_APPROVAL];
	case HAPPENING_SETTLED:
		return OUTCOME_TITLES[entry ? entry->outcome : OUTCOME_PENDING];
	case HAPPENING_INTERRUPTED:
		return N_("A request was interrupted");
	case HAPPENING_RACE_LOST:
		return N_("Another answer reached DSH first");
	case HAPPENING_TURN_FINISHED:
		return N_("DSH finished a turn");
	case HAPPENING_TURN_FAILED:
		return N_("A turn of DSH failed");
	case HAPPENING_SUBAGENT_STARTED:
		return N_("A subagent started");
	case HAPPENING_SUBAGENT_ENDED:
		return N_("A subagent ended");
	case HAPPENING_LINK_UP:
		return N_("Connected to DSH");
	case HAPPENING_LINK_DOWN:
	case HAPPENING_LINK_LOST:
		return N_("The link to DSH is down");
	case HAPPENING_LOGIN_EXPIRED:
		return N_("The login to DSH has expired");
	case HAPPENING_NOTICE:
		break;
	}
	return N_("dsh-console needs your attention");
}

static void add_part(struct buf *body, const char *separator, const char *text, size_t max_bytes)
{
	if (str_empty(text)) {
		return;
	}
	char *excerpt = text_excerpt(text, max_bytes);
	buf_add_str(body, body->len > 0 ? separator : "");
	text_sanitise(body, excerpt, TEXT_ONE_LINE);
	free(excerpt);
}

/* Whether add_part() leaves every character as it is. */
static bool survives_unchanged(const char *text)
{
	struct buf shown = {0};
	add_part(&shown, "", text, MESSAGE_COMMAND_BYTES);
	bool same = !str_empty(text) && str_equal(buf_str(&shown), text);
	buf_finish(&shown);
	return same;
}

static bool is_safe_to_approve(const struct happening *happening)
{
	const struct entry *entry = happening->entry;
	return happening->shown_whole && !entry->opaque && entry->risk <= RISK_MEDIUM &&
	       survives_unchanged(entry->summary);
}

struct message message_compose(const struct happening *happening, bool details)
{
	const struct entry *entry = happening->entry;
	bool is_approval = entry && entry->kind == KIND_APPROVAL;
	bool waits = is_approval && happening->kind == HAPPENING_REQUEST;
	struct buf body = {0};

	/* The action comes first, since a server that runs out of room drops the last lines. */
	if (details || (entry && entry->kind == KIND_SYSTEM)) {
		add_part(&body, "", entry ? entry->summary : happening->text,
			 MESSAGE_COMMAND_BYTES);
	}
	struct buf facts = {0};
	if (is_approval) {
		add_part(&facts, " · ", tr(RISK_LINES[entry->risk]), NAME_BYTES);
		add_part(&facts, " · ", entry->tool, NAME_BYTES);
	}
	if (waits && entry->access == ACCESS_FULL) {
		add_part(&facts, " · ", tr("wants full access"), NAME_BYTES);
	}
	add_part(&facts, " · ", happening->host, NAME_BYTES);
	add_part(&body, "\n", facts.data, facts.len);
	buf_finish(&facts);
	/* A session's title is made from the user's words, which may well hold a path. */
	if (details) {
		add_part(&body, "\n", happening->title, NAME_BYTES);
		add_part(&body, "\n", waits ? entry->cwd : NULL, MESSAGE_COMMAND_BYTES);
	}
	return (struct message){
		.title = xstrdup(tr(title_of(happening))),
		.body = buf_take(&body),
		.urgent = waits && entry->risk >= RISK_HIGH,
		.offers_reject = details && waits,
		.offers_approve = details && waits && is_safe_to_approve(happening),
	};
}

void message_finish(struct message *message)
{
	free(message->title);
	free(message->body);
	*message = (struct message){0};
}
