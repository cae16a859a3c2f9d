#include "risk/mask.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buf.h"
#include "risk/mask_find.h"
#include "risk/patch.h"

enum {
	KNOWN_MAX = 32,
	KNOWN_MAX_BYTES = 1024,
	DISTINCT_WORD_BYTES = 12,
};

/* The members of a call that say where it writes and why, and not what. */
static const char describing_members[] =
	" file_path path description justification sandbox_permissions ";

struct masking {
	const struct masker *masker;
	struct risk_context context;
	const struct strlist *known; /* may be NULL */
};

static void add_marker(struct buf *out, const struct masker *masker, const char *secret, size_t len)
{
	char hex[HASH_HEX_BYTES];
	if (len == MASK_MARKER_BYTES && mask_is_marker(secret)) {
		buf_add(out, secret, len);
		return;
	}
	hash_keyed(&masker->key, secret, len, hex);
	buf_add_str(out, MASK_MARKER_START);
	buf_add(out, hex, MASK_HASH_CHARS);
	buf_add_char(out, '}');
}

bool mask_is_marker(const char *text)
{
	size_t start = strlen(MASK_MARKER_START);
	return text[0] == '{' && str_starts(text, MASK_MARKER_START) &&
	       strspn(text + start, "0123456789abcdef") == MASK_HASH_CHARS &&
	       text[MASK_MARKER_BYTES - 1] == '}';
}

bool mask_marker_matches(const struct masker *masker, const char *marker, const char *text,
			 size_t len)
{
	char hex[HASH_HEX_BYTES];
	hash_keyed(&masker->key, text, len, hex);
	return memcmp(marker + strlen(MASK_MARKER_START), hex, MASK_HASH_CHARS) == 0;
}

static int compare_spans(const void *left, const void *right)
{
	const struct span *a = left;
	const struct span *b = right;
	return (a->start > b->start) - (a->start < b->start);
}

/* Frees the spans. */
static char *replace_spans(const struct masker *masker, const char *text,
			   struct secret_spans *spans)
{
	struct buf out = {0};
	size_t done = 0;
	if (spans->count > 1) {
		qsort(spans->items, spans->count, sizeof(*spans->items), compare_spans);
	}
	for (size_t i = 0; i < spans->count;) {
		struct span span = spans->items[i++];
		for (; i < spans->count && spans->items[i].start <= span.end; i++) {
			span.end = MAX(span.end, spans->items[i].end);
		}
		buf_add(&out, text + done, span.start - done);
		add_marker(&out, masker, text + span.start, span.end - span.start);
		done = span.end;
	}
	buf_add_str(&out, text + done);
	free(spans->items);
	return buf_take(&out);
}

static void find_in_patch(const char *text, const struct risk_context *context,
			  struct secret_spans *spans)
{
	struct patch patch = {0};
	patch_parse(text, &patch);
	for (size_t i = 0; i < patch.files.count; i++) {
		const struct patch_file *file = &patch.files.items[i];
		bool secret = risk_is_secret_path(file->path, context) ||
			      (file->move_to && risk_is_secret_path(file->move_to, context));
		for (size_t j = 0; secret && j < file->lines.count; j++) {
			const struct patch_line *line = &file->lines.items[j];
			if (line->len > 0) {
				size_t start = (size_t)(line->text - text);
				LIST_PUSH(spans, ((struct span){start, start + line->len}));
			}
		}
	}
	patch_finish(&patch);
}

static struct secret_spans find_secrets(const char *text, const struct risk_context *context)
{
	struct secret_spans spans = {0};
	mask_find_labelled(text, &spans);
	mask_find_in_dialogue(text, &spans);
	mask_find_in_commands(text, context, &spans);
	if (strstr(text, " File:")) {
		find_in_patch(text, context, &spans);
	}
	return spans;
}

static void learn_one(const char *start, size_t len, enum mask_echo which, struct strlist *known)
{
	if (len == 0 || len > KNOWN_MAX_BYTES || known->count >= KNOWN_MAX ||
	    (which != ECHO_ANY && len < DISTINCT_WORD_BYTES && !mask_looks_random(start, len))) {
		return;
	}
	char *secret = xstrndup(start, len);
	if (!strlist_has(known, secret)) {
		strlist_add(known, secret);
	}
	free(secret);
}

