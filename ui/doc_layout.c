/* Wrapping a document into rows, and drawing them. */
#include "ui/doc.h"

#include "ui/piece.h"

enum {
	WRAP_MARK_COLS = 2,
};

/* A margin that would leave too little room is read as the start of the text instead. */
static int margin_cols(const struct doc_line *line, int cols)
{
	return line->margin_cols * 3 <= cols * 2 && line->margin_cols + 2 <= cols
		       ? line->margin_cols
		       : 0;
}

static uint32_t body_start(const struct doc_line *line, int cols)
{
	return margin_cols(line, cols) > 0 ? line->body : line->start;
}

static int indent_cols(const struct doc_line *line, int cols, uint32_t start)
{
	const bool has_mark = line->wrap == WRAP_CODE && start != body_start(line, cols);
	return MAX(margin_cols(line, cols), has_mark ? WRAP_MARK_COLS : 0);
}

static bool may_start_row(uint32_t code)
{
	/* The CJK comma, full stop and closing marks. */
	return code != 0x3001 && code != 0x3002 && code != 0x300d && code != 0xff01 &&
	       code != 0xff09 && code != 0xff0c && code != 0xff1a && code != 0xff1b &&
	       code != 0xff1f;
}

/* Where the row that begins at `start` ends. */
static uint32_t find_break(const char *text, uint32_t start, uint32_t end, int room, bool is_code)
{
	if (end - start <= (uint32_t)room) {
		return end;
	}
	/* Plain text is passed over at once, up to the last place at which it could break. */
	const uint32_t plain_end =
		start + (uint32_t)plain_span(text + start, MIN(end - start, (uint32_t)room + 2));
	uint32_t at = start;
	if (plain_end == start + (uint32_t)room + 2) {
		for (at += (uint32_t)room; at > start && text[at - 1] != ' '; at--) {
		}
	}
	uint32_t best = start;
	int best_cols = 0;
	for (int used = (int)(at - start); at < end;) {
		struct piece piece = {.bytes = 1, .cols = 1};
		if ((uint8_t)(text[at] | text[at + 1]) >= 0x80) {
			piece = piece_at(text + at, end - at);
		}
		const bool after_blank = at > start && text[at - 1] == ' ';
		if (after_blank || (!is_code && text[at] == ' ') ||
		    (piece.cols == 2 && may_start_row(piece.codes[0]))) {
			best = at;
			best_cols = used;
		}
		used += piece.cols;
		if (used > room) {
			const bool is_worthwhile = best_cols * (is_code ? 2 : 4) >= room;
			return is_worthwhile && best > start ? best : at;
		}
		at += (uint32_t)piece.bytes;
	}
	return end;
}

/* The index of the run that holds the byte at `offset`. */
static size_t find_run(const struct doc *doc, uint32_t offset)
{
	size_t low = 0;
	for (size_t high = doc->runs.count; high - low > 1;) {
		const size_t middle = low + (high - low) / 2;
		*(doc->runs.items[middle].start <= offset ? &low : &high) = middle;
	}
	return low;
}

static bool has_marks(const struct doc *doc, uint32_t start, uint32_t end)
{
	for (size_t i = find_run(doc, start); i < doc->runs.count && doc->runs.items[i].start < end;
	     i++) {
		if (doc->runs.items[i].style & STYLE_MARKED) {
			return true;
		}
	}
	return false;
}

static void wrap_line(struct doc *doc, uint32_t index, int cols)
{
	const struct doc_line *line = &doc->lines.items[index];
	const char *text = buf_str(&doc->text);
	const uint32_t end = index + 1 < doc->lines.count ? line[1].start : (uint32_t)doc->text.len;
	const bool is_code = line->wrap == WRAP_CODE;
	uint32_t at = body_start(line, cols);
	do {
		const int room = cols - indent_cols(line, cols, at);
		struct doc_row row = {index, at, find_break(text, at, end, room, is_code), false};
		LIST_PUSH(&doc->rows, row);
		if (line->marked && has_marks(doc, row.start, row.end)) {
			row.carets = true;
			LIST_PUSH(&doc->rows, row);
		}
		for (at = row.end; !is_code && at < end && text[at] == ' ' &&
				   piece_at(text + at, end - at).bytes == 1;) {
			at++;
		}
	} while (at < end);
}

