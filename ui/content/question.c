#include "ui/content/question.h"

#include "base/i18n.h"
#include "ui/content/markdown.h"

void question_render(struct doc *doc, const struct question *question)
{
	if (!str_empty(question->header)) {
		doc_paragraph(doc, STYLE_ACCENT, question->header);
	}
	doc_paragraph(doc, STYLE_HEADING, question->text);
	if (!str_empty(question->subject)) {
		doc_line(doc, WRAP_CODE);
		doc_add(doc, STYLE_CODE, question->subject);
	}
	if (!str_empty(question->detail)) {
		doc_gap(doc);
		markdown_render(doc, question->detail);
		doc_gap(doc);
	}
	if (question->multiple && question->option_count > 0) {
		doc_paragraph(doc, STYLE_MUTED, tr("Choose any number."));
	}
}

void option_render(struct doc *doc, const struct option_text *option, size_t index,
		   const char *mark, enum style style)
{
	doc_line(doc, WRAP_WORDS);
	if (index < 9) {
		doc_format(doc, mark != NULL ? STYLE_KEY : STYLE_MUTED, " %zu", index + 1);
	}
	doc_pad(doc, 3);
	if (mark != NULL) {
		doc_format(doc, style, "%s ", mark);
	}
	doc_hang(doc);
	doc_add(doc, style, str_or(option->label, tr("(no label)")));
	if (!str_empty(option->description)) {
		doc_format(doc, STYLE_MUTED, " %s %s", glyph(GLYPH_DOT), option->description);
	}
}
