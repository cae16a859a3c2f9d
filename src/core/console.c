#include "core/console.h"

#include <stdlib.h>
#include <string.h>

#include "core/step.h"

struct console *console_new(enum console_role role, const struct settings *settings,
			    const struct policy *policy, const struct hash_key *mask_key)
{
	struct console *console = xcalloc(1, sizeof(*console));
	console->role = role;
	console->settings = settings;
	console->policy = policy;
	console->masker = (struct masker){.key = *mask_key, .options = &settings->risk};
	console->deadline_ms = NEVER;
	return console;
}

static void release_requests(struct request_list *list)
{
	for (size_t i = 0; i < list->count; i++) {
		request_unref(list->items[i]);
	}
	free(list->items);
}

void console_free(struct console *console)
{
	if (console == NULL) {
		return;
	}
	name_index_finish(&console->index.by_key);
	name_index_finish(&console->index.by_wire_id);
	name_index_finish(&console->index.by_session);
	release_requests(&console->queue);
	release_requests(&console->closing);
	for (size_t i = 0; i < console->hosts.count; i++) {
		host_free(console->hosts.items[i]);
	}
	free(console->hosts.items);
	strlist_finish(&console->own_folders);
	free(console->notice.text);
	free(console->alarm.text);
	free(console->ledger_failure);
	free(console->commands.failure);
	free(console);
}

struct host *console_add_host(struct console *console, const char *key, const char *name)
{
	struct host *host = xcalloc(1, sizeof(*host));
	host->index = console->hosts.count;
	host->key = xstrdup(key);
	host->name = xstrdup(name);
	host->retry_at_ms = NEVER;
	host->down_since_ms = NEVER;
	LIST_PUSH(&console->hosts, host);
	return host;
}

struct effect *step_effect(struct step *step, enum effect_kind kind, struct request *request)
{
	const struct effect effect = {
		.kind = kind,
		.request = request == NULL ? NULL : request_ref(request),
	};
	LIST_PUSH(step->out, effect);
	return &step->out->items[step->out->count - 1];
}

void step_ledger_effect(struct step *step, enum effect_kind kind, struct request *request)
{
	step_effect(step, kind, request)->entry =
		entry_from_request(request, &step->console->masker);
	request->unsaved = false;
}

void step_touch(struct step *step, struct request *request)
{
	request->revision++;
	step->console->revision++;
}

/* The wire id of the request that a host's event is about, or NULL. */
static const char *wire_id_of(const struct event *event)
{
	switch (event->kind) {
	case EVENT_EVIDENCE:
		return event->evidence.wire_id;
	case EVENT_CONTEXT:
	case EVENT_WITHDRAWN:
		return event->wire_id;
	case EVENT_TIMED:
		return event->timed.wire_id;
	case EVENT_CLOSED:
		return event->closed.wire_id;
	case EVENT_REPLIED:
		return event->replied.wire_id;
	default:
		return NULL;
	}
}

static const char *key_of(const struct event *event)
{
	switch (event->kind) {
	case EVENT_RECORDED:
		return event->recorded.key;
	case EVENT_LOOKED:
		return event->looked.key;
	case EVENT_TYPING:
		return event->typing.key;
	default:
		return NULL;
	}
}

static void on_request_event(struct step *step, struct request *request, const struct event *event)
{
	switch (event->kind) {
	case EVENT_EVIDENCE:
		queue_evidence(step, request, &event->evidence);
		break;
	case EVENT_CONTEXT:
		queue_context(step, request);
		break;
	case EVENT_TIMED:
		queue_timed(step, request, event->timed.remaining_ms);
		break;
	case EVENT_WITHDRAWN:
		queue_withdraw(step, request);
		break;
	case EVENT_CLOSED:
		queue_closed(step, request, &event->closed);
		break;
	case EVENT_REPLIED:
		decide_replied(step, request, &event->replied);
		break;
	case EVENT_RECORDED:
		decide_recorded(step, request, event);
		break;
	case EVENT_LOOKED:
		review_looked(step, request, event);
		break;
	case EVENT_TYPING:
		review_typing(step, request, event->typing.active);
		break;
	default:
		break;
	}
}

static void on_host_event(struct step *step, struct host *host, const struct event *event)
{
	switch (event->kind) {
	case EVENT_LINK:
		hosts_link(step, host, &event->link);
		break;
	case EVENT_SYNCED:
		hosts_synced(step, host);
		break;
	case EVENT_HOST_FACTS:
		hosts_facts(step, host, &event->facts);
		break;
	case EVENT_SESSION:
		hosts_session(step, host, &event->session);
		break;
	case EVENT_SESSIONS_LISTED:
		host->listed = true;
		step->console->revision++;
		break;
	case EVENT_USER_MESSAGE:
		hosts_user_message(step, host, event->message.session, event->message.text);
		break;
	case EVENT_TOOL_CALLED:
		hosts_tool_called(step, host, &event->call);
		break;
	case EVENT_SEARCHED:
		hosts_searched(step, host, event->searched.session, event->searched.whole);
		break;
	case EVENT_OPENED:
		queue_opened(step, host, &event->opened);
		break;
	case EVENT_HOST_DECIDED:
		queue_host_decided(step, host, &event->host_decided);
		break;
	case EVENT_TURN_ENDED:
		hosts_turn_ended(step, host, &event->turn);
		break;
	case EVENT_COMMAND:
		hosts_command(step, host, &event->command);
		break;
	default:
		break;
	}
}

