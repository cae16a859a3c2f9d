/* All that the console can ask the outside to do. */
#pragma once

#include "core/entry.h"
#include "core/event.h"

enum effect_kind {
	EFFECT_STORE,    /* entry: its evidence, and its outcome once it has one */
	EFFECT_RECORD,   /* request, entry: commit the decision, then report EVENT_RECORDED */
	EFFECT_RETRACT,  /* entry: the recorded decision had no effect */
	EFFECT_REPLY,    /* request */
	EFFECT_TOLD,     /* request: its session's agent has heard of `told_mode` */
	EFFECT_COMMAND,  /* host, command */
	EFFECT_HOLD,     /* request: tell the host whether the user is typing */
	EFFECT_CLASSIFY, /* request */
	EFFECT_LOOK,     /* request */
	EFFECT_SEARCH,   /* request: read all of its session's log */
	EFFECT_FORGET,   /* request: it is over, so stop working on it */
	EFFECT_CHIME,    /* chime */
	EFFECT_SILENCE,  /* nothing waits: drop chimes that have not played */
	EFFECT_ANNOUNCE, /* happening, with an entry when it is about a request */
};

enum chime_sound {
	SOUND_APPROVAL,
	SOUND_HIGH_RISK,
	SOUND_QUESTION,
	SOUND_FINISHED,
};

struct chime {
	enum chime_sound sound;
	bool single;      /* one chime, whatever the setting */
	char *claim;      /* of all consoles, the one that gets this claim plays it */
	int64_t claim_ms; /* how long the claim lasts */
};

enum happening_kind {
	HAPPENING_REQUEST, /* a person is needed */
	HAPPENING_SETTLED,
	HAPPENING_INTERRUPTED,
	HAPPENING_RACE_LOST,
	HAPPENING_TURN_FINISHED,
	HAPPENING_TURN_FAILED,
	HAPPENING_SUBAGENT_STARTED,
	HAPPENING_SUBAGENT_ENDED,
	HAPPENING_LINK_UP,
	HAPPENING_LINK_DOWN,
	HAPPENING_LINK_LOST, /* down for over 30 s */
	HAPPENING_LOGIN_EXPIRED,
	HAPPENING_NOTICE,
};

/* All text is masked. */
struct happening {
	enum happening_kind kind;
	char identity[HASH_HEX_BYTES]; /* the same in every console that sees it */
	bool alerts;                   /* the settings want the user told */
	bool shown_whole; /* the entry's summary is the entire action, with nothing masked */
	unsigned action_revision; /* of the request, for an answer from a notification */
	char *host;
	char *session;
	char *title;
	char *text;
	const struct entry *entry; /* NULL unless it is about a request */
};

/* Owns all that it points to. */
struct effect {
	enum effect_kind kind;
	struct request *request;
	struct entry *entry;
	size_t host;
	enum command_kind command;
	char *session;
	char *text;
	struct chime chime;
	struct happening happening;
};

struct effects {
	struct effect *items;
	size_t count;
	size_t capacity;
};

/* "request", "settled", "turn_failed" and so on. */
const char *happening_name(enum happening_kind kind);
/* What a hook and `watch --json` get. */
cJSON *happening_to_json(const struct happening *happening, int64_t now_ms);
void effect_finish(struct effect *effect);
void effects_finish(struct effects *effects);