size_t doc_rows(struct doc *doc, int cols)
{
	cols = MAX(cols, DOC_MIN_COLS);
	if (doc->wrapped_cols != cols) {
		doc->wrapped_cols = cols;
		doc->wrapped_lines = 0;
		doc->rows.count = 0;
	}
	while (doc->rows.count > 0 &&
	       doc->rows.items[doc->rows.count - 1].line >= doc->wrapped_lines) {
		doc->rows.count--;
	}
	while (doc->wrapped_lines < doc->lines.count) {
		wrap_line(doc, doc->wrapped_lines++, cols);
	}
	return doc->rows.count;
}

static size_t count_rows_before(struct doc *doc, int cols, size_t line, size_t offset)
{
	size_t low = 0;
	for (size_t high = doc_rows(doc, cols); low < high;) {
		const size_t middle = low + (high - low) / 2;
		if (doc->rows.items[middle].line < line && doc->rows.items[middle].start < offset) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	return low;
}

size_t doc_row_of_line(struct doc *doc, int cols, size_t line)
{
	return count_rows_before(doc, cols, line, SIZE_MAX);
}

size_t doc_rows_up_to(struct doc *doc, int cols, size_t bytes)
{
	return count_rows_before(doc, cols, SIZE_MAX, bytes);
}

/* `before` is the style to their left, since an escape parts one marked place into several runs. */
static void draw_carets(struct area area, enum style style, enum style before)
{
	const int number = (int)(style & STYLE_NUMBER_MASK) / STYLE_NUMBER_ONE;
	if (number > 0 && (before & STYLE_NUMBER_MASK) != (style & STYLE_NUMBER_MASK)) {
		put_format(&area, style & STYLE_ROLE_MASK, "%d", number);
	}
	area_fill(area, style & STYLE_ROLE_MASK, style & STYLE_MARKED ? "^" : " ");
}

static void draw_text(const struct doc *doc, struct area *line, struct doc_row row)
{
	enum style before = STYLE_PLAIN;
	for (size_t i = find_run(doc, row.start); row.start < row.end; i++) {
		const enum style style = doc->runs.items[i].style;
		const uint32_t end = i + 1 < doc->runs.count
					     ? MIN(doc->runs.items[i + 1].start, row.end)
					     : row.end;
		const char *text = doc->text.data + row.start;
		if (row.carets) {
			draw_carets(area_take_left(line, pieces_cols(text, end - row.start)), style,
				    before);
		} else {
			put_bytes(line, style, text, end - row.start);
		}
		row.start = end;
		before = style;
	}
}

static void draw_row(const struct doc *doc, struct area area, struct doc_row row)
{
	const int cols = doc->wrapped_cols;
	const struct doc_line *line = &doc->lines.items[row.line];
	const bool continues = row.start != body_start(line, cols);
	struct area margin = area_take_left(&area, indent_cols(line, cols, row.start));
	if (!row.carets && continues && line->wrap == WRAP_CODE) {
		margin = area_take_right(&margin, WRAP_MARK_COLS);
		put(&margin, STYLE_MUTED, glyph(GLYPH_WRAP));
	} else if (!row.carets && margin.cols > 0 &&
		   (line->wrap == WRAP_QUOTE || (!continues && line->first == row.line))) {
		const struct doc_line *first = &doc->lines.items[line->first];
		draw_text(doc, &margin,
			  (struct doc_row){.start = first->start, .end = first->body});
	}
	draw_text(doc, &area, row);
	if (line->wrap == WRAP_RULE) {
		area_take_left(&area, row.end > row.start ? 1 : 0);
		area_fill(area, STYLE_MUTED, glyph(GLYPH_ACROSS));
	}
}

void doc_draw(struct doc *doc, struct area area, struct scroll *scroll)
{
	const size_t total = doc_rows(doc, area.cols);
	if (scroll != NULL) {
		scroll_fit(scroll, total, area.rows);
	}
	const size_t top = scroll == NULL ? 0 : scroll->top;
	for (int row = 0; row < area.rows && top + (size_t)row < total; row++) {
		draw_row(doc, area_row(area, row), doc->rows.items[top + (size_t)row]);
	}
	if (scroll == NULL && total > (size_t)area.rows) {
		struct area last = area_take_bottom(&area, 1);
		put_right(&last, STYLE_MUTED, glyph(GLYPH_ELLIPSIS));
	}
}

void doc_view(struct doc *doc, struct area area, struct scroll *scroll)
{
	doc_draw(doc, area_inset(area, 1), scroll);
	area_scrollbar(area, scroll == NULL ? 0 : scroll->top, doc->rows.count);
}
