/* What hosts say about themselves and their sessions. */
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/path.h"
#include "base/text.h"
#include "core/step.h"

#define LINK_LOST_AFTER_MS (30 * SECOND_MS)
#define MAX_SUBAGENT_DEPTH 16

static void link_dropped(struct step *step, struct host *host)
{
	host->synced = false;
	host->down_since_ms = step->now.steady_ms;
	for (size_t i = 0; i < host->sessions.count; i++) {
		host->sessions.items[i]->log_search = LOG_RECENT;
	}
	for (size_t i = 0; i < step->console->queue.count; i++) {
		struct request *request = step->console->queue.items[i];
		if (request->host == host && !request->withdrawn) {
			request->stale = true;
			/* Time in which nobody could answer does not count against them. */
			request->timeout_at_ms = NEVER;
			step_touch(step, request);
		}
	}
}

static void announce_trouble(struct step *step, struct host *host, enum happening_kind kind)
{
	char *text = xasprintf("%s%s%s", str_or(host->cause, ""),
			       str_empty(host->cure) ? "" : " · ", str_or(host->cure, ""));
	alerts_about_host(step, kind, host, NULL, 0, text);
	free(text);
}

void hosts_link(struct step *step, struct host *host, const struct link_event *link)
{
	const bool was_up = host->state == LINK_UP;
	const bool new_cause = link->cause != NULL && !str_equal(host->cause, link->cause);
	const bool had_login = host->login_expires_at_ms != 0 || link->login_expires_at_ms != 0;
	host->state = link->state;
	host->retry_at_ms = link->state == LINK_UP || link->retry_in_ms == NEVER
				    ? NEVER
				    : step->now.steady_ms + link->retry_in_ms;
	/* A new attempt keeps the last cause on show. */
	if (link->state != LINK_CONNECTING || link->cause != NULL) {
		str_set(&host->cause, link->cause);
		str_set(&host->cure, link->cure);
	}
	step->console->revision++;
	if (link->state == LINK_UP) {
		host->login_warned &= host->login_expires_at_ms == link->login_expires_at_ms;
		host->login_expires_at_ms = link->login_expires_at_ms;
		str_set(&host->generation, link->generation);
		host->was_up = true;
		host->down_since_ms = NEVER;
		host->loss_announced = false;
		if (!was_up) {
			alerts_about_host(step, HAPPENING_LINK_UP, host, NULL, 0, link->generation);
		}
		return;
	}
	if (was_up) {
		link_dropped(step, host);
	}
	if (link->state == LINK_LOGIN_NEEDED && had_login && !host->loss_announced) {
		host->loss_announced = true;
		announce_trouble(step, host, HAPPENING_LOGIN_EXPIRED);
	} else if (was_up || new_cause) {
		announce_trouble(step, host, HAPPENING_LINK_DOWN);
	}
}

void hosts_synced(struct step *step, struct host *host)
{
	host->synced = host->state == LINK_UP;
	host->was_synced |= host->synced;
	step->console->revision++;
}

/* The new revision also voids a look that is under way. */
static void look_again(struct step *step, struct request *request)
{
	if (request->look != LOOK_NOT_STARTED) {
		request->action_revision++;
		request->look = request->look == LOOK_DONE ? LOOK_NOT_STARTED : LOOK_RUNNING;
	}
	step_touch(step, request);
}

void hosts_facts(struct step *step, struct host *host, const struct facts_event *facts)
{
	if (facts->default_model != NULL) {
		str_set(&host->default_model, facts->default_model);
	}
	if (facts->plugin_mode != NULL) {
		str_set(&host->plugin_mode, facts->plugin_mode);
	}
	if (facts->presets != NULL) {
		presets_finish(&host->presets);
		for (size_t i = 0; i < facts->presets->count; i++) {
			const struct preset *given = &facts->presets->items[i];
			const struct preset copy = {xstrdup(given->value), xstrdup(given->name),
						    xstrdup(given->description)};
			LIST_PUSH(&host->presets, copy);
		}
	}
	step->console->revision++;
	if (facts->home != NULL && !str_equal(host->home, facts->home)) {
		str_set(&host->home, facts->home);
		queue_visit(step, host, NULL, look_again);
		review_all(step, host, NULL);
	}
}

static bool exposes(const struct console *console, const struct session *session)
{
	bool found = false;
	for (size_t i = 0; i < console->own_folders.count; i++) {
		found = found || path_contains(session->cwd, console->own_folders.items[i]);
	}
	return found && session->host->may_be_local && (session->live || session->running);
}