/* Of lines such as NAME="value", the value is what turns up elsewhere. */
static void learn_values(const char *at, const char *end, struct strlist *known)
{
	while (known->count < KNOWN_MAX && (at = memchr(at, '=', (size_t)(end - at)))) {
		at++;
		at += at < end && strchr("\"'", *at);
		const char *start = at;
		while (at < end && !strchr("\"'\r\n", *at)) {
			at++;
		}
		learn_one(start, (size_t)(at - start), ECHO_DISTINCT, known);
	}
}

static void learn(const char *text, const struct secret_spans *spans, enum mask_echo which,
		  struct strlist *known)
{
	for (size_t i = 0; i < spans->count && known->count < KNOWN_MAX; i++) {
		const struct span span = spans->items[i];
		learn_one(text + span.start, span.end - span.start, which, known);
		learn_values(text + span.start, text + span.end, known);
	}
}

void mask_learn(const struct masker *masker, const char *text, enum mask_echo which,
		struct strlist *known)
{
	if (!text || strnlen(text, MASK_LEARN_BYTES) == MASK_LEARN_BYTES) {
		return;
	}
	const struct risk_context context = {.options = masker->options};
	struct secret_spans spans = find_secrets(text, &context);
	learn(text, &spans, which, known);
	free(spans.items);
}

static bool speaks_of_a_secret(const char *text)
{
	static const char *const chinese[] = {"密码", "密钥", "口令", "令牌"};
	bool found = false;
	for (size_t i = 0; !found && i < ARRAY_LEN(chinese); i++) {
		found = strstr(text, chinese[i]) != NULL;
	}
	for (const char *at = text; !found && *at; at += *at != '\0') {
		const char *word = at;
		while (isalnum((unsigned char)*at) || *at == '_') {
			at++;
		}
		found = mask_name_secrecy(word, (size_t)(at - word)) != NAME_PLAIN;
	}
	return found;
}

void mask_learn_answer(const char *question, const char *answer, struct strlist *known)
{
	static const char blanks[] = " \t\r\n";
	if (!question || !answer || !speaks_of_a_secret(question)) {
		return;
	}
	learn_one(answer, strlen(answer), ECHO_ANY, known);
	for (const char *at = answer + strspn(answer, blanks); *at; at += strspn(at, blanks)) {
		size_t len = strcspn(at, blanks);
		learn_one(at, len, ECHO_DISTINCT, known);
		at += len;
	}
}

static void find_known(const char *text, const struct strlist *known, struct secret_spans *spans)
{
	for (size_t i = 0; known && i < known->count; i++) {
		const char *secret = known->items[i];
		size_t len = strlen(secret);
		bool distinct = len >= DISTINCT_WORD_BYTES || mask_looks_random(secret, len);
		for (const char *at = strstr(text, secret); at; at = strstr(at + len, secret)) {
			size_t start = (size_t)(at - text);
			bool whole_word = (start == 0 || !isalnum((unsigned char)at[-1])) &&
					  !isalnum((unsigned char)at[len]);
			if (distinct || whole_word) {
				LIST_PUSH(spans, ((struct span){start, start + len}));
			}
		}
	}
}

static char *mask_in(const struct masking *masking, const char *text)
{
	struct secret_spans spans = find_secrets(text, &masking->context);
	struct strlist own = {0};
	learn(text, &spans, ECHO_DISTINCT, &own);
	find_known(text, &own, &spans);
	find_known(text, masking->known, &spans);
	strlist_finish(&own);
	return replace_spans(masking->masker, text, &spans);
}

char *mask_text_knowing(const struct masker *masker, const char *text, const struct strlist *known)
{
	const struct masking masking = {masker, {.options = masker->options}, known};
	return text ? mask_in(&masking, text) : NULL;
}

char *mask_text(const struct masker *masker, const char *text)
{
	return mask_text_knowing(masker, text, NULL);
}

