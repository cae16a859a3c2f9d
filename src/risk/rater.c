#include "risk/rater.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "risk/places.h"
#include "risk/scope.h"

enum {
	/* A unit is a few nanoseconds. The allowance covers tens of thousands of commands. */
	BASE_FUEL = 4 * 1000 * 1000,
	FUEL_PER_BYTE = 40,
	/* Leaves room under 64 MiB for the step that crosses it. */
	MAX_HELD_BYTES = 40 * 1024 * 1024,
	BYTES_PER_COPY = 48, /* what malloc and a list add to a string */
	SUBJECT_BYTES = 120,
};

static const char *folder_or(struct rater *rater, const char *folder, const char *fallback)
{
	return str_empty(folder) ? fallback : place_join(rater, "/", place_portable(rater, folder));
}

void rater_init(struct rater *rater, const struct risk_context *context, struct rating *rating)
{
	static const struct risk_context no_context = {0};
	*rater = (struct rater){
		.context = context ? context : &no_context,
		.rating = rating,
		.command = "",
		.part = -1,
		.pipeline_path = SIZE_MAX,
		.fuel = BASE_FUEL,
	};
	rater->workspace = folder_or(rater, rater->context->workspace, UNKNOWN_WORKSPACE);
	rater->home = folder_or(rater, rater->context->home, UNKNOWN_HOME);
	scope_init(rater);
}

void rater_allow(struct rater *rater, size_t bytes)
{
	rater->fuel += rater->exhausted ? 0 : FUEL_PER_BYTE * bytes;
}

void rater_finish(struct rater *rater)
{
	arena_finish(&rater->arena);
}

bool rater_spend(struct rater *rater, size_t units)
{
	if (units < rater->fuel &&
	    rater->arena.total_bytes + rater->copied_bytes < MAX_HELD_BYTES) {
		rater->fuel -= units;
		return true;
	}
	rater->fuel = 0;
	if (!rater->exhausted) {
		rater->exhausted = true;
		note(rater, E_TOO_COMPLEX, NULL, (struct span){0});
	}
	return false;
}

void rater_count_copy(struct rater *rater, size_t bytes)
{
	rater->copied_bytes += bytes + BYTES_PER_COPY;
}

bool rater_descend(struct rater *rater, struct span span)
{
	if (++rater->depth > SHELL_MAX_DEPTH) {
		note(rater, E_TOO_DEEP, NULL, span);
		return false;
	}
	return !rater->exhausted;
}

void note(struct rater *rater, enum effect effect, const char *subject, struct span span)
{
	if (effect == E_NONE) {
		return;
	}
	rater->forwards_port |= effect == E_FORWARDS;
	rater->inline_runs += effect == E_INLINE_HARMLESS;
	const struct effect_row *row = effect_row(effect);
	struct finding finding = {
		.id = row->id,
		.level = row->level,
		.opaque = row->flags & EFFECT_OPAQUE,
		.reason = row->reason,
		.span = span,
	};
	char *excerpt = NULL;
	if (subject && strstr(row->reason, "%s")) {
		bool fits =
			strnlen(subject, SUBJECT_BYTES) < SUBJECT_BYTES && !strchr(subject, '\n');
		excerpt = fits ? xstrdup(subject) : text_excerpt(subject, SUBJECT_BYTES);
		finding.subject = excerpt;
	}
	rating_add(rater->rating, &finding);
	rater->peak = MAX(rater->peak, row->level);
	free(excerpt);
}

void note_value(struct rater *rater, enum effect effect, const struct value *value)
{
	note(rater, effect, value->text, value->span);
}

struct part_mark part_begin(struct rater *rater, struct values words, struct span span)
{
	struct command_part part = {.wrapper = rater->part, .span = span};
	rater_count_copy(rater, 2 * sizeof(part));
	for (size_t i = 0; i < words.count; i++) {
		size_t len = strlen(words.items[i].text);
		rater_count_copy(rater, len);
		rater_spend(rater, 20 + len);
		strlist_add(&part.words, words.items[i].text);
		part.computed |= words.items[i].computed;
	}
	struct part_mark mark = {rater->part, rater->peak, rater->ran_project};
	rater->part = (int)rater->rating->parts.count;
	rater->peak = RISK_LOW;
	rater->ran_project = false;
	LIST_PUSH(&rater->rating->parts, part);
	return mark;
}

void part_end(struct rater *rater, struct part_mark mark)
{
	part_current(rater)->level = rater->peak;
	rater->part = mark.part;
	rater->peak = MAX(rater->peak, mark.peak);
	rater->ran_project |= mark.ran_project;
}

struct command_part *part_current(const struct rater *rater)
{
	return &rater->rating->parts.items[rater->part];
}

struct value value_of(const char *text, struct span span)
{
	return (struct value){.text = text, .known = strlen(text), .span = span};
}

struct value value_unknown(const char *spelling, struct span span)
{
	return (struct value){.text = spelling, .computed = true, .span = span};
}

struct value value_with(const struct value *value, const char *text)
{
	struct value other = *value;
	other.text = text;
	other.known = value_is_known(value) ? strlen(text) : strcspn(text, "$`");
	return other;
}

struct value value_from(const struct value *value, const char *at)
{
	size_t skipped = (size_t)(at - value->text);
	struct value rest = *value;
	rest.text = at;
	rest.known = value->known >= skipped ? value->known - skipped : strcspn(at, "$`");
	return rest;
}

bool value_is_known(const struct value *value)
{
	return value->text[value->known] == '\0';
}

struct values values_from(struct values values, size_t first)
{
	if (first >= values.count) {
		return (struct values){0};
	}
	return (struct values){values.items + first, values.count - first, values.count - first};
}

struct value values_join(struct rater *rater, struct values values)
{
	size_t bytes = 1;
	for (size_t i = 0; i < values.count; i++) {
		bytes += strlen(values.items[i].text) + 1;
	}
	rater_spend(rater, bytes);
	char *text = arena_alloc(&rater->arena, bytes);
	struct value joined = {.text = text};
	char *end = text;
	bool known = true;
	for (size_t i = 0; i < values.count; i++) {
		const struct value *value = &values.items[i];
		end = stpcpy(end, i > 0 ? " " : "");
		if (known) {
			joined.known = (size_t)(end - text) + value->known;
			known = value_is_known(value);
		}
		end = stpcpy(end, value->text);
		joined.computed |= value->computed;
		joined.taint |= value->taint;
		joined.span.start =
			i > 0 ? MIN(joined.span.start, value->span.start) : value->span.start;
		joined.span.end = MAX(joined.span.end, value->span.end);
	}
	return joined;
}
