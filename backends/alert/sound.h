/* Chimes, through the platform's player. */
#pragma once

#include <uv.h>

#include "backends/alert/channel.h"

struct sound;

struct sound *sound_new(uv_loop_t *loop, const struct folders *folders,
			struct channel_listener listener);
void sound_free(struct sound *sound);
/* Replaces what is left of an earlier burst. Reads the settings only during the call. */
void sound_play(struct sound *sound, enum chime_sound which, bool single,
		const struct settings *settings);
/* Drops the chimes that have not begun. */
void sound_silence(struct sound *sound);
/* The program that last played. */
const char *sound_player_name(const struct sound *sound);