static void update_exposure(struct console *console, const struct session *changed)
{
	if (exposes(console, changed)) {
		console->exposing_session = changed;
	} else if (console->exposing_session == changed) {
		console->exposing_session = NULL;
		for (size_t h = 0; h < console->hosts.count; h++) {
			const struct host *host = console->hosts.items[h];
			for (size_t i = 0; i < host->sessions.count; i++) {
				if (exposes(console, host->sessions.items[i])) {
					console->exposing_session = host->sessions.items[i];
				}
			}
		}
	}
}

static bool update_text(char **slot, const char *text)
{
	const bool changed = text != NULL && !str_equal(*slot, text);
	if (changed) {
		str_set(slot, text);
	}
	return changed;
}

static bool update_flag(bool *flag, enum tristate value)
{
	const bool changed = value != TRI_UNCHANGED && *flag != (value == TRI_YES);
	*flag ^= changed;
	return changed;
}

void hosts_session(struct step *step, struct host *host, const struct session_event *change)
{
	struct session *session = host_ensure_session(host, change->id);
	const bool moved = session_set_cwd(session, change->cwd);
	bool concerns_requests = moved;
	concerns_requests |= update_text(&session->title, change->title);
	concerns_requests |= update_text(&session->preset, change->preset);
	bool changed = concerns_requests || change->updated_at_ms > session->updated_at_ms;
	changed |= update_text(&session->parent_id, change->parent_id);
	changed |= update_text(&session->plugin_mode, change->plugin_mode);
	changed |= update_flag(&session->subagent, change->subagent);
	changed |= update_flag(&session->running, change->running);
	changed |= update_flag(&session->live, change->live);
	if (!changed) {
		return;
	}
	session->updated_at_ms = MAX(session->updated_at_ms, change->updated_at_ms);
	step->console->revision++;
	update_exposure(step->console, session);
	if (session->subagent && session->running != session->announced_running) {
		session->announced_running = session->running;
		if (host->listed) {
			alerts_about_host(step,
					  session->running ? HAPPENING_SUBAGENT_STARTED
							   : HAPPENING_SUBAGENT_ENDED,
					  host, session, 0, NULL);
		}
	}
	if (moved) {
		queue_visit(step, host, session, look_again);
	}
	if (concerns_requests) {
		review_all(step, host, session);
	}
}

void hosts_user_message(struct step *step, struct host *host, const char *session, const char *text)
{
	if (!str_starts(text, CONSOLE_MESSAGE_PREFIX)) {
		step->console->revision +=
			update_text(&host_ensure_session(host, session)->user_message, text);
	}
}

/* Until its context is in, more calls follow, and the context has it rated again. */
static void review_if_in_context(struct step *step, struct request *request)
{
	if (request->has_context) {
		review_rating(step, request);
	}
}

/* What a subagent writes, the agents above it have written. */
static void note_written(struct step *step, struct session *session, const struct rating *rating)
{
	for (int depth = 0; session != NULL && depth < MAX_SUBAGENT_DEPTH; depth++) {
		bool is_news = false;
		for (size_t i = 0; i < rating->paths.count; i++) {
			const struct touched_path *touched = &rating->paths.items[i];
			is_news |=
				touched->authored && session_note_written(session, touched->path);
		}
		if (is_news) {
			queue_visit(step, session->host, session, review_if_in_context);
		}
		session =
			session->subagent ? host_session(session->host, session->parent_id) : NULL;
	}
}

void hosts_tool_called(struct step *step, struct host *host, const struct call_event *call)
{
	struct session *session = host_ensure_session(host, call->session);
	const char *text = str_or(call->arguments, "");
	struct json_report report;
	cJSON *arguments = json_parse(text, strlen(text), &report);
	const struct risk_context context = {.workspace = session->cwd, .home = host->home};
	struct rating rating = {0};
	risk_rate_call(str_or(call->tool, ""), arguments, &context, &rating);
	note_written(step, session, &rating);
	if (!call->past || session->activity == NULL) {
		char *summary = call_summary(
			call->tool, cJSON_IsObject(arguments) ? arguments : NULL, host->home);
		free(session->activity);
		session->activity = xasprintf("%s  %s", str_or(call->tool, "?"), summary);
		free(summary);
		step->console->revision++;
	}
	rating_finish(&rating);
	cJSON_Delete(arguments);
}

