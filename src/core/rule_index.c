#include "core/rule_index.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"

#define FNV_OFFSET UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)
#define NO_FILING SIZE_MAX

enum {
	KEY_MAX_BYTES = 512,
	FIRST_BUCKETS = 64,
};

enum shelf {
	SHELF_TOOL,     /* plus the side */
	SHELF_PATH = 2, /* likewise */
	SHELF_COMMAND = 4,
	SHELF_GUARDED_COMMAND,
	SHELF_GUARDED_PROGRAM,
	SHELF_ABOVE_GUARDED_PATH,
	SHELF_GUARDED_SESSION,
};

/* A running hash of text, in any letter case. */
struct key {
	uint64_t hash;
	size_t len;
};

struct filing {
	uint64_t hash;
	size_t position;
	size_t next; /* in its bucket */
};

struct rule_index {
	struct {
		struct pattern *items;
		size_t count;
		size_t capacity;
	} patterns;
	struct {
		struct filing *items;
		size_t count;
		size_t capacity;
	} filings;
	size_t by_side[SIDE_GUARD + 1];
	size_t *buckets;
	size_t bucket_count; /* a power of two */
};

static struct key key_on(unsigned shelf)
{
	return (struct key){.hash = (FNV_OFFSET ^ shelf) * FNV_PRIME};
}

static struct key key_with(struct key key, const char *text, size_t len)
{
	for (size_t i = 0; i < len && key.len < KEY_MAX_BYTES; i++, key.len++) {
		key.hash = (key.hash ^ (uint64_t)tolower((unsigned char)text[i])) * FNV_PRIME;
	}
	return key;
}

static struct key key_with_literal(struct key key, const char *glob)
{
	return key_with(key, glob, pattern_literal_bytes(glob));
}

static size_t *bucket_of(const struct rule_index *index, uint64_t hash)
{
	return &index->buckets[(hash ^ (hash >> 32)) & (index->bucket_count - 1)];
}

static void link_filing(struct rule_index *index, size_t number)
{
	size_t *bucket = bucket_of(index, index->filings.items[number].hash);
	index->filings.items[number].next = *bucket;
	*bucket = number;
}

static void resize(struct rule_index *index, size_t bucket_count)
{
	index->bucket_count = bucket_count;
	index->buckets = xrealloc(index->buckets, bucket_count * sizeof(*index->buckets));
	for (size_t i = 0; i < bucket_count; i++) {
		index->buckets[i] = NO_FILING;
	}
	for (size_t i = 0; i < index->filings.count; i++) {
		link_filing(index, i);
	}
}

struct rule_index *rule_index_new(void)
{
	struct rule_index *index = xcalloc(1, sizeof(*index));
	resize(index, FIRST_BUCKETS);
	return index;
}

void rule_index_free(struct rule_index *index)
{
	for (size_t i = 0; i < index->patterns.count; i++) {
		pattern_finish(&index->patterns.items[i]);
	}
	free(index->patterns.items);
	free(index->filings.items);
	free(index->buckets);
	free(index);
}

static void file_under(struct rule_index *index, struct key key)
{
	struct filing filing = {.hash = key.hash, .position = index->patterns.count - 1};
	LIST_PUSH(&index->filings, filing);
	link_filing(index, index->filings.count - 1);
	if (index->filings.count * 2 > index->bucket_count) {
		resize(index, index->bucket_count * 4);
	}
}

static bool is_literal(const char *glob)
{
	return glob[pattern_literal_bytes(glob)] == '\0';
}

static void file_allowed_command(struct rule_index *index, const struct strlist *words)
{
	struct key key = key_on(SHELF_COMMAND);
	for (size_t i = 0; i < words->count; i++) {
		const char *glob = words->items[i];
		if (pattern_word_is_any(glob) || glob[0] == '~') {
			break;
		}
		key = key_with_literal(key_with(key, " ", 1), glob);
		if (!is_literal(glob)) {
			break;
		}
	}
	file_under(index, key);
}

/* A guard needs each of its words, so any one serves: the last that has a single spelling. */
static const char *telling_word(const struct strlist *words)
{
	for (size_t i = words->count; i-- > 1;) {
		const char *name = path_name(words->items[i]);
		if (words->items[i][0] != '-' && isalnum((unsigned char)name[0]) &&
		    is_literal(words->items[i])) {
			return name;
		}
	}
	return NULL;
}

static void file_guarded_command(struct rule_index *index, const struct strlist *words)
{
	const char *program = words->count > 0 ? path_name(words->items[0]) : "";
	const char *telling = is_literal(program) ? telling_word(words) : NULL;
	struct key key = key_with_literal(key_on(SHELF_GUARDED_COMMAND), program);
	file_under(index, telling ? key_with_literal(key_with(key, " ", 1), telling) : key);
	file_under(index, key_with_literal(key_on(SHELF_GUARDED_PROGRAM), program));
}

static void file_path(struct rule_index *index, enum rule_side side, const char *glob)
{
	glob = str_equal(glob, ".") ? "" : glob;
	file_under(index, key_with_literal(key_on(SHELF_PATH + side), glob));
	if (side == SIDE_ALLOW) {
		return;
	}
	struct key above = key_on(SHELF_ABOVE_GUARDED_PATH);
	file_under(index, above);
	for (size_t i = 1; i < pattern_literal_bytes(glob); i++) {
		if (glob[i] == '/') {
			file_under(index, key_with(above, glob, i));
		}
	}
}

