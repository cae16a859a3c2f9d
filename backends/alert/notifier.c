#include "backends/alert/notifier.h"

#include <stdlib.h>

#include "backends/alert/desktop.h"
#include "backends/alert/hook.h"
#include "backends/alert/macos.h"
#include "backends/alert/sound.h"
#include "backends/alert/trace.h"
#include "backends/timer.h"
#include "base/i18n.h"

enum channel {
	CHANNEL_SOUND,
	CHANNEL_DESKTOP,
	CHANNEL_HOOK,
	CHANNEL_MACOS,
	CHANNEL_TRACE,
	CHANNEL_COUNT,
};

struct health {
	struct event_sink sink;
	bool reported; /* until the settings change, which may be the cure or a new cause */
};

struct notifier {
	const struct settings *settings;
	const struct folders *folders;
	struct arbiter arbiter;
	struct health health[CHANNEL_COUNT];
	struct sound *sound;
	struct desktop *desktop;
	struct hook *hook;
	struct macos *macos;
};

static void warn(struct event_sink sink, const char *text)
{
	struct event event = {.kind = EVENT_NOTICE, .notice = {NOTICE_WARNING, text}};
	sink.emit(sink.context, &event);
}

static void on_attempt(void *context, const char *failure)
{
	struct health *health = context;
	if (failure && !health->reported) {
		health->reported = true;
		warn(health->sink, failure);
	}
}

static struct channel_listener listener_for(struct notifier *notifier, enum channel channel)
{
	return (struct channel_listener){on_attempt, &notifier->health[channel]};
}

/* Takes the record. */
static void trace(struct notifier *notifier, cJSON *record)
{
	char *path = channel_resolve_file(notifier->settings->trace_file, notifier->folders);
	struct error error = {0};
	if (!trace_append(path, record, &error)) {
		on_attempt(&notifier->health[CHANNEL_TRACE], error.message);
	}
	free(path);
	cJSON_Delete(record);
}

static bool wants_desktop(const struct settings *settings)
{
	return settings->alerts.enabled && settings->desktop.enabled;
}

bool notifier_is_audible(const struct settings *settings)
{
	return settings->alerts.enabled && settings->sound.enabled && settings->sound.volume > 0 &&
	       !channel_over_ssh();
}

static void configure(void *self, const struct settings *settings)
{
	struct notifier *notifier = self;
	notifier->settings = settings;
	for (size_t i = 0; i < CHANNEL_COUNT; i++) {
		notifier->health[i].reported = false;
	}
	if (!notifier_is_audible(settings)) {
		sound_silence(notifier->sound);
	}
	if (!wants_desktop(settings)) {
		desktop_withdraw(notifier->desktop, NULL);
	}
	hook_configure(notifier->hook, settings);
	macos_configure(notifier->macos, settings);
}

static void chime(void *self, enum chime_sound sound, bool single)
{
	struct notifier *notifier = self;
	if (!notifier_is_audible(notifier->settings)) {
		/* Alerts first ask whether they would be heard, so this is the user's wish. */
		warn(notifier->health[CHANNEL_SOUND].sink,
		     channel_over_ssh()
			     ? tr("No sound is played over SSH. The terminal's bell rings instead.")
			     : tr("Sound is off: see alerts.enabled, sound.enabled and "
				  "sound.volume."));
		return;
	}
	sound_play(notifier->sound, sound, single, notifier->settings);
	if (!str_empty(notifier->settings->trace_file)) {
		cJSON *record = cJSON_CreateObject();
		json_add_string(record, "event", "chime");
		json_add_string(record, "at", timestamp_text(timer_wall_ms()).text);
		trace(notifier, record);
	}
}

static void silence(void *self)
{
	struct notifier *notifier = self;
	sound_silence(notifier->sound);
}

static void show_on_desktop(struct notifier *notifier, const struct happening *happening)
{
	char *claim = channel_claim_name("desktop", happening);
	if (notifier->arbiter.claim(notifier->arbiter.context, claim,
				    channel_claim_ms(happening))) {
		desktop_show(notifier->desktop, happening, notifier->settings);
	}
	free(claim);
}

static void announce(void *self, const struct happening *happening)
{
	struct notifier *notifier = self;
	if (!str_empty(notifier->settings->trace_file)) {
		trace(notifier, happening_to_json(happening, timer_wall_ms()));
	}
	if (channel_ended_key(happening)) {
		desktop_withdraw(notifier->desktop, channel_ended_key(happening));
	}
	if (happening->alerts && wants_desktop(notifier->settings) && !desktop_absence()) {
		show_on_desktop(notifier, happening);
	}
	hook_announce(notifier->hook, happening);
}

static void close_notifier(void *self)
{
	struct notifier *notifier = self;
	sound_free(notifier->sound);
	desktop_free(notifier->desktop);
	hook_free(notifier->hook);
	macos_free(notifier->macos);
	free(notifier);
}

struct notifier_port notifier_new(uv_loop_t *loop, struct event_sink sink, struct arbiter arbiter,
				  const struct folders *folders)
{
	static const struct notifier_ops ops = {
		.configure = configure,
		.chime = chime,
		.silence = silence,
		.announce = announce,
		.close = close_notifier,
	};
	struct notifier *notifier = xmalloc(sizeof(*notifier));
	*notifier = (struct notifier){.folders = folders, .arbiter = arbiter};
	for (size_t i = 0; i < CHANNEL_COUNT; i++) {
		notifier->health[i].sink = sink;
	}
	notifier->sound = sound_new(loop, folders, listener_for(notifier, CHANNEL_SOUND));
	notifier->desktop = desktop_new(loop, sink, listener_for(notifier, CHANNEL_DESKTOP));
	notifier->hook = hook_new(loop, folders, arbiter, listener_for(notifier, CHANNEL_HOOK));
	notifier->macos = macos_new(loop, sink, listener_for(notifier, CHANNEL_MACOS));
	return (struct notifier_port){&ops, notifier};
}