static void on_console_event(struct step *step, const struct event *event)
{
	switch (event->kind) {
	case EVENT_COMMAND_DONE:
		hosts_command_done(step, &event->command_done);
		break;
	case EVENT_LEDGER:
		decide_ledger(step, event->failure);
		break;
	case EVENT_VERDICT:
		review_verdict(step, &event->verdict);
		break;
	case EVENT_SYSTEM_PROMPT:
		queue_system_prompt(step, event->system_prompt.id, event->system_prompt.label);
		break;
	case EVENT_NOTICE:
		alerts_notice(step, event->notice.level, "%s", event->notice.text);
		break;
	case EVENT_DECIDE:
		decide_by_user(step, &event->decide);
		break;
	case EVENT_SNOOZE:
		alerts_snooze(step, event->snooze.key, event->snooze.duration_ms);
		break;
	case EVENT_ACKNOWLEDGE:
		queue_acknowledge(step, event->key);
		break;
	case EVENT_KEY_PRESSED:
		step->console->cadence.quiet_until_ms = step->now.steady_ms + CADENCE_KEY_QUIET_MS;
		break;
	case EVENT_BACKLOG:
		review_backlog(step, event->accepted);
		break;
	default:
		break;
	}
}

/* Does all whose time has come, whatever the event was, and works out when to wake next. */
static void catch_up(struct step *step)
{
	struct console *console = step->console;
	const struct instant now = step->now;
	if (now.wall_ms >= console->policy_expiry_ms) {
		console->policy_expiry_ms = policy_next_expiry_ms(console->policy, now.wall_ms);
		console->revision++;
		review_all(step, NULL, NULL);
	}
	int64_t due_ms = console->policy_expiry_ms == NEVER
				 ? NEVER
				 : now.steady_ms + (console->policy_expiry_ms - now.wall_ms);
	size_t backlog = 0;
	for (size_t i = 0; i < console->queue.count; i++) {
		struct request *request = console->queue.items[i];
		if (now.steady_ms >= request->review_at_ms) {
			review_request(step, request);
		}
		due_ms = MIN(due_ms, request->review_at_ms);
		backlog += request->backlog == BACKLOG_ASKING && request_waits(request) &&
			   request->host->synced;
	}
	console->revision += backlog != console->backlog_question;
	console->backlog_question = backlog;
	const int64_t hosts_due_ms = hosts_check(step);
	const int64_t alerts_due_ms = alerts_check(step);
	console->deadline_ms = MIN(due_ms, MIN(hosts_due_ms, alerts_due_ms));
}

void console_take(struct console *console, const struct event *event, struct instant now,
		  struct effects *out)
{
	struct step step = {.console = console, .now = now, .out = out};
	struct host *host =
		event->host < console->hosts.count ? console->hosts.items[event->host] : NULL;
	struct request *request = wire_id_of(event) != NULL
					  ? queue_by_wire_id(console, host, wire_id_of(event))
					  : queue_by_key(console, key_of(event));
	if (request != NULL) {
		request_ref(request);
		on_request_event(&step, request, event);
		request_unref(request);
	} else if (host != NULL) {
		on_host_event(&step, host, event);
	}
	on_console_event(&step, event);
}

void console_step(struct console *console, const struct event *event, struct instant now,
		  struct effects *out)
{
	console_take(console, event, now, out);
	catch_up(&(struct step){.console = console, .now = now, .out = out});
}

int64_t console_deadline_ms(const struct console *console)
{
	return console->deadline_ms;
}

/* Whoever sets a bypass has been told that it covers what waits. */
static bool bypass_was_set(const struct policy *before, const struct policy *after,
			   const char *session, int64_t now_ms)
{
	const struct mode_setting *was = policy_mode_setting(before, session, now_ms);
	const struct mode_setting *is = policy_mode_setting(after, session, now_ms);
	return !before->in_doubt && is != NULL && mode_is_bypass(is->mode) &&
	       (was == NULL || was->mode != is->mode || was->expires_at_ms != is->expires_at_ms);
}

void console_configure(struct console *console, const struct settings *settings,
		       const struct policy *policy, struct instant now, struct effects *out)
{
	const bool timeout_changed =
		settings->timeout.after_ms != console->settings->timeout.after_ms;
	for (size_t i = 0; i < console->queue.count; i++) {
		struct request *request = console->queue.items[i];
		if (request->session != NULL &&
		    bypass_was_set(console->policy, policy, request->session->id, now.wall_ms)) {
			request->backlog = BACKLOG_NO;
		}
		if (timeout_changed) {
			request->timeout_at_ms = NEVER;
			request->timeout_left_ms = 0;
		}
	}
	console->settings = settings;
	console->policy = policy;
	console->masker.options = &settings->risk;
	console->policy_expiry_ms = now.wall_ms;
	struct step step = {.console = console, .now = now, .out = out};
	catch_up(&step);
}
