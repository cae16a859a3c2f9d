#include "base/hash.h"

#include <nettle/base16.h>
#include <nettle/hmac.h>
#include <nettle/sha2.h>
#include <string.h>

enum {
	KEPT_BYTES = (HASH_HEX_BYTES - 1) / 2,
};

static void write_hex(const uint8_t *digest, char hex[HASH_HEX_BYTES])
{
	base16_encode_update(hex, KEPT_BYTES, digest);
	hex[HASH_HEX_BYTES - 1] = '\0';
}

void hash_strings(const char *const *parts, size_t count, char hex[HASH_HEX_BYTES])
{
	struct sha256_ctx context;
	sha256_init(&context);
	for (size_t i = 0; i < count; i++) {
		const char *part = parts[i] == NULL ? "" : parts[i];
		sha256_update(&context, strlen(part) + 1, (const uint8_t *)part);
	}
	uint8_t digest[SHA256_DIGEST_SIZE];
	sha256_digest(&context, sizeof(digest), digest);
	write_hex(digest, hex);
}

void hash_keyed(const struct hash_key *key, const char *text, size_t len, char hex[HASH_HEX_BYTES])
{
	struct hmac_sha256_ctx context;
	hmac_sha256_set_key(&context, sizeof(key->bytes), key->bytes);
	hmac_sha256_update(&context, len, (const uint8_t *)text);
	uint8_t digest[SHA256_DIGEST_SIZE];
	hmac_sha256_digest(&context, sizeof(digest), digest);
	write_hex(digest, hex);
}