static bool names_secret_path(const struct masking *masking, const cJSON *object)
{
	const char *path = str_or(json_string(object, "file_path"), json_string(object, "path"));
	return path && risk_is_secret_path(path, &masking->context);
}

/* Whether `label`, a member's name or the option before it in a list, makes `value` a secret. */
static bool is_labelled_secret(const char *label, const cJSON *value)
{
	size_t label_len = label ? strlen(label) : 0;
	const char *text = cJSON_GetStringValue(value);
	enum name_secrecy secrecy = mask_word_in(" authorization cookie ", label, label_len)
					    ? NAME_SECRET
					    : mask_name_secrecy(label, label_len);
	if (!text) {
		return secrecy == NAME_PASSWORD ||
		       (secrecy == NAME_SECRET && !cJSON_IsNumber(value));
	}
	return !mask_is_placeholder(text, strlen(text)) &&
	       (secrecy >= NAME_SECRET ||
		(secrecy == NAME_DOUBTFUL && mask_looks_random(text, strlen(text))));
}

static cJSON *mask_scalar(const struct masking *masking, const cJSON *value, bool secret)
{
	const char *text = cJSON_GetStringValue(value);
	struct buf marker = {0};
	if (secret && cJSON_IsNumber(value)) {
		char *digits = json_print(value);
		add_marker(&marker, masking->masker, digits, strlen(digits));
		free(digits);
	} else if (str_empty(text)) {
		return cJSON_Duplicate(value, false);
	} else if (secret) {
		add_marker(&marker, masking->masker, text, strlen(text));
	}
	char *masked = secret ? buf_take(&marker) : mask_in(masking, text);
	cJSON *copy = cJSON_CreateString(masked);
	free(masked);
	return copy;
}

static cJSON *mask_value(const struct masking *masking, const cJSON *value, bool secret)
{
	if (!cJSON_IsObject(value) && !cJSON_IsArray(value)) {
		return mask_scalar(masking, value, secret);
	}
	cJSON *copy = cJSON_IsObject(value) ? cJSON_CreateObject() : cJSON_CreateArray();
	bool secret_file = cJSON_IsObject(value) && names_secret_path(masking, value);
	const char *option = NULL;
	for (const cJSON *item = value->child; item; item = item->next) {
		const char *name = cJSON_IsObject(value) ? item->string : NULL;
		bool content = secret_file && name && !cJSON_IsNumber(item) &&
			       !mask_word_in(describing_members, name, strlen(name));
		cJSON *masked = mask_value(masking, item,
					   secret || content ||
						   is_labelled_secret(name ? name : option, item));
		if (name) {
			char *key = mask_in(masking, name);
			cJSON_AddItemToObject(copy, key, masked);
			free(key);
		} else {
			cJSON_AddItemToArray(copy, masked);
		}
		option = cJSON_GetStringValue(item);
		option = str_starts(option, "--") && !strchr(option, '=') ? option : NULL;
	}
	return copy;
}

void mask_learn_arguments(const struct masker *masker, const cJSON *arguments,
			  const struct risk_context *context, struct strlist *known)
{
	const struct masking masking = {masker, *context, NULL};
	bool secret_file = names_secret_path(&masking, arguments);
	for (const cJSON *item = arguments ? arguments->child : NULL; item; item = item->next) {
		const char *text = cJSON_GetStringValue(item);
		if (!text) {
			continue;
		}
		if (is_labelled_secret(item->string, item) ||
		    (secret_file &&
		     !mask_word_in(describing_members, item->string, strlen(item->string)))) {
			learn_one(text, strcspn(text, "\r\n"), ECHO_DISTINCT, known);
			learn_values(text, text + strnlen(text, MASK_LEARN_BYTES), known);
		} else {
			mask_learn(masker, text, ECHO_DISTINCT, known);
		}
	}
}

/* Plugins add tools that write files, so the members decide and not the tool's name. */
cJSON *mask_arguments(const struct masker *masker, const cJSON *arguments,
		      const struct risk_context *context, const struct strlist *known)
{
	struct masking masking = {masker, {.options = masker->options}, known};
	if (context) {
		masking.context = *context;
	}
	return arguments ? mask_value(&masking, arguments, false) : NULL;
}
