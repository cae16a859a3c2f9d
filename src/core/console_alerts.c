/* Telling people: notices, happenings, and the cadence of alerts. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/step.h"

#define INFO_SHOWN_MS (4 * SECOND_MS)
#define WARNING_SHOWN_MS (10 * SECOND_MS)
/* Long enough for every console to have seen the same thing. */
#define CLAIM_MS (20 * SECOND_MS)
/* How late the console that plays the reminders may be before another takes over. */
#define REMINDER_GRACE_MS (2 * SECOND_MS)

static void chime(struct step *step, enum chime_sound sound, bool single, const char *purpose,
		  const char *subject, int64_t claim_ms)
{
	step_effect(step, EFFECT_CHIME, NULL)->chime = (struct chime){
		.sound = sound,
		.single = single,
		.claim = xasprintf("%s:%s", purpose, subject),
		.claim_ms = claim_ms,
	};
}

static bool wants_alert(const struct settings *settings, enum happening_kind kind,
			const struct request *request)
{
	if (!settings->alerts.enabled) {
		return false;
	}
	switch (kind) {
	case HAPPENING_REQUEST:
		return request->kind == KIND_SYSTEM ||
		       (request->kind == KIND_APPROVAL ? settings->alerts.on.approval
						       : settings->alerts.on.question);
	case HAPPENING_SETTLED:
		return settings->alerts.on.result && request->announced &&
		       request->kind != KIND_SYSTEM && request->by != BY_RULE &&
		       request->by != BY_AUTO && request->by != BY_BYPASS;
	case HAPPENING_RACE_LOST:
		return true;
	case HAPPENING_TURN_FINISHED:
		return settings->alerts.on.turn_finished;
	case HAPPENING_TURN_FAILED:
		return settings->alerts.on.turn_failed;
	case HAPPENING_SUBAGENT_STARTED:
	case HAPPENING_SUBAGENT_ENDED:
		return settings->alerts.on.subagent;
	case HAPPENING_LINK_LOST:
		return settings->alerts.on.link_lost;
	case HAPPENING_LOGIN_EXPIRED:
		return settings->alerts.on.login_expired;
	default:
		return false;
	}
}

/* Takes the happening's strings. A request's own alerts come from the cadence. */
static void announce(struct step *step, const struct happening *happening, struct entry *entry)
{
	struct effect *effect = step_effect(step, EFFECT_ANNOUNCE, NULL);
	effect->happening = *happening;
	effect->happening.entry = effect->entry = entry;
	const enum happening_kind kind = happening->kind;
	if (happening->alerts && kind != HAPPENING_REQUEST) {
		const bool trouble = kind == HAPPENING_RACE_LOST || kind == HAPPENING_TURN_FAILED ||
				     kind == HAPPENING_LINK_LOST || kind == HAPPENING_LOGIN_EXPIRED;
		chime(step, trouble ? SOUND_HIGH_RISK : SOUND_FINISHED, kind != HAPPENING_RACE_LOST,
		      "sound", happening->identity, CLAIM_MS);
	}
}

/* True only for a short command with nothing set beside it that changes what it does. */
static bool is_shown_whole(const struct request *request, const struct entry *entry)
{
	const char *command = request_command(request);
	return command != NULL && str_equal(command, entry->summary) && !request->ambiguous &&
	       json_get(request->arguments, "workdir") == NULL &&
	       !json_true(request->arguments, "run_in_background");
}

void alerts_about_request(struct step *step, enum happening_kind kind, struct request *request)
{
	if (step->console->role == ROLE_COMMAND) {
		return;
	}
	struct entry *entry = entry_from_request(request, &step->console->masker);
	struct happening happening = {
		.kind = kind,
		.alerts = wants_alert(step->console->settings, kind, request),
		.shown_whole = is_shown_whole(request, entry),
		.action_revision = request->action_revision,
		.host = xstrdup(entry->host),
		.session = xstrdup(entry->session),
		.title = xstrdup(entry->title),
		.text = xstrdup(entry->summary),
	};
	const char *const parts[] = {happening_name(kind), request->key};
	hash_strings(parts, ARRAY_LEN(parts), happening.identity);
	announce(step, &happening, entry);
}

void alerts_about_host(struct step *step, enum happening_kind kind, const struct host *host,
		       const struct session *session, int64_t occasion, const char *text)
{
	const struct console *console = step->console;
	if (console->role == ROLE_COMMAND) {
		return;
	}
	struct happening happening = {
		.kind = kind,
		.alerts = wants_alert(console->settings, kind, NULL),
		.host = host == NULL ? NULL : xstrdup(host->key),
		.session = session == NULL ? NULL : xstrdup(session->id),
		.title = session == NULL ? NULL : mask_text(&console->masker, session->title),
		.text = mask_text(&console->masker, text),
	};
	char number[24];
	snprintf(number, sizeof(number), "%" PRId64, occasion);
	const char *const parts[] = {happening_name(kind), happening.host, happening.session,
				     number};
	hash_strings(parts, ARRAY_LEN(parts), happening.identity);
	announce(step, &happening, NULL);
}

