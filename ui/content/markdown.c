#include "ui/content/markdown.h"

#include <md4c.h>
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "ui/content/grid.h"

enum {
	MAX_NESTING = 8, /* deeper lists and quotes are indented no further */
	MAX_BLOCKS =
		MARKDOWN_MAX_BYTES, /* short rows of a wide table are padded with empty cells */
};

/* A quote or a list. */
struct container {
	MD_BLOCKTYPE type;
	unsigned number; /* of the next item */
};

struct renderer {
	struct doc *doc;
	const char *source;
	size_t len;
	bool *shown;          /* for each byte of the source */
	size_t text_end;      /* of the latest text */
	size_t target_budget; /* one long definition can be used by any number of links */
	size_t blocks;
	struct container containers[MAX_NESTING];
	int indents[MAX_NESTING]; /* the width of each list's current marker */
	size_t depth;
	struct buf marker; /* of an item that has no line yet */
	bool line_open;
	bool wants_gap;
	bool in_code_block;
	unsigned heading;
	unsigned spans[MD_SPAN_U + 1]; /* how many of each are open */
	struct grid grid;
	struct buf cell;
};

static struct container *innermost(struct renderer *renderer)
{
	return &renderer->containers[MIN(renderer->depth, MAX_NESTING) - 1];
}

static void open_line(struct renderer *renderer)
{
	size_t depth = MIN(renderer->depth, MAX_NESTING);
	bool quoted = depth > 0 && innermost(renderer)->type == MD_BLOCK_QUOTE;
	enum wrap prose = quoted && renderer->marker.len == 0 ? WRAP_QUOTE : WRAP_WORDS;

	if (renderer->wants_gap) {
		doc_gap(renderer->doc);
	}
	doc_line(renderer->doc, renderer->in_code_block ? WRAP_CODE : prose);
	for (size_t i = 0; i < depth; i++) {
		if (renderer->containers[i].type == MD_BLOCK_QUOTE) {
			doc_format(renderer->doc, STYLE_MUTED, "%s ", glyph(GLYPH_UPRIGHT));
		} else if (i + 1 < depth || renderer->marker.len == 0) {
			doc_format(renderer->doc, STYLE_PLAIN, "%*s", renderer->indents[i], "");
		}
	}
	doc_add(renderer->doc, STYLE_ACCENT, renderer->marker.data);
	doc_add(renderer->doc, STYLE_PLAIN, renderer->in_code_block ? "  " : NULL);
	doc_hang(renderer->doc);
	buf_truncate(&renderer->marker, 0);
	renderer->line_open = true;
	renderer->wants_gap = false;
}

static void emit(struct renderer *renderer, enum style style, const char *text, size_t len)
{
	if (renderer->grid.columns > 0) {
		buf_add(&renderer->cell, text, len);
		return;
	}
	if (!renderer->line_open) {
		open_line(renderer);
	}
	doc_add_bytes(renderer->doc, style, text, len);
}

static void emit_mark(struct renderer *renderer, const char *text)
{
	emit(renderer, STYLE_MUTED, text, strlen(text));
}

/* md4c hands out pointers into the source, but for text that it had to rewrite. */
static size_t offset_of(const struct renderer *renderer, const char *text)
{
	return MIN((uintptr_t)text - (uintptr_t)renderer->source, renderer->len);
}

static void emit_source(struct renderer *renderer, enum style style, const char *text, size_t len)
{
	size_t start = offset_of(renderer, text);

	memset(renderer->shown + start, true, MIN(len, renderer->len - start));
	emit(renderer, style, text, len);
}

static enum style current_style(const struct renderer *renderer)
{
	enum style style = renderer->heading ? STYLE_HEADING : STYLE_PLAIN;

	if (renderer->in_code_block || renderer->spans[MD_SPAN_CODE]) {
		style = STYLE_CODE;
	}
	return style | (renderer->spans[MD_SPAN_STRONG] ? STYLE_BOLD : 0) |
	       (renderer->spans[MD_SPAN_EM] ? STYLE_ITALIC : 0) |
	       (renderer->spans[MD_SPAN_A] || renderer->heading == 1 ? STYLE_UNDERLINE : 0);
}

