/* One session in full. */
#pragma once

#include "ui/doc.h"
#include "ui/screen.h"

/* Call while drawing, since it may hold a countdown. */
void session_describe(struct doc *doc, struct ui *ui, const struct session *session);
