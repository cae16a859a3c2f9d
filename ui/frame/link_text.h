/* Words for a link that is not up. */
#pragma once

#include "ui/doc.h"
#include "ui/screen.h"

/* Whether nothing has gone wrong yet, so that there is nothing to warn of. */
bool link_is_first_try(const struct host *host);
/* A new line of text: the host's state, what happens next, and the key that tells more. */
char *link_brief_text(struct ui *ui, const struct host *host);
/* Continues the last line with the state, then a row each for the cause, cure and next step. */
void link_explain(struct doc *doc, struct ui *ui, const struct host *host);
