/* Where the console keeps its files. */
#pragma once

#include "base/error.h"
#include "base/hash.h"

struct folders {
	char *home;
	char *config; /* $XDG_CONFIG_HOME/dsh-console */
	char *state;  /* $XDG_STATE_HOME/dsh-console */
};

/* Works out the names. Creates nothing. */
bool folders_init(struct folders *folders, struct error *error);
void folders_finish(struct folders *folders);
/* The key under which secrets are hashed, made on first use. On failure it is a random one. */
bool folders_mask_key(const struct folders *folders, struct hash_key *key, struct error *error);