void hosts_searched(struct step *step, struct host *host, const char *session, bool whole)
{
	struct session *searched = host_ensure_session(host, session);
	searched->log_search = whole ? LOG_WHOLE : LOG_INCOMPLETE;
	review_all(step, host, searched);
}

void hosts_turn_ended(struct step *step, struct host *host, const struct turn_event *turn)
{
	struct session *session = host_ensure_session(host, turn->session);
	str_set(&session->activity, NULL);
	step->console->revision++;
	/* Somebody stopped these, or the host did as it went down: neither is news. */
	if (session->subagent || str_equal(turn->reason, "aborted") ||
	    str_equal(turn->reason, "interrupted")) {
		return;
	}
	if (str_equal(turn->reason, "completed")) {
		alerts_about_host(step, HAPPENING_TURN_FINISHED, host, session, turn->seq, NULL);
		return;
	}
	const char *cause = str_or(turn->message, str_or(turn->reason, "?"));
	alerts_about_host(step, HAPPENING_TURN_FAILED, host, session, turn->seq, cause);
	if (step->console->role == ROLE_DASHBOARD) {
		alerts_notice(step, NOTICE_WARNING, tr("A turn failed in %s: %s"),
			      session_label(session), cause);
	}
}

void hosts_command(struct step *step, struct host *host, const struct host_command *command)
{
	const char *failure = NULL;
	if (host->state != LINK_UP) {
		failure = tr("the host is not connected; try again once it is");
	} else if (command->kind != COMMAND_STOP && text_is_blank(command->text)) {
		failure = tr("there is nothing to send");
	}
	if (failure != NULL) {
		const struct command_done_event done = {command->kind, command->session, failure};
		hosts_command_done(step, &done);
		return;
	}
	struct effect *effect = step_effect(step, EFFECT_COMMAND, NULL);
	effect->host = host->index;
	effect->command = command->kind;
	effect->session = xstrdup(command->session);
	effect->text = xstrdup(command->text);
}

void hosts_command_done(struct step *step, const struct command_done_event *done)
{
	static const struct {
		const char *worked;
		const char *failed;
	} texts[] = {
		[COMMAND_STOP] = {N_("Turn stopped. Background jobs keep running."),
				  N_("The turn was not stopped: %s")},
		[COMMAND_MESSAGE] = {N_("Message sent"), N_("The message was not sent: %s")},
		[COMMAND_PRESET] = {N_("Preset switched. Waiting requests still wait."),
				    N_("The preset was not switched: %s")},
	};
	step->console->commands.count++;
	str_set(&step->console->commands.failure, done->failure);
	if (done->failure == NULL) {
		alerts_notice(step, NOTICE_INFO, "%s", tr(texts[done->kind].worked));
	} else {
		alerts_notice(step, NOTICE_WARNING, tr(texts[done->kind].failed), done->failure);
	}
}

static int64_t check_loss(struct step *step, struct host *host)
{
	if (host->down_since_ms == NEVER || host->loss_announced) {
		return NEVER;
	}
	if (step->now.steady_ms < host->down_since_ms + LINK_LOST_AFTER_MS) {
		return host->down_since_ms + LINK_LOST_AFTER_MS;
	}
	host->loss_announced = true;
	announce_trouble(step, host, HAPPENING_LINK_LOST);
	return NEVER;
}

static int64_t check_login(struct step *step, struct host *host)
{
	if (host->state != LINK_UP || host->login_expires_at_ms == 0 || host->login_warned) {
		return NEVER;
	}
	const int64_t left_ms = host->login_expires_at_ms - step->now.wall_ms;
	if (left_ms > LOGIN_WARNING_MS) {
		return step->now.steady_ms + left_ms - LOGIN_WARNING_MS;
	}
	host->login_warned = true;
	alerts_notice(
		step, NOTICE_WARNING,
		tr("The login to %s expires in %s. To renew it, run dsh-console login with the "
		   "URL that dsh web prints."),
		host->name, duration_text(left_ms).text);
	return NEVER;
}

int64_t hosts_check(struct step *step)
{
	int64_t due_ms = NEVER;
	for (size_t i = 0; i < step->console->hosts.count; i++) {
		const int64_t loss_ms = check_loss(step, step->console->hosts.items[i]);
		const int64_t login_ms = check_login(step, step->console->hosts.items[i]);
		due_ms = MIN(due_ms, MIN(loss_ms, login_ms));
	}
	return due_ms;
}
