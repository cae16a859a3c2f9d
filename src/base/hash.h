#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
	HASH_HEX_BYTES = 33, /* 128 bits as hex, and the NUL */
	HASH_KEY_BYTES = 32,
};

struct hash_key {
	uint8_t bytes[HASH_KEY_BYTES];
};

/* SHA-256 over the strings, kept apart from each other, cut to 128 bits. NULL counts as empty. */
void hash_strings(const char *const *parts, size_t count, char hex[HASH_HEX_BYTES]);
/* HMAC-SHA256, cut to 128 bits. */
void hash_keyed(const struct hash_key *key, const char *text, size_t len, char hex[HASH_HEX_BYTES]);