void alerts_notice(struct step *step, enum notice_level level, const char *format, ...)
{
	struct console *console = step->console;
	struct notice *notice = level == NOTICE_ALARM ? &console->alarm : &console->notice;
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	free(notice->text);
	*notice = (struct notice){
		.level = level,
		.text = text,
		.until_ms =
			level == NOTICE_ALARM
				? NEVER
				: step->now.steady_ms +
					  (level == NOTICE_INFO ? INFO_SHOWN_MS : WARNING_SHOWN_MS),
		.serial = notice->serial + 1,
	};
	console->revision++;
	if (level != NOTICE_INFO) {
		alerts_about_host(step, HAPPENING_NOTICE, NULL, NULL, notice->serial, text);
	}
}

void alerts_snooze(struct step *step, const char *key, int64_t duration_ms)
{
	struct console *console = step->console;
	const int64_t until_ms = duration_ms == NEVER ? NEVER
				 : duration_ms > 0    ? step->now.steady_ms + duration_ms
						      : 0;
	if (key == NULL) {
		console->snoozed_until_ms = until_ms;
		console->revision++;
	}
	for (size_t i = 0; i < console->queue.count; i++) {
		struct request *request = console->queue.items[i];
		if (key == NULL ? until_ms == 0 : strcmp(request->key, key) == 0) {
			request->snoozed_until_ms = until_ms;
			step_touch(step, request);
		}
	}
}

/* The requests that call for a person now. */
struct callers {
	const struct request *oldest;
	const struct request *loudest;
	const struct request *arrival;
	int64_t wake_ms; /* the next end of a snooze */
};

static enum chime_sound sound_of(const struct request *request)
{
	if (request->kind != KIND_APPROVAL) {
		return SOUND_QUESTION;
	}
	return request->rating.level >= RISK_HIGH ? SOUND_HIGH_RISK : SOUND_APPROVAL;
}

static bool still_snoozed(struct step *step, int64_t *until_ms, int64_t *wake_ms)
{
	if (*until_ms > step->now.steady_ms) {
		*wake_ms = MIN(*wake_ms, *until_ms);
		return true;
	}
	step->console->revision += *until_ms != 0;
	*until_ms = 0;
	return false;
}

static struct callers find_callers(struct step *step)
{
	struct console *console = step->console;
	struct callers callers = {.wake_ms = NEVER};
	if (still_snoozed(step, &console->snoozed_until_ms, &callers.wake_ms)) {
		return callers;
	}
	for (size_t i = 0; i < console->queue.count; i++) {
		struct request *request = console->queue.items[i];
		if (!request->needs_person || !request_waits(request) || request->stale ||
		    still_snoozed(step, &request->snoozed_until_ms, &callers.wake_ms)) {
			continue;
		}
		const bool is_new = !request->announced;
		if (is_new) {
			request->announced = true;
			alerts_about_request(step, HAPPENING_REQUEST, request);
		}
		if (!wants_alert(console->settings, HAPPENING_REQUEST, request)) {
			continue;
		}
		callers.arrival = is_new ? request : callers.arrival;
		callers.oldest = callers.oldest == NULL ? request : callers.oldest;
		if (callers.loudest == NULL || sound_of(request) == SOUND_HIGH_RISK) {
			callers.loudest = request;
		}
	}
	return callers;
}

static void keep_cadence(struct step *step, const struct callers *callers)
{
	const struct settings *settings = step->console->settings;
	struct cadence *cadence = &step->console->cadence;
	const int64_t now_ms = step->now.steady_ms;
	const bool starts = !cadence->running;
	if (starts) {
		cadence->running = true;
		cadence->started_ms = now_ms;
		cadence->next_ms = now_ms + cadence_next_offset_ms(settings, -1);
		step->console->revision++;
	}
	if (now_ms >= cadence->next_ms) {
		const int64_t offset_ms =
			cadence_next_offset_ms(settings, now_ms - cadence->started_ms);
		cadence->next_ms = offset_ms == NEVER ? NEVER : cadence->started_ms + offset_ms;
		step->console->revision++;
		if ((starts && callers->arrival != NULL) || now_ms >= cadence->quiet_until_ms) {
			cadence->last_alert_ms = now_ms;
			chime(step, sound_of(callers->loudest), false, "cadence",
			      callers->oldest->key,
			      offset_ms == NEVER ? CLAIM_MS
						 : cadence->next_ms - now_ms + REMINDER_GRACE_MS);
		}
	} else if (!starts && callers->arrival != NULL &&
		   now_ms - cadence->last_alert_ms >= CADENCE_ARRIVAL_GAP_MS) {
		cadence->last_alert_ms = now_ms;
		chime(step, sound_of(callers->arrival), true, "arrival", callers->arrival->key,
		      CLAIM_MS);
	}
}

int64_t alerts_check(struct step *step)
{
	struct console *console = step->console;
	if (console->role == ROLE_COMMAND) {
		return NEVER;
	}
	const struct callers callers = find_callers(step);
	if (callers.oldest != NULL && callers.loudest != NULL) {
		keep_cadence(step, &callers);
	} else if (console->cadence.running) {
		console->cadence.running = false;
		console->revision++;
		step_effect(step, EFFECT_SILENCE, NULL);
	}
	if (console->notice.text != NULL && step->now.steady_ms >= console->notice.until_ms) {
		str_set(&console->notice.text, NULL);
		console->revision++;
	}
	const int64_t notice_ms = console->notice.text == NULL ? NEVER : console->notice.until_ms;
	const int64_t alert_ms = console->cadence.running ? console->cadence.next_ms : NEVER;
	return MIN(callers.wake_ms, MIN(notice_ms, alert_ms));
}
