#include "ui/content/findings.h"

#include <stdlib.h>
#include <string.h>

enum {
	CARET_BYTES = 240, /* a longer finding is only coloured, or carets would double its rows */
};

/* The places that have a number, which is their index plus one. */
struct places {
	struct span items[STYLE_MAX_NUMBER];
	size_t count;
};

static bool is_grave(const struct finding *finding)
{
	return finding->level >= RISK_UNKNOWN;
}

static bool is_marked(const struct finding *finding)
{
	return is_grave(finding) && finding->span.start < finding->span.end;
}

static bool has_carets(const struct finding *finding)
{
	return is_marked(finding) && finding->span.end - finding->span.start <= CARET_BYTES;
}

/* That of the first place that holds all of the finding, or 0. */
static size_t number_of(const struct places *places, const struct finding *finding)
{
	for (size_t i = 0; has_carets(finding) && i < places->count; i++) {
		if (places->items[i].start <= finding->span.start &&
		    finding->span.end <= places->items[i].end) {
			return i + 1;
		}
	}
	return 0;
}

static struct places number_places(const struct rating *rating)
{
	struct places places = {0};
	for (size_t i = 0; i < rating->findings.count && places.count < STYLE_MAX_NUMBER; i++) {
		const struct finding *finding = &rating->findings.items[i];
		if (has_carets(finding) && number_of(&places, finding) == 0) {
			places.items[places.count++] = finding->span;
		}
	}
	return places.count > 1 ? places : (struct places){0};
}

/* The finding at `at`, or NULL, and how far that holds. They come worst first, so the worst wins.
 */
static const struct finding *finding_at(const struct rating *rating, size_t at, size_t *end)
{
	for (size_t i = 0; rating != NULL && i < rating->findings.count; i++) {
		const struct finding *finding = &rating->findings.items[i];
		const struct span span = finding->span;
		if (is_marked(finding) && at < span.end) {
			*end = MIN(*end, span.start > at ? span.start : span.end);
			if (span.start <= at) {
				return finding;
			}
		}
	}
	return NULL;
}

static enum style grave_style(const struct finding *finding)
{
	return risk_style(MIN(finding->level, RISK_HIGH));
}

void findings_mark_command(struct doc *doc, const char *command, const struct rating *rating)
{
	const struct places places = rating != NULL ? number_places(rating) : (struct places){0};
	const size_t len = strlen(command);
	for (size_t at = 0; at < len;) {
		size_t end = len;
		const struct finding *finding = finding_at(rating, at, &end);
		enum style style = STYLE_BOLD;
		if (finding != NULL) {
			style = grave_style(finding) |
				(has_carets(finding) ? STYLE_MARKED : STYLE_UNDERLINE) |
				(enum style)(number_of(&places, finding) * STYLE_NUMBER_ONE);
		}
		doc_add_bytes(doc, style, command + at, end - at);
		at = end;
	}
}

size_t findings_render(struct doc *doc, const struct request *request)
{
	const struct rating *rating = &request->rating;
	const struct places places =
		request_command(request) != NULL ? number_places(rating) : (struct places){0};
	size_t grave_end = 0;
	for (size_t i = 0; i < rating->findings.count; i++) {
		const struct finding *finding = &rating->findings.items[i];
		const enum style mild = grave_end > 0 ? STYLE_MUTED : STYLE_PLAIN;
		const enum style style = is_grave(finding) ? grave_style(finding) : mild;
		const size_t number = number_of(&places, finding);
		char *text = finding_text(finding, true);
		doc_add(doc, style, i > 0 ? "\n" : NULL);
		if (number > 0) {
			doc_number(doc, style, number, 1);
		} else if (places.count > 0) {
			doc_format(doc, style, "%s ", glyph(GLYPH_DOT));
		}
		doc_add(doc, style, text);
		grave_end = is_grave(finding) ? doc->text.len : grave_end;
		free(text);
	}
	return grave_end;
}
