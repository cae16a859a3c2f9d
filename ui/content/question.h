#pragma once

#include "core/question.h"
#include "ui/doc.h"

/* Its heading, words and detail, without the options. */
void question_render(struct doc *doc, const struct question *question);
/* One option, after `mark`, which may be NULL. Only the first nine have a number to press. */
void option_render(struct doc *doc, const struct option_text *option, size_t index,
		   const char *mark, enum style style);
