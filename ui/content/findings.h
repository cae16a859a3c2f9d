/* What the rating found: its places in a command, and the reasons that go with them. */
#pragma once

#include "core/request.h"
#include "ui/doc.h"

/*
 * Continues a line with the command, and marks each grave finding's place. Where there are several
 * places, they are numbered. `rating` may be NULL.
 */
void findings_mark_command(struct doc *doc, const char *command, const struct rating *rating);
/*
 * Continues a line with a row for each reason, under the numbers of the places. Returns where in
 * the document the last one ends that is grave enough to have to be read, or 0.
 */
size_t findings_render(struct doc *doc, const struct request *request);