static int on_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE len, void *context)
{
	struct renderer *renderer = context;
	size_t start = offset_of(renderer, text);

	if (type == MD_TEXT_SOFTBR) {
		emit(renderer, STYLE_PLAIN, " ", 1);
	} else if (type == MD_TEXT_BR || (renderer->in_code_block && len == 1 && *text == '\n')) {
		emit_mark(renderer, "");
		renderer->line_open = false;
	} else if (start == renderer->len) {
		emit(renderer, current_style(renderer), text, len);
	} else {
		renderer->text_end = start + len;
		/* Underscores stay even as emphasis: `__init__.py` must not read as `init.py`. */
		while (start > 0 && renderer->source[start - 1] == '_' &&
		       !renderer->shown[start - 1]) {
			start--;
		}
		emit_source(renderer, current_style(renderer), renderer->source + start,
			    renderer->text_end - start);
	}
	return 0;
}

static void emit_attribute(struct renderer *renderer, const MD_ATTRIBUTE *attribute,
			   const char *before, const char *after)
{
	if (attribute->size == 0 || attribute->size > renderer->target_budget) {
		return;
	}
	renderer->target_budget -= attribute->size;
	emit_mark(renderer, before);
	emit_source(renderer, STYLE_MUTED, attribute->text, attribute->size);
	emit_mark(renderer, after);
}

static int enter_span(MD_SPANTYPE type, void *detail, void *context)
{
	struct renderer *renderer = context;

	(void)detail;
	renderer->spans[type]++;
	if (type == MD_SPAN_CODE) {
		emit_mark(renderer, "`");
	} else if (type == MD_SPAN_IMG) {
		emit_mark(renderer, "![");
	}
	return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *context)
{
	struct renderer *renderer = context;

	if (type == MD_SPAN_CODE) {
		emit_mark(renderer, "`");
	} else if (type == MD_SPAN_IMG) {
		const MD_SPAN_IMG_DETAIL *image = detail;

		emit_mark(renderer, "]");
		emit_attribute(renderer, &image->src, " (", ")");
		emit_attribute(renderer, &image->title, " \"", "\"");
	} else if (type == MD_SPAN_A) {
		const MD_SPAN_A_DETAIL *link = detail;
		size_t start = offset_of(renderer, link->href.text);

		/* The text of <https://example.com> is its target. */
		if (start + link->href.size != renderer->text_end) {
			emit_attribute(renderer, &link->href, " (", ")");
		}
		emit_attribute(renderer, &link->title, " \"", "\"");
	} else {
		for (int left = type == MD_SPAN_STRONG ? 2 : 1;
		     left > 0 && renderer->source[renderer->text_end] == '_'; left--) {
			emit_source(renderer, current_style(renderer),
				    &renderer->source[renderer->text_end++], 1);
		}
	}
	renderer->spans[type]--;
	return 0;
}

static void enter_container(struct renderer *renderer, struct container container)
{
	/* An item that starts with a list still shows its own marker. */
	if (renderer->marker.len > 0) {
		open_line(renderer);
		renderer->line_open = false;
	}
	renderer->depth++;
	if (renderer->depth <= MAX_NESTING) {
		*innermost(renderer) = container;
	}
}

static void enter_item(struct renderer *renderer, const MD_BLOCK_LI_DETAIL *item)
{
	struct container *list = innermost(renderer);

	if (list->type == MD_BLOCK_OL) {
		buf_printf(&renderer->marker, "%u. ", list->number++);
	} else {
		buf_printf(&renderer->marker, "%s ", glyph(GLYPH_BULLET));
	}
	renderer->indents[list - renderer->containers] = put_cols(renderer->marker.data);
	if (item->is_task) {
		buf_printf(&renderer->marker, "[%c] ", item->task_mark);
		renderer->shown[item->task_mark_offset] = true;
	}
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *context)
{
	struct renderer *renderer = context;

	renderer->line_open = false;
	switch (type) {
	case MD_BLOCK_QUOTE:
	case MD_BLOCK_UL:
		enter_container(renderer, (struct container){.type = type});
		break;
	case MD_BLOCK_OL:
		enter_container(renderer,
				(struct container){type, ((MD_BLOCK_OL_DETAIL *)detail)->start});
		break;
	case MD_BLOCK_LI:
		enter_item(renderer, detail);
		break;
	case MD_BLOCK_H:
		renderer->heading = ((MD_BLOCK_H_DETAIL *)detail)->level;
		break;
	case MD_BLOCK_HR:
		doc_gap(renderer->doc);
		doc_line(renderer->doc, WRAP_RULE);
		break;
	case MD_BLOCK_CODE:
		renderer->in_code_block = true;
		emit_attribute(renderer, &((MD_BLOCK_CODE_DETAIL *)detail)->info, "[", "]");
		renderer->line_open = false;
		break;
	case MD_BLOCK_TABLE:
		doc_gap(renderer->doc);
		renderer->grid.columns = ((MD_BLOCK_TABLE_DETAIL *)detail)->col_count;
		break;
	default:
		break;
	}
	return ++renderer->blocks > MAX_BLOCKS ? -1 : 0;
}