void rule_index_add(struct rule_index *index, const struct rule *rule)
{
	struct pattern pattern;
	enum rule_side side = rule->effect == RULE_ALLOW ? SIDE_ALLOW : SIDE_GUARD;
	pattern_parse(rule->pattern, &pattern, NULL);
	LIST_PUSH(&index->patterns, pattern);
	index->by_side[side]++;
	if (pattern.kind == PATTERN_TOOL) {
		file_under(index,
			   key_with_literal(key_on(SHELF_TOOL + side), pattern.words.items[0]));
	} else if (pattern.kind == PATTERN_PATH) {
		file_path(index, side, pattern.words.items[0]);
	} else if (side == SIDE_ALLOW) {
		file_allowed_command(index, &pattern.words);
	} else {
		file_guarded_command(index, &pattern.words);
	}
	if (side == SIDE_GUARD) {
		file_under(index, key_with_literal(key_on(SHELF_GUARDED_SESSION),
						   str_or(rule->session, "")));
	}
}

bool rule_index_has(const struct rule_index *index, enum rule_side side)
{
	return index->by_side[side] > 0;
}

static void offer(const struct rule_index *index, struct key key,
		  const struct rule_visitor *visitor)
{
	for (size_t at = *bucket_of(index, key.hash); at != NO_FILING;
	     at = index->filings.items[at].next) {
		const struct filing *filing = &index->filings.items[at];
		if (filing->hash == key.hash &&
		    visitor->visit(visitor->context, filing->position,
				   &index->patterns.items[filing->position])) {
			return;
		}
	}
}

/* Offers the key after each byte of `text`, and returns the last. */
static struct key offer_along(const struct rule_index *index, struct key key, const char *text,
			      const struct rule_visitor *visitor)
{
	for (; *text && key.len < KEY_MAX_BYTES; text++) {
		key = key_with(key, text, 1);
		offer(index, key, visitor);
	}
	return key;
}

static struct key offer_prefixes(const struct rule_index *index, unsigned shelf, const char *text,
				 const struct rule_visitor *visitor)
{
	offer(index, key_on(shelf), visitor);
	return offer_along(index, key_on(shelf), text, visitor);
}

void rule_index_by_tool(const struct rule_index *index, enum rule_side side, const char *tool,
			const struct rule_visitor *visitor)
{
	offer_prefixes(index, SHELF_TOOL + side, tool, visitor);
}

void rule_index_by_path(const struct rule_index *index, enum rule_side side, const char *path,
			const struct match_place *place, const struct rule_visitor *visitor)
{
	struct key empty = key_on(SHELF_PATH + side);
	offer_prefixes(index, SHELF_PATH + side, path, visitor);
	for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
		offer_along(index, empty, slash + 1, visitor);
	}
	if (path_contains(place->home, path)) {
		struct key home = offer_along(index, empty, "~", visitor);
		offer_along(index, home, path + strlen(place->home), visitor);
	}
}

void rule_index_below_path(const struct rule_index *index, const char *path,
			   const struct match_place *place, const struct rule_visitor *visitor)
{
	size_t len = strcspn(path, "*?[");
	while (path[len] != '\0' && path[len] != '/' && len > 0) {
		len--;
	}
	char *folder = xstrndup(path, str_equal(path, "/") ? 0 : len);
	char *from_home = path_abbreviate(folder, place->home);
	const char *from_folder = glob_path_under(place->folder, folder);
	bool above_both =
		path_contains(folder, place->home) || path_contains(folder, place->folder);
	const char *const spellings[] = {folder, from_home, from_folder, above_both ? "" : NULL};
	for (size_t i = 0; i < ARRAY_LEN(spellings); i++) {
		if (spellings[i]) {
			offer(index,
			      key_with_literal(key_on(SHELF_ABOVE_GUARDED_PATH), spellings[i]),
			      visitor);
		}
	}
	/* A relative pattern holds at any depth. */
	for (const char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
		offer(index, key_with_literal(key_on(SHELF_ABOVE_GUARDED_PATH), slash + 1),
		      visitor);
	}
	free(from_home);
	free(folder);
}

void rule_index_allowing(const struct rule_index *index, const struct strlist *words,
			 const struct rule_visitor *visitor)
{
	struct key key = key_on(SHELF_COMMAND);
	offer(index, key, visitor);
	for (size_t i = 0; i < words->count && key.len < KEY_MAX_BYTES; i++) {
		key = offer_along(index, offer_along(index, key, " ", visitor), words->items[i],
				  visitor);
	}
}

void rule_index_guarding(const struct rule_index *index, const struct strlist *words, size_t first,
			 const struct rule_visitor *visitor)
{
	const char *program = first < words->count ? path_name(words->items[first]) : "";
	struct key key =
		key_with(offer_prefixes(index, SHELF_GUARDED_COMMAND, program, visitor), " ", 1);
	for (size_t i = first + 1; i < words->count; i++) {
		/* Any component may turn out to be the last: `build/`, `build/.`, `build/x/..`. */
		for (const char *at = words->items[i]; *at; at += strspn(at, "/")) {
			size_t len = strcspn(at, "/");
			offer(index, key_with(key, at, len), visitor);
			at += len;
		}
	}
}

void rule_index_guarding_program(const struct rule_index *index, const char *program,
				 const struct rule_visitor *visitor)
{
	offer_prefixes(index, SHELF_GUARDED_PROGRAM, path_name(program), visitor);
}

void rule_index_guarding_session(const struct rule_index *index, const char *session,
				 const struct rule_visitor *visitor)
{
	offer(index, key_on(SHELF_GUARDED_SESSION), visitor);
	if (session) {
		offer(index, key_with_literal(key_on(SHELF_GUARDED_SESSION), session), visitor);
	}
}
