#include "backends/alert/sound.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "backends/alert/sound_file.h"
#include "backends/process.h"
#include "backends/timer.h"
#include "base/i18n.h"

enum {
	CHIME_GAP_MS = 380,
	PLAYER_LIMIT_MS = 20000,
	MAX_PLAYING = 8,
	PULSE_FULL_VOLUME = 65536,
};

enum player {
	PLAYER_AFPLAY,
	PLAYER_PIPEWIRE,
	PLAYER_PULSE,
	PLAYER_ALSA,
	PLAYER_COUNT,
};

static const char *const PLAYER_NAMES[] = {"afplay", "pw-play", "paplay", "aplay"};

/* One chime, on its way from player to player until one of them works. */
struct playing {
	struct sound *sound;
	struct process *process; /* NULL when the slot is free */
	char *file;
	int volume;
	enum player player;
	unsigned tried;
	char *failure;
	bool is_stand_in; /* for a sound that was not found, which stays the news */
};

struct sound {
	uv_loop_t *loop;
	const struct folders *folders;
	struct channel_listener listener;
	struct timer *gap;
	char *file;
	int volume;
	bool is_stand_in;
	int64_t chimes_left;
	enum player player;
	struct playing playing[MAX_PLAYING];
};

static void try_players(struct playing *playing);

static void release(struct playing *playing)
{
	process_stop(playing->process);
	free(playing->file);
	free(playing->failure);
	*playing = (struct playing){0};
}

static void pass_on(struct playing *playing)
{
	playing->player = (playing->player + 1) % PLAYER_COUNT;
	playing->tried++;
}

static void on_player_exit(void *context, const struct process_result *result)
{
	struct playing *playing = context;
	struct sound *sound = playing->sound;
	playing->process = NULL;
	if (result->status == 0 && !result->timed_out) {
		sound->player = playing->player;
		if (!playing->is_stand_in) {
			channel_worked(sound->listener);
		}
		release(playing);
		return;
	}
	if (!playing->failure) {
		playing->failure = channel_exit_text(PLAYER_NAMES[playing->player], result);
	}
	pass_on(playing);
	if (result->timed_out) {
		/* This chime is too late by now. The next one starts with another player. */
		sound->player = playing->player;
		playing->tried = PLAYER_COUNT;
	}
	try_players(playing);
}

static bool is_wav(const char *file)
{
	const char *ending = strrchr(file, '.');
	return ending && strcasecmp(ending, ".wav") == 0;
}

static struct process *start_player(struct playing *playing)
{
	char option[32] = "-q";
	char level[16];
	snprintf(level, sizeof(level), "%d.%02d", playing->volume / 100, playing->volume % 100);
	const char *argv[] = {PLAYER_NAMES[playing->player], option, playing->file, NULL, NULL};
	if (playing->player == PLAYER_AFPLAY) {
		argv[1] = "-v";
		argv[2] = level;
		argv[3] = playing->file;
	} else if (playing->player == PLAYER_PIPEWIRE) {
		snprintf(option, sizeof(option), "--volume=%s", level);
	} else if (playing->player == PLAYER_PULSE) {
		snprintf(option, sizeof(option), "--volume=%d",
			 playing->volume * PULSE_FULL_VOLUME / 100);
	} else if (!is_wav(playing->file)) {
		/* aplay takes a format that it does not know for raw samples, and plays noise. */
		return NULL;
	}
	struct process_options options = {
		.argv = argv,
		.timeout_ms = PLAYER_LIMIT_MS,
		.on_exit = on_player_exit,
		.context = playing,
	};
	return process_start(playing->sound->loop, &options, NULL);
}

static void try_players(struct playing *playing)
{
	for (; playing->tried < PLAYER_COUNT; pass_on(playing)) {
		playing->process = start_player(playing);
		if (playing->process) {
			return;
		}
	}
	if (playing->failure) {
		channel_failed(playing->sound->listener,
			       tr("The chime did not play (%s). Check the audio, or turn "
				  "sound.enabled off."),
			       playing->failure);
	} else {
		channel_failed(
			playing->sound->listener, "%s",
			tr("No sound player was found. Install pw-play, paplay or aplay (WAV "
			   "only), or turn sound.enabled off."));
	}
	release(playing);
}

static void play_next(void *context)
{
	struct sound *sound = context;
	sound->chimes_left--;
	timer_set(sound->gap, sound->chimes_left > 0 ? CHIME_GAP_MS : NEVER);
	for (size_t i = 0; i < MAX_PLAYING; i++) {
		if (!sound->playing[i].process) {
			sound->playing[i] = (struct playing){.sound = sound,
							     .file = xstrdup(sound->file),
							     .volume = sound->volume,
							     .player = sound->player,
							     .is_stand_in = sound->is_stand_in};
			try_players(&sound->playing[i]);
			return;
		}
	}
}

void sound_play(struct sound *sound, enum chime_sound which, bool single,
		const struct settings *settings)
{
	const struct {
		const char *chosen;
		const char *own;
	} names[] = {
		[SOUND_APPROVAL] = {settings->sound.approval, "approval"},
		[SOUND_HIGH_RISK] = {settings->sound.high_risk, "high-risk"},
		[SOUND_QUESTION] = {settings->sound.question, "question"},
		[SOUND_FINISHED] = {settings->sound.finished, "finished"},
	};
	struct error error = {0};
	sound_silence(sound);
	free(sound->file);
	sound->file = sound_file_find(str_or(names[which].chosen, names[which].own), sound->folders,
				      &error);
	sound->is_stand_in = !sound->file;
	if (sound->is_stand_in) {
		/* A mistyped name must not cost the alert. */
		channel_failed(sound->listener, "%s", error.message);
		sound->file = sound_file_find(names[which].own, sound->folders, NULL);
	}
	if (sound->file) {
		sound->volume = (int)settings->sound.volume;
		sound->chimes_left = single ? 1 : settings->sound.chimes;
		play_next(sound);
	}
}

void sound_silence(struct sound *sound)
{
	timer_set(sound->gap, NEVER);
}

const char *sound_player_name(const struct sound *sound)
{
	return PLAYER_NAMES[sound->player];
}

struct sound *sound_new(uv_loop_t *loop, const struct folders *folders,
			struct channel_listener listener)
{
	struct sound *sound = xmalloc(sizeof(*sound));
	*sound = (struct sound){.loop = loop, .folders = folders, .listener = listener};
	sound->gap = timer_new(loop, play_next, sound);
	return sound;
}

void sound_free(struct sound *sound)
{
	for (size_t i = 0; i < MAX_PLAYING; i++) {
		release(&sound->playing[i]);
	}
	timer_free(sound->gap);
	free(sound->file);
	free(sound);
}