static void end_table(struct renderer *renderer)
{
	grid_render(renderer->doc, &renderer->grid);
	strlist_finish(&renderer->grid.cells);
	renderer->grid.columns = 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *context)
{
	struct renderer *renderer = context;

	(void)detail;
	if (type == MD_BLOCK_QUOTE || type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
		renderer->depth--;
	} else if (type == MD_BLOCK_LI && renderer->marker.len > 0) {
		open_line(renderer);
	} else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
		strlist_add(&renderer->grid.cells, buf_str(&renderer->cell));
		buf_truncate(&renderer->cell, 0);
	} else if (type == MD_BLOCK_TABLE) {
		end_table(renderer);
	}
	/* md4c reports paragraphs inside a list only when blank lines part its items. */
	if (renderer->depth == 0 || type == MD_BLOCK_P) {
		renderer->wants_gap = true;
	}
	renderer->line_open = false;
	renderer->in_code_block = false;
	renderer->heading = 0;
	return 0;
}

/* Whether the bytes hold anything unshown but punctuation and the numbers of list items. */
static bool hides_text(const struct renderer *renderer, size_t at, size_t end)
{
	while (at < end) {
		const char *text = renderer->source + at;
		size_t digits = strspn(text, "0123456789");
		bool syntax = digits > 0 ? text[digits] == '.' || text[digits] == ')'
					 : strchr(" \t\r#*_-+=>|:.()[]<!`~\\\"'", *text) != NULL;

		if (!renderer->shown[at] && !syntax) {
			return true;
		}
		at += MAX(digits, 1);
	}
	return false;
}

static void add_dropped_lines(const struct renderer *renderer)
{
	bool first = true;

	for (size_t at = 0; at < renderer->len;) {
		size_t len = strcspn(renderer->source + at, "\n");

		if (hides_text(renderer, at, at + len)) {
			if (first) {
				doc_gap(renderer->doc);
				doc_line(renderer->doc, WRAP_RULE);
				doc_add(renderer->doc, STYLE_WARNING, tr("Also in the text"));
				first = false;
			}
			doc_line(renderer->doc, WRAP_CODE);
			doc_add_bytes(renderer->doc, STYLE_PLAIN, renderer->source + at, len);
		}
		at += len + 1;
	}
}

void markdown_render(struct doc *doc, const char *text)
{
	static const MD_PARSER parser = {
		.flags = MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_TASKLISTS,
		.enter_block = enter_block,
		.leave_block = leave_block,
		.enter_span = enter_span,
		.leave_span = leave_span,
		.text = on_text,
	};
	struct renderer renderer = {.doc = doc, .source = str_or(text, "")};

	renderer.len = strlen(renderer.source);
	if (renderer.len > MARKDOWN_MAX_BYTES) {
		doc_paragraph(doc, STYLE_PLAIN, text);
		return;
	}
	renderer.shown = xcalloc(renderer.len + 1, sizeof(*renderer.shown));
	renderer.target_budget = 2 * MARKDOWN_MAX_BYTES;
	/* If it stops early, the rest is among the dropped lines. */
	md_parse(renderer.source, (MD_SIZE)renderer.len, &parser, &renderer);
	end_table(&renderer);
	add_dropped_lines(&renderer);
	free(renderer.shown);
	buf_finish(&renderer.marker);
	buf_finish(&renderer.cell);
}
